//! Calls.

use super::scopes::{Kind, MODULE, Place};
use super::{Compiler, Val};
use crate::bytecode::{Keywords, MethodSite, Op, Register};
use crate::library::cache::InlineCache;
use crate::prelude::*;
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

/// A call of more arguments packs them.
const MAX_ARGUMENTS: usize = 255;

/// The built-ins that read their caller's variables, and the most arguments with which each does.
const READ_SCOPE: [(&str, usize); 5] =
    [("locals", 0), ("vars", 0), ("dir", 0), ("eval", 3), ("exec", 3)];

impl<'a> Compiler<'a> {
    /// Whether `name` can only be a built-in, as far as this source says.
    fn is_built_in(&self, name: &'a str) -> bool {
        self.place(name).owner.is_none()
            && !self.scopes.all[MODULE].symbols.get(name).is_some_and(|symbol| symbol.is_own())
    }

    /// Whether reading it takes no op, so that nothing can tell when that happens.
    fn is_at_hand(&mut self, expr: &'a Expr) -> bool {
        let variable = expr.as_name_expr().and_then(|name| self.plain_variable(&name.id));
        variable.is_some_and(|(register, symbol)| {
            !symbol.is_volatile && !symbol.is_deleted && self.unit.is_assigned(register)
        }) || expr.is_literal_expr()
    }

    /// Dead temporaries keep their objects alive, which shows when a program asks for a collection.
    pub fn forget_before_collecting(&mut self, statement: &Expr) {
        let name = statement.as_call_expr().and_then(|call| match &*call.func {
            Expr::Attribute(attribute) => Some(attribute.attr.as_str()),
            callee => Some(callee.as_name_expr()?.id.as_str()),
        });
        if name.is_some_and(|name| name.ends_with("collect")) {
            for register in self.unit.top..self.unit.registers as Register {
                self.emit(Op::Constant(register, self.py.unbound));
            }
        }
    }

    pub fn call(&mut self, to: Register, call: &'a ast::ExprCall) {
        let (arguments, name, vm) =
            (&call.arguments, call.func.as_name_expr().map(|name| name.id.as_str()), self.py.vm);
        self.check_keywords(arguments);
        if self.reduction(to, call) {
            return;
        }
        let reads_scope = READ_SCOPE.iter().any(|&(own, most)| {
            name == Some(own) && arguments.args.len() <= most && self.is_built_in(own)
        });
        let is_packed = arguments.args.iter().any(Expr::is_starred_expr)
            || arguments.keywords.iter().any(|keyword| keyword.arg.is_none());
        if reads_scope || is_packed || arguments.len() > MAX_ARGUMENTS {
            let callee = self.value(&call.func);
            let mut parts = vec![
                callee,
                self.packed_arguments(arguments),
                self.packed_keywords(callee, arguments),
            ];
            parts.extend(reads_scope.then(|| self.visible_variables()));
            return self.help(to, "call_packed", &parts);
        }
        let is_fused = arguments.keywords.is_empty()
            && arguments.args.iter().all(|argument| self.is_at_hand(argument));
        let range = call
            .func
            .as_attribute_expr()
            .map_or(call.range(), |attribute| self.starting_at_name(attribute, call.range()));
        let (callee, is_loaded) = match (&*call.func, name.map(|name| self.place(name))) {
            (Expr::Name(name), _) if name.id == "super" && arguments.is_empty() => {
                return self.bare_super(to, call);
            }
            (Expr::Name(name), Some(Place { namespace: None, owner: None })) if is_fused => {
                let (global, values) = (
                    self.globals.global(self.py, self.attribute_name(&name.id).text),
                    self.values(&arguments.args),
                );
                return self.emit(Op::CallGlobal(to, global, self.operands(&values)));
            }
            (Expr::Attribute(attribute), _) if is_fused => {
                let site = vm.alloc(MethodSite {
                    base: Object::NEW,
                    name: self.attribute_name(&attribute.attr),
                    cache: InlineCache::empty(vm),
                });
                let (object, values) =
                    (self.register(&attribute.value), self.values(&arguments.args));
                return self
                    .at(&range, |c| c.emit(Op::CallMethod(to, object, site, c.operands(&values))));
            }
            (Expr::Attribute(attribute), _) => {
                let callee = self.unit.temporary();
                self.fresh(|c, _| {
                    let op = Op::LoadMethod(
                        callee,
                        c.register(&attribute.value),
                        c.attribute_name(&attribute.attr),
                        InlineCache::empty(vm),
                    );
                    c.at(&c.starting_at_name(attribute, attribute.range), |c| c.emit(op));
                });
                (callee, true)
            }
            (callee, _) => (self.register(callee), false),
        };
        let values = self.values(
            arguments.args.iter().chain(arguments.keywords.iter().map(|keyword| &keyword.value)),
        );
        let names: Vec<_> = arguments
            .keywords
            .iter()
            .filter_map(|keyword| Some(self.py.name(keyword.arg.as_ref()?).text))
            .collect();
        let op = match is_loaded {
            _ if !names.is_empty() => {
                let keywords = vm.alloc(Keywords {
                    base: Object::NEW,
                    names: Frozen::from_slice(vm, &names),
                    spare: Field::new(None),
                    plans: InlineCache::empty(vm),
                });
                Op::CallKeywords(is_loaded, to, callee, keywords, self.operands(&values))
            }
            true => Op::CallLoaded(to, callee, self.operands(&values)),
            false => Op::Call(to, callee, self.operands(&values)),
        };
        self.at(&range, |c| c.emit(op));
    }

