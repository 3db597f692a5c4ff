//! Runs a process with a time limit, and reports what it used.

use anyhow::{Context, bail, ensure};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub struct Usage {
    /// Seconds from start to exit.
    pub whole: f64,
    /// User and system seconds of all threads.
    pub cpu: f64,
    /// Peak resident memory. Linux starts this figure at the parent's, which is about 4 MB.
    pub megabytes: f64,
    pub output: String,
}

/// The error of a process that outlasted its limit.
#[derive(Debug)]
pub struct TimedOut(Duration);

impl std::fmt::Display for TimedOut {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "still running after {} s", self.0.as_secs())
    }
}

/// If the command fails, the error is the last line of its standard error.
pub fn measure(command: &mut Command, limit: Duration) -> anyhow::Result<Usage> {
    // Unlike pipes, files need no reader while the process runs.
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let started = Instant::now();
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run `{}`", command.get_program().display()))?;
    let (id, (sender, receiver)) = (child.id(), mpsc::channel());
    std::thread::spawn(move || sender.send((reap(id), started.elapsed())).ok());
    let Ok((reaped, whole)) = receiver.recv_timeout(limit) else {
        child.kill()?;
        receiver.recv()?.0?;
        bail!(TimedOut(limit));
    };
    let (status, usage) = reaped?;
    ensure!(status.success(), complaint(status, &contents(errors)?));
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Ok(Usage {
        whole: whole.as_secs_f64(),
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        megabytes: usage.ru_maxrss as f64 * unit / f64::from(1 << 20),
        output: contents(output)?,
    })
}

fn reap(id: u32) -> io::Result<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` has only integers, for which zero is valid.
    let mut usage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    if unsafe { libc::wait4(id.cast_signed(), &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((ExitStatus::from_raw(status), usage))
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn complaint(status: ExitStatus, errors: &str) -> String {
    // A Rust panic ends with a hint about backtraces, after its message.
    let telling = |line: &&str| !line.is_empty() && !line.contains("RUST_BACKTRACE");
    match (errors.lines().map(str::trim).rfind(telling), status.signal()) {
        (Some(line), None) => line.to_owned(),
        (Some(line), Some(_)) => format!("{line} ({status})"),
        (None, _) => status.to_string(),
    }
}
