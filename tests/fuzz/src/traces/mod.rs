//! The trace fuzzer: random regions, each compared as it is and with its guards failing in turn.

mod control;
mod fuse;
mod generator;
mod numbers;
mod objects;

use crate::Cases;
use crate::regions::{Case, Checker, Tally, Tier, with_checker};
use anyhow::{Context, Result};
use std::fmt;
use tracewright_ir::jitcode::Op;

/// So many consecutive seeds share a VM. One such VM in eight collects at every safepoint.
const BATCH: u64 = 64;

#[derive(Default)]
struct Coverage {
    traces: u64,
    instructions: usize,
    guards: usize,
    forced_guards: usize,
    tally: Tally,
}

impl Coverage {
    /// Checks `case` as it is and with fuses, each up to its own tier.
    fn check(&mut self, checker: &mut Checker, case: &Case, tiers: [Tier; 2]) -> Result<()> {
        let ((fused, forced), last) = (fuse::fused(checker, case), tiers[0].max(tiers[1]));
        checker.check(case, if forced > 0 { tiers[0] } else { last })?;
        if forced > 0 {
            checker.check(&fused, tiers[1])?;
        }
        self.traces += 1;
        self.instructions += case.code.size();
        self.guards +=
            case.code.graph.insts().filter(|inst| matches!(inst.op, Op::Guard(..))).count();
        self.forced_guards += forced;
        Ok(())
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Coverage { traces, instructions, guards, forced_guards, tally } = self;
        write!(f, "{traces} traces of {instructions} instructions; ")?;
        write!(f, "{forced_guards} of {guards} guards reached and forced to fail; {tally:?}")
    }
}

fn cover(cases: Cases) -> Result<Coverage> {
    let (mut coverage, seeds) = (Coverage::default(), Vec::from_iter(cases.seeds()));
    for batch in seeds.chunk_by(|a, b| a / BATCH == b / BATCH) {
        with_checker((batch[0] / BATCH).is_multiple_of(8), |checker| {
            checker.tally = coverage.tally;
            for &seed in batch {
                crate::crash::blame(seed);
                let case = generator::generate(checker, seed);
                // Cranelift takes most of the time, so it gets the plain or the fused form in turn.
                let tiers = [0, 1].map(|form| match seed % 2 == form {
                    true => Tier::MachineCode,
                    false => Tier::Optimised,
                });
                coverage.check(checker, &case, tiers).with_context(|| format!("--seed {seed}"))?;
            }
            coverage.tally = checker.tally;
            Ok(())
        })?;
    }
    Ok(coverage)
}

pub fn run(cases: Cases) -> Result<String> {
    Ok(cover(cases)?.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_traces_run_alike() {
        let found =
            cover(Cases { seed: 0, count: 2_500 }).unwrap_or_else(|error| panic!("{error:?}"));
        let Tally { runs, returns, looping, skipping, early_exits, rebuilt_objects, .. } =
            found.tally;
        let is_thorough = found.forced_guards * 2 > found.guards
            && returns > found.traces
            && looping > runs / 20
            && [skipping, early_exits, rebuilt_objects].iter().all(|&count| count > 10);
        assert!(is_thorough, "the generator needs mending: {found}");
    }

    /// Each file holds cases as a failure prints them, with an empty line between two.
    #[test]
    fn earlier_failures_stay_fixed() {
        let folder =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/regressions")).unwrap();
        for path in folder.map(|entry| entry.unwrap().path()) {
            for text in std::fs::read_to_string(&path).unwrap().split("\n\n") {
                let checked = with_checker(true, |checker| {
                    let case = Case::parse(text, &checker.heap)?;
                    Coverage::default().check(checker, &case, [Tier::MachineCode; 2])?;
                    anyhow::ensure!(
                        checker.tally.machine_runs > 0,
                        "it has no inputs that it ends on"
                    );
                    Ok(())
                });
                checked.unwrap_or_else(|error| panic!("{}: {error:?}\nin\n{text}", path.display()));
            }
        }
    }
}
