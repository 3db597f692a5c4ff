//! Source text, and the syntax errors in it.

use crate::prelude::*;
use crate::types::exceptions::{IndentationError, SyntaxError};
use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_python_parser::{LexicalErrorType, ParseError, ParseErrorType};
use ruff_text_size::{Ranged, TextRange};
use std::cell::OnceCell;

#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// Tracebacks quote its lines.
    pub is_quoted: bool,
    /// It is built into the binary.
    pub is_library: bool,
    /// Tracebacks leave it out, since CPython has it in C.
    pub is_hidden: bool,
    /// Its functions do not become methods, for the same reason.
    pub acts_as_native: bool,
    /// Its assertions are left out.
    pub is_optimised: bool,
}

#[class]
pub struct Source {
    base: Object,
    pub path: Gc<Str>,
    #[native]
    pub text: String,
    #[native]
    pub origin: Origin,
    #[native]
    line_starts: OnceCell<Vec<usize>>,
}

/// What is wrong with a source.
pub struct Problem {
    pub class: &'static TypeDef,
    pub message: String,
    pub range: TextRange,
}

impl Problem {
    pub fn new(message: impl Into<String>, range: TextRange) -> Problem {
        Problem { class: &SyntaxError, message: message.into(), range }
    }
}

impl Source {
    pub fn new(vm: &Allocator, path: Gc<Str>, text: &str, origin: Origin) -> Gc<Source> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        vm.alloc_charged(text.len(), || Source {
            base: Object::NEW,
            path,
            text,
            origin,
            line_starts: OnceCell::new(),
        })
    }

    /// Bytes are UTF-8, unless one of their first two lines says otherwise.
    pub fn from_bytes(py: Py, path: Gc<Str>, bytes: &[u8], origin: Origin) -> Raises<Gc<Source>> {
        let declaration =
            bytes.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy).find_map(
                |line| {
                    let after = line
                        .trim_start()
                        .strip_prefix('#')?
                        .split_once("coding")?
                        .1
                        .strip_prefix([':', '='])?;
                    after
                        .trim_start()
                        .split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c))
                        .next()
                        .filter(|name| !name.is_empty())
                        .map(String::from)
                },
            );
        if let Some(name) = declaration {
            let text = crate::types::codecs::Codec::named(py, &name, "")
                .and_then(|codec| codec.decode(py, bytes));
            let text = text.or_else(|raised| {
                raise!(py, SyntaxError, "{}: {}", path.lossy(), py.text_of(raised.boxed())?.lossy())
            })?;
            return Ok(Source::new(py.vm, path, &py.text_of(text)?.lossy(), origin));
        }
        std::str::from_utf8(bytes).map(|text| Source::new(py.vm, path, text, origin)).map_err(|error| {
            let (before, after) = bytes.split_at(error.valid_up_to());
            let line = 1 + memchr::memchr_iter(b'\n', before).count();
            error!(py, SyntaxError, "Non-UTF-8 code starting with '\\x{:02x}' in file {} on line {line}, but no encoding declared", after[0], path.lossy())
        })
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|end| end.0 + 1)).collect()
        })
    }

    /// The first line is 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    pub fn line_start(&self, line: usize) -> usize {
        self.line_starts()[line - 1]
    }

    /// With its line end.
    pub fn line(&self, line: usize) -> &str {
        self.text[self.line_start(line)..].split_inclusive('\n').next().unwrap_or_default()
    }

    /// The line of an offset, and how many characters come before it there.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let (offset, line) = (self.text.floor_char_boundary(offset), self.line_of(offset));
        (line, self.text[self.line_start(line)..offset].chars().count())
    }

    pub fn report(&self, py: Py, problem: Problem) -> Raised {
        let last = self.text.trim_end_matches('\n').len();
        let [(line, column), (end_line, end_column)] = [problem.range.start(), problem.range.end()]
            .map(|offset| self.place(last.min(offset.into())));
        let place = [
            self.path.boxed(),
            py.count(line),
            py.count(column + 1),
            py.str(self.line(line)),
            py.count(end_line),
            py.count(end_column + 1),
        ];
        py.call(py.class(problem.class).boxed(), &[py.str(&problem.message), py.tuple(&place)])
            .map_or_else(|raised| raised, |made| py.raising(made))
    }

    /// The first bracket before `end` that is closed wrongly or, at the end of the text, never.
    fn bracket_problem(&self, tokens: &Tokens, error: TextRange) -> Option<Problem> {
        let mut open: Vec<TextRange> = Vec::new();
        for token in tokens.iter() {
            let (range, text) = (token.range(), &self.text[token.range()]);
            match (token.kind(), open.last().map(|&last| &self.text[last])) {
                (TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace, _) => open.push(range),
                (TokenKind::Rpar, Some("("))
                | (TokenKind::Rsqb, Some("["))
                | (TokenKind::Rbrace, Some("{")) => _ = open.pop(),
                (TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace, opener)
                    if self.line_of(range.start().into()) <= self.line_of(error.end().into()) =>
                {
                    let mismatch = |opener| {
                        format!(
                            "closing parenthesis '{text}' does not match opening parenthesis '{opener}'"
                        )
                    };
                    return Some(Problem::new(
                        opener.map_or_else(|| format!("unmatched '{text}'"), mismatch),
                        range,
                    ));
                }
                _ => {}
            }
        }
        open.last()
            .filter(|last| last.start() <= error.start())
            .map(|&last| Problem::new(format!("'{}' was never closed", &self.text[last]), last))
    }

    /// Says what the parser has found in CPython's words, where the two find the same.
    pub fn reword(&self, error: &ParseError, tokens: &Tokens) -> Problem {
        let (range, said) = (error.location, error.error.to_string());
        let (line, plain) =
            (self.line_of(range.start().into()), |message: &str| Problem::new(message, range));
        let indentation = |message: String| Problem {
            class: &IndentationError,
            ..Problem::new(message, TextRange::empty(range.end()))
        };
        match &error.error {
            ParseErrorType::Lexical(LexicalErrorType::UnclosedStringError) => {
                let is_triple = ["\"\"\"", "'''"].iter().any(|quotes| {
                    self.text[range].trim_start_matches(char::is_alphabetic).starts_with(quotes)
                });
                let (kind, end) = if is_triple {
                    ("triple-quoted ", self.text.lines().count())
                } else {
                    ("", line)
                };
                Problem::new(
                    format!("unterminated {kind}string literal (detected at line {end})"),
                    TextRange::empty(range.start()),
                )
            }
            ParseErrorType::Lexical(LexicalErrorType::IndentationError) => {
                indentation("unindent does not match any outer indentation level".into())
            }
            ParseErrorType::Lexical(LexicalErrorType::UnrecognizedToken { tok })
                if !tok.is_ascii() =>
            {
                plain(&format!("invalid character '{tok}' (U+{:04X})", u32::from(*tok)))
            }
            _ if let Some(problem) = self.bracket_problem(tokens, range) => problem,
            ParseErrorType::UnexpectedIndentation => indentation("unexpected indent".into()),
            _ if let Some(what) = said.strip_prefix("Expected an indented block after ") => {
                let header = tokens.iter().rfind(|token| {
                    token.kind() == TokenKind::Colon && token.end() <= range.start()
                });
                let what = what
                    .replace('`', "'")
                    .replace("clause", "statement")
                    .replace("block", "statement")
                    .replace("'class' definition", "class definition");
                let message = format!(
                    "expected an indented block after {what} on line {}",
                    header.map_or(line, |colon| self.line_of(colon.start().into()))
                );
                Problem { range, ..indentation(message) }
            }
            ParseErrorType::ExpectedToken {
                expected: TokenKind::Colon,
                found: TokenKind::Newline,
            } => Problem::new("expected ':'", TextRange::empty(range.start())),
            ParseErrorType::ExpectedToken {
                expected: TokenKind::Colon,
                found: TokenKind::Equal,
            } => plain("invalid syntax. Maybe you meant '==' or ':=' instead of '='?"),
            ParseErrorType::ExpectedToken {
                expected: TokenKind::Comma,
                found: TokenKind::Name | TokenKind::Int | TokenKind::Float | TokenKind::String,
            } => plain("invalid syntax. Perhaps you forgot a comma?"),
            ParseErrorType::SimpleStatementsOnSameLine
                if self.line(line).trim_start().starts_with("print ") =>
            {
                plain("Missing parentheses in call to 'print'. Did you mean print(...)?")
            }
            ParseErrorType::InvalidAssignmentTarget => {
                plain(&match ruff_python_parser::parse_expression(&self.text[range])
                    .map(|parsed| parsed.into_expr())
                {
                    Ok(target)
                        if target.is_boolean_literal_expr() || target.is_none_literal_expr() =>
                    {
                        format!("cannot assign to {}", &self.text[range])
                    }
                    Ok(target) if target.is_literal_expr() => {
                        "cannot assign to literal here. Maybe you meant '==' instead of '='?".into()
                    }
                    Ok(target) if target.is_call_expr() => {
                        "cannot assign to function call here. Maybe you meant '==' instead of '='?"
                            .into()
                    }
                    _ => "cannot assign to expression here. Maybe you meant '==' instead of '='?"
                        .into(),
                })
            }
            ParseErrorType::NonDefaultParamAfterDefaultParam => {
                plain("parameter without a default follows parameter with a default")
            }
            ParseErrorType::PositionalAfterKeywordArgument => {
                plain("positional argument follows keyword argument")
            }
            ParseErrorType::PositionalAfterKeywordUnpacking => {
                plain("positional argument follows keyword argument unpacking")
            }
            ParseErrorType::UnparenthesizedGeneratorExpression => {
                plain("Generator expression must be parenthesized")
            }
            ParseErrorType::FStringError(_)
            | ParseErrorType::Lexical(LexicalErrorType::FStringError(_)) => plain(&said),
            _ if said.starts_with("Expected")
                || said.contains("statements must be")
                || said.starts_with("Got unexpected")
                || said.starts_with("Unexpected token") =>
            {
                plain("invalid syntax")
            }
            _ => plain(&(said[..1].to_lowercase() + &said[1..].replace('`', "'"))),
        }
    }
}
