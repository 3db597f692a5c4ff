//! Module objects.

use crate::objects::dict::Module;
use crate::prelude::*;

impl Module {
    pub fn initialise(&self, py: Py, name: Value, doc: Value) {
        let attributes = [
            ("__name__", name),
            ("__doc__", doc),
            ("__package__", py.none),
            ("__loader__", py.none),
            ("__spec__", py.none),
        ];
        attributes.into_iter().for_each(|(name, value)| self.dict.set_named(py, name, value));
    }
}

pub static MODULE: TypeDef = TypeDef::open(
    "module",
    &[
        super::object::ATTRIBUTES,
        &[
            def("__new__(cls, *, **)", |py, _| Ok(Module::new(py, py.new_dict()).boxed())),
            def("__init__(self, name!, doc=)", |py, a| {
                Ok(py.done(a.this::<Module>().initialise(
                    py,
                    a.text(py, 1)?.boxed(),
                    a.optional(2).unwrap_or(py.none),
                )))
            }),
            def("__repr__(self)", |py, a| {
                let (dict, name) = (
                    a.this::<Module>().dict,
                    a.this::<Module>().dict.named("__name__").unwrap_or_else(|| py.str("?")),
                );
                let is_built_in = py
                    .view::<Str>(name)
                    .is_some_and(|name| crate::modules::is_native(&name.lossy()));
                let origin = dict
                    .named("__file__")
                    .map_or(Ok(if is_built_in { " (built-in)" } else { "" }.into()), |path| {
                        Ok(format!(" from {}", py.show(path)?))
                    })?;
                Ok(py.str(&format!("<module {}{origin}>", py.show(name)?)))
            }),
            def("__dir__(self)", |py, a| {
                let dict = a.this::<Module>().dict;
                dict.named("__dir__")
                    .map_or_else(|| Ok(py.collect(dict.boxed())?.boxed()), |own| py.call(own, &[]))
            }),
            def("__annotations__=", |py, a| {
                let dict = a.this::<Module>().dict;
                let known = a.assigned(py)?.or(dict.named("__annotations__"));
                let annotations = known.map_or_else(
                    || {
                        super::functions::evaluate_annotations(
                            py,
                            dict.named("__annotate__").unwrap_or(py.none),
                        )
                    },
                    Ok,
                )?;
                dict.set_named(py, "__annotations__", annotations);
                Ok(annotations)
            }),
        ],
    ],
);

/// The origin of a module that is written in Rust.
pub const BUILT_IN: &str = "built-in";

#[class]
struct Spec {
    base: Obj,
    name: Gc<Str>,
    origin: Value,
    folders: Value,
}

/// A module's `__spec__`. Its `folders` are `None` unless it is a package.
pub fn spec(py: Py, name: &str, origin: Value, folders: Value) -> Value {
    py.vm.alloc(Spec { base: py.base(&SPEC), name: py.name(name).text, origin, folders }).boxed()
}

static SPEC: TypeDef = TypeDef::sealed(
    "importlib.machinery.ModuleSpec",
    &[&[
        def("name", |_, a| Ok(a.this::<Spec>().name.boxed())),
        def("origin", |_, a| Ok(a.this::<Spec>().origin)),
        def("submodule_search_locations", |_, a| Ok(a.this::<Spec>().folders)),
        def("loader", |py, _| Ok(py.none)),
        def("cached", |py, _| Ok(py.none)),
        def("has_location", |py, a| {
            let origin = a.this::<Spec>().origin.downcast::<Str>();
            Ok(py.bool(origin.is_some_and(|origin| origin.lossy() != BUILT_IN)))
        }),
        def("parent", |py, a| {
            let spec = a.this::<Spec>();
            Ok(if spec.folders == py.none {
                py.str(spec.name.lossy().rsplit_once('.').unwrap_or_default().0)
            } else {
                spec.name.boxed()
            })
        }),
        def("__repr__(self)", |py, a| {
            let spec = a.this::<Spec>();
            let (name, origin) = (py.show(spec.name.boxed())?, py.show(spec.origin)?);
            Ok(py.str(&format!("ModuleSpec(name={name}, loader=None, origin={origin})")))
        }),
    ]],
);
