//! What ends a VM before its program does.

use std::any::Any;
use std::fmt;

/// A panic in the interpreter or a native, or a limit that was hit. It ends the VM, not its host.
///
/// It unwinds through Rust frames. Compiled code passes it on as a status instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What happened.
    pub message: String,
    /// It was a Rust panic, which the panic hook has reported.
    pub reported: bool,
}

impl Fault {
    /// A fault with this message.
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), reported: false }
    }

    /// Ends the VM.
    #[cold]
    pub fn raise(self) -> ! {
        std::panic::resume_unwind(Box::new(self))
    }

    /// Runs `work`, and stops a fault or panic that unwinds out of it.
    #[inline(always)]
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(Fault::of_panic)
    }

    #[cold]
    fn of_panic(payload: Box<dyn Any + Send>) -> Fault {
        payload.downcast::<Fault>().map_or_else(
            |other| {
                let text = other
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(other.downcast_ref::<&str>().copied());
                Fault { message: text.unwrap_or("panic").into(), reported: true }
            },
            |fault| *fault,
        )
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}
