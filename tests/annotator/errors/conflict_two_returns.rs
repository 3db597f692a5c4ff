use tracewright::prelude::*;

#[flow]
fn start(x: u8, flag: bool) -> i64 {
    if flag {
        return x; //~ ERROR TW0201
    }
    "none" //~ ERROR TW0201
}

fn main() {
    host(start);
}
