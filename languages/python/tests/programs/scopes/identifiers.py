match, case, type_, lazy, _ = 1, 2, 3, 4, 5
print(match, case, type_, lazy, _)
match = [match]
match[0] += case
print(match)
größe = π = 変数 = 3
print(größe + π + 変数)
ﬁle = "normalised"
print(file, "file" in globals(), "ﬁle" in globals())


def area(µ):
    return μ * 2


print(area(μ=2))


def shadow(print, list):
    return print + list


print(shadow(1, 2))
