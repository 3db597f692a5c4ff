//! Reading JSON.

use crate::library::string::hash_bytes;
use crate::prelude::*;
use crate::types::{int::INT, unicode};

const REMEMBERED_KEYS: usize = 64;

/// What the caller wants called in place of the usual conversions.
#[derive(Default)]
struct Hooks {
    object: Option<Value>,
    pairs: Option<Value>,
    array: Option<Value>,
    float: Option<Value>,
    int: Option<Value>,
    constant: Option<Value>,
}

/// It stays on the stack, where the collector sees what it holds.
struct Scanner<'a> {
    document: Value,
    text: Gc<Str>,
    bytes: &'a [u8],
    at: usize,
    is_strict: bool,
    hooks: Hooks,
    /// Recent keys by their hash, so that records share theirs.
    keys: [Option<Gc<Str>>; REMEMBERED_KEYS],
    unescaped: Vec<u8>,
}

/// Reads from the text and the index in `a`. It gives the result and the index of its end.
fn read(
    py: Py,
    a: &Args,
    is_strict: bool,
    hooks: Hooks,
    work: fn(&mut Scanner, Py) -> Outcome,
) -> Outcome {
    let (text, index) = text_and_index(py, a)?;
    let mut scanner = Scanner {
        document: a[0],
        text,
        bytes: text.bytes(),
        at: text.offset_of(py.vm, index),
        is_strict,
        hooks,
        keys: [None; REMEMBERED_KEYS],
        unescaped: Vec::new(),
    };
    let value = work(&mut scanner, py)?;
    let end = if scanner.at == text.size {
        text.characters
    } else {
        text.characters_before(py.vm, scanner.at)
    };
    Ok(py.pair_of(py.vm, value, py.count(end)))
}

fn text_and_index(py: Py, a: &Args) -> Raises<(Gc<Str>, usize)> {
    let Some(text) = py.view(a[0]) else {
        raise!(py, TypeError, "first argument must be a string, not {}", py.type_name(a[0]));
    };
    let index = py
        .to_index(a[1])?
        .try_into()
        .map_err(|_| error!(py, ValueError, "idx cannot be negative"))?;
    Ok((text, index))
}

pub fn scan(py: Py, a: &Args) -> Outcome {
    let [strict, object, pairs, array, float, int, constant] = py.items_of(a[2])?[..] else {
        raise!(py, TypeError, "scan() takes seven options");
    };
    let [object, pairs, array, float, int, constant] =
        [object, pairs, array, float, int, constant].map(|hook| (hook != py.none).then_some(hook));
    let hooks = Hooks { object, pairs, array, float, int, constant };
    read(py, a, py.truth(strict)?, hooks, |scanner, py| scanner.value(py))
}

pub fn scan_string(py: Py, a: &Args) -> Outcome {
    let is_strict = a.optional(2).map_or(Ok(true), |strict| py.truth(strict))?;
    read(py, a, is_strict, Hooks::default(), |scanner, py| Ok(scanner.string(py, false)?.boxed()))
}

fn spaces(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r')).count()
}

pub fn skip_space(py: Py, a: &Args) -> Outcome {
    let (text, index) = text_and_index(py, a)?;
    Ok(py.count(index + spaces(&text.bytes()[text.offset_of(py.vm, index)..])))
}

fn hooked(py: Py, hook: Option<Value>, value: Value) -> Outcome {
    hook.map_or(Ok(value), |hook| py.call(hook, &[value]))
}

