import types


class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases, **options):
        return {"options": options}

    def __new__(mcs, name, bases, namespace, **options):
        return super().__new__(mcs, name, bases, namespace)


Made = types.new_class("Made", (), {"metaclass": Meta, "size": 3}, lambda body: body.update(x=1))
print(Made.__name__, type(Made).__name__, Made.options, Made.x)
print(types.prepare_class("Child", (Made,), {"a": 1}))
Numbers = types.new_class("Numbers", (list[int],))
print(Numbers.__bases__, types.get_original_bases(Numbers), types.get_original_bases(bool))
print(types.resolve_bases((int, dict[str, int])))


class Box:
    @types.DynamicClassAttribute
    def size(self):
        return 4


print(Box().size, hasattr(Box, "size"))


@types.coroutine
def pause(value):
    return (yield value)


async def main():
    print("got", await pause("first"))
    return "done"


running = main()
print(running.send(None))
try:
    running.send(7)
except StopIteration as stop:
    print(stop.value)
