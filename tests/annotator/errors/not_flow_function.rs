use tracewright::prelude::*;

fn parse(x: i64) -> i64 {
    x
}

#[flow]
fn start() -> i64 {
    parse(1) //~ ERROR TW0109
}

fn main() {
    host(start);
}
