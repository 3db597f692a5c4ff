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
fn start(vm: &Vm) -> usize {
    let value: Gc<Value> = vm.alloc(Int { base: Value { base: Object::NEW }, number: 1 }).upcast();
    value.cast::<Text>().length //~ ERROR TW0301
}

fn main() {
    host(start);
}
