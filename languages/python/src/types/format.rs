//! `format()`, and the format specifications of strings and numbers.

use super::float::{decimal_digits, lay_out, shortest};
use super::int::{self};
use super::numbers::Number;
use super::unicode;
use crate::library::string::count_characters;
use crate::prelude::*;

/// Rust formats no more digits than this.
const MAX_PRECISION: usize = 60_000;

/// `[[fill]align][sign][z][#][0][width][grouping][.precision[grouping]][kind]`
#[derive(Clone, Copy, Default)]
pub struct Spec {
    pub fill: Option<u32>,
    pub align: Option<u8>,
    pub sign: Option<u8>,
    pub drops_negative_zero: bool,
    pub is_alternate: bool,
    pub pads_with_zeros: bool,
    pub width: usize,
    pub grouping: Option<u8>,
    pub precision: Option<usize>,
    pub fraction_grouping: Option<u8>,
    pub kind: Option<char>,
}

/// Takes the next byte if it is one of `choices`.
pub fn take(rest: &mut &[u8], choices: &[u8]) -> Option<u8> {
    let first = rest.first().copied().filter(|first| choices.contains(first))?;
    *rest = &rest[1..];
    Some(first)
}

pub fn take_number(py: Py, rest: &mut &[u8]) -> Raises<Option<usize>> {
    let digits = std::iter::from_fn(|| take(rest, b"0123456789"));
    let number = digits.fold(None, |number: Option<usize>, digit| {
        Some(number.unwrap_or(0).saturating_mul(10).saturating_add((digit - b'0').into()))
    });
    if number == Some(usize::MAX) {
        raise!(py, ValueError, "Too many decimal digits in format string");
    }
    number.map(|number| py.affordable(number, 1)).transpose()
}

impl Spec {
    fn parse(py: Py, text: Gc<Str>, value: Value) -> Raises<Spec> {
        let (mut spec, rest) = (Spec::default(), &mut text.bytes());
        if let Some((fill, size)) = (!rest.is_empty())
            .then(|| unicode::decode(rest))
            .filter(|first| rest.get(first.1).is_some_and(|next| b"<>=^".contains(next)))
        {
            (spec.fill, *rest) = (Some(fill), &rest[size..]);
        }
        (spec.align, spec.sign) = (take(rest, b"<>=^"), take(rest, b"+- "));
        [spec.drops_negative_zero, spec.is_alternate] =
            [b"z", b"#"].map(|flag| take(rest, flag).is_some());
        spec.pads_with_zeros = spec.fill.is_none() && take(rest, b"0").is_some();
        (spec.width, spec.grouping) = (take_number(py, rest)?.unwrap_or(0), take(rest, b",_"));
        if take(rest, b",_").is_some() {
            raise!(py, ValueError, "Cannot specify both ',' and '_'.");
        } else if take(rest, b".").is_some() {
            (spec.precision, spec.fraction_grouping) = (take_number(py, rest)?, take(rest, b",_"));
            if spec.precision.is_none() && spec.fraction_grouping.is_none() {
                raise!(py, ValueError, "Format specifier missing precision");
            }
        }
        if count_characters(rest) > 1 {
            raise!(
                py,
                ValueError,
                "Invalid format specifier '{}' for object of type '{}'",
                text.lossy(),
                py.type_name(value)
            );
        }
        spec.kind = String::from_utf8_lossy(rest).chars().next();
        let kind = spec.kind.unwrap_or(if py.view::<Str>(value).is_some() { 's' } else { 'd' });
        match spec
            .grouping
            .filter(|&mark| !("deEfFgG%".contains(kind) || mark == b'_' && "boxX".contains(kind)))
        {
            Some(mark) => {
                raise!(py, ValueError, "Cannot specify '{}' with '{kind}'.", mark as char)
            }
            None => Ok(spec),
        }
    }

