//! `memoryview`, in one dimension, and the items that a buffer can hold.

use super::iterators::{self, ITERATOR};
use crate::bytecode::Comparison;
use crate::modules::array::object::{Kind, TypedArray};
use crate::modules::packing::layout::{bits_of, float_of};
use crate::objects::byte_array::ByteArray;
use crate::objects::sequences::Bytes;
use crate::prelude::*;
use crate::protocols::slices::{Selection, Span};

/// A kind of number in the machine's byte order, by its letter in `struct`.
#[derive(Clone, Copy, PartialEq)]
pub struct Format(pub u8);

impl Format {
    pub fn named(name: &[u8]) -> Option<Format> {
        matches!(name, [letter] | [b'@', letter] if b"cbB?hHiIlLqQnNefd".contains(letter))
            .then(|| Format(name[name.len() - 1]))
    }

    pub fn size(self) -> usize {
        match self.0.to_ascii_lowercase() {
            b'c' | b'b' | b'?' => 1,
            b'h' | b'e' => 2,
            b'i' | b'f' => 4,
            _ => 8,
        }
    }

    /// The value whose bytes are the low ones of `bits`.
    pub fn unpack(self, py: Py, bits: u64) -> Value {
        let unused = 64 - 8 * self.size();
        match self.0 {
            b'c' => py.bytes(&[bits as u8]),
            b'?' => py.bool(bits != 0),
            b'e' | b'f' | b'd' => float_of(self.size(), bits).boxed(),
            b'a'.. => py.int((bits << unused) as i64 >> unused),
            _ => i64::try_from(bits).map_or_else(|_| py.big(bits), |int| py.int(int)),
        }
    }

    /// Nothing if `value` is out of range.
    pub fn pack(self, py: Py, value: Value) -> Raises<Option<u64>> {
        Ok(match self.0 {
            b'c' => Some(py.to_bytes(value)?)
                .filter(|bytes| bytes.len() == 1)
                .map(|bytes| bytes[0].into()),
            b'?' => Some(py.truth(value)?.into()),
            b'e' | b'f' | b'd' => Some(bits_of(self.size(), py.to_float(value)?)),
            _ => {
                let (int, span) = (py.to_integer(value)?, 1_i128 << (8 * self.size()));
                let range = if self.0.is_ascii_lowercase() { -span / 2..span / 2 } else { 0..span };
                int.as_int()
                    .map(i128::from)
                    .or_else(|| super::int::digits(int).try_into().ok())
                    .filter(|int| range.contains(int))
                    .map(|int| int as u64)
            }
        })
    }
}

#[class]
pub struct MemoryView {
    base: Obj,
    /// `bytes`, a `bytearray` or an array.
    store: Value,
    /// The object that it is a view of.
    owner: Value,
    pub is_read_only: bool,
    /// Whether it keeps `store` from being resized.
    is_counted: Field<bool>,
    is_released: Field<bool>,
    #[native]
    format: Format,
    /// Where in `store` the first byte of each item is.
    #[native]
    span: Span,
}

/// Does something with the count of the views of a store that can be resized.
fn with_count(store: Value, work: impl Fn(&Field<usize>)) {
    if let Some(array) = store.downcast::<ByteArray>() {
        work(&array.views);
    } else if let Some(array) = store.downcast::<TypedArray>() {
        work(&array.views);
    }
}

impl MemoryView {
    fn new(
        py: Py,
        store: Value,
        owner: Value,
        format: Format,
        span: Span,
        is_read_only: bool,
    ) -> Gc<MemoryView> {
        py.vm.alloc(MemoryView {
            base: py.base(&MEMORY_VIEW),
            store,
            owner,
            is_read_only,
            is_counted: Field::new(false),
            is_released: Field::new(false),
            format,
            span,
        })
    }

    /// Makes it fit for guest code, which may keep it.
    fn counted(&self, py: Py) -> Gc<MemoryView> {
        with_count(self.store, |views| {
            views.set(py.vm, views.get() + 1);
            self.is_counted.set(py.vm, true);
            py.finalise_later(self.gc());
        });
        self.gc()
    }

    /// An uncounted view of `bytes`, a `bytearray` or an array.
    fn of_store(py: Py, object: Value) -> Option<Gc<MemoryView>> {
        let store = py.plain(object);
        let (format, size) = if let Some(array) = store.downcast::<TypedArray>() {
            (Format::named(array.code.as_bytes()), array.size() * array.width)
        } else if let Some(array) = store.downcast::<ByteArray>() {
            (None, array.used.get())
        } else {
            (None, store.downcast::<Bytes>()?.data.len())
        };
        let format = format.unwrap_or(Format(b'B'));
        let span = Span { start: 0, step: format.size() as i64, len: size / format.size() };
        Some(MemoryView::new(py, store, object, format, span, store.is::<Bytes>()))
    }

