//! Guards. Some share one test with their neighbours, and are told apart only once that has failed.

use super::lower::{Lowering, passed_on};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use tracewright_ir::graph::{Inst, Var};
use tracewright_ir::jitcode::value::Holding;
use tracewright_ir::jitcode::{Interval, Kind, Op};
use tracewright_ir::{Prim, Scalar};

/// An integer that is unboxed later than so many instructions after its guard would hold a register for too long.
const UNBOXED_SOON: usize = 8;

/// A guard on whether a variable equals a constant.
#[derive(Clone, Copy)]
struct Equality {
    var: Var,
    constant: u64,
    holds: bool,
}

impl Lowering<'_, '_> {
    /// What the guard at `at` says, if the instruction before it compares with a constant.
    fn equality(&self, insts: &[Inst<Op>], at: usize) -> Option<Equality> {
        let (test, guard) = (&insts[at.checked_sub(1)?], insts.get(at)?);
        let (Op::Prim(Prim::Eq, ty), Op::Guard(Interval { min, max }, _)) = (test.op, guard.op)
        else {
            return None;
        };
        let (var, constant) = (test.args[0], self.job.code.value(test.args[1])?);
        (ty != Scalar::F64
            && test.results[0] == guard.args[0]
            && min == max
            && (0..=1).contains(&min))
        .then_some(Equality { var, constant, holds: min == 1 })
    }

    /// In a row of guards such as `x != 1`, `x != 2`, `x == 3`, the place of the last, if that implies the one at `at`.
    fn implied_by(&self, insts: &[Inst<Op>], at: usize) -> Option<usize> {
        let first = self.equality(insts, at).filter(|first| !first.holds)?;
        let next = (at + 2 < insts.len()).then(|| self.equality(insts, at + 2))?;
        let next = next.filter(|next| next.var == first.var)?;
        let last = if next.holds { at + 2 } else { self.implied_by(insts, at + 2)? };
        (self.equality(insts, last)?.constant != first.constant).then_some(last)
    }

    /// The `Value` that the guard at `at` wants to be an integer, if that is about to be unboxed.
    fn guarded_int(&self, insts: &[Inst<Op>], at: usize) -> Option<Var> {
        let test = self
            .equality(insts, at)
            .filter(|test| test.holds && test.constant == Holding::Int as u64)?;
        let mut before = insts[..at].iter().rev().take(UNBOXED_SOON);
        let boxed = before.find(|inst| inst.op == Op::Tag && inst.results[0] == test.var)?.args[0];
        let mut after = insts[at..].iter().take(UNBOXED_SOON);
        after.any(|inst| inst.op == Op::Unbox(Kind::Word) && inst.args[0] == boxed).then_some(boxed)
    }

    pub fn guard(&mut self, insts: &[Inst<Op>], at: usize) {
        if self.implied_by(insts, at).is_some() {
            return;
        }
        let Some(boxed) = self.guarded_int(insts, at) else { return self.test(insts, at, true) };
        // A small integer passes with the one test that unboxing needs anyway.
        let word = self.value(boxed);
        let int = self.unbox_int(word, |lowering| lowering.test(insts, at, true));
        self.unboxed.insert(boxed, int);
    }

    /// If it `has_others`, the guards that it implies are tested when it fails, and come first.
    fn test(&mut self, insts: &[Inst<Op>], at: usize, has_others: bool) {
        let Op::Guard(range, number) = insts[at].op else { unreachable!("only a guard is tested") };
        let (condition, fails_if) = self.condition(insts[at].args[0], range);
        let (failed, next) = (self.cold_block(), self.next_block());
        let targets = if fails_if { [failed, next] } else { [next, failed] };
        self.builder.ins().brif(condition, targets[0], &[], targets[1], &[]);
        self.builder.switch_to_block(failed);
        if has_others {
            let before = (1..=at / 2).map(|count| at - 2 * count);
            let is_in_row =
                |&other: &usize| self.equality(insts, other).is_some_and(|other| !other.holds);
            let mut others: Vec<_> = before
                .take_while(is_in_row)
                .filter(|&other| self.implied_by(insts, other) == Some(at))
                .collect();
            others.reverse();
            others.into_iter().for_each(|other| self.test(insts, other, false));
        }
        self.leave(number, passed_on(&insts[at]));
        self.builder.switch_to_block(next);
    }

    /// A condition, and the truth with which it says that `tested` is not in the interval.
    fn condition(&mut self, tested: Var, Interval { min, max }: Interval) -> (Value, bool) {
        let value = self.value(tested);
        let flag = self.flags.get(&value).copied();
        match (min, max, flag) {
            (0, 0, _) if !self.tags.contains_key(&value) => (flag.unwrap_or(value), true),
            (1, 1, Some(flag)) => (flag, false),
            _ if min == max => (self.equals(value, min), false),
            _ => {
                let above = if min == 0 {
                    value
                } else {
                    self.builder.ins().iadd_imm_s(value, min.wrapping_neg())
                };
                let within = IntCC::UnsignedLessThanOrEqual;
                (self.builder.ins().icmp_imm_s(within, above, max.wrapping_sub(min)), false)
            }
        }
    }
}
