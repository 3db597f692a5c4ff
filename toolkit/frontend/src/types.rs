//! Rust types as IR types.
//!
//! `Gc<T>` and `&T` are both a reference to the object, and a reference to any other value stands
//! for the value: nothing can change it while it is borrowed.

use crate::names::{Def, ModuleId, Space};
use crate::syntax::{last_name, name};
use crate::{Reader, outside, span_in};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::{ArrayKind, Type, TypeParam};

const MAX_ALIAS_DEPTH: usize = 32;
const TO_NATIVE: &str = "use it in a `#[native]` function, or in a `#[native]` field of a class";

/// What the names in one item can refer to.
#[derive(Clone)]
pub(crate) struct Scope {
    pub module: ModuleId,
    pub self_type: Option<Type>,
    pub type_params: Vec<TypeParam>,
    alias_depth: usize,
}

impl Scope {
    pub fn of(module: ModuleId) -> Scope {
        Scope { module, self_type: None, type_params: Vec::new(), alias_depth: 0 }
    }
}

pub(crate) fn path_names(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| name(&segment.ident)).collect()
}

pub(crate) fn type_arguments(arguments: &syn::PathArguments) -> Vec<&syn::Type> {
    match arguments {
        syn::PathArguments::AngleBracketed(list) => listed_types(list),
        _ => Vec::new(),
    }
}

pub(crate) fn listed_types(list: &syn::AngleBracketedGenericArguments) -> Vec<&syn::Type> {
    list.args
        .iter()
        .filter_map(|arg| if let syn::GenericArgument::Type(ty) = arg { Some(ty) } else { None })
        .collect()
}

fn substitute(ty: &Type, arguments: &[Type]) -> Type {
    let all = |types: &[Type]| types.iter().map(|ty| substitute(ty, arguments)).collect();
    match ty {
        Type::Param(index) => arguments.get(*index).cloned().unwrap_or_default(),
        Type::Tuple(items) => Type::Tuple(all(items)),
        Type::Named(def, args) => Type::Named(*def, all(args)),
        Type::Array(kind, item) => Type::Array(*kind, substitute(item, arguments).into()),
        other => other.clone(),
    }
}

impl Reader {
    pub(crate) fn span(&self, scope: &Scope, node: &impl syn::spanned::Spanned) -> Span {
        span_in(self.names.modules[scope.module].file, node)
    }

    fn refuse_type(&mut self, span: Span, what: &str, help: &str) -> Type {
        self.errors.push(outside(span, what, help));
        Type::Infer
    }

    /// Nothing in flow Rust has a const parameter.
    pub(crate) fn refuse_constants(
        &mut self,
        scope: &Scope,
        list: &syn::AngleBracketedGenericArguments,
    ) {
        for arg in list.args.iter().filter(|arg| matches!(arg, syn::GenericArgument::Const(_))) {
            self.refuse_type(self.span(scope, arg), "a const argument", "write a type here");
        }
    }

    /// Adds the type parameters of `generics` to `scope`, with the shapes that `Fn` bounds give.
    pub(crate) fn add_generics(&mut self, scope: &mut Scope, generics: &syn::Generics) {
        let params = generics
            .type_params()
            .map(|param| TypeParam { name: name(&param.ident), bound: Type::Infer });
        scope.type_params.extend(params);
        for param in generics.const_params() {
            self.refuse_type(
                self.span(scope, param),
                "a const parameter",
                "pass the value as an argument",
            );
        }
        let inline = generics.type_params().map(|param| (name(&param.ident), &param.bounds));
        let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let clauses = clauses.filter_map(|clause| match clause {
            syn::WherePredicate::Type(syn::PredicateType {
                bounded_ty: syn::Type::Path(ty),
                bounds,
                ..
            }) => Some((last_name(&ty.path), bounds)),
            _ => None,
        });
        for (name, bounds) in inline.chain(clauses) {
            if let Some(shape) = self.function_bound(scope, bounds.iter())
                && let Some(param) = scope.type_params.iter_mut().find(|param| param.name == name)
            {
                param.bound = shape;
            }
        }
    }

