//! Interprets a region, before or after optimisation.

use super::heap::{Heap, Stop};
use tracewright_ir::graph::{ENTRY, Flow, Var};
use tracewright_ir::jitcode::{Code, Op};

/// A run that takes more instructions is [`Stop::Undecided`].
pub const FUEL: usize = 4_000;

/// How a region was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Return,
    /// By the `guard` or `exit` with this number.
    Exit(u32),
    Continue(u32),
}

#[derive(Default)]
pub struct Interpreter {
    values: Vec<Option<u64>>,
    words: Vec<u64>,
    /// The number of each guard that the last run came to, in order.
    pub guards: Vec<u32>,
    /// How many instructions it took.
    pub steps: usize,
    /// How many times it went round a loop.
    pub iterations: usize,
}

impl Interpreter {
    /// What `var` was at the end of the last run.
    pub fn value(&self, code: &Code, var: Var) -> Option<u64> {
        code.value(var).or_else(|| self.values[var.index()])
    }

    /// What the last run passed on.
    pub fn passed(&self) -> &[u64] {
        &self.words
    }

    fn read(&mut self, code: &Code, vars: &[Var]) -> Result<(), Stop> {
        self.words.clear();
        for &var in vars {
            let undefined = || Stop::Invalid("a variable is used before it is defined".into());
            self.words.push(self.value(code, var).ok_or_else(undefined)?);
        }
        Ok(())
    }

    fn assign(values: &mut [Option<u64>], vars: &[Var], words: &[u64]) {
        vars.iter().zip(words).for_each(|(var, &word)| values[var.index()] = Some(word));
    }

    /// Gives the way out, and the variables that it passed on. With `leave_at`, fails the guard
    /// that comes after so many others.
    pub fn run<'c>(
        &mut self,
        heap: &mut Heap,
        code: &'c Code,
        inputs: &[u64],
        fuel: usize,
        leave_at: Option<usize>,
    ) -> Result<(End, &'c [Var]), Stop> {
        self.values.clear();
        self.values.resize(code.graph.var_count, None);
        self.guards.clear();
        (self.steps, self.iterations) = (0, 0);
        Self::assign(&mut self.values, code.graph.params(), inputs);
        let mut current = ENTRY;
        let (end, passed) = 'run: loop {
            let block = &code.graph.blocks[current];
            self.steps += block.insts.len() + 1;
            if self.steps > fuel {
                return Err(Stop::Undecided);
            }
            for inst in &block.insts {
                match inst.op {
                    Op::Guard(range, number) => {
                        self.read(code, &inst.args[..1])?;
                        let is_forced = leave_at == Some(self.guards.len());
                        self.guards.push(number);
                        if is_forced || !(range.min..=range.max).contains(&(self.words[0] as i64)) {
                            break 'run (End::Exit(number), &inst.args[1..]);
                        }
                    }
                    Op::Exit(number) => break 'run (End::Exit(number), &inst.args[..]),
                    Op::Continue(number) => break 'run (End::Continue(number), &inst.args[..]),
                    op => {
                        self.read(code, &inst.args)?;
                        let results = heap.execute(op, &self.words)?;
                        Self::assign(&mut self.values, &inst.results, &results);
                    }
                }
            }
            self.read(code, &block.end.args)?;
            let edge = match (&block.end.flow, &self.words[..]) {
                (Flow::Return, _) => break (End::Return, &block.end.args[..]),
                (Flow::Jump, _) | (Flow::Branch, [1]) => &block.end.edges[0],
                (Flow::Branch, [0]) => &block.end.edges[1],
                (flow, args) => return Err(Stop::Invalid(format!("{flow:?} on {args:?}"))),
            };
            if edge.target <= current {
                self.iterations += 1;
                heap.pass_safepoint();
            }
            self.read(code, &edge.args)?;
            current = edge.target;
            Self::assign(&mut self.values, &code.graph.blocks[current].params, &self.words);
        };
        self.read(code, passed)?;
        Ok((end, passed))
    }
}
