import json

data: object = {"b": [1, 2.0, 1e22, 10**25, None, True, (), {}], "a": {"é\n\x7f😀": ("x",)}}
print(json.dumps(data))
print(json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True))
print(json.dumps(data, indent=2))
print(json.dumps([[1], []], indent="\t"), json.dumps([1], indent=0))
print(json.dumps({2: 0, 2.5: 0, True: 0, None: 0}), json.dumps([float("nan"), float("-inf")]))
print(json.dumps({(): 1, "a": 2, b"": 3}, skipkeys=True), json.dumps('"\\'))
print("".join(json.JSONEncoder().iterencode(data)) == json.dumps(data))
