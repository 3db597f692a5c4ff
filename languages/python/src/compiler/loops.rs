//! Loops and comprehensions. A loop has its test at the end, so a round takes one jump.

use super::handlers::Block;
use super::scopes::Kind;
use super::unit::{Handler, Label};
use super::{Compiler, Val};
use crate::bytecode::{Op, Register};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

impl<'a> Compiler<'a> {
    fn loop_body(&mut self, body: &'a [Stmt], next: Label, end: Label) {
        self.unit.blocks.push(Block::Loop { next, end });
        self.statements(body);
        self.unit.blocks.pop();
    }

    pub fn while_loop(&mut self, each: &'a ast::StmtWhile) {
        let (body, test, end) = (self.unit.open_label(), self.unit.label(), self.unit.label());
        self.emit(Op::Jump(test));
        self.unit.bind(body);
        self.loop_body(&each.body, test, end);
        self.unit.bind(test);
        self.branch(&each.test, true, body);
        self.statements(&each.orelse);
        self.unit.bind(end);
    }

    pub fn for_loop(&mut self, each: &'a ast::StmtFor) {
        let end = self.unit.label();
        self.scoped(|c| {
            let iterator = c.iterator(&each.iter, each.is_async);
            c.for_each(iterator, &each.target, &each.iter, each.is_async, |c, next| {
                c.loop_body(&each.body, next, end)
            });
        });
        self.statements(&each.orelse);
        self.unit.bind(end);
    }

    pub fn iterator(&mut self, iterable: &'a Expr, is_async: bool) -> Register {
        self.fresh(|c, to| {
            let from = c.register(iterable);
            c.at(iterable, |c| {
                if is_async {
                    c.help(to, "async_iterator", &[Val::Register(from)])
                } else {
                    c.emit(Op::Iterate(to, from))
                }
            });
        })
    }

    /// `body` gets the label that goes on to the next item.
    fn for_each(
        &mut self,
        iterator: Register,
        target: &'a Expr,
        iterable: &'a Expr,
        is_async: bool,
        body: impl FnOnce(&mut Self, Label),
    ) {
        if is_async {
            return self.async_for_each(iterator, target, iterable, body);
        }
        let (start, next, top) = (self.unit.open_label(), self.unit.label(), self.unit.top);
        let pair = target
            .as_tuple_expr()
            .map(|tuple| &tuple.elts)
            .filter(|parts| parts.len() == 2 && !parts.iter().any(Expr::is_starred_expr));
        let targets: Vec<_> = pair.map_or(vec![target], |parts| parts.iter().collect());
        self.emit(Op::Jump(next));
        self.unit.bind(start);
        let registers = self.landing_places(&targets);
        let top_with_items = self.unit.top;
        targets
            .iter()
            .zip(&registers)
            .for_each(|(target, &register)| self.assign(target, Val::Register(register)));
        self.unit.top = top;
        body(self, next);
        self.unit.bind(next);
        self.unit.top = top_with_items;
        self.at(iterable, |c| match registers[..] {
            [first, second] => c.emit(Op::ForPair(first, second, iterator, start)),
            _ => c.emit(Op::ForNext(registers[0], iterator, start)),
        });
        self.unit.top = top;
    }

    fn async_for_each(
        &mut self,
        iterator: Register,
        target: &'a Expr,
        iterable: &'a Expr,
        body: impl FnOnce(&mut Self, Label),
    ) {
        let (next, stop, done) =
            (self.unit.open_label(), self.unit.open_label(), self.unit.label());
        self.unit.bind(next);
        let handler = Handler { label: stop, caught: self.unit.top };
        self.at(iterable, |c| {
            c.guarded(handler, |c| c.delegate("async_next", Val::Register(iterator)))
        });
        self.assign(target, self.sent());
        body(self, next);
        self.emit(Op::Jump(next));
        self.unit.bind(stop);
        self.scoped(|c| {
            let caught = c.unit.temporary();
            let stops = Val::Constant(crate::prelude::Value::from_object(
                c.py.class(&crate::types::exceptions::StopAsyncIteration),
            ));
            c.jump_if_matches(caught, stops, true, done);
            c.emit(Op::Reraise(caught));
        });
        self.unit.bind(done);
    }

    /// The loops of a comprehension, of which the first has its iterator already.
    pub fn nested_loops(
        &mut self,
        iterator: Register,
        loops: &'a [ast::Comprehension],
        innermost: &dyn Fn(&mut Self),
    ) {
        let (each, rest) = (&loops[0], &loops[1..]);
        self.for_each(iterator, &each.target, &each.iter, each.is_async, |c, next| {
            each.ifs.iter().for_each(|test| c.branch(test, false, next));
            c.scoped(|c| match rest.first() {
                Some(inner) => {
                    let iterator = c.iterator(&inner.iter, inner.is_async);
                    c.nested_loops(iterator, rest, innermost);
                }
                None => innermost(c),
            });
        });
    }

    /// It runs in the code around it, with its variables in temporaries.
    pub fn comprehension(&mut self, to: Register, expr: &'a Expr) {
        let mut build = |loops: &'a [ast::Comprehension],
                         empty: Option<&'static str>,
                         add: &dyn Fn(&mut Self)| {
            let iterator = self.iterator(&loops[0].iter, loops[0].is_async);
            match empty {
                Some(helper) => self.help(to, helper, &[]),
                None => self.emit(Op::List(to, self.operands(&[]))),
            }
            self.inlined(expr.range(), Kind::Comprehension, |c| {
                c.nested_loops(iterator, loops, add)
            });
        };
        match expr {
            Expr::ListComp(list) => build(&list.generators, None, &|c| c.append(to, &list.elt)),
            Expr::SetComp(set) => {
                build(&set.generators, Some("set"), &|c| c.add_to_set(to, &set.elt))
            }
            Expr::DictComp(dict) => build(&dict.generators, Some("dict"), &|c| {
                c.add_to_dict(to, dict.key.as_deref(), &dict.value)
            }),
            _ => unreachable!("it is a comprehension"),
        }
    }

    /// What a generator expression does for each item.
    pub fn yield_item(&mut self, item: &'a Expr) {
        let Some(starred) = item.as_starred_expr() else {
            let value = self.value(item);
            return self.yield_value(value);
        };
        let iterable = self.register(&starred.value);
        self.for_values(iterable, &|c, item| c.yield_value(Val::Register(item)));
    }

    /// A loop over what is in a register.
    pub fn for_values(&mut self, iterable: Register, body: &dyn Fn(&mut Self, Register)) {
        self.scoped(|c| {
            let iterator = c.fresh(|c, to| c.emit(Op::Iterate(to, iterable)));
            let (item, start, next) = (c.unit.temporary(), c.unit.open_label(), c.unit.label());
            c.emit(Op::Jump(next));
            c.unit.bind(start);
            body(c, item);
            c.unit.bind(next);
            c.emit(Op::ForNext(item, iterator, start));
        });
    }
}
