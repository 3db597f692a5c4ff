//! The standard streams, `print` and `input`.

use super::descriptors::{Descriptor, flush_descriptors, write_standard};
use super::newlines::LINE_FEED;
use super::raw::{Access, RawFile};
use super::text::{TextFile, has_surrogate};
use super::{BUFFER_SIZE, open};
use crate::prelude::*;
use crate::types::codecs::{Codec, Encoding};

/// The error handlers of the three streams.
const ERRORS: [&str; 3] = ["surrogateescape", "surrogateescape", "backslashreplace"];

/// The object for `sys.stdin`, `sys.stdout` or `sys.stderr`.
pub fn standard_stream(py: Py, number: u8) -> Outcome {
    let (raw, index) = (RawFile::new(py), usize::from(number));
    let (letter, name) = [('r', "<stdin>"), ('w', "<stdout>"), ('w', "<stderr>")][index];
    raw.attach(
        py,
        Descriptor::standard(number.into()),
        py.str(name),
        Access { letter, updates: false },
    );
    let file = open::text(py, raw, BUFFER_SIZE, &letter.to_string(), ERRORS[index]);
    file.state.newline.set(LINE_FEED);
    file.state.flushes_lines.set(number == 2);
    Ok(file.boxed())
}

/// Writes to a standard stream that has no object yet.
#[inline]
fn write_directly(py: Py, number: u8, text: &[u8]) -> Raises<()> {
    if has_surrogate(text) {
        let codec =
            Codec { encoding: Encoding::Utf8(false), errors: ERRORS[usize::from(number)].into() };
        return write_standard(py, number.into(), &codec.encode(py, py.string(py.vm, text))?);
    }
    write_standard(py, number.into(), text)
}

#[inline]
fn write(py: Py, file: Value, text: &[u8]) -> Raises<()> {
    match file.downcast::<TextFile>() {
        Some(file) => file.write(py, text),
        None if file == py.none => Ok(()),
        None => py.call_method(file, "write", &[py.utf8(text)]).map(drop),
    }
}

impl Py<'_> {
    /// Writes to `sys.stdout` or `sys.stderr`, without making them if nothing has asked for them.
    pub fn write_to(self, stream: &str, text: &[u8]) -> Raises<()> {
        self.sys.named(stream).map_or_else(
            || write_directly(self, if stream == "stderr" { 2 } else { 1 }, text),
            |file| write(self, file, text),
        )
    }
}

/// `sys.stdout`, if it is an open stream that is not built in.
fn foreign_output(py: Py) -> Option<Value> {
    py.sys.named("stdout").filter(|&file| {
        !file.is::<TextFile>() && !py.get_attr(file, "closed").is_ok_and(|closed| closed == py.yes)
    })
}

fn flush_foreign_output(py: Py) -> Raises<()> {
    let flush = foreign_output(py).map(|file| py.find_attr(file, "flush")).transpose()?.flatten();
    flush.map(|flush| py.call(flush, &[])).transpose().map(drop)
}

/// Passes on all that the program has written, as it ends.
pub fn flush_all(py: Py) -> Raises<()> {
    let foreign = flush_foreign_output(py);
    let own = flush_descriptors(py).and(py.vm.try_flush());
    foreign.and(own.map_err(|error| py.os_error(&error, &[])))
}

fn print(py: Py, a: &Args) -> Outcome {
    let option = |name| a.keyword(name).filter(|&value| value != py.none);
    let text = |name| match option(name) {
        Some(text) => py.view::<Str>(text).map(Some).ok_or_else(|| {
            error!(py, TypeError, "{name} must be None or a string, not {}", py.type_name(text))
        }),
        None => Ok(None),
    };
    let (separator, end) = (text("sep")?, text("end")?);
    let file = option("file").or_else(|| py.sys.named("stdout"));
    if file == Some(py.none) {
        return Ok(py.none);
    }
    let put = |text: &[u8]| {
        file.map_or_else(|| write_directly(py, 1, text), |file| write(py, file, text))
    };
    for (index, &value) in a.values.iter().enumerate() {
        if index > 0 {
            put(separator.as_ref().map_or(b" ", |separator| separator.bytes()))?;
        }
        match value.as_int() {
            Some(int) => put(itoa::Buffer::new().format(int).as_bytes())?,
            None => put(py.text_of(value)?.bytes())?,
        }
    }
    put(end.as_ref().map_or(b"\n", |end| end.bytes()))?;
    match file {
        _ if !a.flag(py, "flush")? => {}
        Some(file) => _ = py.call_method(file, "flush", &[])?,
        None => py.vm.try_flush().map_err(|error| py.os_error(&error, &[]))?,
    }
    Ok(py.none)
}

fn input(py: Py, a: &Args) -> Outcome {
    let file = match py.sys.named("stdin") {
        Some(file) => Some(file),
        None => py.import("sys").map(|_| py.sys.named("stdin"))?,
    };
    let Some(file) = file.filter(|&file| file != py.none) else {
        raise!(py, RuntimeError, "lost sys.stdin");
    };
    // The VM's own output is flushed by any read that may wait.
    if let Some(prompt) = a.optional(0) {
        py.write_to("stdout", py.text_of(prompt)?.bytes())?;
        _ = flush_foreign_output(py);
    }
    let line = match file.downcast::<TextFile>() {
        Some(file) => file.read_line(py, usize::MAX)?,
        None => py.call_method(file, "readline", &[])?,
    };
    match py.view::<Str>(line).as_ref().map(|line| line.bytes()) {
        None => raise!(py, TypeError, "object.readline() returned non-string"),
        Some([]) => raise!(py, EOFError, "EOF when reading a line"),
        Some([text @ .., b'\n']) => Ok(py.utf8(text)),
        Some(_) => Ok(line),
    }
}

pub const BUILTINS: &[Def] = &[
    def("print(*, sep, end, file, flush)", print),
    def("input(prompt?)", input),
    def(
        "open(file!, mode=, buffering=, encoding=, errors=, newline=, closefd=, opener=)",
        open::open,
    ),
];
