ATTEMPTS = [
    "t''", "t'a{x!r:>3}'", "t'{ x = }{x }{x=:>3}{x=!s}'", "t'{x:{x}.{x + 1}}' t'b' t'c{(x)}'",
    "t'{x != 1}{{}}{ {1: 2}[1] !a}'", "rt'\\n{x, x}'", "t'{t\"{x}\"}'", "list(t'{x}a{x}{x}')",
    "t'a{x}' + t'b{x}'", "t'{x}{-x}'.values", "(lambda y: lambda: t'{y:{y}}')(2)()",
    "type(t'')", "t'' + 'a'", "Template('a', 'b', Interpolation(1))", "Template(1)",
    "Interpolation(1, 2)", "Interpolation(1, '', 'x')", "setattr(t'', 'strings', ())",
    "type('A', (Template,), {})", "convert('é', 'a')", "convert(1, None)", "convert(1, 'x')",
    "t'a' == t'a'", "__import__('copy').deepcopy(t'a{[x]}')",
]
names: dict[str, object] = {"x": 5}
exec("from string.templatelib import Interpolation, Template, convert", names)
for attempt in ATTEMPTS:
    try:
        print(ascii(eval(attempt, names)))
    except (TypeError, ValueError, AttributeError) as error:
        print(repr(error))
