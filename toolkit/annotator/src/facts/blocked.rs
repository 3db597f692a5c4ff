//! Finds the root causes of blocked instructions.
//!
//! Each blocked instruction in turn is forced to succeed, and facts reflow. One that then
//! succeeds by itself was blocked only by the forced one, and is folded into it. Forcing also lets
//! facts get past an error, so that the errors behind it are found in the same run.

use super::{Fact, Reflow, Site};
use crate::typed::{Body, Content, InstanceId, Op};
use crate::types::{PlaceId, Ty};
use indexmap::IndexMap;
use tracewright_diagnostics::{Code, Diagnostic, Label, Note, Span, counted, listed};
use tracewright_ir::graph::{Flow, Inst, Var};
use tracewright_ir::{DefId, Type, plain_name};

/// The most places that one note points at.
const MAX_PLACES: usize = 4;

pub(super) struct Forced {
    round: usize,
    /// The later round after which it succeeded by itself.
    freed_by: Option<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Cause {
    NeverConstructed(DefId),
    NeverWritten(PlaceId),
    NeverReturns(Vec<InstanceId>),
    WrongClass(Site, DefId),
    WrongVariant(Site, usize),
    AlwaysNull(InstanceId, Var),
    Untyped(Site),
}

impl Reflow<'_> {
    pub(super) fn unless_forced(&mut self, site: Site, fact: Fact) -> Fact {
        let round = self.forced.len();
        let Some(forced) = self.forced.get_mut(&site) else { return fact };
        if fact != Fact::Never && forced.freed_by.is_none() {
            forced.freed_by = Some(round);
        }
        fact.join(&Fact::Any)
    }

    fn inst(&self, site: Site) -> &Inst<Op> {
        &self.body(site.instance).graph.blocks[site.block].insts[site.index]
    }

    pub(super) fn report_blocked(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let mut found = Vec::new();
        let mut untyped = Vec::new();
        while let Some((_, site)) = self.stalled.pop_first().or_else(|| untyped.pop()) {
            let blocked = self.body(site.instance).progress[site.block] == Some(site.index);
            let Some(cause) = blocked.then(|| self.cause(site)).flatten() else { continue };
            let is_untyped = matches!(cause, Cause::Untyped(_));
            if is_untyped && !self.stalled.is_empty() {
                untyped.push((Span::default(), site));
                continue;
            }
            found.push((site, cause, self.operand_types(site)));
            self.forced.insert(site, Forced { round: self.forced.len() + 1, freed_by: None });
            self.schedule(site);
            self.run();
        }
        let mut roots: IndexMap<Cause, Vec<(Site, Vec<String>)>> = IndexMap::new();
        for (site, cause, operands) in found {
            let Forced { round, freed_by } = self.forced[&site];
            if freed_by.is_none_or(|freed_by| freed_by == round) {
                roots.entry(cause).or_default().push((site, operands));
            }
        }
        // A missing type is mostly the result of another error, so it is the last resort.
        let is_typed = |cause: &Cause| !matches!(cause, Cause::Untyped(_));
        if self.unsound || roots.keys().any(is_typed) {
            roots.retain(|cause, _| is_typed(cause));
        } else {
            roots.truncate(1);
        }
        for (cause, sites) in roots {
            let (site, operands) = &sites[0];
            let mut error = self.explain(&cause, *site);
            if !operands.is_empty() {
                error.notes.insert(0, Note { text: operands.join("; "), labels: vec![] });
            }
            // What is blocked in the same expression tells the author nothing new.
            let mut others: Vec<_> = sites.iter().map(|(site, _)| self.inst(*site).span).collect();
            others.retain(|span| !span.contains(error.primary.span));
            others.sort_unstable();
            others.dedup();
            if !others.is_empty() {
                let text = format!("it also blocks {}", counted(others.len(), "other operation"));
                let labels = others.iter().map(|&span| Label { span, text: String::new() });
                error = error.note_with(text, labels.take(MAX_PLACES).collect());
            }
            diagnostics.push(error);
        }
    }

