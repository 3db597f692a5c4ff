use tracewright::prelude::*;

#[flow]
fn start(x: i64) -> i64 {
    x.isqrt() //~ ERROR TW0202
}

fn main() {
    host(start);
}
