"""The metaclass of enums."""

import sys
from types import DynamicClassAttribute, MappingProxyType

from ._body import EnumDict, is_descriptor
from ._body import property as member_property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_ABSENT: Any = object()


def _data_type(name: str, bases: tuple[type, ...]) -> Any:
    """Finds the mixed-in class that makes the members."""
    found = []
    for base in bases:
        first = None
        for each in base.__mro__[:-1]:
            if isinstance(each, EnumType):
                first = each.__dict__["_member_type_"]
                if first is not object:
                    break
                first = None
            else:
                first = first or each
                if "__new__" in each.__dict__ or "__dataclass_fields__" in each.__dict__:
                    break
        else:
            continue
        if first not in found:
            found.append(first)
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {set(found)!r}")
    return found[0] if found else object


def _fields_repr(value: Any) -> str:
    fields = value.__dataclass_fields__.values()
    return ", ".join([f"{each.name}={getattr(value, each.name)!r}" for each in fields if each.repr])


def _value_repr(data_type: Any) -> Any:
    options = getattr(data_type, "__dataclass_params__", None)
    return _fields_repr if options is not None and options.repr else repr


def _make_member(cls: Any, new: Any, name: str, value: Any) -> Any:
    data_type = cls._member_type_
    args = value if isinstance(value, tuple) else (value,)
    if data_type is tuple:
        args = (args,)
    made = new(cls) if new is object.__new__ else new(cls, *args)
    store = object.__setattr__
    if not hasattr(made, "_value_"):
        try:
            store(made, "_value_", value if data_type is object else data_type(*args))
        except Exception as error:
            raise TypeError("_value_ not set in __new__, unable to create it") from error
    store(made, "_name_", name)
    store(made, "__objclass__", cls)
    made.__init__(*args)
    store(made, "_sort_order_", len(cls._member_names_))
    return made


def find_member(cls: Any, value: object) -> Any:
    """Gives the member with a value, or None."""
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        for known, found in cls._unhashable_values_:
            if known == value:
                return found
        return None


def add_value(cls: Any, value: object, member: object) -> None:
    try:
        cls._value2member_map_.setdefault(value, member)
    except TypeError:
        cls._unhashable_values_.append((value, member))


def add_name(cls: Any, name: str, member: object) -> None:
    if cls._member_map_.get(name, member) is not member:
        raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
    stored = member
    for base in cls.__mro__[1:]:
        hidden = base.__dict__.get(name)
        if isinstance(hidden, (property, DynamicClassAttribute)):
            stored = member_property(hidden.fget, hidden.fset, hidden.fdel)
        elif is_descriptor(hidden):
            stored = member_property(hidden.__get__, getattr(hidden, "__set__", None))
        else:
            continue
        # The class gives the member, and instances still give the inherited attribute.
        stored.__set_name__(cls, name)
        break
    type.__setattr__(cls, name, stored)
    cls._member_map_[name] = member


def _note_bits(cls: Any, value: object) -> bool:
    """Adds a flag's value to the masks of its class, and tells whether it is a single bit."""
    if not isinstance(value, int):
        return False
    cls._flag_mask_ |= value
    single = value.bit_count() == 1
    if single:
        cls._singles_mask_ |= value
    return single


class _MemberMaker:
    """Makes the members from `__set_name__`, so that `__init_subclass__` sees them."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.error: Exception | None = None

    def __set_name__(self, cls: Any, key: str) -> None:
        type.__delattr__(cls, key)
        try:
            self.make(cls)
        except Exception as error:  # noqa: BLE001 - raised later, without a note on __set_name__
            self.error = error

    def make(self, cls: Any) -> None:
        makers = [
            each
            for each in cls.__mro__
            if isinstance(each, EnumType) and "__new__" in each.__dict__
        ]
        new = (makers[0] if makers else cls._member_type_).__new__
        is_flag = hasattr(cls, "_flag_mask_")
        for name, value in self.values.items():
            if is_flag and isinstance(value, int) and value < 0:
                value &= cls._flag_mask_
            made = _make_member(cls, new, name, value)
            same = find_member(cls, made._value_)
            if same is not None:
                made = same
            elif not is_flag or _note_bits(cls, made._value_):
                cls._member_names_.append(name)
                cls._members_.append(made)
            add_name(cls, name, made)
            add_value(cls, made._value_, made)
        if is_flag:
            type.__setattr__(cls, "_all_bits_", (1 << cls._flag_mask_.bit_length()) - 1)


def _choose_methods(cls: Any, parent: Any, own: dict[str, Any], plain_text: bool) -> None:
    """Lets the enum's way of printing win over that of the data type."""
    data_type = cls._member_type_
    own = dict(own)
    if plain_text:
        if data_type is object:
            raise TypeError(
                "ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)"
            )
        text = data_type.__repr__ if data_type.__str__ is object.__str__ else data_type.__str__
        for name, method in ("__format__", data_type.__format__), ("__str__", text):
            if name not in own:
                own[name] = method
                setattr(cls, name, method)
    if data_type is object:
        return
    for name in "__repr__", "__str__", "__format__", "__reduce_ex__":
        if name not in own and getattr(cls, name) in (
            getattr(data_type, name),
            getattr(object, name),
        ):
            setattr(cls, name, getattr(parent, name))
    if hasattr(cls, "_flag_mask_"):
        for name in "or", "and", "xor", "ror", "rand", "rxor", "invert":
            if f"__{name}__" not in own:
                setattr(cls, f"__{name}__", getattr(parent, f"__{name}__"))


def _check_order(cls: Any, order: Any) -> None:
    names = order.replace(",", " ").split() if isinstance(order, str) else order
    names = [name for name in names if name in cls._member_names_ or name not in cls._member_map_]
    if names != cls._member_names_:
        raise TypeError(
            f"member order does not match _order_:\n  {cls._member_names_!r}\n  {names!r}"
        )


