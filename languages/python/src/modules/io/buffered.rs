//! `BufferedReader`, `BufferedWriter` and `BufferedRandom`.
//!
//! What is written waits in the descriptor. A raw stream that is written in Python gets it at once.

use super::base::{self, BUFFERED_BASE, Stream, below, is_able, next_line, own_class};
use super::raw::RawFile;
use super::read_ahead::ReadAhead;
use super::{BUFFER_SIZE, limit, unsupported};
use crate::prelude::*;

/// A file's first read is of this much, and later ones grow, so that a small file is cheap.
const FIRST_READ: usize = 8 << 10;

#[class]
pub struct Buffered {
    base: Stream,
    /// `None` once it has been detached.
    raw: Field<Value>,
    room: Field<usize>,
    next_read: Field<usize>,
    reads: bool,
    writes: bool,
    #[native]
    ahead: ReadAhead,
}

impl Buffered {
    pub fn new(py: Py, class: &'static TypeDef, raw: Value, room: usize) -> Gc<Buffered> {
        py.vm.alloc(Buffered {
            base: Stream::of(py, class),
            raw: Field::new(raw),
            room: Field::new(room),
            next_read: Field::new(FIRST_READ),
            reads: !std::ptr::eq(class, &WRITER),
            writes: !std::ptr::eq(class, &READER),
            ahead: ReadAhead::default(),
        })
    }

    fn attached(&self, py: Py) -> Outcome {
        Some(self.raw.get())
            .filter(|&raw| raw != py.none)
            .ok_or_else(|| error!(py, ValueError, "raw stream has been detached"))
    }

    #[inline]
    pub fn is_closed(&self, py: Py) -> Raises<bool> {
        match self.raw.get().downcast::<RawFile>() {
            Some(file) => Ok(file.is_closed()),
            None => base::is_closed(py, self.attached(py)?),
        }
    }

    #[inline]
    fn check(&self, py: Py, is_allowed: bool, action: &str) -> Raises<()> {
        if !is_allowed {
            return Err(unsupported(py, action));
        } else if self.is_closed(py)? {
            let joint = if action == "write" { "to" } else { "of" };
            raise!(py, ValueError, "{action} {joint} closed file");
        }
        Ok(())
    }

    /// One read from the raw stream, or as many as it takes if `size` is no limit.
    fn read_raw(&self, py: Py, out: &mut Vec<u8>, size: usize) -> Raises<()> {
        let raw = self.attached(py)?;
        match (raw.downcast::<RawFile>(), size) {
            (Some(file), usize::MAX) => {
                return Ok(out.extend_from_slice(&file.opened(py)?.read_rest(py)?));
            }
            (Some(file), _) => return file.opened(py)?.read(py, out, size).map(drop),
            _ => py.pause()?,
        }
        let data = py.call_method(raw, "read", &[py.int(size as i64)])?;
        if data != py.none {
            out.extend_from_slice(&py.to_bytes(data)?);
        }
        Ok(())
    }

    fn step(&self, py: Py) -> usize {
        let size = self.next_read.get().min(self.room.get());
        self.next_read.set(py.vm, (size * 2).min(BUFFER_SIZE / 2));
        size
    }

    fn fill(&self, py: Py) -> Raises<bool> {
        self.ahead.fill(|out| self.read_raw(py, out, self.step(py)))
    }

    /// Adds some bytes to `out` unless the file has ended, or all the rest.
    pub fn read_more(&self, py: Py, out: &mut Vec<u8>, wants_all: bool) -> Raises<()> {
        let had = self.ahead.size();
        out.extend_from_slice(&self.ahead.take(had));
        match (wants_all, had) {
            (true, _) => self.read_raw(py, out, usize::MAX),
            (_, 0) => self.read_raw(py, out, self.step(py)),
            _ => Ok(()),
        }
    }

    pub fn read_rest(&self, py: Py) -> Raises<Frozen<u8>> {
        if let Some(file) =
            self.attached(py)?.downcast::<RawFile>().filter(|_| self.ahead.size() == 0)
        {
            return file.opened(py)?.read_rest(py);
        }
        let mut all = Vec::new();
        self.read_more(py, &mut all, true).map(|()| Frozen::from_slice(py.vm, &all))
    }

