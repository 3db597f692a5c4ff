//! `array`.

pub mod object;
mod storage;

use crate::bytecode::Comparison;
use crate::objects::byte_array::ByteArray;
use crate::objects::sequences::{Bytes, Slice, position};
use crate::prelude::*;
use crate::protocols::hashing::comparisons;
use crate::protocols::slices::{Selection, Span};
use crate::types::codecs::Codec;
use crate::types::iterators::{self, ITERATOR};
use crate::types::memory_view::MemoryView;
use object::{CODES, Kind, TypedArray};
use std::ops::Range;
use storage::Storage;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    let codes = py.tuple(&CODES.map(|code| py.str(code.0)));
    py.define_classes(attributes, &[&ARRAY]);
    Ok(py.define_values(
        attributes,
        &[("ArrayType", py.class(&ARRAY).boxed()), ("typecodes", codes)],
    ))
}

static ARRAY: TypeDef = TypeDef::open(
    "array.array",
    &[METHODS, CONVERSIONS, comparisons!(compare), crate::types::GENERIC],
)
.unhashable();
static ARRAY_ITERATOR: TypeDef = TypeDef::sealed("array.arrayiterator", &[ITERATOR]);

fn this(a: &Args) -> Gc<TypedArray> {
    a.this()
}

impl TypedArray {
    fn part(&self, py: Py, span: Span) -> Gc<TypedArray> {
        self.like(py, self.storage.get().selected(py.vm, span))
    }

    fn first(&self, py: Py, len: usize) -> Gc<TypedArray> {
        self.part(py, Span { start: 0, step: 1, len })
    }

    fn append_all(&self, py: Py, source: Storage, len: usize) -> Raises<()> {
        self.splice(py, self.size()..self.size(), source, len)
    }

    fn append_bytes(&self, py: Py, bytes: &[u8]) -> Raises<()> {
        if !bytes.len().is_multiple_of(self.width) {
            raise!(py, ValueError, "bytes length not a multiple of item size");
        }
        let items = Storage::from_bytes(py.vm, self.width, bytes);
        if self.size() > 0 || self.views.get() > 0 {
            return self.append_all(py, items, items.capacity());
        }
        self.storage.set(py.vm, items);
        Ok(self.used.set(py.vm, items.capacity()))
    }

    fn extend(&self, py: Py, iterable: Value) -> Raises<()> {
        match py.view::<TypedArray>(iterable) {
            Some(other) if other.code == self.code => {
                self.append_all(py, other.storage.get(), other.size())
            }
            Some(_) => raise!(py, TypeError, "can only extend with array of same kind"),
            None => py.each(iterable, |item| self.append(py, item)),
        }
    }

    fn codec(&self, py: Py, method: &str) -> Raises<Codec> {
        if self.kind != Kind::Character {
            raise!(
                py,
                ValueError,
                "{method}() may only be called on unicode type arrays ('u' or 'w')"
            );
        }
        Codec::named(py, "utf-32-le", "surrogatepass")
    }

    fn append_text(&self, py: Py, text: Gc<Str>) -> Raises<()> {
        self.append_bytes(py, &self.codec(py, "fromunicode")?.encode(py, text)?)
    }

    fn as_text(&self, py: Py) -> Outcome {
        self.codec(py, "tounicode")?.decode(py, &self.contents(py.vm))
    }

    fn as_list(&self, py: Py) -> Raises<Gc<List>> {
        let items = Array::new(py.vm, py.affordable(self.size(), 8)?, py.none);
        for index in 0..items.len() {
            items.set(py.vm, index, self.item(py, index)?.unwrap_or(py.none));
        }
        Ok(py.list_of(py.vm, items))
    }

    fn find(&self, py: Py, range: Range<usize>, wanted: Value) -> Raises<Option<usize>> {
        for index in range {
            match self.item(py, index)? {
                Some(item) if !are_equal(py, item, wanted)? => {}
                item => return Ok(item.map(|_| index)),
            }
        }
        Ok(None)
    }

    fn select(&self, py: Py, key: Value, purpose: &str) -> Raises<Selection> {
        let key = if key.is::<Slice>() { Some(key) } else { py.try_integer(key)? };
        let key = key.ok_or_else(|| error!(py, TypeError, "array indices must be integers"))?;
        py.select(key, || self.size(), "array", purpose)
    }

    fn delete(&self, py: Py, span: Span) -> Raises<()> {
        if let Some(range) = span.contiguous() {
            return self.reshape(py, range, 0);
        }
        let kept = span.others(&(0..self.size()).collect::<Vec<_>>());
        let (old, new) = (self.storage.get(), self.storage.get().with_capacity(py.vm, kept.len()));
        kept.iter().enumerate().for_each(|(to, &from)| new.store(py.vm, to, old.bits_at(from)));
        self.splice(py, 0..self.size(), new, kept.len())
    }

