//! Python 3.15, but for its C extensions, threads and live frames.

// `py.done(effect)` is how a native says that it returns `None`.
#![allow(clippy::unit_arg)]

mod bytecode;
mod compiler;
mod flags;
mod interpreter;
mod listing;
mod modules;
mod native;
mod objects;
mod prelude;
mod protocols;
mod run;
mod space;
mod types;

use compiler::Mode;
use compiler::source::{Origin, Source};
use prelude::*;
use std::ffi::{OsStr, OsString};
use std::io::IsTerminal;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

tracewright::glue!();
tracewright::library!();

#[global_allocator]
static ALLOCATOR: tracewright::ProcessAllocator = tracewright::ProcessAllocator;

/// Runs a Python program, or a REPL if there is none and the input is a terminal.
#[derive(clap::Parser)]
#[command(version = modules::sys::VERSION, name = "Python", bin_name = "twpy", args_override_self = true)]
struct Cli {
    /// Run this text; what follows it are its arguments
    #[arg(short = 'c', value_name = "TEXT", num_args = 1.., allow_hyphen_values = true)]
    command: Vec<OsString>,
    /// Run this module; what follows it are its arguments
    #[arg(short = 'm', value_name = "MODULE", num_args = 1.., allow_hyphen_values = true)]
    module: Vec<OsString>,
    #[command(flatten)]
    flags: flags::Flags,
    /// Filter warnings: action:message:category:module:line
    #[arg(short = 'W', value_name = "FILTER")]
    warnings: Vec<String>,
    /// Set an entry of sys._xoptions; only int_max_str_digits=N has an effect
    #[arg(short = 'X', value_name = "OPTION")]
    options: Vec<String>,
    /// Print the program's bytecode instead of running it
    #[arg(long)]
    dis: bool,
    /// The program, or - for standard input, and its arguments
    #[arg(value_name = "FILE", trailing_var_arg = true)]
    file: Vec<OsString>,
}

fn apply_options(py: Py, cli: &Cli) -> Result<(), String> {
    py.tables.flags.set(cli.flags);
    if cli.flags.optimise > 0 {
        py.builtins.set_named(py, "__debug__", py.no);
    }
    let options = py.new_dict();
    for option in &cli.options {
        let (name, value) = option
            .split_once('=')
            .map_or((option.as_str(), None), |(name, value)| (name, Some(value)));
        options.set_named(py, name, value.map_or(py.yes, |value| py.str(value)));
        if name == "int_max_str_digits" {
            let limit = value
                .and_then(|value| value.parse().ok())
                .filter(|limit| matches!(limit, 0 | 640..));
            py.tables.max_int_digits.set(limit.ok_or(
                "-X int_max_str_digits: invalid limit; must be >= 640 or 0 for unlimited",
            )?);
        }
    }
    let warnings: Vec<_> = cli.warnings.iter().map(|filter| py.str(filter)).collect();
    Ok(py.define_values(
        py.sys,
        &[("warnoptions", py.list(&warnings)), ("_xoptions", options.boxed())],
    ))
}

/// Takes away the margin that all lines have, unless they are blank.
fn dedent(text: &[u8]) -> Vec<u8> {
    let lines = || text.split(|&byte| byte == b'\n');
    let indent = |line: &[u8]| line.iter().position(|byte| !b" \t".contains(byte));
    let margin = lines()
        .filter_map(|line| Some(&line[..indent(line)?]))
        .reduce(|a, b| &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()])
        .map_or(0, <[u8]>::len);
    if margin == 0 {
        return text.into();
    }
    lines()
        .map(|line| indent(line).map_or(&[][..], |_| &line[margin..]))
        .collect::<Vec<_>>()
        .join(&b'\n')
}

/// Sets `sys.argv`, and `sys.path` with `folder` in front.
fn prepare(py: Py, first: Value, rest: &[OsString], folder: &Path) {
    let arguments: Vec<_> = [first]
        .into_iter()
        .chain(rest.iter().skip(1).map(|argument| py.os_text(argument)))
        .collect();
    let flags = py.tables.flags.get();
    let extra =
        std::env::var_os("PYTHONPATH").filter(|_| !flags.ignores_environment()).unwrap_or_default();
    let extra = std::env::split_paths(&extra).filter_map(|folder| std::path::absolute(folder).ok());
    let folders: Vec<_> = (!flags.has_safe_path())
        .then(|| folder.into())
        .into_iter()
        .chain(extra)
        .map(|folder: PathBuf| py.path_value(&folder))
        .collect();
    py.define_values(py.sys, &[("argv", py.list(&arguments)), ("path", py.list(&folders))]);
}

