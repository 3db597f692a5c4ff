//! `%` on strings and bytes.

use super::format::{Spec, character, take, take_number};
use super::text::Text;
use crate::prelude::*;
use crate::space::Special;

/// The values, and which of them is being formatted.
struct Values {
    all: Frozen<Value>,
    used: usize,
    is_tuple: bool,
    key: Option<Value>,
}

impl Values {
    fn take(&mut self, py: Py) -> Outcome {
        self.used += 1;
        self.all.get(self.used - 1).copied().ok_or_else(|| {
            error!(py, TypeError, "not enough arguments for format string (got {})", self.all.len())
        })
    }

    /// An error that says which value is at fault.
    fn blame(&self, py: Py, class: &'static TypeDef, problem: &str) -> Raised {
        let which = match self.key {
            Some(key) => format!(" {}", py.show(key).unwrap_or_default()),
            None if self.is_tuple => format!(" {}", self.used),
            None => String::new(),
        };
        py.exception(class, &[py.str(&format!("format argument{which}: {problem}"))])
    }

    fn misfit(&self, py: Py, kind: u8, wanted: &str, value: Value) -> Raised {
        self.blame(
            py,
            &super::exceptions::TypeError,
            &format!("%{} requires {wanted}, not {}", kind as char, py.type_name(value)),
        )
    }

    /// A width or a precision, which `*` takes from the values.
    fn take_size(&mut self, py: Py, rest: &mut &[u8]) -> Raises<Option<i64>> {
        if take(rest, b"*").is_none() {
            return Ok(take_number(py, rest)?.map(|size| size as i64));
        }
        let value = self.take(py)?;
        let size = py.to_index(py.as_integer(value).ok_or_else(|| {
            self.blame(
                py,
                &super::exceptions::TypeError,
                &format!("* requires int, not {}", py.type_name(value)),
            )
        })?)?;
        py.affordable(size.unsigned_abs() as usize, 1).map(|_| Some(size))
    }
}

pub fn format(py: Py, template: Text, operand: Value) -> Outcome {
    let tuple = py.view::<Tuple>(operand);
    let is_mapping = || {
        tuple.is_none()
            && py.view::<Str>(operand).is_none()
            && py.special_method(operand, Special::GetItem).is_some()
    };
    let mut values = Values {
        all: tuple.map_or_else(|| Frozen::from_slice(py.vm, &[operand]), |tuple| tuple.items),
        used: 0,
        is_tuple: tuple.is_some(),
        key: None,
    };
    let (rest, mut out) = (&mut &*template, Vec::with_capacity(template.len() * 2));
    while let Some(at) = rest.iter().position(|&byte| byte == b'%') {
        let start = template.len() - rest.len() + at;
        out.extend_from_slice(&rest[..at]);
        *rest = &rest[at + 1..];
        if take(rest, b"%").is_some() {
            out.push(b'%');
            continue;
        }
        values.key = None;
        if take(rest, b"(").is_some() {
            let mut depth = 1;
            let end = rest.iter().position(|&byte| {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                depth == 0
            });
            let end = end.ok_or_else(|| {
                error!(py, ValueError, "stray % or incomplete format key at position {start}")
            })?;
            if !is_mapping() {
                raise!(py, TypeError, "format requires a mapping, not {}", py.type_name(operand));
            }
            (values.key, *rest) = (
                Some(if let Text::Str(_) = template {
                    py.utf8(&rest[..end])
                } else {
                    py.bytes(&rest[..end])
                }),
                &rest[end + 1..],
            );
        }
        let mut spec = parse(py, rest, &mut values)?;
        let Some(&kind) = rest.first() else {
            raise!(py, ValueError, "stray % at position {start}")
        };
        let value = values.key.map_or_else(|| values.take(py), |key| py.get_item(operand, key))?;
        if !b"sracdiuoxXeEfFgG".contains(&kind)
            && (kind != b'b' || matches!(template, Text::Str(_)))
        {
            raise!(py, ValueError, "unsupported format %{} at position {start}", kind as char);
        }
        (spec.kind, *rest) = (Some(kind as char), &rest[1..]);
        write(py, &mut out, template, spec, value, &values)?;
        py.affordable(out.len(), 1)?;
    }
    if values.used < values.all.len() && !is_mapping() {
        raise!(
            py,
            TypeError,
            "not all arguments converted during {} formatting (required {}, got {})",
            if let Text::Str(_) = template { "string" } else { "bytes" },
            values.used,
            values.all.len()
        );
    }
    out.extend_from_slice(rest);
    Ok(template.make(py, &out))
}

