use tracewright::prelude::*;

#[flow]
fn check(x: i64) -> Result<i64, u8> {
    if x < 0 { Err(1) } else { Ok(x) }
}

#[flow]
fn start(x: i64) -> Result<i64, bool> {
    Ok(check(x)? + 1) //~ ERROR TW0201
}

fn main() {
    host(start);
}
