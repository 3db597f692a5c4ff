use tracewright::prelude::*;

#[class]
struct Animal {
    base: Object,
}

#[class]
struct Parrot {
    base: Animal,
    words: i64,
}

#[flow]
fn legs(_animal: Gc<Animal>) -> i64 {
    2
}

#[flow]
fn only_printed() -> i64 {
    1
}

#[flow]
fn start(count: i64, ratio: f64) -> Option<i64> {
    let big = 5_000_000_000;
    let scaled = cuont * 6_000_000_000; //~ ERROR TW0103
    let bird = hatch(big, |egg| egg.size + 7_000_000_000)?.chick; //~ ERROR TW0103
    let total = legs(bird) + bird.words + scaled;
    println!("{}", only_printed()); //~ ERROR TW0108
    totl = 8_000_000_000; //~ ERROR TW0103
    let mixed = count + ratio; //~ ERROR TW0305
    if total > mixed {
        return missing; //~ ERROR TW0103
    }
    count //~ ERROR TW0201
}

fn main() {
    host(start);
}
