//! The VM for the interpreter that `build.rs` builds.

tracewright::glue!();

fn main() -> std::process::ExitCode {
    tracewright::ir_main(&PROGRAM)
}
