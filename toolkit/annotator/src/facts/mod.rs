//! Reflows facts from the entry points until nothing changes.
//!
//! Facts only grow, so the order of the work does not matter. An instruction whose result is still
//! [`Fact::Never`] holds up the rest of its block. One that stays so is *blocked*.

mod blocked;
mod lattice;
mod transfer;
mod unreached;

pub use lattice::Fact;

use crate::typed::{Annotated, Body, InstanceId};
use crate::types::{PlaceId, Ty, TyId};
use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeSet, VecDeque};
use tracewright_diagnostics::{Code, Diagnostic, Sources, Span};
use tracewright_ir::graph::{BlockId, ENTRY, Flow, Var};
use tracewright_ir::{self as ir, DefId, short_name};

/// An instruction, or one past the last for the terminator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Site {
    instance: InstanceId,
    block: BlockId,
    index: usize,
}

/// Something outside its own function that an instruction depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Result(InstanceId),
    Place(PlaceId),
    /// Whether this class or a descendant is constructed.
    Family(DefId),
}

/// Something that can have a name.
#[derive(Clone, Copy)]
enum Named {
    Instance(InstanceId),
    Place(PlaceId),
    Class(DefId),
}

struct Reflow<'a> {
    annotated: &'a mut Annotated,
    /// The program has errors, so a constant may not be what it seems.
    unsound: bool,
    results: IndexVec<InstanceId, Fact>,
    /// What is written to each place, and what it holds when a `new` leaves it out.
    places: IndexVec<PlaceId, (Fact, Fact)>,
    /// For each instance and variable, the instructions that read it.
    users: IndexVec<InstanceId, Vec<Vec<(BlockId, usize)>>>,
    watchers: FxHashMap<Subject, indexmap::IndexSet<Site, rustc_hash::FxBuildHasher>>,
    by_name: FxHashMap<String, Vec<Named>>,
    queue: VecDeque<Site>,
    queued: FxHashSet<Site>,
    /// Instructions that have been blocked at some time, in source order.
    stalled: BTreeSet<(Span, Site)>,
    /// Blocked instructions that are taken to succeed, to find the errors behind them.
    forced: FxHashMap<Site, blocked::Forced>,
}

pub(crate) fn reflow(
    annotated: &mut Annotated,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for body in annotated.instances.iter_mut().filter_map(|instance| instance.body.as_mut()) {
        body.facts = vec![Fact::Never; body.graph.var_count];
        body.progress = index_vec![None; body.graph.blocks.len()];
    }
    let mut reflow = Reflow {
        unsound: diagnostics.iter().any(Diagnostic::is_error),
        results: index_vec![Fact::Never; annotated.instances.len()],
        places: index_vec![Default::default(); annotated.types.places.len()],
        users: index_vec![Vec::new(); annotated.instances.len()],
        watchers: FxHashMap::default(),
        by_name: names(annotated),
        queue: VecDeque::new(),
        queued: FxHashSet::default(),
        stalled: BTreeSet::new(),
        forced: FxHashMap::default(),
        annotated,
    };
    reflow.start_from_host();
    let helps = diagnostics.iter().flat_map(|error| &error.helps);
    helps.filter_map(|help| help.meant.as_ref()).for_each(|name| reflow.doubt(name));
    reflow.run();
    reflow.report_broken_promises(diagnostics);
    reflow.report_blocked(diagnostics);
    unreached::report(annotated, sources, diagnostics);
}

fn names(annotated: &Annotated) -> FxHashMap<String, Vec<Named>> {
    let instances =
        annotated.instances.indices().map(|id| (annotated.name(id), Named::Instance(id)));
    let places =
        annotated.types.places.iter_enumerated().filter(|(_, place)| place.changes.is_some());
    let places = places.map(|(id, place)| (place.name.as_str(), Named::Place(id)));
    let classes = annotated.program.defs.iter_enumerated().filter(|(_, def)| def.is_class());
    let classes = classes.map(|(id, def)| (def.name.as_str(), Named::Class(id)));
    let mut by_name: FxHashMap<String, Vec<Named>> = FxHashMap::default();
    for (name, named) in instances.chain(places).chain(classes) {
        // A closure goes by the name of the function that it is written in.
        let name = name.split("::$").next().unwrap_or(name);
        by_name.entry(short_name(name).into()).or_default().push(named);
    }
    by_name
}

