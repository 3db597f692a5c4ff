//! The one table of scalar operations: name, typing rule, effect and meaning.
//!
//! The annotator types with it. The evaluator, the tracer and the constant folder compute with it.

use crate::Scalar;
use serde::{Deserialize, Serialize};

/// The types that an operation accepts as its first operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Any scalar but `Value`.
    Any,
    /// Integers and `f64`.
    Number,
    /// Signed integers and `f64`.
    Signed,
    /// Integers and `bool`.
    Bits,
    /// Integers.
    Int,
    /// `f64`.
    Float,
    /// `u64`.
    Word,
}

impl Domain {
    /// Whether `ty` is one of these types.
    pub fn contains(self, ty: Scalar) -> bool {
        match self {
            Domain::Any => ty != Scalar::Value,
            Domain::Number => ty.is_int() || ty == Scalar::F64,
            Domain::Signed => ty.is_signed() || ty == Scalar::F64,
            Domain::Bits => ty.is_int() || ty == Scalar::Bool,
            Domain::Int => ty.is_int(),
            Domain::Float => ty == Scalar::F64,
            Domain::Word => ty == Scalar::U64,
        }
    }

    /// These types, in words.
    pub fn describe(self) -> &'static str {
        match self {
            Domain::Any => "scalars",
            Domain::Number => "integers and `f64`",
            Domain::Signed => "signed integers and `f64`",
            Domain::Bits => "integers and `bool`",
            Domain::Int => "integers",
            Domain::Float => "`f64`",
            Domain::Word => "`u64`",
        }
    }
}

macro_rules! prims {
    (|$ty:ident, $a:ident, $b:ident, $x:ident, $y:ident|
     $($variant:ident $name:literal ($arity:literal, $domain:ident) $(-> $result:ident)?:
        $(int $int:expr,)? $(float $float:expr,)?;)*) => {
        /// An operation on scalars. Integer arithmetic wraps.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Prim { $(#[doc = concat!("`", $name, "`")] $variant,)* }

        impl Prim {
            /// Every operation.
            pub const ALL: &[Prim] = &[$(Prim::$variant,)*];

            /// The name in the text IR and in traces.
            pub fn name(self) -> &'static str {
                match self { $(Prim::$variant => $name,)* }
            }

            /// The number of operands. Two have one type, except in a shift.
            pub fn arity(self) -> usize {
                match self { $(Prim::$variant => $arity,)* }
            }

            /// The types that it works on.
            pub fn domain(self) -> Domain {
                match self { $(Prim::$variant => Domain::$domain,)* }
            }

            /// The type of the result, unless that is the type of the first operand.
            pub fn fixed_result(self) -> Option<Scalar> {
                match self { $(Prim::$variant => None$(.or(Some(Scalar::$result)))?,)* }
            }

            /// Applies the operation to canonical operands of type `ty`. The result is `None` if
            /// it [can fail](Prim::can_fail) and does, or if `ty` is outside its domain.
            pub fn eval(self, $ty: Scalar, first: u64, second: u64) -> Option<u64> {
                if $ty == Scalar::F64 {
                    let ($x, $y) = (f64::from_bits(first), f64::from_bits(second));
                    return match self { $($(Prim::$variant => Some($float),)?)* _ => None };
                }
                let ($a, $b) = ($ty.number(first), $ty.number(second));
                let exact: i128 = match self { $($(Prim::$variant => $int,)?)* _ => return None };
                Some(self.fixed_result().unwrap_or($ty).wrap(exact as u64))
            }
        }
    };
}

