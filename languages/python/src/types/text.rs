//! The methods that `str`, `bytes` and `bytearray` have in common.

use super::search::{find, occurrences};
use super::unicode::{self, Case};
use crate::bytecode::Comparison;
use crate::library::string::{count_characters, starts_character};
use crate::objects::byte_array::ByteArray;
use crate::prelude::*;
use crate::protocols::hashing::comparisons;
use crate::protocols::slices::Span;
use memchr::memmem;
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Text {
    Str(Gc<Str>),
    Bytes(Frozen<u8>),
    Array(Frozen<u8>),
}

impl std::ops::Deref for Text {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Text::Str(text) => text.bytes(),
            Text::Bytes(bytes) | Text::Array(bytes) => bytes,
        }
    }
}

/// Writes `piece` again and again.
#[inline]
fn fill(out: &mut [u8], piece: &[u8]) {
    if let [only] = *piece {
        return out.fill(only);
    }
    let mut done = piece.len().min(out.len());
    out[..done].copy_from_slice(&piece[..done]);
    while done < out.len() {
        let count = done.min(out.len() - done);
        out.copy_within(..count, done);
        done += count;
    }
}

impl Text {
    /// A string, or anything like bytes.
    #[inline]
    pub fn of(py: Py, value: Value) -> Raises<Option<Text>> {
        if let Some(text) = py.view(value) {
            return Ok(Some(Text::Str(text)));
        }
        Ok(py.try_bytes(value)?.map(if py.view::<ByteArray>(value).is_some() {
            Text::Array
        } else {
            Text::Bytes
        }))
    }

    #[inline]
    pub fn this(py: Py, a: &Args) -> Text {
        a[0].downcast()
            .map(Text::Str)
            .or_else(|| Text::of(py, a[0]).ok()?)
            .expect("a method is called on its own class")
    }

    pub fn is_str(self) -> bool {
        matches!(self, Text::Str(_))
    }

    /// One of the same class.
    #[inline]
    pub fn make(self, py: Py, bytes: &[u8]) -> Value {
        match self {
            Text::Str(_) => py.utf8(bytes),
            Text::Bytes(_) => py.bytes(bytes),
            Text::Array(_) => py.byte_array(bytes),
        }
    }

    /// Likewise, of `len` bytes that `write` fills in with so many `units`.
    #[inline(always)]
    fn build(self, py: Py, len: usize, units: usize, write: impl FnOnce(&mut [u8])) -> Value {
        match self {
            Text::Array(_) => ByteArray::holding(py, Array::written(py.vm, len, write)).boxed(),
            Text::Bytes(_) => py.bytes_of(Frozen::written(py.vm, len, write)),
            Text::Str(_) => match Frozen::written(py.vm, len, write) {
                single if len == 1 => py.utf8(&single),
                utf8 => Str::holding(py.vm, utf8, units).boxed(),
            },
        }
    }

    /// Likewise, of each piece so many times.
    #[inline(always)]
    fn assemble(self, py: Py, pieces: &[(Text, usize)]) -> Value {
        let len = pieces.iter().map(|(piece, count)| piece.len() * count).sum();
        let units = pieces.iter().map(|(piece, count)| piece.units() * count).sum();
        self.build(py, len, units, |mut rest| {
            for (piece, count) in pieces {
                let (stretch, later) = std::mem::take(&mut rest).split_at_mut(piece.len() * count);
                fill(stretch, piece);
                rest = later;
            }
        })
    }

    #[inline(always)]
    fn map_bytes(self, py: Py, change: impl Fn(&u8) -> u8) -> Value {
        self.build(py, self.len(), self.units(), |out| {
            out.iter_mut().zip(&*self).for_each(|(new, old)| *new = change(old))
        })
    }

