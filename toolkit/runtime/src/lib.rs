//! What every VM has at run time: its heap, its streams and its command line.
//!
//! An interpreter uses [`Vm`], [`Gc`], [`Field`] and the arrays. [`glue`] is for the code that the
//! attribute macros and codegen emit, and for the JIT, which this crate knows only as an
//! [`Engine`](glue::Engine).

mod arithmetic;
mod arrays;
mod fault;
mod fields;
mod flat;
mod handles;
mod heap;
mod interrupt;
mod io;
mod object;
mod process_allocator;
mod program;
mod repl;
mod safepoint;
mod shim;
mod standard;
mod value;
mod vm;

pub use arrays::{Array, Frozen, Registers};
pub use fault::Fault;
pub use fields::{Cache, Field, Once, Quasi};
pub use handles::{Root, Weak};
pub use heap::HeapStats;
pub use io::Io;
pub use object::{Class, Gc, Object};
pub use process_allocator::ProcessAllocator;
pub use program::{Config, JitMode, Options, Program};
pub use repl::Reply;
pub use value::Value;
pub use vm::{Allocator, Vm};

/// The value itself. A trace checks that it is the same as when the trace was recorded, and from
/// there on treats it as a constant.
#[inline(always)]
pub fn promote<T>(value: T) -> T {
    value
}

/// The interface between the runtime, generated code and the JIT. It changes without notice.
pub mod glue {
    pub use crate::arithmetic::*;
    pub use crate::flat::{Flat, Lend, Reader, Sink, Writer};
    pub use crate::heap::{Cursor, Heap};
    pub use crate::object::{Base, Method, dispatch};
    pub use crate::shim::{GreenKey, Shim, ShimFn, Status, run_shim};
    pub use crate::standard::SHIMS as STANDARD_SHIMS;
    pub use crate::vm::{Engine, Machine};
    pub use tracewright_ir::fingerprint;
    pub use tracewright_ir::jitcode::References;
}
