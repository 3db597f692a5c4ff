//! The microbenchmarks in `sweep/`, each in a process of its own, as ratios to CPython's time.

use super::Options;
use super::report::{Failures, print_header, print_row};
use super::vm::{Kind, Vm};
use crate::usage::{TimedOut, measure};
use crate::workspace;
use anyhow::{Context, ensure};
use std::time::Duration;

const SIZES: [u32; 2] = [10, 1_000_000];
/// The most that a ratio to CPython may be, and the most that it may grow with the size.
const TOLERANCE: f64 = 2.0;
/// A case with a ratio above this is run again, in case it was noise.
const SUSPICIOUS: f64 = 1.5;

struct Row {
    /// The case, and its size if it has one.
    name: String,
    /// Seconds for one operation.
    cpython: f64,
    /// Each other VM's time over CPython's: none if it failed, and infinite if it timed out.
    ratios: Vec<Option<f64>>,
}

impl Row {
    fn worst(&self) -> f64 {
        self.ratios.iter().map(|ratio| ratio.unwrap_or(f64::INFINITY)).fold(0.0, f64::max)
    }
}

struct Sweep {
    vms: Vec<Vm>,
    runs: u32,
    limit: Duration,
    failures: Failures,
}

fn harness(vm: &Vm, args: &[&str], limit: Duration) -> anyhow::Result<String> {
    let script = workspace().join("tests/bench/sweep/harness.py");
    // The cases on files write here.
    let scratch = tempfile::tempdir()?;
    let mut command = vm.command();
    command.arg(script).args(args).env("SWEEP_FOLDER", scratch.path());
    Ok(measure(&mut command, limit)?.output)
}

/// The seconds that the loop took, and a digest of its results.
fn time(vm: &Vm, args: &[&str], limit: Duration) -> anyhow::Result<(f64, String)> {
    let output = harness(vm, args, limit)?;
    let parsed = output.trim_end().split_once(' ');
    let parsed = parsed.and_then(|(time, digest)| Some((time.parse().ok()?, digest.to_owned())));
    parsed.with_context(|| format!("it printed {output:?}"))
}

impl Sweep {
    /// There is no row if CPython fails.
    fn row(&mut self, case: &str, size: Option<u32>) -> Option<Row> {
        let (cpython, others) = self.vms.split_first()?;
        let name = size.map_or(case.to_owned(), |size| format!("{case} at {size}"));
        let size = size.unwrap_or_default().to_string();
        let calibrated = harness(cpython, &[case, &size], self.limit);
        let calibrated = calibrated.and_then(|loops| Ok(loops.trim().parse::<u32>()?));
        let loops = self.failures.note(&name, cpython, calibrated)?;
        let args = [case, &size, &loops.to_string()];

        let mut base = f64::INFINITY;
        let mut best = vec![Some(f64::INFINITY); others.len()];
        let mut pending: Vec<_> = (0..others.len()).collect();
        for _ in 0..self.runs {
            let (seconds, expected) =
                self.failures.note(&name, cpython, time(cpython, &args, self.limit))?;
            base = base.min(seconds);
            pending.retain(|&index| {
                let result = time(&others[index], &args, self.limit).and_then(|(time, digest)| {
                    ensure!(digest == expected, "it gave `{digest}`, and CPython `{expected}`");
                    Ok(time)
                });
                let timed_out = result.as_ref().is_err_and(|error| error.is::<TimedOut>());
                let Some(seconds) = self.failures.note(&name, &others[index], result) else {
                    best[index] = timed_out.then_some(f64::INFINITY);
                    return false;
                };
                best[index] = best[index].map(|best| best.min(seconds));
                best[index] > Some(base * SUSPICIOUS)
            });
            if pending.is_empty() {
                break;
            }
        }
        let ratios = best.iter().map(|seconds| Some((*seconds)? / base)).collect();
        Some(Row { name, cpython: base / f64::from(loops), ratios })
    }
}

/// A VM that is still ahead at the large size has only lost its advantage in fixed costs.
fn grows(small: f64, large: f64) -> bool {
    large > 1.0 && large > small * TOLERANCE
}

fn show_ratio(ratio: Option<f64>) -> String {
    match ratio {
        Some(f64::INFINITY) => "timed out".into(),
        Some(ratio) => format!("{ratio:.2}"),
        None => "failed".into(),
    }
}

fn show_time(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

pub fn run(options: &Options, runs: u32) -> anyhow::Result<()> {
    let (vms, limit) = (options.vms(&Kind::TWPY)?, options.limit(20));
    let labels: Vec<_> = vms[1..].iter().map(|vm| vm.kind.label()).collect();
    let listing = harness(&vms[0], &[], limit)?;
    let cases: Vec<_> = listing.lines().filter_map(|line| line.split_once(' ')).collect();
    let chosen = options.choose(&cases.iter().map(|case| case.0).collect::<Vec<_>>())?;
    let mut sweep = Sweep { vms, runs, limit, failures: Failures::default() };

    let (mut rows, mut growing) = (Vec::new(), Vec::new());
    for (case, kind) in cases.into_iter().filter(|case| chosen.contains(&case.0)) {
        eprintln!("{case}");
        if kind != "sized" {
            rows.extend(sweep.row(case, None));
            continue;
        }
        let pair = SIZES.map(|size| sweep.row(case, Some(size)));
        if let [Some(small), Some(large)] = &pair {
            for ((label, &small), &large) in labels.iter().zip(&small.ratios).zip(&large.ratios) {
                if small.zip(large).is_some_and(|(small, large)| grows(small, large)) {
                    growing.push((case, *label, small, large));
                }
            }
        }
        rows.extend(pair.into_iter().flatten());
    }

    rows.sort_by(|a, b| b.worst().total_cmp(&a.worst()));
    let ratios = labels.iter().map(|label| format!("{label} / CPython"));
    print_header("Operation", ["CPython".to_owned()].into_iter().chain(ratios));
    for row in &rows {
        let ratios = row.ratios.iter().copied().map(show_ratio);
        print_row(&row.name, [show_time(row.cpython)].into_iter().chain(ratios));
    }
    println!();
    if !growing.is_empty() {
        print_header("Grows faster than on CPython", SIZES.map(|size| format!("Ratio at {size}")));
        for &(case, label, small, large) in &growing {
            print_row(&format!("{case} on {label}"), [small, large].map(show_ratio));
        }
        println!();
    }
    for (index, label) in labels.iter().enumerate() {
        let ratios = || rows.iter().filter_map(|row| row.ratios[index]);
        let slow = ratios().filter(|ratio| *ratio > TOLERANCE).count();
        let grow = growing.iter().filter(|entry| entry.1 == *label).count();
        let ran = ratios().count();
        println!(
            "{label}: of {ran}, {slow} are over {TOLERANCE}x slower and {grow} grow faster.\n"
        );
    }
    sweep.failures.finish()
}
