import re

print(re.sub("x*", "-", "abxd"), re.sub(r"\b|é", "|", "é té"), re.findall(r"|\w", "aé"))
print(re.split(r"\W*", "a, b"), re.split(r"(,)|(;)", "a,b;c"), re.split(",", "a,b,c", maxsplit=1))
print(re.subn(r"(\w)(\d)?", r"\2\g<1>0\&\101", "a1b"), re.sub("a", "b", "aaa", count=2))
print(re.sub(r"\d+", lambda m: re.sub("1", "one", m[0]) * 2, "a1 b21"))
print(re.sub(b"(?P<n>a)", rb"[\g<n>\t]", b"banana"), re.sub("^", "> ", "a\nb", flags=re.MULTILINE))
print(re.findall("(a)(b)?", "aab"), re.findall("(a)|b", "ab"), re.sub("$", "!", "a\n").split())
