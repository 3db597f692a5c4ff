//! Ctrl-C, for a language that makes it a guest error.

use crate::Vm;
use std::sync::atomic::Ordering::Relaxed;

unsafe extern "C" {
    fn siginterrupt(signal: std::ffi::c_int, interrupts: std::ffi::c_int) -> std::ffi::c_int;
}

impl Vm {
    /// From now on SIGINT does not end the process, but interrupts this VM. A system call that is
    /// waiting then fails with [`std::io::ErrorKind::Interrupted`].
    pub fn catch_interrupts(&self) -> std::io::Result<()> {
        let (signal, shared) = (signal_hook::consts::SIGINT, self.machine().signal.clone());
        // SAFETY: the handler only stores to an atomic, and `siginterrupt` only changes its flags.
        unsafe {
            signal_hook::low_level::register(signal, move || {
                shared.interrupted.store(true, Relaxed)
            })?;
            siginterrupt(signal, 1);
        }
        Ok(())
    }

    /// Whether an interrupt is waiting. A trace reads this once in each round of a loop.
    #[inline(always)]
    pub fn is_interrupted(&self) -> bool {
        self.machine().signal.interrupted.load(Relaxed)
    }

    /// Like [`Vm::is_interrupted`], and afterwards none is waiting. For natives.
    pub fn take_interrupt(&self) -> bool {
        self.machine().signal.interrupted.swap(false, Relaxed)
    }
}
