//! Paths in expressions, calls, and the construction of values and objects.

use super::Lowering;
use crate::declare::member_name;
use crate::names::{Def, Space};
use crate::syntax::{last_name, name};
use crate::types::{listed_types, path_names, type_arguments};
use syn::Expr;
use tracewright_diagnostics::{Code, Diagnostic, Span, counted};
use tracewright_ir::graph::{Flow, Var};
use tracewright_ir::{Body, FuncId, Literal, Op, Scalar, Type, plain_name, short_name, standard};

/// What a path in an expression or pattern stands for.
pub(super) enum Resolved {
    Function(FuncId, Vec<Type>),
    Constant(usize),
    /// A struct, a class or this variant of an enum.
    Constructor(Type, usize),
    Literal(Literal),
}

fn scalar_constant(ty: Scalar, name: &str) -> Option<Literal> {
    let float = |value| Some(Literal::Float(value));
    match (ty, name) {
        (Scalar::F64, "MAX") => float(f64::MAX),
        (Scalar::F64, "MIN") => float(f64::MIN),
        (Scalar::F64, "EPSILON") => float(f64::EPSILON),
        (Scalar::F64, "INFINITY") => float(f64::INFINITY),
        (Scalar::F64, "NEG_INFINITY") => float(f64::NEG_INFINITY),
        (Scalar::F64, "NAN") => float(f64::NAN),
        (_, "MIN") => Some(Literal::Int(ty.limits().0, Some(ty))),
        (_, "MAX") => Some(Literal::Int(ty.limits().1, Some(ty))),
        (_, "BITS") => Some(Literal::Int(ty.bits().into(), Some(Scalar::U32))),
        _ => None,
    }
}

