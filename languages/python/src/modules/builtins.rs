//! The module `builtins`.

use super::{evaluation, import, io, reductions};
use crate::bytecode::Operator;
use crate::interpreter::iteration::next_by_method;
use crate::interpreter::operators::either_side;
use crate::prelude::*;
use crate::types::format::character;
use crate::types::generators::{Purpose, awaitable, to_await};
use crate::types::text::Text;
use crate::types::{self, descriptors, exceptions, iterators, unicode};

static CLASSES: &[&TypeDef] = &[
    &types::int::BOOL,
    &types::bytes::BYTE_ARRAY,
    &types::bytes::BYTES,
    &descriptors::CLASS_METHOD,
    &types::complex::COMPLEX,
    &types::dict::DICT,
    &iterators::ENUMERATE,
    &iterators::FILTER,
    &types::float::FLOAT,
    &types::set::FROZEN_SET,
    &types::int::INT,
    &types::list::LIST,
    &iterators::MAP,
    &types::memory_view::MEMORY_VIEW,
    &types::object::OBJECT,
    &descriptors::PROPERTY,
    &types::range::RANGE,
    &iterators::REVERSED,
    &types::set::SET,
    &types::range::SLICE,
    &descriptors::STATIC_METHOD,
    &types::str::STR,
    &descriptors::SUPER,
    &types::tuple::TUPLE,
    &types::class::TYPE,
    &iterators::ZIP,
];

pub fn install(py: Py) {
    let (builtins, os_error) = (py.builtins, py.class(&exceptions::OSError).boxed());
    builtins.use_cells(py.vm);
    builtins.table.reserve(py.vm, 200);
    [FUNCTIONS, evaluation::FUNCTIONS, reductions::FUNCTIONS, io::BUILTINS]
        .into_iter()
        .for_each(|functions| py.define_functions(builtins, "builtins", functions));
    [CLASSES, exceptions::ALL].into_iter().for_each(|classes| py.define_classes(builtins, classes));
    py.define_values(
        builtins,
        &[
            ("None", py.none),
            ("True", py.yes),
            ("False", py.no),
            ("Ellipsis", py.ellipsis),
            ("NotImplemented", py.not_implemented),
        ],
    );
    py.define_values(
        builtins,
        &[("__debug__", py.yes), ("IOError", os_error), ("EnvironmentError", os_error)],
    );
}

/// The built-ins that are written in Python.
pub fn load_late(py: Py, name: &str) -> Raises<Option<Value>> {
    let module = match name {
        "ExceptionGroup" | "BaseExceptionGroup" => "_groups",
        "frozendict" | "sentinel" => "_builtins",
        _ => return Ok(None),
    };
    let value = py.get_attr(py.library_module(module)?, name)?;
    py.builtins.set_named(py, name, value);
    Ok(Some(value))
}

pub fn reads_scope(callee: Value) -> bool {
    callee.downcast::<Builtin>().is_some_and(|builtin| {
        evaluation::FUNCTIONS.iter().any(|def| std::ptr::eq(def, builtin.def))
    })
}

fn in_base(py: Py, a: &Args, kind: u8) -> Outcome {
    Ok(py.utf8(&types::int::in_base(py.to_integer(a[0])?, kind)))
}

fn by_either_side(py: Py, a: &Args, name: &str) -> Outcome {
    let result = either_side(
        py.vm,
        *py.cx,
        py.name(&format!("__{name}__")),
        py.name(&format!("__r{name}__")),
        a[0],
        a[1],
    )?;
    result.ok_or_else(|| {
        error!(
            py,
            TypeError,
            "unsupported operand type(s) for {name}(): '{}' and '{}'",
            py.type_name(a[0]),
            py.type_name(a[1])
        )
    })
}

fn unsupported(py: Py, a: &Args) -> Outcome {
    raise!(py, NotImplementedError, "twpy does not support {}()", a.builtin.def.name())
}

