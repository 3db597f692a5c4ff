//! `property`, `staticmethod`, `classmethod`, the members of `__slots__`, and `super`.

use super::object::ATTRIBUTES;
use crate::objects::callables::{Member, Property, Super, Wrapper};
use crate::objects::instance::Shape;
use crate::prelude::*;

const DOC: usize = 3;
const NAME: usize = 4;

fn part(a: &Args, index: usize) -> Value {
    a.this::<Property>().parts.get(index)
}

fn is_abstract(py: Py, function: Value) -> Raises<bool> {
    py.find_attr(function, "__isabstractmethod__")?.map_or(Ok(false), |flag| py.truth(flag))
}

fn property_name(py: Py, a: &Args) -> Raises<Option<Value>> {
    if part(a, NAME) != py.none {
        Ok(Some(part(a, NAME)))
    } else {
        py.find_attr(part(a, 0), "__name__")
    }
}

/// Calls the getter, the setter or the deleter.
fn access(py: Py, a: &Args, index: usize, arguments: &[Value]) -> Outcome {
    if part(a, index) != py.none {
        return py.call(part(a, index), arguments);
    }
    let name = property_name(py, a)?.map_or(Ok(String::new()), |name| Ok(py.show(name)? + " "))?;
    raise!(
        py,
        AttributeError,
        "property {name}of '{}' object has no {}",
        py.type_of(a[1]).qualname.get().lossy(),
        ["getter", "setter", "deleter"][index]
    )
}

fn replacing(py: Py, a: &Args, index: usize) -> Outcome {
    let mut parts = [0, 1, 2, DOC].map(|index| part(a, index));
    if py.find_attr(parts[0], "__doc__")? == Some(parts[DOC]) {
        parts[DOC] = py.none;
    }
    parts[index] = a[1];
    py.call(py.type_of(a.original()).boxed(), &parts)
}

fn settable_part(py: Py, a: &Args, index: usize) -> Outcome {
    a.assigned(py)?.inspect(|&new| a.this::<Property>().parts.set(py.vm, index, new));
    Ok(part(a, index))
}

pub static PROPERTY: TypeDef = TypeDef::open(
    "property",
    &[&[
        def("__new__(cls, *, **)", |py, _| {
            Ok(py
                .vm
                .alloc(Property { base: py.base(&PROPERTY), parts: Array::new(py.vm, 5, py.none) })
                .boxed())
        }),
        def("__init__(self, fget=, fset=, fdel=, doc=)", |py, a| {
            let parts = a.this::<Property>().parts;
            if parts.get(0) != py.none || parts.get(1) != py.none {
                py.invalidate_all_names(py.vm);
            }
            (0..=DOC).for_each(|index| {
                parts.set(py.vm, index, a.optional(index + 1).unwrap_or(py.none))
            });
            if parts.get(DOC) == py.none {
                parts.set(py.vm, DOC, py.find_attr(parts.get(0), "__doc__")?.unwrap_or(py.none));
            }
            if a.original() != a[0] && py.type_of(a.original()).instances_have_dict {
                py.set_attr(a.original(), "__doc__", parts.get(DOC))?;
            }
            Ok(py.none)
        }),
        def("__get__(self, instance, owner?)", |py, a| {
            if a[1] == py.none { Ok(a.original()) } else { access(py, a, 0, &[a[1]]) }
        }),
        def("__set__(self, instance, value)", |py, a| access(py, a, 1, &[a[1], a[2]])),
        def("__delete__(self, instance)", |py, a| access(py, a, 2, &[a[1]])),
        def("__set_name__(self, owner, name)", |py, a| {
            Ok(py.done(a.this::<Property>().parts.set(py.vm, NAME, a[2])))
        }),
        def("getter(self, function)", |py, a| replacing(py, a, 0)),
        def("setter(self, function)", |py, a| replacing(py, a, 1)),
        def("deleter(self, function)", |py, a| replacing(py, a, 2)),
        def("fget", |_, a| Ok(part(a, 0))),
        def("fset", |_, a| Ok(part(a, 1))),
        def("fdel", |_, a| Ok(part(a, 2))),
        def("__doc__=", |py, a| settable_part(py, a, DOC)),
        def("__name__=", |py, a| {
            settable_part(py, a, NAME)?;
            property_name(py, a)?.ok_or_else(|| py.no_attribute(a[0], py.name("__name__")))
        }),
        def("__isabstractmethod__", |py, a| {
            Ok(py.bool(py.any(py.tuple(&[0, 1, 2].map(|index| part(a, index))), |each| {
                is_abstract(py, each)
            })?))
        }),
    ]],
);