impl Lowering<'_> {
    pub(super) fn resolve_quietly(&mut self, path: &syn::Path, space: Space) -> Option<Resolved> {
        let before = self.reader.errors.len();
        let resolved = self.resolve(path, space);
        self.reader.errors.truncate(before);
        resolved
    }

    fn arguments(&mut self, types: Vec<&syn::Type>) -> Vec<Type> {
        types.into_iter().map(|ty| self.reader.type_or_class(&self.scope, ty)).collect()
    }

    /// Reports a path that stands for nothing that flow code may use.
    pub(super) fn resolve(&mut self, path: &syn::Path, space: Space) -> Option<Resolved> {
        let (span, names) = (self.span(path), path_names(path));
        let own = self.arguments(type_arguments(&path.segments.last()?.arguments));
        if let syn::PathArguments::AngleBracketed(list) = &path.segments.last()?.arguments {
            self.reader.refuse_constants(&self.scope, list);
        }
        let (member, prefix) = names.split_last()?;
        let owner = self.reader.names.resolve(self.scope.module, prefix, Space::Types);
        let is_type =
            matches!(owner, Some(Def::Type(_) | Def::Alias(..) | Def::Scalar(_) | Def::Array(_)));
        let is_param =
            prefix.len() == 1 && self.scope.type_params.iter().any(|param| param.name == prefix[0]);
        let def = if is_type || is_param || prefix == ["Self"] {
            let segments = path.segments.iter().take(prefix.len()).cloned().collect();
            let owner = self.reader.type_path(
                &self.scope,
                &syn::Path { leading_colon: None, segments },
                span,
            );
            return self.associated(owner, member, own, span);
        } else {
            self.reader.names.resolve(self.scope.module, &names, space)
        };
        Some(match def {
            Some(Def::Function(function)) => Resolved::Function(function, own),
            Some(Def::Constant(index)) => Resolved::Constant(index),
            Some(Def::Variant(def, variant)) => {
                Resolved::Constructor(Type::Named(def, own), variant)
            }
            Some(Def::Type(def)) => Resolved::Constructor(Type::Named(def, own), 0),
            _ if names == ["Self"] || matches!(def, Some(Def::Alias(..))) => {
                Resolved::Constructor(self.reader.type_path(&self.scope, path, span), 0)
            }
            _ => {
                let def = if matches!(owner, Some(Def::Gc | Def::Field(_) | Def::Object)) {
                    Some(Def::External)
                } else {
                    def
                };
                let unknown = def.is_none();
                self.reader.not_flow_code(
                    &self.scope,
                    def,
                    &names.join("::"),
                    span,
                    if space == Space::Types { "type" } else { "function or variable" },
                );
                if let Some(error) =
                    self.reader.errors.pop_if(|error| unknown && error.helps.is_empty())
                {
                    self.reader.errors.push(
                        error.suggest(member, self.locals.iter().map(|local| local.name.as_str())),
                    );
                }
                return None;
            }
        })
    }

    /// `owner::member`.
    fn associated(
        &mut self,
        owner: Type,
        member: &str,
        own: Vec<Type>,
        span: Span,
    ) -> Option<Resolved> {
        let reader = &*self.reader;
        let builtin = |family: &str| {
            reader
                .builtins
                .get(&format!("${family}::{member}"))
                .map(|&function| Def::Function(function))
        };
        let (def, mut types) = match &owner {
            Type::Infer => return None,
            Type::Named(def, args) => (
                reader.names.associated.get(def).and_then(|members| members.get(member).cloned()),
                args.clone(),
            ),
            Type::Array(kind, item) => (builtin(kind.name()), vec![(**item).clone()]),
            &Type::Scalar(ty) if let Some(literal) = scalar_constant(ty, member) => {
                return Some(Resolved::Literal(literal));
            }
            &Type::Scalar(ty) => match builtin(ty.name()) {
                None if ty.is_int() => (builtin("int"), vec![owner.clone()]),
                own => (own, Vec::from_iter((!ty.is_int()).then(|| owner.clone()))),
            },
            _ => (None, Vec::new()),
        };
        let Some(def) = def else {
            let Type::Named(def, _) = owner else {
                self.refuse(
                    span,
                    &format!("`{member}` of this type"),
                    "do this in a `#[native]` function",
                );
                return None;
            };
            let message = format!(
                "`{}` has no variant, constant or flow function `{member}`",
                plain_name(&reader.program.defs[def].name)
            );
            let members =
                reader.names.associated.get(&def).into_iter().flat_map(|members| members.keys());
            let error = Diagnostic::new(Code::NoSuchAttribute, span, message)
                .suggest(member, members.map(String::as_str));
            self.error(error);
            return None;
        };
        Some(match def {
            Def::Variant(def, variant) => Resolved::Constructor(
                Type::Named(def, if own.is_empty() { types } else { own }),
                variant,
            ),
            Def::Constant(index) => Resolved::Constant(index),
            Def::Function(function) => {
                // The owner's arguments are the function's only if its `impl` passes them straight on.
                let inherited =
                    reader.inherited_params.get(&function).copied().unwrap_or((types.len(), true));
                types.truncate(if inherited.1 { inherited.0 } else { 0 });
                types.resize(inherited.0, Type::Infer);
                Resolved::Function(function, [types, own].concat())
            }
            other => {
                self.reader.not_flow_code(&self.scope, Some(other), member, span, "constant");
                return None;
            }
        })
    }

    fn as_local(&self, path: &syn::ExprPath) -> Option<super::Local> {
        self.local(&name(path.path.get_ident()?))
    }

    pub(super) fn path_value(&mut self, path: &syn::ExprPath, span: Span) -> Var {
        if let Some(local) = self.as_local(path) {
            return self.read(&local, span);
        } else if path.qself.is_some() {
            return self.refuse(span, "a qualified path", "call an inherent method");
        }
        match self.contain(|lowering| lowering.resolve(&path.path, Space::Values)) {
            Some(Resolved::Literal(literal)) => self.constant(literal, span),
            Some(Resolved::Constant(index)) => {
                let function = self.reader.constant_function(index);
                self.emit(span, Op::Call(function, Vec::new()), [])
            }
            Some(Resolved::Function(function, types)) if self.is_plain_flow(function) => {
                self.emit(span, Op::Function(function, types), [])
            }
            Some(Resolved::Constructor(Type::Named(def, args), variant))
                if self.reader.program.defs[def].variants[variant].fields.is_empty() =>
            {
                self.construct(Type::Named(def, args), variant, Vec::new(), Vec::new(), span)
            }
            Some(Resolved::Constructor(Type::Named(def, args), variant))
                if !self.reader.program.defs[def].is_class() =>
            {
                let function = self.reader.constructor_function(def, variant);
                self.emit(span, Op::Function(function, args), [])
            }
            Some(_) => self.refuse(span, "this as a value", "wrap the call in a closure"),
            None => self.invalid(path, &[], span),
        }
    }

    /// Whether a call of `function` always runs that very function.
    fn is_plain_flow(&self, function: FuncId) -> bool {
        !matches!(self.reader.program.functions[function].body, Body::Foreign)
            && !self.is_virtual(function)
    }

    fn is_virtual(&self, function: FuncId) -> bool {
        self.reader.host.functions.get(&function).is_some_and(|host| host.virtual_in.is_some())
    }

    fn construct(
        &mut self,
        ty: Type,
        variant: usize,
        fields: Vec<String>,
        values: Vec<Var>,
        span: Span,
    ) -> Var {
        let Type::Named(def, _) = ty else {
            return self.refuse(span, "this constructor", "name a struct or a variant");
        };
        let def = &self.reader.program.defs[def];
        if def.is_class() {
            return self.refuse(
                span,
                "an object as a plain value",
                "write the literal, with its `base`, directly inside `vm.alloc(...)`",
            );
        }
        self.emit(
            span,
            Op::Make { ty, variant: def.variants[variant].name.clone(), fields },
            values,
        )
    }

    /// A call after which control goes on only if the callee `returns`.
    fn emit_call(&mut self, op: Op, args: &[Var], returns: bool, span: Span) -> Var {
        let result = self.emit(span, op, args);
        if returns { result } else { self.leave(Flow::Unreachable, &[], span) }
    }

    pub(super) fn call(&mut self, call: &syn::ExprCall, span: Span) -> Var {
        let path = match &*call.func {
            Expr::Path(path) if path.qself.is_none() && self.as_local(path).is_none() => &path.path,
            callee => {
                let operands = self.exprs([callee].into_iter().chain(&call.args));
                return self.emit(span, Op::CallValue, operands);
            }
        };
        if self.reader.is_prelude(self.scope.module) && path.segments[0].ident == "op" {
            return self.intrinsic(path, call, span);
        }
        let resolved = self.contain(|lowering| lowering.resolve(path, Space::Values));
        let args = self.exprs(&call.args);
        match resolved {
            // The argument's own type chooses the conversion, and a byte's decides an open literal.
            Some(Resolved::Function(id, types))
                if self.reader.builtins.get("$int::from") == Some(&id)
                    && let [Type::Scalar(to @ (Scalar::U8 | Scalar::I8))] = types[..]
                    && args.len() == 1 =>
            {
                self.emit(span, Op::CallMethod(format!("exactly_{}", to.name()), Vec::new()), args)
            }
            Some(Resolved::Function(id, types)) => {
                let function = &self.reader.program.functions[id];
                let op = if self.is_virtual(id) && !args.is_empty() {
                    Op::CallMethod(short_name(&function.name).into(), types)
                } else {
                    Op::Call(id, types)
                };
                self.emit_call(op, &args, function.result.ty != Type::Never, span)
            }
            Some(Resolved::Constructor(Type::Named(def, types), variant)) => {
                let count = self.reader.program.defs[def].variants[variant].fields.len();
                if count != args.len() {
                    let message = format!(
                        "`{}` takes {}, not {}",
                        last_name(path),
                        counted(count, "value"),
                        args.len()
                    );
                    return self.error(Diagnostic::new(Code::Arity, span, message));
                }
                self.construct(
                    Type::Named(def, types),
                    variant,
                    (0..count).map(|at| at.to_string()).collect(),
                    args,
                    span,
                )
            }
            Some(_) => self.refuse(span, "calling a constant", "call the function itself"),
            None => self.invalid(path, &args, span),
        }
    }

    /// `op::name(...)` in the prelude.
    fn intrinsic(&mut self, path: &syn::Path, call: &syn::ExprCall, span: Span) -> Var {
        let (name, args) = (last_name(path), self.exprs(&call.args));
        let class =
            self.arguments(type_arguments(&path.segments[1].arguments)).pop().unwrap_or_default();
        let op = match (name.as_str(), standard::native(&name)) {
            (_, Some(native)) => {
                let native = tracewright_ir::Function { name: format!("${name}"), ..native };
                Op::Call(self.reader.program.functions.push(native), Vec::new())
            }
            ("is_instance", _) => Op::IsInstance(class),
            ("cast", _) => Op::Cast(class),
            ("holds", _) => Op::Holds(class),
            ("unbox", _) => Op::Unbox(class),
            ("boxed", _) => Op::Box,
            _ => Op::simple(&name).expect("the prelude uses only operations that exist"),
        };
        self.emit(span, op, args)
    }

    pub(super) fn method_call(&mut self, call: &syn::ExprMethodCall, span: Span) -> Var {
        if let Some(contains) = self.range_contains(call, span) {
            return contains;
        }
        let (method, members) = (name(&call.method), &self.reader.members);
        if let (Expr::Field(field), ("get", 0) | ("set", 2)) =
            (&*call.receiver, (method.as_str(), call.args.len()))
            && let name = member_name(&field.member)
            && members.mutable_fields.contains(&name)
        {
            if members.mimics_field && members.immutable_fields.contains(&name) {
                let help = "one type has a `Field` of this name and another a plain field: rename one of them";
                return self.refuse(span, "an ambiguous `get` or `set`", help);
            }
            let operands = self.exprs([&*field.base].into_iter().chain(&call.args));
            return match operands[..] {
                [object, _, value] => self.emit(span, Op::Set(name), [object, value]),
                _ => self.emit(span, Op::Get(name), operands),
            };
        }
        if let ("alloc", Some(Expr::Struct(literal))) = (method.as_str(), call.args.first())
            && let Some(Resolved::Constructor(Type::Named(def, types), _)) =
                self.resolve_quietly(&literal.path, Space::Types)
            && self.reader.program.defs[def].is_class()
        {
            self.expr(&call.receiver);
            let (mut fields, mut values) = Default::default();
            self.object_fields(literal, def, &mut fields, &mut values);
            return self.emit(span, Op::New { class: Type::Named(def, types), fields }, values);
        }
        if self.reader.members.trait_methods.contains(&method)
            && !self.reader.is_prelude(self.scope.module)
        {
            let help = "use an inherent method with a name that no trait of this crate has, or a `#[virtual_method]`";
            return self.refuse(self.span(&call.method), "a method of a trait", help);
        }
        let returns = self.reader.members.diverges.get(&method) != Some(&true);
        call.turbofish.iter().for_each(|list| self.reader.refuse_constants(&self.scope, list));
        let types = self.arguments(call.turbofish.as_ref().map(listed_types).unwrap_or_default());
        let operands = self.exprs([&*call.receiver].into_iter().chain(&call.args));
        self.emit_call(Op::CallMethod(method, types), &operands, returns, span)
    }

    /// Whether `path` is `Field::new` or its like.
    fn makes_a_field(&self, path: &syn::Path) -> bool {
        path_names(path).split_last().is_some_and(|(last, owner)| {
            last == "new"
                && matches!(
                    self.reader.names.resolve(self.scope.module, owner, Space::Types),
                    Some(Def::Field(_))
                )
        })
    }

    /// Lowers the fields of a literal of `class`, and those of its `base`.
    fn object_fields(
        &mut self,
        literal: &syn::ExprStruct,
        class: tracewright_ir::DefId,
        names: &mut Vec<String>,
        values: &mut Vec<Var>,
    ) {
        if let Some(rest) = &literal.rest {
            self.refuse(self.expr_span(rest), "`..` in an object", "give every field");
        }
        for field in &literal.fields {
            let (name, span, def) = (
                member_name(&field.member),
                self.expr_span(&field.expr),
                &self.reader.program.defs[class],
            );
            let mutable = def.variants[0]
                .fields
                .iter()
                .any(|declared| declared.name == name && declared.changes.is_some());
            let value = match (&field.expr, def.parent()) {
                (Expr::Path(_), None) if name == "base" => continue,
                (Expr::Struct(base), Some(parent)) if name == "base" => {
                    self.object_fields(base, parent, names, values);
                    continue;
                }
                _ if name == "base" => self.refuse(
                    span,
                    "this `base`",
                    "write a literal of the parent class, or `Object::NEW` in a root class",
                ),
                (Expr::Call(new), _)
                    if mutable
                        && new.args.len() == 1
                        && matches!(&*new.func, Expr::Path(p) if self.makes_a_field(&p.path)) =>
                {
                    self.expr(&new.args[0])
                }
                _ if mutable => {
                    self.refuse(span, "a `Field` as a value", "write `Field::new(value)` here")
                }
                (plain, _) => self.expr(plain),
            };
            names.push(name);
            values.push(value);
        }
    }

    pub(super) fn struct_literal(&mut self, literal: &syn::ExprStruct, span: Span) -> Var {
        let resolved = self.contain(|lowering| lowering.resolve(&literal.path, Space::Types));
        let Some(Resolved::Constructor(ty, variant)) = resolved else {
            return if resolved.is_some() {
                self.refuse(span, "this constructor", "name a struct or a variant")
            } else {
                let values = self.exprs(literal.fields.iter().map(|field| &field.expr));
                self.invalid(literal, &values, span)
            };
        };
        let declared =
            if let Type::Named(def, _) = ty { Some(&self.reader.program.defs[def]) } else { None };
        let Some(declared) = declared.filter(|def| !def.is_class()) else {
            return self.construct(ty, variant, Vec::new(), Vec::new(), span);
        };
        let mut fields: Vec<_> =
            literal.fields.iter().map(|field| member_name(&field.member)).collect();
        let omitted = declared.variants[variant].fields.iter().map(|field| field.name.clone());
        let omitted: Vec<_> = omitted.filter(|name| !fields.contains(name)).collect();
        let mut values = self.exprs(literal.fields.iter().map(|field| &field.expr));
        if let Some(rest) = literal.rest.as_ref().map(|rest| self.expr(rest)) {
            values
                .extend(omitted.iter().map(|name| self.emit(span, Op::Get(name.clone()), [rest])));
            fields.extend(omitted);
        }
        self.construct(ty, variant, fields, values, span)
    }
}
