use tracewright::prelude::*;

#[portal(green(pc))]
fn start(vm: &Vm, mut pc: usize, step: usize) {
    loop {
        merge_point!();
        if pc > 100 {
            return;
        }
        pc += step; //~ ERROR TW0402
    }
}

fn main() {
    host(start);
}
