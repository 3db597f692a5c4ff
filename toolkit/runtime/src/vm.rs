//! The VM, and the part of it that portals and compiled code work with.

use crate::heap::Heap;
use crate::safepoint::Signal;
use crate::shim::{GreenKey, Status};
use crate::{Fault, Io, JitMode, Options, Program};
use corosensei::Yielder;
use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::sync::Arc;

const COUNTER_BITS: u32 = 12;
/// How often a counter ticks before the JIT hears of it. Cold code never starts the JIT.
const TICKS_WHILE_COLD: u8 = 100;
/// More words than any signature has.
const TRANSFER_WORDS: usize = 2048;

/// One running program: its heap, its streams and its JIT. It dereferences to its [`Allocator`].
pub struct Vm {
    io: Io,
    machine: Machine,
}

/// The part of a VM that makes objects. A native that takes this instead of `&Vm` can change no
/// field but a [`Cache`](crate::Cache) and run no guest code, so the JIT keeps what it knows across
/// a call to it. It dereferences to the VM's [`Io`].
#[repr(transparent)]
pub struct Allocator(pub(crate) Vm);

impl Allocator {
    /// Ends the VM if an object of so many `bytes` would exceed `--max-heap`. A native asks before it
    /// builds a large result outside the heap, and while that grows.
    #[inline]
    pub fn check_size(&self, bytes: usize) {
        self.heap().check_size(bytes);
    }

    #[inline(always)]
    pub(crate) fn heap(&self) -> &Heap {
        &self.0.machine.heap
    }
}

impl std::ops::Deref for Vm {
    type Target = Allocator;

    #[inline(always)]
    fn deref(&self) -> &Allocator {
        // SAFETY: an `Allocator` is nothing but a `Vm`.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }
}

impl std::ops::Deref for Allocator {
    type Target = Io;

    #[inline(always)]
    fn deref(&self) -> &Io {
        &self.0.io
    }
}

/// What runs jitcodes. The runtime starts it on first use.
pub trait Engine: Any {
    /// Offers it an activation of `portal`.
    ///
    /// # Safety
    ///
    /// The transfer buffer must hold the portal's parameters.
    unsafe fn enter(&self, vm: &Vm, portal: u32) -> Status;

    /// Calls `visit` with each word that may be a reference and that it can't do without.
    fn roots(&self, is_major: bool, visit: &mut dyn FnMut(u64));

    /// In a major collection, tells it which words are references that only its constants keep alive.
    fn weigh(&self, is_dead: &dyn Fn(u64) -> bool);

    /// Calls `visit` with the words that it holds only as long as it keeps its code.
    fn constants(&self, visit: &mut dyn FnMut(u64));

    /// Likewise for code that it has dropped, but that is still on the stack.
    fn lingering_constants(&self, visit: &mut dyn FnMut(u64));

    /// After a major collection, lets it drop its code. It must if that alone `keeps_much` of the heap alive.
    fn purge(&self, keeps_much: bool);

    /// The `Quasi` field at `address` has been written.
    fn invalidate(&self, address: usize);

    /// What `--jit-stats` prints.
    fn statistics(&self) -> String;
}

/// The state that portals and compiled code share. Compiled code holds the addresses of its cells.
pub struct Machine {
    /// The JIT, if it has been started. It is dropped before the heap, which its thread reads.
    pub engine: OnceCell<Box<dyn Engine>>,
    /// The objects.
    pub heap: Heap,
    /// The start of the transfer buffer.
    pub transfer: Cell<*mut u64>,
    /// What safepoints look at.
    pub signal: Arc<Signal>,
    /// The part of the VM's stack that guest code may use.
    pub(crate) stack: Range<usize>,
    /// The way back to the stack of the thread, which outlives the VM.
    host: *const Yielder<(), ()>,
    pub(crate) skipped_safepoints: Cell<usize>,
    /// It holds a fault.
    pub has_fault: Cell<bool>,
    /// The next portal to start is going on with an activation, not starting one.
    pub resuming: Cell<bool>,
    /// The interpreter.
    pub program: &'static Program,
    /// The flags that it runs with.
    pub options: Options,
    transfer_buffer: RefCell<Vec<u64>>,
    fault: Cell<Option<Fault>>,
    counters: [Cell<u8>; 1 << COUNTER_BITS],
    last_counter: Cell<usize>,
}

impl Machine {
    /// Holds `fault` while compiled code returns.
    #[cold]
    pub fn fail(&self, fault: Fault) -> Status {
        self.fault.set(Some(fault));
        self.has_fault.set(true);
        Status::Faulted
    }

