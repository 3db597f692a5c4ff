//! `cmath`, by the formulas of Kahan's "Branch Cuts for Complex Elementary Functions", with the
//! infinities and NaNs of C's Annex G.

use super::math::{self, curves, domain_error, range_error};
use crate::prelude::*;
use crate::types::complex::{Complex, calculated};
use crate::types::float::scaled;
use std::f64::consts::{E, FRAC_PI_2, LN_2, LN_10};

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    py.define_functions(attributes, "cmath", FUNCTIONS);
    py.define_values(attributes, &math::CONSTANTS.map(|(name, value)| (name, value.boxed())));
    let imaginary = [("infj", f64::INFINITY), ("nanj", NAN)];
    Ok(py.define_values(attributes, &imaginary.map(|(name, y)| (name, py.complex((0.0, y))))))
}

type Parts = (f64, f64);

const NAN: f64 = f64::NAN;
/// Beyond this, a sum of two parts may overflow.
const LARGE: f64 = f64::MAX / 4.0;

fn is_large((x, y): Parts) -> bool {
    x.abs() > LARGE || y.abs() > LARGE
}

fn is_finite((x, y): Parts) -> bool {
    x.is_finite() && y.is_finite()
}

fn is_infinite((x, y): Parts) -> bool {
    x.is_infinite() || y.is_infinite()
}

fn is_nan((x, y): Parts) -> bool {
    x.is_nan() || y.is_nan()
}

/// The logarithm of half the size.
fn log_of_half((x, y): Parts) -> f64 {
    (x / 2.0).hypot(y / 2.0).ln()
}

/// A circular function, from the hyperbolic one.
fn turned(function: fn(Parts) -> Parts, (x, y): Parts) -> Parts {
    let (x, y) = function((-y, x));
    (y, -x)
}

fn sqrt((x, y): Parts) -> Parts {
    let (width, height) = (x.abs(), y.abs());
    if y.is_infinite() {
        return (height, y);
    } else if x.is_infinite() && y.is_nan() {
        return if x > 0.0 { (x, y) } else { (y, width) };
    } else if width == 0.0 && height == 0.0 {
        return (0.0, y);
    }
    let larger = if width < f64::MIN_POSITIVE && height < f64::MIN_POSITIVE {
        let width = scaled(width, 53);
        scaled((width + width.hypot(scaled(height, 53))).sqrt(), -27)
    } else {
        2.0 * (width / 8.0 + (width / 8.0).hypot(height / 8.0)).sqrt()
    };
    let smaller = height / (2.0 * larger);
    if x >= 0.0 { (larger, smaller.copysign(y)) } else { (smaller, larger.copysign(y)) }
}

fn log((x, y): Parts) -> Parts {
    let (width, height) = (x.abs(), y.abs());
    let real = if is_large((x, y)) {
        log_of_half((x, y)) + LN_2
    } else if width < f64::MIN_POSITIVE && height < f64::MIN_POSITIVE {
        scaled(width, 53).hypot(scaled(height, 53)).ln() - 53.0 * LN_2
    } else if (0.71..=1.73).contains(&width.hypot(height)) {
        let (larger, smaller) = (width.max(height), width.min(height));
        ((larger - 1.0) * (larger + 1.0) + smaller * smaller).ln_1p() / 2.0
    } else {
        width.hypot(height).ln()
    };
    (real, y.atan2(x))
}

fn acos((x, y): Parts) -> Parts {
    if is_large((x, y)) {
        let size = log_of_half((x, y)) + 2.0 * LN_2;
        return (y.abs().atan2(x), if y.is_nan() { size } else { -size.copysign(y) });
    } else if x == 0.0 && y.is_nan() {
        return (FRAC_PI_2, y);
    }
    let (a, b) = (sqrt((1.0 - x, -y)), sqrt((1.0 + x, y)));
    (2.0 * a.0.atan2(b.0), curves::asinh(b.0 * a.1 - b.1 * a.0))
}

fn acosh((x, y): Parts) -> Parts {
    if is_large((x, y)) {
        return (log_of_half((x, y)) + 2.0 * LN_2, y.atan2(x));
    } else if x == 0.0 && y.is_nan() {
        return (y, FRAC_PI_2);
    }
    let (a, b) = (sqrt((x - 1.0, y)), sqrt((x + 1.0, y)));
    (curves::asinh(a.0 * b.0 + a.1 * b.1), 2.0 * a.1.atan2(b.0))
}

