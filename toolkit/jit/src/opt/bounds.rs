//! Integer bounds: the range of each result, and the ranges that follow from a condition.
//!
//! A range is an interval of signed words. An unsigned operation is understood only on operands
//! that are not negative, where it agrees with the signed one.

use super::Optimiser;
use super::state::{Expr, Val};
use tracewright_ir::jitcode::{Access, Interval, MAX_ARRAY_LEN, Op};
use tracewright_ir::{Prim, Scalar};

pub(super) const FULL: Interval = between(i64::MIN, i64::MAX);
pub(super) const BOOL: Interval = between(0, 1);
pub(super) const ADDRESS: Interval = between(1, i64::MAX);
pub(super) const LENGTH: Interval = between(0, MAX_ARRAY_LEN as i64);

pub(super) const fn between(min: i64, max: i64) -> Interval {
    Interval { min, max }
}

pub(super) const fn exactly(value: i64) -> Interval {
    between(value, value)
}

pub(super) fn contains(outer: Interval, inner: Interval) -> bool {
    outer.min <= inner.min && inner.max <= outer.max
}

pub(super) fn hull(a: Interval, b: Interval) -> Interval {
    between(a.min.min(b.min), a.max.max(b.max))
}

pub(super) fn intersection(a: Interval, b: Interval) -> Option<Interval> {
    Some(between(a.min.max(b.min), a.max.min(b.max))).filter(|both| both.min <= both.max)
}

/// Each value plus `by`, wrapping, unless that tears the interval in two.
pub(super) fn shifted(range: Interval, by: i64) -> Option<Interval> {
    Some(between(range.min.wrapping_add(by), range.max.wrapping_add(by)))
        .filter(|moved| moved.min <= moved.max)
}

/// Moves each end of `new` that is outside `old` on to one of a few limits, so that loops settle.
pub(super) fn widened(old: Interval, new: Interval) -> Interval {
    let min =
        [0, i64::MIN].into_iter().find(|&limit| limit <= new.min).filter(|_| new.min < old.min);
    let max = [255, LENGTH.max, i64::MAX]
        .into_iter()
        .find(|&limit| limit >= new.max)
        .filter(|_| new.max > old.max);
    between(min.unwrap_or(new.min), max.unwrap_or(new.max))
}

fn fitting((min, max): (i128, i128)) -> Option<Interval> {
    Some(between(min.try_into().ok()?, max.try_into().ok()?))
}

fn clamped((min, max): (i128, i128)) -> Interval {
    let clamp = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    between(clamp(min), clamp(max))
}

pub(super) fn of_scalar(ty: Scalar) -> Interval {
    Some(ty).filter(|&ty| ty != Scalar::F64).and_then(|ty| fitting(ty.limits())).unwrap_or(FULL)
}

pub(super) fn of_load(access: Access) -> Interval {
    if access == Access::LEN { LENGTH } else { of_scalar(access.scalar) }
}

/// The least and greatest result of adding, subtracting or multiplying without wrapping.
fn exact(prim: Prim, a: Interval, b: Interval) -> (i128, i128) {
    let corners = [(a.min, b.min), (a.min, b.max), (a.max, b.min), (a.max, b.max)].map(|(x, y)| {
        let (x, y) = (i128::from(x), i128::from(y));
        match prim {
            Prim::Add => x + y,
            Prim::Sub => x - y,
            _ => x * y,
        }
    });
    corners
        .into_iter()
        .fold((i128::MAX, i128::MIN), |(min, max), corner| (min.min(corner), max.max(corner)))
}

fn truth(always: bool, never: bool) -> Interval {
    between(always.into(), (!never || always).into())
}

/// The range of the result of `op` on operands in these ranges.
pub(super) fn of_result(op: Op, a: Interval, b: Interval) -> Interval {
    let (prim, ty) = match op {
        Op::Prim(prim, ty) if ty != Scalar::F64 => (prim, ty),
        Op::Prim(prim, _) => return prim.fixed_result().map_or(FULL, of_scalar),
        Op::Convert(_, to) => return of_scalar(to),
        _ => return FULL,
    };
    let natural = a.min >= 0 && b.min >= 0;
    let as_signed = ty.is_signed() || natural;
    let count = Some(b.min).filter(|&count| count == b.max && (0..63).contains(&count));
    let known = match prim {
        Prim::Add | Prim::Sub | Prim::Mul => fitting(exact(prim, a, b)),
        Prim::Div if as_signed && b.min > 0 => {
            Some(between((a.min / b.min).min(a.min / b.max), (a.max / b.min).max(a.max / b.max)))
        }
        Prim::Rem if natural => Some(between(0, a.max.min((b.max - 1).max(0)))),
        Prim::Rem if b.min > 0 => {
            Some(between(if ty.is_signed() { 1 - b.max } else { 0 }, b.max - 1))
        }
        Prim::And => [a, b]
            .into_iter()
            .filter(|range| range.min >= 0)
            .map(|range| range.max)
            .min()
            .map(|max| between(0, max)),
        Prim::Or | Prim::Xor if natural => {
            Some(between(0, i64::MAX >> ((a.max | b.max).leading_zeros() - 1)))
        }
        Prim::Shl => count.and_then(|count| fitting(exact(Prim::Mul, a, exactly(1 << count)))),
        Prim::Shr if ty.is_signed() || a.min >= 0 => {
            Some(count.map_or(hull(hull(a, exactly(0)), exactly(a.min >> 63)), |n| {
                between(a.min >> n, a.max >> n)
            }))
        }
        Prim::Shr => {
            count.filter(|&count| count > 0).map(|count| between(0, (u64::MAX >> count) as i64))
        }
        Prim::Eq => Some(truth(a.min == a.max && a == b, intersection(a, b).is_none())),
        Prim::Lt if as_signed => Some(truth(a.max < b.min, a.min >= b.max)),
        Prim::CountOnes | Prim::LeadingZeros | Prim::TrailingZeros => Some(between(0, 64)),
        _ => prim.checks().filter(|_| as_signed).and_then(|plain| {
            let result = fitting(exact(plain, a, b))?;
            (ty.is_signed() || result.min >= 0).then_some(exactly(0))
        }),
    };
    known.unwrap_or(if prim.fixed_result() == Some(Scalar::Bool) { BOOL } else { FULL })
}

