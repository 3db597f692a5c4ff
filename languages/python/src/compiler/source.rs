//! Source text, and the syntax errors in it.

use crate::prelude::*;
use crate::types::exceptions::{IndentationError, SyntaxError, TabError};
use ruff_python_ast::Expr;
use ruff_python_ast::token::{Token, TokenKind, Tokens};
use ruff_python_parser::{LexicalErrorType, ParseError, ParseErrorType};
use ruff_text_size::{Ranged, TextRange, TextSize};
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
    pub drops_docstrings: bool,
}

impl Origin {
    pub fn optimised(level: i64) -> Origin {
        Origin { is_optimised: level > 0, drops_docstrings: level > 1, ..Origin::default() }
    }

    /// As the command line asks for.
    pub fn of_program(py: Py) -> Origin {
        Origin::optimised(py.tables.flags.get().optimise.into())
    }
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

    /// Whether the indentation of a line means something else if a tab is one column, and not up to eight.
    fn depends_on_tabs(&self, line: usize) -> bool {
        let widths = |line: usize| {
            let margin = self.line(line).bytes().take_while(|byte| b" \t".contains(byte));
            margin.fold((0, 0), |(wide, narrow), byte| {
                (if byte == b'\t' { wide / 8 * 8 + 8 } else { wide + 1 }, narrow + 1)
            })
        };
        let own: (usize, usize) = widths(line);
        (1..line)
            .rev()
            .filter(|&line| self.line(line).trim_start().starts_with(|first| first != '#'))
            .map(widths)
            .find(|outer| outer.0 <= own.0)
            .is_some_and(|outer| outer.0.cmp(&own.0) != outer.1.cmp(&own.1))
    }

