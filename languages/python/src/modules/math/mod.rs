//! `math`.

pub mod curves;
pub mod integer;
mod sums;

use crate::prelude::*;
use crate::types::float::{scaled, shortest};
use curves::Curve;
use std::f64::consts::{E, PI, TAU};

pub const CONSTANTS: [(&str, f64); 5] =
    [("pi", PI), ("e", E), ("tau", TAU), ("inf", f64::INFINITY), ("nan", f64::NAN)];

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    for functions in [CURVES, FUNCTIONS, sums::FUNCTIONS] {
        py.define_functions(attributes, "math", functions);
    }
    py.define_values(attributes, &CONSTANTS.map(|(name, value)| (name, value.boxed())));
    let integer = py.import("math.integer")?;
    for def in integer::FUNCTIONS {
        attributes.set_named(py, def.name(), py.get_attr(integer, def.name())?);
    }
    Ok(attributes.set_named(py, "integer", integer))
}

pub fn domain_error(py: Py) -> Raised {
    error!(py, ValueError, "math domain error")
}

pub fn range_error(py: Py) -> Raised {
    error!(py, OverflowError, "math range error")
}

fn evaluated(py: Py, curve: Curve, x: f64) -> Raises<f64> {
    let y = curves::evaluate(curve, x);
    if y.is_finite() || x.is_nan() {
        return Ok(y);
    }
    match curve.domain() {
        Some(domain) if y.is_nan() || (x.is_finite() && curve.has_pole_at(x)) => {
            raise!(py, ValueError, "expected {domain}, got {}", shortest(x, true))
        }
        _ if x.is_finite() && curve != Curve::Degrees => Err(range_error(py)),
        _ => Ok(y),
    }
}

/// It also takes an integer that is beyond all floats.
fn logarithm(py: Py, curve: Curve, number: Value) -> Raises<f64> {
    let int = match (py.as_integer(number), number.as_float()) {
        (Some(int), _) => int,
        (_, Some(x)) => return evaluated(py, curve, x),
        _ => match py.to_float(number) {
            Ok(x) => return evaluated(py, curve, x),
            Err(raised) => py.try_integer(number)?.ok_or(raised)?,
        },
    };
    if int == py.int(0) || crate::types::int::is_negative(int) {
        raise!(py, ValueError, "expected a positive input");
    }
    let at = |x| curves::evaluate(curve, x);
    Ok(py.int_to_float(int).map(at).unwrap_or_else(|_| {
        let (fraction, exponent) = integer::split(int);
        at(2.0).mul_add(exponent, at(fraction))
    }))
}

macro_rules! curves {
    ($($name:literal $curve:ident),+) => {
        &[$(
            def(concat!($name, "(x)"), |py, a| {
                Ok(evaluated(py, Curve::$curve, py.to_float(a[0])?)?.boxed())
            })
            .inlined(Intrinsic::OfFloat(Curve::$curve))
        ),+]
    };
}

const CURVES: &[Def] = curves!(
    "acos" Acos, "acosh" Acosh, "asin" Asin, "asinh" Asinh, "atan" Atan, "atanh" Atanh, "cbrt" Cbrt,
    "cos" Cos, "cosh" Cosh, "degrees" Degrees, "erf" Erf, "erfc" Erfc, "exp" Exp, "exp2" Exp2,
    "expm1" Expm1, "gamma" Gamma, "lgamma" Lgamma, "log1p" Log1p, "radians" Radians, "sin" Sin,
    "sinh" Sinh, "tan" Tan, "tanh" Tanh
);

fn rounded(py: Py, number: Value, method: &str, round: fn(f64) -> f64) -> Outcome {
    if number.as_int().is_some() {
        return Ok(number);
    } else if number.as_float().is_none()
        && let Some(result) = py.call_special(number, method, &[])?
    {
        return Ok(result);
    }
    py.truncated(round(py.to_float(number)?))
}

