//! `try` and `with`, the statements that leave them, and suspending a generator inside them.
//!
//! Each op has its handler noted, so entering a `try` costs nothing. A `finally` is compiled once for
//! each way out.

use super::unit::{Handler, Label};
use super::{Compiler, Val};
use crate::bytecode::{Op, Register, Target};
use ruff_python_ast::{self as ast, ExceptHandler, Stmt};
use ruff_text_size::TextRange;

/// More ops than this in one function are refused, since nested `finally` blocks multiply.
const MAX_OPS: usize = 1 << 24;

/// What a `break`, a `continue` or a `return` may have to leave.
#[derive(Clone, Copy)]
pub enum Block<'a> {
    Loop {
        next: Label,
        end: Label,
    },
    /// The handler outside it, and what to do on the way out.
    Guarded(Option<Handler>, Exit<'a>),
}

#[derive(Clone, Copy)]
pub enum Exit<'a> {
    Nothing,
    Finally(&'a [Stmt]),
    /// The register of the `__exit__` method, and whether it is awaited.
    With(Register, bool, TextRange),
    /// The register of the exception that was being handled before.
    Handling(Register),
    Unbind(&'a str),
    /// Nothing may leave an `except*`.
    Refused,
}

impl<'a> Compiler<'a> {
    pub fn guarded(&mut self, handler: Handler, body: impl FnOnce(&mut Self)) {
        self.within(handler, Exit::Nothing, body);
    }

    fn within(&mut self, handler: Handler, exit: Exit<'a>, body: impl FnOnce(&mut Self)) {
        let outer = self.unit.handler.replace(handler);
        self.unit.blocks.push(Block::Guarded(outer, exit));
        self.scoped(body);
        self.unit.blocks.pop();
        self.unit.handler = outer;
    }

    /// Runs `body`, and then `exit`. If `body` raises, `handle` gets the exception's register instead.
    fn attempt(
        &mut self,
        exit: Exit<'a>,
        body: impl FnOnce(&mut Self),
        handle: impl FnOnce(&mut Self, Register),
    ) {
        let (label, done) = (self.unit.open_label(), self.unit.label());
        self.within(Handler { label, caught: self.unit.top }, exit, body);
        self.leave(exit);
        self.emit(Op::Jump(done));
        self.unit.bind(label);
        self.scoped(|c| {
            let caught = c.unit.temporary();
            handle(c, caught);
        });
        self.unit.bind(done);
    }

    /// Runs `exit` however `body` ends.
    fn ensuring(&mut self, exit: Exit<'a>, body: impl FnOnce(&mut Self)) {
        self.attempt(exit, body, |c, caught| {
            c.leave(exit);
            c.emit(Op::Reraise(caught));
        });
    }

    /// Runs `body` with the exception in `caught` as the one that is being handled.
    fn handling(&mut self, caught: Register, body: impl FnOnce(&mut Self)) {
        self.scoped(|c| {
            let saved = c.fresh(|c, saved| c.emit(Op::EnterHandler(saved, caught)));
            c.ensuring(Exit::Handling(saved), body);
        });
    }

    fn leave(&mut self, exit: Exit<'a>) {
        match exit {
            Exit::Nothing | Exit::Refused => {}
            Exit::Finally(_) if self.unit.ops.len() > MAX_OPS => {
                self.fail("too many statically nested blocks", self.unit.range)
            }
            Exit::Finally(body) => self.statements(body),
            Exit::With(method, is_async, range) => self
                .at(&range, |c| c.scoped(|c| _ = c.call_context(method, is_async, &[c.none(); 3]))),
            Exit::Handling(saved) => self.emit(Op::LeaveHandler(saved)),
            Exit::Unbind(name) => {
                self.store_name(name, self.none());
                self.delete_name(name);
            }
        }
    }

    /// Leaves the blocks up to the innermost loop, or all. Then `go` gets that loop's two labels.
    pub fn jump_out(
        &mut self,
        stops_at_loop: bool,
        go: impl FnOnce(&mut Self, Option<(Label, Label)>),
    ) {
        let (blocks, handler, mut found) = (self.unit.blocks.clone(), self.unit.handler, None);
        while let Some(block) = self.unit.blocks.pop() {
            match block {
                Block::Loop { next, end } if stops_at_loop => {
                    found = Some((next, end));
                    break;
                }
                Block::Loop { .. } => {}
                Block::Guarded(_, Exit::Refused) => self.fail(
                    "'break', 'continue' and 'return' cannot appear in an except* block",
                    self.unit.range,
                ),
                Block::Guarded(outer, exit) => {
                    self.unit.handler = outer;
                    self.leave(exit);
                }
            }
        }
        go(self, found);
        (self.unit.blocks, self.unit.handler) = (blocks, handler);
    }

    pub fn jump_if_matches(&mut self, caught: Register, classes: Val, when: bool, target: Label) {
        self.scoped(|c| {
            let matches =
                c.fresh(|c, to| c.help(to, "exception_matches", &[Val::Register(caught), classes]));
            c.emit(Op::JumpTrue(when, target, matches));
        });
    }

    pub fn try_statement(&mut self, statement: &'a ast::StmtTry) {
        if statement.finalbody.is_empty() {
            return self.try_except(statement);
        }
        let body = |c: &mut Self| {
            if statement.handlers.is_empty() {
                c.statements(&statement.body)
            } else {
                c.try_except(statement)
            }
        };
        self.attempt(Exit::Finally(&statement.finalbody), body, |c, caught| {
            c.handling(caught, |c| c.statements(&statement.finalbody));
            c.emit(Op::Reraise(caught));
        });
    }

    fn try_except(&mut self, statement: &'a ast::StmtTry) {
        let end = self.unit.label();
        let handle = |c: &mut Self, caught| {
            c.handling(caught, |c| {
                if statement.is_star {
                    c.star_clauses(caught, &statement.handlers)
                } else {
                    c.clauses(caught, &statement.handlers)
                }
            });
            c.emit(Op::Jump(end));
        };
        self.attempt(Exit::Nothing, |c| c.statements(&statement.body), handle);
        self.statements(&statement.orelse);
        self.unit.bind(end);
    }

    fn clause_body(&mut self, clause: &'a ast::ExceptHandlerExceptHandler, exception: Register) {
        let Some(name) = &clause.name else { return self.statements(&clause.body) };
        self.store_name(name, Val::Register(exception));
        self.ensuring(Exit::Unbind(name), |c| c.statements(&clause.body));
    }

    fn clauses(&mut self, caught: Register, clauses: &'a [ExceptHandler]) {
        let done = self.unit.label();
        for (index, ExceptHandler::ExceptHandler(clause)) in clauses.iter().enumerate() {
            let next = self.unit.label();
            match &clause.type_ {
                Some(classes) => self.scoped(|c| {
                    let value = c.value(classes);
                    c.at(&**classes, |c| c.jump_if_matches(caught, value, false, next));
                }),
                None if index + 1 < clauses.len() => {
                    self.fail("default 'except:' must be last", clause.range)
                }
                None => {}
            }
            self.clause_body(clause, caught);
            self.emit(Op::Jump(done));
            self.unit.bind(next);
        }
        self.emit(Op::Reraise(caught));
        self.unit.bind(done);
    }

    fn star_clauses(&mut self, caught: Register, clauses: &'a [ExceptHandler]) {
        let (rest, raised) = (
            self.fresh(|c, to| c.emit(Op::Move(to, caught))),
            self.fresh(|c, to| c.emit(Op::List(to, c.operands(&[])))),
        );
        let matched = self.unit.temporary();
        for ExceptHandler::ExceptHandler(clause) in clauses {
            let next = self.unit.label();
            self.scoped(|c| {
                let classes = c.optional(clause.type_.as_deref());
                c.emit(Op::JumpNone(true, next, rest));
                let parts = c.in_library("_groups", "split", &[Val::Register(rest), classes]);
                c.unpack_into(&[matched, rest], None, parts);
            });
            self.emit(Op::JumpNone(true, next, matched));
            self.attempt(
                Exit::Refused,
                |c| c.handling(matched, |c| c.clause_body(clause, matched)),
                |c, caught| c.emit(Op::Append(raised, caught)),
            );
            self.unit.bind(next);
        }
        self.emit(Op::Append(raised, rest));
        let (result, done) = (
            self.in_library("_groups", "recombine", &[caught, raised].map(Val::Register)),
            self.unit.label(),
        );
        let result = self.in_register(result);
        self.emit(Op::JumpNone(true, done, result));
        self.emit(Op::Reraise(result));
        self.unit.bind(done);
    }

    fn call_context(&mut self, method: Register, is_async: bool, arguments: &[Val]) -> Register {
        self.fresh(|c, to| {
            c.emit(Op::Call(to, method, c.operands(arguments)));
            if is_async {
                c.await_value(Val::Register(to));
                c.copy(to, c.sent());
            }
        })
    }

    pub fn with_statement(&mut self, statement: &'a ast::StmtWith, items: &'a [ast::WithItem]) {
        let Some((item, rest)) = items.split_first() else {
            return self.statements(&statement.body);
        };
        let (is_async, range, exit) = (
            statement.is_async,
            ruff_text_size::Ranged::range(&item.context_expr),
            self.unit.temporary(),
        );
        let names = if is_async { ["__aexit__", "__aenter__"] } else { ["__exit__", "__enter__"] }
            .map(|name| self.text(name));
        let entered = self.fresh(|c, to| {
            let manager = c.value(&item.context_expr);
            c.at(&range, |c| {
                [exit, to]
                    .into_iter()
                    .zip(names)
                    .for_each(|(to, name)| c.help(to, "context_method", &[manager, name]));
                let result = c.call_context(to, is_async, &[]);
                c.emit(Op::Move(to, result));
            });
        });
        let body = |c: &mut Self| {
            item.optional_vars.iter().for_each(|target| c.assign(target, Val::Register(entered)));
            c.with_statement(statement, rest);
        };
        let handle = |c: &mut Self, caught| {
            let (details, suppressed) =
                (c.helped("exception_details", &[Val::Register(caught)]), c.unit.label());
            let parts = [(); 3].map(|()| c.unit.temporary());
            c.unpack_into(&parts, None, details);
            let result = c.call_context(exit, is_async, &parts.map(Val::Register));
            c.emit(Op::JumpTrue(true, suppressed, result));
            c.emit(Op::Reraise(caught));
            c.unit.bind(suppressed);
        };
        self.attempt(Exit::With(exit, is_async, range), body, |c, caught| {
            c.at(&range, |c| c.handling(caught, |c| handle(c, caught)))
        });
    }

    /// Where a generator finds what it was resumed with.
    pub fn sent(&self) -> Val {
        Val::Register(self.unit.generator + 1)
    }

    fn suspend(&mut self, op: fn(Target, Register) -> Op, value: Register) {
        let exits = self.unit.blocks.iter().filter_map(|block| {
            if let Block::Guarded(_, exit) = block { Some(*exit) } else { None }
        });
        self.unit.has_cleanup |=
            exits.clone().any(|exit| matches!(exit, Exit::Finally(_) | Exit::With(..)));
        // Its caller must not see the exception that it is handling.
        let saved = exits
            .filter_map(|exit| if let Exit::Handling(saved) = exit { Some(saved) } else { None })
            .next();
        let resumed = self.unit.label();
        saved.inspect(|&saved| self.emit(Op::SuspendHandler(saved)));
        self.emit(op(resumed, value));
        saved.inspect(|&saved| self.emit(Op::ResumeHandler(saved)));
        self.emit(Op::Rethrow);
        self.unit.bind(resumed);
        saved.inspect(|&saved| self.emit(Op::ResumeHandler(saved)));
    }

    pub fn yield_value(&mut self, value: Val) {
        self.scoped(|c| {
            let is_async = c.scopes.all[c.scopes.all[c.unit.scope].host].is_async;
            let value = if is_async { c.helped("async_item", &[value]) } else { value };
            let value = c.in_register(value);
            c.suspend(Op::Yield, value);
        });
    }

    pub fn await_value(&mut self, value: Val) {
        self.scoped(|c| {
            let value = c.in_register(value);
            let iterator = c.fresh(|c, to| c.emit(Op::Awaitable(to, value)));
            c.suspend(Op::Delegate, iterator);
        });
    }

    /// Delegates to the iterator that a helper makes of `value`.
    pub fn delegate(&mut self, helper: &'static str, value: Val) {
        self.scoped(|c| {
            let iterator = c.fresh(|c, to| c.help(to, helper, &[value]));
            c.suspend(Op::Delegate, iterator);
        });
    }
}
