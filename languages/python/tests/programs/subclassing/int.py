class Meters(int):
    def __new__(cls, value, label="m"):
        self = super().__new__(cls, value)
        self.label = label
        return self

    def __repr__(self):
        return f"{int(self)}{self.label}"


m = Meters("12", "km")
print(
    m,
    [m],
    f"{m} {m:03}",
    m + 1,
    -m,
    type(+m),
    type(m.real),
    m == 12,
    {12: "x"}[m],
    Meters(2**70),
)
print(
    "abc"[Meters(1)],
    range(Meters(2)),
    Meters.from_bytes(b"\x05"),
    hex(m),
    bool(Meters(0)),
    vars(m),
)
