//! Clean-ups that keep a graph's meaning.

use super::{BlockId, Dialect, ENTRY, Flow, Graph, Inst, Var};
use index_vec::{IndexVec, index_vec};

impl<O: Dialect> Graph<O> {
    /// Drops unreachable blocks and numbers the rest in reverse postorder. Returns each block's
    /// old number.
    pub fn sort_blocks(&mut self) -> Vec<BlockId> {
        let order = self.reverse_postorder();
        self.reorder_blocks(&order);
        order
    }

    /// Keeps the blocks of `order`, which must hold every target of their edges, in that order.
    pub fn reorder_blocks(&mut self, order: &[BlockId]) {
        let mut renamed = index_vec![ENTRY; self.blocks.len()];
        order.iter().enumerate().for_each(|(new, &old)| renamed[old] = BlockId::new(new));
        let mut old: IndexVec<BlockId, _> = self.blocks.drain(..).map(Some).collect();
        self.blocks.extend(order.iter().filter_map(|&block| old[block].take()));
        for edge in self.blocks.iter_mut().flat_map(|block| &mut block.end.edges) {
            edge.target = renamed[edge.target];
        }
    }

    /// Replaces each parameter that only ever receives one value with that value.
    pub fn remove_trivial_params(&mut self) {
        let incoming = self.incoming();
        let mut replaced: Vec<Option<Var>> = vec![None; self.var_count];
        let resolve = |replaced: &mut [Option<Var>], start: Var| {
            let mut var = start;
            while let Some(next) = (!var.is_pooled()).then(|| replaced[var.index()]).flatten() {
                var = next;
            }
            if var != start {
                replaced[start.index()] = Some(var);
            }
            var
        };
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &param in self.blocks.iter().skip(1).flat_map(|block| &block.params) {
                if replaced[param.index()].is_some() {
                    continue;
                }
                let values = incoming[param.index()].iter().map(|&v| resolve(&mut replaced, v));
                let mut others = values.filter(|&value| value != param);
                if let Some(only) = others.next().filter(|&first| others.all(|v| v == first)) {
                    replaced[param.index()] = Some(only);
                    changed = true;
                }
            }
        }
        self.retain_params(|param| replaced[param.index()].is_none());
        for var in self.blocks.iter_mut().flat_map(|block| block.uses_mut()) {
            *var = resolve(&mut replaced, *var);
        }
    }

    /// Drops the parameters and instructions that nothing needs. `needed` picks the instructions
    /// that stay even if their results are unused.
    pub fn remove_dead_code(&mut self, needed: impl Fn(&Inst<O>) -> bool) {
        let mut inputs = self.incoming();
        let mut pending = Vec::new();
        for block in &self.blocks {
            pending.extend(&block.end.args);
            for inst in &block.insts {
                if needed(inst) {
                    pending.extend(&inst.args);
                }
                inst.results.iter().for_each(|var| inputs[var.index()] = inst.args.clone());
            }
        }
        pending.extend(self.params());
        let mut live = vec![false; self.var_count];
        while let Some(var) = pending.pop() {
            let var: Var = var;
            if !var.is_pooled() && !std::mem::replace(&mut live[var.index()], true) {
                pending.extend(&inputs[var.index()]);
            }
        }
        self.retain_params(|param| live[param.index()]);
        for block in &mut self.blocks {
            block.insts.retain(|inst| needed(inst) || inst.results.iter().any(|v| live[v.index()]));
        }
    }

    /// Appends each block to the one before it if a plain jump is the only way in, then
    /// [sorts](Graph::sort_blocks) the blocks. Every block must be reachable.
    pub fn merge_straight_blocks(&mut self) {
        let predecessors = self.predecessors();
        for block in self.reverse_postorder() {
            while let Flow::Jump = self.blocks[block].end.flow {
                let next = self.blocks[block].end.edges[0].target;
                if next == ENTRY
                    || predecessors[next].len() != 1
                    || !self.blocks[next].params.is_empty()
                {
                    break;
                }
                let absorbed = &mut self.blocks[next];
                let dead = super::Terminator::unreachable(absorbed.end.span);
                let end = std::mem::replace(&mut absorbed.end, dead);
                let insts = std::mem::take(&mut absorbed.insts);
                self.blocks[block].insts.extend(insts);
                self.blocks[block].end = end;
            }
        }
        self.sort_blocks();
    }

    /// For each block parameter, the values that edges pass to it.
    pub fn incoming(&self) -> Vec<super::Vars> {
        let mut incoming = vec![super::Vars::new(); self.var_count];
        for edge in self.blocks.iter().flat_map(|block| &block.end.edges) {
            for (param, &arg) in self.blocks[edge.target].params.iter().zip(&edge.args) {
                incoming[param.index()].push(arg);
            }
        }
        incoming
    }

    fn retain_params(&mut self, keep: impl Fn(Var) -> bool) {
        for id in self.blocks.indices() {
            let mut edges = std::mem::take(&mut self.blocks[id].end.edges);
            for edge in &mut edges {
                let mut params = self.blocks[edge.target].params.iter();
                edge.args.retain(|_| params.next().is_some_and(|&param| keep(param)));
            }
            self.blocks[id].end.edges = edges;
        }
        self.blocks.iter_mut().for_each(|block| block.params.retain(|param| keep(*param)));
    }
}
