//! Searching in `str`, `bytes` and `bytearray`. None of it takes a copy of what is searched.

use super::text::Text;
use crate::library::string::count_characters;
use crate::objects::byte_array::ByteArray;
use crate::objects::sequences::Bytes;
use crate::prelude::*;
use memchr::memmem;
use std::ops::Range;

/// In a shorter text, a plain search is quicker than preparing a clever one.
const SHORT: usize = 64;

pub fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    match part {
        [] => Some(0),
        [only] if text.len() < 16 => text.iter().position(|byte| byte == only),
        [only] => memchr::memchr(*only, text),
        [first, ..] if text.len() < SHORT => {
            text.windows(part.len()).position(|window| window[0] == *first && window == part)
        }
        _ => memmem::find(text, part),
    }
}

/// Where a part that is not empty is, without overlaps.
pub fn occurrences<'a>(text: &'a [u8], part: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let (finder, mut from) =
        ((text.len() >= SHORT && part.len() > 1).then(|| memmem::Finder::new(part)), 0);
    std::iter::from_fn(move || {
        let at = from
            + finder
                .as_ref()
                .map_or_else(|| find(&text[from..], part), |finder| finder.find(&text[from..]))?;
        from = at + part.len();
        Some(at)
    })
}

#[derive(Clone, Copy)]
enum Searched {
    Str(Gc<Str>),
    Bytes(Frozen<u8>),
    Array(Gc<ByteArray>),
}

impl Searched {
    #[inline(always)]
    fn this(a: &Args) -> Searched {
        match (a[0].downcast(), a[0].downcast::<Bytes>()) {
            (Some(text), _) => Searched::Str(text),
            (_, Some(bytes)) => Searched::Bytes(bytes.data),
            _ => Searched::Array(a.this()),
        }
    }

    #[inline(always)]
    fn read<R>(self, window: Range<usize>, work: impl FnOnce(&[u8]) -> R + Send) -> R {
        match self {
            Searched::Str(text) => work(&text.bytes()[window]),
            Searched::Bytes(bytes) => work(&bytes[window]),
            // Reading an argument may have shrunk it.
            Searched::Array(array) => array.read(|all| work(all.get(window).unwrap_or_default())),
        }
    }

    /// Its length in characters, or in bytes.
    fn units(self) -> usize {
        match self {
            Searched::Str(text) => text.characters,
            Searched::Bytes(bytes) => bytes.len(),
            Searched::Array(array) => array.used.get(),
        }
    }

    fn offset(self, py: Py, index: usize) -> usize {
        if let Searched::Str(text) = self { text.offset_of(py.vm, index) } else { index }
    }

    /// The index of what is `length` bytes after `start`, whose own index is `first`.
    fn index(self, py: Py, first: usize, start: usize, length: usize) -> usize {
        match self {
            Searched::Str(text) if text.is_ascii() => start + length,
            Searched::Str(text) if length < SHORT => {
                first + count_characters(&text.bytes()[start..][..length])
            }
            Searched::Str(text) => text.characters_before(py.vm, start + length),
            _ => start + length,
        }
    }

    /// The bytes between the optional bounds of a search, and the index of the first. Nothing if it starts after its end.
    #[inline(always)]
    fn window(self, py: Py, a: &Args) -> Raises<Option<(Range<usize>, usize)>> {
        let bound = |index| a.optional(index).map_or(Ok(None), |bound| py.slice_bound(bound));
        let (start, end, len) = (bound(2)?, bound(3)?, self.units() as i64);
        let place = |bound: i64| if bound < 0 { (bound + len).max(0) } else { bound };
        let (start, end) = (start.map_or(0, place), end.map_or(len, place).min(len));
        let offset = |index: i64| if index == 0 { 0 } else { self.offset(py, index as usize) };
        Ok((start <= end).then(|| (offset(start)..offset(end), start as usize)))
    }
}

