use tracewright::prelude::*;

#[flow]
fn start(items: Frozen<u8>) -> u64 {
    let fallback = 1;
    let index = 2;
    let wide = 3;
    let byte = items[index] + 4;
    let shifted = wide << fallback;
    if byte > 9 { shifted } else { 0 }
}

fn main() {
    host(start);
}
