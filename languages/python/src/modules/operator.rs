//! `_operator`: `itemgetter`, `attrgetter` and `methodcaller`, which the interpreter calls directly.

use crate::interpreter::attributes::{load_attribute, load_method};
use crate::interpreter::calls::call_few;
use crate::interpreter::items::get_item;
use crate::prelude::*;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    Ok(py.define_classes(attributes, &[&ITEM_GETTER, &ATTRIBUTE_GETTER, &METHOD_CALLER]))
}

#[flow]
#[derive(Clone, Copy)]
enum Task {
    Item(Value),
    TwoItems(Value, Value),
    Items,
    Attribute(Gc<Name>),
    Attributes(Frozen<Frozen<Gc<Name>>>),
    PlainMethod(Gc<Name>),
    Method(Gc<Name>),
}

#[class]
pub struct Getter {
    base: Obj,
    task: Task,
    /// What it was made with.
    arguments: Frozen<Value>,
    keywords: Option<Gc<Dict>>,
}

#[flow]
impl Getter {
    #[inline(never)]
    pub fn fetch(&self, vm: &Vm, cx: Cx, object: Value) -> Outcome {
        match self.task {
            Task::Item(key) => get_item(vm, cx, (object, key)),
            Task::TwoItems(first, second) => {
                let first = get_item(vm, cx, (object, first))?;
                Ok(cx.code.space.pair_of(vm, first, get_item(vm, cx, (object, second))?))
            }
            Task::Attribute(name) => attribute(vm, cx, object, promote(name)),
            Task::PlainMethod(name) => {
                let name = promote(name);
                let (callee, receiver) = load_method(vm, cx, object, name, name.loads)?;
                match receiver {
                    Some(receiver) => call_few(vm, cx, callee, 1, receiver, receiver, receiver),
                    None => self.fetch_otherwise(vm, cx, callee),
                }
            }
            Task::Method(name) => {
                self.fetch_otherwise(vm, cx, attribute(vm, cx, object, promote(name))?)
            }
            _ => self.fetch_otherwise(vm, cx, object),
        }
    }
}

#[flow]
fn attribute(vm: &Vm, cx: Cx, object: Value, name: Gc<Name>) -> Outcome {
    load_attribute(vm, cx, object, name, name.loads)
}

#[native]
impl Getter {
    /// For a `methodcaller`, `object` is the bound method.
    fn fetch_otherwise(&self, vm: &Vm, cx: Cx, object: Value) -> Outcome {
        let py = nested!(Py::new(vm, &cx), "");
        let found = py.new_list();
        match self.task {
            Task::Items => self
                .arguments
                .iter()
                .try_for_each(|&key| Ok(found.append(vm, py.get_item(object, key)?)))?,
            Task::Attributes(paths) => paths.iter().try_for_each(|path| {
                let value = path
                    .iter()
                    .try_fold(object, |owner, &name| attribute(vm, *py.cx, owner, name))?;
                Ok(found.append(vm, value))
            })?,
            _ => return py.apply(object, &self.arguments[1..], self.keywords),
        }
        Ok(found
            .item(0)
            .filter(|_| found.size() == 1)
            .unwrap_or_else(|| py.tuple_of(vm, found.frozen(vm))))
    }
}

fn getter(py: Py, class: &'static TypeDef, a: &Args, task: Task) -> Outcome {
    let arguments = Frozen::from_slice(py.vm, &a.values[1..]);
    let keywords = a.keywords.map(|keywords| keywords.duplicate(py));
    Ok(py.vm.alloc(Getter { base: py.base(class), task, arguments, keywords }).boxed())
}

const METHODS: &[Def] = &[
    def("__call__(self, obj)", |py, a| a.this::<Getter>().fetch(py.vm, *py.cx, a[1])),
    def("__reduce__(self)", |py, a| {
        let (this, class) = (a.this::<Getter>(), py.type_of(a[0]).boxed());
        let Some(keywords) = this.keywords else {
            return Ok(py.tuple(&[class, py.tuple(&this.arguments)]));
        };
        let partial = py.get_attr(py.library_module("functools")?, "partial")?;
        let maker = py.apply(partial, &[class, this.arguments[0]], Some(keywords))?;
        Ok(py.tuple(&[maker, py.tuple(&this.arguments[1..])]))
    }),
    def("__repr__(self)", |py, a| {
        let (this, name) = (a.this::<Getter>(), py.type_name(a[0]));
        py.repr_container(a[0], &format!("{name}(...)"), |out| {
            py.write_items(out, &format!("{name}("), this.arguments.iter().copied(), "")?;
            for (key, value) in this.keywords.iter().flat_map(|keywords| keywords.pairs()) {
                out.extend([b", ", py.text_of(key)?.bytes(), b"="].concat());
                py.write_repr(out, value)?;
            }
            Ok(out.push(b')'))
        })
    }),
];

static ITEM_GETTER: TypeDef = TypeDef::sealed(
    "operator.itemgetter",
    &[
        METHODS,
        &[def("__new__(cls, *)", |py, a| {
            let task = match a.values[1..] {
                [] => raise!(py, TypeError, "itemgetter expected 1 argument, got 0"),
                [key] => Task::Item(key),
                [first, second] => Task::TwoItems(first, second),
                _ => Task::Items,
            };
            getter(py, &ITEM_GETTER, a, task)
        })],
    ],
);

fn new_attribute_getter(py: Py, a: &Args) -> Outcome {
    let path = |&dotted: &Value| {
        let dotted = py
            .view::<Str>(dotted)
            .ok_or_else(|| error!(py, TypeError, "attribute name must be a string"))?;
        let names = dotted.bytes().split(|&byte| byte == b'.').map(|name| py.intern(py.vm, name));
        Ok(Frozen::from_slice(py.vm, &names.collect::<Vec<_>>()))
    };
    let task = match &a.values[1..].iter().map(path).collect::<Raises<Vec<_>>>()?[..] {
        [] => raise!(py, TypeError, "attrgetter expected 1 argument, got 0"),
        [only] if only.len() == 1 => Task::Attribute(only[0]),
        paths => Task::Attributes(Frozen::from_slice(py.vm, paths)),
    };
    getter(py, &ATTRIBUTE_GETTER, a, task)
}

static ATTRIBUTE_GETTER: TypeDef = TypeDef::sealed(
    "operator.attrgetter",
    &[METHODS, &[def("__new__(cls, *)", new_attribute_getter)]],
);

static METHOD_CALLER: TypeDef = TypeDef::sealed(
    "operator.methodcaller",
    &[
        METHODS,
        &[def("__new__(cls, *, **)", |py, a| {
            let name = match a.optional(1).map(|name| py.view::<Str>(name)) {
                Some(Some(name)) => py.intern(py.vm, name.bytes()),
                Some(None) => raise!(py, TypeError, "method name must be a string"),
                None => raise!(
                    py,
                    TypeError,
                    "methodcaller needs at least one argument, the method name"
                ),
            };
            let is_plain = a.values.len() == 2 && a.keywords.is_none();
            getter(
                py,
                &METHOD_CALLER,
                a,
                if is_plain { Task::PlainMethod(name) } else { Task::Method(name) },
            )
        })],
    ],
);
