//! Names the case that was running when wrong machine code brings the process down.

use std::cell::Cell;
use std::io::Write;

thread_local! {
    static CURRENT: Cell<Option<u64>> = const { Cell::new(None) };
}

extern "C" fn report(signal: libc::c_int) {
    let mut line = std::io::Cursor::new([0; 80]);
    if let Some(seed) = CURRENT.get() {
        _ = writeln!(line, "signal {signal} in the trace with --seed {seed}");
    }
    // SAFETY: a handler may make these calls. On return the fault recurs, and ends the process.
    unsafe {
        libc::write(libc::STDERR_FILENO, line.get_ref().as_ptr().cast(), line.position() as usize);
        libc::signal(signal, libc::SIG_DFL);
    }
}

/// Notes the case that this thread is about to run.
pub fn blame(seed: u64) {
    if CURRENT.replace(Some(seed)).is_none() {
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE] {
            // SAFETY: the handler neither allocates nor locks.
            unsafe { libc::signal(signal, report as *const () as libc::sighandler_t) };
        }
    }
}
