//! `object`, `None` and the other singletons.

use crate::bytecode::Comparison;
use crate::interpreter::operators::is_from_object;
use crate::objects::callables::Member;
use crate::prelude::*;
use crate::protocols::hashing::{comparisons, hash_identity};
use crate::space::Special;

pub static OBJECT: TypeDef =
    TypeDef { base: None, ..TypeDef::open("object", &[METHODS, comparisons!(compare)]) };

const METHODS: &[Def] = &[
    def("__new__(cls, *, **)", new),
    def("__init__(self, *, **)", |py, a| {
        let class = py.type_of(a[0]);
        if has_arguments(a)
            && (!inherits(py, class, Special::Init) || inherits(py, class, Special::New))
        {
            raise!(
                py,
                TypeError,
                "object.__init__() takes exactly one argument (the instance to initialize)"
            );
        }
        Ok(py.none)
    }),
    def("__repr__(self)", |py, a| {
        Ok(py.str(&format!(
            "<{} object at {:#x}>",
            py.type_of(a[0]).qualified(py, false),
            a[0].word()
        )))
    }),
    def("__str__(self)", |py, a| Ok(py.repr(a[0])?.boxed())),
    def("__format__(self, spec)", |py, a| {
        if a.text(py, 1)?.size > 0 {
            raise!(
                py,
                TypeError,
                "unsupported format string passed to {}.__format__",
                py.type_name(a[0])
            );
        }
        Ok(py.text_of(a[0])?.boxed())
    }),
    def("__hash__(self)", |py, a| Ok(py.int(hash_identity(a[0]) as i64))),
    def("__getattribute__(self, name)", |py, a| {
        let name = py.to_name(a[1])?;
        py.default_attribute(a[0], name)?.ok_or_else(|| py.no_attribute(a[0], name))
    }),
    def("__setattr__(self, name, value)", |py, a| {
        Ok(py.done(py.default_change(a[0], py.to_name(a[1])?, Some(a[2]))?))
    }),
    def("__delattr__(self, name)", |py, a| {
        Ok(py.done(py.default_change(a[0], py.to_name(a[1])?, None)?))
    }),
    def("__class__=", class),
    def("__dir__(self)", |py, a| {
        let names = py.type_of(a[0]).all_names(py);
        if let Some(instance) =
            a[0].downcast::<Instance>().filter(|instance| instance.moved(&py).is_none())
        {
            instance
                .slots()
                .iter()
                .filter_map(|slot| slot.0.downcast::<Name>())
                .for_each(|name| names.set_text(py.vm, name.text, py.none));
        } else if let Some(own) = py.find_attr(a[0], "__dict__")? {
            py.each(own, |name| names.set_item(py, name, py.none))?;
        }
        Ok(py.collect(names.boxed())?.boxed())
    }),
    def("__init_subclass__(cls, **)", |py, a| match (a.keywords, a[0].downcast::<Type>()) {
        (Some(_), Some(class)) => raise!(
            py,
            TypeError,
            "{}.__init_subclass__() takes no keyword arguments",
            class.qualname.get().lossy()
        ),
        _ => Ok(py.none),
    }),
    def("__subclasshook__(cls, subclass)", |py, _| Ok(py.not_implemented)),
    def("__getstate__(self)", |py, a| state(py, a[0])),
    def("__reduce__(self)", |py, a| reduce(py, a[0])),
    def("__reduce_ex__(self, protocol)", |py, a| py.call_method(a[0], "__reduce__", &[])),
];

/// For a class whose objects have a dictionary of attributes.
pub const ATTRIBUTES: &[Def] = &[def("__dict__=", |py, a| {
    let (object, new) = (a.original(), a.optional(1));
    if let Some(new) = new.filter(|&new| py.view::<Dict>(new).is_none()) {
        raise!(
            py,
            TypeError,
            "__dict__ must be set to a dictionary, not a '{}'",
            py.type_name(new)
        );
    }
    match (py.own_dict(object), object.downcast::<Instance>()) {
        (Some(_), _) if let Some((function, new)) = object.downcast::<Function>().zip(new) => {
            Ok(py.done(function.assign(py, "__dict__", new)))
        }
        (Some(_), _) if a.values.len() > 1 => raise!(py, AttributeError, "readonly attribute"),
        (Some(dict), _) => Ok(dict.boxed()),
        (_, Some(instance)) if py.type_of(object).instances_have_dict => {
            let dict = instance.dictionary(py);
            if a.values.len() > 1 {
                instance.assign(py, py.none, new.unwrap_or_else(|| py.new_dict().boxed()));
            }
            Ok(dict)
        }
        _ => Err(py.no_attribute(object, py.name("__dict__"))),
    }
})];

