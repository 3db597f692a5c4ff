//! Allocation removal. A new object stays *virtual*, a list of values, until it escapes; only the
//! paths and exits where it does so allocate it.
//!
//! An activation's registers are virtual in the same way, except that their memory exists already:
//! escaping writes back those that changed.

use super::Optimiser;
use super::bounds::{self, ADDRESS, FULL};
use super::heap::overlaps;
use super::state::{Def, Expr, State, Val};
use crate::params::MAX_VIRTUAL_ITEMS;
use std::rc::Rc;
use tracewright_ir::jitcode::{Access, Kind, Op};

#[derive(Clone)]
pub(super) enum Object {
    Virtual(Rc<Virtual>),
    /// A `Value` that holds this number.
    Number(Kind, Val),
    /// It has been allocated, as this variable.
    Escaped(tracewright_ir::graph::Var),
}

#[derive(Clone, PartialEq)]
pub(super) struct Virtual {
    /// What allocates it. Without that, its variable is the address of its memory.
    pub allocation: Option<Op>,
    pub len: Option<u64>,
    /// By index and offset. What they don't cover is zero.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub access: Access,
    pub index: u64,
    pub value: Val,
    /// Its memory holds the value already.
    pub stored: bool,
}

impl Virtual {
    /// The cells that share a byte with this one.
    pub fn overlapping(&self, access: Access, index: u64) -> std::ops::Range<usize> {
        let end = |cell: &Cell| (cell.index, cell.access.offset + cell.access.scalar.bytes());
        let first = self.cells.partition_point(|cell| end(cell) <= (index, access.offset));
        first
            ..first
                + self.cells[first..]
                    .iter()
                    .take_while(|cell| {
                        cell.index == index
                            && overlaps(Access { place: access.place, ..cell.access }, access)
                    })
                    .count()
    }

    /// The cell at this place, unless others cover parts of it.
    pub fn cell(&self, access: Access, index: u64) -> Option<Cell> {
        match self.cells[self.overlapping(access, index)] {
            [] => Some(Cell {
                access,
                index,
                value: Val::constant(0, access.scalar.into()),
                stored: true,
            }),
            [only] => Some(only).filter(|only| {
                (only.access.scalar, only.access.offset) == (access.scalar, access.offset)
            }),
            _ => None,
        }
    }

    /// The cells that escaping must write.
    pub fn unstored(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| {
            !cell.stored && (self.allocation.is_none() || cell.value.bits() != Some(0))
        })
    }
}

impl State {
    pub fn virtual_object(&self, val: Val) -> Option<&Rc<Virtual>> {
        if let Object::Virtual(object) = self.objects.get(&val.base)? { Some(object) } else { None }
    }
}

