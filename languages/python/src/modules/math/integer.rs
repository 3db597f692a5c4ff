//! `math.integer`, whose functions are in `math` too.

use crate::prelude::*;
use crate::types::int::{digits, is_negative, ratio};
use dashu_int::ops::{BitTest, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    Ok(py.define_functions(attributes, "math.integer", FUNCTIONS))
}

pub const FUNCTIONS: &[Def] = &[
    def("factorial(n)", factorial),
    def("isqrt(n)", |py, a| match a[0].as_int() {
        Some(small @ 0..) => Ok(py.int(small.isqrt())),
        _ => Ok(py.big(natural(py, a[0], "isqrt() argument must be nonnegative")?.sqrt())),
    }),
    def("gcd(*)", |py, a| fold(py, a, 0, |x, y| Some(small_gcd(x, y)), gcd)),
    def("lcm(*)", |py, a| {
        let small = |x: u64, y| (x / small_gcd(x, y).max(1)).checked_mul(y);
        fold(py, a, 1, small, |x, y| x / gcd(x, y).max(UBig::ONE) * y)
    }),
    def("perm(n, k?)", |py, a| {
        if a.given(py, 1).is_none() {
            return factorial(py, a);
        }
        let Some((n, k)) = selection(py, a)? else { return Ok(py.int(0)) };
        Ok(py.big(falling(py, &n, factors(py, &n, &k, "k")?)?))
    }),
    def("comb(n, k)", |py, a| {
        let small = |n: i64, k: i64| {
            let step =
                |ways: u64, taken| Some(ways.checked_mul((n - taken) as u64)? / (taken + 1) as u64);
            i64::try_from((0..k.min(n - k)).try_fold(1, step)?).ok()
        };
        let given = a[0].as_int().zip(a[1].as_int()).filter(|(n, k)| (0..=*n).contains(k));
        if let Some(ways) = given.and_then(|(n, k)| small(n, k)) {
            return Ok(py.int(ways));
        }
        let Some((n, k)) = selection(py, a)? else { return Ok(py.int(0)) };
        let k = factors(py, &n, &(&n - &k).min(k), "min(n - k, k)")?;
        Ok(py.big(falling(py, &n, k)? / falling(py, &k.into(), k)?))
    }),
];

/// A positive integer as a fraction from 0.5 up to 1, and a power of two.
pub fn split(int: Value) -> (f64, f64) {
    let int = digits(int);
    let bits = int.bit_len();
    match ratio(&int, &(IBig::ONE << bits)) {
        Some(fraction @ ..1.0) => (fraction, bits as f64),
        _ => (0.5, bits as f64 + 1.0),
    }
}

fn natural(py: Py, value: Value, complaint: &str) -> Raises<UBig> {
    let int = py.to_integer(value)?;
    if is_negative(int) {
        raise!(py, ValueError, "{complaint}");
    }
    Ok(digits(int).unsigned_abs())
}

/// `n` and `k`, unless there are too few to choose from.
fn selection(py: Py, a: &Args) -> Raises<Option<(UBig, UBig)>> {
    let n = natural(py, a[0], "n must be a non-negative integer")?;
    let k = natural(py, a[1], "k must be a non-negative integer")?;
    Ok((k <= n).then_some((n, k)))
}

/// `count`, if the product of so many numbers up to `top` fits in memory.
fn factors(py: Py, top: &UBig, count: &UBig, name: &str) -> Raises<u64> {
    let count = i64::try_from(count)
        .map_err(|_| error!(py, OverflowError, "{name} must not exceed {}", i64::MAX))?;
    py.affordable(count as usize / 8, top.bit_len()).map(|_| count as u64)
}

/// The product of `count` numbers from `top` down. Halves of equal size multiply fastest.
fn falling(py: Py, top: &UBig, count: u64) -> Raises<UBig> {
    if count <= 16 {
        let small = u64::try_from(top).ok().and_then(|top| {
            (0..count).try_fold(1_u128, |product, step| product.checked_mul((top - step).into()))
        });
        return Ok(small.map_or_else(|| (0..count).map(|step| top - step).product(), UBig::from));
    }
    py.pause()?;
    let half = count / 2;
    Ok(falling(py, top, half)? * falling(py, &(top - half), count - half)?)
}

fn factorial(py: Py, a: &Args) -> Outcome {
    if let Some(small @ 0..=20) = a[0].as_int() {
        return Ok(py.int((1..=small).product()));
    }
    let n = natural(py, a[0], "factorial() not defined for negative values")?;
    if i64::try_from(&n).is_err() {
        raise!(py, OverflowError, "factorial() argument should not exceed {}", i64::MAX);
    }
    Ok(py.big(falling(py, &n, factors(py, &n, &n, "n")?)?))
}

fn small_gcd(x: u64, y: u64) -> u64 {
    if x == 0 || y == 0 { x | y } else { x.gcd(y) }
}

fn gcd(x: &UBig, y: &UBig) -> UBig {
    if x.is_zero() || y.is_zero() { x + y } else { x.gcd(y) }
}

/// Combines the sizes of the arguments, by `small` where that has an answer.
fn fold(
    py: Py,
    a: &Args,
    start: i64,
    small: fn(u64, u64) -> Option<u64>,
    large: fn(&UBig, &UBig) -> UBig,
) -> Outcome {
    a.values.iter().try_fold(py.int(start), |result, &next| {
        let next = py.to_integer(next)?;
        let quick = result.as_int().zip(next.as_int()).and_then(|(result, next)| {
            i64::try_from(small(result.unsigned_abs(), next.unsigned_abs())?).ok()
        });
        let size = |int| digits(int).unsigned_abs();
        Ok(quick.map_or_else(|| py.big(large(&size(result), &size(next))), |int| py.int(int)))
    })
}