fn asinh((x, y): Parts) -> Parts {
    if is_large((x, y)) {
        let size = log_of_half((x, y)) + 2.0 * LN_2;
        return (if x.is_nan() { size } else { size.copysign(x) }, y.atan2(x.abs()));
    } else if x.is_nan() && y == 0.0 {
        return (x, y);
    }
    let (a, b) = (sqrt((1.0 + y, -x)), sqrt((1.0 - y, x)));
    (curves::asinh(a.0 * b.1 - b.0 * a.1), y.atan2(a.0 * b.0 - a.1 * b.1))
}

fn atanh((x, y): Parts) -> Parts {
    let height = y.abs();
    if is_infinite((x, y)) || (x == 0.0 && y.is_nan()) {
        let real = if x.is_nan() { 0.0 } else { 0_f64.copysign(x) };
        (real, if y.is_nan() { y } else { FRAC_PI_2.copysign(y) })
    } else if is_nan((x, y)) {
        (NAN, NAN)
    } else if x < 0.0 {
        let (x, y) = atanh((-x, -y));
        (-x, -y)
    } else if x.max(height) > LARGE.sqrt() {
        let half = (x / 2.0).hypot(y / 2.0);
        (x / 4.0 / half / half, FRAC_PI_2.copysign(y))
    } else if x == 1.0 && height < f64::MIN_POSITIVE.sqrt() {
        let angle = 2_f64.atan2(-height) / 2.0;
        (-(height.sqrt() / height.hypot(2.0).sqrt()).ln(), angle.copysign(y))
    } else {
        let real = (4.0 * x / ((1.0 - x) * (1.0 - x) + y * y)).ln_1p() / 4.0;
        (real, -(-2.0 * y).atan2((1.0 - x) * (1.0 + x) - y * y) / 2.0)
    }
}

/// `cos y * first(x)` and `sin y * second(x)`, for functions that grow as the exponential does.
fn wave((x, y): Parts, first: fn(f64) -> f64, second: fn(f64) -> f64) -> Parts {
    if !y.is_finite() {
        // Without an angle, only a zero or an infinity is known.
        let (real, imag) = (first(x).abs(), second(x).abs());
        let is_known = x == 0.0 || x.is_infinite();
        let real = if is_known && (real == 0.0 || real.is_infinite()) { real } else { NAN };
        (real, if is_known && imag == 0.0 { imag } else { NAN })
    } else if y == 0.0 && !x.is_finite() {
        (first(x), if x.is_nan() { y } else { y * second(x).signum() })
    } else if first(x).abs() > 1.0 && x.abs() > LARGE.ln() {
        let less = x - x.signum();
        (y.cos() * first(less) * E, y.sin() * second(less) * E)
    } else {
        (y.cos() * first(x), y.sin() * second(x))
    }
}

fn exp(z: Parts) -> Parts {
    wave(z, f64::exp, f64::exp)
}

fn cosh(z: Parts) -> Parts {
    let (x, y) = wave(z, f64::cosh, f64::sinh);
    (x, if z.0.is_nan() { y.abs() } else { y })
}

fn sinh(z: Parts) -> Parts {
    wave(z, f64::sinh, f64::cosh)
}

fn tanh((x, y): Parts) -> Parts {
    if x.is_infinite() && !y.is_finite() {
        return (x.signum(), 0.0);
    } else if (x.is_nan() && y == 0.0) || (x == 0.0 && !y.is_finite()) {
        return (x, y * 0.0);
    } else if x.abs() > LARGE.ln() && y.is_finite() {
        return (x.signum(), 4.0 * y.sin() * y.cos() * (-2.0 * x.abs()).exp());
    }
    let (along, across, secant) = (x.tanh(), y.tan(), 1.0 / x.cosh());
    let divisor = 1.0 + (along * across) * (along * across);
    (along * (1.0 + across * across) / divisor, across / divisor * secant * secant)
}

fn argument(py: Py, value: Value) -> Raises<Parts> {
    if let Some(complex) = py.view::<Complex>(value) {
        return Ok((complex.real, complex.imag));
    }
    match py.try_complex(value)? {
        Some((x, y)) => Ok((x, y.unwrap_or(0.0))),
        None => raise!(py, TypeError, "must be real number, not {}", py.type_name(value)),
    }
}

