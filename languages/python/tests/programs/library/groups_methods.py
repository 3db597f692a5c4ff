def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


inner = ExceptionGroup("inner", (TypeError(2), ValueError(3)))
group = ExceptionGroup("outer", [ValueError(1), inner])
group.add_note("noted")
print(group, repr(group), group.message, group.exceptions, ExceptionGroup[ValueError])
print(group.split(ValueError), group.split(KeyError), group.split(Exception)[0] is group)
print(repr(group.subgroup(lambda error: error.args == (2,))), group.subgroup(TypeError).__notes__)
print(type(BaseExceptionGroup("", [KeyError()])), type(BaseExceptionGroup("", [SystemExit()])))


class Coded(ExceptionGroup):
    def __new__(cls, message, exceptions, code):
        made = super().__new__(cls, message, exceptions)
        made.code = code
        return made

    def derive(self, exceptions):
        return Coded(self.message, exceptions, self.code)


print([(part.code, str(part)) for part in Coded("c", [KeyError(), OSError()], 7).split(KeyError)])
attempt(lambda: ExceptionGroup("empty", []))
attempt(lambda: ExceptionGroup("number", [1]))
attempt(lambda: ExceptionGroup("base", [SystemExit()]))
attempt(lambda: group.split(int))
