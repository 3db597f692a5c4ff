import re

# These are long enough for a search to be given to an automaton.
for text in "lorem ipsum, " * 3000, "lörem ipsüm\ud800, " * 40_000:
    text += "key=12 end"
    for pattern in r"([k-l]+)=(\d+)|(y)=", r"\bend$", r"=.*?d", r"[xy]z\d", r"=\d*2|=\d*1":
        m = re.search(pattern, text)
        print(m, m and m.groups())

token = re.compile(r"(?P<word>\w+)|(?P<other>\W)")
text, pos, kinds = "één, twéé " * 100, 0, []
while m := token.match(text, pos):
    kinds.append(m.lastgroup)
    pos = m.end()
print(pos, len(kinds), kinds[:5])