/// What to search for: among bytes, a number stands for one.
#[inline(always)]
fn sought(py: Py, a: &Args) -> Raises<Text> {
    if a[0].is::<Str>() {
        return a.text(py, 1).map(Text::Str);
    }
    Ok(Text::Bytes(match py.as_integer(a[1]) {
        Some(byte) => Frozen::from_slice(py.vm, &[super::bytes::to_byte(py, byte)?]),
        None if a.builtin.def.is_named(b"__contains__") => py.to_bytes(a[1])?,
        None => py.try_bytes(a[1])?.ok_or_else(|| {
            let found = py.type_name(a[1]);
            error!(py, TypeError, "argument should be integer or bytes-like object, not '{found}'")
        })?,
    }))
}

/// The index of the first argument in `self`.
#[inline(always)]
pub fn find_in(py: Py, a: &Args, is_backwards: bool) -> Raises<Option<usize>> {
    let text = Searched::this(a);
    let (part, Some((window, first))) = (&*sought(py, a)?, text.window(py, a)?) else {
        return Ok(None);
    };
    let found = text.read(window.clone(), |bytes| {
        if is_backwards { memmem::rfind(bytes, part) } else { find(bytes, part) }
    });
    Ok(found.map(|at| text.index(py, first, window.start, at)))
}

fn index(py: Py, a: &Args, is_backwards: bool) -> Outcome {
    let what = if a[0].is::<Str>() { "substring" } else { "subsection" };
    let found = find_in(py, a, is_backwards)?;
    Ok(py.count(found.ok_or_else(|| error!(py, ValueError, "{what} not found"))?))
}

#[inline(always)]
fn has_affix(py: Py, a: &Args, test: impl Fn(&[u8], &[u8]) -> bool + Sync) -> Outcome {
    let (text, is_str) = (Searched::this(a), a[0].is::<Str>());
    let (window, kind) =
        (text.window(py, a)?.map(|window| window.0), if is_str { "str" } else { "bytes" });
    let fits = |affix: Value| {
        let given = Text::of(py, affix)?.filter(|affix| affix.is_str() == is_str);
        let Some(part) = given.as_deref() else {
            let (name, found) = (a.builtin.def.name(), py.type_name(affix));
            if affix == a[1] {
                raise!(
                    py,
                    TypeError,
                    "{name} first arg must be {kind} or a tuple of {kind}, not {found}"
                );
            }
            raise!(py, TypeError, "tuple for {name} must only contain {kind}, not {found}");
        };
        Ok(window.clone().is_some_and(|window| text.read(window, |bytes| test(bytes, part))))
    };
    let alternatives = py.view::<Tuple>(a[1]);
    for &affix in alternatives.as_ref().map_or(&a.values[1..2], |tuple| &tuple.items) {
        if fits(affix)? {
            return Ok(py.yes);
        }
    }
    Ok(py.no)
}

pub const METHODS: &[Def] = &[
    def("startswith(self, prefix, start?, end?)", |py, a| has_affix(py, a, <[u8]>::starts_with)),
    def("endswith(self, suffix, start?, end?)", |py, a| has_affix(py, a, <[u8]>::ends_with)),
    def("find(self, sub, start?, end?)", |py, a| {
        Ok(py.int(find_in(py, a, false)?.map_or(-1, |at| at as i64)))
    }),
    def("rfind(self, sub, start?, end?)", |py, a| {
        Ok(py.int(find_in(py, a, true)?.map_or(-1, |at| at as i64)))
    }),
    def("index(self, sub, start?, end?)", |py, a| index(py, a, false)),
    def("rindex(self, sub, start?, end?)", |py, a| index(py, a, true)),
    def("count(self, sub, start?, end?)", |py, a| {
        let (text, part) = (Searched::this(a), &*sought(py, a)?);
        Ok(py.count(text.window(py, a)?.map_or(0, |(window, first)| match *part {
            [] => text.index(py, first, window.start, window.len()) - first + 1,
            [only] => text.read(window, |bytes| memchr::memchr_iter(only, bytes).count()),
            _ => text.read(window, |bytes| occurrences(bytes, part).count()),
        })))
    }),
];
