//! A module in a file of its own, with a child in a folder.

pub(super) mod deep;

use tracewright::flow;

const STEP: i32 = 20;

#[flow]
pub(super) fn value(x: i32) -> i32 {
    x + STEP
}
