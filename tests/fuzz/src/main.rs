//! The fuzzers. Each is a module with a line in [`FUZZERS`], and has its short run as a unit test.

mod crash;
mod flow;
mod guests;
mod regions;
mod rules;
mod traces;

use anyhow::{Context, Result};
use clap::{Args, Command, FromArgMatches};
use std::time::Instant;

/// Which cases to run. Case `n` depends on `n` alone, so `--seed n --count 1` repeats it.
#[derive(Clone, Copy)]
struct Cases {
    seed: u64,
    count: u64,
}

impl Cases {
    fn seeds(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |case| self.seed.wrapping_add(case))
    }
}

struct Fuzzer {
    name: &'static str,
    about: &'static str,
    /// The number of cases in a long run.
    long_run: u64,
    /// Gives a summary of what it covered, or the first failure.
    run: fn(Cases) -> Result<String>,
}

const FUZZERS: &[Fuzzer] = &[
    Fuzzer {
        name: "traces",
        about: "Random regions before and after optimisation and as machine code",
        long_run: 1_000_000,
        run: traces::run,
    },
    Fuzzer {
        name: "rules",
        about: "The integer rules on every small region, at a small width",
        long_run: u64::MAX,
        run: rules::run,
    },
    Fuzzer {
        name: "flow",
        about: "Random flow Rust, as rustc and as Tracewright read it",
        long_run: 1_000,
        run: flow::run,
    },
    Fuzzer {
        name: "python",
        about: "Python programs in every mode of twpy, and on the CPython in TRACEWRIGHT_CPYTHON",
        long_run: 25_000,
        run: guests::python,
    },
    Fuzzer {
        name: "self",
        about: "Self programs in every mode of twself",
        long_run: 25_000,
        run: guests::self_language,
    },
];

#[derive(Args)]
struct Flags {
    /// The number of the first case
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many cases to run [default: a long run]
    #[arg(long)]
    count: Option<u64>,
}

fn main() -> Result<()> {
    let subcommand = |name, about| Flags::augment_args(Command::new(name)).about(about);
    let matches = Command::new("tracewright-fuzz")
        .about("Compares Tracewright's tiers on random programs")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(FUZZERS.iter().map(|fuzzer| subcommand(fuzzer.name, fuzzer.about)))
        .subcommand(subcommand("all", "Every fuzzer in turn"))
        .get_matches();
    let (chosen, flags) = matches.subcommand().context("no fuzzer is named")?;
    let Flags { seed, count } = Flags::from_arg_matches(flags)?;
    for fuzzer in FUZZERS.iter().filter(|fuzzer| [fuzzer.name, "all"].contains(&chosen)) {
        let (cases, started) =
            (Cases { seed, count: count.unwrap_or(fuzzer.long_run) }, Instant::now());
        let summary = (fuzzer.run)(cases).with_context(|| format!("`{}` failed", fuzzer.name))?;
        println!("{}: {summary} ({:.0} s)", fuzzer.name, started.elapsed().as_secs_f64());
    }
    Ok(())
}
