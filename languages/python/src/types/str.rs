//! `str`. Most of its methods are in `text`.

use super::text::{self, Text, is_all};
use super::{codecs, format, object, search, template, unicode};
use crate::prelude::*;
use crate::protocols::slices::{Selection, Span};

fn this(a: &Args) -> Gc<Str> {
    a.this()
}

pub static STR: TypeDef = TypeDef::open(
    "str",
    &[
        text::METHODS,
        search::METHODS,
        text::ORDER,
        object::BY_VALUE,
        &[
            def("__new__(cls, object=, encoding=, errors=)", |py, a| match a.optional(1) {
                None => Ok(py.str("")),
                Some(object) if a.values.len() == 2 => Ok(py.text_of(object)?.boxed()),
                Some(object) if py.view::<Str>(object).is_some() => {
                    raise!(py, TypeError, "decoding str is not supported")
                }
                Some(object) => match py.try_bytes(object)? {
                    Some(bytes) => codecs::Codec::from_arguments(py, a, 2)?.decode(py, &bytes),
                    None => raise!(
                        py,
                        TypeError,
                        "decoding to str: need a bytes-like object, {} found",
                        py.type_name(object)
                    ),
                },
            }),
            def("__str__(self)", |_, a| Ok(a[0])),
            def("__repr__(self)", |py, a| {
                Ok(py.utf8(&unicode::quoted(
                    this(a).bytes(),
                    unicode::decode,
                    unicode::is_printable,
                )))
            }),
            def("__len__(self)", |py, a| Ok(py.count(this(a).characters))),
            def("__iter__(self)", super::iterators::plain),
            def("__getitem__(self, key)", |py, a| {
                Ok(Text::Str(this(a)).slice(
                    py,
                    match py.select(a[1], || this(a).characters, "string", "string ")? {
                        Selection::Item(at) => Span { start: at as i64, step: 1, len: 1 },
                        Selection::Items(span) => span,
                    },
                ))
            }),
            def("__contains__(self, part)", |py, a| match py.view::<Str>(a[1]) {
                Some(part) => Ok(py.bool(search::find(this(a).bytes(), part.bytes()).is_some())),
                None => raise!(
                    py,
                    TypeError,
                    "'in <string>' requires string as left operand, not {}",
                    py.type_name(a[1])
                ),
            }),
            def("__format__(self, spec)", |py, a| match a.text(py, 1)? {
                spec if spec.size == 0 => Ok(py.text_of(a.original())?.boxed()),
                spec => Ok(format::format_text(py, this(a), spec)?.boxed()),
            }),
            def("format(self, *, **)", |py, a| {
                template::fill(py, this(a), Some(&a.values[1..]), a.keywords.map(Boxed::boxed))
            }),
            def("format_map(self, mapping)", |py, a| template::fill(py, this(a), None, Some(a[1]))),
            def("encode(self, encoding=, errors=)", |py, a| {
                Ok(py.bytes_of(codecs::Codec::from_arguments(py, a, 1)?.encode(py, this(a))?))
            }),
            def("casefold(self)", |py, a| {
                Ok(py.str(&if this(a).is_ascii() {
                    this(a).text().to_ascii_lowercase()
                } else {
                    caseless::default_case_fold_str(&this(a).lossy())
                }))
            }),
            def("isdecimal(self)", |py, a| {
                is_all(py, a, |point| unicode::decimal_value(point).is_some())
            }),
            def("isnumeric(self)", |py, a| is_all(py, a, unicode::is_numeric)),
            def("isprintable(self)", |py, a| {
                Ok(py.bool(unicode::code_points(this(a).bytes()).all(unicode::is_printable)))
            }),
            def("isidentifier(self)", |py, a| Ok(py.bool(unicode::is_identifier(this(a).bytes())))),
            def("maketrans(from, to?, removed?)", make_table),
            def("translate(self, table)", translate),
        ],
    ],
);

