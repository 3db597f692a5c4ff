//! Builds the syntax tree, by recursive descent.

use super::lexer::{Token, tokens};
use super::{Body, Expr, ExprKind, HOLDER, Receiver, Slot, SlotKind, SyntaxError, Uses};
use std::collections::HashSet;

const MAX_NESTING: usize = 2_000;
/// Nesting and chains multiply, so the whole tree has a limit too.
const MAX_HEIGHT: usize = 10 * MAX_NESTING;
const RESERVED: [&str; 5] = ["self", "nil", "true", "false", HOLDER];

type Parsed<T> = Result<T, SyntaxError>;

struct Parser<'s> {
    source: &'s str,
    tokens: Vec<(Token<'s>, usize)>,
    next: usize,
    nesting: usize,
    uses: Uses<'s>,
}

pub fn parse(source: &str) -> Parsed<Body<'_>> {
    let mut parser =
        Parser { source, tokens: tokens(source)?, next: 0, nesting: 0, uses: Uses::default() };
    let statements = parser.statements(Token::End)?;
    Ok(Body { slots: Vec::new(), statements, range: 0..source.len(), uses: parser.uses })
}

fn error<T>(at: usize, message: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { message: message.into(), at, is_incomplete: false })
}

fn too_deep<T>(at: usize) -> Parsed<T> {
    error(at, "this is nested or chained more than 2,000 deep")
}

