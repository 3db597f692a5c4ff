//! Iterators. Those that loops use most are in flow code, so a trace has neither them nor their tuples.

use super::calls::{call_found, special_of};
use super::errors;
use super::generators::{Generator, Step};
use super::stages::SetIterator;
use crate::objects::sequences::Range;
use crate::objects::set::Set;
use crate::prelude::*;
use crate::space::Special;

/// Where an iterator is once it has ended, so that it stays so if its list grows.
pub const ENDED: usize = usize::MAX;
/// So many iterators within one another fit in the margin of the stack.
const UNCHECKED_NESTING: u64 = 32;

#[class]
pub struct RangeIterator {
    pub base: Obj,
    pub upcoming: Field<i64>,
    pub stop: i64,
    pub step: i64,
}

#[class]
pub struct ListIterator {
    pub base: Obj,
    pub list: Gc<List>,
    pub index: Field<usize>,
}

#[class]
pub struct TupleIterator {
    pub base: Obj,
    pub items: Frozen<Value>,
    pub index: Field<usize>,
}

#[class]
pub struct StrIterator {
    pub base: Obj,
    pub text: Gc<Str>,
    pub offset: Field<usize>,
}

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Keys,
    Values,
    Items,
}

#[class]
pub struct DictIterator {
    pub base: Obj,
    pub dict: Gc<Dict>,
    pub part: Part,
    pub expected: usize,
    /// How many keys it has yet to give, or `ENDED`.
    pub left: Field<usize>,
    pub index: Field<usize>,
}

#[class]
pub struct Enumerate {
    pub base: Obj,
    pub inner: Value,
    pub number: Field<Value>,
}

/// A `zip` of two iterators that is not strict.
#[class]
pub struct ZipPair {
    pub base: Obj,
    pub first: Value,
    pub second: Value,
}

/// The base of the iterators that are written as a method, such as `map` and those of `itertools`.
#[class]
pub struct Stage {
    pub base: Obj,
}

/// What comes of asking an iterator once.
#[flow]
#[derive(Clone, Copy)]
pub enum Turn {
    Item(Value),
    /// It has passed an item over. Leaving the loop to the caller lets a trace see through a filter.
    Again,
    End,
}

#[flow]
impl Turn {
    #[inline(always)]
    pub fn of(item: Option<Value>) -> Turn {
        item.map_or(Turn::End, Turn::Item)
    }
}

#[flow]
impl Stage {
    #[virtual_method]
    pub fn advance(&self, _vm: &Vm, _cx: Cx) -> Result<Turn, Raised> {
        Ok(Turn::End)
    }

    /// A `StopIteration` from a callback ends it, as it would end a `__next__` method.
    #[inline(always)]
    fn turn(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        match self.advance(vm, deeper(vm, cx)?) {
            Err(raised) => errors::stopped(vm, cx, raised).map(|_| Turn::End),
            turn => turn,
        }
    }

    #[inline(never)]
    fn next_after_skips(&self, vm: &Vm, cx: Cx) -> Result<Option<Value>, Raised> {
        loop {
            match self.turn(vm, cx)? {
                Turn::Item(item) => return Ok(Some(item)),
                Turn::Again => pause(vm, cx)?,
                Turn::End => return Ok(None),
            }
        }
    }
}

impl Stage {
    pub fn of(py: Py, class: &'static TypeDef) -> Stage {
        Stage { base: py.base(class) }
    }
}

/// Any other built-in iterator.
#[class]
pub struct NativeIterator {
    pub base: Obj,
    pub source: Value,
    pub other: Field<Value>,
    pub index: Field<usize>,
    #[native]
    pub advance: fn(Py, &NativeIterator) -> Raises<Option<Value>>,
}