    fn repeated(&self, py: Py, count: Value) -> Raises<Option<Storage>> {
        Ok(py.repetitions(count, || self.size() * self.width)?.map(|count| {
            let (mut filled, total) = (self.size(), self.size() * count);
            let storage = self.storage.get().with_capacity(py.vm, total);
            while filled < total {
                storage.copy_in(py.vm, filled, storage, 0..filled.min(total - filled));
                filled *= 2;
            }
            storage
        }))
    }
}

/// Items have no identity, so a NaN equals none.
#[inline]
fn are_equal(py: Py, item: Value, other: Value) -> Raises<bool> {
    Ok(!item.as_float().is_some_and(f64::is_nan) && py.equal(item, other)?)
}

fn new(py: Py, a: &Args) -> Outcome {
    let Some(name) = py.view::<Str>(a[1]) else {
        raise!(py, TypeError, "array() argument 1 must be str, not {}", py.type_name(a[1]));
    };
    let Some(&code) = CODES.iter().find(|code| code.0.as_bytes() == name.bytes()) else {
        raise!(
            py,
            ValueError,
            "bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, e, f, d, Zf or Zd)"
        );
    };
    if a.keywords.is_some() && a[0] == py.class(&ARRAY).boxed() {
        raise!(py, TypeError, "array.array() takes no keyword arguments");
    }
    let array = TypedArray::new(py, code, Storage::from_bytes(py.vm, code.2, &[]));
    let Some(source) = a.optional(2) else { return Ok(array.boxed()) };
    let (text, other) = (py.view::<Str>(source), py.view::<TypedArray>(source));
    let is_textual = text.is_some() || other.is_some_and(|other| other.kind == Kind::Character);
    if is_textual && array.kind != Kind::Character {
        let found = if text.is_some() { "str" } else { "unicode array" };
        raise!(
            py,
            TypeError,
            "cannot use a {found} to initialize an array with typecode '{}'",
            code.0
        );
    } else if let Some(text) = text {
        array.append_text(py, text)?;
    } else if py.view::<Bytes>(source).is_some() || py.view::<ByteArray>(source).is_some() {
        array.append_bytes(py, &py.to_bytes(source)?)?;
    } else if let Some(other) = other.filter(|other| other.code == code.0) {
        return Ok(other.first(py, other.size()).boxed());
    } else {
        let expected = crate::interpreter::operators::plain_length(source).unwrap_or(0);
        array.storage.set(py.vm, array.storage.get().with_capacity(py.vm, expected));
        py.each(source, |item| array.append(py, item))?;
    }
    Ok(array.boxed())
}

/// The other operand of `array`, which must have the same type code.
fn same_kind(
    py: Py,
    array: Gc<TypedArray>,
    other: Value,
    verb: &str,
    to: &str,
) -> Raises<Gc<TypedArray>> {
    match py.view::<TypedArray>(other) {
        Some(other) if other.code == array.code => Ok(other),
        Some(_) => raise!(py, TypeError, "bad argument type for built-in operation"),
        None => {
            raise!(py, TypeError, "can only {verb} array (not \"{}\"){to}", py.type_name(other))
        }
    }
}

fn set_item(py: Py, a: &Args) -> Outcome {
    let array = this(a);
    let span = match array.select(py, a[1], "array assignment ")? {
        Selection::Items(span) => span,
        Selection::Item(at) => {
            let bits = array.converted(py, a[2])?;
            if at >= array.size() {
                raise!(py, IndexError, "array assignment index out of range");
            }
            return Ok(py.done(array.storage.get().store(py.vm, at, bits)));
        }
    };
    let other = same_kind(py, array, a[2], "assign", " to array slice")?;
    let other = if other == array { other.first(py, other.size()) } else { other };
    let (source, len) = (other.storage.get(), other.size());
    if let Some(range) = span.contiguous() {
        array.splice(py, range, source, len)?;
    } else if len == 0 {
        array.delete(py, span)?;
    } else if len == span.len {
        (0..len).for_each(|at| array.storage.get().store(py.vm, span.at(at), source.bits_at(at)));
    } else {
        raise!(
            py,
            ValueError,
            "attempt to assign array of size {len} to extended slice of size {}",
            span.len
        );
    }
    Ok(py.none)
}

fn multiply(py: Py, a: &Args) -> Outcome {
    let storage = this(a).repeated(py, a[1])?;
    Ok(storage.map_or(py.not_implemented, |storage| this(a).like(py, storage).boxed()))
}

