//! `float`.

use super::int::{self, without_underscores};
use super::{complex, numbers, object, unicode};
use crate::bytecode::Operator;
use crate::library::integer;
use crate::prelude::*;
use dashu_int::IBig;

/// `//`, `%` or `**`, unless the result is an error or a complex number.
#[native]
#[elidable]
pub fn ordinary_result(operator: Operator, a: f64, b: f64) -> Option<f64> {
    match operator {
        Operator::Power => {
            Some(a.powf(b)).filter(|power| power.is_finite() || !a.is_finite() || !b.is_finite())
        }
        Operator::FloorDivide | Operator::Remainder if b != 0.0 => {
            let rest = a % b;
            let wraps = rest != 0.0 && (rest < 0.0) != (b < 0.0);
            if operator == Operator::Remainder {
                return Some(if wraps {
                    rest + b
                } else if rest == 0.0 {
                    0.0_f64.copysign(b)
                } else {
                    rest
                });
            }
            let quotient = (a - rest) / b - f64::from(u8::from(wraps));
            Some(if quotient == 0.0 {
                0.0_f64.copysign(a / b)
            } else {
                quotient.floor() + f64::from(u8::from(quotient - quotient.floor() > 0.5))
            })
        }
        _ => None,
    }
}

pub fn calculated(py: Py, operator: Operator, a: f64, b: f64) -> Outcome {
    Ok(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b != 0.0 => a / b,
        _ if let Some(result) = ordinary_result(operator, a, b) => result,
        Operator::Power if a == 0.0 => raise!(py, ZeroDivisionError, "zero to a negative power"),
        Operator::Power if a < 0.0 && b.fract() != 0.0 => {
            return complex::calculated(py, operator, (a, Some(0.0)), (b, None));
        }
        Operator::Power => {
            return Err(py.exception(
                &super::exceptions::OverflowError,
                &[py.int(34), py.str("Numerical result out of range")],
            ));
        }
        _ => raise!(py, ZeroDivisionError, "division by zero"),
    }
    .boxed())
}

/// `float * 2 ** exponent`.
pub fn scaled(float: f64, exponent: i64) -> f64 {
    libm::scalbn(float, exponent.clamp(-5000, 5000) as i32)
}

