//! The classes of the built-in iterators.

use super::exceptions::{IndexError, StopIteration};
use crate::interpreter::errors::stopped;
use crate::interpreter::intrinsics;
use crate::interpreter::iteration::{
    DictIterator, ENDED, ListIterator, NativeIterator, RangeIterator, Stage, StrIterator,
    TupleIterator, plain_iterator,
};
use crate::interpreter::stages::{Filter, Mapper};
use crate::prelude::*;
use crate::space::Special;

/// For any class whose objects the interpreter's `next_item` knows.
pub const ITERATOR: &[Def] = &[
    def("__iter__(self)", |_, a| Ok(a.original())),
    def("__next__(self)", |py, a| {
        py.next_of(a[0])?.ok_or_else(|| py.exception(&StopIteration, &[]))
    })
    .inlined(Intrinsic::Advance),
];

const HINTED: &[Def] = &[def("__length_hint__(self)", |py, a| {
    let this = a[0];
    let range = this
        .downcast::<RangeIterator>()
        .map(|range| super::range::count(range.upcoming.get(), range.stop, range.step) as usize);
    let list = || {
        this.downcast::<ListIterator>()
            .map(|items| items.list.size().saturating_sub(items.index.get()))
    };
    let tuple =
        || this.downcast::<TupleIterator>().map(|items| items.items.len() - items.index.get());
    let text = || {
        this.downcast::<StrIterator>().map(|text| {
            text.text.characters - text.text.characters_before(py.vm, text.offset.get())
        })
    };
    let dict = || {
        this.downcast::<DictIterator>()
            .map(|dict| if dict.left.get() == ENDED { 0 } else { dict.left.get() })
    };
    Ok(range
        .or_else(list)
        .or_else(tuple)
        .or_else(text)
        .or_else(dict)
        .map_or(py.not_implemented, |left| py.count(left)))
})];

pub static RANGE_ITERATOR: TypeDef = TypeDef::sealed("range_iterator", &[ITERATOR, HINTED]);
pub static LIST_ITERATOR: TypeDef = TypeDef::sealed("list_iterator", &[ITERATOR, HINTED]);
pub static TUPLE_ITERATOR: TypeDef = TypeDef::sealed("tuple_iterator", &[ITERATOR, HINTED]);
pub static STR_ITERATOR: TypeDef = TypeDef::sealed("str_ascii_iterator", &[ITERATOR, HINTED]);
pub static DICT_ITERATORS: [TypeDef; 3] = [
    TypeDef::sealed("dict_keyiterator", &[ITERATOR, HINTED]),
    TypeDef::sealed("dict_valueiterator", &[ITERATOR, HINTED]),
    TypeDef::sealed("dict_itemiterator", &[ITERATOR, HINTED]),
];
pub static SET_ITERATOR: TypeDef = TypeDef::sealed("set_iterator", &[ITERATOR]);
static SEQUENCE_ITERATOR: TypeDef = TypeDef::sealed("iterator", &[ITERATOR]);
static CALLABLE_ITERATOR: TypeDef = TypeDef::sealed("callable_iterator", &[ITERATOR]);

/// `__iter__` of a list, a tuple, a set or a string.
pub fn plain(py: Py, a: &Args) -> Outcome {
    Ok(plain_iterator(py.vm, py.space(), a[0]).expect("the interpreter iterates this class itself"))
}

/// An iterator that `advance` moves on. It stays ended once that has given nothing.
pub fn native(
    py: Py,
    class: &'static TypeDef,
    source: Value,
    other: Value,
    advance: fn(Py, &NativeIterator) -> Raises<Option<Value>>,
) -> Value {
    py.vm
        .alloc(NativeIterator {
            base: py.base(class),
            source,
            other: Field::new(other),
            index: Field::new(0),
            advance,
        })
        .boxed()
}

impl NativeIterator {
    /// How many steps it has taken before this one.
    pub fn step(&self, py: Py) -> usize {
        self.index.set(py.vm, self.index.get() + 1);
        self.index.get() - 1
    }

    /// The index that comes next on the way down from `other`.
    pub fn step_down(&self, py: Py) -> Option<usize> {
        (self.other.get().as_int()? as usize).checked_sub(self.step(py) + 1)
    }
}

fn item_or_end(py: Py, sequence: Value, index: Option<usize>) -> Raises<Option<Value>> {
    match index.map(|index| py.get_item(sequence, py.count(index))).transpose() {
        Err(raised) if raised.is_a(py, &IndexError) || raised.is_a(py, &StopIteration) => Ok(None),
        item => item,
    }
}

pub fn by_index(py: Py, sequence: Value) -> Outcome {
    if py.special_method(sequence, Special::GetItem).is_none()
        || py.special_method(sequence, Special::Iter).is_some()
    {
        raise!(py, TypeError, "'{}' object is not iterable", py.type_name(sequence));
    }
    Ok(indexing(py, &SEQUENCE_ITERATOR, sequence))
}

pub fn indexing(py: Py, class: &'static TypeDef, sequence: Value) -> Value {
    native(py, class, sequence, py.none, |py, this| {
        item_or_end(py, this.source, Some(this.step(py)))
    })
}

fn unless_stopped(py: Py, outcome: Outcome) -> Raises<Option<Value>> {
    outcome.map(Some).or_else(|raised| stopped(py.vm, *py.cx, raised).map(|_| None))
}

