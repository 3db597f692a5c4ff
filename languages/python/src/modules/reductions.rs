//! The built-ins that make one value of an iterable.

use crate::bytecode::Comparison;
use crate::interpreter::operators::{add_term, corrected};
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

fn sum(py: Py, a: &Args) -> Outcome {
    let (mut total, mut lost) = (a.optional(1).unwrap_or(py.int(0)), 0.0.boxed());
    match total.as_int().map_or_else(|| Text::of(py, total).ok()?, |_| None) {
        Some(Text::Str(_)) => {
            raise!(py, TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
        }
        Some(_) if total.is::<Obj>() => {
            raise!(py, TypeError, "sum() can't sum bytes [use b''.join(seq) instead]")
        }
        _ => {}
    }
    py.each(a[0], |item| add_term(py.vm, py.cx, total, lost, item).map(|sum| (total, lost) = sum))?;
    Ok(corrected(total, lost))
}
