class Name(str):
    def shout(self):
        return self.upper() + "!"


class Masked(str):
    def __str__(self):
        return "***"


name = Name("zoë")
name.note = 1
print(
    name.shout(),
    repr(name),
    len(name),
    {"zoë": 1}[name],
    name in "a zoë",
    vars(name),
    Name(5),
)
results = [
    name[:],
    name + "",
    name * 1,
    name.strip(),
    name.replace("q", ""),
    str(name),
    "".join([name]),
]
print([type(result).__name__ for result in results])
secret = Masked("abc")
print(
    secret,
    f"{secret}",
    "%s" % secret,
    "-".join([secret, secret]),
    secret + "",
    [secret],
)
print(getattr("a", Name("upper"))(), int(Name("12")), dict(**{Name("k"): 1}))
