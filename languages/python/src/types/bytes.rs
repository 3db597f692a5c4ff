//! `bytes` and `bytearray`. Most of their methods are in `text`.

use super::codecs::Codec;
use super::iterators::ITERATOR;
use super::memory_view::MemoryView;
use super::text::{self, Text};
use super::{search, unicode};
use crate::interpreter::iteration::Stage;
use crate::interpreter::stages::BytesIterator;
use crate::objects::byte_array::ByteArray;
use crate::objects::sequences::{Bytes, Slice, position};
use crate::prelude::*;
use crate::protocols::slices::{Selection, Span};

pub static BYTES: TypeDef =
    TypeDef::open("bytes", &[IMMUTABLE, COMMON, text::METHODS, search::METHODS, text::ORDER]);
pub static BYTE_ARRAY: TypeDef =
    TypeDef::open("bytearray", &[MUTABLE, COMMON, text::METHODS, search::METHODS, text::ORDER])
        .unhashable();
static BYTES_ITERATOR: TypeDef = TypeDef::sealed("bytes_iterator", &[ITERATOR]);

impl Py<'_> {
    pub fn byte_array(self, bytes: &[u8]) -> Value {
        ByteArray::holding(self, Array::from_slice(self.vm, bytes)).boxed()
    }

    /// The bytes of anything that has a buffer, as they are now.
    pub fn try_bytes(self, value: Value) -> Raises<Option<Frozen<u8>>> {
        if let Some(bytes) = self.view::<Bytes>(value) {
            Ok(Some(bytes.data))
        } else if let Some(array) = self.view::<ByteArray>(value) {
            Ok(Some(array.contents(self.vm)))
        } else {
            MemoryView::of(self, value)?.map(|view| view.contents(self)).transpose()
        }
    }

    pub fn to_bytes(self, value: Value) -> Raises<Frozen<u8>> {
        self.try_bytes(value)?.ok_or_else(|| {
            error!(
                self,
                TypeError,
                "a bytes-like object is required, not '{}'",
                self.type_name(value)
            )
        })
    }
}

#[inline]
pub fn to_byte(py: Py, value: Value) -> Raises<u8> {
    let int =
        value.as_int().map_or_else(|| Ok(py.to_integer(value)?.as_int()), |int| Ok(Some(int)))?;
    int.and_then(|byte| u8::try_from(byte).ok())
        .ok_or_else(|| error!(py, ValueError, "byte must be in range(0, 256)"))
}

/// What `__bytes__` or a buffer gives.
pub fn converted(py: Py, value: Value) -> Raises<Option<Frozen<u8>>> {
    if value.is::<Bytes>() || value.is::<ByteArray>() {
        return py.try_bytes(value);
    }
    let Some(result) = py.call_special(value, "__bytes__", &[])? else {
        return py.try_bytes(value);
    };
    let bytes = py.view::<Bytes>(result).map(|bytes| Some(bytes.data));
    bytes.ok_or_else(|| {
        error!(
            py,
            TypeError,
            "{}.__bytes__() must return a bytes, not {}",
            py.type_name(value),
            py.type_name(result)
        )
    })
}

/// The bytes of a buffer, or of an iterable of numbers.
pub fn contents_from(py: Py, source: Value) -> Raises<Frozen<u8>> {
    if let Some(bytes) = source.downcast().and_then(|list| plain_bytes(py, list)) {
        return Ok(bytes);
    } else if let Some(bytes) = converted(py, source)? {
        return Ok(bytes);
    } else if py.view::<Str>(source).is_some() || !py.is_iterable(source) {
        raise!(py, TypeError, "cannot convert '{}' object to bytes", py.type_name(source));
    }
    let mut bytes = Vec::new();
    py.each(source, |byte| {
        bytes.push(to_byte(py, byte)?);
        py.affordable(bytes.len(), 1).map(drop)
    })?;
    Ok(Frozen::from_slice(py.vm, &bytes))
}

/// Nothing unless its items are all integers in range.
fn plain_bytes(py: Py, list: Gc<List>) -> Option<Frozen<u8>> {
    let mut all_bits = 0;
    let bytes = Frozen::written(py.vm, list.size(), |out| {
        for (byte, item) in out.iter_mut().zip(list.values()) {
            let int = item.as_int().unwrap_or(-1);
            (*byte, all_bits) = (int as u8, all_bits | int);
        }
    });
    (0..256).contains(&all_bits).then_some(bytes)
}

