//! Makes each guard fail in turn.
//!
//! A guard can't simply be told to fail, since its resume data takes the failed condition for granted.
//! So each gets a twin in front of it, with the same state, that fails when a *fuse* has burnt down.
//! The fuse is one more input, and each twin that is passed shortens it.

use crate::regions::interpret::FUEL;
use crate::regions::{Case, Checker};
use tracewright_ir::graph::{ENTRY, Inst, Var};
use tracewright_ir::jitcode::{Code, Interval, Kind, Op};
use tracewright_ir::{Prim, Scalar};

/// Added to the number of a guard to give that of its twin.
const TWIN: u32 = 10_000;

/// `case` with fuses, and rows that blow them at the first and the last visit to each guard that a
/// row of its own reaches. Also says how many guards those are.
pub fn fused(checker: &mut Checker, case: &Case) -> (Case, usize) {
    let (mut rows, mut forced) = (Vec::new(), Vec::new());
    for row in &case.rows {
        checker.heap.reset();
        if checker.interpreter.run(&mut checker.heap, &case.code, row, FUEL / 2, None).is_err() {
            continue;
        }
        let visits = &checker.interpreter.guards;
        for (first, guard) in visits.iter().enumerate() {
            if !forced.contains(guard) {
                forced.push(*guard);
                let last = visits.iter().rposition(|other| other == guard).filter(|&at| at > first);
                let with_fuse = |visit: usize| [&row[..], &[visit as u64 + 1]].concat();
                rows.extend([first].into_iter().chain(last).map(with_fuse));
            }
        }
    }
    (Case { code: with_twins(case.code.clone()), rows }, forced.len())
}

fn with_twins(mut code: Code) -> Code {
    let predecessors = code.graph.predecessors();
    let (zero, minus_one) = (code.word(0), code.word(u64::MAX));
    let is_merge: Vec<bool> = (code.graph.blocks.iter_enumerated())
        .map(|(id, block)| id == ENTRY || predecessors[id].len() > 1 || !block.params.is_empty())
        .collect();
    let mut at_end: Vec<Var> = Vec::new();
    for id in code.graph.blocks.indices() {
        let mut fuse = match is_merge[id.index()] {
            true => code.new_param(id, Kind::Word),
            false => at_end[predecessors[id][0].index()],
        };
        for inst in std::mem::take(&mut code.graph.blocks[id].insts) {
            if let Op::Guard(_, number) = inst.op {
                let mut compute = |prim, args: [Var; 2]| {
                    code.push(id, Op::Prim(prim, Scalar::I64), &args, &[Kind::Word], inst.span)[0]
                };
                fuse = compute(Prim::Add, [fuse, minus_one]);
                let op = Op::Guard(Interval { min: 0, max: 0 }, TWIN + number);
                let mut twin = Inst { op, ..inst.clone() };
                twin.args[0] = compute(Prim::Eq, [fuse, zero]);
                code.graph.blocks[id].insts.push(twin);
            }
            code.graph.blocks[id].insts.push(inst);
        }
        let edges = code.graph.blocks[id].end.edges.iter_mut();
        edges.filter(|edge| is_merge[edge.target.index()]).for_each(|edge| edge.args.push(fuse));
        at_end.push(fuse);
    }
    code
}
