//! What the optimiser knows at one point of one path.

use super::Optimiser;
use super::bounds::{self, FULL};
use super::virtuals::Object;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Interval, Kind, Op};

pub(super) const ZERO: Var = Var::pooled(0);
pub(super) const FLOAT_ZERO: Var = Var::pooled(1);

/// `base + offset`, wrapping. The base of a constant is a zero, and its offset is its bits.
///
/// Adding a constant costs no instruction until the sum is needed in a register, and two values
/// with one base are known to differ by exactly so much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Val {
    pub base: Var,
    pub offset: i64,
}

pub(super) type Vals = SmallVec<[Val; 4]>;

impl From<Var> for Val {
    fn from(base: Var) -> Val {
        Val { base, offset: 0 }
    }
}

impl Val {
    pub const fn word(value: i64) -> Val {
        Val { base: ZERO, offset: value }
    }

    pub fn constant(bits: u64, kind: Kind) -> Val {
        Val { base: if kind == Kind::Word { ZERO } else { FLOAT_ZERO }, offset: bits as i64 }
    }

    pub fn bits(self) -> Option<u64> {
        self.base.is_pooled().then_some(self.offset as u64)
    }

    pub fn plus(self, more: i64) -> Val {
        Val { base: self.base, offset: self.offset.wrapping_add(more) }
    }
}

/// An operation on values; for a call, one of its results.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Expr {
    pub args: SmallVec<[Val; 2]>,
    pub op: Op,
    pub result: u16,
}

/// States are copied at every branch, and `SmallVec` clones item by item.
impl Clone for Expr {
    fn clone(&self) -> Expr {
        Expr { args: SmallVec::from_slice(&self.args), ..*self }
    }
}

/// The operands and a field's offset tell nearly all apart.
impl std::hash::Hash for Expr {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.args.iter().for_each(|arg| arg.hash(hasher));
        match self.op {
            Op::Load(access) => access.offset.hash(hasher),
            op => std::mem::discriminant(&op).hash(hasher),
        }
    }
}

impl Expr {
    pub fn new(op: Op, args: &[Val]) -> Expr {
        Expr { op, args: SmallVec::from_slice(args), result: 0 }
    }
}

/// What holds for a variable of the output wherever it is defined.
#[derive(Clone, Copy)]
pub(super) struct Def {
    pub range: Interval,
    /// The arithmetic that gives it, with its first and last operand.
    pub expr: Option<(Op, [Val; 2])>,
}

impl Def {
    pub const UNKNOWN: Def = Def { range: FULL, expr: None };
}

#[derive(Clone, Default)]
pub(super) struct State {
    /// Ranges that are narrower here than where their variable is defined.
    pub ranges: FxHashMap<Var, Interval>,
    /// Results that never go stale, oldest first.
    pub known: IndexMap<Expr, Val, FxBuildHasher>,
    /// What loads of mutable memory would give, least recently used first.
    pub heap: Vec<(Expr, Val)>,
    pub objects: FxHashMap<Var, Object>,
}

impl State {
    pub fn base_range(&self, defs: &[Def], base: Var) -> Interval {
        match base {
            ZERO => bounds::exactly(0),
            FLOAT_ZERO => FULL,
            _ => self.ranges.get(&base).copied().unwrap_or(defs[base.index()].range),
        }
    }

    pub fn range(&self, defs: &[Def], val: Val) -> Interval {
        bounds::shifted(self.base_range(defs, val.base), val.offset).unwrap_or(FULL)
    }

    /// The best name for `val`: a constant if it has one value, and the real object once it escapes.
    /// A second call changes nothing, or joins would never settle.
    pub fn resolve(&self, defs: &[Def], mut val: Val) -> Val {
        if val.base.is_pooled() {
            return val;
        } else if let Some(&Object::Escaped(real)) = self.objects.get(&val.base) {
            val.base = real;
        }
        let range = self.base_range(defs, val.base);
        if range.min == range.max { Val::word(range.min).plus(val.offset) } else { val }
    }

    pub fn lookup(&self, expr: &Expr) -> Option<Val> {
        match expr.op {
            Op::Load(access) if !access.is_immutable() => {
                self.heap.iter().find(|entry| entry.0 == *expr).map(|entry| entry.1)
            }
            _ => self.known.get(expr).copied(),
        }
    }
}

impl Optimiser<'_> {
    pub(super) fn resolve(&self, val: Val) -> Val {
        self.state.resolve(&self.defs, val)
    }

    pub(super) fn range(&self, val: Val) -> Interval {
        self.state.range(&self.defs, val)
    }

    pub(super) fn recall(&self, expr: &Expr) -> Option<Val> {
        self.state.lookup(expr).map(|val| self.resolve(val))
    }

    /// The arithmetic that gives the base of `val`.
    pub(super) fn base_definition(&self, val: Val) -> Option<(Op, [Val; 2])> {
        let (op, args) = self.defs.get(val.base.index()).filter(|_| !val.base.is_pooled())?.expr?;
        Some((op, args.map(|arg| self.resolve(arg))))
    }

    pub(super) fn definition(&self, val: Val) -> Option<(Op, [Val; 2])> {
        self.base_definition(val).filter(|_| val.offset == 0)
    }
}