fn compare(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    let Some((a, b)) = py.view::<TypedArray>(this).zip(py.view::<TypedArray>(other)) else {
        return Ok(py.not_implemented);
    };
    let (first, second, common) = (a.storage.get(), b.storage.get(), a.size().min(b.size()));
    if comparison.is_equality() && a.size() != b.size() {
        return Ok(py.bool(comparison == Comparison::NotEqual));
    }
    let is_bitwise = a.code == b.code && !matches!(a.kind, Kind::Float | Kind::Complex);
    for index in (0..common).filter(|&at| !is_bitwise || first.bits_at(at) != second.bits_at(at)) {
        if let Some((x, y)) = a.item(py, index)?.zip(b.item(py, index)?)
            && !are_equal(py, x, y)?
        {
            return py.compare(comparison, x, y);
        }
    }
    Ok(py.bool(comparison.holds(a.size(), b.size())))
}

const METHODS: &[Def] = &[
    def("__new__(cls, typecode, initializer?; **)", new),
    def("typecode", |py, a| Ok(py.str(this(a).code))),
    def("itemsize", |py, a| Ok(py.count(this(a).width))),
    def("append(self, item)", |py, a| Ok(py.done(this(a).append(py, a[1])?))),
    def("extend(self, iterable)", |py, a| Ok(py.done(this(a).extend(py, a[1])?))),
    def("insert(self, index, item)", |py, a| {
        let index = py.to_index(a[1])?;
        let at = if index < 0 { (index + this(a).size() as i64).max(0) } else { index };
        Ok(py.done(this(a).insert(py, at as usize, a[2])?))
    }),
    def("pop(self, index?)", |py, a| match position(a.int_or(py, 1, -1)?, this(a).size()) {
        Some(at) => {
            let item = this(a).item(py, at)?.unwrap_or(py.none);
            this(a).reshape(py, at..at + 1, 0).map(|()| item)
        }
        None if this(a).size() == 0 => raise!(py, IndexError, "pop from empty array"),
        None => raise!(py, IndexError, "pop index out of range"),
    }),
    def("remove(self, item)", |py, a| match this(a).find(py, 0..usize::MAX, a[1])? {
        Some(at) if at < this(a).size() => Ok(py.done(this(a).reshape(py, at..at + 1, 0)?)),
        _ => raise!(py, ValueError, "array.remove(x): x not in array"),
    }),
    def("index(self, item, start?, stop?)", |py, a| {
        (this(a).find(py, py.bounds(a, 2, this(a).size())?, a[1])?.map(|index| py.count(index)))
            .ok_or_else(|| error!(py, ValueError, "array.index(x): x not in array"))
    }),
    def("count(self, item)", |py, a| {
        let (mut count, mut start) = (0, 0);
        while let Some(found) = this(a).find(py, start..usize::MAX, a[1])? {
            (count, start) = (count + 1, found + 1);
        }
        Ok(py.int(count))
    }),
    def("clear(self)", |py, a| Ok(py.done(this(a).reshape(py, 0..this(a).size(), 0)?))),
    def("reverse(self)", |py, a| {
        Ok(py.done(this(a).storage.get().reverse_first(py.vm, this(a).size())))
    }),
    def("byteswap(self)", |py, a| {
        let (array, storage) = (this(a), this(a).storage.get());
        let bits = 8 * array.width;
        for index in 0..array.size() {
            let swapped = storage.bits_at(index).swap_bytes() >> (128 - bits);
            // The parts of a complex number keep their order.
            let parted = swapped >> (bits / 2) | swapped << (bits / 2);
            storage.store(py.vm, index, if array.kind == Kind::Complex { parted } else { swapped });
        }
        Ok(py.none)
    }),
    def("__len__(self)", |py, a| Ok(py.count(this(a).size()))),
    def("__iter__(self)", |py, a| {
        Ok(iterators::native(py, &ARRAY_ITERATOR, a[0], py.none, |py, this| {
            this.source
                .downcast::<TypedArray>()
                .map_or(Ok(None), |array| array.item(py, this.step(py)))
        }))
    }),
    def("__contains__(self, item)", |py, a| {
        Ok(py.bool(this(a).find(py, 0..usize::MAX, a[1])?.is_some()))
    }),
    def("__getitem__(self, key)", |py, a| match this(a).select(py, a[1], "array ")? {
        Selection::Item(at) => Ok(this(a).item(py, at)?.unwrap_or(py.none)),
        Selection::Items(span) => Ok(this(a).part(py, span).boxed()),
    }),
    def("__setitem__(self, key, value)", set_item),
    def("__delitem__(self, key)", |py, a| match this(a).select(py, a[1], "array assignment ")? {
        Selection::Item(at) => Ok(py.done(this(a).reshape(py, at..at + 1, 0)?)),
        Selection::Items(span) => Ok(py.done(this(a).delete(py, span)?)),
    }),
    def("__add__(self, other)", |py, a| {
        let (own, other) = (this(a), same_kind(py, this(a), a[1], "append", " to array")?);
        let total = py.affordable(own.size() + other.size(), own.width)?;
        let storage = own.storage.get().with_capacity(py.vm, total);
        storage.copy_in(py.vm, own.size(), other.storage.get(), 0..other.size());
        Ok(own.like(py, storage).boxed())
    }),
    def("__iadd__(self, other)", |py, a| {
        if py.view::<TypedArray>(a[1]).is_none() {
            same_kind(py, this(a), a[1], "extend array with", "")?;
        }
        this(a).extend(py, a[1]).map(|()| a.original())
    }),
    def("__mul__(self, count)", multiply),
    def("__rmul__(self, count)", multiply),
    def("__imul__(self, count)", |py, a| {
        let Some(storage) = this(a).repeated(py, a[1])? else { return Ok(py.not_implemented) };
        this(a).splice(py, 0..this(a).size(), storage, storage.capacity()).map(|()| a.original())
    }),
];

