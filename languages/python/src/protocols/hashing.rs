//! Hashes, equality and order. Numbers, and tuples of them, hash as they do in CPython.

use crate::bytecode::Comparison;
use crate::interpreter::operators::{self, is_from_object};
use crate::library::integer::{BigInt, compare_numbers, with_words};
use crate::objects::set::Set;
use crate::prelude::*;
use crate::space::Special;

/// A number's hash is its value modulo this prime.
pub const MODULUS: u64 = (1 << 61) - 1;
/// The quick functions leave tuples that are nested deeper to those that check the depth.
const QUICK_DEPTH: u32 = 16;

/// No hash is -1.
pub fn valid(hash: u64) -> u64 {
    hash.min(u64::MAX - 1)
}

fn signed(magnitude: u64, is_negative: bool) -> u64 {
    valid(if is_negative { magnitude.wrapping_neg() } else { magnitude })
}

#[inline(always)]
fn hash_int(int: i64) -> u64 {
    if (int as u64) < MODULUS { int as u64 } else { signed(int.unsigned_abs() % MODULUS, int < 0) }
}

pub fn hash_float(float: f64) -> u64 {
    if !float.is_finite() {
        return if float.is_nan() { 0 } else { signed(314_159, float < 0.0) };
    }
    let (biased, fraction) =
        ((float.to_bits() >> 52 & 0x7ff) as i64, float.to_bits() & ((1 << 52) - 1));
    let (mantissa, exponent) =
        if biased == 0 { (fraction, -1074) } else { (fraction | 1 << 52, biased - 1075) };
    signed(
        ((u128::from(mantissa) << exponent.rem_euclid(61)) % u128::from(MODULUS)) as u64,
        float < 0.0,
    )
}

pub fn hash_identity(object: Value) -> u64 {
    object.word() >> 3
}

/// Combines the hashes of a tuple's items, as a variant of xxHash.
#[inline(always)]
pub fn hash_items<E>(items: &[Value], hash: impl Fn(Value) -> Result<u64, E>) -> Result<u64, E> {
    const PRIMES: [u64; 3] =
        [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];
    let mix = |sum: u64, &item: &Value| {
        Ok(sum
            .wrapping_add(hash(item)?.wrapping_mul(PRIMES[1]))
            .rotate_left(31)
            .wrapping_mul(PRIMES[0]))
    };
    let sum = items
        .iter()
        .try_fold(PRIMES[2], mix)?
        .wrapping_add(items.len() as u64 ^ PRIMES[2] ^ 3_527_539);
    Ok(if sum == u64::MAX { 1_546_275_796 } else { sum })
}

/// The hash, if no guest code has a say in it.
#[inline(always)]
pub fn quick_hash(vm: &Allocator, space: &Space, value: Value) -> Option<u64> {
    hash_within(vm, space, value, QUICK_DEPTH)
}

#[inline(always)]
fn hash_within(vm: &Allocator, space: &Space, value: Value, depth: u32) -> Option<u64> {
    match (value.downcast::<Str>(), value.as_int()) {
        (Some(text), _) => Some(text.hash_code(vm)),
        (_, Some(int)) => Some(hash_int(int)),
        _ => hash_other(vm, space, value, depth),
    }
}

fn hash_other(vm: &Allocator, space: &Space, value: Value, depth: u32) -> Option<u64> {
    if let Some(tuple) = value.downcast::<Tuple>() {
        hash_items(&tuple.items, |item| {
            hash_within(vm, space, item, depth.checked_sub(1).ok_or(())?).ok_or(())
        })
        .ok()
    } else if let Some(float) = value.as_float() {
        Some(hash_float(float))
    } else if let Some(truth) = space.small_int(value) {
        Some(truth as u64)
    } else if value == space.none {
        Some(0xfca8_6420)
    } else if value.is::<BigInt>() {
        with_words(value, |is_negative, words| {
            // As 2^64 is 8 modulo the prime, no step needs a division.
            let fold = |sum: u64| (sum & MODULUS) + (sum >> 61);
            let add =
                |sum: u64, &word: &u64| fold(((sum << 3) & MODULUS) + (sum >> 58) + fold(word));
            let sum = words.iter().rev().fold(0, add);
            Some(signed(sum % MODULUS, is_negative))
        })
    } else if let Some(set) = value.downcast::<Set>() {
        Some(set.known_hash.get()).filter(|&hash| hash != 0)
    } else {
        is_from_object(space.type_of(value).lookup(vm, space.gc(), space.special(Special::Hash)))
            .then(|| hash_identity(value))
    }
}

