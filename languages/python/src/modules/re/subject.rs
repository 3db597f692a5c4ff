//! The string or the bytes that a pattern is matched against.

use super::backtrack::UNSET;
use crate::prelude::*;
use std::ops::Range;

/// It has either `text` or `data`.
#[derive(Clone, Copy)]
pub struct Subject {
    pub object: Value,
    pub text: Option<Gc<Str>>,
    pub data: Option<Frozen<u8>>,
}

/// Where a group is, given the registers of a match.
#[inline]
pub fn range_of(marks: &[usize], group: usize) -> Option<Range<usize>> {
    let (start, end) = (marks[2 * group], marks[2 * group + 1]);
    (start <= end && end != UNSET).then_some(start..end)
}

impl Subject {
    #[inline]
    pub fn of(py: Py, object: Value) -> Raises<Option<Subject>> {
        let text = py.view::<Str>(object);
        let data = if text.is_some() { None } else { py.try_bytes(object)? };
        Ok((text.is_some() || data.is_some()).then_some(Subject { object, text, data }))
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match (&self.text, &self.data) {
            (Some(text), _) => text.bytes(),
            (_, Some(data)) => data,
            _ => &[],
        }
    }

    pub fn is_bytes(&self) -> bool {
        self.text.is_none()
    }

    pub fn is_wide(&self) -> bool {
        self.text.is_some_and(|text| !text.is_ascii())
    }

    pub fn characters(&self) -> usize {
        self.text.map_or_else(|| self.bytes().len(), |text| text.characters)
    }

    #[inline]
    pub fn offset_of(&self, py: Py, character: usize) -> usize {
        self.text.map_or(character, |text| text.offset_of(py.vm, character))
    }

    #[inline]
    pub fn position_of(&self, py: Py, offset: usize) -> usize {
        self.text.map_or(offset, |text| text.characters_before(py.vm, offset))
    }

    /// A string or bytes, whichever it is itself.
    #[inline]
    pub fn alike(&self, py: Py, bytes: &[u8]) -> Value {
        if self.is_bytes() { py.bytes(bytes) } else { py.utf8(bytes) }
    }

    #[inline]
    pub fn part(&self, py: Py, range: Range<usize>) -> Value {
        match self.text {
            Some(text) if range.len() == text.size => text.boxed(),
            _ => self.alike(py, &self.bytes()[range]),
        }
    }

    #[inline]
    pub fn group(&self, py: Py, marks: &[usize], group: usize) -> Option<Value> {
        range_of(marks, group).map(|range| self.part(py, range))
    }

    /// All the groups but the whole match, as a tuple.
    pub fn groups(&self, py: Py, marks: &[usize], count: usize, default: Value) -> Value {
        let group = |index| self.group(py, marks, index + 1).unwrap_or(default);
        py.tuple_of(py.vm, Frozen::from_fn(py.vm, count, default, group))
    }

    /// The error for `piece`, which is not of its kind and so can't be joined to it.
    pub fn mismatch(&self, py: Py, index: usize, piece: Value) -> Raised {
        let wanted = if self.is_bytes() { "a bytes-like object" } else { "str instance" };
        error!(
            py,
            TypeError,
            "sequence item {index}: expected {wanted}, {} found",
            py.type_name(piece)
        )
    }
}
