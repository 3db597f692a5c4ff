use tracewright::prelude::*;

#[class]
struct Line {
    base: Object,
    ends: (i64, i64), //~ ERROR TW0206
}

#[flow]
fn start(line: Gc<Line>) -> i64 {
    line.ends.0
}

fn main() {
    host::<Line>(start);
}
