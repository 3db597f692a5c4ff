//! Replaces calls of `inline` functions with their bodies, so that each call has facts of its own.

use crate::typed::{Annotated, Body, InstanceId, Op};
use tracewright_diagnostics::Sources;
use tracewright_ir::graph::{Block, BlockId, Edge, Flow, Inst, Terminator, Var};

/// A larger function stays a call, which bounds the growth of the program.
const MAX_INLINED_VARS: usize = 400;

pub(crate) fn inline_calls(annotated: &mut Annotated, sources: &Sources) {
    let mut visited = index_vec::index_vec![false; annotated.instances.len()];
    for id in annotated.instances.indices() {
        expand(annotated, sources, id, &mut visited);
    }
}

fn expand(
    annotated: &mut Annotated,
    sources: &Sources,
    id: InstanceId,
    visited: &mut index_vec::IndexVec<InstanceId, bool>,
) {
    if std::mem::replace(&mut visited[id], true) {
        return;
    }
    // While the body is taken out, a recursive call finds none and stays a call.
    let Some(mut body) = annotated.instances[id].body.take() else { return };
    for block in body.graph.blocks.indices() {
        // From the back, so that splitting a block moves each instruction only once.
        for index in (0..body.graph.blocks[block].insts.len()).rev() {
            let Op::Call(callee) = body.graph.blocks[block].insts[index].op else { continue };
            if !annotated.function(callee).flags.inline {
                continue;
            }
            expand(annotated, sources, callee, visited);
            let is_portal =
                |body: &Body| body.graph.insts().any(|i| matches!(i.op, Op::MergePoint { .. }));
            let inlined = annotated.instances[callee].body.as_ref();
            if let Some(inlined) =
                inlined.filter(|b| b.graph.var_count <= MAX_INLINED_VARS && !is_portal(b))
            {
                splice(&mut body, block, index, inlined, sources);
            }
        }
    }
    body.graph.sort_blocks();
    body.graph.remove_dead_code(|_| true);
    annotated.instances[id].body = Some(body);
}

fn splice(body: &mut Body, block: BlockId, index: usize, inlined: &Body, sources: &Sources) {
    let (first_var, first_block) = (body.graph.var_count, body.graph.blocks.len() + 1);
    let caller = &mut body.graph.blocks[block];
    let rest = caller.insts.split_off(index + 1);
    let Some(Inst { args, results, span: call, .. }) = caller.insts.pop() else { return };
    let enter = Terminator::jump(BlockId::new(first_block).into(), call);
    let end = std::mem::replace(&mut caller.end, enter);
    let after = body.graph.blocks.push(Block { params: results, insts: rest, end });
    let params = inlined.graph.params();
    let shift = |var: &mut Var| {
        let argument = params.iter().position(|param| param == var).map(|at| args[at]);
        *var = argument.unwrap_or(Var::new(first_var + var.index()));
    };
    let blame = |span| if sources.is_authors(span) { span } else { call };
    for mut copy in inlined.graph.blocks.iter().cloned() {
        copy.uses_mut().for_each(shift);
        copy.params.iter_mut().for_each(shift);
        for inst in &mut copy.insts {
            inst.results.iter_mut().for_each(shift);
            inst.span = blame(inst.span);
        }
        copy.end.span = blame(copy.end.span);
        copy.end.edges.iter_mut().for_each(|edge| edge.target += first_block);
        if let Flow::Return = copy.end.flow {
            copy.end = Terminator::jump(Edge::new(after, &copy.end.args), call);
        }
        body.graph.blocks.push(copy);
    }
    body.graph.blocks[BlockId::new(first_block)].params.clear();
    body.graph.var_count += inlined.graph.var_count;
    body.types.extend(&inlined.types);
}
