use tracewright::prelude::*;

#[flow]
fn start(x: u8) -> i64 {
	if x > 0 {
		return x; //~ ERROR TW0201
	}
	0
}

fn main() {
	host(start);
}
