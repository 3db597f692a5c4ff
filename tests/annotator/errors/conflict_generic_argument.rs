use tracewright::prelude::*;

#[flow]
fn pick<T>(flag: bool, a: T, b: T) -> T {
    if flag { a } else { b }
}

#[flow]
fn start(flag: bool, count: i64) -> i64 {
    pick(flag, count, 0.5) //~ ERROR TW0201
}

fn main() {
    host(start);
}
