//! Runs flow code in a VM of its own, and gathers what it writes.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use tracewright::{Config, Fault, JitMode, Options, Program, Vm};

#[derive(Clone, Default)]
struct Output(Rc<RefCell<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn options(jit: JitMode) -> Options {
    Options { jit, ..Options::default() }
}

/// The result of `work`, and the VM's standard output.
pub fn in_vm<T: Send>(
    program: &'static Program,
    options: Options,
    work: impl FnOnce(&Vm) -> T + Send,
) -> (Result<T, Fault>, String) {
    let output = Output::default();
    let config = Config {
        input: Box::new(std::io::empty()),
        output: Some(Box::new(output.clone())),
        ..Config::new(options)
    };
    let result = program.run(config, work);
    (result, String::from_utf8_lossy(&output.0.borrow()).into())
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
