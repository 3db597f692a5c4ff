//! Translating a pattern for `regex-automata`, where that finds just what Python would.

use super::sets::{Set, clipped, unicode_class};
use super::syntax::*;
use crate::types::unicode;
use regex_automata::meta::{Cache, Regex};
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::{Input, Span};
use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, Hir, Look, Repetition};
use std::cell::RefCell;

/// The crate recurses with large frames.
const MAX_DEPTH: usize = 40;
const MAX_BYTES: usize = 1 << 20;

pub struct Automaton {
    regex: Regex,
    cache: RefCell<Cache>,
    /// It takes `$` for the very end, which is wrong for a text that ends in a newline.
    has_dollar: bool,
}

impl Automaton {
    /// Unless `is_wide`, it is only for texts whose characters are single bytes, and far smaller.
    pub fn new(syntax: &Syntax, is_bytes: bool, is_wide: bool) -> Option<Automaton> {
        // An empty match could split a character, and Python has its own rules for them.
        if syntax.depth > MAX_DEPTH || syntax.root.width(&[]).0 == 0 {
            return None;
        }
        let mut translator = Translator { is_bytes, is_wide, has_dollar: false };
        let hir = translator.translate(&syntax.root)?;
        let config = Regex::config()
            .utf8_empty(false)
            .which_captures(WhichCaptures::Implicit)
            .nfa_size_limit(Some(MAX_BYTES));
        let regex = Regex::builder().configure(config).build_from_hir(&hir).ok()?;
        Some(Automaton {
            cache: RefCell::new(regex.create_cache()),
            regex,
            has_dollar: translator.has_dollar,
        })
    }

    pub fn suits(&self, text: &[u8]) -> bool {
        !self.has_dollar || !text.ends_with(b"\n")
    }

    pub fn search(&self, text: &[u8], from: usize) -> Option<Span> {
        let input = Input::new(text).range(from..);
        self.regex.search_with(&mut self.cache.borrow_mut(), &input).map(|found| found.span())
    }
}

struct Translator {
    is_bytes: bool,
    is_wide: bool,
    has_dollar: bool,
}

fn byte_class(bytes: impl Iterator<Item = u8>) -> Hir {
    Hir::class(Class::Bytes(ClassBytes::new(bytes.map(|byte| ClassBytesRange::new(byte, byte)))))
}

impl Translator {
    fn translate(&mut self, node: &Node) -> Option<Hir> {
        Some(match node {
            &Node::Literal(point) if self.is_bytes => Hir::literal([point as u8]),
            &Node::Literal(point) => {
                let mut bytes = Vec::new();
                unicode::push(&mut bytes, point);
                Hir::literal(bytes)
            }
            Node::Set(set) => self.set(set)?,
            Node::Anchor(anchor) => Hir::look(match anchor {
                Anchor::Start => Look::Start,
                Anchor::End => Look::End,
                Anchor::LastLineEnd => {
                    self.has_dollar = true;
                    Look::End
                }
                Anchor::LineStart => Look::StartLF,
                Anchor::LineEnd => Look::EndLF,
                Anchor::Boundary { is_unicode: true, .. } if self.is_wide => return None,
                Anchor::Boundary { is_wanted: true, .. } => Look::WordAscii,
                Anchor::Boundary { .. } => Look::WordAsciiNegate,
            }),
            Node::Sequence(nodes) => Hir::concat(self.all(nodes)?),
            Node::Either(nodes) => {
                // The crate lifts a prefix out of branches that share it, which reorders their
                // matches if the prefix has choices. It does not look into a group.
                let branches = self.all(nodes)?.into_iter().map(|branch| {
                    if branch.properties().minimum_len() == branch.properties().maximum_len() {
                        return branch;
                    }
                    Hir::capture(regex_syntax::hir::Capture {
                        index: 1,
                        name: None,
                        sub: Box::new(branch),
                    })
                });
                Hir::alternation(branches.collect())
            }
            Node::Group(_, body) => self.translate(body)?,
            // After an empty round Python leaves the loop, where the crate tries the other branches.
            Node::Repeat(times, body)
                if times.greed != Greed::Possessive && body.width(&[]).0 > 0 =>
            {
                Hir::repetition(Repetition {
                    min: times.least as u32,
                    max: times.most.try_into().ok(),
                    greedy: times.greed == Greed::Greedy,
                    sub: Box::new(self.translate(body)?),
                })
            }
            _ => return None,
        })
    }

    fn all(&mut self, nodes: &[Node]) -> Option<Vec<Hir>> {
        nodes.iter().map(|node| self.translate(node)).collect()
    }

    fn set(&self, set: &Set) -> Option<Hir> {
        if !self.is_wide {
            return Some(byte_class((0..=255).filter(|&byte| set.low.has(byte))));
        }
        let rows = set.all_rows();
        let characters = Hir::class(Class::Unicode(unicode_class(&rows)));
        match clipped(&rows, (0xd800, 0xdfff)).next() {
            None => Some(characters),
            Some((0xd800, 0xdfff)) => {
                let surrogate =
                    vec![Hir::literal([0xed]), byte_class(0xa0..=0xbf), byte_class(0x80..=0xbf)];
                Some(Hir::alternation(vec![characters, Hir::concat(surrogate)]))
            }
            Some(_) => None,
        }
    }
}