    /// Its bytes in `range`, as one of the same class.
    #[inline]
    fn part(self, py: Py, range: Range<usize>) -> Value {
        let (Text::Str(text), 2..) = (self, range.len()) else {
            return self.make(py, &self[range]);
        };
        let characters = if text.is_ascii() {
            range.len()
        } else if range.len() * 2 < text.size {
            count_characters(&self[range.clone()])
        } else {
            let outside = [&self[..range.start], &self[range.end..]];
            text.characters - outside.map(count_characters).iter().sum::<usize>()
        };
        Str::holding(py.vm, Frozen::from_slice(py.vm, &self[range]), characters).boxed()
    }

    /// `value`, if it goes with this one.
    #[inline]
    fn alike(self, py: Py, value: Value) -> Raises<Option<Text>> {
        Ok(Text::of(py, value)?.filter(|other| other.is_str() == self.is_str()))
    }

    #[inline]
    fn argument(self, py: Py, a: &Args, index: usize) -> Raises<Text> {
        Ok(if self.is_str() {
            Text::Str(a.text(py, index)?)
        } else {
            Text::Bytes(py.to_bytes(a[index])?)
        })
    }

    /// Its length in characters, or in bytes.
    pub fn units(self) -> usize {
        if let Text::Str(text) = self { text.characters } else { self.len() }
    }

    fn is_wide(self) -> bool {
        self.units() != self.len()
    }

    fn offset(self, py: Py, index: usize) -> usize {
        if let Text::Str(text) = self { text.offset_of(py.vm, index) } else { index }
    }

    /// The code point at `offset`, and its size. A byte beyond ASCII has no properties.
    #[inline(always)]
    fn unit(&self, offset: usize) -> (u32, usize) {
        match self[offset] {
            byte @ ..128 => (byte.into(), 1),
            _ if self.is_str() => unicode::decode(&self[offset..]),
            _ => (0xfffd, 1),
        }
    }

    #[inline(always)]
    fn start_before(&self, offset: usize) -> usize {
        (0..offset).rev().find(|&at| starts_character(self[at]) || !self.is_str()).unwrap_or(0)
    }

    /// Each code point with the bytes that it has.
    fn points(&self) -> impl Iterator<Item = (u32, Range<usize>)> + Clone {
        let mut end = 0;
        std::iter::from_fn(move || {
            let (point, size) = (end < self.len()).then(|| self.unit(end))?;
            end += size;
            Some((point, end - size..end))
        })
    }

    #[inline(always)]
    fn is_space(self, point: u32) -> bool {
        unicode::is_space(point) && (self.is_str() || !(28..32).contains(&point))
    }

    /// The end of the units from `offset` on for which `test` holds. It gets each with its bytes.
    #[inline(always)]
    fn skip(&self, mut offset: usize, test: impl Fn(u32, &[u8]) -> bool) -> usize {
        let bytes: &[u8] = self;
        while offset < bytes.len() {
            let (point, size) =
                if bytes[offset] < 128 { (bytes[offset].into(), 1) } else { self.unit(offset) };
            if !test(point, &bytes[offset..offset + size]) {
                break;
            }
            offset += size;
        }
        offset
    }

    #[inline(always)]
    fn skip_back(&self, mut offset: usize, test: impl Fn(u32, &[u8]) -> bool) -> usize {
        while offset > 0
            && test(
                self.unit(self.start_before(offset)).0,
                &self[self.start_before(offset)..offset],
            )
        {
            offset = self.start_before(offset);
        }
        offset
    }

    pub fn slice(self, py: Py, span: Span) -> Value {
        match (span.contiguous(), self) {
            (Some(range), Text::Str(text)) if range.len() == text.characters => text.boxed(),
            (Some(range), Text::Str(text)) if range.len() != 1 => text.part(py.vm, range).boxed(),
            (Some(range), _) => {
                self.make(py, &self[self.offset(py, range.start)..self.offset(py, range.end)])
            }
            _ if !self.is_wide() => {
                self.build(py, span.len, span.len, |out| span.gather(&self, out))
            }
            _ if span.step == -1 && span.len > 0 => {
                let ends = [span.at(span.len - 1), span.at(0) + 1].map(|at| self.offset(py, at));
                let bytes = &self[ends[0]..ends[1]];
                self.build(py, bytes.len(), span.len, |out| unicode::reverse(bytes, out))
            }
            _ => {
                let starts = span.positions().map(|at| self.offset(py, at));
                self.make(
                    py,
                    &starts
                        .flat_map(|start| &self[start..start + self.unit(start).1])
                        .copied()
                        .collect::<Vec<_>>(),
                )
            }
        }
    }
}

