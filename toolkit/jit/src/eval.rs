//! The evaluator: the one thing that executes jitcode an operation at a time.
//!
//! With a [`Tracer`] watching, it records. Without one it finishes the guest instruction that a
//! guard or a trace ended in, innermost frame first, and hands each activation back to its portal.

use crate::generation::Generation;
use crate::invalidate::GENERATION;
use crate::library::{Library, Position};
use crate::memory::{self, Words};
use crate::params::MAX_FRAMES;
use crate::stats::Abort;
use crate::trace::Tracer;
use crate::{Jit, Tier};
use tracewright_ir::graph::{BlockId, ENTRY, Edge, Flow, Inst, Terminator, Var};
use tracewright_ir::jitcode::{Code, Kind, Op, RoutineId};
use tracewright_runtime::glue::Status;
use tracewright_runtime::{Fault, Vm};

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub at: Position,
    /// Its variables start here.
    pub base: usize,
}

/// The frames of one evaluation. The variables are not cleared between uses.
#[derive(Default)]
pub(crate) struct Stack {
    pub frames: Vec<Frame>,
    pub values: Vec<u64>,
    /// For the tracer: what each variable is in the trace.
    pub symbols: Vec<Var>,
}

impl Stack {
    /// The values that its frames still need.
    pub fn roots(&self, library: &Library, visit: &mut dyn FnMut(u64)) {
        for frame in &self.frames {
            library
                .live(frame.at, false)
                .iter()
                .for_each(|var| visit(self.values[frame.base + var.index()]));
        }
    }

    pub fn reserve(&mut self, vars: usize) {
        if self.values.len() < vars {
            self.values.resize(vars, 0);
            self.symbols.resize(vars, Var::pooled(0));
        }
    }
}

/// How the outermost frame stopped. Its results or parameters are in the transfer buffer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Returned,
    AtMergePoint { is_header: bool },
}

impl Outcome {
    pub fn status(self) -> Status {
        if self == Outcome::Returned { Status::Returned } else { Status::Resume }
    }
}

pub(crate) struct Evaluator<'a> {
    pub jit: &'a Jit,
    pub vm: &'a Vm,
    /// What it resumes from, and records in.
    pub generation: &'a Generation,
    pub stack: Stack,
    /// A `loop_header` has run since the last merge point.
    pub at_header: bool,
    pub tracer: Option<Tracer>,
    /// It stops where its trace joins the graph, which the explorer goes on from.
    pub is_exploring: bool,
    pub joined: Option<BlockId>,
}

