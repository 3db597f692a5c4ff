use tracewright::prelude::*;

#[flow]
#[derive(Clone, Copy)]
struct Point {
    x: i64,
    size: i64,
}

#[class]
struct Shape {
    base: Object,
    size: i64,
    corner: Point,
}

#[flow]
fn start(shape: Gc<Shape>, mut other: Gc<Shape>, point: Point, mut free: Point) {
    shape.size = 2; //~ ERROR TW0205
    other.size += 2; //~ ERROR TW0205
    shape.corner.x = 2; //~ ERROR TW0205
    point.size = 2; //~ ERROR TW0205
    free.size = 2;
}

fn main() {
    host::<Shape>(start);
}