    /// A view of `bytes`, a `bytearray` or an array.
    pub fn export(py: Py, object: Value) -> Raises<Option<Gc<MemoryView>>> {
        if let Some(array) = py.view::<TypedArray>(object)
            && matches!(array.kind, Kind::Character | Kind::Complex)
        {
            let code = array.code;
            raise!(
                py,
                NotImplementedError,
                "twpy does not support memory views of format '{code}'"
            );
        }
        Ok(MemoryView::of_store(py, object).map(|view| view.counted(py)))
    }

    /// Like [`MemoryView::of`], for a native that is done with it before any guest code runs.
    pub fn borrowed(py: Py, object: Value) -> Raises<Option<Gc<MemoryView>>> {
        MemoryView::of_store(py, object)
            .map_or_else(|| MemoryView::of(py, object), |view| Ok(Some(view)))
    }

    /// `object` itself, or what its `__buffer__` gives.
    pub fn of(py: Py, object: Value) -> Raises<Option<Gc<MemoryView>>> {
        // An array's bytes can be reached safely after it has shrunk, so its view need not count.
        if py.view::<TypedArray>(object).is_some() {
            return Ok(MemoryView::of_store(py, object));
        }
        let view = if object.is::<MemoryView>() {
            Some(object)
        } else {
            py.call_special(object, "__buffer__", &[py.int(0)])?
        };
        let Some(view) = view else { return Ok(None) };
        view.downcast::<MemoryView>()
            .ok_or_else(|| error!(py, TypeError, "__buffer__ returned non-memoryview object"))?
            .checked(py)
            .map(Some)
    }

    fn checked(&self, py: Py) -> Raises<Gc<MemoryView>> {
        if self.is_released.get() {
            raise!(py, ValueError, "operation forbidden on released memoryview object");
        }
        Ok(self.gc())
    }

    fn like(&self, py: Py, format: Format, span: Span, is_read_only: bool) -> Outcome {
        Ok(MemoryView::new(
            py,
            self.store,
            self.owner,
            format,
            span,
            self.is_read_only || is_read_only,
        )
        .counted(py)
        .boxed())
    }

    pub fn is_contiguous(&self) -> bool {
        self.span.step == self.format.size() as i64 || self.span.len <= 1
    }

    fn byte(&self, at: usize) -> u8 {
        self.store
            .downcast::<ByteArray>()
            .map(|array| array.byte(at))
            .or_else(|| Some(self.store.downcast::<Bytes>()?.data[at]))
            .or_else(|| Some(self.store.downcast::<TypedArray>()?.byte(at)))
            .unwrap_or_default()
    }

    fn item(&self, py: Py, index: usize) -> Value {
        let start = self.span.at(index);
        self.format.unpack(
            py,
            (start..start + self.format.size())
                .rev()
                .fold(0, |bits, at| bits << 8 | u64::from(self.byte(at))),
        )
    }

    fn places(&self, span: Span) -> impl Iterator<Item = usize> {
        span.positions().flat_map(|start| start..start + self.format.size())
    }

    pub fn contents(&self, py: Py) -> Raises<Frozen<u8>> {
        if self.is_contiguous() && self.span.len > 0 {
            return Ok(self.read(py, 0, self.size()));
        }
        let bytes: Vec<_> = self.places(self.span).map(|at| self.byte(at)).collect();
        Ok(Frozen::from_slice(py.vm, &bytes))
    }

    /// `len` of its bytes from `offset` on. It has so many, and is contiguous.
    pub fn read(&self, py: Py, offset: usize, len: usize) -> Frozen<u8> {
        let start = if len == 0 { 0 } else { self.span.start as usize + offset };
        let whole = |array: &Gc<TypedArray>| array.size() * array.width == len;
        if let Some(bytes) = self.store.downcast::<Bytes>() {
            Frozen::from_slice(py.vm, &bytes.data[start..start + len])
        } else if let Some(array) = self.store.downcast::<ByteArray>() {
            array.frozen_part(py.vm, start..start + len)
        } else if let Some(array) = self.store.downcast::<TypedArray>().filter(whole) {
            array.contents(py.vm)
        } else {
            Frozen::from_fn(py.vm, len, 0, |index| self.byte(start + index))
        }
    }

    fn part(&self, span: Span) -> Span {
        Span {
            start: self.span.start + span.start * self.span.step,
            step: span.step.saturating_mul(self.span.step),
            len: span.len,
        }
    }

