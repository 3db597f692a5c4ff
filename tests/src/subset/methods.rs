//! The library methods of scalars, `Option` and `Result`.

use tracewright::prelude::*;

/// How many cases the function for each integer type has.
pub const METHODS: u8 = 37;

#[flow]
pub fn of_i8(op: u8, a: i8, b: i8) -> Option<i8> {
    let n = b as u32;
    Some(match op {
        0 => a.wrapping_add(b),
        1 => a.wrapping_sub(b),
        2 => a.wrapping_mul(b),
        3 => a.wrapping_div(b),
        4 => a.wrapping_rem(b),
        5 => a.wrapping_neg(),
        6 => a.wrapping_shl(n) ^ b.wrapping_shr(n),
        7 => return unless(a.overflowing_add(b)),
        8 => return unless(a.overflowing_sub(b)),
        9 => return unless(a.overflowing_mul(b)),
        10 => return a.checked_add(b),
        11 => return a.checked_sub(b),
        12 => return a.checked_mul(b),
        13 => return a.checked_div(b),
        14 => return a.checked_rem(b),
        15 => return a.checked_neg(),
        16 => return a.checked_shl(n),
        17 => return a.checked_shr(n),
        18 => a.saturating_add(b),
        19 => a.saturating_sub(b),
        20 => a.saturating_mul(b),
        21 => a.div_euclid(b),
        22 => a.rem_euclid(b),
        23 => a.min(b),
        24 => a.max(b),
        25 => a.clamp(b, 100),
        26 => a.rotate_left(n),
        27 => a.rotate_right(n),
        28 => a.count_ones() as i8,
        29 => a.leading_zeros() as i8,
        30 => a.trailing_zeros() as i8,
        31 => a.abs_diff(b) as i8,
        32 => return a.checked_abs(),
        33 => a.wrapping_abs() ^ (b.unsigned_abs() + a.cast_unsigned()) as i8,
        34 => a.signum(),
        35 => return a.checked_pow(n),
        _ => a.is_negative() as i8 + 2 * b.is_positive() as i8,
    })
}

#[flow]
pub fn of_u16(op: u8, a: u16, b: u16) -> Option<u16> {
    let n = b as u32;
    Some(match op {
        0 => a.wrapping_add(b),
        1 => a.wrapping_sub(b),
        2 => a.wrapping_mul(b),
        3 => a.wrapping_div(b),
        4 => a.wrapping_rem(b),
        5 => a.wrapping_neg(),
        6 => a.wrapping_shl(n) ^ b.wrapping_shr(n),
        7 => return unless(a.overflowing_add(b)),
        8 => return unless(a.overflowing_sub(b)),
        9 => return unless(a.overflowing_mul(b)),
        10 => return a.checked_add(b),
        11 => return a.checked_sub(b),
        12 => return a.checked_mul(b),
        13 => return a.checked_div(b),
        14 => return a.checked_rem(b),
        15 => return a.checked_neg(),
        16 => return a.checked_shl(n),
        17 => return a.checked_shr(n),
        18 => a.saturating_add(b),
        19 => a.saturating_sub(b),
        20 => a.saturating_mul(b),
        21 => a.div_euclid(b),
        22 => a.rem_euclid(b),
        23 => a.min(b),
        24 => a.max(b),
        25 => a.clamp(b, 100),
        26 => a.rotate_left(n),
        27 => a.rotate_right(n),
        28 => a.count_ones() as u16,
        29 => a.leading_zeros() as u16,
        30 => a.trailing_zeros() as u16,
        31 => a.abs_diff(b),
        32 => a.div_ceil(b),
        33 => a.wrapping_add_signed(b.cast_signed()),
        34 => a.is_multiple_of(b) as u16,
        35 => return a.checked_pow(n),
        _ => a.is_power_of_two() as u16,
    })
}

