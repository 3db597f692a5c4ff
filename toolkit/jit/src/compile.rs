//! From the trace graph to installed machine code, and when to do that again.
//!
//! A region goes to the worker twice: to be optimised, and, once the VM's thread has given its exits their
//! addresses, to be compiled. All of this is for the current generation.

use crate::Jit;
use crate::backend::{Backend, Job, MachineCode, Role, Stubs};
use crate::generation::Generation;
use crate::opt::{Departure, Optimised};
use crate::params::{EXIT_COST, MAX_WAITS, REGION_OVERHEAD};
use crate::region::{Entry, Exit, Family, Link, Region, Source, Target};
use crate::stats::Abort;
use crate::trace::{Origin, SiteId, Survey};
use crate::worker::{Product, Task, Worker};
use crate::world::Surroundings;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Code, Op, RoutineId};
use tracewright_runtime::{Fault, Vm};

/// When this environment variable is set, each optimised region is printed on standard error.
const DUMP_VARIABLE: &str = "TRACEWRIGHT_DUMP";
/// The price of a recompilation doubles with each generation after this one.
const FREE_GENERATIONS: u32 = 3;
/// A survey costs about as much as this many jumps for each instruction that it finds.
const SURVEY_COST: u64 = 30;

/// What a region is for.
enum Owner {
    Entry(Rc<Entry>),
    Exit(Rc<Region>, usize),
}

impl Owner {
    fn link(&self) -> &Link {
        match self {
            Owner::Entry(entry) => &entry.link,
            Owner::Exit(region, number) => match &region.exits[*number].target {
                Target::Site { bridge, .. } => bridge,
                Target::Entry(_) => unreachable!("only an exit to a site gets a bridge"),
            },
        }
    }
}

/// A region on its way to machine code.
struct Order {
    family: Rc<Family>,
    owner: Owner,
    /// It has this once it is optimised.
    region: Option<Rc<Region>>,
}

#[derive(Default)]
pub(crate) struct Compiler {
    backend: OnceCell<RefCell<Backend>>,
    stubs: OnceCell<Stubs>,
    worker: OnceCell<Option<Worker>>,
    /// What the worker's tasks are for, in order.
    queue: RefCell<VecDeque<Order>>,
    /// The tasks before those, which were for earlier generations.
    abandoned: Cell<usize>,
    /// Compiled code counts this down, and at zero goes back to the driver instead of jumping.
    pub jumps_until_sample: Cell<u64>,
    routines: RefCell<Vec<MachineCode>>,
}

impl Compiler {
    fn backend(&self) -> std::cell::RefMut<'_, Backend> {
        self.backend
            .get_or_init(|| Backend::new().unwrap_or_else(|error| Fault::new(error).raise()).into())
            .borrow_mut()
    }

    pub fn stubs(&self) -> &Stubs {
        self.stubs.get_or_init(|| {
            self.backend().stubs().unwrap_or_else(|error| Fault::new(error).raise())
        })
    }

    /// Runs a region, and returns how it ended.
    pub fn run(&self, code: usize) -> usize {
        // SAFETY: a link holds only the code of a live region, and the driver has its inputs ready.
        unsafe { self.stubs().run(code) }
    }
}

impl Jit {
    /// Compiles a routine that has no shim, at once.
    pub(crate) fn compile_routine(&self, vm: &Vm, id: RoutineId) {
        let offers = self.library.routine(id).portal.is_some()
            && vm.machine().traces()
            && self.tier.get().is_none();
        let job = Job::new(self, vm, self.library.code(id).clone(), Role::Routine { id, offers });
        let started = Instant::now();
        let code = self.compiler.backend().compile(&job).unwrap_or_else(|error| {
            Fault::new(format!("cannot compile `{}`: {error}", self.library.routine(id).name))
                .raise()
        });
        self.stats.borrow_mut().compiling += started.elapsed();
        self.library.addresses[id].set(code.address);
        self.compiler.routines.borrow_mut().push(code);
    }

