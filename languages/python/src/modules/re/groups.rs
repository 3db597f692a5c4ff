//! Parsing what is in round brackets: groups, look-around, conditions and flags.

use super::parser::Parser;
use super::reader::numeral;
use super::syntax::*;

/// Everything that walks the tree recurses.
const MAX_DEPTH: usize = 400;

fn flag_of(letter: char) -> Option<u32> {
    let flags = [IGNORE_CASE, LOCALE, MULTILINE, DOT_ALL, UNICODE, VERBOSE, ASCII];
    "iLmsuxa".find(letter).map(|index| flags[index])
}

impl Parser {
    /// After the opening bracket. Comments and the flags of the whole pattern give nothing.
    pub fn bracketed(&mut self, is_first: bool) -> Parsed<Option<Node>> {
        let start = self.reader.at - 1;
        if !self.reader.eat('?') {
            return self.group(start).map(Some);
        }
        Ok(Some(match self.extension()? {
            ':' => self.body(start)?,
            '>' => Node::Atomic(Box::new(self.body(start)?)),
            '(' => self.conditional(start)?,
            '#' if self.reader.skip_past(')') => return Ok(None),
            '#' => return fault(start, "missing ), unterminated comment"),
            sign @ ('=' | '!') => {
                Node::Look { back: 0, is_wanted: sign == '=', body: Box::new(self.body(start)?) }
            }
            '<' => match self.extension()? {
                sign @ ('=' | '!') => self.look_behind(start, sign == '=')?,
                _ => return self.unknown(start),
            },
            'P' => match self.extension()? {
                '<' => self.named_group(start)?,
                '=' => {
                    let (at, name) = (self.reader.at, self.reader.name(')', "group")?);
                    self.reference(self.group_named(&name, at)?, at)?
                }
                _ => return self.unknown(start),
            },
            letter if letter == '-' || flag_of(letter).is_some() => {
                self.reader.at -= 1;
                return self.flagged(start, is_first);
            }
            _ => return self.unknown(start),
        }))
    }

    fn extension(&mut self) -> Parsed<char> {
        let next = self.reader.take();
        if next == Some('\\') {
            self.reader.take();
        }
        next.map_or_else(|| fault(self.reader.at, "unexpected end of pattern"), Ok)
    }

    fn unknown<T>(&self, start: usize) -> Parsed<T> {
        fault(start + 1, format!("unknown extension {}", self.reader.since(start + 1)))
    }

