//! Functions, bound methods and built-ins.

use super::object::ATTRIBUTES;
use crate::bytecode::Code;
use crate::prelude::*;
use crate::protocols::hashing::{hash_identity, valid};
use crate::types::code::CELL;

const CALLABLE: &[Def] =
    &[def("__call__(self, *, **)", |py, a| py.apply(a[0], &a.values[1..], a.keywords))];

const BINDS: &[Def] = &[def("__get__(self, instance, owner?)", |py, a| {
    let owner = a.optional(2).and_then(Value::downcast).unwrap_or_else(|| py.type_of(a[1]));
    py.bound(a[0], a.given(py, 1), owner)
})];

pub static FUNCTION: TypeDef = TypeDef::sealed(
    "function",
    &[
        CALLABLE,
        BINDS,
        ATTRIBUTES,
        &[
            def("__new__(cls, code!, globals!, name=, argdefs=, closure=)", new_function),
            def("__repr__(self)", |py, a| {
                let (function, name) = (a.this::<Function>(), a.this::<Function>().qualname(py));
                Ok(py.str(&if function.binds() {
                    format!("<function {} at {:#x}>", name.lossy(), a[0].word())
                } else {
                    format!("<built-in function {}>", name.lossy())
                }))
            }),
            def("__name__=", |py, a| name(py, a, a.this::<Function>().code.description.name)),
            def("__qualname__=", |py, a| {
                name(py, a, a.this::<Function>().code.description.qualname)
            }),
            def("__doc__=", |py, a| {
                assignable(py, a, || Ok(a.this::<Function>().code.description.doc))
            }),
            def("__module__=", |py, a| {
                assignable(py, a, || {
                    Ok(a.this::<Function>().code.globals.named("__name__").unwrap_or(py.none))
                })
            }),
            def("__type_params__=", |py, a| assignable(py, a, || Ok(py.tuple(&[])))),
            def("__annotations__=", |py, a| {
                let function = a.this::<Function>();
                let annotations =
                    assignable(py, a, || evaluate_annotations(py, function.annotate.get()))?;
                function.assign(py, "__annotations__", annotations);
                if a.values.len() > 1 {
                    function.annotate.set(py.vm, py.none);
                }
                Ok(annotations)
            }),
            def("__annotate__=", |py, a| {
                let function = a.this::<Function>();
                if let Some(annotate) = a.assigned(py)? {
                    function.annotate.set(py.vm, annotate);
                    function.assigned.get().filter(|_| annotate != py.none).and_then(|assigned| {
                        assigned.remove_text(py.vm, py.name("__annotations__").text)
                    });
                }
                Ok(function.annotate.get())
            }),
            def("__code__=", |py, a| match a.assigned(py)? {
                Some(_) => raise!(
                    py,
                    NotImplementedError,
                    "twpy does not support changing the code of a function"
                ),
                None => Ok(a.this::<Function>().code.boxed()),
            }),
            def("__globals__", |_, a| Ok(a.this::<Function>().code.globals.boxed())),
            def("__builtins__", |py, a| {
                Ok(py.builtins_for(a.this::<Function>().code.globals).boxed())
            }),
            def("__closure__", |py, a| {
                Ok(Some(a.this::<Function>().closure)
                    .filter(|cells| !cells.is_empty())
                    .map_or(py.none, |cells| py.tuple_of(py.vm, cells)))
            }),
            def("__defaults__=", |py, a| {
                let function = a.this::<Function>();
                if a.values.len() > 1 {
                    function.set_positional_defaults(py, a.given(py, 1))?;
                }
                let defaults: Vec<_> = function
                    .defaults
                    .get()
                    .iter()
                    .take(function.code.frame.positional)
                    .copied()
                    .filter(|&each| each != py.unbound)
                    .collect();
                Ok(if defaults.is_empty() { py.none } else { py.tuple(&defaults) })
            }),
            def("__kwdefaults__=", keyword_defaults),
        ],
    ],
);

/// A dictionary that guest code has seen may change, so from then on the defaults are only in that.
fn keyword_defaults(py: Py, a: &Args) -> Outcome {
    let function = a.this::<Function>();
    let (code, range) =
        (function.code, function.code.frame.positional..function.code.frame.parameters);
    if a.given(py, 1).is_some_and(|new| py.view::<Dict>(new).is_none()) {
        raise!(py, TypeError, "__kwdefaults__ must be set to a dict object");
    }
    let defaults = assignable(py, a, || {
        let (dict, known) = (
            py.new_dict(),
            range.clone().filter_map(|index| Some((index, function.default(py, index)?))),
        );
        known.for_each(|(index, default)| {
            dict.set_text(py.vm, code.description.variables[index], default)
        });
        Ok(py.or_none((dict.size() > 0).then_some(dict)))
    })?;
    function.assign(py, "__kwdefaults__", defaults);
    function.set_defaults(py, range, |_| None);
    Ok(defaults)
}