    fn order(&self, vm: &Vm, origin: Origin, survey: &Survey, family: Rc<Family>, owner: Owner) {
        let generation = self.generations.current();
        let region =
            generation.traces.borrow().assemble(origin, survey, &generation.entries.borrow());
        let world = Surroundings::of(self, &region);
        owner.link().pending.set(true);
        self.pass_on(vm, Task::Optimise(region, world), Order { family, owner, region: None });
    }

    fn pass_on(&self, vm: &Vm, task: Task, order: Order) {
        let worker = self
            .params
            .background
            .then(|| self.compiler.worker.get_or_init(|| Worker::start(self.params.lag)).as_ref());
        let unsent = match worker.flatten() {
            Some(worker) => worker.send(task, order.family.retired.clone()),
            None => Some(task),
        };
        match unsent {
            Some(task) => {
                let product = task.perform(&mut self.compiler.backend());
                self.take_in(vm, order, product);
            }
            None => self.compiler.queue.borrow_mut().push_back(order),
        }
    }

    fn survey(&self, origin: Origin, hot: u64) -> Survey {
        let generation = self.generations.current();
        generation.traces.borrow().survey(origin, hot, &generation.entries.borrow())
    }

    fn current_entry(&self, id: u32) -> Rc<Entry> {
        self.generations.current().entries.borrow()[id].clone()
    }

    /// Compiles an entry that has been explored enough for its size, and says whether it has.
    pub(crate) fn compile_if_explored(&self, vm: &Vm, entry: &Rc<Entry>) -> bool {
        let Some(origin) = entry.node.get().map(Origin::Node) else { return false };
        let survey = self.survey(origin, u64::MAX);
        if entry.link.grant(survey.size as i64 * self.params.exploring) {
            return false;
        }
        self.stats.borrow_mut().loops += 1;
        self.compile_family(vm, entry, origin, &survey, 0);
        true
    }

    fn compile_family(
        &self,
        vm: &Vm,
        entry: &Rc<Entry>,
        origin: Origin,
        survey: &Survey,
        generation: u32,
    ) {
        let family = Family {
            root: entry.id,
            jumps: 0.into(),
            size: survey.size,
            misses: 0.into(),
            waits: 0.into(),
            generation,
            retired: Default::default(),
        };
        self.order(vm, origin, survey, family.into(), Owner::Entry(entry.clone()));
    }

    /// Called when `exit` has no code although the path beyond it is traced. Once such misses have cost enough,
    /// compiles its bridge, or the whole family if they are spread out. Says whether to explore the path now.
    pub(crate) fn missed(&self, vm: &Vm, region: &Rc<Region>, exit: &Exit, bridge: &Link) -> bool {
        let (family, params) = (&region.family, &self.params);
        let entry = self.current_entry(family.root);
        if bridge.pending.get() || entry.link.pending.get() {
            self.rest_while_waiting(&entry, family);
            return false;
        }
        let (Some(root), Target::Site { site, recipe, .. }) =
            (entry.node.get().map(Origin::Node), &exit.target)
        else {
            return false;
        };
        family.misses.set(family.misses.get() + EXIT_COST);
        bridge.budget.set(bridge.budget.get() - EXIT_COST);
        let price = |size: usize| (size as i64 + REGION_OVERHEAD) * params.exploring;
        let mut is_whole = params.exploring > 0 && family.misses.get() > 2 * price(family.size);
        if !is_whole && bridge.budget.get() <= 0 {
            let origin = Origin::Bridge(*site, recipe);
            let survey = self.survey(origin, u64::MAX);
            if params.exploring > 0 && bridge.grant(price(survey.size)) {
                return true;
            }
            is_whole = params.exploring > 0 && 2 * survey.size > family.size;
            if let (false, Some(number)) = (is_whole, region.exits.element_offset(exit)) {
                self.stats.borrow_mut().bridges += 1;
                self.order(
                    vm,
                    origin,
                    &survey,
                    family.clone(),
                    Owner::Exit(region.clone(), number),
                );
                return false;
            }
        }
        if is_whole {
            self.stats.borrow_mut().recompilations += 1;
            self.compile_family(
                vm,
                &entry,
                root,
                &self.survey(root, params.hot_jumps),
                family.generation,
            );
        }
        !is_whole
    }

