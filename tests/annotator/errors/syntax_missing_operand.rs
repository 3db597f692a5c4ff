use tracewright::prelude::*;

#[flow]
fn start() -> i64 {
    1 + ; //~ ERROR TW0101
}

fn main() {
    host(start);
}
