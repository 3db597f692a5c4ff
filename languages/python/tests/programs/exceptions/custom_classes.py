class AppError(Exception):
    def __init__(self, code, *, detail=""):
        super().__init__(f"code {code}")
        self.code = code


class Lazy(AppError, KeyError):
    def __init__(self, a, b):
        pass


for error in (Exception(), Exception("a"), Exception("a", 1), KeyError("k"), AppError(3), Lazy(1, 2)):
    print(repr(error), repr(str(error)), error.args)
try:
    raise Lazy(1, 2)
except LookupError as error:
    error.args = ["replaced"]
    print(error, error.args, isinstance(error, AppError))
try:
    raise AppError
except TypeError as error:
    print(error)
