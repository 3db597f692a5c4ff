//! The VM for interpreters in text IR. `tracewright translate` appends their jitcodes to a copy.

#[path = "../packed.rs"]
mod packed;

use std::fs::File;
use std::io::{Error, Result};
use std::os::unix::fs::FileExt;
use std::process::ExitCode;
use tracewright::Program;

fn appended_program() -> Result<Program> {
    let file = File::open(std::env::current_exe()?)?;
    let mut trailer = [0; 16];
    let end = file.metadata()?.len().saturating_sub(trailer.len() as u64);
    file.read_exact_at(&mut trailer, end)?;
    let [length @ .., has_jit, _, _, _, _, _, _, _] = trailer;
    let length = u64::from_le_bytes(length);
    let start = end.checked_sub(length).filter(|_| trailer.ends_with(packed::MAGIC));
    let start = start.ok_or_else(|| {
        Error::other("this is the part of a VM that `tracewright translate` completes")
    })?;
    let mut image = vec![0; length as usize];
    file.read_exact_at(&mut image, start)?;
    Ok(tracewright::ir_program(image, has_jit != 0))
}

fn main() -> ExitCode {
    match appended_program() {
        Ok(program) => tracewright::ir_main(Box::leak(program.into())),
        Err(error) => {
            eprintln!("error: cannot find the interpreter: {error}");
            ExitCode::FAILURE
        }
    }
}
