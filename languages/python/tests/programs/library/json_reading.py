import json

print(json.loads(' {"a": [1, -0, 2.5e3, 1E-2, true, false, null], "é": {}, "a2": []} '))
print(json.loads("[123456789012345678901234567890, -9223372036854775808, NaN, -Infinity, 1e999]"))
print(ascii(json.loads(r'"\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00\ud800\u0041"')))
print(json.loads('"a\tb"', strict=False), json.loads('{"a": 1, "b": 2, "a": 3}'))
for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le":
    print(json.loads('["é"]'.encode(encoding)))
print(json.JSONDecoder().raw_decode('éé["é"] more', 2))
