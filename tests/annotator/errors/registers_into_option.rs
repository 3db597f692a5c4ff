use tracewright::prelude::*;

#[flow]
fn start(vm: &Vm) -> bool {
    let registers = Registers::new(vm, 4, 0_i64);
    let kept = Some(registers); //~ ERROR TW0404
    kept.is_some()
}

fn main() {
    host(start);
}
