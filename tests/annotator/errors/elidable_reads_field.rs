use tracewright::prelude::*;

#[class]
struct Globals {
    base: Object,
    version: Field<i64>,
}

#[flow]
fn version(globals: Gc<Globals>) -> i64 {
    globals.version.get()
}

#[elidable]
fn lookup(globals: Gc<Globals>, key: i64) -> i64 { //~ ERROR TW0401
    version(globals) + key
}

#[flow]
fn start(globals: Gc<Globals>) -> i64 {
    lookup(globals, 1)
}

fn main() {
    host::<Globals>(start);
}