    /// Why `site` is blocked, unless that is as its author meant.
    fn cause(&self, site: Site) -> Option<Cause> {
        let (annotated, body, inst) = (&*self.annotated, self.body(site.instance), self.inst(site));
        let receiver = inst.args.first().copied();
        if inst.op.dereferences()
            && receiver.is_some_and(|object| *body.fact(object) == Fact::null())
        {
            return Some(Cause::AlwaysNull(site.instance, inst.args[0]));
        }
        let absent = |class: DefId| {
            let mut family = annotated.hierarchy.family(class).iter();
            (!family.any(|&member| annotated.constructed[member]))
                .then_some(Cause::NeverConstructed(class))
        };
        let no_receiver =
            receiver.and_then(|object| absent(annotated.types.class(body.ty(object))?));
        Some(match inst.op {
            Op::Narrow(_) => return None,
            Op::Load(place) => no_receiver.unwrap_or(Cause::NeverWritten(place)),
            Op::Unbox(Content::Instance(class)) => Cause::NeverConstructed(class),
            Op::Cast(class) => absent(class).unwrap_or(Cause::WrongClass(site, class)),
            Op::Extract { variant, .. } => Cause::WrongVariant(site, variant),
            Op::Call(_) | Op::Dispatch(_) | Op::Apply => {
                let mut callees: Vec<_> =
                    annotated.callees(body, inst).into_iter().map(|c| c.1).collect();
                callees.dedup();
                if callees.is_empty() {
                    return Some(no_receiver.unwrap_or(Cause::Untyped(site)));
                }
                let block = &body.graph.blocks[site.block];
                let expected =
                    site.index + 1 == block.insts.len() && block.end.flow == Flow::Unreachable;
                let declared =
                    |&callee: &InstanceId| annotated.function(callee).result.ty == Type::Never;
                if expected || callees.iter().all(declared) {
                    return None;
                }
                Cause::NeverReturns(callees)
            }
            _ => no_receiver.unwrap_or(Cause::Untyped(site)),
        })
    }

