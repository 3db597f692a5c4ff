//! Constant folding, identities and common subexpressions.
//!
//! Integer comparisons are reduced to `eq`, `lt` and their negations, and a constant operand goes
//! last, so that a condition is recognised however the interpreter wrote it.

use super::Optimiser;
use super::bounds::{self, BOOL, contains};
use super::state::{Expr, Val};
use tracewright_ir::jitcode::value::{self, Holding};
use tracewright_ir::jitcode::{Kind, Op};
use tracewright_ir::{Prim, Scalar};

pub(super) const ADD: Op = Op::Prim(Prim::Add, Scalar::I64);
pub(super) const XOR: Op = Op::Prim(Prim::Xor, Scalar::I64);
const TRUE: Val = Val::word(1);

impl Optimiser<'_> {
    /// The result of arithmetic. An operation with one operand is given it twice.
    pub(super) fn compute(&mut self, op: Op, mut a: Val, mut b: Val) -> Val {
        if let Some(bits) = a.bits().zip(b.bits()).and_then(|(a, b)| op.fold(a, b)) {
            return Val::constant(bits, op.result_kind().unwrap_or(Kind::Word));
        }
        // Constants sort after variables.
        if matches!(op, Op::Prim(prim, ty) if prim.commutes() && ty != Scalar::F64) && a > b {
            (a, b) = (b, a);
        }
        let simpler = match op {
            Op::Prim(Prim::ToBits, _) => self.undo(a, Prim::FromBits),
            Op::Prim(Prim::FromBits, _) => self.undo(a, Prim::ToBits),
            Op::Prim(prim, ty) if ty != Scalar::F64 => self.simplify(prim, ty, a, b),
            Op::Convert(Scalar::I64, to) if to != Scalar::F64 => {
                let inner = self.low_bits(a, to);
                if contains(bounds::of_scalar(to), self.range(a)) {
                    Some(a)
                } else {
                    (inner != a).then(|| self.compute(op, inner, inner))
                }
            }
            _ => None,
        };
        if let Some(simpler) = simpler {
            return simpler;
        }
        let unary = !matches!(op, Op::Prim(prim, _) if prim.arity() == 2);
        let (expr, range) =
            (Expr::new(op, &[a, b][..if unary { 1 } else { 2 }]), self.result_range(op, a, b));
        if range.min == range.max {
            return Val::word(range.min);
        }
        self.recall(&expr).unwrap_or_else(|| self.emit_pure(expr, range))
    }

    fn undo(&self, val: Val, inverse: Prim) -> Option<Val> {
        self.definition(val)
            .filter(|(op, _)| matches!(op, Op::Prim(prim, _) if *prim == inverse))
            .map(|(_, args)| args[0])
    }

    /// A value that agrees with `val` in as many low bits as `ty` has, without needless wrapping.
    pub(super) fn low_bits(&self, val: Val, ty: Scalar) -> Val {
        match self.base_definition(val) {
            Some((Op::Convert(Scalar::I64, to), [inner, _]))
                if to != Scalar::F64 && to.bits() >= ty.bits() =>
            {
                inner.plus(val.offset)
            }
            _ => val,
        }
    }

    fn negate(&mut self, truth: Val) -> Val {
        self.compute(XOR, truth, TRUE)
    }

    /// The truth that `val` is the negation of.
    pub(super) fn negated(&self, val: Val) -> Option<Val> {
        let (op, [inner, flipped]) = self.definition(val)?;
        (op == XOR && flipped == TRUE && contains(BOOL, self.range(inner))).then_some(inner)
    }

    fn simplify(&mut self, prim: Prim, ty: Scalar, a: Val, b: Val) -> Option<Val> {
        let (range, constant) = (self.range(a), b.bits().map(|bits| bits as i64));
        let natural = range.min >= 0 && self.range(b).min >= 0;
        Some(match (prim, constant) {
            (Prim::Add, Some(added)) => a.plus(added),
            (Prim::Sub, Some(taken)) => a.plus(taken.wrapping_neg()),
            (Prim::Sub, _) if a.base == b.base => Val::word(a.offset.wrapping_sub(b.offset)),
            (Prim::Mul | Prim::Div, Some(1))
            | (Prim::Or | Prim::Xor | Prim::Shl | Prim::Shr, Some(0))
            | (Prim::And, Some(-1)) => a,
            (Prim::And, Some(mask))
                if mask & mask.wrapping_add(1) == 0
                    && contains(bounds::between(0, mask), range) =>
            {
                a
            }
            (Prim::And | Prim::Or, _) if a == b => a,
            (Prim::Xor, _) if a == b => Val::word(0),
            (Prim::Xor, Some(1)) => self.negated(a)?,
            // Unsigned division is the cheaper one, most of all by a power of two.
            (Prim::Div | Prim::Rem, _) if natural && ty.is_signed() => {
                self.compute(Op::Prim(prim, Scalar::U64), a, b)
            }
            (Prim::Ne, _) => {
                let equal = self.compute(Op::Prim(Prim::Eq, ty), a, b);
                self.negate(equal)
            }
            (Prim::Le, _) => {
                let greater = self.compute(Op::Prim(Prim::Lt, ty), b, a);
                self.negate(greater)
            }
            (Prim::Eq, _) if a.base == b.base => Val::word((a == b).into()),
            (Prim::Eq, _) if self.is_unborn(a) || self.is_unborn(b) => Val::word(0),
            (Prim::Eq, Some(word))
                if self.state.unboxed(a).is_some()
                    && value::holding(word as u64) == Holding::Object =>
            {
                Val::word(0)
            }
            (Prim::Eq, Some(1)) if contains(BOOL, range) => a,
            (Prim::Eq, Some(0)) if contains(BOOL, range) => self.negate(a),
            (Prim::Lt, _) if a == b => Val::word(0),
            (Prim::Lt, _) if a.base == b.base && (natural || ty.is_signed()) => {
                // Neither sum may wrap, for any value of the base.
                let base = self.range(a.base.into());
                [a, b].iter().try_for_each(|val| {
                    base.min.checked_add(val.offset).and(base.max.checked_add(val.offset)).map(drop)
                })?;
                Val::word((a.offset < b.offset).into())
            }
            (Prim::Lt, _) if natural => {
                let other = if ty.is_signed() { Scalar::U64 } else { Scalar::I64 };
                self.recall(&Expr::new(Op::Prim(prim, other), &[a, b]))?
            }
            _ => return None,
        })
    }
}
