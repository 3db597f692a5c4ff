//! The static types that inference ends with. Each is complete and interned.

use crate::typed::InstanceId;
use index_vec::IndexVec;
use tracewright_diagnostics::Span;
use tracewright_ir::{ArrayKind, Changes, DefId, Scalar};

index_vec::define_index_type! {
    /// A static type.
    pub struct TyId = u32;
}

index_vec::define_index_type! {
    /// A field of a class, or the items of all arrays of one type.
    pub struct PlaceId = u32;
}

/// The outline of a static type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// No value ever has this type.
    Never,
    /// Null is its only value.
    Null,
    /// A number, `bool` or `char`.
    Scalar(Scalar),
    /// Constant text.
    Str,
    /// A tuple.
    Tuple(Vec<TyId>),
    /// A struct or enum, with its type arguments.
    Value(DefId, Vec<TyId>),
    /// A reference to an instance of a class or of a subclass, with its type arguments.
    Object(DefId, Vec<TyId>),
    /// A reference to an array.
    Array(ArrayKind, TyId),
    /// One of these functions, with the types of the values that each has captured.
    Func(Vec<(InstanceId, Vec<TyId>)>),
}

/// A type with its parts.
#[derive(Clone, Debug)]
pub struct TypeInfo {
    /// Its outline.
    pub ty: Ty,
    /// The field types of each alternative. A tuple or struct has one, and a reference none.
    pub variants: Vec<Vec<TyId>>,
    /// An object's fields, inherited ones first, or an array's items.
    pub places: Vec<PlaceId>,
    /// How diagnostics write it.
    pub name: String,
}

/// Somewhere in the heap that values are stored.
#[derive(Clone, Debug)]
pub struct Place {
    /// The field's name; empty for the items of an array.
    pub name: String,
    /// The class that declares it, or the array type.
    pub owner: TyId,
    /// The type of what is stored.
    pub ty: TyId,
    /// How it can change after its object is made.
    pub changes: Option<Changes>,
    /// Where it is declared.
    pub span: Span,
}

/// Every type and place of a program.
#[derive(Clone, Debug, Default)]
pub struct Types {
    /// The types.
    pub infos: IndexVec<TyId, TypeInfo>,
    /// The places.
    pub places: IndexVec<PlaceId, Place>,
}

impl std::ops::Index<TyId> for Types {
    type Output = TypeInfo;

    fn index(&self, id: TyId) -> &TypeInfo {
        &self.infos[id]
    }
}

impl Types {
    /// The scalar that `id` is.
    pub fn scalar(&self, id: TyId) -> Option<Scalar> {
        if let Ty::Scalar(scalar) = self[id].ty { Some(scalar) } else { None }
    }

    /// The class that `id` refers to.
    pub fn class(&self, id: TyId) -> Option<DefId> {
        if let Ty::Object(class, _) = self[id].ty { Some(class) } else { None }
    }

    /// Whether `id` is an activation's registers.
    pub fn is_registers(&self, id: TyId) -> bool {
        matches!(self[id].ty, Ty::Array(ArrayKind::Registers, _))
    }

    /// `id`, or a type that it holds by value, for which `test` is true.
    pub fn find_part(&self, id: TyId, test: &impl Fn(TyId) -> bool) -> Option<TyId> {
        let (mut pending, mut seen) = (vec![id], rustc_hash::FxHashSet::default());
        while let Some(part) = pending.pop() {
            if test(part) {
                return Some(part);
            }
            pending
                .extend(self[part].variants.iter().flatten().filter(|&&inner| seen.insert(inner)));
        }
        None
    }

    /// How diagnostics write a place.
    pub fn place_name(&self, id: PlaceId) -> String {
        let Place { name, owner, .. } = &self.places[id];
        match name.as_str() {
            "" => format!("the items of `{}`", self[*owner].name),
            _ => format!("the field `{}.{name}`", self[*owner].name),
        }
    }
}
