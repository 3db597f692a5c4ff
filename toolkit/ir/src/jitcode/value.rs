//! The encoding of `Value`: one word that is an object, an integer or a float.
//!
//! ```text
//! top 16 bits   the rest
//! 0             the address of an object
//! 1             an integer that fits 48 bits
//! 2             the address of a heap cell whose second word is a wider integer
//! 3 and up      a float, plus 3 << 48; every NaN is made the same one first
//! ```

/// How far up the tag is.
pub const TAG_SHIFT: u32 = 48;
/// The tag of a small integer.
pub const SMALL: u64 = 1;
/// The tag of a wide integer.
pub const WIDE: u64 = 2;
/// What is added to the bits of a float.
pub const FLOAT_BIAS: u64 = 3 << TAG_SHIFT;
/// The bits below the tag.
pub const PAYLOAD: u64 = (1 << TAG_SHIFT) - 1;
/// The size of a wide integer's cell.
pub const WIDE_SIZE: usize = 16;

/// What a `Value` holds. The jitcode operation `tag` gives these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    /// A reference.
    Object = 0,
    /// An `i64`.
    Int = 1,
    /// An `f64`.
    Float = 2,
}

/// What `word` holds.
#[inline(always)]
pub fn holding(word: u64) -> Holding {
    match word >> TAG_SHIFT {
        0 => Holding::Object,
        SMALL | WIDE => Holding::Int,
        _ => Holding::Float,
    }
}

/// The word for `int`, if it is small.
#[inline(always)]
pub fn from_small(int: i64) -> Option<u64> {
    (int << 16 >> 16 == int).then_some(int as u64 & PAYLOAD | SMALL << TAG_SHIFT)
}

/// The integer in `word`, if that is a small one.
#[inline(always)]
pub fn to_small(word: u64) -> Option<i64> {
    (word >> TAG_SHIFT == SMALL).then_some((word as i64) << 16 >> 16)
}

/// The word for `float`.
#[inline(always)]
pub fn from_float(float: f64) -> u64 {
    if float.is_nan() {
        std::hint::cold_path();
        return f64::NAN.to_bits() + FLOAT_BIAS;
    }
    float.to_bits() + FLOAT_BIAS
}

/// The float in `word`, which must hold one.
#[inline(always)]
pub fn to_float(word: u64) -> f64 {
    f64::from_bits(word.wrapping_sub(FLOAT_BIAS))
}

/// The address that the collector should see in `word`.
#[inline(always)]
pub fn address(word: u64) -> u64 {
    if word >> TAG_SHIFT == WIDE { word & PAYLOAD } else { word }
}