/// The digits of a finite magnitude, and the power of ten of the first. With no `precision` they are the
/// fewest that read back the same.
pub fn decimal_digits(magnitude: f64, precision: Option<usize>) -> (String, i32) {
    let Some(precision) = precision else { return shortest_digits(magnitude) };
    let text = format!("{magnitude:.precision$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.replace('.', ""), exponent.parse().unwrap_or_default())
}

/// Rust's own formatting rounds an exact tie up, and Python's to even.
fn shortest_digits(magnitude: f64) -> (String, i32) {
    if magnitude == 0.0 {
        return ("0".into(), 0);
    }
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format_finite(magnitude);
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = [whole, fraction].concat();
    let zeros = digits.len() - digits.trim_start_matches('0').len();
    digits.truncate(digits.trim_end_matches('0').len());
    digits.drain(..zeros);
    (digits, exponent.parse::<i32>().unwrap_or_default() + whole.len() as i32 - 1 - zeros as i32)
}

/// Digits with an exponent if that is below -4 or at least `limit`, and without one if not.
pub fn lay_out(digits: &str, exponent: i32, limit: i32, keeps_point: bool) -> String {
    let point = |rest: &str| if rest.is_empty() && !keeps_point { "" } else { "." };
    match exponent {
        _ if exponent < -4 || exponent >= limit => {
            format!("{}{}{}e{exponent:+03}", &digits[..1], point(&digits[1..]), &digits[1..])
        }
        ..0 => ["0.", &"0".repeat(-exponent as usize - 1), digits].concat(),
        _ => {
            let (whole, rest) = digits.split_at(digits.len().min(exponent as usize + 1));
            [whole, &"0".repeat(exponent as usize + 1 - whole.len()), point(rest), rest].concat()
        }
    }
}

/// Its shortest text, which ends in `.0` if it `is_marked` and would else look like an integer.
pub fn shortest(float: f64, is_marked: bool) -> String {
    if !float.is_finite() {
        return if float.is_nan() { "nan".into() } else { float.to_string() };
    } else if float == 0.0 || (1e-4..1e16).contains(&float.abs()) {
        let mut buffer = ryu::Buffer::new();
        let text = buffer.format_finite(float);
        return text.strip_suffix(".0").filter(|_| !is_marked).unwrap_or(text).into();
    }
    let (digits, exponent) = decimal_digits(float.abs(), None);
    [if float < 0.0 { "-" } else { "" }, &lay_out(&digits, exponent, 16, false)].concat()
}

pub fn parse(text: &str) -> Option<f64> {
    if text.contains('_') {
        without_underscores(text, u8::is_ascii_digit)?.parse().ok()
    } else {
        text.parse().ok()
    }
}

fn new(py: Py, a: &Args) -> Outcome {
    let Some(source) = a.optional(1) else { return Ok(0.0.boxed()) };
    if !source.is::<Str>()
        && let Some(float) = py.try_float(source)?
    {
        return Ok(float.boxed());
    }
    match super::text::Text::of(py, source)?.map(|text| parse(&unicode::numeral(&text))) {
        Some(Some(float)) => Ok(float.boxed()),
        Some(None) => {
            raise!(py, ValueError, "could not convert string to float: {}", py.show(source)?)
        }
        None => raise!(
            py,
            TypeError,
            "float() argument must be a string or a real number, not '{}'",
            py.type_name(source)
        ),
    }
}

fn round(py: Py, a: &Args) -> Outcome {
    let Some(places) = a.given(py, 1) else { return py.truncated(this(a).round_ties_even()) };
    let (float, places) = (this(a), py.slice_bound(py.to_integer(places)?)?.unwrap_or_default());
    let rounded = match places {
        _ if !float.is_finite() || places > 340 => return Ok(a[0]),
        0.. => format!("{float:.*}", places as usize).parse().ok(),
        _ => {
            // One more digit, which is not 0 if there is a fraction, keeps that from making a tie.
            let tenfold =
                int::digits(py.truncated(float.abs())?) * 10 + u8::from(float.fract() != 0.0);
            integer::to_float(
                py.big(int::round_off(tenfold, places.unsigned_abs() as usize + 1) / 10),
            )
        }
    };
    Ok(rounded
        .filter(|rounded| rounded.is_finite())
        .ok_or_else(|| error!(py, OverflowError, "rounded value too large to represent"))?
        .copysign(float)
        .boxed())
}

fn to_hex(float: f64) -> String {
    let (sign, biased, fraction) = (
        if float.is_sign_negative() { "-" } else { "" },
        (float.to_bits() >> 52 & 0x7ff) as i64,
        float.to_bits() & ((1 << 52) - 1),
    );
    match (biased, fraction) {
        (0x7ff, _) => shortest(float, true),
        (0, 0) => format!("{sign}0x0.0p+0"),
        _ => format!("{sign}0x{}.{fraction:013x}p{:+}", biased.min(1), biased.max(1) - 1023),
    }
}

/// The inner `None` is for a number that is too large.
fn from_hex(text: &str) -> Option<Option<f64>> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(unsigned, "inf" | "infinity" | "nan") {
        return Some(text.parse().ok());
    }
    let body = unsigned.strip_prefix("0x").unwrap_or(unsigned);
    let (mantissa, exponent) = body.split_once('p').unwrap_or((body, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = Some([whole, fraction].concat())
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let (int, exponent) = (
        IBig::from_str_radix(&digits, 16).ok()?,
        exponent.parse::<i64>().ok()?.clamp(-1 << 20, 1 << 20) - 4 * fraction.len() as i64,
    );
    let magnitude =
        int::ratio(&(int << exponent.max(0) as usize), &(IBig::ONE << (-exponent).max(0) as usize));
    Some(magnitude.map(|magnitude| if text.starts_with('-') { -magnitude } else { magnitude }))
}

fn this(a: &Args) -> f64 {
    a[0].as_float().unwrap_or_default()
}

fn as_class(py: Py, class: Value, float: f64) -> Outcome {
    py.call(class, &[float.boxed()])
}

pub static FLOAT: TypeDef = TypeDef::open(
    "float",
    &[
        numbers::FIELD,
        numbers::FLOORING,
        numbers::ANY,
        numbers::REAL,
        numbers::ORDER,
        object::BY_VALUE,
        &[
            def("__new__(cls, x?)", new).inlined(Intrinsic::Float),
            def("__repr__(self)", |py, a| Ok(py.str(&shortest(this(a), true)))),
            def("__neg__(self)", |_, a| Ok((-this(a)).boxed())),
            def("__abs__(self)", |_, a| Ok(this(a).abs().boxed())),
            def("__int__(self)", |py, a| py.truncated(this(a))),
            def("__trunc__(self)", |py, a| py.truncated(this(a))),
            def("__floor__(self)", |py, a| py.truncated(this(a).floor())),
            def("__ceil__(self)", |py, a| py.truncated(this(a).ceil())),
            def("__round__(self, digits?)", round),
            def("imag", |_, _| Ok(0.0.boxed())),
            def("is_integer(self)", |py, a| Ok(py.bool(this(a).fract() == 0.0))),
            def("hex(self)", |py, a| Ok(py.str(&to_hex(this(a))))),
            def("from_number(cls, number)", |py, a| as_class(py, a[0], py.to_float(a[1])?)),
            def("fromhex(cls, text)", |py, a| {
                match from_hex(&a.text(py, 1)?.lossy().trim().to_ascii_lowercase()) {
                    Some(Some(float)) => as_class(py, a[0], float),
                    Some(None) => raise!(
                        py,
                        OverflowError,
                        "hexadecimal value too large to represent as a float"
                    ),
                    None => raise!(py, ValueError, "invalid hexadecimal floating-point string"),
                }
            }),
            def("as_integer_ratio(self)", |py, a| {
                if this(a).is_nan() {
                    raise!(py, ValueError, "cannot convert NaN to integer ratio");
                } else if this(a).is_infinite() {
                    raise!(py, OverflowError, "cannot convert Infinity to integer ratio");
                }
                let (fraction, exponent) = libm::frexp(this(a));
                let mantissa = scaled(fraction, 53) as i64;
                let zeros = if mantissa == 0 { 53 } else { mantissa.trailing_zeros() as i32 };
                let (top, exponent) = (IBig::from(mantissa >> zeros), exponent - 53 + zeros);
                Ok(py.tuple(&[
                    py.big(top << exponent.max(0) as usize),
                    py.big(IBig::ONE << (-exponent).max(0) as usize),
                ]))
            }),
        ],
    ],
);
