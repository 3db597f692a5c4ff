//! Regions of one to three operations on two inputs whose ranges are known.
//!
//! Each branches on one result, so that the optimiser draws its conclusions about the operands. Every
//! path then tests each variable for the least and the greatest value that it really has there. A
//! range that is too narrow lacks one of those, so its test is folded to the wrong answer.

use super::{Family, Numbers, Pending};
use crate::regions::Case;
use itertools::iproduct;
use tracewright_ir::graph::{BlockId, Edge, Flow, Terminator, Var};
use tracewright_ir::jitcode::{Code, Interval, Kind, Op};
use tracewright_ir::{Prim, Scalar};

const ADD: Op = Op::Prim(Prim::Add, Scalar::I64);
const EQ: Op = Op::Prim(Prim::Eq, Scalar::I64);
const FULL: Interval = Interval { min: i64::MIN, max: i64::MAX };

#[derive(Clone, Copy)]
enum Operand {
    /// The two inputs come first, and then the result of each step.
    Variable(usize),
    Constant(i64),
}

use Operand::{Constant, Variable};

const X: Operand = Variable(0);
const Y: Operand = Variable(1);
const FIRST: Operand = Variable(2);
const SECOND: Operand = Variable(3);

type Step = (Op, [Operand; 2]);

fn arity(op: Op) -> usize {
    if let Op::Prim(prim, _) = op { prim.arity() } else { 1 }
}

/// Every operation from words to a word. Codegen writes the signed form wherever that gives the same
/// bits, and turns `gt` and `ge` round.
fn operations() -> Vec<Op> {
    let samples = [0, 1, 3, 1 << 63, u64::MAX];
    let has_unsigned_form = |prim: &Prim| {
        let results = |ty| iproduct!(samples, samples).map(move |(a, b)| prim.eval(ty, a, b));
        prim.arity() == 1 || results(Scalar::U64).ne(results(Scalar::I64))
    };
    let prims = Prim::ALL.iter().copied().filter(|prim| ![Prim::Gt, Prim::Ge].contains(prim));
    let typed = (prims.clone().map(|prim| (prim, Scalar::I64)))
        .chain(prims.filter(has_unsigned_form).map(|prim| (prim, Scalar::U64)))
        .filter(|&(prim, ty)| prim.domain().contains(ty))
        .map(|(prim, ty)| Op::Prim(prim, ty));
    let narrow = Scalar::ALL.iter().filter(|ty| ty.is_int() && ty.bits() < 64);
    let all = typed.chain(narrow.map(|&ty| Op::Convert(Scalar::I64, ty)));
    all.filter(|op| op.result_kind() == Some(Kind::Word)).collect()
}

/// `op(x, y)` for all ranges of `x` and `y`.
pub fn single(numbers: &Numbers) -> Family {
    let (numbers, ranges) = (numbers.clone(), numbers.intervals());
    let cases = iproduct!(operations(), ranges.clone(), ranges);
    let needed = cases.filter(|&(op, x, y)| arity(op) == 2 || x == y);
    Box::new(needed.map(move |(op, x, y)| shape(&numbers, [x, y], vec![(op, [X, Y])], 0)))
}

/// `op(x + a, x + b)`, `op(x + a, b)` and `op(b, x + a)` for all ranges of `x`.
pub fn offsets(numbers: &Numbers, constants: &Numbers) -> Family {
    let (numbers, constants) = (numbers.clone(), constants.0.clone());
    let ranges: Vec<_> = numbers.intervals().into_iter().filter(|x| x.min < x.max).collect();
    let cases = iproduct!(operations(), ranges, constants.clone(), constants, 0..3);
    let needed = cases.filter(|&(op, _, a, b, form)| arity(op) == 2 || (a == b && form == 0));
    Box::new(needed.map(move |(op, x, a, b, form)| {
        let operands = [[FIRST, SECOND], [FIRST, Constant(b)], [Constant(b), FIRST]][form];
        let steps = vec![(ADD, [X, Constant(a)]), (ADD, [X, Constant(b)]), (op, operands)];
        shape(&numbers, [x, Interval { min: x.min, max: x.min }], steps, 2)
    }))
}

