use tracewright::prelude::*;

#[class]
struct Value {
    base: Object,
}

#[class]
struct Int {
    base: Value,
    number: i64,
}

#[class]
struct Text {
    base: Value,
    length: usize,
}

#[flow]
fn start(value: Gc<Value>) -> i64 {
    value.number //~ ERROR TW0202
}

fn main() {
    host(start);
}
