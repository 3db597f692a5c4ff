//! Writing JSON.

use crate::prelude::*;
use crate::types::exceptions::RecursionError;
use crate::types::{float, int, unicode};
use rustc_hash::FxHashSet;

/// It stays on the stack, where the collector sees what it holds.
struct Encoder {
    out: Vec<u8>,
    default: Value,
    indent: Option<Gc<Str>>,
    comma: Gc<Str>,
    colon: Gc<Str>,
    skips_keys: bool,
    is_ascii: bool,
    allows_nan: bool,
    sorts_keys: bool,
    level: usize,
    /// The objects that are being written, if cycles are looked for.
    open: Option<FxHashSet<u64>>,
}

pub fn encode(py: Py, a: &Args) -> Outcome {
    let mut encoder = Encoder {
        out: Vec::with_capacity(128),
        default: a[1],
        indent: a.given(py, 2).map(|_| a.text(py, 2)).transpose()?,
        comma: a.text(py, 3)?,
        colon: a.text(py, 4)?,
        skips_keys: py.truth(a[5])?,
        is_ascii: py.truth(a[6])?,
        open: py.truth(a[7])?.then(FxHashSet::default),
        allows_nan: py.truth(a[8])?,
        sorts_keys: py.truth(a[9])?,
        level: 0,
    };
    encoder.value(py, a[0])?;
    Ok(py.utf8(&encoder.out))
}

pub fn quote(py: Py, a: &Args, is_ascii: bool) -> Outcome {
    let mut out = Vec::new();
    write_string(&mut out, a.text(py, 0)?.bytes(), is_ascii);
    Ok(py.utf8(&out))
}

fn write_unit(out: &mut Vec<u8>, unit: u32) {
    out.extend_from_slice(b"\\u");
    out.extend([12, 8, 4, 0].map(|shift| b"0123456789abcdef"[(unit >> shift & 15) as usize]));
}

fn write_string(out: &mut Vec<u8>, mut rest: &[u8], is_ascii: bool) {
    let last = if is_ascii { b'~' } else { u8::MAX };
    out.push(b'"');
    while let Some(at) =
        rest.iter().position(|&byte| byte < b' ' || byte > last || byte == b'"' || byte == b'\\')
    {
        out.extend_from_slice(&rest[..at]);
        let (point, size) = unicode::decode(&rest[at..]);
        match point {
            34 | 92 => out.extend([b'\\', point as u8]),
            8..=10 | 12 | 13 => out.extend([b'\\', b"btn-fr"[point as usize - 8]]),
            ..0x1_0000 => write_unit(out, point),
            _ => {
                write_unit(out, 0xd800 | (point - 0x1_0000) >> 10);
                write_unit(out, 0xdc00 | point & 0x3ff);
            }
        }
        rest = &rest[at + size..];
    }
    out.extend_from_slice(rest);
    out.push(b'"');
}

/// Says where in the data it happened, unless that would take thousands of lines.
#[cold]
fn located(py: Py, raised: Raised, holder: Value, place: &str) -> Raised {
    if raised.is_a(py, &RecursionError) {
        return raised;
    }
    let class = py.type_of(holder).boxed();
    let part = |name| {
        py.get_attr(class, name)
            .and_then(|part| py.text_of(part))
            .map(|part| part.lossy().into_owned())
    };
    let name = match (part("__module__"), part("__qualname__")) {
        (Ok(module), Ok(name)) if module == "builtins" || module == "__main__" => name,
        (Ok(module), Ok(name)) => format!("{module}.{name}"),
        _ => py.type_name(holder),
    };
    raised.noted(py, &format!("when serializing {name} {place}"))
}

