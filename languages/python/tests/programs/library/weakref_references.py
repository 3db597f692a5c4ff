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


def populate():
    thing = Thing()
    print(weakref.ref(thing) is weakref.ref(thing), weakref.ref(thing)() is thing)
    values["gone"] = thing
    keys[thing] = 1
    members.add(thing)
    weakref.finalize(thing, events.append, "finalize")
    bound = type(kept.method)(Thing.method, thing)
    made = weakref.ref(thing, lambda _: events.append("ref")), weakref.proxy(thing), weakref.WeakMethod(bound)
    print(len(values), len(keys), len(members), len(made[1]), made[1].method(), made[2]()(), made[1] == thing)
    return made


kept, events = Thing(), []
values, keys, members = weakref.WeakValueDictionary(kept=kept), weakref.WeakKeyDictionary({kept: 0}), weakref.WeakSet([kept])
reference, proxy, method = populate()
gc.collect()
print(reference(), method(), sorted(events), list(values), list(keys.values()), len(members), kept in members)
print(len(values | {"b": kept}), len(members | members), keys.pop(kept), 1 in keys, type(reference))
attempt(lambda: proxy.method, lambda: hash(reference), lambda: values["gone"])
for value in 1, "a", [], None, Slotted(), Thing, populate, set():
    attempt(lambda: weakref.ref(value)() is value)
final = weakref.finalize(kept, max, 1, 2)
print(final.alive, final(), final(), final.alive)
weakref.finalize(kept, print, "second at exit")
weakref.finalize(kept, print, "first at exit")