    /// Overwrites its bytes from `offset` on, as far as they go, and says how many that were.
    pub fn overwrite(&self, py: Py, offset: usize, bytes: &[u8]) -> Raises<usize> {
        if self.is_contiguous() {
            let start = self.span.start.max(0) as usize;
            if let Some(array) = self.store.downcast::<ByteArray>().filter(|_| !self.is_read_only) {
                self.checked(py)?;
                let (start, count) =
                    (start + offset, bytes.len().min(self.size().saturating_sub(offset)));
                if count > 0 {
                    array.edit(py.vm, |all| all[start..][..count].copy_from_slice(&bytes[..count]));
                }
                return Ok(count);
            }
            return self.write(py, (start..start + self.size()).skip(offset), bytes);
        }
        self.write(py, self.places(self.span).skip(offset), bytes)
    }

    fn write(&self, py: Py, places: impl Iterator<Item = usize>, bytes: &[u8]) -> Raises<usize> {
        self.checked(py)?;
        if let Some(array) = self.store.downcast::<TypedArray>().filter(|_| !self.is_read_only) {
            return Ok(places
                .zip(bytes)
                .map(|(at, &byte)| array.set_byte(py.vm, at, byte))
                .count());
        }
        let array = self
            .store
            .downcast::<ByteArray>()
            .filter(|_| !self.is_read_only)
            .ok_or_else(|| error!(py, TypeError, "cannot modify read-only memory"))?;
        Ok(places.zip(bytes).map(|(at, &byte)| array.set_byte(py.vm, at, byte)).count())
    }

    pub fn size(&self) -> usize {
        self.span.len * self.format.size()
    }

    pub fn release(&self, py: Py) {
        if self.is_counted.get() && !self.is_released.get() {
            with_count(self.store, |views| views.set(py.vm, views.get() - 1));
        }
        self.is_released.set(py.vm, true);
    }
}

fn this(py: Py, a: &Args) -> Raises<Gc<MemoryView>> {
    a.this::<MemoryView>().checked(py)
}

fn select(py: Py, view: Gc<MemoryView>, key: Value) -> Raises<Selection> {
    py.select(key, || view.span.len, "memoryview", "").map_err(|raised| {
        if raised.is_a(py, &super::exceptions::IndexError) {
            error!(py, IndexError, "index out of bounds on dimension 1")
        } else {
            raised
        }
    })
}

fn items(py: Py, view: Gc<MemoryView>) -> Value {
    py.list_of(py.vm, Array::from_fn(py.vm, view.span.len, py.none, |index| view.item(py, index)))
        .boxed()
}

fn release(py: Py, a: &Args) -> Outcome {
    Ok(py.done(a.this::<MemoryView>().release(py)))
}

static MEMORY_ITERATOR: TypeDef = TypeDef::sealed("memory_iterator", &[ITERATOR]);

