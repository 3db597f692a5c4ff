//! `BytesIO` and `StringIO`. The text of one is kept in UTF-8.

use super::base::{self, BUFFERED_BASE, Stream, TEXT_BASE, below, next_line, own_class};
use super::limit;
use super::newlines::{self, LINE_FEED, Newline};
use crate::library::string::{count_characters, starts_character};
use crate::objects::byte_array::ByteArray;

use crate::prelude::*;
use std::cell::Cell;

#[class]
pub struct MemoryFile {
    base: Stream,
    data: Gc<ByteArray>,
    is_text: bool,
    /// In characters if it is text. It may be beyond the end.
    position: Field<usize>,
    length: Field<usize>,
    /// The byte that `position` is at, or the end.
    offset: Field<usize>,
    #[native]
    newline: Cell<Newline>,
    #[native]
    seen: Cell<u8>,
}

impl MemoryFile {
    /// The offset that is `count` characters after the current one, or the end.
    fn offset_after(&self, count: usize) -> usize {
        let (start, end, bytes) = (self.offset.get(), self.data.used.get(), self.data);
        if self.length.get() == end || count >= end - start {
            return start.saturating_add(count).min(end);
        }
        (start..end).filter(|&at| starts_character(bytes.byte(at))).nth(count).unwrap_or(end)
    }

    fn seek(&self, py: Py, target: usize) {
        let (here, length, end) =
            (self.position.get().min(self.length.get()), self.length.get(), self.data.used.get());
        let offset = if target >= length {
            end
        } else if target == 0 || length == end {
            target
        } else if target >= here {
            self.offset_after(target - here)
        } else {
            let bytes = self.data;
            let starts =
                (0..self.offset.get()).rev().filter(|&at| starts_character(bytes.byte(at)));
            starts.take(here - target).last().unwrap_or(0)
        };
        self.offset.set(py.vm, offset);
        self.position.set(py.vm, target);
    }

    fn part(&self, py: Py, range: std::ops::Range<usize>) -> (Value, usize) {
        let data = self.data.frozen_part(py.vm, range);
        if self.is_text {
            let text = py.string(py.vm, &data);
            return (text.boxed(), text.characters);
        }
        (py.bytes_of(data), data.len())
    }

    fn read_to(&self, py: Py, end: usize) -> Value {
        let (part, count) = self.part(py, self.offset.get()..end);
        self.offset.set(py.vm, end);
        self.position.set(py.vm, self.position.get() + count);
        part
    }

    fn read_line(&self, py: Py, most: usize) -> Value {
        let (start, end, bytes) = (self.offset.get(), self.offset_after(most), self.data);
        let is_feed = |at: usize| at < end && bytes.byte(at) == b'\n';
        let last = match self.newline.get() {
            Newline::Only(&[only]) => (start..end).find(|&at| bytes.byte(at) == only),
            Newline::Only(_) => {
                (start + 1..end).find(|&at| is_feed(at) && bytes.byte(at - 1) == b'\r')
            }
            _ => {
                (start..end).find(|&at| is_feed(at) || bytes.byte(at) == b'\r' && !is_feed(at + 1))
            }
        };
        self.read_to(py, last.map_or(end, |at| at + 1))
    }

    fn write_over(&self, py: Py, bytes: &[u8], count: usize) -> Raises<()> {
        let (start, position) = (self.offset.get(), self.position.get());
        if count == 0 {
            return Ok(());
        } else if position > self.length.get() {
            let gap = vec![0; py.affordable(position - self.length.get(), 1)?];
            self.data.splice(py, start..start, &gap)?;
            self.length.set(py.vm, position);
            self.offset.set(py.vm, start + gap.len());
            return self.write_over(py, bytes, count);
        }
        self.data.splice(py, start..self.offset_after(count), bytes)?;
        self.offset.set(py.vm, start + bytes.len());
        self.position.set(py.vm, position + count);
        Ok(self.length.set(py.vm, self.length.get().max(position + count)))
    }

    fn write_text(&self, py: Py, text: &[u8]) -> Raises<()> {
        let newline = self.newline.get();
        let text = newline.incoming(text, &self.seen);
        let text = newline.outgoing(&text);
        self.write_over(py, &text, count_characters(&text))
    }

    fn truncate(&self, py: Py, length: usize) -> Raises<()> {
        let position = self.position.get();
        if length < self.length.get() {
            self.seek(py, length);
            let cut = self.data.splice(py, self.offset.get()..self.data.used.get(), &[]);
            if cut.is_ok() {
                self.length.set(py.vm, length);
            }
            self.seek(py, position);
            cut?;
        }
        Ok(())
    }

    fn reset(&self, py: Py, write: impl FnOnce() -> Raises<()>) -> Outcome {
        self.seek(py, 0);
        self.truncate(py, 0)?;
        write()?;
        Ok(py.done(self.seek(py, 0)))
    }
}

#[inline]
fn this(py: Py, a: &Args) -> Raises<Gc<MemoryFile>> {
    let file = a.this::<MemoryFile>();
    match (file.base.is_closed.get(), file.is_text) {
        (false, _) => Ok(file),
        (_, true) => raise!(py, ValueError, "I/O operation on closed file"),
        _ => Err(base::closed(py)),
    }
}

