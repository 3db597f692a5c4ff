//! The built-in classes and their methods.

pub mod bytes;
pub mod class;
pub mod code;
pub mod codecs;
pub mod complex;
pub mod descriptors;
pub mod dict;
pub mod exceptions;
pub mod float;
pub mod format;
pub mod functions;
pub mod generators;
pub mod int;
pub mod iterators;
pub mod list;
pub mod memory_view;
pub mod module;
pub mod new_class;
pub mod numbers;
pub mod object;
pub mod percent;
pub mod range;
pub mod search;
pub mod set;
pub mod sort;
pub mod str;
pub mod template;
pub mod text;
pub mod tuple;
pub mod unicode;

use crate::prelude::*;

/// The classes that are made at the start, since their shapes are used where none can be made.
pub static EAGER: &[&TypeDef] = &[
    &object::OBJECT,
    &object::NONE,
    &object::UNBOUND,
    &object::NOT_IMPLEMENTED,
    &object::ELLIPSIS,
    &int::BOOL,
    &float::FLOAT,
    &str::STR,
    &bytes::BYTES,
    &list::LIST,
    &tuple::TUPLE,
    &dict::DICT,
    &set::SET,
    &set::FROZEN_SET,
    &range::RANGE,
    &functions::FUNCTION,
    &functions::METHOD,
    &functions::BUILTIN,
    &functions::METHOD_DESCRIPTOR,
    &functions::GETTER,
    &descriptors::SUPER,
    &code::CELL,
    &code::TRACEBACK,
    &generators::GENERATOR,
    &iterators::RANGE_ITERATOR,
    &iterators::LIST_ITERATOR,
    &iterators::TUPLE_ITERATOR,
    &iterators::STR_ITERATOR,
    &iterators::SET_ITERATOR,
    &iterators::ENUMERATE,
    &iterators::ZIP,
];

/// For a class that can be subscripted, as in `list[int]`.
pub const GENERIC: &[Def] = &[def("__class_getitem__(cls, item)", |py, a| {
    py.call_in("_generics", "GenericAlias", a.values)
})];