#[flow]
#[inline(never)]
pub fn iterate(vm: &Vm, cx: Cx, iterable: Value) -> Outcome {
    let space = cx.code.space;
    if let Some(iterator) = plain_iterator(vm, space, iterable) {
        return Ok(iterator);
    } else if iterable.is::<Stage>()
        || iterable.is::<Enumerate>()
        || iterable.is::<ZipPair>()
        || iterable.downcast::<Generator>().is_some_and(|generator| generator.is_iterable)
    {
        return Ok(iterable);
    }
    let Some(method) =
        special_of(vm, cx, iterable, Special::Iter).filter(|method| space.none != *method)
    else {
        return iterate_by_index(vm, cx, iterable);
    };
    let iterator = call_found(vm, cx, method, 1, iterable, iterable, iterable)?;
    if special_of(vm, cx, iterator, Special::Next).is_none() {
        return Err(errors::wrong_result(
            vm,
            cx,
            iterable,
            "__iter__() must return an iterator",
            iterator,
        ));
    }
    Ok(iterator)
}

#[flow]
#[inline(always)]
pub fn plain_iterator(vm: &Vm, space: Gc<Space>, iterable: Value) -> Option<Value> {
    let shapes = space.shapes;
    Some(if let Some(list) = iterable.downcast::<List>() {
        Value::from_object(vm.alloc(ListIterator {
            base: Obj { base: Object::NEW, shape: shapes.list_iterator },
            list,
            index: Field::new(0),
        }))
    } else if let Some(range) = iterable.downcast::<Range>() {
        let (start, stop, step) =
            (range.start.as_int()?, range.stop.as_int()?, range.step.as_int()?);
        // Then the value after the last one is an `i64` too.
        stop.checked_add(step)?;
        Value::from_object(vm.alloc(RangeIterator {
            base: Obj { base: Object::NEW, shape: shapes.range_iterator },
            upcoming: Field::new(start),
            stop,
            step,
        }))
    } else if let Some(tuple) = iterable.downcast::<Tuple>() {
        Value::from_object(vm.alloc(TupleIterator {
            base: Obj { base: Object::NEW, shape: shapes.tuple_iterator },
            items: tuple.items,
            index: Field::new(0),
        }))
    } else if let Some(set) = iterable.downcast::<Set>() {
        Value::from_object(vm.alloc(SetIterator {
            base: Stage { base: Obj { base: Object::NEW, shape: shapes.set_iterator } },
            set,
            expected: set.used.get(),
            index: Field::new(0),
        }))
    } else {
        let text = iterable.downcast::<Str>()?;
        Value::from_object(vm.alloc(StrIterator {
            base: Obj { base: Object::NEW, shape: shapes.str_iterator },
            text,
            offset: Field::new(0),
        }))
    })
}

/// Whether a trace of a loop over it would see more than a native that goes through it does.
#[flow]
#[inline(always)]
pub fn is_lazy(iterable: Value) -> bool {
    iterable.is::<Stage>() || iterable.is::<Generator>()
}

#[native]
fn iterate_by_index(vm: &Vm, cx: Cx, sequence: Value) -> Outcome {
    crate::types::iterators::by_index(Py::new(vm, &cx), sequence)
}

#[flow]
#[inline(always)]
pub fn next_item(vm: &Vm, cx: Cx, iterator: Value) -> Result<Option<Value>, Raised> {
    match next_turn(vm, cx, iterator)? {
        Turn::Item(item) => Ok(Some(item)),
        Turn::Again => iterator.downcast::<Stage>().unwrap().next_after_skips(vm, cx),
        Turn::End => Ok(None),
    }
}

#[flow]
#[inline(always)]
pub fn next_turn(vm: &Vm, cx: Cx, iterator: Value) -> Result<Turn, Raised> {
    if let Some(range) = iterator.downcast::<RangeIterator>() {
        let number = range.upcoming.get();
        if if range.step > 0 { number >= range.stop } else { number <= range.stop } {
            return Ok(Turn::End);
        }
        range.upcoming.set(vm, number + range.step);
        Ok(Turn::Item(Value::from_int(vm, number)))
    } else if let Some(items) = iterator.downcast::<ListIterator>() {
        let index = items.index.get();
        let item = items.list.item(index);
        items.index.set(vm, if item.is_some() { index + 1 } else { ENDED });
        Ok(Turn::of(item))
    } else if let Some(generator) = iterator.downcast::<Generator>() {
        Ok(Turn::of(next_yielded(vm, cx, generator)?))
    } else if let Some(stage) = iterator.downcast::<Stage>() {
        stage.turn(vm, cx)
    } else {
        Ok(Turn::of(next_other(vm, cx, iterator)?))
    }
}

