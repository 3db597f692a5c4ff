//! `twpy`, as a user runs it.

mod command_line;
mod jit;
mod limits;
mod programs;
mod speed;

use std::io::Write;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

/// A new folder to run in, with these files.
fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}

fn command(folder: &TempDir, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_twpy"));
    command.args(["--timeout", "120"]).args(args).current_dir(folder).env_clear();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut child: Child, input: &[u8]) -> Run {
    // A program may end without reading its input.
    _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Run { code: output.status.code(), stdout, stderr }
}

fn run_in(folder: &TempDir, args: &[&str], input: &str) -> Run {
    finish(command(folder, args).spawn().unwrap(), input.as_bytes())
}

/// Runs `script` as `main.py`.
fn run(flags: &[&str], script: &str) -> Run {
    run_in(&folder(&[("main.py", script.as_bytes())]), &[flags, &["main.py"]].concat(), "")
}

/// What a script prints, which must be the same in every mode of the JIT.
fn output(script: &str) -> String {
    let runs = ["off", "on", "eager"].map(|mode| run(&["--jit", mode], script));
    assert!(runs.iter().all(|run| run.code == Some(0) && run.stdout == runs[0].stdout), "{runs:?}");
    runs[0].stdout.clone()
}
