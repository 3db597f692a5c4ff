//! The functions of one float.

use crate::prelude::*;
use std::f64::consts::{LN_2, PI};

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Curve {
    Acos,
    Acosh,
    Asin,
    Asinh,
    Atan,
    Atanh,
    Cbrt,
    Cos,
    Cosh,
    Degrees,
    Erf,
    Erfc,
    Exp,
    Exp2,
    Expm1,
    Gamma,
    Lgamma,
    Log,
    Log10,
    Log1p,
    Log2,
    Radians,
    Sin,
    Sinh,
    Sqrt,
    Tan,
    Tanh,
}

/// It is not finite where Python raises an error.
#[native]
#[elidable]
pub fn evaluate(curve: Curve, x: f64) -> f64 {
    match curve {
        Curve::Acos => x.acos(),
        Curve::Acosh => acosh(x),
        Curve::Asin => x.asin(),
        Curve::Asinh => asinh(x),
        Curve::Atan => x.atan(),
        Curve::Atanh => atanh(x),
        Curve::Cbrt => x.cbrt(),
        Curve::Cos => x.cos(),
        Curve::Cosh => x.cosh(),
        Curve::Degrees => x * (180.0 / PI),
        Curve::Erf => libm::erf(x),
        Curve::Erfc => libm::erfc(x),
        Curve::Exp => x.exp(),
        Curve::Exp2 => x.exp2(),
        Curve::Expm1 => x.exp_m1(),
        Curve::Gamma => gamma(x),
        Curve::Lgamma => log_gamma(x),
        Curve::Log => x.ln(),
        Curve::Log10 => x.log10(),
        Curve::Log1p => x.ln_1p(),
        Curve::Log2 => x.log2(),
        Curve::Radians => x * (PI / 180.0),
        Curve::Sin => x.sin(),
        Curve::Sinh => x.sinh(),
        Curve::Sqrt => x.sqrt(),
        Curve::Tan => x.tan(),
        Curve::Tanh => x.tanh(),
    }
}

impl Curve {
    /// What it takes, unless that is any float.
    pub fn domain(self) -> Option<&'static str> {
        Some(match self {
            Curve::Acos | Curve::Asin => "a number in range from -1 up to 1",
            Curve::Acosh => "argument value not less than 1",
            Curve::Atanh => "a number between -1 and 1",
            Curve::Cos | Curve::Sin | Curve::Tan => "a finite input",
            Curve::Gamma | Curve::Lgamma => "a noninteger or positive integer",
            Curve::Log | Curve::Log10 | Curve::Log2 => "a positive input",
            Curve::Log1p => "argument value > -1",
            Curve::Sqrt => "a nonnegative input",
            _ => return None,
        })
    }

    /// Whether an infinite result at `x` is a pole, and not an overflow.
    pub fn has_pole_at(self, x: f64) -> bool {
        x <= 1.0 && x.fract() == 0.0
    }
}

// Rust's inverse hyperbolic functions are not the system's. These round as glibc's do.

/// Beyond this, 1 is nothing beside a square.
const LARGE: f64 = (1 << 28) as f64;

pub fn asinh(x: f64) -> f64 {
    let (size, square) = (x.abs(), x * x);
    let result = match size {
        _ if size < 1.0 / LARGE => size,
        ..=2.0 => (size + square / (1.0 + (1.0 + square).sqrt())).ln_1p(),
        ..=LARGE => (2.0 * size + 1.0 / ((square + 1.0).sqrt() + size)).ln(),
        _ => size.ln() + LN_2,
    };
    result.copysign(x)
}

fn acosh(x: f64) -> f64 {
    let excess = x - 1.0;
    match x {
        ..1.0 => f64::NAN,
        ..=2.0 => (excess + (2.0 * excess + excess * excess).sqrt()).ln_1p(),
        ..LARGE => (2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())).ln(),
        _ => x.ln() + LN_2,
    }
}