fn separator(py: Py, a: &Args, text: Text) -> Raises<Text> {
    let wrong = || {
        error!(
            py,
            TypeError,
            "must be str{}, not {}",
            if a.builtin.arity.most > 2 { " or None" } else { "" },
            py.type_name(a[1])
        )
    };
    let separator = if text.is_str() {
        text.alike(py, a[1])?.ok_or_else(wrong)?
    } else {
        text.argument(py, a, 1)?
    };
    if separator.is_empty() {
        raise!(py, ValueError, "empty separator");
    }
    Ok(separator)
}

fn split(py: Py, a: &Args, is_backwards: bool) -> Outcome {
    let (text, parts) = (Text::this(py, a), py.new_list());
    let (limit, separator) = (
        a.int_or(py, 2, -1)? as usize,
        a.given(py, 1).map(|_| separator(py, a, text)).transpose()?,
    );
    let (add, mut rest) =
        (|range: Range<usize>| parts.append(py.vm, text.part(py, range)), 0..text.len());
    let (is_space, is_word) =
        (|point, _: &[u8]| text.is_space(point), |point, _: &[u8]| !text.is_space(point));
    match separator {
        Some(separator) if is_backwards => {
            memmem::rfind_iter(&text, &*separator)
                .take(limit)
                .for_each(|at| add(at + separator.len()..std::mem::replace(&mut rest.end, at)));
        }
        Some(separator) => occurrences(&text, &separator)
            .take(limit)
            .for_each(|at| add(std::mem::replace(&mut rest.start, at + separator.len())..at)),
        None if is_backwards => {
            rest.end = text.skip_back(rest.end, is_space);
            while !rest.is_empty() && parts.size() < limit {
                let start = text.skip_back(rest.end, is_word);
                add(start..std::mem::replace(&mut rest.end, text.skip_back(start, is_space)));
            }
        }
        None => {
            rest.start = text.skip(0, is_space);
            while !rest.is_empty() && parts.size() < limit {
                let end = text.skip(rest.start, is_word);
                add(std::mem::replace(&mut rest.start, text.skip(end, is_space))..end);
            }
        }
    }
    if separator.is_some() || !rest.is_empty() {
        add(rest);
    }
    if is_backwards {
        super::list::reverse(py, parts);
    }
    Ok(parts.boxed())
}

fn split_lines(py: Py, a: &Args) -> Outcome {
    let (keeps_ends, text, lines, mut start) = (
        a.optional(1).map_or(Ok(false), |flag| py.truth(flag))?,
        Text::this(py, a),
        py.new_list(),
        0,
    );
    while start < text.len() {
        // Only a control character or one beyond ASCII can end a line.
        let plain = text[start..].iter().take_while(|&&byte| byte as i8 >= 32).count();
        let end = text.skip(start + plain, |point, _| {
            !unicode::is_line_break(point) || !text.is_str() && !matches!(point, 10 | 13)
        });
        let next = end
            + if text[end..].starts_with(b"\r\n") {
                2
            } else if end < text.len() {
                text.unit(end).1
            } else {
                0
            };
        lines.append(py.vm, text.part(py, start..if keeps_ends { next } else { end }));
        start = next;
    }
    Ok(lines.boxed())
}

fn partition(py: Py, a: &Args, is_backwards: bool) -> Outcome {
    let text = Text::this(py, a);
    let separator = separator(py, a, text)?;
    let found =
        if is_backwards { memmem::rfind(&text, &separator) } else { find(&text, &separator) };
    let (start, end) = found
        .map_or(if is_backwards { (0, 0) } else { (text.len(), text.len()) }, |at| {
            (at, at + separator.len())
        });
    Ok(py.tuple(&[0..start, start..end, end..text.len()].map(|range| text.part(py, range))))
}

