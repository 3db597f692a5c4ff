//! From the trace graph to installed machine code, and when to do that again.
//!
//! The optimiser reads the heap, so it runs on the VM's thread. Cranelift gets a job that refers to
//! nothing that the VM can change, and runs on a thread of its own.

use crate::Jit;
use crate::backend::{Backend, Job, MachineCode, Role, Trampoline};
use crate::memory;
use crate::opt::{self, Departure, Optimised, World};
use crate::region::{Entry, Exit, Family, Link, Region, Target};
use crate::stats::Abort;
use crate::trace::{Extent, Origin, SiteId};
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
/// Patience doubles with each generation after this one.
const FREE_GENERATIONS: u32 = 4;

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
    trampoline: OnceCell<Trampoline>,
    /// The thread ends when these are dropped.
    worker: OnceCell<Option<(Sender<Job>, Receiver<Compiled>)>>,
    /// The worker has a result. Compiled code that sees this goes back to the driver.
    pub has_finished: Arc<AtomicBool>,
    /// The regions that the worker has been given, in order.
    queue: RefCell<VecDeque<(Rc<Region>, Owner)>>,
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

    /// Runs a region, and returns how it ended.
    pub fn run(&self, code: usize) -> usize {
        let trampoline = self.trampoline.get_or_init(|| {
            self.backend().trampoline().unwrap_or_else(|error| Fault::new(error).raise())
        });
        self.running.set(self.running.get() + 1);
        // SAFETY: a link holds only the code of a live region, and the driver has its inputs ready.
        let ended = unsafe { trampoline.call(code) };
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

    /// The optimised region from `origin`, and its unoptimised size, unless that is `unchanged`.
    fn optimised(
        &self,
        vm: &Vm,
        origin: Origin,
        extent: Extent,
        unchanged: usize,
    ) -> Option<(Optimised, usize)> {
        let (started, traces, entries) =
            (Instant::now(), self.traces.borrow(), self.entries.borrow());
        let survey = Some(traces.survey(origin, extent, &entries))
            .filter(|survey| survey.size != unchanged)?;
        let optimised =
            opt::optimise(traces.assemble(origin, &survey, &entries), &Surroundings(self, vm));
        self.stats.borrow_mut().optimising += started.elapsed();
        if std::env::var_os(DUMP_VARIABLE).is_some() {
            let kind = if let Origin::Bridge(site, _) = origin {
                format!("bridge from site {}", site.raw())
            } else {
                "region".into()
            };
            vm.report(format!("// {kind}\n{optimised}\n").as_bytes());
        }
        Some((optimised, survey.size))
    }

    /// Says whether there was anything new to compile.
    pub(crate) fn compile_entry(&self, vm: &Vm, entry: &Rc<Entry>, extent: Extent) -> bool {
        let previous = entry
            .link
            .region
            .borrow()
            .as_ref()
            .map(|region| (region.family.size, region.family.generation + 1));
        let (unchanged, generation) = previous.unwrap_or_default();
        let Some((optimised, size)) = entry
            .node
            .get()
            .and_then(|node| self.optimised(vm, Origin::Node(node), extent, unchanged))
        else {
            return false;
        };
        let mut stats = self.stats.borrow_mut();
        *(if previous.is_some() { &mut stats.recompilations } else { &mut stats.loops }) += 1;
        drop(stats);
        self.kept.borrow_mut().iter_mut().for_each(|kept| kept.push(optimised.code.clone()));
        let allowance = (self.params.jumps.0 + self.params.jumps.1 * optimised.code.size() as u64)
            << generation.saturating_sub(FREE_GENERATIONS).min(32);
        let family = Family {
            root: entry.id,
            patience: allowance.into(),
            allowance: allowance.into(),
            size,
            generation,
            retired: false.into(),
        };
        self.submit(vm, optimised, family.into(), Owner::Entry(entry.clone()));
        true
    }

    pub(crate) fn compile_bridge(&self, vm: &Vm, region: &Rc<Region>, exit: &Exit) {
        let (Target::Site { site, recipe, .. }, Some(number)) =
            (&exit.target, region.exits.element_offset(exit))
        else {
            return;
        };
        if let Some((optimised, _)) =
            self.optimised(vm, Origin::Bridge(*site, recipe), Extent::Least, 0)
        {
            self.stats.borrow_mut().bridges += 1;
            self.submit(vm, optimised, region.family.clone(), Owner::Exit(region.clone(), number));
        }
    }

    /// Called when a family's patience has run out.
    pub(crate) fn recompile(&self, vm: &Vm, family: &Family) {
        let entry = self.entries.borrow()[family.root].clone();
        // Regions that jump to each other run out together, and any one of them will hold the rest.
        let is_busy = self.compiler.queue.borrow().iter().any(|(region, owner)| {
            region.family.generation > 0 && matches!(owner, Owner::Entry(_))
        });
        if !is_busy
            && !family.retired.get()
            && !entry.link.pending.get()
            && !self.compile_entry(vm, &entry, Extent::Cycles)
        {
            family.allowance.set(family.allowance.get().saturating_mul(2));
        }
        family.patience.set(family.allowance.get());
    }

    fn submit(
        &self,
        vm: &Vm,
        Optimised { code, departures }: Optimised,
        family: Rc<Family>,
        owner: Owner,
    ) {
        let (mut slots, mut constants) = (FxHashMap::default(), Vec::new());
        let sources = exit_sources(&code, &mut slots, &mut constants);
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
            Region { family, exits: exits.collect(), constants, code: OnceCell::new() }
        });
        let job =
            Job::new(self, vm, code, Role::Region { slots, exits: region.exits.as_ptr() as usize });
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
            Ok(code) => code,
            Err(error) if cfg!(debug_assertions) => panic!("Cranelift refused a region: {error}"),
            Err(_) => return self.stats.borrow_mut().abort(Abort::Backend),
        };
        let link = owner.link();
        link.code.set(region.code.get_or_init(|| code).address);
        link.pending.set(false);
        if let Some(replaced) = link.region.replace(Some(region)) {
            replaced.family.retired.set(true);
            self.compiler.retired.borrow_mut().push(replaced);
        }
    }
}

/// What each exit passes on. A variable gets one slot of the frame, however many exits need it.
fn exit_sources(
    code: &Code,
    slots: &mut FxHashMap<Var, usize>,
    constants: &mut Vec<u64>,
) -> Vec<Box<[Var]>> {
    let passed = code.graph.insts().filter_map(|inst| match inst.op {
        Op::Guard(..) => Some(&inst.args[1..]),
        Op::Exit(_) | Op::Continue(_) => Some(&inst.args[..]),
        _ => None,
    });
    let mut source = |&var: &Var| match (code.value(var), slots.len()) {
        (None, count) => Var::new(*slots.entry(var).or_insert(count)),
        (Some(bits), _) => {
            constants.push(bits);
            Var::pooled(constants.len() - 1)
        }
    };
    passed.map(|vars| vars.iter().map(&mut source).collect()).collect()
}
