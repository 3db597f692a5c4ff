//! Guards: dropping those that must hold, and merging range checks.
//!
//! A site repeats the operation that its guard came from, so failing too early is harmless. That
//! lets one check stand for the later ones that the same line of the interpreter makes on the same
//! base. If it then fails for nothing, it gets a bridge, turns into a branch and merges no more.

use super::bounds::{self, BOOL, between, exactly, intersection};
use super::state::Val;
use super::{Departure, Optimiser};
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Interval, Op};
use tracewright_ir::{Prim, Scalar};

impl Optimiser<'_> {
    /// For a guard that may fail. Says whether it can hold.
    pub(super) fn guard(
        &mut self,
        mut val: Val,
        mut range: Interval,
        site: u32,
        state: &[Val],
    ) -> bool {
        let known = self.range(val);
        let Some(possible) = intersection(range, known) else {
            return self.exit(site, state, None);
        };
        let is_truth = known == BOOL;
        if is_truth {
            range = possible;
            if let Some(inner) = self.negated(val) {
                (val, range) = (inner, exactly(1 - range.min));
            }
        }
        match self.as_range_check(val, range) {
            Some((base, allowed)) => self.range_check(base, allowed, site, state),
            None => {
                self.emit_guard(val, range, site, state, is_truth.then(|| (val, 1 - range.min)))
            }
        }
        // If it turns out that the guard never holds, nothing follows it.
        self.assume(val, range)
    }

    /// The base and the interval, if the guard is that `base + offset` is below a constant, unsigned.
    fn as_range_check(&self, val: Val, range: Interval) -> Option<(Var, Interval)> {
        let (Op::Prim(Prim::Lt, Scalar::U64), [index, limit]) = self.definition(val)? else {
            return None;
        };
        let limit = limit
            .bits()
            .map(|bits| bits as i64)
            .filter(|&limit| limit > 0 && range == exactly(1))?;
        Some((index.base, bounds::shifted(between(0, limit - 1), index.offset.wrapping_neg())?))
    }

    fn range_check(&mut self, base: Var, allowed: Interval, site: u32, state: &[Val]) {
        let earlier =
            self.range_checks.iter().find(|check| (check.0, check.1) == (base, self.span));
        let insts = &mut self.out.graph.blocks[self.block].insts;
        if let Some(Op::Guard(range, _)) = earlier.map(|check| &mut insts[check.2].op)
            && let Some(both) = intersection(*range, allowed)
        {
            *range = both;
            return;
        }
        self.emit_guard(base.into(), allowed, site, state, None);
        self.range_checks.push((
            base,
            self.span,
            self.out.graph.blocks[self.block].insts.len() - 1,
        ));
    }

    /// `failed` is a value and what it is if the guard fails.
    fn emit_guard(
        &mut self,
        val: Val,
        range: Interval,
        site: u32,
        state: &[Val],
        failed: Option<(Val, i64)>,
    ) {
        let tested = self.operand(val);
        let (recipe, mut args) = self.recipe(state, failed);
        args.insert(0, tested);
        self.departures.push(Departure::Site(site, recipe));
        self.push(Op::Guard(range, self.departures.len() as u32 - 1), args, Default::default());
    }

    /// Leaves the region for good, so the path does not go on.
    pub(super) fn exit(&mut self, site: u32, state: &[Val], known: Option<(Val, i64)>) -> bool {
        let (recipe, args) = self.recipe(state, known);
        self.departures.push(Departure::Site(site, recipe));
        self.push(Op::Exit(self.departures.len() as u32 - 1), args, Default::default());
        false
    }
}
