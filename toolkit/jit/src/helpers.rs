//! The functions that compiled code calls. None of them unwinds: a fault is left with the VM.

use crate::Jit;
use crate::driver::Next;
use crate::eval::Outcome;
use crate::memory;
use crate::region::{Exit, Link, Source, Target};
use tracewright_ir::graph::{BlockId, Flow};
use tracewright_ir::jitcode::{Access, Op, RoutineId};
use tracewright_ir::{Prim, Scalar};
use tracewright_runtime::glue::{GreenKey, Sink, Status};
use tracewright_runtime::{Fault, Vm};

pub(crate) fn unreachable_fault() -> Fault {
    Fault::new("the interpreter reached code that it marks as unreachable")
}

fn guarded(vm: &Vm, work: impl FnOnce(&Jit) -> Status) -> Status {
    Fault::catch(|| work(Jit::of(vm))).unwrap_or_else(|fault| vm.machine().fail(fault))
}

/// Stands in for a routine until it is first called.
pub(crate) unsafe extern "C" fn compile_and_call(vm: &Vm, routine: u32) -> Status {
    guarded(vm, |jit| {
        jit.compile_routine(vm, RoutineId::from_raw(routine));
        jit.call_routine(vm, RoutineId::from_raw(routine));
        Status::Returned
    })
}

/// What `merge_point!` does at a loop header, for a portal that Cranelift has compiled.
pub(crate) extern "C" fn offer(vm: &Vm, portal: u32, greens: usize) -> Status {
    let mut key = GreenKey::default();
    memory::transferred(vm, greens).into_iter().for_each(|green| key.word(green));
    if !vm.machine().tick(key) {
        return Status::Resume;
    }
    guarded(vm, |jit| {
        jit.drive(vm, RoutineId::from_raw(portal), jit.generations.current(), Next::Header).status()
    })
}

/// Finishes a direct call of `entry` that has `ended` without returning, or that has no code.
pub(crate) extern "C" fn finish_call(vm: &Vm, generation: u64, entry: u32, ended: usize) -> Status {
    guarded(vm, |jit| {
        let generation = jit.generations.numbered(generation);
        let entry = generation.entries.borrow()[entry].clone();
        let portal = entry.portal;
        let next =
            if ended == Status::Resume as usize { Next::Entry(entry) } else { Next::Ended(ended) };
        if jit.drive(vm, portal, generation, next) != Outcome::Returned {
            jit.resume_portal(vm, portal, false);
        }
        Status::Returned
    })
}

/// Copies what an exit passes on out of the `frame` that is about to go, and returns its link.
pub(crate) unsafe extern "C" fn save_exit(vm: &Vm, exit: &Exit, frame: *const u64) -> *const Link {
    let transfer = vm.machine().transfer.get();
    for (at, &source) in exit.sources.iter().enumerate() {
        // SAFETY: the frame has these slots, and the buffer was made large enough for the exits.
        unsafe {
            *transfer.add(at) = match source {
                Source::Slot(slot) => *frame.add(slot),
                Source::Constant(bits) => bits,
            };
        }
    }
    match &exit.target {
        Target::Site { bridge, .. } => bridge,
        Target::Entry(_) => std::ptr::null(),
    }
}

/// How compiled code tells [`allocate`] what to make.
pub(crate) const NEW: usize = 0;
pub(crate) const NEW_ARRAY: usize = 1;
pub(crate) const COPY_ARRAY: usize = 2;

/// Returns 0 after a fault.
pub(crate) unsafe extern "C" fn allocate(
    vm: &Vm,
    kind: usize,
    size: u32,
    first: u64,
    second: u64,
) -> u64 {
    let op = [Op::New(size), Op::NewArray(size), Op::CopyArray(size)][kind];
    // SAFETY: compiled code passes the operands of this very operation.
    Fault::catch(|| unsafe { memory::execute(vm, op, &[first, second]) }).unwrap_or_else(|fault| {
        vm.machine().fail(fault);
        0
    })
}

/// A safepoint may have come between the allocation and this, so words get the write barrier.
pub(crate) unsafe extern "C" fn fill(
    vm: &Vm,
    array: u64,
    first: u64,
    value: u64,
    scalar: usize,
    offset: u32,
    stride: u32,
) {
    let scalar = Scalar::ALL[scalar];
    let access = Access { scalar, offset, stride, place: 0, barrier: scalar == Scalar::U64 };
    // SAFETY: compiled code passes the operands of this very operation.
    unsafe { memory::execute(vm, Op::Fill(access), &[array, first, value]) };
}

/// Cranelift has no instruction for this.
pub(crate) extern "C" fn float_remainder(a: u64, b: u64) -> u64 {
    Prim::Rem.eval(Scalar::F64, a, b).unwrap_or_default()
}

/// Faults as the terminator of this block says.
pub(crate) extern "C" fn panic(vm: &Vm, routine: u32, block: u32) -> Status {
    let code = Jit::of(vm).library.code(RoutineId::from_raw(routine));
    vm.machine().fail(match &code.graph.blocks[BlockId::from_raw(block)].end.flow {
        Flow::Panic(message) => Fault::new(message),
        _ => unreachable_fault(),
    })
}

pub(crate) extern "C" fn safepoint(vm: &Vm) -> Status {
    guarded(vm, |_| {
        vm.safepoint();
        Status::Returned
    })
}
