//! The flow-graph IR, the centre of the toolkit.
//!
//! - A [`Program`] is what an author writes: untyped flow graphs, made by the front end, the
//!   [`builder`] or the [`text`] form, and checked by [`verify`].
//! - A [`jitcode::Image`] is what a VM runs: the same graphs, typed and flattened to scalars.
//! - Both are a [`graph::Graph`], and both take the meaning of arithmetic from [`Prim`].

pub mod builder;
pub mod fingerprint;
pub mod graph;
pub mod jitcode;
mod op;
mod prim;
mod program;
mod scalar;
pub mod standard;
pub mod text;
mod verify;

pub use op::{Case, Literal, Op};
pub use prim::{Domain, Prim};
pub use program::*;
pub use scalar::Scalar;
pub use verify::verify;