impl Encoder {
    fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Writes `value` if it is a number, a truth value or `None`, and says whether it is.
    fn scalar(&mut self, py: Py, value: Value) -> Raises<bool> {
        let plain = py.plain(value);
        if let Some(int) = plain.as_int() {
            self.write(itoa::Buffer::new().format(int));
        } else if let Some(float) = plain.as_float() {
            match float {
                _ if float.is_finite() => self.write(&float::shortest(float, true)),
                _ if !self.allows_nan => {
                    raise!(
                        py,
                        ValueError,
                        "Out of range float values are not JSON compliant: {}",
                        py.show(value)?
                    )
                }
                f64::INFINITY => self.write("Infinity"),
                f64::NEG_INFINITY => self.write("-Infinity"),
                _ => self.write("NaN"),
            }
        } else if value == py.none {
            self.write("null");
        } else if value == py.bool(true) {
            self.write("true");
        } else if value == py.bool(false) {
            self.write("false");
        } else if crate::library::integer::is_integer(plain) {
            self.write(&int::to_decimal(py, plain)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn value(&mut self, py: Py, value: Value) -> Raises<()> {
        if let Some(text) = py.view::<Str>(value) {
            write_string(&mut self.out, text.bytes(), self.is_ascii);
            return Ok(());
        } else if self.scalar(py, value)? {
            return Ok(());
        }
        let py = nested!(py, " while encoding a JSON object");
        if self.open.as_mut().is_some_and(|open| !open.insert(value.word())) {
            raise!(py, ValueError, "Circular reference detected");
        }
        if let Some(list) = value.downcast::<List>() {
            self.array(py, value, list.values())?;
        } else if let Some(dict) = py.view::<Dict>(value) {
            self.object(py, value, dict)?;
        } else if py.view::<Tuple>(value).is_some() || py.view::<List>(value).is_some() {
            let items = py.items_of(value)?;
            self.array(py, value, (0..items.len()).map(|index| items[index]))?;
        } else {
            let other = py.call(self.default, &[value])?;
            self.value(py, other).map_err(|raised| located(py, raised, value, "object"))?;
        }
        if let Some(open) = &mut self.open {
            open.remove(&value.word());
        }
        Ok(())
    }

    fn new_line(&mut self) {
        if let Some(indent) = self.indent {
            self.out.push(b'\n');
            (0..self.level).for_each(|_| self.out.extend_from_slice(indent.bytes()));
        }
    }

    fn begin(&mut self, bracket: u8) {
        self.out.push(bracket);
        self.level += 1;
    }

    fn before_item(&mut self, py: Py, is_first: bool) -> Raises<()> {
        if !is_first {
            self.out.extend_from_slice(self.comma.bytes());
        }
        self.new_line();
        py.affordable(self.out.len(), 1)?;
        py.pause()
    }

    fn end(&mut self, bracket: u8, is_empty: bool) {
        self.level -= 1;
        if !is_empty {
            self.new_line();
        }
        self.out.push(bracket);
    }

    fn array(&mut self, py: Py, holder: Value, items: impl Iterator<Item = Value>) -> Raises<()> {
        let mut count = 0;
        self.begin(b'[');
        for item in items {
            self.before_item(py, count == 0)?;
            self.value(py, item)
                .map_err(|raised| located(py, raised, holder, &format!("item {count}")))?;
            count += 1;
        }
        self.end(b']', count == 0);
        Ok(())
    }

    fn object(&mut self, py: Py, holder: Value, dict: Gc<Dict>) -> Raises<()> {
        let mut is_empty = true;
        self.begin(b'{');
        if holder.is::<Dict>() && !self.sorts_keys {
            for pair in dict.pairs() {
                is_empty &= !self.entry(py, holder, pair, is_empty)?;
            }
        } else if dict.size() > 0 {
            let items = py.collect(py.call_method(holder, "items", &[])?)?;
            if self.sorts_keys {
                py.call_method(items.boxed(), "sort", &[])?;
            }
            for item in items.values() {
                let Some(pair) = py.view::<Tuple>(item).filter(|pair| pair.items.len() == 2) else {
                    raise!(py, ValueError, "items must return 2-tuples");
                };
                is_empty &= !self.entry(py, holder, (pair.items[0], pair.items[1]), is_empty)?;
            }
        }
        self.end(b'}', is_empty);
        Ok(())
    }

    /// It says whether the entry was written, rather than skipped.
    fn entry(
        &mut self,
        py: Py,
        holder: Value,
        (key, value): (Value, Value),
        is_first: bool,
    ) -> Raises<bool> {
        let start = self.out.len();
        self.before_item(py, is_first)?;
        if let Some(text) = py.view::<Str>(key) {
            write_string(&mut self.out, text.bytes(), self.is_ascii);
        } else {
            self.out.push(b'"');
            if !self.scalar(py, key)? {
                if !self.skips_keys {
                    raise!(
                        py,
                        TypeError,
                        "keys must be str, int, float, bool or None, not {}",
                        py.type_name(key)
                    );
                }
                self.out.truncate(start);
                return Ok(false);
            }
            self.out.push(b'"');
        }
        self.out.extend_from_slice(self.colon.bytes());
        match self.value(py, value) {
            Ok(()) => Ok(true),
            Err(raised) => Err(located(
                py,
                raised,
                holder,
                &format!("item {}", py.show(key).unwrap_or_default()),
            )),
        }
    }
}
