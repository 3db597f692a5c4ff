//! For the tests of a language.

use crate::{Config, Fault, Options, Program, Vm};
use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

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

/// Runs `work` in a new VM that has no input. Gives its result, and the VM's standard output.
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
