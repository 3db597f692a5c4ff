def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for template in (
    "{} {}",
    "{1}",
    "{name}",
    "{",
    "}",
    "{0",
    "{} {0}",
    "{0} {}",
    "{0.nope}",
    "{:q}",
):
    attempt(lambda: template.format(5))
exotic = ["{!x}", "{!}", "{!rr}", "{0[0]}", "{0[}", "{0.}", "{0[]}", "{ 0}", "{-1}"]
exotic += ["{0:{0:{0}}}", "{0:{}}", "{a{b}}", "{:99999999999999999999999}"]
for template in exotic:
    misuse(lambda: template.format(5))