    /// Adds `prefix` and `body`, which have so many `characters`, with their padding.
    pub fn pad(
        &self,
        out: &mut Vec<u8>,
        prefix: &[u8],
        body: &[u8],
        characters: usize,
        default: u8,
    ) {
        let missing = self.width.saturating_sub(characters);
        let (before, between) = match self.align.unwrap_or(default) {
            b'<' => (0, 0),
            b'^' => (missing / 2, 0),
            b'=' => (0, missing),
            _ => (missing, 0),
        };
        let fill = self.fill.unwrap_or(if self.pads_with_zeros { '0' } else { ' ' }.into());
        for (count, then) in [(before, prefix), (between, body), (missing - before - between, &[])]
        {
            (0..count).for_each(|_| unicode::push(out, fill));
            out.extend_from_slice(then);
        }
    }

    fn sign_for(&self, is_negative: bool) -> &'static str {
        match self.sign {
            _ if is_negative => "-",
            Some(b'+') => "+",
            Some(b' ') => " ",
            _ => "",
        }
    }

    /// Adds a number whose `body` starts with `whole` digits.
    fn write_number(&self, out: &mut Vec<u8>, prefix: &str, body: &str, whole: usize) {
        let align = self.align.unwrap_or(if self.pads_with_zeros { b'=' } else { b'>' });
        if self.grouping.is_none() && self.fraction_grouping.is_none() {
            return self.pad(
                out,
                prefix.as_bytes(),
                body.as_bytes(),
                prefix.len() + body.len(),
                align,
            );
        }
        let (mut digits, mut rest) =
            (body.as_bytes()[..whole].to_vec(), body.as_bytes()[whole..].to_vec());
        if let (Some(mark), Some(b'.')) = (self.fraction_grouping, rest.first()) {
            let count = rest[1..].iter().take_while(|digit| digit.is_ascii_digit()).count();
            rest.splice(1..1 + count, rest[1..1 + count].chunks(3).collect::<Vec<_>>().join(&mark));
        }
        if let Some(mark) = self.grouping.filter(|_| whole > 0) {
            let size = if self.kind.is_some_and(|kind| "boxX".contains(kind)) { 4 } else { 3 };
            // Zeros that pad it are grouped like its digits.
            let fills_with_zeros =
                align == b'=' && self.fill.map_or(self.pads_with_zeros, |fill| fill == '0' as u32);
            let room = if fills_with_zeros {
                self.width.saturating_sub(prefix.len() + rest.len())
            } else {
                0
            };
            digits.splice(
                ..0,
                std::iter::repeat_n(
                    b'0',
                    (room - room.saturating_sub(1) / (size + 1)).saturating_sub(whole),
                ),
            );
            digits = digits.rchunks(size).rev().collect::<Vec<_>>().join(&mark);
        }
        self.pad(
            out,
            prefix.as_bytes(),
            &[&digits[..], &rest].concat(),
            prefix.len() + digits.len() + rest.len(),
            align,
        );
    }

    /// Its `precision` is the least number of digits, which only `%` can ask for.
    pub fn write_int(&self, py: Py, out: &mut Vec<u8>, int: Value) -> Raises<()> {
        let in_base = |kind| {
            let text = int::in_base(int, kind);
            String::from_utf8_lossy(&text[2 + usize::from(text[0] == b'-')..]).into_owned()
        };
        let (marker, mut body) = match self.kind {
            Some('b') => ("0b", in_base(b'b')),
            Some('o') => ("0o", in_base(b'o')),
            Some('x') => ("0x", in_base(b'x')),
            Some('X') => ("0X", in_base(b'x').to_ascii_uppercase()),
            _ => ("", int::to_decimal(py, int)?),
        };
        body.replace_range(
            ..usize::from(body.starts_with('-')),
            &"0".repeat(
                self.precision.unwrap_or(0).saturating_sub(body.trim_start_matches('-').len()),
            ),
        );
        self.write_number(
            out,
            &[self.sign_for(int::is_negative(int)), if self.is_alternate { marker } else { "" }]
                .concat(),
            &body,
            body.len(),
        );
        Ok(())
    }

    /// The sign of a float, and the rest. With no kind, it `is_marked` as a float even if it is whole.
    fn float_parts(&self, py: Py, float: f64, is_marked: bool) -> Raises<(&'static str, String)> {
        let (kind, precision) =
            (self.kind.map(|kind| kind.to_ascii_lowercase()), self.precision.unwrap_or(6));
        if precision > MAX_PRECISION {
            raise!(py, ValueError, "precision too big");
        }
        let magnitude = float.abs() * if kind == Some('%') { 100.0 } else { 1.0 };
        let mut body = match kind {
            _ if !magnitude.is_finite() => shortest(magnitude, false),
            Some('f' | '%') => format!(
                "{magnitude:.precision$}{}",
                if precision == 0 && self.is_alternate { "." } else { "" }
            ),
            Some('e') => {
                let (digits, exponent) = decimal_digits(magnitude, Some(precision));
                lay_out(&digits, exponent, i32::MIN, self.is_alternate)
            }
            None if self.precision.is_none() => match shortest(magnitude, is_marked) {
                text if self.is_alternate && !text.contains('.') => text.replace('e', ".e"),
                text => text,
            },
            _ => {
                let ((digits, exponent), marks) = (
                    decimal_digits(magnitude, Some(precision.max(1) - 1)),
                    kind.is_none() && is_marked,
                );
                let kept = if self.is_alternate {
                    digits.len()
                } else {
                    digits.trim_end_matches('0').len().max(1)
                };
                let text = lay_out(
                    &digits[..kept],
                    exponent,
                    precision.max(1) as i32 - i32::from(marks),
                    self.is_alternate,
                );
                if marks && !text.contains(['.', 'e']) { text + ".0" } else { text }
            }
        };
        let is_zero = || {
            magnitude.is_finite()
                && body
                    .bytes()
                    .take_while(|&byte| byte != b'e')
                    .all(|byte| !matches!(byte, b'1'..=b'9'))
        };
        let sign = self.sign_for(
            float.is_sign_negative() && !float.is_nan() && !(self.drops_negative_zero && is_zero()),
        );
        body.extend((kind == Some('%')).then_some('%'));
        Ok((sign, if kind == self.kind { body } else { body.to_ascii_uppercase() }))
    }

    fn write_real(&self, py: Py, out: &mut Vec<u8>, float: f64, is_marked: bool) -> Raises<()> {
        let (sign, body) = self.float_parts(py, float, is_marked)?;
        Ok(self.write_number(out, sign, &body, body.bytes().take_while(u8::is_ascii_digit).count()))
    }

    pub fn write_float(&self, py: Py, out: &mut Vec<u8>, float: f64) -> Raises<()> {
        self.write_real(py, out, float, true)
    }

    fn write_complex(&self, py: Py, out: &mut Vec<u8>, real: f64, imag: f64) -> Raises<()> {
        if self.pads_with_zeros || self.align == Some(b'=') {
            raise!(py, ValueError, "Zero padding is not allowed in complex format specifier");
        }
        let (part, mut body) = (Spec { width: 0, ..*self }, Vec::new());
        let has_real = self.kind.is_some() || real.to_bits() != 0;
        let (open, close) = if has_real && self.kind.is_none() { ("(", "j)") } else { ("", "j") };
        body.extend(open.as_bytes());
        has_real.then(|| part.write_real(py, &mut body, real, false)).transpose()?;
        Spec { sign: if has_real { Some(b'+') } else { self.sign }, ..part }
            .write_real(py, &mut body, imag, false)?;
        body.extend(close.as_bytes());
        Ok(self.pad(out, &[], &body, body.len(), b'>'))
    }

    pub fn write_text(&self, py: Py, out: &mut Vec<u8>, text: Gc<Str>, default: u8) {
        let characters = text.characters.min(self.precision.unwrap_or(usize::MAX));
        self.pad(out, &[], &text.bytes()[..text.offset_of(py.vm, characters)], characters, default);
    }
}