pub fn wrap(py: Py, function: Value, binds_class: bool) -> Gc<Wrapper> {
    let base = py.base(if binds_class { &CLASS_METHOD } else { &STATIC_METHOD });
    py.vm.alloc(Wrapper { base, binds_class, function: Field::new(function), dict: py.new_dict() })
}

fn wrapped(a: &Args) -> Value {
    a.this::<Wrapper>().function.get()
}

/// An attribute of the wrapped function, unless the wrapper has been given its own.
fn forwarded(py: Py, a: &Args) -> Outcome {
    let (dict, name) = (a.this::<Wrapper>().dict, a.builtin.def.name());
    a.assigned(py)?.inspect(|&new| dict.set_named(py, name, new));
    dict.named(name).map_or_else(|| py.get_attr(wrapped(a), name), Ok)
}

const WRAPPER: &[Def] = &[
    def("__init__(self, function)", |py, a| {
        if wrapped(a) != py.none {
            py.invalidate_all_names(py.vm);
        }
        Ok(py.done(a.this::<Wrapper>().function.set(py.vm, a[1])))
    }),
    def("__func__", |_, a| Ok(wrapped(a))),
    def("__wrapped__", |_, a| Ok(wrapped(a))),
    def("__name__=", forwarded),
    def("__qualname__=", forwarded),
    def("__module__=", forwarded),
    def("__doc__=", forwarded),
    def("__annotations__=", forwarded),
    def("__annotate__=", forwarded),
    def("__isabstractmethod__", |py, a| Ok(py.bool(is_abstract(py, wrapped(a))?))),
    def("__repr__(self)", |py, a| {
        Ok(py.str(&format!("<{}({})>", py.type_name(a[0]), py.show(wrapped(a))?)))
    }),
];

pub static STATIC_METHOD: TypeDef = TypeDef::open(
    "staticmethod",
    &[
        WRAPPER,
        ATTRIBUTES,
        super::GENERIC,
        &[
            def("__new__(cls, *, **)", |py, _| Ok(wrap(py, py.none, false).boxed())),
            def("__get__(self, instance, owner?)", |_, a| Ok(wrapped(a))),
            def("__call__(self, *, **)", |py, a| {
                nested!(py, "").apply(wrapped(a), &a.values[1..], a.keywords)
            }),
        ],
    ],
);

pub static CLASS_METHOD: TypeDef = TypeDef::open(
    "classmethod",
    &[
        WRAPPER,
        ATTRIBUTES,
        super::GENERIC,
        &[
            def("__new__(cls, *, **)", |py, _| Ok(wrap(py, py.none, true).boxed())),
            def("__get__(self, instance, owner?)", |py, a| {
                Ok(py.bind(
                    py.vm,
                    wrapped(a),
                    a.given(py, 2).unwrap_or_else(|| py.type_of(a[1]).boxed()),
                ))
            }),
        ],
    ],
);

fn holder(py: Py, a: &Args) -> Raises<Gc<Instance>> {
    let member = a.this::<Member>();
    a[1].downcast().filter(|_| py.type_of(a[1]).extends(member.owner)).ok_or_else(|| {
        error!(
            py,
            TypeError,
            "descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
            member.name.text.lossy(),
            member.owner.title(),
            py.type_name(a[1])
        )
    })
}

