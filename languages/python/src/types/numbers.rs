//! The arithmetic that `int`, `float` and `complex` share, and the errors of operators.

use super::complex::{self, Complex};
use super::{float, int};
use crate::bytecode::{Comparison, Operator};
use crate::library::integer::{Operation, calculate, is_integer};
use crate::prelude::*;
use crate::protocols::hashing::{comparisons, quick_comparison};

/// The result for two plain integers of any size, unless there is an error or much work to it.
#[native]
pub fn of_integers(vm: &Allocator, operator: Operator, a: Value, b: Value) -> Option<Value> {
    let operation = match operator {
        _ if !is_integer(a) || !is_integer(b) => return None,
        Operator::Add => Operation::Add,
        Operator::Subtract => Operation::Subtract,
        Operator::Multiply => Operation::Multiply,
        Operator::FloorDivide => Operation::Divide,
        Operator::Remainder => Operation::Remainder,
        _ => return int::of_bits(vm, operator, a, b),
    };
    calculate(vm, operation, a, b)
}

/// A number of the lowest kind that it fits.
#[derive(Clone, Copy)]
pub enum Number {
    Int(Value),
    Float(f64),
    Complex(f64, f64),
}

impl Number {
    pub fn of(py: Py, value: Value) -> Option<Number> {
        let complex =
            || py.view::<Complex>(value).map(|complex| Number::Complex(complex.real, complex.imag));
        py.as_integer(value)
            .map(Number::Int)
            .or_else(|| py.plain(value).as_float().map(Number::Float))
            .or_else(complex)
    }

    fn rank(self) -> u8 {
        match self {
            Number::Int(_) => 0,
            Number::Float(_) => 1,
            Number::Complex(..) => 2,
        }
    }

    /// Its real part, and its imaginary part if it has one.
    pub fn parts(self, py: Py) -> Raises<(f64, Option<f64>)> {
        Ok(match self {
            Number::Int(int) => (py.int_to_float(int)?, None),
            Number::Float(float) => (float, None),
            Number::Complex(real, imag) => (real, Some(imag)),
        })
    }
}

/// `self` and the other operand in the order of the operation, if the class of `self` deals with both.
fn operands(py: Py, a: &Args) -> Option<(Number, Number)> {
    let (own, other) = (Number::of(py, a[0])?, Number::of(py, a[1])?);
    let is_reflected = a.builtin.def.starts_with("__r") && !a.builtin.def.starts_with("__rshift");
    (other.rank() <= own.rank()).then_some(if is_reflected { (other, own) } else { (own, other) })
}

fn calculated(py: Py, operator: Operator, a: Number, b: Number) -> Outcome {
    match (a, b) {
        (Number::Int(a), Number::Int(b)) => int::calculated(py, operator, a, b),
        (Number::Complex(..), _) | (_, Number::Complex(..)) => {
            complex::calculated(py, operator, a.parts(py)?, b.parts(py)?)
        }
        _ => float::calculated(py, operator, a.parts(py)?.0, b.parts(py)?.0),
    }
}

pub fn binary(py: Py, a: &Args, operator: Operator) -> Outcome {
    operands(py, a).map_or(Ok(py.not_implemented), |(a, b)| calculated(py, operator, a, b))
}

fn power(py: Py, a: &Args) -> Outcome {
    match (operands(py, a), a.given(py, 2).map(|modulus| py.as_integer(modulus))) {
        (Some((Number::Int(base), Number::Int(exponent))), Some(Some(modulus))) => {
            int::modular_power(py, base, exponent, modulus)
        }
        (Some((Number::Complex(..), _)), Some(_)) => raise!(py, ValueError, "complex modulo"),
        (Some(_), Some(_)) => raise!(
            py,
            TypeError,
            "pow() 3rd argument not allowed unless all arguments are integers"
        ),
        _ => binary(py, a, Operator::Power),
    }
}

fn divide_with_rest(py: Py, a: &Args) -> Outcome {
    let Some((a, b)) = operands(py, a) else { return Ok(py.not_implemented) };
    Ok(py.tuple(&[
        calculated(py, Operator::FloorDivide, a, b)?,
        calculated(py, Operator::Remainder, a, b)?,
    ]))
}

