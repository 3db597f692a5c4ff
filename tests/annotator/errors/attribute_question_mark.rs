use tracewright::prelude::*;

#[flow]
fn sum(a: i64) -> Result<i64, u8> {
    Ok(a.checked_add(1)?) //~ ERROR TW0202
}

#[flow]
fn start(a: i64) -> Option<i64> {
    Some(sum(a)?) //~ ERROR TW0202
}

fn main() {
    host(start);
}