pub static MEMBER: TypeDef = TypeDef::sealed(
    "member_descriptor",
    &[&[
        def("__get__(self, instance, owner?)", |py, a| {
            let missing = || {
                error!(
                    py,
                    AttributeError,
                    "'{}' object has no attribute '{}'",
                    py.type_of(a[1]).qualified(py, true),
                    a.this::<Member>().name.text.lossy()
                )
            };
            if a[1] == py.none {
                Ok(a[0])
            } else {
                holder(py, a)?.slot_value(a[0]).ok_or_else(missing)
            }
        }),
        def("__set__(self, instance, value)", |py, a| {
            Ok(py.done(holder(py, a)?.assign(py, a[0], a[2])))
        }),
        def("__delete__(self, instance)", |py, a| {
            holder(py, a)?.remove_slot(py, a[0]).then_some(py.none).ok_or_else(|| {
                error!(py, AttributeError, "{}", a.this::<Member>().name.text.lossy())
            })
        }),
        def("__name__", |_, a| Ok(a.this::<Member>().name.text.boxed())),
        def("__objclass__", |_, a| Ok(a.this::<Member>().owner.boxed())),
        def("__repr__(self)", |py, a| {
            Ok(py.str(&format!(
                "<member '{}' of '{}' objects>",
                a.this::<Member>().name.text.lossy(),
                a.this::<Member>().owner.title()
            )))
        }),
    ]],
);

fn new_super(py: Py, a: &Args) -> Outcome {
    let [_, start, receiver] = *a.values else {
        if a.values.len() == 2 {
            raise!(py, NotImplementedError, "twpy does not support super() with one argument");
        }
        raise!(
            py,
            RuntimeError,
            "super(): {}",
            if py.cx.code.frame.positional == 0 {
                "no arguments"
            } else {
                "__class__ cell not found"
            }
        );
    };
    let Some(start) = start.downcast::<Type>() else {
        raise!(py, TypeError, "super() argument 1 must be a type, not {}", py.type_name(start))
    };
    let fits = |class: &Gc<Type>| class.extends(start);
    let within = match receiver.downcast().filter(fits).or(Some(py.type_of(receiver)).filter(fits))
    {
        None => py.find_attr(receiver, "__class__")?.and_then(Value::downcast).filter(fits),
        within => within,
    };
    let Some(within) = within else {
        let given = receiver.downcast::<Type>().map_or_else(
            || format!("instance of {}", py.type_name(receiver)),
            |class| format!("type {}", class.title()),
        );
        raise!(
            py,
            TypeError,
            "super(type, obj): obj ({given}) is not an instance or subtype of type ({}).",
            start.title()
        );
    };
    // The last key keeps inline caches from taking the receiver for an instance.
    let keys = Frozen::from_slice(py.vm, &[start.boxed(), within.boxed(), py.ellipsis]);
    let shape = within
        .class_supers
        .lookup(py.vm, start, 0, |_| Shape::new(py.vm, Some(py.class(&SUPER)), keys, None));
    Ok(py.vm.alloc(Super { base: Obj::of(shape), receiver }).boxed())
}

pub static SUPER: TypeDef = TypeDef::open(
    "super",
    &[&[
        def("__new__(cls, class?, receiver?)", new_super).inlined(Intrinsic::Super),
        def("__self__", |_, a| Ok(a.this::<Super>().receiver)),
        def("__thisclass__", |_, a| Ok(a.this::<Super>().shape.keys[0])),
        def("__self_class__", |_, a| Ok(a.this::<Super>().shape.keys[1])),
        def("__repr__(self)", |py, a| {
            let [start, within] = [0, 1].map(|index| {
                a.this::<Super>().shape.keys[index]
                    .downcast::<Type>()
                    .map(|class| class.title())
                    .unwrap_or_default()
            });
            Ok(py.str(&format!("<super: <class '{start}'>, <{within} object>>")))
        }),
    ]],
);
