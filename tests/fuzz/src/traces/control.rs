//! Branches that rejoin, loops, and inlined calls.

use super::generator::{Generator, Scope, Slot};
use super::numbers::NARROW;
use crate::regions::interpret::{End, FUEL};
use crate::regions::layout::{COUNT, Class, Ty};
use tracewright_ir::Prim::*;
use tracewright_ir::Scalar::I64;
use tracewright_ir::graph::{BlockId, Edge, Flow, Var, Vars};
use tracewright_ir::jitcode::{Interval, Op};

const MAX_DEPTH: usize = 3;
/// How many guards are removed to get through one loop.
const MAX_REMOVED: usize = 4;

impl Generator<'_, '_> {
    fn jump(&mut self, target: BlockId, args: &[Var]) {
        self.end(Flow::Jump, &[], vec![Edge::new(target, args)]);
    }

    /// Goes on where `condition` is `truth`, and gives the block for the other case.
    fn fork(&mut self, condition: Var, truth: bool) -> BlockId {
        let targets = [(); 2].map(|()| self.code.graph.new_block());
        self.end(Flow::Branch, &[condition], targets.map(Edge::from).into());
        self.block = targets[usize::from(!truth)];
        targets[usize::from(truth)]
    }

    /// The variables that live on after a merge.
    fn survivors(&mut self) -> Vec<Slot> {
        let recent = self.scope.free.iter().rev().filter(|_| self.rng.u8(..4) != 0);
        let mut slots: Vec<Slot> = recent.take(6).copied().collect();
        for _ in 0..self.rng.usize(..3) {
            let ty = self.choose(&[Ty::Value, Ty::Value, Ty::Reference, Ty::Int, Ty::Truth]);
            slots.push(Slot { var: self.pick_or_make(ty), ty });
        }
        // Two new objects, which some paths will make one.
        if self.one_in(3) {
            let ty = Ty::Instance(self.choose(&Class::OBJECTS));
            slots.extend([(); 2].map(|()| Slot { var: self.fresh(ty), ty }));
        }
        slots
    }

    /// What a jump passes: all that is held, and each of `slots` or something else of its type.
    fn arguments(&mut self, slots: &[Slot]) -> Vars {
        let mut args: Vars = self.scope.held.iter().map(|slot| slot.var).collect();
        // Paths that differ in much get versions of their own, and are never joined.
        let calm = self.choose(&[2, 8]);
        for (at, slot) in slots.iter().enumerate() {
            let has_twin = at > 0 && slots[at - 1].ty == slot.ty;
            if has_twin && matches!(slot.ty, Ty::Instance(_)) && self.one_in(3) {
                args.push(args[args.len() - 1]);
                continue;
            }
            // A merge on the way may have hidden it.
            let is_visible = self.scope.free.iter().any(|other| other.var == slot.var);
            args.push(if is_visible && !self.one_in(calm) {
                slot.var
            } else {
                self.pick_or_make(slot.ty)
            });
        }
        args
    }

    /// Goes on in a merge, which can use only its parameters.
    fn enter(&mut self, block: BlockId, slots: &[Slot], args: &[Var]) {
        let types: Vec<Ty> = self.scope.held.iter().chain(slots).map(|slot| slot.ty).collect();
        let params = types.into_iter().zip(args);
        let mut held: Vec<Slot> =
            params.map(|(ty, &arg)| self.parameter(block, ty, self.value(arg))).collect();
        let free = held.split_off(self.scope.held.len());
        (self.scope, self.block) = (Scope { free, held, ..self.scope }, block);
    }

    fn leave(&mut self) {
        let (state, number) = (self.state(4), self.way_out(false));
        let op = if self.rng.bool() { Op::Exit(number) } else { Op::Continue(number) };
        self.code.push(self.block, op, &state, &[], Default::default());
    }

