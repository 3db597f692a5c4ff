//! `list`.

use super::iterators::{self, ITERATOR};
use crate::bytecode::Comparison;
use crate::interpreter::iteration::Stage;
use crate::interpreter::stages::ReversedList;
use crate::objects::sequences::position;
use crate::prelude::*;
use crate::protocols::hashing::comparisons;
use crate::protocols::slices::{Selection, Span};

pub static LIST: TypeDef =
    TypeDef::open("list", &[METHODS, comparisons!(compare), super::GENERIC]).unhashable();
static REVERSE_ITERATOR: TypeDef = TypeDef::sealed("list_reverseiterator", &[ITERATOR]);

fn this(a: &Args) -> Gc<List> {
    a.this()
}

const METHODS: &[Def] = &[
    def("__new__(cls, *, **)", |py, _| Ok(py.new_list().boxed())),
    def("__init__(self, iterable?)", |py, a| {
        this(a).replace_all(py.vm, py.no_items);
        Ok(py.done(a.optional(1).map(|items| py.extend(this(a), items)).transpose()?))
    }),
    def("append(self, item)", |py, a| Ok(py.done(this(a).append(py.vm, a[1]))))
        .inlined(Intrinsic::Append),
    def("extend(self, iterable)", |py, a| Ok(py.done(py.extend(this(a), a[1])?))),
    def("pop(self, index?)", |py, a| {
        let (index, list) = (a.int_or(py, 1, -1)?, this(a));
        let Some(at) = position(index, list.size()) else {
            raise!(
                py,
                IndexError,
                "{}",
                if list.size() == 0 { "pop from empty list" } else { "pop index out of range" }
            );
        };
        let item = list.storage.get().get(at);
        list.reshape(py.vm, at..at + 1, 0);
        Ok(item)
    })
    .inlined(Intrinsic::Pop),
    def("insert(self, index, item)", |py, a| {
        let (index, len) = (py.to_index(a[1])?, this(a).size() as i64);
        let at = if index < 0 { (index + len).max(0) } else { index.min(len) } as usize;
        Ok(py.done(this(a).splice(py.vm, at..at, &[a[2]])))
    }),
    def("remove(self, item)", |py, a| {
        let at = find(py, this(a).values(), a[1])?
            .ok_or_else(|| error!(py, ValueError, "list.remove(x): x not in list"))?;
        Ok(py.done((at < this(a).size()).then(|| this(a).reshape(py.vm, at..at + 1, 0))))
    }),
    def("index(self, item, start?, stop?)", |py, a| {
        let (range, list) = (py.bounds(a, 2, this(a).size())?, this(a));
        let at = find(py, range.clone().map_while(|index| list.item(index)), a[1])?;
        Ok(py.count(
            range.start
                + at.ok_or_else(|| error!(py, ValueError, "list.index(x): x not in list"))?,
        ))
    }),
    def("count(self, item)", |py, a| count(py, this(a).values(), a[1])),
    def("clear(self)", |py, a| Ok(py.done(this(a).replace_all(py.vm, py.no_items)))),
    def("copy(self)", |py, a| Ok(py.collect(a[0])?.boxed())),
    def("reverse(self)", |py, a| Ok(py.done(reverse(py, this(a))))),
    def("sort(self; key, reverse)", |py, a| Ok(py.done(super::sort::sort(py, this(a), a)?))),
    def("__len__(self)", |py, a| Ok(py.count(this(a).size()))),
    def("__iter__(self)", iterators::plain),
    def("__reversed__(self)", |py, a| {
        let (base, list) = (Stage::of(py, &REVERSE_ITERATOR), this(a));
        Ok(py.vm.alloc(ReversedList { base, list, left: Field::new(list.size()) }).boxed())
    }),
    def("__contains__(self, item)", |py, a| {
        Ok(py.bool(find(py, this(a).values(), a[1])?.is_some()))
    }),
    def("__getitem__(self, key)", |py, a| {
        match py.select(a[1], || this(a).size(), "list", "list ")? {
            Selection::Item(at) => Ok(this(a).storage.get().get(at)),
            Selection::Items(span) => Ok(slice(py, this(a), span)),
        }
    }),
    def("__setitem__(self, key, value)", set_item),
    def("__delitem__(self, key)", |py, a| {
        let list = this(a);
        match py.select(a[1], || list.size(), "list", "list assignment ")? {
            Selection::Item(at) => list.reshape(py.vm, at..at + 1, 0),
            Selection::Items(span) if let Some(range) = span.contiguous() => {
                list.reshape(py.vm, range, 0)
            }
            Selection::Items(span) => {
                list.replace_all(py.vm, Array::from_slice(py.vm, &span.others(&list.frozen(py.vm))))
            }
        }
        Ok(py.none)
    }),
    def("__add__(self, other)", |py, a| {
        let (own, Some(other)) = (this(a), py.view::<List>(a[1])) else {
            return Ok(py.not_implemented);
        };
        let items = Array::new(py.vm, py.affordable(own.size() + other.size(), 8)?, py.none);
        items.copy_from(py.vm, 0, own.storage.get(), 0..own.size());
        items.copy_from(py.vm, own.size(), other.storage.get(), 0..other.size());
        Ok(py.list_of(py.vm, items).boxed())
    }),
    def("__iadd__(self, other)", |py, a| {
        in_place(py, a, "__radd__", || py.extend(this(a), a[1]).map(Some))
    }),
    def("__mul__(self, count)", multiply),
    def("__rmul__(self, count)", multiply),
    def("__imul__(self, count)", |py, a| {
        in_place(py, a, "__rmul__", || {
            Ok(repeated(py, this(a), a[1])?.map(|items| this(a).replace_all(py.vm, items)))
        })
    }),
    def("__repr__(self)", |py, a| {
        py.repr_container(a[0], "[...]", |out| py.write_items(out, "[", this(a).values(), "]"))
    }),
];

