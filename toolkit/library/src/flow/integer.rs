// Integers without bounds. One that fits an `i64` is always a plain `Value`.

use super::string::Str;
use tracewright::deps::dashu_int::IBig;
use tracewright::deps::dashu_int::ops::{DivRem, UnsignedAbs};
use tracewright::prelude::*;

#[class]
pub struct BigInt {
    base: Object,
    #[native]
    digits: IBig,
}

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// Rounds towards minus infinity.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
}

#[flow]
pub fn is_integer(value: Value) -> bool {
    value.as_int().is_some() || value.is::<BigInt>()
}

/// Nothing if an operand is not an integer, or for a division by zero.
#[flow]
#[inline(always)]
pub fn calculate(vm: &Allocator, operation: Operation, a: Value, b: Value) -> Option<Value> {
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int())
        && let Some(result) = machine_result(operation, a, b)
    {
        return Some(Value::from_int(vm, result));
    }
    big_result(vm, operation, a, b)
}

/// Nothing if the result is no `i64`, or for a division by zero.
#[flow]
#[inline(always)]
pub fn machine_result(operation: Operation, a: i64, b: i64) -> Option<i64> {
    match operation {
        Operation::Add => a.checked_add(b),
        Operation::Subtract => a.checked_sub(b),
        Operation::Multiply => a.checked_mul(b),
        // With no sign to mind, this is one unsigned instruction, or a shift.
        Operation::Divide | Operation::Remainder if (a >= 0) & (b > 0) => {
            Some(if operation == Operation::Divide { a / b } else { a % b })
        }
        Operation::Divide | Operation::Remainder => {
            let (quotient, rest) = (a.checked_div(b)?, a % b);
            let rounds = ((rest != 0) & (rest ^ b < 0)) as i64;
            Some(if operation == Operation::Divide { quotient - rounds } else { rest + b * rounds })
        }
    }
}

/// Calls `work` with the integer that `value` is.
#[inline(always)]
pub fn with_digits<T>(value: Value, work: impl FnOnce(&IBig) -> Option<T>) -> Option<T> {
    match value.as_int() {
        Some(int) => work(&int.into()),
        None => work(&value.downcast::<BigInt>()?.digits),
    }
}

fn bytes(int: &IBig) -> usize {
    size_of_val(int.as_sign_words().1)
}

/// The value of an integer.
#[inline(always)]
pub fn normalised(vm: &Allocator, digits: IBig) -> Value {
    match i64::try_from(&digits) {
        Ok(int) => Value::from_int(vm, int),
        Err(_) => Value::from_object(
            vm.alloc_charged(bytes(&digits), || BigInt { base: Object::NEW, digits }),
        ),
    }
}

#[native]
fn big_result(vm: &Allocator, operation: Operation, a: Value, b: Value) -> Option<Value> {
    let result = with_digits(a, |a| {
        with_digits(b, |b| match operation {
            Operation::Add => Some(a + b),
            Operation::Subtract => Some(a - b),
            Operation::Multiply => Some(a * b),
            _ if b.is_zero() => None,
            Operation::Divide if a.sign() == b.sign() => Some(a / b),
            Operation::Remainder if a.sign() == b.sign() => Some(a % b),
            _ => {
                let (quotient, rest) = a.div_rem(b);
                let rounds = !rest.is_zero() && rest.sign() != b.sign();
                Some(match operation {
                    Operation::Divide => quotient - u8::from(rounds),
                    _ if rounds => rest + b,
                    _ => rest,
                })
            }
        })
    });
    Some(normalised(vm, result?))
}

/// How two numbers of any kind compare, exactly: -1, 0 or 1, or 2 if one is NaN.
#[native]
#[elidable]
pub fn compare_numbers(a: Value, b: Value) -> Option<i64> {
    let against_float = |int: Value, float: f64| {
        with_digits(int, |int| {
            Some(match whole_part(float) {
                Some(whole) => int.cmp(&whole).then(0.0.partial_cmp(&float.fract())?) as i64,
                None if float.is_nan() => 2,
                None => -float.signum() as i64,
            })
        })
    };
    match (a.as_float(), b.as_float()) {
        (Some(a), Some(b)) => Some(a.partial_cmp(&b).map_or(2, |order| order as i64)),
        (None, Some(b)) => against_float(a, b),
        (Some(a), None) => against_float(b, a).map(|order| if order == 2 { 2 } else { -order }),
        (None, None) => with_digits(a, |a| with_digits(b, |b| Some(a.cmp(b) as i64))),
    }
}

fn whole_part(float: f64) -> Option<IBig> {
    let (bits, whole) = (float.to_bits(), float as i64);
    if float.abs() < (1_u64 << 62) as f64 {
        return Some(whole.into());
    }
    let (mantissa, exponent) =
        (bits & ((1 << 52) - 1) | 1 << 52, (bits >> 52 & 0x7ff) as usize - 1075);
    float.is_finite().then(|| (IBig::from(mantissa) << exponent) * whole.signum())
}

/// The nearest float to an integer.
#[native]
#[elidable]
pub fn to_float(value: Value) -> Option<f64> {
    with_digits(value, |int| Some(int.to_f64().value()))
}

/// A float without its fraction, unless it is infinite or NaN.
#[native]
pub fn from_float(vm: &Allocator, float: f64) -> Option<Value> {
    Some(normalised(vm, whole_part(float)?))
}

/// A hash on which equal numbers agree, whatever their kind.
#[native]
#[elidable]
pub fn hash_number(value: Value) -> Option<u64> {
    let of_digits = |int: &IBig| {
        let wide = || {
            std::hash::BuildHasher::hash_one(
                &tracewright::deps::FixedState::default(),
                int.unsigned_abs(),
            )
        };
        Some(i64::try_from(int).map_or_else(|_| wide(), |int| int as u64))
    };
    match value.as_float() {
        Some(float) if float.fract() == 0.0 => of_digits(&whole_part(float)?),
        Some(float) => Some(float.to_bits()),
        None => with_digits(value, of_digits),
    }
}

pub fn parse(vm: &Allocator, digits: &str, radix: u32) -> Option<Value> {
    Some(normalised(vm, IBig::from_str_radix(digits, radix).ok()?))
}

#[native]
pub fn to_decimal(vm: &Allocator, value: Value) -> Option<Gc<Str>> {
    match value.as_int() {
        Some(int) => Some(Str::from_text(vm, tracewright::deps::itoa::Buffer::new().format(int))),
        None => Some(Str::from_text(vm, &value.downcast::<BigInt>()?.digits.to_string())),
    }
}
