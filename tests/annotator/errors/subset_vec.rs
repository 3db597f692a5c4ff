use tracewright::prelude::*;

#[flow]
fn start() -> usize {
    let items: Vec<i64> = Vec::new(); //~ ERROR TW0108
    let name: String = format!("{}", 1); //~ ERROR TW0108
    let _: bool = 1.5; //~ ERROR TW0201
    items.len() + name.len()
}

fn main() {
    host(start);
}
