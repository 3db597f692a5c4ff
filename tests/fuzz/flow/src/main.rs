//! Runs each random program as rustc compiled it, in the evaluator, through Cranelift and under the
//! JIT, and compares what they write.

include!(concat!(env!("OUT_DIR"), "/programs.rs"));
tracewright::glue!();

use programs::{CASES, Input};
use std::process::ExitCode;
use tracewright::jit::{Jit, Tier};
use tracewright::{Frozen, JitMode, Options, Vm};

/// A program's seed, its portal and its source.
type Case = (u64, fn(&Vm, Frozen<Input>, usize), &'static str);

/// Inputs recur, so that the JIT compiles their paths and then runs them.
fn inputs(seed: u64) -> Vec<Input> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut int = || match rng.u8(..4) {
        0 => rng.i64(..),
        1 => (1_i64 << [7, 8, 15, 16, 31, 32, 47, 63][rng.usize(..8)]).wrapping_sub(rng.i64(0..2)),
        _ => rng.i64(-3..12),
    };
    let floats = [0.0, -0.0, 2.5, -129.5, 3e9, -1e300, f64::INFINITY, f64::NAN];
    floats.map(|x| Input { a: int(), b: int(), x }).repeat(4)
}

/// What the program writes, and how many regions the JIT compiled for it.
fn output(&(seed, run, _): &Case, jit: JitMode, tier: Option<Tier>) -> (String, u64) {
    let options = Options { jit, gc_stress: jit == JitMode::Eager, ..Options::default() };
    let (regions, text) = tracewright::testing::in_vm(&PROGRAM, options, |vm| {
        let inputs = Frozen::from_slice(vm, &inputs(seed));
        match tier {
            None => run(vm, inputs, 0),
            _ => Jit::call(vm, tier, &format!("programs::case_{seed}::run"), (vm, inputs, 0_usize)),
        }
        if jit == JitMode::Eager { Jit::of(vm).stats().loops } else { 0 }
    });
    match regions {
        Ok(regions) => (text, regions),
        Err(fault) => (format!("{text}{fault}"), 0),
    }
}

fn check(case: &Case) -> Result<(), String> {
    let (expected, _) = output(case, JitMode::Off, None);
    let tiers = [
        ("the evaluator", JitMode::Off, Some(Tier::Evaluator)),
        ("Cranelift", JitMode::Off, Some(Tier::Cranelift)),
        ("the JIT", JitMode::Eager, None),
    ];
    for (name, jit, tier) in tiers {
        let (found, regions) = output(case, jit, tier);
        let [ours, theirs] = [&expected, &found].map(|text| text.lines().chain(["nothing more"]));
        if let Some((ours, theirs)) = ours.zip(theirs).find(|(ours, theirs)| ours != theirs) {
            return Err(format!("rustc notes `{ours}`, and {name} `{theirs}`"));
        } else if jit == JitMode::Eager && regions == 0 {
            return Err("the JIT compiled nothing".into());
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    for case @ (seed, _, source) in CASES {
        if let Err(difference) = check(case) {
            eprintln!("{source}\n--seed {seed}: {difference}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn random_programs_run_alike() {
    assert_eq!(main(), ExitCode::SUCCESS);
}
