//! Joins two states into the most specific one that covers both.
//!
//! The two are walked side by side from the values that a block is passed. Where they differ, the
//! join has a parameter; a pair that comes up again, at any common offset, gets the same one. Virtual
//! objects that correspond stay virtual, and a remembered result stays if both sides have it.

use super::Optimiser;
use super::bounds::{self, FULL, hull};
use super::fold::ADD;
use super::state::{Def, Expr, State, Val};
use super::virtuals::{Cell, Object, Virtual};
use crate::params::MAX_REMEMBERED;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use tracewright_ir::graph::Var;
use tracewright_ir::jitcode::{Interval, Kind, Op};
use tracewright_ir::{Prim, Scalar};

/// A state, and the values in it that a block is passed.
#[derive(Clone, Default)]
pub(super) struct Side {
    pub state: State,
    pub roots: Vec<Val>,
}

/// How much of the ranges and remembered results a join keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    Full,
    Widened,
    None,
}

pub(super) struct Join {
    pub joined: Side,
    /// Each parameter, with what it is on either side.
    pub params: Vec<(Var, [Val; 2])>,
    /// It is more general than the first side, which must itself be a join.
    pub generalises: bool,
}

/// These objects, one on each side, must escape before the sides can be joined.
pub(super) struct Mismatch(pub [Val; 2]);

/// A value from each side, and the variable that stands for both.
type Joined = ([Val; 2], Var);

struct Joiner<'o, 'a> {
    optimiser: &'o mut Optimiser<'a>,
    sides: [&'o State; 2],
    precision: Precision,
    join: Join,
    /// For each pair of bases and their distance: the first such pair, and its join.
    pairs: FxHashMap<([Var; 2], [i64; 2]), Joined>,
    /// The same, by the base on the first side.
    by_first: FxHashMap<Var, Joined>,
    /// The virtual objects of the second side that have a partner.
    paired: FxHashMap<Var, Var>,
    unjoined: Vec<(Var, [Val; 2], [Rc<Virtual>; 2])>,
}

impl Optimiser<'_> {
    pub(super) fn join(
        &mut self,
        first: &Side,
        second: &Side,
        precision: Precision,
    ) -> Result<Join, Mismatch> {
        let join = Join { joined: Side::default(), params: Vec::new(), generalises: false };
        let (paired, unjoined) = Default::default();
        let pairs = FxHashMap::with_capacity_and_hasher(2 * MAX_REMEMBERED, Default::default());
        let by_first = FxHashMap::with_capacity_and_hasher(2 * MAX_REMEMBERED, Default::default());
        let sides = [&first.state, &second.state];
        let mut joiner =
            Joiner { optimiser: self, sides, precision, join, pairs, by_first, paired, unjoined };
        for (&a, &b) in first.roots.iter().zip(&second.roots) {
            let root = joiner.value([a, b])?;
            joiner.join.joined.roots.push(root);
        }
        while let Some((name, vals, objects)) = joiner.unjoined.pop() {
            joiner.cells(name, vals, &objects)?;
        }
        joiner.remembered();
        Ok(joiner.join)
    }
}

/// The cells of two objects in pairs, unless some overlap in part.
fn partners([first, second]: &[Rc<Virtual>; 2]) -> Option<Vec<[Cell; 2]>> {
    let place = |cell: &Cell| (cell.access, cell.index);
    if first.cells.iter().map(place).eq(second.cells.iter().map(place)) {
        return Some(first.cells.iter().zip(&second.cells).map(|(&a, &b)| [a, b]).collect());
    }
    let mut places: Vec<_> = first.cells.iter().chain(&second.cells).map(place).collect();
    places.sort_by_key(|&(access, index)| (index, access.offset));
    // Objects of two classes can have fields of different names in the same bytes.
    places.dedup_by_key(|&mut (access, index)| (index, access.offset, access.scalar));
    let pair = |(access, index)| {
        Some([Cell { access, ..first.cell(access, index)? }, second.cell(access, index)?])
    };
    places.into_iter().map(pair).collect()
}

