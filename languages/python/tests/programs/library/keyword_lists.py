import keyword

print(keyword.kwlist, keyword.softkwlist)
print([(keyword.iskeyword(word), keyword.issoftkeyword(word)) for word in ("if", "match", "x")])