pub static WEAK_REFERENCES: Def = def("__weakref__", |py, _| Ok(py.none));

fn has_arguments(a: &Args) -> bool {
    a.values.len() > 1 || a.keywords.is_some()
}

fn inherits(py: Py, class: Gc<Type>, special: Special) -> bool {
    is_from_object(class.lookup(py.vm, py.space(), py.special(special)))
}

fn new(py: Py, a: &Args) -> Outcome {
    let class = a.this::<Type>();
    if !std::ptr::eq(class.built_in, &OBJECT) {
        if inherits(py, class, Special::New) {
            raise!(py, TypeError, "cannot create '{}' instances", class.title());
        }
        raise!(py, TypeError, "object.__new__({0}) is not safe, use {0}.__new__()", class.title());
    } else if has_arguments(a) && !inherits(py, class, Special::New) {
        raise!(
            py,
            TypeError,
            "object.__new__() takes exactly one argument (the type to instantiate)"
        );
    } else if has_arguments(a) && inherits(py, class, Special::Init) {
        raise!(py, TypeError, "{}() takes no arguments", class.title());
    } else if let Some(methods) = class.abstract_methods(py.vm, py.space()) {
        let mut names =
            py.items_of(methods)?.iter().map(|&name| py.show(name)).collect::<Raises<Vec<_>>>()?;
        names.sort();
        let ending = crate::protocols::calls::plural(names.len());
        raise!(
            py,
            TypeError,
            "Can't instantiate abstract class {} without an implementation for abstract method{ending} {}",
            class.title(),
            names.join(", ")
        );
    }
    Ok(py.adopt(Instance::create(py.vm, py.space(), class.instances)))
}

fn compare(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    Ok(match comparison {
        Comparison::Equal if this == other => py.yes,
        Comparison::NotEqual => match py.call_special(this, "__eq__", &[other])? {
            Some(equal) if equal != py.not_implemented => py.bool(!py.truth(equal)?),
            _ => py.not_implemented,
        },
        _ => py.not_implemented,
    })
}

fn class(py: Py, a: &Args) -> Outcome {
    let old = py.type_of(a[0]);
    let Some(new) = a.assigned(py)? else { return Ok(old.boxed()) };
    let Some(new) = new.downcast::<Type>() else {
        raise!(
            py,
            TypeError,
            "__class__ must be set to a class, not '{}' object",
            py.type_name(new)
        )
    };
    let Some(instance) =
        a[0].downcast::<Instance>().filter(|_| old.dict.is_some() && new.dict.is_some())
    else {
        raise!(
            py,
            TypeError,
            "twpy supports __class__ assignment only between classes that are written in Python"
        );
    };
    let (before, after) = (old.members(), new.members());
    let has_same_slots =
        before.iter().map(|member| member.name).eq(after.iter().map(|member| member.name));
    if !std::ptr::eq(old.built_in, new.built_in)
        || old.instances_have_dict != new.instances_have_dict
        || !has_same_slots
    {
        raise!(
            py,
            TypeError,
            "__class__ assignment: '{}' object layout differs from '{}'",
            new.title(),
            old.title()
        );
    }
    let kind = |class: Gc<Type>| {
        [Special::Get, Special::Set, Special::Delete]
            .map(|special| class.lookup(py.vm, py.space(), py.special(special)).is_some())
    };
    if kind(old) != kind(new) {
        py.invalidate_all_names(py.vm);
    }
    let counterpart = |key: Value| {
        before
            .iter()
            .position(|member| member.boxed() == key)
            .map_or(key, |index| after[index].boxed())
    };
    instance.rebuild(
        py,
        new,
        instance.slots().into_iter().map(|(key, value)| (counterpart(key), value)).collect(),
    );
    Ok(py.none)
}

