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
fn number(int: Gc<Int>) -> i64 {
    int.number
}

#[flow]
fn start(value: Gc<Value>) -> i64 {
    number(value) //~ ERROR TW0201
}

fn main() {
    host::<Int>(start);
}