fn strip(py: Py, a: &Args, left: bool, right: bool) -> Outcome {
    let text = Text::this(py, a);
    let wrong = || error!(py, TypeError, "{} arg must be None or str", a.builtin.def.name());
    let chosen = a
        .given(py, 1)
        .map(|chosen| {
            if text.is_str() {
                text.alike(py, chosen)?.ok_or_else(wrong)
            } else {
                text.argument(py, a, 1)
            }
        })
        .transpose()?;
    let is_stripped = |point, bytes: &[u8]| {
        chosen.map_or_else(|| text.is_space(point), |chosen| find(&chosen, bytes).is_some())
    };
    let end = if right { text.skip_back(text.len(), is_stripped) } else { text.len() };
    let start = if left { text.skip(0, is_stripped).min(end) } else { 0 };
    Ok(if end - start == text.len() && text.is_str() { a[0] } else { text.part(py, start..end) })
}

fn join(py: Py, a: &Args) -> Outcome {
    if !a[1].is::<List>() && !py.is_iterable(a[1]) {
        raise!(py, TypeError, "can only join an iterable");
    }
    let (items, separator, mut out) =
        (a[1].downcast().map_or_else(|| py.collect(a[1]), Ok)?, Text::this(py, a), Vec::new());
    out.reserve(items.size() * (separator.len() + 4));
    for (index, item) in items.values().enumerate() {
        let Some(part) = separator.alike(py, item)? else {
            raise!(
                py,
                TypeError,
                "sequence item {index}: expected {}, {} found",
                if separator.is_str() { "str instance" } else { "a bytes-like object" },
                py.type_name(item)
            );
        };
        for piece in [&separator[..if index > 0 { separator.len() } else { 0 }], &part] {
            match piece {
                [] => {}
                [only] => out.push(*only),
                _ => out.extend_from_slice(piece),
            }
        }
        py.affordable(out.len(), 1)?;
    }
    Ok(separator.make(py, &out))
}

fn replace(py: Py, a: &Args) -> Outcome {
    let text = Text::this(py, a);
    let (old, new, limit) =
        (text.argument(py, a, 1)?, text.argument(py, a, 2)?, a.int_or(py, 3, -1)? as usize);
    let (mut out, mut done) = (Vec::new(), 0);
    let mut replace_at = |at: usize| {
        out.reserve(if out.is_empty() { text.len() + new.len() } else { 0 });
        out.extend_from_slice(&text[done..at]);
        out.extend_from_slice(&new);
        done = at + old.len();
        py.affordable(out.len(), 1).map(drop)
    };
    if old.is_empty() {
        text.points()
            .map(|point| point.1.start)
            .chain([text.len()])
            .take(limit)
            .try_for_each(&mut replace_at)?;
    } else {
        occurrences(&text, &old).take(limit).try_for_each(&mut replace_at)?;
    }
    if done == 0 && out.is_empty() && text.is_str() {
        return Ok(a[0]);
    }
    out.extend_from_slice(&text[done..]);
    Ok(text.make(py, &out))
}

/// Pads it to a width. `left` says how much of the padding goes first, given that and the width.
fn pad(py: Py, a: &Args, left: fn(usize, usize) -> usize) -> Outcome {
    let (text, width) = (Text::this(py, a), py.to_index(a[1])?.max(0) as usize);
    let fill = a.optional(2).map(|fill| {
        text.alike(py, fill)?.filter(|fill| fill.units() == 1).ok_or_else(|| {
            error!(py, TypeError, "The fill character must be exactly one character long")
        })
    });
    let (fill, missing) =
        (fill.transpose()?, py.affordable(width.saturating_sub(text.units()), 1)?);
    let (fill, before) = (fill.unwrap_or(Text::Str(py.characters[32])), left(missing, width));
    Ok(text.assemble(py, &[(fill, before), (text, 1), (fill, missing - before)]))
}

