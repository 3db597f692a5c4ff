//! The jitcode for each typed operation.

use super::{INVALIDATE, Lowering};
use crate::layout::Tagging;
use indexmap::IndexMap;
use tracewright_annotator::typed::{Content, InstanceId, Op as Typed, Selector};
use tracewright_annotator::types::{Place, Ty, TyId};
use tracewright_ir::graph::{Inst, Var, Vars};
use tracewright_ir::jitcode::value::Holding;
use tracewright_ir::jitcode::{Access, Kind, Op};
use tracewright_ir::{Changes, DefId, Prim, Scalar, plain_name};

fn one(var: Var) -> Vars {
    [var][..].into()
}

impl<'a> Lowering<'a> {
    pub(super) fn operation(&mut self, inst: &'a Inst<Typed>) -> Vars {
        let (annotated, body, layouts) = (self.layouts.annotated, self.body, self.layouts);
        let (types, result) = (&annotated.types, body.ty(inst.results[0]));
        let first = inst.args.first().map_or(result, |&arg| body.ty(arg));
        let args = self.flatten(&inst.args);
        let (head, rest) = args.split_at(layouts[first].row.len().min(args.len()));
        if inst.op.dereferences()
            && inst.args.first().is_some_and(|&object| body.fact(object).is_nullable())
        {
            let present = self.out.prim_with(Prim::Ne, args[0], 0);
            self.out.check(present, "null reference");
        }
        let scalar = |ty| types.scalar(ty).unwrap_or(Scalar::I64);
        match &inst.op {
            Typed::Const(bits) => one(self.out.code.constant(*bits, scalar(result).into())),
            Typed::Null => one(self.out.word(0)),
            Typed::Text(text) => {
                let address = self.out.code.placeholder();
                self.texts.push((address, text));
                [address, self.out.word(text.len() as u64)][..].into()
            }
            Typed::Copy | Typed::Narrow(_) => args,
            Typed::Prim(prim) => one(self.out.arithmetic(*prim, scalar(first), &args)),
            Typed::Equal { negated } => {
                let equal = self.equal(first, head, rest);
                one(if *negated { self.out.prim_with(Prim::Xor, equal, 1) } else { equal })
            }
            Typed::Convert => {
                let from = if let Tagging::Tag(tag, _) = layouts[first].tagging {
                    tag
                } else {
                    scalar(first)
                };
                one(self.out.convert(from, scalar(result), args[0]))
            }
            Typed::Make(variant) => self.make(result, *variant, &args),
            &Typed::Extract { variant, field } => {
                if let (Ty::Value(def, _), None) =
                    (&types[first].ty, body.fact(inst.args[0]).only_variant())
                {
                    let is_right = self.is_variant(first, &args, variant);
                    self.out.check(
                        is_right,
                        &format!(
                            "expected `{}`",
                            annotated.program.defs[*def].variants[variant].name
                        ),
                    );
                }
                self.field(first, &args, variant, field)
            }
            Typed::With(field) => {
                let mut row = Vars::from(head);
                row[self.field_range(first, 0, *field)].copy_from_slice(rest);
                row
            }
            Typed::IsVariant(variant) => one(self.is_variant(first, &args, *variant)),
            Typed::IsNull => one(self.out.prim_with(Prim::Eq, args[0], 0)),
            Typed::IsInstance(class) if body.fact(inst.args[0]).is_nullable() => {
                let present = self.out.prim_with(Prim::Ne, args[0], 0);
                one(self.and_then(present, |lowering| lowering.is_instance(inst.args[0], *class)))
            }
            Typed::IsInstance(class) => one(self.is_instance(inst.args[0], *class)),
            Typed::Cast(class) => {
                let is_right = self.is_instance(inst.args[0], *class);
                self.out.check(
                    is_right,
                    &format!(
                        "expected an instance of `{}`",
                        plain_name(&annotated.program.defs[*class].name)
                    ),
                );
                args
            }
            Typed::Box => one(match types.scalar(first) {
                Some(number) => self.out.value(Op::Box(number.into()), &args),
                None => args[0],
            }),
            Typed::Holds(content) => one(self.holds(args[0], *content)),
            Typed::Unbox(content) => {
                let is_right = self.holds(args[0], *content);
                self.out.check(
                    is_right,
                    &format!("expected a `Value` that holds `{}`", types[result].name),
                );
                one(types
                    .scalar(result)
                    .map_or(args[0], |number| self.out.value(Op::Unbox(number.into()), &args)))
            }
            Typed::New(places) => {
                let object = self.out.value(Op::New(layouts.object_size(result)), &[]);
                let id = types.class(result).map_or(0, |class| annotated.hierarchy.id(class));
                self.set_header(object, Access::CLASS, id);
                self.set_header(object, Access::REFERENCES, layouts.references(result).0);
                for (&place, value) in places.iter().zip(&inst.args) {
                    let address = self.field_address(object, place);
                    self.store(types.places[place].ty, address, &self.rows[value.index()].clone());
                }
                one(object)
            }
            Typed::Load(place) => {
                let address = self.field_address(args[0], *place);
                self.load(result, address)
            }
            Typed::Store(place) => {
                let (address, Place { ty, changes, .. }) =
                    (self.field_address(args[0], *place), &types.places[*place]);
                if *changes == Some(Changes::Once) {
                    let old = self.load(*ty, address);
                    let is_unset = self.out.prim_with(Prim::Eq, old[0], 0);
                    self.out.check(is_unset, "a `Once` field is written twice");
                }
                self.store(*ty, address, rest);
                if *changes == Some(Changes::Rarely) {
                    let field = [args[0], self.out.word(layouts.access(*place).offset.into())];
                    self.out.push(Op::Call(INVALIDATE), &field, &[]);
                }
                Vars::new()
            }
            Typed::Len if types[first].ty == Ty::Str => one(args[1]),
            Typed::Len => one(self.header(args[0], Access::LEN)),
            Typed::NewArray | Typed::Resize | Typed::Freeze | Typed::Item | Typed::SetItem => self
                .array_operation(
                    &inst.op,
                    if inst.op == Typed::NewArray { result } else { first },
                    &args,
                ),
            Typed::Call(_) | Typed::Dispatch(_) | Typed::Apply => self.call(inst, &args),
            Typed::Assert(message) => {
                self.out.check(args[0], message);
                Vars::new()
            }
            Typed::Promote => args.iter().map(|&scalar| self.promote(scalar)).collect(),
            Typed::LoopHeader => self.out.push(Op::LoopHeader, &[], &[]),
            Typed::MergePoint { .. } => Vars::new(),
            Typed::Unresolved(_) => {
                unreachable!("the annotator reports an unresolved operation that it reaches")
            }
        }
    }

