import gc
import weakref


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Thing:
    def method(self):
        return "method"

    def __len__(self):
        return 3


class Slotted:
    __slots__ = ()


def populate(key):
    thing = Thing()
    print(weakref.ref(thing) is weakref.ref(thing), weakref.ref(thing)() is thing)
    values[key] = thing
    keys[thing] = 1
    members.add(thing)
    weakref.finalize(thing, events.append, "finalize")
    made = weakref.ref(thing, lambda _: events.append("ref")), weakref.proxy(thing), weakref.WeakMethod(thing.method)
    print(key in values, keys[thing], thing in members, len(made[1]), made[1].method(), made[2]()(), made[1] == thing)
    return made


kept, events = Thing(), []
values, keys, members = weakref.WeakValueDictionary(kept=kept), weakref.WeakKeyDictionary({kept: 0}), weakref.WeakSet([kept])
made = [populate(key) for key in range(8)]
gc.collect()
# A stale word on the stack may keep a few of them alive.
dead = [key for key in range(8) if made[key][0]() is None]
reference, proxy, method = made[dead[0]]
print(len(dead) > 4, method(), 4 < events.count("ref") == events.count("finalize") <= 8)
print(max(len(values), len(keys), len(members)) < 5, kept in members, list(values)[0])
print((values | {"b": kept})["b"] is kept, kept in members | members, keys.pop(kept), 1 in keys, type(reference))
attempt(lambda: proxy.method, lambda: hash(reference), lambda: values.get(dead[0]))
for value in 1, "a", [], None, Slotted(), Thing, populate, set():
    attempt(lambda: weakref.ref(value)() is value)
final = weakref.finalize(kept, max, 1, 2)
print(final.alive, final(), final(), final.alive)
weakref.finalize(kept, print, "second at exit")
weakref.finalize(kept, print, "first at exit")
