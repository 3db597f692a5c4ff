use tracewright::prelude::*;

#[flow]
fn start(größe: i64) -> i64 {
    größe + "日本語".len() //~ ERROR TW0305
}

fn main() {
    host(start);
}