/// Changes the case of each code point. `choose` gets it, and the one before it.
#[inline(always)]
fn recase(py: Py, a: &Args, choose: impl Fn(u32, Option<u32>) -> Option<Case>) -> Outcome {
    let (text, mut previous) = (Text::this(py, a), None);
    let mut out = Vec::with_capacity(text.len());
    for (point, range) in text.points() {
        match choose(point, previous) {
            Some(case) if point < 128 => out.push(if case == Case::Lower {
                (point as u8).to_ascii_lowercase()
            } else {
                (point as u8).to_ascii_uppercase()
            }),
            Some(Case::Lower)
                if point == 'Σ' as u32
                    && previous.is_some_and(unicode::is_cased)
                    && (range.end == text.len() || !unicode::is_cased(text.unit(range.end).0)) =>
            {
                out.extend("ς".as_bytes())
            }
            Some(case) if text.is_str() => unicode::push_in_case(&mut out, point, case),
            _ => out.extend(&text[range]),
        }
        previous = Some(point);
    }
    Ok(text.make(py, &out))
}

#[inline(always)]
pub fn is_all(py: Py, a: &Args, test: impl Fn(u32) -> bool) -> Outcome {
    if let Some(text) = a[0].downcast::<Str>().filter(|text| text.is_ascii()) {
        return Ok(
            py.bool(text.size > 0 && text.bytes().iter().all(|&byte| test((byte & 127).into())))
        );
    }
    let text = Text::this(py, a);
    Ok(py.bool(!text.is_empty() && text.skip(0, |point, _| test(point)) == text.len()))
}

/// Whether it has cased characters, and `fits` each. That also gets whether the one before is cased.
fn is_in_case(py: Py, a: &Args, fits: fn(u32, bool) -> bool) -> Outcome {
    let (text, mut any, mut follows) = (Text::this(py, a), false, false);
    let all_fit = text.points().all(|(point, _)| {
        let is_cased = unicode::is_cased(point);
        any |= is_cased;
        !is_cased | fits(point, std::mem::replace(&mut follows, is_cased))
    });
    Ok(py.bool(any && all_fit))
}

fn multiply(py: Py, a: &Args) -> Outcome {
    let text = Text::this(py, a);
    Ok(py
        .repetitions(a[1], || text.len())?
        .map_or(py.not_implemented, |count| text.assemble(py, &[(text, count)])))
}

