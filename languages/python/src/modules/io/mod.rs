//! The module `io`. A text file is on a buffered one, that on a raw one, and that on a descriptor.
//!
//! Each layer calls the one below directly if that is built in, and through its methods if not.

mod base;
mod buffered;
pub mod descriptors;
mod memory;
mod newlines;
mod open;
mod raw;
mod read_ahead;
mod standard;
mod text;

use crate::prelude::*;
use crate::types::exceptions::{BlockingIOError, OSError, ValueError};
use crate::types::memory_view::MemoryView;
pub use standard::{BUILTINS, flush_all, standard_stream};

const BUFFER_SIZE: usize = 128 << 10;

pub fn install(py: Py, io: Gc<Dict>) -> Raises<()> {
    py.define_functions(io, "io", FUNCTIONS);
    py.define_classes(
        io,
        &[&base::IO_BASE, &base::RAW_BASE, &base::BUFFERED_BASE, &base::TEXT_BASE],
    );
    py.define_classes(
        io,
        &[&raw::FILE_IO, &text::TEXT_WRAPPER, &memory::BYTES_IO, &memory::STRING_IO],
    );
    py.define_classes(io, &[&buffered::READER, &buffered::WRITER, &buffered::RANDOM]);
    io.set_named(py, "UnsupportedOperation", unsupported_class(py)?);
    py.define_values(
        io,
        &[
            ("open", py.builtins.named("open").unwrap_or(py.none)),
            ("BlockingIOError", py.class(&BlockingIOError).boxed()),
            ("DEFAULT_BUFFER_SIZE", py.count(BUFFER_SIZE)),
            ("SEEK_SET", py.int(0)),
            ("SEEK_CUR", py.int(1)),
            ("SEEK_END", py.int(2)),
        ],
    );
    Ok(())
}

const FUNCTIONS: &[Def] = &[
    def("open_code(path!)", |py, a| py.call_in("io", "open", &[a[0], py.str("rb")])),
    def("text_encoding(encoding, stacklevel?)", |py, a| {
        Ok(a.given(py, 0).unwrap_or_else(|| py.str("utf-8")))
    }),
];

/// Passes on what the program has written to the file at `path` and not flushed.
pub fn flush_file(py: Py, _path: &std::path::Path) -> Raises<()> {
    Ok(descriptors::flush_files(py))
}

/// It has two bases, which no built-in class can have.
fn unsupported_class(py: Py) -> Outcome {
    const NAME: &str = "UnsupportedOperation";
    if let Some(class) = py.private.named(NAME) {
        return Ok(class);
    }
    let body = py.new_dict();
    body.set_named(py, "__module__", py.str("io"));
    let bases = py.tuple(&[py.class(&OSError).boxed(), py.class(&ValueError).boxed()]);
    let metaclass = py.class(&crate::types::class::TYPE).boxed();
    let class = py.call(metaclass, &[py.str(NAME), bases, body.boxed()])?;
    py.private.set_named(py, NAME, class);
    Ok(class)
}

#[cold]
fn unsupported(py: Py, message: &str) -> Raised {
    let made = unsupported_class(py).and_then(|class| py.call(class, &[py.str(message)]));
    made.map_or_else(|raised| raised, |made| py.raising(made))
}

/// The optional size after `self`. One that is negative or `None` is no limit.
#[inline]
fn limit(py: Py, a: &Args) -> Raises<usize> {
    let Some(size) = a.given(py, 1) else { return Ok(usize::MAX) };
    let Some(size) = py.try_integer(size)? else {
        raise!(py, TypeError, "argument should be integer or None, not '{}'", py.type_name(size));
    };
    Ok(usize::try_from(py.to_index(size)?).unwrap_or(usize::MAX))
}

/// `readinto`, by a function that reads at most so many bytes.
fn read_into(py: Py, target: Value, read: impl FnOnce(usize) -> Outcome) -> Outcome {
    let is_writable =
        |view: &Gc<MemoryView>| py.get_attr(view.boxed(), "readonly").is_ok_and(|is| is == py.no);
    let Some(view) = MemoryView::of(py, target)?.filter(is_writable) else {
        let found = py.type_name(target);
        raise!(
            py,
            TypeError,
            "readinto() argument must be read-write bytes-like object, not {found}"
        );
    };
    let count = read(view.size()).and_then(|data| {
        if data == py.none {
            return Ok(data);
        }
        Ok(py.count(view.overwrite(py, 0, &py.to_bytes(data)?)?))
    });
    if view.boxed() != target {
        py.call_method(view.boxed(), "release", &[])?;
    }
    count
}
