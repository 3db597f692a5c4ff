use tracewright::prelude::*;

#[flow]
fn nest<T>(x: T, depth: i64) {
    if depth > 0 {
        nest(Some(x), depth - 1); //~ ERROR TW0203
    }
}

#[flow]
fn start(depth: i64) {
    nest(depth, depth);
}

fn main() {
    host(start);
}
