//! `range` and `slice`.

use super::int::digits;
use super::iterators::{self, ITERATOR};
use crate::bytecode::Comparison;
use crate::interpreter::iteration::plain_iterator;
use crate::objects::sequences::{Range, Slice};
use crate::prelude::*;
use crate::protocols::hashing::comparisons;
use dashu_int::IBig;
use std::ops::{Add, Div, Mul, Sub};

/// How many numbers there are from `start` up or down to `stop`.
pub fn count(start: i64, stop: i64, step: i64) -> u64 {
    if (step > 0) == (start < stop) {
        start.abs_diff(stop).div_ceil(step.unsigned_abs())
    } else {
        0
    }
}

/// What a range computes with: `i64` while no product can overflow, and otherwise `IBig`.
trait Whole:
    Clone
    + Ord
    + From<i8>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    fn of(int: Value) -> Self;
    fn value(self, py: Py) -> Value;

    fn is_below_zero(&self) -> bool {
        *self < 0.into()
    }
}

impl Whole for i64 {
    fn of(int: Value) -> i64 {
        int.as_int().unwrap_or_default()
    }

    fn value(self, py: Py) -> Value {
        py.int(self)
    }
}

impl Whole for IBig {
    fn of(int: Value) -> IBig {
        digits(int)
    }

    fn value(self, py: Py) -> Value {
        py.big(self)
    }
}

/// Whether it is a small integer or `None`, or a range or a slice of those.
#[inline]
fn is_small(py: Py, value: Value) -> bool {
    let fits =
        |part: Value| part.as_int().map_or(part == py.none, |int| int.unsigned_abs() < 1 << 30);
    match (value.downcast::<Range>(), value.downcast::<Slice>()) {
        (Some(range), _) => [range.start, range.stop, range.step].into_iter().all(fits),
        (_, Some(slice)) => [slice.start, slice.stop, slice.step].into_iter().all(fits),
        _ => fits(value),
    }
}

/// Calls a function that is generic over `Whole` with the type that fits the arguments.
macro_rules! by_size {
    ($function:ident, $py:expr, $a:expr) => {
        if $a.values.iter().all(|&value| is_small($py, value)) {
            $function::<i64>($py, $a)
        } else {
            $function::<IBig>($py, $a)
        }
    };
}

/// A range, as the `len` numbers from `start` on.
struct Steps<N> {
    start: N,
    step: N,
    len: N,
}

impl<N: Whole> Steps<N> {
    fn of(range: Gc<Range>) -> Steps<N> {
        let [start, stop, step] = [range.start, range.stop, range.step].map(N::of);
        let sign = N::from(if step.is_below_zero() { -1 } else { 1 });
        let len = ((stop - start.clone() + step.clone() - sign) / step.clone()).max(0.into());
        Steps { start, step, len }
    }

    fn at(&self, index: N) -> N {
        self.start.clone() + index * self.step.clone()
    }

    fn has_index(&self, index: &N) -> bool {
        !index.is_below_zero() && *index < self.len
    }

    fn index_of(&self, number: N) -> Option<N> {
        let index = (number.clone() - self.start.clone()) / self.step.clone();
        (self.has_index(&index) && self.at(index.clone()) == number).then_some(index)
    }
}

fn range(py: Py, [start, stop, step]: [Value; 3]) -> Value {
    py.vm.alloc(Range { base: Obj::of(py.shapes.range), start, stop, step }).boxed()
}