#[flow]
#[inline(never)]
fn next_yielded(vm: &Vm, cx: Cx, generator: Gc<Generator>) -> Result<Option<Value>, Raised> {
    Ok(if let Step::Yielded(item) = generator.resume(vm, cx, cx.code.space.none)? {
        Some(item)
    } else {
        None
    })
}

#[flow]
#[inline(never)]
fn next_other(vm: &Vm, cx: Cx, iterator: Value) -> Result<Option<Value>, Raised> {
    let space = cx.code.space;
    if let Some(tuple) = iterator.downcast::<TupleIterator>() {
        let Some(item) = tuple.items.get(tuple.index.get()).copied() else { return Ok(None) };
        tuple.index.set(vm, tuple.index.get() + 1);
        Ok(Some(item))
    } else if let Some(text) = iterator.downcast::<StrIterator>() {
        Ok(text.next_character(vm, space))
    } else if let Some(dict) = iterator.downcast::<DictIterator>() {
        Ok(dict.next_entry(vm, cx)?.map(|(key, value)| match dict.part {
            Part::Keys => key,
            Part::Values => value,
            Part::Items => space.pair_of(vm, key, value),
        }))
    } else if let Some(native) = iterator.downcast::<NativeIterator>() {
        native.next_natively(vm, cx)
    } else if iterator.is::<Enumerate>() || iterator.is::<ZipPair>() {
        Ok(next_pair(vm, cx, iterator)?.map(|(first, second)| space.pair_of(vm, first, second)))
    } else {
        match next_by_method(vm, cx, iterator) {
            Ok(item) => Ok(Some(item)),
            Err(raised) => errors::stopped(vm, cx, raised).map(|_| None),
        }
    }
}

#[flow]
pub fn next_by_method(vm: &Vm, cx: Cx, iterator: Value) -> Outcome {
    match special_of(vm, cx, iterator, Special::Next) {
        Some(method) => call_found(vm, cx, method, 1, iterator, iterator, iterator),
        None => Err(errors::wrong_type(vm, cx, "'{}' object is not an iterator", iterator)),
    }
}

/// The next item, unpacked into two.
#[flow]
#[inline(never)]
pub fn next_pair(vm: &Vm, cx: Cx, iterator: Value) -> Result<Option<(Value, Value)>, Raised> {
    if let Some(enumerate) = iterator.downcast::<Enumerate>() {
        let Some(item) = next_item(vm, deeper(vm, cx)?, enumerate.inner)? else {
            return Ok(None);
        };
        let number = enumerate.number.get();
        enumerate.number.set(
            vm,
            super::operators::arithmetic(
                vm,
                cx,
                crate::bytecode::Operator::Add,
                false,
                (number, Value::from_int(vm, 1)),
            )?,
        );
        return Ok(Some((number, item)));
    } else if let Some(zip) = iterator.downcast::<ZipPair>() {
        let Some(first) = next_item(vm, deeper(vm, cx)?, zip.first)? else {
            return Ok(None);
        };
        return Ok(next_item(vm, deeper(vm, cx)?, zip.second)?.map(|second| (first, second)));
    } else if let Some(dict) =
        iterator.downcast::<DictIterator>().filter(|dict| dict.part == Part::Items)
    {
        return dict.next_entry(vm, cx);
    }
    let Some(item) = next_item(vm, cx, iterator)? else { return Ok(None) };
    let items = unpacked(vm, cx, item, 2)?;
    Ok(Some((items[0], items[1])))
}

/// Iterators can wrap one another without end, and with no function in between.
#[flow]
#[inline(always)]
fn deeper(vm: &Vm, cx: Cx) -> Result<Cx, Raised> {
    if cx.depths >> 32 >= UNCHECKED_NESTING {
        check_stack(vm, cx)?;
    }
    Ok(Cx { code: cx.code, depths: cx.depths + (1 << 32) })
}

#[native]
fn check_stack(vm: &Vm, cx: Cx) -> Result<(), Raised> {
    Py::new(vm, &cx).deeper("").map(drop)
}

