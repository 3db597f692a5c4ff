use tracewright::prelude::*;

#[flow]
fn start(r: i64) -> i64 {
    rr + nope(r) //~ ERROR TW0103 //~ ERROR TW0103
}

fn main() {
    host(start);
}