fn assignable(py: Py, a: &Args, default: impl FnOnce() -> Outcome) -> Outcome {
    let (function, name) = (a.this::<Function>(), a.builtin.def.name());
    if a.values.len() > 1 {
        function.assign(py, name, a.optional(1).unwrap_or(py.none));
    }
    function.assigned.get().and_then(|assigned| assigned.named(name)).map_or_else(default, Ok)
}

fn name(py: Py, a: &Args, default: Gc<Str>) -> Outcome {
    if a.assigned(py)?.is_some_and(|new| py.view::<Str>(new).is_none()) {
        raise!(py, TypeError, "{} must be set to a string object", a.builtin.def.name());
    }
    assignable(py, a, || Ok(default.boxed()))
}

pub fn evaluate_annotations(py: Py, annotate: Value) -> Outcome {
    if annotate == py.none { Ok(py.new_dict().boxed()) } else { py.call(annotate, &[py.int(1)]) }
}

fn new_function(py: Py, a: &Args) -> Outcome {
    let (Some(code), Some(globals)) = (a[1].downcast::<Code>(), py.view::<Dict>(a[2])) else {
        raise!(py, TypeError, "function() takes a code object and a dict");
    };
    let closure = a.given(py, 5).map_or(Ok(py.nothing), |cells| py.items_of(cells))?;
    if !code.description.is_function
        || closure.len() != code.frame.free
        || !closure.iter().all(|&cell| py.is_a(cell, &CELL))
    {
        raise!(
            py,
            TypeError,
            "function() takes the code of a function, and a cell for each of its free variables"
        );
    }
    let (defaults, annotate, assigned) =
        (Field::new(py.nothing), Field::new(py.none), Field::new(None));
    let function = py.vm.alloc(Function {
        base: Obj::of(py.shapes.function),
        code: code.rebound(py, globals),
        closure,
        defaults,
        annotate,
        assigned,
    });
    function.set_positional_defaults(py, a.given(py, 4))?;
    a.given(py, 3).map(|name| py.set_attr(function.boxed(), "__name__", name)).transpose()?;
    Ok(function.boxed())
}

impl Function {
    /// The functions of modules that CPython has in C do not become methods.
    pub fn binds(&self) -> bool {
        let description = self.code.description;
        !description.source.origin.acts_as_native || description.qualname.bytes().contains(&b'.')
    }

    pub fn assign(&self, py: Py, name: &str, value: Value) {
        let assigned = self.assigned.get().unwrap_or_else(|| py.new_dict());
        self.assigned.set(py.vm, Some(assigned));
        assigned.set_named(py, name, value);
    }

    pub fn qualname(&self, py: Py) -> Gc<Str> {
        self.assigned
            .get()
            .and_then(|assigned| py.view(assigned.named("__qualname__")?))
            .unwrap_or(self.code.description.qualname)
    }

    pub fn dictionary(&self, py: Py) -> Gc<Dict> {
        self.assigned
            .get()
            .and_then(|assigned| py.view(assigned.named("__dict__")?))
            .unwrap_or_else(|| {
                let dict = py.new_dict();
                self.assign(py, "__dict__", dict.boxed());
                dict
            })
    }

    pub fn default(&self, py: Py, parameter: usize) -> Option<Value> {
        let seen = || {
            py.view::<Dict>(
                self.assigned
                    .get()
                    .filter(|_| parameter >= self.code.frame.positional)?
                    .named("__kwdefaults__")?,
            )
        };
        let own =
            self.defaults.get().get(parameter).copied().filter(|&default| default != py.unbound);
        own.or_else(|| seen()?.get_text(py.vm, self.code.description.variables[parameter]))
    }

    fn set_defaults(
        &self,
        py: Py,
        range: std::ops::Range<usize>,
        new: impl Fn(usize) -> Option<Value>,
    ) {
        let default = |index| {
            if range.contains(&index) {
                new(index)
            } else {
                self.defaults.get().get(index).copied()
            }
        };
        self.defaults.set(
            py.vm,
            Frozen::from_fn(py.vm, self.code.frame.parameters, py.none, |index| {
                default(index).unwrap_or(py.unbound)
            }),
        );
    }

    fn set_positional_defaults(&self, py: Py, new: Option<Value>) -> Raises<()> {
        let new = new
            .map(|new| {
                py.view::<Tuple>(new).ok_or_else(|| {
                    error!(py, TypeError, "__defaults__ must be set to a tuple object")
                })
            })
            .transpose()?;
        let count = self.code.frame.positional;
        self.set_defaults(py, 0..count, |index| {
            new?.items.get((index + new?.items.len()).checked_sub(count)?).copied()
        });
        Ok(())
    }
}