    fn operand_types(&self, site: Site) -> Vec<String> {
        let (body, args) = (self.body(site.instance), &self.inst(site).args);
        let described = args.iter().zip(1..).filter_map(|(&arg, number)| {
            let info = &self.annotated.types[body.ty(arg)];
            let name = match body.names.get(&arg) {
                _ if info.ty == Ty::Never || info.name == "Vm" => return None,
                Some((name, _)) => format!("`{name}`"),
                None if args.len() == 1 => "the operand".into(),
                None => format!("operand {number}"),
            };
            let fact = self.annotated.show_fact(body.ty(arg), body.fact(arg));
            let fact = fact.map(|fact| format!(", and here it is {fact}")).unwrap_or_default();
            Some(format!("{name} has the type `{}`{fact}", info.name))
        });
        described.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn explain(&self, cause: &Cause, site: Site) -> Diagnostic {
        let (annotated, body, inst) = (&*self.annotated, self.body(site.instance), self.inst(site));
        let types = &annotated.types;
        let blocked =
            |code, message: String| Diagnostic::new(code, inst.span, format!("blocked: {message}"));
        let def_name = |def: DefId| plain_name(&annotated.program.defs[def].name);
        match cause {
            &Cause::NeverConstructed(class) => {
                let error = blocked(
                    Code::NeverConstructed,
                    format!("the class `{}` is never constructed", def_name(class)),
                );
                let builds = |body: &Body, inst: &Inst<Op>| {
                    let made = types
                        .class(body.ty(inst.results[0]))
                        .filter(|_| matches!(inst.op, Op::New(_)));
                    made.is_some_and(|made| annotated.hierarchy.is_subclass(made, class))
                };
                let error = error.label("so this can never succeed");
                self.with_dead_sites(
                    error,
                    "constructed",
                    annotated.program.defs[class].span,
                    builds,
                )
            }
            &Cause::NeverWritten(place) => {
                let error = blocked(
                    Code::NeverWritten,
                    format!("{} is never written", types.place_name(place)),
                );
                let writes = |_: &Body, inst: &Inst<Op>| match &inst.op {
                    Op::New(places) => places.contains(&place),
                    op => *op == Op::Store(place),
                };
                let error = error.label("so there is nothing to read here");
                self.with_dead_sites(error, "written", types.places[place].span, writes)
                    .help("give it a value where its object is made")
            }
            Cause::NeverReturns(callees) => {
                let names: Vec<_> = callees.iter().map(|&callee| annotated.name(callee)).collect();
                let verb = if names.len() == 1 { "returns" } else { "return" };
                let error = blocked(Code::NeverReturns, format!("{} never {verb}", listed(&names)));
                let error = error.label("so nothing after this call can run");
                if callees.contains(&site.instance) {
                    let declared = annotated.function(site.instance).span;
                    return error
                        .note_at(declared, "no path through it returns without calling it again")
                        .help("add a case that ends the recursion");
                }
                self.with_dead_ends(error, callees[0])
                    .help("if that is meant, declare its result as `!`")
            }
            &Cause::WrongClass(_, class) => {
                let classes = annotated.classes(body, inst.args[0]);
                let mut names: Vec<_> = classes.into_iter().map(def_name).collect();
                names.sort_unstable();
                blocked(
                    Code::CastNeverSucceeds,
                    format!("the cast to `{}` can never succeed", def_name(class)),
                )
                .label(format!("only {} can get here", listed(&names)))
            }
            &Cause::WrongVariant(_, variant) => {
                let name = match types[body.ty(inst.args[0])].ty {
                    Ty::Value(def, _) => {
                        annotated.program.defs[def].variants[variant].name.as_str()
                    }
                    _ => "",
                };
                blocked(
                    Code::CastNeverSucceeds,
                    format!("{} is never `{name}`", body.describe(inst.args[0])),
                )
                .label("so this always panics")
            }
            Cause::AlwaysNull(..) => {
                let message = format!("{} is always null", body.describe(inst.args[0]));
                let error = blocked(Code::AlwaysNull, message).label("so this always panics");
                match body.graph.insts().find(|source| source.results[0] == inst.args[0]) {
                    Some(&Inst { op: Op::Load(place), .. }) => error.note_at(
                        types.places[place].span,
                        format!(
                            "it comes from {}, which only ever holds null",
                            types.place_name(place)
                        ),
                    ),
                    Some(source) => error.note_at(source.span, "it comes from here"),
                    None => error,
                }
            }
            Cause::Untyped(_) => blocked(
                Code::NoSuchOperation,
                "nothing determines the types of this operation".into(),
            )
            .help("write the type of its operand or result"),
        }
    }

    /// Points at the instructions that would have unblocked it, or else at the declaration.
    fn with_dead_sites(
        &self,
        error: Diagnostic,
        verb: &str,
        declared: Span,
        test: impl Fn(&Body, &Inst<Op>) -> bool,
    ) -> Diagnostic {
        let mut labels = Vec::new();
        for (id, instance) in self.annotated.instances.iter_enumerated() {
            let Some(body) = &instance.body else { continue };
            for (block, data) in body.graph.blocks.iter_enumerated() {
                for (index, inst) in
                    data.insts.iter().enumerate().filter(|(_, inst)| test(body, inst))
                {
                    let text = match body.progress[block] {
                        _ if !instance.reached => {
                            format!("nothing calls `{}`", self.annotated.name(id))
                        }
                        Some(done) if index <= done => {
                            "this comes only after the blocked operation".into()
                        }
                        _ => "control never gets here".into(),
                    };
                    labels.push(Label { span: inst.span, text });
                }
            }
        }
        labels.sort_by_key(|label| label.span);
        labels.dedup_by_key(|label| label.span);
        labels.truncate(MAX_PLACES);
        match labels.is_empty() {
            true => error.note_at(declared, format!("it is declared here, and {verb} nowhere")),
            false => {
                error.note_with(format!("it is {verb} only in code that is not reached"), labels)
            }
        }
    }

    /// Points at the places where the paths through `callee` end.
    fn with_dead_ends(&self, error: Diagnostic, callee: InstanceId) -> Diagnostic {
        let body = self.body(callee);
        let ends = body.graph.blocks.iter_enumerated().filter(|(id, _)| body.completes(*id));
        let panics = ends.filter(|(_, block)| matches!(block.end.flow, Flow::Panic(_)));
        let labels: Vec<_> = panics
            .take(MAX_PLACES)
            .map(|(_, b)| Label { span: b.end.span, text: String::new() })
            .collect();
        match labels.is_empty() {
            true => error.note_at(
                self.annotated.function(callee).span,
                "every path through it loops or recurses without end",
            ),
            false => error.note_with("it ends only in a panic", labels),
        }
    }
}
