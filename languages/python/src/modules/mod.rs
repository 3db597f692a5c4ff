//! The modules that are written in Rust. Those in Python are in `lib/`.

pub mod array;
pub mod builtins;
mod cmath;
mod deque;
mod evaluation;
mod gc;
mod hashlib;
pub mod import;
pub mod inlined;
pub mod io;
mod itertools;
mod json;
pub mod math;
pub mod operator;
mod os;
pub mod packing;
mod random;
mod re;
mod reductions;
pub mod sys;
mod time;
mod twpy;
pub mod weakref;

use crate::prelude::*;

/// Fills in the attributes of a module when it is first imported.
type Install = fn(Py, Gc<Dict>) -> Raises<()>;

const NATIVE: &[(&str, Install)] = &[
    ("_collections", deque::install),
    ("_json", json::install),
    ("_operator", operator::install),
    ("_os", os::install),
    ("_random", random::install),
    ("_re", re::install),
    ("_twpy", twpy::install),
    ("_weakref", weakref::install),
    ("array", array::install),
    ("builtins", |_, _| Ok(())),
    ("cmath", cmath::install),
    ("errno", os::install_errno),
    ("gc", gc::install),
    ("hashlib", hashlib::install),
    ("io", io::install),
    ("itertools", itertools::install),
    ("math", math::install),
    ("math.integer", math::integer::install),
    ("struct", packing::install),
    ("sys", sys::install),
    ("time", time::install),
];

pub fn is_native(name: &str) -> bool {
    NATIVE.iter().any(|module| module.0 == name)
}

impl Py<'_> {
    /// Adds functions to the attributes of the module that they say they are from.
    pub fn define_functions(
        self,
        attributes: Gc<Dict>,
        module: &'static str,
        functions: &'static [Def],
    ) {
        for def in functions {
            let function = Builtin::new(self.vm, self.space(), def, None);
            function.module.set(module);
            attributes.set_named(self, def.name(), function.boxed());
        }
    }

    pub fn define_classes(self, attributes: Gc<Dict>, classes: &[&'static TypeDef]) {
        classes
            .iter()
            .map(|class| self.class(class))
            .for_each(|class| attributes.set_text(self.vm, class.name.get(), class.boxed()));
    }

    pub fn define_values(self, attributes: Gc<Dict>, values: &[(&str, Value)]) {
        values.iter().for_each(|&(name, value)| attributes.set_named(self, name, value));
    }
}
