//! Closures, generic functions, and functions as values.

use super::data::{Both, Shape};
use tracewright::prelude::*;

#[flow]
fn twice<T>(step: impl Fn(T) -> T, start: T) -> T {
    step(step(start))
}

#[flow]
fn each<F>(count: u8, mut visit: F)
where
    F: FnMut(u8),
{
    for at in 0..count {
        visit(at);
    }
}

#[flow]
fn fold<T: Copy>(count: u8, start: T, step: impl Fn(T, u8) -> T) -> T {
    let mut total = start;
    each(count, |at| total = step(total, at));
    total
}

#[flow]
pub fn captures(a: i32, x: f64) -> (i32, f64, i32) {
    let mut offset = a;
    let early = move |b: i32| b + offset;
    offset *= 2;
    let nested = |a| twice(|b| early(b) + offset + a, 1);
    let leaving = |b: i32| -> i32 {
        if b < 0 {
            return 0;
        }
        b
    };
    (nested(3), twice(|y| y * x, 2.0), leaving(a))
}

#[flow]
pub fn mutation(count: u8) -> (u8, Option<u8>, (i64, f64), &'static str) {
    let (mut sum, mut last, mut pair, mut text) = (0, None, (0, 0.5), "none");
    each(count, |at| {
        sum += at;
        let mut inner = 0;
        each(at % 4, |_| {
            inner += 1;
            pair.0 += inner;
        });
        (last, text) = (Some(at), "some");
    });
    sum += 1;
    (sum, last, pair, text)
}

#[flow]
pub fn mutation_inside_macros(count: u8) -> (u8, u8, bool) {
    let (mut sum, mut calls) = (0, 0);
    let is_small = matches!(
        {
            each(count, |at| sum += at);
            sum
        },
        0..10
    );
    assert!({
        each(count, |_| calls += 1);
        calls == count
    });
    (sum, calls, is_small)
}

#[flow]
pub fn in_generic_functions(count: u8) -> (u8, (f64, bool)) {
    (
        fold(count, 1, |total, at| total * 3 + at),
        fold(count, (0.0, true), |(x, odd), at| (x + at as f64, !odd)),
    )
}

#[flow]
fn double(x: i64) -> i64 {
    x * 2
}

#[opaque]
fn negate(x: i64) -> i64 {
    -x
}

#[native]
fn digits(x: i64) -> i64 {
    x.to_string().len() as i64
}

#[flow]
fn identity<T>(x: T) -> T {
    x
}

#[flow]
fn apply(function: fn(i64) -> i64, x: i64) -> i64 {
    function(x)
}

#[flow]
pub fn items_as_values(x: i64) -> (i64, i64, i64, i64) {
    let chosen = match x & 3 {
        0 => double,
        1 => negate,
        _ => digits,
    };
    (chosen(x), twice(double, x), apply(identity, x) + apply(|y| y + 1, x), twice(&negate, x))
}

#[flow]
pub fn constructors_as_values(
    x: Option<i32>,
) -> (Option<Option<i32>>, Option<Shape>, Both<u8, bool>) {
    let make = Both;
    (x.map(Some), x.map(f64::from).map(Shape::Circle), make(1, x.is_some()))
}
