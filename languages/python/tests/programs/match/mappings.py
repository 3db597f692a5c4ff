def route(value):
    match value:
        case {"op": "add", "args": [a, b]}:
            return a + b
        case {"op": None, **rest}:
            return "rest", rest
        case {1: x, None: {"deep": y}}:
            return x, y
        case {}:
            return "some mapping"
    return "no mapping"


class Defaults(dict):
    def __missing__(self, key):
        return None


print(route({"args": (1, 2), "op": "add", "extra": 0}))
print(route({"z": 1, "op": None, "a": 2}), route({"op": None}))
print(route({1.0: "x", None: {"deep": "y"}}))
print(route({"op": "add"}), route(Defaults()), route([]))
print(route(Defaults(op=None, k=1)))
