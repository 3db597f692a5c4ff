import sys
import types


class Sample:
    def method(self):
        yield


async def wait():
    pass


pending = wait()
for value, kind in [
    (wait, types.FunctionType),
    (lambda: 0, types.LambdaType),
    (Sample().method, types.MethodType),
    (Sample().method(), types.GeneratorType),
    (pending, types.CoroutineType),
    (len, types.BuiltinFunctionType),
    (sys, types.ModuleType),
    (None, types.NoneType),
    (..., types.EllipsisType),
    (NotImplemented, types.NotImplementedType),
    (Sample.__dict__, types.MappingProxyType),
    (list[int], types.GenericAlias),
    (int | str, types.UnionType),
    (wait.__code__, types.CodeType),
]:
    print(kind.__name__, isinstance(value, kind), isinstance(1, kind))
pending.close()

try:
    raise KeyError
except KeyError as error:
    print(isinstance(error.__traceback__, types.TracebackType))

point = types.SimpleNamespace(x=1, y=2)
point.z = 3
print(point, point == types.SimpleNamespace(x=1, y=2, z=3))
print(types.MethodType(lambda self, by: self.x + by, point)(4))
