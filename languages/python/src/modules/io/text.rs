//! `TextIOWrapper`. It decodes only what it gives out, so its position is a plain count of bytes.

use super::base::{self, Stream, TEXT_BASE, below, closed, is_able, next_line};
use super::buffered::Buffered;
use super::newlines::{self, Newline};
use super::read_ahead::ReadAhead;
use super::{limit, unsupported};
use crate::library::string::{count_characters, starts_character};
use crate::prelude::*;
use crate::types::codecs::{Codec, Encoding};
use std::cell::{Cell, RefCell};

const CHUNK: usize = 8 << 10;
const UTF8: Encoding = Encoding::Utf8(false);

pub struct TextState {
    /// What its name says.
    declared: Cell<Encoding>,
    /// Likewise, but with no mark and a known order of bytes.
    encoding: Cell<Encoding>,
    /// Whether a byte order mark is due, if the encoding has one.
    is_at_start: Cell<bool>,
    pub newline: Cell<Newline>,
    seen: Cell<u8>,
    pub reads: Cell<bool>,
    pub writes: Cell<bool>,
    pub flushes_lines: Cell<bool>,
    writes_through: Cell<bool>,
    ahead: ReadAhead,
    /// What an error handler made beyond the characters that were asked for.
    surplus: RefCell<Vec<u8>>,
}

#[class]
pub struct TextFile {
    base: Stream,
    /// `None` once it has been detached.
    buffer: Field<Value>,
    encoding_name: Field<Gc<Str>>,
    errors: Field<Gc<Str>>,
    pub mode: Field<Value>,
    #[native]
    pub state: TextState,
}

impl TextFile {
    pub fn new(py: Py, buffer: Value, errors: &str) -> Gc<TextFile> {
        py.vm.alloc(TextFile {
            base: Stream::of(py, &TEXT_WRAPPER),
            buffer: Field::new(buffer),
            encoding_name: Field::new(py.name("utf-8").text),
            errors: Field::new(py.name(errors).text),
            mode: Field::new(py.unbound),
            state: TextState {
                declared: UTF8.into(),
                encoding: UTF8.into(),
                is_at_start: false.into(),
                newline: Newline::Translated.into(),
                seen: 0.into(),
                reads: false.into(),
                writes: false.into(),
                flushes_lines: false.into(),
                writes_through: false.into(),
                ahead: ReadAhead::default(),
                surplus: RefCell::default(),
            },
        })
    }

    pub fn configure(
        &self,
        py: Py,
        encoding: Option<Value>,
        errors: Option<Value>,
        newline: Option<Value>,
    ) -> Raises<()> {
        let text = |role: &str, value: Value| {
            py.view::<Str>(value).ok_or_else(|| {
                error!(
                    py,
                    TypeError,
                    "argument '{role}' must be str or None, not {}",
                    py.type_name(value)
                )
            })
        };
        if let Some(newline) = newline {
            self.state.newline.set(Newline::parse(py, newline)?);
        }
        if let Some(encoding) = encoding {
            let name = text("encoding", encoding)?;
            let declared = Codec::named(py, &name.lossy(), "")?.encoding;
            self.encoding_name.set(py.vm, name);
            self.errors.set(py.vm, py.name("strict").text);
            self.state.declared.set(declared);
            self.state.encoding.set(match declared {
                Encoding::Utf8(_) => UTF8,
                Encoding::Wide(size, None) => Encoding::Wide(size, Some(true)),
                other => other,
            });
            let is_midway = self.has_mark()
                && is_able(py, self.attached(py)?, "seekable")?
                && py.truth(py.call_method(self.attached(py)?, "tell", &[])?)?;
            self.state.is_at_start.set(self.has_mark() && !is_midway);
        }
        if let Some(errors) = errors {
            self.errors.set(py.vm, text("errors", errors)?);
        }
        Ok(())
    }

    fn has_mark(&self) -> bool {
        matches!(self.state.declared.get(), Encoding::Utf8(true) | Encoding::Wide(_, None))
    }

    fn codec(&self, encoding: Encoding) -> Codec {
        Codec { encoding, errors: self.errors.get().lossy().into() }
    }

    fn attached(&self, py: Py) -> Outcome {
        Some(self.buffer.get())
            .filter(|&buffer| buffer != py.none)
            .ok_or_else(|| error!(py, ValueError, "underlying buffer has been detached"))
    }

