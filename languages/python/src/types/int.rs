//! `int` and `bool`.

use super::numbers::{self, binary, operators};
use super::{object, unicode};
use crate::bytecode::Operator;
use crate::library::integer::{self, normalised, with_digits};
use crate::prelude::*;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, DivRem, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// A shift by more is checked against the limit on memory.
const SHORT_SHIFT: i64 = 1 << 20;
/// A modular power takes long if the bits of its exponent times those of its modulus are more.
const LONG_POWER: usize = 1 << 28;

/// The number that a plain integer is.
pub fn digits(int: Value) -> IBig {
    with_digits(int, |digits| Some(digits.clone())).unwrap_or_default()
}

/// With its sign and its prefix, in the base that `kind` is the letter of.
pub fn in_base(int: Value, kind: u8) -> Vec<u8> {
    let bits = [(b'b', 1), (b'o', 3)].iter().find(|base| base.0 == kind).map_or(4, |base| base.1);
    let write = |int: &IBig| {
        let words = int.as_sign_words().1;
        let size = words.len() * 64 - words.last().map_or(0, |top| top.leading_zeros() as usize);
        let count = size.div_ceil(bits).max(1);
        let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
        let digit = |place: usize| {
            let (index, shift) = (place * bits / 64, place * bits % 64);
            let wide = if bits == 3 { word(index) | word(index + 1) << 64 } else { word(index) };
            b"0123456789abcdef"[(wide >> shift) as usize & ((1 << bits) - 1) & 15]
        };
        let mut out = Vec::with_capacity(count + 3);
        out.extend_from_slice(&[b'-', b'0', kind][usize::from(*int >= IBig::ZERO)..]);
        out.extend((0..count).rev().map(digit));
        Some(out)
    };
    with_digits(int, write).unwrap_or_default()
}

pub fn is_negative(int: Value) -> bool {
    with_digits(int, |digits| Some(*digits < IBig::ZERO)).unwrap_or_default()
}

fn bit_length(int: Value) -> usize {
    int.as_int().map_or_else(
        || digits(int).unsigned_abs().bit_len(),
        |int| 64 - int.unsigned_abs().leading_zeros() as usize,
    )
}

impl Py<'_> {
    pub fn big(self, int: impl Into<IBig>) -> Value {
        normalised(self.vm, int.into())
    }

    /// The whole part of a float.
    pub fn truncated(self, float: f64) -> Outcome {
        match integer::from_float(self.vm, float) {
            Some(int) => Ok(int),
            None if float.is_nan() => {
                raise!(self, ValueError, "cannot convert float NaN to integer")
            }
            None => raise!(self, OverflowError, "cannot convert float infinity to integer"),
        }
    }
}

pub fn of_bits(vm: &Allocator, operator: Operator, a: Value, b: Value) -> Option<Value> {
    let shift =
        b.as_int().filter(|count| (0..SHORT_SHIFT).contains(count)).map(|count| count as usize);
    if let (Operator::Power, Some(base), Some(exponent)) = (operator, a.as_int(), shift) {
        return Some(Value::from_int(vm, base.checked_pow(exponent as u32)?));
    }
    let result = with_digits(a, |a| {
        with_digits(b, |b| match operator {
            Operator::And => Some(a & b),
            Operator::Or => Some(a | b),
            Operator::Xor => Some(a ^ b),
            Operator::ShiftLeft => Some(a << shift?),
            Operator::ShiftRight => Some(a >> shift?),
            _ => None,
        })
    });
    Some(normalised(vm, result?))
}

pub fn calculated(py: Py, operator: Operator, a: Value, b: Value) -> Outcome {
    if let Some(result) = numbers::of_integers(py.vm, operator, a, b) {
        return Ok(result);
    }
    let count = b.as_int().map_or(usize::MAX, |count| count as usize);
    Ok(match operator {
        Operator::ShiftLeft | Operator::ShiftRight if is_negative(b) => {
            raise!(py, ValueError, "negative shift count")
        }
        Operator::ShiftRight => py.big(digits(a) >> count.min(bit_length(a))),
        Operator::ShiftLeft if a.as_int() == Some(0) => a,
        Operator::ShiftLeft if b.as_int().is_none() => {
            raise!(py, OverflowError, "too many digits in integer")
        }
        Operator::ShiftLeft => py.big(digits(a) << (py.affordable(count / 8, 1).map(|_| count)?)),
        Operator::Power if is_negative(b) => {
            super::float::calculated(py, operator, py.int_to_float(a)?, py.int_to_float(b)?)?
        }
        Operator::Power if bit_length(a) <= 1 => {
            py.big(digits(a).pow(2 - usize::from(digits(b).bit(0))))
        }
        Operator::Power => {
            py.affordable(count / 8, bit_length(a) - 1)?;
            py.big(digits(a).pow(count))
        }
        Operator::Divide if b.as_int() != Some(0) => ratio(&digits(a), &digits(b))
            .ok_or_else(|| {
                error!(py, OverflowError, "integer division result too large for a float")
            })?
            .boxed(),
        _ => raise!(py, ZeroDivisionError, "division by zero"),
    })
}

