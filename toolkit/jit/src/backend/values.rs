//! Boxing and unboxing of `Value`s. Only a wide integer leaves the straight path.

use super::lower::{Lowering, TRUSTED, WORD};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use tracewright_ir::jitcode::value::{FLOAT_BIAS, Holding, SMALL, TAG_SHIFT, WIDE, WIDE_SIZE};
use tracewright_ir::jitcode::{Kind, Op};

const SPARE_BITS: i64 = 64 - TAG_SHIFT as i64;

impl Lowering<'_, '_> {
    pub fn value_operation(&mut self, op: Op, operand: Value) -> Value {
        match op {
            Op::Box(Kind::Word) => self.box_int(operand),
            Op::Unbox(Kind::Word) => self.unbox_int(operand, |_| {}),
            Op::Box(Kind::Float) => {
                let (is_nan, bits) = (
                    self.builder.ins().fcmp(FloatCC::Unordered, operand, operand),
                    self.bits(operand),
                );
                let bits = self.unless_rare(is_nan, bits, |lowering| {
                    lowering.word(f64::NAN.to_bits() as usize)
                });
                self.builder.ins().iadd_imm_s(bits, FLOAT_BIAS as i64)
            }
            Op::Unbox(Kind::Float) => {
                let bits = self.builder.ins().iadd_imm_s(operand, -(FLOAT_BIAS as i64));
                self.builder.ins().bitcast(types::F64, MemFlagsData::new(), bits)
            }
            _ => {
                let (top, float) = (self.top_bits(operand), self.word(Holding::Float as usize));
                let next = self.builder.ins().iadd_imm_s(top, 1);
                let halved = self.builder.ins().ushr_imm_u(next, 1);
                let tag = self.builder.ins().umin(halved, float);
                self.tags.insert(tag, top);
                tag
            }
        }
    }

    fn top_bits(&mut self, word: Value) -> Value {
        self.builder.ins().ushr_imm_u(word, i64::from(TAG_SHIFT))
    }

    /// Whether `value` is `constant`. A tag is tested on the bits that it comes from, which is cheaper.
    pub fn equals(&mut self, value: Value, constant: i64) -> Value {
        let (condition, value, constant) = match self.tags.get(&value).copied() {
            Some(top) if constant == Holding::Object as i64 => (IntCC::Equal, top, 0),
            Some(top) if constant == Holding::Int as i64 => (
                IntCC::UnsignedLessThanOrEqual,
                self.builder.ins().iadd_imm_s(top, -(SMALL as i64)),
                (WIDE - SMALL) as i64,
            ),
            Some(top) if constant == Holding::Float as i64 => {
                (IntCC::UnsignedGreaterThan, top, WIDE as i64)
            }
            _ => (IntCC::Equal, value, constant),
        };
        self.builder.ins().icmp_imm_s(condition, value, constant)
    }

    fn sign_extended(&mut self, word: Value) -> Value {
        let raised = self.builder.ins().ishl_imm_u(word, SPARE_BITS);
        self.builder.ins().sshr_imm_u(raised, SPARE_BITS)
    }

    /// `usual`, unless `is_rare`: then what `otherwise` makes.
    fn unless_rare(
        &mut self,
        is_rare: Value,
        usual: Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (rare, done) = (self.cold_block(), self.builder.create_block());
        let result = self.builder.append_block_param(done, WORD);
        self.builder.ins().brif(is_rare, rare, &[], done, &[usual.into()]);
        self.builder.switch_to_block(rare);
        let made = otherwise(self);
        self.leave_cold_path(done, &[made.into()]);
        result
    }

    fn box_int(&mut self, int: Value) -> Value {
        // Rotating the tag into place needs no constants of 64 bits.
        let (narrowed, raised) =
            (self.sign_extended(int), self.builder.ins().ishl_imm_u(int, SPARE_BITS));
        let tagged = self.builder.ins().bor_imm_u(raised, SMALL as i64);
        let (is_wide, small) = (
            self.builder.ins().icmp(IntCC::NotEqual, narrowed, int),
            self.builder.ins().rotr_imm_u(tagged, SPARE_BITS),
        );
        let word = self.unless_rare(is_wide, small, |lowering| {
            let cell = lowering.new_object(WIDE_SIZE as u32);
            lowering.builder.ins().store(TRUSTED, int, cell, 8);
            lowering.builder.ins().iadd_imm_s(cell, (WIDE << TAG_SHIFT) as i64)
        });
        self.boxed_ints.insert(word);
        word
    }

    /// Does `work` unless `word` is a small integer, if it is likely to be one.
    pub fn unless_small(&mut self, word: Value, work: impl FnOnce(&mut Self)) {
        if !self.boxed_ints.contains(&word) {
            return work(self);
        }
        let top = self.top_bits(word);
        let is_wide = self.builder.ins().icmp_imm_s(IntCC::NotEqual, top, SMALL as i64);
        self.unless_rare(is_wide, word, |lowering| {
            work(lowering);
            word
        });
    }

    /// `check` runs unless it is a small integer.
    pub fn unbox_int(&mut self, word: Value, check: impl FnOnce(&mut Self)) -> Value {
        let (top, small) = (self.top_bits(word), self.sign_extended(word));
        let is_wide = self.builder.ins().icmp_imm_s(IntCC::NotEqual, top, SMALL as i64);
        self.unless_rare(is_wide, small, |lowering| {
            check(lowering);
            lowering.builder.ins().load(WORD, TRUSTED, small, 8)
        })
    }
}