pub fn character(py: Py, point: Value, refusal: impl Fn() -> Raised) -> Raises<Gc<Str>> {
    let mut bytes = Vec::new();
    unicode::push(
        &mut bytes,
        point.as_int().filter(|point| (0..0x11_0000).contains(point)).ok_or_else(refusal)? as u32,
    );
    Ok(Str::from_utf8(py.vm, &bytes))
}

fn unknown_code(py: Py, kind: char, value: Value) -> Raised {
    error!(
        py,
        ValueError,
        "Unknown format code '{kind}' for object of type '{}'",
        py.type_name(value)
    )
}

pub fn format_text(py: Py, text: Gc<Str>, spec: Gc<Str>) -> Raises<Gc<Str>> {
    let (spec, mut out) = (Spec::parse(py, spec, text.boxed())?, Vec::new());
    let misfits = [
        (spec.sign.is_some(), "Sign"),
        (spec.is_alternate, "Alternate form (#)"),
        (spec.align == Some(b'='), "'=' alignment"),
        (spec.drops_negative_zero, "Negative zero coercion (z)"),
    ];
    if let Some(kind) = spec.kind.filter(|&kind| kind != 's') {
        return Err(unknown_code(py, kind, text.boxed()));
    } else if let Some((_, misfit)) = misfits.into_iter().find(|misfit| misfit.0) {
        raise!(py, ValueError, "{misfit} not allowed in string format specifier");
    }
    spec.write_text(py, &mut out, text, b'<');
    Ok(Str::from_utf8(py.vm, &out))
}

