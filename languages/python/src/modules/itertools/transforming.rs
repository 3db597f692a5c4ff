//! The iterators that join, group or compute from the items of others.

use super::iterator;
use crate::bytecode::Operator;
use crate::interpreter::calls::call_few;
use crate::interpreter::iteration::{Stage, Turn, iterate, next_item};
use crate::interpreter::operators::arithmetic;
use crate::prelude::*;

#[class]
pub struct Chain {
    base: Stage,
    /// Either is `None` if it has ended.
    iterables: Field<Value>,
    current: Field<Value>,
}

#[flow]
impl Chain {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let none = cx.code.space.none;
        if none != self.current.get() {
            if let Some(item) = next_item(vm, cx, self.current.get())? {
                return Ok(Turn::Item(item));
            }
            self.current.set(vm, none);
        }
        self.move_on(vm, cx)
    }

    #[inline(never)]
    fn move_on(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (none, iterables) = (cx.code.space.none, self.iterables.get());
        // An error ends it for good.
        self.iterables.set(vm, none);
        let next = if none == iterables { None } else { next_item(vm, cx, iterables)? };
        let Some(iterable) = next else { return Ok(Turn::End) };
        self.current.set(vm, iterate(vm, cx, iterable)?);
        self.iterables.set(vm, iterables);
        Ok(Turn::Again)
    }
}

fn chain(py: Py, iterables: Value) -> Outcome {
    let (iterables, current) = (Field::new(py.iterate(iterables)?), Field::new(py.none));
    Ok(py.vm.alloc(Chain { base: Stage::of(py, &CHAIN), iterables, current }).boxed())
}

pub static CHAIN: TypeDef = iterator!(
    "chain",
    "*",
    |py, a| chain(py, py.tuple(&a.values[1..])),
    crate::types::GENERIC,
    &[def("from_iterable(cls, iterable)", |py, a| Ok(py.instance_of(a.this(), chain(py, a[1])?)))]
);

#[class]
pub struct Accumulate {
    base: Stage,
    source: Value,
    function: Value,
    initial: Field<Value>,
    /// `unbound` until it has given an item.
    total: Field<Value>,
}

#[flow]
impl Accumulate {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (space, initial) = (cx.code.space, self.initial.get());
        let total = if space.none != initial {
            self.initial.set(vm, space.none);
            initial
        } else {
            let Some(item) = next_item(vm, cx, self.source)? else { return Ok(Turn::End) };
            let before = self.total.get();
            if space.unbound == before {
                item
            } else if space.none == self.function {
                arithmetic(vm, cx, Operator::Add, false, (before, item))?
            } else {
                call_few(vm, cx, self.function, 2, before, item, item)?
            }
        };
        self.total.set(vm, total);
        Ok(Turn::Item(total))
    }
}

pub static ACCUMULATE: TypeDef = iterator!("accumulate", "iterable!, func=; initial", |py, a| {
    let (source, function) = (py.iterate(a[1])?, py.or_none(a.optional(2)));
    let (initial, total) = (Field::new(py.or_none(a.keyword("initial"))), Field::new(py.unbound));
    let base = Stage::of(py, &ACCUMULATE);
    Ok(py.vm.alloc(Accumulate { base, source, function, initial, total }).boxed())
});

#[class]
pub struct StarMap {
    base: Stage,
    function: Value,
    source: Value,
}

#[flow]
impl StarMap {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let Some(arguments) = next_item(vm, cx, self.source)? else { return Ok(Turn::End) };
        let few =
            arguments.downcast::<Tuple>().filter(|tuple| (1..=3).contains(&tuple.items.len()));
        Ok(Turn::Item(match few {
            Some(tuple) => {
                let (items, count) = (tuple.items, promote(tuple.items.len()));
                call_few(
                    vm,
                    cx,
                    self.function,
                    count,
                    items[0],
                    items[count / 2],
                    items[count - 1],
                )?
            }
            None => call_with_all(vm, cx, self.function, arguments)?,
        }))
    }
}

#[native]
fn call_with_all(vm: &Vm, cx: Cx, function: Value, arguments: Value) -> Outcome {
    let py = Py::new(vm, &cx);
    py.call(function, &py.items_of(arguments)?)
}

pub static STAR_MAP: TypeDef = iterator!("starmap", "function, iterable", |py, a| {
    let source = py.iterate(a[2])?;
    Ok(py.vm.alloc(StarMap { base: Stage::of(py, &STAR_MAP), function: a[1], source }).boxed())
});

#[class]
pub struct Pairwise {
    base: Stage,
    /// `None` once it has ended or failed.
    source: Field<Value>,
    /// `unbound` until it has read an item.
    previous: Field<Value>,
}

