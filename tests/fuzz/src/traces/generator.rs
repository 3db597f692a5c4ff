//! Writes a random region, in the form that the tracer hands to the optimiser.
//!
//! It runs each instruction as it writes it, so it knows what every variable holds for the first row
//! of inputs, and can write guards that pass. The region is valid for any other row too.

use crate::regions::heap::{FIXTURE_LEN, FIXTURES, Heap};
use crate::regions::interpret::Interpreter;
use crate::regions::layout::{Class, Ty};
use crate::regions::{Case, Checker};
use fastrand::Rng;
use tracewright_ir::graph::{BlockId, Edge, Flow, Terminator, Var, Vars};
use tracewright_ir::jitcode::{Code, Interval, Kind, Op, value};
use tracewright_ir::{Prim, Scalar};

const ROWS: usize = 5;

#[derive(Clone, Copy)]
pub struct Slot {
    pub var: Var,
    pub ty: Ty,
}

/// The variables that can be used at one point.
#[derive(Clone, Default)]
pub struct Scope {
    pub free: Vec<Slot>,
    /// What every guard and every merge keeps: registers, loop counters, and the variables of callers.
    pub held: Vec<Slot>,
    /// Where in `held` the registers of the innermost activation are, and how many they are.
    pub registers: (usize, u64),
}

pub struct Generator<'g, 'a> {
    pub rng: Rng,
    pub heap: &'g mut Heap<'a>,
    pub interpreter: &'g mut Interpreter,
    pub code: Code,
    pub block: BlockId,
    pub scope: Scope,
    /// What each variable holds, for the first row.
    pub values: Vec<u64>,
    pub inputs: Vec<u64>,
    /// For each way out: whether it is a guard that nothing after it relies on.
    pub is_optional: Vec<bool>,
    /// How many more statements it may write.
    pub budget: usize,
    /// How likely each kind of statement is. Regions differ in this, so that some dwell on one pass.
    weights: [u32; STATEMENTS.len()],
}

type Statement = fn(&mut Generator, usize);

/// Each with its greatest weight. It is given how deep it is nested.
const STATEMENTS: [(u32, Statement); 17] = [
    (12, |g, _| g.integer_operation()),
    (4, |g, _| g.checked_operation()),
    (4, |g, _| g.float_operation()),
    (3, |g, _| g.repeat_operation()),
    (6, |g, _| g.optional_guard()),
    (2, |g, _| g.range_checks()),
    (4, |g, _| _ = g.fresh(Ty::Value)),
    (5, |g, _| g.unbox()),
    (4, |g, _| g.allocation()),
    (12, |g, _| g.field_accesses()),
    (8, |g, _| g.item_accesses()),
    (8, |g, _| g.register_access()),
    (4, |g, _| g.call()),
    (6, |g, depth| g.branches(depth)),
    (5, |g, depth| g.repetition(depth)),
    (1, |g, _| g.counting_loop()),
    (2, |g, depth| g.inlined_call(depth)),
];

pub fn kind_of(ty: Ty) -> Kind {
    if ty == Ty::Float { Kind::Float } else { Kind::Word }
}

pub fn generate(checker: &mut Checker, seed: u64) -> Case {
    let (mut rng, mut code) = (Rng::with_seed(seed), Code::default());
    checker.heap.reset();
    let mut weights =
        STATEMENTS.map(|(most, _)| if rng.u8(..3) == 0 { 0 } else { rng.u32(1..=most) });
    weights[0] += 1;
    let mut generator = Generator {
        // A few are large enough to overflow the optimiser's tables.
        budget: if rng.u8(..100) == 0 { rng.usize(40..120) } else { rng.usize(3..20) },
        rng,
        heap: &mut checker.heap,
        interpreter: &mut checker.interpreter,
        block: code.graph.new_block(),
        code,
        scope: Scope::default(),
        values: Vec::new(),
        inputs: Vec::new(),
        is_optional: Vec::new(),
        weights,
    };
    let types = generator.parameters();
    generator.statements(usize::MAX, 0);
    let passed = generator.state(8);
    generator.end(Flow::Return, &passed, Vec::new());
    let mut rows = vec![generator.inputs.clone(); ROWS];
    rows[1..].iter_mut().for_each(|row| generator.vary(row, &types));
    generator.code.graph.sort_blocks();
    Case { code: generator.code, rows }
}

