//! Splits source text into tokens.

use super::SyntaxError;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'s> {
    Name(&'s str),
    /// With its colon.
    Keyword(&'s str),
    Parameter(&'s str),
    /// The name before the full stop of `base.speak`.
    Resend(&'s str),
    Operator(&'s str),
    Number(&'s str),
    Text(String),
    Mark(char),
    End,
}

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn is_operator(c: char) -> bool {
    "!@$%&*-+~/?<>,=".contains(c)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn prefix(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())]
}

fn name(text: &str) -> &str {
    prefix(text, |c| c.is_alphanumeric() || "_?*".contains(c))
}

fn number(text: &str) -> &str {
    let whole = prefix(text, char::is_alphanumeric).len();
    match text[whole..].strip_prefix('.') {
        Some(rest) if starts_with_digit(rest) => {
            &text[..whole + 1 + prefix(rest, char::is_alphanumeric).len()]
        }
        _ => &text[..whole],
    }
}

/// The string that `text` starts with, and its length in the source.
fn string(text: &str, quote: char) -> Option<(String, usize)> {
    let (mut chars, mut value) = (text.char_indices().skip(1), String::new());
    loop {
        value.push(match chars.next()? {
            (at, c) if c == quote => return Some((value, at + 1)),
            (_, '\\') => match chars.next()?.1 {
                'n' => '\n',
                't' => '\t',
                other => other,
            },
            (_, c) => c,
        });
    }
}

/// Each token with its offset. The last is `End`.
pub fn tokens(source: &str) -> Result<Vec<(Token<'_>, usize)>, SyntaxError> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let error = |message: String, is_incomplete| SyntaxError { message, at, is_incomplete };
        let (token, length) = match first {
            '#' => {
                at += prefix(rest, |c| c != '\n').len();
                continue;
            }
            _ if first.is_whitespace() => {
                at += first.len_utf8();
                continue;
            }
            '\'' | '"' => string(rest, first)
                .map(|(text, length)| (Token::Text(text), length))
                .ok_or_else(|| error("this string has no end".into(), true))?,
            ':' if rest[1..].starts_with(starts_name) => {
                (Token::Parameter(name(&rest[1..])), name(&rest[1..]).len() + 1)
            }
            '(' | ')' | '[' | ']' | '|' | '.' | ';' | '^' => (Token::Mark(first), 1),
            '0'..='9' => (Token::Number(number(rest)), number(rest).len()),
            _ if starts_name(first) => {
                let (name, after) = rest.split_at(name(rest).len());
                match after.strip_prefix('.') {
                    Some(message) if message.starts_with(|c| starts_name(c) || is_operator(c)) => {
                        (Token::Resend(name), name.len() + 1)
                    }
                    _ if after.starts_with(':') => {
                        (Token::Keyword(&rest[..=name.len()]), name.len() + 1)
                    }
                    _ => (Token::Name(name), name.len()),
                }
            }
            _ if is_operator(first) => {
                let run = prefix(rest, is_operator);
                // In `3*-1` the minus is the number's.
                let is_signed = !matches!(run, "-" | "<-") && starts_with_digit(&rest[run.len()..]);
                let operator = run.strip_suffix('-').filter(|_| is_signed).unwrap_or(run);
                (Token::Operator(operator), operator.len())
            }
            _ => return Err(error(format!("unexpected character {first:?}"), false)),
        };
        tokens.push((token, at));
        at += length;
    }
    tokens.push((Token::End, source.trim_end().len()));
    Ok(tokens)
}
