//! Branches, loops and early exits.

use super::{Join, Lowering, Target};
use crate::syntax::name;
use syn::{BinOp, Expr};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::graph::{Flow, Var};
use tracewright_ir::{Literal, Op, Type};

impl Lowering<'_> {
    /// Goes on if `expr` holds, with the variables of its `let`s declared, and to `failed` if not.
    pub(super) fn condition(&mut self, expr: &Expr, failed: &mut Join) {
        let span = self.expr_span(expr);
        match expr {
            Expr::Paren(inner) => self.condition(&inner.expr, failed),
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                self.condition(&both.left, failed);
                self.condition(&both.right, failed);
            }
            Expr::Binary(either) if matches!(either.op, BinOp::Or(_)) => {
                let (mut held, mut second) = (self.new_join(), self.new_join());
                self.condition(&either.left, &mut second);
                self.arrive(&mut held, None, span);
                self.resume(second, span);
                self.condition(&either.right, failed);
                self.arrive(&mut held, None, span);
                self.resume(held, span);
            }
            Expr::Let(binding) => {
                let (value, mut bindings) = (self.expr(&binding.expr), Vec::new());
                self.test(&binding.pat, value, Some(failed), &mut bindings);
                self.declare_all(bindings);
            }
            _ => {
                let value = self.expr(expr);
                self.branch(value, failed, span);
            }
        }
    }

    /// Whether `test` goes on, as a `bool`.
    pub(super) fn truth_value(
        &mut self,
        span: Span,
        test: impl FnOnce(&mut Self, &mut Join),
    ) -> Var {
        let (mut failed, mut done) = (self.new_join(), self.new_join());
        self.scoped(|lowering| test(lowering, &mut failed));
        let yes = self.constant(Literal::Bool(true), span);
        self.arrive(&mut done, Some(yes), span);
        self.resume(failed, span);
        let no = self.constant(Literal::Bool(false), span);
        self.arrive(&mut done, Some(no), span);
        self.resume(done, span)
    }

    /// Where the value of `block` stands.
    pub(super) fn value_span(&self, expr: &Expr) -> Span {
        match expr {
            Expr::Block(inner) => {
                inner.block.stmts.last().map_or(self.expr_span(expr), |last| self.stmt_span(last))
            }
            _ => self.expr_span(expr),
        }
    }

    pub(super) fn if_else(&mut self, branch: &syn::ExprIf, span: Span) -> Var {
        let (mut failed, mut done) = (self.new_join(), self.new_join());
        let otherwise = branch.else_branch.as_ref().map(|(_, otherwise)| &**otherwise);
        self.scoped(|lowering| {
            lowering.condition(&branch.cond, &mut failed);
            let value = lowering.block(&branch.then_branch);
            let last =
                branch.then_branch.stmts.last().map_or(span, |last| lowering.stmt_span(last));
            lowering.arrive(&mut done, otherwise.map(|_| value), last);
        });
        self.resume(failed, span);
        let value = otherwise.map(|otherwise| self.expr(otherwise));
        self.arrive(
            &mut done,
            value,
            otherwise.map_or(span, |otherwise| self.value_span(otherwise)),
        );
        self.resume(done, span)
    }

    /// Lowers `body` as the target of `break` and, in a loop, of `continue`.
    fn targeted(
        &mut self,
        label: &Option<syn::Label>,
        breaks: Join,
        continues: Option<Join>,
        body: &syn::Block,
    ) -> (Var, Target) {
        let label = label.as_ref().map(|label| name(&label.name.ident));
        self.targets.push(Target { label, breaks, continues });
        let value = self.block(body);
        (value, self.targets.pop().expect("it was pushed above"))
    }

    pub(super) fn labelled_block(&mut self, block: &syn::ExprBlock, span: Span) -> Var {
        if block.label.is_none() {
            return self.block(&block.block);
        }
        let (value, Target { mut breaks, .. }) =
            self.targeted(&block.label, self.new_join(), None, &block.block);
        self.arrive(&mut breaks, Some(value), span);
        self.resume(breaks, span)
    }

    /// A loop that runs `before`, `body` and `after` each time. Either step can go to its end.
    pub(super) fn repeat(
        &mut self,
        label: &Option<syn::Label>,
        body: &syn::Block,
        span: Span,
        before: impl FnOnce(&mut Self, &mut Join),
        after: impl FnOnce(&mut Self, &mut Join),
    ) -> Var {
        let header = self.builder.flow.graph.new_block();
        let carried: Vec<usize> =
            (0..self.slots.len()).filter(|&slot| self.slots[slot].1.is_some()).collect();
        let jump = |lowering: &mut Self| {
            let args: Vec<Var> =
                carried.iter().filter_map(|&slot| lowering.slots[slot].1).collect();
            lowering.builder.span = span;
            lowering.builder.jump(header, args);
        };
        jump(self);
        for &slot in &carried {
            self.slots[slot].1 = Some(self.slot_param(header, Some(slot)));
        }
        self.builder.switch_to(header);
        let (mut done, next) = (self.new_join(), self.new_join());
        let Target { mut breaks, continues, .. } = self.scoped(|lowering| {
            before(lowering, &mut done);
            lowering.targeted(label, done, Some(next), body).1
        });
        if let Some(mut next) = continues {
            self.arrive(&mut next, None, span);
            self.resume(next, span);
        }
        after(self, &mut breaks);
        jump(self);
        self.resume(breaks, span)
    }

    pub(super) fn break_or_continue(
        &mut self,
        label: &Option<syn::Lifetime>,
        value: Option<&Expr>,
        is_break: bool,
        span: Span,
    ) -> Var {
        let value = value.map(|value| self.expr(value));
        let label = label.as_ref().map(|label| name(&label.ident));
        let mut targets = std::mem::take(&mut self.targets);
        let target = targets.iter_mut().rfind(|target| {
            if label.is_some() { target.label == label } else { target.continues.is_some() }
        });
        let result = match target.and_then(|target| {
            if is_break { Some(&mut target.breaks) } else { target.continues.as_mut() }
        }) {
            Some(join) => self.arrive(join, value, span),
            None => self.error(Diagnostic::new(
                Code::UnknownName,
                span,
                "there is no such loop around this",
            )),
        };
        self.targets = targets;
        result
    }

    /// `?` in a closure whose result is not written, where only the operand says which kind it is.
    fn question_mark_by_operand(&mut self, value: Var, span: Span) -> Var {
        let method = |name: &str| Op::CallMethod(name.into(), Vec::new());
        let mut succeeded = self.new_join();
        let failed = self.emit(span, method("try_fails"), [value]);
        self.branch(failed, &mut succeeded, span);
        let failure = self.emit(span, method("try_failure"), [value]);
        self.leave(Flow::Return, &[failure], span);
        self.resume(succeeded, span);
        self.emit(span, method("unwrap"), [value])
    }

    pub(super) fn question_mark(&mut self, operand: &Expr, span: Span) -> Var {
        let value = self.expr(operand);
        let program = &self.reader.program;
        if program.functions[self.function].result.ty == Type::Infer {
            return self.question_mark_by_operand(value, span);
        }
        let declared = match program.functions[self.function].result.ty {
            Type::Named(def, _) => Some((def, program.defs[def].name.as_str())),
            _ => None,
        };
        let (def, success, failure) = match declared {
            Some((def, "$Option")) => (def, "Some", "None"),
            Some((def, "$Result")) => (def, "Ok", "Err"),
            _ => {
                return self.refuse(
                    span,
                    "`?` here",
                    "declare that this function or closure returns an `Option` or a `Result`",
                );
            }
        };
        let payload = |variant: &str| Op::Payload { variant: variant.into(), field: "0".into() };
        let mut succeeded = self.new_join();
        let failed = self.emit(span, Op::IsVariant(failure.into()), [value]);
        self.branch(failed, &mut succeeded, span);
        let error =
            Vec::from_iter((failure == "Err").then(|| self.emit(span, payload(failure), [value])));
        let fields = error.iter().map(|_| "0".into()).collect();
        let result =
            self.emit(span, Op::Make { ty: def.into(), variant: failure.into(), fields }, error);
        self.leave(Flow::Return, &[result], span);
        self.resume(succeeded, span);
        self.emit(span, payload(success), [value])
    }
}