impl Joiner<'_, '_> {
    fn resolve(&self, vals: [Val; 2]) -> [Val; 2] {
        [0, 1].map(|side| self.sides[side].resolve(&self.optimiser.defs, vals[side]))
    }

    fn objects(&self, vals: [Val; 2]) -> [Option<Rc<Virtual>>; 2] {
        [0, 1].map(|side| self.sides[side].virtual_object(vals[side]).cloned())
    }

    fn value(&mut self, vals: [Val; 2]) -> Result<Val, Mismatch> {
        let vals @ [a, b] = self.resolve(vals);
        if a == b && a.bits().is_some() {
            return Ok(a);
        }
        let unboxed = self.sides[0].unboxed(a).or(self.sides[1].unboxed(b)).map(|(kind, _)| kind);
        if let Some(kind) = unboxed.or(self.sides[0].wordless(a).and(self.sides[1].wordless(b))) {
            return self.number(vals, kind);
        }
        let kind = self.optimiser.out.kind(a.base);
        let is_linear = kind == Kind::Word && (a.bits().is_none() || b.bits().is_none());
        let key = (
            [a.base, b.base],
            if is_linear { [a.offset.wrapping_sub(b.offset), 0] } else { [a.offset, b.offset] },
        );
        if let Some(&([first, _], name)) = self.pairs.get(&key) {
            return Ok(Val { base: name, offset: a.offset.wrapping_sub(first.offset) });
        }
        let seen = self.by_first.contains_key(&a.base);
        // At one offset on both sides, the parameter is the base: if that is the same all along,
        // the parameter goes away. Otherwise it is the value itself, which then needs no addition.
        let offset =
            if is_linear && a.bits().is_none() && b.bits().is_none() && a.offset == b.offset {
                a.offset
            } else {
                0
            };
        self.join.generalises |= seen || a.bits().is_some() || offset != a.offset;
        let vals = vals.map(|val| val.plus(offset.wrapping_neg()));
        let name = match self.objects(vals) {
            [None, None] => self.param(vals, kind),
            [Some(first), Some(second)]
                if (first.allocation, first.len) == (second.allocation, second.len) =>
            {
                // An object must have one partner, or the join would confuse its identity.
                if seen || self.paired.insert(b.base, a.base).is_some() {
                    return Err(Mismatch(vals));
                }
                let name = match first.allocation {
                    Some(_) => {
                        self.optimiser.new_var(kind, Def { range: bounds::ADDRESS, expr: None })
                    }
                    None => self.param(vals, kind),
                };
                self.unjoined.push((name, vals, [first, second]));
                name
            }
            _ => return Err(Mismatch(vals)),
        };
        self.pairs.insert(key, (vals, name));
        if a.bits().is_none() {
            self.by_first.entry(a.base).or_insert((vals, name));
        }
        Ok(Val { base: name, offset })
    }

    /// Joins two `Value`s of which at least one is a number without a word.
    fn number(&mut self, vals: [Val; 2], kind: Kind) -> Result<Val, Mismatch> {
        let numbers = [0, 1].map(|side| self.sides[side].number(vals[side], kind));
        // A version that has a word keeps it, or joins would never settle.
        let may_unbox = self.sides[0].unboxed(vals[0]).is_some() || vals[0].bits().is_some();
        let ([Some(a), Some(b)], true) = (numbers, may_unbox) else { return Err(Mismatch(vals)) };
        self.join.generalises |= vals[0].bits().is_some();
        let (number, name) =
            (self.value([a, b])?, self.optimiser.new_var(Kind::Word, Def::UNKNOWN));
        self.join.joined.state.objects.insert(name, Object::Number(kind, number));
        Ok(name.into())
    }