impl Drop for Evaluator<'_> {
    fn drop(&mut self) {
        // Only a fault ends an evaluation while it is still recording.
        if self.tracer.is_some() {
            self.jit.stats.borrow_mut().abort(Abort::Fault);
            self.end_trace_here();
        }
        self.stack.frames.clear();
        self.jit.stacks.borrow_mut().push(std::mem::take(&mut self.stack));
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(jit: &'a Jit, vm: &'a Vm, generation: &'a Generation) -> Self {
        vm.check_stack();
        Evaluator {
            jit,
            vm,
            generation,
            stack: jit.stacks.borrow_mut().pop().unwrap_or_default(),
            at_header: false,
            tracer: None,
            is_exploring: false,
            joined: None,
        }
    }

    pub fn frame(&self) -> Frame {
        *self.stack.frames.last().expect("an evaluation has a frame")
    }

    pub fn code(&self) -> &'a Code {
        self.jit.library.code(self.frame().at.routine)
    }

    pub fn push_frame(&mut self, at: Position) {
        let base = self.stack.frames.last().map_or(0, |top| top.base + self.code().graph.var_count);
        self.stack.reserve(base + self.jit.library.code(at.routine).graph.var_count);
        self.stack.frames.push(Frame { at, base });
    }

    /// Starts a frame for `routine`.
    pub fn enter(&mut self, routine: RoutineId, args: &[u64]) {
        self.push_frame(Position { routine, block: ENTRY, index: 0 });
        self.assign(self.code().graph.params(), args);
    }

    pub fn value(&self, var: Var) -> u64 {
        self.code().value(var).unwrap_or_else(|| self.stack.values[self.frame().base + var.index()])
    }

    #[inline(always)]
    pub fn values(&self, vars: &[Var]) -> Words {
        let (code, frame, mut words) =
            (self.code(), &self.stack.values[self.frame().base..], Words::new());
        vars.iter()
            .for_each(|&var| words.push(code.value(var).unwrap_or_else(|| frame[var.index()])));
        words
    }

    pub fn assign(&mut self, vars: &[Var], values: &[u64]) {
        let base = self.frame().base;
        vars.iter()
            .zip(values)
            .for_each(|(var, &value)| self.stack.values[base + var.index()] = value);
    }

    fn go_to(&mut self, block: BlockId, index: usize) {
        if let Some(top) = self.stack.frames.last_mut() {
            (top.at.block, top.at.index) = (block, index);
        }
    }

    /// Runs `work`, which may reach a safepoint, with the frames where the collector finds them.
    fn parked(&mut self, work: impl FnOnce(&Jit, &Vm)) {
        self.jit.parked.borrow_mut().push(std::mem::take(&mut self.stack));
        let outcome = Fault::catch(|| work(self.jit, self.vm));
        self.stack = self.jit.parked.borrow_mut().pop().unwrap_or_default();
        outcome.unwrap_or_else(|fault| fault.raise());
    }

    /// Gives the current instruction its results, and moves past it.
    fn complete(&mut self, results: &[u64]) {
        let Position { block, index, .. } = self.frame().at;
        self.assign(&self.code().graph.blocks[block].insts[index].results, results);
        self.go_to(block, index + 1);
    }

    pub fn run(&mut self) -> Outcome {
        loop {
            if self.tracer.is_some() {
                self.count_step();
            } else if self.jit.tier.get().is_none() {
                self.run_plain_instructions();
            }
            let at = self.frame().at;
            let block = &self.code().graph.blocks[at.block];
            let stopped = match block.insts.get(at.index) {
                Some(inst) => self.instruction(inst),
                None => self.terminator(&block.end),
            };
            if let Some(outcome) = stopped {
                return outcome;
            }
        }
    }

    /// Goes on up to the next call, hint or terminator. Deoptimising is mostly this.
    fn run_plain_instructions(&mut self) {
        let (Frame { at, base }, code) = (self.frame(), self.code());
        let (frame, mut index) = (&mut self.stack.values[base..], at.index);
        for inst in &code.graph.blocks[at.block].insts[index..] {
            let mut args = [0; 3];
            if matches!(inst.op, Op::Call(_) | Op::LoopHeader) || inst.args.len() > args.len() {
                break;
            }
            for (arg, &var) in args.iter_mut().zip(&inst.args) {
                *arg = code.value(var).unwrap_or_else(|| frame[var.index()]);
            }
            let result = match inst.op {
                Op::Promote => args[0],
                // SAFETY: this is jitcode's own instruction, with the operands that it computed.
                op => unsafe { memory::execute(self.vm, op, &args[..inst.args.len()]) },
            };
            inst.results.iter().for_each(|var| frame[var.index()] = result);
            index += 1;
        }
        self.go_to(at.block, index);
    }

    fn instruction(&mut self, inst: &'a Inst<Op>) -> Option<Outcome> {
        let args = self.values(&inst.args);
        let result = match inst.op {
            Op::Call(callee) => return self.call(inst, callee, &args),
            Op::LoopHeader => {
                self.at_header = true;
                0
            }
            Op::Promote => args[0],
            op => {
                if self.jit.tier.get() == Some(Tier::Evaluator) {
                    self.check_operands(inst, &args);
                }
                // SAFETY: this is jitcode's own instruction, with the operands that it computed.
                unsafe { memory::execute(self.vm, op, &args) }
            }
        };
        if self.tracer.is_some() {
            self.record(inst, result);
        }
        self.complete(&[result]);
        None
    }

    /// What the annotator has proved. Tests make sure that it holds.
    fn check_operands(&self, inst: &Inst<Op>, args: &[u64]) {
        let kinds: Vec<Kind> = inst.args.iter().map(|&arg| self.code().kind(arg)).collect();
        let sound = match inst.op {
            Op::Prim(_, ty) | Op::Convert(ty, _) => kinds.iter().all(|&kind| kind == ty.into()),
            Op::Load(access) | Op::Store(access) => {
                let stored = args.get(2).is_none_or(|&value| {
                    kinds[2] == access.scalar.into() && access.scalar.wrap(value) == value
                });
                stored && memory::try_load(self.vm, access, args[0], args[1]).is_some()
            }
            _ => true,
        };
        if !sound {
            Fault::new(format!("type error in jitcode: `{}` on {args:?}", inst.op)).raise();
        }
    }

    fn call(&mut self, inst: &'a Inst<Op>, callee: RoutineId, args: &[u64]) -> Option<Outcome> {
        let (library, routine) = (&self.jit.library, self.jit.library.routine(callee));
        let has_room = self.stack.frames.len() < MAX_FRAMES && routine.code.is_some();
        let is_brief = routine.loops.is_empty()
            && routine.portal.is_none()
            && !library.has_machine_code(callee);
        let enters = match self.tracer {
            Some(_) => self.trace_into(inst, callee, has_room),
            None => has_room && (is_brief || self.jit.tier.get() == Some(Tier::Evaluator)),
        };
        if enters {
            self.enter(callee, args);
            self.at_header = false;
            return self.arrive();
        }
        let suspended = self.suspend_trace(inst, callee);
        memory::transfer(self.vm, args);
        self.parked(|jit, vm| jit.call_routine(vm, callee));
        let results = memory::transferred(self.vm, routine.results.len());
        if let Some(suspended) = suspended {
            self.resume_trace(suspended);
        } else if self.tracer.is_some() {
            self.record_call(inst, callee, &results);
        }
        self.complete(&results);
        if self.tracer.is_some()
            && library.has_quasi_fields
            && routine.writes.includes(GENERATION.place)
        {
            self.check_generation();
        }
        None
    }

    fn terminator(&mut self, end: &'a Terminator<u64>) -> Option<Outcome> {
        let args = self.values(&end.args);
        let taken = match &end.flow {
            Flow::Jump => 0,
            Flow::Branch => usize::from(args[0] == 0),
            Flow::Switch(cases) => {
                cases.iter().position(|&case| case == args[0]).unwrap_or(cases.len())
            }
            Flow::Return => {
                if self.tracer.is_some() {
                    self.record_return(&end.args);
                }
                return self.leave(&args);
            }
            Flow::Panic(message) => Fault::new(message).raise(),
            Flow::Unreachable => crate::helpers::unreachable_fault().raise(),
        };
        let edge: &Edge = &end.edges[taken];
        if self.tracer.is_some() {
            self.record_edge(end, taken);
        }
        let passed = self.values(&edge.args);
        self.assign(&self.code().graph.blocks[edge.target].params, &passed);
        self.go_to(edge.target, 0);
        self.arrive()
    }

    fn leave(&mut self, results: &[u64]) -> Option<Outcome> {
        self.stack.frames.pop();
        self.at_header = false;
        if self.stack.frames.is_empty() {
            memory::transfer(self.vm, results);
            return Some(Outcome::Returned);
        }
        self.complete(results);
        None
    }

    /// Called on coming to the start of a block, which may be a merge point.
    pub fn arrive(&mut self) -> Option<Outcome> {
        if self.tracer.is_some() {
            self.record_arrival();
            if self.joined.is_some() {
                return Some(Outcome::AtMergePoint { is_header: false });
            }
        }
        let at = self.frame().at;
        let routine = self.jit.library.routine(at.routine);
        if at.block != ENTRY || routine.portal.is_none() {
            return None;
        }
        let is_header = std::mem::take(&mut self.at_header);
        if self.jit.tier.get() == Some(Tier::Evaluator) {
            self.parked(|_, vm| vm.poll());
            return None;
        } else if self.tracer.is_some() {
            return None;
        }
        memory::transfer(self.vm, &self.values(self.code().graph.params()));
        if self.stack.frames.len() == 1 {
            return Some(Outcome::AtMergePoint { is_header });
        }
        self.parked(|jit, vm| jit.resume_portal(vm, at.routine, is_header));
        self.leave(&memory::transferred(self.vm, routine.results.len()))
    }
}
