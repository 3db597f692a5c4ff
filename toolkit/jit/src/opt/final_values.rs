//! Skips to the last iteration of a loop that only counts.
//!
//! If each parameter of a loop just steps by a constant, its value in the last iteration follows
//! from the trip count. If the loop also reads nothing and stores only to fixed addresses, that
//! iteration overwrites all that the others did.

use super::fold::ADD;
use rustc_hash::{FxHashMap, FxHashSet};
use tracewright_ir::graph::{BlockId, Edge, Inst, Terminator, Var};
use tracewright_ir::jitcode::{Code, Kind, Op};
use tracewright_ir::{Prim, Scalar};

/// `param + offset`, wrapped to `ty`.
#[derive(Clone, Copy)]
struct Affine {
    param: Var,
    offset: u64,
    ty: Scalar,
}

struct Counted {
    /// The next value of each parameter.
    steps: Vec<Affine>,
    /// The loop ends when this has that value.
    counter: (Affine, u64),
    /// Where it goes then, unless it leaves by a guard.
    after: Option<Edge>,
}

pub(super) fn skip_loops(code: &mut Code) {
    for header in code.graph.blocks.indices() {
        if let Some(counted) = recognise(code, header) {
            skip(code, header, counted);
        }
    }
}

fn is_arithmetic(inst: &Inst<Op>) -> bool {
    matches!(inst.op, Op::Prim(..) | Op::Convert(..))
}

fn recognise(code: &Code, header: BlockId) -> Option<Counted> {
    let block = &code.graph.blocks[header];
    let (mut body, mut latch): (Vec<&Inst<Op>>, _) = (block.insts.iter().collect(), block);
    let (ends, after) = match &block.end.edges[..] {
        [after, again] => {
            latch = &code.graph.blocks[again.target];
            body.extend(&latch.insts);
            (block.end.args[0], Some(after.clone()))
        }
        [again] if again.target == header => {
            let guard = body.remove(body.iter().rposition(|inst| !is_arithmetic(inst))?);
            let passes_if_false =
                matches!(guard.op, Op::Guard(range, _) if (range.min, range.max) == (0, 0));
            (*guard.args.first().filter(|_| passes_if_false)?, None)
        }
        _ => return None,
    };
    let [again] = &latch.end.edges[..] else { return None };
    if again.target != header
        || (after.is_some() && !(latch.params.is_empty() && latch.insts.iter().all(is_arithmetic)))
    {
        return None;
    }
    let mut varies: FxHashSet<Var> = block.params.iter().copied().collect();
    let own = |&param: &Var| (param, Affine { param, offset: 0, ty: Scalar::I64 });
    let mut affine: FxHashMap<Var, Affine> = block.params.iter().map(own).collect();
    let mut counter = None;
    for inst in body {
        if !is_arithmetic(inst) {
            let is_fixed = matches!(inst.op, Op::Store(_))
                && !inst.args[..2].iter().any(|arg| varies.contains(arg));
            is_fixed.then_some(())?;
            continue;
        } else if inst.args.iter().any(|arg| varies.contains(arg)) {
            varies.insert(inst.results[0]);
        }
        let Some(&from) = affine.get(&inst.args[0]) else { continue };
        match (inst.op, inst.args.get(1).and_then(|&arg| code.value(arg))) {
            (ADD, Some(added)) if from.ty == Scalar::I64 => {
                _ = affine.insert(
                    inst.results[0],
                    Affine { offset: from.offset.wrapping_add(added), ..from },
                )
            }
            (Op::Convert(Scalar::I64, ty), _) if from.ty == Scalar::I64 && ty.is_int() => {
                _ = affine.insert(inst.results[0], Affine { ty, ..from })
            }
            (Op::Prim(Prim::Eq, Scalar::I64), Some(last)) if inst.results[0] == ends => {
                counter = Some((from, last))
            }
            _ => {}
        }
    }
    let steps = block
        .params
        .iter()
        .zip(&again.args)
        .map(|(&param, next)| affine.get(next).copied().filter(|next| next.param == param));
    let (steps, (counter, last)): (Vec<_>, _) = (steps.collect::<Option<_>>()?, counter?);
    // The counter must come to every value of its type, so that the loop does end.
    let step = steps.iter().find(|step| step.param == counter.param)?;
    let is_unit =
        [1, u64::MAX].iter().any(|&unit| counter.ty.wrap(step.offset) == counter.ty.wrap(unit));
    let ends = is_unit && step.ty.bits() >= counter.ty.bits() && counter.ty.wrap(last) == last;
    ends.then_some(Counted { steps, counter: (counter, last), after })
}