    fn function_bound<'t>(
        &mut self,
        scope: &Scope,
        mut bounds: impl Iterator<Item = &'t syn::TypeParamBound>,
    ) -> Option<Type> {
        bounds.find_map(|bound| {
            let syn::TypeParamBound::Trait(bound) = bound else { return None };
            let syn::PathArguments::Parenthesized(shape) = &bound.path.segments.last()?.arguments
            else {
                return None;
            };
            Some(self.function_type(scope, shape.inputs.iter(), &shape.output))
        })
    }

    fn function_type<'t>(
        &mut self,
        scope: &Scope,
        params: impl Iterator<Item = &'t syn::NamedArg>,
        result: &syn::ReturnType,
    ) -> Type {
        let params = params.map(|param| self.ty(scope, &param.ty)).collect();
        Type::Func(params, self.result_type(scope, result).into())
    }

    pub(crate) fn result_type(&mut self, scope: &Scope, result: &syn::ReturnType) -> Type {
        match result {
            syn::ReturnType::Default => Type::UNIT,
            syn::ReturnType::Type(_, ty) if matches!(**ty, syn::Type::ImplTrait(_)) => self
                .refuse_type(
                    self.span(scope, ty),
                    "returning a closure",
                    "a closure must not escape: return an enum or an object",
                ),
            syn::ReturnType::Type(_, ty) => self.ty(scope, ty),
        }
    }

    /// The type of a value.
    pub(crate) fn ty(&mut self, scope: &Scope, ty: &syn::Type) -> Type {
        let lowered = self.type_or_class(scope, ty);
        if let (syn::Type::Path(path), Type::Named(def, _)) = (ty, &lowered)
            && self.program.defs[*def].is_class()
            && (path.path.is_ident("Self")
                || matches!(self.type_def(scope, &path.path), Some(Def::Type(_))))
        {
            let help = format!("objects live on the heap: write `Gc<{}>`", last_name(&path.path));
            self.refuse_type(self.span(scope, ty), "an object as a plain value", &help);
        }
        lowered
    }

    pub(crate) fn type_def(&self, scope: &Scope, path: &syn::Path) -> Option<Def> {
        self.names.resolve(scope.module, &path_names(path), Space::Types)
    }

    /// The type of a value, or a class.
    pub(crate) fn type_or_class(&mut self, scope: &Scope, ty: &syn::Type) -> Type {
        let span = self.span(scope, ty);
        match ty {
            syn::Type::Path(path) if path.qself.is_none() => {
                self.type_path(scope, &path.path, span)
            }
            syn::Type::Paren(inner) => self.type_or_class(scope, &inner.elem),
            syn::Type::Infer(_) => Type::Infer,
            syn::Type::Never(_) => Type::Never,
            syn::Type::Tuple(tuple) => {
                Type::Tuple(tuple.elems.iter().map(|item| self.ty(scope, item)).collect())
            }
            syn::Type::Reference(reference) => {
                match (self.type_or_class(scope, &reference.elem), reference.mutability) {
                    (target, None)
                    | (target @ (Type::Array(ArrayKind::Registers, _) | Type::Infer), _) => target,
                    _ => self.refuse_type(
                        span,
                        "`&mut` of anything but `Registers`",
                        "return the new value, or keep it in a `Field` of an object",
                    ),
                }
            }
            syn::Type::FnPtr(_) if scope.alias_depth > 0 => {
                self.refuse_type(span, "an alias of a function type", "write the type out")
            }
            syn::Type::FnPtr(pointer) => {
                self.function_type(scope, pointer.inputs.iter(), &pointer.output)
            }
            syn::Type::ImplTrait(bounds) => {
                match self.function_bound(scope, bounds.bounds.iter()) {
                    Some(function) => function,
                    None => self.refuse_type(
                        span,
                        "`impl` of a trait other than `Fn`",
                        "use a type parameter, an enum or a class",
                    ),
                }
            }
            syn::Type::Array(_) | syn::Type::Slice(_) => {
                self.refuse_type(span, "a Rust array or slice", "use `Array<T>` or `Frozen<T>`")
            }
            syn::Type::TraitObject(_) => self.refuse_type(
                span,
                "a trait object",
                "use a `#[class]` hierarchy with `#[virtual_method]`",
            ),
            _ => self.refuse_type(span, "this type", TO_NATIVE),
        }
    }

    pub(crate) fn type_path(&mut self, scope: &Scope, path: &syn::Path, span: Span) -> Type {
        let written = path_names(path).join("::");
        if let Some(index) = scope.type_params.iter().rposition(|param| param.name == written) {
            return Type::Param(index);
        } else if let Some(own) = scope.self_type.as_ref().filter(|_| written == "Self") {
            return own.clone();
        }
        let def = self.type_def(scope, path);
        if let Some(Def::External | Def::Foreign(_)) | None = def {
            self.not_flow_code(scope, def, &written, span, "type");
            return Type::Infer;
        }
        let arguments =
            path.segments.last().map(|last| type_arguments(&last.arguments)).unwrap_or_default();
        if let Some(syn::PathArguments::AngleBracketed(list)) =
            path.segments.last().map(|last| &last.arguments)
        {
            self.refuse_constants(scope, list);
        }
        let is_gc = matches!(def, Some(Def::Gc));
        let arguments = arguments
            .into_iter()
            .map(|ty| if is_gc { self.type_or_class(scope, ty) } else { self.ty(scope, ty) });
        let mut arguments: Vec<Type> = arguments.collect();
        match def {
            Some(Def::Scalar(scalar)) => scalar.into(),
            Some(Def::Str) => Type::Str,
            Some(Def::Type(def)) => Type::Named(def, arguments),
            Some(Def::Array(kind)) => Type::Array(kind, arguments.pop().unwrap_or_default().into()),
            Some(Def::Gc) => match arguments.pop().unwrap_or_default() {
                Type::Named(def, args) if self.program.defs[def].is_class() => {
                    Type::Named(def, args)
                }
                open @ (Type::Param(_) | Type::Infer) => open,
                _ => self.refuse_type(
                    span,
                    "`Gc` of something that is not a class",
                    "mark the struct `#[class]`",
                ),
            },
            Some(Def::Alias(..)) if scope.alias_depth > MAX_ALIAS_DEPTH => {
                self.errors.push(Diagnostic::new(
                    Code::InfiniteType,
                    span,
                    "this type alias contains itself",
                ));
                Type::Infer
            }
            Some(Def::Alias(alias, module)) => {
                // Once a cycle is reported, following its other branches would take forever.
                if self.errors.last().is_some_and(|error| error.code == Code::InfiniteType) {
                    return Type::Infer;
                }
                let mut inner = Scope { alias_depth: scope.alias_depth + 1, ..Scope::of(module) };
                self.add_generics(&mut inner, &alias.generics);
                let defaults = alias
                    .generics
                    .type_params()
                    .skip(arguments.len())
                    .map_while(|p| p.default.as_ref());
                arguments.extend(defaults.map(|default| self.ty(&inner, &default.1)));
                substitute(&self.type_or_class(&inner, &alias.ty), &arguments)
            }
            Some(Def::Field(_)) => self.refuse_type(
                span,
                "`Field` here",
                "only a field of a class can be a `Field`; use `get` and `set` on it",
            ),
            _ => self.refuse_type(
                span,
                &format!("`{written}` as a type"),
                "use a class that extends it, or another flow type",
            ),
        }
    }

    /// Reports a path that leads to nothing that flow code may use.
    pub(crate) fn not_flow_code(
        &mut self,
        scope: &Scope,
        def: Option<Def>,
        written: &str,
        span: Span,
        what: &str,
    ) {
        let container = [
            "Vec", "String", "Box", "HashMap", "BTreeMap", "HashSet", "VecDeque", "Rc", "Arc",
            "Cell", "RefCell",
        ];
        self.errors.push(match def {
            Some(Def::Foreign(declared)) => {
                let help = match what {
                    "type" => "mark it `#[flow]` or `#[class]`, or keep it in a `#[native]` field of a class",
                    _ => "mark a function `#[flow]` to let the JIT see through it, or `#[native]` to call it as it is",
                };
                let error = Diagnostic::new(Code::NotFlowCode, span, format!("`{written}` is not flow code"));
                error.note_at(declared, "it is defined here").help(help)
            }
            Some(_) if written.split("::").any(|part| container.contains(&part)) => {
                outside(span, &format!("`{written}`"), "use `Array`, `Frozen`, `Gc` or `Field`, or keep it in a `#[native]` field of a class")
            }
            Some(_) => outside(span, &format!("`{written}`"), TO_NATIVE),
            None => Diagnostic::new(Code::UnknownName, span, format!("there is no {what} `{written}`"))
                .suggest(written, self.names.candidates(scope.module)),
        });
    }
}
