//! Collects a crate's items, and turns its declarations into the IR's.

mod data;
mod functions;
mod overrides;

use crate::load::{SourceModule, is_conditional};
use crate::mentions::Mentions;
use crate::names::{Def, ModuleId, PRELUDE, Space};
use crate::syntax::{Marks, last_name, name};
use crate::types::Scope;
use crate::{Reader, outside, span_in};
use quote::ToTokens;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use std::rc::Rc;
use syn::{Item, Visibility};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::{ArrayKind, Changes, DefId, FuncId, Scalar};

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
    pub class_fields: FxHashSet<String>,
    /// Some type has a method that looks like `Field::get` or `Field::set`.
    pub mimics_field: bool,
    pub trait_methods: FxHashSet<String>,
    /// The crate's own `macro_rules!`.
    pub macros: FxHashSet<String>,
    /// The traits that each type derives or implements, by their last names.
    pub traits: FxHashSet<(DefId, String)>,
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
    /// Each with whether its module is under `#[cfg]`.
    impls: Vec<(ModuleId, &'t Path, &'t syn::ItemImpl, bool)>,
    pub functions: Vec<FunctionItem<'t>>,
    pub public_classes: Vec<DefId>,
    /// The code that is not flow code.
    pub others: Vec<&'t dyn ToTokens>,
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
        let builtins =
            [("Gc", Def::Gc), ("Object", Def::Object), ("Value", Def::Scalar(Scalar::Value))];
        let builtins =
            builtins.into_iter().chain(Changes::ALL.map(|how| (how.type_name(), Def::Field(how))));
        for (name, def) in
            builtins.chain(ArrayKind::ALL.map(|kind| (kind.name(), Def::Array(kind))))
        {
            self.names.define(PRELUDE, name, Space::Types, def, None);
        }
        self.collect(tree, None, String::new(), false, &mut items);
        items.defs.iter().for_each(|&(id, module, item)| self.define_type(id, module, item));
        for (module, path, block, conditional) in std::mem::take(&mut items.impls) {
            self.declare_impl(module, path, block, conditional, &mut items);
        }
        let sound = self.errors.is_empty() && self.hierarchy_is_finite();
        let broken: Vec<bool> =
            items.functions.iter_mut().map(|item| !self.declare_signature(item)).collect();
        if sound {
            self.check_overrides(&items.functions);
            self.check_hidden_fields();
            self.check_trait_clashes(&items.functions);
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
                        self.names.reach(module, &function.vis),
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
                        self.names.reach(module, vis),
                    );
                    if matches!(item, Item::Struct(s) if !matches!(s.fields, syn::Fields::Named(_)))
                    {
                        self.names.define(
                            module,
                            &name(ident),
                            Space::Values,
                            Def::Type(id),
                            self.names.reach(module, vis),
                        );
                    }
                    items.public_classes.extend(
                        (marks.class && matches!(vis, Visibility::Public(_))).then_some(id),
                    );
                    items.defs.push((id, module, item));
                }
                Item::Impl(block) => items.impls.push((module, &source.path, block, conditional)),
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
                // Which items a module under `#[cfg]` stands for is not known here.
                let def = if child.conditional { Def::External } else { Def::Module(id) };
                self.names.define(
                    module,
                    &child.name,
                    Space::Types,
                    def,
                    self.names.reach(module, &child.visibility),
                );
            }
        }
        module
    }

    /// Enters an item that has none of the toolkit's attributes.
    pub(crate) fn add_plain_item(&mut self, module: ModuleId, item: &Item) {
        let file = self.names.modules[module].file;
        let (ident, visibility, space, def) = match item {
            Item::Use(import) if is_conditional(&import.attrs) => {
                return self.names.import_unknown(
                    module,
                    &import.tree,
                    self.names.reach(module, &import.vis),
                );
            }
            Item::Macro(syn::ItemMacro { ident, mac, .. }) => {
                self.names.in_macros.extend(Mentions::of(&mac.tokens).plain);
                match ident {
                    Some(ident) => _ = self.members.macros.insert(name(ident)),
                    None if last_name(&mac.path) == "glue" => {}
                    None => self.names.modules[module].macro_call = Some(span_in(file, &mac.path)),
                }
                return;
            }
            Item::Use(import) => {
                return self.names.import(
                    module,
                    &import.tree,
                    Vec::new(),
                    self.names.reach(module, &import.vis),
                );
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
                        self.names.reach(module, vis),
                    );
                }
                (ident, vis, Space::Types, None)
            }
            Item::Enum(syn::ItemEnum { ident, vis, .. })
            | Item::Mod(syn::ItemMod { ident, vis, .. })
            | Item::Union(syn::ItemUnion { ident, vis, .. }) => (ident, vis, Space::Types, None),
            _ => return,
        };
        let def = def.unwrap_or(Def::Foreign(span_in(file, ident)));
        self.names.define(module, &name(ident), space, def, self.names.reach(module, visibility));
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
}

pub(crate) fn member_name(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(ident) => name(ident),
        syn::Member::Unnamed(position) => position.index.to_string(),
    }
}
