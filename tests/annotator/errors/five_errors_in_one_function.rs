use tracewright::prelude::*;

#[flow]
fn twice(x: i64) -> i64 {
    x * 2
}

#[flow]
fn start(x: i64, y: f64) -> i64 {
    let a = twice(x, x); //~ ERROR TW0105
    let b = twice(y); //~ ERROR TW0201
    let c = x.wraping_add(a); //~ ERROR TW0202
    let d = x + y; //~ ERROR TW0305
    let e = 300_u8 as i64; //~ ERROR TW0204
    a + b + c + d + e
}

fn main() {
    host(start);
}
