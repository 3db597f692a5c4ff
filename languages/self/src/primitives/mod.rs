//! The primitives that the JIT sees through. The others are in `natives` and `files`.

mod collections;
pub mod files;
mod natives;
mod numbers;

use crate::errors::{Outcome, Unwind, description, wrong_type};
use crate::interpreter::Caller;
use crate::library::integer::{Operation, to_decimal};
use crate::library::string::Str;
use crate::objects::Obj;
use crate::space::Symbol;
use collections::{DictOp, ListOp, StringOp};
use numbers::{Comparison, Conversion};
use tracewright::prelude::*;

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Primitive {
    Unknown,
    /// Runs a block. The interpreter does that itself.
    Invoke,
    Arithmetic(Operation),
    Compare(Comparison),
    Convert(Conversion),
    Equal,
    Identical,
    AsString,
    Duplicate,
    Raise,
    List(ListOp),
    Dict(DictOp),
    String(StringOp),
    /// Its place among the natives.
    Native(usize),
}

pub fn primitive_named(selector: &str) -> Primitive {
    let Some(name) = selector.strip_prefix('_') else { return Primitive::Unknown };
    match name {
        "Value" | "Value:" | "Value:With:" | "Value:With:With:" | "Value:With:With:With:" => {
            Primitive::Invoke
        }
        "Add:" => Primitive::Arithmetic(Operation::Add),
        "Subtract:" => Primitive::Arithmetic(Operation::Subtract),
        "Multiply:" => Primitive::Arithmetic(Operation::Multiply),
        "Divide:" => Primitive::Arithmetic(Operation::Divide),
        "Remainder:" => Primitive::Arithmetic(Operation::Remainder),
        "Less:" => Primitive::Compare(Comparison::Less),
        "Greater:" => Primitive::Compare(Comparison::Greater),
        "AtMost:" => Primitive::Compare(Comparison::AtMost),
        "AtLeast:" => Primitive::Compare(Comparison::AtLeast),
        "AsFloat" => Primitive::Convert(Conversion::Float),
        "AsInt" => Primitive::Convert(Conversion::Int),
        "AsString" => Primitive::AsString,
        "Sqrt" => Primitive::Convert(Conversion::Sqrt),
        "Equal:" => Primitive::Equal,
        "Is:" => Primitive::Identical,
        "Clone" => Primitive::Duplicate,
        "Raise" => Primitive::Raise,
        "ListLength" => Primitive::List(ListOp::Length),
        "ListAt:" => Primitive::List(ListOp::At),
        "ListAt:Put:" => Primitive::List(ListOp::Put),
        "ListAppend:" => Primitive::List(ListOp::Append),
        "ListRemoveLast" => Primitive::List(ListOp::RemoveLast),
        "ListClear" => Primitive::List(ListOp::Clear),
        "DictLength" => Primitive::Dict(DictOp::Length),
        "DictAt:Else:" | "DictAt:" => Primitive::Dict(DictOp::At),
        "DictAt:Put:" => Primitive::Dict(DictOp::Put),
        "DictRemove:" => Primitive::Dict(DictOp::Remove),
        "StringLength" => Primitive::String(StringOp::Length),
        "StringAt:" => Primitive::String(StringOp::At),
        "StringJoin:" => Primitive::String(StringOp::Join),
        _ => natives::position(name).map_or(Primitive::Unknown, Primitive::Native),
    }
}

/// Numbers and strings by value, and all else by identity.
#[flow]
#[inline(always)]
fn equal(a: Value, b: Value) -> bool {
    if let Some(string) = a.downcast::<Str>() {
        return b.downcast::<Str>().is_some_and(|other| string.equals(other));
    }
    if numbers::is_number(a) {
        numbers::compare(Comparison::Equal, a, b) == Some(true)
    } else {
        a == b
    }
}

#[flow]
#[inline(always)]
pub fn apply(
    vm: &Vm,
    caller: Caller,
    selector: Gc<Symbol>,
    primitive: Primitive,
    receiver: Value,
    first: Value,
    second: Value,
) -> Outcome {
    let space = caller.space;
    // Nothing stands for a receiver or an argument of the wrong type.
    let outcome = match primitive {
        Primitive::Unknown | Primitive::Invoke => None,
        Primitive::Arithmetic(operation) => numbers::arithmetic(vm, operation, receiver, first),
        Primitive::Compare(comparison) => {
            numbers::compare(comparison, receiver, first).map(|holds| Ok(space.boolean(holds)))
        }
        Primitive::Convert(conversion) => numbers::convert(vm, conversion, receiver).map(Ok),
        Primitive::Equal => Some(Ok(space.boolean(equal(receiver, first)))),
        Primitive::Identical => Some(Ok(space.boolean(
            receiver == first
                || (numbers::is_big(receiver) && numbers::is_big(first) && equal(receiver, first)),
        ))),
        Primitive::Duplicate => Some(Ok(receiver
            .downcast::<Obj>()
            .map_or(receiver, |object| Value::from_object(object.duplicate(vm, space))))),
        Primitive::AsString => {
            let string = receiver.downcast::<Str>().or_else(|| to_decimal(vm, receiver));
            Some(Ok(Value::from_object(string.unwrap_or_else(|| description(vm, space, receiver)))))
        }
        Primitive::Raise => Some(Err(Unwind::towards(vm, None, receiver))),
        Primitive::List(op) => collections::list(vm, space, op, receiver, first, second),
        Primitive::Dict(op) => collections::dict(vm, caller, op, receiver, first, second),
        Primitive::String(op) => collections::string(vm, space, op, receiver, first),
        Primitive::Native(position) => natives::call(vm, caller, position, receiver, first, second),
    };
    outcome.unwrap_or_else(|| Err(wrong_type(vm, space, selector, receiver, first)))
}