prims! { |ty, a, b, x, y|
    Add "add" (2, Number): int a + b, float (x + y).to_bits(),;
    Sub "sub" (2, Number): int a - b, float (x - y).to_bits(),;
    Mul "mul" (2, Number): int a.wrapping_mul(b), float (x * y).to_bits(),;
    Div "div" (2, Number): int quotient(ty, a, b)?, float (x / y).to_bits(),;
    Rem "rem" (2, Number): int a - quotient(ty, a, b)? * b, float (x % y).to_bits(),;
    Neg "neg" (1, Signed): int -a, float (-x).to_bits(),;
    And "and" (2, Bits): int a & b,;
    Or "or" (2, Bits): int a | b,;
    Xor "xor" (2, Bits): int a ^ b,;
    Not "not" (1, Bits): int if ty == Scalar::Bool { a ^ 1 } else { !a },;
    Shl "shl" (2, Int): int a << (b as u32 % ty.bits()),;
    Shr "shr" (2, Int): int a >> (b as u32 % ty.bits()),;
    Eq "eq" (2, Any) -> Bool: int (a == b).into(), float (x == y).into(),;
    Ne "ne" (2, Any) -> Bool: int (a != b).into(), float (x != y).into(),;
    Lt "lt" (2, Any) -> Bool: int (a < b).into(), float (x < y).into(),;
    Le "le" (2, Any) -> Bool: int (a <= b).into(), float (x <= y).into(),;
    Gt "gt" (2, Any) -> Bool: int (a > b).into(), float (x > y).into(),;
    Ge "ge" (2, Any) -> Bool: int (a >= b).into(), float (x >= y).into(),;
    AddOverflows "add_overflows" (2, Int) -> Bool: int outside(ty, a + b).into(),;
    SubOverflows "sub_overflows" (2, Int) -> Bool: int outside(ty, a - b).into(),;
    MulOverflows "mul_overflows" (2, Int) -> Bool: int outside(ty, a.saturating_mul(b)).into(),;
    DivOverflows "div_overflows" (2, Int) -> Bool: int (b != 0 && outside(ty, a / b)).into(),;
    CountOnes "count_ones" (1, Int) -> U32: int ((a as u64) << (64 - ty.bits())).count_ones().into(),;
    LeadingZeros "leading_zeros" (1, Int) -> U32:
        int ((a as u64) << (64 - ty.bits())).leading_zeros().min(ty.bits()).into(),;
    TrailingZeros "trailing_zeros" (1, Int) -> U32: int a.trailing_zeros().min(ty.bits()).into(),;
    Abs "abs" (1, Float): float x.abs().to_bits(),;
    Sqrt "sqrt" (1, Float): float x.sqrt().to_bits(),;
    Floor "floor" (1, Float): float x.floor().to_bits(),;
    Ceil "ceil" (1, Float): float x.ceil().to_bits(),;
    Trunc "trunc" (1, Float): float x.trunc().to_bits(),;
    ToBits "to_bits" (1, Float) -> U64: float x.to_bits(),;
    FromBits "from_bits" (1, Word) -> F64: int a,;
}

fn outside(ty: Scalar, exact: i128) -> bool {
    let (min, max) = ty.limits();
    exact < min || exact > max
}

fn quotient(ty: Scalar, a: i128, b: i128) -> Option<i128> {
    a.checked_div(b).filter(|&exact| !outside(ty, exact))
}

impl Prim {
    /// The operation with this name.
    pub fn parse(name: &str) -> Option<Prim> {
        Prim::ALL.iter().copied().find(|prim| prim.name() == name)
    }

    /// The only effect that an operation has: integer division panics on zero and on overflow.
    pub fn can_fail(self, ty: Scalar) -> bool {
        matches!(self, Prim::Div | Prim::Rem) && ty != Scalar::F64
    }

    /// The operation whose overflow this one tests for.
    pub fn checks(self) -> Option<Prim> {
        match self {
            Prim::AddOverflows => Some(Prim::Add),
            Prim::SubOverflows => Some(Prim::Sub),
            Prim::MulOverflows => Some(Prim::Mul),
            _ => None,
        }
    }

    /// Whether the second operand is a count, of any integer type, taken modulo the width.
    pub fn is_shift(self) -> bool {
        matches!(self, Prim::Shl | Prim::Shr)
    }

    /// Whether the order of the operands is immaterial.
    pub fn commutes(self) -> bool {
        use Prim::*;
        matches!(self, Add | Mul | And | Or | Xor | Eq | Ne | AddOverflows | MulOverflows)
    }
}
