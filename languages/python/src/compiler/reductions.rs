//! A built-in such as `sum` that consumes a generator expression, or an iterator that a call gives,
//! becomes a loop, for as long as the name means that built-in. So each use has a trace of its own.

use super::scopes::Kind;
use super::unit::{Handler, Label};
use super::{Compiler, Val};
use crate::bytecode::{Op, Register};
use crate::prelude::*;
use ruff_python_ast::{self as ast, CmpOp, Expr};

/// These take in all the items before they look at any.
const COLLECTING: [&str; 3] = ["list", "tuple", "sorted"];
const CONSUMING: [&str; 6] = ["any", "all", "sum", "min", "max", "set"];

#[derive(Clone, Copy)]
enum Items<'a> {
    Expression(&'a ast::ExprGenerator),
    Iterable(Register),
}

impl<'a> Compiler<'a> {
    /// Says whether it has compiled the call.
    pub fn reduction(&mut self, to: Register, call: &'a ast::ExprCall) -> bool {
        let ([argument], []) = (&*call.arguments.args, &*call.arguments.keywords) else {
            return false;
        };
        let generator = match argument {
            Expr::Generator(generator) if self.can_inline(generator) => Some(generator),
            Expr::Call(_) => None,
            _ => return false,
        };
        if let (Some(generator), Some(method)) = (generator, call.func.as_attribute_expr())
            && &method.attr == "join"
            && method.value.is_string_literal_expr()
        {
            let callee = self.fresh(|c, to| c.evaluate(to, &call.func));
            self.reduce(to, "join", callee, Items::Expression(generator));
            return true;
        }
        let name = call.func.as_name_expr().map_or("", |name| &name.id);
        let is_genuine = |value: &Value| {
            value.downcast::<Builtin>().map(|builtin| builtin.def.name()).or_else(|| {
                Some(value.downcast::<Type>().filter(|class| class.dict.is_none())?.built_in.name)
            }) == Some(name)
        };
        let known = (COLLECTING.contains(&name) || CONSUMING.contains(&name))
            .then(|| self.py.builtins.named(name))
            .flatten();
        let Some(built_in) = known.filter(is_genuine) else { return false };
        // The argument may rebind the name.
        let callee = self.fresh(|c, to| c.evaluate(to, &call.func));
        let items =
            generator.map_or_else(|| Items::Iterable(self.register(argument)), Items::Expression);
        let fallback = |c: &mut Self| {
            let iterable = match items {
                Items::Iterable(iterable) => iterable,
                Items::Expression(generator) => {
                    c.is_in_fallback = true;
                    let made =
                        c.fresh(|c, to| c.at(generator, |c| c.generator_expression(to, generator)));
                    c.is_in_fallback = false;
                    made
                }
            };
            c.emit(Op::Call(to, callee, c.operands(&[Val::Register(iterable)])));
        };
        let test = |c: &mut Self, otherwise| {
            if let Items::Iterable(iterable) = items {
                c.scoped(|c| {
                    let is_lazy =
                        c.fresh(|c, to| c.help(to, "is_lazy", &[Val::Register(iterable)]));
                    c.emit(Op::JumpTrue(false, otherwise, is_lazy))
                });
            }
            c.compare_and_jump(
                Val::Register(callee),
                CmpOp::Is,
                Val::Constant(built_in),
                false,
                otherwise,
            )
        };
        self.choose(test, |c| c.scoped(|c| c.reduce(to, name, callee, items)), fallback);
        true
    }

    fn can_inline(&self, generator: &ast::ExprGenerator) -> bool {
        let scope = self.scopes.of_node(generator.range, Kind::GeneratorExpression);
        !self.scopes.all[scope].is_async && !self.is_in_fallback && !generator.elt.is_starred_expr()
    }

    fn reduce(&mut self, to: Register, name: &str, callee: Register, items: Items<'a>) {
        let (py, done, result) = (self.py, self.unit.label(), self.unit.temporary());
        let own = Val::Register(result);
        match name {
            "any" | "all" => {
                self.emit(Op::Constant(result, py.bool(name == "any")));
                self.for_items(items, &|c, item| c.emit(Op::JumpTrue(name == "any", done, item)));
                self.emit(Op::Constant(result, py.bool(name == "all")));
            }
            "sum" => {
                self.fresh(|c, lost| c.emit(Op::Constant(lost, 0.0.boxed())));
                self.emit(Op::Constant(result, py.int(0)));
                self.for_items(items, &|c, item| c.emit(Op::AddTerm(result, item)));
                self.emit(Op::EndSum(result));
            }
            "min" | "max" => {
                self.emit(Op::Constant(result, py.unbound));
                self.for_items(items, &|c, item| {
                    let [take, keep] = [(); 2].map(|()| c.unit.label());
                    c.compare_and_jump(own, CmpOp::Is, Val::Constant(py.unbound), true, take);
                    c.compare_and_jump(
                        Val::Register(item),
                        if name == "min" { CmpOp::Lt } else { CmpOp::Gt },
                        own,
                        false,
                        keep,
                    );
                    c.unit.bind(take);
                    c.emit(Op::Move(result, item));
                    c.unit.bind(keep);
                });
                self.compare_and_jump(own, CmpOp::Is, Val::Constant(py.unbound), false, done);
                self.emit(Op::Call(result, callee, self.operands(&[Val::Constant(py.tuple(&[]))])));
            }
            "set" => {
                self.help(result, "set", &[]);
                self.for_items(items, &|c, item| c.emit(Op::AddToSet(result, item)));
            }
            _ => {
                self.emit(Op::List(result, self.operands(&[])));
                self.for_items(items, &|c, item| c.emit(Op::Append(result, item)));
                match name {
                    "list" => {}
                    "tuple" => self.help(result, "to_tuple", &[own]),
                    _ => self.emit(Op::Call(result, callee, self.operands(&[own]))),
                }
            }
        }
        self.unit.bind(done);
        self.emit(Op::Move(to, result));
    }

    fn for_items(&mut self, items: Items<'a>, consume: &dyn Fn(&mut Self, Register)) {
        match items {
            Items::Expression(generator) => self.for_generated(generator, consume),
            Items::Iterable(iterable) => self.for_values(iterable, consume),
        }
    }

    /// An exception from the generator expression itself gets the line in its traceback that that would have.
    fn for_generated(
        &mut self,
        generator: &'a ast::ExprGenerator,
        consume: &dyn Fn(&mut Self, Register),
    ) {
        self.scoped(|c| {
            let (iterator, outer, range) =
                (c.iterator(&generator.generators[0].iter, false), c.unit.handler, c.unit.range);
            let (failed, done): (Label, Label) = (c.unit.open_label(), c.unit.label());
            let innermost = |c: &mut Self| {
                let item = c.register(&generator.elt);
                let inner = std::mem::replace(&mut c.unit.handler, outer);
                c.at(&range, |c| consume(c, item));
                c.unit.handler = inner;
            };
            c.guarded(Handler { label: failed, caught: c.unit.top }, |c| {
                c.inlined(generator.range, Kind::GeneratorExpression, |c| {
                    c.nested_loops(iterator, &generator.generators, &innermost)
                });
            });
            c.emit(Op::Jump(done));
            c.unit.bind(failed);
            let caught = Val::Register(c.unit.temporary());
            c.raise("leave_generator_expression", &[caught]);
            c.unit.bind(done);
        });
    }
}
