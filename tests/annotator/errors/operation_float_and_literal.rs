use tracewright::prelude::*;

#[flow]
fn start(x: f64) -> f64 {
    x * 2 //~ ERROR TW0305
}

fn main() {
    host(start);
}
