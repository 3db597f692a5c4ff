//! Runs one activation for as long as compiled code can: counts, traces, enters and deoptimises.
//!
//! This is a loop, so however often the activation bails out and comes back, the stack stays put.

use crate::eval::{Evaluator, Outcome};
use crate::generation::Generation;
use crate::library::RoutineFn;
use crate::memory;
use crate::opt::Recipe;
use crate::region::{Entry, Exit, Region, Target};
use crate::stats::Abort;
use crate::trace::{Explorer, SiteId};
use crate::{Jit, Tier};
use std::rc::Rc;
use tracewright_ir::jitcode::{Op, RoutineId};
use tracewright_runtime::Vm;
use tracewright_runtime::glue::Status;

/// What to do with the values in the transfer buffer.
pub(crate) enum Next {
    /// They are the portal's parameters at a loop header or a function entry.
    Header,
    /// They are those of this entry.
    Entry(Rc<Entry>),
    /// They are the inputs of this code.
    Run(usize),
    /// Compiled code has just ended with this: a [`Status`], or the address of an [`Exit`].
    Ended(usize),
    Done(Outcome),
}

impl From<Outcome> for Next {
    fn from(outcome: Outcome) -> Next {
        if outcome == (Outcome::AtMergePoint { is_header: true }) {
            Next::Header
        } else {
            Next::Done(outcome)
        }
    }
}

impl Jit {
    /// Calls a routine whose arguments are in the transfer buffer.
    pub(crate) fn call_routine(&self, vm: &Vm, id: RoutineId) {
        let routine = self.library.routine(id);
        if self.tier.get() == Some(Tier::Evaluator) && routine.code.is_some() {
            let generation = self.generations.current();
            let mut evaluator = Evaluator::new(self, vm, &generation);
            evaluator.enter(id, &memory::transferred(vm, routine.params.len()));
            evaluator.run();
            return;
        }
        // SAFETY: each address is that of a shim with the routine's signature, of its compiled
        // jitcode, or of the stub that compiles it.
        let status = unsafe {
            std::mem::transmute::<usize, RoutineFn>(self.library.addresses[id].get())(vm, id.raw())
        };
        if status == Status::Faulted {
            vm.machine().raise();
        }
    }

    /// Lets the interpreter finish an activation whose parameters are in the transfer buffer.
    pub(crate) fn resume_portal(&self, vm: &Vm, portal: RoutineId, is_header: bool) {
        vm.machine().resuming.set(!is_header);
        self.call_routine(vm, portal);
    }

    #[inline]
    fn transferred_entry(&self, vm: &Vm, generation: &Generation, portal: RoutineId) -> Rc<Entry> {
        let greens = self.library.routine(portal).portal.as_ref().map_or(0, |portal| portal.greens);
        memory::with_transferred(vm, greens, |greens| generation.entry(portal, greens))
    }

    /// `drive` from a header, with short cuts for code that just returns and for code that is on its way.
    #[inline]
    pub(crate) fn offered(&self, vm: &Vm, portal: RoutineId) -> Outcome {
        let generation = self.generations.current();
        self.install_finished(vm, &generation);
        let entry = self.transferred_entry(vm, &generation, portal);
        let next = match entry.link.code.get() {
            0 if entry.has_or_awaits_code() => {
                vm.machine().snooze(self.params.snooze);
                return Outcome::AtMergePoint { is_header: false };
            }
            0 if self.params.snooze > 0
                && !entry.link.is_due(self.params.snooze.into(), self.params.entry_visits) =>
            {
                self.pace_collections(vm, &generation);
                vm.machine().snooze(self.params.snooze);
                return Outcome::AtMergePoint { is_header: false };
            }
            0 => Next::Entry(entry),
            code => match self.run(&generation, code) {
                status if status == Status::Returned as usize => return Outcome::Returned,
                status => Next::Ended(status),
            },
        };
        self.drive(vm, portal, generation, next)
    }

    #[inline]
    fn run(&self, generation: &Generation, code: usize) -> usize {
        generation.running.set(generation.running.get() + 1);
        let ended = self.compiler.run(code);
        generation.running.set(generation.running.get() - 1);
        ended
    }

    /// `next` refers to an entry or to code of `generation`.
    pub(crate) fn drive(
        &self,
        vm: &Vm,
        portal: RoutineId,
        mut generation: Rc<Generation>,
        mut next: Next,
    ) -> Outcome {
        loop {
            next = match next {
                Next::Entry(entry) if self.generations.is_current(&generation) => {
                    self.visit(vm, &generation, &entry)
                }
                Next::Header | Next::Entry(_) => {
                    generation = self.generations.current();
                    Next::Entry(self.transferred_entry(vm, &generation, portal))
                }
                Next::Run(code) => Next::Ended(self.run(&generation, code)),
                Next::Ended(status) if status == Status::Returned as usize => {
                    return Outcome::Returned;
                }
                Next::Ended(status) if status == Status::Faulted as usize => vm.machine().raise(),
                Next::Ended(exit) => {
                    // SAFETY: it is an exit of the region that has just run, which nothing has freed.
                    let exit = unsafe { &*(exit as *const Exit) };
                    let region = exit.region.upgrade().expect("a region outlives its run");
                    self.leave(vm, &generation, &region, exit)
                }
                Next::Done(outcome) => return outcome,
            }
        }
    }

