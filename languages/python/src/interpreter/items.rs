//! Subscripts and `in`.

use super::calls::{call_found, special_of};
use super::errors;
use super::operators::truth;
use crate::objects::byte_array::ByteArray;
use crate::objects::dict::Probe;
use crate::objects::sequences::{Bytes, Slice, position};
use crate::objects::set::Set;
use crate::prelude::*;
use crate::protocols::hashing::quick_equal;
use crate::space::Special;

#[flow]
#[inline(always)]
pub fn get_item(vm: &Vm, cx: Cx, operands: (Value, Value)) -> Outcome {
    let (container, key) = operands;
    if let Some(index) = key.as_int() {
        if let Some(list) = container.downcast::<List>() {
            if let Some(at) = position(index, list.used.get()) {
                return Ok(list.storage.get().get(at));
            }
        } else if let Some(tuple) = container.downcast::<Tuple>()
            && let Some(at) = position(index, tuple.items.len())
        {
            return Ok(tuple.items[at]);
        }
    }
    get_other_item(vm, cx, container, key)
}

#[flow]
#[inline(always)]
pub fn find_key(vm: &Vm, cx: Cx, dict: Gc<Dict>, key: Value) -> Result<Probe, Raised> {
    match dict.probe(vm, cx.code.space, key) {
        Probe::Undecided => dict.search(vm, cx, key),
        found => Ok(found),
    }
}

#[flow]
#[inline(always)]
pub fn character(vm: &Vm, space: Gc<Space>, text: Gc<Str>, index: usize) -> Option<Value> {
    if text.is_ascii() {
        Some(space.characters[text.byte(index) as usize])
    } else {
        text.character(vm, index)
    }
    .map(Value::from_object)
}

#[flow]
#[inline(always)]
fn indexed(vm: &Vm, space: Gc<Space>, container: Value, index: i64) -> Option<Value> {
    if let Some(text) = container.downcast::<Str>() {
        return character(vm, space, text, position(index, text.characters)?);
    }
    let byte = match container.downcast::<Bytes>() {
        Some(bytes) => bytes.data[position(index, bytes.data.len())?],
        None => {
            let Some(array) = container.downcast::<ByteArray>() else {
                return crate::modules::inlined::item(vm, container, index);
            };
            array.byte(position(index, array.used.get())?)
        }
    };
    Some(Value::from_int(vm, byte as i64))
}

#[flow]
#[inline(never)]
fn get_other_item(vm: &Vm, cx: Cx, container: Value, key: Value) -> Outcome {
    if let Some(dict) = container.downcast::<Dict>() {
        return match find_key(vm, cx, dict, key)? {
            Probe::At(position) => Ok(dict.value_at(position)),
            _ => Err(errors::key_error(vm, cx, key)),
        };
    }
    if let Some(item) = key.as_int().and_then(|index| indexed(vm, cx.code.space, container, index))
    {
        return Ok(item);
    }
    if let (Some(list), Some(slice)) = (container.downcast::<List>(), key.downcast::<Slice>()) {
        return get_slice(vm, cx, list, slice.start, slice.stop, slice.step);
    }
    match special_of(vm, cx, container, Special::GetItem) {
        Some(method) => call_found(vm, cx, method, 2, container, key, key),
        None => subscript_class(vm, cx, container, key),
    }
}

#[native]
fn get_slice(vm: &Vm, cx: Cx, list: Gc<List>, start: Value, stop: Value, step: Value) -> Outcome {
    let py = Py::new(vm, &cx);
    Ok(crate::types::list::slice(py, list, py.span([start, stop, step], || list.size())?))
}

/// Says whether it was a slice without gaps, and from another list.
#[native]
fn replace_slice(
    vm: &Vm,
    cx: Cx,
    list: Gc<List>,
    start: Value,
    stop: Value,
    step: Value,
    items: Gc<List>,
) -> Result<bool, Raised> {
    let py = Py::new(vm, &cx);
    if step != py.none || items == list {
        return Ok(false);
    }
    let range = py.span([start, stop, step], || list.size())?.contiguous().unwrap_or_default();
    if range.len() != items.size() {
        list.reshape(vm, range.clone(), items.size());
    }
    list.storage.get().copy_from(vm, range.start, items.storage.get(), 0..items.size());
    Ok(true)
}

#[native]
fn subscript_class(vm: &Vm, cx: Cx, class: Value, key: Value) -> Outcome {
    let py = Py::new(vm, &cx);
    let Some(own) = class.downcast::<Type>() else {
        raise!(py, TypeError, "'{}' object is not subscriptable", py.type_name(class))
    };
    match py.optional_attribute(class, py.name("__class_getitem__"))? {
        Some(method) if method != py.none => py.call(method, &[key]),
        _ if own == py.class(&crate::types::class::TYPE) => {
            py.call_in("_generics", "GenericAlias", &[class, key])
        }
        _ => raise!(py, TypeError, "type '{}' is not subscriptable", own.title()),
    }
}

