use tracewright::prelude::*;

#[flow]
fn start(flag: bool) {
    let _x = if flag { 1.5 } else { "one" }; //~ ERROR TW0201
}

fn main() {
    host(start);
}
