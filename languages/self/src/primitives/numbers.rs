//! Arithmetic and comparison.

use crate::errors::{Outcome, fault};
use crate::library::integer::{self, BigInt, Operation};
use crate::library::string::Str;
use tracewright::prelude::*;

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Less,
    Greater,
    AtMost,
    AtLeast,
    Equal,
}

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Conversion {
    Float,
    Int,
    Sqrt,
}

#[flow]
#[inline(always)]
pub fn is_big(value: Value) -> bool {
    value.is::<BigInt>()
}

#[flow]
#[inline(always)]
pub fn is_number(value: Value) -> bool {
    value.as_int().is_some() || value.as_float().is_some() || is_big(value)
}

#[flow]
#[inline(always)]
fn to_float(value: Value) -> Option<f64> {
    value
        .as_float()
        .or_else(|| value.as_int().map(|int| int as f64))
        .or_else(|| integer::to_float(value))
}

#[native]
#[elidable]
fn floored_remainder(a: f64, b: f64) -> f64 {
    let rest = a % b;
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}

/// A multiplication can't be interrupted, and its memory is counted only afterwards.
#[native]
#[elidable]
fn is_long_product(a: Value, b: Value) -> bool {
    let bytes = |factor| integer::with_words(factor, |_, words| Some(size_of_val(words)));
    [a, b].into_iter().filter_map(bytes).sum::<usize>() > 4 << 20
}

#[flow]
#[inline(always)]
pub fn arithmetic(vm: &Vm, operation: Operation, a: Value, b: Value) -> Option<Outcome> {
    if integer::is_integer(a) && integer::is_integer(b) {
        if operation == Operation::Multiply && (is_big(a) || is_big(b)) && is_long_product(a, b) {
            return Some(Err(fault(vm, "Too large: a product of more than 4 MiB")));
        }
        return Some(
            integer::calculate(vm, operation, a, b).ok_or_else(|| fault(vm, "Division by zero")),
        );
    }
    let (a, b) = (to_float(a)?, to_float(b)?);
    Some(Ok(Value::from_float(match operation {
        Operation::Add => a + b,
        Operation::Subtract => a - b,
        Operation::Multiply => a * b,
        Operation::Divide => a / b,
        Operation::Remainder => floored_remainder(a, b),
    })))
}

#[flow]
#[inline(always)]
fn holds<T: PartialOrd>(comparison: Comparison, a: T, b: T) -> bool {
    match comparison {
        Comparison::Less => a < b,
        Comparison::Greater => a > b,
        Comparison::AtMost => a <= b,
        Comparison::AtLeast => a >= b,
        Comparison::Equal => a == b,
    }
}

/// Compares two numbers or two strings.
#[flow]
#[inline(always)]
pub fn compare(comparison: Comparison, a: Value, b: Value) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
        return Some(holds(comparison, a, b));
    }
    // A float holds an integer of 32 bits exactly.
    let exact = |value: Value| {
        value.as_float().or_else(|| {
            value.as_int().filter(|&int| int as i32 as i64 == int).map(|int| int as f64)
        })
    };
    if let (Some(a), Some(b)) = (exact(a), exact(b)) {
        return Some(holds(comparison, a, b));
    }
    if let Some(a) = a.downcast::<Str>() {
        return Some(holds(comparison, a.compare(b.downcast::<Str>()?), 0));
    }
    if !is_number(b) {
        return None;
    }
    integer::compare_numbers(a, b).map(|order| order != 2 && holds(comparison, order, 0))
}

#[flow]
pub fn convert(vm: &Vm, conversion: Conversion, value: Value) -> Option<Value> {
    match (conversion, value.as_float()) {
        (Conversion::Float, _) => Some(Value::from_float(to_float(value)?)),
        (Conversion::Sqrt, _) => Some(Value::from_float(to_float(value)?.sqrt())),
        (Conversion::Int, Some(float)) if float.abs() < 1e18 => {
            Some(Value::from_int(vm, float as i64))
        }
        (Conversion::Int, Some(float)) => integer::from_float(vm, float),
        (Conversion::Int, None) => integer::is_integer(value).then_some(value),
    }
}
