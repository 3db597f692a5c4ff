//! The built-ins that make one value of an iterable.

use crate::bytecode::{Comparison, Operator};
use crate::interpreter::operators::as_real;
use crate::prelude::*;
use crate::types::text::Text;

pub const FUNCTIONS: &[Def] = &[
    def("all(iterable)", |py, a| Ok(py.bool(!py.any(a[0], |item| Ok(!py.truth(item)?))?))),
    def("any(iterable)", |py, a| Ok(py.bool(py.any(a[0], |item| py.truth(item))?))),
    def("max(first, *, key, default)", |py, a| extreme(py, a, Comparison::Greater))
        .inlined(Intrinsic::Max),
    def("min(first, *, key, default)", |py, a| extreme(py, a, Comparison::Less))
        .inlined(Intrinsic::Min),
    def("sum(iterable, start=)", sum),
    def("sorted(iterable; key, reverse)", |py, a| {
        let list = py.collect(a[0])?;
        crate::types::sort::sort(py, list, a).map(|()| list.boxed())
    }),
];

#[inline(always)]
fn extreme(py: Py, a: &Args, beats: Comparison) -> Outcome {
    let (key, default, mut best) =
        (a.keyword("key").filter(|&key| key != py.none), a.keyword("default"), None);
    let mut consider = |item: Value| {
        let rank = key.map_or(Ok(item), |key| py.call(key, &[item]))?;
        if best.map_or(Ok(true), |(highest, _)| py.holds(beats, rank, highest))? {
            best = Some((rank, item));
        }
        Ok(())
    };
    match *a.values {
        [iterable] => py.each(iterable, &mut consider)?,
        _ if default.is_some() => raise!(
            py,
            TypeError,
            "Cannot specify a default for {}() with multiple positional arguments",
            a.builtin.def.name()
        ),
        _ => a.values.iter().copied().try_for_each(&mut consider)?,
    }
    best.map(|best| best.1).or(default).ok_or_else(|| {
        error!(py, ValueError, "{}() iterable argument is empty", a.builtin.def.name())
    })
}

/// Floats are added with Neumaier's compensation, for as long as only real numbers come.
fn sum(py: Py, a: &Args) -> Outcome {
    let (mut total, mut lost, mut is_real) = (a.optional(1).unwrap_or(py.int(0)), 0.0, true);
    match Text::of(py, total).ok().flatten() {
        Some(Text::Str(_)) => {
            raise!(py, TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
        }
        Some(_) if total.is::<Obj>() => {
            raise!(py, TypeError, "sum() can't sum bytes [use b''.join(seq) instead]")
        }
        _ => {}
    }
    let corrected = |total: Value, lost: f64| {
        total
            .as_float()
            .filter(|_| lost != 0.0 && lost.is_finite())
            .map_or(total, |total| (total + lost).boxed())
    };
    py.each(a[0], |item| {
        total = match (
            total.as_int().and_then(|total| total.checked_add(py.small_int(item)?)),
            total.as_float().filter(|_| is_real).zip(as_real(item)),
        ) {
            (Some(total), _) => py.int(total),
            (_, Some((total, item))) => {
                let (large, small) =
                    if total.abs() >= item.abs() { (total, item) } else { (item, total) };
                lost += large - (total + item) + small;
                (total + item).boxed()
            }
            _ => {
                is_real &= as_real(item).is_some() || py.small_int(item).is_some();
                py.arithmetic(Operator::Add, corrected(total, std::mem::take(&mut lost)), item)?
            }
        };
        Ok(())
    })?;
    Ok(corrected(total, lost))
}