fn parse(py: Py, rest: &mut &[u8], values: &mut Values) -> Raises<Spec> {
    let mut spec = Spec::default();
    while let Some(flag) = take(rest, b"-+ #0") {
        match flag {
            b'-' => spec.align = Some(b'<'),
            b'#' => spec.is_alternate = true,
            b'0' => spec.pads_with_zeros = true,
            _ => spec.sign = spec.sign.max(Some(flag)),
        }
    }
    let width = values.take_size(py, rest)?.unwrap_or(0);
    (spec.width, spec.align) =
        (width.unsigned_abs() as usize, spec.align.or((width < 0).then_some(b'<')));
    spec.pads_with_zeros &= spec.align.is_none();
    spec.precision = take(rest, b".")
        .map(|_| Ok(values.take_size(py, rest)?.unwrap_or(0).max(0) as usize))
        .transpose()?;
    take(rest, b"hlL");
    Ok(spec)
}

fn write(
    py: Py,
    out: &mut Vec<u8>,
    template: Text,
    spec: Spec,
    value: Value,
    values: &Values,
) -> Raises<()> {
    let (kind, is_str, as_text) = (
        spec.kind.unwrap_or_default() as u8,
        matches!(template, Text::Str(_)),
        Spec { pads_with_zeros: false, ..spec },
    );
    let out_of_range = |limit: &str| {
        values.blame(
            py,
            &super::exceptions::OverflowError,
            &format!("%c argument not in range({limit})"),
        )
    };
    match kind {
        b's' | b'b' if !is_str => {
            let bytes = super::bytes::converted(py, value)?.ok_or_else(|| {
                values.misfit(
                    py,
                    b'b',
                    "a bytes-like object or an object that implements __bytes__",
                    value,
                )
            })?;
            let len = bytes.len().min(spec.precision.unwrap_or(usize::MAX));
            as_text.pad(out, &[], &bytes[..len], len, b'>');
        }
        b's' | b'r' | b'a' => as_text.write_text(
            py,
            out,
            py.converted(value, if is_str { kind } else { b'a' })?,
            b'>',
        ),
        b'c' => match (
            Text::of(py, value)?
                .filter(|text| text.units() == 1 && matches!(text, Text::Str(_)) == is_str),
            py.try_integer(value)?,
        ) {
            (Some(text), _) => as_text.pad(out, &[], &text, 1, b'>'),
            (_, Some(point)) if is_str => as_text.pad(
                out,
                &[],
                character(py, point, || out_of_range("0x110000"))?.bytes(),
                1,
                b'>',
            ),
            (_, Some(byte)) => as_text.pad(
                out,
                &[],
                &[super::bytes::to_byte(py, byte).map_err(|_| out_of_range("256"))?],
                1,
                b'>',
            ),
            _ => return Err(values.misfit(py, kind, "an integer or a unicode character", value)),
        },
        b'd' | b'i' | b'u' => {
            let int = py
                .as_integer(value)
                .map_or_else(|| py.call_special(value, "__int__", &[]), |int| Ok(Some(int)))?
                .unwrap_or(value);
            spec.write_int(
                py,
                out,
                py.try_integer(int)?
                    .ok_or_else(|| values.misfit(py, kind, "a real number", value))?,
            )?;
        }
        b'o' | b'x' | b'X' => spec.write_int(
            py,
            out,
            py.try_integer(value)?.ok_or_else(|| values.misfit(py, kind, "an integer", value))?,
        )?,
        _ => spec.write_float(
            py,
            out,
            py.try_float(value)?.ok_or_else(|| values.misfit(py, kind, "a real number", value))?,
        )?,
    }
    Ok(())
}
