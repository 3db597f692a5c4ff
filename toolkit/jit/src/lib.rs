//! The JIT. It knows jitcodes, and nothing about any guest language.
//!
//! ```text
//! interpreter ─hot─> tracer ─> trace graph ─> region ─> optimiser ─> Cranelift ─> machine code
//!      ^──────────── evaluator <───────────── resume data <───────── guard fails ─────┘
//! ```
//!
//! It trusts its image: the jitcodes that codegen made are well typed, and check what needs checking.

mod backend;
mod compile;
mod driver;
mod eval;
mod generation;
mod helpers;
mod invalidate;
mod library;
mod memory;
pub mod opt;
mod params;
mod region;
mod stats;
#[doc(hidden)]
pub mod testing;
mod trace;
mod worker;
mod world;

pub use stats::{Abort, Stats};

use library::Library;
use params::Params;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::process::ExitCode;
use tracewright_ir::jitcode::{Code, RoutineId};
use tracewright_runtime::glue::{Engine, Flat, Reader, Status, Writer, fingerprint};
use tracewright_runtime::{Fault, Vm};

/// One VM's JIT.
pub struct Jit {
    params: Params,
    library: Library,
    generations: generation::Generations,
    compiler: compile::Compiler,
    dependencies: invalidate::Dependencies,
    /// Spare storage for evaluators.
    stacks: RefCell<Vec<eval::Stack>>,
    /// The frames of the evaluators that are waiting for a call.
    parked: RefCell<Vec<eval::Stack>>,
    notes: RefCell<trace::Notes>,
    /// Set while a test runs everything in one tier.
    tier: Cell<Option<Tier>>,
    stats: RefCell<Stats>,
    /// The optimised regions, while a test asks for them.
    kept: RefCell<Option<Vec<Code>>>,
}

/// A way to run jitcode without tracing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// One operation at a time, checking the kind of each operand and each address.
    Evaluator,
    /// Compiled by Cranelift, a routine at a time.
    Cranelift,
}

/// Starts the JIT of `vm`. The glue hands this to the runtime.
pub fn start(vm: &Vm) -> Box<dyn Engine> {
    let machine = vm.machine();
    Box::new(Jit {
        params: Params::of(machine.options.jit),
        library: Library::load(machine.program).unwrap_or_else(|fault| fault.raise()),
        generations: generation::Generations::new(vm),
        compiler: compile::Compiler::default(),
        dependencies: Default::default(),
        stacks: RefCell::default(),
        parked: RefCell::default(),
        notes: RefCell::default(),
        tier: Cell::new(None),
        stats: RefCell::default(),
        kept: RefCell::default(),
    })
}

impl Engine for Jit {
    unsafe fn enter(&self, vm: &Vm, portal: u32) -> Status {
        self.offered(vm, RoutineId::from_raw(portal)).status()
    }

    fn roots(&self, is_major: bool, visit: &mut dyn FnMut(u64)) {
        self.generations.orphaned_constants(is_major, visit);
        self.parked.borrow().iter().for_each(|stack| stack.roots(&self.library, visit));
        self.notes.borrow().roots(visit);
    }

    fn weigh(&self, is_dead: &dyn Fn(u64) -> bool) {
        self.weigh_generation(is_dead);
    }

    fn constants(&self, visit: &mut dyn FnMut(u64)) {
        self.generations.current().constants(visit);
    }

    fn lingering_constants(&self, visit: &mut dyn FnMut(u64)) {
        self.generations.past_constants(visit);
    }

    fn purge(&self, keeps_much: bool) {
        self.drop_dead_code(keeps_much);
    }

    fn invalidate(&self, address: usize) {
        self.field_was_written(address);
    }

    fn statistics(&self) -> String {
        self.stats().to_string()
    }
}

impl Jit {
    /// The JIT of `vm`, which this starts if need be.
    pub fn of(vm: &Vm) -> &Jit {
        let jit = vm.engine().and_then(|engine| (engine as &dyn Any).downcast_ref());
        jit.unwrap_or_else(|| Fault::new("this VM was built without a JIT").raise())
    }

    /// What it has done so far.
    pub fn stats(&self) -> Stats {
        self.stats.borrow().clone()
    }

    /// Calls the entry point `name` from its jitcode, with a tuple of arguments. With a `tier`,
    /// all that it calls runs that way too, and not as rustc compiled it.
    pub fn call<Args: Flat, R: Flat>(vm: &Vm, tier: Option<Tier>, name: &str, args: Args) -> R {
        let jit = Jit::of(vm);
        let signature = fingerprint::signature(Args::FINGERPRINT, R::FINGERPRINT);
        let routine = jit
            .library
            .image
            .routines
            .position(|r| r.name == name && r.signature == signature && r.is_entry);
        let routine = routine.unwrap_or_else(|| {
            Fault::new(format!("there is no entry point `{name}` with these types")).raise()
        });
        // SAFETY: the fingerprints say that these are the routine's parameters and result.
        unsafe {
            args.put(&mut Writer::new(vm));
            jit.call_in(vm, tier, routine);
            Reader::new(vm).take()
        }
    }

    fn call_in(&self, vm: &Vm, tier: Option<Tier>, routine: RoutineId) {
        if self.tier.replace(tier) != tier && tier == Some(Tier::Cranelift) {
            self.library.forget_flow_shims();
        }
        self.call_routine(vm, routine);
    }

    /// Runs the `main` of a program that was written in the IR, and returns its exit status.
    pub fn run_main(vm: &Vm, tier: Option<Tier>) -> Result<ExitCode, String> {
        let jit = Jit::of(vm);
        let routines = &jit.library.image.routines;
        let main = routines.position(|routine| routine.name == "main" && routine.params.is_empty());
        let main = main.ok_or("the program has no `main`")?;
        jit.call_in(vm, tier, main);
        Ok(memory::transferred(vm, routines[main].results.len())
            .first()
            .map_or(0, |&status| status as u8)
            .into())
    }

    /// From now on, keeps a copy of each optimised region for [`Jit::regions`].
    pub fn keep_regions(&self) {
        self.kept.replace(Some(Vec::new()));
    }

    /// The loops and functions that were compiled since [`Jit::keep_regions`], oldest first.
    pub fn regions(&self) -> Vec<Code> {
        self.kept.borrow().clone().unwrap_or_default()
    }
}
