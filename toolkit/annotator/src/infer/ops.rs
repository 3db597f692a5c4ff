//! The typing rule of each operation.
//!
//! A rule that does not apply relates nothing. Its error is reported by `lower`, when the types are
//! final.

use super::cells::{Cell, Head, LITERAL, Why};
use super::members::Method;
use super::{Inference, Site};
use crate::narrow::Step;
use crate::typed::InstanceId;
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{Flow, Terminator};
use tracewright_ir::{ArrayKind, Case, Domain, Literal, Op, Prim, Scalar, Type};

impl<'a> Inference<'a> {
    /// Applies the rule for `site`, and returns the cells whose change would call for it again.
    pub(super) fn operation(&mut self, site: Site) -> Vec<Cell> {
        let inst = self.inst(site);
        let span = self.blame(site.instance, inst.span);
        let (args, result) = self.operands(site);
        let copied = Why::new(span, "");
        let op = match inst.op {
            Step::Op(op) => op,
            Step::Instance(class) => return self.narrow_to(site, class, span),
            Step::Variant(_) | Step::NotNull => &Op::Promote,
        };
        match op {
            Op::Const(literal) => {
                let made = self.cells.known(literal_head(literal), vec![], Why::new(span, LITERAL));
                self.cells.unify(made, result, copied);
            }
            Op::Prim(prim) => return self.prim(*prim, &args, result, span),
            Op::Convert(ty) | Op::Ascribe(ty) => {
                let target = self.written(site.instance, ty, span);
                if let Op::Ascribe(_) = op {
                    let text = if *ty == Type::Infer { "assigned" } else { "given this type" };
                    self.flow(args[0], target, Why::new(span, text));
                } else {
                    self.cells.births[target.0 as usize].text = "made";
                }
                self.cells.unify(target, result, copied);
            }
            Op::Assign => {
                self.flow(args[0], result, copied);
                self.flow(args[1], result, Why::new(span, "assigned"));
            }
            Op::Promote => self.flow(args[0], result, copied),
            Op::Tuple => {
                let items = args.iter().map(|&arg| self.receiver_of(arg, copied)).collect();
                self.produce(result, Head::Tuple, items, span);
            }
            Op::Make { ty, variant, fields } => {
                self.construct(site, ty, Some(variant), fields, span)
            }
            Op::New { class, fields } => self.construct(site, class, None, fields, span),
            Op::Cast(class) => return self.narrow_to(site, class, span),
            Op::Box => match self.cells.head(args[0]) {
                Head::Unknown => return args,
                head => {
                    if head == Head::Int {
                        self.require(args[0], Scalar::I64, Why::new(span, "boxed"));
                    }
                    self.produce(result, Head::Scalar(Scalar::Value), vec![], span);
                }
            },
            Op::Unbox(ty) => {
                let content = self.written(site.instance, ty, span);
                self.cells.unify(content, result, copied);
            }
            Op::IsVariant(_) | Op::IsInstance(_) | Op::IsNull | Op::Holds(_) => {
                self.produce(result, Head::Scalar(Scalar::Bool), vec![], span);
            }
            Op::Len => self.produce(result, Head::Scalar(Scalar::Usize), vec![], span),
            Op::NewArray(kind) => {
                self.require(args[0], Scalar::Usize, Why::new(span, "used as a length"));
                let item = self.receiver_of(args[1], Why::new(span, "put in the array"));
                self.produce(result, Head::Array(*kind), vec![item], span);
            }
            Op::Call(callee, types) => self.call(site, *callee, types, &args),
            Op::Function(callee, types) => self.function_value(site, *callee, types),
            Op::Assert(_) | Op::MergePoint { .. } | Op::LoopHeader => {
                if let Op::Assert(_) = op {
                    self.require(args[0], Scalar::Bool, Why::new(span, "used as a condition"));
                }
                self.produce(result, Head::Tuple, vec![], span);
            }
            Op::Invalid(_) => args.iter().chain([&result]).for_each(|&cell| self.cells.doubt(cell)),
            _ => {
                // The rest look inside their first operand, whose class may yet widen.
                let head = self.cells.head(args[0]);
                self.member(site, op, head, span);
                let settled = self.cells.term(args[0]).declared || !head.is_reference();
                return if head != Head::Unknown && settled { vec![] } else { vec![args[0]] };
            }
        }
        Vec::new()
    }

