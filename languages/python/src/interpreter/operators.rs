//! Arithmetic, comparison and truth.

use super::calls::{call_found, special_of};
use super::errors;
use crate::bytecode::{Comparison, Operator};
use crate::library::integer::{Operation, machine_result};
use crate::objects::set::Set;
use crate::prelude::*;
use crate::protocols::hashing::quick_comparison;
use crate::space::{Side, Special};
use crate::types::{float, numbers};

/// Up to here every integer is a float too.
const EXACT: u64 = 1 << 53;

#[flow]
#[inline(always)]
fn of_ints(vm: &Vm, operator: Operator, a: i64, b: i64) -> Option<Value> {
    let result = match operator {
        Operator::Add => a.checked_add(b)?,
        Operator::Subtract => a.checked_sub(b)?,
        Operator::Multiply => a.checked_mul(b)?,
        Operator::FloorDivide => machine_result(Operation::Divide, a, b)?,
        Operator::Remainder => machine_result(Operation::Remainder, a, b)?,
        Operator::Divide => {
            return (is_exact(a) && is_exact(b) && b != 0)
                .then(|| Value::from_float(a as f64 / b as f64));
        }
        Operator::And => a & b,
        Operator::Or => a | b,
        Operator::Xor => a ^ b,
        Operator::ShiftLeft if (b as u64) < 63 && a << b >> b == a => a << b,
        Operator::ShiftRight if (b as u64) < 64 => a >> b,
        Operator::Power if b == 2 => a.checked_mul(a)?,
        _ => return None,
    };
    Some(Value::from_int(vm, result))
}

#[flow]
#[inline(always)]
fn is_exact(int: i64) -> bool {
    (int as u64 + EXACT) <= 2 * EXACT
}

#[flow]
#[inline(always)]
fn of_floats(operator: Operator, a: f64, b: f64) -> Option<Value> {
    Some(Value::from_float(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b != 0.0 => a / b,
        _ => return None,
    }))
}

#[flow]
#[inline(always)]
pub fn as_real(value: Value) -> Option<f64> {
    value.as_float().or_else(|| value.as_int().map(|int| int as f64))
}

#[flow]
#[inline(always)]
pub fn arithmetic(
    vm: &Vm,
    cx: Cx,
    operator: Operator,
    in_place: bool,
    operands: (Value, Value),
) -> Outcome {
    let (a, b) = operands;
    let result = if let Some(a) = a.as_int() {
        match b.as_int() {
            Some(b) => of_ints(vm, operator, a, b),
            None => b.as_float().and_then(|b| of_floats(operator, a as f64, b)),
        }
    } else {
        a.as_float().and_then(|a| of_floats(operator, a, as_real(b)?))
    };
    match result {
        Some(result) => Ok(result),
        None => other_arithmetic(vm, cx, operator, in_place, a, b),
    }
}

#[flow]
impl Space {
    /// A machine integer or a `bool`.
    #[inline(always)]
    pub fn small_int(&self, value: Value) -> Option<i64> {
        value
            .as_int()
            .or_else(|| if self.yes == value { Some(1) } else { (self.no == value).then_some(0) })
    }
}

#[flow]
#[inline(never)]
fn other_arithmetic(
    vm: &Vm,
    cx: Cx,
    operator: Operator,
    in_place: bool,
    a: Value,
    b: Value,
) -> Outcome {
    let space = cx.code.space;
    if operator == Operator::Add
        && let (Some(a), Some(b)) = (a.downcast::<Str>(), b.downcast::<Str>())
    {
        return Ok(Value::from_object(a.joined(vm, b)));
    }
    if a.is::<Instance>() || b.is::<Instance>() {
        return by_methods(vm, cx, operator, in_place, a, b);
    }
    if let (Some(a), Some(b)) = (a.downcast::<Set>(), b.downcast::<Set>())
        && !in_place
        && matches!(operator, Operator::And | Operator::Or | Operator::Subtract | Operator::Xor)
    {
        return combine_sets(vm, cx, operator, a, b);
    }
    if (a.as_int().is_some() || b.as_int().is_some())
        && let (Some(a), Some(b)) = (space.small_int(a), space.small_int(b))
        && let Some(result) = of_ints(vm, operator, a, b)
    {
        return Ok(result);
    }
    if (a.as_float().is_some() || b.as_float().is_some())
        && let (Some(a), Some(b)) = (as_real(a), as_real(b))
        && let Some(result) = float::ordinary_result(operator, a, b)
    {
        return Ok(Value::from_float(result));
    }
    match numbers::of_integers(vm, operator, a, b) {
        Some(result) => Ok(result),
        None => by_methods(vm, cx, operator, in_place, a, b),
    }
}