/// Whether two items of containers are equal, if no guest code has a say in it.
#[inline(always)]
pub fn quick_equal(space: &Space, a: Value, b: Value) -> Option<bool> {
    equal_within(space, a, b, QUICK_DEPTH)
}

#[inline(always)]
fn equal_within(space: &Space, a: Value, b: Value, depth: u32) -> Option<bool> {
    if a.word() == b.word() {
        return Some(true);
    }
    match (a.as_int().zip(b.as_int()), a.downcast::<Str>().zip(b.downcast::<Str>())) {
        (Some((a, b)), _) => Some(a == b),
        (_, Some((a, b))) => Some(a.bytes() == b.bytes()),
        _ if a.is::<Instance>() => None,
        _ => match a.downcast::<Tuple>().zip(b.downcast::<Tuple>()) {
            Some((a, b))
                if a.items
                    .iter()
                    .map(|item| item.word())
                    .eq(b.items.iter().map(|item| item.word())) =>
            {
                Some(true)
            }
            _ => compare_within(space, Comparison::Equal, a, b, depth),
        },
    }
}

/// The result of a comparison of numbers, strings, `None` and tuples of those.
#[native]
#[elidable]
#[inline]
pub fn quick_comparison(
    space: Gc<Space>,
    comparison: Comparison,
    a: Value,
    b: Value,
) -> Option<bool> {
    compare_within(&space, comparison, a, b, QUICK_DEPTH)
}

fn compare_within(
    space: &Space,
    comparison: Comparison,
    a: Value,
    b: Value,
    depth: u32,
) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.downcast::<Tuple>(), b.downcast::<Tuple>()) {
        let depth = depth.checked_sub(1)?;
        for (&a, &b) in a.items.iter().zip(b.items.iter()).filter(|(a, b)| a.word() != b.word()) {
            if let Some((a, b)) = a.as_int().zip(b.as_int()).filter(|(a, b)| a != b) {
                return Some(comparison.holds(a, b));
            }
            if !equal_within(space, a, b, depth)? {
                return if comparison.is_equality() {
                    Some(comparison == Comparison::NotEqual)
                } else {
                    compare_within(space, comparison, a, b, depth)
                };
            }
        }
        return Some(comparison.holds(a.items.len(), b.items.len()));
    } else if let Some(holds) = operators::compare_numbers(comparison, a, b) {
        return Some(holds);
    } else if let (Some(a), Some(b)) = (a.downcast::<Str>(), b.downcast::<Str>()) {
        return Some(comparison.holds(a.bytes(), b.bytes()));
    }
    let number = |value: Value| match space.small_int(value) {
        Some(truth) if value.is::<Obj>() => Some(Value::from_float(truth as f64)),
        int => {
            (int.is_some() || value.as_float().is_some() || value.is::<BigInt>()).then_some(value)
        }
    };
    if let (Some(a), Some(b)) = (number(a), number(b)) {
        return compare_numbers(a, b).map(|order| {
            if order == 2 { comparison == Comparison::NotEqual } else { comparison.holds(order, 0) }
        });
    }
    let is_simple = |value: Value| {
        value == space.none || value.is::<Str>() || value.is::<Tuple>() || number(value).is_some()
    };
    (comparison.is_equality() && is_simple(a) && is_simple(b))
        .then(|| (a == b) == (comparison == Comparison::Equal))
}

