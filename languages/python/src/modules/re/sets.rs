//! Sets of characters.

use super::syntax::Folding;
use crate::types::unicode;
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};
use std::sync::OnceLock;

pub const LAST_POINT: u32 = 0x10_ffff;

/// The first and the last of a row of code points.
pub type Row = (u32, u32);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    pub const ALL: ByteSet = ByteSet([u64::MAX; 4]);

    #[inline(always)]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    pub fn add(&mut self, byte: u8) {
        self.0[usize::from(byte >> 6)] |= 1 << (byte & 63);
    }

    pub fn add_all(&mut self, other: ByteSet) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }

    pub fn meets(&self, other: ByteSet) -> bool {
        self.0.iter().zip(other.0).any(|(own, other)| own & other != 0)
    }
}

#[derive(Clone, Copy)]
pub enum Category {
    Digit,
    Space,
    Word,
}

impl Category {
    #[inline]
    pub fn has(self, point: u32) -> bool {
        match self {
            Category::Digit => unicode::decimal_value(point).is_some(),
            Category::Space => unicode::is_space(point),
            Category::Word if point < 128 => point == 95 || (point as u8).is_ascii_alphanumeric(),
            Category::Word => {
                unicode::is_alphabetic(point) || char::from_u32(point).is_some_and(char::is_numeric)
            }
        }
    }

    fn ascii_rows(self) -> &'static [Row] {
        match self {
            Category::Digit => &[(48, 57)],
            Category::Space => &[(9, 13), (32, 32)],
            Category::Word => &[(48, 57), (65, 90), (95, 95), (97, 122)],
        }
    }

    /// Finding them takes milliseconds, so only an automaton for wide text asks.
    fn rows(self) -> &'static [Row] {
        static ROWS: [OnceLock<Vec<Row>>; 3] = [const { OnceLock::new() }; 3];
        // The later planes have only tags, selectors and private characters.
        let members = (0..0x4_0000).filter(|&point| self.has(point));
        ROWS[self as usize].get_or_init(|| merged(members.map(|point| (point, point)).collect()))
    }
}

fn merged(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_unstable();
    rows.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1 + 1;
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
    rows
}

fn complement(rows: &[Row]) -> Vec<Row> {
    let starts = [0].into_iter().chain(rows.iter().map(|row| row.1 + 1));
    let ends = rows.iter().map(|row| row.0).chain([LAST_POINT + 1]);
    starts
        .zip(ends)
        .filter(|(start, end)| start < end)
        .map(|(start, end)| (start, end - 1))
        .collect()
}

/// The parts of `rows` that are within `bounds`.
pub fn clipped(rows: &[Row], bounds: Row) -> impl Iterator<Item = Row> {
    rows.iter()
        .map(move |row| (row.0.max(bounds.0), row.1.min(bounds.1)))
        .filter(|row| row.0 <= row.1)
}

/// Without the surrogates, which the crate can't name.
pub fn unicode_class(rows: &[Row]) -> ClassUnicode {
    let rows = clipped(rows, (0, 0xd7ff)).chain(clipped(rows, (0xe000, LAST_POINT)));
    ClassUnicode::new(rows.filter_map(|(first, last)| {
        Some(ClassUnicodeRange::new(char::from_u32(first)?, char::from_u32(last)?))
    }))
}

fn other_cases(rows: &[Row], folding: Folding) -> Vec<Row> {
    match folding {
        Folding::Exact => Vec::new(),
        Folding::Ascii => clipped(rows, (65, 90))
            .chain(clipped(rows, (97, 122)))
            .map(|row| (row.0 ^ 32, row.1 ^ 32))
            .collect(),
        Folding::Unicode => {
            let mut class = unicode_class(rows);
            class.case_fold_simple();
            let folded: Vec<Row> =
                class.iter().map(|row| (row.start().into(), row.end().into())).collect();
            let mut others: Vec<Row> = clipped(&folded, (0, 0xd7ff))
                .chain(clipped(&folded, (0xe000, LAST_POINT)))
                .collect();
            // Unlike Unicode, Python takes the dotted and the dotless i for one letter.
            let all_i = [(73, 73), (105, 105), (0x130, 0x131)];
            if all_i.iter().any(|&row| clipped(rows, row).next().is_some()) {
                others.extend(all_i);
            }
            others
        }
    }
}

#[derive(Clone, Default)]
pub struct Set {
    rows: Vec<Row>,
    /// Unicode's categories, each with whether it is its members that are meant.
    categories: Vec<(Category, bool)>,
    is_negated: bool,
    /// The answers for the first 128 code points, or 256 in a bytes pattern.
    pub low: ByteSet,
}

impl Set {
    pub fn add(&mut self, row: Row) {
        self.rows.push(row);
    }

    pub fn add_category(&mut self, category: Category, is_wanted: bool, is_unicode: bool) {
        match (is_unicode, is_wanted) {
            (true, _) => self.categories.push((category, is_wanted)),
            (false, true) => self.rows.extend(category.ascii_rows()),
            (false, false) => self.rows.extend(complement(category.ascii_rows())),
        }
    }

    pub fn finished(mut self, is_negated: bool, folding: Folding, is_bytes: bool) -> Set {
        self.rows.extend(other_cases(&self.rows, folding));
        let mut set = Set { rows: merged(self.rows), is_negated, ..self };
        for (first, last) in clipped(&set.rows, (0, if is_bytes { 255 } else { 127 })) {
            (first..=last).for_each(|point| set.low.add(point as u8));
        }
        for &(category, is_wanted) in &set.categories {
            let members = (0..128).filter(|&byte: &u8| category.has(byte.into()) == is_wanted);
            members.for_each(|byte| set.low.add(byte));
        }
        if is_negated {
            set.low.0[..if is_bytes { 4 } else { 2 }].iter_mut().for_each(|word| *word = !*word);
        }
        set
    }

    pub fn has(&self, point: u32) -> bool {
        let row = self.rows.get(self.rows.partition_point(|row| row.1 < point));
        let is_listed = row.is_some_and(|row| row.0 <= point)
            || self
                .categories
                .iter()
                .any(|&(category, is_wanted)| category.has(point) == is_wanted);
        is_listed != self.is_negated
    }

    /// The bytes that a member may start with.
    pub fn first_bytes(&self, is_bytes: bool) -> ByteSet {
        let is_narrow = !self.is_negated
            && self.categories.is_empty()
            && self.rows.last().is_none_or(|row| row.1 < 128);
        let mut bytes = self.low;
        if !is_bytes && !is_narrow {
            bytes.0[3] = u64::MAX;
        }
        bytes
    }

    pub fn all_rows(&self) -> Vec<Row> {
        let mut rows = self.rows.clone();
        for &(category, is_wanted) in &self.categories {
            rows.extend(if is_wanted {
                category.rows().to_vec()
            } else {
                complement(category.rows())
            });
        }
        let rows = merged(rows);
        if self.is_negated { complement(&rows) } else { rows }
    }
}
