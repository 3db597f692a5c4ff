//! Rust's own allocations, in a process that is one VM. Without this, one that fails aborts.

use crate::Vm;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;

/// No limit is below this, so smaller allocations need not look at it.
const UNCHECKED: usize = 1 << 20;

thread_local! {
    static MAIN_VM: Cell<*const Vm> = const { Cell::new(std::ptr::null()) };
}

/// The system's allocator, but running out of memory is an error message and exit status 1. So is one
/// buffer of more than twice `--max-heap`, which catches the natives and libraries that charge nothing.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: tracewright_runtime::ProcessAllocator = tracewright_runtime::ProcessAllocator;
/// ```
pub struct ProcessAllocator;

/// Runs `work` with `vm` as the one whose limit holds and whose output is saved.
pub(crate) fn with_main_vm<T>(vm: &Vm, work: impl FnOnce() -> T) -> T {
    struct Reset;
    impl Drop for Reset {
        fn drop(&mut self) {
            MAIN_VM.set(std::ptr::null());
        }
    }
    MAIN_VM.set(vm);
    let _reset = Reset;
    work()
}

fn main_vm<'a>() -> Option<&'a Vm> {
    // SAFETY: it is set only while `with_main_vm` borrows the VM, on this thread.
    unsafe { MAIN_VM.get().as_ref() }
}

/// An allocator may not unwind, so this can't be a fault.
#[cold]
fn end_process(cause: std::fmt::Arguments) -> ! {
    let vm = main_vm();
    MAIN_VM.set(std::ptr::null());
    vm.inspect(|vm| vm.save_output());
    _ = writeln!(std::io::stderr(), "error: {cause}");
    std::process::exit(1)
}

#[inline(always)]
fn checked(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if size > UNCHECKED
        && let Some(limit) = main_vm().and_then(|vm| vm.machine().options.max_heap)
        && size / 2 > limit
    {
        end_process(format_args!("the heap limit of {limit} bytes (--max-heap) is exceeded"));
    }
    let memory = allocate();
    if memory.is_null() {
        end_process(format_args!("out of memory: cannot allocate {size} bytes"));
    }
    memory
}

// SAFETY: each method is that of `System`, or does not return.
unsafe impl GlobalAlloc for ProcessAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        checked(layout.size(), || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        checked(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        checked(size, || unsafe { System.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(memory, layout) }
    }
}
