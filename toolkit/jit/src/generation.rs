//! Generations: all that has been traced and compiled, owned as one and freed as one.
//!
//! Traces share their nodes, so none can be dropped alone. Instead the JIT starts again with nothing, when a
//! [`Quasi` field](crate::invalidate) is written or when a major collection finds that most of a generation is
//! for guest code that has died. Compiling the living again then costs a fraction of what the dead have cost,
//! and a program that drops no code never pays it.
//!
//! Machine code goes directly only to code of its own generation. So a generation is in use exactly while the
//! driver or an evaluator holds it, and its constants are roots for that long.

use crate::Jit;
use crate::params::{ENTRY_SIZE, HEAP_BYTES_PER_INSTRUCTION};
use crate::region::{Entries, Region};
use crate::trace::TraceGraph;
use crate::world::SharedFacts;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tracewright_runtime::Vm;

#[derive(Default)]
pub(crate) struct Generation {
    pub number: u64,
    pub facts: SharedFacts,
    pub traces: RefCell<TraceGraph>,
    pub entries: RefCell<Entries>,
    /// The place of each `Quasi` field, by its address, that it has taken for a constant.
    pub watched: RefCell<FxHashMap<usize, u32>>,
    /// How many runs of its regions are on the stack.
    pub running: Cell<usize>,
    /// Replaced regions, which may still be on the stack.
    pub retired: RefCell<Vec<Rc<Region>>>,
    /// What the last major collection left of its growth.
    weighed_growth: Cell<usize>,
    is_mostly_dead: Cell<bool>,
}

impl Generation {
    /// Whatever its code has as a constant is one of these, or an immutable part of one.
    pub fn constants(&self, visit: &mut dyn FnMut(u64)) {
        let (traces, facts) = (self.traces.borrow(), self.facts.lock());
        let elided =
            facts.elided.iter().flat_map(|((_, args), results)| args.iter().chain(results));
        traces.code.constants().chain(elided.copied()).for_each(&mut *visit);
        self.entries.borrow().greens().for_each(visit);
    }

    /// Roughly its size in instructions, without counting them.
    fn growth(&self) -> usize {
        self.traces.borrow().code.graph.var_count + self.entries.borrow().len() * ENTRY_SIZE
    }
}

impl Drop for Generation {
    /// Its constants or the whole heap are about to go, and the optimiser may still be running.
    fn drop(&mut self) {
        self.facts.lock().heap = 0..0;
    }
}

pub(crate) struct Generations {
    /// The current one's. Compiled code reads this.
    pub number: Cell<u64>,
    current: RefCell<Rc<Generation>>,
    /// Those that have ended and may still be in use.
    past: RefCell<Vec<Rc<Generation>>>,
    /// The constants of those that were freed since the last collection. Their code stored them without a
    /// write barrier, so a minor collection must see them once more.
    orphans: RefCell<Vec<u64>>,
}

impl Generations {
    pub fn new(vm: &Vm) -> Generations {
        let first = Generation::default();
        first.facts.lock().heap = vm.machine().heap.addresses();
        let (number, past, orphans) = Default::default();
        Generations { number, current: Rc::new(first).into(), past, orphans }
    }

    #[inline]
    pub fn current(&self) -> Rc<Generation> {
        self.current.borrow().clone()
    }

    #[inline]
    pub fn is_current(&self, generation: &Generation) -> bool {
        generation.number == self.number.get()
    }

    /// A generation whose code is running.
    pub fn numbered(&self, number: u64) -> Rc<Generation> {
        let past = self.past.borrow().iter().find(|past| past.number == number).cloned();
        past.unwrap_or_else(|| self.current())
    }

    fn free_unused(&self) {
        let (mut past, mut orphans) = (self.past.borrow_mut(), self.orphans.borrow_mut());
        past.extract_if(.., |past| Rc::strong_count(past) == 1)
            .for_each(|unused| unused.constants(&mut |word| orphans.push(word)));
    }

    /// Frees what it can, and visits those of its constants that this collection must keep.
    pub fn orphaned_constants(&self, is_major: bool, visit: &mut dyn FnMut(u64)) {
        self.free_unused();
        self.orphans.take().into_iter().filter(|_| !is_major).for_each(visit);
    }

    pub fn past_constants(&self, visit: &mut dyn FnMut(u64)) {
        self.past.borrow().iter().for_each(|past| past.constants(visit));
    }
}

impl Jit {
    /// Starts a generation without any trace or region. Code that is on the stack goes on until it next checks
    /// the generation, or leaves.
    pub(crate) fn start_generation(&self) {
        let (generations, mut next) = (&self.generations, Generation::default());
        self.retire_all();
        generations.free_unused();
        next.number = generations.number.get() + 1;
        next.facts.lock().heap = generations.current().facts.lock().heap.clone();
        generations.number.set(next.number);
        generations.past.borrow_mut().push(generations.current.replace(next.into()));
    }

    /// The JIT's memory is not in the heap, so its growth must call for major collections too. It takes more
    /// when those are dear.
    pub(crate) fn pace_collections(&self, vm: &Vm, generation: &Generation) {
        let weighed = generation.weighed_growth.get();
        let heap = vm.heap_stats().live_bytes / HEAP_BYTES_PER_INSTRUCTION;
        if generation.growth() > weighed + (weighed / 2).max(heap).max(self.params.least_dead / 2) {
            vm.machine().heap.request_major();
        }
    }

    pub(crate) fn weigh_generation(&self, is_dead: &dyn Fn(u64) -> bool) {
        let generation = self.generations.current();
        let (traces, entries) = (generation.traces.borrow(), generation.entries.borrow());
        let living: Vec<_> = entries
            .iter()
            .filter(|entry| !entry.greens.iter().any(|&green| is_dead(green)))
            .collect();
        let starts = living.iter().filter_map(|entry| entry.node.get()).collect();
        let live = traces.live_size(starts, is_dead) + living.len() * ENTRY_SIZE;
        let dead = traces.size() + entries.len() * ENTRY_SIZE - live;
        let bearable = self.params.least_dead.max(live * self.params.dead_per_live);
        generation.is_mostly_dead.set(dead > bearable);
        generation.weighed_growth.set(generation.growth());
    }

    pub(crate) fn drop_dead_code(&self, keeps_much: bool) {
        if keeps_much || self.generations.current().is_mostly_dead.get() {
            self.start_generation();
            self.stats.borrow_mut().purges += 1;
        }
    }
}
