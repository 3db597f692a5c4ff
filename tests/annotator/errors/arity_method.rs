use tracewright::prelude::*;

#[flow]
struct Counter(i64);

#[flow]
impl Counter {
    fn plus(self, step: i64) -> i64 {
        self.0 + step
    }
}

#[flow]
fn start() -> i64 {
    Counter(0).plus(1, 2) //~ ERROR TW0105
}

fn main() {
    host(start);
}
