//! The VM, and the part of it that portals and compiled code work with.

use crate::heap::Heap;
use crate::shim::{GreenKey, Status};
use crate::{Fault, Io, JitMode, Options, Program};
use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};

const COUNTER_BITS: u32 = 12;
/// How often a counter ticks before the JIT hears of it. Cold code never starts the JIT.
const TICKS_WHILE_COLD: u8 = 100;
/// More words than any signature has.
const TRANSFER_WORDS: usize = 2048;

/// One running program: its heap, its streams and its JIT. It dereferences to its [`Io`].
pub struct Vm {
    io: Io,
    machine: Machine,
}

impl std::ops::Deref for Vm {
    type Target = Io;

    #[inline(always)]
    fn deref(&self) -> &Io {
        &self.io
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

    /// What `--jit-stats` prints.
    fn statistics(&self) -> String;
}

/// The state that portals and compiled code share. Compiled code holds the addresses of its cells.
pub struct Machine {
    /// The objects.
    pub heap: Heap,
    /// The start of the transfer buffer.
    pub transfer: Cell<*mut u64>,
    /// A stack pointer below this is a stack overflow.
    pub stack_limit: usize,
    /// The next portal to start is going on with an activation, not starting one.
    pub resuming: Cell<bool>,
    /// The interpreter.
    pub program: &'static Program,
    /// The flags that it runs with.
    pub options: Options,
    /// The JIT, if it has been started.
    pub engine: OnceCell<Box<dyn Engine>>,
    transfer_buffer: RefCell<Vec<u64>>,
    fault: Cell<Option<Fault>>,
    counters: [Cell<u8>; 1 << COUNTER_BITS],
}

impl Machine {
    /// Holds `fault` while compiled code returns.
    #[cold]
    pub fn fail(&self, fault: Fault) -> Status {
        self.fault.set(Some(fault));
        Status::Faulted
    }

    /// Goes on unwinding with the fault that compiled code has passed back.
    #[cold]
    pub fn raise(&self) -> ! {
        self.fault.take().unwrap_or_else(|| Fault::new("compiled code failed")).raise()
    }

    /// Makes the transfer buffer hold at least `words`. It keeps its contents, but may move.
    pub fn reserve_transfer(&self, words: usize) {
        let mut buffer = self.transfer_buffer.borrow_mut();
        if buffer.len() < words {
            buffer.resize(words, 0);
            self.transfer.set(buffer.as_mut_ptr());
        }
    }

    /// The fault for a stack that is full.
    #[cold]
    pub fn stack_overflow() -> Fault {
        Fault::new("stack overflow: the program recurses too deeply")
    }

    /// Ends the VM if the stack is nearly full.
    #[inline(always)]
    pub fn check_stack(&self) {
        let here = 0_u8;
        if (&raw const here as usize) < self.stack_limit {
            Machine::stack_overflow().raise();
        }
    }

    /// Called as a portal starts. Says whether this is a new activation, which the JIT counts.
    #[inline(always)]
    pub fn start_portal(&self) -> bool {
        self.check_stack();
        !self.resuming.take()
    }

    /// Counts a visit to a loop header or a function entry, and says whether to offer it to the JIT.
    #[inline(always)]
    pub fn tick(&self, key: GreenKey) -> bool {
        let counter = &self.counters[(key.0 >> (64 - COUNTER_BITS)) as usize];
        let left = counter.get();
        counter.set(left.saturating_sub(1));
        left == 0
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
        stack_limit: usize,
    ) -> Vm {
        let ticks = if options.jit == JitMode::Eager { 0 } else { TICKS_WHILE_COLD };
        let machine = Machine {
            heap: Heap::default(),
            transfer: Cell::new(std::ptr::null_mut()),
            stack_limit,
            resuming: Cell::new(false),
            program,
            options,
            engine: OnceCell::new(),
            transfer_buffer: RefCell::default(),
            fault: Cell::new(None),
            counters: std::array::from_fn(|_| Cell::new(ticks)),
        };
        machine.reserve_transfer(TRANSFER_WORDS);
        Vm { io, machine }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn machine(&self) -> &Machine {
        &self.machine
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
