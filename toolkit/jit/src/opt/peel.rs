//! Loop peeling: which blocks get a second version for the iterations after the first.
//!
//! What the first iteration has checked, loaded and computed is then known in the others, and stays
//! known if it still holds when they come round. No separate pass need hoist it.
//!
//! A loop here is the cycles through one `loop_header` that pass no other. That finds the inner loop
//! of a nest even when the region starts there, and does not need the graph to be reducible.

use crate::params::MAX_PEELED;
use rustc_hash::{FxHashMap, FxHashSet};
use tracewright_ir::graph::BlockId;
use tracewright_ir::jitcode::{Code, Op};

pub(super) struct Loops {
    /// The blocks of each header's loop; none if it is not peeled.
    bodies: FxHashMap<BlockId, FxHashSet<BlockId>>,
}

impl Loops {
    pub fn of(code: &Code) -> Loops {
        let (blocks, predecessors) = (&code.graph.blocks, code.graph.predecessors());
        let is_header = |block: BlockId| {
            blocks[block].insts.first().is_some_and(|first| first.op == Op::LoopHeader)
        };
        let reach = |header: BlockId, next: &dyn Fn(BlockId) -> Vec<BlockId>| {
            let (mut seen, mut pending) = (FxHashSet::default(), next(header));
            while let Some(block) = pending.pop() {
                if (block == header || !is_header(block)) && seen.insert(block) {
                    pending.extend(next(block));
                }
            }
            seen
        };
        let bodies = blocks.indices().filter(|&block| is_header(block)).map(|header| {
            let ahead = reach(header, &|block| blocks[block].successors().collect());
            let body = reach(header, &|block| {
                predecessors[block]
                    .iter()
                    .copied()
                    .filter(|before| ahead.contains(before))
                    .collect()
            });
            let size: usize = body.iter().map(|&block| blocks[block].insts.len()).sum();
            let branches = body.iter().filter(|&&block| blocks[block].end.edges.len() > 1).count();
            (
                header,
                if size * (1 + branches / 4) <= MAX_PEELED { body } else { FxHashSet::default() },
            )
        });
        Loops { bodies: bodies.collect() }
    }

    pub fn is_header(&self, block: BlockId) -> bool {
        self.bodies.contains_key(&block)
    }

    /// The loop that is repeating after this edge, given the one that was before it.
    pub fn after_edge(
        &self,
        repeating: Option<BlockId>,
        from: BlockId,
        to: BlockId,
    ) -> Option<BlockId> {
        match self.bodies.get(&to) {
            Some(body) => body.contains(&from).then_some(to),
            None => repeating.filter(|header| self.bodies[header].contains(&to)),
        }
    }
}
