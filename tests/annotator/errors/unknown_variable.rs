use tracewright::prelude::*;

#[flow]
fn start(count: i64) -> i64 {
    cuont + 1 //~ ERROR TW0103
}

fn main() {
    host(start);
}