    /// Reads the inside of the brackets that open at `start`, and the closing one.
    fn inside<T>(&mut self, start: usize, read: fn(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let inside = read(self)?;
        self.depth -= 1;
        if self.reader.eat(')') {
            Ok(inside)
        } else {
            fault(start, "missing ), unterminated subpattern")
        }
    }

    fn body(&mut self, start: usize) -> Parsed<Node> {
        self.inside(start, Parser::alternatives)
    }

    fn group(&mut self, start: usize) -> Parsed<Node> {
        let group = self.widths.len();
        self.widths.push(None);
        let body = self.body(start)?;
        self.widths[group] = Some(body.width(&self.widths));
        Ok(Node::Group(group, Box::new(body)))
    }

    fn named_group(&mut self, start: usize) -> Parsed<Node> {
        let (at, name, group) =
            (self.reader.at, self.reader.name('>', "group")?, self.widths.len());
        self.reader.check_name(&name, at)?;
        if let Some(old) = self.names.get(&name) {
            return fault(
                at,
                format!("redefinition of group name '{name}' as group {group}; was group {old}"),
            );
        }
        self.names.insert(name, group);
        self.group(start)
    }

    fn group_named(&self, name: &str, at: usize) -> Parsed<usize> {
        self.reader.check_name(name, at)?;
        self.names
            .get(name)
            .map_or_else(|| fault(at, format!("unknown group name '{name}'")), |&group| Ok(group))
    }

    fn check_closed(&self, group: usize, at: usize) -> Parsed<()> {
        if self.widths.get(group).is_none_or(Option::is_none) {
            return fault(at, "cannot refer to an open group");
        } else if self.behind.is_some_and(|first| group >= first) {
            return fault(
                self.reader.at,
                "cannot refer to group defined in the same lookbehind subpattern",
            );
        }
        Ok(())
    }

    pub fn reference(&self, group: usize, at: usize) -> Parsed<Node> {
        self.check_closed(group, at).map(|()| Node::Reference(group, self.folding()))
    }

    fn look_behind(&mut self, start: usize, is_wanted: bool) -> Parsed<Node> {
        let outer = self.behind;
        self.behind = outer.or(Some(self.widths.len()));
        let body = Box::new(self.body(start)?);
        self.behind = outer;
        let (back, most) = body.width(&self.widths);
        self.has_uneven_look |= back != most;
        Ok(Node::Look { back, is_wanted, body })
    }

    fn conditional(&mut self, start: usize) -> Parsed<Node> {
        let (at, name) = (self.reader.at, self.reader.name(')', "group")?);
        let group = match numeral(&name) {
            Some(0) => return fault(at, "bad group number"),
            Some(group) => group,
            None => self.group_named(&name, at)?,
        };
        self.conditions.push((group, at));
        if self.behind.is_some() {
            self.check_closed(group, self.reader.at)?;
        }
        self.inside(start, |parser| {
            let yes = parser.sequence(false)?;
            let no = if parser.reader.eat('|') {
                parser.sequence(false)?
            } else {
                Node::Sequence(Vec::new())
            };
            if parser.reader.peek() == Some('|') {
                return fault(parser.reader.at, "conditional backref with more than two branches");
            }
            Ok([yes, no])
        })
        .map(|branches| Node::Conditional(group, Box::new(branches)))
    }

    fn letters(&mut self, is_on: bool) -> Parsed<u32> {
        let mut flags = 0;
        while let Some(flag) = self.reader.peek().and_then(flag_of) {
            self.reader.take();
            flags |= flag;
            let problem = match flag {
                ASCII | UNICODE | LOCALE if !is_on => "cannot turn off flags 'a', 'u' and 'L'",
                LOCALE if !self.reader.is_bytes => "cannot use 'L' flag with a str pattern",
                UNICODE if self.reader.is_bytes => "cannot use 'u' flag with a bytes pattern",
                _ if (flags & ALPHABETS).count_ones() > 1 => {
                    "flags 'a', 'u' and 'L' are incompatible"
                }
                _ => continue,
            };
            return fault(self.reader.at, format!("bad inline flags: {problem}"));
        }
        Ok(flags)
    }

    fn lacks<T>(&self, missing: &str) -> Parsed<T> {
        let is_letter = self.reader.peek().is_some_and(char::is_alphabetic);
        fault(self.reader.at, if is_letter { "unknown flag" } else { missing })
    }

    fn flagged(&mut self, start: usize, is_first: bool) -> Parsed<Option<Node>> {
        let on = self.letters(true)?;
        if self.reader.eat(')') {
            self.flags |= on;
            return if is_first {
                Ok(None)
            } else {
                fault(start, "global flags not at the start of the expression")
            };
        }
        let has_dash = self.reader.eat('-');
        let off = self.letters(false)?;
        if has_dash && off == 0 {
            return self.lacks("missing flag");
        } else if !self.reader.eat(':') {
            return self.lacks(if has_dash { "missing :" } else { "missing -, : or )" });
        } else if on & off != 0 {
            return fault(self.reader.at - 1, "bad inline flags: flag turned on and off");
        }
        let outer = self.flags;
        let replaced = if on & ALPHABETS == 0 { 0 } else { ALPHABETS };
        self.flags = outer & !replaced & !off | on;
        let body = self.body(start)?;
        self.flags = outer;
        Ok(Some(body))
    }
}