    /// Code that keeps leaving for a path that the worker has yet to compile is slower than the interpreter,
    /// so its entry does without it until the worker is done.
    fn rest_while_waiting(&self, entry: &Entry, family: &Family) {
        family.waits.set(family.waits.get() + 1);
        let is_ordered =
            || self.compiler.queue.borrow().iter().any(|order| order.family.root == family.root);
        if family.waits.get() > MAX_WAITS && entry.link.code.get() != 0 && is_ordered() {
            entry.link.code.set(0);
            entry.is_resting.set(true);
        }
    }

    fn wake(&self, root: u32) {
        let entry = self.current_entry(root);
        if entry.is_resting.get()
            && !self.compiler.queue.borrow().iter().any(|order| order.family.root == root)
        {
            entry.is_resting.set(false);
            if let Some(region) = &*entry.link.region.borrow() {
                region.family.waits.set(0);
                entry.link.code.set(region.code.get().map_or(0, |code| code.address));
            }
        }
    }

    /// Called now and then as a region of `family` jumps to other code. Compiles the family again,
    /// with its bridges and its hot neighbours inside, if the jumps that would save have paid for it.
    pub(crate) fn sample(&self, vm: &Vm, family: &Family) {
        let (params, countdown) = (&self.params, &self.compiler.jumps_until_sample);
        countdown.set(params.sampled_jumps);
        if family.is_retired() {
            return;
        }
        family.jumps.set(family.jumps.get() + params.sampled_jumps);
        let backoff = 1 << family.generation.saturating_sub(FREE_GENERATIONS).min(32);
        let price = |size: usize| {
            (params.sampled_jumps + params.jumps_per_instruction * size as u64) * backoff
        };
        let entry = self.current_entry(family.root);
        // Regions that jump to each other are due together, and any one of them will hold the rest.
        let queue = self.compiler.queue.borrow();
        let is_busy = queue
            .iter()
            .any(|order| order.family.generation > 0 && matches!(order.owner, Owner::Entry(_)));
        drop(queue);
        let is_due = !is_busy && family.jumps.get() >= price(family.size);
        let Some(origin) = entry.node.get().filter(|_| is_due).map(Origin::Node) else { return };
        let survey = self.survey(origin, params.hot_jumps);
        let absorbed: Vec<_> = survey.absorbed.iter().map(|&id| self.current_entry(id)).collect();
        let saved: u64 =
            absorbed.iter().map(|other| other.link.jumps.get() - other.spent_jumps.get()).sum();
        if survey.size != family.size && family.jumps.get() + saved >= price(survey.size) {
            absorbed.iter().for_each(|other| other.spent_jumps.set(other.link.jumps.get()));
            self.stats.borrow_mut().recompilations += 1;
            self.compile_family(vm, &entry, origin, &survey, family.generation + 1);
        } else if params.background {
            let pause = SURVEY_COST * survey.size as u64;
            countdown.set(params.sampled_jumps + pause);
            family.jumps.set(family.jumps.get() + pause);
        }
    }

    fn submit(&self, vm: &Vm, optimised: Optimised, Order { family, owner, .. }: Order) {
        if std::env::var_os(DUMP_VARIABLE).is_some() {
            let kind = match &owner {
                Owner::Exit(region, number)
                    if let Target::Site { site, .. } = region.exits[*number].target =>
                {
                    format!("bridge from site {}", site.raw())
                }
                _ => "region".into(),
            };
            vm.report(format!("// {kind}\n{optimised}\n").as_bytes());
        }
        if let (Some(kept), Owner::Entry(_)) = (&mut *self.kept.borrow_mut(), &owner) {
            kept.push(optimised.code.clone());
        }
        let Optimised { code, departures } = optimised;
        let mut slots = FxHashMap::default();
        let sources = exit_sources(&code, &mut slots);
        vm.machine()
            .reserve_transfer(sources.iter().map(|sources| sources.len()).max().unwrap_or(0));
        let region = Rc::new_cyclic(|region| {
            let exits = departures.into_iter().zip(sources).map(|(departure, sources)| {
                let target = match departure {
                    Departure::Site(site, recipe) => Target::Site {
                        site: SiteId::from_raw(site),
                        recipe,
                        bridge: Link::default(),
                    },
                    Departure::Entry(entry) => Target::Entry(entry),
                };
                Exit { region: region.clone(), sources, target }
            });
            Region { family: family.clone(), exits: exits.collect(), code: OnceCell::new() }
        });
        let link = |exit: &Exit| match exit.target {
            Target::Entry(entry) => std::ptr::from_ref(&self.current_entry(entry).link) as usize,
            Target::Site { .. } => 0,
        };
        let (exits, links) =
            (region.exits.as_ptr() as usize, region.exits.iter().map(link).collect());
        let job = Job::new(self, vm, code, Role::Region { slots, exits, links });
        self.pass_on(vm, Task::Compile(job.into()), Order { family, owner, region: Some(region) });
    }

