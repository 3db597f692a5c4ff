//! Lists, dictionaries and strings.

use super::{Primitive, equal, numbers};
use crate::errors::{Outcome, Unwind, fault, out_of_range, raise};
use crate::interpreter::Caller;
use crate::library::dict::Dict;
use crate::library::integer;
use crate::library::string::Str;
use crate::lookup::Target;
use crate::objects::{DictObj, ListObj, Obj};
use crate::space::Space;
use tracewright::prelude::*;

/// The most bytes in a string.
pub const MAX_STRING: usize = 1 << 28;
pub const LONG_STRING: &str = "Too large: a string of more than 256 MiB";

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum ListOp {
    Length,
    At,
    Put,
    Append,
    RemoveLast,
    Clear,
}

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum DictOp {
    Length,
    /// Gives its second argument for a missing key.
    At,
    Put,
    Remove,
}

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum StringOp {
    Length,
    At,
    Join,
}

/// An index from the start, which may be out of range. Nothing if it is not an integer.
#[flow]
#[inline(always)]
fn from_start(index: Value, length: usize) -> Option<usize> {
    match index.as_int() {
        Some(index) if index >= 0 => Some(index as usize),
        Some(index) => Some(length.wrapping_add(index as usize)),
        None => numbers::is_big(index).then_some(length),
    }
}

#[flow]
#[inline(always)]
pub fn list(
    vm: &Vm,
    space: Gc<Space>,
    op: ListOp,
    receiver: Value,
    first: Value,
    second: Value,
) -> Option<Outcome> {
    let items = receiver.downcast::<ListObj>()?.items;
    let missed = || out_of_range(vm, space, first, items.length());
    Some(match op {
        ListOp::Length => Ok(Value::from_int(vm, items.length() as i64)),
        ListOp::At => items.item(from_start(first, items.length())?).ok_or_else(missed),
        ListOp::Put => items
            .set_item(vm, from_start(first, items.length())?, second)
            .then_some(receiver)
            .ok_or_else(missed),
        ListOp::Append => {
            items.append(vm, first);
            Ok(receiver)
        }
        ListOp::RemoveLast => {
            items.remove_last(vm).ok_or_else(|| fault(vm, "Index out of range: the list is empty"))
        }
        ListOp::Clear => {
            items.remove_all(vm);
            Ok(receiver)
        }
    })
}

#[flow]
pub fn string(
    vm: &Vm,
    space: Gc<Space>,
    op: StringOp,
    receiver: Value,
    first: Value,
) -> Option<Outcome> {
    let string = receiver.downcast::<Str>()?;
    Some(match op {
        StringOp::Length => Ok(Value::from_int(vm, string.characters as i64)),
        StringOp::At => match string.character(vm, from_start(first, string.characters)?) {
            Some(character) => Ok(Value::from_object(character)),
            None => Err(out_of_range(vm, space, first, string.characters)),
        },
        StringOp::Join if string.size + first.downcast::<Str>()?.size > MAX_STRING => {
            Err(fault(vm, LONG_STRING))
        }
        StringOp::Join => Ok(Value::from_object(string.joined(vm, first.downcast::<Str>()?))),
    })
}

/// The hash of keys that have `==` but no `hash`. No likely number has it, so they meet only each other.
const WITHOUT_HASH: u64 = 0x5851_f42d_4c95_7f2d;

/// A key's hash, and its position if it is in the table.
type Search = Result<(u64, Option<usize>), Gc<Unwind>>;

#[native]
#[elidable]
fn address(value: Value) -> u64 {
    value.word()
}

/// The hash that goes with `equal`.
#[flow]
#[inline(always)]
fn plain_hash(vm: &Allocator, key: Value) -> u64 {
    match (key.as_int(), key.downcast::<Str>()) {
        (Some(int), _) => int as u64,
        (_, Some(string)) => string.hash_code(vm),
        _ => integer::hash_number(key).unwrap_or_else(|| address(key)),
    }
}

/// One more than the position of a key, or 0.
#[flow]
#[opaque]
fn search_plain(table: Gc<Dict<Value, Value>>, hash: u64, key: Value) -> usize {
    let found: Result<Option<usize>, ()> =
        table.position(hash, |other| Ok(key == other || equal(key, other)));
    found.unwrap_or(None).map_or(0, |position| position + 1)
}

fn has_plain_equality(vm: &Vm, caller: Caller, key: Value) -> bool {
    !key.is::<Obj>()
        || matches!(caller.target(vm, key, "==", 1), Target::Primitive(Primitive::Equal))
}

/// The hash that goes with the `==` of any key.
pub fn key_hash(vm: &Vm, caller: Caller, key: Value) -> Result<u64, Gc<Unwind>> {
    if has_plain_equality(vm, caller, key) {
        Ok(plain_hash(vm, key))
    } else if matches!(caller.target(vm, key, "hash", 0), Target::Missing) {
        Ok(WITHOUT_HASH)
    } else {
        integer::hash_number(caller.send(vm, key, "hash", &[])?)
            .ok_or_else(|| raise(vm, "Wrong type: `hash` must give a number"))
    }
}

/// Searches for an object that may have its own `==` and `hash`.
#[native]
fn search_object(vm: &Vm, caller: Caller, table: Gc<Dict<Value, Value>>, key: Value) -> Search {
    let (is_plain, hash) = (has_plain_equality(vm, caller, key), key_hash(vm, caller, key)?);
    let matches = |other| {
        Ok(key == other || (!is_plain && caller.send(vm, key, "==", &[other])? == caller.space.yes))
    };
    Ok((hash, table.position(hash, matches)?))
}

#[flow]
pub fn dict(
    vm: &Vm,
    caller: Caller,
    op: DictOp,
    receiver: Value,
    key: Value,
    second: Value,
) -> Option<Outcome> {
    let table = receiver.downcast::<DictObj>()?.table;
    if op == DictOp::Length {
        return Some(Ok(Value::from_int(vm, table.length() as i64)));
    }
    let search: Search = if key.is::<Obj>() {
        search_object(vm, caller, table, key)
    } else {
        let hash = plain_hash(vm, key);
        Ok((hash, search_plain(table, hash, key).checked_sub(1)))
    };
    Some(search.map(|(hash, position)| {
        let value_at = |position| table.pair_at(position).map_or(second, |(_, value)| value);
        match (op, position) {
            (DictOp::Put, Some(position)) => table.replace_at(vm, position, second),
            (DictOp::Put, None) => insert(vm, table, hash, key, second),
            (DictOp::Remove, Some(position)) => {
                let removed = value_at(position);
                table.remove_at(vm, position);
                return removed;
            }
            _ => return position.map_or(second, value_at),
        }
        receiver
    }))
}

#[flow]
#[opaque]
fn insert(vm: &Vm, table: Gc<Dict<Value, Value>>, hash: u64, key: Value, value: Value) {
    table.insert(vm, hash, key, value);
}
