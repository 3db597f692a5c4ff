//! Diagnostics in rustc's JSON shape, which editors read through cargo.

use crate::{Diagnostic, Label, Sources};
use serde_json::{Value, json};

impl Diagnostic {
    /// The `message` of a cargo `compiler-message`.
    pub fn to_json(&self, sources: &Sources) -> Value {
        let child = |level: &str, text: &str, labels: &[Label]| {
            let spans: Vec<_> = labels.iter().filter_map(|l| span_json(sources, l)).collect();
            json!({
                "message": text, "code": null, "level": level,
                "spans": spans, "children": [], "rendered": null,
            })
        };
        let notes = self.notes.iter().map(|note| child("note", &note.text, &note.labels));
        let helps = self.helps.iter().map(|help| child("help", &help.text, &[]));
        json!({
            "$message_type": "diagnostic",
            "message": self.message,
            "code": { "code": self.code.id(), "explanation": self.code.explanation() },
            "level": if self.is_error() { "error" } else { "warning" },
            "spans": Vec::from_iter(span_json(sources, &self.primary)),
            "children": notes.chain(helps).collect::<Vec<_>>(),
            "rendered": self.render(sources, false) + "\n",
        })
    }
}

fn span_json(sources: &Sources, label: &Label) -> Option<Value> {
    let file = sources.file(label.span.file).filter(|file| !file.builtin)?;
    let (start, end) = (file.position(label.span.start), file.position(label.span.end));
    let text = file.text[file.lines(start.line, end.line)].lines().zip(start.line..);
    let text = text.map(|(text, line)| {
        json!({
            "text": text,
            "highlight_start": if line == start.line { start.column } else { 1 },
            "highlight_end": if line == end.line { end.column } else { text.chars().count() + 1 },
        })
    });
    Some(json!({
        "file_name": file.name,
        "byte_start": label.span.start, "byte_end": label.span.end,
        "line_start": start.line, "line_end": end.line,
        "column_start": start.column, "column_end": end.column,
        "is_primary": true,
        "text": text.collect::<Vec<_>>(),
        "label": (!label.text.is_empty()).then_some(&label.text),
        "suggested_replacement": null, "suggestion_applicability": null, "expansion": null,
    }))
}
