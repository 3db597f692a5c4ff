//! Load and store forwarding, and what calls do to it.
//!
//! Memory that never changes is remembered for good. Mutable memory is forgotten by a store that
//! may overlap it, and by a call that the annotator says may write its place.

use super::Optimiser;
use super::bounds::{self, FULL, intersection};
use super::state::{Def, Expr, Val, Vals};
use crate::params::MAX_REMEMBERED;
use tracewright_ir::graph::Vars;
use tracewright_ir::jitcode::value::Holding;
use tracewright_ir::jitcode::{Access, Kind, Op};

/// Whether two accesses to the same object and index share a byte. The variants of an enum do.
pub(super) fn overlaps(a: Access, b: Access) -> bool {
    a.place == b.place
        && a.offset < b.offset + b.scalar.bytes()
        && b.offset < a.offset + a.scalar.bytes()
}

impl Optimiser<'_> {
    pub(super) fn load(&mut self, access: Access, object: Val, index: Val) -> Val {
        if let Some(value) = self.load_virtual(access, object, index) {
            return value;
        }
        let object = self.force(object);
        let constants = object.bits().zip(index.bits()).filter(|_| access.is_immutable());
        if let Some(bits) =
            constants.and_then(|(object, index)| self.world.read(access, object, index))
        {
            return Val::constant(bits, access.scalar.into());
        }
        let expr = Expr::new(Op::Load(access), &[object, index]);
        let value = self
            .recall(&expr)
            .unwrap_or_else(|| self.emit(expr.op, &expr.args, bounds::of_load(access)));
        self.remember(expr, value);
        if object.offset == 0 && self.range(object).min <= 0 {
            self.assume(object, bounds::ADDRESS);
        }
        value
    }

    /// Notes that the load `expr` would give `value`.
    pub(super) fn remember(&mut self, expr: Expr, value: Val) {
        if matches!(expr.op, Op::Load(access) if access.is_immutable()) {
            self.state.known.insert(expr, value);
            return;
        }
        let heap = &mut self.state.heap;
        let replaced = heap
            .iter()
            .position(|entry| entry.0 == expr)
            .or((heap.len() >= MAX_REMEMBERED).then_some(0));
        replaced.map(|at| heap.remove(at));
        heap.push((expr, value));
    }

    pub(super) fn store(&mut self, access: Access, object: Val, index: Val, value: Val) {
        if self.store_virtual(access, object, index, value) {
            return;
        }
        let (object, value) = (self.force(object), self.force(value));
        let expr = Expr::new(Op::Load(access), &[object, index]);
        if self.recall(&expr) == Some(value) {
            return;
        }
        let mut heap = std::mem::take(&mut self.state.heap);
        heap.retain(|(other, _)| {
            let overlapping = matches!(other.op, Op::Load(theirs) if overlaps(access, theirs));
            !overlapping || self.differ(other.args[0], object) || self.differ(other.args[1], index)
        });
        self.state.heap = heap;
        self.write(access, object, index, value, false);
    }

    /// Emits a store that changes nothing that is remembered. An object that `is_new` is young, so it
    /// needs no write barrier.
    pub(super) fn write(
        &mut self,
        access: Access,
        object: Val,
        index: Val,
        value: Val,
        is_new: bool,
    ) {
        let stored =
            if access.scalar.is_int() { self.low_bits(value, access.scalar) } else { value };
        // A sum that is needed anyway is no cheaper to store than its wrapped form.
        let stored = if stored.offset == 0 || stored.bits().is_some() { stored } else { value };
        // The constants of traces are roots.
        let is_float =
            self.recall(&Expr::new(Op::Tag, &[value])) == Some(Val::word(Holding::Float as i64));
        let barrier = access.barrier && !is_new && value.bits().is_none() && !is_float;
        self.emit(Op::Store(Access { barrier, ..access }), &[object, index, stored], FULL);
        self.remember(Expr::new(Op::Load(access), &[object, index]), value);
    }

    fn differ(&self, a: Val, b: Val) -> bool {
        if a.base == b.base { a != b } else { intersection(self.range(a), self.range(b)).is_none() }
    }

    pub(super) fn call(&mut self, op: Op, args: &[Val], kinds: &[Kind]) -> Vals {
        let args: Vals = args.iter().map(|&arg| self.force(arg)).collect();
        let expr = |result: usize| Expr { op, args: args[..].into(), result: result as u16 };
        // A call without results is there only because it may panic.
        let is_elidable = self.world.is_elidable(op) && !kinds.is_empty();
        if is_elidable {
            let constants: Option<Vec<u64>> = args.iter().map(|arg| arg.bits()).collect();
            if let Some(results) = constants.and_then(|constants| self.world.recall(op, &constants))
            {
                return results
                    .into_iter()
                    .zip(kinds)
                    .map(|(bits, &kind)| Val::constant(bits, kind))
                    .collect();
            } else if let Some(results) =
                (0..kinds.len()).map(|result| self.recall(&expr(result))).collect()
            {
                return results;
            }
        }
        let operands = self.operands(&args);
        let results: Vars = kinds.iter().map(|&kind| self.new_var(kind, Def::UNKNOWN)).collect();
        self.push(op, operands, results.clone());
        if is_elidable {
            self.state.known.extend(
                results.iter().enumerate().map(|(result, &var)| (expr(result), var.into())),
            );
        }
        self.state.heap.retain(|(load, _)| !matches!(load.op, Op::Load(access) if self.world.may_write(op, access.place)));
        results.into_iter().map(Val::from).collect()
    }
}
