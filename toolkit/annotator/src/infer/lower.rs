//! Builds typed graphs, checking each operation against the final types of its operands.

use super::cells::Head;
use super::export::{Exporter, Unbounded};
use super::failure::{Failure, SAME_TYPE};
use super::members::Method;
use super::{Inference, Site};
use crate::narrow::Step;
use crate::typed::{self, Body, Content, InstanceId, Test};
use crate::types::{PlaceId, Ty, TyId, Types};
use tracewright_ir::graph::{Block, Flow, Inst, Terminator, Var, Vars};
use tracewright_ir::{ArrayKind, Case, DefId, DefKind, FuncId, Literal, Op, Prim, Scalar, Type};

type Lowered<'a, T = typed::Op> = Result<T, Failure<'a>>;

/// An instruction whose operands have their final types.
struct Typing<'t> {
    site: Site,
    types: &'t Types,
    args: Vec<TyId>,
    result: TyId,
    /// The head of the first operand.
    head: Head,
}

fn require<'a>(holds: bool, accepts: &'static str) -> Lowered<'a, ()> {
    if holds { Ok(()) } else { Err(Failure::Operands(accepts)) }
}

fn int_constant<'a>(value: i128, ty: Option<Scalar>) -> Lowered<'a, u64> {
    let ty = ty.filter(|ty| !matches!(ty, Scalar::F64 | Scalar::Value)).ok_or(Failure::Reported)?;
    let (min, max) = ty.limits();
    let fits = (min..=max).contains(&value)
        && (ty != Scalar::Char || char::from_u32(value as u32).is_some());
    if fits { Ok(value as u64) } else { Err(Failure::Range(value, ty)) }
}

impl<'a> Inference<'a> {
    pub(super) fn lower_instance(
        &mut self,
        out: &mut Exporter,
        id: InstanceId,
    ) -> Result<typed::Instance, Unbounded> {
        let (function, signature) =
            (self.instances[id].function, self.instances[id].signature.clone());
        let span = self.blame(id, self.program.functions[function].span);
        let params = signature.params.iter().map(|&cell| self.export_type(out, cell, span));
        let params = params.collect::<Result<_, _>>()?;
        let result = self.export_type(out, signature.result, span)?;
        let mut instance = typed::Instance {
            function,
            params,
            result,
            body: None,
            reached: false,
            effects: Default::default(),
        };
        let Some(narrowed) = self.graph(id) else { return Ok(instance) };
        let mut body = Body { names: narrowed.names.clone(), ..Body::default() };
        for var in (0..narrowed.graph.var_count).map(Var::new) {
            let span = self.blame(id, narrowed.names.get(&var).map_or(span, |name| name.1));
            body.types.push(self.export_type(out, self.cell(id, var), span)?);
        }
        body.graph.var_count = narrowed.graph.var_count;
        for (block, data) in narrowed.graph.blocks.iter_enumerated() {
            let sites = (0..data.insts.len()).map(|index| Site { instance: id, block, index });
            let insts = sites.map(|site| self.lower_inst(site, &body, &out.types)).collect();
            let end = self.lower_end(id, &data.end, &body, &out.types);
            body.graph.blocks.push(Block { params: data.params.clone(), insts, end });
        }
        body.graph.blocks.truncate(narrowed.connected);
        body.graph.remove_dead_code(|_| true);
        instance.body = Some(body);
        Ok(instance)
    }