    fn read_line(&self, py: Py, most: usize) -> Outcome {
        self.check(py, self.reads, "readline")?;
        let mut seen = 0;
        let end = loop {
            if let Some(at) = memchr::memchr(b'\n', &self.ahead.unread()[seen..]) {
                break seen + at + 1;
            }
            seen = self.ahead.size();
            if seen >= most || !self.fill(py)? {
                break seen;
            }
        };
        Ok(py.bytes(&self.ahead.take(end.min(most))))
    }

    /// Moves the raw stream back to where the program has read.
    fn rewind(&self, py: Py) -> Raises<()> {
        if self.ahead.size() > 0 { self.seek(py, 0, 1).map(drop) } else { Ok(()) }
    }

    fn seek(&self, py: Py, offset: i64, whence: i64) -> Outcome {
        let behind = if whence == 1 { self.ahead.size() as i64 } else { 0 };
        let place = [py.int(offset.saturating_sub(behind)), py.int(whence)];
        let position = py.call_method(self.attached(py)?, "seek", &place)?;
        self.ahead.clear();
        self.next_read.set(py.vm, FIRST_READ);
        Ok(position)
    }

    #[inline]
    pub fn write(&self, py: Py, mut bytes: &[u8]) -> Raises<()> {
        self.rewind(py)?;
        if let Some(file) = self.raw.get().downcast::<RawFile>() {
            return file.opened(py)?.write(py, bytes, self.room.get());
        }
        while !bytes.is_empty() {
            py.pause()?;
            let count = py.call_method(self.attached(py)?, "write", &[py.bytes(bytes)])?;
            if count == py.none {
                return Err(py.os_error(&rustix::io::Errno::AGAIN.into(), &[]));
            }
            let (count, most) = (py.to_index(count)?, bytes.len());
            bytes = bytes.get(count as usize..).ok_or_else(|| {
                error!(py, OSError, "raw write() returned invalid length {count} (should have been between 0 and {most})")
            })?;
        }
        Ok(())
    }

    pub fn flush(&self, py: Py) -> Raises<()> {
        self.check(py, true, "flush")?;
        if self.writes {
            self.rewind(py)?;
        }
        self.raw.get().downcast::<RawFile>().map_or(Ok(()), |file| file.opened(py)?.flush(py))
    }
}

fn this(a: &Args) -> Gc<Buffered> {
    a.this()
}

fn raw_attribute(py: Py, a: &Args) -> Outcome {
    py.get_attr(this(a).attached(py)?, a.builtin.def.name())
}

fn raw_method(py: Py, a: &Args) -> Outcome {
    py.call(raw_attribute(py, a)?, &a.values[1..])
}

pub static READER: TypeDef = below(&BUFFERED_BASE, "_io.BufferedReader", &[METHODS]);
pub static WRITER: TypeDef = below(&BUFFERED_BASE, "_io.BufferedWriter", &[METHODS]);
pub static RANDOM: TypeDef = below(&BUFFERED_BASE, "_io.BufferedRandom", &[METHODS]);

