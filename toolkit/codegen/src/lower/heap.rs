//! Reading and writing values of any type in the heap, one scalar at a time.

use super::Lowering;
use crate::layout::Tagging;
use indexmap::IndexMap;
use tracewright_annotator::types::{PlaceId, Ty, TyId};
use tracewright_ir::graph::{Var, Vars};
use tracewright_ir::jitcode::{Access, Op};
use tracewright_ir::{Prim, Scalar};

#[derive(Clone, Copy)]
pub(super) struct Address {
    object: Var,
    index: Var,
    /// Every item from the index on is meant.
    onwards: bool,
    access: Access,
}

impl Address {
    fn at(self, offset: u32) -> Address {
        Address { access: Access { offset: self.access.offset + offset, ..self.access }, ..self }
    }

    fn of(self, scalar: Scalar) -> Access {
        let scalar =
            if matches!(scalar, Scalar::Usize | Scalar::Value) { Scalar::U64 } else { scalar };
        Access { scalar, barrier: self.access.barrier && scalar == Scalar::U64, ..self.access }
    }
}

impl Lowering<'_> {
    pub(super) fn field_address(&mut self, object: Var, place: PlaceId) -> Address {
        Address {
            object,
            index: self.out.word(0),
            onwards: false,
            access: self.layouts.access(place),
        }
    }

    pub(super) fn items_from(&self, array: Var, index: Var, place: PlaceId) -> Address {
        Address { object: array, index, onwards: true, access: self.layouts.access(place) }
    }

    /// Checks the index.
    pub(super) fn item_address(&mut self, array: Var, index: Var, place: PlaceId) -> Address {
        let len = self.header(array, Access::LEN);
        let within = self.out.arithmetic(Prim::Lt, Scalar::Usize, &[index, len]);
        self.out.check(within, "index out of bounds");
        Address { onwards: false, ..self.items_from(array, index, place) }
    }

    pub(super) fn set_header(&mut self, object: Var, access: Access, value: u32) {
        let args = [object, self.out.word(0), self.out.word(value.into())];
        self.out.push(Op::Store(access), &args, &[]);
    }

    pub(super) fn header(&mut self, object: Var, access: Access) -> Var {
        let index = self.out.word(0);
        self.out.value(Op::Load(access), &[object, index])
    }

    /// The scalars that a value is in the heap, if it has no fields of its own there.
    fn scalars(&self, ty: TyId) -> Option<Vec<Scalar>> {
        let info = &self.layouts.annotated.types[ty];
        match (&info.ty, &self.layouts[ty].tagging) {
            (Ty::Scalar(scalar), _) => Some(vec![*scalar]),
            (_, tagging) if info.variants.is_empty() || *tagging == Tagging::Niche => {
                Some(vec![Scalar::U64; self.layouts[ty].row.len()])
            }
            _ => None,
        }
    }

    /// For each list of field types, the tags of the variants that have it, and the first of them.
    fn alike_variants(&self, ty: TyId) -> Vec<(Vec<u64>, usize)> {
        let mut groups: IndexMap<&[TyId], (Vec<u64>, usize)> = IndexMap::new();
        for (variant, fields) in self.variants(ty).iter().enumerate() {
            groups
                .entry(fields)
                .or_insert((Vec::new(), variant))
                .0
                .push(self.tag_value(ty, variant));
        }
        groups.into_values().collect()
    }

    pub(super) fn load(&mut self, ty: TyId, address: Address) -> Vars {
        let read = |lowering: &mut Self, address: Address, scalar| {
            lowering.out.value(Op::Load(address.of(scalar)), &[address.object, address.index])
        };
        if let Some(scalars) = self.scalars(ty) {
            return scalars
                .into_iter()
                .zip(0..)
                .map(|(scalar, at)| read(self, address.at(at * 8), scalar))
                .collect();
        }
        let layout = &self.layouts[ty];
        let load_variant = |lowering: &mut Self, variant: usize| {
            let fields = lowering.variants(ty)[variant].iter().zip(&layout.offsets[variant]);
            let fields: Vars = fields
                .flat_map(|(&field, &offset)| lowering.load(field, address.at(offset)))
                .collect();
            lowering.make(ty, variant, &fields)
        };
        let Tagging::Tag(scalar, _) = layout.tagging else { return load_variant(self, 0) };
        let tag = read(self, address, scalar);
        let payload =
            |lowering: &mut Self, variant| Some(load_variant(lowering, variant)[1..].into());
        [tag]
            .into_iter()
            .chain(self.select(tag, self.alike_variants(ty), &layout.row[1..], payload))
            .collect()
    }

    pub(super) fn store(&mut self, ty: TyId, address: Address, row: &[Var]) {
        let write = |lowering: &mut Self, address: Address, scalar, value| {
            let op = if address.onwards { Op::Fill } else { Op::Store };
            if !address.onwards || lowering.out.code.value(value) != Some(0) {
                lowering.out.push(
                    op(address.of(scalar)),
                    &[address.object, address.index, value],
                    &[],
                );
            }
        };
        if let Some(scalars) = self.scalars(ty) {
            return scalars
                .into_iter()
                .zip(row)
                .zip(0..)
                .for_each(|((scalar, &value), at)| write(self, address.at(at * 8), scalar, value));
        }
        let layout = &self.layouts[ty];
        let store_variant = |lowering: &mut Self, variant: usize| {
            for (field, (&part, &offset)) in
                lowering.variants(ty)[variant].iter().zip(&layout.offsets[variant]).enumerate()
            {
                let value = lowering.field(ty, row, variant, field);
                lowering.store(part, address.at(offset), &value);
            }
            Some(Vars::new())
        };
        if let Tagging::Tag(scalar, _) = layout.tagging {
            write(self, address, scalar, row[0]);
            self.select(row[0], self.alike_variants(ty), &[], store_variant);
        } else {
            store_variant(self, 0);
        }
    }
}
