import string
from string import Formatter, Template


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


print(repr(string.printable), string.hexdigits, string.octdigits)
print(string.capwords("  the  qUICK fox"), string.capwords("a-b", "-"))
template = Template("$who owes $$${amount}0 to $who")
print(template.substitute({"who": "A", "amount": 1}, who="B"), template.safe_substitute(who="C"))
print(template.get_identifiers(), template.is_valid(), Template("$").is_valid())
attempt(template.substitute)
attempt(Template("a\n $ b").substitute)


class Percent(Template):
    delimiter = "%"
    idpattern = "[a-z.]+"


print(Percent("%a.b %% $x").substitute({"a.b": 1}))
formatter = Formatter()
print(formatter.format("{} {!r:>{}} {{{x[0]}}} {y.imag:.1f} {z[k]}", 1, "a", 5, x="q", y=2j, z={"k": 0}))
print(list(formatter.parse("a{{b{0!r:>{w}}c{}")))
for bad in "{", "}", "{0", "{}{0}", "{0}{}", "{!x}", "{missing}", "{0:{":
    attempt(lambda bad=bad: formatter.format(bad, 1))


class Forgiving(Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, "?")


print(Forgiving().format("{a} {b}", a=1))