fn module_source(
    py: Py,
    globals: Gc<Dict>,
    name: &str,
    arguments: &[OsString],
) -> Raises<Gc<Source>> {
    prepare(py, py.str("-m"), arguments, &std::env::current_dir().unwrap_or_default());
    let name = if py.find_module(name)?.folders.is_empty() {
        name.into()
    } else {
        format!("{name}.__main__")
    };
    let source = py.read_source(&py.find_module(&name)?.file.unwrap_or_default(), &name)?;
    py.define_values(
        globals,
        &[
            ("__file__", source.path.boxed()),
            ("__spec__", types::module::spec(py, &name, source.path.boxed(), py.none)),
            ("__package__", py.str(name.rsplit_once('.').unwrap_or_default().0)),
        ],
    );
    py.sys
        .named("argv")
        .map(|arguments| py.set_item(arguments, py.int(0), source.path.boxed()))
        .transpose()?;
    Ok(source)
}

fn standard_input(py: Py) -> Raises<Gc<Source>> {
    let bytes: Vec<_> = std::iter::from_fn(|| py.vm.read_byte()).collect();
    Source::from_bytes(py, py.name("<stdin>").text, &bytes, Origin::of_program(py))
}

/// The outer error is for a file that can't be opened. There is no source if the REPL is all that is wanted.
fn main_source(py: Py, globals: Gc<Dict>, cli: &Cli) -> Result<Option<Raises<Gc<Source>>>, String> {
    Ok(Some(if let Some(text) = cli.command.first() {
        prepare(py, py.str("-c"), &cli.command, Path::new(""));
        Source::from_bytes(
            py,
            py.name("<string>").text,
            &dedent(text.as_bytes()),
            Origin { is_quoted: true, ..Origin::of_program(py) },
        )
    } else if let Some(name) = cli.module.first() {
        module_source(py, globals, &name.to_string_lossy(), &cli.module)
    } else if let Some(given) = cli.file.first().filter(|&file| file != "-") {
        let file = std::path::absolute(given).unwrap_or_default();
        let file = if file.is_dir() { file.join("__main__.py") } else { file };
        let real = std::fs::canonicalize(&file)
            .map_err(|error| format!("can't open file '{}': {error}", file.display()))?;
        prepare(py, py.os_text(given), &cli.file, real.parent().unwrap_or(&real));
        globals.set_named(py, "__file__", py.path_value(&file));
        py.read_source(&file, "__main__")
    } else {
        prepare(
            py,
            py.os_text(cli.file.first().map_or(OsStr::new(""), |dash| dash)),
            &cli.file,
            Path::new(""),
        );
        if cli.flags.interactive || std::io::stdin().is_terminal() {
            return Ok(None);
        }
        standard_input(py)
    }))
}

fn main() -> ExitCode {
    PROGRAM.main(|vm, cli: Cli| {
        vm.catch_interrupts().map_err(|error| format!("cannot catch Ctrl-C: {error}"))?;
        let cx = Space::start(vm);
        let py = Py::new(vm, &cx);
        apply_options(py, &cli)?;
        let globals = py.new_module("__main__", py.new_dict()).dict;
        globals.set_named(py, "__builtins__", py.import("builtins").unwrap_or(py.none));
        let source = match main_source(py, globals, &cli) {
            Ok(source) => source,
            Err(message) => {
                vm.report(format!("twpy: {message}\n").as_bytes());
                return Ok(ExitCode::from(2));
            }
        };
        let work = |source| match cli.dis {
            true => py.write_to(
                "stdout",
                listing::listing(
                    py,
                    compiler::compile(py, source, Mode::Statements, globals, false)?,
                )
                .as_bytes(),
            ),
            false => run::execute(py, source, Mode::Statements, globals).map(drop),
        };
        let mut status = source
            .and_then(|source| source.and_then(work).err())
            .map_or(0, |raised| run::report(py, raised));
        if source.is_none() || cli.flags.interactive {
            status = run::repl(py, globals)?;
        }
        Ok(run::finish(py, status).into())
    })
}