/// The float that is nearest to `a / b`, unless that is beyond all floats.
pub fn ratio(a: &IBig, b: &IBig) -> Option<f64> {
    let (top, bottom) = (a.unsigned_abs(), b.unsigned_abs());
    // The quotient gets two or three bits more than a float has, and its last one says whether it is inexact.
    let scale = (top.bit_len() as i64 - bottom.bit_len() as i64).max(-1021) - 55;
    let (quotient, rest) = if scale < 0 {
        (top << -scale as usize).div_rem(bottom)
    } else {
        top.div_rem(bottom << scale as usize)
    };
    let quotient = u64::try_from(quotient).ok()? | u64::from(!rest.is_zero());
    let half = 1 << ((64 - i64::from(quotient.leading_zeros())).max(-1021 - scale).max(55) - 54);
    let rounded = if quotient & half != 0 && quotient & (3 * half - 1) != 0 {
        quotient + half
    } else {
        quotient
    } & !(2 * half - 1);
    let magnitude = super::float::scaled(rounded as f64, scale);
    magnitude.is_finite().then(|| if a.sign() == b.sign() { magnitude } else { -magnitude })
}

pub fn modular_power(py: Py, base: Value, exponent: Value, modulus: Value) -> Outcome {
    if let (Some(base), Some(exponent @ 0..), Some(modulus @ 1..)) =
        (base.as_int(), exponent.as_int(), modulus.as_int())
    {
        let (base, times) = (base.rem_euclid(modulus) as u64, |a: u64, b: u64| {
            (u128::from(a) * u128::from(b) % modulus as u128) as u64
        });
        let bits = (0..64 - exponent.leading_zeros()).rev();
        return Ok(py.int(bits.fold(times(1, 1), |power, bit| {
            if exponent >> bit & 1 == 1 {
                times(times(power, power), base)
            } else {
                times(power, power)
            }
        }) as i64));
    }
    if let (Some(base), Some(-1), Some(modulus @ 2..)) =
        (base.as_int(), exponent.as_int(), modulus.as_int())
    {
        // Each rest is its factor times the base.
        let (mut rests, mut factors) = ((modulus, base.rem_euclid(modulus)), (0_i64, 1_i64));
        while rests.1 > 1 {
            factors = (factors.1, factors.0 - rests.0 / rests.1 * factors.1);
            rests = (rests.1, rests.0 % rests.1);
        }
        if rests.1 == 1 {
            return Ok(py.int(factors.1.rem_euclid(modulus)));
        }
    }
    let (size, exponent_size) = (digits(modulus).unsigned_abs(), digits(exponent).unsigned_abs());
    if size.is_zero() {
        raise!(py, ValueError, "pow() 3rd argument cannot be 0");
    } else if size.is_one() {
        return Ok(py.int(0));
    }
    let is_long = size.bit_len().saturating_mul(exponent_size.bit_len()) > LONG_POWER;
    let ring = ConstDivisor::new(size.clone());
    let reduced = ring.reduce(digits(base).rem_euclid(IBig::from(size)));
    let reduced = if is_negative(exponent) {
        reduced
            .inv()
            .ok_or_else(|| error!(py, ValueError, "base is not invertible for the given modulus"))?
    } else {
        reduced
    };
    let power = if is_long {
        // dashu's table of powers grows with both sizes, and its loop can't be interrupted.
        let one = ring.reduce(1_u8);
        let table: Vec<_> =
            std::iter::successors(Some(one.clone()), |power| Some(power * &reduced))
                .take(16)
                .collect();
        let mut power = one;
        for digit in exponent_size.to_be_bytes().iter().flat_map(|byte| [byte >> 4, byte & 15]) {
            py.pause()?;
            power = power.sqr().sqr().sqr().sqr() * &table[usize::from(digit)];
        }
        power
    } else {
        reduced.pow(&exponent_size)
    };
    calculated(py, Operator::Remainder, py.big(power.residue()), modulus)
}

/// A plain integer in decimal.
pub fn to_decimal(py: Py, int: Value) -> Raises<String> {
    if let Some(int) = int.as_int() {
        return Ok(itoa::Buffer::new().format(int).into());
    }
    let limit =
        Some(py.tables.max_int_digits.get()).filter(|&limit| limit > 0).unwrap_or(usize::MAX);
    let text = (bit_length(int) / 4 <= limit).then(|| digits(int).to_string());
    text.filter(|text| text.trim_start_matches('-').len() <= limit).ok_or_else(|| {
        error!(py, ValueError, "Exceeds the limit ({limit} digits) for integer string conversion; use sys.set_int_max_str_digits() to increase the limit")
    })
}

