//! Copies a region out of the trace graph, in the form that the optimiser takes.
//!
//! A guard whose other path has been traced becomes a branch. A node with one way in becomes part
//! of the block before it. Any other gets all that it needs as parameters, since a region can start
//! in the middle of an inlined call and then come round to the call again.

use super::{SiteId, Survey, TraceGraph};
use crate::opt::Recipe;
use crate::region::Entries;
use rustc_hash::FxHashMap;
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{BlockId, Edge, Flow, Inst, Terminator, Var, Vars};
use tracewright_ir::jitcode::{Code, Kind, Op};
use tracewright_ir::{Prim, Scalar};

/// Where a region starts.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// At this node, with the portal's parameters.
    Node(BlockId),
    /// On the other path of a site, with the inputs of an exit's recipe.
    Bridge(SiteId, &'a Recipe),
}

impl TraceGraph {
    fn bridge(&self, op: Op) -> Option<BlockId> {
        let (Op::Guard(_, site) | Op::Exit(site)) = op else { return None };
        self.sites[SiteId::from_raw(site)].bridge
    }

    /// The nodes that the blocks from `first` on jump to.
    pub(super) fn targets(&self, first: BlockId) -> Vec<BlockId> {
        let (mut targets, mut blocks) = (Vec::new(), vec![first]);
        while let Some(block) = blocks.pop().map(|block| &self.code.graph.blocks[block]) {
            blocks.extend(block.insts.iter().filter_map(|inst| self.bridge(inst.op)));
            targets.extend(block.successors());
        }
        targets
    }

    pub(super) fn first_block(&self, origin: Origin) -> BlockId {
        match origin {
            Origin::Node(node) => node,
            Origin::Bridge(site, _) => {
                self.sites[site].bridge.expect("a bridge is traced before it is compiled")
            }
        }
    }

    pub fn assemble(&self, origin: Origin, survey: &Survey, entries: &Entries) -> Code {
        let (out, renamed, merges, pending) = Default::default();
        let mut assembler =
            Assembler { graph: self, survey, entries, out, renamed, merges, pending };
        assembler.start(origin);
        while let Some((source, target, bindings)) = assembler.pending.pop() {
            assembler.renamed.extend(bindings);
            assembler.copy(source, target);
        }
        assembler.out
    }
}

type Bindings = Vec<(Var, Var)>;

struct Assembler<'a> {
    graph: &'a TraceGraph,
    survey: &'a Survey,
    entries: &'a Entries,
    out: Code,
    renamed: FxHashMap<Var, Var>,
    /// The blocks made for nodes that have their own.
    merges: FxHashMap<BlockId, BlockId>,
    /// Blocks of the trace graph, where their copy goes, and the variables that they start with.
    pending: Vec<(BlockId, BlockId, Bindings)>,
}

impl Assembler<'_> {
    fn start(&mut self, origin: Origin) {
        let (graph, entry, first) =
            (self.graph, self.out.graph.new_block(), self.graph.first_block(origin));
        match origin {
            Origin::Node(node) => {
                let greens =
                    graph.nodes[&node].entry.map_or(0, |entry| self.entries[entry].greens.len());
                (0..greens).for_each(|_| _ = self.out.new_param(entry, Kind::Word));
                let params = graph.code.graph.blocks[node].params.iter();
                let args: Vars = params
                    .map(|&param| self.out.new_param(entry, graph.code.kind(param)))
                    .collect();
                self.jump(entry, node, args);
            }
            Origin::Bridge(site, recipe) => {
                let values = recipe.replay(&mut self.out, entry);
                self.pending.push((
                    first,
                    entry,
                    graph.variables(Some(graph.sites[site].state)).zip(values).collect(),
                ));
            }
        }
    }

    fn rename(&mut self, vars: &[Var]) -> Vars {
        let code = &self.graph.code;
        vars.iter()
            .map(|&var| {
                code.value(var).map_or_else(
                    || self.renamed[&var],
                    |bits| self.out.constant(bits, code.kind(var)),
                )
            })
            .collect()
    }

    fn copy(&mut self, source: BlockId, mut target: BlockId) {
        let (graph, block) = (self.graph, &self.graph.code.graph.blocks[source]);
        for Inst { op, args: original, results, span } in &block.insts {
            let args = self.rename(original);
            let bindings = |skipped: usize| {
                original.iter().copied().zip(args.iter().copied()).skip(skipped).collect()
            };
            match (*op, graph.bridge(*op)) {
                (Op::Guard(range, _), Some(bridge)) => {
                    let operands = [args[0], self.out.word(range.min as u64)];
                    let holds = self.out.push(
                        target,
                        Op::Prim(Prim::Eq, Scalar::I64),
                        &operands,
                        &[Kind::Word],
                        *span,
                    );
                    let [passed, failed] = [(); 2].map(|()| self.out.graph.new_block());
                    self.out.graph.blocks[target].end = Terminator::new(
                        Flow::Branch,
                        &holds,
                        vec![passed.into(), failed.into()],
                        *span,
                    );
                    self.pending.push((bridge, failed, bindings(1)));
                    target = passed;
                }
                (_, Some(bridge)) => return self.pending.push((bridge, target, bindings(0))),
                (op, None) => {
                    let kinds: Vec<_> = results.iter().map(|&var| graph.code.kind(var)).collect();
                    self.renamed.extend(
                        results
                            .iter()
                            .copied()
                            .zip(self.out.push(target, op, &args, &kinds, *span)),
                    );
                }
            }
        }
        match block.end.edges.first() {
            Some(edge) => {
                let args = self.rename(&edge.args);
                self.jump(target, edge.target, args);
            }
            None => {
                self.out.graph.blocks[target].end =
                    Terminator { args: self.rename(&block.end.args), ..block.end.clone() }
            }
        }
    }

    fn jump(&mut self, from: BlockId, to: BlockId, mut args: Vars) {
        let (graph, node, span) = (self.graph, &self.graph.nodes[&to], Span::default());
        if let Some(entry) = node.entry.filter(|_| !self.survey.ways_in.contains_key(&to)) {
            args.insert_many(
                0,
                self.entries[entry].greens.iter().map(|&green| self.out.word(green)),
            );
            self.out.push(from, Op::Continue(entry), &args, &[], span);
            return;
        }
        let inputs = || graph.code.graph.blocks[to].params.iter().chain(&node.free).copied();
        args.extend(self.rename(&node.free));
        if self.survey.ways_in[&to] == 1 && !node.is_header {
            return self.pending.push((to, from, inputs().zip(args).collect()));
        }
        let target = *self.merges.entry(to).or_insert_with(|| {
            let block = self.out.graph.new_block();
            self.pending.push((
                to,
                block,
                inputs()
                    .map(|var| (var, self.out.new_param(block, graph.code.kind(var))))
                    .collect(),
            ));
            if node.is_header {
                self.out.push(block, Op::LoopHeader, &[], &[], span);
            }
            block
        });
        self.out.graph.blocks[from].end = Terminator::jump(Edge { target, args }, span);
    }
}
