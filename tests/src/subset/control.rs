//! Loops, early exits, panics and the order of evaluation.

use super::data::Point;
use tracewright::prelude::*;

#[flow]
fn mix(hash: u64, item: i64) -> u64 {
    hash * 31 + item as u64 + 1
}

#[flow]
pub fn ranges(a: i8, b: i8) -> (u64, u64, u64, u64) {
    let mut hashes = (0, 0, 0, 0);
    for at in a..b {
        hashes.0 = mix(hashes.0, at as i64);
    }
    for at in a..=b {
        if at % 3 == 1 {
            continue;
        }
        hashes.1 = mix(hashes.1, at as i64);
    }
    for mut at in (a..b).rev() {
        at += 1;
        hashes.2 = mix(hashes.2, at as i64);
    }
    for (number, at) in (a..=b).rev().enumerate() {
        hashes.3 = mix(hashes.3, at as i64 * number as i64);
    }
    hashes
}

#[flow]
pub fn steps(a: i8, b: i8, step: usize) -> (u64, u64, u64, u64) {
    let mut hashes = (0, 0, 0, 0);
    for at in (a..b).step_by(step) {
        hashes.0 = mix(hashes.0, at as i64);
    }
    for at in (a as u8..=b as u8).step_by(step) {
        hashes.1 = mix(hashes.1, at as i64);
    }
    for at in (a..b).rev().step_by(step) {
        hashes.2 = mix(hashes.2, at as i64);
    }
    for at in (a..=b).rev().step_by(step) {
        hashes.3 = mix(hashes.3, at as i64);
    }
    hashes
}

#[flow]
pub fn containing(a: i8, x: f64) -> (bool, bool, bool, bool) {
    ((0..127).contains(&a), (-1..=127).contains(&a), (..3).contains(&a), (0.0..).contains(&x))
}

#[flow]
pub fn labels(limit: u8) -> (u32, u32, u8) {
    let (mut count, mut left) = (0, limit);
    let found = 'outer: loop {
        'inner: for step in 0..10 {
            count += step;
            left = match left.checked_sub(1) {
                Some(left) => left,
                None => break 'outer count,
            };
            while count % 4 == 1 {
                count += 3;
                if count > 100 {
                    continue 'outer;
                } else if step == 7 {
                    break 'inner;
                }
            }
        }
    };
    let (class, extra);
    let sign = 'block: {
        if found == 0 {
            break 'block 0;
        }
        found / 2
    };
    if sign > 9 {
        (class, extra) = (1, 0)
    } else {
        class = 2;
        extra = 5
    }
    let mut rest = limit;
    while let Some(less) = rest.checked_sub(7)
        && less != 2
    {
        rest = less;
    }
    (found, sign + class + extra, rest)
}

#[flow]
pub fn recursion(n: u8) -> u32 {
    if n < 2 { n as u32 } else { recursion(n - 1) + recursion(n - 2) }
}

#[flow]
fn give_up() -> ! {
    panic!("given up")
}

#[flow]
pub fn panics(x: u8) -> u8 {
    assert!(x + 255 != 0, "{x} is one");
    assert_ne!(x, 2);
    assert_eq!((x / 3 == 1, 1), (false, 1));
    match x {
        6 => unreachable!(),
        7 => give_up(),
        8 => unimplemented!("{x}"),
        _ => x,
    }
}

#[flow]
fn noted(vm: &Vm, x: usize) -> usize {
    vm.write_int(x as i64);
    x
}

#[flow]
pub fn order(vm: &Vm, flag: bool) -> (usize, usize, Point) {
    let mut registers = Registers::new(vm, noted(vm, 4), noted(vm, 0));
    registers[noted(vm, 1)] = noted(vm, 2) + noted(vm, 3);
    registers[noted(vm, 1)] += noted(vm, 4);
    registers[noted(vm, 1)] |= noted(vm, 16);
    if flag && noted(vm, 5) > 9 || noted(vm, 6) > 9 {
        vm.write_str("never");
    }
    vm.write_byte(b' ');
    vm.write_float(noted(vm, 7).max(noted(vm, 8)) as f64);
    let point =
        Point { y: noted(vm, 9) as i16, flag: vm.read_byte().is_none(), x: noted(vm, 1) as f64 };
    let mut x = 1;
    let sum =
        x + {
            x *= 10;
            x
        } + x;
    x -= {
        x += 5;
        2
    };
    (registers[1], sum * 100 + x, point)
}
