use tracewright::prelude::*;

#[class]
struct Counter {
    base: Object,
    count: Field<i64>,
}

#[flow]
fn start(counter: Gc<Counter>, step: i64) -> i64 {
    let late;
    if step > 0 {
        late = 1;
    }
    step = late; //~ ERROR TW0205 //~ ERROR TW0106
    let point = Point { x: counter.count + 5_000_000_000 }; //~ ERROR TW0103 //~ ERROR TW0108
    point.x + (step + 1.5) //~ ERROR TW0305
}

fn main() {
    host::<Counter>(start);
}
