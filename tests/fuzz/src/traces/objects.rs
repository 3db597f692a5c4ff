//! Statements on objects, arrays and registers, and calls.

use super::generator::Generator;
use crate::regions::layout::{COUNT, Class, Field, REGISTER, TAG, Ty, VARIANTS};
use crate::regions::natives::{BUMP, MIX, OBSERVE, SCRAMBLE};
use tracewright_ir::Prim::*;
use tracewright_ir::Scalar;
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Access, Kind, Op};

/// The optimiser never removes an array of this length.
const LONG: i64 = 257;

impl Generator<'_, '_> {
    /// Something that `field` can hold.
    fn content(&mut self, field: &Field, may_allocate: bool) -> Var {
        let var = if may_allocate { self.pick_or_make(field.ty) } else { self.pick(field.ty) };
        match field.access.scalar {
            ty if ty.is_int() && ty.bits() < 64 => self.emit(Op::Convert(Scalar::I64, ty), &[var]),
            _ => var,
        }
    }

    /// The fields of one variant of `class`, each with a value.
    fn contents(&mut self, class: Class) -> Vec<(Access, Var)> {
        let variant = self.rng.u64(..VARIANTS);
        let fields =
            class.fields().iter().filter(|field| field.variant.is_none_or(|v| v == variant));
        let with_value = |field: &Field| match field.access == TAG.access {
            true => (field.access, self.code.word(variant)),
            false => {
                let may_allocate = self.one_in(2);
                (field.access, self.content(field, may_allocate))
            }
        };
        fields.map(with_value).collect()
    }

    fn store_all(&mut self, op: fn(Access) -> Op, object: Var, at: Var, values: &[(Access, Var)]) {
        values.iter().for_each(|&(access, value)| _ = self.emit(op(access), &[object, at, value]));
    }

    fn load(&mut self, access: Access, object: Var) -> Var {
        let zero = self.word(0);
        self.emit(Op::Load(access), &[object, zero])
    }

    fn length(&mut self) -> Var {
        match self.rng.u8(..100) {
            0 => self.word(LONG),
            1..25 => {
                let int = self.pick(Ty::Int);
                self.with_constant(And, int, 7)
            }
            _ => self.code.word(self.rng.u64(..5)),
        }
    }

    pub fn allocation(&mut self) {
        match self.rng.u8(..5) {
            0 | 1 => _ = self.fresh(Ty::Reference),
            2 => self.resize(),
            _ => {
                let class = self.array_class();
                self.allocate(class);
            }
        }
    }

    fn array_class(&mut self) -> Class {
        let in_scope = self.scope.free.iter().rev().find_map(|slot| match slot.ty {
            Ty::Instance(class) => class.stride().map(|_| class),
            _ => None,
        });
        let any = if self.one_in(6) { Class::Frozen } else { self.choose(&Class::ARRAYS) };
        in_scope.filter(|_| !self.one_in(3)).unwrap_or(any)
    }

    pub fn allocate(&mut self, class: Class) -> Var {
        let object = if class == Class::Frozen {
            let source = self.pick_or_make(Ty::Instance(Class::Ints));
            let len = self.load(Access::LEN, source);
            self.emit(Op::CopyArray(8), &[source, len])
        } else {
            let len = class.stride().map(|_| self.length());
            self.initialised(class, len)
        };
        self.keep(object, Ty::Instance(class))
    }

    /// A new object, or a new array of length `len`.
    pub fn initialised(&mut self, class: Class, len: Option<Var>) -> Var {
        let (values, zero) = (self.contents(class), self.word(0));
        let op = class.stride().map_or(Op::New(class.object_size()), Op::NewArray);
        let object = self.emit(op, len.as_slice());
        let header = class.header().map(|(access, word)| (access, self.code.word(word)));
        self.store_all(Op::Store, object, zero, &header);
        self.store_all(if len.is_some() { Op::Fill } else { Op::Store }, object, zero, &values);
        object
    }

    fn resize(&mut self) {
        let class = Some(self.array_class()).filter(|&class| class != Class::Frozen);
        let class = class.unwrap_or(Class::Values);
        let (source, len) = (self.pick_or_make(Ty::Instance(class)), self.length());
        let (values, old_len) = (self.contents(class), self.load(Access::LEN, source));
        let copy = self.emit(Op::CopyArray(class.stride().unwrap_or(0)), &[source, len]);
        self.store_all(Op::Fill, copy, old_len, &values);
        self.keep(copy, Ty::Instance(class));
    }

    /// An object and the fields that guards have shown it to have.
    fn checked_object(&mut self) -> Option<(Var, &'static [Field])> {
        if self.rng.bool() {
            let class = self.choose(&[Class::Wide, Class::Wide, Class::Narrow, Class::Choice]);
            return Some((self.pick(Ty::Instance(class)), class.fields()));
        }
        let object = self.pick(Ty::Reference);
        let exists = self.with_constant(Ne, object, 0);
        Some(()).filter(|()| self.guard(exists, false) == 1)?;
        let id = self.load(Access::CLASS, object);
        let class = Class::with_id(self.value(id))?;
        if class != Class::Choice && self.one_in(3) {
            let args = [self.with_constant(Sub, id, Class::Wide as i64), self.word(2)];
            let is_subclass = self.emit(Op::Prim(Lt, Scalar::U64), &args);
            self.guard(is_subclass, false);
            return Some((object, &[COUNT]));
        }
        self.guard(id, false);
        Some((self.keep(object, Ty::Instance(class)), class.fields()))
    }

