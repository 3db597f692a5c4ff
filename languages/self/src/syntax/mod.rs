//! The syntax tree, and how source text becomes one.

mod lexer;
mod parser;
mod print;

pub use parser::parse;
use std::collections::HashSet;

/// The name of the hidden variable in which a method that resends gets its holder.
pub const HOLDER: &str = "resend";

pub struct SyntaxError {
    pub message: String,
    pub at: usize,
    /// More text could put it right.
    pub is_incomplete: bool,
}

pub struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub at: usize,
    /// Of the tree below it.
    height: usize,
}

pub enum ExprKind<'s> {
    Integer {
        digits: String,
        radix: u32,
    },
    Float(f64),
    Text(String),
    /// `self`, `nil`, `true` or `false`.
    Reserved(&'s str),
    Send(Receiver<'s>, String, Vec<Expr<'s>>),
    /// A receiver, and sends whose innermost receiver is `Cascaded`.
    Cascade(Box<Expr<'s>>, Vec<Expr<'s>>),
    Cascaded,
    Object(Vec<Slot<'s>>),
    Method(Box<Body<'s>>),
    Block(Box<Body<'s>>),
    Return(Box<Expr<'s>>),
}

pub enum Receiver<'s> {
    Implicit,
    Explicit(Box<Expr<'s>>),
    /// Through the named parent, or through all.
    Resend(Option<&'s str>),
}

pub struct Slot<'s> {
    pub name: String,
    pub kind: SlotKind,
    pub value: Option<Expr<'s>>,
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlotKind {
    Parameter,
    Constant,
    Data,
    Method,
    Parent,
    AssignableParent,
}

/// A script, a method or a block.
pub struct Body<'s> {
    pub slots: Vec<Slot<'s>>,
    pub statements: Vec<Expr<'s>>,
    pub range: std::ops::Range<usize>,
    pub uses: Uses<'s>,
}

/// What a body does, or a block inside it.
#[derive(Default)]
pub struct Uses<'s> {
    pub names: HashSet<&'s str>,
    pub names_in_blocks: HashSet<&'s str>,
    /// The names that get a message such as `value`.
    pub invoked: HashSet<String>,
    pub returns: bool,
    pub returns_from_block: bool,
}
