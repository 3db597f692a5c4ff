//! Runs a VM, which may crash or hang.

use anyhow::{Context, Result};
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Success,
    Error,
    Signal,
    Hang,
}

pub struct Run {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
}

/// More output than this is cut off.
const MAX_OUTPUT: u64 = 256 << 20;

pub fn run(command: &mut Command, patience: Duration) -> Result<Run> {
    let mut errors = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(errors.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let (pipe, (sender, output)) = (child.stdout.take().context("there is no pipe")?, channel());
    std::thread::spawn(move || sender.send(read_text(pipe)));
    let stdout = output.recv_timeout(patience).ok().transpose()?;
    if stdout.is_none() {
        child.kill()?;
    }
    let end = match child.wait()?.code() {
        _ if stdout.is_none() => End::Hang,
        Some(0) => End::Success,
        Some(_) => End::Error,
        None => End::Signal,
    };
    errors.rewind()?;
    Ok(Run { end, stdout: stdout.unwrap_or_default(), stderr: read_text(errors)? })
}

fn read_text(source: impl Read) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

impl Run {
    /// The count of this name that `--jit-stats` printed.
    pub fn statistic(&self, name: &str) -> u64 {
        let prefix = format!("jit: {name}: ");
        self.stderr.lines().find_map(|line| line.strip_prefix(&prefix)?.parse().ok()).unwrap_or(0)
    }

    /// The rest of standard error.
    pub fn complaints(&self) -> String {
        Vec::from_iter(self.stderr.lines().filter(|line| !line.starts_with("jit: "))).join("\n")
    }
}
