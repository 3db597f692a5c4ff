//! Which variables are still needed where.

use super::{BlockId, Dialect, Graph, Var};
use index_vec::{IndexVec, index_vec};

/// The variables that are live into each block, not counting its parameters.
pub struct Liveness {
    live_in: IndexVec<BlockId, Vec<Var>>,
}

impl Liveness {
    /// Walks back from each use to its definition, so the cost is the size of the answer.
    pub fn of<O: Dialect>(graph: &Graph<O>) -> Liveness {
        let predecessors = graph.predecessors();
        let mut home = vec![None; graph.var_count];
        let mut uses = Vec::new();
        for (id, block) in graph.blocks.iter_enumerated() {
            block.defs().for_each(|var| home[var.index()] = Some(id));
        }
        for (id, block) in graph.blocks.iter_enumerated() {
            let foreign = block.uses().filter(|v| !v.is_pooled() && home[v.index()] != Some(id));
            uses.extend(foreign.map(|var| (var, id)));
        }
        uses.sort_unstable();
        let mut live_in: IndexVec<BlockId, Vec<Var>> = index_vec![Vec::new(); graph.blocks.len()];
        let mut pending = Vec::new();
        for (var, user) in uses {
            pending.push(user);
            while let Some(block) = pending.pop() {
                if home[var.index()] != Some(block) && live_in[block].last() != Some(&var) {
                    live_in[block].push(var);
                    pending.extend(&predecessors[block]);
                }
            }
        }
        Liveness { live_in }
    }

    /// The variables that `block` needs from earlier blocks, in order.
    pub fn live_in(&self, block: BlockId) -> &[Var] {
        &self.live_in[block]
    }

    /// The variables that are live just before instruction `index` of `block`, in order. The
    /// terminator counts as the last instruction.
    pub fn before<O: Dialect>(&self, graph: &Graph<O>, block: BlockId, index: usize) -> Vec<Var> {
        let block = &graph.blocks[block];
        let rest = &block.insts[index..];
        let mut live: Vec<Var> = rest.iter().flat_map(|inst| &inst.args).copied().collect();
        live.extend(block.end.uses());
        block.successors().for_each(|target| live.extend(&self.live_in[target]));
        let mut later: Vec<Var> = rest.iter().flat_map(|inst| &inst.results).copied().collect();
        later.sort_unstable();
        live.retain(|var| !var.is_pooled() && later.binary_search(var).is_err());
        live.sort_unstable();
        live.dedup();
        live
    }
}
