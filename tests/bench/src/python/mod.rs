//! The benchmarks of `twpy`. A program that fails is reported and does not stop the others.

mod chart;
pub mod packages;
mod peers;
pub mod programs;
pub mod pyperformance;
mod report;
pub mod sweep;
mod vm;

use anyhow::bail;
use std::path::PathBuf;
use std::time::Duration;
use vm::{Kind, Vm};

#[derive(clap::Args)]
pub struct Options {
    /// The programs to run [default: all]
    names: Vec<String>,
    /// The twpy to run [default: a release build]
    #[arg(long, value_parser = |path: &str| std::fs::canonicalize(path), value_name = "PATH")]
    twpy: Option<PathBuf>,
    /// The CPython 3.15 to run [default: installed in target/peers by micromamba]
    #[arg(long, value_name = "PATH")]
    cpython: Option<PathBuf>,
    /// The PyPy 3.9 to run [default: installed in target/peers by micromamba]
    #[arg(long, value_name = "PATH")]
    pypy: Option<PathBuf>,
    /// The VMs to compare with CPython, which always runs
    #[arg(long, value_delimiter = ',')]
    vms: Vec<Kind>,
    /// How long a process may take before it counts as failed [default: 300, or 20 in the sweep]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u64>,
}

impl Options {
    /// CPython, and then the VMs that were asked for, or else the `usual` ones.
    fn vms(&self, usual: &[Kind]) -> anyhow::Result<Vec<Vm>> {
        let wanted = if self.vms.is_empty() { usual } else { &self.vms };
        let kinds = Kind::ALL.into_iter().filter(|k| *k == Kind::Cpython || wanted.contains(k));
        kinds.map(|kind| Vm::locate(kind, self)).collect()
    }

    fn limit(&self, usual_seconds: u64) -> Duration {
        Duration::from_secs(self.timeout.unwrap_or(usual_seconds))
    }

    /// Those of `all` that were asked for. `list` also chooses `list.sort`.
    fn choose<'a>(&self, all: &[&'a str]) -> anyhow::Result<Vec<&'a str>> {
        let covers = |wanted: &str, name: &str| {
            name.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        if let Some(odd) = self.names.iter().find(|wanted| !all.iter().any(|n| covers(wanted, n))) {
            bail!("there is no `{odd}`; the names are {}", all.join(", "));
        }
        let chosen = |name: &&str| {
            self.names.is_empty() || self.names.iter().any(|wanted| covers(wanted, name))
        };
        Ok(all.iter().copied().filter(chosen).collect())
    }
}