/// `infinite` is the error for a finite argument whose result is not.
fn checked(
    py: Py,
    value: Value,
    function: fn(Parts) -> Parts,
    infinite: fn(Py) -> Raised,
) -> Raises<Parts> {
    let z = argument(py, value)?;
    match function(z) {
        result if is_finite(z) && !is_finite(result) => Err(infinite(py)),
        result if !is_nan(z) && is_nan(result) => Err(domain_error(py)),
        result => Ok(result),
    }
}

fn growing(py: Py, a: &Args, function: fn(Parts) -> Parts) -> Outcome {
    Ok(py.complex(checked(py, a[0], function, range_error)?))
}

fn inverse(py: Py, a: &Args, function: fn(Parts) -> Parts) -> Outcome {
    Ok(py.complex(checked(py, a[0], function, domain_error)?))
}

const FUNCTIONS: &[Def] = &[
    def("exp(z)", |py, a| growing(py, a, exp)),
    def("cosh(z)", |py, a| growing(py, a, cosh)),
    def("sinh(z)", |py, a| growing(py, a, sinh)),
    def("tanh(z)", |py, a| growing(py, a, tanh)),
    def("cos(z)", |py, a| growing(py, a, |(x, y)| cosh((-y, x)))),
    def("sin(z)", |py, a| growing(py, a, |z| turned(sinh, z))),
    def("tan(z)", |py, a| growing(py, a, |z| turned(tanh, z))),
    def("sqrt(z)", |py, a| inverse(py, a, sqrt)),
    def("acos(z)", |py, a| inverse(py, a, acos)),
    def("acosh(z)", |py, a| inverse(py, a, acosh)),
    def("asinh(z)", |py, a| inverse(py, a, asinh)),
    def("atanh(z)", |py, a| inverse(py, a, atanh)),
    def("asin(z)", |py, a| inverse(py, a, |z| turned(asinh, z))),
    def("atan(z)", |py, a| inverse(py, a, |z| turned(atanh, z))),
    def("log10(z)", |py, a| inverse(py, a, |z| (log(z).0 / LN_10, log(z).1 / LN_10))),
    def("log(z, base?)", |py, a| {
        let natural = checked(py, a[0], log, domain_error)?;
        match a.optional(1).map(|base| checked(py, base, log, domain_error)).transpose()? {
            None => Ok(py.complex(natural)),
            Some((0.0, 0.0)) => Err(domain_error(py)),
            Some((x, y)) => {
                let divide = crate::bytecode::Operator::Divide;
                calculated(py, divide, (natural.0, Some(natural.1)), (x, Some(y)))
            }
        }
    }),
    def("phase(z)", |py, a| argument(py, a[0]).map(|(x, y)| y.atan2(x).boxed())),
    def("polar(z)", |py, a| {
        let (size, angle) = checked(py, a[0], |(x, y)| (x.hypot(y), y.atan2(x)), range_error)?;
        Ok(py.tuple(&[size.boxed(), angle.boxed()]))
    }),
    def("rect(r, phi)", |py, a| {
        let (size, angle) = (py.to_float(a[0])?, py.to_float(a[1])?);
        Ok(py.complex(match angle {
            _ if angle.is_infinite() && size.abs() > 0.0 => return Err(domain_error(py)),
            _ if !angle.is_finite() && size == 0.0 => (0.0, 0.0),
            _ if angle.is_nan() && size.is_infinite() => (size.abs(), angle),
            0.0 => (size, if size.is_nan() { 0.0 } else { angle * size.signum() }),
            _ => (size * angle.cos(), size * angle.sin()),
        }))
    }),
    def("isfinite(z)", |py, a| Ok(py.bool(is_finite(argument(py, a[0])?)))),
    def("isinf(z)", |py, a| Ok(py.bool(is_infinite(argument(py, a[0])?)))),
    def("isnan(z)", |py, a| Ok(py.bool(is_nan(argument(py, a[0])?)))),
    def("isclose(a!, b!; rel_tol, abs_tol)", |py, a| {
        let (p, q) = (argument(py, a[0])?, argument(py, a[1])?);
        let (sizes, distance) = ([p, q].map(|z| z.0.hypot(z.1)), (p.0 - q.0).hypot(p.1 - q.1));
        let is_near = math::is_close(py, a, sizes, distance)?;
        Ok(py.bool(p == q || (is_near && is_finite(p) && is_finite(q))))
    }),
];
