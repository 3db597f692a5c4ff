//! Reading the characters, escapes and names that patterns and templates have in common.

use super::sets::LAST_POINT;
use super::syntax::{Parsed, fault};
use crate::types::unicode;

pub struct Reader {
    points: Vec<u32>,
    pub at: usize,
    pub is_bytes: bool,
}

pub fn character(point: u32) -> char {
    char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Reader {
    pub fn new(source: &[u8], is_bytes: bool) -> Parsed<Reader> {
        let points: Vec<u32> = if is_bytes {
            source.iter().map(|&byte| byte.into()).collect()
        } else {
            unicode::code_points(source).collect()
        };
        if source.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            return fault(points.len() - 1, "bad escape (end of pattern)");
        }
        Ok(Reader { points, at: 0, is_bytes })
    }

    pub fn peek(&self) -> Option<char> {
        self.points.get(self.at).copied().map(character)
    }

    pub fn point(&mut self) -> Option<u32> {
        let point = *self.points.get(self.at)?;
        self.at += 1;
        Some(point)
    }

    pub fn take(&mut self) -> Option<char> {
        self.point().map(character)
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.at += usize::from(is_next);
        is_next
    }

    /// Moves past the next `end` that is not escaped, if there is one.
    pub fn skip_past(&mut self, end: char) -> bool {
        while let Some(next) = self.take() {
            if next == end {
                return true;
            } else if next == '\\' {
                self.take();
            }
        }
        false
    }

    /// What has been read from `start` on.
    pub fn since(&self, start: usize) -> String {
        self.points[start..self.at].iter().copied().map(character).collect()
    }

    /// The value of at most `most` digits, and how many there are.
    pub fn digits(&mut self, radix: u32, most: usize) -> (usize, usize) {
        let (mut value, mut count) = (0_usize, 0);
        while let Some(digit) =
            self.peek().and_then(|next| next.to_digit(radix)).filter(|_| count < most)
        {
            value = value.saturating_mul(radix as usize).saturating_add(digit as usize);
            (self.at, count) = (self.at + 1, count + 1);
        }
        (value, count)
    }

    pub fn name(&mut self, end: char, what: &str) -> Parsed<String> {
        let start = self.at;
        let is_closed = self.skip_past(end);
        if self.at - start == usize::from(is_closed) {
            return fault(start, format!("missing {what} name"));
        } else if !is_closed {
            return fault(start, format!("missing {end}, unterminated name"));
        }
        let mut name = self.since(start);
        name.pop();
        Ok(name)
    }

    pub fn quoted(&self, name: &str) -> String {
        let is_shown = |point| !self.is_bytes && unicode::is_printable(point);
        let quoted = unicode::quoted(name.as_bytes(), unicode::decode, is_shown);
        String::from_utf8_lossy(&quoted).into()
    }

    pub fn check_name(&self, name: &str, start: usize) -> Parsed<()> {
        if !unicode::is_identifier(name.as_bytes()) || self.is_bytes && !name.is_ascii() {
            return fault(start, format!("bad character in group name {}", self.quoted(name)));
        }
        Ok(())
    }

    /// After a backslash: the number of a group, unless what follows is none or is octal.
    pub fn group_number(&mut self) -> Option<usize> {
        let start = self.at;
        let is_octal = self.peek() == Some('0') || self.digits(8, 3).1 == 3;
        self.at = start;
        (!is_octal && self.peek()?.is_ascii_digit()).then(|| self.digits(10, 2).0)
    }

    /// After a backslash: the character that is meant. Templates have no escapes by code or name.
    pub fn escaped(&mut self, has_codes: bool) -> Parsed<u32> {
        let start = self.at - 1;
        let Some(point) = self.point() else { return fault(start, "bad escape (end of pattern)") };
        let is_wide = has_codes && !self.is_bytes;
        Ok(match character(point) {
            'a' => 7,
            'b' => 8,
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            'x' if has_codes => self.hexadecimal(start, 2)?,
            'u' if is_wide => self.hexadecimal(start, 4)?,
            'U' if is_wide => self.hexadecimal(start, 8)?,
            'N' if is_wide => {
                if !self.eat('{') {
                    return fault(self.at, "missing {");
                }
                let name = self.name('}', "character")?;
                let is_plausible =
                    name.len() < 89 && name.starts_with(|first: char| first.is_ascii_alphabetic());
                match is_plausible.then(|| unicode_names2::character(&name)).flatten() {
                    Some(named) => named.into(),
                    None => {
                        return fault(
                            start,
                            format!("undefined character name {}", self.quoted(&name)),
                        );
                    }
                }
            }
            '0'..='7' => {
                self.at -= 1;
                let (value, _) = self.digits(8, 3);
                if value > 255 {
                    let escape = self.since(start);
                    return fault(
                        start,
                        format!("octal escape value {escape} outside of range 0-0o377"),
                    );
                }
                value as u32
            }
            other if other.is_ascii_alphanumeric() => {
                return fault(start, format!("bad escape \\{other}"));
            }
            _ => point,
        })
    }

    fn hexadecimal(&mut self, start: usize, size: usize) -> Parsed<u32> {
        match self.digits(16, size) {
            (_, count) if count < size => {
                fault(start, format!("incomplete escape {}", self.since(start)))
            }
            (value, _) if value > LAST_POINT as usize => {
                fault(start, format!("bad escape {}", self.since(start)))
            }
            (value, _) => Ok(value as u32),
        }
    }
}

/// The number that a group is named by, if it is one.
pub fn numeral(name: &str) -> Option<usize> {
    name.bytes().all(|byte| byte.is_ascii_digit()).then(|| name.parse().unwrap_or(usize::MAX))
}