#[flow]
pub fn of_i64(op: u8, a: i64, b: i64) -> Option<i64> {
    let n = b as u32;
    Some(match op {
        0 => a.wrapping_add(b),
        1 => a.wrapping_sub(b),
        2 => a.wrapping_mul(b),
        3 => a.wrapping_div(b),
        4 => a.wrapping_rem(b),
        5 => a.wrapping_neg(),
        6 => a.wrapping_shl(n) ^ b.wrapping_shr(n),
        7 => return unless(a.overflowing_add(b)),
        8 => return unless(a.overflowing_sub(b)),
        9 => return unless(a.overflowing_mul(b)),
        10 => return a.checked_add(b),
        11 => return a.checked_sub(b),
        12 => return a.checked_mul(b),
        13 => return a.checked_div(b),
        14 => return a.checked_rem(b),
        15 => return a.checked_neg(),
        16 => return a.checked_shl(n),
        17 => return a.checked_shr(n),
        18 => a.saturating_add(b),
        19 => a.saturating_sub(b),
        20 => a.saturating_mul(b),
        21 => a.div_euclid(b),
        22 => a.rem_euclid(b),
        23 => a.min(b),
        24 => a.max(b),
        25 => a.clamp(b, 100),
        26 => a.rotate_left(n),
        27 => a.rotate_right(n),
        28 => a.count_ones() as i64,
        29 => a.leading_zeros() as i64,
        30 => a.trailing_zeros() as i64,
        31 => a.abs_diff(b) as i64,
        32 => return a.checked_abs(),
        33 => a.wrapping_abs() ^ b.unsigned_abs() as i64,
        34 => a.signum(),
        35 => return a.checked_pow(n),
        _ => a.is_negative() as i64 + 2 * b.is_positive() as i64,
    })
}

#[flow]
pub fn of_u64(op: u8, a: u64, b: u64) -> Option<u64> {
    let n = b as u32;
    Some(match op {
        0 => a.wrapping_add(b),
        1 => a.wrapping_sub(b),
        2 => a.wrapping_mul(b),
        3 => a.wrapping_div(b),
        4 => a.wrapping_rem(b),
        5 => a.wrapping_neg(),
        6 => a.wrapping_shl(n) ^ b.wrapping_shr(n),
        7 => return unless(a.overflowing_add(b)),
        8 => return unless(a.overflowing_sub(b)),
        9 => return unless(a.overflowing_mul(b)),
        10 => return a.checked_add(b),
        11 => return a.checked_sub(b),
        12 => return a.checked_mul(b),
        13 => return a.checked_div(b),
        14 => return a.checked_rem(b),
        15 => return a.checked_neg(),
        16 => return a.checked_shl(n),
        17 => return a.checked_shr(n),
        18 => a.saturating_add(b),
        19 => a.saturating_sub(b),
        20 => a.saturating_mul(b),
        21 => a.div_euclid(b),
        22 => a.rem_euclid(b),
        23 => a.min(b),
        24 => a.max(b),
        25 => a.clamp(b, 100),
        26 => a.rotate_left(n),
        27 => a.rotate_right(n),
        28 => a.count_ones() as u64,
        29 => a.leading_zeros() as u64,
        30 => a.trailing_zeros() as u64,
        31 => a.abs_diff(b),
        32 => a.div_ceil(b),
        33 => a.wrapping_add_signed(b.cast_signed()),
        34 => a.is_multiple_of(b) as u64,
        35 => return a.checked_pow(n),
        _ => a.is_power_of_two() as u64,
    })
}

/// The result of an `overflowing_` method, unless it overflowed.
#[flow]
fn unless<T>((value, overflowed): (T, bool)) -> Option<T> {
    (!overflowed).then_some(value)
}

#[flow]
pub fn on_words(ty: u8, op: u8, a: u64, b: u64) -> u64 {
    match ty {
        0 => of_i8(op, a as i8, b as i8).map_or(0xbad, |x| x as u64),
        1 => of_u16(op, a as u16, b as u16).map_or(0xbad_0000, |x| x as u64),
        2 => of_i64(op, a as i64, b as i64).map_or(0xbad, |x| x as u64),
        _ => of_u64(op, a, b).unwrap_or(0xbad),
    }
}

