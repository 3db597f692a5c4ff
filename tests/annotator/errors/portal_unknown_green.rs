use tracewright::prelude::*;

#[portal(green(counter))] //~ ERROR TW0405
fn start(vm: &Vm, mut pc: usize) {
    loop {
        merge_point!();
        pc += 1;
    }
}

fn main() {
    host(start);
}