#[flow]
impl Pairwise {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (space, previous) = (cx.code.space, self.previous.get());
        let source = self.source.get();
        let next = if space.none == source { Ok(None) } else { next_item(vm, cx, source) };
        let Ok(Some(item)) = next else {
            self.source.set(vm, space.none);
            return next.map(Turn::of);
        };
        self.previous.set(vm, item);
        Ok(if space.unbound == previous {
            Turn::Again
        } else {
            Turn::Item(space.pair_of(vm, previous, item))
        })
    }
}

pub static PAIRWISE: TypeDef = iterator!("pairwise", "iterable", |py, a| {
    let (source, previous) = (Field::new(py.iterate(a[1])?), Field::new(py.unbound));
    Ok(py.vm.alloc(Pairwise { base: Stage::of(py, &PAIRWISE), source, previous }).boxed())
});

#[class]
pub struct Batched {
    base: Stage,
    /// `None` once it has ended or failed.
    source: Field<Value>,
    size: usize,
    is_strict: bool,
}

#[flow]
impl Batched {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        Ok(Turn::of(self.next_batch(vm, cx)?))
    }
}

#[native]
impl Batched {
    fn next_batch(&self, vm: &Vm, cx: Cx) -> Result<Option<Value>, Raised> {
        let (py, source) = (Py::new(vm, &cx), self.source.get());
        let (batch, close) = (py.new_list(), || self.source.set(vm, py.none));
        while batch.size() < self.size
            && source != py.none
            && let Some(item) = py.next_of(source).inspect_err(|_| close())?
        {
            batch.append(vm, item);
        }
        if batch.size() == 0 {
            close();
            return Ok(None);
        } else if self.is_strict && batch.size() < self.size {
            close();
            raise!(py, ValueError, "batched(): incomplete batch");
        }
        Ok(Some(py.tuple_of(vm, batch.frozen(vm))))
    }
}

pub static BATCHED: TypeDef = iterator!("batched", "iterable!, n!; strict", |py, a| {
    let (size @ 1.., is_strict) = (py.to_index(a[2])?, a.flag(py, "strict")?) else {
        raise!(py, ValueError, "n must be at least one");
    };
    let (source, base) = (Field::new(py.iterate(a[1])?), Stage::of(py, &BATCHED));
    Ok(py.vm.alloc(Batched { base, source, size: size as usize, is_strict }).boxed())
});

#[class]
pub struct ZipLongest {
    base: Stage,
    /// One that has ended is `None`.
    sources: Array<Value>,
    running: Field<usize>,
    fill: Value,
}

#[flow]
impl ZipLongest {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        if self.sources.len() != 2 {
            return self.next_row(vm, cx);
        }
        let Some(first) = self.next_at(vm, cx, 0)? else { return Ok(Turn::End) };
        Ok(Turn::of(
            self.next_at(vm, cx, 1)?.map(|second| cx.code.space.pair_of(vm, first, second)),
        ))
    }

    #[inline(never)]
    fn next_row(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let row = Array::new(vm, self.sources.len(), self.fill);
        for index in 0..row.len() {
            let Some(item) = self.next_at(vm, cx, index)? else { return Ok(Turn::End) };
            row.set(vm, index, item);
        }
        Ok(if row.is_empty() {
            Turn::End
        } else {
            Turn::Item(cx.code.space.tuple_of(vm, row.freeze(vm)))
        })
    }

    /// Nothing once all have ended, or one has failed.
    #[inline(always)]
    fn next_at(&self, vm: &Vm, cx: Cx, index: usize) -> Result<Option<Value>, Raised> {
        let (none, source) = (cx.code.space.none, self.sources.get(index));
        if self.running.get() > 0 && none != source {
            match next_item(vm, cx, source) {
                Ok(None) => {
                    self.sources.set(vm, index, none);
                    self.running.set(vm, self.running.get().saturating_sub(1));
                }
                Ok(item) => return Ok(item),
                Err(raised) => {
                    self.running.set(vm, 0);
                    return Err(raised);
                }
            }
        }
        Ok((self.running.get() > 0).then_some(self.fill))
    }
}

pub static ZIP_LONGEST: TypeDef = iterator!("zip_longest", "*, fillvalue", |py, a| {
    let sources = Array::from_slice(py.vm, &a.values[1..]);
    for index in 0..sources.len() {
        sources.set(py.vm, index, py.iterate(sources.get(index))?);
    }
    let (running, fill) = (Field::new(sources.len()), py.or_none(a.keyword("fillvalue")));
    Ok(py
        .vm
        .alloc(ZipLongest { base: Stage::of(py, &ZIP_LONGEST), sources, running, fill })
        .boxed())
});
