//! The programs of pyperformance, unmodified, run by the stand-in for `pyperf` in `pyperformance/`.

use super::report::{Failures, Table, print_row, print_vm_header, verdict};
use super::vm::{Kind, Vm};
use super::{chart, peers};
use crate::usage::{Usage, measure};
use crate::workspace;
use anyhow::{Context, ensure};
use std::path::PathBuf;
use std::time::Duration;

const VERSION: &str = "1.14.0";

const TIMED: [&str; 20] = [
    "barnes_hut",
    "chaos",
    "coroutines",
    "deltablue",
    "fannkuch",
    "float",
    "generators",
    "go",
    "hexiom",
    "meteor_contest",
    "nbody",
    "nqueens",
    "pidigits",
    "pyflate",
    "raytrace",
    "richards",
    "richards_super",
    "scimark",
    "spectral_norm",
    "unpack_sequence",
];

/// These only have to run.
const CHECKED: [&str; 7] =
    ["comprehensions", "deepcopy", "mdp", "json_dumps", "json_loads", "regex_dna", "regex_v8"];

/// How long a round should take on CPython, in seconds.
const ROUND: f64 = 0.25;
const WARM_ROUNDS: usize = 6;
/// So that a program that a JIT reduces to nothing does not decide the mean.
const SHORTEST_ROUND: f64 = 0.002;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    common: super::Options,
    /// How many rounds, each about 0.25 s of CPython's work, a process runs
    #[arg(long, default_value_t = 18, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Where to write an SVG chart of the speed-ups
    #[arg(long, value_name = "PATH")]
    chart: Option<PathBuf>,
}

struct Suite {
    programs: PathBuf,
    limit: Duration,
}

struct Timing {
    usage: Usage,
    warm: f64,
}

impl Suite {
    /// Also returns the times that each part of the program printed.
    fn run(&self, vm: &Vm, name: &str, args: &[String]) -> anyhow::Result<(Usage, Vec<Vec<f64>>)> {
        let mut command = vm.command();
        command.arg(self.programs.join(format!("bm_{name}/run_benchmark.py"))).args(args);
        command.env("PYTHONPATH", workspace().join("tests/bench/pyperformance"));
        let usage = measure(&mut command, self.limit)?;
        let times = |line: &str| {
            let times = line.split(' ').skip(1).map(str::parse).collect::<Result<Vec<_>, _>>();
            let times = times.ok().filter(|times| !times.is_empty());
            times.with_context(|| format!("it printed `{line}`"))
        };
        let parts = usage.output.lines().map(times).collect::<anyhow::Result<Vec<_>>>()?;
        ensure!(!parts.is_empty(), "it printed no times");
        Ok((usage, parts))
    }

    /// How many loops of each part make a round. The parts get equal shares of it.
    fn calibrate(&self, cpython: &Vm, name: &str) -> anyhow::Result<Vec<u32>> {
        let (_, parts) = self.run(cpython, name, &["calibrate".into()])?;
        let share = ROUND / parts.len() as f64;
        Ok(parts.iter().map(|one_loop| (share / one_loop[0]).round().max(1.0) as u32).collect())
    }

    fn time(&self, vm: &Vm, name: &str, rounds: u32, loops: &[u32]) -> anyhow::Result<Timing> {
        let args: Vec<_> = [rounds].iter().chain(loops).map(u32::to_string).collect();
        let (usage, parts) = self.run(vm, name, &args)?;
        let rounds = rounds as usize;
        let complete = parts.len() == loops.len() && parts.iter().all(|part| part.len() == rounds);
        ensure!(complete, "it did not print a time for each round");
        let last = rounds.saturating_sub(WARM_ROUNDS)..rounds;
        let last = last.map(|round| parts.iter().map(|part| part[round]).sum()).collect();
        Ok(Timing { usage, warm: median(last).max(SHORTEST_ROUND) })
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

pub fn run(Options { common, rounds, chart }: &Options) -> anyhow::Result<()> {
    let names = common.choose(&[&TIMED[..], &CHECKED].concat())?;
    let (timed, checked): (Vec<_>, Vec<_>) = names.into_iter().partition(|n| TIMED.contains(n));
    let vms = common.vms(&Kind::ALL)?;
    let installed = peers::pip(&vms[0], "pyperformance", VERSION)?;
    let programs = installed.join("pyperformance/data-files/benchmarks");
    let (suite, mut failures) = (Suite { programs, limit: common.limit(300) }, Failures::default());

    let mut results: Vec<(&str, Vec<Option<Timing>>)> = Vec::new();
    for name in timed {
        eprintln!("{name}");
        let loops = failures.note(name, &vms[0], suite.calibrate(&vms[0], name));
        let time = |vm| failures.note(name, vm, suite.time(vm, name, *rounds, loops.as_ref()?));
        results.push((name, vms.iter().map(time).collect()));
    }
    let table = |title, figure: fn(&Timing) -> f64| {
        let figures = |row: &[Option<Timing>]| row.iter().map(|t| t.as_ref().map(figure)).collect();
        let rows = results.iter().map(|(name, row)| (*name, figures(row))).collect();
        Table { title, vms: &vms, rows }
    };
    let (whole, warm) = (table("Whole", |t| t.usage.whole), table("Warm", |t| t.warm));
    if !results.is_empty() {
        whole.print(|seconds| format!("{seconds:.2} s"));
        warm.print(|seconds| format!("{:.1} ms", seconds * 1e3));
        table("CPU time", |t| t.usage.cpu).print(|seconds| format!("{seconds:.2} s"));
        table("Peak memory", |t| t.usage.megabytes).print(|size| format!("{size:.1} MB"));
    }

    if !checked.is_empty() {
        print_vm_header("Runs once", &vms);
        for name in checked {
            let check = |vm| verdict(failures.note(name, vm, suite.run(vm, name, &[])).is_some());
            print_row(name, vms.iter().map(check));
        }
        println!();
    }
    let outcome = failures.finish();
    if let Some(path) = chart {
        std::fs::write(path, chart::svg(&[whole, warm]))
            .with_context(|| format!("cannot write `{}`", path.display()))?;
    }
    outcome
}
