//! The replacement strings of `sub` and `expand`.

use super::reader::{Reader, numeral};
use super::subject::{Subject, range_of};
use super::syntax::{Fault, Parsed, Syntax, fault};
use crate::prelude::*;
use crate::types::unicode;

pub struct Template {
    literal: Vec<u8>,
    /// Where in `literal` a group goes, and which.
    groups: Vec<(usize, usize)>,
    source: Subject,
}

impl Template {
    pub fn new(py: Py, source: Value, syntax: &Syntax) -> Raises<Template> {
        let Some(source) = Subject::of(py, source)? else {
            raise!(
                py,
                TypeError,
                "decoding to str: need a bytes-like object, {} found",
                py.type_name(source)
            );
        };
        let mut template = Template { literal: Vec::new(), groups: Vec::new(), source };
        if source.bytes().contains(&b'\\') {
            template.parse(syntax).map_err(|fault| super::raised(py, fault, source.object))?;
        } else {
            template.literal.extend(source.bytes());
        }
        Ok(template)
    }

    fn parse(&mut self, syntax: &Syntax) -> Parsed<()> {
        let mut reader = Reader::new(self.source.bytes(), self.source.is_bytes())?;
        while let Some(mut point) = reader.point() {
            if point == u32::from(b'\\') {
                if let Some((at, group)) = reference(&mut reader, syntax)? {
                    if group > syntax.groups {
                        return fault(at, format!("invalid group reference {group}"));
                    }
                    self.groups.push((self.literal.len(), group));
                    continue;
                } else if reader
                    .peek()
                    .is_some_and(|next| next == '\\' || next.is_ascii_alphanumeric())
                {
                    point = reader.escaped(false)?;
                }
            }
            if reader.is_bytes {
                self.literal.push(point as u8);
            } else {
                unicode::push(&mut self.literal, point);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn expand(
        &self,
        py: Py,
        out: &mut Vec<u8>,
        subject: &Subject,
        marks: &[usize],
    ) -> Raises<()> {
        if self.source.is_bytes() != subject.is_bytes() {
            return Err(subject.mismatch(py, usize::from(!out.is_empty()), self.source.object));
        }
        let mut done = 0;
        for &(at, group) in &self.groups {
            out.extend_from_slice(&self.literal[done..at]);
            out.extend_from_slice(&subject.bytes()[range_of(marks, group).unwrap_or(0..0)]);
            py.affordable(out.len(), 1)?;
            done = at;
        }
        out.extend_from_slice(&self.literal[done..]);
        Ok(())
    }
}

/// After a backslash: where a group is named, if one is, and its number.
fn reference(reader: &mut Reader, syntax: &Syntax) -> Parsed<Option<(usize, usize)>> {
    if !reader.eat('g') {
        return Ok(Some(reader.at).zip(reader.group_number()));
    } else if !reader.eat('<') {
        return fault(reader.at, "missing <");
    }
    let (at, name) = (reader.at, reader.name('>', "group")?);
    if let Some(group) = numeral(&name) {
        return Ok(Some((at, group)));
    }
    reader.check_name(&name, at)?;
    syntax.names.get(&name).map(|&group| Some((at, group))).ok_or(Fault::UnknownGroup(name))
}
