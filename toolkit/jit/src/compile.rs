//! From the trace graph to installed machine code, and when to do that again.
//!
//! The optimiser reads the heap, so it runs on the VM's thread. Cranelift gets a job that refers to
//! nothing that the VM can change, and runs on a thread of its own.

use crate::Jit;
use crate::backend::{Backend, Job, MachineCode, Role, Stubs};
use crate::memory;
use crate::opt::{self, Departure, Optimised, World};
use crate::region::{Entry, Exit, Family, Link, Region, Source, Target};
use crate::stats::Abort;
use crate::trace::{Origin, SiteId, Survey};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Access, Code, Op, Routine, RoutineId};
use tracewright_runtime::{Fault, Vm};

/// When this environment variable is set, each optimised region is printed on standard error.
const DUMP_VARIABLE: &str = "TRACEWRIGHT_DUMP";
/// The price of a recompilation doubles with each generation after this one.
const FREE_GENERATIONS: u32 = 3;
/// A survey costs about as much as this many jumps for each instruction that it finds.
const SURVEY_COST: u64 = 30;

/// A deoptimisation costs about as much as compiling this many instructions.
const DEOPTIMISATION_COST: usize = 10;
/// A bridge is taken to be this much smaller than its family's root.
const BRIDGE_SHARE: u32 = 8;

type Compiled = (Result<MachineCode, String>, Duration);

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

#[derive(Default)]
pub(crate) struct Compiler {
    backend: OnceCell<RefCell<Backend>>,
    stubs: OnceCell<Stubs>,
    /// The thread ends when these are dropped.
    worker: OnceCell<Option<(Sender<Job>, Receiver<Compiled>)>>,
    /// The worker has a result.
    has_finished: Arc<AtomicBool>,
    /// The regions that the worker has been given, in order.
    queue: RefCell<VecDeque<(Rc<Region>, Owner)>>,
    /// Compiled code counts this down, and at zero goes back to the driver instead of jumping.
    pub jumps_until_sample: Cell<u64>,
    /// How many runs of compiled regions are on the stack.
    running: Cell<usize>,
    /// Replaced regions, which may still be on the stack.
    retired: RefCell<Vec<Rc<Region>>>,
    routines: RefCell<Vec<MachineCode>>,
}

fn timed(backend: &mut Backend, job: &Job) -> Compiled {
    let started = Instant::now();
    (backend.compile(job), started.elapsed())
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
        let stubs = self.stubs();
        self.running.set(self.running.get() + 1);
        // SAFETY: a link holds only the code of a live region, and the driver has its inputs ready.
        let ended = unsafe { stubs.run(code) };
        self.running.set(self.running.get() - 1);
        ended
    }

    fn worker(&self) -> Option<&(Sender<Job>, Receiver<Compiled>)> {
        let start = || {
            let ((jobs, queued), (finished, results)) = (channel::<Job>(), channel());
            let (mut backend, flag) = (Backend::new().ok()?, self.has_finished.clone());
            let work = move || {
                _ = queued.iter().try_for_each(|job| {
                    finished
                        .send(timed(&mut backend, &job))
                        .map(|()| flag.store(true, Ordering::Release))
                });
            };
            std::thread::Builder::new()
                .name("jit".into())
                .stack_size(16 << 20)
                .spawn(work)
                .ok()
                .map(|_| (jobs, results))
        };
        self.worker.get_or_init(start).as_ref()
    }
}

struct Surroundings<'a>(&'a Jit, &'a Vm);

impl Surroundings<'_> {
    fn callee(&self, call: Op) -> Option<(RoutineId, &Routine)> {
        let id = match call {
            Op::Call(routine) => routine,
            Op::CallEntry(entry) => self.0.entries.borrow()[entry].portal,
            _ => return None,
        };
        Some((id, self.0.library.routine(id)))
    }
}

impl World for Surroundings<'_> {
    fn read(&self, access: Access, object: u64, index: u64) -> Option<u64> {
        memory::try_load(self.1, access, object, index)
    }

    fn may_write(&self, call: Op, place: u32) -> bool {
        self.callee(call).is_none_or(|(_, routine)| routine.writes.includes(place))
    }

    fn is_elidable(&self, call: Op) -> bool {
        self.callee(call).is_some_and(|(_, routine)| routine.elidable)
    }

    fn recall(&self, call: Op, args: &[u64]) -> Option<Vec<u64>> {
        Some(self.0.traces.borrow().elided.get(&(self.callee(call)?.0, args.into()))?.to_vec())
    }
}

