//! Collects a crate's items, and turns its declarations into the IR's.

use crate::load::{SourceModule, is_conditional};
use crate::names::{Def, ModuleId, PRELUDE, Space};
use crate::syntax::{self, Marks, last_name, name};
use crate::types::{Scope, type_arguments};
use crate::{HostFunction, Reader, outside, span_in};
use quote::ToTokens;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use std::rc::Rc;
use syn::{FnArg, Item, Visibility};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::*;

/// The methods that every object has, which hide a class's own.
const OBJECT_METHODS: [&str; 5] = ["gc", "upcast", "is", "cast", "downcast"];

/// A `const`, which becomes an inline function when flow code first uses it.
pub(crate) struct Constant {
    pub name: String,
    pub scope: Scope,
    pub span: Span,
    pub syntax: Rc<(syn::Type, syn::Expr)>,
    pub function: Option<FuncId>,
}

#[derive(Default)]
pub(crate) struct Members {
    pub mutable_fields: FxHashSet<String>,
    pub immutable_fields: FxHashSet<String>,
    /// Some type has a method that looks like `Field::get` or `Field::set`.
    pub mimics_field: bool,
    pub trait_methods: FxHashSet<String>,
    /// For each method name, whether every method of that name returns `!`.
    pub diverges: FxHashMap<String, bool>,
}

/// A function that the toolkit's attributes apply to.
pub(crate) struct FunctionItem<'t> {
    pub id: FuncId,
    pub scope: Scope,
    pub marks: Marks,
    pub public: bool,
    pub signature: &'t syn::Signature,
    pub block: &'t syn::Block,
    pub owner: Option<DefId>,
}

