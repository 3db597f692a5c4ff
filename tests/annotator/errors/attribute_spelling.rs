use tracewright::prelude::*;

#[flow]
struct Size {
    width: i64,
    height: i64,
}

#[flow]
impl Size {
    fn area(self) -> i64 {
        self.width * self.heigth //~ ERROR TW0202
    }
}

#[flow]
fn start(size: Size) -> i64 {
    let a = size.aera(); //~ ERROR TW0202
    let b = size.area; //~ ERROR TW0202
    a + b + size.width() //~ ERROR TW0202
}

fn main() {
    host(start);
}
