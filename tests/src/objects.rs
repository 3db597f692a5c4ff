//! Classes for the collector's tests, which build and change them from ordinary Rust.

use std::rc::Rc;
use tracewright::prelude::*;

/// A reference among other words, in a variant that does not always have one.
#[flow]
#[derive(Clone, Copy)]
pub enum Slot {
    Number(u64),
    Link(u8, Gc<Node>),
}

#[class]
pub struct Node {
    pub base: Object,
    pub id: usize,
    pub next: Field<Option<Gc<Node>>>,
    pub slots: Array<Slot>,
}

#[class]
pub struct Resource {
    pub base: Object,
    /// Its count says how many resources have not been dropped.
    #[native]
    pub token: Rc<()>,
}
