use tracewright::prelude::*;

#[flow]
fn start(x: u8) -> i64 {
    let y = x;
    y //~ ERROR TW0201
}

fn main() {
    host(start);
}
