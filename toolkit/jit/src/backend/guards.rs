//! Guards.

use super::lower::{Lowering, passed_on};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use tracewright_ir::graph::{Inst, Var};
use tracewright_ir::jitcode::value::Holding;
use tracewright_ir::jitcode::{Interval, Kind, Op};

/// An integer that is unboxed later than so many instructions after its guard would hold a register for too long.
const UNBOXED_SOON: usize = 8;

/// The `Value` that the guard at `at` wants to be an integer, if that is about to be unboxed.
fn guarded_int(insts: &[Inst<Op>], at: usize, range: Interval) -> Option<Var> {
    let (read, int) = (&insts[at.checked_sub(1)?], Holding::Int as i64);
    let is_test = read.op == Op::Tag
        && read.results[0] == insts[at].args[0]
        && (range.min, range.max) == (int, int);
    let unboxes =
        |inst: &Inst<Op>| inst.op == Op::Unbox(Kind::Word) && inst.args[0] == read.args[0];
    (is_test && insts[at..].iter().take(UNBOXED_SOON).any(unboxes)).then(|| read.args[0])
}

impl Lowering<'_, '_> {
    pub fn guard(&mut self, insts: &[Inst<Op>], at: usize, range: Interval, number: u32) {
        let test = |lowering: &mut Self| lowering.test(&insts[at], range, number);
        let Some(boxed) = guarded_int(insts, at, range) else { return test(self) };
        // A small integer passes with the one test that unboxing needs anyway.
        let word = self.value(boxed);
        let int = self.unbox_int(word, test);
        self.unboxed.insert(boxed, int);
    }

    fn test(&mut self, guard: &Inst<Op>, range: Interval, number: u32) {
        let (condition, fails_if) = self.condition(guard.args[0], range);
        let (failed, next) = (self.cold_block(), self.next_block());
        let targets = if fails_if { [failed, next] } else { [next, failed] };
        self.builder.ins().brif(condition, targets[0], &[], targets[1], &[]);
        self.builder.switch_to_block(failed);
        self.leave(number, passed_on(guard));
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