fn test(py: Py, a: &Args, holds: fn(f64) -> bool) -> Outcome {
    Ok(py.bool(holds(py.to_float(a[0])?)))
}

fn pair(py: Py, a: &Args) -> Raises<(f64, f64)> {
    Ok((py.to_float(a[0])?, py.to_float(a[1])?))
}

/// For a function of two floats that can't overflow.
fn binary(py: Py, a: &Args, function: fn(f64, f64) -> f64) -> Outcome {
    let (x, y) = pair(py, a)?;
    match function(x, y) {
        result if result.is_nan() && !x.is_nan() && !y.is_nan() => Err(domain_error(py)),
        result => Ok(result.boxed()),
    }
}

/// Whether two numbers of these sizes, `distance` apart, are within the tolerances among the keywords.
pub fn is_close(py: Py, a: &Args, sizes: [f64; 2], distance: f64) -> Raises<bool> {
    let tolerance = |name, default| a.keyword(name).map_or(Ok(default), |given| py.to_float(given));
    let (relative, absolute) = (tolerance("rel_tol", 1e-9)?, tolerance("abs_tol", 0.0)?);
    if relative < 0.0 || absolute < 0.0 {
        raise!(py, ValueError, "tolerances must be non-negative");
    }
    Ok(distance <= absolute || sizes.iter().any(|size| distance <= relative * size))
}

fn next_after(py: Py, a: &Args) -> Outcome {
    let (from, to) = pair(py, a)?;
    let steps = a.keyword("steps").filter(|&steps| steps != py.none).unwrap_or(py.int(1));
    let steps = py.to_integer(steps)?;
    if crate::types::int::is_negative(steps) {
        raise!(py, ValueError, "steps must be a non-negative integer");
    }
    let steps = u64::try_from(crate::types::int::digits(steps)).unwrap_or(u64::MAX);
    // Floats of one sign are in the order of their bits.
    let rank = |x: f64| i128::from(x.abs().to_bits()) * if x < 0.0 { -1 } else { 1 };
    let distance = rank(to) - rank(from);
    let reached = rank(from) + distance.signum() * i128::from(steps);
    let result = if steps == 0 || from.is_nan() {
        from
    } else if to.is_nan() || distance.abs() < steps.into() || distance == 0 {
        to
    } else {
        let sign = if reached == 0 { from } else { reached as f64 };
        f64::from_bits(reached.unsigned_abs() as u64).copysign(sign)
    };
    Ok(result.boxed())
}