    #[inline]
    fn is_closed(&self, py: Py) -> Raises<bool> {
        match self.buffer.get().downcast::<Buffered>() {
            Some(buffer) => buffer.is_closed(py),
            None => base::is_closed(py, self.attached(py)?),
        }
    }

    #[inline]
    fn check(&self, py: Py, is_allowed: bool, complaint: &str) -> Raises<()> {
        if self.is_closed(py)? {
            return Err(closed(py));
        }
        if is_allowed { Ok(()) } else { Err(unsupported(py, complaint)) }
    }

    fn fill(&self, py: Py, wants_all: bool) -> Raises<bool> {
        let buffer = self.attached(py)?;
        self.state.ahead.fill(|out| {
            if let Some(buffer) = buffer.downcast::<Buffered>() {
                return buffer.read_more(py, out, wants_all);
            }
            py.pause()?;
            let data = match py.find_attr(buffer, "read1")? {
                _ if wants_all => py.call_method(buffer, "read", &[])?,
                Some(read) => py.call(read, &[py.count(CHUNK)])?,
                None => py.call_method(buffer, "read", &[py.count(CHUNK)])?,
            };
            Ok(out.extend_from_slice(&py.to_bytes(data)?))
        })
    }

    /// Reads ahead until there are `size` bytes, and says whether there are.
    fn has(&self, py: Py, size: usize) -> Raises<bool> {
        while self.state.ahead.size() < size && self.fill(py, false)? {}
        Ok(self.state.ahead.size() >= size)
    }

    fn unit_size(&self) -> usize {
        if let Encoding::Wide(size, _) = self.state.encoding.get() { size } else { 1 }
    }

    /// The code unit that is `offset` bytes ahead.
    fn unit(&self, py: Py, offset: usize) -> Raises<Option<u32>> {
        let end = offset + self.unit_size();
        Ok(self.has(py, end)?.then(|| {
            let (bytes, join) =
                (self.state.ahead.unread(), |unit: u32, &byte: &u8| unit << 8 | u32::from(byte));
            match self.state.encoding.get() {
                Encoding::Wide(_, Some(true)) => bytes[offset..end].iter().rev().fold(0, join),
                _ => bytes[offset..end].iter().fold(0, join),
            }
        }))
    }

    #[inline]
    fn start_reading(&self, py: Py) -> Raises<()> {
        self.check(py, self.state.reads.get(), "not readable")?;
        if self.state.is_at_start.get() { self.skip_mark(py) } else { Ok(()) }
    }

    fn skip_mark(&self, py: Py) -> Raises<()> {
        let (state, size) = (&self.state, self.unit_size());
        let marks = match size {
            1 => vec![(&b"\xef\xbb\xbf"[..], UTF8)],
            _ => vec![
                (&b"\xff\xfe\0\0"[..size], Encoding::Wide(size, Some(true))),
                (&b"\0\0\xfe\xff"[4 - size..], Encoding::Wide(size, Some(false))),
            ],
        };
        self.has(py, marks[0].0.len())?;
        state.is_at_start.set(state.ahead.size() == 0);
        if let Some(&(mark, encoding)) =
            marks.iter().find(|mark| state.ahead.unread().starts_with(mark.0))
        {
            state.ahead.take(mark.len());
            state.encoding.set(encoding);
        }
        Ok(())
    }

    /// Decodes the next `size` bytes.
    #[inline]
    fn take(&self, py: Py, size: usize) -> Outcome {
        let state = &self.state;
        let (bytes, encoding, newline) =
            (state.ahead.take(size), state.encoding.get(), state.newline.get());
        if !matches!(encoding, Encoding::Wide(..)) && bytes.is_ascii()
            || encoding == UTF8 && std::str::from_utf8(&bytes).is_ok()
        {
            return Ok(py.utf8(&newline.incoming(&bytes, &state.seen)));
        }
        let copy = bytes.to_vec();
        drop(bytes);
        let text = py.text_of(self.codec(encoding).decode(py, &copy)?)?;
        Ok(py.utf8(&newline.incoming(text.bytes(), &state.seen)))
    }