    pub fn branches(&mut self, depth: usize) {
        if depth >= MAX_DEPTH {
            return;
        }
        let (slots, join) = (self.survivors(), self.code.graph.new_block());
        let (mut taken, arms) = (None, self.choose(&[2, 2, 2, 2, 3, 5, 8]));
        for arm in 1..=arms {
            let (mut holds, mut rest) = (true, None);
            if arm < arms {
                let (condition, truth) = (self.pick_or_make(Ty::Truth), self.rng.bool());
                holds = self.value(condition) == u64::from(truth);
                rest = Some(self.fork(condition, truth));
            }
            let (scope, before) = (self.scope.clone(), self.heap.snapshot());
            let (count, is_taken) = (self.rng.usize(..3), holds && taken.is_none());
            self.statements(count, depth + 1);
            if !is_taken && self.one_in(8) {
                self.leave();
            } else {
                let args = self.arguments(&slots);
                self.jump(join, &args);
                taken = taken.or_else(|| is_taken.then(|| (args, self.heap.snapshot())));
            }
            self.heap.restore(&before);
            (self.scope, self.block) = (scope, rest.unwrap_or(self.block));
        }
        let (args, after) = taken.expect("the last arm is taken if no other is");
        self.heap.restore(&after);
        self.enter(join, &slots, &args);
        self.own_registers();
        // A way out that sees all that has just been merged.
        if self.one_in(3) {
            let (condition, kept) = (self.comparison(), self.scope.held.len());
            self.scope.held.extend(&self.scope.free);
            self.guard(condition, true);
            self.scope.held.truncate(kept);
        }
    }

    /// Starts a loop that holds `counters` too. Gives its header and its other parameters.
    fn open_loop(&mut self, counters: &[Var]) -> (BlockId, Vec<Slot>) {
        let (slots, header) = (self.survivors(), self.code.graph.new_block());
        self.scope.held.extend(counters.iter().map(|&var| Slot { var, ty: Ty::Int }));
        let args: Vars = self.scope.held.iter().chain(&slots).map(|slot| slot.var).collect();
        self.jump(header, &args);
        self.enter(header, &slots, &args);
        self.emit(Op::LoopHeader, &[]);
        (header, self.scope.free.clone())
    }

    /// Ends a loop when `condition` is `truth`, by a branch or a guard. Gives the block after it.
    fn loop_exit(&mut self, condition: Var, truth: bool) -> BlockId {
        if !self.one_in(5) {
            return self.fork(condition, !truth);
        }
        let stays = i64::from(!truth);
        self.guard_range(condition, Interval { min: stays, max: stays }, false);
        self.code.graph.new_block()
    }

    pub fn repetition(&mut self, depth: usize) {
        if depth >= MAX_DEPTH - 1 {
            return;
        }
        let start = if self.rng.bool() { self.word(0) } else { self.pick(Ty::Int) };
        let (step, rounds) = (self.choose(&[1, 1, 1, -1, 2]), self.rng.i64(2..6));
        let limit = self.with_constant(Add, start, step * rounds);
        let outer = self.scope.held.len();
        let (header, slots) = self.open_loop(&[start, limit]);
        self.own_registers();
        self.keep(self.scope.held[outer].var, Ty::Int);
        let [before, after] = [self.rng.usize(..4), self.rng.usize(..4)];
        self.statements(before, depth + 1);
        let [counter, limit] = [0, 1].map(|at| self.scope.held[outer + at].var);
        let next = self.with_constant(Add, counter, step);
        let goes_on = match self.one_in(4) {
            true => self.signed(Ne, next, limit),
            false if step > 0 => self.signed(Lt, next, limit),
            false => self.signed(Lt, limit, next),
        };
        let (exit, scope, heap) =
            (self.loop_exit(goes_on, false), self.scope.clone(), self.heap.snapshot());
        self.scope.held[outer].var = next;
        let go_round = |generator: &mut Self| {
            let args = generator.arguments(&slots);
            generator.jump(header, &args);
        };
        if self.one_in(4) {
            let condition = self.comparison();
            let (rest, scope) = (self.fork(condition, true), self.scope.clone());
            go_round(self);
            (self.block, self.scope) = (rest, scope);
        }
        self.statements(after, depth + 1);
        go_round(self);
        self.heap.restore(&heap);
        self.close_loop(exit, scope, outer);
    }

