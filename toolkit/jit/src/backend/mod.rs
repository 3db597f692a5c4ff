//! Jitcode to machine code, through Cranelift. Routines and regions share one lowering.
//!
//! Both take their inputs from the transfer buffer and leave their results there. A routine has the
//! C calling convention, like a shim. A region has Cranelift's `tail` convention, so that an exit can
//! jump to a bridge, and it returns a status or the address of an exit.
//!
//! Code belongs to one VM, so it has the addresses of that VM's cells as constants.

mod arithmetic;
mod calls;
mod guards;
mod lower;
mod values;

use crate::Jit;
use crate::params::MAX_VIRTUAL_ITEMS;
use cranelift_codegen::Context;
use cranelift_codegen::ir::{AbiParam, InstBuilder, Signature, types};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;
use rustc_hash::FxHashMap;
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Code, Kind, Op, RoutineId};
use tracewright_runtime::Vm;
use tracewright_runtime::glue::Heap;

pub(crate) enum Role {
    /// A portal that `offers` lets the JIT take over at its loop headers.
    Routine { id: RoutineId, offers: bool },
    /// Each variable that an exit needs is stored in its slot where it is defined. `exits` is the
    /// address of the first exit, and `links` has that of the entry's link for each `continue`.
    Region { slots: FxHashMap<Var, usize>, exits: usize, links: Vec<usize> },
}

/// All that compiling needs. The addresses in it are only ever written into the code.
pub(crate) struct Job {
    code: Code,
    role: Role,
    /// The number of green parameters, in a portal.
    greens: usize,
    vm: usize,
    jumps_until_sample: usize,
    transfer: usize,
    card_base: usize,
    /// For each size of object that it makes: its cursor and the size of its cells.
    cursors: FxHashMap<u32, (usize, usize)>,
    /// Set unless it can neither fill the heap or the stack nor run out of time.
    polls: Option<Polls>,
    resuming: usize,
    /// The table of the routines' addresses.
    routines: usize,
    /// The cell with the code of each entry that it calls.
    entries: FxHashMap<u32, usize>,
    /// The number of the generation that has those entries.
    generation: u64,
}

#[derive(Clone, Copy)]
struct Polls {
    limit: usize,
    stub: usize,
    has_fault: usize,
}

/// The size of a new array, if it has a constant length and is small.
fn array_size(code: &Code, stride: u32, len: Var) -> Option<u32> {
    let len = code.value(len).filter(|&len| len <= MAX_VIRTUAL_ITEMS)?;
    Some(Heap::array_size(stride as usize * len as usize) as u32)
}

impl Job {
    pub fn new(jit: &Jit, vm: &Vm, code: Code, role: Role) -> Job {
        let (machine, generation) = (vm.machine(), jit.generations.current());
        let called = code
            .graph
            .insts()
            .filter_map(|inst| if let Op::CallEntry(entry) = inst.op { Some(entry) } else { None });
        let portal = if let Role::Routine { id, .. } = role {
            jit.library.routine(id).portal.as_ref()
        } else {
            None
        };
        let sizes = code.graph.insts().filter_map(|inst| match inst.op {
            Op::New(size) => Some(size),
            Op::Box(Kind::Word) => Some(tracewright_ir::jitcode::value::WIDE_SIZE as u32),
            Op::NewArray(stride) => array_size(&code, stride, inst.args[0]),
            _ => None,
        });
        let cursor = |size: u32| {
            machine
                .heap
                .cursor(size as usize)
                .map(|(cursor, cell)| (size, (std::ptr::from_ref(cursor) as usize, cell)))
        };
        let cursors = sizes.filter_map(cursor).collect();
        let grows = |op| {
            matches!(
                op,
                Op::Box(Kind::Word)
                    | Op::New(_)
                    | Op::NewArray(_)
                    | Op::CopyArray(_)
                    | Op::Call(_)
                    | Op::CallEntry(_)
            )
        };
        let polls = (machine.options.timeout.is_some()
            || code.graph.insts().any(|inst| grows(inst.op)))
        .then(|| Polls {
            limit: machine.signal.limit.as_ptr() as usize,
            stub: jit.compiler.stubs().safepoint.address,
            has_fault: machine.has_fault.as_ptr() as usize,
        });
        Job {
            entries: called
                .map(|entry| {
                    (entry, generation.entries.borrow()[entry].link.code.as_ptr() as usize)
                })
                .collect(),
            generation: generation.number,
            code,
            role,
            greens: portal.map_or(0, |portal| portal.greens),
            vm: std::ptr::from_ref(vm) as usize,
            jumps_until_sample: jit.compiler.jumps_until_sample.as_ptr() as usize,
            transfer: machine.transfer.as_ptr() as usize,
            card_base: machine.heap.card_base(),
            cursors,
            polls,
            resuming: machine.resuming.as_ptr() as usize,
            routines: jit.library.addresses.raw.as_ptr() as usize,
        }
    }
}