pub fn format_number(py: Py, value: Value, spec: Gc<Str>) -> Raises<Gc<Str>> {
    let Some(number) = Number::of(py, value).filter(|_| spec.size > 0) else {
        return py.text_of(value);
    };
    let (spec, mut out) = (Spec::parse(py, spec, value)?, Vec::new());
    match (number, spec.kind) {
        (Number::Int(_), None | Some('b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X'))
            if spec.precision.is_some() || spec.drops_negative_zero =>
        {
            raise!(
                py,
                ValueError,
                "{} not allowed in integer format specifier",
                if spec.precision.is_some() { "Precision" } else { "Negative zero coercion (z)" }
            );
        }
        (Number::Int(_), Some('c')) if spec.sign.is_some() || spec.is_alternate => {
            raise!(py, ValueError, "Sign not allowed with integer format specifier 'c'")
        }
        (Number::Int(int), Some('c')) => spec.write_text(
            py,
            &mut out,
            character(py, int, || error!(py, OverflowError, "%c arg not in range(0x110000)"))?,
            b'>',
        ),
        (Number::Int(int), None | Some('b' | 'd' | 'n' | 'o' | 'x' | 'X')) => {
            spec.write_int(py, &mut out, int)?
        }
        (_, Some(kind)) if !"eEfFgGn%".contains(kind) => return Err(unknown_code(py, kind, value)),
        (Number::Complex(..), Some('%')) => return Err(unknown_code(py, '%', value)),
        (Number::Complex(real, imag), _) => spec.write_complex(py, &mut out, real, imag)?,
        _ => spec.write_float(py, &mut out, number.parts(py)?.0)?,
    }
    Ok(Str::from_utf8(py.vm, &out))
}

impl Py<'_> {
    pub fn format(self, value: Value, spec: Option<Gc<Str>>) -> Raises<Gc<Str>> {
        let is_number = value.as_int().is_some() || value.as_float().is_some();
        match spec.filter(|spec| spec.size > 0) {
            None if is_number || value.is::<Str>() => self.text_of(value),
            Some(spec) if is_number => format_number(self, value, spec),
            _ => {
                let text = self
                    .call_special(
                        value,
                        "__format__",
                        &[spec.map_or_else(|| self.str(""), Boxed::boxed)],
                    )?
                    .unwrap_or(self.none);
                self.view(text).ok_or_else(|| {
                    error!(
                        self,
                        TypeError,
                        "__format__ must return a str, not {}",
                        self.type_name(text)
                    )
                })
            }
        }
    }

    /// What `!s`, `!r` or `!a` makes of a value.
    pub fn converted(self, value: Value, conversion: u8) -> Raises<Gc<Str>> {
        match conversion {
            b's' => self.text_of(value),
            b'r' => self.repr(value),
            b'a' => super::str::ascii(self, value),
            _ => raise!(self, ValueError, "Unknown conversion specifier {}", conversion as char),
        }
    }
}
