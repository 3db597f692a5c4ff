//! The base classes, whose methods are made of those that a subclass brings.

use super::{BUFFER_SIZE, limit, read_into, unsupported};
use crate::prelude::*;
use crate::types::exceptions::StopIteration;

/// What all streams start with.
#[class]
pub struct Stream {
    base: Obj,
    pub is_closed: Field<bool>,
    /// It is `unbound` until there is one.
    pub label: Field<Value>,
}

impl Stream {
    pub fn of(py: Py, class: &'static TypeDef) -> Stream {
        Stream { base: py.base(class), is_closed: Field::new(false), label: Field::new(py.unbound) }
    }
}

/// The built-in class that a `__new__` is in.
pub fn own_class(a: &Args) -> &'static TypeDef {
    a.this::<Type>().built_in
}

pub const fn below(
    base: &'static TypeDef,
    name: &'static str,
    members: &'static [&'static [Def]],
) -> TypeDef {
    TypeDef { base: Some(base), ..TypeDef::open(name, members) }
}

pub static IO_BASE: TypeDef = TypeDef::open("io.IOBase", &[NEW, COMMON]);
pub static RAW_BASE: TypeDef = below(&IO_BASE, "io.RawIOBase", &[NEW, RAW]);
pub static BUFFERED_BASE: TypeDef = below(&IO_BASE, "io.BufferedIOBase", &[NEW, LAYER, BUFFERED]);
pub static TEXT_BASE: TypeDef = below(&IO_BASE, "io.TextIOBase", &[NEW, LAYER, TEXT]);

#[cold]
pub fn closed(py: Py) -> Raised {
    error!(py, ValueError, "I/O operation on closed file.")
}

pub fn is_closed(py: Py, file: Value) -> Raises<bool> {
    py.truth(py.get_attr(file, "closed")?)
}

fn checked(py: Py, a: &Args) -> Outcome {
    if is_closed(py, a.original())? { Err(closed(py)) } else { Ok(a.original()) }
}

/// Asks `readable`, `writable` or `seekable`.
pub fn is_able(py: Py, file: Value, ability: &str) -> Raises<bool> {
    py.truth(py.call_method(file, ability, &[])?)
}

fn refuse(py: Py, a: &Args) -> Outcome {
    Err(unsupported(py, a.builtin.def.name()))
}

fn left_to_subclass(py: Py, _: &Args) -> Outcome {
    Err(py.exception(&crate::types::exceptions::NotImplementedError, &[]))
}

/// `__next__`, where `read_line` is what the built-in class does. A subclass may do otherwise.
#[inline]
pub fn next_line(py: Py, a: &Args, read_line: impl FnOnce() -> Outcome) -> Outcome {
    let line = if a[0] == a.original() {
        read_line()?
    } else {
        py.call_method(a.original(), "readline", &[])?
    };
    if py.truth(line)? { Ok(line) } else { Err(py.exception(&StopIteration, &[])) }
}

/// The attribute `name`, which can be set.
pub fn name(py: Py, a: &Args) -> Outcome {
    let label = &a.this::<Stream>().label;
    a.assigned(py)?.inspect(|&new| label.set(py.vm, new));
    Some(label.get())
        .filter(|&name| name != py.unbound)
        .ok_or_else(|| py.no_attribute(a.original(), py.name("name")))
}

/// Calls `read` until it has given `most` bytes, or those that `is_last` holds for, or none.
fn gather(py: Py, file: Value, step: usize, most: usize, is_last: fn(&[u8]) -> bool) -> Outcome {
    let mut all = Vec::new();
    while all.len() < most && !is_last(&all) {
        py.pause()?;
        let part = py.call_method(file, "read", &[py.count(step)])?;
        if part == py.none && all.is_empty() {
            return Ok(part);
        } else if !py.truth(part)? {
            break;
        }
        all.extend_from_slice(&py.to_bytes(part)?);
    }
    Ok(py.bytes(&all))
}

fn read_into_by(py: Py, a: &Args, method: &str) -> Outcome {
    read_into(py, a[1], |size| py.call_method(a.original(), method, &[py.count(size)]))
}