    pub fn check_keywords(&mut self, arguments: &ast::Arguments) {
        let mut seen = rustc_hash::FxHashSet::default();
        if let Some(name) = arguments
            .keywords
            .iter()
            .filter_map(|keyword| keyword.arg.as_ref())
            .find(|name| !seen.insert(name.as_str()))
        {
            self.fail(format!("keyword argument repeated: {name}"), name.range);
        }
    }

    /// `super()` gets the class that it stands in and the first argument of its function.
    fn bare_super(&mut self, to: Register, call: &'a ast::ExprCall) {
        let (callee, host) =
            (self.register(&call.func), &self.scopes.all[self.scopes.all[self.unit.scope].host]);
        let first = host
            .symbols
            .get_index(0)
            .filter(|first| first.1.is_parameter && self.place("__class__").owner.is_some());
        let arguments = first.map(|(name, _)| {
            let (class, (receiver, symbol)) = (
                self.fresh(|c, to| c.load_name(to, "__class__")),
                self.variable(host.host, name.clone()),
            );
            let text = self.py.name(name).text;
            symbol.is_deleted.then(|| self.emit(Op::CheckBound(receiver.register, text)));
            [
                class,
                if receiver.is_cell {
                    self.fresh(|c, to| c.emit(Op::LoadCell(to, receiver.register, text)))
                } else {
                    receiver.register
                },
            ]
            .map(Val::Register)
        });
        self.emit(Op::Call(
            to,
            callee,
            self.operands(arguments.as_ref().map_or(&[], |arguments| arguments)),
        ));
    }

    /// Something iterable.
    pub fn packed_arguments(&mut self, arguments: &'a ast::Arguments) -> Val {
        match &*arguments.args {
            [Expr::Starred(only)] => self.value(&only.value),
            all => Val::Register(self.fresh(|c, to| c.sequence(to, all, Op::Tuple, None))),
        }
    }

    /// A new dictionary, or `None`.
    pub fn packed_keywords(&mut self, callee: Val, arguments: &'a ast::Arguments) -> Val {
        if arguments.keywords.is_empty() {
            return self.none();
        }
        Val::Register(self.fresh(|c, to| {
            c.copy(to, c.none());
            for keyword in &arguments.keywords {
                c.scoped(|c| {
                    let value = c.value(&keyword.value);
                    let more = keyword
                        .arg
                        .as_ref()
                        .map(|name| c.text(name))
                        .map_or(value, |name| c.helped("dict", &[name, value]));
                    c.help(to, "merge_keywords", &[callee, Val::Register(to), more]);
                });
            }
        }))
    }

    /// What `locals()` gives here.
    fn visible_variables(&mut self) -> Val {
        let host = self.scopes.all[self.unit.scope].host;
        let chain: Vec<_> = std::iter::successors(Some(self.unit.scope), |&id| {
            (id != host).then(|| self.scopes.all[id].parent)
        })
        .collect();
        let mut parts = vec![match self.scopes.all[host].kind {
            Kind::Module | Kind::Class => Val::Register(self.namespace(host)),
            _ => self.none(),
        }];
        let is_visible = |owner| {
            chain.contains(&owner)
                && !matches!(self.scopes.all[owner].kind, Kind::Module | Kind::Class)
        };
        let is_free = |owner, name: &std::borrow::Cow<'a, str>| {
            self.scopes.all[host].kind != Kind::Class
                && self.scopes.all[host].free.contains(&(owner, name.clone()))
        };
        let variables = self.unit.variables.iter().filter(|((owner, name), _)| {
            !name.starts_with('.') && (is_visible(*owner) || is_free(*owner, name))
        });
        let mut variables: Vec<_> = variables
            .map(|((_, name), variable)| (*variable, self.py.name(name).text.boxed()))
            .collect();
        variables.sort_by_key(|variable| variable.0.register);
        parts.extend(variables.into_iter().flat_map(|(variable, name)| {
            [
                Val::Constant(name),
                Val::Constant(self.py.bool(variable.is_cell)),
                Val::Register(variable.register),
            ]
        }));
        self.helped("scope", &parts)
    }
}