fn yes(py: Py, a: &Args) -> Outcome {
    this(py, a).map(|_| py.yes)
}

fn read(py: Py, a: &Args) -> Outcome {
    let (most, file) = (limit(py, a)?, this(py, a)?);
    Ok(file.read_to(py, file.offset_after(most)))
}

pub static BYTES_IO: TypeDef = below(&BUFFERED_BASE, "_io.BytesIO", &[COMMON, BINARY]);
pub static STRING_IO: TypeDef = below(&TEXT_BASE, "_io.StringIO", &[COMMON, TEXT]);

const COMMON: &[Def] = &[
    def("__new__(cls, *, **)", |py, a| {
        let file = MemoryFile {
            base: Stream::of(py, own_class(a)),
            data: py.byte_array(&[]).downcast().expect("it is a bytearray"),
            is_text: std::ptr::eq(own_class(a), &STRING_IO),
            position: Field::new(0),
            length: Field::new(0),
            offset: Field::new(0),
            newline: LINE_FEED.into(),
            seen: 0.into(),
        };
        Ok(py.vm.alloc(file).boxed())
    }),
    def("name=", base::name),
    def("readable(self)", yes),
    def("writable(self)", yes),
    def("seekable(self)", yes),
    def("getvalue(self)", |py, a| this(py, a).map(|file| file.part(py, 0..file.data.used.get()).0)),
    def("read(self, size?)", read),
    def("readline(self, size?)", |py, a| Ok(this(py, a)?.read_line(py, limit(py, a)?))),
    def("__next__(self)", |py, a| next_line(py, a, || Ok(this(py, a)?.read_line(py, usize::MAX)))),
    def("tell(self)", |py, a| Ok(py.count(this(py, a)?.position.get()))),
    def("seek(self, offset, whence?)", |py, a| {
        let (file, offset, whence) = (this(py, a)?, py.to_index(a[1])?, a.int_or(py, 2, 0)?);
        let from = match (whence, offset, file.is_text) {
            (..=-1 | 3.., _, true) => {
                raise!(py, ValueError, "Invalid whence ({whence}, should be 0, 1 or 2)")
            }
            (..=-1 | 3.., ..) => {
                raise!(py, ValueError, "invalid whence ({whence}, should be 0, 1 or 2)")
            }
            (0, ..=-1, true) => raise!(py, ValueError, "Negative seek position {offset}"),
            (0, ..=-1, _) => raise!(py, ValueError, "negative seek value {offset}"),
            (0, ..) => 0,
            (_, ..=-1 | 1.., true) => raise!(py, OSError, "Can't do nonzero cur-relative seeks"),
            (1, ..) => file.position.get(),
            _ => file.length.get(),
        };
        let target = (from as i64).checked_add(offset);
        let target =
            target.ok_or_else(|| error!(py, OverflowError, "new position too large"))?.max(0);
        file.seek(py, target as usize);
        Ok(py.int(target))
    }),
    def("truncate(self, size?)", |py, a| {
        let file = this(py, a)?;
        let size =
            a.given(py, 1).map_or(Ok(file.position.get() as i64), |size| py.to_index(size))?;
        if size < 0 {
            raise!(
                py,
                ValueError,
                "negative {} value {size}",
                if file.is_text { "pos" } else { "size" }
            );
        }
        file.truncate(py, size as usize).map(|()| py.int(size))
    }),
];

const BINARY: &[Def] = &[
    def("__init__(self, initial_bytes=)", |py, a| {
        let (file, bytes) =
            (this(py, a)?, a.given(py, 1).map(|data| py.to_bytes(data)).transpose()?);
        file.reset(py, || bytes.map_or(Ok(()), |bytes| file.write_over(py, &bytes, bytes.len())))
    }),
    def("read1(self, size?)", read),
    def("write(self, data)", |py, a| {
        let bytes = py.to_bytes(a[1])?;
        this(py, a)?.write_over(py, &bytes, bytes.len()).map(|()| py.count(bytes.len()))
    }),
    def("getbuffer(self)", |py, a| {
        Ok(py
            .or_none(crate::types::memory_view::MemoryView::export(py, this(py, a)?.data.boxed())?))
    }),
];

const TEXT: &[Def] = &[
    def("__init__(self, initial_value=, newline=)", |py, a| {
        let file = this(py, a)?;
        file.newline
            .set(a.optional(2).map_or(Ok(LINE_FEED), |newline| Newline::parse(py, newline))?);
        file.reset(py, || match a.given(py, 1).map(|text| py.view::<Str>(text)) {
            Some(Some(text)) => file.write_text(py, text.bytes()),
            Some(None) => raise!(
                py,
                TypeError,
                "initial_value must be str or None, not {}",
                py.type_name(a[1])
            ),
            None => Ok(()),
        })
    }),
    def("write(self, text)", |py, a| {
        let Some(text) = py.view::<Str>(a[1]) else {
            raise!(py, TypeError, "string argument expected, got '{}'", py.type_name(a[1]));
        };
        this(py, a)?.write_text(py, text.bytes()).map(|()| py.count(text.characters))
    }),
    def("newlines", |py, a| Ok(newlines::shown(py, this(py, a)?.seen.get()))),
    def("line_buffering", |py, _| Ok(py.no)),
];
