//! Drops a store that the same block overwrites before anything can see it.

use super::heap::overlaps;
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Access, Code, Op};

/// How many later stores are kept in mind.
const WINDOW: usize = 64;

pub(super) fn remove(code: &mut Code) {
    for block in &mut code.graph.blocks {
        let mut overwritten: Vec<(Access, Var, Var)> = Vec::new();
        block.insts.reverse();
        block.insts.retain(|inst| {
            match inst.op {
                Op::Store(access) => {
                    let place = (access, inst.args[0], inst.args[1]);
                    if overwritten.contains(&place) {
                        return false;
                    } else if overwritten.len() == WINDOW {
                        overwritten.remove(0);
                    }
                    overwritten.push(place);
                }
                Op::Load(access) => overwritten.retain(|later| !overlaps(later.0, access)),
                op if op.is_removable() => {}
                // An exit or a call can see all memory.
                _ => overwritten.clear(),
            }
            true
        });
        block.insts.reverse();
    }
}
