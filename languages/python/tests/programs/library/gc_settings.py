import gc


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


attempt(gc.isenabled, gc.disable, gc.isenabled, gc.enable, lambda: gc.set_threshold(5), gc.get_threshold)
attempt(lambda: gc.collect(3), lambda: type(gc.collect()))
