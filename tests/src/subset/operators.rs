//! The operators and casts of each scalar type. The front end does not expand macros, so each
//! type is written out.

use tracewright::prelude::*;

/// How many cases the function for each integer type has.
pub const OPERATORS: u8 = 12;

#[flow]
pub fn of_i8(op: u8, a: i8, b: i8) -> i8 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => -a,
        9 => (a < b) as i8 + 2 * (a <= b) as i8 + 4 * (a == b) as i8,
        10 => (a > b) as i8 + 2 * (a >= b) as i8 + 4 * (a != b) as i8,
        _ => (a as f64 * b as f64) as i8,
    }
}

#[flow]
pub fn of_i16(op: u8, a: i16, b: i16) -> i16 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => -a,
        9 => (a < b) as i16 + 2 * (a <= b) as i16 + 4 * (a == b) as i16,
        10 => (a > b) as i16 + 2 * (a >= b) as i16 + 4 * (a != b) as i16,
        _ => (a as f64 * b as f64) as i16,
    }
}

#[flow]
pub fn of_i32(op: u8, a: i32, b: i32) -> i32 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => -a,
        9 => (a < b) as i32 + 2 * (a <= b) as i32 + 4 * (a == b) as i32,
        10 => (a > b) as i32 + 2 * (a >= b) as i32 + 4 * (a != b) as i32,
        _ => (a as f64 * b as f64) as i32,
    }
}

#[flow]
pub fn of_i64(op: u8, a: i64, b: i64) -> i64 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => -a,
        9 => (a < b) as i64 + 2 * (a <= b) as i64 + 4 * (a == b) as i64,
        10 => (a > b) as i64 + 2 * (a >= b) as i64 + 4 * (a != b) as i64,
        _ => (a as f64 * b as f64) as i64,
    }
}

#[flow]
pub fn of_isize(op: u8, a: isize, b: isize) -> isize {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => -a,
        9 => (a < b) as isize + 2 * (a <= b) as isize + 4 * (a == b) as isize,
        10 => (a > b) as isize + 2 * (a >= b) as isize + 4 * (a != b) as isize,
        _ => (a as f64 * b as f64) as isize,
    }
}

#[flow]
pub fn of_u8(op: u8, a: u8, b: u8) -> u8 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => !a,
        9 => (a < b) as u8 + 2 * (a <= b) as u8 + 4 * (a == b) as u8,
        10 => (a > b) as u8 + 2 * (a >= b) as u8 + 4 * (a != b) as u8,
        _ => (a as f64 * b as f64) as u8,
    }
}

#[flow]
pub fn of_u16(op: u8, a: u16, b: u16) -> u16 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => !a,
        9 => (a < b) as u16 + 2 * (a <= b) as u16 + 4 * (a == b) as u16,
        10 => (a > b) as u16 + 2 * (a >= b) as u16 + 4 * (a != b) as u16,
        _ => (a as f64 * b as f64) as u16,
    }
}

#[flow]
pub fn of_u32(op: u8, a: u32, b: u32) -> u32 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => !a,
        9 => (a < b) as u32 + 2 * (a <= b) as u32 + 4 * (a == b) as u32,
        10 => (a > b) as u32 + 2 * (a >= b) as u32 + 4 * (a != b) as u32,
        _ => (a as f64 * b as f64) as u32,
    }
}

#[flow]
pub fn of_u64(op: u8, a: u64, b: u64) -> u64 {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => !a,
        9 => (a < b) as u64 + 2 * (a <= b) as u64 + 4 * (a == b) as u64,
        10 => (a > b) as u64 + 2 * (a >= b) as u64 + 4 * (a != b) as u64,
        _ => (a as f64 * b as f64) as u64,
    }
}

#[flow]
pub fn of_usize(op: u8, a: usize, b: usize) -> usize {
    match op {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a / b,
        4 => a % b,
        5 => (a & b) ^ (!a | 5),
        6 => a << b,
        7 => a >> b,
        8 => !a,
        9 => (a < b) as usize + 2 * (a <= b) as usize + 4 * (a == b) as usize,
        10 => (a > b) as usize + 2 * (a >= b) as usize + 4 * (a != b) as usize,
        _ => (a as f64 * b as f64) as usize,
    }
}

/// One of the functions above, on words that are cut to its type and widened again.
#[flow]
pub fn on_words(ty: u8, op: u8, a: u64, b: u64) -> u64 {
    match ty {
        0 => of_i8(op, a as i8, b as i8) as u64,
        1 => of_i16(op, a as i16, b as i16) as u64,
        2 => of_i32(op, a as i32, b as i32) as u64,
        3 => of_i64(op, a as i64, b as i64) as u64,
        4 => of_isize(op, a as isize, b as isize) as u64,
        5 => of_u8(op, a as u8, b as u8) as u64,
        6 => of_u16(op, a as u16, b as u16) as u64,
        7 => of_u32(op, a as u32, b as u32) as u64,
        8 => of_u64(op, a, b),
        _ => of_usize(op, a as usize, b as usize) as u64,
    }
}

#[flow]
pub fn of_f64(
    a: f64,
    b: f64,
) -> ((f64, f64, f64, f64, f64, f64), (bool, bool, bool, bool, bool, bool)) {
    ((a + b, a - b, a * b, a / b, a % b, -a), (a < b, a <= b, a > b, a >= b, a == b, a != b))
}

#[flow]
pub fn of_bool(a: bool, b: bool) -> (bool, bool, bool, bool, bool, bool, bool, i8) {
    (a & b, a | b, a ^ b, !a, a && !b, a || !b, a >= b, a as i8)
}

#[flow]
pub fn of_char(a: char, b: u8) -> (bool, bool, u8, i16, u32, char) {
    (a < b as char, a == 'é', a as u8, a as i16, a as u32, b as char)
}

#[flow]
pub fn float_to_signed(x: f64) -> (i8, i16, i32, i64, isize) {
    (x as i8, x as i16, x as i32, x as i64, x as isize)
}

#[flow]
pub fn float_to_unsigned(x: f64) -> (u8, u16, u32, u64, usize) {
    (x as u8, x as u16, x as u32, x as u64, x as usize)
}

#[flow]
pub fn between_integers(x: i64) -> (u16, i16, u32, i32, i8, u64, f64, f64) {
    (
        x as i8 as u16,
        x as u8 as i16,
        x as i16 as u32,
        x as u32 as i32,
        x as u16 as i8,
        x as i32 as u64,
        x as u64 as f64,
        x as u32 as f64,
    )
}

#[flow]
pub fn assigning(mut a: i16, b: i16) -> i16 {
    a += b;
    a *= 3;
    a -= 7;
    a <<= 2_u8;
    a ^= b;
    a >>= 1_i64;
    a |= 64;
    a &= !2;
    a /= 3;
    a %= b;
    a
}

#[flow]
fn through(a: &i32, b: &i32) -> i32 {
    let mut sum = a + b;
    sum -= a * 3;
    sum += b;
    sum <<= a;
    sum + -a + (1 - b) + (a >> b) + a / 7
}

#[flow]
pub fn on_references(a: i32, b: i32) -> i32 {
    through(&a, &b)
}
