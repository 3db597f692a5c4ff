def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


source = "a = 1\ndef read(): return a\nglobal b\nb = 2"
single = {}
print(exec(source, single), sorted(single), single["read"]())
outer, inner = {}, {}
exec(source, outer, inner)
print(sorted(outer), sorted(inner))
attempt(inner["read"])
outer["a"] = "late"
print(inner["read"](), inner["read"].__globals__ is outer)
exec("del a\nseen = a", outer, inner)
print(inner["seen"])
exec("class Made: pass", single)
print(single["Made"].__module__)
exec("here = 'module level'")
print(here)
