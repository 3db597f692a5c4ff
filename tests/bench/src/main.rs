//! The benchmarks. Each builds what it needs for release, and prints a Markdown table.

mod brainfuck;
mod check;
mod python;
mod self_language;
mod usage;

use anyhow::{Context, ensure};
use clap::{Parser, Subcommand};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// Tracewright's benchmarks
#[derive(Parser)]
struct Cli {
    /// How often to run each command; the best time counts
    #[arg(long, default_value_t = 5, global = true, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(Subcommand)]
enum Benchmark {
    /// twbf against the same program translated to C, a character at a time, and built by `gcc -O2`
    Brainfuck {
        /// Programs to time besides the bundled ones
        files: Vec<PathBuf>,
    },
    /// `tracewright check` on generated interpreters of growing size
    Check,
    /// Python packages from PyPI and CPython's library, whose output on twpy must be CPython's
    Packages(python::Options),
    /// twpy against CPython and PyPy, on 20 programs of pyperformance; `--runs` has no effect
    Pyperformance(python::pyperformance::Options),
    /// twpy against CPython and PyPy, on the bundled programs and at start-up
    Python(python::Options),
    /// twself against PyPy, on Self programs and their Python twins
    #[command(name = "self")]
    SelfLanguage {
        /// The PyPy to run
        #[arg(long, default_value = "pypy3")]
        pypy: PathBuf,
    },
    /// twpy against CPython, on microbenchmarks of the built-in types and modules; only those that
    /// look slow are run more than once
    Sweep(python::Options),
}

fn main() -> anyhow::Result<()> {
    let Cli { runs, benchmark } = Cli::parse();
    match benchmark {
        Benchmark::Brainfuck { files } => brainfuck::run(files, runs),
        Benchmark::Check => check::run(runs),
        Benchmark::Packages(options) => python::packages::run(&options),
        Benchmark::Pyperformance(options) => python::pyperformance::run(&options),
        Benchmark::Python(options) => python::programs::run(&options, runs),
        Benchmark::SelfLanguage { pypy } => self_language::run(&pypy, runs),
        Benchmark::Sweep(options) => python::sweep::run(&options, runs),
    }
}

fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// Builds the workspace for release, and returns the executable called `name`.
fn release_binary(name: &str) -> anyhow::Result<PathBuf> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--quiet"])
        .current_dir(workspace())
        .status()?;
    ensure!(status.success(), "the release build failed");
    let own = std::env::current_exe()?;
    Ok(own.ancestors().nth(2).context("this is not in a target folder")?.join("release").join(name))
}

/// The files in `folder` of the workspace that have this extension, in order.
fn bundled(folder: &str, extension: &str) -> anyhow::Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(workspace().join(folder))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|end| end == extension));
    paths.sort();
    Ok(paths)
}

/// Runs a peer's command and ours in turns, and returns the best time of each.
fn race(theirs: &mut Command, ours: &mut Command, runs: u32) -> anyhow::Result<(f64, f64)> {
    let mut best = (f64::MAX, f64::MAX);
    for _ in 0..runs {
        let (peer, own) = (timed(theirs)?, timed(ours)?);
        ensure!(peer.1 == own.1, "{theirs:?} and {ours:?} print different things");
        best = (best.0.min(peer.0), best.1.min(own.0));
    }
    Ok(best)
}

/// Runs a command to its end, and returns the seconds that took and its output.
fn timed(command: &mut Command) -> anyhow::Result<(f64, Vec<u8>)> {
    let started = Instant::now();
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok((started.elapsed().as_secs_f64(), output.stdout))
}