#[flow]
impl StrIterator {
    #[inline(always)]
    fn next_character(&self, vm: &Vm, space: Gc<Space>) -> Option<Value> {
        let offset = self.offset.get();
        let byte = (offset < self.text.size).then(|| self.text.byte(offset))?;
        let character = if byte < 128 {
            space.characters[byte as usize]
        } else {
            wide_character(vm, self.text, offset)
        };
        self.offset.set(vm, offset + if byte < 128 { 1 } else { character.size });
        Some(Value::from_object(character))
    }
}

#[native]
fn wide_character(vm: &Allocator, text: Gc<Str>, offset: usize) -> Gc<Str> {
    Str::from_utf8(vm, &text.bytes()[offset..offset + text.byte(offset).leading_ones() as usize])
}

#[flow]
impl DictIterator {
    #[inline(always)]
    fn next_entry(&self, vm: &Vm, cx: Cx) -> Result<Option<(Value, Value)>, Raised> {
        let (table, left, mut index) = (self.dict.table, self.left.get(), self.index.get());
        if left == ENDED {
            return Ok(None);
        } else if table.length() != self.expected {
            return Err(errors::runtime_error(vm, cx, "dictionary changed size during iteration"));
        }
        if index < table.positions() && table.pair_at(index).is_none() {
            index = self.skip_removed(index);
        }
        if index >= table.positions() {
            self.left.set(vm, ENDED);
            return Ok(None);
        }
        self.index.set(vm, index + 1);
        self.left.set(vm, left - 1);
        if left == 0 {
            return Err(errors::runtime_error(vm, cx, "dictionary keys changed during iteration"));
        }
        Ok(self.dict.entry(index))
    }

    fn skip_removed(&self, mut index: usize) -> usize {
        while index < self.dict.table.positions() && self.dict.table.pair_at(index).is_none() {
            index += 1;
        }
        index
    }
}

#[native]
fn pause(vm: &Vm, cx: Cx) -> Result<(), Raised> {
    Py::new(vm, &cx).pause()
}

#[native]
impl NativeIterator {
    fn next_natively(&self, vm: &Vm, cx: Cx) -> Result<Option<Value>, Raised> {
        if self.index.get() == ENDED {
            return Ok(None);
        }
        let item = (self.advance)(nested!(Py::new(vm, &cx), ""), self)?;
        if item.is_none() {
            self.index.set(vm, ENDED);
        }
        Ok(item)
    }
}

/// The items of `iterable`, of which there must be `count`.
#[flow]
#[inline(always)]
pub fn unpacked(vm: &Vm, cx: Cx, iterable: Value, count: usize) -> Result<Frozen<Value>, Raised> {
    match iterable.downcast::<Tuple>() {
        Some(tuple) if tuple.items.len() == count => Ok(tuple.items),
        _ => unpacked_other(vm, cx, iterable, count),
    }
}

#[flow]
#[inline(never)]
fn unpacked_other(vm: &Vm, cx: Cx, iterable: Value, count: usize) -> Result<Frozen<Value>, Raised> {
    match iterable.downcast::<List>() {
        Some(list) if list.used.get() == count => {
            let storage = list.storage.get();
            Ok(Frozen::from_fn(vm, count, iterable, |index| storage.get(index)))
        }
        _ => unpack_generally(vm, cx, iterable, count),
    }
}

#[native]
fn unpack_generally(
    vm: &Vm,
    cx: Cx,
    iterable: Value,
    count: usize,
) -> Result<Frozen<Value>, Raised> {
    let (py, items) = (Py::new(vm, &cx), cx.code.space.list_of(vm, cx.code.space.no_items));
    py.check_unpackable(iterable)?;
    let has_more = py.any(iterable, |item| {
        items.append(vm, item);
        Ok(items.size() > count)
    })?;
    let is_sized = iterable.is::<List>() || iterable.is::<Tuple>() || iterable.is::<Dict>();
    if has_more && is_sized {
        raise!(
            py,
            ValueError,
            "too many values to unpack (expected {count}, got {})",
            py.length(iterable)?
        );
    } else if has_more {
        raise!(py, ValueError, "too many values to unpack (expected {count})");
    } else if items.size() < count {
        raise!(
            py,
            ValueError,
            "not enough values to unpack (expected {count}, got {})",
            items.size()
        );
    }
    Ok(items.frozen(vm))
}
