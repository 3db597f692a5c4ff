//! Scalar types and their representation.
//!
//! Every scalar travels as one `u64` in *canonical form*: integers are sign- or zero-extended
//! according to their type, `bool` is 0 or 1, and `f64` is its bits.

use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! scalars {
    ($($variant:ident = $name:literal, $bytes:literal;)*) => {
        /// A type whose values fit one machine word.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Scalar { $(#[doc = concat!("`", $name, "`")] $variant,)* }

        impl Scalar {
            /// Every scalar type.
            pub const ALL: &[Scalar] = &[$(Scalar::$variant,)*];

            /// The name that Rust and the text IR use.
            pub const fn name(self) -> &'static str {
                match self { $(Scalar::$variant => $name,)* }
            }

            /// The size in memory, which is also the alignment.
            pub const fn bytes(self) -> u32 {
                match self { $(Scalar::$variant => $bytes,)* }
            }
        }
    };
}

scalars! {
    Bool = "bool", 1;
    Char = "char", 4;
    I8 = "i8", 1;
    I16 = "i16", 2;
    I32 = "i32", 4;
    I64 = "i64", 8;
    Isize = "isize", 8;
    U8 = "u8", 1;
    U16 = "u16", 2;
    U32 = "u32", 4;
    U64 = "u64", 8;
    Usize = "usize", 8;
    F64 = "f64", 8;
    Value = "Value", 8;
}

impl Scalar {
    /// The type with this name.
    pub fn parse(name: &str) -> Option<Scalar> {
        Scalar::ALL.iter().copied().find(|scalar| scalar.name() == name)
    }

    /// Whether this is an integer type.
    pub fn is_int(self) -> bool {
        !matches!(self, Scalar::Bool | Scalar::Char | Scalar::F64 | Scalar::Value)
    }

    /// Whether this is a signed integer type.
    pub fn is_signed(self) -> bool {
        matches!(self, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 | Scalar::Isize)
    }

    /// The width in bits.
    pub fn bits(self) -> u32 {
        self.bytes() * 8
    }

    /// The least and greatest value of a type other than `f64`.
    pub fn limits(self) -> (i128, i128) {
        match self {
            Scalar::Bool => (0, 1),
            Scalar::Char => (0, char::MAX as i128),
            _ if self.is_signed() => (-(1 << (self.bits() - 1)), (1 << (self.bits() - 1)) - 1),
            _ => (0, (1 << self.bits()) - 1),
        }
    }

    /// The canonical form of the low bits of `word`.
    pub fn wrap(self, word: u64) -> u64 {
        let spare = 64 - self.bits();
        if self.is_signed() {
            ((word << spare) as i64 >> spare) as u64
        } else {
            word << spare >> spare
        }
    }

    /// The number that a canonical integer stands for.
    pub fn number(self, word: u64) -> i128 {
        if self.is_signed() { (word as i64).into() } else { word.into() }
    }

    /// Whether `as` converts from this type to `to`.
    pub fn converts_to(self, to: Scalar) -> bool {
        match to {
            _ if self == Scalar::Value => false,
            _ if to == self || to.is_int() => true,
            Scalar::F64 => self.is_int(),
            Scalar::Char => self == Scalar::U8,
            _ => false,
        }
    }

    /// Converts like Rust's `as`: integers wrap, and floats saturate.
    pub fn convert(self, to: Scalar, word: u64) -> u64 {
        match (self, to) {
            (Scalar::F64, Scalar::F64) => word,
            (Scalar::F64, _) => {
                let (min, max) = to.limits();
                (f64::from_bits(word) as i128).clamp(min, max) as u64
            }
            (_, Scalar::F64) => (self.number(word) as f64).to_bits(),
            _ => to.wrap(word),
        }
    }

    /// A canonical word as Rust would print it.
    pub fn show(self, word: u64) -> String {
        match self {
            Scalar::Bool => (word != 0).to_string(),
            Scalar::F64 => format!("{:?}", f64::from_bits(word)),
            _ => self.number(word).to_string(),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