const METHODS: &[Def] = &[
    def("__new__(cls, *, **)", |py, a| {
        Ok(Buffered::new(py, own_class(a), py.none, BUFFER_SIZE).boxed())
    }),
    def("__init__(self, raw!, buffer_size=)", |py, a| {
        let (file, room) = (this(a), a.int_or(py, 2, BUFFER_SIZE as i64)?);
        let needs = [
            (file.reads && file.writes, "seekable"),
            (file.reads, "readable"),
            (file.writes, "writable"),
        ];
        for (is_needed, ability) in needs {
            if is_needed && !is_able(py, a[1], ability)? {
                return Err(unsupported(py, &format!("File or stream is not {ability}.")));
            }
        }
        if room <= 0 {
            raise!(py, ValueError, "buffer size must be strictly positive");
        }
        file.room.set(py.vm, room as usize);
        Ok(py.done(file.raw.set(py.vm, a[1])))
    }),
    def("raw", |_, a| Ok(this(a).raw.get())),
    def("name", raw_attribute),
    def("mode", raw_attribute),
    def("closed", |py, a| Ok(py.bool(this(a).is_closed(py)?))),
    def("fileno(self)", raw_method),
    def("isatty(self)", raw_method),
    def("seekable(self)", raw_method),
    def("readable(self)", |py, a| if this(a).reads { raw_method(py, a) } else { Ok(py.no) }),
    def("writable(self)", |py, a| if this(a).writes { raw_method(py, a) } else { Ok(py.no) }),
    def("flush(self)", |py, a| Ok(py.done(this(a).flush(py)?))),
    def("close(self)", |py, a| {
        if this(a).is_closed(py)? {
            return Ok(py.none);
        }
        let flushed = py.call_method(a.original(), "flush", &[]);
        this(a).ahead.clear();
        flushed.and(raw_method(py, a))
    }),
    def("detach(self)", |py, a| {
        let raw = this(a).attached(py)?;
        this(a).flush(py)?;
        this(a).raw.set(py.vm, py.none);
        Ok(raw)
    }),
    def("read(self, size?)", |py, a| {
        let (file, size) = (this(a), limit(py, a)?);
        if a.given(py, 1).and_then(Value::as_int).is_some_and(|size| size < -1) {
            raise!(py, ValueError, "read length must be non-negative or -1");
        }
        file.check(py, file.reads, "read")?;
        if size == usize::MAX {
            return Ok(py.bytes_of(file.read_rest(py)?));
        }
        while file.ahead.size() < size && file.fill(py)? {}
        Ok(py.bytes(&file.ahead.take(size)))
    }),
    def("read1(self, size?)", |py, a| {
        let (file, size) = (this(a), limit(py, a)?);
        file.check(py, file.reads, "read")?;
        if file.ahead.size() == 0 && size > 0 {
            let most = if size == usize::MAX { file.room.get() } else { size };
            file.ahead.fill(|out| file.read_raw(py, out, most))?;
        }
        Ok(py.bytes(&file.ahead.take(size)))
    }),
    def("peek(self, size?)", |py, a| {
        let file = this(a);
        file.check(py, file.reads, "peek")?;
        if file.ahead.size() == 0 {
            file.fill(py)?;
        }
        Ok(py.bytes(&file.ahead.unread()))
    }),
    def("readline(self, size?)", |py, a| this(a).read_line(py, limit(py, a)?)),
    def("__next__(self)", |py, a| next_line(py, a, || this(a).read_line(py, usize::MAX))),
    def("write(self, data)", |py, a| {
        let (file, bytes) = (this(a), py.to_bytes(a[1])?);
        file.check(py, file.writes, "write")?;
        file.write(py, &bytes).map(|()| py.count(bytes.len()))
    }),
    def("seek(self, offset, whence?)", |py, a| {
        let (file, offset, whence) = (this(a), py.to_index(a[1])?, a.int_or(py, 2, 0)?);
        if !(0..3).contains(&whence) {
            raise!(py, ValueError, "whence value {whence} unsupported");
        }
        file.check(py, true, "seek")?;
        if !is_able(py, file.raw.get(), "seekable")? {
            return Err(unsupported(py, "File or stream is not seekable."));
        }
        file.seek(py, offset, whence)
    }),
    def("tell(self)", |py, a| {
        Ok(py.int(py.to_index(raw_method(py, a)?)?.saturating_sub(this(a).ahead.size() as i64)))
    }),
    def("truncate(self, size?)", |py, a| {
        this(a).check(py, this(a).writes, "truncate")?;
        this(a).flush(py)?;
        raw_method(py, a)
    }),
    def("__repr__(self)", |py, a| {
        let name = py.get_attr(a.original(), "name").ok().map(|name| py.show(name)).transpose()?;
        let name = name.map(|name| format!(" name={name}")).unwrap_or_default();
        Ok(py.str(&format!("<{}{name}>", py.type_name(a.original()))))
    }),
];
