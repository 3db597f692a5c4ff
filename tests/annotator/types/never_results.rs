use tracewright::prelude::*;

#[flow]
fn fail() -> ! {
    panic!("no way on")
}

#[flow]
fn give_up() -> ! {
    fail()
}

#[flow]
fn start(x: i64) -> i64 {
    let positive = if x > 0 { x } else { give_up() };
    positive
}

fn main() {
    host(start);
}