/// The start, the stop and the step that `slice` has for a length of any size.
fn indices<N: Whole>(py: Py, slice: Gc<Slice>, len: N) -> Raises<[N; 3]> {
    let bound =
        |bound: Value| py.slice_bound(bound)?.map(|_| Ok(N::of(py.to_integer(bound)?))).transpose();
    let step = bound(slice.step)?.unwrap_or(1.into());
    if step == 0.into() {
        raise!(py, ValueError, "slice step cannot be zero");
    }
    let low = N::from(if step.is_below_zero() { -1 } else { 0 });
    let high = len.clone() + low.clone();
    let clamp = |bound: N| {
        if bound.is_below_zero() {
            (bound + len.clone()).max(low.clone())
        } else {
            bound.min(high.clone())
        }
    };
    let (first, last) = if step.is_below_zero() {
        (high.clone(), low.clone())
    } else {
        (low.clone(), high.clone())
    };
    Ok([bound(slice.start)?.map_or(first, clamp), bound(slice.stop)?.map_or(last, clamp), step])
}

fn slice_indices<N: Whole>(py: Py, a: &Args) -> Outcome {
    let len = N::of(py.to_integer(a[1])?);
    if len.is_below_zero() {
        raise!(py, ValueError, "length should not be negative");
    }
    Ok(py.tuple(&indices(py, a.this(), len)?.map(|index| index.value(py))))
}

fn length<N: Whole>(py: Py, a: &Args) -> Value {
    Steps::<N>::of(a.this()).len.value(py)
}

fn reversed<N: Whole>(py: Py, a: &Args) -> Outcome {
    let steps = Steps::<N>::of(a.this());
    let (last, before) = (steps.at(steps.len.clone() - 1.into()), steps.at((-1).into()));
    py.iterate(range(py, [last, before, N::from(0) - steps.step].map(|part| part.value(py))))
}

fn get_item<N: Whole>(py: Py, a: &Args) -> Outcome {
    let steps = Steps::<N>::of(a.this());
    if let Some(slice) = a[1].downcast() {
        let [start, stop, step] = indices(py, slice, steps.len.clone())?;
        let parts = [steps.at(start), steps.at(stop), step * steps.step];
        return Ok(range(py, parts.map(|part| part.value(py))));
    }
    let index = N::of(py.try_integer(a[1])?.ok_or_else(|| {
        error!(
            py,
            TypeError,
            "range indices must be integers or slices, not {}",
            py.type_name(a[1])
        )
    })?);
    let index = if index.is_below_zero() { index + steps.len.clone() } else { index };
    if !steps.has_index(&index) {
        raise!(py, IndexError, "range object index out of range");
    }
    Ok(steps.at(index).value(py))
}

fn position_of<N: Whole>(py: Py, a: &Args) -> Raises<Option<Value>> {
    if let Some(number) = py.as_integer(a[1]).filter(|_| !a[1].is::<Instance>()) {
        return Ok(Steps::of(a.this()).index_of(N::of(number)).map(|index| index.value(py)));
    }
    let mut index = -1;
    let is_found = py.any(a[0], |number| {
        index += 1;
        py.equal(number, a[1])
    })?;
    Ok(is_found.then(|| py.int(index)))
}

/// What equal ranges have in common.
fn essence(py: Py, range: Gc<Range>) -> Value {
    let len = Steps::<IBig>::of(range).len;
    let (start, step) = (
        if len.is_zero() { py.none } else { range.start },
        if len > IBig::ONE { range.step } else { py.none },
    );
    py.tuple(&[py.big(len), start, step])
}

static LONG_ITERATOR: TypeDef = TypeDef::sealed("longrange_iterator", &[ITERATOR]);

