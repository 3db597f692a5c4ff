//! `range` and `slice`.

use super::int::digits;
use super::iterators::{self, ITERATOR};
use crate::bytecode::Comparison;
use crate::interpreter::iteration::plain_iterator;
use crate::objects::sequences::{Range, Slice};
use crate::prelude::*;
use crate::protocols::hashing::comparisons;
use dashu_int::IBig;

/// How many numbers there are from `start` up or down to `stop`.
pub fn count(start: i64, stop: i64, step: i64) -> u64 {
    if (step > 0) == (start < stop) {
        start.abs_diff(stop).div_ceil(step.unsigned_abs())
    } else {
        0
    }
}

/// A range, as the `len` numbers from `start` on.
struct Steps {
    start: IBig,
    step: IBig,
    len: IBig,
}

impl Steps {
    fn of(range: Gc<Range>) -> Steps {
        let [start, stop, step] = [range.start, range.stop, range.step].map(digits);
        let len = ((stop - &start + &step - step.signum()) / &step).max(IBig::ZERO);
        Steps { start, step, len }
    }

    fn at(&self, index: &IBig) -> IBig {
        &self.start + index * &self.step
    }

    fn index_of(&self, number: Value) -> Option<IBig> {
        let distance = digits(number) - &self.start;
        Some(&distance / &self.step).filter(|index| {
            (&distance % &self.step).is_zero() && (&IBig::ZERO..&self.len).contains(&index)
        })
    }
}

fn range(py: Py, [start, stop, step]: [Value; 3]) -> Value {
    py.vm.alloc(Range { base: Obj::of(py.shapes.range), start, stop, step }).boxed()
}

/// The start, the stop and the step that `slice` has for a length of any size.
fn indices(py: Py, slice: Gc<Slice>, len: &IBig) -> Raises<[IBig; 3]> {
    let bound = |bound: Value| {
        py.slice_bound(bound)?.map(|_| Ok(digits(py.to_integer(bound)?))).transpose()
    };
    let step = bound(slice.step)?.unwrap_or(IBig::ONE);
    if step.is_zero() {
        raise!(py, ValueError, "slice step cannot be zero");
    }
    let (low, high) =
        if step < IBig::ZERO { (IBig::NEG_ONE, len - 1) } else { (IBig::ZERO, len.clone()) };
    let clamp = |bound: IBig| {
        if bound < IBig::ZERO { (bound + len).max(low.clone()) } else { bound.min(high.clone()) }
    };
    let (first, last) =
        if step < IBig::ZERO { (high.clone(), low.clone()) } else { (low.clone(), high.clone()) };
    Ok([bound(slice.start)?.map_or(first, clamp), bound(slice.stop)?.map_or(last, clamp), step])
}

fn position_of(py: Py, a: &Args) -> Raises<Option<Value>> {
    if let Some(number) = py.as_integer(a[1]).filter(|_| !a[1].is::<Instance>()) {
        return Ok(Steps::of(a.this()).index_of(number).map(|index| py.big(index)));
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
    let len = Steps::of(range).len;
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
        def("__len__(self)", |py, a| Ok(py.big(Steps::of(a.this()).len))),
        def("__bool__(self)", |py, a| Ok(py.bool(!Steps::of(a.this()).len.is_zero()))),
        def("__iter__(self)", |py, a| {
            Ok(plain_iterator(py.vm, py.space(), a[0]).unwrap_or_else(|| {
                iterators::native(py, &LONG_ITERATOR, a[0], py.none, |py, this| {
                    let (steps, index) =
                        (this.source.downcast().map(Steps::of), IBig::from(this.step(py)));
                    Ok(steps
                        .filter(|steps| index < steps.len)
                        .map(|steps| py.big(steps.at(&index))))
                })
            }))
        }),
        def("__reversed__(self)", |py, a| {
            let steps = Steps::of(a.this());
            py.iterate(range(
                py,
                [steps.at(&(&steps.len - 1)), steps.at(&IBig::NEG_ONE), -&steps.step]
                    .map(|part| py.big(part)),
            ))
        }),
        def("__getitem__(self, key)", |py, a| {
            let steps = Steps::of(a.this());
            if let Some(slice) = a[1].downcast() {
                let [start, stop, step] = indices(py, slice, &steps.len)?;
                return Ok(range(
                    py,
                    [steps.at(&start), steps.at(&stop), step * &steps.step]
                        .map(|part| py.big(part)),
                ));
            }
            let index = digits(py.try_integer(a[1])?.ok_or_else(|| {
                error!(
                    py,
                    TypeError,
                    "range indices must be integers or slices, not {}",
                    py.type_name(a[1])
                )
            })?);
            let index = if index < IBig::ZERO { index + &steps.len } else { index };
            if index < IBig::ZERO || index >= steps.len {
                raise!(py, IndexError, "range object index out of range");
            }
            Ok(py.big(steps.at(&index)))
        }),
        def("__contains__(self, item)", |py, a| Ok(py.bool(position_of(py, a)?.is_some()))),
        def("count(self, item)", |py, a| Ok(py.count(position_of(py, a)?.is_some().into()))),
        def("index(self, item)", |py, a| {
            position_of(py, a)?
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
            def("indices(self, length)", |py, a| {
                let len = digits(py.to_integer(a[1])?);
                if len < IBig::ZERO {
                    raise!(py, ValueError, "length should not be negative");
                }
                Ok(py.tuple(&indices(py, a.this(), &len)?.map(|index| py.big(index))))
            }),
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