const BOUND: &[Def] = &[
    def("__self__", |py, a| {
        Ok(a[0].downcast::<Method>().map_or(py.none, |method| method.receiver))
    }),
    def("__eq__(self, other)", |py, a| {
        match a[0].downcast::<Method>().zip(a[1].downcast::<Method>()) {
            Some((own, other)) => Ok(
                py.bool(own.receiver == other.receiver && py.equal(own.function, other.function)?)
            ),
            None => Ok(if a[0] == a[1] { py.yes } else { py.not_implemented }),
        }
    }),
    def("__hash__(self)", |py, a| {
        let of_method = |method: Gc<Method>| {
            Ok(valid(hash_identity(method.receiver) ^ py.hash(method.function)?))
        };
        Ok(py.int(a[0].downcast().map_or(Ok(hash_identity(a[0])), of_method)? as i64))
    }),
];

pub static METHOD: TypeDef = TypeDef::sealed(
    "method",
    &[
        CALLABLE,
        BOUND,
        &[
            def("__new__(cls, function, receiver)", |py, a| {
                if !py.is_callable(a[1]) || a[2] == py.none {
                    raise!(
                        py,
                        TypeError,
                        "method() takes a callable and an instance that is not None"
                    );
                }
                Ok(py
                    .vm
                    .alloc(Method {
                        base: Obj::of(py.shapes.method),
                        function: a[1],
                        receiver: a[2],
                    })
                    .boxed())
            }),
            def("__func__", |_, a| Ok(a.this::<Method>().function)),
            def("__repr__(self)", |py, a| {
                let method = a.this::<Method>();
                let name = py.text_of(
                    py.find_attr(method.function, "__qualname__")?.unwrap_or_else(|| py.str("?")),
                )?;
                Ok(py.str(&format!(
                    "<bound method {} of {}>",
                    name.lossy(),
                    py.show(method.receiver)?
                )))
            }),
        ],
    ],
);

fn builtin(a: &Args) -> Gc<Builtin> {
    a[0].downcast::<Method>()
        .and_then(|method| method.function.downcast())
        .unwrap_or_else(|| a.this())
}

const NAMED: &[Def] = &[
    def("__name__", |py, a| Ok(py.str(builtin(a).def.name()))),
    def("__qualname__", |py, a| {
        let owner = builtin(a)
            .owner
            .map_or(String::new(), |owner| format!("{}.", owner.name.get().lossy()));
        Ok(py.str(&(owner + builtin(a).def.name())))
    }),
    def("__doc__", |py, _| Ok(py.none)),
];

fn describe(py: Py, a: &Args, kind: &str) -> Outcome {
    let owner = builtin(a).owner.map_or("object".into(), |owner| owner.title());
    Ok(py.str(&format!("<{kind} '{}' of '{owner}' objects>", builtin(a).def.name())))
}

/// Its objects are built-ins, and methods that are bound to one.
pub static BUILTIN: TypeDef = TypeDef::sealed(
    "builtin_function_or_method",
    &[
        CALLABLE,
        BOUND,
        NAMED,
        &[
            def("__module__", |py, a| {
                Ok(if builtin(a).owner.is_some() {
                    py.none
                } else {
                    py.str(builtin(a).module.get())
                })
            }),
            def("__repr__(self)", |py, a| {
                let name = builtin(a).def.name();
                Ok(py.str(&match a[0].downcast::<Method>().map(|method| method.receiver) {
                    Some(receiver) => format!(
                        "<built-in method {name} of {} object at {:#x}>",
                        py.type_name(receiver),
                        receiver.word()
                    ),
                    None => format!("<built-in function {name}>"),
                }))
            }),
        ],
    ],
);

pub static METHOD_DESCRIPTOR: TypeDef = TypeDef::sealed(
    "method_descriptor",
    &[
        CALLABLE,
        BINDS,
        NAMED,
        &[
            def("__objclass__", |py, a| Ok(py.or_none(builtin(a).owner))),
            def("__repr__(self)", |py, a| {
                describe(
                    py,
                    a,
                    if builtin(a).def.name().starts_with("__") { "slot wrapper" } else { "method" },
                )
            }),
        ],
    ],
);

fn set_through(py: Py, getter: Gc<Builtin>, object: Value, value: Value) -> Outcome {
    if !getter.def.is_settable() {
        raise!(
            py,
            AttributeError,
            "attribute '{}' of '{}' objects is not writable",
            getter.def.name(),
            getter.owner.unwrap_or(py.type_of(object)).title()
        );
    }
    Ok(py.done(py.apply_builtin(getter, &[object, value], None)?))
}

pub static GETTER: TypeDef = TypeDef::sealed(
    "getset_descriptor",
    &[
        BINDS,
        NAMED,
        &[
            def("__set__(self, instance, value)", |py, a| set_through(py, a.this(), a[1], a[2])),
            def("__delete__(self, instance)", |py, a| set_through(py, a.this(), a[1], py.unbound)),
            def("__repr__(self)", |py, a| describe(py, a, "attribute")),
        ],
    ],
);
