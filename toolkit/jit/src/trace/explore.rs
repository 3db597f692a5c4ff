//! The explorer: it runs the trace graph as it stands, and traces each path that it finds missing.
//!
//! That is about a hundred times slower than the interpreter, but several hundred times quicker than compiling
//! the same instructions. Left to compiled code, each new path would cost a compilation before the paths that
//! branch from it could be found. So hot code is explored for a while first, and compiled with most of its paths.

use super::{Node, SiteId, TraceGraph};
use crate::Jit;
use crate::driver::Next;
use crate::eval::{Evaluator, Outcome};
use crate::generation::Generation;
use crate::memory::{self, Words};
use std::cell::Cell;
use tracewright_ir::graph::{BlockId, Var};
use tracewright_ir::jitcode::{Code, Op};
use tracewright_runtime::Vm;

/// The values of the graph's variables, for the one explorer that is not waiting for guest code.
#[derive(Default)]
pub(crate) struct Notes {
    values: Vec<u64>,
    /// Those that may not be zero.
    written: Vec<u32>,
    /// What the others need once their calls return.
    saved: Vec<u64>,
}

impl Notes {
    pub fn roots(&self, visit: &mut dyn FnMut(u64)) {
        let values = self.written.iter().map(|&index| self.values[index as usize]);
        values.chain(self.saved.iter().copied()).for_each(visit);
    }

    pub fn clear(&mut self) {
        self.written.drain(..).for_each(|index| self.values[index as usize] = 0);
    }

    /// Starts again with just these values.
    pub fn reset(&mut self, code: &Code, known: impl Iterator<Item = (Var, u64)>) {
        self.clear();
        self.values.resize(self.values.len().max(code.graph.var_count), 0);
        known.filter(|(var, _)| !var.is_pooled()).for_each(|(var, value)| self.set(var, value));
    }

    #[inline(always)]
    fn get(&self, code: &Code, var: Var) -> u64 {
        code.value(var).unwrap_or_else(|| self.values[var.index()])
    }

    fn get_all(&self, code: &Code, vars: &[Var]) -> Words {
        vars.iter().map(|&var| self.get(code, var)).collect()
    }

    #[inline(always)]
    fn set(&mut self, var: Var, value: u64) {
        if std::mem::replace(&mut self.values[var.index()], value) == 0 && value != 0 {
            self.written.push(var.index() as u32);
        }
    }

    fn set_all(&mut self, vars: &[Var], values: &[u64]) {
        vars.iter().zip(values).for_each(|(&var, &value)| self.set(var, value));
    }
}

/// Why it has stopped following the graph.
enum Stop {
    /// At this instruction.
    Call(BlockId, usize),
    /// A site has no other path yet. These are the values of its variables.
    Missing(SiteId, Words),
    /// The budget is spent within an inlined call or loop.
    Spent(SiteId, Words),
    Left(Next),
}

pub(crate) struct Explorer<'a> {
    pub jit: &'a Jit,
    pub vm: &'a Vm,
    pub generation: &'a Generation,
    /// How many more instructions it may run. Recursive calls share this.
    pub budget: &'a Cell<i64>,
}

