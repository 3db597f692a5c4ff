//! Finds each portal's merge point and its reds.
//!
//! The JIT enters and leaves an interpreter at its merge point, so the values listed there must be
//! all that the rest of the function needs.

use crate::typed::{Annotated, Body, Op};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::graph::{BlockId, ENTRY, Liveness};

pub(super) fn find_merge_points(annotated: &mut Annotated, diagnostics: &mut Vec<Diagnostic>) {
    for instance in &mut annotated.instances {
        let Some(body) = &mut instance.body else { continue };
        match merge_block(body) {
            Ok(Some(block)) => {
                body.merge_point = Some(block);
                list_reds(body, block, diagnostics);
            }
            Ok(None) => {}
            Err(error) => diagnostics.push(*error),
        }
    }
}

fn malformed(span: Span, message: &str, help: &str) -> Box<Diagnostic> {
    Diagnostic::new(Code::MalformedPortal, span, message).help(help).into()
}

fn merge_block(body: &Body) -> Result<Option<BlockId>, Box<Diagnostic>> {
    let blocks = body.graph.blocks.iter_enumerated();
    let insts = blocks.flat_map(|(id, block)| {
        block.insts.iter().enumerate().map(move |(at, inst)| (id, at, inst))
    });
    let mut points = insts.filter(|(_, _, inst)| matches!(inst.op, Op::MergePoint { .. }));
    let Some((block, index, point)) = points.next() else {
        return match body.graph.insts().find(|inst| inst.op == Op::LoopHeader) {
            Some(header) => Err(malformed(
                header.span,
                "this loop header is in a function without a merge point",
                "move it into the portal",
            )),
            None => Ok(None),
        };
    };
    if let Some((_, _, second)) = points.next() {
        return Err(malformed(
            second.span,
            "this function has a second merge point",
            "give each dispatch loop a function of its own",
        ));
    }
    if index > 0 || block == ENTRY {
        let message = "this merge point is not at the top of a loop";
        return Err(malformed(
            point.span,
            message,
            "make it the first thing in the block that the dispatch loop jumps back to",
        ));
    }
    let dominators = body.graph.dominators();
    let mut inside = dominators.dominated(block).iter().map(|&id| &body.graph.blocks[id]);
    match inside.find(|data| data.successors().any(|next| !dominators.dominates(block, next))) {
        Some(leaving) => Err(malformed(
            leaving.end.span,
            "this goes from the dispatch loop to code that can also run before the merge point",
            "jump to the merge point's own block, or give the two paths a block each",
        )),
        None => Ok(Some(block)),
    }
}

fn list_reds(body: &mut Body, block: BlockId, diagnostics: &mut Vec<Diagnostic>) {
    let mut live = Liveness::of(&body.graph).before(&body.graph, block, 1);
    let point = &body.graph.blocks[block].insts[0];
    live.retain(|var| !point.args.contains(var) && *var != point.results[0]);
    if let Op::MergePoint { lists_reds: true, .. } = point.op {
        for &var in &live {
            let message = format!(
                "{} is live across the merge point, but the portal does not pass it",
                body.describe(var)
            );
            let span = body.names.get(&var).map_or(point.span, |name| name.1);
            diagnostics.push(
                Diagnostic::new(Code::LiveAcrossMergePoint, span, message)
                    .note_at(
                        point.span,
                        "compiled code enters and leaves here, with the portal's parameters alone",
                    )
                    .help("make it a parameter of the portal, or compute it after the merge point"),
            );
        }
    }
    body.graph.blocks[block].insts[0].args.extend(live);
}
