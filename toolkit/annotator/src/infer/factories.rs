//! Finds the generic functions that may return a container whose item type is left to the caller.
//!
//! Calls with equal argument types share a specialisation. Calls of these must not: each is an
//! allocation site of its own, so that one `new_list()` can hold integers and the next strings.

use super::declared::is_closed;
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use tracewright_ir::{FuncId, Op, Program, short_name};

pub(super) fn find(program: &Program) -> IndexVec<FuncId, bool> {
    let mut callers: FxHashMap<&str, Vec<FuncId>> = FxHashMap::default();
    let mut pending = Vec::new();
    for (id, function) in program.functions.iter_enumerated() {
        if !function.flags.generic || is_closed(program, &function.result.ty) {
            continue;
        }
        for inst in function.flow().iter().flat_map(|flow| flow.graph.insts()) {
            match &inst.op {
                Op::New { class: ty, .. } | Op::Make { ty, .. } if !is_closed(program, ty) => {
                    pending.push(id)
                }
                Op::NewArray(_) => pending.push(id),
                op @ (Op::Call(..) | Op::CallMethod(..)) => {
                    let callee = short_name(op.subject(program).unwrap_or_default());
                    callers.entry(callee).or_default().push(id);
                }
                _ => {}
            }
        }
    }
    let mut factories = index_vec![false; program.functions.len()];
    while let Some(id) = pending.pop() {
        factories[id] = true;
        pending.extend(callers.remove(short_name(&program.functions[id].name)).unwrap_or_default());
    }
    factories
}