    /// A float is promoted by its bits, so that NaN is equal to itself and the zeros differ.
    fn promote(&mut self, scalar: Var) -> Var {
        let (kind, bits) = (self.out.code.kind(scalar), self.out.recast(scalar, Kind::Word));
        let promoted = self.out.value(Op::Promote, &[bits]);
        self.out.recast(promoted, kind)
    }

    fn array_operation(&mut self, op: &Typed, array: TyId, args: &[Var]) -> Vars {
        let types = &self.layouts.annotated.types;
        let place = types[array].places[0];
        let (item, stride) = (types.places[place].ty, self.layouts.access(place).stride);
        match op {
            Typed::NewArray => {
                let (references, array) = (
                    self.layouts.references(array),
                    self.out.value(Op::NewArray(stride), &args[..1]),
                );
                self.set_header(array, Access::REFERENCES, references.0);
                let first = self.out.word(0);
                self.store(item, self.items_from(array, first, place), &args[1..]);
                one(array)
            }
            Typed::Freeze | Typed::Resize => {
                let old_len = self.header(args[0], Access::LEN);
                let copy = self.out.value(
                    Op::CopyArray(stride),
                    &[args[0], args.get(1).copied().unwrap_or(old_len)],
                );
                if *op == Typed::Resize {
                    self.store(item, self.items_from(copy, old_len, place), &args[2..]);
                }
                one(copy)
            }
            _ => {
                let address = self.item_address(args[0], args[1], place);
                if *op == Typed::Item {
                    return self.load(item, address);
                }
                self.store(item, address, &args[2..]);
                Vars::new()
            }
        }
    }