impl Explorer<'_> {
    /// From a node of an entry, whose reds these are.
    pub fn start_at_node(&self, node: BlockId, reds: &[u64]) -> Next {
        let traces = self.generation.traces.borrow();
        let params = traces.code.graph.blocks[node].params.iter().copied();
        self.jit.notes.borrow_mut().reset(&traces.code, params.zip(reds.iter().copied()));
        drop(traces);
        self.run(node)
    }

    /// On the other path of `site`, whose variables have these values.
    pub fn start_at_bridge(&self, site: SiteId, values: &[u64]) -> Next {
        let traces = self.generation.traces.borrow();
        let (site, values) = (&traces.sites[site], values.iter().copied());
        let (known, bridge) = (traces.variables(Some(site.state)).zip(values), site.bridge);
        self.jit.notes.borrow_mut().reset(&traces.code, known);
        drop(traces);
        self.run(bridge.expect("only a traced path is explored"))
    }

    /// Goes on where the trace that `evaluator` is about to record joins the graph.
    pub fn start_after_trace(&self, evaluator: Evaluator) -> Next {
        evaluator.trace_until_joined().map_or_else(Next::from, |node| self.run(node))
    }

    fn run(&self, block: BlockId) -> Next {
        let (mut at, jit) = ((block, 0), self.jit);
        let next = loop {
            let stop =
                self.follow(&self.generation.traces.borrow(), &mut jit.notes.borrow_mut(), at);
            let (site, values, traces) = match stop {
                Stop::Call(block, index) => {
                    self.call(block, index);
                    at = (block, index + 1);
                    continue;
                }
                Stop::Missing(site, values) => {
                    (site, values, jit.should_trace(self.vm, self.generation, site, 1))
                }
                Stop::Spent(site, values) => (site, values, false),
                Stop::Left(next) => break next,
            };
            let mut evaluator = Evaluator::new(jit, self.vm, self.generation);
            evaluator.resume_at(site, &values, traces);
            jit.notes.borrow_mut().clear();
            match evaluator.trace_until_joined() {
                Ok(node) => at = (node, 0),
                Err(outcome) => break outcome.into(),
            }
        };
        jit.notes.borrow_mut().clear();
        next
    }

    fn follow(&self, traces: &TraceGraph, notes: &mut Notes, at: (BlockId, usize)) -> Stop {
        let (code, (mut id, mut start)) = (&traces.code, at);
        'blocks: loop {
            let block = &code.graph.blocks[id];
            for (index, inst) in block.insts.iter().enumerate().skip(start) {
                self.budget.set(self.budget.get() - 1);
                let (site, state) = match inst.op {
                    Op::Guard(range, site) => {
                        let (site, state) = (SiteId::from_raw(site), &inst.args[1..]);
                        if self.budget.get() < -GRACE {
                            return Stop::Spent(site, notes.get_all(code, state));
                        } else if (range.min..=range.max)
                            .contains(&(notes.get(code, inst.args[0]) as i64))
                        {
                            continue;
                        }
                        (site, state)
                    }
                    Op::Exit(site) => (SiteId::from_raw(site), &inst.args[..]),
                    Op::Call(_) | Op::CallEntry(_) => return Stop::Call(id, index),
                    Op::Own(_) => continue,
                    op => {
                        let mut args = [0; 3];
                        args.iter_mut()
                            .zip(&inst.args)
                            .for_each(|(arg, &var)| *arg = notes.get(code, var));
                        // SAFETY: the guards before it hold, so these are operands that jitcode would have given it.
                        let result = unsafe { memory::execute(self.vm, op, &args) };
                        inst.results.iter().for_each(|&var| notes.set(var, result));
                        continue;
                    }
                };
                let Some(bridge) = traces.sites[site].bridge else {
                    return Stop::Missing(site, notes.get_all(code, state));
                };
                (id, start) = (bridge, 0);
                continue 'blocks;
            }
            let Some(edge) = block.end.edges.first() else {
                memory::transfer(self.vm, &notes.get_all(code, &block.end.args));
                return Stop::Left(Next::Done(Outcome::Returned));
            };
            let (args, node) = (notes.get_all(code, &edge.args), &traces.nodes[&edge.target]);
            if let Some(next) = self.leaves_at(node, &args) {
                return Stop::Left(next);
            }
            notes.set_all(&code.graph.blocks[edge.target].params, &args);
            (id, start) = (edge.target, 0);
        }
    }

    /// It hands the activation back at an entry that has code, and at any once its budget is spent.
    fn leaves_at(&self, node: &Node, reds: &[u64]) -> Option<Next> {
        let entries = self.generation.entries.borrow();
        let entry = &entries[node.entry?];
        let is_compiled = entry.has_or_awaits_code();
        (is_compiled || self.budget.get() <= 0).then(|| {
            memory::transfer(self.vm, &[&entry.greens, reds].concat());
            Outcome::AtMergePoint { is_header: is_compiled || node.is_header }.into()
        })
    }

    fn call(&self, block: BlockId, index: usize) {
        let (jit, traces) = (self.jit, self.generation.traces.borrow());
        let (insts, mut notes) = (&traces.code.graph.blocks[block].insts, jit.notes.borrow_mut());
        let (inst, mark) = (insts[index].clone(), notes.saved.len());
        let callee = match inst.op {
            Op::CallEntry(entry) => self.generation.entries.borrow()[entry].portal,
            Op::Call(routine) => routine,
            op => unreachable!("`{op}` is no call"),
        };
        memory::transfer(self.vm, &notes.get_all(&traces.code, &inst.args));
        // Guest code may explore too. The tracer has put an exit after such a call, with all that is live.
        let live = jit.library.routine(callee).runs_guest.then(|| insts[index + 1].args.clone());
        if let Some(live) = &live {
            let values = notes.get_all(&traces.code, live);
            notes.saved.extend(values);
            notes.clear();
        }
        drop((traces, notes));
        jit.call_routine(self.vm, callee);
        let notes = &mut *jit.notes.borrow_mut();
        if let Some(live) = live {
            let values: Words = notes.saved.drain(mark..).collect();
            notes.reset(&self.generation.traces.borrow().code, live.into_iter().zip(values));
        }
        notes.set_all(&inst.results, &memory::transferred(self.vm, inst.results.len()));
    }
}

/// How far it may overdraw its budget to reach a merge point that is not inlined.
const GRACE: i64 = 2_000;
