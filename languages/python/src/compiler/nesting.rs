//! Refuses source that would make the parser recurse without bound, before that runs.

use ruff_python_ast::token::TokenKind as Kind;
use ruff_python_parser::{Mode, lexer::lex};

/// Far more operators and brackets than can be open at once in source that is nested within the limit.
const MAX_OPEN: usize = 20_000;

/// What has been read in one pair of brackets, or one block.
#[derive(Default)]
struct Level {
    /// Since the last comma that ended all of them.
    operators: usize,
    /// Those whose parameters are being read. A comma among these ends nothing.
    lambdas: usize,
}

fn is_too_deep(text: &str) -> bool {
    let (mut lexer, mut outer, mut level) = (lex(text, Mode::Module), Vec::new(), Level::default());
    // The count of the levels in `outer`, and of their operators.
    let mut open = 0;
    while open + level.operators <= MAX_OPEN {
        match lexer.next_token() {
            Kind::EndOfFile => return false,
            Kind::Lpar
            | Kind::Lsqb
            | Kind::Lbrace
            | Kind::FStringStart
            | Kind::TStringStart
            | Kind::Indent => {
                open += level.operators + 1;
                outer.push(std::mem::take(&mut level));
            }
            kind @ (Kind::Rpar
            | Kind::Rsqb
            | Kind::Rbrace
            | Kind::FStringEnd
            | Kind::TStringEnd
            | Kind::Dedent) => {
                if let Some(enclosing) = outer.pop() {
                    open -= enclosing.operators + 1;
                    level = enclosing;
                }
                // A call or a subscript nests the tree like an operator.
                level.operators += usize::from(matches!(kind, Kind::Rpar | Kind::Rsqb));
            }
            Kind::Newline | Kind::Semi => level = Level::default(),
            Kind::Comma if level.lambdas == 0 => level.operators = 0,
            Kind::Lambda => {
                (level.lambdas, level.operators) = (level.lambdas + 1, level.operators + 1)
            }
            Kind::Colon => level.lambdas = level.lambdas.saturating_sub(1),
            Kind::Comma | Kind::And | Kind::Or => {}
            kind => level.operators += usize::from(kind.is_operator() || kind.is_keyword()),
        }
    }
    true
}

/// Where `text` becomes too deep, if it does.
pub fn excess(text: &str) -> Option<usize> {
    if text.len() <= MAX_OPEN || !is_too_deep(text) {
        return None;
    }
    // The lexer does not say where it is.
    let (mut fine, mut too_deep) = (0, text.len());
    while too_deep - fine > 1 {
        let middle = fine.midpoint(too_deep);
        *(if is_too_deep(&text[..text.floor_char_boundary(middle)]) {
            &mut too_deep
        } else {
            &mut fine
        }) = middle;
    }
    Some(text.floor_char_boundary(fine))
}
