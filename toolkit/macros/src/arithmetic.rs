//! Turns the operators that panic on overflow in a debug build into calls that always wrap.

use proc_macro2::{Ident, Span};
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Token, UnOp};
use tracewright_frontend::syntax::{Matches, int_literal, last_name};

pub(crate) struct Wrapping;

/// The parentheses around an operand would be needless around an argument.
fn bare(mut operand: &Expr) -> &Expr {
    while let Expr::Paren(inner) = operand {
        operand = &inner.expr;
    }
    operand
}

impl VisitMut for Wrapping {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let (name, span, arguments) = match expr {
            Expr::Unary(unary)
                if matches!(unary.op, UnOp::Neg(_)) && int_literal(&unary.expr).is_none() =>
            {
                ("neg", unary.op.span(), bare(&unary.expr).to_token_stream())
            }
            Expr::Binary(binary) => {
                let name = match binary.op {
                    BinOp::Add(_) => "add",
                    BinOp::Sub(_) => "sub",
                    BinOp::Mul(_) => "mul",
                    BinOp::Shl(_) => "shl",
                    BinOp::Shr(_) => "shr",
                    BinOp::AddAssign(_) => "add_assign",
                    BinOp::SubAssign(_) => "sub_assign",
                    BinOp::MulAssign(_) => "mul_assign",
                    BinOp::ShlAssign(_) => "shl_assign",
                    BinOp::ShrAssign(_) => "shr_assign",
                    _ => return,
                };
                let (left, right) = (bare(&binary.left), bare(&binary.right));
                (
                    name,
                    binary.op.span(),
                    if name.ends_with("assign") {
                        quote!(#right, &mut #left)
                    } else {
                        quote!(#left, #right)
                    },
                )
            }
            // What was an operation in parentheses is now a call, which needs none.
            Expr::Paren(inner) if matches!(*inner.expr, Expr::Verbatim(_)) => {
                return *expr = (*inner.expr).clone();
            }
            _ => return,
        };
        // Lints skip what comes from a macro, and the author wrote no call here.
        let span = Span::call_site().located_at(span);
        let name = Ident::new(name, span);
        *expr = Expr::Verbatim(quote_spanned!(span=> ::tracewright::glue::#name(#arguments)));
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let name = last_name(&call.path);
        if name.starts_with("assert")
            && let Ok(mut arguments) =
                call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            call.tokens = arguments.into_token_stream();
        } else if name == "matches"
            && let Ok(Matches { mut value, pattern, mut guard }) = call.parse_body()
        {
            guard.iter_mut().chain([&mut value]).for_each(|expr| self.visit_expr_mut(expr));
            let guard = guard.map(|guard| quote!(if #guard));
            call.tokens = quote!(#value, #pattern #guard);
        }
    }

    /// An inner item is a constant, which rustc checks for overflow, or is not flow code.
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
