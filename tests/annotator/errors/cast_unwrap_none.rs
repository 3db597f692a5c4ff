use tracewright::prelude::*;

#[flow]
fn find() -> Option<i64> {
    None
}

#[flow]
fn start() -> i64 {
    find().unwrap() //~ ERROR TW0304
}

fn main() {
    host(start);
}
