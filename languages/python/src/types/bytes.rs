//! `bytes` and `bytearray`. Most of their methods are in `text`.

use super::codecs::Codec;
use super::iterators::{self, ITERATOR};
use super::memory_view::MemoryView;
use super::text::{self, Text};
use super::unicode;
use crate::objects::sequences::{ByteArray, Bytes, Slice, position};
use crate::prelude::*;
use crate::protocols::slices::Selection;

pub static BYTES: TypeDef =
    TypeDef::open("bytes", &[IMMUTABLE, COMMON, text::METHODS, text::ORDER]);
pub static BYTE_ARRAY: TypeDef =
    TypeDef::open("bytearray", &[MUTABLE, COMMON, text::METHODS, text::ORDER]).unhashable();
static BYTES_ITERATOR: TypeDef = TypeDef::sealed("bytes_iterator", &[ITERATOR]);

impl Py<'_> {
    pub fn byte_array(self, bytes: &[u8]) -> Value {
        let (used, storage) =
            (Field::new(bytes.len()), Field::new(Array::from_slice(self.vm, bytes)));
        self.vm
            .alloc(ByteArray {
                base: self.base(&BYTE_ARRAY),
                used,
                storage,
                snapshot: Field::new(None),
                views: Field::new(0),
            })
            .boxed()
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

pub fn to_byte(py: Py, value: Value) -> Raises<u8> {
    py.to_integer(value)?
        .as_int()
        .and_then(|byte| u8::try_from(byte).ok())
        .ok_or_else(|| error!(py, ValueError, "byte must be in range(0, 256)"))
}

/// What `__bytes__` or a buffer gives.
pub fn converted(py: Py, value: Value) -> Raises<Option<Frozen<u8>>> {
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
pub fn contents_from(py: Py, source: Value) -> Raises<Vec<u8>> {
    if let Some(bytes) = converted(py, source)? {
        return Ok(bytes.to_vec());
    } else if py.view::<Str>(source).is_some() || !py.is_iterable(source) {
        raise!(py, TypeError, "cannot convert '{}' object to bytes", py.type_name(source));
    }
    let mut bytes = Vec::new();
    py.each(source, |byte| Ok(bytes.push(to_byte(py, byte)?))).map(|()| bytes)
}

fn from_arguments(py: Py, a: &Args) -> Raises<Vec<u8>> {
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
            Ok(vec![0; py.affordable(count, 1)?])
        }
        (source, _) => source.map_or(Ok(Vec::new()), |source| contents_from(py, source)),
    }
}

fn literal(bytes: &[u8]) -> String {
    let quoted = unicode::quoted(bytes, bytes.iter().map(|&byte| byte.into()), |point| {
        (32..127).contains(&point)
    });
    format!("b{}", String::from_utf8_lossy(&quoted))
}

/// The method `hex`, which takes a separator and the size of a group.
pub fn to_hex(py: Py, a: &Args) -> Outcome {
    let (bytes, size) = (py.to_bytes(a[0])?, a.int_or(py, 2, 1)?);
    let digits = |group: &[u8]| {
        let pair =
            |byte: &u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        group.iter().map(pair).collect::<Vec<_>>().into_flattened()
    };
    let Some(separator) = a.optional(1).filter(|_| size != 0) else {
        return Ok(py.utf8(&digits(&bytes)));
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
    let (mut bytes, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let is_space = text[at].is_ascii_whitespace();
        bytes.extend((!is_space).then(|| Ok(digit(at)? << 4 | digit(at + 1)?)).transpose()?);
        at += if is_space { 1 } else { 2 };
    }
    py.call(a[0], &[py.bytes(&bytes)])
}

fn len(a: &Args) -> usize {
    a[0].downcast::<Bytes>().map_or_else(|| this(a).used.get(), |bytes| bytes.data.len())
}

const COMMON: &[Def] = &[
    def("__len__(self)", |py, a| Ok(py.count(len(a)))),
    def("__iter__(self)", |py, a| {
        Ok(iterators::native(py, &BYTES_ITERATOR, a[0], py.none, |py, this| {
            let index = this.step(py);
            let of_array = |array: Gc<ByteArray>| {
                (index < array.used.get()).then(|| array.storage.get().get(index))
            };
            let byte = this.source.downcast::<Bytes>().map_or_else(
                || of_array(this.source.downcast()?),
                |bytes| bytes.data.get(index).copied(),
            );
            Ok(byte.map(|byte| py.int(byte.into())))
        }))
    }),
    def("__getitem__(self, key)", |py, a| {
        let (kind, purpose) =
            if a[0].is::<Bytes>() { ("byte", "") } else { ("bytearray", "bytearray ") };
        Ok(match (py.select(a[1], || len(a), kind, purpose)?, a[0].downcast::<ByteArray>()) {
            (Selection::Item(at), Some(array)) => py.int(array.storage.get().get(at).into()),
            (Selection::Item(at), None) => py.int(Text::this(py, a)[at].into()),
            (Selection::Items(span), Some(array)) if let Some(range) = span.contiguous() => {
                py.byte_array(&array.storage.get().freeze_part(py.vm, range))
            }
            (Selection::Items(span), _) => Text::this(py, a).slice(py, span),
        })
    }),
    def("__contains__(self, part)", |py, a| {
        Ok(py.bool(text::find(&Text::this(py, a), &Text::this(py, a).sought(py, a)?).is_some()))
    }),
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
        [_, items]
            if items.is::<List>()
                && py.any(items, |item| {
                    Ok(item.as_int().is_some_and(|byte| byte as u64 > 255))
                })? =>
        {
            raise!(py, ValueError, "bytes must be in range(0, 256)")
        }
        _ => Ok(py.bytes(&from_arguments(py, a)?)),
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
        let byte = this(a).storage.get().get(at);
        this(a).splice(py, at..at + 1, &[]).map(|()| py.int(byte.into()))
    }),
    def("remove(self, byte)", |py, a| {
        let at = memchr::memchr(to_byte(py, a[1])?, &Text::this(py, a))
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
    def("copy(self)", |py, a| Ok(py.byte_array(&Text::this(py, a)))),
    def("reverse(self)", |py, a| {
        replace_all(py, a, &Text::this(py, a).iter().rev().copied().collect::<Vec<_>>())
    }),
    def("__setitem__(self, key, value)", |py, a| {
        if a[1].is::<Slice>() && (py.view::<Str>(a[2]).is_some() || py.as_integer(a[2]).is_some()) {
            raise!(
                py,
                TypeError,
                "can assign only bytes, buffers, or iterables of ints in range(0, 256)"
            );
        }
        let bytes =
            if a[1].is::<Slice>() { contents_from(py, a[2])? } else { vec![to_byte(py, a[2])?] };
        match py.select(a[1], || len(a), "bytearray", "bytearray ")? {
            Selection::Item(at) => this(a).splice(py, at..at + 1, &bytes)?,
            Selection::Items(span) if let Some(range) = span.contiguous() => {
                this(a).splice(py, range, &bytes)?
            }
            Selection::Items(span) if span.len == bytes.len() => span
                .positions()
                .zip(bytes)
                .for_each(|(at, byte)| this(a).storage.get().set(py.vm, at, byte)),
            Selection::Items(span) => raise!(
                py,
                ValueError,
                "attempt to assign bytes of size {} to extended slice of size {}",
                bytes.len(),
                span.len
            ),
        }
        Ok(py.done(this(a).snapshot.set(py.vm, None)))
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