fn from_arguments(py: Py, a: &Args) -> Raises<Frozen<u8>> {
    match (a.optional(1), a.optional(1).and_then(|source| py.view::<Str>(source))) {
        (_, Some(text)) if a.optional(2).is_some() => {
            Codec::from_arguments(py, a, 2)?.encode(py, text)
        }
        (_, Some(_)) => raise!(py, TypeError, "string argument without an encoding"),
        _ if a.values.len() > 2 => raise!(
            py,
            TypeError,
            "{} without a string argument",
            if a.optional(2).is_some() { "encoding" } else { "errors" }
        ),
        (Some(count), _)
            if py.class_attribute(count, py.name("__bytes__")).is_none()
                && py.try_integer(count)?.is_some() =>
        {
            let count = usize::try_from(py.to_index(count)?)
                .map_err(|_| error!(py, ValueError, "negative count"))?;
            Ok(Frozen::repeated(py.vm, &[0], py.affordable(count, 1)?))
        }
        (source, _) => contents_from(py, source.unwrap_or_else(|| py.bytes(&[]))),
    }
}

fn literal(bytes: &[u8]) -> String {
    let quoted = unicode::quoted(bytes, |rest| (rest[0].into(), 1), |_| false);
    format!("b{}", String::from_utf8_lossy(&quoted))
}

/// The method `hex`, which takes a separator and the size of a group.
pub fn to_hex(py: Py, a: &Args) -> Outcome {
    let (bytes, size) = (py.to_bytes(a[0])?, a.int_or(py, 2, 1)?);
    let write = |group: &[u8], out: &mut [u8]| {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'a' - 10 };
        for (pair, byte) in out.as_chunks_mut().0.iter_mut().zip(group) {
            *pair = [digit(byte >> 4), digit(byte & 15)];
        }
    };
    let Some(separator) = a.optional(1).filter(|_| size != 0) else {
        let text = Frozen::written(py.vm, bytes.len() * 2, |out| write(&bytes, out));
        return Ok(Str::holding(py.vm, text, text.len()).boxed());
    };
    let digits = |group: &[u8]| {
        let mut out = vec![0; group.len() * 2];
        write(group, &mut out);
        out
    };
    let Some(&[separator @ ..128]) = Text::of(py, separator)?.as_deref() else {
        raise!(py, ValueError, "sep must be length 1.")
    };
    let groups: Vec<_> = if size > 0 {
        bytes.rchunks(size as usize).rev().map(digits).collect()
    } else {
        bytes.chunks(size.unsigned_abs() as usize).map(digits).collect()
    };
    Ok(py.utf8(&groups.join(&separator)))
}

fn from_hex(py: Py, a: &Args) -> Outcome {
    let text = Text::of(py, a[1])?.ok_or_else(|| {
        error!(
            py,
            TypeError,
            "fromhex() argument must be str or bytes-like, not {}",
            py.type_name(a[1])
        )
    })?;
    let digit = |at: usize| match text.get(at).map(|&digit| char::from(digit).to_digit(16)) {
        Some(Some(digit)) => Ok(digit as u8),
        Some(None) => {
            raise!(py, ValueError, "non-hexadecimal number found in fromhex() arg at position {at}")
        }
        None => raise!(
            py,
            ValueError,
            "fromhex() arg must contain an even number of hexadecimal digits"
        ),
    };
    let mut are_digits = text.len() % 2 == 0;
    let mut bytes = Frozen::written(py.vm, text.len() / 2, |out| {
        let value = |digit: u8| (digit & 15) + (digit >> 6) * 9;
        for (byte, &[high, low]) in out.iter_mut().zip(text.as_chunks().0) {
            *byte = value(high) << 4 | value(low);
            are_digits &= high.is_ascii_hexdigit() & low.is_ascii_hexdigit();
        }
    });
    if !are_digits {
        let (mut out, mut at) = (Vec::new(), 0);
        while at < text.len() {
            let is_space = text[at].is_ascii_whitespace();
            out.extend((!is_space).then(|| Ok(digit(at)? << 4 | digit(at + 1)?)).transpose()?);
            at += if is_space { 1 } else { 2 };
        }
        bytes = Frozen::from_slice(py.vm, &out);
    }
    py.call(a[0], &[py.bytes_of(bytes)])
}

fn len(a: &Args) -> usize {
    a[0].downcast::<Bytes>().map_or_else(|| this(a).used.get(), |bytes| bytes.data.len())
}

