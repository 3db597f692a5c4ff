//! `str.format`.

use crate::interpreter::errors::key_error;
use crate::prelude::*;

struct Filler<'a> {
    py: Py<'a>,
    positional: Option<&'a [Value]>,
    named: Option<Value>,
    /// How many fields have been numbered automatically, and whether one has a number of its own.
    automatic: usize,
    is_manual: bool,
}

pub fn fill(
    py: Py,
    template: Gc<Str>,
    positional: Option<&[Value]>,
    named: Option<Value>,
) -> Outcome {
    let mut out = Vec::with_capacity(template.size * 2);
    Filler { py, positional, named, automatic: 0, is_manual: false }.write(
        &mut out,
        template.bytes(),
        2,
    )?;
    Ok(py.utf8(&out))
}

fn number(text: &[u8]) -> Option<usize> {
    std::str::from_utf8(text).ok().filter(|text| !text.starts_with('+'))?.parse().ok()
}

impl Filler<'_> {
    fn write(&mut self, out: &mut Vec<u8>, mut rest: &[u8], levels: u8) -> Raises<()> {
        while let Some(at) = rest.iter().position(|byte| b"{}".contains(byte)) {
            let (brace, after) = (rest[at], &rest[at + 1..]);
            out.extend_from_slice(&rest[..at]);
            self.py.affordable(out.len(), 1)?;
            rest = match after.first() {
                Some(&next) if next == brace => {
                    out.push(brace);
                    &after[1..]
                }
                Some(_) if brace == b'{' && levels > 0 => self.write_field(out, after, levels)?,
                Some(_) if brace == b'{' => {
                    raise!(self.py, ValueError, "Max string recursion exceeded")
                }
                _ => raise!(
                    self.py,
                    ValueError,
                    "Single '{}' encountered in format string",
                    brace as char
                ),
            };
        }
        Ok(out.extend_from_slice(rest))
    }

    /// Gives what comes after the field.
    fn write_field<'t>(
        &mut self,
        out: &mut Vec<u8>,
        text: &'t [u8],
        levels: u8,
    ) -> Raises<&'t [u8]> {
        let (py, mut is_in_brackets) = (self.py, false);
        let end = text.iter().position(|&byte| {
            is_in_brackets = byte == b'[' || is_in_brackets && byte != b']';
            !is_in_brackets && b"!:}".contains(&byte)
        });
        let (name, rest) = text.split_at(
            end.ok_or_else(|| error!(py, ValueError, "expected '}}' before end of string"))?,
        );
        if name.contains(&b'{') && !name.contains(&b'[') {
            raise!(py, ValueError, "unexpected '{{' in field name");
        }
        let (conversion, rest) = match rest {
            [b'!', conversion, b':' | b'}', ..] => (Some(*conversion), &rest[2..]),
            [b'!', ..] => raise!(py, ValueError, "expected ':' after conversion specifier"),
            _ => (None, rest),
        };
        let mut depth = 1;
        let end = rest.iter().position(|&byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let end = end.ok_or_else(|| error!(py, ValueError, "unmatched '{{' in format spec"))?;
        let value = self.value_of(name)?;
        let value = conversion
            .map_or(Ok(value), |conversion| py.converted(value, conversion).map(Boxed::boxed))?;
        let mut spec = Vec::new();
        self.write(&mut spec, &rest[end.min(1)..end], levels - 1)?;
        out.extend_from_slice(
            py.format(value, (!spec.is_empty()).then(|| Str::from_utf8(py.vm, &spec)))?.bytes(),
        );
        Ok(&rest[end + 1..])
    }

    fn value_of(&mut self, name: &[u8]) -> Outcome {
        let (py, word) = (self.py, |text: &[u8]| {
            text.iter().position(|byte| b".[".contains(byte)).unwrap_or(text.len())
        });
        let (first, mut rest) = name.split_at(word(name));
        let mut value =
            match (first.is_empty().then_some(self.automatic).or(number(first)), self.named) {
                (Some(_), _) if first.is_empty() && self.is_manual => raise!(
                    py,
                    ValueError,
                    "cannot switch from manual field specification to automatic field numbering"
                ),
                (Some(_), _) if !first.is_empty() && self.automatic > 0 => raise!(
                    py,
                    ValueError,
                    "cannot switch from automatic field numbering to manual field specification"
                ),
                (Some(index), _) => {
                    (self.automatic, self.is_manual) =
                        (self.automatic + usize::from(first.is_empty()), !first.is_empty());
                    let positional = self.positional.ok_or_else(|| {
                        error!(py, ValueError, "Format string contains positional fields")
                    })?;
                    *positional.get(index).ok_or_else(|| {
                        error!(
                            py,
                            IndexError,
                            "Replacement index {index} out of range for positional args tuple"
                        )
                    })?
                }
                (None, Some(named)) => py.get_item(named, py.utf8(first))?,
                (None, None) => return Err(key_error(py.vm, *py.cx, py.utf8(first))),
            };
        while let [kind, after @ ..] = rest {
            let end = if *kind == b'.' {
                word(after)
            } else {
                after.iter().position(|&byte| byte == b']').unwrap_or(after.len())
            };
            (value, rest) = match kind {
                b'.' | b'[' if end == 0 => {
                    raise!(py, ValueError, "Empty attribute in format string")
                }
                b'.' => (py.attribute(value, py.intern(py.vm, &after[..end]))?, &after[end..]),
                b'[' if end < after.len() => (
                    py.get_item(
                        value,
                        number(&after[..end])
                            .map_or_else(|| py.utf8(&after[..end]), |index| py.count(index)),
                    )?,
                    &after[end + 1..],
                ),
                _ => raise!(
                    py,
                    ValueError,
                    "Only '.' or '[' may follow ']' in format field specifier"
                ),
            };
        }
        Ok(value)
    }
}
