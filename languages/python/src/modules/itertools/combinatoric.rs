//! Products, permutations and combinations.

use super::{iterator, natural};
use crate::interpreter::iteration::{Stage, Turn};
use crate::prelude::*;

/// A tuple of up to so many items is made item by item, so that a trace can do without it.
const SHORT: usize = 4;

#[flow]
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Fresh,
    Running,
    Ended,
}

#[flow]
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Product,
    Combinations,
    CombinationsWithReplacement,
    Permutations,
}

/// It steps its positions like an odometer.
#[class]
pub struct Odometer {
    base: Stage,
    kind: Kind,
    /// The places of a tuple take from these in turn.
    pools: Frozen<Frozen<Value>>,
    size: usize,
    positions: Array<usize>,
    /// It starts with the last tuple. For permutations, the items that that lacks follow.
    row: Array<Value>,
    /// The pool of the last place, and where that goes on.
    lasts: Frozen<Value>,
    next_last: Field<usize>,
    progress: Field<Progress>,
}

#[flow]
impl Odometer {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (space, row, at) = (cx.code.space, self.row, self.next_last.get());
        if let Some(item) = self.lasts.get(at).copied() {
            row.set(vm, self.size - 1, item);
            self.next_last.set(vm, at + 1);
        } else if !self.carry(vm) {
            return Ok(Turn::End);
        }
        let items = if self.size <= SHORT {
            first_few(vm, row, promote(self.size), space.none)
        } else {
            self.copy_row(vm)
        };
        Ok(Turn::Item(space.tuple_of(vm, items)))
    }
}

#[flow]
#[inline(always)]
fn first_few(vm: &Vm, row: Array<Value>, count: usize, blank: Value) -> Frozen<Value> {
    Frozen::from_fn(vm, count, blank, |index| row.get(index))
}

#[native]
impl Odometer {
    fn copy_row(&self, vm: &Vm) -> Frozen<Value> {
        self.row.freeze_part(vm, 0..self.size)
    }

    /// Goes on to the next tuple when the last place can't, and says whether there is one.
    fn carry(&self, vm: &Vm) -> bool {
        let has_next = match (self.progress.get(), self.kind) {
            (Progress::Ended, _) => false,
            (Progress::Fresh, Kind::Permutations) => true,
            (Progress::Running, Kind::Permutations) => self.permute(vm),
            (Progress::Fresh, _) => self.settle(vm, 0, 0),
            (Progress::Running, _) => {
                let has_room = |&place: &usize| {
                    let needed = (self.size - 1 - place) * self.gap();
                    self.positions.get(place) + 1 + needed < self.pool(place).len()
                };
                let place = (0..self.size.saturating_sub(1)).rev().find(has_room);
                place.is_some_and(|place| self.settle(vm, place, self.positions.get(place) + 1))
            }
        };
        self.progress.set(vm, if has_next { Progress::Running } else { Progress::Ended });
        has_next
    }
}

impl Odometer {
    fn pool(&self, place: usize) -> Frozen<Value> {
        self.pools.get(place).copied().unwrap_or_else(|| self.pools[place % self.pools.len()])
    }

    fn gap(&self) -> usize {
        usize::from(self.kind == Kind::Combinations)
    }

    /// Gives `first` this position, and each later place its lowest.
    fn settle(&self, vm: &Vm, first: usize, mut position: usize) -> bool {
        for place in first..self.size {
            self.positions.set(vm, place, position);
            self.row.set(vm, place, self.pool(place)[position]);
            self.next_last.set(vm, position + 1);
            position = if self.kind == Kind::Product { 0 } else { position + self.gap() };
        }
        true
    }

    /// The items after each place stay in their first order, so one swap brings in the next.
    fn permute(&self, vm: &Vm) -> bool {
        let row = self.row;
        for place in (0..self.size).rev() {
            let (position, item) = (self.positions.get(place) + 1, row.get(place));
            if position < row.len() {
                self.positions.set(vm, place, position);
                row.set(vm, place, row.get(position));
                row.set(vm, position, item);
                return true;
            }
            self.positions.set(vm, place, place);
            (place + 1..row.len()).for_each(|later| row.set(vm, later - 1, row.get(later)));
            row.set(vm, row.len() - 1, item);
        }
        false
    }
}

fn odometer(
    py: Py,
    class: &'static TypeDef,
    kind: Kind,
    pools: Frozen<Frozen<Value>>,
    size: usize,
) -> Outcome {
    let needs =
        if matches!(kind, Kind::Combinations | Kind::Permutations) { size } else { size.min(1) };
    let is_empty = pools.iter().any(|pool| pool.len() < needs);
    let size = if is_empty { 0 } else { py.affordable(size, 16)? };
    let (row, lasts) = match (kind, pools.last()) {
        (Kind::Permutations, Some(pool)) => (Array::from_slice(py.vm, pool), py.nothing),
        (_, last) => {
            (Array::new(py.vm, size, py.none), *last.filter(|_| size > 0).unwrap_or(&py.nothing))
        }
    };
    let odometer = Odometer {
        base: Stage::of(py, class),
        kind,
        pools,
        size,
        positions: Array::from_fn(py.vm, size, 0, |place| place),
        row,
        lasts,
        next_last: Field::new(usize::MAX),
        progress: Field::new(if is_empty { Progress::Ended } else { Progress::Fresh }),
    };
    Ok(py.vm.alloc(odometer).boxed())
}

pub static PRODUCT: TypeDef = iterator!("product", "*, repeat", |py, a| {
    let repeat = a
        .keyword("repeat")
        .map_or(Ok(1), |repeat| natural(py, repeat, "repeat argument cannot be negative"))?;
    let pools = Array::new(py.vm, if repeat == 0 { 0 } else { a.values.len() - 1 }, py.nothing);
    for index in 0..pools.len() {
        pools.set(py.vm, index, py.items_of(a[1 + index])?);
    }
    odometer(py, &PRODUCT, Kind::Product, pools.freeze(py.vm), pools.len().saturating_mul(repeat))
});

fn combinations(py: Py, a: &Args, class: &'static TypeDef, kind: Kind) -> Outcome {
    let size = natural(py, a[2], "r cannot be negative")?;
    odometer(py, class, kind, Frozen::from_slice(py.vm, &[py.items_of(a[1])?]), size)
}

pub static COMBINATIONS: TypeDef = iterator!(
    "combinations",
    "iterable!, r!",
    |py, a| combinations(py, a, &COMBINATIONS, Kind::Combinations)
);

pub static COMBINATIONS_WITH_REPLACEMENT: TypeDef =
    iterator!("combinations_with_replacement", "iterable!, r!", |py, a| {
        combinations(py, a, &COMBINATIONS_WITH_REPLACEMENT, Kind::CombinationsWithReplacement)
    });

pub static PERMUTATIONS: TypeDef = iterator!("permutations", "iterable!, r=", |py, a| {
    let pool = py.items_of(a[1])?;
    let size = match a.given(py, 2) {
        Some(size) if py.as_integer(size).is_none() => raise!(py, TypeError, "Expected int as r"),
        Some(size) => natural(py, size, "r must be non-negative")?,
        None => pool.len(),
    };
    odometer(py, &PERMUTATIONS, Kind::Permutations, Frozen::from_slice(py.vm, &[pool]), size)
});