    fn visit(&self, vm: &Vm, generation: &Generation, entry: &Rc<Entry>) -> Next {
        self.install_finished(vm, generation);
        if entry.link.visits.get() == 0 {
            self.pace_collections(vm, generation);
        }
        if !entry.has_or_awaits_code() && entry.link.is_due(1, self.params.entry_visits) {
            let explorer = Explorer { jit: self, vm, generation, budget: &entry.link.budget };
            let params =
                || memory::transferred(vm, self.library.routine(entry.portal).params.len());
            match entry.node.get() {
                None => {
                    let mut evaluator = Evaluator::new(self, vm, generation);
                    evaluator.enter(entry.portal, &params());
                    evaluator.trace_from_merge_point();
                    if self.params.exploring > 0 {
                        return explorer.start_after_trace(evaluator);
                    }
                    let outcome = evaluator.arrive().unwrap_or_else(|| evaluator.run());
                    // A recursive call may have compiled it meanwhile, from as much as was traced then.
                    if self.generations.is_current(generation) && !entry.has_or_awaits_code() {
                        self.compile_if_explored(vm, entry);
                    }
                    return outcome.into();
                }
                Some(node)
                    if entry.link.budget.get() > 0 || !self.compile_if_explored(vm, entry) =>
                {
                    return explorer.start_at_node(node, &params()[entry.greens.len()..]);
                }
                Some(_) => {}
            }
        }
        match entry.link.code.get() {
            0 => Next::Done(Outcome::AtMergePoint { is_header: false }),
            code => Next::Run(code),
        }
    }

    fn leave(&self, vm: &Vm, generation: &Generation, region: &Rc<Region>, exit: &Exit) -> Next {
        self.install_finished(vm, generation);
        if self.compiler.jumps_until_sample.get() == 0 {
            self.sample(vm, &region.family);
        }
        let (site, recipe, bridge) = match &exit.target {
            Target::Entry(entry) => {
                return Next::Entry(generation.entries.borrow()[*entry].clone());
            }
            Target::Site { site, recipe, bridge } => (*site, recipe, bridge),
        };
        let is_traced = generation.traces.borrow().sites[site].bridge.is_some();
        let is_current = !region.family.is_retired();
        let explores = is_traced
            && is_current
            && bridge.code.get() == 0
            && self.missed(vm, region, exit, bridge);
        // A retired region may be freed as soon as this returns, and its bridges with it.
        if bridge.code.get() != 0 && is_current {
            return Next::Run(bridge.code.get());
        }
        let values = self.rebuild(vm, recipe, exit.sources.len());
        let explorer = Explorer { jit: self, vm, generation, budget: &bridge.budget };
        if explores {
            let before = bridge.budget.get();
            let next = explorer.start_at_bridge(site, &values);
            region
                .family
                .misses
                .set(region.family.misses.get() + (before - bridge.budget.get()).max(0));
            return next;
        }
        let traces = !is_traced
            && !bridge.pending.get()
            && self.should_trace(vm, generation, site, self.params.guard_failures);
        self.deoptimise(vm, generation, site, &values, traces).into()
    }

    /// Counts a failure at a site whose other path is missing.
    pub(crate) fn should_trace(
        &self,
        vm: &Vm,
        generation: &Generation,
        id: SiteId,
        threshold: u32,
    ) -> bool {
        let mut traces = generation.traces.borrow_mut();
        let site = &mut traces.sites[id];
        site.failures = site.failures.saturating_add(1);
        if !self.generations.is_current(generation) || site.closed || site.failures < threshold {
            return false;
        } else if !traces.claim_path(id) {
            traces.sites[id].closed = true;
            self.stats.borrow_mut().abort(Abort::TooManyPaths);
            return false;
        }
        drop(traces);
        self.pace_collections(vm, generation);
        true
    }

    /// The values of a site's variables, from what its exit has left in the transfer buffer.
    fn rebuild(&self, vm: &Vm, recipe: &Recipe, inputs: usize) -> Vec<u64> {
        let stats = &mut *self.stats.borrow_mut();
        stats.deoptimisations += 1;
        recipe.run(
            stats,
            &memory::transferred(vm, inputs),
            |_, bits, _| bits,
            |stats, op, args| {
                stats.rebuilt_objects += u64::from(matches!(op, Op::New(_) | Op::NewArray(_)));
                // SAFETY: the steps are operations of the trace that were put off, with their operands.
                unsafe { memory::execute(vm, op, args) }
            },
        )
    }

    /// Rebuilds the frames of `site`, and evaluates them up to the next merge point.
    fn deoptimise(
        &self,
        vm: &Vm,
        generation: &Generation,
        site: SiteId,
        values: &[u64],
        trace: bool,
    ) -> Outcome {
        let mut evaluator = Evaluator::new(self, vm, generation);
        evaluator.resume_at(site, values, trace);
        let portals = evaluator
            .stack
            .frames
            .iter()
            .filter(|frame| self.library.routine(frame.at.routine).portal.is_some());
        self.stats.borrow_mut().inlined_deoptimisations += u64::from(portals.count() > 1);
        evaluator.run()
    }
}