/// `text` without its underscores, if each of those is between two digits.
pub fn without_underscores(text: &str, is_digit: fn(&u8) -> bool) -> Option<String> {
    let is_between = |at: usize| {
        at > 0
            && is_digit(&text.as_bytes()[at - 1])
            && text.as_bytes().get(at + 1).is_some_and(is_digit)
    };
    text.match_indices('_').all(|found| is_between(found.0)).then(|| text.replace('_', ""))
}

fn parse(py: Py, source: Value, text: &[u8], base: u32) -> Outcome {
    if let Some(int) = std::str::from_utf8(text)
        .ok()
        .filter(|_| base == 10)
        .and_then(|text| text.trim_ascii().parse().ok())
    {
        return Ok(py.int(int));
    }
    let text = unicode::numeral(text).to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find(|(prefix, own)| unsigned.starts_with(prefix) && (base == 0 || base == *own));
    let (body, radix) = prefixed
        .map_or((unsigned, if base == 0 { 10 } else { base }), |(_, own)| {
            (unsigned[2..].strip_prefix('_').unwrap_or(&unsigned[2..]), own)
        });
    let is_old_octal = |body: &String| {
        base == 0
            && prefixed.is_none()
            && body.starts_with('0')
            && body.bytes().any(|digit| digit != b'0')
    };
    let body = without_underscores(body, u8::is_ascii_alphanumeric).filter(|body| {
        body.bytes().all(|digit| digit.is_ascii_alphanumeric()) && !is_old_octal(body)
    });
    let (limit, count) = (py.tables.max_int_digits.get(), body.as_ref().map_or(0, String::len));
    if limit > 0 && count > limit && !radix.is_power_of_two() {
        raise!(
            py,
            ValueError,
            "Exceeds the limit ({limit} digits) for integer string conversion: value has {count} digits; use sys.set_int_max_str_digits() to increase the limit"
        );
    }
    match body.and_then(|body| IBig::from_str_radix(&body, radix).ok()) {
        Some(int) => Ok(py.big(if text.starts_with('-') { -int } else { int })),
        None => raise!(
            py,
            ValueError,
            "invalid literal for int() with base {base}: {:.200}",
            py.show(source)?
        ),
    }
}

fn new(py: Py, a: &Args) -> Outcome {
    let base = a.optional(2).map(|base| py.to_index(base)).transpose()?;
    let Some(source) = a.optional(1) else {
        return base
            .map_or(Ok(py.int(0)), |_| raise!(py, TypeError, "int() missing string argument"));
    };
    if base.is_some_and(|base| base != 0 && !(2..=36).contains(&base)) {
        raise!(py, ValueError, "int() base must be >= 2 and <= 36, or 0");
    } else if base.is_none() && !source.is::<Str>() {
        if let Some(result) = py.call_special(source, "__int__", &[])? {
            return py.as_integer(result).ok_or_else(|| {
                error!(
                    py,
                    TypeError,
                    "{}.__int__() must return an int, not {}",
                    py.type_name(source),
                    py.type_name(result)
                )
            });
        } else if let Some(int) = py.try_integer(source)? {
            return Ok(int);
        }
    }
    match super::text::Text::of(py, source)? {
        Some(text) => parse(py, source, &text, base.unwrap_or(10) as u32),
        None if base.is_some() => {
            raise!(py, TypeError, "int() can't convert non-string with explicit base")
        }
        None => raise!(
            py,
            TypeError,
            "int() argument must be a string, a bytes-like object or a real number, not '{}'",
            py.type_name(source)
        ),
    }
}

/// `int`, rounded to a multiple of `10 ** places`, with a tie going to the even one.
pub fn round_off(int: IBig, places: usize) -> IBig {
    if places > (&int).unsigned_abs().bit_len() {
        return IBig::ZERO;
    }
    let unit = UBig::from(10_u8).pow(places);
    let (quotient, rest) = (&int).unsigned_abs().div_rem(&unit);
    let goes_up = (rest << 1).cmp(&unit).then(quotient.bit(0).cmp(&false)).is_gt();
    IBig::from((quotient + u8::from(goes_up)) * unit) * int.signum()
}

fn is_little_endian(py: Py, a: &Args) -> Raises<bool> {
    match a.optional(2).map(|_| a.text(py, 2)).transpose()?.as_ref().map(|order| order.bytes()) {
        Some(b"little") => Ok(true),
        Some(b"big") | None => Ok(false),
        _ => raise!(py, ValueError, "byteorder must be either 'little' or 'big'"),
    }
}