    fn member(&mut self, site: Site, op: &'a Op, head: Head, span: Span) {
        let (args, result) = self.operands(site);
        let parts = self.cells.term(args[0]).parts.clone();
        match (op, head) {
            (Op::Get(name) | Op::Set(name) | Op::With(name), _) => {
                let field = match self.record(head) {
                    Some(def) => {
                        self.find_field(def, 0, name).map(|key| self.field_cell(key, &parts))
                    }
                    None if head == Head::Tuple => {
                        name.parse().ok().and_then(|at: usize| parts.get(at).copied())
                    }
                    None => None,
                };
                match (op, field, head) {
                    (Op::Get(_), Some(field), _) => {
                        self.cells.unify(
                            field,
                            result,
                            Why::named(span, "read from the field", name),
                        );
                    }
                    (Op::Get(_), None, Head::Object(class)) if name == "base" => {
                        if let Some(parent) = self.program.defs[class].parent() {
                            self.produce(result, Head::Object(parent), vec![], span);
                        }
                    }
                    (_, Some(field), _) => {
                        self.flow(args[1], field, Why::named(span, "stored in the field", name));
                        match op {
                            Op::With(_) => self.flow(args[0], result, Why::new(span, "")),
                            _ => self.produce(result, Head::Tuple, vec![], span),
                        }
                    }
                    _ => {}
                }
            }
            (Op::Payload { variant, field }, _) => {
                let found = self.find_variant(head, variant);
                if let Some(key) = found.and_then(|(def, at)| self.find_field(def, at, field)) {
                    let payload = self.field_cell(key, &parts);
                    self.cells.unify(payload, result, Why::named(span, "taken out of", variant));
                }
            }
            (Op::Freeze, Head::Array(_)) => {
                self.produce(result, Head::Array(ArrayKind::Frozen), parts, span)
            }
            (Op::Resize, Head::Array(_)) => {
                self.require(args[1], Scalar::Usize, Why::new(span, "used as a length"));
                self.flow(args[2], parts[0], Why::new(span, "put in the array"));
                self.produce(result, head, parts, span);
            }
            (Op::Item | Op::SetItem, Head::Array(_)) => {
                self.require(args[1], Scalar::Usize, Why::new(span, "used as an index"));
                if let Some(&value) = args.get(2) {
                    self.flow(value, parts[0], Why::new(span, "stored in the array"));
                    self.produce(result, Head::Tuple, vec![], span);
                } else {
                    self.cells.unify(parts[0], result, Why::new(span, "read from the array"));
                }
            }
            (Op::CallValue, Head::Func) if parts.len() == args.len() => {
                for (&arg, &param) in args[1..].iter().zip(&parts) {
                    self.flow(arg, param, Why::new(span, "passed to the function value"));
                }
                self.flow(parts[parts.len() - 1], result, Why::new(span, "the result of the call"));
            }
            (Op::CallMethod(name, types), _) => match self.find_method(site, head, name) {
                Some(Method::Static(callee)) => self.call(site, callee, types, &args),
                Some(Method::Virtual(methods)) => {
                    for (class, callee) in methods {
                        let receiver = Why::new(span, "the receiver");
                        let receiver =
                            self.cells.known(Head::Object(class), parts.clone(), receiver);
                        self.call(site, callee, types, &[&[receiver], &args[1..]].concat());
                    }
                }
                None => {}
            },
            _ => {}
        }
    }

    /// Types `make` if there is a variant, and `new` if not.
    fn construct(
        &mut self,
        site: Site,
        ty: &Type,
        variant: Option<&str>,
        names: &'a [String],
        span: Span,
    ) {
        let (args, result) = self.operands(site);
        let written = self.written(site.instance, ty, span);
        let (head, parts) = (self.cells.head(written), self.cells.term(written).parts.clone());
        let found = match (head, variant) {
            (Head::Object(class), None) => Some((class, 0)),
            (_, variant) => variant.and_then(|name| self.find_variant(head, name)),
        };
        let Some((def, variant)) = found else { return };
        for (name, &arg) in names.iter().zip(&args) {
            if let Some(key) = self.find_field(def, variant, name) {
                let field = self.field_cell(key, &parts);
                let why = match name.parse::<usize>() {
                    Ok(_) => Why::new(span, "wrapped"),
                    Err(_) => Why::named(span, "stored in the field", name),
                };
                self.flow(arg, field, why);
            }
        }
        self.produce(result, head, parts, span);
    }

