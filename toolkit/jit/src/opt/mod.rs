//! The optimiser: an abstract interpreter that writes out what it could not decide.
//!
//! It walks a region forwards with one [`State`], which all of these share, since each enables the
//! others:
//!
//! | File | What it does |
//! |---|---|
//! | `fold` | constants, identities and common subexpressions |
//! | `bounds` | the range of each integer, and what a condition says about its operands |
//! | `guards` | drops the guards that must hold, and merges range checks |
//! | `heap` | forwards loads and stores |
//! | `virtuals` | removes allocations, and keeps registers out of memory |
//! | `numbers` | cancels the boxing and unboxing of `Value`s |
//! | `resume` | what an exit needs to rebuild the state |
//! | `merge`, `versions` | the state where paths meet, to a fixpoint; and when to keep them apart |
//! | `peel` | keeps the first iteration of a loop apart, which leaves the invariant work in it |
//!
//! Afterwards `final_values` skips loops that only count, and `dead_stores` cleans up.
//!
//! In its input, a block that has several ways in, or that starts with `loop_header`, uses only its
//! own parameters. Any other block has no parameters. The only terminators are `jump`, `branch` and
//! `return`.

mod bounds;
mod dead_stores;
mod final_values;
mod fold;
mod guards;
mod heap;
mod merge;
mod numbers;
mod peel;
mod resume;
mod state;
mod versions;
mod virtuals;

pub use resume::Recipe;

use crate::invalidate::INTERRUPTED;
use rustc_hash::FxHashSet;
use state::{Def, Expr, State, Val, Vals};
use std::sync::Arc;
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{BlockId, Flow, Inst, Terminator, Var, Vars};
use tracewright_ir::jitcode::{Access, Code, Interval, Kind, Op};

/// What the optimiser may ask about the running VM.
pub trait World {
    /// The scalar at this place. The place may be nonsense, on a path that never runs.
    fn read(&self, access: Access, object: u64, index: u64) -> Option<u64>;
    /// Whether `call` may write the mutable `place`.
    fn may_write(&self, call: Op, place: u32) -> bool;
    /// Whether `call` gives equal results for equal arguments.
    fn is_elidable(&self, call: Op) -> bool;
    /// What an elidable `call` is known to give for these arguments.
    fn recall(&self, call: Op, args: &[u64]) -> Option<Vec<u64>>;
}

/// A way out of an optimised region, other than its return.
#[derive(Clone, Debug)]
pub enum Departure {
    /// To the site that a `guard` or `exit` of the input named. The recipe turns the operands into
    /// those that it had.
    Site(u32, Arc<Recipe>),
    /// To this entry, with the operands as they are.
    Entry(u32),
}

/// An optimised region. The number in each `guard`, `exit` and `continue` is that of a departure.
#[derive(Debug)]
pub struct Optimised {
    /// Its code, with sorted blocks.
    pub code: Code,
    /// Its ways out.
    pub departures: Vec<Departure>,
}

struct Optimiser<'a> {
    input: &'a Code,
    world: &'a dyn World,
    /// What each variable of the input is, on the path that is being walked.
    env: Vec<Val>,
    out: Code,
    /// For each variable of the output.
    defs: Vec<Def>,
    /// Where instructions go, and what is known there.
    block: BlockId,
    state: State,
    span: Span,
    /// The range checks in `block` that a later one can join: their value, origin and position.
    range_checks: Vec<(Var, Span, usize)>,
    departures: Vec<Departure>,
    recipes: FxHashSet<Arc<Recipe>>,
}

/// Optimises a region.
pub fn optimise(mut input: Code, world: &dyn World) -> Optimised {
    input.graph.sort_blocks();
    let mut out = Code::default();
    // These two are the bases of all constants.
    assert_eq!([out.word(0), out.constant(0, Kind::Float)], [state::ZERO, state::FLOAT_ZERO]);
    let (env, block) = (vec![Val::word(0); input.graph.var_count], out.graph.new_block());
    let (defs, state, span, range_checks, departures, recipes) = Default::default();
    let mut optimiser = Optimiser {
        input: &input,
        world,
        env,
        out,
        defs,
        block,
        state,
        span,
        range_checks,
        departures,
        recipes,
    };
    versions::walk_region(&mut optimiser);
    let Optimiser { mut out, departures: all, .. } = optimiser;
    for pass in [|_: &mut Code| {}, final_values::skip_loops, dead_stores::remove] {
        pass(&mut out);
        out.graph.sort_blocks();
        out.graph.remove_trivial_params();
        out.graph.remove_dead_code(|inst| !inst.op.is_removable());
        out.graph.merge_straight_blocks();
    }
    out.renumber();
    let mut departures = Vec::new();
    for inst in out.graph.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        if let Op::Guard(_, number) | Op::Exit(number) | Op::Continue(number) = &mut inst.op {
            departures.push(all[*number as usize].clone());
            *number = departures.len() as u32 - 1;
        }
    }
    Optimised { code: out, departures }
}

impl std::fmt::Display for Optimised {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.code.listing(|inst, args| {
            let (number, args) = match inst.op {
                Op::Guard(_, number) => (number, &args[1..]),
                Op::Exit(number) | Op::Continue(number) => (number, args),
                _ => return None,
            };
            Some(match &self.departures[number as usize] {
                Departure::Site(site, recipe) => format!("site {site}: {}", recipe.describe(args)),
                Departure::Entry(entry) => format!("entry {entry}"),
            })
        }))
    }
}

