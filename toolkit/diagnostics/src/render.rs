//! Diagnostics as text, in rustc's style.

use crate::{Diagnostic, Label, Sources};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

impl Diagnostic {
    /// The diagnostic as a terminal shows it, ending in a newline.
    pub fn render(&self, sources: &Sources, color: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&self.message).id(self.code.id());
        let primary = std::slice::from_ref(&self.primary);
        let mut groups = Vec::new();
        let mut group =
            Group::with_title(title).elements(snippets(sources, primary, AnnotationKind::Primary));
        for note in &self.notes {
            let places = snippets(sources, &note.labels, AnnotationKind::Context);
            if places.is_empty() {
                group = group.element(Level::NOTE.message(&note.text));
            } else {
                let next = Group::with_title(Level::NOTE.secondary_title(&note.text));
                groups.push(std::mem::replace(&mut group, next.elements(places)));
            }
        }
        groups.push(group.elements(self.helps.iter().map(|help| Level::HELP.message(&help.text))));
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&groups) + "\n"
    }
}

/// One snippet for each of the author's files that `labels` point into.
fn snippets<'a>(
    sources: &'a Sources,
    labels: &'a [Label],
    kind: AnnotationKind,
) -> Vec<Snippet<'a, Annotation<'a>>> {
    let mut labels: Vec<_> = labels.iter().filter(|label| sources.is_authors(label.span)).collect();
    labels.sort_by_key(|label| label.span.file);
    let per_file = labels.chunk_by(|a, b| a.span.file == b.span.file);
    per_file
        .filter_map(|labels| {
            let file = sources.file(labels[0].span.file)?;
            // The renderer scans all the text that it is given, so give it only these lines.
            let first = file.position(labels.iter().map(|label| label.span.start).min()?).line;
            let last = file.position(labels.iter().map(|label| label.span.end).max()?).line;
            let lines = file.lines(first, last);
            let annotations = labels.iter().map(|label| {
                let range = label.span.range();
                kind.span(range.start - lines.start..range.end - lines.start)
                    .label((!label.text.is_empty()).then_some(label.text.as_str()))
            });
            let snippet = Snippet::source(&file.text[lines.clone()]).line_start(first);
            Some(snippet.path(&file.name).annotations(annotations))
        })
        .collect()
}
