//! `map`, `filter`, and the iterators of containers that loops use less than lists.

use super::calls::call_few;
use super::errors;
use super::iteration::{ENDED, Stage, Turn, next_item};
use super::operators::truth;
use crate::objects::byte_array::ByteArray;
use crate::objects::sequences::Bytes;
use crate::objects::set::Set;
use crate::prelude::*;

/// A `map` over one iterator, or over two that need not be equally long.
#[class]
pub struct Mapper {
    pub base: Stage,
    pub function: Value,
    pub first: Value,
    pub second: Value,
    pub count: usize,
}

#[flow]
impl Mapper {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let Some(first) = next_item(vm, cx, self.first)? else { return Ok(Turn::End) };
        if self.count == 1 {
            return Ok(Turn::Item(call_few(vm, cx, self.function, 1, first, first, first)?));
        }
        let Some(second) = next_item(vm, cx, self.second)? else { return Ok(Turn::End) };
        Ok(Turn::Item(call_few(vm, cx, self.function, 2, first, second, second)?))
    }
}

/// A `filter` or a `filterfalse`.
#[class]
pub struct Filter {
    pub base: Stage,
    pub function: Value,
    pub source: Value,
    pub wanted: bool,
}

#[flow]
impl Filter {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let Some(item) = next_item(vm, cx, self.source)? else { return Ok(Turn::End) };
        let verdict = truth(vm, cx, through(vm, cx, self.function, item)?)?;
        Ok(if verdict == self.wanted { Turn::Item(item) } else { Turn::Again })
    }
}

/// What `function` gives for `item`, or the item itself if that is `None`.
#[flow]
#[inline(always)]
pub fn through(vm: &Vm, cx: Cx, function: Value, item: Value) -> Outcome {
    if cx.code.space.none == function {
        Ok(item)
    } else {
        call_few(vm, cx, function, 1, item, item, item)
    }
}

#[class]
pub struct ReversedList {
    pub base: Stage,
    pub list: Gc<List>,
    /// The index after that of the next item.
    pub left: Field<usize>,
}

#[flow]
impl ReversedList {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, _cx: Cx) -> Result<Turn, Raised> {
        let index = self.left.get() - 1;
        let item = self.list.item(index);
        self.left.set(vm, if item.is_some() { index } else { 0 });
        Ok(Turn::of(item))
    }
}

/// For `bytes` or a `bytearray`.
#[class]
pub struct BytesIterator {
    pub base: Stage,
    pub source: Value,
    pub index: Field<usize>,
}

#[flow]
impl BytesIterator {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, _cx: Cx) -> Result<Turn, Raised> {
        let index = self.index.get();
        let byte = match self.source.downcast::<ByteArray>() {
            Some(array) => (index < array.used.get()).then(|| array.byte(index)),
            None => self.source.downcast::<Bytes>().unwrap().data.get(index).copied(),
        };
        self.index.set(vm, if byte.is_some() { index + 1 } else { ENDED });
        Ok(Turn::of(byte.map(|byte| Value::from_int(vm, byte as i64))))
    }
}

#[class]
pub struct SetIterator {
    pub base: Stage,
    pub set: Gc<Set>,
    pub expected: usize,
    pub index: Field<usize>,
}

#[flow]
impl SetIterator {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        if self.index.get() == ENDED {
            return Ok(Turn::End);
        } else if self.set.used.get() != self.expected {
            return Err(errors::runtime_error(vm, cx, "Set changed size during iteration"));
        }
        let index = self.set.occupied_from(self.index.get());
        let key = if index < self.set.entries.get().len() { self.set.key_at(index) } else { None };
        self.index.set(vm, if key.is_some() { index + 1 } else { ENDED });
        Ok(Turn::of(key))
    }
}