impl Optimiser<'_> {
    fn new_var(&mut self, kind: Kind, def: Def) -> Var {
        self.defs.push(def);
        self.out.new_var(kind)
    }

    fn start_block(&mut self, block: BlockId, state: State) {
        (self.block, self.state) = (block, state);
        self.range_checks.clear();
    }

    /// What an operand of the input is now.
    fn val(&self, var: Var) -> Val {
        match self.input.value(var) {
            Some(bits) => Val::constant(bits, self.input.kind(var)),
            None => {
                let val = self.resolve(self.env[var.index()]);
                // What is learnt about a truth is noted for it alone, and not for its negation.
                self.negated(val)
                    .and_then(Val::bits)
                    .map_or(val, |truth| Val::word(truth as i64 ^ 1))
            }
        }
    }

    fn vals(&self, vars: &[Var]) -> Vals {
        let mut vals = Vals::with_capacity(vars.len());
        vars.iter().for_each(|&var| vals.push(self.val(var)));
        vals
    }

    /// A variable or constant of the output that holds `val`. A virtual object escapes.
    fn operand(&mut self, val: Val) -> Var {
        let val = self.force(val);
        match val.bits() {
            Some(bits) => self.out.constant(bits, self.out.kind(val.base)),
            None if val.offset == 0 => val.base,
            None => {
                let sum = Expr::new(fold::ADD, &[val.base.into(), Val::word(val.offset)]);
                self.state
                    .known
                    .get(&sum)
                    .copied()
                    .unwrap_or_else(|| self.emit_pure(sum, bounds::FULL))
                    .base
            }
        }
    }

    fn operands(&mut self, vals: &[Val]) -> Vars {
        vals.iter().map(|&val| self.operand(val)).collect()
    }

    fn push(&mut self, op: Op, args: Vars, results: Vars) {
        self.out.graph.blocks[self.block].insts.push(Inst { op, args, results, span: self.span });
    }

    /// Emits an operation that has one result, or none.
    fn emit(&mut self, op: Op, args: &[Val], range: Interval) -> Val {
        let operands = self.operands(args);
        let expr = matches!(op, Op::Prim(..) | Op::Convert(..))
            .then(|| (op, [args[0], args[args.len() - 1]]));
        let result = op.result_kind().map(|kind| self.new_var(kind, Def { range, expr }));
        self.push(op, operands, result.into_iter().collect());
        result.map_or(Val::word(0), Val::from)
    }

    /// Emits an operation whose result can be used again.
    fn emit_pure(&mut self, expr: Expr, range: Interval) -> Val {
        let result = self.emit(expr.op, &expr.args, range);
        self.state.known.insert(expr, result);
        result
    }

    fn end(&mut self, flow: Flow<u64>, args: &[Val], edges: Vec<tracewright_ir::graph::Edge>) {
        let args = self.operands(args);
        self.out.graph.blocks[self.block].end = Terminator::new(flow, &args, edges, self.span);
    }

    /// Says whether the path goes on.
    fn instruction(&mut self, inst: &Inst<Op>) -> bool {
        self.span = inst.span;
        // Most guards are dropped, and their many operands need no look.
        if let Op::Guard(range, site) = inst.op {
            let tested = self.val(inst.args[0]);
            return bounds::contains(range, self.range(tested))
                || self.guard(tested, range, site, &self.vals(&inst.args[1..]));
        }
        let args = self.vals(&inst.args);
        let result = match inst.op {
            Op::Prim(..) | Op::Convert(..) => self.compute(inst.op, args[0], args[args.len() - 1]),
            Op::Load(access) => self.load(access, args[0], args[1]),
            Op::New(_) | Op::NewArray(_) => self.allocate(inst.op, args.first().copied()),
            Op::CopyArray(stride) => self.copy_array(stride, args[0], args[1]),
            Op::Box(kind) => self.box_number(kind, args[0]),
            Op::Unbox(kind) => self.unbox(kind, args[0]),
            Op::Tag => self.tag(args[0]),
            Op::Promote => args[0],
            Op::Exit(site) => return self.exit(site, &args, None),
            _ => return self.effect(inst, &args),
        };
        self.env[inst.results[0].index()] = result;
        true
    }

    fn effect(&mut self, inst: &Inst<Op>, args: &[Val]) -> bool {
        match inst.op {
            Op::Store(access) => self.store(access, args[0], args[1], args[2]),
            Op::Fill(access) => self.fill(access, args[0], args[1], args[2]),
            Op::LoopHeader => self.state.heap.retain(|(load, _)| load.op != Op::Load(INTERRUPTED)),
            Op::Own(access) => self.own(access, args[0], args[1]),
            Op::Call(_) | Op::CallEntry(_) => {
                let kinds: Vec<_> = inst.results.iter().map(|&var| self.input.kind(var)).collect();
                let results = self.call(inst.op, args, &kinds);
                inst.results
                    .iter()
                    .zip(results)
                    .for_each(|(var, result)| self.env[var.index()] = result);
            }
            Op::Continue(entry) => {
                self.departures.push(Departure::Entry(entry));
                self.emit(Op::Continue(self.departures.len() as u32 - 1), args, bounds::FULL);
                return false;
            }
            _ => {}
        }
        true
    }
}
