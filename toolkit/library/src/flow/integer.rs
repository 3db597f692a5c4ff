// Integers without bounds. One that fits an `i64` is always a plain `Value`.

use super::string::Str;
use tracewright::deps::dashu_int::ops::{DivRem, UnsignedAbs};
use tracewright::deps::dashu_int::{IBig, Sign, UBig};
use tracewright::prelude::*;

#[class]
pub struct BigInt {
    base: Object,
}

/// Up to here, allocating and freeing an `IBig` would take longer than the arithmetic.
const SHORT_WORDS: usize = 32;

/// Its magnitude, from the lowest word up.
#[class]
struct ShortBigInt {
    base: BigInt,
    is_negative: bool,
    words: Frozen<u64>,
}

#[class]
struct LongBigInt {
    base: BigInt,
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
    match (value.as_int(), value.downcast::<ShortBigInt>()) {
        (Some(int), _) => work(&int.into()),
        (_, Some(short)) => {
            work(&IBig::from_parts(short.is_negative.into(), UBig::from_words(&short.words)))
        }
        _ => work(&value.downcast::<LongBigInt>()?.digits),
    }
}

/// Calls `work` with whether the integer is negative, and the words of its magnitude. The last is not zero.
#[inline(always)]
pub fn with_words<T>(value: Value, work: impl FnOnce(bool, &[u64]) -> Option<T>) -> Option<T> {
    let (small, short, long);
    let (is_negative, words): (bool, &[u64]) = if let Some(int) = value.as_int() {
        small = [int.unsigned_abs()];
        (int < 0, &small[..usize::from(int != 0)])
    } else if let Some(found) = value.downcast::<ShortBigInt>() {
        short = found;
        (short.is_negative, &short.words)
    } else {
        long = value.downcast::<LongBigInt>()?;
        let (sign, words) = long.digits.as_sign_words();
        (sign == Sign::Negative, words)
    };
    work(is_negative, words)
}

/// The value of an integer.
#[inline(always)]
pub fn normalised(vm: &Allocator, digits: IBig) -> Value {
    let (sign, words) = digits.as_sign_words();
    if words.len() <= SHORT_WORDS {
        return from_words(vm, sign == Sign::Negative, words);
    }
    let base = BigInt { base: Object::NEW };
    Value::from_object(vm.alloc_charged(size_of_val(words), || LongBigInt { base, digits }))
}

fn from_words(vm: &Allocator, is_negative: bool, words: &[u64]) -> Value {
    let words = &words[..words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)];
    let low = i128::from(words.first().copied().unwrap_or(0));
    match i64::try_from(if is_negative { -low } else { low }) {
        Ok(int) if words.len() <= 1 => Value::from_int(vm, int),
        _ => {
            let (base, words) = (BigInt { base: Object::NEW }, Frozen::from_slice(vm, words));
            Value::from_object(vm.alloc(ShortBigInt { base, is_negative, words }))
        }
    }
}

fn compare_magnitudes(a: &[u64], b: &[u64]) -> std::cmp::Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

/// A sum, difference or product that is sure to be short, or a division of a short number by one word.
#[inline(always)]
fn short_result(
    vm: &Allocator,
    operation: Operation,
    a: (bool, &[u64]),
    b: (bool, &[u64]),
) -> Option<Value> {
    let b = (b.0 != (operation == Operation::Subtract), b.1);
    let (large, small) = if compare_magnitudes(a.1, b.1).is_lt() { (b, a) } else { (a, b) };
    let (mut buffer, mut carry) = ([0; SHORT_WORDS], false);
    let (is_negative, words) = match operation {
        Operation::Add | Operation::Subtract => {
            let (top, words) = buffer.get_mut(..=large.1.len())?.split_last_mut()?;
            for (at, (word, &own)) in words.iter_mut().zip(large.1).enumerate() {
                let other = small.1.get(at).copied().unwrap_or(0);
                (*word, carry) = if a.0 == b.0 {
                    own.carrying_add(other, carry)
                } else {
                    own.borrowing_sub(other, carry)
                };
            }
            *top = carry.into();
            (large.0, &buffer[..=large.1.len()])
        }
        Operation::Multiply => {
            let words = buffer.get_mut(..a.1.len() + b.1.len())?;
            for (at, &factor) in small.1.iter().enumerate() {
                let mut high = 0;
                for (word, &own) in words[at..].iter_mut().zip(large.1) {
                    (*word, high) = own.carrying_mul_add(factor, *word, high);
                }
                words[at + large.1.len()] = high;
            }
            (a.0 != b.0, &*words)
        }
        Operation::Divide | Operation::Remainder => {
            let (&[divisor], true) = (b.1, a.0 == b.0) else { return None };
            let (words, mut rest) = (buffer.get_mut(..a.1.len())?, 0);
            for (word, &own) in words.iter_mut().zip(a.1).rev() {
                *word = ((u128::from(rest) << 64 | u128::from(own)) / u128::from(divisor)) as u64;
                rest = own.wrapping_sub(word.wrapping_mul(divisor));
            }
            if operation == Operation::Remainder {
                return Some(from_words(vm, b.0, &[rest]));
            }
            (false, &*words)
        }
    };
    Some(from_words(vm, is_negative, words))
}

#[native]
fn big_result(vm: &Allocator, operation: Operation, a: Value, b: Value) -> Option<Value> {
    let short = with_words(a, |a_sign, a| {
        with_words(b, |b_sign, b| short_result(vm, operation, (a_sign, a), (b_sign, b)))
    });
    short.or_else(|| long_result(vm, operation, a, b))
}

#[inline(never)]
fn long_result(vm: &Allocator, operation: Operation, a: Value, b: Value) -> Option<Value> {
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
        (None, None) => with_words(a, |a_sign, a| {
            with_words(b, |b_sign, b| {
                let by_size =
                    || if a_sign { compare_magnitudes(b, a) } else { compare_magnitudes(a, b) };
                Some(b_sign.cmp(&a_sign).then_with(by_size) as i64)
            })
        }),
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
        None => with_digits(value, |digits| Some(Str::from_text(vm, &digits.to_string()))),
    }
}
