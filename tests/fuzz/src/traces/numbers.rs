//! Statements on integers, floats and boxed numbers.

use super::generator::{Generator, kind_of};
use crate::regions::layout::Ty;
use tracewright_ir::Prim::{self, *};
use tracewright_ir::Scalar::{self, *};
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::value::{self, Holding};
use tracewright_ir::jitcode::{Interval, Op};

pub const NARROW: [Scalar; 6] = [I8, U8, I16, U16, I32, U32];

impl Generator<'_, '_> {
    /// Small, or next to a power of two at which some type or encoding ends.
    pub fn random_int(&mut self) -> i64 {
        match self.rng.u8(..10) {
            0..5 => self.rng.i64(-2..6),
            5 => self.rng.i64(-70..300),
            6 => self.rng.i64(..) >> self.rng.u32(..64),
            _ => {
                let power =
                    1_i64 << self.choose(&[6, 7, 8, 15, 16, 31, 32, 47, 48, 53, 62, 63, 63]);
                power.wrapping_mul(self.choose(&[1, 1, -1])).wrapping_add(self.rng.i64(-2..2))
            }
        }
    }

    pub fn random_float(&mut self) -> f64 {
        let edges = [0.0, -0.0, 1.0, f64::INFINITY, f64::NEG_INFINITY, 1e300, 5e-324];
        match self.rng.u8(..8) {
            0 => f64::NAN,
            1 | 2 => self.choose(&edges),
            3 | 4 => self.random_int() as f64,
            _ => f64::from(self.rng.i8(..)) / 4.0,
        }
    }

    fn second_operand(&mut self) -> Var {
        if self.one_in(3) { self.constant(Ty::Int) } else { self.pick(Ty::Int) }
    }

    fn wide_type(&mut self) -> Scalar {
        self.choose(&[I64, I64, U64])
    }

    /// Guards that a division can't fail, as codegen does. Gives a divisor for which it does not.
    fn divisor(&mut self, ty: Scalar, a: Var, b: Var) -> Var {
        if Div.eval(ty, self.value(a), self.value(b)).is_none() {
            return self.word(3);
        }
        let is_zero = self.with_constant(Eq, b, 0);
        self.guard(is_zero, false);
        if ty == I64 {
            let least = self.with_constant(Eq, a, i64::MIN);
            let minus_one = self.with_constant(Eq, b, -1);
            let overflows = self.signed(And, least, minus_one);
            self.guard(overflows, false);
        }
        b
    }

    /// An operation on a narrow type is one on 64 bits and a conversion.
    pub fn integer_operation(&mut self) {
        let (a, b, ty) = (self.pick(Ty::Int), self.second_operand(), self.wide_type());
        let result = match self
            .choose(&[Add, Add, Sub, Mul, And, Or, Xor, Shl, Shr, Div, Rem, Lt, Not, CountOnes])
        {
            Lt => {
                self.comparison();
                return;
            }
            Not => a,
            CountOnes => {
                let prim = self.choose(&[CountOnes, LeadingZeros, TrailingZeros]);
                self.emit(Op::Prim(prim, U64), &[a])
            }
            prim @ (Div | Rem) => {
                let b = self.divisor(ty, a, b);
                self.emit(Op::Prim(prim, ty), &[a, b])
            }
            Shr => self.emit(Op::Prim(Shr, ty), &[a, b]),
            prim => self.signed(prim, a, b),
        };
        let narrow = (result == a || self.one_in(4)).then(|| self.choose(&NARROW));
        let result = narrow.map_or(result, |ty| self.emit(Op::Convert(I64, ty), &[result]));
        self.keep(result, Ty::Int);
    }

    pub fn checked_operation(&mut self) {
        let (a, b) = (self.pick(Ty::Int), self.second_operand());
        let (check, plain) =
            self.choose(&[(AddOverflows, Add), (SubOverflows, Sub), (MulOverflows, Mul)]);
        let ty = if plain == Sub { I64 } else { self.wide_type() };
        let result = if self.one_in(4) {
            let (exact, narrow) = (self.signed(plain, a, b), self.choose(&NARROW));
            let wrapped = self.emit(Op::Convert(I64, narrow), &[exact]);
            let overflows = self.signed(Ne, exact, wrapped);
            self.guard(overflows, true);
            wrapped
        } else {
            let overflows = self.emit(Op::Prim(check, ty), &[a, b]);
            self.guard(overflows, true);
            self.signed(plain, a, b)
        };
        self.keep(result, Ty::Int);
    }

    pub fn float_operation(&mut self) {
        let (a, b, int) = (self.pick(Ty::Float), self.pick(Ty::Float), self.pick(Ty::Int));
        let (op, args): (_, &[Var]) = match self.rng.u8(..12) {
            0..3 => (Op::Prim(self.choose(&[Add, Sub, Mul, Div, Rem]), F64), &[a, b]),
            9.. => (Op::Prim(self.choose(&[Eq, Ne, Lt, Le]), F64), &[a, b]),
            3 => (Op::Prim(self.choose(&[Neg, Abs, Sqrt, Floor, Ceil, Trunc]), F64), &[a]),
            4 => (Op::Convert(self.wide_type(), F64), &[int]),
            5 => (Op::Prim(FromBits, U64), &[int]),
            6 if !f64::from_bits(self.value(a)).is_nan() => (Op::Prim(ToBits, F64), &[a]),
            7 => (Op::Convert(F64, self.choose(&NARROW)), &[a]),
            _ => (Op::Convert(F64, self.choose(&[I64, U64, Isize, Usize])), &[a]),
        };
        let result = self.emit(op, args);
        let is_float = self.code.kind(result) == kind_of(Ty::Float);
        self.keep(result, if is_float { Ty::Float } else { Ty::Int });
    }

