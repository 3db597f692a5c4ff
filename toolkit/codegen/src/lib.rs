//! Translation: from an interpreter's source to the jitcodes and glue that make it a VM.
//!
//! A language crate's `build.rs` is one line:
//!
//! ```no_run
//! tracewright_codegen::build();
//! ```
//!
//! [`Translation`] is the same pipeline for tools and tests.

mod build_script;
mod glue;
mod layout;
mod loops;
mod lower;
pub mod testing;
mod translation;

pub use build_script::{NO_JIT_VARIABLE, build, build_ir, build_root, build_text};
pub use tracewright_ir as ir;
pub use translation::{Stage, Translation};
