//! The meaning of the operations that touch memory. The evaluator, the deoptimiser and the
//! helpers of compiled code all come here.

use smallvec::SmallVec;
use std::ops::Range;
use tracewright_ir::jitcode::{Access, ITEMS_OFFSET, Kind, Op, value};
use tracewright_runtime::{Value, Vm};

pub(crate) type Words = SmallVec<[u64; 8]>;

/// The first `count` words of the transfer buffer.
pub(crate) fn transferred(vm: &Vm, count: usize) -> Words {
    with_transferred(vm, count, Words::from_slice)
}

/// Likewise, for `read`, which must not write the buffer.
#[inline]
pub(crate) fn with_transferred<T>(vm: &Vm, count: usize, read: impl FnOnce(&[u64]) -> T) -> T {
    vm.machine().reserve_transfer(count);
    // SAFETY: the buffer is initialised, and at least this long.
    read(unsafe { std::slice::from_raw_parts(vm.machine().transfer.get(), count) })
}

/// Puts `words` at the start of the transfer buffer.
pub(crate) fn transfer(vm: &Vm, words: &[u64]) {
    vm.machine().reserve_transfer(words.len());
    // SAFETY: the buffer is at least this long, and `words` is never a part of it.
    unsafe { vm.machine().transfer.get().copy_from_nonoverlapping(words.as_ptr(), words.len()) }
}

pub(crate) fn address(access: Access, object: u64, index: u64) -> usize {
    object.wrapping_add(access.displacement(index)) as usize
}

/// The scalar at this place, if that is in the heap at all.
pub(crate) fn try_load(vm: &Vm, access: Access, object: u64, index: u64) -> Option<u64> {
    let (address, size) = (address(access, object, index), access.scalar.bytes() as usize);
    let valid = address.is_multiple_of(size) && vm.machine().heap.contains(address);
    // SAFETY: those bytes are aligned and in the heap.
    valid.then(|| unsafe { load(access, object, index) })
}

pub(crate) unsafe fn load(access: Access, object: u64, index: u64) -> u64 {
    let address = address(access, object, index);
    // SAFETY: the caller promises that such a scalar is there.
    access.scalar.wrap(unsafe {
        match access.scalar.bytes() {
            1 => (*(address as *const u8)).into(),
            2 => (*(address as *const u16)).into(),
            4 => (*(address as *const u32)).into(),
            _ => *(address as *const u64),
        }
    })
}

unsafe fn store(vm: &Vm, access: Access, object: u64, index: u64, value: u64) {
    let address = address(access, object, index);
    if access.barrier {
        vm.machine().heap.remember(address);
    }
    // SAFETY: the caller promises that such a scalar is there.
    unsafe {
        match access.scalar.bytes() {
            1 => *(address as *mut u8) = value as u8,
            2 => *(address as *mut u16) = value as u16,
            4 => *(address as *mut u32) = value as u32,
            _ => *(address as *mut u64) = value,
        }
    }
}

unsafe fn fill(vm: &Vm, access: Access, array: u64, items: Range<u64>, value: u64) {
    let (start, count) =
        (address(access, array, items.start), items.end.saturating_sub(items.start) as usize);
    if access.barrier {
        vm.machine().heap.remember_all(start, count * access.stride as usize);
    }
    let access = Access { barrier: false, ..access };
    // SAFETY: the caller promises that the array has these items.
    unsafe {
        match (access.stride, access.scalar.bytes()) {
            (8, 8) => std::slice::from_raw_parts_mut(start as *mut u64, count).fill(value),
            _ => items.for_each(|index| store(vm, access, array, index, value)),
        }
    }
}

/// Performs an operation that needs no frame, and returns its result, or 0 if it has none.
///
/// # Safety
///
/// The operands must be ones that jitcode could have computed for it.
#[inline]
pub(crate) unsafe fn execute(vm: &Vm, op: Op, args: &[u64]) -> u64 {
    let [first, second, third] = std::array::from_fn(|at| args.get(at).copied().unwrap_or(0));
    let heap = &vm.machine().heap;
    // SAFETY: jitcode is well typed and has checked its indices, so each access is to a live scalar.
    unsafe {
        match op {
            Op::Load(access) => return load(access, first, second),
            Op::Store(access) => store(vm, access, first, second, third),
            Op::Fill(access) => fill(vm, access, first, second..load(Access::LEN, first, 0), third),
            Op::Box(Kind::Word) => return Value::from_int(vm, first as i64).word(),
            Op::Unbox(Kind::Word) => {
                return Value::from_word(first).as_int().unwrap_or_default() as u64;
            }
            Op::Unbox(Kind::Float) => return value::to_float(first).to_bits(),
            Op::New(size) => return heap.allocate(size as usize) as u64,
            Op::NewArray(stride) => {
                return heap.allocate_array(stride as usize, first as usize) as u64;
            }
            Op::CopyArray(stride) => {
                let (kept, copy) = (
                    load(Access::LEN, first, 0).min(second) as usize,
                    heap.allocate_array(stride as usize, second as usize),
                );
                copy.copy_from_nonoverlapping(
                    first as *const u8,
                    ITEMS_OFFSET as usize + kept * stride as usize,
                );
                store(vm, Access::LEN, copy as u64, 0, second);
                return copy as u64;
            }
            _ => {
                return op
                    .fold(first, second)
                    .expect("jitcode checks a division before it divides");
            }
        }
    }
    0
}
