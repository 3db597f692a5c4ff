import copy
import re

m = re.search(r"(?P<user>\w+)@(?P<host>[\w.]+)(:\d+)?", "écris à zoë@example.org vite")
assert m
print(m, m[0], m["user"], m.group(2, "user", 3), m.groups(), m.groups("-"), m.groupdict())
print(m.span(), m.start("host"), m.end(1), m.span(3), m.regs, m.lastindex, m.lastgroup)
print(m.pos, m.endpos, m.string, m.re, m.re.groups, dict(m.re.groupindex), m.re.flags)
print(m.expand(r"\g<host>/\1\3\n"), copy.copy(m) is m, copy.deepcopy(m.re) is m.re)

word = re.compile(r"\b\w+$")
print(word.search("añb cé\n"), word.search("añb cé", 1, 3), word.search("añb cé", endpos=3))
print(re.compile("^b").search("ab", 1), re.compile("(?<=a)b").match("ab", pos=1))
print(re.fullmatch("a|ab", "ab"), re.match("a|ab", "ab"), re.fullmatch("a*?", "aab"))
for pattern in "(a)(b)", "((a)(b))", "(a)(?=(b))", "(?:(a)|(b))+", "ab":
    found = re.match(pattern, "ab")
    print(found and found.lastindex)
print(re.findall(rb"\w+|\xff", b"ab\xe9c\xff"), re.match(b"a(.)", bytearray(b"a\0")))
print(re.findall(".", "a\ud800é") == ["a", "\ud800", "é"], re.escape("a.b*c é_-"))
print(word == re.compile(word.pattern), word is re.compile(word), {word: 1}[word], re.Pattern[str])
