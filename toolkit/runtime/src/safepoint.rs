//! Safepoints: the only places where a VM collects, or notices that it must stop.
//!
//! A portal's entry and its loop headers are safepoints, and in compiled code so is every loop.
//! Each compares the stack pointer with one limit. To get the VM's attention, raise that limit.

use crate::heap::HeapStats;
use crate::{Fault, Vm};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// How long after its time is up a process waits for its VM to reach a safepoint.
const GRACE: Duration = Duration::from_millis(500);

/// What other threads may touch.
pub struct Signal {
    /// A stack pointer below this calls for [`Vm::safepoint`].
    pub limit: AtomicUsize,
    /// What [`Vm::is_interrupted`] reads.
    pub interrupted: AtomicBool,
    timed_out: AtomicBool,
}

pub(crate) fn timed_out(timeout: Duration) -> Fault {
    Fault::new(format!(
        "the time limit of {} seconds (--timeout) is exceeded",
        timeout.as_secs_f64()
    ))
}

impl Signal {
    pub(crate) fn new(stack_limit: usize) -> Arc<Signal> {
        Arc::new(Signal {
            limit: stack_limit.into(),
            interrupted: false.into(),
            timed_out: false.into(),
        })
    }

    pub(crate) fn raise(&self) {
        self.limit.store(usize::MAX, SeqCst);
    }

    /// Stops the VM after `timeout`, unless the result is dropped first. If the VM does not react,
    /// because it waits for input or is in a native, this calls `last_resort`.
    pub(crate) fn start_timer(
        self: Arc<Self>,
        timeout: Duration,
        last_resort: fn(Fault),
    ) -> Result<Sender<()>, Fault> {
        let (running, ended) = channel();
        let timer = move || {
            if ended.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
                self.timed_out.store(true, SeqCst);
                self.raise();
                if ended.recv_timeout(GRACE) == Err(RecvTimeoutError::Timeout) {
                    last_resort(timed_out(timeout));
                }
            }
        };
        let thread = std::thread::Builder::new().name("timer".into()).spawn(timer);
        thread
            .map(|_| running)
            .map_err(|error| Fault::new(format!("cannot start the timer: {error}")))
    }
}

/// What earlier calls left below the stack pointer would show through the gaps in the collector's frames.
#[inline(never)]
fn clear_dead_frames() {
    std::hint::black_box(&mut [0_usize; 2048]);
}

#[inline(always)]
fn stack_pointer() -> usize {
    let here = std::mem::MaybeUninit::<u8>::uninit();
    here.as_ptr() as usize
}

impl Vm {
    /// A safepoint. A native that runs or allocates for long calls this now and then. Across it,
    /// references must be on the stack, in objects or in [`Root`](crate::Root)s.
    #[inline(always)]
    pub fn poll(&self) {
        if stack_pointer() < self.machine().signal.limit.load(Relaxed) {
            self.safepoint();
        }
    }

    /// Ends the VM if its stack is nearly full. It does not collect.
    #[inline(always)]
    pub fn check_stack(&self) {
        if stack_pointer() < self.machine().stack.start {
            Fault::new("stack overflow: the program recurses too deeply").raise();
        }
    }

    /// How many more bytes of the stack guest code may use.
    #[inline(always)]
    pub fn stack_left(&self) -> usize {
        stack_pointer().saturating_sub(self.machine().stack.start)
    }

    /// What a poll does once something is up.
    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn safepoint(&self) {
        let machine = self.machine();
        // The caller was less deep than this, so if it was over the limit, this is too.
        self.check_stack();
        machine.signal.limit.store(machine.stack.start, SeqCst);
        if machine.signal.timed_out.load(SeqCst) {
            machine.signal.raise();
            timed_out(machine.options.timeout.unwrap_or_default()).raise();
        }
        if machine.heap.wants_collection() && !self.spares_a_stressed_collection() {
            self.collect_garbage(false);
        }
    }

    /// Collecting at every safepoint takes quadratic time, so the gaps grow with the work done.
    fn spares_a_stressed_collection(&self) -> bool {
        let (machine, stats) = (self.machine(), self.heap_stats());
        let skipped = machine.skipped_safepoints.get() + 1;
        let depth = machine.stack.end - stack_pointer();
        let gap = stats.minor_collections as usize / 256
            + stats.live_bytes / 65_536
            + depth.saturating_sub(256 << 10) / 64;
        let spares = machine.heap.stress && skipped <= gap;
        machine.skipped_safepoints.set(if spares { skipped } else { 0 });
        spares
    }

    /// Collects all garbage now. It is a safepoint.
    #[inline(always)]
    pub fn collect(&self) {
        clear_dead_frames();
        self.collect_garbage(true);
    }

    #[inline(never)]
    fn collect_garbage(&self, major: bool) {
        let machine = self.machine();
        let engine = machine.engine.get().map(|engine| &**engine);
        machine
            .heap
            .collect(major, machine.stack.end, engine)
            .unwrap_or_else(|fault| fault.raise());
    }

    /// What the collector has done so far.
    pub fn heap_stats(&self) -> HeapStats {
        self.machine().heap.stats.get()
    }
}
