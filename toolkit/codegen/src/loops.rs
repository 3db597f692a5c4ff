//! Finds the loops whose trip count can be a constant to the tracer, which then unrolls them.
//!
//! This only steers the tracer. A loop that it enters and can't unroll becomes a loop in the trace.

use rustc_hash::{FxHashMap, FxHashSet};
use tracewright_ir::graph::{BlockId, ENTRY, Flow, Inst, Var, Vars};
use tracewright_ir::jitcode::{Code, Loop, Op, RoutineId};

struct Slicer<'a> {
    homes: FxHashMap<Var, (BlockId, Option<&'a Inst<Op>>)>,
    incoming: Vec<Vars>,
    /// Whether a call with constant arguments may give a constant.
    may_fold: &'a dyn Fn(RoutineId) -> bool,
}

impl Slicer<'_> {
    /// What `roots` are computed from: the parameters of `start`, and variables from outside
    /// `inside`. Nothing if something on the way is never a constant.
    fn inputs(
        &self,
        mut roots: Vec<Var>,
        start: BlockId,
        inside: &dyn Fn(BlockId) -> bool,
    ) -> Option<Vec<Var>> {
        let (mut seen, mut inputs) = (FxHashSet::default(), Vec::new());
        while let Some(var) = roots.pop() {
            let Some(&(home, inst)) = self.homes.get(&var).filter(|_| seen.insert(var)) else {
                continue;
            };
            match inst.map(|inst| (inst.op, &inst.args)) {
                _ if !inside(home) => inputs.push(var),
                None => {
                    inputs.extend((home == start).then_some(var));
                    let is_inside =
                        |arg: &&Var| self.homes.get(arg).is_some_and(|home| inside(home.0));
                    roots.extend(
                        self.incoming[var.index()]
                            .iter()
                            .filter(|arg| home != start || is_inside(arg)),
                    );
                }
                Some((Op::Promote, _)) => {}
                Some((
                    Op::Prim(..) | Op::Convert(..) | Op::Box(_) | Op::Unbox(_) | Op::Tag,
                    args,
                )) => roots.extend(args),
                Some((Op::Load(access), args)) if access.is_immutable() => roots.extend(args),
                Some((Op::Call(callee), args)) if (self.may_fold)(callee) => roots.extend(args),
                Some(_) => return None,
            }
        }
        inputs.sort_unstable();
        Some(inputs)
    }
}

/// The loops of `code`, and the parameters that must be constants for all of them to unroll.
pub(crate) fn analyse(
    code: &Code,
    may_fold: &dyn Fn(RoutineId) -> bool,
) -> (Vec<Loop>, Option<Vec<u32>>) {
    let graph = &code.graph;
    let predecessors = graph.predecessors();
    let is_header = |&block: &BlockId| {
        block != ENTRY && predecessors[block].iter().any(|&source| source >= block)
    };
    let headers: Vec<_> = graph.blocks.indices().filter(is_header).collect();
    if headers.is_empty() {
        return (Vec::new(), Some(Vec::new()));
    }
    let mut homes = FxHashMap::default();
    for (id, block) in graph.blocks.iter_enumerated() {
        homes.extend(block.params.iter().map(|&param| (param, (id, None))));
        homes.extend(
            block
                .insts
                .iter()
                .flat_map(|inst| inst.results.iter().map(move |&var| (var, (id, Some(inst))))),
        );
    }
    let (slicer, dominators) =
        (Slicer { homes, incoming: graph.incoming(), may_fold }, graph.dominators());
    let loops = headers.into_iter().map(|header| {
        let body = graph.loop_body(header, &predecessors);
        let inside = |block: BlockId| body.binary_search(&block).is_ok();
        // The first test that each iteration passes and that can end the loop in the normal way.
        let tests = body.iter().filter(|&&id| {
            let block = &graph.blocks[id];
            let leaves = |next: BlockId| {
                !inside(next) && !matches!(graph.blocks[next].end.flow, Flow::Panic(_))
            };
            let mut latches = predecessors[header].iter().filter(|&&latch| latch >= header);
            block.end.flow == Flow::Branch
                && block.successors().any(leaves)
                && latches.all(|&latch| dominators.dominates(id, latch))
        });
        let mut controls = tests
            .filter_map(|&id| slicer.inputs(graph.blocks[id].end.args.to_vec(), header, &inside));
        Loop { header, unroll_if: controls.next() }
    });
    let loops: Vec<Loop> = loops.collect();
    let controls: Option<Vec<Vec<Var>>> = loops.iter().map(|each| each.unroll_if.clone()).collect();
    let params = controls.and_then(|controls| slicer.inputs(controls.concat(), ENTRY, &|_| true));
    let position =
        |var: &Var| graph.params().iter().position(|param| param == var).map(|at| at as u32);
    (loops, params.map(|params| params.iter().filter_map(position).collect()))
}