fn make_table(py: Py, a: &Args) -> Outcome {
    let table = py.new_dict();
    if a.values.len() == 1 {
        let entry = |key: Value, value| match py.view::<Str>(key) {
            Some(key) if key.characters == 1 => {
                table.set_item(py, py.int(unicode::decode(key.bytes()).0.into()), value)
            }
            Some(_) => raise!(py, ValueError, "string keys in translate table must be of length 1"),
            None if py.as_integer(key).is_some() => table.set_item(py, key, value),
            None => raise!(py, TypeError, "keys in translate table must be strings or integers"),
        };
        return py.each_entry(a[0], entry)?.then_some(table.boxed()).ok_or_else(|| {
            error!(py, TypeError, "if you give only one argument to maketrans it must be a dict")
        });
    }
    let (from, to, removed) =
        (a.text(py, 0)?, a.text(py, 1)?, a.optional(2).map(|_| a.text(py, 2)).transpose()?);
    if from.characters != to.characters {
        raise!(py, ValueError, "the first two maketrans arguments must have equal length");
    }
    let pairs = unicode::code_points(from.bytes())
        .zip(unicode::code_points(to.bytes()).map(|point| py.int(point.into())));
    let mut entries = pairs.chain(
        removed
            .iter()
            .flat_map(|removed| unicode::code_points(removed.bytes()))
            .map(|point| (point, py.none)),
    );
    entries
        .try_for_each(|(point, value)| table.set_item(py, py.int(point.into()), value))
        .map(|()| table.boxed())
}

fn translate(py: Py, a: &Args) -> Outcome {
    // What the table has for each ASCII character, if that is known, and ASCII too.
    let (text, mut known) = (this(a), [u8::MAX; 256]);
    let (mut rest, mut out) = (text.bytes(), Vec::with_capacity(text.size));
    let mut slow_steps = 32;
    while let [first, ..] = *rest {
        if let (0, Some((chunk, later))) = (slow_steps, rest.split_first_chunk::<32>()) {
            let mapped = chunk.map(|byte| known[usize::from(byte)]);
            if mapped.is_ascii() {
                out.extend_from_slice(&mapped);
                rest = later;
                continue;
            }
            slow_steps = 256;
        }
        let (point, size) = unicode::decode(rest);
        (rest, slow_steps) = (&rest[size..], usize::saturating_sub(slow_steps, 1));
        if let byte @ ..128 = known[usize::from(first)] {
            out.push(byte);
            continue;
        }
        let (key, start) = (py.int(point.into()), out.len());
        let found = match a[1].downcast::<Dict>() {
            Some(table) => table.get_item(py, key)?.unwrap_or(key),
            None => py.get_item(a[1], key).or_else(|raised| {
                if raised.is_a(py, &super::exceptions::LookupError) { Ok(key) } else { Err(raised) }
            })?,
        };
        match (py.view::<Str>(found), py.as_integer(found).map(Value::as_int)) {
            (Some(text), _) => out.extend(text.bytes()),
            (_, Some(Some(point @ 0..0x11_0000))) => unicode::push(&mut out, point as u32),
            (_, Some(_)) => raise!(py, ValueError, "character mapping must be in range(0x110000)"),
            _ if found == py.none => {}
            _ => raise!(py, TypeError, "character mapping must return integer, None or str"),
        }
        py.affordable(out.len(), 1)?;
        if let (Some(slot), &[byte]) = (known[..128].get_mut(point as usize), &out[start..]) {
            *slot = byte;
        }
    }
    Ok(py.utf8(&out))
}

/// `ascii(value)`.
pub fn ascii(py: Py, value: Value) -> Raises<Gc<Str>> {
    let text = py.repr(value)?;
    let escaped = |point: u32| {
        if point < 128 { char::from(point as u8).into() } else { unicode::escape(point) }
    };
    Ok(if text.is_ascii() {
        text
    } else {
        Str::from_text(py.vm, &unicode::code_points(text.bytes()).map(escaped).collect::<String>())
    })
}
