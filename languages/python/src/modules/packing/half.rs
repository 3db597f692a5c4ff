//! Floats of 16 bits.

use crate::types::float::scaled;

const INFINITY: u16 = 0x7c00;
const SIGN: u16 = 0x8000;

/// The nearest one, which may be infinite.
pub fn narrowed(float: f64) -> u16 {
    let size = if float.is_nan() {
        INFINITY | 0x200
    } else if float.abs() >= 65520.0 {
        INFINITY
    } else {
        let exponent = ((float.abs().to_bits() >> 52) as i64 - 1023).max(-14);
        // The leading bit, and any carry of the rounding, add to the exponent.
        ((exponent + 14) << 10) as u16 + scaled(float.abs(), 10 - exponent).round_ties_even() as u16
    };
    if float.is_sign_negative() { size | SIGN } else { size }
}

pub fn widened(bits: u16) -> f64 {
    let size = match (bits >> 10 & 31, bits & 1023) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, fraction) => scaled(fraction.into(), -24),
        (exponent, fraction) => scaled((fraction + 1024).into(), i64::from(exponent) - 25),
    };
    if bits & SIGN == 0 { size } else { -size }
}
