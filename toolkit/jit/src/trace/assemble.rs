//! Copies a region out of the trace graph, in the form that the optimiser takes.
//!
//! A guard whose other path has been traced becomes a branch. A node with one way in becomes part
//! of the block before it. Any other gets all that it needs as parameters, since a region can start
//! in the middle of an inlined call and then come round to the call again.

use super::{SiteId, TraceGraph};
use crate::opt::Recipe;
use crate::params::MAX_REGION;
use crate::region::Entries;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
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

/// How far a region goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// Up to the nodes that have code of their own.
    Least,
    /// Also through those of them that lead back to its start.
    Cycles,
}

/// The nodes of a region, each with the nodes that it can go on to.
#[derive(Default)]
pub(crate) struct Survey {
    successors: FxHashMap<BlockId, Vec<BlockId>>,
    /// In unoptimised instructions.
    pub size: usize,
}

impl TraceGraph {
    fn bridge(&self, op: Op) -> Option<BlockId> {
        let (Op::Guard(_, site) | Op::Exit(site)) = op else { return None };
        self.sites[SiteId::from_raw(site)].bridge
    }

    fn first_block(&self, origin: Origin) -> BlockId {
        match origin {
            Origin::Node(node) => node,
            Origin::Bridge(site, _) => {
                self.sites[site].bridge.expect("a bridge is traced before it is compiled")
            }
        }
    }

    pub fn survey(&self, origin: Origin, extent: Extent, entries: &Entries) -> Survey {
        let first = self.first_block(origin);
        let has_code = |node: BlockId| {
            self.nodes[&node].entry.is_some_and(|entry| entries[entry].has_or_awaits_code())
        };
        if extent == Extent::Least {
            return self.explore(first, &has_code, &has_code);
        }
        let everything = self.explore(first, &has_code, &|_| false);
        let mut predecessors: FxHashMap<BlockId, Vec<BlockId>> = FxHashMap::default();
        for (&node, successors) in &everything.successors {
            successors.iter().for_each(|&next| predecessors.entry(next).or_default().push(node));
        }
        let (mut leads_back, mut pending) = (FxHashSet::default(), vec![first]);
        while let Some(node) = pending.pop() {
            pending.extend(
                predecessors
                    .get(&node)
                    .into_iter()
                    .flatten()
                    .filter(|&&before| leads_back.insert(before)),
            );
        }
        self.explore(first, &has_code, &|node| has_code(node) && !leads_back.contains(&node))
    }

    /// Nodes that have code come last, so a region that runs out of room tends to end at them.
    fn explore(
        &self,
        first: BlockId,
        has_code: &dyn Fn(BlockId) -> bool,
        stops: &dyn Fn(BlockId) -> bool,
    ) -> Survey {
        let (mut survey, mut queue) = (Survey::default(), VecDeque::from([first]));
        while let Some(node) = queue.pop_front() {
            let can_end = node != first && self.nodes[&node].entry.is_some();
            let limit = if can_end && has_code(node) { MAX_REGION } else { 2 * MAX_REGION };
            if survey.successors.contains_key(&node)
                || (can_end && (stops(node) || survey.size > limit))
            {
                continue;
            }
            let (mut successors, mut blocks) = (Vec::new(), vec![node]);
            while let Some(block) = blocks.pop().map(|block| &self.code.graph.blocks[block]) {
                survey.size += block.insts.len() + 1;
                blocks.extend(block.insts.iter().filter_map(|inst| self.bridge(inst.op)));
                successors.extend(block.successors());
            }
            for &next in &successors {
                if has_code(next) { queue.push_back(next) } else { queue.push_front(next) }
            }
            survey.successors.insert(node, successors);
        }
        survey
    }

    pub fn assemble(&self, origin: Origin, survey: &Survey, entries: &Entries) -> Code {
        let mut ways_in: FxHashMap<BlockId, usize> = FxHashMap::default();
        survey
            .successors
            .values()
            .flatten()
            .for_each(|&node| *ways_in.entry(node).or_default() += 1);
        let (out, renamed, merges, pending) = Default::default();
        let mut assembler =
            Assembler { graph: self, survey, entries, ways_in, out, renamed, merges, pending };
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
    ways_in: FxHashMap<BlockId, usize>,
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
                *self.ways_in.entry(node).or_default() += 1;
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
        if let Some(entry) = node.entry.filter(|_| !self.survey.successors.contains_key(&to)) {
            args.insert_many(
                0,
                self.entries[entry].greens.iter().map(|&green| self.out.word(green)),
            );
            self.out.push(from, Op::Continue(entry), &args, &[], span);
            return;
        }
        let inputs = || graph.code.graph.blocks[to].params.iter().chain(&node.free).copied();
        args.extend(self.rename(&node.free));
        if self.ways_in[&to] == 1 && !node.is_header {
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
