//! Compiled code. Register 0 holds `self`, and the arguments follow.

use crate::library::cache::{CallChain, InlineCache};
use crate::library::shape::Shape;
use crate::library::string::Str;
use crate::lookup::Target;
use crate::primitives::Primitive;
use crate::script::Source;
use crate::space::{Space, Symbol};
use tracewright::prelude::*;

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Operand {
    Register(usize),
    /// A register that is read once. That clears it, so a trace does not keep its object alive.
    Temporary(usize),
    Constant(Value),
}

/// Where a variable that blocks share is: how many environments out, and where in that one.
#[flow]
#[derive(Clone, Copy)]
pub struct Captured {
    pub hops: usize,
    pub index: usize,
}

/// The first operand of those that have a result is the register for it.
#[flow]
#[derive(Clone, Copy)]
pub enum Op {
    /// Makes this activation's environment, with so many variables.
    Enter(usize),
    Move(usize, Operand),
    Load(usize, Captured),
    Store(Captured, Operand),
    Send(usize, Gc<Site>),
    /// Like `Send`, for its effect alone.
    Tell(Gc<Site>),
    Block(usize, Gc<Code>),
    Object(usize, Gc<Shape>, Frozen<Operand>),
    /// Gives the new object in a register a parent, with a name and a kind.
    Parent(usize, Gc<Symbol>, u8, Operand),
    Restart(usize),
    Return(Operand),
    /// Returns from the method whose environment is so many out.
    ReturnHome(usize, Operand),
}

/// Where a send looks.
#[flow]
#[derive(Clone, Copy)]
pub enum Route {
    Receiver,
    /// In the parents of the object in this operand: all, or the named one.
    Resend(Operand, Option<Gc<Symbol>>),
    /// Nowhere: the method is a local slot.
    Local(Gc<Code>),
}

/// A send in the code.
#[class]
pub struct Site {
    base: Object,
    pub selector: Gc<Symbol>,
    pub route: Route,
    pub receiver: Operand,
    pub arguments: Frozen<Operand>,
    pub cache: Gc<InlineCache<Gc<Shape>, Target>>,
    pub chain: Gc<CallChain>,
}

impl Site {
    pub fn new(
        vm: &Allocator,
        selector: Gc<Symbol>,
        route: Route,
        receiver: Operand,
        arguments: &[Operand],
    ) -> Gc<Site> {
        let (arguments, cache, chain) =
            (Frozen::from_slice(vm, arguments), InlineCache::empty(vm), CallChain::for_site(vm));
        vm.alloc(Site { base: Object::NEW, selector, route, receiver, arguments, cache, chain })
    }
}

/// A script, a method or a block. As a guest value it is a method.
#[class]
pub struct Code {
    pub base: Object,
    pub space: Gc<Space>,
    pub ops: Frozen<Op>,
    pub registers: usize,
    pub parameters: usize,
    /// It gets the object that holds it, after its arguments.
    pub resends: bool,
    /// A block can return from it.
    pub is_home: bool,
    /// It runs blocks that it is given, so each of its uses gets traces of its own.
    pub is_shared: bool,
    /// The prelude's methods need not, since they recurse only through other code.
    pub checks_depth: bool,
    /// It does nothing but pass its receiver and arguments to this.
    pub primitive: Option<Gc<Symbol>>,
    pub name: Gc<Str>,
    pub source: Gc<Source>,
    pub start: usize,
    pub end: usize,
    /// For each op, where it is in the source.
    pub offsets: Frozen<usize>,
}

impl Code {
    pub fn as_primitive(&self) -> Option<Primitive> {
        self.primitive.map(|symbol| symbol.primitive)
    }
}
