use tracewright::prelude::*;

#[flow]
fn start() -> usize {
    let items: Vec<i64> = Vec::new(); //~ ERROR TW0108 //~ ERROR TW0108
    items.len()
}

fn main() {
    host(start);
}
