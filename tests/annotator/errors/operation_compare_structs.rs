use tracewright::prelude::*;

#[flow]
struct Point(i64, i64);

#[flow]
fn start(a: Point, b: Point) -> bool {
    a == b //~ ERROR TW0305
}

fn main() {
    host(start);
}
