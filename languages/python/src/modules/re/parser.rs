//! Parsing a pattern, except for what is in round brackets.

use super::reader::{Reader, character};
use super::sets::{Category, Set};
use super::syntax::*;
use indexmap::IndexMap;

pub struct Parser {
    pub reader: Reader,
    pub flags: u32,
    /// By the number of the group. One that is still open has none.
    pub widths: Vec<Option<Width>>,
    pub names: IndexMap<String, usize>,
    /// The first group that is inside the look-behind that is being read.
    pub behind: Option<usize>,
    /// The groups that conditions ask about, and where. They may come later.
    pub conditions: Vec<(usize, usize)>,
    pub depth: usize,
    pub deepest: usize,
    pub has_uneven_look: bool,
    warnings: Vec<String>,
}

pub fn parse(source: &[u8], is_bytes: bool, flags: u32) -> Parsed<Syntax> {
    let mut parser = Parser {
        reader: Reader::new(source, is_bytes)?,
        flags,
        widths: vec![None],
        names: IndexMap::new(),
        behind: None,
        conditions: Vec::new(),
        depth: 0,
        deepest: 0,
        has_uneven_look: false,
        warnings: Vec::new(),
    };
    let root = parser.alternatives()?;
    let flags = settled(parser.flags, is_bytes).map_err(Fault::Flags)?;
    let groups = parser.widths.len() - 1;
    if parser.reader.peek().is_some() {
        return fault(parser.reader.at, "unbalanced parenthesis");
    } else if let Some((group, at)) = parser.conditions.iter().find(|asked| asked.0 > groups) {
        return fault(*at, format!("invalid group reference {group}"));
    } else if parser.has_uneven_look {
        return Err(Fault::Pattern("look-behind requires fixed-width pattern".into(), None));
    }
    Ok(Syntax {
        root,
        flags,
        groups,
        names: parser.names,
        depth: parser.deepest,
        warnings: parser.warnings,
    })
}

fn settled(flags: u32, is_bytes: bool) -> Result<u32, &'static str> {
    let has = |wanted| flags & wanted == wanted;
    match is_bytes {
        true if has(UNICODE) => Err("cannot use UNICODE flag with a bytes pattern"),
        true if has(ASCII | LOCALE) => Err("ASCII and LOCALE flags are incompatible"),
        false if has(LOCALE) => Err("cannot use LOCALE flag with a str pattern"),
        false if has(ASCII | UNICODE) => Err("ASCII and UNICODE flags are incompatible"),
        false if !has(ASCII) => Ok(flags | UNICODE),
        _ => Ok(flags),
    }
}

impl Parser {
    fn is_unicode(&self) -> bool {
        !self.reader.is_bytes && self.flags & ASCII == 0
    }

    pub fn folding(&self) -> Folding {
        match self.flags & IGNORE_CASE {
            0 => Folding::Exact,
            _ if self.is_unicode() => Folding::Unicode,
            _ => Folding::Ascii,
        }
    }

    pub fn alternatives(&mut self) -> Parsed<Node> {
        let mut branches = vec![self.sequence(self.depth == 0)?];
        while self.reader.eat('|') {
            branches.push(self.sequence(false)?);
        }
        Ok(if branches.len() == 1 { branches.remove(0) } else { Node::Either(branches) })
    }

    pub fn sequence(&mut self, is_first: bool) -> Parsed<Node> {
        let mut nodes = Vec::new();
        // Why the last node can't be repeated. Brackets around it would allow that.
        let mut objection = Some("nothing to repeat");
        while !matches!(self.reader.peek(), Some('|' | ')')) {
            let start = self.reader.at;
            let Some(point) = self.reader.point() else { break };
            let (next, is_verbose) = (character(point), self.flags & VERBOSE != 0);
            if is_verbose && matches!(next, ' ' | '\t'..='\r') {
                continue;
            } else if is_verbose && next == '#' {
                self.reader.skip_past('\n');
            } else if let Some(times) = self.times(next)? {
                if let Some(objection) = objection.replace("multiple repeat") {
                    return fault(start, objection);
                }
                let repeated = nodes.pop().map(|body| Node::Repeat(times, Box::new(body)));
                nodes.extend(repeated);
            } else if next == '(' {
                if let Some(node) = self.bracketed(is_first && nodes.is_empty())? {
                    nodes.push(node);
                    objection = None;
                }
            } else {
                let node = self.atom(point)?;
                objection = matches!(node, Node::Anchor(_)).then_some("nothing to repeat");
                nodes.push(node);
            }
        }
        Ok(if nodes.len() == 1 { nodes.remove(0) } else { Node::Sequence(nodes) })
    }