const NEW: &[Def] =
    &[def("__new__(cls, *, **)", |py, a| Ok(py.vm.alloc(Stream::of(py, own_class(a))).boxed()))];

const COMMON: &[Def] = &[
    def("closed", |py, a| Ok(py.bool(a.this::<Stream>().is_closed.get()))),
    def("close(self)", |py, a| {
        let is_closed = &a.this::<Stream>().is_closed;
        let flushed = (!is_closed.get()).then(|| py.call_method(a.original(), "flush", &[]));
        is_closed.set(py.vm, true);
        Ok(py.done(flushed.transpose()?))
    }),
    def("__del__(self)", |py, a| match is_closed(py, a.original()) {
        Ok(false) => py.call_method(a.original(), "close", &[]),
        _ => Ok(py.none),
    }),
    def("flush(self)", |py, a| {
        if a.this::<Stream>().is_closed.get() { Err(closed(py)) } else { Ok(py.none) }
    }),
    def("__enter__(self)", checked),
    def("__exit__(self, *)", |py, a| py.call_method(a.original(), "close", &[])),
    def("__iter__(self)", checked),
    def("__next__(self)", |py, a| next_line(py, a, || py.call_method(a[0], "readline", &[]))),
    def("__reduce__(self)", |py, a| {
        raise!(
            py,
            TypeError,
            "cannot pickle '{}' instances",
            py.type_of(a.original()).name.get().lossy()
        )
    }),
    def("readable(self)", |py, _| Ok(py.no)),
    def("writable(self)", |py, _| Ok(py.no)),
    def("seekable(self)", |py, _| Ok(py.no)),
    def("isatty(self)", |py, a| checked(py, a).map(|_| py.no)),
    def("fileno(self)", refuse),
    def("seek(self, offset, whence?)", refuse),
    def("truncate(self, size?)", refuse),
    def("tell(self)", |py, a| py.call_method(a.original(), "seek", &[py.int(0), py.int(1)])),
    def("readline(self, size?)", |py, a| {
        gather(py, a.original(), 1, limit(py, a)?, |line| line.ends_with(b"\n"))
    }),
    def("readlines(self, hint?)", |py, a| {
        let (hint, lines, mut size) = (limit(py, a)?, py.new_list(), 0);
        py.any(a.original(), |line| {
            lines.append(py.vm, line);
            size += py.length(line)?;
            Ok(hint > 0 && size > hint)
        })?;
        Ok(lines.boxed())
    }),
    def("writelines(self, lines)", |py, a| {
        let write = py.get_attr(checked(py, a)?, "write")?;
        Ok(py.done(py.each(a[1], |line| py.call(write, &[line]).map(drop))?))
    }),
];

const RAW: &[Def] = &[
    def("read(self, size?)", |py, a| {
        let size = limit(py, a)?;
        if size == usize::MAX {
            return py.call_method(a.original(), "readall", &[]);
        }
        let target = py.byte_array(&vec![0; py.affordable(size, 1)?]);
        let count = py.call_method(a.original(), "readinto", &[target])?;
        if count == py.none {
            return Ok(count);
        }
        let count = py.to_index(count)?;
        py.to_bytes(target)?.get(..count as usize).map(|bytes| py.bytes(bytes)).ok_or_else(|| {
            error!(py, ValueError, "readinto returned {count} outside buffer size {size}")
        })
    }),
    def("readall(self)", |py, a| gather(py, a.original(), BUFFER_SIZE, usize::MAX, |_| false)),
    def("readinto(self, buffer)", left_to_subclass),
    def("write(self, data)", left_to_subclass),
];

const LAYER: &[Def] = &[
    def("detach(self)", refuse),
    def("read(self, size?)", refuse),
    def("write(self, data)", refuse),
];

const BUFFERED: &[Def] = &[
    def("read1(self, size?)", refuse),
    def("readinto(self, buffer)", |py, a| read_into_by(py, a, "read")),
    def("readinto1(self, buffer)", |py, a| read_into_by(py, a, "read1")),
];

const TEXT: &[Def] = &[
    def("readline(self, size?)", refuse),
    def("encoding", |py, _| Ok(py.none)),
    def("errors", |py, _| Ok(py.none)),
    def("newlines", |py, _| Ok(py.none)),
];