const COMMON: &[Def] = &[
    def("__len__(self)", |py, a| Ok(py.count(len(a)))),
    def("__iter__(self)", |py, a| {
        let base = Stage::of(py, &BYTES_ITERATOR);
        Ok(py.vm.alloc(BytesIterator { base, source: a[0], index: Field::new(0) }).boxed())
    }),
    def("__getitem__(self, key)", |py, a| {
        let (kind, purpose) =
            if a[0].is::<Bytes>() { ("byte", "") } else { ("bytearray", "bytearray ") };
        Ok(match (py.select(a[1], || len(a), kind, purpose)?, a[0].downcast::<ByteArray>()) {
            (Selection::Item(at), Some(array)) => py.int(array.byte(at).into()),
            (Selection::Item(at), None) => py.int(Text::this(py, a)[at].into()),
            (Selection::Items(span), Some(array)) => array.slice(py, span).boxed(),
            (Selection::Items(span), _) => Text::this(py, a).slice(py, span),
        })
    }),
    def("__contains__(self, part)", |py, a| Ok(py.bool(search::find_in(py, a, false)?.is_some()))),
    def("__buffer__(self, flags)", |py, a| Ok(py.or_none(MemoryView::export(py, a[0])?))),
    def("decode(self, encoding=, errors=)", |py, a| {
        Codec::from_arguments(py, a, 1)?.decode(py, &Text::this(py, a))
    }),
    def("hex(self, sep=, bytes_per_sep=)", to_hex),
    def("fromhex(cls, text)", from_hex),
    def("maketrans(from, to)", |py, a| {
        let (from, to, mut table) =
            (py.to_bytes(a[0])?, py.to_bytes(a[1])?, Vec::from_iter(0..=255));
        if from.len() != to.len() {
            raise!(py, ValueError, "maketrans arguments must have same length");
        }
        from.iter().zip(to.iter()).for_each(|(&from, &to)| table[usize::from(from)] = to);
        Ok(py.bytes(&table))
    }),
    def("translate(self, table, delete=)", |py, a| {
        let (table, mut is_kept) =
            (a.given(py, 1).map(|table| py.to_bytes(table)).transpose()?, [true; 256]);
        if table.is_some_and(|table| table.len() != 256) {
            raise!(py, ValueError, "translation table must be 256 characters long");
        }
        a.optional(2)
            .map(|deleted| py.to_bytes(deleted))
            .transpose()?
            .inspect(|deleted| deleted.iter().for_each(|&byte| is_kept[usize::from(byte)] = false));
        let text = Text::this(py, a);
        let kept = text.iter().filter(|&&byte| is_kept[usize::from(byte)]);
        Ok(text.make(
            py,
            &kept
                .map(|&byte| table.map_or(byte, |table| table[usize::from(byte)]))
                .collect::<Vec<_>>(),
        ))
    }),
];

const IMMUTABLE: &[Def] = &[
    def("__new__(cls, source=, encoding=, errors=)", |py, a| match *a.values {
        [_, same] if same.is::<Bytes>() => Ok(same),
        [_, items] if let Some(list) = items.downcast::<List>() => match plain_bytes(py, list) {
            Some(bytes) => Ok(py.bytes_of(bytes)),
            None if list.values().any(|item| item.as_int().is_some_and(|int| int as u64 > 255)) => {
                raise!(py, ValueError, "bytes must be in range(0, 256)")
            }
            None => Ok(py.bytes_of(contents_from(py, items)?)),
        },
        _ => Ok(py.bytes_of(from_arguments(py, a)?)),
    }),
    def("__bytes__(self)", |_, a| Ok(a[0])),
    def("__hash__(self)", |py, a| {
        Ok(py.int(crate::library::string::hash_bytes(&a.this::<Bytes>().data) as i64))
    }),
    def("__getnewargs__(self)", |py, a| Ok(py.tuple(&[a[0]]))),
    def("__repr__(self)", |py, a| Ok(py.str(&literal(&Text::this(py, a))))),
];

fn this(a: &Args) -> Gc<ByteArray> {
    a.this()
}

fn replace_all(py: Py, a: &Args, bytes: &[u8]) -> Outcome {
    this(a).splice(py, 0..len(a), bytes).map(|()| py.none)
}

fn add_to_end(py: Py, a: &Args, bytes: &[u8]) -> Outcome {
    this(a).splice(py, len(a)..len(a), bytes).map(|()| py.none)
}

