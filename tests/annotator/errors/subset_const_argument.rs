use tracewright::prelude::*;

#[class]
struct Shape {
    base: Object,
}

#[flow]
fn same<T>(value: T) -> T {
    value
}

#[flow]
fn start(shape: Gc<Shape>) -> bool {
    let _: Option<2> = same::<3>(Some(1)); //~ ERROR TW0108 //~ ERROR TW0108
    shape.downcast::<1>().is_some() //~ ERROR TW0108
}

fn main() {
    host(start);
}
