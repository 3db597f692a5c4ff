use tracewright::prelude::*;

#[flow]
fn start(index: usize, offset: i64) -> usize {
    index + offset //~ ERROR TW0305
}

fn main() {
    host(start);
}