/// One function in executable memory, which is freed with it.
pub(crate) struct MachineCode {
    pub address: usize,
    module: Option<Box<JITModule>>,
}

impl Drop for MachineCode {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: the JIT drops code only when it is on no stack and no link leads to it.
            unsafe { module.free_memory() }
        }
    }
}

/// The code that goes between calling conventions.
pub(crate) struct Stubs {
    /// Calls a region from Rust.
    trampoline: MachineCode,
    /// Calls the runtime with all registers saved on the stack. So a poll costs its loop no
    /// registers, and the collector sees them.
    safepoint: MachineCode,
}

impl Stubs {
    /// # Safety
    ///
    /// `code` must be that of a live region, whose inputs are in the transfer buffer.
    pub unsafe fn run(&self, code: usize) -> usize {
        // SAFETY: the trampoline was compiled with this signature.
        unsafe {
            std::mem::transmute::<usize, extern "C" fn(usize) -> usize>(self.trampoline.address)(
                code,
            )
        }
    }
}

/// A signature of `params` words, and one word of result if the convention allows that.
fn signature(convention: CallConv, params: usize) -> Signature {
    let word = AbiParam::new(types::I64);
    Signature {
        params: vec![word; params],
        returns: Vec::from_iter((convention != CallConv::PreserveAll).then_some(word)),
        call_conv: convention,
    }
}

pub(crate) struct Backend {
    isa: OwnedTargetIsa,
    context: Context,
    scratch: FunctionBuilderContext,
}

impl Backend {
    pub fn new() -> Result<Backend, String> {
        let mut flags = settings::builder();
        let verify = if cfg!(debug_assertions) { "true" } else { "false" };
        // Tail calls need frame pointers.
        let settings = [
            ("opt_level", "speed"),
            ("enable_verifier", verify),
            ("preserve_frame_pointers", "true"),
            ("unwind_info", "false"),
        ];
        settings
            .iter()
            .try_for_each(|(name, value)| flags.set(name, value))
            .map_err(|error| error.to_string())?;
        let isa = cranelift_native::builder()?
            .finish(settings::Flags::new(flags))
            .map_err(|error| error.to_string())?;
        Ok(Backend { isa, context: Context::new(), scratch: FunctionBuilderContext::new() })
    }

    pub fn compile(&mut self, job: &Job) -> Result<MachineCode, String> {
        let host = self.isa.default_call_conv();
        let convention = if let Role::Region { .. } = job.role { CallConv::Tail } else { host };
        self.function(signature(convention, 0), |builder| lower::lower(job, builder, host))
    }

    pub fn stubs(&mut self) -> Result<Stubs, String> {
        let host = self.isa.default_call_conv();
        Ok(Stubs {
            trampoline: self.stub(host, CallConv::Tail, None)?,
            safepoint: self.stub(
                CallConv::PreserveAll,
                host,
                Some(crate::helpers::safepoint as *const ()),
            )?,
        })
    }

    /// A function of one word. It passes that on to `helper`, or without one, calls it.
    fn stub(
        &mut self,
        outer: CallConv,
        inner: CallConv,
        helper: Option<*const ()>,
    ) -> Result<MachineCode, String> {
        self.function(signature(outer, 1), |builder| {
            let block = builder.create_block();
            builder.append_block_params_for_function_params(block);
            builder.switch_to_block(block);
            let word = builder.block_params(block)[0];
            let (code, args) = helper.map_or((word, vec![]), |helper| {
                (builder.ins().iconst(types::I64, helper as i64), vec![word])
            });
            let callee = builder.import_signature(signature(inner, args.len()));
            let call = builder.ins().call_indirect(callee, code, &args);
            let results =
                builder.inst_results(call)[..builder.func.signature.returns.len()].to_vec();
            builder.ins().return_(&results);
        })
    }

    /// Each function gets a module of its own, since a module is the unit of freeing.
    fn function(
        &mut self,
        signature: Signature,
        build: impl FnOnce(&mut FunctionBuilder),
    ) -> Result<MachineCode, String> {
        self.context.clear();
        self.context.func.signature = signature;
        let mut builder = FunctionBuilder::new(&mut self.context.func, &mut self.scratch);
        build(&mut builder);
        builder.seal_all_blocks();
        builder.finalize(self.isa.frontend_config());
        let mut module = JITModule::new(JITBuilder::with_isa(
            self.isa.clone(),
            cranelift_module::default_libcall_names(),
        ));
        let describe = |error| format!("{error:?}");
        let id =
            module.declare_anonymous_function(&self.context.func.signature).map_err(describe)?;
        module.define_function(id, &mut self.context).map_err(describe)?;
        module.finalize_definitions().map_err(describe)?;
        Ok(MachineCode {
            address: module.get_finalized_function(id) as usize,
            module: Some(module.into()),
        })
    }
}
