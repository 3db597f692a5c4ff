//! Source files and byte ranges in them.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A range of bytes in one of the [`Sources`]. The default points nowhere.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Span {
    /// The file's number, counted from 1.
    pub file: u32,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `range` of `file`.
    pub fn new(file: u32, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    /// Whether `inner` lies within this span.
    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    /// The byte range.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// The text of one file.
#[derive(Debug)]
pub struct SourceFile {
    /// The name that diagnostics show.
    pub name: String,
    /// The text, without a byte order mark.
    pub text: String,
    /// The toolkit supplied it, so diagnostics point at its callers instead.
    pub builtin: bool,
    line_starts: Vec<usize>,
}

impl SourceFile {
    /// Where the byte at `offset` stands.
    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset as usize);
        let column = self.text[self.line_starts[line - 1]..offset as usize].chars().count() + 1;
        Position { line, column }
    }

    /// The bytes of lines `first..=last`, with the line ending.
    pub fn lines(&self, first: usize, last: usize) -> Range<usize> {
        self.line_starts[first - 1]..self.line_starts.get(last).copied().unwrap_or(self.text.len())
    }
}

/// All files of one translation.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    /// The largest source file, in bytes.
    pub const MAX_FILE_SIZE: usize = 64 << 20;

    /// Reads a source file, or says why it is not one.
    pub fn read(path: &std::path::Path) -> std::io::Result<String> {
        use std::io::Read;
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(Self::MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > Self::MAX_FILE_SIZE {
            return Err(std::io::Error::other("it is larger than the limit of 64 MiB"));
        }
        String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            std::io::Error::other(format!("line {line} is not valid UTF-8"))
        })
    }

    /// Adds a file and returns its number.
    pub fn add(&mut self, name: impl Into<String>, text: &str, builtin: bool) -> u32 {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(SourceFile { name: name.into(), text, builtin, line_starts });
        self.files.len() as u32
    }

    /// The file with this number.
    pub fn file(&self, number: u32) -> Option<&SourceFile> {
        self.files.get((number as usize).checked_sub(1)?)
    }

    /// Whether `span` points into a file that the author wrote.
    pub fn is_authors(&self, span: Span) -> bool {
        self.file(span.file).is_some_and(|file| !file.builtin)
    }

    /// `file:line:column`, or nothing for a span that points nowhere.
    pub fn locate(&self, span: Span) -> Option<String> {
        let file = self.file(span.file)?;
        let Position { line, column } = file.position(span.start);
        Some(format!("{}:{line}:{column}", file.name))
    }
}