    fn lower_inst(&mut self, site: Site, body: &Body, types: &Types) -> Inst<typed::Op> {
        let inst = self.inst(site);
        let cells = self.operands(site).0;
        let typing = Typing {
            site,
            types,
            args: inst.args.iter().map(|&arg| body.ty(arg)).collect(),
            result: body.ty(inst.results[0]),
            head: cells.first().map_or(Head::Unknown, |&cell| self.cells.head(cell)),
        };
        let mut args = inst.args.clone();
        let lowered = match inst.op {
            Step::Op(op) => self.lower_op(op, &typing, &mut args),
            step => {
                Ok(self.lower_narrowing(step, &typing).map_or(typed::Op::Copy, typed::Op::Narrow))
            }
        };
        let op = lowered.unwrap_or_else(|failure| {
            let Step::Op(op) = inst.op else { return typed::Op::Copy };
            // No test dominates an orphan block, so a subclass's attribute may be right there.
            let orphan =
                self.graph(site.instance).is_some_and(|g| site.block.index() >= g.connected);
            let guessed = matches!(failure, Failure::Range(..))
                && self.cells.term(self.cell(site.instance, inst.results[0])).doubtful;
            let unnarrowed =
                orphan && typing.head.is_reference() && matches!(failure, Failure::NoAttribute(..));
            if !guessed && !unnarrowed {
                self.report(failure, op.name(), site.instance, &inst.args, inst.span);
            }
            typed::Op::Unresolved(op.subject(self.program).map(str::to_owned).into_iter().collect())
        });
        Inst { op, args, results: inst.results.clone(), span: inst.span }
    }

    fn lower_narrowing(&mut self, step: Step, typing: &Typing) -> Option<Test> {
        Some(match step {
            Step::Instance(class) => Test::Instance(self.class_named(typing, class).ok()?),
            Step::Variant(name) => Test::Variant(self.find_variant(typing.head, name)?.1),
            _ => Test::NotNull,
        })
    }

