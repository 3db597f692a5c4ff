use tracewright::prelude::*;

#[flow]
fn unused(x: i64) -> bool { //~ WARNING TW0501
    x + 1 //~ ERROR TW0201
}

#[flow]
fn start() {}

fn main() {
    host(start);
}