    fn read_rest(&self, py: Py) -> Outcome {
        let state = &self.state;
        let is_narrow = state.ahead.size() == 0 && self.unit_size() == 1;
        let Some(buffer) = self.attached(py)?.downcast::<Buffered>().filter(|_| is_narrow) else {
            return self.fill(py, true).and_then(|_| self.take(py, usize::MAX));
        };
        let bytes = buffer.read_rest(py)?;
        if bytes.len() > 1 && bytes.is_ascii() {
            return Ok(match state.newline.get().incoming(&bytes, &state.seen) {
                std::borrow::Cow::Borrowed(_) => Str::holding(py.vm, bytes, bytes.len()).boxed(),
                changed => py.utf8(&changed),
            });
        }
        state
            .ahead
            .fill(|out| Ok(out.extend_from_slice(&bytes)))
            .and_then(|_| self.take(py, usize::MAX))
    }

    /// How many bytes the next line has, looking at no more than `most` code units.
    fn line_size_by_units(&self, py: Py, most: usize) -> Raises<usize> {
        let (size, newline) = (self.unit_size(), self.state.newline.get());
        let (mut end, mut previous) = (0, 0);
        while end / size < most {
            let Some(unit) = self.unit(py, end)? else { return Ok(self.state.ahead.size()) };
            end += size;
            match (newline, previous, unit) {
                (Newline::Only(&[only]), ..) if unit == u32::from(only) => break,
                (Newline::Only([_, _]), 13, 10) => break,
                (Newline::Only(_), ..) => {}
                (_, _, 13) if end / size < most && self.unit(py, end)? == Some(10) => {}
                (_, _, 10 | 13) => break,
                _ => {}
            }
            previous = unit;
        }
        Ok(end)
    }

    /// `end`, or the next place after it that splits no character.
    fn whole(&self, py: Py, end: usize) -> Raises<usize> {
        let size = self.unit_size();
        let Some(last) = end.checked_sub(size).map(|at| self.unit(py, at)).transpose()?.flatten()
        else {
            return Ok(end);
        };
        Ok(match (self.state.encoding.get(), last) {
            (_, 13)
                if self.state.newline.get() == Newline::Translated
                    && self.unit(py, end)? == Some(10) =>
            {
                end + size
            }
            (Encoding::Wide(2, _), 0xd800..0xdc00) if self.has(py, end + 2)? => end + 2,
            (Encoding::Utf8(_), 0x80..) => {
                let lead = self.state.ahead.unread()[..end]
                    .iter()
                    .rev()
                    .take(4)
                    .zip(1..)
                    .find_map(|(&byte, had)| starts_character(byte).then_some((byte, had)));
                let missing = lead.map_or(0, |(byte, had)| byte.leading_ones().saturating_sub(had));
                let mut whole = end;
                while whole < end + missing as usize
                    && matches!(self.unit(py, whole)?, Some(0x80..0xc0))
                {
                    whole += 1;
                }
                whole
            }
            _ => end,
        })
    }

    /// At most `most` characters, and at most one line if `is_line`.
    fn read_some(&self, py: Py, most: usize, is_line: bool) -> Outcome {
        let (mut out, newline) = (self.state.surplus.take(), self.state.newline.get());
        let mut count = count_characters(&out);
        while count < most && !(is_line && newline.line_end(&out, true).is_some()) {
            let size = if is_line {
                self.line_size_by_units(py, most - count)?
            } else {
                (most - count).saturating_mul(self.unit_size())
            };
            self.has(py, size)?;
            let size = self.whole(py, size.min(self.state.ahead.size()))?;
            if size == 0 {
                break;
            }
            let text = py.text_of(self.take(py, size)?)?;
            out.extend_from_slice(text.bytes());
            count += text.characters;
        }
        if count > most {
            let end = (0..out.len()).filter(|&at| starts_character(out[at])).nth(most);
            self.state.surplus.replace(out.split_off(end.unwrap_or(out.len())));
        }
        Ok(py.utf8(&out))
    }

    pub fn read_line(&self, py: Py, most: usize) -> Outcome {
        self.start_reading(py)?;
        let state = &self.state;
        if most != usize::MAX || self.unit_size() > 1 || !state.surplus.borrow().is_empty() {
            return self.read_some(py, most, true);
        }
        let mut seen = 0;
        loop {
            let end = state.newline.get().line_end(&state.ahead.unread()[seen..], false);
            if let Some(end) = end {
                return self.take(py, seen + end);
            }
            // The last byte may be half of an ending.
            seen = state.ahead.size().saturating_sub(1);
            if !self.fill(py, false)? {
                return self.take(py, usize::MAX);
            }
        }
    }

