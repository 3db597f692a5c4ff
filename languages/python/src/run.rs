//! Running a program to its end, and the REPL.

use crate::compiler::source::{Origin, Source};
use crate::compiler::{Mode, compile, parse};
use crate::interpreter::calls::run_body;
use crate::modules::io;
use crate::prelude::*;
use crate::types::exceptions::{KeyboardInterrupt, SystemExit};
use tracewright::Reply;

/// What a shell reports for a process that SIGINT has ended.
const INTERRUPTED: u8 = 130;
/// CPython's status when its output can't be flushed.
const LOST_OUTPUT: u8 = 120;

pub fn execute(py: Py, source: Gc<Source>, mode: Mode, globals: Gc<Dict>) -> Outcome {
    run_body(py.vm, *py.cx, compile(py, source, mode, globals, false)?, globals.boxed())
}

pub fn print_exception(py: Py, raised: Raised) {
    // Printing takes some depth of its own, whatever the program has left.
    let limit = py.recursion_limit.get();
    let lent =
        (py.cx.depth() + 200 > limit).then(|| py.recursion_limit.set(py.vm, py.cx.depth() + 200));
    if py.call_in("traceback", "print_exception", &[raised.boxed()]).is_err() {
        let text =
            py.text_of(raised.boxed()).map(|text| text.lossy().into_owned()).unwrap_or_default();
        py.vm.report(format!("{}: {text}\n", py.type_name(raised.boxed())).as_bytes());
    }
    lent.inspect(|()| py.recursion_limit.set(py.vm, limit));
}

/// Reports an exception that nothing has caught, and gives the exit status for it.
pub fn report(py: Py, raised: Raised) -> u8 {
    if raised.is_a(py, &SystemExit) {
        let code = py.get_attr(raised.boxed(), "code").unwrap_or(py.none);
        return py
            .as_integer(code)
            .map(|code| code.as_int().unwrap_or(-1) as u8)
            .or((code == py.none).then_some(0))
            .unwrap_or_else(|| {
                _ = py
                    .text_of(code)
                    .and_then(|text| py.write_to("stderr", &[text.bytes(), b"\n"].concat()));
                1
            });
    }
    py.define_values(
        py.sys,
        &[
            ("last_exc", raised.boxed()),
            ("last_type", py.type_of(raised.boxed()).boxed()),
            ("last_value", raised.boxed()),
            ("last_traceback", py.or_none(raised.traceback.get())),
        ],
    );
    match py.sys.named("excepthook").filter(|hook| !hook.is::<Builtin>()) {
        Some(hook) => match py.call(
            hook,
            &[
                py.type_of(raised.boxed()).boxed(),
                raised.boxed(),
                py.or_none(raised.traceback.get()),
            ],
        ) {
            Err(second) if second.is_a(py, &SystemExit) => return report(py, second),
            Err(second) => {
                _ = py.write_to("stderr", b"Error in sys.excepthook:\n");
                print_exception(py, second);
                _ = py.write_to("stderr", b"\nOriginal exception was:\n");
                print_exception(py, raised);
            }
            Ok(_) => {}
        },
        None => print_exception(py, raised),
    }
    if raised.is_a(py, &KeyboardInterrupt) { INTERRUPTED } else { 1 }
}

/// Runs the callbacks of `atexit` and the finalisers of what is left, and flushes all files.
pub fn finish(py: Py, status: u8) -> u8 {
    if py.modules.named("atexit").is_some()
        && let Err(raised) = py.call_in("atexit", "_run_exitfuncs", &[])
    {
        py.report_ignored(raised, "in atexit callback");
    }
    py.vm.finalise_all();
    py.run_finalisers();
    io::flush_all(py).map_or_else(
        |raised| {
            py.report_ignored(raised, "while flushing the program's output");
            LOST_OUTPUT
        },
        |()| status,
    )
}

/// Whether more lines could make `input` a statement, or add to it.
fn is_incomplete(vm: &Vm, input: &str) -> bool {
    let (parsed, has_blank_line) = (
        parse(vm, input, Mode::Interactive),
        input.lines().last().is_some_and(|line| line.trim().is_empty()),
    );
    let is_open = |error: &ruff_python_parser::ParseError| {
        error.error.to_string().contains("EOF") || error.error.to_string().contains("triple-quoted")
    };
    let is_long_string =
        ["\"\"\"", "'''"].iter().any(|quotes| input.matches(quotes).count() % 2 == 1);
    let first = input.lines().next().unwrap_or_default();
    let starts_block = first.starts_with('@')
        || parsed
            .syntax()
            .as_module()
            .and_then(|module| module.body.first())
            .is_some_and(ruff_python_ast::helpers::is_compound_statement);
    !parsed.errors().is_empty()
        && (is_long_string || input.ends_with("\\\n") || parsed.errors().iter().any(is_open))
        || starts_block && !has_blank_line
}

/// Gives the exit status.
pub fn repl(py: Py, globals: Gc<Dict>) -> Result<u8, String> {
    let (mut status, mut number) = (0, 0);
    py.vm.repl(">>> ", |input, may_continue| {
        if may_continue && is_incomplete(py.vm, input) {
            return Reply::Incomplete;
        } else if matches!(input.trim(), "exit" | "quit") && globals.named(input.trim()).is_none() {
            return Reply::Quit;
        }
        let source = Source::new(
            py.vm,
            Str::from_text(py.vm, &format!("<stdin-{number}>")),
            input,
            Origin { is_quoted: true, ..Origin::of_program(py) },
        );
        number += 1;
        match execute(py, source, Mode::Interactive, globals) {
            Err(raised) if raised.is_a(py, &SystemExit) => {
                status = report(py, raised);
                return Reply::Quit;
            }
            Err(raised) => _ = report(py, raised),
            Ok(_) => {}
        }
        Reply::Done
    })?;
    Ok(status)
}
