//! What `#[flow]` turns Rust's arithmetic operators into. They wrap in every profile, as jitcode does.

/// A number that flow code can compute with.
pub trait Number: Copy {
    /// `self + other`
    fn plus(self, other: Self) -> Self;
    /// `self - other`
    fn minus(self, other: Self) -> Self;
    /// `self * other`
    fn times(self, other: Self) -> Self;
    /// `-self`
    fn negated(self) -> Self;
}

/// An integer that flow code can shift, or shift by.
pub trait Integer: Number {
    /// Its low 32 bits.
    fn count(self) -> u32;
    /// `self << count`
    fn left(self, count: u32) -> Self;
    /// `self >> count`
    fn right(self, count: u32) -> Self;
}

/// A number or a reference to one, both of which Rust's operators take.
pub trait Operand<T> {
    /// The number.
    fn number(self) -> T;
}

impl<T: Number> Operand<T> for T {
    #[inline(always)]
    fn number(self) -> T {
        self
    }
}

impl<T: Number> Operand<T> for &T {
    #[inline(always)]
    fn number(self) -> T {
        *self
    }
}

macro_rules! methods {
    ($($name:ident($($param:ident: $ty:ty),*) -> $result:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name(self, $($param: $ty),*) -> $result { $body(self, $($param),*) })*
    };
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl Number for $ty {
            methods! {
                plus(other: Self) -> Self = Self::wrapping_add;
                minus(other: Self) -> Self = Self::wrapping_sub;
                times(other: Self) -> Self = Self::wrapping_mul;
                negated() -> Self = Self::wrapping_neg;
            }
        }

        impl Integer for $ty {
            methods! {
                count() -> u32 = |count| count as u32;
                left(count: u32) -> Self = Self::wrapping_shl;
                right(count: u32) -> Self = Self::wrapping_shr;
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl Number for f64 {
    methods! {
        plus(other: Self) -> Self = std::ops::Add::add;
        minus(other: Self) -> Self = std::ops::Sub::sub;
        times(other: Self) -> Self = std::ops::Mul::mul;
        negated() -> Self = std::ops::Neg::neg;
    }
}

macro_rules! operators {
    ($($name:ident $assign:ident [$($generics:tt)*] $right:ty, |$a:ident, $b:ident| $body:expr;)*) => {$(
        #[doc = concat!("`", stringify!($name), "`, wrapping.")]
        #[inline(always)]
        pub fn $name<$($generics)*>($a: impl Operand<T>, $b: impl Operand<$right>) -> T {
            let ($a, $b) = ($a.number(), $b.number());
            $body
        }

        /// Its assigning form. The right operand comes first, since Rust evaluates it first.
        #[inline(always)]
        pub fn $assign<$($generics)*>(right: impl Operand<$right>, place: &mut T) {
            *place = $name(*place, right);
        }
    )*};
}

operators! {
    add add_assign [T: Number] T, |a, b| a.plus(b);
    sub sub_assign [T: Number] T, |a, b| a.minus(b);
    mul mul_assign [T: Number] T, |a, b| a.times(b);
    shl shl_assign [T: Integer, C: Integer] C, |a, b| a.left(b.count());
    shr shr_assign [T: Integer, C: Integer] C, |a, b| a.right(b.count());
}

/// `neg`, wrapping.
#[inline(always)]
pub fn neg<T: Number + std::ops::Neg>(value: impl Operand<T>) -> T {
    value.number().negated()
}