    fn lower_op(&mut self, op: &'a Op, t: &Typing, args: &mut Vars) -> Lowered<'a> {
        use typed::Op as T;
        Ok(match op {
            Op::Const(Literal::Int(value, _)) => {
                T::Const(int_constant(*value, t.types.scalar(t.result))?)
            }
            Op::Const(Literal::Float(value)) => T::Const(value.to_bits()),
            Op::Const(Literal::Bool(value)) => T::Const((*value).into()),
            Op::Const(Literal::Str(text)) => T::Text(text.clone()),
            Op::Const(Literal::Null) => T::Null,
            Op::Prim(prim) => self.lower_prim(*prim, t)?,
            Op::Convert(_) => self.lower_conversion(t)?,
            Op::Ascribe(_) => T::Copy,
            Op::Assign => {
                args.remove(0);
                T::Copy
            }
            Op::Tuple => T::Make(0),
            Op::Make { ty, variant, fields } => self.lower_make(ty, variant, fields, t, args)?,
            Op::New { fields, .. } => self.lower_new(fields, t)?,
            Op::Get(name) | Op::Set(name) | Op::With(name) => self.lower_field(op, name, t)?,
            Op::IsVariant(name) => T::IsVariant(self.variant_named(t.head, name)?.1),
            Op::Payload { variant, field } => {
                let (def, variant) = self.variant_named(t.head, variant)?;
                let key = self.find_field(def, variant, field);
                T::Extract { variant, field: key.ok_or(Failure::NoField(def, variant, field))?.2 }
            }
            Op::IsInstance(class) => T::IsInstance(self.class_named(t, class)?),
            Op::Cast(class) => T::Cast(self.class_named(t, class)?),
            Op::IsNull => require(t.head.is_reference(), "objects").map(|()| T::IsNull)?,
            Op::Box => require(
                matches!(t.head, Head::Scalar(Scalar::I64 | Scalar::F64) | Head::Object(_)),
                "`i64`, `f64` and objects",
            )
            .map(|()| T::Box)?,
            Op::Holds(ty) | Op::Unbox(ty) => {
                let written = self.written(t.site.instance, ty, Default::default());
                let content = match self.cells.head(written) {
                    Head::Scalar(Scalar::I64) => Content::Int,
                    Head::Scalar(Scalar::F64) => Content::Float,
                    Head::Object(class) if self.program.defs[class].params.is_empty() => {
                        Content::Instance(class)
                    }
                    Head::Unknown => return Err(Failure::Reported),
                    _ => {
                        return Err(Failure::Kind(
                            "a `Value` is tested for `i64`, `f64` or a class that is not generic",
                        ));
                    }
                };
                require(t.head == Head::Scalar(Scalar::Value), "a `Value`")?;
                if let Op::Holds(_) = op { T::Holds(content) } else { T::Unbox(content) }
            }
            Op::Resize => require(t.head == Head::Array(ArrayKind::Mutable), "an `Array`")
                .map(|()| T::Resize)?,
            Op::NewArray(_) => T::NewArray,
            Op::Len if t.head == Head::Str => T::Len,
            Op::Freeze | Op::Len | Op::Item | Op::SetItem => {
                require(matches!(t.head, Head::Array(_)), "arrays")?;
                match op {
                    Op::SetItem if t.head == Head::Array(ArrayKind::Frozen) => {
                        return Err(Failure::Frozen);
                    }
                    Op::SetItem => T::SetItem,
                    Op::Item => T::Item,
                    Op::Len => T::Len,
                    _ => T::Freeze,
                }
            }
            Op::Call(callee, _) => T::Call(self.callee(t, *callee, 0)?),
            Op::CallMethod(name, _) => match self.find_method(t.site, t.head, name) {
                Some(Method::Static(callee)) => T::Call(self.callee(t, callee, 1)?),
                Some(Method::Virtual(methods)) => {
                    let bound =
                        methods.iter().map(|&(class, f)| Ok((class, self.callee(t, f, 1)?)));
                    T::Dispatch(bound.collect::<Lowered<_>>()?)
                }
                None => return Err(Failure::NoAttribute("method", name)),
            },
            Op::Function(callee, _) => {
                let too_many = args.len() > self.program.functions[*callee].params.len();
                let failure =
                    if too_many { Failure::Arguments(*callee, 0) } else { Failure::Reported };
                let instance = self.callees.get(&(t.site, *callee)).copied().flatten();
                let Ty::Func(targets) = &t.types[t.result].ty else { return Err(failure) };
                let own = |target: &(_, Vec<_>)| {
                    Some(target.0) == instance && target.1.len() == args.len()
                };
                T::Make(targets.iter().position(own).ok_or(failure)?)
            }
            Op::CallValue => {
                require(t.head == Head::Func, "function values")?;
                let params = self.cells.term(self.operands(t.site).0[0]).parts.len() - 1;
                if params + 1 != args.len() {
                    return Err(Failure::ValueArguments(params));
                }
                T::Apply
            }
            Op::Assert(message) => T::Assert(message.clone()),
            Op::Promote => T::Promote,
            &Op::MergePoint { greens, lists_reds } => T::MergePoint { greens, lists_reds },
            Op::LoopHeader => T::LoopHeader,
            Op::Invalid(names) => {
                // It may have called a function value, but is not known to need an object.
                let mut types = t.args.iter();
                args.retain(|_| {
                    types.next().is_some_and(|&ty| matches!(t.types[ty].ty, Ty::Func(_)))
                });
                T::Unresolved(names.clone())
            }
        })
    }

    fn lower_prim(&self, prim: Prim, t: &Typing) -> Lowered<'a> {
        let (first, last) = (t.args[0], t.args[t.args.len() - 1]);
        if matches!(prim, Prim::Eq | Prim::Ne)
            && t.types.scalar(first).is_none_or(|ty| ty == Scalar::Value)
        {
            let opaque = |part: TyId| match t.types[part].ty {
                Ty::Value(def, _) | Ty::Object(def, _) => self.program.defs[def].flags.incomparable,
                ref ty => matches!(ty, Ty::Str | Ty::Func(_) | Ty::Array(ArrayKind::Registers, _)),
            };
            let references =
                t.head.is_reference() && matches!(t.types[last].ty, Ty::Null | Ty::Object(..));
            require(first == last || references, SAME_TYPE)?;
            let accepts = "scalars, references, and values that derive `PartialEq`";
            require(t.types.find_part(first, &opaque).is_none(), accepts)?;
            return Ok(typed::Op::Equal { negated: prim == Prim::Ne });
        }
        let domain = prim.domain();
        let accepted = |&ty: &TyId| t.types.scalar(ty).is_some_and(|ty| domain.contains(ty));
        require(t.args.iter().all(accepted), domain.describe())?;
        require(first == last || prim.is_shift(), SAME_TYPE)?;
        Ok(typed::Op::Prim(prim))
    }

