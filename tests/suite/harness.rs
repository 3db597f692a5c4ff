//! What the tests share.

pub use tracewright::testing::in_vm;
use tracewright::{JitMode, Options};

pub fn options(jit: JitMode) -> Options {
    Options { jit, ..Options::default() }
}

/// The settings of a property test: the same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let defaults = proptest::test_runner::Config::default();
    proptest::test_runner::Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { defaults.cases } else { cases },
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..defaults
    }
}
