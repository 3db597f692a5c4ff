//! The iterators that give some of the items of another.

use super::iterator;
use crate::interpreter::calls::call_few;
use crate::interpreter::iteration::{Stage, Turn, next_item};
use crate::interpreter::operators::truth;
use crate::prelude::*;
use crate::types::iterators::filter;

pub static FILTER_FALSE: TypeDef =
    iterator!("filterfalse", "function, iterable", |py, a| filter(py, &FILTER_FALSE, a, false));

#[class]
pub struct Compress {
    base: Stage,
    data: Value,
    selectors: Value,
}

#[flow]
impl Compress {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let Some(item) = next_item(vm, cx, self.data)? else { return Ok(Turn::End) };
        let Some(selector) = next_item(vm, cx, self.selectors)? else { return Ok(Turn::End) };
        Ok(if truth(vm, cx, selector)? { Turn::Item(item) } else { Turn::Again })
    }
}

pub static COMPRESS: TypeDef = iterator!("compress", "data!, selectors!", |py, a| {
    let (data, selectors) = (py.iterate(a[1])?, py.iterate(a[2])?);
    Ok(py.vm.alloc(Compress { base: Stage::of(py, &COMPRESS), data, selectors }).boxed())
});

/// A `takewhile` or a `dropwhile`.
#[class]
pub struct Prefix {
    base: Stage,
    predicate: Value,
    source: Value,
    is_taken: bool,
    is_over: Field<bool>,
}

#[flow]
impl Prefix {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        if self.is_over.get() {
            return Ok(if self.is_taken {
                Turn::End
            } else {
                Turn::of(next_item(vm, cx, self.source)?)
            });
        }
        let Some(item) = next_item(vm, cx, self.source)? else { return Ok(Turn::End) };
        let is_within = truth(vm, cx, call_few(vm, cx, self.predicate, 1, item, item, item)?)?;
        if !is_within {
            self.is_over.set(vm, true);
        }
        Ok(if is_within == self.is_taken { Turn::Item(item) } else { Turn::Again })
    }
}

fn prefix(py: Py, a: &Args, is_taken: bool) -> Outcome {
    let (source, is_over) = (py.iterate(a[2])?, Field::new(false));
    let base = Stage::of(py, if is_taken { &TAKE_WHILE } else { &DROP_WHILE });
    Ok(py.vm.alloc(Prefix { base, predicate: a[1], source, is_taken, is_over }).boxed())
}

pub static TAKE_WHILE: TypeDef =
    iterator!("takewhile", "predicate, iterable", |py, a| prefix(py, a, true));
pub static DROP_WHILE: TypeDef =
    iterator!("dropwhile", "predicate, iterable", |py, a| prefix(py, a, false));

#[class]
pub struct Sliced {
    base: Stage,
    /// `None` once it has ended or failed.
    source: Field<Value>,
    /// How many items it has read, and the position of the next that it gives.
    read: Field<u64>,
    wanted: Field<u64>,
    stop: u64,
    step: u64,
}

#[flow]
impl Sliced {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (none, source, read) = (cx.code.space.none, self.source.get(), self.read.get());
        // It reads up to the larger of its start and its stop.
        let is_skipped = read < self.wanted.get();
        let next = if none != source && (is_skipped || read < self.stop) {
            next_item(vm, cx, source)
        } else {
            Ok(None)
        };
        let Ok(Some(item)) = next else {
            self.source.set(vm, none);
            return next.map(Turn::of);
        };
        // The source may have used it meanwhile.
        self.read.set(vm, self.read.get() + 1);
        if is_skipped {
            return Ok(Turn::Again);
        }
        self.wanted.set(vm, (self.wanted.get() + self.step).min(self.stop));
        Ok(Turn::Item(item))
    }
}

fn new_slice(py: Py, a: &Args) -> Outcome {
    let bound = |index: usize, default: i64| {
        a.given(py, index).map_or(default, |bound| py.to_index(bound).unwrap_or(-1))
    };
    let has_start = a.values.len() > 3;
    let start = if has_start { bound(2, 0) } else { 0 };
    let (stop, step) = (bound(2 + usize::from(has_start), i64::MAX), bound(4, 1));
    if start < 0 || stop < 0 {
        let what = if stop == -1 { "Stop argument" } else { "Indices" };
        raise!(
            py,
            ValueError,
            "{what} for islice() must be None or an integer: 0 <= x <= sys.maxsize."
        );
    } else if step < 1 {
        raise!(py, ValueError, "Step for islice() must be a positive integer or None.");
    }
    let (source, read, wanted) =
        (Field::new(py.iterate(a[1])?), Field::new(0), Field::new(start as u64));
    let (base, stop, step) = (Stage::of(py, &SLICE), stop as u64, step as u64);
    Ok(py.vm.alloc(Sliced { base, source, read, wanted, stop, step }).boxed())
}

pub static SLICE: TypeDef = iterator!("islice", "iterable, start, stop?, step?", new_slice);
