//! `type`.

use super::{dict, functions, new_class};
use crate::objects::callables::Member;
use crate::objects::set::Set;
use crate::prelude::*;

pub static TYPE: TypeDef = TypeDef::open(
    "type",
    &[&[
        def("__new__(cls, *, **)", new_class::new).inlined(Intrinsic::TypeOf),
        def("__init__(self, *, **)", |py, _| Ok(py.none)),
        def("__call__(self, *, **)", |py, a| py.construct(a.this(), &a.values[1..], a.keywords)),
        def("__prepare__(cls, *, **)", |py, _| Ok(py.new_dict().boxed())),
        def("__repr__(self)", |py, a| {
            Ok(py.str(&format!("<class '{}'>", a.this::<Type>().qualified(py, false))))
        }),
        def("__name__=", |py, a| text_field(py, a, &a.this::<Type>().name)),
        def("__qualname__=", |py, a| text_field(py, a, &a.this::<Type>().qualname)),
        def("__module__=", |py, a| entry(py, a, || Ok(a.this::<Type>().module(py)))),
        def("__doc__=", |py, a| py.bound(entry(py, a, || Ok(py.none))?, None, a.this())),
        def("__type_params__=", |py, a| entry(py, a, || Ok(py.tuple(&[])))),
        def("__abstractmethods__=", |py, a| {
            entry(py, a, || raise!(py, AttributeError, "__abstractmethods__"))
        }),
        def("__annotate__=", |py, a| {
            let class = a.this::<Type>();
            if let Some(annotate) = a.assigned(py)? {
                class.assign(py, py.name("__annotate_func__"), Some(annotate));
                class.assign(py, py.name("__annotations_cache__"), None);
            }
            Ok(class.own("__annotate__").or(class.own("__annotate_func__")).unwrap_or(py.none))
        }),
        def("__annotations__=", annotations),
        def("__bases__=", |py, a| {
            a.assigned(py)?
                .map(|bases| new_class::change_bases(py, a.this(), bases))
                .transpose()?;
            Ok(tuple_of_classes(py, &a.this::<Type>().bases.get()))
        }),
        def("__base__", |py, a| {
            let class = a.this::<Type>();
            Ok(py.or_none(
                class
                    .bases
                    .get()
                    .iter()
                    .copied()
                    .find(|base| std::ptr::eq(base.built_in, class.built_in))
                    .or(class.bases.get().first().copied()),
            ))
        }),
        def("__mro__", |py, a| Ok(tuple_of_classes(py, &a.this::<Type>().mro.get()))),
        def("__dict__", |py, a| Ok(dict::proxy(py, a.this::<Type>().namespace(py).boxed()))),
        def("mro(self)", |py, a| {
            Ok(py.collect(tuple_of_classes(py, &new_class::linearise(py, a.this())?))?.boxed())
        }),
        def("__subclasses__(self)", |py, a| {
            let (class, found) = (a.this::<Type>(), py.new_list());
            let all = class.descendants(py.vm).into_iter();
            all.filter(|each| each.bases.get().contains(&class))
                .for_each(|each| found.append(py.vm, each.boxed()));
            Ok(found.boxed())
        }),
        def("__instancecheck__(self, object)", |py, a| {
            Ok(py.bool(is_real_instance(py, a[1], a.this())?))
        }),
        def("__subclasscheck__(self, class)", |py, a| match a[1].downcast::<Type>() {
            Some(class) => Ok(py.bool(class.extends(a.this()))),
            None => raise!(py, TypeError, "issubclass() arg 1 must be a class"),
        }),
        def("__dir__(self)", |py, a| {
            Ok(py.collect(a.this::<Type>().all_names(py).boxed())?.boxed())
        }),
        def("__or__(self, other)", |py, a| py.call_in("_generics", "union", &[a[0], a[1]])),
        def("__ror__(self, other)", |py, a| py.call_in("_generics", "union", &[a[1], a[0]])),
    ]],
);

fn tuple_of_classes(py: Py, classes: &[Gc<Type>]) -> Value {
    py.tuple_of(
        py.vm,
        Frozen::from_fn(py.vm, classes.len(), py.none, |index| classes[index].boxed()),
    )
}

fn text_field(py: Py, a: &Args, field: &Field<Gc<Str>>) -> Outcome {
    if let Some(new) = a.assigned(py)? {
        let refusal = || {
            error!(
                py,
                TypeError,
                "can only assign string to {}.{}, not '{}'",
                a.this::<Type>().title(),
                a.builtin.def.name(),
                py.type_name(new)
            )
        };
        field.set(py.vm, py.view(new).ok_or_else(refusal)?);
    }
    Ok(field.get().boxed())
}

/// An attribute that is in the class's own dictionary, and is not inherited.
fn entry(py: Py, a: &Args, default: impl FnOnce() -> Outcome) -> Outcome {
    let (class, name) = (a.this::<Type>(), a.builtin.def.name());
    if a.values.len() > 1 {
        return Ok(py.done(class.assign(py, py.name(name), a.optional(1))));
    }
    class.own(name).map_or_else(default, Ok)
}

