//! Tracewright derives a tracing JIT from an interpreter. This is the crate that a language uses.
//!
//! A language crate calls `tracewright_codegen::build()` from its `build.rs`, invokes [`glue!`] in
//! its root module, and marks its interpreter with the attributes of the [`prelude`].

pub mod testing;

pub use tracewright_jit as jit;
pub use tracewright_macros::{class, elidable, flow, native, opaque, portal};
pub use tracewright_runtime::*;

use std::ffi::OsString;
use std::process::ExitCode;

/// What flow Rust is written with.
pub mod prelude {
    pub use crate::glue::Flat;
    pub use crate::{
        Allocator, Array, Cache, Class, Field, Frozen, Gc, Io, Object, Once, Quasi, Registers,
        Value, Vm, promote,
    };
    pub use crate::{class, elidable, flow, native, opaque, portal};
}

/// Includes what the build script generated, which defines `PROGRAM`. It goes in the crate's root.
#[macro_export]
macro_rules! glue {
    () => {
        include!(concat!(env!("OUT_DIR"), "/tracewright_glue.rs"));
    };
}

/// Defines the module `library`: lists, dictionaries, strings, integers, shapes and inline caches in
/// flow Rust. It goes in the crate's root.
#[macro_export]
macro_rules! library {
    () => {
        #[allow(dead_code, missing_docs)]
        mod library {
            include!(concat!(env!("OUT_DIR"), "/tracewright_library/mod.rs"));
        }
    };
}

/// What the natives of [`library!`] are built on.
#[doc(hidden)]
pub mod deps {
    pub use foldhash::fast::FixedState;
    pub use {dashu_int, itoa};
}

/// A VM built with Tracewright
#[derive(clap::Parser)]
struct Arguments {
    /// The arguments of the interpreter
    args: Vec<OsString>,
}

/// The `main` of a VM whose interpreter is written with the builder or in text IR.
pub fn ir_main(program: &'static Program) -> ExitCode {
    ir_main_with(program, std::env::args_os())
}

/// Like [`ir_main`], with a command line of the caller's.
pub fn ir_main_with(
    program: &'static Program,
    command_line: impl IntoIterator<Item = OsString>,
) -> ExitCode {
    let (options, Arguments { args }) = Options::parse_with(command_line);
    program.run_main(Config { args, ..Config::new(options) }, |vm| jit::Jit::run_main(vm, None))
}

/// A program for an image that was translated at run time, with the standard natives alone. The
/// image stays in memory for good.
#[doc(hidden)]
pub fn ir_program(image: Vec<u8>, has_jit: bool) -> Program {
    Program { image: image.leak(), shims: &[], engine: Some(jit::start), has_jit }
}