pub static MEMORY_VIEW: TypeDef = TypeDef::sealed(
    "memoryview",
    &[
        super::GENERIC,
        &[
            def("__new__(cls, object!)", |py, a| match (MemoryView::export(py, a[1])?, a[1]) {
                (Some(view), _) => Ok(view.boxed()),
                (_, object) if let Some(view) = MemoryView::of(py, object)? => {
                    let copy = view.like(py, view.format, view.span, false);
                    // The view of a built-in is not seen by anything else.
                    (!object.is::<MemoryView>() && object.is::<Obj>()).then(|| view.release(py));
                    copy
                }
                (_, object) => raise!(
                    py,
                    TypeError,
                    "memoryview: a bytes-like object is required, not '{}'",
                    py.type_name(object)
                ),
            }),
            def("__len__(self)", |py, a| Ok(py.count(this(py, a)?.span.len))),
            def("__iter__(self)", |py, a| {
                Ok(iterators::indexing(py, &MEMORY_ITERATOR, this(py, a)?.boxed()))
            }),
            def("__getitem__(self, key)", |py, a| {
                match (this(py, a)?, select(py, this(py, a)?, a[1])?) {
                    (view, Selection::Item(index)) => Ok(view.checked(py)?.item(py, index)),
                    (view, Selection::Items(span)) => {
                        view.checked(py)?.like(py, view.format, view.part(span), false)
                    }
                }
            }),
            def("__setitem__(self, key, value)", |py, a| {
                let view = this(py, a)?;
                view.write(py, [].into_iter(), &[])?;
                let (span, bytes) = match select(py, view, a[1])? {
                    Selection::Item(index) => {
                        let bits = view.format.pack(py, a[2])?.ok_or_else(|| {
                            error!(
                                py,
                                ValueError,
                                "memoryview: invalid value for format '{}'",
                                view.format.0 as char
                            )
                        })?;
                        (
                            Span { start: index as i64, step: 1, len: 1 },
                            Frozen::from_slice(py.vm, &bits.to_le_bytes()[..view.format.size()]),
                        )
                    }
                    Selection::Items(span) => (span, py.to_bytes(a[2])?),
                };
                if bytes.len() != span.len * view.format.size() {
                    raise!(
                        py,
                        ValueError,
                        "memoryview assignment: lvalue and rvalue have different structures"
                    );
                }
                view.write(py, view.places(view.part(span)), &bytes).map(|_| py.none)
            }),
            def("__eq__(self, other)", |py, a| match (this(py, a), MemoryView::of(py, a[1])) {
                (Ok(own), Ok(Some(other))) => {
                    py.compare(Comparison::Equal, items(py, own), items(py, other))
                }
                (_, Ok(None)) => Ok(py.not_implemented),
                _ => Ok(py.bool(a[0] == a[1])),
            }),
            def("__hash__(self)", |py, a| match this(py, a)? {
                view if view.is_read_only => Ok(
                    py.int(py.hash(view.owner).and(py.hash(py.bytes(&view.contents(py)?)))? as i64)
                ),
                _ => raise!(py, ValueError, "cannot hash writable memoryview object"),
            }),
            def("__enter__(self)", |py, a| Ok(this(py, a)?.boxed())),
            def("__exit__(self, *)", release),
            def("__del__(self)", release),
            def("release(self)", release),
            def("__buffer__(self, flags)", |py, a| {
                this(py, a).and_then(|view| view.like(py, view.format, view.span, false))
            }),
            def("__repr__(self)", |py, a| {
                Ok(py.str(&format!(
                    "<{}memory at {:#x}>",
                    if this(py, a).is_ok() { "" } else { "released " },
                    a[0].word()
                )))
            }),
            def("tobytes(self, order=)", |py, a| Ok(py.bytes_of(this(py, a)?.contents(py)?))),
            def("tolist(self)", |py, a| Ok(items(py, this(py, a)?))),
            def("hex(self, sep=, bytes_per_sep=)", super::bytes::to_hex),
            def("count(self, item)", |py, a| {
                py.call_method(items(py, this(py, a)?), "count", &a.values[1..])
            }),
            def("index(self, item, start?, stop?)", |py, a| {
                py.call_method(items(py, this(py, a)?), "index", &a.values[1..])
            }),
            def("toreadonly(self)", |py, a| {
                this(py, a).and_then(|view| view.like(py, view.format, view.span, true))
            }),
            def("cast(self, format!, shape=)", |py, a| {
                let (view, Some(format)) = (this(py, a)?, Format::named(a.text(py, 1)?.bytes()))
                else {
                    raise!(
                        py,
                        ValueError,
                        "memoryview: destination format must be a native single character format prefixed with an optional '@'"
                    );
                };
                if a.optional(2).map_or(Ok(1), |shape| py.length(shape))? != 1 {
                    raise!(
                        py,
                        NotImplementedError,
                        "twpy does not support memory views of several dimensions"
                    );
                } else if !view.is_contiguous() || view.format.size().min(format.size()) > 1 {
                    raise!(
                        py,
                        TypeError,
                        "memoryview: casts are restricted to C-contiguous views, and to or from bytes"
                    );
                } else if !view.size().is_multiple_of(format.size()) {
                    raise!(py, TypeError, "memoryview: length is not a multiple of itemsize");
                }
                view.like(
                    py,
                    format,
                    Span {
                        start: view.span.start,
                        step: format.size() as i64,
                        len: view.size() / format.size(),
                    },
                    false,
                )
            }),
            def("obj", |py, a| Ok(this(py, a)?.owner)),
            def("readonly", |py, a| Ok(py.bool(this(py, a)?.is_read_only))),
            def("format", |py, a| Ok(py.utf8(&[this(py, a)?.format.0]))),
            def("itemsize", |py, a| Ok(py.count(this(py, a)?.format.size()))),
            def("nbytes", |py, a| Ok(py.count(this(py, a)?.size()))),
            def("ndim", |py, a| this(py, a).map(|_| py.int(1))),
            def("shape", |py, a| Ok(py.tuple(&[py.count(this(py, a)?.span.len)]))),
            def("strides", |py, a| Ok(py.tuple(&[py.int(this(py, a)?.span.step)]))),
            def("suboffsets", |py, a| this(py, a).map(|_| py.tuple(&[]))),
            def("contiguous", |py, a| Ok(py.bool(this(py, a)?.is_contiguous()))),
            def("c_contiguous", |py, a| Ok(py.bool(this(py, a)?.is_contiguous()))),
            def("f_contiguous", |py, a| Ok(py.bool(this(py, a)?.is_contiguous()))),
        ],
    ],
);
