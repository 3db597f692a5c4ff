use tracewright::prelude::*;

#[flow]
fn pick<T>(flag: bool, a: T, b: T) -> T {
    if flag { a } else { b }
}

#[flow]
fn twice<T>(x: T, f: impl Fn(T) -> T) -> T {
    f(f(x))
}

#[flow]
fn start(flag: bool, n: i64) -> f64 {
    let chosen = pick(flag, n, 2);
    let word = pick(flag, "yes", "no");
    let sum = twice(chosen, |x| x + n);
    let half = twice(8.0, |x| x / 2.0);
    half + sum as f64 + word.len() as f64
}

fn main() {
    host(start);
}
