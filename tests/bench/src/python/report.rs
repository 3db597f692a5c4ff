//! Markdown tables that compare VMs, and the list of what failed.

use super::vm::{Kind, Vm};
use anyhow::ensure;

/// One quantity, of which less is better, for each program on each VM.
pub struct Table<'a> {
    pub title: &'a str,
    /// CPython is the first.
    pub vms: &'a [Vm],
    /// A program, and its figure on each VM where it did not fail.
    pub rows: Vec<(&'a str, Vec<Option<f64>>)>,
}

impl Table<'_> {
    /// The geometric mean of how many times better `vm` is than `base`, where both ran, and
    /// the number of those programs.
    pub fn mean(&self, base: usize, vm: usize) -> Option<(f64, usize)> {
        let logs: Vec<_> =
            self.rows.iter().filter_map(|(_, row)| Some(gain(row, base, vm)?.ln())).collect();
        let count = logs.len();
        (count > 0).then(|| ((logs.iter().sum::<f64>() / count as f64).exp(), count))
    }

    /// Prints the figures, each VM's gain on CPython, and twpy's on PyPy.
    pub fn print(&self, show: impl Fn(f64) -> String) {
        let column = |kind| self.vms.iter().position(|vm| vm.kind == kind);
        let others = (1..self.vms.len()).map(|vm| (0, vm));
        let pairs: Vec<_> = others.chain(column(Kind::Pypy).zip(column(Kind::Jit))).collect();
        let label = |vm: usize| self.vms[vm].kind.label();
        let ratios = pairs.iter().map(|&(base, vm)| format!("{} / {}", label(base), label(vm)));
        print_header(self.title, (0..self.vms.len()).map(|vm| label(vm).into()).chain(ratios));
        for (name, row) in &self.rows {
            let figures = row.iter().map(|figure| figure.map_or("failed".into(), &show));
            let gains = pairs.iter().map(|&(base, vm)| {
                gain(row, base, vm).map_or(String::new(), |gain| format!("{gain:.2}"))
            });
            print_row(name, figures.chain(gains));
        }
        let means = pairs.iter().map(|&(base, vm)| match self.mean(base, vm) {
            Some((mean, count)) if count == self.rows.len() => format!("{mean:.2}"),
            Some((mean, count)) => format!("{mean:.2} (only {count})"),
            None => String::new(),
        });
        print_row("geometric mean", self.vms.iter().map(|_| String::new()).chain(means));
        println!();
    }
}

/// How many times better `vm` is than `base`.
pub fn gain(row: &[Option<f64>], base: usize, vm: usize) -> Option<f64> {
    Some(row[base]? / row[vm]?)
}

pub fn print_header(first: &str, rest: impl IntoIterator<Item = String>) {
    let rest: Vec<_> = rest.into_iter().collect();
    let rule = "--:|".repeat(rest.len());
    print_row(first, rest);
    println!("|---|{rule}");
}

pub fn print_row(first: &str, rest: impl IntoIterator<Item = String>) {
    let rest: String = rest.into_iter().map(|cell| format!(" {cell} |")).collect();
    println!("| {first} |{rest}");
}

/// Prints the heading of a table that has a column for each VM.
pub fn print_vm_header(first: &str, vms: &[Vm]) {
    print_header(first, vms.iter().map(|vm| vm.kind.label().to_owned()));
}

pub fn verdict(passed: bool) -> String {
    if passed { "ok" } else { "failed" }.to_owned()
}

/// Fails with the first line of `output` that is not CPython's.
pub fn agree(expected: &str, output: &str) -> anyhow::Result<()> {
    let (mut theirs, mut ours) = (expected.split('\n'), output.split('\n'));
    for line in 1..=theirs.clone().count() + 1 {
        let (theirs, ours) = (theirs.next(), ours.next());
        let show = |text: Option<&str>| text.map_or("missing".into(), |t| format!("`{t:.200}`"));
        ensure!(theirs == ours, "line {line} is {}, and CPython's {}", show(ours), show(theirs));
    }
    Ok(())
}

#[derive(Default)]
pub struct Failures(Vec<String>);

impl Failures {
    /// Keeps the error, if there is one, for the end of the run.
    pub fn note<T>(&mut self, name: &str, vm: &Vm, result: anyhow::Result<T>) -> Option<T> {
        let keep = |error| self.0.push(format!("{name} failed on {}: {error:#}", vm.kind.label()));
        result.map_err(keep).ok()
    }

    /// Prints the failures, and fails if there are any.
    pub fn finish(self) -> anyhow::Result<()> {
        for failure in &self.0 {
            println!("- {failure}");
        }
        ensure!(self.0.is_empty(), "{} of the runs failed", self.0.len());
        Ok(())
    }
}
