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
fn number(value: Gc<Value>) -> Result<i64, u8> {
    let int = value.downcast::<Int>().ok_or(1)?;
    Ok(int.number)
}

#[flow]
fn start(vm: &Vm, flag: bool) -> Option<i64> {
    let value: Gc<Value> = match flag {
        true => vm.alloc(Int { base: Value { base: Object::NEW }, number: 1 }).upcast(),
        false => vm.alloc(Text { base: Value { base: Object::NEW }, length: 2 }).upcast(),
    };
    let found = number(value).ok();
    found
}

fn main() {
    host(start);
}
