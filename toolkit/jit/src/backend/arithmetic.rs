//! Arithmetic. Codegen has left only operations on 64 bits, and conversions.

use super::lower::{Lowering, WORD, memory_type};
use crate::helpers;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::Op;
use tracewright_ir::{Prim, Scalar};

impl Lowering<'_, '_> {
    /// From the width of `ty` to its canonical form.
    pub fn extend(&mut self, narrow: Value, ty: Scalar) -> Value {
        match ty.bits() {
            64 => narrow,
            _ if ty.is_signed() => self.builder.ins().sextend(WORD, narrow),
            _ => self.builder.ins().uextend(WORD, narrow),
        }
    }

    pub fn reduce(&mut self, word: Value, ty: Scalar) -> Value {
        if ty.bits() == 64 { word } else { self.builder.ins().ireduce(memory_type(ty), word) }
    }

    pub fn arithmetic(&mut self, op: Op, args: &[Var]) -> Value {
        let values = self.values(args);
        let (a, b) = (values[0], values[values.len() - 1]);
        let (prim, ty) = match op {
            Op::Prim(prim, ty) => (prim, ty),
            Op::Convert(from, to) => return self.convert(from, to, a),
            _ => return a,
        };
        let result = match (prim, args.last().and_then(|&last| self.job.code.value(last))) {
            _ if ty == Scalar::F64 => self.float(prim, a, b),
            (Prim::Eq, Some(constant)) => self.equals(a, constant as i64),
            // Cranelift can't branch on the overflow flag, so a comparison is shorter.
            (Prim::AddOverflows | Prim::SubOverflows, Some(step))
                if ty.is_signed() && step as i64 >= 0 =>
            {
                let (beyond, limit) = match prim {
                    Prim::AddOverflows => (IntCC::SignedGreaterThan, i64::MAX - step as i64),
                    _ => (IntCC::SignedLessThan, i64::MIN + step as i64),
                };
                self.builder.ins().icmp_imm_s(beyond, a, limit)
            }
            _ => self.integer(prim, ty.is_signed(), a, b),
        };
        if prim.fixed_result() != Some(Scalar::Bool) {
            return result;
        }
        let word = self.extend(result, Scalar::Bool);
        self.flags.insert(word, result);
        word
    }

    fn integer(&mut self, prim: Prim, signed: bool, a: Value, b: Value) -> Value {
        let ins = self.builder.ins();
        match (prim, signed) {
            (Prim::Add, _) => ins.iadd(a, b),
            (Prim::Sub, _) => ins.isub(a, b),
            (Prim::Mul, _) => ins.imul(a, b),
            (Prim::Div, true) => ins.sdiv(a, b),
            (Prim::Div, false) => ins.udiv(a, b),
            (Prim::Rem, true) => ins.srem(a, b),
            (Prim::Rem, false) => ins.urem(a, b),
            (Prim::And, _) => ins.band(a, b),
            (Prim::Or, _) => ins.bor(a, b),
            (Prim::Xor, _) => ins.bxor(a, b),
            (Prim::Shl, _) => ins.ishl(a, b),
            (Prim::Shr, true) => ins.sshr(a, b),
            (Prim::Shr, false) => ins.ushr(a, b),
            (Prim::Eq, _) => ins.icmp(IntCC::Equal, a, b),
            (Prim::Ne, _) => ins.icmp(IntCC::NotEqual, a, b),
            (Prim::Lt, true) => ins.icmp(IntCC::SignedLessThan, a, b),
            (Prim::Lt, false) => ins.icmp(IntCC::UnsignedLessThan, a, b),
            (Prim::Le, true) => ins.icmp(IntCC::SignedLessThanOrEqual, a, b),
            (Prim::Le, false) => ins.icmp(IntCC::UnsignedLessThanOrEqual, a, b),
            (Prim::AddOverflows, true) => ins.sadd_overflow(a, b).1,
            (Prim::AddOverflows, false) => ins.uadd_overflow(a, b).1,
            (Prim::SubOverflows, true) => ins.ssub_overflow(a, b).1,
            (Prim::MulOverflows, true) => ins.smul_overflow(a, b).1,
            (Prim::MulOverflows, false) => ins.umul_overflow(a, b).1,
            (Prim::CountOnes, _) => ins.popcnt(a),
            (Prim::LeadingZeros, _) => ins.clz(a),
            (Prim::TrailingZeros, _) => ins.ctz(a),
            (Prim::FromBits, _) => ins.bitcast(types::F64, MemFlagsData::new(), a),
            _ => unreachable!("codegen leaves no integer `{}`", prim.name()),
        }
    }

    fn float(&mut self, prim: Prim, a: Value, b: Value) -> Value {
        let ins = self.builder.ins();
        match prim {
            Prim::Add => ins.fadd(a, b),
            Prim::Sub => ins.fsub(a, b),
            Prim::Mul => ins.fmul(a, b),
            Prim::Div => ins.fdiv(a, b),
            Prim::Neg => ins.fneg(a),
            Prim::Abs => ins.fabs(a),
            Prim::Sqrt => ins.sqrt(a),
            Prim::Floor => ins.floor(a),
            Prim::Ceil => ins.ceil(a),
            Prim::Trunc => ins.trunc(a),
            Prim::Eq => ins.fcmp(FloatCC::Equal, a, b),
            Prim::Ne => ins.fcmp(FloatCC::NotEqual, a, b),
            Prim::Lt => ins.fcmp(FloatCC::LessThan, a, b),
            Prim::Le => ins.fcmp(FloatCC::LessThanOrEqual, a, b),
            Prim::ToBits => self.bits(a),
            Prim::Rem => {
                let (helper, operands) = (
                    self.word(helpers::float_remainder as *const () as usize),
                    [self.bits(a), self.bits(b)],
                );
                let bits = self.call(self.host, helper, &operands);
                self.integer(Prim::FromBits, false, bits, bits)
            }
            _ => unreachable!("codegen leaves no float `{}`", prim.name()),
        }
    }

    fn convert(&mut self, from: Scalar, to: Scalar, value: Value) -> Value {
        match (from, to) {
            (Scalar::U64, Scalar::F64) => self.builder.ins().fcvt_from_uint(types::F64, value),
            (_, Scalar::F64) => self.builder.ins().fcvt_from_sint(types::F64, value),
            (Scalar::F64, Scalar::U64 | Scalar::Usize) => {
                self.builder.ins().fcvt_to_uint_sat(WORD, value)
            }
            (Scalar::F64, _) => {
                let wide = self.builder.ins().fcvt_to_sint_sat(WORD, value);
                let [min, max] =
                    [to.limits().0, to.limits().1].map(|limit| self.word(limit as usize));
                let raised = self.builder.ins().smax(wide, min);
                self.builder.ins().smin(raised, max)
            }
            _ => {
                let narrow = self.reduce(value, to);
                self.extend(narrow, to)
            }
        }
    }
}