    fn load_or_store(&mut self, field: &Field, object: Var, index: Var) {
        if field.access.is_immutable() || self.rng.bool() {
            let loaded = self.emit(Op::Load(field.access), &[object, index]);
            self.keep(loaded, field.ty);
            if field.ty == Ty::Value && self.rng.bool() {
                self.unbox_as_found(loaded);
            }
        } else {
            let value = self.content(field, true);
            self.emit(Op::Store(field.access), &[object, index, value]);
        }
    }

    /// Accesses one field of two objects that may be the same.
    pub fn field_accesses(&mut self) {
        let Some((first, fields)) = self.checked_object() else { return };
        let class = Class::OBJECTS.into_iter().find(|class| class.fields().len() == fields.len());
        let second = self.pick_alias(first, Ty::Instance(class.unwrap_or(Class::Wide)));
        let (field, zero) = (self.choose(fields), self.word(0));
        for turn in 0..self.rng.usize(1..6) {
            let object = if turn % 2 == 0 || self.one_in(4) { first } else { second };
            match class {
                Some(Class::Choice) => self.variant_access(object),
                _ => self.load_or_store(&field, object, zero),
            }
            if self.one_in(12) {
                self.call();
            }
        }
    }

    fn variant_access(&mut self, object: Var) {
        if self.rng.bool() {
            let (values, zero) = (self.contents(Class::Choice), self.word(0));
            return self.store_all(Op::Store, object, zero, &values);
        }
        let tag = self.load(TAG.access, object);
        let variant = Some(self.guard(tag, false));
        for field in Class::Choice.fields().iter().filter(|field| field.variant == variant) {
            let loaded = self.load(field.access, object);
            self.keep(loaded, field.ty);
        }
    }

    /// An index that a guard has shown to be below `len`. Many are 1, so that they alias.
    fn checked_index(&mut self, base: Var, len: Var) -> Option<Var> {
        let wanted = self.choose(&[0, 1, 1, 1, 2, 3]).min(self.value(len).saturating_sub(1));
        let index = match self.rng.u8(..4) {
            0 => self.code.word(wanted),
            1 => self.with_constant(And, base, wanted as i64),
            _ => self.with_constant(Add, base, wanted.wrapping_sub(self.value(base)) as i64),
        };
        let within = self.emit(Op::Prim(Lt, Scalar::U64), &[index, len]);
        Some(index).filter(|_| self.guard(within, false) == 1)
    }

    /// Accesses items of two arrays that may be the same, at indices that may be.
    pub fn item_accesses(&mut self) {
        let class = self.array_class();
        let first = self.pick(Ty::Instance(class));
        let arrays = [first, self.pick_alias(first, Ty::Instance(class))];
        let bases = [(); 2].map(|()| self.pick(Ty::Int));
        let mut places = Vec::new();
        for turn in 0..self.rng.usize(1..7) {
            if turn == 0 || self.one_in(turn + 1) {
                let (array, base) = (self.choose(&arrays), self.choose(&bases));
                let len = self.load(Access::LEN, array);
                self.keep(len, Ty::Int);
                let Some(index) = self.checked_index(base, len) else { return };
                places.push((array, index));
            }
            let ((array, index), field) = (self.choose(&places), self.choose(class.fields()));
            self.load_or_store(&field, array, index);
            if self.one_in(8) {
                let args = [self.code.word(self.heap.journal()), array];
                self.emit(SCRAMBLE, &args);
            }
        }
    }

    pub fn registers(&self) -> Var {
        self.scope.held[self.scope.registers.0].var
    }

    /// What the tracer writes at each merge point.
    pub fn own_registers(&mut self) {
        if !self.one_in(8) {
            let (registers, len) = (self.registers(), self.code.word(self.scope.registers.1));
            self.emit(Op::Own(REGISTER.access), &[registers, len]);
        }
    }

    pub fn register_access(&mut self) {
        let (registers, count) = (self.registers(), self.scope.registers.1);
        let index = if self.one_in(12) {
            let (base, len) = (self.pick(Ty::Int), self.code.word(count));
            self.checked_index(base, len)
        } else {
            Some(self.code.word(self.rng.u64(..count)))
        };
        index.into_iter().for_each(|index| self.load_or_store(&REGISTER, registers, index));
    }

    pub fn call(&mut self) {
        let op = self.choose(&[OBSERVE, OBSERVE, BUMP, SCRAMBLE, MIX]);
        if op == MIX {
            let args = [self.pick(Ty::Int), self.pick(Ty::Int)];
            for args in [args, [args[0], self.choose(&args)]].iter().take(self.rng.usize(1..3)) {
                let results = self.emit_with(op, args, &[Kind::Word, Kind::Float]);
                self.keep(results[0], Ty::Int);
                self.keep(results[1], Ty::Float);
            }
            return;
        }
        let passed = match self.rng.u8(..6) {
            0 => self.registers(),
            1 => {
                let class = self.array_class();
                self.pick(Ty::Instance(class))
            }
            _ => self.pick(Ty::Value),
        };
        let args = [self.code.word(self.heap.journal()), passed];
        let results = self.emit_with(op, &args, (op == OBSERVE).then_some(Kind::Word).as_slice());
        results.into_iter().for_each(|seen| _ = self.keep(seen, Ty::Int));
    }
}
