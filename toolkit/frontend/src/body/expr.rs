//! Operators, literals, fields and assignments.

use super::Lowering;
use crate::declare::member_name;
use crate::syntax::{int_literal, name};
use syn::{BinOp, Expr, Lit, UnOp};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::graph::{Flow, Var};
use tracewright_ir::{ArrayKind, Literal, Op, Prim, Scalar, Type};

/// The operation of a binary operator, and whether the operator assigns.
pub(super) fn binary(op: &BinOp) -> Option<(Prim, bool)> {
    use BinOp::*;
    let prim = match op {
        Add(_) | AddAssign(_) => Prim::Add,
        Sub(_) | SubAssign(_) => Prim::Sub,
        Mul(_) | MulAssign(_) => Prim::Mul,
        Div(_) | DivAssign(_) => Prim::Div,
        Rem(_) | RemAssign(_) => Prim::Rem,
        BitAnd(_) | BitAndAssign(_) => Prim::And,
        BitOr(_) | BitOrAssign(_) => Prim::Or,
        BitXor(_) | BitXorAssign(_) => Prim::Xor,
        Shl(_) | ShlAssign(_) => Prim::Shl,
        Shr(_) | ShrAssign(_) => Prim::Shr,
        Eq(_) => Prim::Eq,
        Ne(_) => Prim::Ne,
        Lt(_) => Prim::Lt,
        Le(_) => Prim::Le,
        Gt(_) => Prim::Gt,
        Ge(_) => Prim::Ge,
        _ => return None,
    };
    let plain = matches!(
        op,
        Add(_)
            | Sub(_)
            | Mul(_)
            | Div(_)
            | Rem(_)
            | BitAnd(_)
            | BitOr(_)
            | BitXor(_)
            | Shl(_)
            | Shr(_)
    );
    Some((prim, !plain && prim.fixed_result().is_none()))
}

/// The literal that takes its type from a cast of `expr`, as rustc has it.
fn cast_literal(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(int), .. }) if int.suffix().is_empty() => Some(expr),
        Expr::Paren(inner) => cast_literal(&inner.expr),
        Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => cast_literal(&unary.expr),
        Expr::Block(inner) => match inner.block.stmts.last()? {
            syn::Stmt::Expr(last, None) => cast_literal(last),
            _ => None,
        },
        _ => None,
    }
}

