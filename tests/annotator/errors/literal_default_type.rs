use tracewright::prelude::*;

#[flow]
fn start() -> bool {
    let big = 5_000_000_000; //~ ERROR TW0204
    big > 0
}

fn main() {
    host(start);
}
