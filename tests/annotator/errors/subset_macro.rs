use tracewright::prelude::*;

#[flow]
fn start(x: i64) -> i64 {
    println!("{x}"); //~ ERROR TW0108
    x
}

fn main() {
    host(start);
}
