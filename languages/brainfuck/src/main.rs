//! Brainfuck, with one dispatch per character. All its speed comes from the toolkit.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tracewright::prelude::*;

tracewright::glue!();

const TAPE_LEN: usize = 65_536;
const MAX_SOURCE: u64 = 16 << 20;

#[class]
struct Machine {
    base: Object,
    source: Frozen<u8>,
    /// For each bracket, where its partner is.
    partners: Frozen<usize>,
    tape: Array<u8>,
}

/// What went wrong, and where in the source.
#[flow]
struct Error(&'static str, usize);

#[portal(green(machine, pc))]
fn run(vm: &Vm, machine: Gc<Machine>, mut pc: usize, mut cell: usize) -> Result<(), Error> {
    loop {
        merge_point!();
        if pc == machine.source.len() {
            return Ok(());
        }
        let tape = machine.tape;
        match machine.source[pc] {
            b'>' => cell = on_tape(cell + 1, Error("moved right off the tape", pc))?,
            b'<' => cell = on_tape(cell.wrapping_sub(1), Error("moved left off the tape", pc))?,
            b'+' => tape.set(vm, cell, tape.get(cell).wrapping_add(1)),
            b'-' => tape.set(vm, cell, tape.get(cell).wrapping_sub(1)),
            b'.' => vm.write_byte(tape.get(cell)),
            b',' => tape.set(vm, cell, vm.read_byte().unwrap_or(0)),
            b'[' if tape.get(cell) == 0 => pc = machine.partners[pc],
            b']' if tape.get(cell) != 0 => {
                pc = machine.partners[pc];
                loop_header!();
            }
            _ => {}
        }
        pc += 1;
    }
}

#[flow]
fn on_tape(cell: usize, error: Error) -> Result<usize, Error> {
    if cell < TAPE_LEN { Ok(cell) } else { Err(error) }
}

fn match_brackets(source: &[u8]) -> Result<Vec<usize>, Error> {
    let (mut partners, mut open) = (vec![0; source.len()], Vec::new());
    for (at, &byte) in source.iter().enumerate() {
        if byte == b'[' {
            open.push(at);
        } else if byte == b']' {
            let start = open.pop().ok_or(Error("this `]` has no `[`", at))?;
            (partners[start], partners[at]) = (at, start);
        }
    }
    open.pop().map_or(Ok(partners), |at| Err(Error("this `[` has no `]`", at)))
}

fn execute(vm: &Vm, source: &[u8]) -> Result<(), Error> {
    let machine = vm.alloc(Machine {
        base: Object::NEW,
        source: Frozen::from_slice(vm, source),
        partners: Frozen::from_slice(vm, &match_brackets(source)?),
        tape: Array::new(vm, TAPE_LEN, 0),
    });
    run(vm, machine, 0, 0)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut source = Vec::new();
    let size = std::fs::File::open(path)?.take(MAX_SOURCE + 1).read_to_end(&mut source)?;
    if size as u64 > MAX_SOURCE {
        Err(io::Error::other("it has more than 16 MiB"))
    } else {
        Ok(source)
    }
}

#[global_allocator]
static ALLOCATOR: tracewright::ProcessAllocator = tracewright::ProcessAllocator;

/// Runs a Brainfuck program on 65,536 wrapping 8-bit cells. At the end of the input, `,` gives 0.
#[derive(clap::Parser)]
#[command(version)]
struct Cli {
    /// The program
    file: PathBuf,
}

fn main() -> ExitCode {
    PROGRAM.main(|vm, Cli { file }| {
        let name = file.display();
        let source = read(&file).map_err(|e| format!("cannot read `{name}`: {e}"))?;
        execute(vm, &source).map(|()| ExitCode::SUCCESS).map_err(|Error(message, at)| {
            let before = String::from_utf8_lossy(&source[..=at]);
            let lines = before.trim_start_matches('\u{feff}').lines();
            let column = lines.clone().last().map_or(0, |line| line.chars().count());
            format!("{name}:{}:{column}: {message}", lines.count())
        })
    })
}
