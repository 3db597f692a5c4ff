def outer():
    x = "outer"

    def middle():
        def inner():
            nonlocal x, later
            x += " inner"
            later = "bound from inside"
        inner()

    def shadow():
        x = "shadow"

        def inner():
            nonlocal x
            x += "!"
        inner()
        return x
    middle()

    class Body:
        nonlocal x
        x += " class"
    print(x, shadow(), later, hasattr(Body, "x"))
    later = None


outer()
