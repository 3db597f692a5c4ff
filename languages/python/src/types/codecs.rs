//! Encoding and decoding text.

use super::exceptions::{UnicodeDecodeError, UnicodeEncodeError};
use super::unicode;
use crate::prelude::*;
use std::ops::Range;

const BYTE_ORDER_MARK: u32 = 0xfeff;
/// What the bytes from 0x80 mean in cp1252, or 0. The others are as in Latin-1.
const CP1252: [u32; 32] = [
    0x20ac, 0, 0x201a, 0x192, 0x201e, 0x2026, 0x2020, 0x2021, 0x2c6, 0x2030, 0x160, 0x2039, 0x152,
    0, 0x17d, 0, 0, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014, 0x2dc, 0x2122, 0x161,
    0x203a, 0x153, 0, 0x17e, 0x178,
];
const UNDEFINED: &str = "character maps to <undefined>";

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// It says whether the text starts with a mark.
    Utf8(bool),
    Ascii,
    Latin1,
    Cp1252,
    /// UTF-16 or UTF-32: the size of a unit, and whether its low byte is first. Without that it has a mark.
    Wide(usize, Option<bool>),
}

/// An encoding, and what to do about errors.
#[derive(Clone)]
pub struct Codec {
    pub encoding: Encoding,
    pub errors: String,
}

