def note(value):
    print("evaluate", value)
    return value


def tag(name):
    print("make", name)

    def decorate(function):
        print("apply", name, "to", function.__name__, "greet" in globals())
        return lambda *args: f"<{name}>{function(*args)}</{name}>"
    return decorate


@tag("a")
@tag("b")
def greet(who=note("default")):
    return who


print(greet(), greet("you"))


@tag("c")
class Shown(note(str)):
    print("body")


print(Shown("text"))
