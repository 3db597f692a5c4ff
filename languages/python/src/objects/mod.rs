//! How Python's objects are laid out, and what the interpreter does with them directly.

pub mod byte_array;
pub mod callables;
pub mod class;
pub mod dict;
pub mod instance;
pub mod sequences;
pub mod set;