pub fn until_sentinel(py: Py, function: Value, sentinel: Value) -> Outcome {
    if !py.is_callable(function) {
        raise!(py, TypeError, "iter(v, w): v must be callable");
    }
    Ok(native(py, &CALLABLE_ITERATOR, function, sentinel, |py, this| {
        let Some(item) = unless_stopped(py, py.call(this.source, &[]))? else { return Ok(None) };
        Ok((!py.equal(this.other.get(), item)?).then_some(item))
    }))
}

pub static ENUMERATE: TypeDef = TypeDef::open(
    "enumerate",
    &[
        ITERATOR,
        super::GENERIC,
        &[def("__new__(cls, iterable!, start=)", |py, a| {
            intrinsics::enumerate(
                py.vm,
                *py.cx,
                a[1],
                a.optional(2).map_or(Ok(py.int(0)), |start| py.to_integer(start))?,
            )
        })
        .inlined(Intrinsic::Enumerate)],
    ],
);

/// A tuple of their iterators, and whether they must be equally long.
fn in_step(py: Py, a: &Args, iterables: &[Value]) -> Outcome {
    let iterators = py.new_list();
    iterables.iter().try_for_each(|&each| Ok(iterators.append(py.vm, py.iterate(each)?)))?;
    Ok(py.tuple(&[py.tuple_of(py.vm, iterators.frozen(py.vm)), py.bool(a.flag(py, "strict")?)]))
}

fn next_row(py: Py, this: &NativeIterator, title: &str) -> Raises<Option<Frozen<Value>>> {
    let parts = py.items_of(this.source)?;
    let (iterators, is_strict) = (py.items_of(parts[0])?, parts[1] == py.yes);
    let row = Array::new(py.vm, iterators.len(), py.none);
    let uneven = |index: usize, how: &str| {
        let earlier = if index == 1 { "argument 1".into() } else { format!("arguments 1-{index}") };
        error!(py, ValueError, "{title}() argument {} is {how} than {earlier}", index + 1)
    };
    for (index, &iterator) in iterators.iter().enumerate() {
        match py.next_of(iterator)? {
            Some(item) => row.set(py.vm, index, item),
            None if is_strict && index > 0 => return Err(uneven(index, "shorter")),
            None => {
                for (index, &later) in iterators.iter().enumerate().skip(1).filter(|_| is_strict) {
                    py.next_of(later)?.map_or(Ok(()), |_| Err(uneven(index, "longer")))?;
                }
                return Ok(None);
            }
        }
    }
    Ok((!row.is_empty()).then(|| row.freeze(py.vm)))
}

pub static ZIP: TypeDef = TypeDef::open(
    "zip",
    &[
        ITERATOR,
        &[def("__new__(cls, *, strict)", |py, a| {
            Ok(native(py, &ZIP, in_step(py, a, &a.values[1..])?, py.none, |py, this| {
                Ok(next_row(py, this, "zip")?.map(|row| py.tuple_of(py.vm, row)))
            }))
        })
        .inlined(Intrinsic::Zip)],
    ],
);

/// A `filter`, or with `wanted` false a `filterfalse`.
pub fn filter(py: Py, class: &'static TypeDef, a: &Args, wanted: bool) -> Outcome {
    let (source, base) = (py.iterate(a[2])?, Stage::of(py, class));
    Ok(py.vm.alloc(Filter { base, function: a[1], source, wanted }).boxed())
}

pub static MAP: TypeDef = TypeDef::open(
    "map",
    &[
        ITERATOR,
        &[def("__new__(cls, *, strict)", |py, a| match a.values.len() {
            ..3 => raise!(py, TypeError, "map() must have at least two arguments."),
            len @ (3 | 4) if len == 3 || !a.flag(py, "strict")? => {
                let first = py.iterate(a[2])?;
                let second = a.optional(3).map_or(Ok(py.none), |second| py.iterate(second))?;
                let (base, function, count) = (Stage::of(py, &MAP), a[1], len - 2);
                Ok(py.vm.alloc(Mapper { base, function, first, second, count }).boxed())
            }
            _ => Ok(native(py, &MAP, in_step(py, a, &a.values[2..])?, a[1], |py, this| {
                next_row(py, this, "map")?
                    .map_or(Ok(None), |row| unless_stopped(py, py.call(this.other.get(), &row)))
            })),
        })],
    ],
);

pub static FILTER: TypeDef = TypeDef::open(
    "filter",
    &[ITERATOR, &[def("__new__(cls, function, iterable)", |py, a| filter(py, &FILTER, a, true))]],
);

pub static REVERSED: TypeDef = TypeDef::open(
    "reversed",
    &[
        ITERATOR,
        &[def("__new__(cls, sequence)", |py, a| {
            match py.class_attribute(a[1], py.name("__reversed__")) {
                Some(method) if method != py.none => py.call_found(method, a[1], &[]),
                None if py.special_method(a[1], Special::GetItem).is_some() => {
                    Ok(native(py, &REVERSED, a[1], py.count(py.length(a[1])?), |py, this| {
                        item_or_end(py, this.source, this.step_down(py))
                    }))
                }
                _ => raise!(py, TypeError, "'{}' object is not reversible", py.type_name(a[1])),
            }
        })],
    ],
);
