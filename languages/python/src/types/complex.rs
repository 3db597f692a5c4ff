//! `complex`.

use super::float::{self, shortest};
use super::numbers::{self, Number};
use crate::bytecode::Operator;
use crate::prelude::*;
use crate::protocols::hashing::{hash_float, valid};

#[class]
pub struct Complex {
    base: Obj,
    pub real: f64,
    pub imag: f64,
}

type Parts = (f64, f64);

impl Py<'_> {
    pub fn complex(self, (real, imag): Parts) -> Value {
        self.vm.alloc(Complex { base: self.base(&COMPLEX), real, imag }).boxed()
    }

    /// The real part of a number, and its imaginary part if it has one. Nothing if it is no number.
    pub fn try_complex(self, value: Value) -> Raises<Option<(f64, Option<f64>)>> {
        match self.call_special(value, "__complex__", &[])? {
            Some(result) => match self.view::<Complex>(result) {
                Some(complex) => Ok(Some((complex.real, Some(complex.imag)))),
                None => raise!(
                    self,
                    TypeError,
                    "{}.__complex__() must return a complex, not {}",
                    self.type_name(value),
                    self.type_name(result)
                ),
            },
            None => Ok(self.try_float(value)?.map(|real| (real, None))),
        }
    }
}

fn product(a: Parts, b: Parts) -> Parts {
    (a.0 * b.0 - a.1 * b.1, a.0 * b.1 + a.1 * b.0)
}

/// Dividing by the larger part first keeps what is in between from overflowing.
fn quotient(a: Parts, b: Parts) -> Parts {
    if b.0.abs() >= b.1.abs() {
        let (ratio, scale) = (b.1 / b.0, b.0 + b.1 * (b.1 / b.0));
        ((a.0 + a.1 * ratio) / scale, (a.1 - a.0 * ratio) / scale)
    } else {
        let (ratio, scale) = (b.0 / b.1, b.0 * (b.0 / b.1) + b.1);
        ((a.0 * ratio + a.1) / scale, (a.1 * ratio - a.0) / scale)
    }
}

fn power(py: Py, base: Parts, exponent: Parts) -> Raises<Parts> {
    let is_zero = base == (0.0, 0.0);
    if is_zero && (exponent.0 < 0.0 || exponent.1 != 0.0) {
        raise!(py, ZeroDivisionError, "zero to a negative or complex power");
    }
    let result = if exponent.1 == 0.0 && exponent.0.fract() == 0.0 && exponent.0.abs() <= 100.0 {
        let (count, squares) = (
            exponent.0.abs() as u32,
            std::iter::successors(Some(base), |&square| Some(product(square, square))),
        );
        let whole = squares
            .zip(0..7)
            .filter(|square| count >> square.1 & 1 == 1)
            .fold((1.0, 0.0), |result, square| product(result, square.0));
        if exponent.0 < 0.0 { quotient((1.0, 0.0), whole) } else { whole }
    } else if is_zero {
        (0.0, 0.0)
    } else {
        let (size, angle) = (base.0.hypot(base.1), base.1.atan2(base.0));
        let (length, phase) = (
            size.powf(exponent.0) * (-angle * exponent.1).exp(),
            angle * exponent.0 + if exponent.1 == 0.0 { 0.0 } else { exponent.1 * size.ln() },
        );
        (length * phase.cos(), length * phase.sin())
    };
    if (result.0.is_infinite() || result.1.is_infinite())
        && base.0.is_finite()
        && base.1.is_finite()
    {
        raise!(py, OverflowError, "complex exponentiation");
    }
    Ok(result)
}

/// A real operand has no imaginary part, which is not the same as one of zero.
pub fn calculated(
    py: Py,
    operator: Operator,
    a: (f64, Option<f64>),
    b: (f64, Option<f64>),
) -> Outcome {
    let whole = |parts: (f64, Option<f64>)| (parts.0, parts.1.unwrap_or(0.0));
    Ok(py.complex(match (operator, a.1, b.1) {
        (Operator::Add, ..) => (a.0 + b.0, a.1.unwrap_or(-0.0) + b.1.unwrap_or(-0.0)),
        (Operator::Subtract, ..) => {
            (a.0 - b.0, a.1.map_or(-whole(b).1, |imag| imag - b.1.unwrap_or(0.0)))
        }
        (Operator::Multiply, Some(imag), None) => (a.0 * b.0, imag * b.0),
        (Operator::Multiply, None, Some(imag)) => (a.0 * b.0, a.0 * imag),
        (Operator::Multiply, ..) => product(whole(a), whole(b)),
        (Operator::Divide, ..) if whole(b) == (0.0, 0.0) => {
            raise!(py, ZeroDivisionError, "division by zero")
        }
        (Operator::Divide, Some(imag), None) => (a.0 / b.0, imag / b.0),
        (Operator::Divide, ..) => quotient((a.0, a.1.unwrap_or(-0.0)), whole(b)),
        _ => power(py, whole(a), whole(b))?,
    }))
}

