//! Which item a name stands for.

mod nested;

use super::data::Level::{self, *};
use first::*;
use nested::deep::{self as renamed, DEPTH as FLOOR};
use second::*;
use tracewright::prelude::*;

mod first {
    pub const SHADOWED: i32 = 1;
    pub const FIRST: i32 = SHADOWED + PRIVATE + inner::NEAR + NEAR;
    const PRIVATE: i32 = 2;
    pub use inner::*;

    mod inner {
        pub(super) const NEAR: i32 = 3;
        pub const FAR: i32 = 4 + PRIVATE;
        pub const PRIVATE: i32 = 5;
    }
}

mod second {
    pub const PRIVATE: i32 = 50;
    pub const NEAR: i32 = 60;
}

const SHADOWED: i32 = 700;
const PAIR: (Level, f64) = (High, 1.0 / 3.0);

type Checked<T, E = u8> = Result<T, E>;

#[flow]
fn value(x: i32) -> Checked<i32> {
    x.checked_add(1).ok_or(3)
}

#[flow]
pub fn constants() -> (i32, i32, i32, i32, i32, i32, (Level, f64)) {
    (SHADOWED, FIRST, PRIVATE, NEAR, FAR, FLOOR, PAIR)
}

#[flow]
pub fn functions(x: i32) -> (Checked<i32>, i32, i32, i32, bool) {
    let outer = self::value(x);
    let inner = {
        use nested::value;
        const SHADOWED: i32 = 9;
        value(x) + SHADOWED
    };
    let value = |r#type: i32| r#type - SHADOWED;
    (outer, inner, value(x), renamed::value(x), matches!(PAIR.0, Low | Next))
}