/// Any operation after any other: on its result, or on its operands once its result is known.
pub fn pairs(numbers: &Numbers, constants: &Numbers) -> Family {
    let numbers = numbers.clone();
    let constants: Vec<_> = constants.0.iter().copied().map(Constant).collect();
    let rights = [&[Y], &constants[..]].concat();
    let ranges = [FULL, Interval { min: 0, ..FULL }];
    let firsts = iproduct!(operations(), rights.clone(), ranges);
    let firsts = firsts.filter(|&(op, right, _)| arity(op) == 2 || matches!(right, Variable(_)));
    Box::new(firsts.flat_map(move |(first, right, range)| {
        let mut wirings = vec![[FIRST, X], [X, right], [right, X], [X, FIRST]];
        wirings.extend(rights.iter().map(|&other| [FIRST, other]));
        let numbers = numbers.clone();
        let seconds = iproduct!(operations(), wirings.into_iter().enumerate());
        seconds.filter(|&(op, (at, _))| arity(op) == 2 || at < 2).map(move |(op, (_, operands))| {
            let uses_result = operands.iter().any(|it| matches!(it, Variable(2)));
            let steps = vec![(first, [X, right]), (op, operands)];
            shape(&numbers, [range; 2], steps, usize::from(uses_result))
        })
    }))
}

/// The region that branches on the result of step `decided`, with all its inputs.
fn shape(numbers: &Numbers, ranges: [Interval; 2], steps: Vec<Step>, decided: usize) -> Pending {
    let [xs, ys] = ranges.map(|range| numbers.within(range));
    Box::new(move || {
        // A division is guarded, so it never has operands on which it fails.
        let mut table: Vec<_> =
            iproduct!(xs, ys).filter_map(|(x, y)| values(&steps, x, y)).collect();
        let rows = table.iter().map(|row| vec![row[0] as u64, row[1] as u64]).collect();
        let mut code = Code::default();
        let mut block = code.graph.new_block();
        let mut vars = vec![code.new_param(block, Kind::Word), code.new_param(block, Kind::Word)];
        for (number, (&input, range)) in vars.iter().zip(ranges).enumerate() {
            code.push(block, Op::Guard(range, number as u32), &[input], &[], Default::default());
        }
        write(&mut code, block, &mut vars, &steps[..=decided]);
        let (tested, rest) = (vars.len() - 1, &steps[decided + 1..]);
        let greatest = table.iter().map(|row| row[tested]).max().filter(|&most| most > 1);
        for result in [1, 0].into_iter().chain(greatest) {
            let (equal, others): (Vec<_>, _) =
                table.into_iter().partition(|row| row[tested] == result);
            table = others;
            let is_it = equals(&mut code, block, vars[tested], result);
            let targets = [(); 2].map(|()| code.graph.new_block());
            end(&mut code, block, Flow::Branch, &[is_it], targets.map(Edge::from).into());
            probe(&mut code, targets[0], vars.clone(), rest, &equal);
            block = targets[1];
        }
        probe(&mut code, block, vars, rest, &table);
        Case { code, rows }
    })
}

fn values(steps: &[Step], x: i64, y: i64) -> Option<Vec<i64>> {
    steps.iter().try_fold(vec![x, y], |mut row, &(op, operands)| {
        let [a, b] = operands.map(|operand| match operand {
            Variable(at) => row[at] as u64,
            Constant(word) => word as u64,
        });
        row.push(op.fold(a, b)? as i64);
        Some(row)
    })
}

fn write(code: &mut Code, block: BlockId, vars: &mut Vec<Var>, steps: &[Step]) {
    for &(op, operands) in steps {
        let args = operands.map(|operand| match operand {
            Variable(at) => vars[at],
            Constant(word) => code.word(word as u64),
        });
        vars.extend(code.push(block, op, &args[..arity(op)], &[Kind::Word], Default::default()));
    }
}

fn equals(code: &mut Code, block: BlockId, var: Var, word: i64) -> Var {
    let args = [var, code.word(word as u64)];
    code.push(block, EQ, &args, &[Kind::Word], Default::default())[0]
}

fn end(code: &mut Code, block: BlockId, flow: Flow<u64>, args: &[Var], edges: Vec<Edge>) {
    code.graph.blocks[block].end = Terminator::new(flow, args, edges, Default::default());
}

/// Ends a path that the rows of `table` take: returns each variable and the tests of its range.
fn probe(code: &mut Code, block: BlockId, mut vars: Vec<Var>, rest: &[Step], table: &[Vec<i64>]) {
    write(code, block, &mut vars, rest);
    for at in 0..vars.len() {
        let column = table.iter().map(|row| row[at]);
        for extreme in column.clone().min().into_iter().chain(column.max()) {
            vars.push(equals(code, block, vars[at], extreme));
        }
    }
    end(code, block, Flow::Return, &vars, Vec::new());
}
