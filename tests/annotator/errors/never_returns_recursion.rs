use tracewright::prelude::*;

#[flow]
fn factorial(n: i64) -> i64 {
    n * factorial(n - 1) //~ ERROR TW0303
}

#[flow]
fn start(n: i64) -> i64 {
    factorial(n) + 1
}

fn main() {
    host(start);
}