fn node(at: usize, kind: ExprKind<'_>) -> Parsed<Expr<'_>> {
    let tallest = |exprs: &[Expr]| exprs.iter().map(|expr| expr.height).max().unwrap_or(0);
    let of_slots =
        |slots: &[Slot]| slots.iter().map(|slot| tallest(slot.value.as_slice())).max().unwrap_or(0);
    let height = 1 + match &kind {
        ExprKind::Send(Receiver::Explicit(first), _, rest) | ExprKind::Cascade(first, rest) => {
            first.height.max(tallest(rest))
        }
        ExprKind::Send(_, _, arguments) => tallest(arguments),
        ExprKind::Object(slots) => of_slots(slots),
        ExprKind::Method(body) | ExprKind::Block(body) => {
            of_slots(&body.slots).max(tallest(&body.statements))
        }
        ExprKind::Return(value) => value.height,
        _ => 0,
    };
    if height > MAX_HEIGHT { too_deep(at) } else { Ok(Expr { kind, at, height }) }
}

fn continues_keyword(part: &str) -> bool {
    part.starts_with(char::is_uppercase)
}

impl<'s> Parser<'s> {
    fn peek(&self) -> &Token<'s> {
        &self.tokens[self.next].0
    }

    fn at(&self) -> usize {
        self.tokens[self.next].1
    }

    fn eat(&mut self, token: Token<'s>) -> bool {
        let found = *self.peek() == token;
        self.next += usize::from(found && token != Token::End);
        found
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let is_incomplete = *self.peek() == Token::End;
        let found = match self.tokens.get(self.next + 1) {
            Some((_, end)) => format!(
                "`{}`",
                self.source[self.at()..*end].split_whitespace().next().unwrap_or_default()
            ),
            None => "the end of the text".into(),
        };
        Err(SyntaxError {
            message: format!("expected {what}, found {found}"),
            at: self.at(),
            is_incomplete,
        })
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return too_deep(self.at());
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn statements(&mut self, close: Token<'s>) -> Parsed<Vec<Expr<'s>>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(Token::Mark('.')) {}
            if self.eat(close.clone()) {
                return Ok(statements);
            }
            let at = self.at();
            statements.push(if self.eat(Token::Mark('^')) {
                self.uses.returns = true;
                node(at, ExprKind::Return(Box::new(self.expression()?)))?
            } else {
                self.expression()?
            });
            match close {
                _ if *self.peek() == close || *self.peek() == Token::Mark('.') => {}
                Token::Mark(mark) => return self.expected(&format!("`.` or `{mark}`")),
                _ => return self.expected("`.`"),
            }
        }
    }

    fn expression(&mut self) -> Parsed<Expr<'s>> {
        let mut first = self.keyword_level(None)?;
        if *self.peek() != Token::Mark(';') {
            return Ok(first);
        }
        let at = self.at();
        let receiver = match &mut first.kind {
            ExprKind::Send(Receiver::Explicit(receiver), ..) => {
                std::mem::replace(&mut **receiver, node(at, ExprKind::Cascaded)?)
            }
            ExprKind::Send(Receiver::Implicit, ..) => node(at, ExprKind::Reserved("self"))?,
            _ => return error(at, "a cascade must follow a message that is not a resend"),
        };
        let is_implicit = matches!(first.kind, ExprKind::Send(Receiver::Implicit, ..));
        let mut sends = vec![first];
        while self.eat(Token::Mark(';')) {
            if !matches!(self.peek(), Token::Name(_) | Token::Operator(_) | Token::Keyword(_)) {
                return self.expected("a message");
            }
            let has_receiver = !is_implicit || matches!(self.peek(), Token::Operator(_));
            sends.push(self.keyword_level(has_receiver.then_some(node(at, ExprKind::Cascaded)?))?);
        }
        node(at, ExprKind::Cascade(Box::new(receiver), sends))
    }

    fn send(
        &mut self,
        at: usize,
        receiver: Receiver<'s>,
        selector: String,
        arguments: Vec<Expr<'s>>,
    ) -> Parsed<Expr<'s>> {
        if let Receiver::Explicit(receiver) = &receiver
            && let ExprKind::Send(Receiver::Implicit, name, _) = &receiver.kind
            && matches!(selector.split(':').next(), Some("value" | "with" | "withAll"))
        {
            self.uses.invoked.insert(name.clone());
        }
        node(at, ExprKind::Send(receiver, selector, arguments))
    }

    fn keyword_level(&mut self, start: Option<Expr<'s>>) -> Parsed<Expr<'s>> {
        if let (None, &Token::Keyword(first)) = (&start, self.peek()) {
            self.uses.names.insert(first.trim_end_matches(':'));
            return self.keyword_message(Receiver::Implicit);
        }
        let receiver = self.binary_level(start)?;
        match self.peek() {
            Token::Keyword(part) if !continues_keyword(part) => {
                self.keyword_message(Receiver::Explicit(Box::new(receiver)))
            }
            _ => Ok(receiver),
        }
    }

    fn keyword_message(&mut self, receiver: Receiver<'s>) -> Parsed<Expr<'s>> {
        let (at, mut selector, mut arguments) = (self.at(), String::new(), Vec::new());
        while let &Token::Keyword(part) = self.peek()
            && continues_keyword(part) != selector.is_empty()
        {
            self.next += 1;
            selector += part;
            // A bracket has been counted, but a keyword that nests without one has not.
            arguments.push(match self.peek() {
                Token::Mark('(' | '[') => self.keyword_level(None)?,
                _ => self.nested(|parser| parser.keyword_level(None))?,
            });
        }
        if selector.is_empty() {
            return self.expected("a keyword that starts in lower case");
        }
        self.send(at, receiver, selector, arguments)
    }

    fn binary_level(&mut self, start: Option<Expr<'s>>) -> Parsed<Expr<'s>> {
        let from = self.at();
        let (mut left, mut previous, mut links) = (self.unary_level(start)?, None, 0);
        while let &Token::Operator(operator) = self.peek() {
            let at = self.at();
            if let Some(previous) =
                previous.replace(operator).filter(|previous| *previous != operator)
            {
                let before = self.source[from..at].split_whitespace().collect::<Vec<_>>().join(" ");
                return error(
                    at,
                    format!(
                        "`{previous}` and `{operator}` need parentheses between them, as in `({before}) {operator} ...`"
                    ),
                );
            }
            (self.next, links) = (self.next + 1, links + 1);
            if links > MAX_NESTING {
                return too_deep(at);
            }
            let right = self.unary_level(None)?;
            left =
                self.send(at, Receiver::Explicit(Box::new(left)), operator.into(), vec![right])?;
        }
        Ok(left)
    }

    fn unary_level(&mut self, start: Option<Expr<'s>>) -> Parsed<Expr<'s>> {
        let (mut receiver, mut links) = (start.map_or_else(|| self.primary(), Ok)?, 0);
        while let &Token::Name(name) = self.peek() {
            let at = self.at();
            if RESERVED.contains(&name) {
                return self.expected("a message or `.`");
            }
            (self.next, links) = (self.next + 1, links + 1);
            if links > MAX_NESTING {
                return too_deep(at);
            }
            receiver =
                self.send(at, Receiver::Explicit(Box::new(receiver)), name.into(), Vec::new())?;
        }
        Ok(receiver)
    }

    fn primary(&mut self) -> Parsed<Expr<'s>> {
        let (token, at) = self.tokens[self.next].clone();
        self.next += 1;
        let kind = match (token, self.tokens.get(self.next)) {
            (Token::Number(text), _) => number(at, "", text)?,
            (Token::Operator("-"), Some(&(Token::Number(text), next))) if next == at + 1 => {
                self.next += 1;
                number(at, "-", text)?
            }
            (Token::Text(text), _) => ExprKind::Text(text),
            (Token::Name(HOLDER), _) => {
                return error(at, "`resend` needs a message, as in `resend.speak`");
            }
            (Token::Name(name), _) if RESERVED.contains(&name) => ExprKind::Reserved(name),
            (Token::Name(name), _) => {
                self.uses.names.insert(name);
                ExprKind::Send(Receiver::Implicit, name.into(), Vec::new())
            }
            (Token::Resend(parent), _) => return self.nested(|parser| parser.resend(at, parent)),
            (Token::Mark('('), Some((Token::Mark('|' | ')'), _))) => {
                self.nested(|parser| parser.object_or_method(at))?
            }
            (Token::Mark('('), _) => {
                let inner = self.nested(Self::expression)?;
                return if self.eat(Token::Mark(')')) { Ok(inner) } else { self.expected("`)`") };
            }
            (Token::Mark('['), _) => self.nested(|parser| parser.block(at))?,
            _ => {
                self.next -= 1;
                return self.expected("an expression");
            }
        };
        node(at, kind)
    }

    fn resend(&mut self, at: usize, parent: &'s str) -> Parsed<Expr<'s>> {
        self.uses.names.insert(HOLDER);
        let receiver = Receiver::Resend((parent != HOLDER).then_some(parent));
        let (&Token::Name(selector) | &Token::Operator(selector)) = self.peek() else {
            return self.keyword_message(receiver);
        };
        let is_binary = *self.peek() == Token::Operator(selector);
        self.next += 1;
        let arguments = if is_binary { vec![self.unary_level(None)?] } else { Vec::new() };
        self.send(at, receiver, selector.into(), arguments)
    }

    /// The rest of a literal. What it uses is left for the caller to pass on.
    fn body(&mut self, at: usize, close: char) -> Parsed<Body<'s>> {
        let outer = std::mem::take(&mut self.uses);
        let has_slots = self.eat(Token::Mark('|')) || matches!(self.peek(), Token::Parameter(_));
        let slots = if has_slots { self.slots()? } else { Vec::new() };
        let statements = self.statements(Token::Mark(close))?;
        let range = at..self.tokens[self.next - 1].1 + 1;
        Ok(Body { slots, statements, range, uses: std::mem::replace(&mut self.uses, outer) })
    }

    fn block(&mut self, at: usize) -> Parsed<ExprKind<'s>> {
        let body = self.body(at, ']')?;
        let own: HashSet<&str> = body.slots.iter().map(|slot| &*slot.name).collect();
        // An initialiser may use an outer variable that its own slot then hides.
        let is_initialised = body.slots.iter().any(|slot| slot.value.is_some());
        for name in body.uses.names.iter().filter(|name| is_initialised || !own.contains(*name)) {
            self.uses.names.insert(name);
            self.uses.names_in_blocks.insert(name);
        }
        self.uses.invoked.extend(body.uses.invoked.iter().cloned());
        self.uses.returns |= body.uses.returns;
        self.uses.returns_from_block |= body.uses.returns;
        Ok(ExprKind::Block(Box::new(body)))
    }

    fn object_or_method(&mut self, at: usize) -> Parsed<ExprKind<'s>> {
        let body = self.body(at, ')')?;
        if !body.statements.is_empty()
            || body.slots.iter().any(|slot| slot.kind == SlotKind::Parameter)
        {
            return Ok(ExprKind::Method(Box::new(body)));
        }
        // An object's initialisers belong to the code around it.
        self.uses.names.extend(body.uses.names);
        self.uses.names_in_blocks.extend(body.uses.names_in_blocks);
        self.uses.returns |= body.uses.returns;
        self.uses.returns_from_block |= body.uses.returns_from_block;
        Ok(ExprKind::Object(body.slots))
    }

    fn slots(&mut self) -> Parsed<Vec<Slot<'s>>> {
        let mut slots = Vec::new();
        while !self.eat(Token::Mark('|')) {
            let slot = self.slot()?;
            if !self.eat(Token::Mark('.'))
                && slot.kind != SlotKind::Parameter
                && *self.peek() != Token::Mark('|')
            {
                return self.expected("`.` or `|`");
            }
            slots.push(slot);
        }
        check_names(&slots)?;
        Ok(slots)
    }

    fn slot(&mut self) -> Parsed<Slot<'s>> {
        let at = self.at();
        let name = match *self.peek() {
            Token::Parameter(name) => {
                self.next += 1;
                return Ok(Slot { name: name.into(), kind: SlotKind::Parameter, value: None, at });
            }
            Token::Keyword(_) | Token::Operator(_) => return self.method_slot(),
            Token::Name(name) => name,
            _ => return self.expected("a slot or `|`"),
        };
        self.next += 1;
        let is_constant = self.eat(Token::Operator("="));
        let value = if is_constant || self.eat(Token::Operator("<-")) {
            Some(self.expression()?)
        } else {
            None
        };
        let kind = match (name.ends_with('*'), &value) {
            (true, _) if is_constant => SlotKind::Parent,
            (true, _) => SlotKind::AssignableParent,
            (_, Some(Expr { kind: ExprKind::Method(body), .. }))
                if is_constant
                    && body.slots.iter().all(|slot| slot.kind != SlotKind::Parameter) =>
            {
                SlotKind::Method
            }
            _ if is_constant => SlotKind::Constant,
            _ => SlotKind::Data,
        };
        Ok(Slot { name: name.strip_suffix('*').unwrap_or(name).into(), kind, value, at })
    }

    /// A binary or a keyword method.
    fn method_slot(&mut self) -> Parsed<Slot<'s>> {
        let (at, mut name, mut parameters, mut arity) = (self.at(), String::new(), Vec::new(), 0);
        while let &Token::Keyword(part) | &Token::Operator(part) = self.peek()
            && continues_keyword(part) != name.is_empty()
        {
            (self.next, name, arity) = (self.next + 1, name + part, arity + 1);
            if let &Token::Name(name) = self.peek() {
                parameters.push(Slot {
                    name: name.into(),
                    kind: SlotKind::Parameter,
                    value: None,
                    at: self.at(),
                });
                self.next += 1;
            }
        }
        if name.is_empty() || !self.eat(Token::Operator("=")) {
            return self.expected("`=` after a selector whose later parts start in upper case");
        }
        let start = self.at();
        if !self.eat(Token::Mark('(')) || *self.peek() != Token::Mark('|') {
            return self.expected("a method, as in `(|| code)`");
        }
        let mut body = self.nested(|parser| parser.body(start, ')'))?;
        body.slots.splice(0..0, parameters);
        check_names(&body.slots)?;
        if body.slots.iter().filter(|slot| slot.kind == SlotKind::Parameter).count() != arity {
            return error(at, format!("`{name}` needs one parameter for each of its arguments"));
        }
        Ok(Slot {
            name,
            kind: SlotKind::Method,
            value: Some(node(start, ExprKind::Method(Box::new(body)))?),
            at,
        })
    }
}

fn check_names(slots: &[Slot]) -> Parsed<()> {
    let mut seen = HashSet::new();
    match slots.iter().find(|slot| RESERVED.contains(&&*slot.name) || !seen.insert(&slot.name)) {
        Some(Slot { name, at, .. }) if seen.contains(name) => {
            error(*at, format!("there are two slots named `{name}`"))
        }
        Some(Slot { name, at, .. }) => error(*at, format!("`{name}` is reserved")),
        None => Ok(()),
    }
}

fn number<'s>(at: usize, sign: &str, text: &str) -> Parsed<ExprKind<'s>> {
    let (digits, radix) = text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16));
    let signed = format!("{sign}{digits}");
    match signed.parse() {
        _ if !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix)) => {
            Ok(ExprKind::Integer { digits: signed, radix })
        }
        Ok(float) if radix == 10 => Ok(ExprKind::Float(float)),
        _ => error(at, format!("`{text}` is not a number")),
    }
}