    /// A loop that only counts and stores, or very nearly.
    pub fn counting_loop(&mut self) {
        let object = self.pick(Ty::Instance(Class::Wide));
        let outer = self.scope.held.len() + 1;
        self.scope.held.push(Slot { var: object, ty: Ty::Instance(Class::Wide) });
        let starts: Vec<Var> = (0..self.rng.usize(1..4)).map(|_| self.pick(Ty::Int)).collect();
        let (header, slots) = self.open_loop(&starts);
        let mut args: Vars = self.scope.held.iter().chain(&slots).map(|slot| slot.var).collect();
        let mut last = 0;
        for at in (outer..outer + starts.len()).rev() {
            let step =
                if at == outer { self.choose(&[1, -1, 1, -1, 3, 257]) } else { self.random_int() };
            let ty = if self.rng.bool() { I64 } else { self.choose(&NARROW) };
            last = ty.wrap(
                self.value(args[at]).wrapping_add(step.wrapping_mul(self.rng.i64(1..40)) as u64),
            );
            let sum = self.with_constant(Add, args[at], step);
            args[at] = if ty == I64 { sum } else { self.emit(Op::Convert(I64, ty), &[sum]) };
            self.keep(args[at], Ty::Int);
        }
        let store = |generator: &mut Self| {
            let operands = [args[outer - 1], generator.word(0), generator.pick(Ty::Int)];
            generator.emit(Op::Store(COUNT.access), &operands);
        };
        match self.rng.u8(..6) {
            0 | 1 => store(self),
            2 => self.integer_operation(),
            _ => {}
        }
        let tested = if self.one_in(4) { self.scope.held[outer].var } else { args[outer] };
        let is_last = self.with_constant(Eq, tested, last as i64);
        let (exit, scope) = (self.loop_exit(is_last, true), self.scope.clone());
        if self.one_in(8) {
            store(self);
        }
        self.jump(header, &args);
        self.close_loop(exit, scope, outer - 1);
    }

    /// Goes on after a loop, with the values that the variables have once it has run. Optional
    /// guards that stop it early are removed.
    fn close_loop(&mut self, exit: BlockId, mut scope: Scope, held: usize) {
        scope.free.extend(scope.held.drain(held..));
        (self.block, self.scope) = (exit, scope);
        self.end(Flow::Return, &[], Vec::new());
        let guessed = self.heap.snapshot();
        for _ in 0..MAX_REMOVED {
            self.heap.reset();
            match self.interpreter.run(self.heap, &self.code, &self.inputs, FUEL, None) {
                Ok((End::Return, _)) => {
                    for slot in self.scope.held.iter().chain(&self.scope.free) {
                        let found = self.interpreter.value(&self.code, slot.var);
                        if let Some(word) = found.filter(|_| !slot.var.is_pooled()) {
                            self.values[slot.var.index()] = word;
                        }
                    }
                    return self.end(Flow::Unreachable, &[], Vec::new());
                }
                Ok((End::Exit(number), _)) if self.is_optional[number as usize] => {
                    self.remove_guard(number)
                }
                // Little that follows would ever run.
                Ok(_) => {
                    self.budget = self.budget.min(1);
                    break;
                }
                Err(_) => break,
            }
        }
        self.heap.restore(&guessed);
        self.end(Flow::Unreachable, &[], Vec::new());
    }

    fn remove_guard(&mut self, number: u32) {
        let is_it = |op| matches!(op, Op::Guard(_, own) if own == number);
        let blocks = self.code.graph.blocks.iter_mut();
        blocks.for_each(|block| block.insts.retain(|inst| !is_it(inst.op)));
    }

    /// The callee has registers of its own, and every guard in it keeps the caller's variables.
    pub fn inlined_call(&mut self, depth: usize) {
        if depth >= MAX_DEPTH {
            return;
        }
        let (outer, caller, count) =
            (self.scope.held.len(), self.scope.registers, self.rng.u64(1..4));
        let (live, len) = (self.survivors(), self.code.word(count));
        let var = self.initialised(Class::Registers, Some(len));
        self.scope.held.push(Slot { var, ty: Ty::Instance(Class::Registers) });
        self.scope.held.extend(live.into_iter().take(3));
        self.scope.registers = (outer, count);
        self.own_registers();
        self.register_access();
        let statements = self.rng.usize(1..6);
        self.statements(statements, depth + 1);
        self.scope.free.extend(self.scope.held.drain(outer..).skip(1));
        self.scope.registers = caller;
    }
}
