//! Closures. Each becomes a function whose first parameters are the variables that it captures.
//!
//! While a closure lives, Rust lets nothing else change what it borrows, so capturing a copy is the
//! same. A variable that the closure itself assigns is boxed.

use super::{Local, Lowering, Storage};
use crate::mentions::Mentions;
use crate::syntax::{macro_operands, name};
use rustc_hash::FxHashSet;
use syn::Expr;
use syn::visit::{self, Visit};
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{Block, ENTRY, Flow, Var};
use tracewright_ir::{Declared, Function, Op, Type};

#[derive(Default)]
struct Assignments {
    closure_depth: usize,
    names: FxHashSet<String>,
}

impl Assignments {
    fn note(&mut self, place: &Expr) {
        match place {
            Expr::Field(field) => self.note(&field.base),
            Expr::Paren(inner) => self.note(&inner.expr),
            Expr::Tuple(tuple) => tuple.elems.iter().for_each(|item| self.note(item)),
            Expr::Path(path) if self.closure_depth > 0 => {
                self.names.extend(path.path.get_ident().map(name))
            }
            _ => {}
        }
    }
}

impl Visit<'_> for Assignments {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Assign(assignment) => self.note(&assignment.left),
            Expr::Binary(operation)
                if super::expr::binary(&operation.op).is_some_and(|op| op.1) =>
            {
                self.note(&operation.left)
            }
            _ => {}
        }
        let is_closure = usize::from(matches!(expr, Expr::Closure(_)));
        self.closure_depth += is_closure;
        visit::visit_expr(self, expr);
        self.closure_depth -= is_closure;
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        macro_operands(call).iter().for_each(|operand| self.visit_expr(operand));
    }
}

/// The names that are assigned inside closures, in the code that `walk` visits.
pub(super) fn assigned_in_closures<'a>(walk: impl FnOnce(&mut dyn Visit<'a>)) -> FxHashSet<String> {
    let mut assignments = Assignments::default();
    walk(&mut assignments);
    assignments.names
}

impl Lowering<'_> {
    pub(super) fn closure(&mut self, closure: &syn::ExprClosure, span: Span) -> Var {
        let mut names = Vec::from_iter(Mentions::of(&closure.body).plain);
        names.sort_unstable();
        let own = Mentions::of(&closure.inputs).plain;
        let locals =
            names.iter().filter(|name| !own.contains(*name)).filter_map(|name| self.local(name));
        let captures: Vec<(Local, Var)> = locals
            .filter_map(|local| match local.storage {
                Storage::Fixed(value) | Storage::Boxed(value) => Some((local, value)),
                Storage::Slot(slot) => Some((local, self.slots[slot].1?)),
            })
            .collect();
        if closure.capture.is_some()
            && captures.iter().any(|(local, _)| matches!(local.storage, Storage::Boxed(_)))
        {
            return self.refuse(
                span,
                "a `move` closure over a variable that a closure assigns",
                "drop `move`",
            );
        }
        let inferred = Declared { ty: Type::Infer, span };
        let mut params = vec![inferred.clone(); captures.len()];
        params.extend(closure.inputs.iter().map(|input| match input {
            syn::Pat::Type(typed) => {
                Declared { ty: self.ty(&typed.ty), span: self.span(&typed.ty) }
            }
            _ => inferred.clone(),
        }));
        let result = match &closure.output {
            syn::ReturnType::Type(_, ty) => Declared { ty: self.ty(ty), span: self.span(ty) },
            syn::ReturnType::Default => inferred,
        };
        let parent = &self.reader.program.functions[self.function];
        let position = self.reader.closure_counts.entry(self.function).or_default();
        *position += 1;
        let (name, type_params) =
            (format!("{}::$closure{position}", parent.name), parent.type_params.clone());
        let flags =
            tracewright_ir::FuncFlags { generic: parent.flags.generic, ..Default::default() };
        let types = (0..type_params.len()).map(Type::Param).collect();
        let function = self.reader.program.functions.push(Function {
            name,
            flags,
            type_params,
            params,
            result,
            span,
            ..Function::default()
        });

        let before = self.reader.errors.len();
        let boxed = assigned_in_closures(|visitor| visitor.visit_expr(&closure.body));
        let mut inner = Lowering::new(self.reader, self.scope.clone(), function, boxed);
        for (local, _) in &captures {
            inner.builder.span = local.span;
            let param = inner.builder.param(ENTRY, &local.name);
            let storage = if let Storage::Boxed(_) = local.storage {
                Storage::Boxed(param)
            } else {
                Storage::Fixed(param)
            };
            inner.push_local(Local { storage, ..local.clone() });
        }
        for input in &closure.inputs {
            let param = inner.builder.param(ENTRY, "");
            inner.bind(if let syn::Pat::Type(typed) = input { &typed.pat } else { input }, param);
        }
        let (value, last) = (inner.expr(&closure.body), inner.value_span(&closure.body));
        inner.finish(value, last);
        let broken = self.reader.broken_since(before);
        let lowered = &mut self.reader.program.functions[function];
        let returns = |block: &Block<Op>| matches!(block.end.flow, Flow::Return);
        if broken {
            lowered.body = tracewright_ir::Body::Broken(Vec::new());
        } else if lowered.result.ty == Type::Infer
            && lowered.flow().is_some_and(|flow| !flow.graph.blocks.iter().any(returns))
        {
            // `|| panic!()` means never to return, and has no other way to say so.
            lowered.result.ty = Type::Never;
        }
        self.emit(
            span,
            Op::Function(function, types),
            Vec::from_iter(captures.iter().map(|capture| capture.1)),
        )
    }
}
