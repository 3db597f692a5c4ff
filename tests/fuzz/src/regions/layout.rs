//! The classes and arrays that regions work on.
//!
//! Arrays carry a class id too, so that the heap can be described without knowing the code.

use tracewright_ir::Scalar::{self, *};
use tracewright_ir::jitcode::{Access, ITEMS_OFFSET, References};

/// What a variable or field is known to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Int,
    Truth,
    Float,
    Value,
    /// Null, or an instance of one of the [`Class::OBJECTS`].
    Reference,
    Instance(Class),
}

impl Ty {
    pub fn accepts(self, other: Ty) -> bool {
        match (self, other) {
            (Ty::Value | Ty::Reference, Ty::Instance(class)) => class.stride().is_none(),
            (Ty::Value, Ty::Reference) | (Ty::Int, Ty::Truth) => true,
            _ => self == other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// This and `Narrow` have one size and share a field, but differ in their other bytes.
    Wide = 1,
    Narrow,
    /// Holds an enum, whose variants overlap.
    Choice,
    Values,
    Bytes,
    Records,
    Ints,
    /// An immutable copy of `Ints`, whose header it keeps.
    Frozen,
    Registers,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub access: Access,
    pub ty: Ty,
    /// It exists only while the [`TAG`] is this.
    pub variant: Option<u64>,
}

const fn field(scalar: Scalar, offset: u32, place: u32, ty: Ty) -> Field {
    let barrier = place != 0 && matches!(ty, Ty::Value | Ty::Reference);
    Field { access: Access { scalar, offset, stride: 0, place, barrier }, ty, variant: None }
}

const fn item(scalar: Scalar, offset: u32, stride: u32, place: u32, ty: Ty) -> Field {
    let field = field(scalar, ITEMS_OFFSET + offset, place, ty);
    Field { access: Access { stride, ..field.access }, ..field }
}

const fn payload(variant: u64, scalar: Scalar, offset: u32, ty: Ty) -> Field {
    Field { variant: Some(variant), ..field(scalar, offset, TAG.access.place, ty) }
}

/// The field that `Wide` and `Narrow` share.
pub const COUNT: Field = field(I64, 16, 1, Ty::Int);
pub const TAG: Field = field(U8, 8, 11, Ty::Int);
pub const VARIANTS: u64 = 3;
pub const REGISTER: Field = {
    let item = item(U64, 0, 8, 16, Ty::Value);
    Field { access: Access { barrier: false, ..item.access }, ..item }
};

const WIDE: &[Field] = &[
    field(I64, 8, 0, Ty::Int),
    COUNT,
    field(U64, 24, 2, Ty::Value),
    field(U64, 32, 3, Ty::Reference),
    field(F64, 40, 4, Ty::Float),
];
const NARROW: &[Field] = &[
    field(U64, 8, 0, Ty::Value),
    COUNT,
    field(I8, 24, 5, Ty::Int),
    field(Bool, 25, 6, Ty::Truth),
    field(U16, 26, 7, Ty::Int),
    field(I32, 28, 8, Ty::Int),
    field(U64, 32, 9, Ty::Reference),
    field(I64, 40, 10, Ty::Int),
];
const CHOICE: &[Field] = &[
    TAG,
    payload(0, I64, 16, Ty::Int),
    payload(1, F64, 16, Ty::Float),
    payload(2, I16, 10, Ty::Int),
    payload(2, U32, 16, Ty::Int),
    payload(2, U8, 20, Ty::Int),
];
const VALUES: &[Field] = &[item(U64, 0, 8, 12, Ty::Value)];
const BYTES: &[Field] = &[item(U8, 0, 1, 13, Ty::Int)];
const RECORDS: &[Field] = &[item(F64, 0, 16, 14, Ty::Float), item(I32, 8, 16, 14, Ty::Int)];
const INTS: &[Field] = &[item(I64, 0, 8, 15, Ty::Int)];
const FROZEN: &[Field] = &[item(I64, 0, 8, 0, Ty::Int)];

impl Class {
    pub const OBJECTS: [Class; 3] = [Class::Wide, Class::Narrow, Class::Choice];
    /// The arrays that can be shared and written.
    pub const ARRAYS: [Class; 4] = [Class::Values, Class::Bytes, Class::Records, Class::Ints];

    pub fn with_id(id: u64) -> Option<Class> {
        use Class::*;
        let all = [Wide, Narrow, Choice, Values, Bytes, Records, Ints, Frozen, Registers];
        all.get(id.wrapping_sub(1) as usize).copied()
    }

    /// For an array, the parts of each item.
    pub fn fields(self) -> &'static [Field] {
        [WIDE, NARROW, CHOICE, VALUES, BYTES, RECORDS, INTS, FROZEN, &[REGISTER]][self as usize - 1]
    }

    /// The size of an item, if it is an array.
    pub fn stride(self) -> Option<u32> {
        Some(self.fields()[0].access.stride).filter(|&stride| stride != 0)
    }

    pub fn object_size(self) -> u32 {
        if self == Class::Choice { 24 } else { 48 }
    }

    /// The words that start it: its class id, and where its references are.
    pub fn header(self) -> [(Access, u64); 2] {
        let refers = |field: &Field| matches!(field.ty, Ty::Value | Ty::Reference);
        let references = match self.stride() {
            Some(_) => References::of_array(refers(&self.fields()[0]), self == Class::Registers),
            None => self.fields().iter().fold(References::NONE, |found, field| {
                found.with_field(field.access.offset as usize, 8, refers(field))
            }),
        };
        [(Access::CLASS, self as u64), (Access::REFERENCES, references.0.into())]
    }
}

/// Whether a reference that is stored in this place needs the write barrier.
pub fn needs_barrier(place: u32) -> bool {
    [WIDE, NARROW, VALUES]
        .into_iter()
        .flatten()
        .any(|field| field.access.place == place && field.access.barrier)
}
