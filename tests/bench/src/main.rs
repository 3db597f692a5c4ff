//! The benchmarks. Each builds what it needs for release, and prints a Markdown table.

mod brainfuck;
mod check;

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
}

fn main() -> anyhow::Result<()> {
    let Cli { runs, benchmark } = Cli::parse();
    match benchmark {
        Benchmark::Brainfuck { files } => brainfuck::run(files, runs),
        Benchmark::Check => check::run(runs),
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
