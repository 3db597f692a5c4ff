def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


group = ExceptionGroup("top", [KeyError(1), ExceptionGroup("inner", [ValueError(2), KeyError(3)])])
group.add_note("kept")
print(group, group.message, group.exceptions)
print(repr(group.subgroup(KeyError)), group.subgroup(OSError))
print(group.split(lambda e: e.args == (2,)))
print(group.split((KeyError, ValueError))[1], group.subgroup(KeyError).__notes__)
print(type(BaseExceptionGroup("m", [KeyError()])), type(BaseExceptionGroup("m", [SystemExit()])))


class Batch(ExceptionGroup):
    def derive(self, errors):
        return Batch("derived", errors)


print(Batch("m", [KeyError(), OSError()]).split(OSError))
for members in ([], [1], [KeyError], [SystemExit()], None):
    misuse(ExceptionGroup, "m", members)
