//! Lets a fuzzer run one region without a portal around it. No VM calls this.

use crate::backend::{Backend, Job, MachineCode, Role};
use crate::compile::exit_sources;
use crate::opt::Optimised;
use crate::region::{Exit, Link, Target};
use crate::trace::SiteId;
use crate::{Jit, memory};
use tracewright_ir::jitcode::Op;
use tracewright_runtime::Vm;
use tracewright_runtime::glue::Status;

/// Performs an operation as the evaluator and the deoptimiser do.
///
/// # Safety
///
/// The operands must be ones that jitcode could have computed for it.
#[inline]
pub unsafe fn execute(vm: &Vm, op: Op, args: &[u64]) -> u64 {
    // SAFETY: the caller's promise.
    unsafe { memory::execute(vm, op, args) }
}

/// Compiles regions that belong to no entry.
pub struct Compiler(Backend);

/// A region in machine code. None of its exits leads to other code.
pub struct Compiled<'a> {
    vm: &'a Vm,
    code: MachineCode,
    exits: Box<[Exit]>,
}

impl Compiler {
    /// A back end with the settings of a VM's.
    pub fn new() -> Result<Compiler, String> {
        Backend::new().map(Compiler)
    }

    /// Machine code for `region`, which may call the routines of `vm`.
    pub fn compile<'a>(&mut self, vm: &'a Vm, region: &Optimised) -> Result<Compiled<'a>, String> {
        let mut slots = Default::default();
        let exit = |sources| {
            let (site, recipe, bridge) = (SiteId::from_raw(0), Default::default(), Link::default());
            let target = Target::Site { site, recipe, bridge };
            Exit { region: Default::default(), sources, target }
        };
        let exits: Box<[Exit]> =
            exit_sources(&region.code, &mut slots).into_iter().map(exit).collect();
        let link = |exit: &Exit| match &exit.target {
            Target::Site { bridge, .. } => std::ptr::from_ref(bridge) as usize,
            Target::Entry(_) => 0,
        };
        let links = exits.iter().map(link).collect();
        let role = Role::Region { slots, exits: exits.as_ptr() as usize, links };
        let code = self.0.compile(&Job::new(Jit::of(vm), vm, region.code.clone(), role))?;
        Ok(Compiled { vm, code, exits })
    }
}

impl Compiled<'_> {
    /// Gives the number of the departure that it took, unless it returned, and the words that it
    /// passed on. `count` says how many those are.
    ///
    /// # Safety
    ///
    /// The region must be valid for these inputs.
    pub unsafe fn run(
        &self,
        inputs: &[u64],
        count: impl FnOnce(Option<usize>) -> usize,
    ) -> (Option<usize>, Vec<u64>) {
        memory::transfer(self.vm, inputs);
        let ended = Jit::of(self.vm).compiler.run(self.code.address);
        if ended == Status::Faulted as usize {
            self.vm.machine().raise();
        }
        let departure = (ended != Status::Returned as usize)
            .then(|| (ended - self.exits.as_ptr() as usize) / size_of::<Exit>());
        (departure, memory::transferred(self.vm, count(departure)).into_vec())
    }
}