    /// The quantifier that starts with `first`, if one does.
    fn times(&mut self, first: char) -> Parsed<Option<Times>> {
        let reader = &mut self.reader;
        let (least, most) = match first {
            '*' => (0, UNBOUNDED),
            '+' => (1, UNBOUNDED),
            '?' => (0, 1),
            '{' => {
                let start = reader.at;
                let low = reader.digits(10, usize::MAX);
                let high = if reader.eat(',') { reader.digits(10, usize::MAX) } else { low };
                if reader.at == start || !reader.eat('}') {
                    reader.at = start;
                    return Ok(None);
                } else if low.0.max(high.0) >= u32::MAX as usize {
                    return Err(Fault::TooMany);
                } else if high.1 > 0 && high.0 < low.0 {
                    return fault(start, "min repeat greater than max repeat");
                }
                (low.0, if high.1 == 0 { UNBOUNDED } else { high.0 })
            }
            _ => return Ok(None),
        };
        let greed = if reader.eat('?') {
            Greed::Lazy
        } else if reader.eat('+') {
            Greed::Possessive
        } else {
            Greed::Greedy
        };
        Ok(Some(Times { least, most, greed }))
    }

    fn atom(&mut self, point: u32) -> Parsed<Node> {
        let is_multiline = self.flags & MULTILINE != 0;
        Ok(match character(point) {
            '^' => Node::Anchor(if is_multiline { Anchor::LineStart } else { Anchor::Start }),
            '$' => Node::Anchor(if is_multiline { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            '.' => {
                let mut excluded = Set::default();
                if self.flags & DOT_ALL == 0 {
                    excluded.add((10, 10));
                }
                Node::Set(excluded.finished(true, Folding::Exact, self.reader.is_bytes))
            }
            '[' => self.set()?,
            '\\' => self.escape()?,
            _ => self.literal(point),
        })
    }

    fn literal(&self, point: u32) -> Node {
        if self.folding() == Folding::Exact || point < 128 && !character(point).is_alphabetic() {
            return Node::Literal(point);
        }
        let mut set = Set::default();
        set.add((point, point));
        Node::Set(set.finished(false, self.folding(), self.reader.is_bytes))
    }

    fn escape(&mut self) -> Parsed<Node> {
        let (start, is_unicode) = (self.reader.at - 1, self.is_unicode());
        let mut set = Set::default();
        if self.category(&mut set) {
            return Ok(Node::Set(set.finished(false, Folding::Exact, self.reader.is_bytes)));
        } else if let Some(group) = self.reader.group_number() {
            if group >= self.widths.len() {
                return fault(start + 1, format!("invalid group reference {group}"));
            }
            return self.reference(group, start);
        }
        let anchor = match self.reader.peek() {
            Some('A') => Anchor::Start,
            Some('Z' | 'z') => Anchor::End,
            Some(letter @ ('b' | 'B')) => Anchor::Boundary { is_unicode, is_wanted: letter == 'b' },
            _ => return self.reader.escaped(true).map(|point| self.literal(point)),
        };
        self.reader.take();
        Ok(Node::Anchor(anchor))
    }

    /// After a backslash: adds the category to `set`, if one is named.
    fn category(&mut self, set: &mut Set) -> bool {
        let category = match self.reader.peek() {
            Some('d' | 'D') => Category::Digit,
            Some('s' | 'S') => Category::Space,
            Some('w' | 'W') => Category::Word,
            _ => return false,
        };
        let is_wanted = self.reader.take().is_some_and(char::is_lowercase);
        set.add_category(category, is_wanted, self.is_unicode());
        true
    }

    /// The next character of the set at `start`. A category is added to `set` instead.
    fn member(&mut self, set: &mut Set, start: usize) -> Parsed<Option<u32>> {
        match self.reader.point() {
            None => fault(start, "unterminated character set"),
            Some(92) if self.category(set) => Ok(None),
            Some(92) => self.reader.escaped(true).map(Some),
            point => Ok(point),
        }
    }

    fn warn(&mut self, what: &str, at: usize) {
        self.warnings.push(format!("Possible {what} at position {at}"));
    }

    fn set(&mut self) -> Parsed<Node> {
        let (start, mut set) = (self.reader.at - 1, Set::default());
        if self.reader.peek() == Some('[') {
            self.warn("nested set", self.reader.at);
        }
        let is_negated = self.reader.eat('^');
        let opening = self.reader.at;
        while self.reader.at == opening || !self.reader.eat(']') {
            let (here, written) = (self.reader.at, self.reader.peek());
            let first = self.member(&mut set, start)?;
            match written.filter(|_| here > opening && self.reader.peek() == written) {
                Some('-') => self.warn("set difference", here),
                Some('&') => self.warn("set intersection", here),
                Some('~') => self.warn("set symmetric difference", here),
                Some('|') => self.warn("set union", here),
                _ => {}
            }
            let has_dash = self.reader.eat('-');
            if has_dash && self.reader.peek() != Some(']') {
                if self.reader.peek() == Some('-') {
                    self.warn("set difference", self.reader.at - 1);
                }
                match first.zip(self.member(&mut set, start)?) {
                    Some(row) if row.0 <= row.1 => set.add(row),
                    _ => {
                        return fault(
                            here,
                            format!("bad character range {}", self.reader.since(here)),
                        );
                    }
                }
            } else {
                first
                    .into_iter()
                    .chain(has_dash.then_some(45))
                    .for_each(|point| set.add((point, point)));
            }
        }
        Ok(Node::Set(set.finished(is_negated, self.folding(), self.reader.is_bytes)))
    }
}