impl Generator<'_, '_> {
    pub fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    pub fn choose<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn parameters(&mut self) -> Vec<Ty> {
        let array = Ty::Instance(self.choose(&Class::ARRAYS));
        let mut types = vec![Ty::Instance(Class::Registers), Ty::Int, Ty::Int];
        let others =
            [Ty::Int, Ty::Float, Ty::Value, Ty::Reference, Ty::Instance(Class::Wide), array];
        (0..self.rng.usize(1..6)).for_each(|_| types.push(self.choose(&others)));
        if self.rng.bool() {
            types.extend([self.choose(&others[4..]); 2]);
        }
        for (at, &ty) in types.iter().enumerate() {
            let is_alias = at > 2 && types[at - 1] == ty && !self.one_in(3);
            let word = if is_alias { self.inputs[at - 1] } else { self.random_word(ty) };
            let param = self.parameter(self.block, ty, word);
            self.inputs.push(word);
            self.scope.free.push(param);
        }
        self.scope.held.push(self.scope.free.remove(0));
        self.scope.registers = (0, FIXTURE_LEN);
        self.own_registers();
        types
    }

    /// Changes an input or two, often only a little, so that some guards fail and others hold.
    fn vary(&mut self, row: &mut [u64], types: &[Ty]) {
        for _ in 0..self.rng.usize(1..3) {
            let at = self.rng.usize(1..row.len());
            row[at] = match types[at] {
                Ty::Int if self.rng.bool() => row[at].wrapping_add_signed(self.rng.i64(-3..4)),
                ty => self.random_word(ty),
            };
        }
    }

    pub fn statements(&mut self, count: usize, depth: usize) {
        for _ in 0..count {
            let Some(left) = self.budget.checked_sub(1) else { return };
            self.budget = left;
            let mut ticket = self.rng.u32(..self.weights.iter().sum::<u32>());
            let drawn = self
                .weights
                .iter()
                .position(|&weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none());
            STATEMENTS[drawn.unwrap_or(0)].1(self, depth);
        }
    }

    pub fn value(&self, var: Var) -> u64 {
        self.code.value(var).unwrap_or_else(|| self.values[var.index()])
    }

    pub fn word(&mut self, number: i64) -> Var {
        self.code.word(number as u64)
    }

    pub fn parameter(&mut self, block: BlockId, ty: Ty, word: u64) -> Slot {
        self.values.push(word);
        Slot { var: self.code.new_param(block, kind_of(ty)), ty }
    }

    /// Writes an instruction and runs it.
    pub fn emit_with(&mut self, op: Op, args: &[Var], kinds: &[Kind]) -> Vars {
        let words: Vec<u64> = args.iter().map(|&arg| self.value(arg)).collect();
        let results = self.heap.execute(op, &words);
        let results = results.unwrap_or_else(|stop| panic!("{stop:?} after\n{}", self.code));
        self.values.extend(&results[..kinds.len()]);
        self.code.push(self.block, op, args, kinds, Default::default())
    }

    pub fn emit(&mut self, op: Op, args: &[Var]) -> Var {
        let results = self.emit_with(op, args, op.result_kind().as_slice());
        results.first().copied().unwrap_or_else(|| self.word(0))
    }

    pub fn signed(&mut self, prim: Prim, a: Var, b: Var) -> Var {
        self.emit(Op::Prim(prim, Scalar::I64), &[a, b])
    }

    pub fn with_constant(&mut self, prim: Prim, a: Var, constant: i64) -> Var {
        let b = self.word(constant);
        self.signed(prim, a, b)
    }

    pub fn end(&mut self, flow: Flow<u64>, args: &[Var], edges: Vec<Edge>) {
        let end = Terminator::new(flow, args, edges, Default::default());
        self.code.graph.blocks[self.block].end = end;
    }

    /// Lets later statements use `var`.
    pub fn keep(&mut self, var: Var, ty: Ty) -> Var {
        self.scope.free.push(Slot { var, ty });
        var
    }

