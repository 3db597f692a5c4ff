//! Makes narrowing explicit: after a test succeeds, the tested value gets a new variable.

use rustc_hash::{FxHashMap, FxHashSet};
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{
    Block, BlockId, Dialect, ENTRY, Edge, Flow, Graph, Inst, Terminator, Var,
};
use tracewright_ir::{Case, FlowGraph, Op, Prim, Type};

/// An untyped operation, or the narrowing of its operand.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step<'a> {
    Op(&'a Op),
    Instance(&'a Type),
    Variant(&'a str),
    NotNull,
}

impl Dialect for Step<'_> {
    type Case = Case;
}

pub(crate) struct Narrowed<'a> {
    /// Its blocks are sorted, and the [`orphans`] come last.
    pub graph: Graph<Step<'a>>,
    pub names: FxHashMap<Var, (String, Span)>,
    /// How many of the blocks are not orphans.
    pub connected: usize,
}

/// The blocks that no path leads to, if their author wrote them and so gave them labels.
pub(crate) fn orphans(flow: &FlowGraph) -> Vec<BlockId> {
    let connected = FxHashSet::from_iter(flow.graph.reverse_postorder());
    let orphans: Vec<_> =
        flow.graph.blocks.indices().filter(|id| !connected.contains(id)).collect();
    if orphans.iter().all(|id| flow.labels.contains_key(id)) { orphans } else { Vec::new() }
}

fn step(inst: &Inst<Op>) -> Inst<Step<'_>> {
    let (args, results) = (inst.args.clone(), inst.results.clone());
    Inst { op: Step::Op(&inst.op), args, results, span: inst.span }
}

pub(crate) fn narrow(flow: &FlowGraph) -> Narrowed<'_> {
    let definitions: FxHashMap<Var, &Inst<Op>> =
        flow.graph.insts().map(|inst| (inst.results[0], inst)).collect();
    // What follows for some value if `condition` is `outcome`.
    let implied = |mut condition: Var, mut outcome: bool| loop {
        let inst = definitions.get(&condition)?;
        match (&inst.op, outcome) {
            (Op::Prim(Prim::Not), _) => (condition, outcome) = (inst.args[0], !outcome),
            (Op::IsInstance(class), true) => return Some((inst.args[0], Step::Instance(class))),
            (Op::IsVariant(name), true) => return Some((inst.args[0], Step::Variant(name))),
            (Op::IsNull, false) => return Some((inst.args[0], Step::NotNull)),
            _ => return None,
        }
    };
    let mut graph = Graph { var_count: flow.graph.var_count, ..Graph::default() };
    flow.graph.blocks.iter().for_each(|_| _ = graph.new_block());
    let narrowing = |graph: &mut Graph<_>, (value, op), span| Inst {
        op,
        args: [value][..].into(),
        results: [graph.new_var()][..].into(),
        span,
    };
    for id in flow.graph.reverse_postorder() {
        let block = &flow.graph.blocks[id];
        let mut insts = Vec::new();
        for inst @ Inst { op, args, span, .. } in &block.insts {
            insts.push(step(inst));
            if let Op::Assert(_) = op {
                insts.extend(implied(args[0], true).map(|test| narrowing(&mut graph, test, *span)));
            }
        }
        let mut end = block.end.clone();
        for (number, edge) in end.edges.iter_mut().enumerate() {
            let test = match &block.end.flow {
                Flow::Branch => implied(end.args[0], number == 0),
                Flow::Switch(cases) => match cases.get(number) {
                    Some(Case::Variant(name)) => Some((end.args[0], Step::Variant(name))),
                    _ => None,
                },
                _ => None,
            };
            if let Some(test) = test {
                let insts = vec![narrowing(&mut graph, test, end.span)];
                let jump = Terminator::jump(edge.clone(), end.span);
                *edge = Edge::from(graph.blocks.push(Block {
                    params: [][..].into(),
                    insts,
                    end: jump,
                }));
            }
        }
        graph.blocks[id] = Block { params: block.params.clone(), insts, end };
    }
    let mut order = graph.reverse_postorder();
    let connected = order.len();
    for id in orphans(flow) {
        let Block { params, insts, end } = &flow.graph.blocks[id];
        let insts = insts.iter().map(step).collect();
        graph.blocks[id] = Block { params: params.clone(), insts, end: end.clone() };
        order.push(id);
    }
    graph.reorder_blocks(&order);
    let mut narrowed = Narrowed { graph, names: flow.names.clone(), connected };
    narrowed.rename_uses();
    narrowed
}

impl Narrowed<'_> {
    /// Makes each use refer to the nearest narrowing of its variable that dominates it.
    fn rename_uses(&mut self) {
        let dominators = self.graph.dominators();
        let mut versions: FxHashMap<Var, Vec<(BlockId, Var)>> = FxHashMap::default();
        for &id in dominators.dominated(ENTRY) {
            let rename = |versions: &mut FxHashMap<Var, Vec<(BlockId, Var)>>, var: &mut Var| {
                if let Some(stack) = versions.get_mut(var) {
                    while stack.pop_if(|(home, _)| !dominators.dominates(*home, id)).is_some() {}
                    *var = stack.last().map_or(*var, |version| version.1);
                }
            };
            let block = &mut self.graph.blocks[id];
            for inst in &mut block.insts {
                let original = inst.args.first().copied();
                inst.args.iter_mut().for_each(|arg| rename(&mut versions, arg));
                if let Some(original) = original.filter(|_| !matches!(inst.op, Step::Op(_))) {
                    versions.entry(original).or_default().push((id, inst.results[0]));
                    if let Some((name, _)) = self.names.get(&original) {
                        self.names.insert(inst.results[0], (name.clone(), inst.span));
                    }
                }
            }
            let passed = block.end.edges.iter_mut().flat_map(|edge| &mut edge.args);
            block.end.args.iter_mut().chain(passed).for_each(|arg| rename(&mut versions, arg));
        }
    }
}