const MUTABLE: &[Def] = &[
    def("__new__(cls, *, **)", |py, _| Ok(py.byte_array(&[]))),
    def("__init__(self, source=, encoding=, errors=)", |py, a| {
        replace_all(py, a, &from_arguments(py, a)?)
    }),
    def("append(self, byte)", |py, a| add_to_end(py, a, &[to_byte(py, a[1])?])),
    def("extend(self, bytes)", |py, a| add_to_end(py, a, &contents_from(py, a[1])?)),
    def("insert(self, index, byte)", |py, a| {
        let (byte, at) = (
            to_byte(py, a[2])?,
            py.span([py.to_integer(a[1])?, py.none, py.none], || len(a))?.start as usize,
        );
        this(a).splice(py, at..at, &[byte]).map(|()| py.none)
    }),
    def("pop(self, index?)", |py, a| {
        let Some(at) = position(a.int_or(py, 1, -1)?, len(a)) else {
            raise!(
                py,
                IndexError,
                "{}",
                if len(a) == 0 { "pop from empty bytearray" } else { "pop index out of range" }
            );
        };
        let byte = this(a).byte(at);
        this(a).splice(py, at..at + 1, &[]).map(|()| py.int(byte.into()))
    }),
    def("remove(self, byte)", |py, a| {
        let byte = to_byte(py, a[1])?;
        let at = this(a)
            .read(|bytes| memchr::memchr(byte, bytes))
            .ok_or_else(|| error!(py, ValueError, "value not found in bytearray"))?;
        this(a).splice(py, at..at + 1, &[]).map(|()| py.none)
    }),
    def("resize(self, size)", |py, a| {
        let size = usize::try_from(py.to_index(a[1])?)
            .map_err(|_| error!(py, ValueError, "Can only resize to positive sizes"))?;
        this(a)
            .splice(
                py,
                size.min(len(a))..len(a),
                &vec![0; py.affordable(size.saturating_sub(len(a)), 1)?],
            )
            .map(|()| py.none)
    }),
    def("clear(self)", |py, a| replace_all(py, a, &[])),
    def("copy(self)", |py, a| {
        Ok(this(a).slice(py, Span { start: 0, step: 1, len: len(a) }).boxed())
    }),
    def("reverse(self)", |py, a| Ok(py.done(this(a).edit(py.vm, <[u8]>::reverse)))),
    def("__setitem__(self, key, value)", |py, a| {
        if a[1].is::<Slice>() && (py.view::<Str>(a[2]).is_some() || py.as_integer(a[2]).is_some()) {
            raise!(
                py,
                TypeError,
                "can assign only bytes, buffers, or iterables of ints in range(0, 256)"
            );
        }
        let bytes = if a[1].is::<Slice>() {
            contents_from(py, a[2])?
        } else {
            Frozen::from_slice(py.vm, &[to_byte(py, a[2])?])
        };
        let bytes = &*bytes;
        match py.select(a[1], || len(a), "bytearray", "bytearray ")? {
            Selection::Item(at) => this(a).splice(py, at..at + 1, bytes)?,
            Selection::Items(span) if let Some(range) = span.contiguous() => {
                this(a).splice(py, range, bytes)?
            }
            Selection::Items(span) if span.len == bytes.len() => this(a).edit(py.vm, |all| {
                span.positions().zip(bytes).for_each(|(at, &byte)| all[at] = byte)
            }),
            Selection::Items(span) => raise!(
                py,
                ValueError,
                "attempt to assign bytes of size {} to extended slice of size {}",
                bytes.len(),
                span.len
            ),
        }
        Ok(py.none)
    }),
    def("__delitem__(self, key)", |py, a| {
        match py.select(a[1], || len(a), "bytearray", "bytearray ")? {
            Selection::Item(at) => this(a).splice(py, at..at + 1, &[]).map(|()| py.none),
            Selection::Items(span) if let Some(range) = span.contiguous() => {
                this(a).splice(py, range, &[]).map(|()| py.none)
            }
            Selection::Items(span) => replace_all(py, a, &span.others(&Text::this(py, a))),
        }
    }),
    def("__iadd__(self, other)", |py, a| {
        py.try_bytes(a[1])?
            .map_or(Ok(py.not_implemented), |other| add_to_end(py, a, &other).map(|_| a.original()))
    }),
    def("__imul__(self, count)", |py, a| {
        py.repetitions(a[1], || len(a))?.map_or(Ok(py.not_implemented), |count| {
            replace_all(py, a, &Text::this(py, a).repeat(count)).map(|_| a.original())
        })
    }),
    def("__reduce__(self)", |py, a| {
        super::object::reduction(py, a.original(), &[py.bytes(&Text::this(py, a))])
    }),
    def("__repr__(self)", |py, a| {
        Ok(py.str(&format!("{}({})", py.type_name(a.original()), literal(&Text::this(py, a)))))
    }),
];