    fn param(&mut self, vals: [Val; 2], kind: Kind) -> Var {
        let [old, new]: [Interval; 2] =
            [0, 1].map(|side| self.sides[side].range(&self.optimiser.defs, vals[side]));
        let range = match self.precision {
            Precision::Full => hull(old, new),
            Precision::Widened => bounds::widened(old, hull(old, new)),
            Precision::None => FULL,
        };
        self.join.generalises |= range != old;
        let param = self.optimiser.new_var(kind, Def { range, expr: None });
        self.join.params.push((param, vals));
        param
    }

    fn cells(
        &mut self,
        name: Var,
        vals: [Val; 2],
        objects: &[Rc<Virtual>; 2],
    ) -> Result<(), Mismatch> {
        let partners = partners(objects).ok_or(Mismatch(vals))?;
        let mut cells = Vec::with_capacity(partners.len());
        for [a, b] in partners {
            let stored = a.stored && b.stored;
            self.join.generalises |= stored != a.stored;
            cells.push(Cell { value: self.value([a.value, b.value])?, stored, ..a });
        }
        let object = Virtual { allocation: objects[0].allocation, len: objects[0].len, cells };
        self.join.joined.state.objects.insert(name, Object::Virtual(object.into()));
        Ok(())
    }

    /// A result comes after those that its operands are, so chains of loads carry over whole.
    fn remembered(&mut self) {
        let first = self.sides[0];
        let mut entries: Vec<_> =
            first.known.iter().chain(first.heap.iter().map(|(expr, val)| (expr, val))).collect();
        let mut progress = self.precision != Precision::None;
        while std::mem::take(&mut progress) {
            entries.retain(|&(expr, &val)| {
                let kept = self.carry(expr, val);
                progress |= kept;
                !kept
            });
        }
        self.join.generalises |= !entries.is_empty();
    }

    fn carry(&mut self, expr: &Expr, val: Val) -> bool {
        let is_mutable = matches!(expr.op, Op::Load(access) if !access.is_immutable());
        let is_full = !is_mutable && self.join.joined.state.known.len() >= MAX_REMEMBERED;
        // These cost next to nothing, and folding needs to see how their results were made.
        let is_cast = matches!(expr.op, Op::Prim(Prim::ToBits | Prim::FromBits, _));
        if is_full || is_cast || (expr.op == ADD && expr.args[1].bits().is_some()) {
            return false;
        }
        let (mut theirs, mut joined) = (expr.clone(), expr.clone());
        for (at, &arg) in expr.args.iter().enumerate() {
            let arg = self.sides[0].resolve(&self.optimiser.defs, arg);
            (theirs.args[at], joined.args[at]) = match self.by_first.get(&arg.base) {
                Some(&([a, b], name)) => {
                    let offset = arg.offset.wrapping_sub(a.offset);
                    (b.plus(offset), Val { base: name, offset })
                }
                None if arg.bits().is_some() => (arg, arg),
                None => return false,
            };
        }
        // The operands of a commutative operation are ordered by their variables, which differ.
        for each in [&mut theirs, &mut joined] {
            if matches!(each.op, Op::Prim(prim, ty) if prim.commutes() && ty != Scalar::F64) {
                each.args.sort_unstable();
            }
        }
        // Two results become one when an operand turns out to be a constant. The second would get a
        // parameter that nothing in the join refers to, and that no later jump could fill.
        if self.join.joined.state.lookup(&joined).is_some() {
            return false;
        }
        let found = self.sides[1].lookup(&theirs);
        let Some(vals) = found.map(|other| self.resolve([val, other])) else { return false };
        // A condition is cheaper to compute again than to keep in a register, unless it is decided.
        let is_condition =
            matches!(expr.op, Op::Prim(prim, _) if prim.fixed_result() == Some(Scalar::Bool));
        if (is_condition && (vals[0] != vals[1] || vals[0].bits().is_none()))
            || (0..2).any(|side| self.sides[side].objects.contains_key(&vals[side].base))
        {
            return false;
        }
        let Ok(value) = self.value(vals) else { return false };
        let state = &mut self.join.joined.state;
        if is_mutable {
            state.heap.push((joined, value));
        } else {
            state.known.insert(joined, value);
        }
        true
    }
}