    /// Retires all code, and all that is being compiled.
    pub(crate) fn retire_all(&self) {
        let compiler = &self.compiler;
        for order in compiler.queue.take() {
            order.family.retire();
            compiler.abandoned.set(compiler.abandoned.get() + 1);
        }
        for entry in self.generations.current().entries.borrow().iter() {
            entry.link.code.set(0);
            entry.link.region.borrow().iter().for_each(|region| region.family.retire());
        }
    }

    /// Takes in what the worker has finished, and frees the code of `generation` that is safe to free.
    #[inline]
    pub(crate) fn install_finished(&self, vm: &Vm, generation: &Generation) {
        let compiler = &self.compiler;
        if generation.running.get() == 0 && !generation.retired.borrow().is_empty() {
            generation.retired.borrow_mut().clear();
        }
        if let Some(worker) =
            compiler.worker.get().and_then(Option::as_ref).filter(|worker| worker.has_news())
        {
            for product in worker.finished() {
                if let Some(left) = compiler.abandoned.get().checked_sub(1) {
                    compiler.abandoned.set(left);
                    continue;
                }
                let order =
                    compiler.queue.borrow_mut().pop_front().expect("each product has its order");
                let root = order.family.root;
                self.take_in(vm, order, product);
                self.wake(root);
            }
        }
    }

    fn take_in(&self, vm: &Vm, order: Order, (product, time): (Product, Duration)) {
        let mut stats = self.stats.borrow_mut();
        *(if order.region.is_some() { &mut stats.compiling } else { &mut stats.optimising }) +=
            time;
        drop(stats);
        match (product, &order.region) {
            _ if order.family.is_retired() => {}
            (Product::Optimised(optimised), _) => self.submit(vm, optimised, order),
            (Product::Compiled(Ok(code)), Some(region)) => {
                let link = order.owner.link();
                link.code.set(region.code.get_or_init(|| code).address);
                link.pending.set(false);
                if let Some(replaced) = link.region.replace(Some(region.clone())) {
                    replaced.family.retire();
                    self.generations.current().retired.borrow_mut().push(replaced);
                }
            }
            (Product::Compiled(Err(error)), _) if cfg!(debug_assertions) => {
                panic!("Cranelift refused a region: {error}")
            }
            _ => self.stats.borrow_mut().abort(Abort::Backend),
        }
    }
}

/// What each exit passes on. A variable gets one slot of the frame, however many exits need it.
pub(crate) fn exit_sources(code: &Code, slots: &mut FxHashMap<Var, usize>) -> Vec<Box<[Source]>> {
    let passed = code.graph.insts().filter_map(|inst| match inst.op {
        Op::Guard(..) => Some(&inst.args[1..]),
        Op::Exit(_) => Some(&inst.args[..]),
        Op::Continue(_) => Some(&[]),
        _ => None,
    });
    let mut source = |&var: &Var| match (code.value(var), slots.len()) {
        (None, count) => Source::Slot(*slots.entry(var).or_insert(count)),
        (Some(bits), _) => Source::Constant(bits),
    };
    passed.map(|vars| vars.iter().map(&mut source).collect()).collect()
}
