use tracewright::prelude::*;

#[flow]
fn start(index: usize) -> i64 {
    let next = index + 1;
    next //~ ERROR TW0201
}

fn main() {
    host(start);
}