#[native]
fn combine_sets(vm: &Vm, cx: Cx, operator: Operator, a: Gc<Set>, b: Gc<Set>) -> Outcome {
    Ok(crate::types::set::combined(nested!(Py::new(vm, &cx), ""), operator, a, b.boxed())?.boxed())
}

/// Nothing if there is no such method, or if it gives `NotImplemented`.
#[flow]
#[inline(always)]
fn attempt(
    vm: &Vm,
    cx: Cx,
    method: Option<Value>,
    receiver: Value,
    other: Value,
) -> Result<Option<Value>, Raised> {
    let Some(method) = method else { return Ok(None) };
    let result = call_found(vm, cx, method, 2, receiver, other, other)?;
    Ok((cx.code.space.not_implemented != result).then_some(result))
}

#[flow]
fn by_methods(vm: &Vm, cx: Cx, operator: Operator, in_place: bool, a: Value, b: Value) -> Outcome {
    let space = cx.code.space;
    if in_place
        && let Some(result) = attempt(
            vm,
            cx,
            space.type_of(a).lookup(vm, space, space.operator_name(operator, Side::InPlace)),
            a,
            b,
        )?
    {
        return Ok(result);
    }
    match either_side(
        vm,
        cx,
        space.operator_name(operator, Side::Left),
        space.operator_name(operator, Side::Right),
        a,
        b,
    )? {
        Some(result) => Ok(result),
        None => Err(numbers::unsupported(vm, cx, operator, in_place, a, b)),
    }
}

/// Tries the method `left` of `a` and the method `right` of `b`. A subclass that has its own goes first.
#[flow]
pub fn either_side(
    vm: &Vm,
    cx: Cx,
    left: Gc<Name>,
    right: Gc<Name>,
    a: Value,
    b: Value,
) -> Result<Option<Value>, Raised> {
    let space = cx.code.space;
    let (first, second) = (space.type_of(a), space.type_of(b));
    let mut tries_right = first != second;
    if tries_right
        && second.extends(first)
        && second.lookup(vm, space, right) != first.lookup(vm, space, right)
    {
        if let Some(result) = attempt(vm, cx, second.lookup(vm, space, right), b, a)? {
            return Ok(Some(result));
        }
        tries_right = false;
    }
    match attempt(vm, cx, first.lookup(vm, space, left), a, b)? {
        None if tries_right => attempt(vm, cx, second.lookup(vm, space, right), b, a),
        result => Ok(result),
    }
}

/// One step of `sum`. Floats are added with Neumaier's compensation: `lost` is what rounding has dropped,
/// or `None` once something has come that is no real number.
#[flow]
#[inline(always)]
pub fn add_term(
    vm: &Vm,
    cx: Cx,
    total: Value,
    lost: Value,
    item: Value,
) -> Result<(Value, Value), Raised> {
    let space = cx.code.space;
    if let Some(total) = total.as_int()
        && let Some(total) = space.small_int(item).and_then(|item| total.checked_add(item))
    {
        return Ok((Value::from_int(vm, total), lost));
    }
    let real = as_real(item).or_else(|| space.small_int(item).map(|truth| truth as f64));
    if let (Some(total), Some(lost), Some(item)) = (total.as_float(), lost.as_float(), real) {
        // The error of the sum, exactly, and without a branch.
        let (sum, moved) = (total + item, total + item - total);
        return Ok((
            Value::from_float(sum),
            Value::from_float(lost + ((total - (sum - moved)) + (item - moved))),
        ));
    }
    let rest = if real.is_some() && lost.as_float().is_some() {
        Value::from_float(0.0)
    } else {
        space.none
    };
    Ok((add_generally(vm, cx, corrected(total, lost), item)?, rest))
}

#[flow]
#[inline(never)]
fn add_generally(vm: &Vm, cx: Cx, a: Value, b: Value) -> Outcome {
    arithmetic(vm, cx, Operator::Add, false, (a, b))
}

