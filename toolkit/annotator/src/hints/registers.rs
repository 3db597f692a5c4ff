//! Checks that `Registers` belong to one activation, which lets the JIT keep them out of memory.

use crate::typed::{Annotated, Body, InstanceId, Op, Selector};
use crate::types::Ty;
use rustc_hash::{FxHashMap, FxHashSet};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::graph::{Flow, Inst, Liveness, Var};

/// The parameters that a function gives away, to a portal or by returning them.
type Consumed = FxHashSet<(InstanceId, usize)>;

fn escape(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::RegistersEscape, span, message)
        .note("registers belong to one activation of a portal, and compiled code keeps them out of memory")
        .help("copy the values that are needed, or use an `Array`")
}

pub(super) fn check(annotated: &Annotated, diagnostics: &mut Vec<Diagnostic>) {
    let types = &annotated.types;
    let has_registers = |body: &Body| body.types.iter().any(|&ty| types.is_registers(ty));
    let bodies: Vec<_> =
        annotated.reached_bodies().filter(|(_, body)| has_registers(body)).collect();
    let mut consumed = Consumed::default();
    loop {
        let before = consumed.len();
        for &(id, body) in &bodies {
            let given = given_away(annotated, body, &consumed);
            let params = body.graph.params().iter().enumerate();
            consumed
                .extend(params.filter(|(_, param)| given.contains(param)).map(|(at, _)| (id, at)));
        }
        if consumed.len() == before {
            break;
        }
    }
    let all = annotated.instances.iter().filter_map(|instance| instance.body.as_ref());
    for body in all.filter(|body| has_registers(body)) {
        check_storage(annotated, body, diagnostics);
        check_moves(annotated, body, &consumed, diagnostics);
    }
}

fn check_storage(annotated: &Annotated, body: &Body, diagnostics: &mut Vec<Diagnostic>) {
    let types = &annotated.types;
    let holds =
        |&var: &Var| types.find_part(body.ty(var), &|part| types.is_registers(part)).is_some();
    for inst in body.graph.insts() {
        let (kept, place) = match inst.op {
            Op::Make(_) if matches!(types[body.ty(inst.results[0])].ty, Ty::Func(_)) => continue,
            Op::Make(_) | Op::With(_) => (&inst.args[..], "another value"),
            Op::New(_) | Op::Store(_) => (&inst.args[..], "an object"),
            Op::NewArray | Op::SetItem => (&inst.args[1..], "an array"),
            Op::MergePoint { greens, .. } => {
                let reds: Vec<_> = inst.args[greens..].iter().filter(|red| holds(red)).collect();
                let plain =
                    reds.len() <= 1 && reds.iter().all(|&&red| types.is_registers(body.ty(red)));
                if !plain || inst.args[..greens].iter().any(holds) {
                    diagnostics.push(escape(
                        inst.span,
                        "a portal has at most one `Registers`, and it is red",
                    ));
                }
                continue;
            }
            _ => continue,
        };
        if kept.iter().any(holds) {
            diagnostics.push(escape(inst.span, format!("registers escape into {place}")));
        }
    }
}

/// For each variable that is just another name for registers, the variable that they come from.
fn origins(annotated: &Annotated, body: &Body) -> FxHashMap<Var, Var> {
    let mut origins = FxHashMap::default();
    for inst in body.graph.insts().filter(|inst| matches!(inst.op, Op::Copy | Op::Promote)) {
        if annotated.types.is_registers(body.ty(inst.args[0])) {
            origins.insert(inst.results[0], *origins.get(&inst.args[0]).unwrap_or(&inst.args[0]));
        }
    }
    origins
}

/// The registers that a call takes over.
fn moved_by(annotated: &Annotated, body: &Body, inst: &Inst<Op>, consumed: &Consumed) -> Vec<Var> {
    let mut moved = Vec::new();
    for (selector, callee) in annotated.callees(body, inst) {
        let skipped = usize::from(matches!(selector, Selector::Variant(_)));
        let params = (0..annotated.instances[callee].params.len()).rev();
        let pairs = params.zip(inst.args[skipped..].iter().rev());
        moved.extend(
            pairs.filter(|(param, _)| consumed.contains(&(callee, *param))).map(|pair| pair.1),
        );
    }
    moved
}

fn given_away(annotated: &Annotated, body: &Body, consumed: &Consumed) -> FxHashSet<Var> {
    let mut given: Vec<Var> =
        body.reached().flat_map(|inst| moved_by(annotated, body, inst, consumed)).collect();
    given.extend(body.merge_point.iter().flat_map(|&head| &body.graph.blocks[head].insts[0].args));
    let returns = body.graph.blocks.iter().filter(|block| block.end.flow == Flow::Return);
    given.extend(returns.map(|block| block.end.args[0]));
    given.retain(|&var| annotated.types.is_registers(body.ty(var)));
    let (origins, incoming) = (origins(annotated, body), body.graph.incoming());
    let mut all = FxHashSet::default();
    while let Some(var) = given.pop() {
        if all.insert(var) {
            given.extend(origins.get(&var).into_iter().chain(&incoming[var.index()]));
        }
    }
    all
}

fn check_moves(
    annotated: &Annotated,
    body: &Body,
    consumed: &Consumed,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let (origins, given) = (origins(annotated, body), given_away(annotated, body, consumed));
    let origin = |var: &Var| *origins.get(var).unwrap_or(var);
    let liveness = Liveness::of(&body.graph);
    let mut check = |moved: Var, beside: &[Var], live: &[Var], span: Span| {
        let names = beside.iter().chain(live).filter(|&var| origin(var) == origin(&moved));
        if names.count() > 1 {
            diagnostics.push(escape(
                span,
                format!("{} is handed over here, but stays in use", body.describe(moved)),
            ));
        }
    };
    for (id, block) in body.graph.blocks.iter_enumerated() {
        for (index, inst) in body.reached_in(id).iter().enumerate() {
            for moved in moved_by(annotated, body, inst, consumed) {
                check(moved, &inst.args, &liveness.before(&body.graph, id, index + 1), inst.span);
            }
        }
        for edge in &block.end.edges {
            let pairs = edge.args.iter().zip(&body.graph.blocks[edge.target].params);
            for (&arg, _) in pairs.filter(|(_, param)| given.contains(param)) {
                check(arg, &edge.args, liveness.live_in(edge.target), block.end.span);
            }
        }
    }
}