pub const METHODS: &[Def] = &[
    def("join(self, iterable)", join),
    def("split(self, sep=, maxsplit=)", |py, a| split(py, a, false)),
    def("rsplit(self, sep=, maxsplit=)", |py, a| split(py, a, true)),
    def("splitlines(self, keepends=)", split_lines),
    def("strip(self, chars?)", |py, a| strip(py, a, true, true)),
    def("lstrip(self, chars?)", |py, a| strip(py, a, true, false)),
    def("rstrip(self, chars?)", |py, a| strip(py, a, false, true)),
    def("replace(self, old, new, count=)", replace),
    def("partition(self, sep)", |py, a| partition(py, a, false)),
    def("rpartition(self, sep)", |py, a| partition(py, a, true)),
    def("removeprefix(self, prefix)", |py, a| {
        let text = Text::this(py, a);
        Ok(text.make(py, text.strip_prefix(&*text.argument(py, a, 1)?).unwrap_or(&text)))
    }),
    def("removesuffix(self, suffix)", |py, a| {
        let text = Text::this(py, a);
        Ok(text.make(py, text.strip_suffix(&*text.argument(py, a, 1)?).unwrap_or(&text)))
    }),
    def("ljust(self, width, fill?)", |py, a| pad(py, a, |_, _| 0)),
    def("rjust(self, width, fill?)", |py, a| pad(py, a, |missing, _| missing)),
    def("center(self, width, fill?)", |py, a| {
        pad(py, a, |missing, width| missing / 2 + (missing & width & 1))
    }),
    def("zfill(self, width)", |py, a| {
        let (text, width) = (Text::this(py, a), py.to_index(a[1])?.max(0) as usize);
        let (sign, rest) = text.split_at(usize::from(matches!(text.first(), Some(b'+' | b'-'))));
        Ok(text.make(
            py,
            &[sign, &b"0".repeat(py.affordable(width.saturating_sub(text.units()), 1)?), rest]
                .concat(),
        ))
    }),
    def("expandtabs(self, tabsize=)", |py, a| {
        let (text, size, mut out, mut column) = (
            Text::this(py, a),
            py.affordable(a.int_or(py, 1, 8)?.max(0) as usize, 1)?,
            Vec::new(),
            0_usize,
        );
        for (point, range) in text.points() {
            let width =
                if point == 9 { column.checked_rem(size).map_or(0, |past| size - past) } else { 1 };
            if point == 9 {
                out.resize(py.affordable(out.len() + width, 1)?, b' ')
            } else {
                out.extend(&text[range])
            }
            column = if matches!(point, 10 | 13) { 0 } else { column + width };
        }
        Ok(text.make(py, &out))
    }),
    def("lower(self)", |py, a| match Text::this(py, a) {
        text if text.is_wide() => recase(py, a, |_, _| Some(Case::Lower)),
        text => Ok(text.map_bytes(py, u8::to_ascii_lowercase)),
    }),
    def("upper(self)", |py, a| match Text::this(py, a) {
        text if text.is_wide() => recase(py, a, |_, _| Some(Case::Upper)),
        text => Ok(text.map_bytes(py, u8::to_ascii_uppercase)),
    }),
    def("capitalize(self)", |py, a| {
        recase(py, a, |_, previous| Some(previous.map_or(Case::Title, |_| Case::Lower)))
    }),
    def("title(self)", |py, a| {
        recase(py, a, |_, previous| {
            Some(if previous.is_some_and(unicode::is_cased) { Case::Lower } else { Case::Title })
        })
    }),
    def("swapcase(self)", |py, a| {
        recase(py, a, |point, _| {
            if unicode::is_upper(point) {
                Some(Case::Lower)
            } else {
                unicode::is_lower(point).then_some(Case::Upper)
            }
        })
    }),
    def("isalpha(self)", |py, a| is_all(py, a, unicode::is_alphabetic)),
    def("isdigit(self)", |py, a| is_all(py, a, unicode::is_digit)),
    def("isalnum(self)", |py, a| {
        is_all(py, a, |point| unicode::is_alphabetic(point) || unicode::is_numeric(point))
    }),
    def("isspace(self)", |py, a| {
        is_all(py, a, |point| {
            unicode::is_space(point) && (a[0].is::<Str>() || !(28..32).contains(&point))
        })
    }),
    def("isascii(self)", |py, a| {
        Ok(py.bool(
            a[0].downcast::<Str>()
                .map_or_else(|| Text::this(py, a).is_ascii(), |text| text.is_ascii()),
        ))
    }),
    def("islower(self)", |py, a| is_in_case(py, a, |point, _| unicode::is_lower(point))),
    def("isupper(self)", |py, a| is_in_case(py, a, |point, _| unicode::is_upper(point))),
    def("istitle(self)", |py, a| {
        is_in_case(py, a, |point, follows| unicode::is_lower(point) == follows)
    }),
    def("__mul__(self, count)", multiply),
    def("__rmul__(self, count)", multiply),
    def("__mod__(self, values)", |py, a| super::percent::format(py, Text::this(py, a), a[1])),
    def("__add__(self, other)", |py, a| {
        Ok(match (Text::this(py, a), Text::this(py, a).alike(py, a[1])?) {
            (Text::Str(text), Some(Text::Str(other))) => text.joined(py.vm, other).boxed(),
            (text, Some(other)) => text.assemble(py, &[(text, 1), (other, 1)]),
            _ => py.not_implemented,
        })
    }),
];

pub const ORDER: &[Def] = comparisons!(|py: Py, comparison: Comparison, this, other| {
    let both =
        Text::of(py, this)?.zip(Text::of(py, other)?).filter(|(a, b)| a.is_str() == b.is_str());
    Ok(both.map_or(py.not_implemented, |(a, b)| py.bool(comparison.holds(&*a, &*b))))
});