impl Reflow<'_> {
    fn body(&self, instance: InstanceId) -> &Body {
        self.annotated.instances[instance].body.as_ref().expect("a site is in a graph")
    }

    fn body_mut(&mut self, instance: InstanceId) -> &mut Body {
        self.annotated.instances[instance].body.as_mut().expect("a site is in a graph")
    }

    /// Accounts for all that the host and its natives can do.
    fn start_from_host(&mut self) {
        let mut exposed: Vec<TyId> = Vec::new();
        for id in self.annotated.instances.indices() {
            let (function, instance) = (self.annotated.function(id), &self.annotated.instances[id]);
            if function.flags.entry || function.flow().is_none() {
                exposed.extend(instance.params.iter().chain([&instance.result]));
            }
            if function.flags.entry {
                self.assume_anything(Named::Instance(id));
            }
        }
        let mut families: FxHashMap<DefId, Vec<TyId>> = FxHashMap::default();
        for id in self.annotated.types.infos.indices() {
            let Some(class) = self.annotated.types.class(id) else { continue };
            let program = &self.annotated.program;
            families.entry(program.defs[class].parent().unwrap_or(class)).or_default().push(id);
            if program.defs[class].flags.open {
                self.open(id);
                exposed.push(id);
            }
        }
        // The host can write any array that it can get hold of.
        let mut seen = FxHashSet::default();
        while let Some(ty) = exposed.pop() {
            if !seen.insert(ty) {
                continue;
            }
            let types = &self.annotated.types;
            exposed.extend(types[ty].variants.iter().flatten());
            exposed.extend(types[ty].places.iter().map(|&place| types.places[place].ty));
            exposed.extend(
                types.class(ty).and_then(|class| families.remove(&class)).into_iter().flatten(),
            );
            if let Ty::Array(..) = types[ty].ty {
                self.open(ty);
            }
        }
    }

    fn open(&mut self, ty: TyId) {
        self.annotated.types.class(ty).into_iter().for_each(|class| self.construct(class));
        for place in self.annotated.types[ty].places.clone() {
            self.write(place, &Fact::Any);
        }
    }

    fn assume_anything(&mut self, named: Named) {
        match named {
            Named::Instance(id) => {
                self.enter(id, &vec![Fact::Any; self.annotated.instances[id].params.len()])
            }
            Named::Place(place) => self.write(place, &Fact::Any),
            Named::Class(class) => {
                for ty in self.annotated.types.infos.indices() {
                    if self.annotated.types.class(ty) == Some(class) {
                        self.open(ty);
                    }
                }
            }
        }
    }

    /// Code that has errors mentions `name`, so nothing of that name can be ruled out.
    fn doubt(&mut self, name: &str) {
        let named = self.by_name.remove(short_name(name)).unwrap_or_default();
        named.into_iter().for_each(|named| self.assume_anything(named));
    }

    fn run(&mut self) {
        while let Some(site) = self.queue.pop_front() {
            self.queued.remove(&site);
            let body = self.body(site.instance);
            let Some(done) = body.progress[site.block].filter(|&done| site.index <= done) else {
                continue;
            };
            let Some(inst) = body.graph.blocks[site.block].insts.get(site.index).cloned() else {
                self.leave_block(site);
                continue;
            };
            let found = self.transfer(site, &inst);
            match self.unless_forced(site, found) {
                Fact::Never => _ = self.stalled.insert((inst.span, site)),
                fact => {
                    self.assign(site.instance, inst.results[0], &fact);
                    if site.index == done {
                        self.body_mut(site.instance).progress[site.block] = Some(done + 1);
                        self.schedule(Site { index: done + 1, ..site });
                    }
                }
            }
        }
    }

    /// Reports the functions that return although their result is `!`.
    fn report_broken_promises(&self, diagnostics: &mut Vec<Diagnostic>) {
        for (id, body) in self.annotated.reached_bodies() {
            let result = &self.annotated.function(id).result;
            let returns = |&block: &BlockId| {
                body.graph.blocks[block].end.flow == Flow::Return && body.completes(block)
            };
            if result.ty == ir::Type::Never
                && let Some(block) = body.graph.blocks.indices().find(returns)
            {
                let message =
                    format!("`{}` returns, but its result is `!`", self.annotated.name(id));
                diagnostics.push(
                    Diagnostic::new(Code::TypeConflict, body.graph.blocks[block].end.span, message)
                        .note_at(result.span, "this says that it never returns")
                        .help("end this path in a panic, or declare what it returns"),
                );
            }
        }
    }

    fn schedule(&mut self, site: Site) {
        if self.queued.insert(site) {
            self.queue.push_back(site);
        }
    }

    fn watch(&mut self, subject: Subject, site: Site) {
        self.watchers.entry(subject).or_default().insert(site);
    }

    fn notify(&mut self, subject: Subject) {
        let sites = self.watchers.remove(&subject).unwrap_or_default();
        sites.into_iter().for_each(|site| self.schedule(site));
    }

    fn assign(&mut self, instance: InstanceId, var: Var, fact: &Fact) {
        if grow(&mut self.body_mut(instance).facts[var.index()], fact) {
            for at in 0..self.users[instance][var.index()].len() {
                let (block, index) = self.users[instance][var.index()][at];
                if self.body(instance).progress[block].is_some_and(|done| index <= done) {
                    self.schedule(Site { instance, block, index });
                }
            }
        }
    }

    fn write(&mut self, place: PlaceId, fact: &Fact) {
        if grow(&mut self.places[place].0, fact) {
            self.notify(Subject::Place(place));
        }
    }

    fn construct(&mut self, class: DefId) {
        if !std::mem::replace(&mut self.annotated.constructed[class], true) {
            let ancestors: Vec<_> = self.annotated.program.ancestors(class).collect();
            ancestors.into_iter().for_each(|ancestor| self.notify(Subject::Family(ancestor)));
        }
    }

    fn give_result(&mut self, instance: InstanceId, fact: &Fact) {
        if grow(&mut self.results[instance], fact) {
            self.notify(Subject::Result(instance));
        }
    }

    fn enter(&mut self, id: InstanceId, args: &[Fact]) {
        let first_time = !std::mem::replace(&mut self.annotated.instances[id].reached, true);
        let Some(body) = &self.annotated.instances[id].body else {
            let function = self.annotated.function(id);
            let returns = function.result.ty != ir::Type::Never;
            if let (ir::Body::Broken(names), true) = (&function.body, first_time) {
                names.clone().iter().for_each(|name| self.doubt(name));
            }
            return self.give_result(id, if returns { &Fact::Any } else { &Fact::Never });
        };
        if first_time {
            self.users[id] = vec![Vec::new(); body.graph.var_count];
            for (block, data) in body.graph.blocks.iter_enumerated() {
                let operands = data
                    .insts
                    .iter()
                    .enumerate()
                    .flat_map(|(at, inst)| inst.args.iter().map(move |&arg| (arg, at)));
                for (var, index) in
                    operands.chain(data.end.uses().map(|var| (var, data.insts.len())))
                {
                    self.users[id][var.index()].push((block, index));
                }
            }
        }
        self.enter_block(id, ENTRY, args);
    }

    fn enter_block(&mut self, instance: InstanceId, block: BlockId, args: &[Fact]) {
        let params = self.body(instance).graph.blocks[block].params.clone();
        params.into_iter().zip(args).for_each(|(param, fact)| self.assign(instance, param, fact));
        if self.body(instance).progress[block].is_none() {
            self.body_mut(instance).progress[block] = Some(0);
            self.schedule(Site { instance, block, index: 0 });
        }
    }

    fn leave_block(&mut self, Site { instance, block, .. }: Site) {
        let body = self.body(instance);
        let end = &body.graph.blocks[block].end;
        if let Flow::Return = end.flow {
            return self.give_result(instance, &body.fact(end.args[0]).clone());
        }
        let taken = end.edges.iter().enumerate().filter(|(number, _)| body.takes(block, *number));
        let facts =
            |args: &[Var]| args.iter().map(|&arg| body.fact(arg).clone()).collect::<Vec<_>>();
        let taken: Vec<_> = taken.map(|(_, edge)| (edge.target, facts(&edge.args))).collect();
        taken.into_iter().for_each(|(target, args)| self.enter_block(instance, target, &args));
    }
}

/// Joins `more` into `fact`, and says whether that changed it.
fn grow(fact: &mut Fact, more: &Fact) -> bool {
    let joined = fact.join(more);
    std::mem::replace(fact, joined) != *fact
}