/// Its attributes, and those in its `__slots__` apart.
pub fn state(py: Py, object: Value) -> Outcome {
    let Some(instance) = object.downcast::<Instance>() else { return Ok(py.none) };
    let (attributes, slots) = (
        instance.moved(&py).map_or_else(|| py.new_dict(), |dict| dict.duplicate(py)),
        py.new_dict(),
    );
    for (key, value) in instance.slots() {
        key.downcast::<Name>().inspect(|name| attributes.set_text(py.vm, name.text, value));
        key.downcast::<Member>().inspect(|member| slots.set_text(py.vm, member.name.text, value));
    }
    let attributes = py.or_none((attributes.size() > 0).then_some(attributes));
    Ok(if slots.size() > 0 { py.tuple(&[attributes, slots.boxed()]) } else { attributes })
}

/// It says so if CPython can pickle the object.
fn not_reducible(py: Py, object: Value) -> Raised {
    const REDUCIBLE: [&str; 10] = [
        "enumerate",
        "zip",
        "map",
        "filter",
        "reversed",
        "range",
        "slice",
        "method",
        "builtin_function_or_method",
        "method_descriptor",
    ];
    let class = py.type_of(object).built_in.name;
    let is_lacking = class.ends_with("iterator") || REDUCIBLE.contains(&class);
    let reason = if is_lacking { "; twpy does not support that" } else { "" };
    error!(py, TypeError, "cannot pickle '{}' object{reason}", py.type_name(object))
}

fn reduce(py: Py, object: Value) -> Outcome {
    let (class, is_list, is_dict) = (
        py.type_of(object).boxed(),
        py.view::<List>(object).is_some(),
        py.view::<Dict>(object).is_some(),
    );
    let with_class = |arguments: Value| {
        Ok(py.tuple_of(py.vm, Frozen::concat(py.vm, &[class], &py.items_of(arguments)?)))
    };
    let (maker, arguments) = match py.call_special(object, "__getnewargs_ex__", &[])? {
        Some(both) => ("__newobj_ex__", with_class(both)?),
        None => match py.call_special(object, "__getnewargs__", &[])? {
            Some(arguments) => ("__newobj__", with_class(arguments)?),
            None if is_list || is_dict || std::ptr::eq(py.type_of(object).built_in, &OBJECT) => {
                ("__newobj__", py.tuple(&[class]))
            }
            None => return Err(not_reducible(py, object)),
        },
    };
    let items = if is_list { py.iterate(object)? } else { py.none };
    let entries =
        if is_dict { py.iterate(py.call_method(object, "items", &[])?)? } else { py.none };
    let maker = py.get_attr(py.library_module("copyreg")?, maker)?;
    Ok(py.tuple(&[maker, arguments, py.call_method(object, "__getstate__", &[])?, items, entries]))
}

/// `__reduce__` for an object that its class makes from `arguments`.
pub fn reduction(py: Py, object: Value, arguments: &[Value]) -> Outcome {
    let arguments = py.tuple(arguments);
    Ok(py.tuple(&[
        py.type_of(object).boxed(),
        arguments,
        py.call_method(object, "__getstate__", &[])?,
    ]))
}

/// For an immutable class whose value is all that there is to it.
pub const BY_VALUE: &[Def] = &[
    def("__hash__(self)", |py, a| Ok(py.int(py.hash(a[0])? as i64))),
    def("__getnewargs__(self)", |py, a| Ok(py.tuple(&[a[0]]))),
];

pub static NONE: TypeDef = TypeDef::sealed(
    "NoneType",
    &[&[
        def("__new__(cls)", |py, _| Ok(py.none)),
        def("__repr__(self)", |py, _| Ok(py.str("None"))),
        def("__bool__(self)", |py, _| Ok(py.no)),
        def("__hash__(self)", |py, a| Ok(py.int(py.hash(a[0])? as i64))),
    ]],
);

pub static NOT_IMPLEMENTED: TypeDef = TypeDef::sealed(
    "NotImplementedType",
    &[&[
        def("__new__(cls)", |py, _| Ok(py.not_implemented)),
        def("__repr__(self)", |py, _| Ok(py.str("NotImplemented"))),
        def("__bool__(self)", |py, _| {
            raise!(py, TypeError, "NotImplemented should not be used in a boolean context")
        }),
    ]],
);

pub static ELLIPSIS: TypeDef = TypeDef::sealed(
    "ellipsis",
    &[&[
        def("__new__(cls)", |py, _| Ok(py.ellipsis)),
        def("__repr__(self)", |py, _| Ok(py.str("Ellipsis"))),
    ]],
);

pub static UNBOUND: TypeDef =
    TypeDef::sealed("unbound", &[&[def("__repr__(self)", |py, _| Ok(py.str("unbound")))]]);