impl Jit {
    /// Compiles a routine that has no shim, at once.
    pub(crate) fn compile_routine(&self, vm: &Vm, id: RoutineId) {
        let offers = self.library.routine(id).portal.is_some()
            && vm.machine().traces()
            && self.tier.get().is_none();
        let job = Job::new(self, vm, self.library.code(id).clone(), Role::Routine { id, offers });
        let (code, time) = timed(&mut self.compiler.backend(), &job);
        let code = code.unwrap_or_else(|error| {
            Fault::new(format!("cannot compile `{}`: {error}", self.library.routine(id).name))
                .raise()
        });
        self.stats.borrow_mut().compiling += time;
        self.library.addresses[id].set(code.address);
        self.compiler.routines.borrow_mut().push(code);
    }

    fn optimised(&self, vm: &Vm, origin: Origin, survey: &Survey) -> Optimised {
        let started = Instant::now();
        let region = self.traces.borrow().assemble(origin, survey, &self.entries.borrow());
        let optimised = opt::optimise(region, &Surroundings(self, vm));
        self.stats.borrow_mut().optimising += started.elapsed();
        if std::env::var_os(DUMP_VARIABLE).is_some() {
            let kind = if let Origin::Bridge(site, _) = origin {
                format!("bridge from site {}", site.raw())
            } else {
                "region".into()
            };
            vm.report(format!("// {kind}\n{optimised}\n").as_bytes());
        }
        optimised
    }

    fn survey(&self, origin: Origin, hot: u64) -> Survey {
        self.traces.borrow().survey(origin, hot, &self.entries.borrow())
    }

    pub(crate) fn compile_entry(&self, vm: &Vm, entry: &Rc<Entry>) {
        if let Some(origin) = entry.node.get().map(Origin::Node) {
            self.stats.borrow_mut().loops += 1;
            self.compile_family(vm, entry, origin, &self.survey(origin, u64::MAX), 0);
        }
    }

    fn compile_family(
        &self,
        vm: &Vm,
        entry: &Rc<Entry>,
        origin: Origin,
        survey: &Survey,
        generation: u32,
    ) {
        let optimised = self.optimised(vm, origin, survey);
        self.kept.borrow_mut().iter_mut().for_each(|kept| kept.push(optimised.code.clone()));
        let family = Family {
            root: entry.id,
            jumps: 0.into(),
            size: survey.size,
            misses: 0.into(),
            generation,
            retired: false.into(),
        };
        self.submit(vm, optimised, family.into(), Owner::Entry(entry.clone()));
    }

    /// Called when `exit` has no code although the path beyond it is traced. Once such misses have
    /// cost as much as the cure, compiles its bridge, or the whole family if they are spread out.
    pub(crate) fn missed(&self, vm: &Vm, region: &Rc<Region>, exit: &Exit, bridge: &Link) {
        let family = &region.family;
        let entry = self.entries.borrow()[family.root].clone();
        let Some(root) = entry.node.get().filter(|_| !entry.link.pending.get()) else { return };
        let (least, root) = (self.params.known_failures, Origin::Node(root));
        let price =
            if self.params.background { (family.size / DEOPTIMISATION_COST) as u32 } else { 0 };
        family.misses.set(family.misses.get() + u32::from(!bridge.pending.get()));
        if bridge.is_due(least + price / BRIDGE_SHARE) {
            self.compile_bridge(vm, region, exit);
        } else if family.misses.get() > price + 10 * least {
            self.stats.borrow_mut().recompilations += 1;
            self.compile_family(
                vm,
                &entry,
                root,
                &self.survey(root, self.params.hot_jumps),
                family.generation,
            );
        }
    }

    fn compile_bridge(&self, vm: &Vm, region: &Rc<Region>, exit: &Exit) {
        let (Target::Site { site, recipe, .. }, Some(number)) =
            (&exit.target, region.exits.element_offset(exit))
        else {
            return;
        };
        let origin = Origin::Bridge(*site, recipe);
        let optimised = self.optimised(vm, origin, &self.survey(origin, u64::MAX));
        self.stats.borrow_mut().bridges += 1;
        self.submit(vm, optimised, region.family.clone(), Owner::Exit(region.clone(), number));
    }

