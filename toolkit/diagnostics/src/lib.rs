//! Source positions and the diagnostics that point at them.
//!
//! Every stage of translation returns its result together with all the [`Diagnostic`]s that it
//! found. A diagnostic has a stable [`Code`] and renders as text or as the JSON that cargo emits.

mod code;
mod json;
mod render;
mod source;

pub use code::Code;
pub use source::{Position, SourceFile, Sources, Span};

/// A place in the source with what to say about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// Where it points.
    pub span: Span,
    /// What it says there; may be empty.
    pub text: String,
}

/// A remark below a diagnostic, with the places that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// The remark.
    pub text: String,
    /// The places to show under it.
    pub labels: Vec<Label>,
}

/// Advice on what to write instead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Help {
    /// The advice.
    pub text: String,
    /// The name that the author probably meant. Later stages take it as used, so that a slip of the
    /// pen does not also make a function unreached or a field unwritten.
    pub meant: Option<String>,
}

/// An error or warning about an interpreter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// What kind of problem this is.
    pub code: Code,
    /// The headline.
    pub message: String,
    /// Where the problem shows.
    pub primary: Label,
    /// Causes and background.
    pub notes: Vec<Note>,
    /// What to write instead.
    pub helps: Vec<Help>,
}

impl Diagnostic {
    /// A diagnostic with a headline and a place.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let primary = Label { span, text: String::new() };
        Self { code, message: message.into(), primary, notes: Vec::new(), helps: Vec::new() }
    }

    /// Sets the text under the primary place.
    #[must_use]
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.primary.text = text.into();
        self
    }

    /// Adds a remark that has no place.
    #[must_use]
    pub fn note(self, text: impl Into<String>) -> Self {
        self.note_with(text, Vec::new())
    }

    /// Adds a remark about one place.
    #[must_use]
    pub fn note_at(self, span: Span, text: impl Into<String>) -> Self {
        self.note_with(text, vec![Label { span, text: String::new() }])
    }

    /// Adds a remark about several places.
    #[must_use]
    pub fn note_with(mut self, text: impl Into<String>, labels: Vec<Label>) -> Self {
        self.notes.push(Note { text: text.into(), labels });
        self
    }

    /// Adds advice.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.helps.push(Help { text: text.into(), meant: None });
        self
    }

    /// Suggests the candidate that is spelt most like `name`, if one is close.
    #[must_use]
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let limit = name.chars().count().div_ceil(3);
        // A capital marks another kind of thing, so such a name must be closer.
        let distance = |other: &str| {
            let edits = strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
            let [own, theirs] = [name, other].map(|text| text.starts_with(char::is_uppercase));
            if own == theirs { edits } else { edits * 3 }
        };
        let nearest = candidates
            .into_iter()
            .filter(|other| *other != name && other.len().abs_diff(name.len()) <= limit * 4)
            .map(|other| (distance(other), other))
            .min()
            .filter(|&(distance, _)| distance <= limit && distance < name.len());
        match nearest {
            Some((_, other)) => self.help_towards(other, format!("did you mean `{other}`?")),
            None => self,
        }
    }

    /// Adds advice to use the name `meant`.
    #[must_use]
    pub fn help_towards(mut self, meant: &str, text: impl Into<String>) -> Self {
        self.helps.push(Help { text: text.into(), meant: Some(meant.into()) });
        self
    }

    /// Whether this stops translation.
    pub fn is_error(&self) -> bool {
        !self.code.is_warning()
    }
}

/// `count` and `noun`, in the plural if need be.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Names in backticks, as an English list. A long one is cut short.
pub fn listed<S: AsRef<str>>(names: &[S]) -> String {
    const SHOWN: usize = 6;
    let mut parts: Vec<_> = names.iter().take(SHOWN).map(|n| format!("`{}`", n.as_ref())).collect();
    if names.len() > SHOWN {
        parts.push(format!("{} more", names.len() - SHOWN));
    }
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} and {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}
