//! A Self-like prototype language, in the dialect of tinySelf.

mod bytecode;
mod compiler;
mod errors;
mod interpreter;
mod listing;
mod lookup;
mod objects;
mod primitives;
mod reflection;
mod script;
mod space;
mod syntax;

use errors::{describe, report, show};
use interpreter::Caller;
use library::string::Str;
use script::Source;
use std::path::PathBuf;
use std::process::ExitCode;
use tracewright::Reply;
use tracewright::prelude::*;

tracewright::glue!();
tracewright::library!();

#[global_allocator]
static ALLOCATOR: tracewright::ProcessAllocator = tracewright::ProcessAllocator;

/// Runs a Self script, or a REPL if there is none.
#[derive(clap::Parser)]
#[command(version, disable_version_flag = true, group = clap::ArgGroup::new("input").args(["file", "filename", "ast", "compile"]))]
struct Cli {
    /// The script
    file: Option<PathBuf>,
    /// Run this script
    #[arg(short, long, value_name = "FILE")]
    filename: Option<PathBuf>,
    /// Print the syntax tree of this script
    #[arg(short, long, value_name = "FILE")]
    ast: Option<PathBuf>,
    /// Print the bytecode of this script
    #[arg(short, long, value_name = "FILE")]
    compile: Option<PathBuf>,
    /// Print the version
    #[arg(short, long, action = clap::ArgAction::Version)]
    version: (),
}

/// Runs a script. It gives its value, or nothing if it halted.
fn execute(vm: &Vm, top: Caller, source: Gc<Source>) -> Result<Option<Value>, String> {
    let script = source.compile(vm, top.space).map_err(|error| source.explain(&error))?;
    match top.run_script(vm, script) {
        Err(error) if error.home.is_none() => Err(report(vm, top, error)),
        outcome => Ok(outcome.ok()),
    }
}

fn respond(vm: &Vm, top: Caller, input: &str, may_continue: bool) -> Reply {
    if input.trim() == "exit" {
        return Reply::Quit;
    }
    if may_continue && syntax::parse(input).is_err_and(|error| error.is_incomplete) {
        return Reply::Incomplete;
    }
    let response = match execute(vm, top, Source::new(vm, "<input>", input, false)) {
        Ok(Some(value)) if value.is::<Str>() => describe(vm, &top.space, value),
        Ok(Some(value)) => show(vm, top, value),
        Ok(None) => return Reply::Quit,
        Err(message) => format!("error: {message}"),
    };
    vm.report(format!("{response}\n").as_bytes());
    Reply::Done
}

fn main() -> ExitCode {
    PROGRAM.main(|vm, cli: Cli| {
        let top = Caller { space: space::Space::new(vm), chain: None, depth: 0 };
        execute(vm, top, Source::new(vm, "<prelude>", include_str!("prelude.self"), true))?;
        if let Some(path) = cli.ast {
            let source = Source::read(vm, &path)?;
            vm.write_str(
                &syntax::parse(&source.text).map_err(|error| source.explain(&error))?.to_string(),
            );
        } else if let Some(path) = cli.compile {
            let source = Source::read(vm, &path)?;
            vm.write_str(&listing::listing(
                vm,
                source.compile(vm, top.space).map_err(|error| source.explain(&error))?,
            ));
        } else if let Some(path) = cli.file.or(cli.filename) {
            execute(vm, top, Source::read(vm, &path)?)?;
        } else {
            vm.repl(":> ", |input, may_continue| respond(vm, top, input, may_continue))?;
        }
        Ok(ExitCode::SUCCESS)
    })
}
