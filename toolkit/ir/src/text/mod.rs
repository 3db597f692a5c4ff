//! The text form of programs. Printing a [`Program`](crate::Program) gives text that [`parse`]
//! reads back, and printing that gives the same text.

mod body;
mod items;
pub(crate) mod lexer;
mod print;

pub use items::parse;

/// The version of the format. A file may start with `version N`; one that doesn't is version 1.
pub const VERSION: u32 = 1;
