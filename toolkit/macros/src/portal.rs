//! Splits a portal at its dispatch loop, so that the JIT can re-enter it at the merge point.

use crate::function::{result_type, shim};
use crate::{Key, registered};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Stmt};
use tracewright_frontend::syntax::{Portal, last_name};

/// Replaces `merge_point!` and `loop_header!`.
struct Hints {
    merge_point: TokenStream,
    /// How many loops the visit is in. The outermost is the dispatch loop.
    loops: usize,
}

impl Hints {
    fn expansion(&self, call: &syn::Macro) -> Option<Expr> {
        Some(Expr::Verbatim(match last_name(&call.path).as_str() {
            "merge_point" => self.merge_point.clone(),
            "loop_header" => quote!(__counted = true),
            _ => return None,
        }))
    }
}

impl VisitMut for Hints {
    /// `loop_header!(); continue` goes to a copy of the merge point in front of the loop. Then the
    /// other instructions don't have to test whether they are at a header.
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if let [.., Stmt::Macro(hint), Stmt::Expr(Expr::Continue(jump), _)] = &block.stmts[..]
            && last_name(&hint.mac.path) == "loop_header"
            && jump.label.is_none()
            && self.loops == 1
        {
            block.stmts.truncate(block.stmts.len() - 2);
            block.stmts.push(syn::parse_quote!({
                __counted = true;
                continue '__header;
            }));
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        match stmt {
            Stmt::Macro(call) if let Some(expr) = self.expansion(&call.mac) => {
                *stmt = Stmt::Expr(expr, Some(Default::default()))
            }
            _ => visit_mut::visit_stmt_mut(self, stmt),
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Macro(call) if let Some(expansion) = self.expansion(&call.mac) => {
                *expr = expansion
            }
            Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => {
                self.loops += 1;
                visit_mut::visit_expr_mut(self, expr);
                self.loops -= 1;
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

pub(crate) fn expand(
    function: &syn::ItemFn,
    greens: &[Ident],
    key: &Key,
) -> syn::Result<TokenStream> {
    let syn::ItemFn { attrs, vis, sig, block, .. } = function;
    let Portal { params, vm, dispatch } = Portal::new(sig, block, greens)?;
    let (names, types): (Vec<_>, Vec<_>) =
        params.into_iter().map(|(name, ty)| (name, ty.clone())).unzip();
    let (routine, inner, output, result) = (
        key.with("_ROUTINE"),
        format_ident!("{}_dispatch", key.0),
        &sig.output,
        result_type(&sig.output),
    );
    let merge_point = quote! {
        if ::core::mem::take(&mut __counted)
            && { #vm.poll(); crate::__tracewright::HAS_JIT }
            && #vm.machine().traces()
            && let Some(__routine) = crate::__tracewright::#routine
        {
            use ::tracewright::glue::{Flat, GreenKey, Reader, Writer};
            let mut __key = GreenKey::default();
            #(Flat::put(&#greens, &mut __key);)*
            if #vm.machine().tick(__key) {
                unsafe {
                    let mut __writer = Writer::new(#vm);
                    #(Flat::put(&#names, &mut __writer);)*
                    let __returned = #vm.enter(__routine);
                    let mut __reader = Reader::new(#vm);
                    if __returned {
                        return __reader.take::<#result>();
                    }
                    #(#names = __reader.take();)*
                }
            }
        }
    };
    let (before, from_loop) = block.stmts.split_at(dispatch);
    // Items are visible in their whole block, so both halves get them.
    let items = |stmts: &[Stmt]| {
        stmts.iter().filter(|stmt| matches!(stmt, Stmt::Item(_))).cloned().collect::<Vec<_>>()
    };
    let (early_items, late_items, mut from_loop) =
        (items(before), items(from_loop), from_loop.to_vec());
    let mut hints = Hints { merge_point: merge_point.clone(), loops: 0 };
    from_loop.iter_mut().for_each(|stmt| hints.visit_stmt_mut(stmt));
    let lints = attrs.iter().filter(|attr| attr.path().is_ident("allow"));
    let resume = registered(shim(&key.with("_RESUME"), &types, output, quote!(#inner)));
    Ok(quote! {
        #(#attrs)*
        #[allow(unused_mut, unused_imports, dead_code)]
        #vis #sig {
            #(#late_items)*
            #(#before)*
            #inner(#(#names),*)
        }

        #(#lints)*
        #[allow(unused_imports, unused_assignments, unused_labels, unreachable_code, dead_code, clippy::never_loop, clippy::diverging_sub_expression, clippy::too_many_arguments, clippy::undocumented_unsafe_blocks)]
        fn #inner(#(mut #names: #types),*) #output {
            #(#early_items)*
            let mut __counted = #vm.machine().start_portal();
            '__header: loop {
                #merge_point
                break { #(#from_loop)* };
            }
        }

        #resume
    })
}