    /// Called now and then as a region of `family` jumps to other code. Compiles the family again,
    /// with its bridges and its hot neighbours inside, if the jumps that would save have paid for it.
    pub(crate) fn sample(&self, vm: &Vm, family: &Family) {
        let (params, countdown) = (&self.params, &self.compiler.jumps_until_sample);
        countdown.set(params.sampled_jumps);
        family.jumps.set(family.jumps.get() + params.sampled_jumps);
        let backoff = 1 << family.generation.saturating_sub(FREE_GENERATIONS).min(32);
        let price = |size: usize| {
            (params.sampled_jumps + params.jumps_per_instruction * size as u64) * backoff
        };
        let entry = self.entries.borrow()[family.root].clone();
        // Regions that jump to each other are due together, and any one of them will hold the rest.
        let queue = self.compiler.queue.borrow();
        let is_busy = queue.iter().any(|(region, owner)| {
            region.family.generation > 0 && matches!(owner, Owner::Entry(_))
        });
        drop(queue);
        let is_due = !is_busy && !family.retired.get() && family.jumps.get() >= price(family.size);
        let Some(origin) = entry.node.get().filter(|_| is_due).map(Origin::Node) else { return };
        let survey = self.survey(origin, params.hot_jumps);
        let absorbed: Vec<_> =
            survey.absorbed.iter().map(|&id| self.entries.borrow()[id].clone()).collect();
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

    fn submit(
        &self,
        vm: &Vm,
        Optimised { code, departures }: Optimised,
        family: Rc<Family>,
        owner: Owner,
    ) {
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
            Region { family, exits: exits.collect(), code: OnceCell::new() }
        });
        let link = |exit: &Exit| match exit.target {
            Target::Entry(entry) => &raw const self.entries.borrow()[entry].link as usize,
            Target::Site { .. } => 0,
        };
        let (exits, links) =
            (region.exits.as_ptr() as usize, region.exits.iter().map(link).collect());
        let job = Job::new(self, vm, code, Role::Region { slots, exits, links });
        owner.link().pending.set(true);
        let unsent = match self.params.background.then(|| self.compiler.worker()).flatten() {
            Some((jobs, _)) => jobs.send(job).err().map(|error| error.0),
            None => Some(job),
        };
        match unsent {
            Some(job) => {
                let compiled = timed(&mut self.compiler.backend(), &job);
                self.install(region, &owner, compiled);
            }
            None => self.compiler.queue.borrow_mut().push_back((region, owner)),
        }
    }

    /// Retires all code, and all that is being compiled.
    pub(crate) fn retire_all(&self) {
        self.compiler.queue.borrow().iter().for_each(|(region, _)| region.family.retired.set(true));
        for entry in self.entries.borrow().iter() {
            let link = &entry.link;
            entry.node.set(None);
            link.code.set(0);
            link.pending.set(false);
            link.visits.set(0);
            self.retire(link.region.take());
        }
    }

    fn retire(&self, region: Option<Rc<Region>>) {
        region.iter().for_each(|region| region.family.retired.set(true));
        self.compiler.retired.borrow_mut().extend(region);
    }

    /// Takes in what the worker has finished, and frees the code that is safe to free.
    pub(crate) fn install_finished(&self) {
        let compiler = &self.compiler;
        if compiler.running.get() == 0 {
            compiler.retired.borrow_mut().clear();
        }
        if compiler.has_finished.load(Ordering::Relaxed)
            && compiler.has_finished.swap(false, Ordering::Acquire)
        {
            for compiled in
                compiler.worker().into_iter().flat_map(|(_, results)| results.try_iter())
            {
                let (region, owner) =
                    compiler.queue.borrow_mut().pop_front().expect("each result has its job");
                self.install(region, &owner, compiled);
            }
        }
    }

    fn install(&self, region: Rc<Region>, owner: &Owner, (code, time): Compiled) {
        self.stats.borrow_mut().compiling += time;
        let code = match code {
            _ if region.family.retired.get() => return,
            Ok(code) => code,
            Err(error) if cfg!(debug_assertions) => panic!("Cranelift refused a region: {error}"),
            Err(_) => return self.stats.borrow_mut().abort(Abort::Backend),
        };
        let link = owner.link();
        link.code.set(region.code.get_or_init(|| code).address);
        link.pending.set(false);
        self.retire(link.region.replace(Some(region)));
    }
}

/// What each exit passes on. A variable gets one slot of the frame, however many exits need it.
fn exit_sources(code: &Code, slots: &mut FxHashMap<Var, usize>) -> Vec<Box<[Source]>> {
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
