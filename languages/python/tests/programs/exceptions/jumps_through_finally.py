def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def nested():
    for i in range(4):
        try:
            try:
                if i == 0:
                    continue
                if i == 2:
                    break
            finally:
                print("inner", i)
        finally:
            print("outer", i)
    try:
        return i
    finally:
        i = "changed too late"
        for j in range(3):
            break


def replaced():
    try:
        return "lost"
    finally:
        raise KeyError("from finally")


def from_else():
    try:
        pass
    except KeyError:
        return "wrong handler"
    else:
        raise KeyError("from else")
    finally:
        print("cleanup")


for action in (nested, replaced, from_else):
    attempt(action)
