//! The fact that each operation gives, from the facts of its operands.

use super::{Fact, Named, Reflow, Site, Subject, grow};
use crate::typed::{Content, Op, Selector, Test};
use crate::types::{PlaceId, Ty, TyId};
use tracewright_ir::DefId;
use tracewright_ir::graph::{Inst, Var};

impl Op {
    /// Whether it panics if its first operand is null.
    pub fn dereferences(&self) -> bool {
        matches!(
            self,
            Op::Load(_)
                | Op::Store(_)
                | Op::Box
                | Op::Dispatch(_)
                | Op::Cast(_)
                | Op::Unresolved(_)
        )
    }
}

impl Reflow<'_> {
    pub(super) fn transfer(&mut self, site: Site, inst: &Inst<Op>) -> Fact {
        let body = self.body(site.instance);
        let args: Vec<Fact> = inst.args.iter().map(|&arg| body.fact(arg).clone()).collect();
        let result = body.ty(inst.results[0]);
        let first = inst.args.first().map_or(result, |&arg| body.ty(arg));
        let types = &self.annotated.types;
        let (first_items, result_items) =
            (types[first].places.first().copied(), types[result].places.first().copied());
        if inst.op.dereferences() && args.first() == Some(&Fact::null()) {
            return Fact::Never;
        }
        match (&inst.op, &args[..]) {
            (Op::Const(bits), _) if !self.unsound => Fact::Const(*bits),
            (Op::Null, _) => Fact::null(),
            (Op::Copy | Op::Promote, [value]) => value.clone(),
            (Op::Prim(prim), [Fact::Const(a), Fact::Const(b)] | [Fact::Const(a @ b)]) => types
                .scalar(first)
                .and_then(|ty| prim.eval(ty, *a, *b))
                .map_or(Fact::Any, Fact::Const),
            (Op::Convert, [Fact::Const(value)]) => {
                let scalars = types.scalar(first).zip(types.scalar(result));
                scalars.map_or(Fact::Any, |(from, to)| Fact::Const(from.convert(to, *value)))
            }
            (Op::Make(variant), _) => Fact::variant(*variant, args),
            (&Op::Extract { variant, field }, [value]) => value.field(variant, field),
            (Op::With(field), [value, replacement]) => {
                let mut fields = self.fields(value, first, 0);
                fields[*field] = replacement.clone();
                Fact::variant(0, fields)
            }
            (Op::IsVariant(variant), [value]) => Fact::boolean(
                value.may_be_variant(*variant),
                value.only_variant() != Some(*variant),
            ),
            (Op::Narrow(Test::Variant(variant)), [value]) => match value.may_be_variant(*variant) {
                true => Fact::variant(*variant, self.fields(value, first, *variant)),
                false => Fact::Never,
            },
            (Op::Narrow(Test::NotNull), [value]) => value.without_null(),
            (Op::IsNull, [value]) => Fact::boolean(value.is_nullable(), *value != Fact::null()),
            (Op::Narrow(Test::Instance(class)) | Op::Cast(class), [value]) => {
                let (inside, _) = self.partition(site, inst.args[0], *class);
                match value.without_null() {
                    Fact::Any if !inside.is_empty() => Fact::Any,
                    _ => Fact::object(&inside),
                }
            }
            (Op::IsInstance(class), [value]) => {
                let (inside, outside) = self.partition(site, inst.args[0], *class);
                let may_fail = !outside.is_empty() || value.is_nullable();
                // With no class at all, which way it goes must wait until one is constructed.
                if inside.is_empty() && !may_fail {
                    Fact::Never
                } else {
                    Fact::boolean(!inside.is_empty(), may_fail)
                }
            }
            (&(Op::Holds(Content::Instance(class)) | Op::Unbox(Content::Instance(class))), _) => {
                self.watch(Subject::Family(class), site);
                match self
                    .annotated
                    .hierarchy
                    .family(class)
                    .iter()
                    .any(|&member| self.annotated.constructed[member])
                {
                    true => Fact::Any,
                    false if matches!(inst.op, Op::Holds(_)) => Fact::Const(0),
                    false => Fact::Never,
                }
            }
            (Op::New(places), _) => self.new_object(result, places, &args),
            (Op::Load(place), _) => self.read(site, Some(*place)),
            (Op::Item, _) => self.read(site, first_items),
            (Op::Store(place), [_, value]) => self.store(Some(*place), value),
            (Op::SetItem | Op::Resize, [_, _, value]) => self.store(first_items, value),
            (Op::NewArray, [_, item]) => self.store(result_items, item),
            (Op::Freeze, _) => {
                let items = self.read(site, first_items);
                self.store(result_items, &items)
            }
            (Op::Call(_) | Op::Dispatch(_) | Op::Apply, _) => self.call(site, inst, first, &args),
            (Op::Unresolved(names), _) => {
                names.iter().for_each(|name| self.doubt(name));
                inst.args.iter().for_each(|&arg| self.doubt_function_value(site, arg));
                // With no error to explain it, this is an operand whose type nothing determines.
                if self.unsound || !self.forced.is_empty() { Fact::Any } else { Fact::Never }
            }
            _ => Fact::Any,
        }
    }

    /// An operation that has an error may have been meant to call its operand.
    fn doubt_function_value(&mut self, site: Site, operand: Var) {
        let ty = self.body(site.instance).ty(operand);
        if let Ty::Func(targets) = self.annotated.types[ty].ty.clone() {
            targets.into_iter().for_each(|target| self.assume_anything(Named::Instance(target.0)));
        }
    }

    fn fields(&self, value: &Fact, ty: TyId, variant: usize) -> Vec<Fact> {
        let count = self.annotated.types[ty].variants.get(variant).map_or(0, Vec::len);
        (0..count).map(|field| value.field(variant, field)).collect()
    }

    fn watch_family(&mut self, site: Site, object: Var) {
        if let Some(class) = self.annotated.types.class(self.body(site.instance).ty(object)) {
            self.watch(Subject::Family(class), site);
        }
    }

    /// The possible classes of `object` that descend from `class`, and the others.
    fn partition(&mut self, site: Site, object: Var, class: DefId) -> (Vec<DefId>, Vec<DefId>) {
        self.watch_family(site, object);
        let classes = self.annotated.classes(self.body(site.instance), object);
        classes.into_iter().partition(|&other| self.annotated.hierarchy.is_subclass(other, class))
    }

    fn new_object(&mut self, ty: TyId, places: &[PlaceId], values: &[Fact]) -> Fact {
        places.iter().zip(values).for_each(|(&place, value)| self.write(place, value));
        for place in self.annotated.types[ty].places.clone() {
            let types = &self.annotated.types;
            let zero = if let Ty::Scalar(_) = types[types.places[place].ty].ty {
                Fact::Const(0)
            } else {
                Fact::null()
            };
            if !places.contains(&place) && grow(&mut self.places[place].1, &zero) {
                self.notify(Subject::Place(place));
            }
        }
        let class = self.annotated.types.class(ty);
        class.into_iter().for_each(|class| self.construct(class));
        Fact::object(class.as_slice())
    }

    fn read(&mut self, site: Site, place: Option<PlaceId>) -> Fact {
        let Some(place) = place else { return Fact::Any };
        self.watch(Subject::Place(place), site);
        match &self.places[place] {
            (Fact::Never, _) => Fact::Never,
            (written, zero) => written.join(zero),
        }
    }

    fn store(&mut self, place: Option<PlaceId>, value: &Fact) -> Fact {
        place.into_iter().for_each(|place| self.write(place, value));
        Fact::Any
    }

    fn call(&mut self, site: Site, inst: &Inst<Op>, first: TyId, args: &[Fact]) -> Fact {
        if let Op::Dispatch(_) = inst.op {
            self.watch_family(site, inst.args[0]);
        }
        let mut result = Fact::Never;
        for (selector, callee) in self.annotated.callees(self.body(site.instance), inst) {
            let passed = match selector {
                Selector::Always => args.to_vec(),
                Selector::Class(class) => [&[Fact::object(&[class])], &args[1..]].concat(),
                Selector::Variant(variant) => {
                    [&self.fields(&args[0], first, variant), &args[1..]].concat()
                }
            };
            self.watch(Subject::Result(callee), site);
            self.enter(callee, &passed);
            result = result.join(&self.results[callee]);
        }
        result
    }
}
