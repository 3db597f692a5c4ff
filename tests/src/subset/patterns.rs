//! Each form of pattern, in each place where one can stand.

use super::data::{Both, Level, Point, Shape, Sign};
use tracewright::prelude::*;

const TEN: i64 = 10;
const ELEVEN: i64 = TEN + 1;
const LOW: Level = Level::Low;

#[flow]
pub fn integers(x: i64) -> i64 {
    match x {
        0 | 2 => 1,
        -1 => 2,
        TEN => 3,
        3 if TEN < 0 => 4,
        ELEVEN => 5,
        i64::MIN => 6,
        ..-128 => 7,
        small @ (-128..0 | 1..=7) => small * 2,
        256.. => 8,
        other => other,
    }
}

#[flow]
pub fn other_scalars(word: u64, c: char, x: f64) -> (u8, u8, u8, u8) {
    let a = match word {
        0xffff_ffff_ffff_ffff => 1,
        0x8000_0000_0000_0000 => 2,
        1 => 3,
        _ => 4,
    };
    let b = match c {
        'a' => 1,
        '0'..='9' | 'é' => 2,
        _ => 3,
    };
    let c = match x {
        0.0 => 1,
        -1.5 => 2,
        0.25..=1e10 => 3,
        _ => 4,
    };
    let d = match (a > 2, b > 2) {
        (true, true) => 1,
        (false, _) => 2,
        (_, false) => 3,
    };
    (a, b, c, d)
}

#[flow]
pub fn enums(shape: Shape, limit: f64) -> f64 {
    match shape {
        Shape::Circle(x) | Shape::At { point: Point { x, .. }, .. } if x.abs() > limit => x,
        Shape::Small(0, _) => 1.0,
        Shape::Empty => 2.0,
        Shape::Small(.., 'a') => 3.0,
        Shape::At { level: LOW, point: Point { flag: true, y: mut height, .. } } => {
            height *= 2;
            height as f64
        }
        Shape::Nested(Both(Sign::Minus | Sign::Plus, ref size), ..) => *size as f64,
        whole @ (Shape::Small(..) | Shape::At { .. }) => whole.size(),
        _ => -1.0,
    }
}

#[flow]
pub fn nested(a: Option<i32>, b: Option<i32>) -> i32 {
    match (a, Some(b), 0) {
        (Some(0), Some(None), ..) => -1,
        (Some(x), Some(None), _) | (None, Some(Some(x)), _) => x,
        (Some(x), Some(Some(y)), _) if x > y => x - y,
        (_, Some(inner), _) if let Some(y) = inner => y,
        _ => 0,
    }
}

#[flow]
fn difference(Both(a, b): Both<i32, i32>, &(scale, _): &(i32, bool)) -> i32 {
    (a - b) * scale
}

#[flow]
pub fn in_lets(a: Option<i32>, b: Option<i32>) -> i32 {
    let Some(mut x) = a else { return matches!(b, Some(y) if y + 1 < 0) as i32 };
    if let Some(y) = b
        && y > 0
        && let Some(sum) = x.checked_add(y)
    {
        x = difference(Both(sum, 1), &(3, true));
    } else if let None | Some(0) = b {
        x -= 1;
    }
    let (Ok(y) | Err(y)) = b.ok_or(4);
    x ^ y
}