    /// Does again what this block has done, or nearly, for the table of common subexpressions.
    pub fn repeat_operation(&mut self) {
        let is_number = |var: &Var| {
            var.is_pooled() && self.code.value(*var).is_some_and(|word| word as i64 >> 40 == 0)
                || self.scope.free.iter().any(|slot| {
                    slot.var == *var && matches!(slot.ty, Ty::Int | Ty::Truth | Ty::Float)
                })
        };
        let earlier = self.code.graph.blocks[self.block].insts.iter().filter_map(|inst| {
            let (Op::Prim(prim, ty), &[a, b]) = (inst.op, &inst.args[..]) else { return None };
            (!prim.can_fail(ty) && inst.args.iter().all(is_number)).then_some((prim, ty, a, b))
        });
        let earlier: Vec<_> = earlier.collect();
        let Some((mut prim, mut ty, mut a, mut b)) = self.rng.choice(earlier) else { return };
        if self.one_in(3) {
            (a, b) = (b, a);
        }
        if matches!(prim, Lt | Le) && ty != F64 {
            (prim, ty) = (self.choose(&[Lt, Le]), self.wide_type());
        }
        let result = self.emit(Op::Prim(prim, ty), &[a, b]);
        let is_truth = prim.fixed_result() == Some(Bool);
        self.keep(
            result,
            if is_truth {
                Ty::Truth
            } else if ty == F64 {
                Ty::Float
            } else {
                Ty::Int
            },
        );
    }

    pub fn comparison(&mut self) -> Var {
        let prim: Prim = self.choose(&[Eq, Ne, Lt, Lt, Le]);
        let truth = match self.rng.u8(..12) {
            0 => {
                let args = [self.pick(Ty::Float), self.pick(Ty::Float)];
                self.emit(Op::Prim(prim, F64), &args)
            }
            1 => {
                // Two wide integers may or may not share a cell, so they are not compared by word.
                let small = self.code.word(value::from_small(self.rng.i64(0..3)).unwrap_or(0));
                let (a, other) = (self.pick(Ty::Value), self.pick(Ty::Reference));
                let (prim, b) = (self.choose(&[Eq, Ne]), self.choose(&[other, other, small]));
                self.signed(prim, a, b)
            }
            2 => {
                let (a, b, prim) =
                    (self.pick(Ty::Truth), self.pick(Ty::Truth), self.choose(&[And, Or, Xor, Eq]));
                self.signed(prim, a, b)
            }
            3 => {
                let (a, (prim, constant)) =
                    (self.pick(Ty::Truth), self.choose(&[(Xor, 1), (Eq, 0), (Eq, 1)]));
                self.with_constant(prim, a, constant)
            }
            4 => {
                let (boxed, holding) = (self.pick(Ty::Value), self.rng.i64(0..3));
                let tag = self.emit(Op::Tag, &[boxed]);
                self.with_constant(prim, tag, holding)
            }
            choice => {
                let a = self.pick(Ty::Int);
                let near = (self.value(a) as i64).wrapping_add(self.rng.i64(-2..3));
                let b = if choice < 8 { self.word(near) } else { self.second_operand() };
                let ty = if matches!(prim, Lt | Le) { self.wide_type() } else { I64 };
                let args = if self.rng.bool() { [a, b] } else { [b, a] };
                self.emit(Op::Prim(prim, ty), &args)
            }
        };
        self.keep(truth, Ty::Truth)
    }

    /// A guard that only tells the optimiser something.
    pub fn optional_guard(&mut self) {
        let tested = match self.rng.u8(..10) {
            0 => self.pick(Ty::Int),
            1 => self.pick(Ty::Truth),
            2 => {
                let promoted = self.pick(Ty::Value);
                if self.heap.is_new(self.value(promoted))
                    || self.value(promoted) == self.heap.wide_int()
                {
                    return;
                }
                promoted
            }
            3 | 4 => {
                let tested = self.pick(Ty::Int);
                let [now, other] = [self.value(tested) as i64, self.random_int()];
                let near = now.saturating_add(self.rng.i64(-3..4));
                let (min, max) = (now.min(other).min(near), now.max(other).max(near));
                return self.guard_range(tested, Interval { min, max }, true);
            }
            _ => self.comparison(),
        };
        self.guard(tested, true);
    }

    /// Checks of several offsets from one base, which the optimiser merges.
    pub fn range_checks(&mut self) {
        let base = self.pick(Ty::Int);
        let origin = if self.rng.bool() { 0 } else { (self.value(base) as i64).wrapping_neg() };
        for _ in 0..self.rng.usize(2..4) {
            let (offset, limit) = (origin.wrapping_add(self.rng.i64(0..4)), self.rng.i64(3..8));
            let args = [self.with_constant(Add, base, offset), self.word(limit)];
            let within = self.emit(Op::Prim(Lt, U64), &args);
            self.keep(args[0], Ty::Int);
            self.guard(within, true);
            if self.one_in(3) {
                self.register_access();
            }
        }
    }

    pub fn unbox(&mut self) {
        let boxed = self.pick(Ty::Value);
        self.unbox_as_found(boxed);
    }

    pub fn unbox_as_found(&mut self, boxed: Var) {
        let tag = self.emit(Op::Tag, &[boxed]);
        let now = self.value(tag) as i64;
        let tested = if self.rng.bool() { tag } else { self.with_constant(Eq, tag, now) };
        self.guard(tested, false);
        let ty = match value::holding(self.value(boxed)) {
            Holding::Object => {
                self.keep(boxed, Ty::Reference);
                return;
            }
            Holding::Int => Ty::Int,
            Holding::Float => Ty::Float,
        };
        let number = self.emit(Op::Unbox(kind_of(ty)), &[boxed]);
        self.keep(number, ty);
    }
}