impl Optimiser<'_> {
    /// Whether `val` is an object that has no address yet, and so is equal to nothing else.
    pub(super) fn is_unborn(&self, val: Val) -> bool {
        self.state.virtual_object(val).is_some_and(|object| object.allocation.is_some())
    }

    pub(super) fn allocate(&mut self, op: Op, len: Option<Val>) -> Val {
        if let Some(len) = len.filter(|len| len.bits().is_none_or(|len| len > MAX_VIRTUAL_ITEMS)) {
            let array = self.emit(op, &[len], ADDRESS);
            self.remember(Expr::new(Op::Load(Access::LEN), &[array, Val::word(0)]), len);
            // A length out of range faults, so no path goes on with one.
            self.assume(len, bounds::LENGTH);
            return array;
        }
        let name = self.new_var(Kind::Word, Def { range: ADDRESS, expr: None });
        let object =
            Virtual { allocation: Some(op), len: len.and_then(Val::bits), cells: Vec::new() };
        self.state.objects.insert(name, Object::Virtual(object.into()));
        name.into()
    }

    /// The copy of a virtual array is virtual. If it is frozen, its cells keep the places that they
    /// had, so cells are told apart by their offsets alone.
    pub(super) fn copy_array(&mut self, stride: u32, source: Val, len: Val) -> Val {
        let known = self.state.virtual_object(source).filter(|source| source.allocation.is_some());
        let short = len.bits().filter(|&len| len <= MAX_VIRTUAL_ITEMS);
        let Some((source, count)) = known.cloned().zip(short) else {
            return self.emit(Op::CopyArray(stride), &[source, len], ADDRESS);
        };
        let copy = self.allocate(Op::NewArray(stride), Some(len));
        // The header is at index 0, and even an empty copy has it.
        let is_copied = |cell: &&Cell| cell.access.stride == 0 || cell.index < count;
        for cell in source.cells.iter().filter(is_copied) {
            let value = self.resolve(cell.value);
            self.store_virtual(cell.access, copy, Val::word(cell.index as i64), value);
        }
        copy
    }

    pub(super) fn own(&mut self, access: Access, registers: Val, len: Val) {
        let is_plain = registers.offset == 0
            && registers.bits().is_none()
            && self.state.virtual_object(registers).is_none();
        let Some(len) = len.bits().filter(|_| is_plain) else { return };
        // Loads of the registers that nothing reads are dead code.
        let cell = |index| Cell {
            access,
            index,
            value: self.load(access, registers, Val::word(index as i64)),
            stored: true,
        };
        let object =
            Virtual { allocation: None, len: Some(len), cells: (0..len).map(cell).collect() };
        self.state.heap.retain(|(load, _)| load.args[0] != registers);
        self.state.objects.insert(registers.base, Object::Virtual(object.into()));
    }

    pub(super) fn load_virtual(&self, access: Access, object: Val, index: Val) -> Option<Val> {
        let object = self.state.virtual_object(object)?;
        match object.len {
            Some(len) if access == Access::LEN => Some(Val::word(len as i64)),
            _ => Some(self.resolve(object.cell(access, index.bits()?)?.value)),
        }
    }

    /// Says whether the object is virtual, and stays so.
    pub(super) fn store_virtual(
        &mut self,
        access: Access,
        object: Val,
        index: Val,
        value: Val,
    ) -> bool {
        let unchanged = self.load_virtual(access, object, index) == Some(value);
        let (Some(Object::Virtual(object)), Some(index)) =
            (self.state.objects.get_mut(&object.base), index.bits())
        else {
            return false;
        };
        if !unchanged {
            let replaced = object.overlapping(access, index);
            Rc::make_mut(object)
                .cells
                .splice(replaced, [Cell { access, index, value, stored: false }]);
        }
        true
    }

    pub(super) fn fill(&mut self, access: Access, array: Val, first: Val, value: Val) {
        match first.bits().zip(self.state.virtual_object(array).and_then(|array| array.len)) {
            Some((first, len)) => (first..len)
                .for_each(|index| self.store(access, array, Val::word(index as i64), value)),
            None => _ = self.emit(Op::Fill(access), &[array, first, value], FULL),
        }
    }

    /// `val`, after making it real if it is virtual, and so all that it refers to.
    pub(super) fn force(&mut self, val: Val) -> Val {
        let mut unwritten = Vec::new();
        let real = self.give_address(val, &mut unwritten);
        while let Some((address, object)) = unwritten.pop() {
            for cell in object.unstored() {
                let (index, value) =
                    (Val::word(cell.index as i64), self.give_address(cell.value, &mut unwritten));
                match object.allocation {
                    Some(_) => self.write(cell.access, address, index, value, true),
                    None => self.store(cell.access, address, index, value),
                }
            }
        }
        real
    }

    fn give_address(&mut self, val: Val, unwritten: &mut Vec<(Val, Rc<Virtual>)>) -> Val {
        let val = self.resolve(val);
        let Some(object) = self.state.virtual_object(val).cloned() else {
            return self.give_word(val).unwrap_or(val);
        };
        self.state.objects.remove(&val.base);
        let len = object.len.map(|len| Val::word(len as i64));
        let address =
            object.allocation.map_or(val.base.into(), |op| self.emit(op, len.as_slice(), ADDRESS));
        if object.allocation.is_some() {
            self.state.objects.insert(val.base, Object::Escaped(address.base));
        }
        if let Some(len) = len {
            self.remember(Expr::new(Op::Load(Access::LEN), &[address, Val::word(0)]), len);
        }
        // Whether it is in a `Value` or not, it is an object.
        self.state.known.insert(Expr::new(Op::Tag, &[address]), Val::word(0));
        unwritten.push((address, object));
        address.plus(val.offset)
    }
}
