use tracewright::prelude::*;

#[flow]
fn spin(mut n: i64) -> i64 {
    loop {
        n += 1;
    }
}

#[flow]
fn start() -> i64 {
    spin(0) + 1 //~ ERROR TW0303
}

fn main() {
    host(start);
}
