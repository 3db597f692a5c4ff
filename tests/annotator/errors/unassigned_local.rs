use tracewright::prelude::*;

#[flow]
fn start(flag: bool) -> i64 {
    let x;
    if flag {
        x = 1;
    }
    x //~ ERROR TW0106
}

fn main() {
    host(start);
}