/// The result of a `sum`.
#[flow]
#[inline(always)]
pub fn corrected(total: Value, lost: Value) -> Value {
    match (total.as_float(), lost.as_float()) {
        (Some(total), Some(lost)) if lost != 0.0 && lost.is_finite() => {
            Value::from_float(total + lost)
        }
        _ => total,
    }
}

#[flow]
#[inline(always)]
pub fn negate(vm: &Vm, cx: Cx, value: Value) -> Outcome {
    if let Some(negated) = value.as_int().and_then(|int| int.checked_neg()) {
        Ok(Value::from_int(vm, negated))
    } else if let Some(float) = value.as_float() {
        Ok(Value::from_float(-float))
    } else {
        negate_other(vm, cx, value)
    }
}

#[flow]
#[inline(never)]
fn negate_other(vm: &Vm, cx: Cx, value: Value) -> Outcome {
    match special_of(vm, cx, value, Special::Neg) {
        Some(method) => call_found(vm, cx, method, 1, value, value, value),
        None => Err(errors::wrong_type(vm, cx, "bad operand type for unary -: '{}'", value)),
    }
}

#[flow]
#[inline(always)]
pub fn compare_numbers(comparison: Comparison, a: Value, b: Value) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
        return Some(comparison.holds(a, b));
    }
    let exactly = |value: Value| {
        value
            .as_float()
            .or_else(|| value.as_int().filter(|int| is_exact(*int)).map(|int| int as f64))
    };
    Some(comparison.holds(exactly(a)?, exactly(b)?))
}

/// Whether a comparison is true.
#[flow]
#[inline(always)]
pub fn test(
    vm: &Vm,
    cx: Cx,
    comparison: Comparison,
    operands: (Value, Value),
) -> Result<bool, Raised> {
    match compare_numbers(comparison, operands.0, operands.1) {
        Some(holds) => Ok(holds),
        None => test_other(vm, cx, comparison, operands.0, operands.1),
    }
}

#[flow]
#[inline(never)]
fn test_other(vm: &Vm, cx: Cx, comparison: Comparison, a: Value, b: Value) -> Result<bool, Raised> {
    if let (Some(a), Some(b)) = (a.downcast::<Set>(), b.downcast::<Set>()) {
        return test_sets(vm, cx, comparison, a, b);
    }
    match compare_plainly(cx.code.space, comparison, a, b) {
        Some(holds) => Ok(holds),
        None => truth(vm, cx, compare_by_methods(vm, cx, comparison, a, b)?),
    }
}

#[native]
fn test_sets(
    vm: &Vm,
    cx: Cx,
    comparison: Comparison,
    a: Gc<Set>,
    b: Gc<Set>,
) -> Result<bool, Raised> {
    let py = Py::new(vm, &cx);
    Ok(crate::types::set::compare_sets(py, comparison, a, b)? == py.yes)
}

#[flow]
#[inline(never)]
pub fn compare(vm: &Vm, cx: Cx, comparison: Comparison, operands: (Value, Value)) -> Outcome {
    let (space, (a, b)) = (cx.code.space, operands);
    match compare_numbers(comparison, a, b).or_else(|| compare_plainly(space, comparison, a, b)) {
        Some(holds) => Ok(space.truth_value(holds)),
        None => compare_by_methods(vm, cx, comparison, a, b),
    }
}

#[flow]
#[inline(always)]
fn compare_plainly(space: Gc<Space>, comparison: Comparison, a: Value, b: Value) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.downcast::<Str>(), b.downcast::<Str>()) {
        return Some(if comparison.is_equality() {
            a.equals(b) == (comparison == Comparison::Equal)
        } else if a.size == 1 && b.size == 1 {
            comparison.holds(a.byte(0), b.byte(0))
        } else {
            comparison.holds(a.compare(b), 0)
        });
    }
    if a.is::<Instance>() || b.is::<Instance>() {
        None
    } else {
        quick_comparison(space, comparison, a, b)
    }
}