fn atanh(x: f64) -> f64 {
    let (size, twice) = (x.abs(), 2.0 * x.abs());
    let result = match size {
        _ if size < 1.0 / LARGE => size,
        ..0.5 => 0.5 * (twice + twice * size / (1.0 - size)).ln_1p(),
        _ => 0.5 * (twice / (1.0 - size)).ln_1p(),
    };
    result.copysign(x)
}

// Python's gamma is not the system's either, but Lanczos's approximation with Boost's 13 terms.

const LANCZOS_G: f64 = 6.024_680_040_776_73;
/// The coefficients of the numerator and of the denominator, from the lowest power up.
const LANCZOS: [(f64, f64); 13] = [
    (23_531_376_880.410_76, 0.0),
    (42_919_803_642.649_1, 39_916_800.0),
    (35_711_959_237.355_67, 120_543_840.0),
    (17_921_034_426.037_21, 150_917_976.0),
    (6_039_542_586.352_028, 105_258_076.0),
    (1_439_720_407.311_721_6, 45_995_730.0),
    (248_874_557.862_054_17, 13_339_535.0),
    (31_426_415.585_400_194, 2_637_558.0),
    (2_876_370.628_935_372_5, 357_423.0),
    (186_056.265_395_223_48, 32_670.0),
    (8_071.672_002_365_816, 1_925.0),
    (210.824_277_751_579_36, 66.0),
    (2.506_628_274_631_000_2, 1.0),
];
/// Below this, gamma is the reciprocal.
const TINY: f64 = 1e-20;

fn lanczos_sum(x: f64) -> f64 {
    let (above, below) = if x < 5.0 {
        LANCZOS.iter().rfold((0.0, 0.0), |sum, term| (sum.0 * x + term.0, sum.1 * x + term.1))
    } else {
        LANCZOS.iter().fold((0.0, 0.0), |sum, term| (sum.0 / x + term.0, sum.1 / x + term.1))
    };
    above / below
}

/// The sine of `x` half turns, which is reduced exactly.
fn sin_pi(x: f64) -> f64 {
    let turn = x % 2.0;
    match (2.0 * turn).round() as u8 {
        0 => (PI * turn).sin(),
        1 => (PI * (turn - 0.5)).cos(),
        2 => (PI * (1.0 - turn)).sin(),
        3 => -(PI * (turn - 1.5)).cos(),
        _ => (PI * (turn - 2.0)).sin(),
    }
}

fn gamma(x: f64) -> f64 {
    let (size, shift) = (x.abs(), LANCZOS_G - 0.5);
    if x.is_nan() || (x <= 0.0 && x == x.floor()) {
        return f64::NAN;
    } else if x.fract() == 0.0 && x <= 23.0 {
        return (1..x as u32).map(f64::from).product();
    } else if size < TINY {
        return 1.0 / x;
    } else if size > 200.0 {
        return if x < 0.0 { 0.0 / -sin_pi(size) } else { f64::INFINITY };
    }
    let base = size + shift;
    let lost = if size > shift { base - size - shift } else { base - shift - size };
    let correction = lost * LANCZOS_G / base;
    // A large power is applied in two halves, since it would overflow before the result does.
    let (first, second) = match size {
        ..140.0 => (base.powf(size - 0.5), 1.0),
        _ => (base.powf(size / 2.0 - 0.25), base.powf(size / 2.0 - 0.25)),
    };
    if x < 0.0 {
        let rest = -PI / sin_pi(size) / size * base.exp() / lanczos_sum(size);
        (rest - correction * rest) / first / second
    } else {
        let rest = lanczos_sum(size) / base.exp();
        (rest + correction * rest) * first * second
    }
}

fn log_gamma(x: f64) -> f64 {
    let size = x.abs();
    if !x.is_finite() {
        return size;
    } else if x.fract() == 0.0 && x <= 2.0 {
        return if x <= 0.0 { f64::INFINITY } else { 0.0 };
    } else if size < TINY {
        return -size.ln();
    }
    let result =
        lanczos_sum(size).ln() - LANCZOS_G + (size - 0.5) * ((size + LANCZOS_G - 0.5).ln() - 1.0);
    if x < 0.0 { PI.ln() - sin_pi(size).abs().ln() - size.ln() - result } else { result }
}
