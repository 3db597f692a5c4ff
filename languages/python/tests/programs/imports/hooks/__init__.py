real = 1


def __getattr__(name):
    if name.startswith("made_"):
        return name[5:]
    raise AttributeError(f"no {name} here")


def __dir__():
    return ["real", "made_up"]