/// An operand of a class of the user's is asked first, as one that is a number would be.
fn in_place(
    py: Py,
    a: &Args,
    reflected: &str,
    change: impl FnOnce() -> Raises<Option<()>>,
) -> Outcome {
    let method = a[1]
        .is::<Instance>()
        .then(|| py.class_attribute(a[1], py.name(reflected)))
        .flatten()
        .filter(|method| !method.is::<Builtin>());
    match method.map(|method| py.call_found(method, a[1], &[a.original()])).transpose()? {
        Some(result) if result != py.not_implemented => Ok(result),
        _ => Ok(change()?.map_or(py.not_implemented, |()| a.original())),
    }
}

#[inline]
pub fn find(py: Py, items: impl Iterator<Item = Value>, wanted: Value) -> Raises<Option<usize>> {
    for (index, item) in items.enumerate() {
        if py.equal(item, wanted)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

pub fn count(py: Py, mut items: impl Iterator<Item = Value>, wanted: Value) -> Outcome {
    Ok(py.count(items.try_fold(0, |count, item| Ok(count + usize::from(py.equal(item, wanted)?)))?))
}

pub fn reverse(py: Py, list: Gc<List>) {
    list.storage.get().reverse(py.vm, 0..list.size());
}

#[inline(always)]
pub fn slice(py: Py, list: Gc<List>, span: Span) -> Value {
    let storage = list.storage.get();
    let gathered = || Array::from_fn(py.vm, span.len, py.none, |index| storage.get(span.at(index)));
    py.list_of(
        py.vm,
        span.contiguous().map_or_else(gathered, |range| storage.copy_part(py.vm, range)),
    )
    .boxed()
}

fn set_item(py: Py, a: &Args) -> Outcome {
    let list = this(a);
    let is_slice = a[1].is::<crate::objects::sequences::Slice>();
    if is_slice && !a[2].is::<List>() && !py.is_iterable(a[2]) {
        raise!(py, TypeError, "must assign iterable to extended slice");
    }
    let items = if is_slice { py.items_of(a[2])? } else { py.nothing };
    match py.select(a[1], || list.size(), "list", "list assignment ")? {
        Selection::Item(at) => list.storage.get().set(py.vm, at, a[2]),
        Selection::Items(span) if let Some(range) = span.contiguous() => {
            list.splice(py.vm, range, &items)
        }
        Selection::Items(span) if span.len == items.len() => span
            .positions()
            .zip(items.iter())
            .for_each(|(at, &item)| list.storage.get().set(py.vm, at, item)),
        Selection::Items(span) => raise!(
            py,
            ValueError,
            "attempt to assign sequence of size {} to extended slice of size {}",
            items.len(),
            span.len
        ),
    }
    Ok(py.none)
}

fn repeated(py: Py, list: Gc<List>, count: Value) -> Raises<Option<Array<Value>>> {
    Ok(py.repetitions(count, || list.size() * 8)?.map(|count| {
        let (len, items) =
            (list.size(), Array::new(py.vm, list.size() * count, list.item(0).unwrap_or(py.none)));
        (0..if len > 1 { count } else { 0 })
            .for_each(|copy| items.copy_from(py.vm, copy * len, list.storage.get(), 0..len));
        items
    }))
}

fn multiply(py: Py, a: &Args) -> Outcome {
    Ok(repeated(py, this(a), a[1])?
        .map_or(py.not_implemented, |items| py.list_of(py.vm, items).boxed()))
}

fn compare(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    match py.view::<List>(this).zip(py.view::<List>(other)) {
        Some((a, b)) if comparison.is_equality() && a.size() != b.size() => {
            Ok(py.bool(comparison == Comparison::NotEqual))
        }
        Some((a, b)) => py.compare_items(comparison, |index| a.item(index), |index| b.item(index)),
        None => Ok(py.not_implemented),
    }
}