impl Lowering<'_> {
    /// Where `expr` stands. Asking syn would print the whole expression, at each level of nesting.
    pub(super) fn expr_span(&self, expr: &Expr) -> Span {
        let (mut first, mut last) = (expr, expr);
        let start = loop {
            first = match first {
                Expr::Binary(syn::ExprBinary { left, .. })
                | Expr::Assign(syn::ExprAssign { left, .. }) => left,
                Expr::Call(syn::ExprCall { func: inner, .. })
                | Expr::MethodCall(syn::ExprMethodCall { receiver: inner, .. }) => inner,
                Expr::Field(syn::ExprField { base: inner, .. })
                | Expr::Index(syn::ExprIndex { expr: inner, .. }) => inner,
                Expr::Cast(syn::ExprCast { expr: inner, .. })
                | Expr::Try(syn::ExprTry { expr: inner, .. }) => inner,
                Expr::Paren(inner) => break self.span(&inner.paren_token.span.join()),
                // A diagnostic about a whole block or branch shows best on its first word.
                Expr::Block(inner) => return self.span(&inner.block.brace_token.span.open()),
                Expr::If(inner) => return self.span(&inner.if_token),
                Expr::Match(inner) => return self.span(&inner.match_token),
                Expr::Loop(inner) => return self.span(&inner.loop_token),
                Expr::While(inner) => return self.span(&inner.while_token),
                Expr::ForLoop(inner) => return self.span(&inner.for_token),
                Expr::Closure(inner) => {
                    return self.span(&inner.inputs_begin).to(self.span(&inner.inputs_end));
                }
                other => break self.span(other),
            }
        };
        while let Expr::Binary(syn::ExprBinary { right, .. })
        | Expr::Assign(syn::ExprAssign { right, .. }) = last
        {
            last = right;
        }
        start.to(match last {
            Expr::Call(syn::ExprCall { paren_token, .. })
            | Expr::MethodCall(syn::ExprMethodCall { paren_token, .. }) => {
                self.span(&paren_token.span.close())
            }
            Expr::Field(field) => self.span(&field.member),
            Expr::Index(index) => self.span(&index.bracket_token.span.close()),
            Expr::Cast(cast) => self.span(&cast.ty),
            Expr::Try(inner) => self.span(&inner.question_token),
            _ if std::ptr::eq(last, first) => start,
            _ => self.expr_span(last),
        })
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Var {
        let span = self.expr_span(expr);
        match expr {
            Expr::Lit(literal) => self.literal(&literal.lit, span),
            Expr::Paren(inner) => self.expr(&inner.expr),
            Expr::Path(path) => self.path_value(path, span),
            Expr::Tuple(tuple) => {
                let items = self.exprs(&tuple.elems);
                self.emit(span, Op::Tuple, items)
            }
            Expr::Unary(unary) => self.unary(unary, span),
            Expr::Reference(reference) => {
                let value = self.expr(&reference.expr);
                let registers = Op::Ascribe(Type::Array(ArrayKind::Registers, Type::Infer.into()));
                if reference.mutability.is_some() {
                    self.emit(span, registers, [value])
                } else {
                    value
                }
            }
            Expr::Binary(operation) => match binary(&operation.op) {
                Some((prim, true)) => {
                    self.assignment(&operation.left, Some(prim), &operation.right, span)
                }
                Some((prim, false)) => {
                    let operands = self.exprs([&*operation.left, &operation.right]);
                    self.emit(span, Op::Prim(prim), operands)
                }
                None => self.truth_value(span, |lowering, failed| lowering.condition(expr, failed)),
            },
            Expr::Assign(assignment) => {
                self.assignment(&assignment.left, None, &assignment.right, span)
            }
            Expr::Cast(cast) => self.cast(cast, span),
            Expr::Field(field) => {
                let (value, name) = (self.expr(&field.base), member_name(&field.member));
                let members = &self.reader.members;
                if members.mutable_fields.contains(&name)
                    && !members.immutable_fields.contains(&name)
                {
                    let help = format!("write `.{name}.get()` or `.{name}.set(vm, value)`");
                    self.contain(|lowering| lowering.refuse(span, "a `Field` as a value", &help));
                    return self.invalid(&field.member, &[], span);
                }
                self.emit(span, Op::Get(name), [value])
            }
            Expr::Index(index) => {
                let operands = self.exprs([&*index.expr, &index.index]);
                self.emit(span, Op::Item, operands)
            }
            Expr::Call(call) => self.call(call, span),
            Expr::MethodCall(call) => self.method_call(call, span),
            Expr::Struct(literal) => self.struct_literal(literal, span),
            Expr::Closure(closure) => self.closure(closure, span),
            Expr::Macro(call) => self.macro_call(&call.mac),
            Expr::Block(block) => self.labelled_block(block, span),
            Expr::If(branch) => self.if_else(branch, span),
            Expr::Match(matching) => self.match_arms(matching, span),
            Expr::Loop(repeat) => {
                self.repeat(&repeat.label, &repeat.body, span, |_, _| {}, |_, _| {})
            }
            Expr::While(repeat) => self.repeat(
                &repeat.label,
                &repeat.body,
                span,
                |l, done| l.condition(&repeat.cond, done),
                |_, _| {},
            ),
            Expr::ForLoop(repeat) => self.scoped(|lowering| lowering.for_loop(repeat, span)),
            Expr::Break(leave) => {
                self.break_or_continue(&leave.label, leave.expr.as_deref(), true, span)
            }
            Expr::Continue(next) => self.break_or_continue(&next.label, None, false, span),
            Expr::Return(leave) => {
                let value = self.expr_or_unit(leave.expr.as_deref(), span);
                self.leave(Flow::Return, &[value], span)
            }
            Expr::Try(attempt) => self.question_mark(&attempt.expr, span),
            Expr::Array(_) | Expr::Repeat(_) => {
                self.refuse(span, "a Rust array", "use `Array::new(vm, len, item)`, or a tuple")
            }
            Expr::Range(_) => self.refuse(
                span,
                "a range as a value",
                "use it directly in a `for` loop or a pattern",
            ),
            Expr::Unsafe(block) => self.refuse(
                self.span(&block.unsafe_token),
                "`unsafe`",
                "do this in a `#[native]` function",
            ),
            _ => self.refuse(span, "this expression", "do this in a `#[native]` function"),
        }
    }

    pub(super) fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Var> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn expr_or_unit(&mut self, expr: Option<&Expr>, span: Span) -> Var {
        match expr {
            Some(expr) => self.expr(expr),
            None => self.unit(span),
        }
    }

    pub(super) fn constant(&mut self, literal: Literal, span: Span) -> Var {
        self.emit(span, Op::Const(literal), [])
    }

    pub(super) fn literal(&mut self, literal: &Lit, span: Span) -> Var {
        let lowered = match literal {
            Lit::Int(int) if int.suffix() == "f64" => int.base10_parse().ok().map(Literal::Float),
            Lit::Int(int) => {
                let ty = Scalar::parse(int.suffix()).filter(|ty| ty.is_int());
                int.base10_parse()
                    .ok()
                    .filter(|_| ty.is_some() || int.suffix().is_empty())
                    .map(|value| Literal::Int(value, ty))
            }
            Lit::Float(float) if matches!(float.suffix(), "" | "f64") => {
                float.base10_parse().ok().map(Literal::Float)
            }
            Lit::Byte(byte) => Some(Literal::Int(byte.value().into(), Some(Scalar::U8))),
            Lit::Char(c) => Some(Literal::Int(c.value() as i128, Some(Scalar::Char))),
            Lit::Bool(truth) => Some(Literal::Bool(truth.value)),
            Lit::Str(text) => Some(Literal::Str(text.value())),
            _ => None,
        };
        match lowered {
            Some(literal) => self.constant(literal, span),
            None => self.refuse(
                span,
                "this literal",
                "use integers of up to 64 bits, `f64`, `bool`, `char` or `&str`",
            ),
        }
    }

    fn unary(&mut self, unary: &syn::ExprUnary, span: Span) -> Var {
        let value = self.expr(&unary.expr);
        match unary.op {
            UnOp::Not(_) => self.emit(span, Op::Prim(Prim::Not), [value]),
            // `-128i8` is one literal, whose magnitude alone would not fit.
            UnOp::Neg(_) if int_literal(&unary.expr).is_some() => {
                let block = &mut self.builder.flow.graph.blocks[self.builder.current];
                if let Some(inst) = block.insts.last_mut()
                    && let Op::Const(Literal::Int(value, _)) = &mut inst.op
                {
                    (*value, inst.span) = (-*value, span);
                }
                value
            }
            UnOp::Neg(_) => self.emit(span, Op::Prim(Prim::Neg), [value]),
            _ => value,
        }
    }

    fn cast(&mut self, cast: &syn::ExprCast, span: Span) -> Var {
        let (mut value, ty) = (self.expr(&cast.expr), self.ty(&cast.ty));
        match ty {
            Type::Scalar(to) if cast_literal(&cast.expr).is_some() && to != Scalar::F64 => {
                let hint = if to == Scalar::Char { Scalar::U8 } else { to };
                value = self.emit(span, Op::Ascribe(hint.into()), [value]);
            }
            Type::Named(..) | Type::Func(..) => return self.emit(span, Op::Ascribe(ty), [value]),
            _ => {}
        }
        self.emit(span, Op::Convert(ty), [value])
    }

    fn assignment(&mut self, place: &Expr, prim: Option<Prim>, value: &Expr, span: Span) -> Var {
        let value = self.expr(value);
        self.update(place, span, prim.is_some(), &|lowering, old| match prim.zip(old) {
            Some((prim, old)) => lowering.emit(span, Op::Prim(prim), [old, value]),
            None => value,
        });
        self.unit(span)
    }

    /// Whether `place` is part of a `mut` variable or of a register.
    fn is_assignable(&self, place: &Expr) -> bool {
        match place {
            Expr::Paren(inner) => self.is_assignable(&inner.expr),
            Expr::Field(field) => self.is_assignable(&field.base),
            Expr::Path(path) => (path.path.get_ident().and_then(|ident| self.local(&name(ident))))
                .is_some_and(|local| !matches!(local.storage, super::Storage::Fixed(_))),
            other => matches!(other, Expr::Index(_)),
        }
    }

    /// Stores what `compute` makes of the value in `place`, which it gets only if it `reads`.
    fn update(
        &mut self,
        place: &Expr,
        span: Span,
        reads: bool,
        compute: &dyn Fn(&mut Self, Option<Var>) -> Var,
    ) {
        match place {
            Expr::Paren(inner) => self.update(&inner.expr, span, reads, compute),
            Expr::Infer(_) => {}
            Expr::Path(path)
                if let Some(local) =
                    path.path.get_ident().and_then(|ident| self.local(&name(ident))) =>
            {
                let old = reads.then(|| self.read(&local, span));
                let new = compute(self, old);
                self.write(&local, new, span);
            }
            Expr::Path(path) => {
                let old = self.path_value(path, self.expr_span(place));
                let new = compute(self, Some(old));
                self.emit(span, Op::Assign, [old, new]);
            }
            Expr::Index(index) => {
                let mut operands = self.exprs([&*index.expr, &index.index]);
                let old = reads.then(|| self.emit(span, Op::Item, &operands));
                operands.push(compute(self, old));
                self.emit(span, Op::SetItem, operands);
            }
            Expr::Field(field) => {
                let name = member_name(&field.member);
                if self.reader.members.mutable_fields.contains(&name)
                    && !self.reader.members.immutable_fields.contains(&name)
                {
                    let error = Diagnostic::new(
                        Code::ImmutableWrite,
                        span,
                        "a `Field` is not assigned with `=`",
                    );
                    self.error(error.help(format!("write `.{name}.set(vm, value)`")));
                    return;
                }
                let members = &self.reader.members;
                if members.class_fields.contains(&name)
                    && !members.mutable_fields.contains(&name)
                    && !self.is_assignable(&field.base)
                {
                    // This is wrong either way, and the annotator knows whether it is an object.
                    let object = self.expr(&field.base);
                    let old = reads.then(|| self.emit(span, Op::Get(name.clone()), [object]));
                    let new = compute(self, old);
                    self.emit(span, Op::Set(name), [object, new]);
                    return;
                }
                self.update(&field.base, span, true, &|lowering, whole| {
                    let old =
                        reads.then(|| lowering.emit(span, Op::Get(name.clone()), whole.as_slice()));
                    let new = compute(lowering, old);
                    lowering.emit(span, Op::With(name.clone()), [whole.as_slice(), &[new]].concat())
                });
            }
            Expr::Tuple(tuple) => {
                let whole = compute(self, None);
                for (position, item) in tuple.elems.iter().enumerate() {
                    let value = self.emit(span, Op::Get(position.to_string()), [whole]);
                    self.update(item, span, false, &|_, _| value);
                }
            }
            _ => {
                _ = self.refuse(
                    span,
                    "this assignment",
                    "assign to a variable, a field of one, or a register",
                )
            }
        }
    }
}