    fn forget(&self) {
        self.state.ahead.clear();
        self.state.surplus.take();
    }

    /// `text` is a string's bytes.
    pub fn write(&self, py: Py, text: &[u8]) -> Raises<()> {
        let state = &self.state;
        self.check(py, state.writes.get(), "not writable")?;
        if state.ahead.size() > 0 {
            // As in CPython, the text goes after what was read ahead, not to `tell()`.
            self.forget();
        }
        let mut bytes = state.newline.get().outgoing(text);
        let encoding =
            if state.is_at_start.take() { state.declared.get() } else { state.encoding.get() };
        if encoding != UTF8 || has_surrogate(&bytes) {
            bytes = self.codec(encoding).encode(py, py.string(py.vm, &bytes))?.to_vec().into();
        }
        let buffer = self.buffer.get();
        match buffer.downcast::<Buffered>() {
            Some(buffer) => buffer.write(py, &bytes)?,
            None => _ = py.call_method(buffer, "write", &[py.bytes(&bytes)])?,
        }
        if state.flushes_lines.get() && memchr::memchr2(b'\n', b'\r', text).is_some() {
            py.call_method(buffer, "flush", &[])?;
        }
        Ok(())
    }

    fn tell(&self, py: Py) -> Raises<i64> {
        self.check(
            py,
            is_able(py, self.attached(py)?, "seekable")?,
            "underlying stream is not seekable",
        )?;
        let position = py.to_index(py.call_method(self.buffer.get(), "tell", &[])?)?;
        Ok(position.saturating_sub(self.state.ahead.size() as i64))
    }

    fn seek(&self, py: Py, offset: i64, whence: i64) -> Outcome {
        let here = self.tell(py)?;
        let (offset, whence) = match (offset, whence) {
            (0, 1) => (here, 0),
            (0.., 0) | (0, 2) => (offset, whence),
            (_, 0) => raise!(py, ValueError, "negative seek position {offset}"),
            (_, 1) => return Err(unsupported(py, "can't do nonzero cur-relative seeks")),
            (_, 2) => return Err(unsupported(py, "can't do nonzero end-relative seeks")),
            _ => raise!(py, ValueError, "invalid whence ({whence}, should be 0, 1 or 2)"),
        };
        let position =
            py.call_method(self.buffer.get(), "seek", &[py.int(offset), py.int(whence)])?;
        self.forget();
        self.state.is_at_start.set(self.has_mark() && position == py.int(0));
        Ok(position)
    }
}

#[inline]
pub fn has_surrogate(text: &[u8]) -> bool {
    !text.is_ascii() && memchr::memchr_iter(0xed, text).any(|at| text.get(at + 1) >= Some(&0xa0))
}

fn this(a: &Args) -> Gc<TextFile> {
    a.this()
}

fn buffer_attribute(py: Py, a: &Args) -> Outcome {
    py.get_attr(this(a).attached(py)?, a.builtin.def.name())
}

fn buffer_method(py: Py, a: &Args) -> Outcome {
    py.call(buffer_attribute(py, a)?, &[])
}

fn set_flags(py: Py, state: &TextState, values: [Option<Value>; 2]) -> Outcome {
    for (flag, value) in [&state.flushes_lines, &state.writes_through].into_iter().zip(values) {
        flag.set(value.map_or(Ok(flag.get()), |value| py.truth(value))?);
    }
    Ok(py.none)
}

pub static TEXT_WRAPPER: TypeDef = below(&TEXT_BASE, "_io.TextIOWrapper", &[METHODS]);