fn parse(text: &str) -> Option<Parts> {
    let text =
        text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).map_or(text, str::trim);
    let Some(body) = text.strip_suffix(['j', 'J']) else { return Some((float::parse(text)?, 0.0)) };
    let split = body
        .rmatch_indices(['+', '-'])
        .map(|found| found.0)
        .find(|&at| !body[..at].ends_with(['e', 'E']))
        .unwrap_or(0);
    let (real, imag) = body.split_at(split);
    let imag = if matches!(imag, "" | "+" | "-") {
        float::parse(&format!("{imag}1"))
    } else {
        float::parse(imag)
    };
    Some((if real.is_empty() { 0.0 } else { float::parse(real)? }, imag?))
}

fn new(py: Py, a: &Args) -> Outcome {
    if let (Some(text), None) = (a.optional(1).and_then(|text| py.view::<Str>(text)), a.optional(2))
    {
        return Ok(py.complex(
            parse(&super::unicode::numeral(text.bytes()))
                .ok_or_else(|| error!(py, ValueError, "complex() arg is a malformed string"))?,
        ));
    }
    let part = |index: usize, name: &str| {
        let wanted = if a.values.len() == 2 {
            "must be a string or a number".into()
        } else {
            format!("'{name}' must be a real number")
        };
        let convert = |value| {
            py.try_complex(value)?.ok_or_else(|| {
                error!(py, TypeError, "complex() argument {wanted}, not {}", py.type_name(value))
            })
        };
        a.optional(index).map(convert).transpose()
    };
    let (first, second) = (part(1, "real")?.unwrap_or((0.0, None)), part(2, "imag")?);
    Ok(py.complex(second.map_or((first.0, first.1.unwrap_or(0.0)), |second| {
        (first.0 - second.1.unwrap_or(0.0), second.0 + first.1.unwrap_or(-0.0))
    })))
}

fn this(a: &Args) -> Parts {
    (a.this::<Complex>().real, a.this::<Complex>().imag)
}

pub static COMPLEX: TypeDef = TypeDef::open(
    "complex",
    &[
        numbers::FIELD,
        numbers::ANY,
        &[
            def("__new__(cls, real=, imag=)", new),
            def("real", |_, a| Ok(this(a).0.boxed())),
            def("imag", |_, a| Ok(this(a).1.boxed())),
            def("conjugate(self)", |py, a| Ok(py.complex((this(a).0, -this(a).1)))),
            def("from_number(cls, number)", |py, a| match py.view::<Str>(a[1]) {
                Some(_) => raise!(py, TypeError, "must be real number, not str"),
                None => py.call(a[0], &[a[1]]),
            }),
            def("__complex__(self)", |_, a| Ok(a[0])),
            def("__neg__(self)", |py, a| Ok(py.complex((-this(a).0, -this(a).1)))),
            def("__abs__(self)", |py, a| match (this(a), this(a).0.hypot(this(a).1)) {
                ((real, imag), f64::INFINITY) if real.is_finite() && imag.is_finite() => {
                    raise!(py, OverflowError, "absolute value too large")
                }
                (_, size) => Ok(size.boxed()),
            }),
            def("__hash__(self)", |py, a| {
                Ok(py.int(valid(
                    hash_float(this(a).0)
                        .wrapping_add(hash_float(this(a).1).wrapping_mul(1_000_003)),
                ) as i64))
            }),
            def("__eq__(self, other)", |py, a| {
                Ok(match Number::of(py, a[1]) {
                    Some(Number::Complex(real, imag)) => py.bool(this(a) == (real, imag)),
                    Some(_) => py.bool(
                        this(a).1 == 0.0
                            && py.holds(
                                crate::bytecode::Comparison::Equal,
                                this(a).0.boxed(),
                                py.plain(a[1]),
                            )?,
                    ),
                    None => py.not_implemented,
                })
            }),
            def("__getnewargs__(self)", |py, a| {
                Ok(py.tuple(&[this(a).0.boxed(), this(a).1.boxed()]))
            }),
            def("__repr__(self)", |py, a| {
                let (real, imag) = (shortest(this(a).0, false), shortest(this(a).1, false));
                Ok(py.str(&if real == "0" {
                    format!("{imag}j")
                } else {
                    format!("({real}{}{imag}j)", if imag.starts_with('-') { "" } else { "+" })
                }))
            }),
        ],
    ],
);