/// The items that need a second look once every name is known.
#[derive(Default)]
pub(crate) struct Items<'t> {
    defs: Vec<(DefId, ModuleId, &'t Item)>,
    impls: Vec<(ModuleId, &'t Path, &'t syn::ItemImpl)>,
    pub functions: Vec<FunctionItem<'t>>,
    pub public_classes: Vec<DefId>,
    /// The code that is not flow code.
    pub others: Vec<&'t dyn ToTokens>,
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

impl Reader {
    /// Says whether the declarations are free of errors.
    pub(crate) fn read(
        &mut self,
        prelude: &SourceModule,
        tree: &SourceModule,
        is_library: bool,
    ) -> bool {
        let mut items = Items::default();
        self.collect(prelude, None, "$".into(), false, &mut items);
        let builtins = [("Gc", Def::Gc), ("Field", Def::Field), ("Object", Def::Object)];
        for (name, def) in
            builtins.into_iter().chain(ArrayKind::ALL.map(|kind| (kind.name(), Def::Array(kind))))
        {
            self.names.define(PRELUDE, name, Space::Types, def, true);
        }
        self.collect(tree, None, String::new(), false, &mut items);
        items.defs.iter().for_each(|&(id, module, item)| self.define_type(id, module, item));
        for (module, path, block) in std::mem::take(&mut items.impls) {
            self.declare_impl(module, path, block, &mut items);
        }
        let sound = self.errors.is_empty() && self.hierarchy_is_finite();
        let broken: Vec<bool> =
            items.functions.iter_mut().map(|item| !self.declare_signature(item)).collect();
        if sound {
            self.check_overrides(&items.functions);
        }
        for (item, broken) in
            items.functions.iter().zip(broken).filter(|(item, _)| !item.marks.native)
        {
            self.lower_function(item, broken);
        }
        self.mark_what_the_host_uses(&items, is_library);
        sound
    }

    pub(crate) fn is_prelude(&self, module: ModuleId) -> bool {
        self.names.modules[module].file == self.names.modules[PRELUDE].file
    }

    fn marks(&mut self, module: ModuleId, attrs: &[syn::Attribute], conditional: bool) -> Marks {
        let file = self.names.modules[module].file;
        let mut marks = Marks::of(attrs).unwrap_or_else(|error| {
            self.errors.push(Diagnostic::new(
                Code::Syntax,
                span_in(file, &error.span()),
                error.to_string(),
            ));
            Marks { flow: true, ..Marks::default() }
        });
        marks.flow |= self.is_prelude(module);
        if let Some(attr) =
            attrs.first().filter(|_| marks.any() && (conditional || is_conditional(attrs)))
        {
            self.errors.push(outside(
                span_in(file, attr),
                "flow code under `#[cfg]`",
                "make the choice inside a `#[native]` function",
            ));
        }
        marks
    }

    fn collect<'t>(
        &mut self,
        source: &'t SourceModule,
        parent: Option<ModuleId>,
        prefix: String,
        conditional: bool,
        items: &mut Items<'t>,
    ) -> ModuleId {
        let module = self.names.add_module(parent, prefix.clone(), source.file);
        for item in &source.items {
            let attrs = match item {
                Item::Fn(syn::ItemFn { attrs, .. }) | Item::Impl(syn::ItemImpl { attrs, .. }) => {
                    &attrs[..]
                }
                Item::Struct(syn::ItemStruct { attrs, .. })
                | Item::Enum(syn::ItemEnum { attrs, .. }) => attrs,
                _ => &[],
            };
            let marks = self.marks(module, attrs, conditional);
            match item {
                Item::Fn(function) if marks.any() => {
                    let id = self.add_function(
                        &prefix,
                        &function.sig,
                        &marks,
                        module,
                        &source.path,
                        None,
                    );
                    self.names.define(
                        module,
                        &name(&function.sig.ident),
                        Space::Values,
                        Def::Function(id),
                        is_public(&function.vis),
                    );
                    let public = matches!(function.vis, Visibility::Public(_));
                    let (signature, block, scope) =
                        (&function.sig, &*function.block, Scope::of(module));
                    items.functions.push(FunctionItem {
                        id,
                        scope,
                        marks,
                        public,
                        signature,
                        block,
                        owner: None,
                    });
                }
                Item::Struct(syn::ItemStruct { ident, vis, .. })
                | Item::Enum(syn::ItemEnum { ident, vis, .. })
                    if marks.any() =>
                {
                    let id = self.add_type(item, ident, marks.class, module, &source.path);
                    self.names.define(
                        module,
                        &name(ident),
                        Space::Types,
                        Def::Type(id),
                        is_public(vis),
                    );
                    if matches!(item, Item::Struct(s) if !matches!(s.fields, syn::Fields::Named(_)))
                    {
                        self.names.define(
                            module,
                            &name(ident),
                            Space::Values,
                            Def::Type(id),
                            is_public(vis),
                        );
                    }
                    items.public_classes.extend(
                        (marks.class && matches!(vis, Visibility::Public(_))).then_some(id),
                    );
                    items.defs.push((id, module, item));
                }
                Item::Impl(block) => items.impls.push((module, &source.path, block)),
                _ => {
                    self.add_plain_item(module, item);
                    items.others.push(item);
                }
            }
        }
        for child in &source.children {
            let prefix =
                format!("{}{}::", if self.is_prelude(module) { "$" } else { &prefix }, child.name);
            let id =
                self.collect(child, Some(module), prefix, conditional || child.conditional, items);
            // The prelude's modules are named after types, which they must not hide.
            if !self.is_prelude(module) {
                self.names.define(module, &child.name, Space::Types, Def::Module(id), child.public);
            }
        }
        module
    }

    /// Enters an item that has none of the toolkit's attributes.
    pub(crate) fn add_plain_item(&mut self, module: ModuleId, item: &Item) {
        let file = self.names.modules[module].file;
        let (ident, visibility, space, def) = match item {
            Item::Use(import) if is_conditional(&import.attrs) => return,
            Item::Use(import) => {
                return self.names.import(module, &import.tree, Vec::new(), is_public(&import.vis));
            }
            Item::Const(constant) => {
                let prefix = self.names.modules[module].prefix.clone();
                let def = self.add_constant(
                    &prefix,
                    Scope::of(module),
                    &constant.ident,
                    &constant.ty,
                    &constant.expr,
                );
                (
                    &constant.ident,
                    &constant.vis,
                    Space::Values,
                    (!is_conditional(&constant.attrs)).then_some(def),
                )
            }
            Item::Type(alias) => {
                let def = (!is_conditional(&alias.attrs))
                    .then(|| Def::Alias(Rc::new(alias.clone()), module));
                (&alias.ident, &alias.vis, Space::Types, def)
            }
            Item::Trait(declared) => {
                let methods = declared.items.iter().filter_map(|item| {
                    if let syn::TraitItem::Fn(f) = item { Some(f) } else { None }
                });
                self.members.trait_methods.extend(methods.map(|method| name(&method.sig.ident)));
                (&declared.ident, &declared.vis, Space::Types, None)
            }
            Item::Fn(function) => (&function.sig.ident, &function.vis, Space::Values, None),
            Item::Static(global) => {
                (&global.ident, &global.vis, Space::Values, Some(Def::External))
            }
            Item::Struct(syn::ItemStruct { ident, vis, fields, .. }) => {
                if !matches!(fields, syn::Fields::Named(_)) {
                    self.names.define(
                        module,
                        &name(ident),
                        Space::Values,
                        Def::Foreign(span_in(file, ident)),
                        is_public(vis),
                    );
                }
                (ident, vis, Space::Types, None)
            }
            Item::Enum(syn::ItemEnum { ident, vis, .. })
            | Item::Union(syn::ItemUnion { ident, vis, .. }) => (ident, vis, Space::Types, None),
            _ => return,
        };
        let def = def.unwrap_or(Def::Foreign(span_in(file, ident)));
        self.names.define(module, &name(ident), space, def, is_public(visibility));
    }

    fn add_constant(
        &mut self,
        prefix: &str,
        scope: Scope,
        ident: &syn::Ident,
        ty: &syn::Type,
        expr: &syn::Expr,
    ) -> Def {
        let (name, span) = (format!("{prefix}{}", name(ident)), self.span(&scope, ident));
        self.constants.push(Constant {
            name,
            scope,
            span,
            syntax: Rc::new((ty.clone(), expr.clone())),
            function: None,
        });
        Def::Constant(self.constants.len() - 1)
    }

    fn add_function(
        &mut self,
        prefix: &str,
        signature: &syn::Signature,
        marks: &Marks,
        module: ModuleId,
        path: &Path,
        enclosing: Option<&syn::Generics>,
    ) -> FuncId {
        let inline = self.is_prelude(module);
        let flags = FuncFlags {
            inline,
            elidable: marks.elidable,
            opaque: marks.opaque,
            ..FuncFlags::default()
        };
        let (name, span) = (
            format!("{prefix}{}", name(&signature.ident)),
            self.span(&Scope::of(module), &signature.ident),
        );
        let id = self.program.functions.push(Function { name, flags, span, ..Function::default() });
        if inline {
            self.builtins.insert(self.program.functions[id].name.clone(), id);
        } else if marks.any() {
            let (key, has_shim) =
                (syntax::key(path, &signature.ident), syntax::has_shim(signature, enclosing));
            self.host.functions.insert(
                id,
                HostFunction { key, has_shim, is_portal: marks.portal.is_some(), virtual_in: None },
            );
        }
        id
    }

    fn add_type(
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

    fn define_type(&mut self, id: DefId, module: ModuleId, item: &Item) {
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
        let derives_eq = derives
            .map(|attr| attr.to_token_stream().to_string())
            .any(|text| text.contains("PartialEq"));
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
            let inner = match &field.ty {
                syn::Type::Path(ty)
                    if is_class && matches!(self.type_def(scope, &ty.path), Some(Def::Field)) =>
                {
                    ty.path.segments.last().and_then(|last| type_arguments(&last.arguments).pop())
                }
                _ => None,
            };
            let (ty, mutable) = (self.ty(scope, inner.unwrap_or(&field.ty)), inner.is_some());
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
            let names = if mutable {
                &mut self.members.mutable_fields
            } else {
                &mut self.members.immutable_fields
            };
            names.insert(name.clone());
            fields.push(Field { name, ty, mutable, span });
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

    fn hierarchy_is_finite(&mut self) -> bool {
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

    fn declare_impl<'t>(
        &mut self,
        module: ModuleId,
        path: &Path,
        block: &'t syn::ItemImpl,
        items: &mut Items<'t>,
    ) {
        let outer = self.marks(module, &block.attrs, false);
        let mut scope = Scope::of(module);
        let before = self.errors.len();
        self.add_generics(&mut scope, &block.generics);
        let self_type = self.type_or_class(&scope, &block.self_ty);
        let owner = if let Type::Named(owner, _) = self_type { Some(owner) } else { None };
        let span = self.span(&scope, &block.self_ty);
        if !outer.any() {
            self.errors.truncate(before);
            items.others.push(block);
        } else if block.trait_.is_some() || (owner.is_none() && self.errors.len() == before) {
            self.errors.push(outside(
                span,
                "a trait",
                "write inherent methods of a flow type, or a `#[virtual_method]` of a class",
            ));
        }
        let Some(owner) = owner else { return };
        if let Some((implemented, _)) = &block.trait_ {
            match last_name(implemented).as_str() {
                "PartialEq" => self.program.defs[owner].flags.incomparable = true,
                "Drop" => self.errors.push(outside(
                    span,
                    "`Drop`",
                    "implement it for the type of a `#[native]` field",
                )),
                _ => {}
            }
            return;
        }
        let count = scope.type_params.len();
        let inherited =
            (count, self_type == Type::Named(owner, (0..count).map(Type::Param).collect()));
        scope.self_type = Some(self_type);
        let prefix = format!("{}::", self.program.defs[owner].name);
        for item in &block.items {
            let (ident, def) = match item {
                syn::ImplItem::Const(c) => {
                    (&c.ident, self.add_constant(&prefix, scope.clone(), &c.ident, &c.ty, &c.expr))
                }
                syn::ImplItem::Fn(method) => {
                    let mut marks = self.marks(
                        module,
                        &method.attrs,
                        outer.any() && is_conditional(&method.attrs),
                    );
                    if marks.any() && !outer.any() {
                        let span = self.span(&scope, &method.sig.ident);
                        self.errors.push(outside(
                            span,
                            "an attribute on a method alone",
                            "put `#[flow]` on the `impl` block",
                        ));
                    }
                    (marks.flow, marks.native) = (outer.any(), marks.native || outer.native);
                    let id = self.add_function(
                        &prefix,
                        &method.sig,
                        &marks,
                        module,
                        path,
                        Some(&block.generics),
                    );
                    self.inherited_params.insert(id, inherited);
                    let (signature, public) =
                        (&method.sig, matches!(method.vis, Visibility::Public(_)));
                    if outer.any() {
                        let (scope, owner) = (scope.clone(), Some(owner));
                        items.functions.push(FunctionItem {
                            id,
                            scope,
                            marks,
                            public,
                            signature,
                            block: &method.block,
                            owner,
                        });
                    }
                    (&method.sig.ident, Def::Function(id))
                }
                _ => continue,
            };
            self.names.associated.entry(owner).or_default().insert(name(ident), def);
        }
    }

    /// Says whether the signature is free of errors.
    fn declare_signature(&mut self, item: &mut FunctionItem) -> bool {
        let (signature, before) = (item.signature, self.errors.len());
        self.add_generics(&mut item.scope, &signature.generics);
        let (scope, span) = (&item.scope, self.program.functions[item.id].span);
        if signature.asyncness.is_some()
            || signature.abi.is_some()
            || signature.constness.is_some()
            || !matches!(signature.safety, syn::Safety::Default)
        {
            self.errors.push(outside(
                span,
                "an `async`, `const`, `unsafe` or `extern` function",
                "make it a plain `fn`",
            ));
        }
        let mut has_vm = false;
        let params = signature.inputs.iter().map(|input| match input {
            FnArg::Typed(syn::PatType { ty, .. }) | FnArg::Receiver(syn::Receiver { kind: syn::ReceiverKind::Typed(_, ty), .. }) => {
                let lowered = self.ty(scope, ty);
                // `Io` is the same type to flow code, but it gives a native no way to write the heap.
                let is_io = matches!(&**ty, syn::Type::Reference(to) if matches!(&*to.elem, syn::Type::Path(named)
                    if matches!(self.type_def(scope, &named.path), Some(Def::Alias(_, PRELUDE)))));
                lowered.walk(&mut |part| has_vm |= !is_io && matches!(part, Type::Named(def, _) if self.program.defs[*def].name == "$Vm"));
                Declared { ty: lowered, span: self.span(scope, ty) }
            }
            FnArg::Receiver(receiver) => {
                let span = self.span(scope, receiver);
                if let syn::ReceiverKind::Reference(_, _, Some(_)) = receiver.kind {
                    self.errors.push(outside(span, "`&mut self`", "return the new value, or keep what changes in a `Field` of a class"));
                }
                Declared { ty: scope.self_type.clone().unwrap_or_default(), span }
            }
        });
        let params: Vec<_> = params.collect();
        let result_span = if let syn::ReturnType::Type(_, ty) = &signature.output {
            self.span(scope, ty)
        } else {
            span
        };
        let result = Declared { ty: self.result_type(scope, &signature.output), span: result_span };
        if item.marks.native && self.host.functions.get(&item.id).is_some_and(|host| !host.has_shim)
        {
            let help =
                "a native takes and returns plain flow types; it may borrow a whole argument";
            self.errors.push(outside(
                span,
                "a native that is generic, takes a function or returns a borrow",
                help,
            ));
        }
        if signature.receiver().is_some() {
            let method = name(&signature.ident);
            self.members.mimics_field |= [("get", 1), ("set", 3)]
                .contains(&(&method, params.len()))
                && !self.is_prelude(scope.module);
            *self.members.diverges.entry(method).or_insert(true) &= result.ty == Type::Never;
        }
        let sound = self.errors.len() == before;
        let function = &mut self.program.functions[item.id];
        function.flags.generic = signature.inputs.iter().any(
            |input| matches!(input, FnArg::Typed(t) if matches!(*t.ty, syn::Type::ImplTrait(_))),
        );
        (function.type_params, function.params, function.result) =
            (scope.type_params.clone(), params, result);
        function.body = if sound { Body::Native { has_vm } } else { Body::Broken(Vec::new()) };
        sound
    }

    /// The IR dispatches every method of a class, so rustc's reading must do so too.
    fn check_overrides(&mut self, functions: &[FunctionItem]) {
        let by_id: FxHashMap<FuncId, &FunctionItem> =
            functions.iter().map(|item| (item.id, item)).collect();
        let mut errors = Vec::new();
        for item in
            functions.iter().filter(|item| item.marks.virtual_method || item.marks.portal.is_some())
        {
            let span = self.program.functions[item.id].span;
            let class = item.owner.filter(|&owner| self.program.defs[owner].is_class());
            match self.host.functions.get_mut(&item.id) {
                Some(host) if host.is_portal && item.owner.is_some() => {
                    errors.push(outside(span, "a portal as a method", "make it a free function"))
                }
                Some(host) if host.is_portal => {}
                Some(host)
                    if host.has_shim && class.is_some() && item.signature.receiver().is_some() =>
                {
                    host.virtual_in = class
                }
                _ => errors.push(outside(
                    span,
                    "this virtual method",
                    "a `#[virtual_method]` takes `&self` of a class, and is not generic",
                )),
            }
        }
        for (&class, members) in
            self.names.associated.iter().filter(|(class, _)| self.program.defs[**class].is_class())
        {
            for (name, def) in members {
                let Def::Function(id) = *def else { continue };
                let function = &self.program.functions[id];
                if OBJECT_METHODS.contains(&name.as_str()) {
                    errors.push(outside(
                        function.span,
                        &format!("a method called `{name}`"),
                        "every object has one already: rename it",
                    ));
                }
                let hidden = self.program.ancestors(class).skip(1).find_map(|parent| {
                    match self.names.associated.get(&parent)?.get(name)? {
                        Def::Function(hidden) => {
                            by_id.get(hidden).filter(|hidden| hidden.signature.receiver().is_some())
                        }
                        _ => None,
                    }
                });
                let Some(hidden) = hidden else { continue };
                let own = by_id
                    .get(&id)
                    .filter(|own| own.marks.virtual_method && hidden.marks.virtual_method);
                let problem = match own {
                    None => outside(
                        function.span,
                        "hiding an inherited method",
                        "mark both `#[virtual_method]`, or rename one",
                    ),
                    Some(own) if self.shape(own) == self.shape(hidden) => continue,
                    Some(_) => Diagnostic::new(
                        Code::TypeConflict,
                        function.span,
                        "this override's signature is not written as the inherited one is",
                    ),
                };
                errors.push(problem.note_at(
                    self.program.functions[hidden.id].span,
                    "the inherited method is here",
                ));
            }
        }
        self.errors.append(&mut errors);
    }

    /// A method's signature after `self`, both as written and as resolved.
    fn shape(&self, item: &FunctionItem) -> (Vec<String>, Vec<Type>) {
        let written = item.signature.inputs.iter().filter_map(|input| {
            if let FnArg::Typed(t) = input { Some(t.ty.to_token_stream()) } else { None }
        });
        let function = &self.program.functions[item.id];
        let resolved = function
            .params
            .iter()
            .skip(1)
            .chain([&function.result])
            .map(|declared| declared.ty.clone());
        (
            written
                .chain([item.signature.output.to_token_stream()])
                .map(|tokens| tokens.to_string())
                .collect(),
            resolved.collect(),
        )
    }
}

pub(crate) fn member_name(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(ident) => name(ident),
        syn::Member::Unnamed(position) => position.index.to_string(),
    }
}
