//! Which type a literal gets. Each result depends on where the arithmetic wraps.

use tracewright::prelude::*;

const SMALL: u8 = 200;

#[flow]
pub fn fallback(count: u8) -> (i64, u64, u32, f64) {
    let (big, one) = (2_000_000_000, 1);
    ((big + big) as i64, (one << count) as u64, (!one) as u32, (big * 2) as f64)
}

#[flow]
pub fn under_a_cast(flag: bool) -> (u64, u64, i64, char, u64, u64) {
    let open = 1 << 31;
    (
        5_000_000_000 as u64,
        !0 as u64,
        -5_000_000_000 as i64,
        97 as char,
        (if flag { 1 << 31 } else { !0 }) as u64,
        open as u64,
    )
}

#[flow]
pub fn from_a_later_use(byte: u8) -> (i64, bool) {
    let early = 200;
    let sum = (early + 100) as i64;
    (sum, early == byte)
}

#[flow]
pub fn from_patterns() -> (i64, i64, i64, i64) {
    let (a, b, c, d) = (200, 200, 200, 200);
    let a = match a {
        7_u8 => 0,
        _ => (a + a) as i64,
    };
    let b = match b {
        b'a' | b'b' => 0,
        _ => (b + b) as i64,
    };
    let c = match c {
        1 => 0,
        SMALL => (c + c) as i64,
        _ => 1,
    };
    let d = match d {
        0..=9_u8 => 0,
        _ => (d + d) as i64,
    };
    (a, b, c, d)
}

#[flow]
fn same<T>(a: T, _: T) -> T {
    a
}

#[flow]
pub fn from_calls(word: u64) -> (i64, i64, u64, i64, i64) {
    let (a, b, c, d) = (200, 200, 1 << 40, 200);
    let double = |x| x + x;
    let _ = u8::from(b);
    let _: Option<u8> = Some(d);
    (
        (same(a, 1_u8) + a) as i64,
        (b + b) as i64,
        word.wrapping_add_signed(c),
        (d + d) as i64,
        (double(SMALL) + 150) as i64,
    )
}

#[flow]
pub fn from_a_loop(end: u8) -> i64 {
    let mut sum = 0;
    for at in 250..end {
        sum += at;
    }
    sum as i64
}

#[flow]
pub fn forms() -> (i8, i64, u32, u8, char, f64, f64, &'static str) {
    (-128, -0x8000_0000_0000_0000, 0b101 + 0o17, b'\n', '\u{1f600}', 1e-3 + 2f64, -0.0, "a\"b")
}
