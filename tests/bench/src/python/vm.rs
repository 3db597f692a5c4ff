//! The Python implementations, and how to start each.

use super::{Options, peers};
use crate::release_binary;
use std::path::PathBuf;
use std::process::Command;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Cpython,
    Pypy,
    /// twpy with `--jit off`
    Interpreter,
    /// twpy with `--jit on`
    Jit,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Cpython, Self::Pypy, Self::Interpreter, Self::Jit];
    pub const TWPY: [Self; 2] = [Self::Interpreter, Self::Jit];

    pub fn label(self) -> &'static str {
        match self {
            Self::Cpython => "CPython",
            Self::Pypy => "PyPy",
            Self::Interpreter => "twpy, no JIT",
            Self::Jit => "twpy",
        }
    }
}

pub struct Vm {
    pub kind: Kind,
    executable: PathBuf,
}

impl Vm {
    /// Builds or installs the VM, unless the options say where it is.
    pub fn locate(kind: Kind, options: &Options) -> anyhow::Result<Self> {
        let executable = match kind {
            Kind::Cpython => options.cpython.clone().map_or_else(peers::cpython, Ok),
            Kind::Pypy => options.pypy.clone().map_or_else(peers::pypy, Ok),
            _ => options.twpy.clone().map_or_else(|| release_binary("twpy"), Ok),
        }?;
        Ok(Self { kind, executable })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        match self.kind {
            Kind::Cpython | Kind::Pypy => command.arg("-B"),
            Kind::Interpreter => command.args(["--jit", "off"]),
            Kind::Jit => command.args(["--jit", "on"]),
        };
        // A backtrace would bury the message of a panic.
        command.env("PYTHONUTF8", "1").env_remove("RUST_BACKTRACE");
        command
    }
}