pub fn exit(py: Py, a: &Args) -> Outcome {
    Err(py.raising(py.call(py.class(&exceptions::SystemExit).boxed(), a.given(py, 0).as_slice())?))
}

const FUNCTIONS: &[Def] = &[
    def("abs(x)", |py, a| {
        py.call_special(a[0], "__abs__", &[])?.ok_or_else(|| {
            error!(py, TypeError, "bad operand type for abs(): '{}'", py.type_name(a[0]))
        })
    })
    .inlined(Intrinsic::Abs),
    def("aiter(iterable)", |py, a| {
        py.call_special(a[0], "__aiter__", &[])?.ok_or_else(|| {
            error!(py, TypeError, "'{}' object is not an async iterable", py.type_name(a[0]))
        })
    }),
    def("anext(iterator, default?)", |py, a| {
        let step = py.call_special(a[0], "__anext__", &[])?.ok_or_else(|| {
            error!(py, TypeError, "'{}' object is not an async iterator", py.type_name(a[0]))
        })?;
        a.optional(1).map_or(Ok(step), |default| {
            awaitable(py, to_await(py, step)?, Purpose::NextOrDefault, default)
        })
    }),
    def("ascii(object)", |py, a| Ok(types::str::ascii(py, a[0])?.boxed())),
    def("bin(x)", |py, a| in_base(py, a, b'b')),
    def("oct(x)", |py, a| in_base(py, a, b'o')),
    def("hex(x)", |py, a| in_base(py, a, b'x')),
    def("breakpoint(*, **)", |py, a| {
        py.sys
            .named("breakpointhook")
            .map_or_else(|| unsupported(py, a), |hook| py.apply(hook, a.values, a.keywords))
    }),
    def("__build_class__(body, name, *, **)", |py, a| {
        types::new_class::build(py, a[0], a[1], py.tuple(&a.values[2..]), a.keywords)
    }),
    def("help(*)", unsupported),
    def("callable(object)", |py, a| Ok(py.bool(py.is_callable(a[0])))),
    def("chr(point)", |py, a| {
        Ok(character(py, py.to_integer(a[0])?, || {
            error!(py, ValueError, "chr() arg not in range(0x110000)")
        })?
        .boxed())
    })
    .inlined(Intrinsic::Chr),
    def("ord(character)", |py, a| match Text::of(py, a[0])? {
        Some(Text::Str(text)) if text.characters == 1 => {
            Ok(py.int(unicode::decode(text.bytes()).0.into()))
        }
        Some(bytes) if bytes.units() == 1 => Ok(py.int(bytes[0].into())),
        Some(text) => raise!(
            py,
            TypeError,
            "ord() expected a character, but string of length {} found",
            text.units()
        ),
        None => raise!(
            py,
            TypeError,
            "ord() expected string of length 1, but {} found",
            py.type_name(a[0])
        ),
    })
    .inlined(Intrinsic::Ord),
    def("getattr(object, name, default?)", |py, a| match a.optional(2) {
        Some(default) => Ok(py.optional_attribute(a[0], py.to_name(a[1])?)?.unwrap_or(default)),
        None => py.attribute(a[0], py.to_name(a[1])?),
    }),
    def("hasattr(object, name)", |py, a| {
        Ok(py.bool(py.optional_attribute(a[0], py.to_name(a[1])?)?.is_some()))
    }),
    def("setattr(object, name, value)", |py, a| {
        Ok(py.done(py.change_attribute(a[0], py.to_name(a[1])?, Some(a[2]))?))
    }),
    def("delattr(object, name)", |py, a| {
        Ok(py.done(py.change_attribute(a[0], py.to_name(a[1])?, None)?))
    }),
    def("divmod(x, y)", |py, a| match a[0].as_int().zip(a[1].as_int()) {
        Some(_) => Ok(py.tuple(&[
            py.arithmetic(Operator::FloorDivide, a[0], a[1])?,
            py.arithmetic(Operator::Remainder, a[0], a[1])?,
        ])),
        None => by_either_side(py, a, "divmod"),
    }),
    def("pow(base!, exp!, mod=)", |py, a| {
        let Some(modulus) = a.given(py, 2) else {
            return py.arithmetic(Operator::Power, a[0], a[1]);
        };
        if a.values.iter().all(|value| value.as_int().is_some()) {
            return types::int::modular_power(py, a[0], a[1], modulus);
        }
        let attempt = |this, method, other| {
            Ok(py
                .call_special(this, method, &[other, modulus])?
                .filter(|&result| result != py.not_implemented))
        };
        attempt(a[0], "__pow__", a[1])?
            .map_or_else(|| attempt(a[1], "__rpow__", a[0]), |result| Ok(Some(result)))?
            .ok_or_else(|| {
                error!(
                    py,
                    TypeError,
                    "unsupported operand type(s) for ** or pow(): '{}', '{}', '{}'",
                    py.type_name(a[0]),
                    py.type_name(a[1]),
                    py.type_name(modulus)
                )
            })
    }),
    def("exit(code=)", exit),
    def("quit(code=)", exit),
    def("format(value, spec?)", |py, a| {
        Ok(py.format(a[0], a.optional(1).map(|_| a.text(py, 1)).transpose()?)?.boxed())
    }),
    def("hash(object)", |py, a| Ok(py.int(py.hash(a[0])? as i64))),
    // A number is the same object as any equal one, so its word is made from its value.
    def("id(object)", |py, a| {
        Ok(a[0].as_int().map_or_else(
            || py.big(a[0].word()),
            |int| py.big((i128::from(int) + (1 << 63)) + (1 << 64)),
        ))
    }),
    def("isinstance(object, classes)", |py, a| Ok(py.bool(py.is_instance(a[0], a[1])?)))
        .inlined(Intrinsic::IsInstance),
    def("issubclass(class, classes)", |py, a| Ok(py.bool(py.is_subclass(a[0], a[1])?))),
    def("iter(object, sentinel?)", |py, a| {
        a.optional(1).map_or_else(
            || py.iterate(a[0]),
            |sentinel| iterators::until_sentinel(py, a[0], sentinel),
        )
    })
    .inlined(Intrinsic::Iter),
    def("len(object)", |py, a| Ok(py.count(py.length(a[0])?))).inlined(Intrinsic::Len),
    def("next(iterator, default?)", |py, a| {
        match (next_by_method(py.vm, *py.cx, a[0]), a.optional(1)) {
            (Err(raised), Some(default)) if raised.is_a(py, &exceptions::StopIteration) => {
                Ok(default)
            }
            (outcome, _) => outcome,
        }
    })
    .inlined(Intrinsic::Next),
    def("repr(object)", |py, a| Ok(py.repr(a[0])?.boxed())),
    def("round(number!, ndigits=)", |py, a| {
        py.call_special(a[0], "__round__", a.given(py, 1).as_slice())?.ok_or_else(|| {
            error!(py, TypeError, "type {} doesn't define __round__ method", py.type_name(a[0]))
        })
    }),
    def("__import__(name!, globals=, locals=, fromlist=, level=)", |py, a| {
        let globals =
            a.optional(1).and_then(|globals| py.view(globals)).unwrap_or(py.cx.code.globals);
        let name = import::absolute_name(
            py,
            globals,
            &a.text(py, 0)?.lossy(),
            a.int_or(py, 4, 0)?.max(0) as usize,
        )?;
        let (module, wanted) =
            (py.import(&name)?, a.given(py, 3).map_or(Ok(py.nothing), |names| py.items_of(names))?);
        wanted.iter().try_for_each(|&each| {
            import::member(py, module, &name, &py.text_of(each)?.lossy()).map(drop)
        })?;
        name.split_once('.')
            .filter(|_| wanted.is_empty())
            .map_or(Ok(module), |(outermost, _)| py.import(outermost))
    }),
];