/// Whether all that is passed to the parameter of `step` plainly has its type.
fn is_always_wrapped(code: &Code, step: &Affine) -> bool {
    let gives_type = |op| match op {
        Op::Convert(_, ty) => ty == step.ty,
        Op::Load(access) => access.scalar == step.ty,
        _ => false,
    };
    let is_wrapped = |arg: &Var| match code.value(*arg) {
        Some(bits) => step.ty.wrap(bits) == bits,
        None => code.graph.insts().any(|inst| inst.results.contains(arg) && gives_type(inst.op)),
    };
    step.ty.bits() == 64 || code.graph.incoming()[step.param.index()].iter().all(is_wrapped)
}

fn skip(
    code: &mut Code,
    header: BlockId,
    Counted { steps, counter: (counter, last), after }: Counted,
) {
    let starts_wrapped: Vec<bool> =
        steps.iter().map(|step| is_always_wrapped(code, step)).collect();
    let block = &mut code.graph.blocks[header];
    let (body, span) = (std::mem::take(&mut block.insts), block.end.span);
    block.params.clear();
    block.end = after.map_or(block.end.clone(), |after| Terminator::jump(after, span));
    let firsts: Vec<Var> =
        steps.iter().map(|step| code.new_param(header, code.kind(step.param))).collect();
    let emit =
        |code: &mut Code, op, args: &[Var]| code.push(header, op, args, &[Kind::Word], span)[0];
    let Some((step, &first)) =
        steps.iter().zip(&firsts).find(|(step, _)| step.param == counter.param)
    else {
        return;
    };
    let goal = code.word(last.wrapping_sub(counter.offset));
    let operands = if counter.ty.wrap(step.offset) == 1 { [goal, first] } else { [first, goal] };
    let mut skipped = emit(code, Op::Prim(Prim::Sub, Scalar::I64), &operands);
    if counter.ty.bits() < 64 {
        let mask = code.word(u64::MAX >> (64 - counter.ty.bits()));
        skipped = emit(code, Op::Prim(Prim::And, Scalar::I64), &[skipped, mask]);
    }
    for (at, (step, first)) in steps.iter().zip(firsts).enumerate() {
        // It stays as it is, and may be a float.
        if step.offset == 0 && step.ty.bits() == 64 {
            code.graph.blocks[header].params[at] = step.param;
            continue;
        }
        let stride = code.word(step.offset);
        let distance = emit(code, Op::Prim(Prim::Mul, Scalar::I64), &[skipped, stride]);
        let value = emit(code, ADD, &[first, distance]);
        if step.ty.bits() < 64 {
            let wrapped = emit(code, Op::Convert(Scalar::I64, step.ty), &[value]);
            // If the first iteration is the last, nothing has wrapped the value yet.
            if !starts_wrapped[at] {
                let zero = code.word(0);
                let is_first = emit(code, Op::Prim(Prim::Eq, Scalar::I64), &[skipped, zero]);
                let excess = emit(code, Op::Prim(Prim::Sub, Scalar::I64), &[value, wrapped]);
                let kept = emit(code, Op::Prim(Prim::Mul, Scalar::I64), &[excess, is_first]);
                emit(code, ADD, &[wrapped, kept]);
            }
        }
        // The old parameter now names its value in the last iteration.
        code.graph.blocks[header]
            .insts
            .last_mut()
            .into_iter()
            .for_each(|inst| inst.results[0] = step.param);
    }
    code.graph.blocks[header].insts.extend(body);
}
