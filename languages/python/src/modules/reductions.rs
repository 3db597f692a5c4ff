//! The built-ins that make one value of an iterable.

use crate::bytecode::Comparison;
use crate::interpreter::operators::{add_term, corrected};
use crate::objects::set::Set;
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
        [iterable] if let (None, Some(int)) = (key, extreme_int(iterable, beats)) => {
            return Ok(py.int(int));
        }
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

/// Nothing unless it is a list, a tuple or a set of machine integers, and has some.
#[inline(always)]
fn extreme_int(iterable: Value, beats: Comparison) -> Option<i64> {
    #[inline(always)]
    fn among(mut items: impl Iterator<Item = Value>, beats: Comparison) -> Option<i64> {
        let first = items.next()?.as_int()?;
        items.try_fold(first, |best, item| {
            item.as_int().map(|int| if beats.holds(int, best) { int } else { best })
        })
    }
    match (iterable.downcast::<List>(), iterable.downcast::<Set>()) {
        (Some(list), _) => among(list.values(), beats),
        (_, Some(set)) => among(set.members().map(|entry| entry.key), beats),
        _ => among(iterable.downcast::<Tuple>()?.items.iter().copied(), beats),
    }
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
    py.each(a[0], |item| {
        add_term(py.vm, *py.cx, total, lost, item).map(|sum| (total, lost) = sum)
    })?;
    Ok(corrected(total, lost))
}
