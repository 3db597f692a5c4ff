//! What the `newline` of a text stream means.

use crate::prelude::*;
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
pub enum Newline {
    /// Any ending ends a line, and is read as `\n`.
    Translated,
    /// Any ending ends a line, and is read as it is.
    Any,
    Only(&'static [u8]),
}

pub const LINE_FEED: Newline = Newline::Only(b"\n");

/// The endings in the order of their bits in a set of those that have been seen.
const ENDINGS: [&str; 3] = ["\r", "\n", "\r\n"];

impl Newline {
    pub fn parse(py: Py, value: Value) -> Raises<Newline> {
        if value == py.none {
            return Ok(Newline::Translated);
        }
        let Some(text) = py.view::<Str>(value) else {
            raise!(py, TypeError, "newline must be str or None, not {}", py.type_name(value));
        };
        match ENDINGS.iter().find(|ending| ending.as_bytes() == text.bytes()) {
            Some(ending) => Ok(Newline::Only(ending.as_bytes())),
            None if text.size == 0 => Ok(Newline::Any),
            None => raise!(py, ValueError, "illegal newline value: {}", text.lossy()),
        }
    }

    /// Where the first line of `text` ends. A `\r` at the very end counts only if no more will come.
    #[inline]
    pub fn line_end(self, text: &[u8], is_all: bool) -> Option<usize> {
        match self {
            Newline::Only([only]) => memchr::memchr(*only, text).map(|at| at + 1),
            Newline::Only(_) => memchr::memchr_iter(b'\n', text)
                .find(|&at| text[..at].ends_with(b"\r"))
                .map(|at| at + 1),
            _ => memchr::memchr2(b'\n', b'\r', text).and_then(|at| match text[at..] {
                [b'\r', b'\n', ..] => Some(at + 2),
                [b'\r'] if !is_all => None,
                _ => Some(at + 1),
            }),
        }
    }

    /// `text` as it is read. Its endings are added to `seen`.
    #[inline]
    pub fn incoming<'a>(self, text: &'a [u8], seen: &std::cell::Cell<u8>) -> Cow<'a, [u8]> {
        if let Newline::Only(_) = self {
            return text.into();
        } else if memchr::memchr(b'\r', text).is_none() {
            if seen.get() & 2 == 0 && text.contains(&b'\n') {
                seen.set(seen.get() | 2);
            }
            return text.into();
        }
        let (mut out, mut rest) = (Vec::with_capacity(text.len()), text);
        while let Some(end) = self.line_end(rest, true) {
            let (bit, size) = match rest[..end] {
                [.., b'\r', b'\n'] => (4, 2),
                [.., b'\n'] => (2, 1),
                _ => (1, 1),
            };
            seen.set(seen.get() | bit);
            out.extend_from_slice(&rest[..end - size]);
            out.push(b'\n');
            rest = &rest[end..];
        }
        out.extend_from_slice(rest);
        if self == Newline::Any { text.into() } else { out.into() }
    }

    /// `text` as it is written.
    #[inline]
    pub fn outgoing(self, text: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Newline::Only(ending @ [b'\r', ..]) => {
                text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(ending).into()
            }
            _ => text.into(),
        }
    }
}

/// The attribute `newlines`.
pub fn shown(py: Py, seen: u8) -> Value {
    let endings = (0..3).filter(|bit| seen >> bit & 1 == 1).map(|bit| py.str(ENDINGS[bit]));
    match &endings.collect::<Vec<_>>()[..] {
        [] => py.none,
        [only] => *only,
        several => py.tuple(several),
    }
}