/// The methods of a binary operator, from a function that takes the arguments and the operator.
macro_rules! operators {
    ($apply:expr; $($name:literal $operator:ident),+) => {
        &[$(
            def(concat!("__", $name, "__(self, other)"), |py, a| $apply(py, a, Operator::$operator)),
            def(concat!("__r", $name, "__(self, other)"), |py, a| $apply(py, a, Operator::$operator)),
        )+]
    };
}
pub(crate) use operators;

pub const FIELD: &[Def] =
    operators!(binary; "add" Add, "sub" Subtract, "mul" Multiply, "truediv" Divide);
pub const FLOORING: &[Def] = operators!(binary; "floordiv" FloorDivide, "mod" Remainder);

pub const ANY: &[Def] = &[
    def("__pow__(self, exponent, modulus?)", power),
    def("__rpow__(self, base, modulus?)", power),
    def("__pos__(self)", |_, a| Ok(a[0])),
    def("__bool__(self)", |py, a| Ok(py.bool(!py.equal(a[0], py.int(0))?))),
    def("__format__(self, spec)", |py, a| {
        Ok(super::format::format_number(py, a.original(), a.text(py, 1)?)?.boxed())
    }),
];

pub const REAL: &[Def] = &[
    def("__divmod__(self, other)", divide_with_rest),
    def("__rdivmod__(self, other)", divide_with_rest),
    def("__float__(self)", |py, a| {
        Ok(a[0].as_float().map_or_else(|| py.int_to_float(a[0]), Ok)?.boxed())
    }),
    def("real", |_, a| Ok(a[0])),
    def("conjugate(self)", |_, a| Ok(a[0])),
];

pub const ORDER: &[Def] = comparisons!(|py: Py, comparison, this, other| {
    let is_known = Number::of(py, this)
        .zip(Number::of(py, other))
        .is_some_and(|(own, other)| other.rank() <= own.rank());
    Ok(quick_comparison(py.space(), comparison, this, py.plain(other))
        .filter(|_| is_known)
        .map_or(py.not_implemented, |holds| py.bool(holds)))
});

#[native]
#[cold]
pub fn unsupported(
    vm: &Vm,
    cx: Cx,
    operator: Operator,
    in_place: bool,
    a: Value,
    b: Value,
) -> Raised {
    let py = Py::new(vm, &cx);
    let (left, right, built_in) =
        (py.type_name(a), py.type_name(b), |value: Value| py.type_of(value).built_in.name);
    let is_sequence = |value: Value| {
        matches!(
            built_in(value),
            "list" | "tuple" | "str" | "bytes" | "bytearray" | "collections.deque" | "array.array"
        )
    };
    match operator {
        Operator::Add if matches!(built_in(a), "bytes" | "bytearray") => {
            error!(py, TypeError, "can't concat {right} to {left}")
        }
        Operator::Add if is_sequence(a) => {
            error!(py, TypeError, "can only concatenate {0} (not \"{right}\") to {0}", built_in(a))
        }
        Operator::Multiply if is_sequence(a) || is_sequence(b) => {
            error!(
                py,
                TypeError,
                "can't multiply sequence by non-int of type '{}'",
                if is_sequence(a) { right } else { left }
            )
        }
        _ => {
            let ending = if in_place {
                "="
            } else if operator == Operator::Power {
                " or pow()"
            } else {
                ""
            };
            error!(
                py,
                TypeError,
                "unsupported operand type(s) for {}{ending}: '{left}' and '{right}'",
                operator.symbol()
            )
        }
    }
}

#[native]
#[cold]
pub fn unordered(vm: &Vm, cx: Cx, comparison: Comparison, a: Value, b: Value) -> Raised {
    let py = Py::new(vm, &cx);
    error!(
        py,
        TypeError,
        "'{}' not supported between instances of '{}' and '{}'",
        comparison.symbol(),
        py.type_name(a),
        py.type_name(b)
    )
}
