//! Arithmetic on any scalar type, as operations on `i64`, `u64` and `f64` alone.
//!
//! The signed form is used wherever it gives the same bits, so that the optimiser sees one form.

use super::emit::Emitter;
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::Op;
use tracewright_ir::{Prim, Scalar};

impl Emitter<'_> {
    pub fn arithmetic(&mut self, prim: Prim, ty: Scalar, args: &[Var]) -> Var {
        let (a, b) = (args[0], args[args.len() - 1]);
        let is_wide = ty.bits() == 64;
        let wide = if ty.is_signed() { Scalar::I64 } else { Scalar::U64 };
        match prim {
            Prim::Gt => self.arithmetic(Prim::Lt, ty, &[b, a]),
            Prim::Ge => self.arithmetic(Prim::Le, ty, &[b, a]),
            _ if ty == Scalar::F64 || prim == Prim::FromBits => {
                self.value(Op::Prim(prim, ty), args)
            }
            Prim::Lt | Prim::Le => {
                self.value(Op::Prim(prim, if is_wide { wide } else { Scalar::I64 }), args)
            }
            Prim::And | Prim::Or | Prim::Xor | Prim::Eq | Prim::Ne => self.prim(prim, a, b),
            Prim::Not => {
                self.prim_with(Prim::Xor, a, if ty == Scalar::Bool { 1 } else { ty.wrap(u64::MAX) })
            }
            Prim::Neg => {
                let zero = self.word(0);
                self.arithmetic(Prim::Sub, ty, &[zero, a])
            }
            Prim::Shl | Prim::Shr => {
                let count = if is_wide {
                    b
                } else {
                    self.prim_with(Prim::And, b, u64::from(ty.bits() - 1))
                };
                let shifted = self.value(
                    Op::Prim(prim, if prim == Prim::Shl { Scalar::I64 } else { wide }),
                    &[a, count],
                );
                if prim == Prim::Shl { self.convert(Scalar::I64, ty, shifted) } else { shifted }
            }
            Prim::Div | Prim::Rem => {
                let nonzero = self.prim_with(Prim::Ne, b, 0);
                self.check(nonzero, "attempt to divide by zero");
                let overflows = self.arithmetic(Prim::DivOverflows, ty, args);
                let fits = self.prim_with(Prim::Xor, overflows, 1);
                self.check(fits, "attempt to divide with overflow");
                self.value(Op::Prim(prim, wide), args)
            }
            Prim::DivOverflows
                if !ty.is_signed() || self.code.value(b).is_some_and(|b| b != u64::MAX) =>
            {
                self.word(0)
            }
            Prim::DivOverflows => {
                let (least, minus_one) = (
                    self.prim_with(Prim::Eq, a, ty.limits().0 as u64),
                    self.prim_with(Prim::Eq, b, u64::MAX),
                );
                self.prim(Prim::And, least, minus_one)
            }
            Prim::SubOverflows if !ty.is_signed() => self.arithmetic(Prim::Lt, ty, args),
            Prim::AddOverflows | Prim::SubOverflows | Prim::MulOverflows if !is_wide => {
                let plain = prim.checks().unwrap_or(prim);
                let exact = self.prim(plain, a, b);
                let wrapped = self.convert(Scalar::I64, ty, exact);
                self.prim(Prim::Ne, exact, wrapped)
            }
            Prim::CountOnes | Prim::LeadingZeros | Prim::TrailingZeros => {
                self.count_bits(prim, ty, a)
            }
            Prim::Add | Prim::Sub | Prim::Mul => {
                let exact = self.prim(prim, a, b);
                self.convert(Scalar::I64, ty, exact)
            }
            _ => self.value(Op::Prim(prim, wide), args),
        }
    }

    fn count_bits(&mut self, prim: Prim, ty: Scalar, mut value: Var) -> Var {
        let spare = u64::from(64 - ty.bits());
        if spare > 0 {
            value = match prim {
                Prim::TrailingZeros => self.prim_with(Prim::Or, value, 1 << ty.bits()),
                _ => self.prim_with(Prim::And, value, u64::MAX >> spare),
            };
        }
        let count = self.value(Op::Prim(prim, Scalar::U64), &[value]);
        if prim == Prim::LeadingZeros && spare > 0 {
            self.prim_with(Prim::Sub, count, spare)
        } else {
            count
        }
    }

    pub fn convert(&mut self, from: Scalar, to: Scalar, value: Var) -> Var {
        let op = match (from, to) {
            _ if from == to => return value,
            (Scalar::F64, _) => Op::Convert(from, to),
            (Scalar::U64 | Scalar::Usize, Scalar::F64) => Op::Convert(Scalar::U64, to),
            (_, Scalar::F64) => Op::Convert(Scalar::I64, to),
            _ if to.bits() == 64
                || (to.limits().0 <= from.limits().0 && from.limits().1 <= to.limits().1) =>
            {
                return value;
            }
            _ => Op::Convert(Scalar::I64, to),
        };
        self.value(op, &[value])
    }
}