fn to_bytes(py: Py, a: &Args) -> Outcome {
    let (len, int, is_signed) = (a.int_or(py, 1, 1)?, digits(a[0]), a.flag(py, "signed")?);
    let (is_little, is_negative) = (is_little_endian(py, a)?, int < IBig::ZERO);
    let Ok(len) = usize::try_from(len) else {
        raise!(py, ValueError, "length argument must be non-negative")
    };
    let magnitude = if is_negative { !&int } else { int.clone() }.unsigned_abs();
    if is_negative && !is_signed {
        raise!(py, OverflowError, "can't convert negative int to unsigned");
    } else if !int.is_zero()
        && magnitude.bit_len() + usize::from(is_signed) > py.affordable(len, 1)? * 8
    {
        raise!(py, OverflowError, "int too big to convert");
    }
    let mut bytes = magnitude.to_le_bytes().to_vec();
    bytes.resize(py.affordable(len, 1)?, 0);
    bytes.iter_mut().filter(|_| is_negative).for_each(|byte| *byte = !*byte);
    if !is_little {
        bytes.reverse();
    }
    Ok(py.bytes(&bytes))
}

fn from_bytes(py: Py, a: &Args) -> Outcome {
    let (is_little, mut bytes) =
        (is_little_endian(py, a)?, super::bytes::contents_from(py, a[1])?.to_vec());
    if !is_little {
        bytes.reverse();
    }
    let is_negative = a.flag(py, "signed")? && bytes.last().is_some_and(|&top| top >= 128);
    let int = py.big(
        IBig::from(UBig::from_le_bytes(&bytes)) - (IBig::from(is_negative) << (bytes.len() * 8)),
    );
    if a[0] == py.class(&INT).boxed() { Ok(int) } else { py.call(a[0], &[int]) }
}

const BITWISE: &[Def] =
    operators!(binary; "and" And, "or" Or, "xor" Xor, "lshift" ShiftLeft, "rshift" ShiftRight);

fn itself(_: Py, a: &Args) -> Outcome {
    Ok(a[0])
}

pub static INT: TypeDef = TypeDef::open(
    "int",
    &[
        numbers::FIELD,
        numbers::FLOORING,
        numbers::ANY,
        numbers::REAL,
        numbers::ORDER,
        BITWISE,
        object::BY_VALUE,
        &[
            def("__new__(cls, x?, base=)", new).inlined(Intrinsic::Int),
            def("__repr__(self)", |py, a| Ok(py.str(&to_decimal(py, a[0])?))),
            def("__neg__(self)", |py, a| Ok(py.big(-digits(a[0])))),
            def("__invert__(self)", |py, a| Ok(py.big(!digits(a[0])))),
            def("__abs__(self)", |py, a| Ok(py.big(digits(a[0]).unsigned_abs()))),
            def("__int__(self)", itself),
            def("__index__(self)", itself),
            def("__trunc__(self)", itself),
            def("__floor__(self)", itself),
            def("__ceil__(self)", itself),
            def("__round__(self, digits?)", |py, a| {
                let places = a
                    .given(py, 1)
                    .map(|places| py.slice_bound(py.to_integer(places)?))
                    .transpose()?
                    .flatten();
                Ok(places.filter(|&places| places < 0).map_or(a[0], |places| {
                    py.big(round_off(digits(a[0]), places.unsigned_abs() as usize))
                }))
            }),
            def("numerator", itself),
            def("denominator", |py, _| Ok(py.int(1))),
            def("imag", |py, _| Ok(py.int(0))),
            def("is_integer(self)", |py, _| Ok(py.yes)),
            def("as_integer_ratio(self)", |py, a| Ok(py.tuple(&[a[0], py.int(1)]))),
            def("bit_length(self)", |py, a| Ok(py.count(bit_length(a[0])))),
            def("bit_count(self)", |py, a| Ok(py.count(digits(a[0]).unsigned_abs().count_ones()))),
            def("to_bytes(self, length=, byteorder=; signed)", to_bytes),
            def("from_bytes(cls, bytes!, byteorder=; signed)", from_bytes),
        ],
    ],
);

fn logical(py: Py, a: &Args, operator: Operator) -> Outcome {
    let result = binary(py, a, operator)?;
    Ok(if a[1] == py.yes || a[1] == py.no { py.bool(result.as_int() == Some(1)) } else { result })
}

pub static BOOL: TypeDef = TypeDef {
    base: Some(&INT),
    ..TypeDef::sealed(
        "bool",
        &[
            operators!(logical; "and" And, "or" Or, "xor" Xor),
            &[
                def("__new__(cls, x?)", |py, a| {
                    Ok(py.bool(a.optional(1).map_or(Ok(false), |value| py.truth(value))?))
                }),
                def("__repr__(self)", |py, a| {
                    Ok(py.str(if a[0] == py.yes { "True" } else { "False" }))
                }),
            ],
        ],
    )
};