impl Scanner<'_> {
    #[cold]
    fn fail<T>(&self, py: Py, message: &str, at: usize) -> Raises<T> {
        let position = py.count(self.text.characters_before(py.vm, at));
        Err(py.raising(py.call_in(
            "json",
            "JSONDecodeError",
            &[py.str(message), self.document, position],
        )?))
    }

    #[inline]
    fn eat(&mut self, wanted: u8) -> bool {
        let is_next = self.bytes.get(self.at) == Some(&wanted);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline]
    fn skip(&mut self) {
        self.at += spaces(&self.bytes[self.at..]);
    }

    fn value(&mut self, py: Py) -> Outcome {
        let rest = &self.bytes[self.at..];
        let (word, value) = match rest {
            [b'"', ..] => {
                self.at += 1;
                return Ok(self.string(py, false)?.boxed());
            }
            [b'{', ..] => {
                return self
                    .object(nested!(py, " while decoding a JSON object from a unicode string"));
            }
            [b'[', ..] => {
                return self
                    .array(nested!(py, " while decoding a JSON array from a unicode string"));
            }
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => return self.number(py),
            [b't', ..] => ("true", py.bool(true)),
            [b'f', ..] => ("false", py.bool(false)),
            [b'N', ..] => ("NaN", f64::NAN.boxed()),
            [b'I', ..] => ("Infinity", f64::INFINITY.boxed()),
            [b'-', ..] => ("-Infinity", f64::NEG_INFINITY.boxed()),
            _ => ("null", py.none),
        };
        if !rest.starts_with(word.as_bytes()) {
            return self.fail(py, "Expecting value", self.at);
        }
        self.at += word.len();
        match self.hooks.constant {
            Some(hook) if value.as_float().is_some() => py.call(hook, &[py.str(word)]),
            _ => Ok(value),
        }
    }

    /// Moves past `skipped` bytes and the digits after them, if there are any digits.
    fn digits_after(&mut self, skipped: usize) {
        let count =
            self.bytes[self.at + skipped..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += if count > 0 { skipped + count } else { 0 };
    }

    fn number(&mut self, py: Py) -> Outcome {
        let start = self.at;
        let is_negative = self.eat(b'-');
        if !self.eat(b'0') {
            self.digits_after(0);
        }
        let whole = self.at;
        if self.bytes.get(whole) == Some(&b'.') {
            self.digits_after(1);
        }
        match self.bytes[self.at..] {
            [b'e' | b'E', b'+' | b'-', ..] => self.digits_after(2),
            [b'e' | b'E', ..] => self.digits_after(1),
            _ => {}
        }
        let (text, is_float) = (&self.bytes[start..self.at], self.at > whole);
        match if is_float { self.hooks.float } else { self.hooks.int } {
            Some(hook) => py.call(hook, &[py.utf8(text)]),
            None if is_float => {
                let float = std::str::from_utf8(text).ok().and_then(|text| text.parse().ok());
                Ok(float.unwrap_or(f64::NAN).boxed())
            }
            None if text.len() <= 18 => {
                let digits = text[usize::from(is_negative)..].iter();
                let size = digits.fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
                Ok(py.int(if is_negative { -size } else { size }))
            }
            None => py.call(py.class(&INT).boxed(), &[py.utf8(text)]),
        }
    }

    /// After the opening quote.
    fn string(&mut self, py: Py, is_key: bool) -> Raises<Gc<Str>> {
        let (bytes, start) = (self.bytes, self.at);
        let least = if self.is_strict { b' ' } else { 0 };
        self.unescaped.clear();
        loop {
            let rest = &bytes[self.at..];
            let Some(size) =
                rest.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < least)
            else {
                return self.fail(py, "Unterminated string starting at", start.saturating_sub(1));
            };
            self.at += size + 1;
            if rest[size] == b'"' && self.unescaped.is_empty() {
                return Ok(if is_key {
                    self.key(py, &rest[..size])
                } else {
                    py.string(py.vm, &rest[..size])
                });
            }
            self.unescaped.extend_from_slice(&rest[..size]);
            match rest[size] {
                b'"' => return Ok(py.string(py.vm, &self.unescaped)),
                b'\\' if self.at < bytes.len() => {
                    let point = self.escape(py)?;
                    unicode::push(&mut self.unescaped, point);
                }
                b'\\' => {}
                _ => return self.fail(py, "Invalid control character at", self.at - 1),
            }
        }
    }

    fn key(&mut self, py: Py, bytes: &[u8]) -> Gc<Str> {
        let slot = &mut self.keys[hash_bytes(bytes) as usize % REMEMBERED_KEYS];
        let key =
            slot.filter(|key| key.bytes() == bytes).unwrap_or_else(|| py.string(py.vm, bytes));
        *slot.insert(key)
    }

    /// The four digits after the `u` at `at`.
    fn unit(&self, py: Py, at: usize) -> Raises<u32> {
        let unit = self.bytes.get(at + 1..at + 5).and_then(|digits| {
            digits
                .iter()
                .try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)?))
        });
        unit.map_or_else(|| self.fail(py, "Invalid \\uXXXX escape", at), Ok)
    }

    fn escape(&mut self, py: Py) -> Raises<u32> {
        self.at += 1;
        Ok(match self.bytes[self.at - 1] {
            same @ (b'"' | b'\\' | b'/') => same.into(),
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'f' => 12,
            b'r' => 13,
            b'u' => {
                let high = self.unit(py, self.at - 1)?;
                self.at += 4;
                if (0xd800..0xdc00).contains(&high)
                    && self.bytes[self.at..].starts_with(b"\\u")
                    && let low @ 0xdc00..0xe000 = self.unit(py, self.at + 1)?
                {
                    self.at += 6;
                    return Ok(0x1_0000 + ((high & 0x3ff) << 10 | low & 0x3ff));
                }
                high
            }
            _ => return self.fail(py, "Invalid \\escape", self.at - 2),
        })
    }

    /// Moves past the opening bracket, and says whether an item follows.
    fn opens(&mut self, close: u8) -> bool {
        self.at += 1;
        self.skip();
        !self.eat(close)
    }

    /// After an item: whether another follows.
    #[inline]
    fn goes_on(&mut self, py: Py, close: u8) -> Raises<bool> {
        py.pause()?;
        self.skip();
        let comma = self.at;
        if self.eat(close) {
            return Ok(false);
        } else if !self.eat(b',') {
            return self.fail(py, "Expecting ',' delimiter", comma);
        }
        self.skip();
        if self.eat(close) {
            let what = if close == b']' { "array" } else { "object" };
            return self.fail(py, &format!("Illegal trailing comma before end of {what}"), comma);
        }
        Ok(true)
    }

    fn array(&mut self, py: Py) -> Outcome {
        let (list, mut has_more) = (py.new_list(), self.opens(b']'));
        while has_more {
            list.append(py.vm, self.value(py)?);
            has_more = self.goes_on(py, b']')?;
        }
        hooked(py, self.hooks.array, list.boxed())
    }

    fn object(&mut self, py: Py) -> Outcome {
        let (dict, pairs) = (py.new_dict(), self.hooks.pairs.map(|_| py.new_list()));
        let mut has_more = self.opens(b'}');
        while has_more {
            if !self.eat(b'"') {
                return self.fail(py, "Expecting property name enclosed in double quotes", self.at);
            }
            let key = self.string(py, true)?;
            self.skip();
            if !self.eat(b':') {
                return self.fail(py, "Expecting ':' delimiter", self.at);
            }
            self.skip();
            let value = self.value(py)?;
            match pairs {
                Some(pairs) => pairs.append(py.vm, py.pair_of(py.vm, key.boxed(), value)),
                None => dict.set_text(py.vm, key, value),
            }
            has_more = self.goes_on(py, b'}')?;
        }
        match pairs {
            Some(pairs) => hooked(py, self.hooks.pairs, pairs.boxed()),
            None => hooked(py, self.hooks.object, dict.boxed()),
        }
    }
}
