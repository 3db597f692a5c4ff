class Thing:
    def __str__(self):
        return "str é"

    def __repr__(self):
        return "repr é"

    def __format__(self, spec):
        return f"format<{spec}>"


thing = Thing()
x = 1.5
print(f"{thing} {thing!s} {thing!r} {thing!a} {thing:any thing} {thing!r:>10}")
print(f"{thing=} {thing=!s} {thing=:} {thing=:5}")
print(f"{x = } {x*2=:.2f} { x =!r:>6} {'a'=}")
print(f"{[thing]} {thing:{x}{x!r}} {thing::} {x:=10}")