impl Optimiser<'_> {
    /// The range of `op` on these values.
    pub(super) fn result_range(&self, op: Op, a: Val, b: Val) -> Interval {
        let (first, second) = (self.range(a), self.range(b));
        let check = [Prim::AddOverflows, Prim::SubOverflows, Prim::MulOverflows]
            .into_iter()
            .find_map(|check| {
                let plain = check.checks().filter(|&plain| op == Op::Prim(plain, Scalar::I64))?;
                (self.recall(&Expr::new(Op::Prim(check, Scalar::I64), &[a, b]))? == Val::word(0))
                    .then_some(plain)
            });
        check.map_or_else(
            || of_result(op, first, second),
            |plain| clamped(exact(plain, first, second)),
        )
    }

    /// Notes that `val` is in `range` from here on. Says whether that is possible.
    pub(super) fn assume(&mut self, val: Val, range: Interval) -> bool {
        let current = self.state.base_range(&self.defs, val.base);
        let (min, max) = (range.min.wrapping_sub(val.offset), range.max.wrapping_sub(val.offset));
        let pieces = if min <= max {
            [between(min, max); 2]
        } else {
            [between(min, i64::MAX), between(i64::MIN, max)]
        };
        let Some(narrowed) =
            pieces.into_iter().filter_map(|piece| intersection(piece, current)).reduce(hull)
        else {
            return false;
        };
        if narrowed == current || val.base.is_pooled() {
            return true;
        }
        let definition = self.base_definition(val);
        self.state.ranges.insert(val.base, narrowed);
        match definition {
            Some((Op::Prim(prim, ty), [a, b]))
                if narrowed.min == narrowed.max && ty != Scalar::F64 =>
            {
                self.imply(prim, ty, a, b, narrowed.min)
            }
            _ => true,
        }
    }

    fn assume_wide(&mut self, val: Val, min: i128, max: i128) -> bool {
        min <= i64::MAX.into() && max >= i64::MIN.into() && self.assume(val, clamped((min, max)))
    }

    /// Notes what follows for the operands of `prim` from its `result`.
    fn imply(&mut self, prim: Prim, ty: Scalar, a: Val, b: Val, result: i64) -> bool {
        let (first, second) = (self.range(a), self.range(b));
        let booleans = contains(BOOL, first) && contains(BOOL, second);
        match (prim, result) {
            (Prim::Xor, _) if second.min == second.max => {
                self.assume(a, exactly(result ^ second.min))
            }
            (Prim::And, 1) if booleans => self.assume(a, exactly(1)) && self.assume(b, exactly(1)),
            (Prim::Or, 0) => self.assume(a, exactly(0)) && self.assume(b, exactly(0)),
            (Prim::Eq, 1) => self.assume(a, second) && self.assume(b, first),
            (Prim::Eq, _) if second.min == second.max => self.exclude(a, second.min),
            (Prim::Lt, _) => {
                // Either `a < b` or `b <= a`.
                let (less, more, gap) = if result == 1 { (a, b, 1) } else { (b, a, 0) };
                let most = self.range(more);
                let least = if ty.is_signed() { i64::MIN } else { 0 };
                most.min < least
                    || (i128::from(most.max) - gap >= least.into()
                        && self.assume_wide(less, least.into(), i128::from(most.max) - gap)
                        && self.assume_wide(
                            more,
                            i128::from(self.range(less).min) + gap,
                            i128::MAX,
                        ))
            }
            (Prim::AddOverflows | Prim::SubOverflows, 0)
                if ty.is_signed() && second.min == second.max =>
            {
                let added = if prim == Prim::AddOverflows {
                    i128::from(second.min)
                } else {
                    -i128::from(second.min)
                };
                self.assume_wide(a, i128::from(i64::MIN) - added, i128::from(i64::MAX) - added)
            }
            _ => true,
        }
    }

    /// Notes that `val` is not `value`, which an interval can say only at its ends.
    fn exclude(&mut self, val: Val, value: i64) -> bool {
        match self.range(val) {
            range if range == exactly(value) => false,
            Interval { min, max } if min == value => self.assume(val, between(min + 1, max)),
            Interval { min, max } if max == value => self.assume(val, between(min, max - 1)),
            _ => true,
        }
    }
}