    /// `object` is a typed variable that is not null.
    fn is_instance(&mut self, object: Var, class: DefId) -> Var {
        let annotated = self.layouts.annotated;
        let possible = annotated.classes(self.body, object);
        let matching =
            possible.iter().filter(|&&other| annotated.hierarchy.is_subclass(other, class)).count();
        if matching == 0 || matching == possible.len() {
            return self.out.word((matching > 0).into());
        }
        self.has_class(self.rows[object.index()][0], class)
    }

    fn has_class(&mut self, object: Var, class: DefId) -> Var {
        let (ids, id) =
            (self.layouts.annotated.hierarchy.ids(class), self.header(object, Access::CLASS));
        if ids.len() == 1 {
            return self.out.prim_with(Prim::Eq, id, ids.start.into());
        }
        let operands =
            [self.out.prim_with(Prim::Sub, id, ids.start.into()), self.out.word(ids.len() as u64)];
        self.out.arithmetic(Prim::Lt, Scalar::U64, &operands)
    }

    pub(super) fn holds(&mut self, value: Var, content: Content) -> Var {
        let holding = match content {
            Content::Int => Holding::Int,
            Content::Float => Holding::Float,
            Content::Instance(_) => Holding::Object,
        };
        let tag = self.out.value(Op::Tag, &[value]);
        let has_tag = self.out.prim_with(Prim::Eq, tag, holding as u64);
        let Content::Instance(class) = content else { return has_tag };
        self.and_then(has_tag, |lowering| lowering.has_class(value, class))
    }

    /// Whether `condition` holds, and then also what `test` computes.
    pub(super) fn and_then(&mut self, condition: Var, test: impl Fn(&mut Self) -> Var) -> Var {
        let arm = |lowering: &mut Self, holds| {
            Some(one(if holds { test(lowering) } else { lowering.out.word(0) }))
        };
        self.select(condition, vec![(vec![0], false), (vec![1], true)], &[Kind::Word], arm)[0]
    }

    fn call(&mut self, inst: &Inst<Typed>, args: &[Var]) -> Vars {
        let (annotated, body) = (self.layouts.annotated, self.body);
        let first = inst.args.first().map_or(body.ty(inst.results[0]), |&arg| body.ty(arg));
        let mut choices: IndexMap<(InstanceId, Option<usize>), Vec<u64>> = IndexMap::new();
        for (selector, callee) in annotated.callees(body, inst) {
            let (value, variant) = match selector {
                Selector::Always => (0, None),
                Selector::Class(class) => (annotated.hierarchy.id(class).into(), None),
                Selector::Variant(variant) => (variant as u64, Some(variant)),
            };
            choices.entry((callee, variant)).or_default().push(value);
        }
        let selector = match inst.op {
            Typed::Dispatch(_) => self.header(args[0], Access::CLASS),
            Typed::Apply => self.tag(first, args),
            _ => self.out.word(0),
        };
        let choices = choices.into_iter().map(|(choice, values)| (values, choice)).collect();
        let results = &self.layouts[body.ty(inst.results[0])].row;
        self.select(selector, choices, results, |lowering, (callee, variant)| {
            let mut passed = Vars::from(args);
            if let Some(variant) = variant {
                let captures = 0..lowering.variants(first)[variant].len();
                passed = captures
                    .flat_map(|capture| lowering.field(first, args, variant, capture))
                    .collect();
                passed.extend_from_slice(&args[lowering.layouts[first].row.len()..]);
            }
            let returned = &lowering.layouts[annotated.instances[callee].result].row;
            let row = lowering.out.push(Op::Call(lowering.routines[callee]?), &passed, returned);
            // The rows differ only if the callee is declared never to return.
            (returned == results).then_some(row)
        })
    }
}