    /// The result is of `class`, or of the operand's class if that is more derived.
    fn narrow_to(&mut self, site: Site, class: &Type, span: Span) -> Vec<Cell> {
        let (args, result) = self.operands(site);
        let target = self.written(site.instance, class, span);
        let heads = (self.cells.head(args[0]), self.cells.head(target));
        let (Head::Object(have), Head::Object(want)) = heads else {
            let open = [(args[0], heads.0), (target, heads.1)].into_iter();
            let open = open.filter(|(_, head)| matches!(head, Head::Unknown | Head::Null));
            return open.map(|(cell, _)| cell).collect();
        };
        let narrowed = if self.hierarchy.is_subclass(have, want) { args[0] } else { target };
        let (head, parts) = (self.cells.head(narrowed), self.cells.term(narrowed).parts.clone());
        self.produce(result, head, parts, span);
        vec![args[0]]
    }

    fn prim(&mut self, prim: Prim, args: &[Cell], result: Cell, span: Span) -> Vec<Cell> {
        if let Some(fixed) = prim.fixed_result() {
            self.produce(result, Head::Scalar(fixed), vec![], span);
        }
        let heads: Vec<_> = args.iter().map(|&arg| self.cells.head(arg)).collect();
        if matches!(prim, Prim::Eq | Prim::Ne) && heads.iter().any(|head| head.is_reference()) {
            let common = self.receiver_of(args[0], Why::new(span, "compared"));
            self.flow(args[1], common, Why::new(span, "compared"));
            return Vec::new();
        }
        if heads.contains(&Head::Unknown) {
            return args.to_vec();
        }
        let operand = Why::named(span, "an operand of", prim.name());
        if prim.domain() == Domain::Word && heads[0] == Head::Int {
            self.require(args[0], Scalar::U64, operand);
        }
        if args.len() == 2 && !prim.is_shift() {
            if !self.cells.compatible(args[0], args[1]) {
                return Vec::new();
            }
            self.cells.unify(args[1], args[0], operand);
        }
        if prim.fixed_result().is_none() && matches!(heads[0], Head::Int | Head::Scalar(_)) {
            self.cells.unify(args[0], result, Why::new(span, ""));
        }
        Vec::new()
    }

    /// Both orders of the operands of `site`, if they must have one type.
    pub(super) fn operand_pairs(&self, site: Site) -> Option<[(Cell, Cell, Why<'a>); 2]> {
        let inst = self.inst(site);
        let Step::Op(Op::Prim(prim)) = inst.op else { return None };
        let &[a, b] = &self.operands(site).0[..] else { return None };
        let why = Why::named(inst.span, "an operand of", prim.name());
        (!prim.is_shift()).then_some([(a, b, why), (b, a, why)])
    }

    pub(super) fn terminator(&mut self, instance: InstanceId, end: &'a Terminator<Case>) {
        let span = self.blame(instance, end.span);
        let operand = end.args.first().map(|&arg| self.cell(instance, arg));
        let function = &self.program.functions[self.instances[instance].function];
        match (&end.flow, operand) {
            (Flow::Branch, Some(condition)) => {
                self.require(condition, Scalar::Bool, Why::new(span, "used as a condition"));
            }
            (Flow::Return, Some(value)) if function.result.ty != Type::Never => {
                let result = self.instances[instance].signature.result;
                self.flow(value, result, Why::named(span, "returned from", &function.name));
            }
            _ => {}
        }
        let Some(narrowed) = self.graph(instance) else { return };
        for edge in &end.edges {
            for (&arg, param) in edge.args.iter().zip(&narrowed.graph.blocks[edge.target].params) {
                let why = match narrowed.names.get(param) {
                    Some((name, _)) => Why::named(span, "assigned to", name),
                    None => Why::new(span, "the value of a branch"),
                };
                self.flow(self.cell(instance, arg), self.cell(instance, *param), why);
            }
        }
    }

    /// A new cell that `source` flows to.
    fn receiver_of(&mut self, source: Cell, why: Why<'a>) -> Cell {
        let cell = self.cells.unknown();
        self.flow(source, cell, why);
        cell
    }

    pub(super) fn produce(&mut self, result: Cell, head: Head, parts: Vec<Cell>, span: Span) {
        let made = self.cells.known(head, parts, Why::new(span, "made"));
        self.cells.unify(made, result, Why::new(span, ""));
    }

    fn require(&mut self, cell: Cell, scalar: Scalar, why: Why<'a>) {
        let required =
            self.cells.known(Head::Scalar(scalar), vec![], Why::new(why.span, "required"));
        self.cells.unify(cell, required, why);
    }
}

fn literal_head(literal: &Literal) -> Head {
    match literal {
        Literal::Int(_, ty) => ty.map_or(Head::Int, Head::Scalar),
        Literal::Float(_) => Head::Scalar(Scalar::F64),
        Literal::Bool(_) => Head::Scalar(Scalar::Bool),
        Literal::Str(_) => Head::Str,
        Literal::Null => Head::Null,
    }
}