pub static RANGE: TypeDef = TypeDef::sealed(
    "range",
    &[&[
        def("__new__(cls, start, stop?, step?)", |py, a| {
            let (first, stop) =
                (py.to_integer(a[1])?, a.optional(2).map(|stop| py.to_integer(stop)).transpose()?);
            let step = a.optional(3).map_or(Ok(py.int(1)), |step| py.to_integer(step))?;
            if step.as_int() == Some(0) {
                raise!(py, ValueError, "range() arg 3 must not be zero");
            }
            Ok(range(py, stop.map_or([py.int(0), first, step], |stop| [first, stop, step])))
        })
        .inlined(Intrinsic::Range),
        def("start", |_, a| Ok(a.this::<Range>().start)),
        def("stop", |_, a| Ok(a.this::<Range>().stop)),
        def("step", |_, a| Ok(a.this::<Range>().step)),
        def("__len__(self)", |py, a| Ok(by_size!(length, py, a))),
        def("__bool__(self)", |py, a| Ok(py.bool(by_size!(length, py, a).as_int() != Some(0)))),
        def("__iter__(self)", |py, a| {
            Ok(plain_iterator(py.vm, py.space(), a[0]).unwrap_or_else(|| {
                iterators::native(py, &LONG_ITERATOR, a[0], py.none, |py, this| {
                    let (steps, index) =
                        (this.source.downcast().map(Steps::of), IBig::from(this.step(py)));
                    Ok(steps.filter(|steps| index < steps.len).map(|steps| py.big(steps.at(index))))
                })
            }))
        }),
        def("__reversed__(self)", |py, a| by_size!(reversed, py, a)),
        def("__getitem__(self, key)", |py, a| by_size!(get_item, py, a)),
        def("__contains__(self, item)", |py, a| {
            Ok(py.bool(by_size!(position_of, py, a)?.is_some()))
        }),
        def("count(self, item)", |py, a| {
            Ok(py.count(by_size!(position_of, py, a)?.is_some().into()))
        }),
        def("index(self, item)", |py, a| {
            by_size!(position_of, py, a)?
                .ok_or_else(|| error!(py, ValueError, "range.index(x): x not in range"))
        }),
        def("__eq__(self, other)", |py, a| {
            a[1].downcast().map_or(Ok(py.not_implemented), |other| {
                py.compare(Comparison::Equal, essence(py, a.this()), essence(py, other))
            })
        }),
        def("__hash__(self)", |py, a| Ok(py.int(py.hash(essence(py, a.this()))? as i64))),
        def("__reduce__(self)", |py, a| {
            super::object::reduction(
                py,
                a[0],
                &[a.this::<Range>().start, a.this::<Range>().stop, a.this::<Range>().step],
            )
        }),
        def("__repr__(self)", |py, a| {
            let (range, mut out) = (a.this::<Range>(), Vec::new());
            py.write_items(
                &mut out,
                "range(",
                [range.start, range.stop]
                    .into_iter()
                    .chain(Some(range.step).filter(|step| step.as_int() != Some(1))),
                ")",
            )?;
            Ok(py.utf8(&out))
        }),
    ]],
);

fn parts(py: Py, slice: Gc<Slice>) -> Value {
    py.tuple(&[slice.start, slice.stop, slice.step])
}

fn compare_slices(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    this.downcast()
        .zip(other.downcast())
        .map_or(Ok(py.not_implemented), |(a, b)| py.compare(comparison, parts(py, a), parts(py, b)))
}

pub static SLICE: TypeDef = TypeDef::sealed(
    "slice",
    &[
        comparisons!(compare_slices),
        super::GENERIC,
        &[
            def("__new__(cls, start, stop?, step?)", |py, a| {
                Ok(py.slice(a.optional(2).map_or([py.none, a[1], py.none], |stop| {
                    [a[1], stop, a.optional(3).unwrap_or(py.none)]
                })))
            }),
            def("start", |_, a| Ok(a.this::<Slice>().start)),
            def("stop", |_, a| Ok(a.this::<Slice>().stop)),
            def("step", |_, a| Ok(a.this::<Slice>().step)),
            def("indices(self, length)", |py, a| by_size!(slice_indices, py, a)),
            def("__hash__(self)", |py, a| Ok(py.int(py.hash(parts(py, a.this()))? as i64))),
            def("__reduce__(self)", |py, a| {
                super::object::reduction(py, a[0], &py.items_of(parts(py, a.this()))?)
            }),
            def("__repr__(self)", |py, a| {
                Ok(py.str(&format!("slice{}", py.show(parts(py, a.this()))?)))
            }),
        ],
    ],
);
