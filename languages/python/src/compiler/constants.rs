//! Literals, and the expressions that are worked out at compile time.

use super::expressions::operator;
use super::{Compiler, Val};
use crate::bytecode::Operator;
use crate::library::integer;
use crate::prelude::*;
use crate::types::numbers::Number;
use crate::types::{float, int, unicode};
use ruff_python_ast::{self as ast, Expr, UnaryOp};
use ruff_text_size::{Ranged, TextRange};

/// A constant that is nested deeper is built at run time from its parts.
const MAX_DEPTH: u32 = 6;
/// Longer strings are never freed if they are interned.
const MAX_INTERNED: usize = 40;

impl Compiler<'_> {
    pub fn text(&mut self, text: &str) -> Val {
        Val::Constant(self.string(text.as_bytes()))
    }

    fn string(&mut self, text: &[u8]) -> Value {
        if text.len() <= MAX_INTERNED
            && text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        {
            return self.py.intern(self.py.vm, text).text.boxed();
        }
        *self.strings.entry(text.into()).or_insert_with(|| self.py.utf8(text))
    }

    /// The value of a string literal. The parser has made its escaped surrogates U+FFFD.
    pub fn literal(&mut self, text: &str, range: TextRange) -> Value {
        if !text.contains('\u{fffd}') {
            return self.string(text.as_bytes());
        }
        let written = self.source.text[range].replace("\\\\", "");
        let originals = written.match_indices(['\\', '\u{fffd}']).filter_map(|(at, mark)| {
            let digits = match written[at + mark.len()..].chars().next() {
                _ if mark != "\\" => "fffd",
                Some('u') => written.get(at + 2..at + 6)?,
                Some('U') => written.get(at + 2..at + 10)?,
                _ => return None,
            };
            u32::from_str_radix(digits, 16)
                .ok()
                .filter(|&point| point == 0xfffd || char::from_u32(point).is_none())
        });
        let mut bytes = Vec::new();
        for (part, point) in text
            .split('\u{fffd}')
            .zip([0].into_iter().chain(originals).chain(std::iter::repeat(0xfffd)))
        {
            (point != 0).then(|| unicode::push(&mut bytes, point));
            bytes.extend(part.as_bytes());
        }
        self.string(&bytes)
    }

    pub fn fold(&mut self, expr: &Expr) -> Option<Value> {
        self.fold_within(expr, MAX_DEPTH)
    }

    pub fn fold_all(&mut self, items: &[Expr]) -> Option<Vec<Value>> {
        items.iter().map(|item| self.fold(item)).collect()
    }

    fn fold_within(&mut self, expr: &Expr, depth: u32) -> Option<Value> {
        let py = self.py;
        let mut part = |part: &Expr| self.fold_within(part, depth.checked_sub(1)?);
        Some(match expr {
            Expr::Tuple(tuple) => {
                py.tuple(&tuple.elts.iter().map(part).collect::<Option<Vec<_>>>()?)
            }
            Expr::UnaryOp(unary) => match (
                unary.op,
                part(&unary.operand)
                    .filter(|value| !value.is::<Obj>())
                    .and_then(|value| Number::of(py, value))?,
            ) {
                (UnaryOp::USub, Number::Int(number)) => py.big(-int::digits(number)),
                (UnaryOp::USub, Number::Float(number)) => (-number).boxed(),
                (UnaryOp::Invert, Number::Int(number)) => py.big(!int::digits(number)),
                _ => return None,
            },
            Expr::BinOp(binary) => {
                let (a, b, operator) =
                    (part(&binary.left)?, part(&binary.right)?, operator(binary.op));
                let is_modest = !matches!(operator, Operator::Power | Operator::ShiftLeft)
                    || b.as_int().is_some_and(|count| count <= 128);
                let as_float =
                    |value: Value| value.as_float().or(value.as_int().map(|int| int as f64));
                match (a.as_int(), b.as_int()) {
                    _ if !is_modest || operator == Operator::MatrixMultiply => return None,
                    (Some(_), Some(_)) => int::calculated(py, operator, a, b).ok()?,
                    _ if operator as u8 <= Operator::Remainder as u8 => {
                        float::calculated(py, operator, as_float(a)?, as_float(b)?).ok()?
                    }
                    _ => return None,
                }
            }
            Expr::NumberLiteral(number) => match &number.value {
                ast::Number::Int(int) => int.as_i64().map(|int| py.int(int)).or_else(|| {
                    let written =
                        self.source.text[number.range].replace('_', "").to_ascii_lowercase();
                    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
                        .into_iter()
                        .find_map(|(prefix, radix)| Some((written.strip_prefix(prefix)?, radix)));
                    let (digits, radix) = prefixed.unwrap_or((&written, 10));
                    integer::parse(py.vm, digits, radix)
                })?,
                ast::Number::Float(float) => float.boxed(),
                ast::Number::Complex { real, imag } => py.complex((*real, *imag)),
            },
            Expr::StringLiteral(string) => self.literal(string.value.to_str(), string.range()),
            Expr::BytesLiteral(bytes) => py.bytes(&bytes.value.bytes().collect::<Vec<_>>()),
            Expr::BooleanLiteral(truth) => py.bool(truth.value),
            Expr::NoneLiteral(_) => py.none,
            Expr::EllipsisLiteral(_) => py.ellipsis,
            Expr::Name(name) if name.id == "__debug__" => py.bool(!self.source.origin.is_optimised),
            _ => return None,
        })
    }

    /// The docstring of a body, without the indentation of its lines.
    pub fn docstring(&mut self, body: &[ast::Stmt]) -> Option<Value> {
        if self.source.origin.drops_docstrings {
            return None;
        }
        let text = body
            .first()?
            .as_expr_stmt()?
            .value
            .as_string_literal_expr()?
            .value
            .to_str()
            .replace('\t', "        ");
        let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let margin = text
            .split('\n')
            .skip(1)
            .filter(|line| indentation(line) < line.len())
            .map(indentation)
            .min()
            .unwrap_or(0);
        let lines = text.split('\n').enumerate().map(|(number, line)| {
            &line[if number == 0 { indentation(line) } else { indentation(line).min(margin) }..]
        });
        Some(self.py.str(&lines.collect::<Vec<_>>().join("\n")))
    }
}