fn annotations(py: Py, a: &Args) -> Outcome {
    let class = a.this::<Type>();
    if class.dict.is_none() {
        return Err(py.no_attribute(a[0], py.name("__annotations__")));
    }
    let key = if class.own("__annotations__").is_some() {
        "__annotations__"
    } else {
        "__annotations_cache__"
    };
    let annotations = match class.own(key) {
        _ if a.values.len() > 1 => {
            class.assign(py, py.name("__annotate_func__"), None);
            a.optional(1)
        }
        None => Some(functions::evaluate_annotations(py, py.get_attr(a[0], "__annotate__")?)?),
        Some(known) => return Ok(known),
    };
    class.assign(py, py.name(key), annotations);
    Ok(annotations.unwrap_or(py.none))
}

fn is_real_instance(py: Py, object: Value, class: Gc<Type>) -> Raises<bool> {
    let own = py.type_of(object);
    Ok(own.extends(class)
        || own.may_pretend.get()
            && py
                .find_attr(object, "__class__")?
                .and_then(Value::downcast::<Type>)
                .is_some_and(|own| own.extends(class)))
}

impl Py<'_> {
    pub fn is_instance(self, object: Value, classes: Value) -> Raises<bool> {
        match crate::interpreter::intrinsics::is_instance(self.space(), object, classes) {
            Some(answer) => Ok(answer),
            None => self.check_class(
                object,
                classes,
                "__instancecheck__",
                "isinstance() arg 2 must be a type, a tuple of types, or a union",
            ),
        }
    }

    pub fn is_subclass(self, class: Value, classes: Value) -> Raises<bool> {
        self.check_class(
            class,
            classes,
            "__subclasscheck__",
            "issubclass() arg 2 must be a class, a tuple of classes, or a union",
        )
    }

    fn check_class(
        self,
        subject: Value,
        classes: Value,
        method: &str,
        refusal: &str,
    ) -> Raises<bool> {
        if let Some(tuple) = self.view::<Tuple>(classes) {
            let inner = nested!(self, " in __instancecheck__");
            return self
                .any(tuple.boxed(), |each| inner.check_class(subject, each, method, refusal));
        } else if method == "__instancecheck__" && self.type_of(subject).boxed() == classes {
            return Ok(true);
        }
        self.truth(
            self.call_special(classes, method, &[subject])?
                .ok_or_else(|| error!(self, TypeError, "{refusal}"))?,
        )
    }
}

impl Type {
    pub fn own(&self, name: &str) -> Option<Value> {
        self.dict?.named(name)
    }

    fn module(&self, py: Py) -> Value {
        self.own("__module__").unwrap_or_else(|| {
            py.str(self.built_in.name.rsplit_once('.').map_or("builtins", |parts| parts.0))
        })
    }

    /// Its name after that of its module.
    pub fn qualified(&self, py: Py, hides_main: bool) -> String {
        let is_shown = |module: &Gc<Str>| {
            module.bytes() != b"builtins" && !(hides_main && module.bytes() == b"__main__")
        };
        let module = py.view::<Str>(self.module(py)).filter(is_shown);
        module.map_or(String::new(), |module| format!("{}.", module.lossy()))
            + &self.qualname.get().lossy()
    }

    /// The names of its abstract methods, if it has any.
    pub fn abstract_methods(&self, vm: &Allocator, space: Gc<Space>) -> Option<Value> {
        // The lookup makes a later change to them known.
        self.lookup(vm, space, space.intern(vm, b"__abstractmethods__"))?;
        self.own("__abstractmethods__")
            .filter(|names| names.downcast::<Set>().is_none_or(|set| set.used.get() > 0))
    }

    /// The members of its `__slots__`, and of its ancestors'.
    pub fn members(&self) -> Vec<Gc<Member>> {
        let entries = self
            .mro
            .get()
            .to_vec()
            .into_iter()
            .filter_map(|class| class.dict)
            .flat_map(|dict| dict.pairs());
        entries.filter_map(|entry| entry.1.downcast()).collect()
    }

    fn namespace(&self, py: Py) -> Gc<Dict> {
        self.dict.unwrap_or_else(|| {
            let dict = py.new_dict();
            for name in self.built_in.member_names() {
                dict.set_named(
                    py,
                    name,
                    self.lookup(py.vm, py.space(), py.name(name)).unwrap_or(py.none),
                );
            }
            dict.set_named(py, "__doc__", dict.named("__doc__").unwrap_or(py.none));
            dict
        })
    }

    /// A dictionary whose keys are the names that it has or inherits.
    pub fn all_names(&self, py: Py) -> Gc<Dict> {
        let (names, mro) = (py.new_dict(), self.mro.get());
        mro.iter()
            .flat_map(|class| class.namespace(py).pairs())
            .filter_map(|entry| entry.0.downcast())
            .for_each(|name| names.set_text(py.vm, name, py.none));
        names
    }

    /// Sets an attribute or deletes it. It says whether there was one.
    pub fn assign(&self, py: Py, name: Gc<Name>, value: Option<Value>) -> bool {
        let Some(dict) = self.dict else { return false };
        let old = dict.get_text(py.vm, name.text);
        match value {
            Some(value) => dict.set_text(py.vm, name.text, value),
            None => _ = dict.remove_text(py.vm, name.text),
        }
        // Caches hold the cell of a plain value, so they see a new one.
        let is_plain =
            |value: Option<Value>| value.is_some_and(|value| !py.is_descriptor(py.vm, value));
        if !is_plain(old) || !is_plain(value) || name.text.bytes().starts_with(b"__") {
            self.changed(py, name);
        }
        if matches!(name.text.bytes(), b"__class__" | b"__getattribute__") {
            self.descendants(py.vm).iter().for_each(|class| class.may_pretend.set(py.vm, true));
        }
        old.is_some()
    }
}
