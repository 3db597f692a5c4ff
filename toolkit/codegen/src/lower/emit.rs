//! Appends jitcode, folding what is constant.

use tracewright_diagnostics::{Sources, Span};
use tracewright_ir::graph::{BlockId, Edge, Flow, Terminator, Var, Vars};
use tracewright_ir::jitcode::{Code, Kind, Op};
use tracewright_ir::{Prim, Scalar};

pub(super) struct Emitter<'a> {
    sources: &'a Sources,
    pub code: Code,
    pub current: BlockId,
    pub span: Span,
}

impl<'a> Emitter<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let mut code = Code::default();
        Emitter { sources, current: code.graph.new_block(), code, span: Span::default() }
    }

    pub fn finish(mut self) -> Code {
        let graph = &mut self.code.graph;
        graph.sort_blocks();
        graph.remove_trivial_params();
        graph.remove_dead_code(|inst| !inst.op.is_removable());
        graph.merge_straight_blocks();
        self.code.renumber();
        self.code
    }

    pub fn word(&mut self, bits: u64) -> Var {
        self.code.word(bits)
    }

    pub fn params(&mut self, block: BlockId, row: &[Kind]) -> Vars {
        row.iter().map(|&kind| self.code.new_param(block, kind)).collect()
    }

    pub fn push(&mut self, op: Op, args: &[Var], results: &[Kind]) -> Vars {
        self.code.push(self.current, op, args, results, self.span)
    }

    /// An operation that has one result.
    pub fn value(&mut self, op: Op, args: &[Var]) -> Var {
        let kind = op.result_kind().unwrap_or(Kind::Word);
        let constant = |arg: Option<&Var>| self.code.value(*arg?);
        match constant(args.first()).zip(constant(args.last())).and_then(|(a, b)| op.fold(a, b)) {
            Some(bits) => self.code.constant(bits, kind),
            None => self.push(op, args, &[kind])[0],
        }
    }

    /// Signed 64-bit arithmetic.
    pub fn prim(&mut self, prim: Prim, a: Var, b: Var) -> Var {
        self.value(Op::Prim(prim, Scalar::I64), &[a, b])
    }

    pub fn prim_with(&mut self, prim: Prim, a: Var, bits: u64) -> Var {
        let b = self.word(bits);
        self.prim(prim, a, b)
    }

    /// The same bits in another kind of register.
    pub fn recast(&mut self, var: Var, kind: Kind) -> Var {
        match (self.code.kind(var), kind) {
            (Kind::Float, Kind::Word) => self.value(Op::Prim(Prim::ToBits, Scalar::F64), &[var]),
            (Kind::Word, Kind::Float) => self.value(Op::Prim(Prim::FromBits, Scalar::U64), &[var]),
            _ => var,
        }
    }

    pub fn end(&mut self, flow: Flow<u64>, args: &[Var], edges: Vec<Edge>) {
        self.code.graph.blocks[self.current].end = Terminator::new(flow, args, edges, self.span);
    }

    pub fn panic(&mut self, message: &str) {
        let place =
            self.sources.locate(self.span).map(|place| format!(" at {place}")).unwrap_or_default();
        self.end(Flow::Panic(format!("{message}{place}")), &[], Vec::new());
    }

    /// Panics unless `condition` holds.
    pub fn check(&mut self, condition: Var, message: &str) {
        if self.code.value(condition) != Some(1) {
            let [passed, failed] = [(); 2].map(|()| self.code.graph.new_block());
            self.end(Flow::Branch, &[condition], vec![passed.into(), failed.into()]);
            self.current = failed;
            self.panic(message);
            self.current = passed;
        }
    }

    /// Without `otherwise`, one of the arms always matches.
    pub fn switch(&mut self, value: Var, mut arms: Vec<(u64, Edge)>, mut otherwise: Option<Edge>) {
        if let Some(known) = self.code.value(value) {
            otherwise = arms.drain(..).find(|arm| arm.0 == known).map(|arm| arm.1).or(otherwise);
        } else if otherwise.is_none() && arms.iter().all(|arm| arm.1 == arms[0].1) {
            otherwise = arms.drain(..).next().map(|arm| arm.1);
        }
        let otherwise = otherwise.unwrap_or_else(|| self.code.graph.new_block().into());
        let (cases, mut edges): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
        edges.push(otherwise);
        if cases.is_empty() {
            self.end(Flow::Jump, &[], edges)
        } else {
            self.end(Flow::Switch(cases), &[value], edges)
        }
    }
}
