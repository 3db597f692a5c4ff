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
fn is_int(value: Gc<Value>) -> bool {
    value.downcast::<_>().is_some() //~ ERROR TW0305
}

#[flow]
fn start(vm: &Vm) -> bool {
    !is_int(vm.alloc(Int { base: Value { base: Object::NEW }, number: 1 }).upcast())
}

fn main() {
    host(start);
}
