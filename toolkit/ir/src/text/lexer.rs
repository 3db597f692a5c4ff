//! Tokens, and a cursor over them, for the text forms of programs and of jitcode.

use logos::Logos;
use tracewright_diagnostics::{Code, Diagnostic, Span};

pub(crate) type Parsed<T> = Result<T, Box<Diagnostic>>;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\f]+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
pub(crate) enum Token {
    #[regex(r"[\p{XID_Start}_$][\p{XID_Continue}$]*(::[\p{XID_Continue}$]+)*")]
    Name,
    #[regex(r"-?[0-9][0-9a-zA-Z_]*")]
    Int,
    #[regex(r"-?[0-9][0-9_]*\.[0-9]+([eE][-+]?[0-9]+)?")]
    #[regex(r"[-+](inf|nan)")]
    Float,
    #[regex(r#""([^"\\\n]|\\.)*""#)]
    Str,
    #[regex(r"'([^'\\\n]|\\.[^'\n]*)'")]
    Char,
    #[regex(r"->|=>|\.\.|[(){}<>\[\],.:=!@+*]")]
    Punct,
    #[token("\n")]
    Newline,
    Invalid,
    End,
}

pub(crate) struct Cursor<'a> {
    text: &'a str,
    tokens: Vec<(Token, Span)>,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, file: u32) -> Self {
        let tokens = Token::lexer(text).spanned();
        let mut tokens: Vec<_> = tokens
            .map(|(token, at)| (token.unwrap_or(Token::Invalid), Span::new(file, at)))
            .collect();
        tokens.push((Token::End, Span::new(file, text.len()..text.len())));
        Self { text, tokens, at: 0 }
    }

    /// The token that is `ahead` places further on, with its text.
    pub fn look(&self, ahead: usize) -> (Token, &'a str) {
        let (token, span) = self.tokens[(self.at + ahead).min(self.tokens.len() - 1)];
        (token, &self.text[span.range()])
    }

    pub fn token(&self) -> Token {
        self.look(0).0
    }

    pub fn is(&self, text: &str) -> bool {
        self.look(0).1 == text
    }

    pub fn span(&self) -> Span {
        self.tokens[self.at].1
    }

    /// From the start of `first` to the end of the last token read.
    pub fn since(&self, first: Span) -> Span {
        first.to(self.previous())
    }

    /// The last token read.
    pub fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].1
    }

    /// The names among the tokens from `start` up to here.
    pub fn names_since(&self, start: usize) -> Vec<String> {
        let names = self.tokens.iter().take(self.at).skip(start).filter(|t| t.0 == Token::Name);
        names.map(|(_, span)| self.text[span.range()].to_owned()).collect()
    }

    pub fn advance(&mut self) -> &'a str {
        let text = self.look(0).1;
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.is(text) && !self.advance().is_empty()
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found = match self.look(0) {
            (Token::Newline, _) => "the end of the line".into(),
            (Token::End, _) => "the end of the file".into(),
            (Token::Invalid, text) if text.starts_with('"') => {
                "a string that is never closed".into()
            }
            (_, text) => format!("`{}`", text.chars().take(40).collect::<String>()),
        };
        let mut span = self.span();
        if self.token() == Token::Newline {
            span = self.since(Span::default());
            span = Span { file: self.span().file, start: span.end, end: span.end };
        }
        Err(Diagnostic::new(Code::Syntax, span, format!("expected {what}, found {found}")).into())
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    pub fn name(&mut self, what: &str) -> Parsed<&'a str> {
        if self.token() == Token::Name { Ok(self.advance()) } else { self.expected(what) }
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.token(), Token::Newline | Token::End) || self.is("}")
    }

    pub fn skip_newlines(&mut self) {
        while self.eat("\n") {}
    }

    /// Items up to `close`, separated by commas or line breaks.
    pub fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        loop {
            self.skip_newlines();
            if self.eat(close) {
                return Ok(items);
            }
            items.push(item(self)?);
            if !self.eat(",") && !self.is("\n") && !self.is(close) {
                return self.expected(&format!("`,` or `{close}`"));
            }
        }
    }

    /// Items up to the end of the line, separated by commas.
    pub fn line<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.at_line_end() && (items.is_empty() || self.eat(",")) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// An integer in decimal or hexadecimal, or a character in quotes, and its suffix.
    pub fn int(&mut self) -> Parsed<(i128, &'a str)> {
        let (token, text) = self.look(0);
        let value = match token {
            Token::Int => parse_int(text),
            Token::Char => {
                unescape(text).and_then(|s| s.parse().ok()).map(|c: char| (c as i128, ""))
            }
            _ => None,
        };
        let Some(value) = value else { return self.expected("an integer") };
        self.advance();
        Ok(value)
    }

    /// An integer without a suffix that fits `T`.
    pub fn plain_int<T: TryFrom<i128>>(&mut self) -> Parsed<T> {
        if let (value, "") = self.int()?
            && let Ok(value) = T::try_from(value)
        {
            return Ok(value);
        }
        self.at -= 1;
        self.expected("a smaller integer without a suffix")
    }

    pub fn float(&mut self) -> Parsed<f64> {
        let Ok(value) = self.look(0).1.replace('_', "").parse() else {
            return self.expected("a float");
        };
        self.advance();
        Ok(value)
    }

    pub fn string(&mut self) -> Parsed<String> {
        let (token, text) = self.look(0);
        let Some(text) = (token == Token::Str).then(|| unescape(text)).flatten() else {
            return self.expected("a string with Rust's escapes");
        };
        self.advance();
        Ok(text)
    }
}

fn parse_int(text: &str) -> Option<(i128, &str)> {
    let unsigned = text.trim_start_matches('-');
    let (radix, rest) = unsigned.strip_prefix("0x").map_or((10, unsigned), |rest| (16, rest));
    let end = rest.find(|c: char| !c.is_digit(radix) && c != '_').unwrap_or(rest.len());
    let magnitude = i128::from_str_radix(&rest[..end].replace('_', ""), radix).ok()?;
    Some((if unsigned.len() < text.len() { -magnitude } else { magnitude }, &rest[end..]))
}

/// The text between the quotes, with the escapes that `{:?}` writes.
fn unescape(quoted: &str) -> Option<String> {
    let mut chars = quoted[1..quoted.len() - 1].chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        text.push(match (c == '\\').then(|| chars.next()) {
            None => c,
            Some(Some('n')) => '\n',
            Some(Some('r')) => '\r',
            Some(Some('t')) => '\t',
            Some(Some('0')) => '\0',
            Some(Some(c @ ('\\' | '"' | '\''))) => c,
            Some(Some('u')) => {
                let (digits, rest) = chars.as_str().strip_prefix('{')?.split_once('}')?;
                chars = rest.chars();
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
            }
            Some(_) => return None,
        });
    }
    Some(text)
}

/// A float in a form that lexes as one.
pub(crate) fn show_float(value: f64) -> String {
    let text = format!("{value:?}");
    match text.as_str() {
        "inf" => "+inf".into(),
        "-inf" => text,
        "NaN" if value.is_sign_negative() => "-nan".into(),
        "NaN" => "+nan".into(),
        _ if text.contains('.') => text,
        _ => text.replace('e', ".0e"),
    }
}
