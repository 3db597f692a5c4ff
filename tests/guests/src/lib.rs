//! The guest fuzzers: a random program must print the same in every mode of its VM.
//!
//! A language is a file in `grammars/`. Its programs end, print what they compute, and catch their errors.

#[cfg(target_os = "linux")]
pub mod churn;
mod grammar;
mod modes;
mod process;
mod shrink;

use anyhow::{Result, bail, ensure};
use grammar::Grammar;
use modes::Mode;
use process::{End, Run};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A run that takes longer hangs.
const PATIENCE: Duration = Duration::from_secs(60);
/// A smaller program gets less time, since dropping a line can make a loop endless.
const SHRINKING_PATIENCE: Duration = Duration::from_secs(3);
const SHRINKING_TIME: Duration = Duration::from_secs(90);
/// CPython starts once for so many programs.
const BATCH: u64 = 40;
/// The statistics that show what mode `on` has been through.
const EVENTS: [&str; 4] = ["deoptimisations", "bridges", "recompilations", "invalidations"];

/// A language and its VM.
pub struct Guest {
    grammar: Grammar,
    extension: &'static str,
    vm: PathBuf,
    cpython: Option<PathBuf>,
}

/// What a run has covered.
#[derive(Default)]
pub struct Coverage {
    programs: u64,
    compared_with_cpython: bool,
    /// How many of them had each of [`EVENTS`].
    events: [u64; EVENTS.len()],
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let peer = if self.compared_with_cpython { " and with CPython" } else { "" };
        write!(f, "{} programs agree between modes{peer}; with the JIT on", self.programs)?;
        EVENTS
            .iter()
            .zip(self.events)
            .try_for_each(|(name, count)| write!(f, ", {count} had {name}"))
    }
}

/// What is compared with the reference mode.
#[derive(Clone, Copy, PartialEq)]
enum Rival {
    Mode(Mode),
    CPython,
}

/// What is wrong with `run`, if anything.
fn difference(reference: &Run, run: &Run) -> Option<String> {
    if run.end != End::Success || !run.complaints().is_empty() {
        return Some(format!("it ends with {:?}\n{}", run.end, run.complaints()));
    }
    let (expected, actual) = (&reference.stdout, &run.stdout);
    let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
    let excerpt =
        |text: &str| String::from_iter(text.chars().skip(same.saturating_sub(60)).take(160));
    (expected != actual).then(|| {
        format!("it prints {:?}\nand `--jit off` {:?}", excerpt(actual), excerpt(expected))
    })
}

impl Guest {
    /// Python on the `twpy` at `vm`, which is also compared with `cpython` if there is one.
    pub fn python(vm: impl Into<PathBuf>, cpython: Option<PathBuf>) -> Guest {
        let grammar = Grammar::parse(include_str!("../grammars/python.txt"));
        Guest { grammar, extension: "py", vm: vm.into(), cpython }
    }

    /// Self on the `twself` at `vm`.
    pub fn self_language(vm: impl Into<PathBuf>) -> Guest {
        let grammar = Grammar::parse(include_str!("../grammars/self.txt"));
        Guest { grammar, extension: "self", vm: vm.into(), cpython: None }
    }

    fn program(&self, seed: u64) -> String {
        self.grammar.generate(seed).text()
    }

    /// The short run of a VM's tests. Panics if a case fails, or if few reach compiled code.
    pub fn assert_sound(&self, count: u64) {
        let coverage = self.fuzz(0..count).unwrap_or_else(|error| panic!("{error:#}"));
        let [deoptimised, bridged, recompiled, invalidated] = coverage.events;
        let extended = bridged.max(recompiled);
        assert!(
            deoptimised > count / 2 && extended > count / 8 && invalidated > count / 8,
            "{coverage}"
        );
    }