    fn lower_conversion(&self, t: &Typing) -> Lowered<'a> {
        let from = match t.head {
            Head::Value(def) if t.types[t.args[0]].variants.iter().all(Vec::is_empty) => {
                matches!(self.program.defs[def].kind, DefKind::Enum(_)).then_some(Scalar::Bool)
            }
            _ => t.types.scalar(t.args[0]),
        };
        let to = t.types.scalar(t.result);
        let is_enum = matches!(t.head, Head::Value(_));
        match from
            .zip(to)
            .is_some_and(|(from, to)| from.converts_to(to) && (to.is_int() || !is_enum))
        {
            true => Ok(typed::Op::Convert),
            false => Err(Failure::Conversion(t.types[t.result].name.clone())),
        }
    }

    fn lower_make(
        &mut self,
        ty: &Type,
        variant: &'a str,
        names: &'a [String],
        t: &Typing,
        args: &mut Vars,
    ) -> Lowered<'a> {
        let written = self.written(t.site.instance, ty, Default::default());
        let head = self.cells.head(written);
        let Head::Value(def) = head else {
            return Err(Failure::Kind("`make` builds a struct or enum"));
        };
        let (_, variant) =
            self.find_variant(head, variant).ok_or(Failure::NoVariant(def, variant))?;
        let positions = self.positions(def, variant, names)?;
        let given = args.clone();
        positions.iter().zip(given).for_each(|(&position, arg)| args[position] = arg);
        Ok(typed::Op::Make(variant))
    }

    fn lower_new(&mut self, names: &'a [String], t: &Typing) -> Lowered<'a> {
        let class =
            t.types.class(t.result).ok_or(Failure::Kind("`new` builds an instance of a class"))?;
        if self.program.defs[class].flags.payload {
            return Err(Failure::Kind("only a native can build a class that has a native payload"));
        }
        let all = &t.types[t.result].places;
        let places: Vec<PlaceId> =
            self.positions(class, 0, names)?.into_iter().map(|at| all[at]).collect();
        let has_zero = |ty: &Ty| {
            matches!(ty, Ty::Never | Ty::Null | Ty::Scalar(_) | Ty::Object(..))
                && *ty != Ty::Scalar(Scalar::Value)
        };
        let omitted =
            all.iter().filter(|place| !places.contains(place)).map(|&p| &t.types.places[p]);
        let missing =
            omitted.filter(|place| !has_zero(&t.types[place.ty].ty)).map(|p| p.name.clone());
        let missing: Vec<_> = missing.collect();
        if missing.is_empty() {
            Ok(typed::Op::New(places))
        } else {
            Err(Failure::Missing(class, missing))
        }
    }

    /// Where each of `names` stands among the fields. Only mutable fields may be left out.
    fn positions(
        &self,
        def: DefId,
        variant: usize,
        names: &'a [String],
    ) -> Lowered<'a, Vec<usize>> {
        let fields: Vec<_> =
            self.fields_of(def, variant).into_iter().map(|key| self.field(key)).collect();
        let mut given = vec![false; fields.len()];
        let mut positions = Vec::new();
        for name in names {
            let position = fields.iter().position(|field| field.name == *name);
            let position = position.ok_or(Failure::NoField(def, variant, name))?;
            if std::mem::replace(&mut given[position], true) {
                return Err(Failure::Kind("a field is given twice"));
            }
            positions.push(position);
        }
        let missing =
            fields.iter().zip(given).filter(|(field, given)| !given && field.changes.is_none());
        let missing: Vec<_> = missing.map(|(field, _)| field.name.clone()).collect();
        if missing.is_empty() { Ok(positions) } else { Err(Failure::Missing(def, missing)) }
    }

    fn lower_field(&self, op: &Op, name: &'a str, t: &Typing) -> Lowered<'a> {
        let missing = Failure::NoAttribute("field", name);
        let info = &t.types[t.args[0]];
        if let Head::Object(class) = t.head {
            let place = info.places.iter().find(|&&place| t.types.places[place].name == name);
            let is_base = name == "base" && self.program.defs[class].parent().is_some();
            return match (op, place) {
                (Op::Get(_), None) if is_base => Ok(typed::Op::Copy),
                (_, None) => Err(missing),
                (Op::Get(_), Some(&place)) => Ok(typed::Op::Load(place)),
                (Op::Set(_), Some(&place)) if t.types.places[place].changes.is_some() => {
                    Ok(typed::Op::Store(place))
                }
                (_, Some(&place)) => Err(Failure::Immutable(name, t.types.places[place].span)),
            };
        }
        let field = match self.record(t.head) {
            Some(def) => self.find_field(def, 0, name).map(|key| key.2),
            None if t.head == Head::Tuple => {
                name.parse().ok().filter(|&at| at < info.variants[0].len())
            }
            None => None,
        };
        match (op, field.ok_or(missing)?) {
            (Op::Get(_), field) => Ok(typed::Op::Extract { variant: 0, field }),
            (Op::With(_), field) => Ok(typed::Op::With(field)),
            _ => Err(Failure::Operands("objects; `with` replaces a field of a struct")),
        }
    }

    fn variant_named(&self, head: Head, name: &'a str) -> Lowered<'a, (DefId, usize)> {
        let Head::Value(def) = head else { return Err(Failure::Operands("enums")) };
        self.find_variant(head, name).ok_or(Failure::NoVariant(def, name))
    }

    fn class_named(&mut self, t: &Typing, class: &Type) -> Lowered<'a, DefId> {
        let written = self.written(t.site.instance, class, Default::default());
        let class = match self.cells.head(written) {
            Head::Object(class) if self.program.defs[class].params.is_empty() => class,
            Head::Unknown => return Err(Failure::Reported),
            _ => {
                return Err(Failure::Kind(
                    "a class test or cast needs a class that is not generic",
                ));
            }
        };
        require(t.head.is_reference(), "objects").map(|()| class)
    }

    fn callee(&self, t: &Typing, callee: FuncId, receivers: usize) -> Lowered<'a, InstanceId> {
        let function = &self.program.functions[callee];
        if let tracewright_ir::Body::Foreign = function.body {
            return Err(Failure::Foreign(callee));
        } else if function.params.len() != t.args.len() {
            return Err(Failure::Arguments(callee, receivers));
        }
        self.callees.get(&(t.site, callee)).copied().flatten().ok_or(Failure::Reported)
    }

    fn lower_end(
        &mut self,
        id: InstanceId,
        end: &'a Terminator<Case>,
        body: &Body,
        types: &Types,
    ) -> Terminator<u64> {
        let flow = match &end.flow {
            Flow::Jump => Flow::Jump,
            Flow::Branch => Flow::Branch,
            Flow::Return => Flow::Return,
            Flow::Panic(message) => Flow::Panic(message.clone()),
            Flow::Unreachable => Flow::Unreachable,
            Flow::Switch(cases) => {
                let head = self.cells.head(self.cell(id, end.args[0]));
                let scalar = types
                    .scalar(body.ty(end.args[0]))
                    .filter(|ty| !matches!(ty, Scalar::F64 | Scalar::Value));
                let lowered = cases.iter().map(|case| match case {
                    Case::Variant(name) => Ok(self.variant_named(head, name)?.1 as u64),
                    Case::Int(value) => {
                        require(scalar.is_some(), "integers, when its cases are integers")
                            .and_then(|()| int_constant(*value, scalar))
                    }
                });
                match lowered.collect() {
                    Ok(cases) => Flow::Switch(cases),
                    Err(failure) => {
                        self.report(failure, "switch", id, &end.args, end.span);
                        // Without an operand, a switch may take any edge.
                        let flow = Flow::Switch(vec![0; cases.len()]);
                        return Terminator::new(flow, &[], end.edges.clone(), end.span);
                    }
                }
            }
        };
        Terminator::new(flow, &end.args, end.edges.clone(), end.span)
    }
}