    /// Goes on unwinding with the fault that compiled code has passed back.
    #[cold]
    pub fn raise(&self) -> ! {
        self.has_fault.set(false);
        self.fault.take().unwrap_or_else(|| Fault::new("compiled code failed")).raise()
    }

    /// Makes the transfer buffer hold at least `words`. It keeps its contents, but may move.
    #[inline]
    pub fn reserve_transfer(&self, words: usize) {
        let mut buffer = self.transfer_buffer.borrow_mut();
        if buffer.len() < words {
            buffer.resize(words, 0);
            self.transfer.set(buffer.as_mut_ptr());
        }
    }

    /// Called as a portal starts. Says whether this is a new activation, which is a safepoint and
    /// which the JIT counts.
    #[inline(always)]
    pub fn start_portal(&self) -> bool {
        !self.resuming.take()
    }

    /// Counts a visit to a loop header or a function entry, and says whether to offer it to the JIT.
    #[inline(always)]
    pub fn tick(&self, key: GreenKey) -> bool {
        let index = (key.0 >> (64 - COUNTER_BITS)) as usize;
        let left = self.counters[index].get();
        if left == 0 {
            self.last_counter.set(index);
        } else {
            self.counters[index].set(left - 1);
        }
        left == 0
    }

    /// Lets so many visits pass at the place that was offered last.
    pub fn snooze(&self, visits: u8) {
        self.counters[self.last_counter.get()].set(visits);
    }

    /// Whether the JIT is on.
    #[inline(always)]
    pub fn traces(&self) -> bool {
        self.options.jit != JitMode::Off
    }
}

impl Vm {
    pub(crate) fn new(
        program: &'static Program,
        options: Options,
        io: Io,
        stack: Range<usize>,
        host: *const Yielder<(), ()>,
    ) -> Result<Vm, Fault> {
        let signal = Signal::new(stack.start);
        let ticks = if options.jit == JitMode::Eager { 0 } else { TICKS_WHILE_COLD };
        let machine = Machine {
            heap: Heap::new(program, &options, signal.clone())?,
            transfer: Cell::new(std::ptr::null_mut()),
            signal,
            stack,
            host,
            skipped_safepoints: Cell::new(0),
            has_fault: Cell::new(false),
            resuming: Cell::new(false),
            program,
            options,
            engine: OnceCell::new(),
            transfer_buffer: RefCell::default(),
            fault: Cell::new(None),
            counters: std::array::from_fn(|_| Cell::new(ticks)),
            last_counter: Cell::new(0),
        };
        machine.reserve_transfer(TRANSFER_WORDS);
        Ok(Vm { io, machine })
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Runs `work` on the stack of the thread, for a library that measures how much of that is left.
    /// Being `Send`, it holds no references, which the collector would not find there.
    pub fn on_thread_stack<T>(&self, work: impl FnOnce() -> T + Send) -> T {
        // SAFETY: the VM is dropped before its coroutine ends, and is used only on that.
        unsafe { &*self.machine.host }.on_parent_stack(work)
    }

    pub(crate) fn invalidate(&self, field: usize) {
        self.machine.engine.get().into_iter().for_each(|engine| engine.invalidate(field));
    }

    /// The engine, which this starts if need be. A VM that was built without one has none.
    #[doc(hidden)]
    pub fn engine(&self) -> Option<&dyn Engine> {
        let start = self.machine.program.engine?;
        Some(&**self.machine.engine.get_or_init(|| start(self)))
    }

    /// Offers the JIT an activation, and says whether that returned.
    ///
    /// # Safety
    ///
    /// The transfer buffer must hold the parameters of the routine `portal`.
    #[doc(hidden)]
    pub unsafe fn enter(&self, portal: u32) -> bool {
        // SAFETY: the caller's promise.
        self.engine()
            .is_some_and(|engine| unsafe { engine.enter(self, portal) } == Status::Returned)
    }
}