impl Py<'_> {
    #[inline]
    pub fn hash(self, value: Value) -> Raises<u64> {
        quick_hash(self.vm, &self, value).map_or_else(|| self.asked_hash(value), Ok)
    }

    fn asked_hash(self, value: Value) -> Raises<u64> {
        if let Some(tuple) = value.downcast::<Tuple>() {
            // Tuples that share their parts can take any time.
            self.pause()?;
            let inner = nested!(self, " while hashing");
            return hash_items(&tuple.items, |item| inner.hash(item));
        }
        let Some(method) =
            self.special_method(value, Special::Hash).filter(|&method| method != self.none)
        else {
            raise!(self, TypeError, "unhashable type: '{}'", self.type_name(value));
        };
        match self.as_integer(self.call_found(method, value, &[])?) {
            Some(hash) => {
                hash.as_int().map_or_else(|| self.hash(hash), |hash| Ok(valid(hash as u64)))
            }
            None => raise!(self, TypeError, "__hash__ method should return an integer"),
        }
    }

    /// The hash of what is to be a `role`, such as a dict key.
    #[inline(always)]
    pub fn hash_as(self, value: Value, role: &str) -> Raises<u64> {
        quick_hash(self.vm, &self, value).map_or_else(|| self.asked_hash_as(value, role), Ok)
    }

    fn asked_hash_as(self, value: Value, role: &str) -> Raises<u64> {
        self.asked_hash(value).or_else(|raised| {
            if self.type_of(raised.boxed()) != self.class(&crate::types::exceptions::TypeError) {
                return Err(raised);
            }
            let class = self.type_of(value).qualified(self, true);
            raise!(
                self,
                TypeError,
                "cannot use '{class}' as a {role} ({})",
                self.text_of(raised.boxed())?.lossy()
            )
        })
    }

    /// Whether two items of containers are equal. An object is always equal to itself.
    #[inline]
    pub fn equal(self, a: Value, b: Value) -> Raises<bool> {
        quick_equal(&self, a, b).map_or_else(|| self.asked_equal(a, b), Ok)
    }

    /// For keys with one hash, which are mostly the same value.
    #[inline(always)]
    pub fn same_key(self, a: Value, b: Value) -> Raises<bool> {
        if a.word() == b.word() { Ok(true) } else { self.equal(a, b) }
    }

    fn asked_equal(self, a: Value, b: Value) -> Raises<bool> {
        let is_by_identity = |value| {
            is_from_object(self.class_attribute(value, self.comparison_name(Comparison::Equal)))
        };
        Ok(!(is_by_identity(a) && is_by_identity(b)) && self.holds(Comparison::Equal, a, b)?)
    }

    #[inline]
    pub fn holds(self, comparison: Comparison, a: Value, b: Value) -> Raises<bool> {
        match operators::compare_numbers(comparison, a, b) {
            Some(holds) => Ok(holds),
            None => self.truth(self.compare(comparison, a, b)?),
        }
    }

    pub fn compare(self, comparison: Comparison, a: Value, b: Value) -> Outcome {
        operators::compare(self.vm, self.deeper(" in comparison")?, comparison, (a, b))
    }

    /// Compares two sequences by their first items that differ.
    pub fn compare_items(
        self,
        comparison: Comparison,
        a: impl Fn(usize) -> Option<Value>,
        b: impl Fn(usize) -> Option<Value>,
    ) -> Outcome {
        for index in 0.. {
            self.pause()?;
            match (a(index), b(index)) {
                (Some(a), Some(b)) if self.equal(a, b)? => {}
                (Some(_), Some(_)) if comparison.is_equality() => break,
                (Some(a), Some(b)) => return self.compare(comparison, a, b),
                (a, b) => return Ok(self.bool(comparison.holds(a.is_some(), b.is_some()))),
            }
        }
        Ok(self.bool(comparison == Comparison::NotEqual))
    }
}

/// The six comparison methods, from a function that takes the comparison and both operands.
macro_rules! comparisons {
    ($compare:expr) => {
        &[
            def("__lt__(self, other)", |py, a| {
                $compare(py, $crate::bytecode::Comparison::Less, a[0], a[1])
            }),
            def("__le__(self, other)", |py, a| {
                $compare(py, $crate::bytecode::Comparison::LessOrEqual, a[0], a[1])
            }),
            def("__eq__(self, other)", |py, a| {
                $compare(py, $crate::bytecode::Comparison::Equal, a[0], a[1])
            }),
            def("__ne__(self, other)", |py, a| {
                $compare(py, $crate::bytecode::Comparison::NotEqual, a[0], a[1])
            }),
            def("__gt__(self, other)", |py, a| {
                $compare(py, $crate::bytecode::Comparison::Greater, a[0], a[1])
            }),
            def("__ge__(self, other)", |py, a| {
                $compare(py, $crate::bytecode::Comparison::GreaterOrEqual, a[0], a[1])
            }),
        ]
    };
}
pub(crate) use comparisons;
