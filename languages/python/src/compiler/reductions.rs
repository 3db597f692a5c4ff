//! A generator expression that a built-in such as `sum` consumes at once becomes a loop, for as long as
//! the name means that built-in.

use super::scopes::Kind;
use super::unit::{Handler, Label};
use super::{Compiler, Val};
use crate::bytecode::{Op, Register};
use crate::prelude::*;
use ruff_python_ast::{self as ast, CmpOp, Expr};

/// These take in all the items before they look at any.
const COLLECTING: [&str; 3] = ["list", "tuple", "sorted"];
const CONSUMING: [&str; 6] = ["any", "all", "sum", "min", "max", "set"];

impl<'a> Compiler<'a> {
    /// Says whether it has compiled the call.
    pub fn reduction(&mut self, to: Register, call: &'a ast::ExprCall) -> bool {
        let [Expr::Generator(generator)] = &*call.arguments.args else { return false };
        let is_async = self.scopes.all
            [self.scopes.of_node(generator.range, Kind::GeneratorExpression)]
        .is_async;
        if is_async
            || self.is_in_fallback
            || generator.elt.is_starred_expr()
            || !call.arguments.keywords.is_empty()
        {
            return false;
        }
        if call
            .func
            .as_attribute_expr()
            .is_some_and(|method| &method.attr == "join" && method.value.is_string_literal_expr())
        {
            let callee = self.fresh(|c, to| c.evaluate(to, &call.func));
            self.reduce(to, "list", callee, generator);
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
        let callee = self.register(&call.func);
        let fallback = |c: &mut Self| {
            c.is_in_fallback = true;
            let items = c.fresh(|c, to| c.at(generator, |c| c.generator_expression(to, generator)));
            c.emit(Op::Call(to, callee, c.operands(&[Val::Register(items)])));
            c.is_in_fallback = false;
        };
        let test = |c: &mut Self, otherwise| {
            c.compare_and_jump(
                Val::Register(callee),
                CmpOp::Is,
                Val::Constant(built_in),
                false,
                otherwise,
            )
        };
        self.choose(test, |c| c.scoped(|c| c.reduce(to, name, callee, generator)), fallback);
        true
    }

    fn reduce(
        &mut self,
        to: Register,
        name: &str,
        callee: Register,
        generator: &'a ast::ExprGenerator,
    ) {
        let (py, done, result) = (self.py, self.unit.label(), self.unit.temporary());
        let own = Val::Register(result);
        match name {
            "any" | "all" => {
                self.emit(Op::Constant(result, py.bool(name == "any")));
                self.for_items(generator, &|c, item| {
                    c.emit(Op::JumpTrue(name == "any", done, item))
                });
                self.emit(Op::Constant(result, py.bool(name == "all")));
            }
            "sum" => {
                self.fresh(|c, lost| c.emit(Op::Constant(lost, 0.0.boxed())));
                self.emit(Op::Constant(result, py.int(0)));
                self.for_items(generator, &|c, item| c.emit(Op::AddTerm(result, item)));
                self.emit(Op::EndSum(result));
            }
            "min" | "max" => {
                self.emit(Op::Constant(result, py.unbound));
                self.for_items(generator, &|c, item| {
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
                self.emit(Op::Call(result, callee, self.operands(&[])));
                self.for_items(generator, &|c, item| {
                    c.perform("add_to_set", &[own, Val::Register(item)])
                });
            }
            _ => {
                self.emit(Op::List(result, self.operands(&[])));
                self.for_items(generator, &|c, item| c.emit(Op::Append(result, item)));
                self.emit(Op::Call(result, callee, self.operands(&[own])));
            }
        }
        self.unit.bind(done);
        self.emit(Op::Move(to, result));
    }

    /// An exception from the generator expression itself gets the line in its traceback that that would have.
    fn for_items(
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
