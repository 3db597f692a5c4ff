//! Makes a failing case smaller, for as long as it stays valid and fails in the same tier.

use super::{Case, Checker, Difference};
use tracewright_ir::graph::{BlockId, ENTRY, Flow, Terminator, Var};
use tracewright_ir::jitcode::{Access, Code, Op};

impl Checker<'_> {
    pub(super) fn shrink(&mut self, case: &Case, mut difference: Difference) -> (Case, Difference) {
        let rows = Vec::from_iter(case.rows.get(difference.row).cloned());
        let (mut case, mut next, mut untried) = (Case { code: case.code.clone(), rows }, 0, true);
        loop {
            let edits = edits(&case.code);
            let Some(edit) = edits.get(next) else {
                if !std::mem::take(&mut untried) {
                    return (case, difference);
                }
                next = 0;
                continue;
            };
            let mut smaller = case.clone();
            edit.apply(&mut smaller.code);
            match self.compare(&smaller, difference.tier) {
                Err(found) if found.tier == difference.tier => {
                    (case, difference, untried) = (smaller, found, true);
                }
                _ => next += 1,
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Edit {
    /// Turns a branch into a jump along this edge.
    Decide(BlockId, usize),
    /// Turns a guard into an exit.
    Cut(BlockId, usize),
    /// Drops an instruction. Its results become its first operand, or this number.
    Remove(BlockId, usize, Option<u64>),
    /// Drops an operand of a guard or an exit, or without an instruction, of a return.
    Forget(BlockId, Option<usize>, usize),
    /// Drops a parameter that nothing uses.
    Unpass(BlockId, usize),
}

fn edits(code: &Code) -> Vec<Edit> {
    let used: Vec<Var> = code.graph.blocks.iter().flat_map(|block| block.uses()).collect();
    let mut edits = Vec::new();
    for (id, block) in code.graph.blocks.iter_enumerated().rev() {
        match block.end.flow {
            Flow::Branch => edits.extend([0, 1].map(|edge| Edit::Decide(id, edge))),
            _ => edits.extend((0..block.end.args.len()).map(|arg| Edit::Forget(id, None, arg))),
        }
        for (at, inst) in block.insts.iter().enumerate().rev() {
            let forget =
                |first| (first..inst.args.len()).map(|arg| Edit::Forget(id, Some(at), arg));
            match (inst.op, inst.results.first().zip(inst.args.first())) {
                (Op::Exit(_) | Op::Continue(_), _) => edits.extend(forget(0)),
                (Op::Guard(..), _) => {
                    edits.extend([Edit::Cut(id, at), Edit::Remove(id, at, Some(0))]);
                    edits.extend(forget(1));
                }
                // The optimiser relies on these, although no run would miss them.
                (Op::LoopHeader, _) => {}
                (Op::Store(Access::CLASS | Access::REFERENCES), _) if !inst.args[0].is_pooled() => {
                }
                (_, pair) => {
                    edits.extend([0, 1].map(|number| Edit::Remove(id, at, Some(number))));
                    let fits = pair.is_some_and(|(&a, &b)| code.kind(a) == code.kind(b));
                    edits.extend(
                        (fits && inst.results.len() == 1).then_some(Edit::Remove(id, at, None)),
                    );
                }
            }
        }
        let unused = block.params.iter().enumerate().filter(|(_, param)| !used.contains(param));
        edits.extend(unused.filter(|_| id != ENTRY).map(|(at, _)| Edit::Unpass(id, at)));
    }
    edits
}

impl Edit {
    fn apply(self, code: &mut Code) {
        let blocks = &mut code.graph.blocks;
        match self {
            Edit::Decide(id, edge) => {
                let end = &mut blocks[id].end;
                *end = Terminator::jump(end.edges[edge].clone(), end.span);
            }
            Edit::Cut(id, at) => {
                let block = &mut blocks[id];
                block.insts.truncate(at + 1);
                if let Op::Guard(_, number) = block.insts[at].op {
                    block.insts[at].op = Op::Exit(number);
                    block.insts[at].args.remove(0);
                }
                block.end = Terminator::unreachable(block.end.span);
            }
            Edit::Remove(id, at, number) => {
                let inst = blocks[id].insts.remove(at);
                for &result in &inst.results {
                    let kind = code.kind(result);
                    let other =
                        number.map_or_else(|| inst.args[0], |bits| code.constant(bits, kind));
                    if number.is_some() && matches!(inst.op, Op::New(_) | Op::NewArray(_)) {
                        // Its initialisers go with it.
                        code.graph.blocks[id].insts.retain(|inst| {
                            !matches!(inst.op, Op::Store(_) | Op::Fill(_)) || inst.args[0] != result
                        });
                    }
                    let uses = code.graph.blocks.iter_mut().flat_map(|block| block.uses_mut());
                    uses.filter(|var| **var == result).for_each(|var| *var = other);
                }
            }
            Edit::Forget(id, Some(at), arg) => _ = blocks[id].insts[at].args.remove(arg),
            Edit::Forget(id, None, arg) => _ = blocks[id].end.args.remove(arg),
            Edit::Unpass(id, at) => {
                blocks[id].params.remove(at);
                let edges = blocks.iter_mut().flat_map(|block| &mut block.end.edges);
                edges.filter(|edge| edge.target == id).for_each(|edge| _ = edge.args.remove(at));
            }
        }
        code.graph.sort_blocks();
    }
}
