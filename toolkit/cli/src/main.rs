//! The `tracewright` command.

mod cargo;
mod check;
mod packed;
mod translate;

use anyhow::Context;
use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use tracewright_diagnostics::Code;

/// Turns an interpreter into a VM with a tracing JIT
#[derive(Parser)]
#[command(name = "tracewright", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Annotate an interpreter and report its errors, without building it
    Check(check::Check),
    /// Build a standalone VM
    Translate {
        /// A language crate's folder, or a text IR file
        path: PathBuf,
        /// Where to leave the executable [default: its name, in the current folder]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Leave out the JIT
        #[arg(long)]
        no_jit: bool,
    },
    /// Translate an interpreter and run it
    Run {
        /// A language crate's folder or a text IR file, and then the arguments of the VM
        #[arg(required = true, trailing_var_arg = true, value_names = ["PATH", "ARGS"])]
        command_line: Vec<OsString>,
    },
    /// Say what a diagnostic code means
    Explain {
        /// A code such as TW0201
        code: String,
    },
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Check(check) => check.run(),
        Command::Translate { path, output, no_jit } => translate::translate(&path, output, !no_jit),
        Command::Run { command_line } => translate::run(command_line),
        Command::Explain { code } => explain(&code),
    };
    result.unwrap_or_else(|error| {
        _ = writeln!(std::io::stderr(), "error: {error:#}");
        ExitCode::FAILURE
    })
}

fn explain(id: &str) -> anyhow::Result<ExitCode> {
    let known = || Code::ALL.iter().map(|code| code.id()).collect::<Vec<_>>().join(", ");
    let code = Code::parse(id)
        .with_context(|| format!("there is no code `{id}`; the codes are {}", known()))?;
    writeln!(std::io::stdout(), "{}", code.explanation())?;
    Ok(ExitCode::SUCCESS)
}
