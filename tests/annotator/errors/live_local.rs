use tracewright::prelude::*;

#[portal(green(pc))]
fn start(vm: &Vm, mut pc: usize, size: usize) {
    let limit = size * 2; //~ ERROR TW0403
    loop {
        merge_point!();
        if pc > limit {
            return;
        }
        pc += 1;
    }
}

fn main() {
    host(start);
}
