//! A portal that runs arithmetic in a loop, so that the tracer and the optimiser see it.

use super::{methods, operators};
use tracewright::prelude::*;

#[flow]
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub is_method: bool,
    pub ty: u8,
    pub op: u8,
}

#[flow]
impl Case {
    pub fn apply(self, a: u64, b: u64) -> u64 {
        if self.is_method {
            methods::on_words(self.ty, self.op, a, b)
        } else {
            operators::on_words(self.ty, self.op, a, b)
        }
    }
}

#[flow]
#[derive(Clone, Copy)]
pub struct Operands(pub u64, pub u64);

/// Applies `case` to each input, last first. A trace sees a `fixed` right operand as a constant.
#[portal(green(case, fixed))]
pub fn run(
    vm: &Vm,
    case: Case,
    fixed: Option<u64>,
    inputs: Frozen<Operands>,
    results: Array<u64>,
    left: usize,
) -> usize {
    const DONE: usize = 0;
    if inputs.is_empty() {
        return DONE;
    }
    let mut left = left.min(inputs.len());
    loop {
        merge_point!();
        if left == DONE {
            break;
        }
        left -= 1;
        let Operands(a, b) = inputs[left];
        results.set(vm, left, case.apply(a, fixed.unwrap_or(b)));
        loop_header!();
    }
    results.len()
}
