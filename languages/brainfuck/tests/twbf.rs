//! `twbf`, as a user runs it.

mod conformance;

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

const VM: &str = env!("CARGO_BIN_EXE_twbf");

#[test]
fn programs_print_their_output() {
    conformance::check_programs(Path::new(VM), Path::new("programs"));
}

#[test]
fn errors_name_their_place() {
    conformance::check_errors(Path::new(VM));
}

#[test]
fn a_closed_pipe_ends_an_endless_program() {
    let program = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&program, "+[.]").unwrap();
    let mut child = Command::new(VM)
        .arg(program.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut vec![0; 1 << 20]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: cannot write the output"));
}
