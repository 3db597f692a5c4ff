//! Whole-process time of the programs in `languages/python/bench`, and the cost of starting.

use super::Options;
use super::report::{Failures, Table, agree, print_row, print_vm_header};
use super::vm::{Kind, Vm};
use crate::bundled;
use crate::usage::{Usage, measure};
use std::ffi::OsStr;
use std::time::Duration;

/// Starting takes milliseconds, so it needs more runs for a steady figure.
const STARTS_PER_RUN: u32 = 10;

pub fn run(options: &Options, runs: u32) -> anyhow::Result<()> {
    let files = bundled("languages/python/bench", "py")?;
    let names: Vec<_> = files.iter().filter_map(|file| file.file_stem()?.to_str()).collect();
    let chosen = options.choose(&names)?;
    let (vms, limit) = (options.vms(&Kind::ALL)?, options.limit(300));
    let mut failures = Failures::default();

    let mut table = Table { title: "Program", vms: &vms, rows: Vec::new() };
    for (name, file) in names.iter().zip(&files).filter(|(name, _)| chosen.contains(name)) {
        eprintln!("{name}");
        let best = race(name, &[file.as_os_str()], &vms, runs, limit, &mut failures);
        table.rows.push((name, best.iter().map(|best| Some(best.as_ref()?.whole)).collect()));
    }
    table.print(|seconds| format!("{seconds:.2} s"));

    let nothing = ["-c", "pass"].map(OsStr::new);
    let starts = race("-c pass", &nothing, &vms, runs * STARTS_PER_RUN, limit, &mut failures);
    let cells = |show: fn(&Usage) -> String| {
        starts.iter().map(move |start| start.as_ref().map_or("failed".into(), show))
    };
    print_vm_header("`-c pass`", &vms);
    print_row("time", cells(|start| format!("{:.1} ms", start.whole * 1e3)));
    print_row("peak memory", cells(|start| format!("{:.1} MB", start.megabytes)));
    println!();
    failures.finish()
}

/// Runs the VMs in turns, and returns the fastest run of each that never failed.
fn race(
    name: &str,
    arguments: &[&OsStr],
    vms: &[Vm],
    runs: u32,
    limit: Duration,
    failures: &mut Failures,
) -> Vec<Option<Usage>> {
    let mut best: Vec<Option<Usage>> = vms.iter().map(|_| None).collect();
    for run in 0..runs {
        for (index, vm) in vms.iter().enumerate() {
            if run > 0 && best[index].is_none() {
                continue;
            }
            let result = measure(vm.command().args(arguments), limit).and_then(|usage| {
                best[0].as_ref().map_or(Ok(()), |cpython| agree(&cpython.output, &usage.output))?;
                Ok(usage)
            });
            best[index] = failures.note(name, vm, result).map(|usage| {
                best[index].take().filter(|best| best.whole < usage.whole).unwrap_or(usage)
            });
        }
    }
    best
}
