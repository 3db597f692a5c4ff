//! The few macros that flow Rust has.

use super::Lowering;
use crate::syntax::{Matches, last_name, name};
use syn::punctuated::Punctuated;
use syn::{Expr, Token};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::graph::{Flow, Var};
use tracewright_ir::{Op, Prim};

impl Lowering<'_> {
    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Var {
        let (word, span) = (last_name(&call.path), self.span(call));
        self.try_macro(&word, call, span).unwrap_or_else(|error| {
            self.error(Diagnostic::new(Code::Syntax, span, format!("in `{word}!`: {error}")))
        })
    }

    fn try_macro(&mut self, word: &str, call: &syn::Macro, span: Span) -> syn::Result<Var> {
        let arguments = || call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        // Formatting is the host's work, so compiled code reports the format string as it stands.
        let message = |argument: Option<&Expr>, default: &str| match argument {
            Some(Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. })) => text.value(),
            _ => default.to_owned(),
        };
        Ok(match word {
            _ if self.reader.members.macros.contains(word)
                && !self.reader.is_prelude(self.scope.module) =>
            {
                self.refuse(
                    span,
                    &format!("this crate's macro `{word}!`"),
                    "write a `#[flow]` function",
                )
            }
            "merge_point" | "loop_header" => self.hint(word, span),
            "panic" | "unreachable" | "todo" | "unimplemented" => {
                let message = message(arguments()?.first(), &format!("entered `{word}!`"));
                self.leave(Flow::Panic(message), &[], span)
            }
            "assert" | "assert_eq" | "assert_ne" => {
                let arguments = arguments()?;
                let prim = [("assert_eq", Prim::Eq), ("assert_ne", Prim::Ne)]
                    .into_iter()
                    .find(|pair| pair.0 == word);
                let count = 1 + usize::from(prim.is_some());
                let mut operands = self.exprs(arguments.iter().take(count));
                if operands.len() < count {
                    return Err(syn::Error::new_spanned(call, "an argument is missing"));
                } else if let Some((_, prim)) = prim {
                    operands = vec![self.emit(span, Op::Prim(prim), operands)];
                }
                self.emit(
                    span,
                    Op::Assert(message(arguments.get(count), "assertion failed")),
                    operands,
                )
            }
            "matches" => {
                let Matches { value, pattern, guard } = call.parse_body()?;
                let value = self.expr(&value);
                self.truth_value(span, |lowering, failed| {
                    let mut bindings = Vec::new();
                    lowering.test(&pattern, value, Some(failed), &mut bindings);
                    lowering.guard(&pattern, bindings, guard.as_ref(), failed);
                })
            }
            _ => {
                let help = match word {
                    "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => {
                        "use `assert!`, which means the same in every profile"
                    }
                    "vec" => "use `Array::new(vm, len, item)`",
                    _ => "move it into a `#[native]` function, and call that",
                };
                self.contain(|lowering| {
                    lowering.refuse(span, &format!("the macro `{word}!`"), help)
                });
                self.invalid(call, &[], span)
            }
        })
    }

    fn hint(&mut self, word: &str, span: Span) -> Var {
        let Some((params, greens)) = self.portal.clone() else {
            let error = Diagnostic::new(
                Code::MalformedPortal,
                span,
                format!("`{word}!` is outside a portal's own body"),
            );
            return self.error(error.help("mark the function `#[portal(green(...))]`"));
        };
        if word == "loop_header" {
            return self.emit(span, Op::LoopHeader, []);
        }
        let locals: Vec<_> = params.iter().filter_map(|param| self.local(&name(param))).collect();
        let values: Vec<Var> = locals.iter().map(|local| self.read(local, span)).collect();
        self.emit(span, Op::MergePoint { greens, lists_reds: true }, values)
    }
}