def _parent(name: str, bases: tuple[Any, ...]) -> Any:
    for base in bases:
        for each in base.__mro__:
            if isinstance(each, EnumType) and each.__dict__["_member_names_"]:
                raise TypeError(f"<enum {name!r}> cannot extend {each!r}")
    if bases and not isinstance(bases[-1], EnumType):
        raise TypeError(
            "new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`"
        )
    return bases[-1] if bases else None


def _lookup(cls: Any, value: Any) -> Any:
    """Does the rest of `cls(value)` when the table of values has no answer."""
    if type(value) is cls:
        return value
    found = find_member(cls, value)
    if found is not None:
        return found
    if not cls._member_map_:
        raise TypeError(
            f"{cls!r} has no members; specify `names=()` if you meant to create a new, empty, enum"
        )
    found = cls._missing_(value)
    if isinstance(found, cls) or (
        isinstance(found, int) and getattr(cls, "_boundary_", None) == "eject"
    ):
        return found
    if found is None:
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
    raise TypeError(
        f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member"
    )


def _create(
    cls: Any,
    name: str,
    names: Any,
    module: Any,
    *,
    qualname: Any = None,
    type: Any = None,
    start: Any = 1,
    boundary: Any = None,
) -> Any:
    """Makes an enum for `Enum(name, names)`."""
    meta = cls.__class__
    bases = (cls,) if type is None else (type, cls)
    body = meta.__prepare__(name, bases)
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    if isinstance(names, (list, tuple)) and names and isinstance(names[0], str):
        values: list[Any] = []
        for each in names:
            values.append(cls._generate_next_value_(each, start, len(values), values[:]))
        names = zip(names, values)
    body.update(() if names is None else names)
    body["__module__"] = module or "<unknown>"
    body["__qualname__"] = qualname or name
    return meta.__new__(meta, name, bases, body, boundary=boundary)


class EnumType(type):
    """The metaclass of enums."""

    __module__ = "enum"

    @classmethod
    def __prepare__(mcs, name: str, bases: tuple[type, ...], /, **kwargs: Any) -> Any:
        body = EnumDict(name)
        body._generate = getattr(_parent(name, bases), "_generate_next_value_", None)
        return body

    def __new__(
        mcs, name: str, bases: tuple[type, ...], body: Any, *, boundary: Any = None, **kwargs: Any
    ) -> Any:
        if not isinstance(body, EnumDict):
            given, body = body, mcs.__prepare__(name, bases)
            body.update(given)
        parent = _parent(name, bases)
        invalid = [repr(each) for each in body._values if each in ("mro", "")]
        if invalid:
            raise ValueError(f"invalid enum member name(s) {','.join(invalid)}")
        dropped = {*body._values, *body._ignored, "_ignore_", "_order_"}
        own = {key: value for key, value in body.items() if key not in dropped}
        if "_generate_next_value_" in own:
            own["_generate_next_value_"] = staticmethod(body._generate)
        data_type = _data_type(name, bases)
        maker = _MemberMaker(body._values)
        own.update(
            _member_names_=[],
            _members_=[],
            _member_map_={},
            _value2member_map_={},
            _unhashable_values_=[],
            _member_type_=data_type,
            _value_repr_=staticmethod(_value_repr(data_type)),
            _member_maker_=maker,
        )
        if boundary is not None or hasattr(parent, "_flag_mask_"):
            own.update(
                _boundary_=boundary or parent._boundary_,
                _flag_mask_=0,
                _singles_mask_=0,
                _all_bits_=0,
            )
        cls = super().__new__(mcs, name, bases, own, **kwargs)
        if maker.error is not None:
            raise maker.error
        if parent is not None:
            plain_text = any(base.__dict__.get("__plain_text__") for base in bases)
            _choose_methods(cls, parent, own, plain_text)
        if "_order_" in body:
            _check_order(cls, body["_order_"])
        return cls

    def __call__(cls: Any, value: Any, names: Any = _ABSENT, *values: Any, **options: Any) -> Any:
        if names is not _ABSENT:
            if not cls._member_map_:
                module = options.pop("module", None) or sys._getframemodulename(1)
                return _create(cls, value, names, module, **options)
            value = (value, names, *values)
        elif "type" in options:
            return _create(cls, value, None, options.pop("module", None), **options)
        try:
            found = cls._value2member_map_.get(value)
        except TypeError:
            found = None
        return _lookup(cls, value) if found is None else found

    def __getitem__(cls: Any, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls: Any) -> Iterator[Any]:
        return iter(cls._members_)

    def __reversed__(cls: Any) -> Iterator[Any]:
        return reversed(cls._members_)

    def __len__(cls: Any) -> int:
        return len(cls._members_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls: Any, value: object) -> bool:
        if isinstance(value, cls) or find_member(cls, value) is not None:
            return True
        try:
            return hasattr(cls, "_flag_mask_") and isinstance(cls._missing_(value), cls)
        except ValueError:
            return False

    @property
    def __members__(cls: Any) -> Any:
        return MappingProxyType(cls._member_map_)

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '_flag_mask_') else 'enum'} {cls.__name__!r}>"

    def __dir__(cls: Any) -> list[str]:
        names = {
            "__class__", "__contains__", "__doc__", "__getitem__", "__init_subclass__", "__iter__",
            "__len__", "__members__", "__module__", "__name__", "__qualname__",
        }  # fmt: skip
        names.update([name for name, each in cls._member_map_.items() if each._name_ == name])
        if cls._member_type_ is not object:
            names.update(dir(cls._member_type_))
        return sorted(names)

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls.__dict__["_member_map_"]:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls.__dict__["_member_map_"]:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)
