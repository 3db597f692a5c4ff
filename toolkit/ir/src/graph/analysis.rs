//! Block order, predecessors, dominators and loops.

use super::{BlockId, Dialect, ENTRY, Graph};
use index_vec::{IndexVec, index_vec};
use petgraph::graph::{DiGraph, NodeIndex};

impl<O: Dialect> Graph<O> {
    /// The reachable blocks in reverse postorder: an edge that does not go forward closes a loop.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut seen = index_vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut stack = vec![(ENTRY, self.blocks[ENTRY].successors())];
        seen[ENTRY] = true;
        while let Some((block, rest)) = stack.last_mut() {
            match rest.next_back() {
                Some(next) if std::mem::replace(&mut seen[next], true) => {}
                Some(next) => stack.push((next, self.blocks[next].successors())),
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();
        order
    }

    /// For each block, the source of each edge into it.
    pub fn predecessors(&self) -> IndexVec<BlockId, Vec<BlockId>> {
        let mut sources = index_vec![Vec::new(); self.blocks.len()];
        for (id, block) in self.blocks.iter_enumerated() {
            block.successors().for_each(|target| sources[target].push(id));
        }
        sources
    }

    /// The blocks of the loop that starts at `header`, in a graph whose blocks are
    /// [sorted](Graph::sort_blocks). Empty if no edge comes back to it.
    pub fn loop_body(
        &self,
        header: BlockId,
        predecessors: &IndexVec<BlockId, Vec<BlockId>>,
    ) -> Vec<BlockId> {
        let mut body = rustc_hash::FxHashSet::default();
        let mut pending = predecessors[header].clone();
        while let Some(block) = pending.pop() {
            if block >= header && body.insert(block) && block != header {
                pending.extend(&predecessors[block]);
            }
        }
        if !body.is_empty() {
            body.insert(header);
        }
        let mut body = Vec::from_iter(body);
        body.sort_unstable();
        body
    }

    /// Which blocks lie on every path to which.
    pub fn dominators(&self) -> Dominators {
        let node = |block: BlockId| NodeIndex::new(block.index());
        let mut graph = DiGraph::<(), ()>::with_capacity(self.blocks.len(), self.blocks.len());
        self.blocks.iter().for_each(|_| _ = graph.add_node(()));
        for (id, block) in self.blocks.iter_enumerated() {
            block.successors().for_each(|target| _ = graph.add_edge(node(id), node(target), ()));
        }
        let tree = petgraph::algo::dominators::simple_fast(&graph, node(ENTRY));
        let mut children = index_vec![Vec::new(); self.blocks.len()];
        for block in self.blocks.indices() {
            if let Some(parent) = tree.immediate_dominator(node(block)) {
                children[BlockId::new(parent.index())].push(block);
            }
        }
        let mut subtrees = index_vec![0..0; self.blocks.len()];
        let mut preorder = Vec::new();
        let mut stack = vec![(ENTRY, true)];
        while let Some((block, entering)) = stack.pop() {
            if entering {
                subtrees[block].start = preorder.len();
                preorder.push(block);
                stack.push((block, false));
                stack.extend(children[block].iter().map(|&child| (child, true)));
            } else {
                subtrees[block].end = preorder.len();
            }
        }
        Dominators { subtrees, preorder }
    }
}

/// The dominator tree of a graph's reachable blocks.
pub struct Dominators {
    subtrees: IndexVec<BlockId, std::ops::Range<usize>>,
    preorder: Vec<BlockId>,
}

impl Dominators {
    /// Whether every path to `later` passes `earlier`. A block dominates itself.
    pub fn dominates(&self, earlier: BlockId, later: BlockId) -> bool {
        self.is_reachable(later) && self.subtrees[earlier].contains(&self.subtrees[later].start)
    }

    /// Whether any path leads to `block`.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        !self.subtrees[block].is_empty()
    }

    /// The blocks that `block` dominates, each before those that it dominates in turn.
    pub fn dominated(&self, block: BlockId) -> &[BlockId] {
        &self.preorder[self.subtrees[block].clone()]
    }
}