impl Codec {
    pub fn named(py: Py, name: &str, errors: &str) -> Raises<Codec> {
        let encoding = match name.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "utf8" | "u8" | "locale" => Encoding::Utf8(false),
            "utf8sig" => Encoding::Utf8(true),
            "ascii" | "usascii" => Encoding::Ascii,
            "latin1" | "latin" | "l1" | "iso88591" => Encoding::Latin1,
            "cp1252" | "windows1252" => Encoding::Cp1252,
            "utf16" => Encoding::Wide(2, None),
            "utf32" => Encoding::Wide(4, None),
            wide @ ("utf16le" | "utf16be" | "utf32le" | "utf32be") => {
                Encoding::Wide(if wide.contains("16") { 2 } else { 4 }, Some(wide.ends_with("le")))
            }
            other
                if [
                    "cp",
                    "iso",
                    "windows",
                    "unicodeescape",
                    "koi",
                    "shift",
                    "euc",
                    "gb",
                    "big5",
                    "mac",
                    "idna",
                    "utf7",
                ]
                .iter()
                .any(|known| other.starts_with(known)) =>
            {
                raise!(py, LookupError, "twpy does not include the encoding {name}");
            }
            _ => raise!(py, LookupError, "unknown encoding: {name}"),
        };
        Ok(Codec { encoding, errors: errors.into() })
    }

    /// From the optional argument at `index`, and the one after it.
    pub fn from_arguments(py: Py, a: &Args, index: usize) -> Raises<Codec> {
        let text = |index| a.optional(index).map(|_| a.text(py, index)).transpose();
        let errors = text(index + 1)?.map(|errors| errors.lossy().into_owned()).unwrap_or_default();
        text(index)?
            .map_or(Ok(Codec { encoding: Encoding::Utf8(false), errors: errors.clone() }), |name| {
                Codec::named(py, &name.lossy(), &errors)
            })
    }

    fn name(&self) -> String {
        match self.encoding {
            Encoding::Utf8(_) => "utf-8".into(),
            Encoding::Ascii => "ascii".into(),
            Encoding::Latin1 => "latin-1".into(),
            Encoding::Cp1252 => "charmap".into(),
            Encoding::Wide(size, order) => format!(
                "utf-{}{}",
                size * 8,
                order.map_or("", |is_little| if is_little { "-le" } else { "-be" })
            ),
        }
    }

    fn failure(
        &self,
        py: Py,
        class: &'static TypeDef,
        object: Value,
        range: Range<usize>,
        reason: &str,
    ) -> Raised {
        if !["", "strict", "surrogateescape", "surrogatepass", "xmlcharrefreplace", "namereplace"]
            .contains(&self.errors.as_str())
        {
            return error!(py, LookupError, "unknown error handler name '{}'", self.errors);
        }
        let made = py.call(
            py.class(class).boxed(),
            &[
                py.str(&self.name()),
                object,
                py.count(range.start),
                py.count(range.end),
                py.str(reason),
            ],
        );
        made.map_or_else(|raised| raised, |made| py.raising(made))
    }

    fn can_encode(&self, point: u32) -> bool {
        match self.encoding {
            Encoding::Ascii => point < 128,
            Encoding::Latin1 => point < 256,
            Encoding::Cp1252 => matches!(point, ..0x80 | 0xa0..0x100) || CP1252.contains(&point),
            _ => char::from_u32(point).is_some() || self.errors == "surrogatepass",
        }
    }

    fn put(&self, out: &mut Vec<u8>, point: u32) {
        match self.encoding {
            Encoding::Utf8(_) => unicode::push(out, point),
            Encoding::Wide(2, _) if point > 0xffff => {
                [0xd7c0 + (point >> 10), 0xdc00 + (point & 0x3ff)]
                    .into_iter()
                    .for_each(|half| self.put(out, half))
            }
            Encoding::Wide(size, Some(false)) => out.extend(&point.to_be_bytes()[4 - size..]),
            Encoding::Wide(size, _) => out.extend(&point.to_le_bytes()[..size]),
            Encoding::Cp1252 if point > 0xff => {
                out.extend(CP1252.iter().position(|&own| own == point).map(|at| 0x80 + at as u8))
            }
            _ => out.push(point as u8),
        }
    }

    pub fn encode(&self, py: Py, text: Gc<Str>) -> Raises<Frozen<u8>> {
        let mut out = Vec::new();
        if matches!(self.encoding, Encoding::Utf8(true) | Encoding::Wide(_, None)) {
            self.put(&mut out, BYTE_ORDER_MARK);
        }
        let is_as_stored = if let Encoding::Utf8(_) = self.encoding {
            text.is_ascii() || std::str::from_utf8(text.bytes()).is_ok()
        } else {
            text.is_ascii()
        };
        if is_as_stored && !matches!(self.encoding, Encoding::Wide(..)) {
            return Ok(if out.is_empty() {
                text.frozen(py.vm)
            } else {
                Frozen::concat(py.vm, &out, text.bytes())
            });
        }
        for (index, point) in unicode::code_points(text.bytes()).enumerate() {
            let replacement = match self.errors.as_str() {
                _ if self.can_encode(point) => {
                    self.put(&mut out, point);
                    continue;
                }
                "surrogateescape" if (0xdc80..0xdd00).contains(&point) => {
                    out.push(point as u8);
                    continue;
                }
                "ignore" => String::new(),
                "replace" => "?".into(),
                "backslashreplace" => unicode::escape(point),
                "namereplace" => char::from_u32(point)
                    .and_then(unicode_names2::name)
                    .map_or_else(|| unicode::escape(point), |name| format!("\\N{{{name}}}")),
                "xmlcharrefreplace" => format!("&#{point};"),
                _ => {
                    let count = unicode::code_points(text.bytes())
                        .skip(index)
                        .take_while(|&point| !self.can_encode(point))
                        .count();
                    let reason = match self.encoding {
                        Encoding::Ascii => "ordinal not in range(128)",
                        Encoding::Latin1 => "ordinal not in range(256)",
                        Encoding::Cp1252 => UNDEFINED,
                        _ => "surrogates not allowed",
                    };
                    return Err(self.failure(
                        py,
                        &UnicodeEncodeError,
                        text.boxed(),
                        index..index + count,
                        reason,
                    ));
                }
            };
            replacement.bytes().for_each(|byte| self.put(&mut out, byte.into()));
        }
        Ok(Frozen::from_slice(py.vm, &out))
    }

    /// Decodes some of `rest`, and says how much. If that is none, it says how many bytes are wrong, and why.
    fn take(&self, out: &mut Vec<u8>, rest: &[u8]) -> Result<usize, (usize, &'static str)> {
        let (point, size) = match self.encoding {
            Encoding::Ascii if rest[0] >= 128 => return Err((1, "ordinal not in range(128)")),
            Encoding::Cp1252 if (0x80..0xa0).contains(&rest[0]) => {
                match CP1252[usize::from(rest[0] - 0x80)] {
                    0 => return Err((1, UNDEFINED)),
                    point => (point, 1),
                }
            }
            Encoding::Ascii | Encoding::Latin1 | Encoding::Cp1252 => (rest[0].into(), 1),
            Encoding::Utf8(_) => match std::str::from_utf8(rest)
                .map_err(|error| (error.valid_up_to(), error.error_len()))
            {
                Err((0, _))
                    if self.errors == "surrogatepass"
                        && matches!(rest, [0xed, 0xa0..0xc0, 0x80..0xc0, ..]) =>
                {
                    unicode::decode(rest)
                }
                Err((0, None)) => return Err((rest.len(), "unexpected end of data")),
                Err((0, Some(size))) => {
                    return Err((
                        size,
                        if (0xc2..0xf5).contains(&rest[0]) {
                            "invalid continuation byte"
                        } else {
                            "invalid start byte"
                        },
                    ));
                }
                valid => {
                    let size = valid.map_or_else(|error| error.0, str::len);
                    out.extend_from_slice(&rest[..size]);
                    return Ok(size);
                }
            },
            Encoding::Wide(size, order) => {
                let join = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
                let unit = |index: usize| {
                    rest.get(index * size..(index + 1) * size).map(|bytes| {
                        if order == Some(false) {
                            bytes.iter().fold(0, join)
                        } else {
                            bytes.iter().rev().fold(0, join)
                        }
                    })
                };
                match (unit(0).ok_or((rest.len(), "truncated data"))?, unit(1)) {
                    (high @ 0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) if size == 2 => {
                        (((high - 0xd7c0) << 10) + (low & 0x3ff), 4)
                    }
                    (point @ ..0x11_0000, _) if self.can_encode(point) => (point, size),
                    (0xd800..0xdc00, None) if size == 2 => {
                        return Err((rest.len(), "unexpected end of data"));
                    }
                    _ => {
                        return Err((
                            size,
                            if size == 2 {
                                "illegal encoding"
                            } else {
                                "code point not in range(0x110000)"
                            },
                        ));
                    }
                }
            }
        };
        unicode::push(out, point);
        Ok(size)
    }

    pub fn decode(&self, py: Py, bytes: &[u8]) -> Outcome {
        let mark = |encoding| {
            let (codec, mut mark) = (Codec { encoding, errors: self.errors.clone() }, Vec::new());
            codec.put(&mut mark, BYTE_ORDER_MARK);
            bytes.starts_with(&mark).then_some((codec, mark.len()))
        };
        let (codec, mut at) = match self.encoding {
            Encoding::Wide(size, None) => [true, false]
                .into_iter()
                .find_map(|is_little| mark(Encoding::Wide(size, Some(is_little)))),
            Encoding::Wide(..) => None,
            _ if bytes.len() > 1 && bytes.is_ascii() => {
                return Ok(
                    Str::holding(py.vm, Frozen::from_slice(py.vm, bytes), bytes.len()).boxed()
                );
            }
            Encoding::Utf8(false) if std::str::from_utf8(bytes).is_ok() => {
                return Ok(py.utf8(bytes));
            }
            encoding => mark(encoding).filter(|_| encoding == Encoding::Utf8(true)),
        }
        .unwrap_or((self.clone(), 0));
        let mut out = Vec::with_capacity(bytes.len());
        while at < bytes.len() {
            at += codec.take(&mut out, &bytes[at..]).or_else(|(size, reason)| {
                let wrong = bytes[at..at + size].iter().map(|&byte| u32::from(byte));
                match self.errors.as_str() {
                    "ignore" => {}
                    "replace" => unicode::push(&mut out, 0xfffd),
                    "backslashreplace" => {
                        out.extend(wrong.flat_map(|byte| unicode::escape(byte).into_bytes()))
                    }
                    "surrogateescape" => {
                        wrong.for_each(|byte| unicode::push(&mut out, 0xdc00 + byte))
                    }
                    _ => {
                        return Err(codec.failure(
                            py,
                            &UnicodeDecodeError,
                            py.bytes(bytes),
                            at..at + size,
                            reason,
                        ));
                    }
                }
                Ok(size)
            })?;
        }
        Ok(py.utf8(&out))
    }
}
