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

/// The exit code, the first bytes of the output, after which its pipe is closed, and the errors. They must be
/// the same with the JIT off and on.
fn outcome(flags: &[&str], source: impl AsRef<[u8]>) -> (Option<i32>, Vec<u8>, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.bf"), source).unwrap();
    let [off, on] = ["off", "on"].map(|mode| {
        let mut command = Command::new(VM);
        command.args(["--jit", mode, "main.bf"]).args(flags).current_dir(&folder);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut printed = Vec::new();
        child.stdout.take().unwrap().take(1 << 20).read_to_end(&mut printed).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status.code(), printed, String::from_utf8(output.stderr).unwrap())
    });
    assert!(off == on, "{} and {}", off.2, on.2);
    on
}

#[test]
fn deep_long_and_binary_programs_run() {
    let deep = format!("+{}-{}+.", "[".repeat(100_000), "]".repeat(100_000));
    let long = "+".repeat(1_000_001) + ".";
    for (source, printed) in [(deep.as_bytes(), 1), (long.as_bytes(), 65), (b"\xff+\xc3+.", 2)] {
        assert_eq!(
            outcome(&["--max-heap", "64M"], source),
            (Some(0), vec![printed], String::new())
        );
    }
}

#[test]
fn limits_end_a_program_with_an_error() {
    let cases: [(&[&str], String, &str); 5] = [
        (&[], "+[.]".into(), "cannot write the output"),
        (&[], "[".repeat(100_000), "main.bf:1:100000: this `[` has no `]`"),
        (&[], " ".repeat(17 << 20), "cannot read `main.bf`: it has more than 16 MiB"),
        (&["--timeout", "0.2"], "+[]".into(), "the time limit of 0.2 seconds"),
        (&["--max-heap", "1M"], "+".repeat(1_000_000), "the heap limit of 1048576 bytes"),
    ];
    for (flags, source, message) in cases {
        let (code, _, errors) = outcome(flags, source);
        assert!(code == Some(1) && errors.starts_with(&format!("error: {message}")), "{errors}");
    }
}
