//! Reading, assigning and deleting variables and other targets.

use super::scopes::{Kind, NAMESPACE, Place, ScopeId, Symbol, mangle};
use super::unit::Variable;
use super::{Compiler, Val};
use crate::bytecode::{Op, Register};
use crate::library::cache::InlineCache;
use crate::prelude::*;
use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange};
use std::borrow::Cow;

impl<'a> Compiler<'a> {
    pub fn mangled(&self, name: &'a str) -> Cow<'a, str> {
        mangle(self.scopes.all[self.unit.scope].class_name, name)
    }

    pub fn attribute_name(&self, name: &'a str) -> Gc<Name> {
        self.py.name(&self.mangled(name))
    }

    pub fn place(&self, name: &'a str) -> Place {
        self.scopes.resolve(self.unit.scope, &self.mangled(name))
    }

    pub fn variable(&self, owner: ScopeId, name: Cow<'a, str>) -> (Variable, Symbol) {
        let symbol = self.scopes.all[owner].symbols.get(&*name).copied().unwrap_or_default();
        (self.unit.variables[&(owner, name)], symbol)
    }

    /// Gives each variable of a scope a register. One that closures share gets a cell there.
    pub fn allocate(
        &mut self,
        id: ScopeId,
        is_wanted: impl Fn(&str, Symbol) -> bool,
    ) -> Vec<Variable> {
        let symbols =
            self.scopes.all[id].symbols.iter().filter(|(name, symbol)| is_wanted(name, **symbol));
        let allocate = |(name, symbol): (&Cow<'a, str>, &Symbol)| {
            let variable =
                Variable { register: self.unit.temporary(), is_cell: symbol.is_captured };
            self.unit.variables.insert((id, name.clone()), variable);
            variable
        };
        symbols.map(allocate).collect()
    }

    /// Runs `work` in a scope that has no code of its own.
    pub fn inlined<T>(
        &mut self,
        range: TextRange,
        kind: Kind,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.scoped(|c| {
            let (id, outer) = (c.scopes.of_node(range, kind), c.unit.scope);
            for variable in c.allocate(id, |name, symbol| symbol.is_own() && !name.starts_with('.'))
            {
                c.emit(Op::Constant(variable.register, c.py.unbound));
                variable.is_cell.then(|| c.emit(Op::MakeCell(variable.register)));
            }
            c.unit.scope = id;
            let result = work(c);
            c.unit.scope = outer;
            c.scopes.all[id]
                .symbols
                .keys()
                .for_each(|name| _ = c.unit.variables.remove(&(id, name.clone())));
            result
        })
    }

    /// The register of a variable that is nothing but that.
    pub fn plain_variable(&self, name: &'a str) -> Option<(Register, Symbol)> {
        let Place { namespace: None, owner: Some(owner) } = self.place(name) else { return None };
        let (variable, symbol) = self.variable(owner, self.mangled(name));
        (!variable.is_cell).then_some((variable.register, symbol))
    }

    pub fn check_bound(&mut self, register: Register, symbol: Symbol, name: &'a str) {
        if symbol.is_deleted || !self.unit.is_assigned(register) {
            self.emit(Op::CheckBound(register, self.attribute_name(name).text));
            self.unit.mark_assigned(register);
        }
    }

    pub fn namespace(&mut self, owner: ScopeId) -> Register {
        match self.variable(owner, NAMESPACE.into()).0 {
            Variable { register, is_cell: false } => register,
            cell => self
                .fresh(|c, to| c.emit(Op::LoadCell(to, cell.register, c.py.name(NAMESPACE).text))),
        }
    }

    pub fn load_name(&mut self, to: Register, name: &'a str) {
        let (place, text, done) =
            (self.place(name), self.attribute_name(name).text, self.unit.label());
        if let Some(owner) = place.namespace {
            let namespace = Val::Register(self.namespace(owner));
            self.help(to, "load_name", &[namespace, Val::Constant(text.boxed())]);
            let pair = self.pair(Val::Register(to), Val::Constant(self.py.unbound));
            self.emit(Op::JumpIs(false, done, pair));
        }
        match place.owner.map(|owner| self.variable(owner, self.mangled(name))) {
            Some((variable, _)) if variable.is_cell => {
                self.emit(Op::LoadCell(to, variable.register, text))
            }
            Some((variable, symbol)) => {
                self.check_bound(variable.register, symbol, name);
                self.emit(Op::Move(to, variable.register));
            }
            None => self.emit(Op::LoadGlobal(to, self.globals.global(self.py, text))),
        }
        self.unit.bind(done);
    }

    pub fn store_name(&mut self, name: &'a str, value: Val) {
        let (place, text) = (self.place(name), self.attribute_name(name).text);
        self.scoped(|c| {
            match (place.namespace, place.owner.map(|owner| c.variable(owner, c.mangled(name)).0)) {
                (Some(owner), _) => c.store_in(owner, &text.lossy(), value),
                (_, Some(variable)) if !variable.is_cell => {
                    c.copy(variable.register, value);
                    c.unit.mark_assigned(variable.register);
                }
                (_, cell) => {
                    let from = c.in_register(value);
                    c.emit(cell.map_or_else(
                        || Op::StoreGlobal(from, c.globals.global(c.py, text)),
                        |cell| Op::StoreCell(cell.register, from),
                    ));
                }
            }
        });
    }

    /// Sets a name in the namespace of a class.
    pub fn store_in(&mut self, owner: ScopeId, name: &str, value: Val) {
        self.scoped(|c| {
            let (namespace, key) = (c.namespace(owner), c.text(name));
            let pair = c.pair(key, value);
            c.emit(Op::SetItem(namespace, pair));
        });
    }

    pub fn delete_name(&mut self, name: &'a str) {
        let (place, text) =
            (self.place(name), Val::Constant(self.attribute_name(name).text.boxed()));
        self.scoped(|c| match place {
            Place { namespace: None, owner: Some(_) } => {
                c.fresh(|c, to| c.load_name(to, name));
                c.store_name(name, Val::Constant(c.py.unbound));
            }
            Place { namespace, .. } => {
                let namespace =
                    namespace.map_or(c.none(), |owner| Val::Register(c.namespace(owner)));
                c.perform("delete_name", &[namespace, text]);
            }
        });
    }

    /// The register of a target that is a plain variable.
    pub fn target_register(&self, target: &'a Expr) -> Option<Register> {
        Some(self.plain_variable(&target.as_name_expr()?.id)?.0)
    }

    pub fn store_attribute(&mut self, object: Register, name: &'a str, value: Val) {
        let from = self.in_register(value);
        self.emit(Op::StoreAttr(
            object,
            from,
            self.attribute_name(name),
            InlineCache::empty(self.py.vm),
        ));
    }

    pub fn assign(&mut self, target: &'a Expr, value: Val) {
        let work = |c: &mut Self| match target {
            Expr::Name(name) if name.id == "__debug__" => {
                c.fail("cannot assign to __debug__", name.range)
            }
            Expr::Name(name) => c.store_name(&name.id, value),
            Expr::Attribute(attribute) => {
                let object = c.register(&attribute.value);
                c.store_attribute(object, &attribute.attr, value);
            }
            Expr::Subscript(subscript) => {
                let (container, key) = (c.register(&subscript.value), c.value(&subscript.slice));
                let pair = c.pair(key, value);
                c.emit(Op::SetItem(container, pair));
            }
            Expr::Tuple(tuple) => c.unpack(&tuple.elts, value),
            Expr::List(list) => c.unpack(&list.elts, value),
            _ => c.fail("starred assignment target must be in a list or tuple", target.range()),
        };
        self.at(target, |c| c.scoped(work));
    }

    /// Unpacks `value` into `registers`. The one at `star` gets a list of what the others leave.
    pub fn unpack_into(&mut self, registers: &[Register], star: Option<usize>, value: Val) {
        self.scoped(|c| {
            let counts = |star: usize| {
                [star, registers.len() - star - 1].map(|count| Val::Constant(c.py.count(count)))
            };
            let value = star
                .map(counts)
                .map_or(value, |[before, after]| c.helped("unpack_star", &[value, before, after]));
            let from = c.in_register(value);
            c.emit(Op::Unpack(from, Frozen::from_slice(c.py.vm, registers)));
        });
    }

    /// Registers for the parts of a value. They are those of the targets as far as the order allows.
    pub fn landing_places(&mut self, targets: &[&'a Expr]) -> Vec<Register> {
        let direct: Vec<_> =
            targets.iter().map_while(|target| self.target_register(target)).collect();
        (0..targets.len())
            .map(|index| direct.get(index).copied().unwrap_or_else(|| self.unit.temporary()))
            .collect()
    }

    fn unpack(&mut self, targets: &'a [Expr], value: Val) {
        if let Some(second) = targets.iter().filter(|target| target.is_starred_expr()).nth(1) {
            self.fail("multiple starred expressions in assignment", second.range());
        }
        let bare: Vec<_> = targets
            .iter()
            .map(|target| target.as_starred_expr().map_or(target, |starred| &starred.value))
            .collect();
        let registers = self.landing_places(&bare);
        self.unpack_into(&registers, targets.iter().position(Expr::is_starred_expr), value);
        bare.into_iter()
            .zip(registers)
            .for_each(|(target, register)| self.assign(target, Val::Register(register)));
    }

    pub fn delete(&mut self, target: &'a Expr) {
        let work = |c: &mut Self| match target {
            Expr::Name(name) => c.delete_name(&name.id),
            Expr::Attribute(attribute) => {
                let object = c.value(&attribute.value);
                c.perform(
                    "delete_attribute",
                    &[object, Val::Constant(c.attribute_name(&attribute.attr).text.boxed())],
                );
            }
            Expr::Subscript(subscript) => {
                let parts = [c.value(&subscript.value), c.value(&subscript.slice)];
                c.perform("delete_item", &parts);
            }
            Expr::Tuple(tuple) => tuple.elts.iter().for_each(|each| c.delete(each)),
            Expr::List(list) => list.elts.iter().for_each(|each| c.delete(each)),
            _ => c.fail("cannot delete starred", target.range()),
        };
        self.at(target, |c| c.scoped(work));
    }
}