const METHODS: &[Def] = &[
    def("__new__(cls, *, **)", |py, _| Ok(TextFile::new(py, py.none, "strict").boxed())),
    def(
        "__init__(self, buffer!, encoding=, errors=, newline=, line_buffering=, write_through=)",
        |py, a| {
            let file = this(a);
            file.state.reads.set(is_able(py, a[1], "readable")?);
            file.state.writes.set(is_able(py, a[1], "writable")?);
            file.buffer.set(py.vm, a[1]);
            file.forget();
            file.configure(py, a.given(py, 2), a.given(py, 3), a.optional(4))?;
            set_flags(py, &file.state, [a.optional(5), a.optional(6)])
        },
    ),
    def("reconfigure(self; encoding, errors, newline, line_buffering, write_through)", |py, a| {
        let (file, given) = (this(a), |name| a.keyword(name).filter(|&value| value != py.none));
        let (encoding, errors, newline) =
            (given("encoding"), given("errors"), a.keyword("newline"));
        if file.state.ahead.size() > 0 && encoding.or(errors).or(newline).is_some() {
            return Err(unsupported(
                py,
                "It is not possible to set the encoding or newline of stream after the first read",
            ));
        }
        py.call_method(a.original(), "flush", &[])?;
        file.configure(py, encoding, errors, newline)?;
        set_flags(py, &file.state, [given("line_buffering"), given("write_through")])
    }),
    def("buffer", |_, a| Ok(this(a).buffer.get())),
    def("encoding", |_, a| Ok(this(a).encoding_name.get().boxed())),
    def("errors", |_, a| Ok(this(a).errors.get().boxed())),
    def("newlines", |py, a| Ok(newlines::shown(py, this(a).state.seen.get()))),
    def("line_buffering", |py, a| Ok(py.bool(this(a).state.flushes_lines.get()))),
    def("write_through", |py, a| Ok(py.bool(this(a).state.writes_through.get()))),
    def("mode=", |py, a| {
        a.assigned(py)?.inspect(|&new| this(a).mode.set(py.vm, new));
        Some(this(a).mode.get())
            .filter(|&mode| mode != py.unbound)
            .ok_or_else(|| py.no_attribute(a.original(), py.name("mode")))
    }),
    def("name", buffer_attribute),
    def("closed", |py, a| Ok(py.bool(this(a).is_closed(py)?))),
    def("fileno(self)", buffer_method),
    def("isatty(self)", buffer_method),
    def("readable(self)", buffer_method),
    def("writable(self)", buffer_method),
    def("seekable(self)", buffer_method),
    def("flush(self)", |py, a| this(a).check(py, true, "").and_then(|()| buffer_method(py, a))),
    def("close(self)", |py, a| {
        if this(a).is_closed(py)? {
            return Ok(py.none);
        }
        let flushed = (a[0] != a.original()).then(|| py.call_method(a.original(), "flush", &[]));
        this(a).forget();
        flushed.transpose().and(buffer_method(py, a))
    }),
    def("detach(self)", |py, a| {
        py.call_method(a.original(), "flush", &[])?;
        let buffer = this(a).attached(py)?;
        this(a).buffer.set(py.vm, py.none);
        Ok(buffer)
    }),
    def("read(self, size?)", |py, a| {
        let (file, most) = (this(a), limit(py, a)?);
        file.start_reading(py)?;
        if most != usize::MAX || !file.state.surplus.borrow().is_empty() {
            return file.read_some(py, most, false);
        }
        let text = file.read_rest(py);
        file.forget();
        text
    }),
    def("readline(self, size?)", |py, a| this(a).read_line(py, limit(py, a)?)),
    def("__next__(self)", |py, a| next_line(py, a, || this(a).read_line(py, usize::MAX))),
    def("write(self, text)", |py, a| {
        let text = a.text(py, 1)?;
        this(a).write(py, text.bytes()).map(|()| py.count(text.characters))
    }),
    def("tell(self)", |py, a| Ok(py.int(this(a).tell(py)?))),
    def("seek(self, cookie, whence?)", |py, a| {
        this(a).seek(py, py.to_index(a[1])?, a.int_or(py, 2, 0)?)
    }),
    def("truncate(self, size?)", |py, a| {
        py.call(buffer_attribute(py, a)?, &[a.optional(1).unwrap_or(py.none)])
    }),
    def("__repr__(self)", |py, a| {
        let mut text = format!("<{}", py.type_name(a.original()));
        for name in ["name", "mode", "encoding"] {
            if let Ok(value) = py.get_attr(a.original(), name) {
                text += &format!(" {name}={}", py.show(value)?);
            }
        }
        Ok(py.str(&(text + ">")))
    }),
];
