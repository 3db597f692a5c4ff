//! The VM for the interpreter that `build.rs` builds, with one native of its own.

use tracewright::{Program, glue::Shim, native_shim};

tracewright::glue!();

const NATIVES: &[Shim] = &[native_shim!("square_root", |_vm, x: f64| -> f64 { x.sqrt() })];
static LINKED: Program = Program { shims: NATIVES, ..PROGRAM };

fn main() -> std::process::ExitCode {
    tracewright::ir_main(&LINKED)
}
