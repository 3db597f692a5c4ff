use tracewright::prelude::*;

#[class]
struct Counter {
    base: Object,
    step: i64,
    count: Field<i64>,
}

#[flow]
fn pure(counter: Gc<Counter>) -> i64 {
    counter.step
}

#[flow]
fn reads(counter: Gc<Counter>) -> i64 {
    counter.count.get()
}

#[flow]
fn writes(vm: &Vm, counter: Gc<Counter>) {
    counter.count.set(vm, reads(counter) + pure(counter));
}

#[flow]
fn panics(x: i64) {
    assert!(x > 0);
}

#[native]
fn anything(vm: &Vm) {}

#[flow]
fn start(vm: &Vm, x: i64) {
    let counter = vm.alloc(Counter { base: Object::NEW, step: 2, count: Field::new(0) });
    writes(vm, counter);
    panics(x);
    anything(vm);
}

fn main() {
    host(start);
}
