//! Structs, enums and classes.

use super::member_name;
use crate::load::is_conditional;
use crate::mentions::Mentions;
use crate::names::{Def, ModuleId};
use crate::syntax::{self, Marks, name};
use crate::types::{Scope, type_arguments};
use crate::{Reader, outside, span_in};

use std::path::Path;
use syn::Item;
use tracewright_diagnostics::{Code, Diagnostic};
use tracewright_ir::{DefFlags, DefId, DefKind, Field, Scalar, Type, TypeDef, Variant};

impl Reader {
    pub(super) fn add_type(
        &mut self,
        item: &Item,
        ident: &syn::Ident,
        is_class: bool,
        module: ModuleId,
        path: &Path,
    ) -> DefId {
        let data = &self.names.modules[module];
        let (name, span) = (format!("{}{}", data.prefix, name(ident)), span_in(data.file, ident));
        let kind = if is_class { DefKind::Class(None) } else { DefKind::Struct };
        let flags = DefFlags { niche: name == "$Option", ..DefFlags::default() };
        let id = self.program.defs.push(TypeDef {
            name,
            kind,
            flags,
            params: Vec::new(),
            variants: Vec::new(),
            span,
        });
        if let Item::Enum(declared) = item {
            let variants = declared
                .variants
                .iter()
                .enumerate()
                .map(|(at, v)| (syntax::name(&v.ident), Def::Variant(id, at)));
            self.names.associated.insert(id, variants.collect());
        }
        if !self.is_prelude(module) {
            self.host.defs.insert(id, syntax::key(path, ident));
        }
        id
    }

    pub(super) fn define_type(&mut self, id: DefId, module: ModuleId, item: &Item) {
        let (Item::Struct(syn::ItemStruct { attrs, generics, .. })
        | Item::Enum(syn::ItemEnum { attrs, generics, .. })) = item
        else {
            return;
        };
        let mut scope = Scope::of(module);
        self.add_generics(&mut scope, generics);
        scope.self_type =
            Some(Type::Named(id, (0..scope.type_params.len()).map(Type::Param).collect()));
        for lifetime in generics.lifetimes() {
            self.errors.push(outside(
                self.span(&scope, lifetime),
                "a type that borrows",
                "hold a `Gc` or a copy",
            ));
        }
        let derives = attrs.iter().filter(|attr| attr.path().is_ident("derive"));
        let derived = derives.flat_map(|attr| Mentions::of(attr).plain);
        self.members.traits.extend(derived.map(|name| (id, name)));
        let derives_eq = self.members.traits.contains(&(id, "PartialEq".into()));
        let (is_class, is_prelude) = (self.program.defs[id].is_class(), self.is_prelude(module));
        let def = &mut self.program.defs[id];
        def.params = scope.type_params.iter().map(|param| param.name.clone()).collect();
        def.flags.incomparable = derives_eq == is_class && !is_prelude;
        self.program.defs[id].variants = match item {
            Item::Enum(declared) if !is_class => {
                let (tag, tags) = syntax::tags(declared).unwrap_or_else(|error| {
                    self.errors.push(Diagnostic::new(
                        Code::OutsideSubset,
                        self.span(&scope, &error.span()),
                        error.to_string(),
                    ));
                    (Scalar::I64, (0..).take(declared.variants.len()).collect())
                });
                self.program.defs[id].kind = DefKind::Enum(tag);
                let variants = declared.variants.iter().zip(tags);
                variants
                    .map(|(v, tag)| Variant {
                        name: name(&v.ident),
                        tag,
                        fields: self.fields(&scope, id, &v.fields),
                    })
                    .collect()
            }
            Item::Struct(declared) => {
                for repr in attrs.iter().filter(|attr| attr.path().is_ident("repr")) {
                    self.errors.push(outside(
                        self.span(&scope, repr),
                        "a `repr` on a struct",
                        "drop it: the attribute imposes `repr(C)`",
                    ));
                }
                vec![Variant {
                    fields: self.fields(&scope, id, &declared.fields),
                    ..Variant::default()
                }]
            }
            _ => {
                self.errors.push(outside(
                    self.program.defs[id].span,
                    "an enum as a class",
                    "mark it `#[flow]`",
                ));
                vec![Variant::default()]
            }
        };
    }

    fn fields(&mut self, scope: &Scope, owner: DefId, declared: &syn::Fields) -> Vec<Field> {
        let is_class = self.program.defs[owner].is_class();
        if is_class {
            self.read_base(scope, owner, declared.iter().next());
        }
        let mut fields = Vec::new();
        for (field, member) in declared.iter().zip(declared.members()).skip(is_class.into()) {
            let span = field
                .ident
                .as_ref()
                .map_or(self.span(scope, &field.ty), |ident| self.span(scope, ident))
                .to(self.span(scope, &field.ty));
            if is_class && Marks::of(&field.attrs).is_ok_and(|marks| marks.native) {
                self.program.defs[owner].flags.payload = true;
                continue;
            } else if self.program.defs[owner].flags.payload {
                self.errors.push(outside(
                    span,
                    "a flow field after a `#[native]` one",
                    "put the `#[native]` fields last",
                ));
            }
            let (changes, inner) = match &field.ty {
                syn::Type::Path(ty)
                    if is_class
                        && let Some(Def::Field(changes)) = self.type_def(scope, &ty.path) =>
                {
                    (
                        Some(changes),
                        ty.path
                            .segments
                            .last()
                            .and_then(|last| type_arguments(&last.arguments).pop()),
                    )
                }
                _ => (None, None),
            };
            let ty = self.ty(scope, inner.unwrap_or(&field.ty));
            let mut holds_function = false;
            ty.walk(&mut |part| holds_function |= matches!(part, Type::Func(..)));
            if holds_function || is_conditional(&field.attrs) {
                let what =
                    if holds_function { "a function in a field" } else { "a field under `#[cfg]`" };
                self.errors.push(outside(
                    span,
                    what,
                    "use an enum, or a class with a `#[virtual_method]`",
                ));
            }
            let name = member_name(&member);
            let names = if changes.is_some() {
                &mut self.members.mutable_fields
            } else {
                &mut self.members.immutable_fields
            };
            names.insert(name.clone());
            self.members.class_fields.extend(is_class.then(|| name.clone()));
            fields.push(Field { name, ty, changes, span });
        }
        fields
    }

    fn read_base(&mut self, scope: &Scope, class: DefId, first: Option<&syn::Field>) {
        let base = first.filter(|field| field.ident.as_ref().is_some_and(|name| name == "base"));
        match base.and_then(|base| {
            if let syn::Type::Path(ty) = &base.ty { self.type_def(scope, &ty.path) } else { None }
        }) {
            Some(Def::Object) => {}
            Some(Def::Type(parent)) => self.program.defs[class].kind = DefKind::Class(Some(parent)),
            _ => self.errors.push(
                Diagnostic::new(
                    Code::Malformed,
                    self.program.defs[class].span,
                    "a class's first field must be `base`",
                )
                .help("write `base: Object`, or name the class that it extends"),
            ),
        }
    }

    pub(super) fn hierarchy_is_finite(&mut self) -> bool {
        let program = &self.program;
        let cyclic = program
            .defs
            .indices()
            .find(|&class| program.ancestors(class).nth(program.defs.len()).is_some());
        let error = cyclic.map(|class| {
            Diagnostic::new(Code::Malformed, program.defs[class].span, "this class extends itself")
        });
        self.errors.extend(error);
        cyclic.is_none()
    }
}
