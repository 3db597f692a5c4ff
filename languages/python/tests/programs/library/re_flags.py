import re

both = re.IGNORECASE | re.MULTILINE
print(re.findall("^[a-zé]+$", "Ab\nÉK\n1", both), both == 10, bool(both & re.DOTALL))
print(re.findall("[i-k]|s", "İı\u212aſ", both), re.findall("é|k", "ÉK\u212a", both | re.ASCII))
print(re.findall(r"\w+|\s", "é1²\x1c_"), re.findall(r"(?a:\w+)|\d", "é1٣_"))
print(re.match("(?s)a.(?-s:.)", "a\nb"), re.match("a(?i:b)c", "aBC"))
print(re.match(r"a \  [ ] b+ # a comment" "\n c", "a  bbc", re.VERBOSE))
print(re.compile("a", both), re.compile(b"(?x)a"), re.compile("a", re.ASCII).flags)
print(both, f"{re.DOTALL}", repr(re.NOFLAG), both.value, re.VERBOSE.name, list(both))
print(isinstance(both, re.RegexFlag), re.MULTILINE in both, re.RegexFlag(2) is re.IGNORECASE)
print(both & ~re.IGNORECASE, type(both).__name__, re.IGNORECASE | 1024)