    /// The `f` or `t` of a string whose own quote is at `at`, within one of its fields.
    fn cut_field(&self, tokens: &Tokens, at: TextSize) -> Option<char> {
        let mut open = Vec::new();
        for token in tokens.iter().take_while(|token| token.end() <= at) {
            match token.kind() {
                TokenKind::FStringStart => open.push(('f', token.range())),
                TokenKind::TStringStart => open.push(('t', token.range())),
                TokenKind::FStringEnd | TokenKind::TStringEnd => _ = open.pop(),
                _ => {}
            }
        }
        let (letter, start) = open.pop()?;
        let quote = self.text[start].trim_start_matches(char::is_alphabetic);
        self.text[at.into()..].starts_with(quote).then_some(letter)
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
        let before = || {
            operand(tokens.iter().rev().skip_while(|token| token.end() > range.start()), -1)
                .unwrap_or(range)
        };
        let from = |start: TextSize| {
            operand(tokens.iter().skip_while(|token| token.start() < start), 1).unwrap_or(range)
        };
        let previous = tokens.iter().rfind(|token| token.end() <= range.start()).map(Token::kind);
        let is_about_indentation = said.starts_with("Expected an indented block")
            || matches!(
                error.error,
                ParseErrorType::UnexpectedIndentation
                    | ParseErrorType::Lexical(LexicalErrorType::IndentationError)
            );
        // CPython notices a misplaced argument only at the end of the call.
        let at_call_end = |message: &str| {
            let mut depth = 0;
            let closer =
                tokens.iter().skip_while(|token| token.start() < range.start()).find(|token| {
                    depth += nesting(token.kind());
                    depth < 0
                });
            Problem::new(message, closer.map_or(range, Ranged::range))
        };
        match &error.error {
            _ if is_about_indentation && self.depends_on_tabs(line) => Problem {
                class: &TabError,
                ..Problem::new(
                    "inconsistent use of tabs and spaces in indentation",
                    TextRange::empty((self.line_start(line) as u32).into()),
                )
            },
            ParseErrorType::Lexical(_)
            | ParseErrorType::FStringError(_)
            | ParseErrorType::TStringError(_)
                if let Some(letter) = self.cut_field(tokens, range.start()) =>
            {
                Problem::new(
                    format!("{letter}-string: expecting '}}'"),
                    TextRange::empty(range.start()),
                )
            }
            _ if said == "Invalid decimal integer literal" && self.text[range].starts_with('0') => {
                let digits = self.text[range].trim_start_matches(['0', '_']);
                Problem::new(
                    "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers",
                    range.sub_end(TextSize::of(digits)),
                )
            }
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
            _ if said.starts_with("Expected `except` or `finally`") => {
                plain("expected 'except' or 'finally' block")
            }
            ParseErrorType::ExpectedToken { expected: TokenKind::Colon, .. }
                if matches!(
                    previous,
                    Some(TokenKind::Else | TokenKind::Try | TokenKind::Finally)
                ) =>
            {
                plain("expected ':'")
            }
            ParseErrorType::ExpectedToken {
                expected: TokenKind::Colon,
                found: TokenKind::Comma | TokenKind::Rbrace,
            } if is_in_braces(tokens, range.start()) => Problem::new(
                "':' expected after dictionary key",
                TextRange::empty(before().end() - TextSize::new(1)),
            ),
            ParseErrorType::ExpectedToken {
                expected: TokenKind::Colon,
                found: TokenKind::Equal,
            } => {
                let kind = match ruff_python_parser::parse_expression(&self.text[before()])
                    .map(|parsed| parsed.into_expr())
                {
                    Ok(Expr::Attribute(_)) => "attribute",
                    Ok(Expr::Subscript(_)) => "subscript",
                    Ok(Expr::Call(_)) => "function call",
                    Ok(Expr::BinOp(_)) => "expression",
                    Ok(target) if target.is_literal_expr() => "literal",
                    _ => {
                        return Problem::new(
                            "invalid syntax. Maybe you meant '==' or ':=' instead of '='?",
                            before().cover(from(range.end())),
                        );
                    }
                };
                Problem::new(
                    format!("cannot assign to {kind} here. Maybe you meant '==' instead of '='?"),
                    before(),
                )
            }
            ParseErrorType::ExpectedToken {
                expected: TokenKind::Comma,
                found: TokenKind::Name | TokenKind::Int | TokenKind::Float | TokenKind::String,
            } => Problem::new(
                "invalid syntax. Perhaps you forgot a comma?",
                before().cover(from(range.start())),
            ),
            ParseErrorType::SimpleStatementsOnSameLine
                if self.line(line).trim_start().starts_with("print ") =>
            {
                let rest = tokens.iter().skip_while(|token| token.start() < range.start());
                let last = rest
                    .take_while(|token| {
                        !matches!(
                            token.kind(),
                            TokenKind::Newline | TokenKind::Semi | TokenKind::Comment
                        )
                    })
                    .last();
                Problem::new(
                    "Missing parentheses in call to 'print'. Did you mean print(...)?",
                    before().cover(last.map_or(range, Ranged::range)),
                )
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
                at_call_end("positional argument follows keyword argument")
            }
            ParseErrorType::PositionalAfterKeywordUnpacking => {
                at_call_end("positional argument follows keyword argument unpacking")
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

fn nesting(kind: TokenKind) -> i32 {
    use TokenKind::*;
    match kind {
        Lpar | Lsqb | Lbrace | FStringStart | TStringStart => 1,
        Rpar | Rsqb | Rbrace | FStringEnd | TStringEnd => -1,
        _ => 0,
    }
}

fn is_in_braces(tokens: &Tokens, at: TextSize) -> bool {
    let mut depth = 0;
    let opener = tokens.iter().rev().skip_while(|token| token.end() > at).find(|token| {
        depth += nesting(token.kind());
        depth > 0
    });
    opener.is_some_and(|token| token.kind() == TokenKind::Lbrace)
}

/// The expression that `tokens` begin with. The `direction` is -1 if they run backwards.
fn operand<'t>(tokens: impl Iterator<Item = &'t Token>, direction: i32) -> Option<TextRange> {
    use TokenKind::*;
    let (mut depth, mut follows_atom) = (0, false);
    tokens
        .filter(|token| !token.kind().is_trivia())
        .take_while(|token| {
            let kind = token.kind();
            let is_atom = matches!(kind, Name | Int | Float);
            let is_boundary = matches!(
                kind,
                Comma | Colon | Equal | Semi | Newline | Indent | Dedent | If | Elif | While | For
            ) || is_atom && follows_atom;
            let goes_on = depth > 0 || !is_boundary;
            (depth, follows_atom) = (depth + direction * nesting(kind), is_atom);
            goes_on && depth >= 0
        })
        .map(Ranged::range)
        .reduce(TextRange::cover)
}
