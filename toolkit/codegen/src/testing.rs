//! Snapshot tests of the annotator's diagnostics, for authors of languages.
//!
//! ```no_run
//! # macro_rules! assert_snapshot { ($e:expr) => { drop($e) } }
//! assert_snapshot!(tracewright_codegen::testing::diagnostics("tests/errors/missing_cast.rs"));
//! ```

use crate::Translation;
use std::path::Path;

/// The diagnostics for a Rust or text IR file, as text that does not depend on its folder.
///
/// Each diagnostic must have a mark on the line where it starts, `//~ ERROR TW0201` or
/// `//~ WARNING TW0501`, so that a careless update of the snapshot is caught. Each `^` after the
/// `~` moves a mark up one line. One that has no place is marked on the first line.
///
/// # Panics
///
/// If the file can't be read, or its marks are not exactly its diagnostics.
pub fn diagnostics(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let translation =
        Translation::of_path(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let sources = &translation.sources;
    let mut found: Vec<_> = (translation.diagnostics.iter())
        .map(|diagnostic| {
            let span = diagnostic.primary.span;
            let line = sources.file(span.file).map_or(1, |file| file.position(span.start).line);
            let level = if diagnostic.is_error() { "ERROR" } else { "WARNING" };
            (span.file.max(1), line, format!("{level} {}", diagnostic.code.id()))
        })
        .collect();
    let mut marked = Vec::new();
    for (number, file) in (1..).map_while(|number| Some((number, sources.file(number)?))) {
        for (text, line) in file.text.lines().zip(1_usize..) {
            for mark in text.split("//~").skip(1) {
                let rest = mark.trim_start_matches('^');
                marked.push((
                    number,
                    line.saturating_sub(mark.len() - rest.len()),
                    rest.trim().to_owned(),
                ));
            }
        }
    }
    found.sort();
    marked.sort();
    let report = translation.report(false);
    assert!(
        found == marked,
        "{}: (file, line, mark)\n found {found:?}\nmarked {marked:?}\n\n{report}",
        path.display()
    );
    match path.parent().map(Path::to_string_lossy).filter(|folder| !folder.is_empty()) {
        Some(folder) => report.replace(&format!("{folder}/"), ""),
        None => report,
    }
}
