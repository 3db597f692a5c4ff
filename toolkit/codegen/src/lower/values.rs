//! Tuples, structs, enums and function values as rows of scalars.

use super::Lowering;
use crate::layout::Tagging;
use std::ops::Range;
use tracewright_annotator::typed::Content;
use tracewright_annotator::types::{Ty, TyId};
use tracewright_ir::graph::{Edge, Flow, Var, Vars};
use tracewright_ir::jitcode::{Kind, Op};
use tracewright_ir::{Prim, Scalar};

impl<'a> Lowering<'a> {
    pub(super) fn variants(&self, ty: TyId) -> &'a [Vec<TyId>] {
        &self.layouts.annotated.types[ty].variants
    }

    /// The word that tells the variant of a value.
    pub(super) fn tag(&mut self, ty: TyId, row: &[Var]) -> Var {
        match self.layouts[ty].tagging {
            Tagging::None => self.out.word(0),
            Tagging::Niche => self.out.prim_with(Prim::Ne, row[0], 0),
            Tagging::Tag(..) => row[0],
        }
    }

    pub(super) fn tag_value(&self, ty: TyId, variant: usize) -> u64 {
        if let Tagging::Tag(_, tags) = &self.layouts[ty].tagging {
            tags[variant]
        } else {
            variant as u64
        }
    }

    pub(super) fn is_variant(&mut self, ty: TyId, row: &[Var], variant: usize) -> Var {
        if self.layouts[ty].tagging == Tagging::Niche {
            return self.out.prim_with(if variant == 0 { Prim::Eq } else { Prim::Ne }, row[0], 0);
        }
        let tag = self.tag(ty, row);
        self.out.prim_with(Prim::Eq, tag, self.tag_value(ty, variant))
    }

    /// A value of this variant, from the scalars of its fields.
    pub(super) fn make(&mut self, ty: TyId, variant: usize, fields: &[Var]) -> Vars {
        let layout = &self.layouts[ty];
        let tag = if let Tagging::Tag(_, tags) = &layout.tagging {
            Some(self.out.word(tags[variant]))
        } else {
            None
        };
        let scalars = tag.iter().chain(fields).zip(&layout.row);
        let mut row: Vars = scalars.map(|(&scalar, &kind)| self.out.recast(scalar, kind)).collect();
        row.resize(layout.row.len(), self.out.word(0));
        row
    }

    /// Where a field is in the row of its variant.
    pub(super) fn field_range(&self, ty: TyId, variant: usize, field: usize) -> Range<usize> {
        let fields = &self.variants(ty)[variant];
        let tag = usize::from(matches!(self.layouts[ty].tagging, Tagging::Tag(..)));
        let start = tag
            + fields[..field].iter().map(|&before| self.layouts[before].row.len()).sum::<usize>();
        start..start + self.layouts[fields[field]].row.len()
    }

    pub(super) fn field(&mut self, ty: TyId, row: &[Var], variant: usize, field: usize) -> Vars {
        let kinds = &self.layouts[self.variants(ty)[variant][field]].row;
        let scalars = row[self.field_range(ty, variant, field)].iter().zip(kinds);
        scalars.map(|(&scalar, &kind)| self.out.recast(scalar, kind)).collect()
    }

    /// Runs `arm` for the choice whose values hold `selector`. The arms give rows of these kinds,
    /// or nothing if they don't end.
    pub(super) fn select<T>(
        &mut self,
        selector: Var,
        choices: Vec<(Vec<u64>, T)>,
        kinds: &[Kind],
        mut arm: impl FnMut(&mut Self, T) -> Option<Vars>,
    ) -> Vars {
        let (start, after) = (self.out.current, self.out.code.graph.new_block());
        let mut arms = Vec::new();
        for (values, choice) in choices {
            let block = self.out.code.graph.new_block();
            arms.extend(values.into_iter().map(|value| (value, block.into())));
            self.out.current = block;
            if let Some(row) = arm(self, choice) {
                self.out.end(Flow::Jump, &[], vec![Edge::new(after, &row)]);
            }
        }
        self.out.current = start;
        self.out.switch(selector, arms, None);
        self.out.current = after;
        self.out.params(after, kinds)
    }

    /// What `#[derive(PartialEq)]` computes.
    pub(super) fn equal(&mut self, ty: TyId, a: &[Var], b: &[Var]) -> Var {
        let types = &self.layouts.annotated.types;
        let is_float = |part: TyId| types[part].ty == Ty::Scalar(Scalar::F64);
        if is_float(ty) {
            return self.out.arithmetic(Prim::Eq, Scalar::F64, &[a[0], b[0]]);
        } else if types[ty].ty == Ty::Scalar(Scalar::Value) {
            return self.identical(a[0], b[0]);
        } else if types
            .find_part(ty, &|part| is_float(part) || types[part].ty == Ty::Scalar(Scalar::Value))
            .is_none()
        {
            let same: Vec<_> =
                a.iter().zip(b).map(|(&a, &b)| self.out.prim(Prim::Eq, a, b)).collect();
            return self.all(same);
        }
        // Unboxing reads memory, so only the fields of the variant that both are may be compared.
        let tags = [self.tag(ty, a), self.tag(ty, b)];
        let same_variant = self.out.prim(Prim::Eq, tags[0], tags[1]);
        self.and_then(same_variant, |lowering| {
            let variants = (0..lowering.variants(ty).len())
                .map(|at| (vec![lowering.tag_value(ty, at)], at))
                .collect();
            lowering.select(tags[0], variants, &[Kind::Word], |lowering, variant| {
                let fields =
                    lowering.variants(ty)[variant].iter().enumerate().map(|(field, &part)| {
                        let [a, b] = [a, b].map(|row| lowering.field(ty, row, variant, field));
                        lowering.equal(part, &a, &b)
                    });
                let same = fields.collect();
                Some([lowering.all(same)][..].into())
            })[0]
        })
    }

    /// Equal wide integers may be in different cells.
    fn identical(&mut self, a: Var, b: Var) -> Var {
        let are_ints = [a, b].map(|value| self.holds(value, Content::Int));
        let are_ints = self.all(are_ints.into());
        self.select(
            are_ints,
            vec![(vec![0], false), (vec![1], true)],
            &[Kind::Word],
            |lowering, are_ints| {
                let [a, b] = [a, b].map(|value| {
                    if are_ints {
                        lowering.out.value(Op::Unbox(Kind::Word), &[value])
                    } else {
                        value
                    }
                });
                Some([lowering.out.prim(Prim::Eq, a, b)][..].into())
            },
        )[0]
    }

    fn all(&mut self, truths: Vec<Var>) -> Var {
        let combined = truths.into_iter().reduce(|a, b| self.out.prim(Prim::And, a, b));
        combined.unwrap_or_else(|| self.out.word(1))
    }
}