const CONVERSIONS: &[Def] = &[
    def("tolist(self)", |py, a| Ok(this(a).as_list(py)?.boxed())),
    def("fromlist(self, list)", |py, a| {
        let list =
            py.view::<List>(a[1]).ok_or_else(|| error!(py, TypeError, "arg must be list"))?;
        // A bad item leaves the array as it was.
        let added = this(a).first(py, 0);
        added.extend(py, list.boxed())?;
        Ok(py.done(this(a).extend(py, added.boxed())?))
    }),
    def("tobytes(self)", |py, a| Ok(py.bytes_of(this(a).contents(py.vm)))),
    def("frombytes(self, buffer)", |py, a| {
        Ok(py.done(this(a).append_bytes(py, &py.to_bytes(a[1])?)?))
    }),
    def("tounicode(self)", |py, a| this(a).as_text(py)),
    def("fromunicode(self, text)", |py, a| Ok(py.done(this(a).append_text(py, a.text(py, 1)?)?))),
    def("tofile(self, file)", |py, a| {
        Ok(py.done(py.call_method(a[1], "write", &[py.bytes(&this(a).contents(py.vm))])?))
    }),
    def("fromfile(self, file, n)", |py, a| {
        let count = usize::try_from(py.to_index(a[2])?)
            .map_err(|_| error!(py, ValueError, "negative count"))?;
        let size = py.affordable(count, this(a).width)? * this(a).width;
        let Some(bytes) = py.view::<Bytes>(py.call_method(a[1], "read", &[py.count(size)])?) else {
            raise!(py, TypeError, "read() didn't return bytes");
        };
        this(a).append_bytes(py, &bytes.data)?;
        if bytes.data.len() != size {
            raise!(py, EOFError, "read() didn't return enough bytes");
        }
        Ok(py.none)
    }),
    // Nothing can use the address without C, so the identity stands in for it.
    def("buffer_info(self)", |py, a| {
        let address = if this(a).size() == 0 { py.int(0) } else { py.big(a[0].word()) };
        Ok(py.tuple(&[address, py.count(this(a).size())]))
    }),
    def("__buffer__(self, flags)", |py, a| Ok(py.or_none(MemoryView::export(py, a.original())?))),
    def("__release_buffer__(self, view)", |py, a| py.call_method(a[1], "release", &[])),
    def("__copy__(self)", |py, a| Ok(this(a).first(py, this(a).size()).boxed())),
    def("__deepcopy__(self, memo)", |py, a| Ok(this(a).first(py, this(a).size()).boxed())),
    def("__reduce_ex__(self, protocol)", |py, a| {
        let arguments = [py.str(this(a).code), this(a).as_list(py)?.boxed()];
        crate::types::object::reduction(py, a.original(), &arguments)
    }),
    def("__repr__(self)", |py, a| {
        let (array, class) = (this(a), py.type_of(a.original()));
        let items = match array.kind {
            _ if array.size() == 0 => String::new(),
            Kind::Character => format!(", {}", py.show(array.as_text(py)?)?),
            _ => format!(", {}", py.show(array.as_list(py)?.boxed())?),
        };
        Ok(py.str(&format!("{}('{}'{items})", class.name.get().lossy(), array.code)))
    }),
];
