//! Simple statements, and `if`.

use super::expressions::{arithmetic, operator};
use super::scopes::{ANNOTATED, Kind, MODULE, bound_by};
use super::{Compiler, Mode, Val};
use crate::bytecode::Op;
use crate::library::cache::InlineCache;
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

impl<'a> Compiler<'a> {
    pub fn statements(&mut self, statements: &'a [Stmt]) {
        statements
            .iter()
            .for_each(|statement| self.at(statement, |c| c.scoped(|c| c.statement(statement))));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Expr(expression) if let Expr::Yield(yielded) = &*expression.value => {
                let value = self.optional(yielded.value.as_deref());
                self.yield_value(value);
            }
            Stmt::Expr(expression) => {
                self.forget_before_collecting(&expression.value);
                let value = self.value(&expression.value);
                if self.mode == Mode::Interactive && self.unit.scope == MODULE {
                    self.perform("display", &[value]);
                }
            }
            Stmt::Assign(assignment) => self.assignment(&assignment.targets, &assignment.value),
            Stmt::AugAssign(assignment) => self.augmented(assignment),
            Stmt::AnnAssign(assignment) => self.annotated(assignment),
            Stmt::Delete(deletion) => {
                deletion.targets.iter().for_each(|target| self.delete(target))
            }
            Stmt::If(choice) => {
                let end = self.unit.label();
                let clauses = choice
                    .elif_else_clauses
                    .iter()
                    .map(|clause| (clause.test.as_ref(), &clause.body[..]));
                for (test, body) in
                    [(Some(&*choice.test), &choice.body[..])].into_iter().chain(clauses)
                {
                    let otherwise = self.unit.label();
                    test.inspect(|test| self.branch(test, false, otherwise));
                    self.statements(body);
                    if body.last().map(Ranged::end) != Some(choice.end()) {
                        self.emit(Op::Jump(end));
                    }
                    self.unit.bind(otherwise);
                }
                self.unit.bind(end);
            }
            Stmt::While(each) => self.while_loop(each),
            Stmt::For(each) => self.for_loop(each),
            Stmt::Break(_) | Stmt::Continue(_) => self.jump_out(true, |c, labels| match labels {
                Some((next, end)) => {
                    c.emit(Op::Jump(if statement.is_break_stmt() { end } else { next }))
                }
                None => c.fail(
                    if statement.is_break_stmt() {
                        "'break' outside loop"
                    } else {
                        "'continue' not properly in loop"
                    },
                    statement.range(),
                ),
            }),
            Stmt::Return(result) => self.return_statement(result),
            Stmt::Try(attempt) => self.try_statement(attempt),
            Stmt::With(with) => self.with_statement(with, &with.items),
            Stmt::Raise(raise) if raise.exc.is_none() => {
                let handled = self.fresh(|c, to| c.help(to, "handled_exception", &[]));
                self.emit(Op::Reraise(handled));
            }
            Stmt::Raise(raise) => {
                let parts =
                    self.values(raise.exc.as_deref().into_iter().chain(raise.cause.as_deref()));
                self.raise("raise", &parts);
            }
            Stmt::Assert(_) if self.source.origin.is_optimised => {}
            Stmt::Assert(assertion) => {
                let holds = self.unit.label();
                self.branch(&assertion.test, true, holds);
                let message = self.values(assertion.msg.as_deref());
                self.at(&*assertion.test, |c| c.raise("fail_assertion", &message));
                self.unit.bind(holds);
            }
            Stmt::Import(import) => import
                .names
                .iter()
                .for_each(|alias| self.scoped(|c| c.import(alias, import.is_lazy))),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::FunctionDef(function) => self.function_statement(function),
            Stmt::ClassDef(class) => self.class_statement(class),
            Stmt::TypeAlias(alias) => self.type_alias(alias),
            Stmt::Match(choice) => self.match_statement(choice),
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => {}
        }
    }

    /// Calls a helper that always raises.
    pub fn raise(&mut self, helper: &'static str, arguments: &[Val]) {
        self.perform(helper, arguments);
        self.unit.flow = None;
    }

    fn return_statement(&mut self, result: &'a ast::StmtReturn) {
        let scope = &self.scopes.all[self.unit.scope];
        if scope.kind != Kind::Function {
            self.fail("'return' outside function", result.range);
        } else if scope.is_async && scope.yields && result.value.is_some() {
            self.fail("'return' with value in async generator", result.range);
        }
        let value = match result.value.as_deref() {
            // A `finally` may change the variable.
            Some(value) if self.unit.handler.is_some() => {
                Val::Register(self.fresh(|c, to| c.evaluate(to, value)))
            }
            value => self.optional(value),
        };
        self.jump_out(false, |c, _| c.emit(Op::Return(c.operand(value))));
    }

    /// A value that the assignment of these targets can't change.
    fn apart_from(&mut self, value: &'a Expr, targets: &[&'a Expr]) -> Val {
        let may_change = |target: &&Expr| match target {
            Expr::Name(name) => value.as_name_expr().is_some_and(|own| own.id == name.id),
            _ => value.is_name_expr() && (target.is_tuple_expr() || target.is_list_expr()),
        };
        if targets.iter().any(may_change) {
            Val::Register(self.fresh(|c, to| c.evaluate(to, value)))
        } else {
            self.value(value)
        }
    }

    fn assignment(&mut self, targets: &'a [Expr], value: &'a Expr) {
        let is_plain = |tuple: &ast::ExprTuple| !tuple.elts.iter().any(Expr::is_starred_expr);
        match (targets, value) {
            ([target], _) if let Some(register) = self.target_register(target) => {
                self.evaluate(register, value);
                self.unit.mark_assigned(register);
            }
            // `a, b = b, a` makes no tuple.
            ([Expr::Tuple(left)], Expr::Tuple(right))
                if left.len() == right.len() && is_plain(left) && is_plain(right) =>
            {
                let targets: Vec<_> = left.elts.iter().collect();
                let values: Vec<_> = right
                    .elts
                    .iter()
                    .enumerate()
                    .map(|(index, value)| self.apart_from(value, &targets[..index]))
                    .collect();
                targets
                    .into_iter()
                    .zip(values)
                    .for_each(|(target, value)| self.assign(target, value));
            }
            _ => {
                let value = self
                    .apart_from(value, &targets[..targets.len() - 1].iter().collect::<Vec<_>>());
                targets.iter().for_each(|target| self.assign(target, value));
            }
        }
    }

    fn augmented(&mut self, assignment: &'a ast::StmtAugAssign) {
        let target = &*assignment.target;
        let combine = |c: &mut Self, to, old| {
            let right = c.value(&assignment.value);
            let pair = c.pair(old, right);
            c.emit(arithmetic(operator(assignment.op), true, to, pair));
        };
        let updated = |c: &mut Self, load: &dyn Fn(u16) -> Op| {
            Val::Register(c.fresh(|c, to| {
                c.at(target, |c| c.emit(load(to)));
                combine(c, to, Val::Register(to));
            }))
        };
        match target {
            Expr::Attribute(attribute) => {
                let (object, name, cache) = (
                    self.register(&attribute.value),
                    self.attribute_name(&attribute.attr),
                    InlineCache::empty(self.py.vm),
                );
                let new = updated(self, &|to| Op::LoadAttr(to, object, name, cache));
                self.at(target, |c| c.store_attribute(object, &attribute.attr, new));
            }
            Expr::Subscript(subscript) => {
                let (container, key) =
                    (self.register(&subscript.value), self.value(&subscript.slice));
                let pair = self.pair(Val::Register(container), key);
                let new = updated(self, &|to| Op::GetItem(to, pair));
                let pair = self.pair(key, new);
                self.at(target, |c| c.emit(Op::SetItem(container, pair)));
            }
            _ => {
                let (old, to) = (self.value(target), self.target_register(target));
                let to = to.unwrap_or_else(|| self.in_register(old));
                combine(self, to, old);
                self.assign(target, Val::Register(to));
            }
        }
    }

    fn annotated(&mut self, assignment: &'a ast::StmtAnnAssign) {
        match (&assignment.value, &*assignment.target) {
            (Some(value), target) => self.assignment(std::slice::from_ref(target), value),
            (None, Expr::Attribute(attribute)) => _ = self.value(&attribute.value),
            (None, Expr::Subscript(subscript)) => {
                _ = self.values([&*subscript.value, &subscript.slice])
            }
            _ => {}
        }
        let annotated = &self.scopes.all[self.unit.scope].annotated;
        let Ok(number) =
            annotated.binary_search_by_key(&assignment.start(), |each| each.statement.start())
        else {
            return;
        };
        if self.has_text_annotations {
            let (dict, name) = (
                self.fresh(|c, to| c.load_name(to, "__annotations__")),
                self.annotated_name(assignment),
            );
            let (name, text) =
                (self.text(&name), self.annotation_text(&assignment.annotation, true));
            let pair = self.pair(name, text);
            self.emit(Op::SetItem(dict, pair));
        } else if annotated[number].is_conditional {
            let seen = Val::Register(self.fresh(|c, to| c.load_name(to, ANNOTATED)));
            self.perform("note_annotated", &[seen, Val::Constant(self.py.count(number))]);
        }
    }

    /// Binds a name to what the helper `import` gives for `request`, now or on first use.
    fn bind_import(&mut self, name: &'a str, request: &[Val], is_lazy: bool) {
        if is_lazy && self.unit.scope != MODULE {
            self.fail("lazy import not allowed inside functions", self.unit.range);
        } else if is_lazy && self.place(name).namespace.is_none() {
            let name = self.text(name);
            return self.perform("import_lazily", &[&[name], request].concat());
        }
        let value = self.helped("import", request);
        self.store_name(name, value);
    }

    fn import(&mut self, alias: &'a ast::Alias, is_lazy: bool) {
        let request = [
            self.text(&alias.name),
            Val::Constant(self.py.int(0)),
            Val::Constant(self.py.bool(alias.asname.is_some())),
        ];
        self.bind_import(bound_by(alias), &request, is_lazy);
    }

    fn import_from(&mut self, import: &'a ast::StmtImportFrom) {
        let (module, level) = (
            self.text(import.module.as_deref().unwrap_or_default()),
            Val::Constant(self.py.int(import.level.into())),
        );
        let names: Vec<_> = import.names.iter().map(|alias| self.py.str(&alias.name)).collect();
        let names = Val::Constant(self.py.tuple(&names));
        let imported = (!import.is_lazy).then(|| self.helped("import", &[module, level, names]));
        for alias in &import.names {
            self.scoped(|c| match (c.text(&c.mangled(&alias.name)), imported) {
                (_, Some(imported)) if &alias.name == "*" => {
                    let namespace = Val::Register(c.namespace(MODULE));
                    c.perform("import_all", &[imported, namespace]);
                }
                (name, Some(imported)) => {
                    let value = c.helped("import_member", &[imported, name]);
                    c.store_name(bound_by(alias), value);
                }
                (name, None) => c.bind_import(bound_by(alias), &[module, level, name], true),
            });
        }
    }
}