#[flow]
fn compare_by_methods(vm: &Vm, cx: Cx, comparison: Comparison, a: Value, b: Value) -> Outcome {
    let space = cx.code.space;
    let (first, second) = (space.type_of(a), space.type_of(b));
    let (own, mirrored) =
        (space.comparison_name(comparison), space.comparison_name(comparison.mirrored()));
    let (forward, backward) = (first.lookup(vm, space, own), second.lookup(vm, space, mirrored));
    let result = if comparison.is_equality()
        && is_by_identity(vm, space, first, forward)
        && is_by_identity(vm, space, second, backward)
    {
        None
    } else if first != second && second.extends(first) {
        match attempt(vm, cx, backward, b, a)? {
            None => attempt(vm, cx, forward, a, b)?,
            result => result,
        }
    } else {
        match attempt(vm, cx, forward, a, b)? {
            None => attempt(vm, cx, backward, b, a)?,
            result => result,
        }
    };
    match result {
        Some(result) => Ok(result),
        None if comparison.is_equality() => {
            Ok(space.truth_value((a == b) == (comparison == Comparison::Equal)))
        }
        None => Err(numbers::unordered(vm, cx, comparison, a, b)),
    }
}

/// Whether both `method` and the `__eq__` of `class` are those of `object`.
#[flow]
#[inline(always)]
fn is_by_identity(vm: &Vm, space: Gc<Space>, class: Gc<Type>, method: Option<Value>) -> bool {
    is_from_object(method)
        && is_from_object(class.lookup(vm, space, space.comparison_name(Comparison::Equal)))
}

#[flow]
#[inline(always)]
pub fn is_from_object(method: Option<Value>) -> bool {
    method
        .and_then(|method| method.downcast::<Builtin>()?.owner)
        .is_some_and(|owner| owner.mro.get().len() == 1)
}

#[flow]
#[inline(always)]
pub fn truth(vm: &Vm, cx: Cx, value: Value) -> Result<bool, Raised> {
    let space = cx.code.space;
    if let Some(int) = value.as_int() {
        Ok(int != 0)
    } else if space.yes == value {
        Ok(true)
    } else if space.no == value || space.none == value {
        Ok(false)
    } else {
        other_truth(vm, cx, value)
    }
}

/// The length of one of the common built-in containers.
#[flow]
#[inline(always)]
pub fn plain_length(value: Value) -> Option<usize> {
    if let Some(list) = value.downcast::<List>() {
        Some(list.used.get())
    } else if let Some(text) = value.downcast::<Str>() {
        Some(text.characters)
    } else if let Some(tuple) = value.downcast::<Tuple>() {
        Some(tuple.items.len())
    } else if let Some(dict) = value.downcast::<Dict>() {
        Some(dict.table.length())
    } else if let Some(set) = value.downcast::<Set>() {
        Some(set.used.get())
    } else {
        crate::modules::inlined::length(value)
    }
}

/// The length that `__len__` gives, if there is one.
#[flow]
pub fn asked_length(vm: &Vm, cx: Cx, value: Value) -> Result<Option<usize>, Raised> {
    let Some(method) = special_of(vm, cx, value, Special::Len) else { return Ok(None) };
    let length = call_found(vm, cx, method, 1, value, value, value)?;
    match length.as_int() {
        Some(length) if length >= 0 => Ok(Some(length as usize)),
        _ => Ok(Some(odd_length(vm, cx, length)?)),
    }
}

#[native]
fn odd_length(vm: &Vm, cx: Cx, length: Value) -> Result<usize, Raised> {
    let py = Py::new(vm, &cx);
    usize::try_from(py.to_index(length)?)
        .map_err(|_| error!(py, ValueError, "__len__() should return >= 0"))
}

#[flow]
#[inline(never)]
fn other_truth(vm: &Vm, cx: Cx, value: Value) -> Result<bool, Raised> {
    if !value.is::<Instance>() {
        if let Some(length) = plain_length(value) {
            return Ok(length != 0);
        } else if let Some(float) = value.as_float() {
            return Ok(float != 0.0);
        }
    }
    let (space, class) = (cx.code.space, cx.code.space.type_of(value));
    match class.lookup(vm, space, space.special(Special::Bool)) {
        Some(method) => asked_truth(vm, cx, method, value),
        None if class.lookup(vm, space, space.special(Special::Len)).is_none() => Ok(true),
        None => Ok(asked_length(vm, cx, value)? != Some(0)),
    }
}

#[flow]
#[inline(never)]
fn asked_truth(vm: &Vm, cx: Cx, method: Value, value: Value) -> Result<bool, Raised> {
    let (space, answer) = (cx.code.space, call_found(vm, cx, method, 1, value, value, value)?);
    if space.yes != answer && space.no != answer {
        return Err(errors::wrong_result(vm, cx, value, "__bool__() must return a bool", answer));
    }
    Ok(space.yes == answer)
}