const FUNCTIONS: &[Def] = &[
    def("sqrt(x)", |py, a| Ok(evaluated(py, Curve::Sqrt, py.to_float(a[0])?)?.boxed()))
        .inlined(Intrinsic::Sqrt),
    def("log(x, base?)", |py, a| {
        let natural = logarithm(py, Curve::Log, a[0])?;
        match a.optional(1).map(|base| logarithm(py, Curve::Log, base)).transpose()? {
            Some(0.0) => raise!(py, ZeroDivisionError, "division by zero"),
            base => Ok((natural / base.unwrap_or(1.0)).boxed()),
        }
    })
    .inlined(Intrinsic::OfFloat(Curve::Log)),
    def("log2(x)", |py, a| Ok(logarithm(py, Curve::Log2, a[0])?.boxed()))
        .inlined(Intrinsic::OfFloat(Curve::Log2)),
    def("log10(x)", |py, a| Ok(logarithm(py, Curve::Log10, a[0])?.boxed()))
        .inlined(Intrinsic::OfFloat(Curve::Log10)),
    def("floor(x)", |py, a| rounded(py, a[0], "__floor__", f64::floor)).inlined(Intrinsic::Floor),
    def("ceil(x)", |py, a| rounded(py, a[0], "__ceil__", f64::ceil)).inlined(Intrinsic::Ceil),
    def("trunc(x)", |py, a| match a[0].as_float() {
        Some(x) => py.truncated(x),
        None => py.call_special(a[0], "__trunc__", &[])?.ok_or_else(|| {
            error!(py, TypeError, "type {} doesn't define __trunc__ method", py.type_name(a[0]))
        }),
    }),
    def("fabs(x)", |py, a| Ok(py.to_float(a[0])?.abs().boxed())).inlined(Intrinsic::Fabs),
    def("isfinite(x)", |py, a| test(py, a, f64::is_finite)),
    def("isinf(x)", |py, a| test(py, a, f64::is_infinite)),
    def("isnan(x)", |py, a| test(py, a, f64::is_nan)),
    def("isnormal(x)", |py, a| test(py, a, f64::is_normal)),
    def("issubnormal(x)", |py, a| test(py, a, f64::is_subnormal)),
    def("signbit(x)", |py, a| test(py, a, f64::is_sign_negative)),
    def("atan2(y, x)", |py, a| binary(py, a, f64::atan2)),
    def("copysign(x, y)", |py, a| binary(py, a, f64::copysign)),
    def("fmax(x, y)", |py, a| binary(py, a, |x, y| if x > y || y.is_nan() { x } else { y })),
    def("fmin(x, y)", |py, a| binary(py, a, |x, y| if x < y || y.is_nan() { x } else { y })),
    def("fmod(x, y)", |py, a| binary(py, a, |x, y| x % y)),
    def("remainder(x, y)", |py, a| binary(py, a, libm::remainder)),
    def("pow(x, y)", |py, a| {
        let (x, y) = pair(py, a)?;
        match x.powf(y) {
            power if power.is_finite() || !x.is_finite() || !y.is_finite() => Ok(power.boxed()),
            power if power.is_nan() || x == 0.0 => Err(domain_error(py)),
            _ => Err(range_error(py)),
        }
    }),
    def("fma(x, y, z)", |py, a| {
        let ((x, y), z) = (pair(py, a)?, py.to_float(a[2])?);
        let result = x.mul_add(y, z);
        if result.is_nan() && ![x, y, z].iter().any(|each| each.is_nan()) {
            raise!(py, ValueError, "invalid operation in fma");
        } else if result.is_infinite() && [x, y, z].iter().all(|each| each.is_finite()) {
            raise!(py, OverflowError, "overflow in fma");
        }
        Ok(result.boxed())
    }),
    def("frexp(x)", |py, a| {
        let (fraction, exponent) = libm::frexp(py.to_float(a[0])?);
        Ok(py.tuple(&[fraction.boxed(), py.int(exponent.into())]))
    }),
    def("ldexp(x, i)", |py, a| {
        let (x, Some(exponent)) = (py.to_float(a[0])?, py.as_integer(a[1])) else {
            raise!(py, TypeError, "Expected an int as second argument to ldexp.");
        };
        match scaled(x, py.slice_bound(exponent)?.unwrap_or_default()) {
            result if result.is_infinite() && x.is_finite() => Err(range_error(py)),
            result => Ok(result.boxed()),
        }
    }),
    def("modf(x)", |py, a| {
        let (fraction, whole) = libm::modf(py.to_float(a[0])?);
        Ok(py.tuple(&[fraction.boxed(), whole.boxed()]))
    }),
    def("isclose(a!, b!; rel_tol, abs_tol)", |py, a| {
        let (x, y) = pair(py, a)?;
        let is_near = is_close(py, a, [x.abs(), y.abs()], (x - y).abs())?;
        Ok(py.bool(x == y || (is_near && x.is_finite() && y.is_finite())))
    }),
    def("nextafter(x, y; steps)", next_after),
    def("ulp(x)", |py, a| {
        let gap = match py.to_float(a[0])?.abs() {
            x if !x.is_finite() => x,
            f64::MAX => f64::MAX - f64::MAX.next_down(),
            x => x.next_up() - x,
        };
        Ok(gap.boxed())
    }),
];
