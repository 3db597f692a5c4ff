use tracewright::prelude::*;

#[flow]
fn start(x: i64) -> i64 {
    unsafe { x } //~ ERROR TW0108
}

fn main() {
    host(start);
}