    /// Runs these cases on all cores. The error has the first failure, with its program shrunk.
    pub fn fuzz(&self, seeds: Range<u64>) -> Result<Coverage> {
        let coverage =
            Coverage { compared_with_cpython: self.cpython.is_some(), ..Coverage::default() };
        let (left, coverage) = (Mutex::new(seeds), Mutex::new(coverage));
        let take = |count: u64| {
            let mut left = left.lock().expect("no thread panics");
            let batch = left.start..left.end.min(left.start.saturating_add(count));
            left.start = batch.end;
            Some(batch).filter(|batch| !batch.is_empty())
        };
        let work = || {
            let size = if self.cpython.is_some() { BATCH } else { 1 };
            std::iter::from_fn(|| take(size)).try_for_each(|batch| {
                self.check(batch, &coverage, || _ = take(u64::MAX))
                    .inspect_err(|_| _ = take(u64::MAX))
            })
        };
        std::thread::scope(|scope| {
            let cores = std::thread::available_parallelism()?.get();
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("no thread panics"))
        })?;
        Ok(coverage.into_inner()?)
    }

    /// `stop` is called before a failure is shrunk.
    fn check(&self, seeds: Range<u64>, coverage: &Mutex<Coverage>, stop: impl Fn()) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = |seed| folder.path().join(format!("case{seed}.{}", self.extension));
        seeds.clone().try_for_each(|seed| std::fs::write(path(seed), self.program(seed)))?;
        let batch =
            self.cpython.as_ref().map(|_| self.run_cpython(seeds.clone().map(path), PATIENCE));
        let batch = batch.transpose()?;
        let mut outputs = batch.iter().flat_map(|batch| batch.stdout.split_inclusive('\0'));
        for seed in seeds {
            let reference = self.run(Rival::Mode(Mode::REFERENCE), &path(seed), PATIENCE)?;
            if let Some(fault) = difference(&reference, &reference) {
                stop();
                bail!(self.report(
                    seed,
                    Rival::Mode(Mode::REFERENCE),
                    &reference,
                    fault,
                    &path(seed)
                ));
            }
            // A program that the batch does not clear is run again on its own.
            let is_cleared =
                outputs.next().and_then(|text| text.strip_suffix('\0')) == Some(&reference.stdout);
            let cpython = batch.as_ref().filter(|_| !is_cleared).map(|_| Rival::CPython);
            for rival in Mode::of_case(seed).into_iter().map(Rival::Mode).chain(cpython) {
                let run = self.run(rival, &path(seed), PATIENCE)?;
                if let Some(fault) = difference(&reference, &run) {
                    stop();
                    bail!(self.report(seed, rival, &run, fault, &path(seed)));
                }
                if matches!(rival, Rival::Mode(mode) if mode.lag.is_some()) {
                    let events = &mut coverage.lock().expect("no thread panics").events;
                    for (count, name) in events.iter_mut().zip(EVENTS) {
                        *count += u64::from(run.statistic(name) > 0);
                    }
                }
            }
            ensure!(!reference.stdout.is_empty(), "case {seed} prints nothing");
            coverage.lock().expect("no thread panics").programs += 1;
        }
        Ok(())
    }

    fn run(&self, rival: Rival, path: &Path, patience: Duration) -> Result<Run> {
        match rival {
            Rival::Mode(mode) => {
                let mut command = Command::new(&self.vm);
                process::run(mode.apply(&mut command).arg("--jit-stats").arg(path), patience)
            }
            Rival::CPython => {
                let run = self.run_cpython([path.into()].into_iter(), patience)?;
                Ok(Run { stdout: run.stdout.replace('\0', ""), ..run })
            }
        }
    }

    fn run_cpython(&self, paths: impl Iterator<Item = PathBuf>, patience: Duration) -> Result<Run> {
        let Some(cpython) = &self.cpython else { bail!("there is no CPython") };
        process::run(
            Command::new(cpython).args(["-c", include_str!("cpython.py")]).args(paths),
            patience,
        )
    }

    /// Shrinks the program while `rival` keeps failing as it did in `failed`.
    fn report(&self, seed: u64, rival: Rival, failed: &Run, fault: String, path: &Path) -> String {
        let fault_of = |program: &str| {
            std::fs::write(path, program).ok()?;
            let reference =
                self.run(Rival::Mode(Mode::REFERENCE), path, SHRINKING_PATIENCE).ok()?;
            if rival == Rival::Mode(Mode::REFERENCE) {
                let cause =
                    |run: &Run| (run.end, run.complaints().lines().last().map(String::from));
                return difference(&reference, &reference)
                    .filter(|_| cause(&reference) == cause(failed));
            }
            difference(&reference, &reference).is_none().then_some(())?;
            let run = self
                .run(rival, path, SHRINKING_PATIENCE)
                .ok()
                .filter(|run| run.end == failed.end)?;
            difference(&reference, &run)
        };
        let started = Instant::now();
        let fails =
            |program: &str| started.elapsed() < SHRINKING_TIME && fault_of(program).is_some();
        let program = shrink::shrink(&self.grammar, self.grammar.generate(seed), fails);
        let rival = match rival {
            Rival::Mode(mode) => mode.to_string(),
            Rival::CPython => "CPython".into(),
        };
        format!("case {seed} with {rival}: {}\n\n{program}", fault_of(&program).unwrap_or(fault))
    }
}