#[flow]
pub fn of_f64(x: f64) -> ((f64, f64, f64, f64, f64), (bool, bool, bool), u64, f64) {
    (
        (x.abs(), x.sqrt(), x.floor(), x.ceil(), x.trunc()),
        (x.is_nan(), x.is_finite(), x.is_infinite()),
        x.to_bits(),
        f64::from_bits(x.to_bits() ^ 1 << 52),
    )
}

#[flow]
pub fn limits() -> (i8, u16, isize, u32, f64, f64, f64, f64) {
    (i8::MIN, u16::MAX, isize::MIN, i16::BITS, f64::MIN, f64::EPSILON, f64::NEG_INFINITY, f64::NAN)
}

#[flow]
pub fn widening(byte: u8) -> (i64, u8, i8, f64, f64, char, u32, usize) {
    (
        i64::from(byte as i8),
        u8::from(byte > 9),
        i8::from(byte < 9),
        f64::from(byte),
        f64::from(byte == 1),
        char::from(byte),
        u32::from(byte as char),
        usize::from(byte.is_ascii_digit()),
    )
}

type Narrowed = (Option<u8>, Option<i32>, Option<usize>, Option<i64>, Option<u16>, bool);

#[flow]
pub fn narrowing(x: i64) -> Narrowed {
    (
        u8::try_from(x).ok(),
        i32::try_from(x).ok(),
        usize::try_from(x).ok(),
        i64::try_from(x as u64).ok(),
        u16::try_from(x as i8).ok(),
        i8::try_from(x as u8).is_err(),
    )
}

#[flow]
pub fn small_ones(x: u8) -> (Option<u8>, usize, bool, bool) {
    let text = if x > 3 { "héllo" } else { "" };
    ((x != 0).then(|| 200 / x), text.len(), text.is_empty(), (x as char).is_ascii_digit())
}

#[flow]
pub fn of_option(op: u8, a: Option<i32>, b: Option<i32>) -> Option<i32> {
    match op {
        0 => Some(a.is_some() as i32 + 2 * b.is_none() as i32),
        1 => Some(a.is_some_and(|x| x > 0) as i32 + 2 * b.is_none_or(|x| x > 0) as i32),
        2 => Some(a.unwrap() + b.expect("there is one") + b.unwrap_or_else(|| panic!())),
        3 => Some(a.unwrap_or(7) + b.unwrap_or_else(|| 10 / a.unwrap_or(1))),
        4 => a.map(|x| x + 1),
        5 => Some(a.map_or(3, |x| x * 2) + b.map_or_else(|| op as i32 - 1, |x| -x)),
        6 => a.and_then(|x| x.checked_add(b?)),
        7 => a.filter(|x| *x > 0),
        8 => a.filter(|&x| x != 0).or(b),
        9 => a.or_else(|| b?.checked_neg()),
        10 => a.and(b),
        11 => a.zip(b).map(|(x, y)| x - y),
        _ => Some(a? - b?),
    }
}

#[flow]
pub fn of_result(op: u8, a: Option<i32>, error: u8) -> Result<i32, u8> {
    let r = a.ok_or(error);
    match op {
        0 => Ok(r.is_ok() as i32 + 2 * r.is_err() as i32 + 4 * r.is_ok_and(|x| x > 0) as i32),
        1 => r.ok().ok_or_else(|| 100 / error),
        2 => r.err().map_or(Ok(0), Err),
        3 => Ok(r.unwrap() + r.expect("it is fine")),
        4 => Ok(r.unwrap_or(1) + r.unwrap_or_else(i32::from) + r.map_or(5, |x| x + 1)),
        5 => r.map(|x| x * 2).map_err(|e| e + 1),
        6 => r.and_then(|x| Ok(x + x.checked_neg().ok_or(9)?)),
        7 => r.or_else(|e| if e == 0 { Ok(0) } else { Err(e - 1) }),
        _ => Ok(r? + 1),
    }
}