#[flow]
#[inline(always)]
pub fn set_item(vm: &Vm, cx: Cx, container: Value, operands: (Value, Value)) -> Result<(), Raised> {
    let (key, value) = operands;
    if let Some(list) = container.downcast::<List>()
        && let Some(at) = key.as_int().and_then(|index| position(index, list.used.get()))
    {
        list.storage.get().set(vm, at, value);
        return Ok(());
    }
    set_other_item(vm, cx, container, key, value)
}

#[flow]
#[inline(never)]
fn set_other_item(
    vm: &Vm,
    cx: Cx,
    container: Value,
    key: Value,
    value: Value,
) -> Result<(), Raised> {
    if let Some(dict) = container.downcast::<Dict>() {
        dict.store(vm, find_key(vm, cx, dict, key)?, key, value);
    } else if let (Some(list), Some(slice), Some(items)) =
        (container.downcast::<List>(), key.downcast::<Slice>(), value.downcast::<List>())
        && replace_slice(vm, cx, list, slice.start, slice.stop, slice.step, items)?
    {
        return Ok(());
    } else if let Some(array) = container.downcast::<ByteArray>()
        && let Some(at) = key.as_int().and_then(|index| position(index, array.used.get()))
        && let Some(byte) = value.as_int().filter(|byte| (*byte as u64) < 256)
    {
        array.set_byte(vm, at, byte as u8);
    } else if crate::modules::inlined::set_item(vm, container, key, value).is_some() {
        return Ok(());
    } else if let Some(method) = special_of(vm, cx, container, Special::SetItem) {
        call_found(vm, cx, method, 3, container, key, value)?;
    } else {
        return Err(errors::wrong_type(
            vm,
            cx,
            "'{}' object does not support item assignment",
            container,
        ));
    }
    Ok(())
}

#[flow]
#[inline(never)]
pub fn contains(vm: &Vm, cx: Cx, container: Value, item: Value) -> Result<bool, Raised> {
    let space = cx.code.space;
    let answer = if let Some(dict) = container.downcast::<Dict>() {
        Some(matches!(find_key(vm, cx, dict, item)?, Probe::At(_)))
    } else if let Some(set) = container.downcast::<Set>() {
        set.quickly_has(vm, space, item)
    } else if let (Some(text), Some(part)) = (container.downcast::<Str>(), item.downcast::<Str>()) {
        Some(has_substring(text, part))
    } else if let Some(list) = container.downcast::<List>() {
        quickly_in_list(space, item, list)
    } else {
        container.downcast::<Tuple>().and_then(|tuple| quickly_among(space, item, tuple.items))
    };
    if let Some(answer) = answer {
        return Ok(answer);
    }
    match special_of(vm, cx, container, Special::Contains) {
        Some(method) if space.none != method => {
            truth(vm, cx, call_found(vm, cx, method, 2, container, item, item)?)
        }
        Some(_) => Err(errors::wrong_type(vm, cx, "'{}' object is not a container", container)),
        None => is_yielded(vm, cx, container, item),
    }
}

#[native]
#[elidable]
fn has_substring(text: Gc<Str>, part: Gc<Str>) -> bool {
    crate::types::search::find(text.bytes(), part.bytes()).is_some()
}

#[native]
#[elidable]
fn quickly_among(space: Gc<Space>, item: Value, items: Frozen<Value>) -> Option<bool> {
    quickly_find(&space, item, items.iter().copied())
}

#[native]
fn quickly_in_list(space: Gc<Space>, item: Value, list: Gc<List>) -> Option<bool> {
    let (word, is_int) = (item.word(), item.as_int().is_some_and(|int| int as i32 as i64 == int));
    // Integers are the usual case, and are equal only to the same word among themselves.
    let first_other = |items: &[Value]| {
        items.iter().position(|each| each.word() == word || !is_int || each.as_int().is_none())
    };
    let start = list.storage.get().read(0..list.size(), first_other).unwrap_or(list.size());
    quickly_find(&space, item, (start..list.size()).map(|index| list.storage.get().get(index)))
}

/// Nothing if that takes guest code to tell.
#[inline(always)]
fn quickly_find(space: &Space, item: Value, items: impl Iterator<Item = Value>) -> Option<bool> {
    for each in items {
        if quick_equal(space, each, item)? {
            return Some(true);
        }
    }
    Some(false)
}

#[native]
fn is_yielded(vm: &Vm, cx: Cx, iterable: Value, item: Value) -> Result<bool, Raised> {
    let py = Py::new(vm, &cx);
    if !py.is_iterable(iterable) {
        raise!(
            py,
            TypeError,
            "argument of type '{}' is not a container or iterable",
            py.type_name(iterable)
        );
    }
    py.any(iterable, |each| py.equal(each, item))
}
