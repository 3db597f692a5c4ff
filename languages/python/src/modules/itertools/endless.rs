//! `count`, `cycle` and `repeat`.

use super::iterator;
use crate::bytecode::Operator;
use crate::interpreter::iteration::{Stage, Turn, next_item};
use crate::interpreter::operators::arithmetic;
use crate::prelude::*;

#[class]
pub struct Count {
    base: Stage,
    upcoming: Field<Value>,
    step: Value,
}

#[flow]
impl Count {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let number = self.upcoming.get();
        self.upcoming.set(vm, arithmetic(vm, cx, Operator::Add, false, (number, self.step))?);
        Ok(Turn::Item(number))
    }
}

fn new_count(py: Py, a: &Args) -> Outcome {
    let (start, step) = (a.optional(1).unwrap_or(py.int(0)), a.optional(2).unwrap_or(py.int(1)));
    let is_number = |value: Value| {
        let has = |method| py.class_attribute(value, py.name(method)).is_some();
        value.as_int().is_some()
            || ["__index__", "__int__", "__float__", "__complex__"].into_iter().any(has)
    };
    if !is_number(start) || !is_number(step) {
        raise!(py, TypeError, "a number is required");
    }
    let plain = py.as_integer(start).filter(|_| is_one(py, step));
    let (base, upcoming) = (Stage::of(py, &COUNT), Field::new(plain.unwrap_or(start)));
    Ok(py.vm.alloc(Count { base, upcoming, step }).boxed())
}

fn is_one(py: Py, step: Value) -> bool {
    py.as_integer(step) == Some(py.int(1))
}

/// The name of its class, and `arguments` in brackets.
fn as_call(py: Py, a: &Args, arguments: impl Iterator<Item = Value>) -> Outcome {
    let mut out = py.type_of(a.original()).name.get().bytes().to_vec();
    py.write_items(&mut out, "(", arguments, ")").map(|()| py.utf8(&out))
}

pub static COUNT: TypeDef = iterator!(
    "count",
    "start=, step=",
    new_count,
    &[def("__repr__(self)", |py, a| {
        let this = a.this::<Count>();
        let step = Some(this.step).filter(|&step| !is_one(py, step));
        as_call(py, a, [this.upcoming.get()].into_iter().chain(step))
    })]
);

#[class]
pub struct Cycle {
    base: Stage,
    /// `None` once it has ended.
    source: Field<Value>,
    seen: Gc<List>,
    index: Field<usize>,
}

#[flow]
impl Cycle {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let none = cx.code.space.none;
        if none != self.source.get() {
            if let Some(item) = next_item(vm, cx, self.source.get())? {
                self.seen.append(vm, item);
                return Ok(Turn::Item(item));
            }
            self.source.set(vm, none);
        }
        let index = self.index.get();
        self.index.set(vm, (index + 1) * (index + 1 < self.seen.used.get()) as usize);
        Ok(Turn::of(self.seen.item(index)))
    }
}

pub static CYCLE: TypeDef = iterator!("cycle", "iterable", |py, a| {
    let (source, base) = (Field::new(py.iterate(a[1])?), Stage::of(py, &CYCLE));
    Ok(py.vm.alloc(Cycle { base, source, seen: py.new_list(), index: Field::new(0) }).boxed())
});

#[class]
pub struct Repeat {
    base: Stage,
    item: Value,
    /// Negative if there is no end.
    left: Field<i64>,
}

#[flow]
impl Repeat {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, _cx: Cx) -> Result<Turn, Raised> {
        let left = self.left.get();
        if left > 0 {
            self.left.set(vm, left - 1);
        }
        Ok(if left == 0 { Turn::End } else { Turn::Item(self.item) })
    }
}

fn times_left(py: Py, a: &Args) -> Option<Value> {
    Some(a.this::<Repeat>().left.get()).filter(|&left| left >= 0).map(|left| py.int(left))
}

pub static REPEAT: TypeDef = iterator!(
    "repeat",
    "object!, times=",
    |py, a| {
        let left =
            a.optional(2).map_or(Ok(-1), |times| py.to_index(times).map(|times| times.max(0)))?;
        Ok(py
            .vm
            .alloc(Repeat { base: Stage::of(py, &REPEAT), item: a[1], left: Field::new(left) })
            .boxed())
    },
    &[
        def("__length_hint__(self)", |py, a| {
            times_left(py, a).ok_or_else(|| error!(py, TypeError, "len() of unsized object"))
        }),
        def("__repr__(self)", |py, a| {
            as_call(py, a, [a.this::<Repeat>().item].into_iter().chain(times_left(py, a)))
        }),
    ]
);
