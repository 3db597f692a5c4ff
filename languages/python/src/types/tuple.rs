//! `tuple`.

use super::list::{count, find};
use crate::bytecode::Comparison;
use crate::prelude::*;
use crate::protocols::hashing::comparisons;
use crate::protocols::slices::{Selection, Span};

pub static TUPLE: TypeDef = TypeDef::open(
    "tuple",
    &[METHODS, comparisons!(compare), super::object::BY_VALUE, super::GENERIC],
);

fn items(a: &Args) -> Frozen<Value> {
    a.this::<Tuple>().items
}

const METHODS: &[Def] = &[
    def("__new__(cls, iterable?)", |py, a| match a.optional(1) {
        Some(tuple) if tuple.is::<Tuple>() => Ok(tuple),
        given => Ok(py.tuple_of(py.vm, given.map_or(Ok(py.nothing), |items| py.items_of(items))?)),
    }),
    def("index(self, item, start?, stop?)", |py, a| {
        let range = py.bounds(a, 2, items(a).len())?;
        let at = find(py, items(a)[range.clone()].iter().copied(), a[1])?;
        Ok(py.count(
            range.start
                + at.ok_or_else(|| error!(py, ValueError, "tuple.index(x): x not in tuple"))?,
        ))
    }),
    def("count(self, item)", |py, a| count(py, items(a).iter().copied(), a[1])),
    def("__len__(self)", |py, a| Ok(py.count(items(a).len()))),
    def("__iter__(self)", super::iterators::plain),
    def("__contains__(self, item)", |py, a| {
        Ok(py.bool(find(py, items(a).iter().copied(), a[1])?.is_some()))
    }),
    def("__getitem__(self, key)", |py, a| {
        match py.select(a[1], || items(a).len(), "tuple", "tuple ")? {
            Selection::Item(at) => Ok(items(a)[at]),
            Selection::Items(span) => Ok(slice(py, a.this(), span)),
        }
    })
    .inlined(Intrinsic::TupleGetItem),
    def("__add__(self, other)", |py, a| {
        Ok(py.view::<Tuple>(a[1]).map_or(py.not_implemented, |other| {
            py.tuple_of(py.vm, Frozen::concat(py.vm, &items(a), &other.items))
        }))
    }),
    def("__mul__(self, count)", multiply),
    def("__rmul__(self, count)", multiply),
    def("__repr__(self)", |py, a| {
        py.repr_container(a[0], "(...)", |out| {
            py.write_items(
                out,
                "(",
                items(a).iter().copied(),
                if items(a).len() == 1 { ",)" } else { ")" },
            )
        })
    }),
];

pub fn slice(py: Py, tuple: Gc<Tuple>, span: Span) -> Value {
    match span.contiguous() {
        Some(range) if range.len() == tuple.items.len() => tuple.boxed(),
        Some(range) => py.tuple(&tuple.items[range]),
        None => py.tuple_of(
            py.vm,
            Frozen::from_fn(py.vm, span.len, py.none, |index| tuple.items[span.at(index)]),
        ),
    }
}

fn multiply(py: Py, a: &Args) -> Outcome {
    Ok(py.repetitions(a[1], || items(a).len() * 8)?.map_or(py.not_implemented, |count| {
        py.tuple_of(py.vm, Frozen::repeated(py.vm, &items(a), count))
    }))
}

fn compare(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    let Some((a, b)) = py.view::<Tuple>(this).zip(py.view::<Tuple>(other)) else {
        return Ok(py.not_implemented);
    };
    py.compare_items(
        comparison,
        |index| a.items.get(index).copied(),
        |index| b.items.get(index).copied(),
    )
}
