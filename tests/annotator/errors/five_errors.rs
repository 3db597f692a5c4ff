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
fn describe(value: Gc<Value>) -> i64 {
    value.number + 1 //~ ERROR TW0202
}

#[flow]
fn report(x: i64) -> i64 {
    println!("{x}"); //~ ERROR TW0108
    x
}

#[elidable]
fn first(items: Array<i64>) -> i64 { //~ ERROR TW0401
    items.get(0)
}

#[flow]
fn start(vm: &Vm, size: usize) -> i64 {
    let value: Gc<Value> = vm.alloc(Int { base: Value { base: Object::NEW }, number: 1 }).upcast();
    let a = describe(value) + report(size); //~ ERROR TW0201
    let b = value.cast::<Text>().length; //~ ERROR TW0301
    a + first(Array::new(vm, b, 0))
}

fn main() {
    host(start);
}