    /// What a way out passes on: all that is held, and at most so many other variables.
    pub fn state(&mut self, most: usize) -> Vars {
        let recent = self.scope.free.iter().rev().filter(|_| self.rng.u8(..3) != 0).take(most);
        self.scope.held.iter().chain(recent).map(|slot| slot.var).collect()
    }

    pub fn way_out(&mut self, is_optional: bool) -> u32 {
        self.is_optional.push(is_optional);
        self.is_optional.len() as u32 - 1
    }

    pub fn guard_range(&mut self, tested: Var, range: Interval, is_optional: bool) {
        let most = self.rng.usize(..5);
        let mut args = self.state(most);
        args.insert(0, tested);
        args.extend(self.rng.bool().then_some(tested));
        let op = Op::Guard(range, self.way_out(is_optional));
        self.code.push(self.block, op, &args, &[], Default::default());
    }

    /// Guards that `tested` is what it is now, and gives that.
    pub fn guard(&mut self, tested: Var, is_optional: bool) -> u64 {
        let word = self.value(tested);
        self.guard_range(tested, Interval { min: word as i64, max: word as i64 }, is_optional);
        word
    }

    /// A variable in scope, most likely a recent one, or else a constant.
    pub fn pick(&mut self, ty: Ty) -> Var {
        let fitting = self.scope.free.iter().rev().filter(|slot| ty.accepts(slot.ty));
        let count = fitting.clone().count();
        if count == 0 || self.rng.u8(..10) == 0 {
            return self.constant(ty);
        }
        let reach = self.rng.usize(..count);
        fitting.map(|slot| slot.var).nth(self.rng.usize(..=reach)).expect("it was counted")
    }

    /// Most often, another variable that holds what `var` does now.
    pub fn pick_alias(&mut self, var: Var, ty: Ty) -> Var {
        let others = self.scope.free.iter().filter(|slot| slot.ty == ty && slot.var != var);
        let alias =
            others.map(|slot| slot.var).rfind(|&other| self.value(other) == self.value(var));
        alias.filter(|_| !self.one_in(4)).unwrap_or_else(|| self.pick(ty))
    }

    /// Like `pick`, but it may box a number or allocate.
    pub fn pick_or_make(&mut self, ty: Ty) -> Var {
        if self.one_in(3) { self.fresh(ty) } else { self.pick(ty) }
    }

    pub fn fresh(&mut self, ty: Ty) -> Var {
        match ty {
            Ty::Value if !self.one_in(4) => {
                let number = self.choose(&[Ty::Int, Ty::Int, Ty::Float]);
                let operand = self.pick(number);
                let boxed = self.emit(Op::Box(kind_of(number)), &[operand]);
                self.keep(boxed, ty)
            }
            Ty::Value | Ty::Reference => {
                let class = self.choose(&Class::OBJECTS);
                self.allocate(class)
            }
            Ty::Instance(class) => self.allocate(class),
            Ty::Truth => self.comparison(),
            Ty::Float => self.pick(ty),
            Ty::Int => {
                let (base, added) = (self.pick(ty), self.rng.i64(-2..4));
                let sum = self.with_constant(Prim::Add, base, added);
                self.keep(sum, ty)
            }
        }
    }

    pub fn constant(&mut self, ty: Ty) -> Var {
        let word = self.random_word(ty);
        self.code.constant(word, kind_of(ty))
    }

    fn random_word(&mut self, ty: Ty) -> u64 {
        match ty {
            Ty::Truth => self.rng.bool().into(),
            Ty::Int => self.random_int() as u64,
            Ty::Float => self.random_float().to_bits(),
            Ty::Value => match self.rng.u8(..4) {
                0 => self.random_word(Ty::Reference),
                1 => value::from_float(self.random_float()),
                _ => value::from_small(self.random_int()).unwrap_or(self.heap.wide_int()),
            },
            Ty::Reference if self.one_in(10) => 0,
            _ => {
                let fixtures = FIXTURES.iter().zip(self.heap.constants);
                let fitting = fixtures.filter(|(class, _)| ty.accepts(Ty::Instance(**class)));
                self.choose(&fitting.map(|(_, object)| object).collect::<Vec<_>>())
            }
        }
    }
}
