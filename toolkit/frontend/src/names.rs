//! Modules, imports and paths, resolved as rustc resolves them.

use crate::syntax::name;
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use tracewright_diagnostics::Span;
use tracewright_ir::{ArrayKind, Changes, DefId, FuncId, Scalar};

index_vec::define_index_type! {
    pub(crate) struct ModuleId = u32;
}

/// Stands for the `tracewright` crate, and holds what Rust's prelude brings.
pub(crate) const PRELUDE: ModuleId = ModuleId::from_raw_unchecked(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    Types,
    Values,
}

/// What a name stands for.
#[derive(Clone)]
pub(crate) enum Def {
    Module(ModuleId),
    /// A struct, enum or class; among values, a struct's constructor.
    Type(DefId),
    Variant(DefId, usize),
    Function(FuncId),
    Constant(usize),
    Alias(Rc<syn::ItemType>, ModuleId),
    Scalar(Scalar),
    Str,
    Array(ArrayKind),
    Gc,
    Field(Changes),
    Object,
    /// An item of this crate that is not flow code.
    Foreign(Span),
    /// Something from another crate.
    External,
}

#[derive(Clone)]
enum Binding {
    Item(Def),
    Import(Vec<String>),
}

/// The module inside which a name can be seen, unless it can be seen everywhere.
pub(crate) type Reach = Option<ModuleId>;

#[derive(Default)]
pub(crate) struct Module {
    pub parent: Option<ModuleId>,
    /// The start of the names of its items.
    pub prefix: String,
    pub file: u32,
    /// It is a block in a function, which sees the names around it.
    pub is_block: bool,
    /// A call of a macro among its items, which may define more.
    pub macro_call: Option<Span>,
    bindings: FxHashMap<String, Vec<(Option<Space>, Binding, Reach)>>,
    globs: Vec<(Vec<String>, Reach)>,
}

#[derive(Default)]
pub(crate) struct Names {
    pub modules: IndexVec<ModuleId, Module>,
    /// Variants, methods and associated constants.
    pub associated: FxHashMap<DefId, FxHashMap<String, Def>>,
    /// The names in the definitions and calls of macros that stand among items.
    pub in_macros: FxHashSet<String>,
}

/// The lookups under way, which an import that leads back to itself must not repeat.
type Trail = Vec<(ModuleId, String, Space, ModuleId)>;

impl Names {
    pub fn add_module(&mut self, parent: Option<ModuleId>, prefix: String, file: u32) -> ModuleId {
        self.modules.push(Module { parent, prefix, file, ..Module::default() })
    }

    pub fn define(&mut self, module: ModuleId, name: &str, space: Space, def: Def, reach: Reach) {
        self.modules[module].bindings.entry(name.into()).or_default().push((
            Some(space),
            Binding::Item(def),
            reach,
        ));
    }

    pub fn import(
        &mut self,
        module: ModuleId,
        tree: &syn::UseTree,
        mut path: Vec<String>,
        reach: Reach,
    ) {
        let (original, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(name(&step.ident));
                return self.import(module, &step.tree, path, reach);
            }
            syn::UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(module, tree, path.clone(), reach));
            }
            syn::UseTree::Glob(_) => return self.modules[module].globs.push((path, reach)),
            syn::UseTree::Name(plain) => (&plain.ident, None),
            syn::UseTree::Rename(renamed) => (&renamed.ident, Some(name(&renamed.rename))),
        };
        path.extend((original != "self").then(|| name(original)));
        if let Some(alias) = alias.or(path.last().cloned()) {
            self.modules[module].bindings.entry(alias).or_default().push((
                None,
                Binding::Import(path),
                reach,
            ));
        }
    }

    /// How far an item of `module` with this visibility can be seen.
    pub fn reach(&self, module: ModuleId, visibility: &syn::Visibility) -> Reach {
        let path = match visibility {
            syn::Visibility::Public(_) => return None,
            syn::Visibility::Inherited => return Some(module),
            syn::Visibility::Restricted(restricted) => crate::types::path_names(&restricted.path),
        };
        // The path names a module around this one, so its depth is enough to find it.
        let around: Vec<_> = self.enclosing(module).collect();
        let outward = path.iter().fold(0_usize, |outward, step| match step.as_str() {
            "crate" => around.len() - 1,
            "self" => outward,
            "super" => outward + 1,
            _ => outward.saturating_sub(1),
        });
        around.get(outward).copied()
    }

    /// Whether `module` itself defines or imports a value called `name`.
    pub fn has_value(&self, module: ModuleId, name: &str) -> bool {
        self.member(module, name, Space::Values, module, &mut Trail::new()).is_some()
    }

    /// Hides whatever else the names in an import under `#[cfg]` could stand for.
    pub fn import_unknown(&mut self, module: ModuleId, tree: &syn::UseTree, reach: Reach) {
        let ident = match tree {
            syn::UseTree::Path(step) => return self.import_unknown(module, &step.tree, reach),
            syn::UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import_unknown(module, tree, reach));
            }
            syn::UseTree::Glob(_) => return,
            syn::UseTree::Name(plain) => &plain.ident,
            syn::UseTree::Rename(renamed) => &renamed.rename,
        };
        let def = Def::Foreign(crate::span_in(self.modules[module].file, ident));
        for space in [Space::Types, Space::Values] {
            self.define(module, &name(ident), space, def.clone(), reach);
        }
    }

    /// The module and those around it, innermost first.
    fn enclosing(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.modules[module].parent)
    }

    /// What `path` stands for when it is written in `module`.
    pub fn resolve(&self, module: ModuleId, path: &[String], space: Space) -> Option<Def> {
        self.resolve_along(module, path, space, &mut Trail::new())
    }

    fn resolve_along(
        &self,
        module: ModuleId,
        path: &[String],
        space: Space,
        trail: &mut Trail,
    ) -> Option<Def> {
        let space_at = |at: usize| if at + 1 == path.len() { space } else { Space::Types };
        let named = self.enclosing(module).find(|&module| !self.modules[module].is_block)?;
        let mut def = match path.first()?.as_str() {
            "crate" => Def::Module(self.enclosing(module).last()?),
            "self" => Def::Module(named),
            "super" => Def::Module(self.modules[named].parent?),
            first => {
                let mut scopes =
                    self.enclosing(module).take_while(|&scope| scope != named).chain([named]);
                let local =
                    scopes.find_map(|scope| self.member(scope, first, space_at(0), module, trail));
                let in_prelude = self.enclosing(module).last() == Some(PRELUDE);
                local.or_else(|| self.global(first, space_at(0), in_prelude, path.len() > 1))?
            }
        };
        for (at, segment) in path.iter().enumerate().skip(1) {
            def = match def {
                Def::Module(PRELUDE) if segment == "prelude" => def,
                Def::Module(inner) if segment == "super" => {
                    Def::Module(self.modules[inner].parent?)
                }
                Def::Module(PRELUDE) => self
                    .member(PRELUDE, segment, space_at(at), module, trail)
                    .unwrap_or(Def::External),
                Def::Module(inner) => self.member(inner, segment, space_at(at), inner, trail)?,
                Def::Type(owner) => self.associated.get(&owner)?.get(segment)?.clone(),
                Def::External | Def::Foreign(_) => def,
                _ => return None,
            };
        }
        Some(def)
    }

    /// A name that needs no import.
    fn global(&self, name: &str, space: Space, in_prelude: bool, has_more: bool) -> Option<Def> {
        match (name, Scalar::parse(name)) {
            ("tracewright", _) => Some(Def::Module(PRELUDE)),
            (_, Some(scalar)) if space == Space::Types => Some(Def::Scalar(scalar)),
            ("str", _) if space == Space::Types => Some(Def::Str),
            ("Option" | "Some" | "None" | "Result" | "Ok" | "Err", _) => {
                self.resolve(PRELUDE, &["self".into(), name.into()], space)
            }
            _ if in_prelude => self.member(PRELUDE, name, space, PRELUDE, &mut Trail::new()),
            ("Vec" | "String" | "Box" | "Default" | "f32" | "i128" | "u128" | "drop", _) => {
                Some(Def::External)
            }
            _ => (has_more && name.starts_with(char::is_lowercase)).then_some(Def::External),
        }
    }

    /// What `name` stands for in `module`, as far as `viewer` may see it.
    fn member(
        &self,
        module: ModuleId,
        name: &str,
        space: Space,
        viewer: ModuleId,
        trail: &mut Trail,
    ) -> Option<Def> {
        if trail
            .iter()
            .any(|step| (step.0, step.2, step.3) == (module, space, viewer) && step.1 == name)
        {
            return None;
        }
        let depth = trail.len();
        trail.push((module, name.into(), space, viewer));
        let data = &self.modules[module];
        let sees = |reach: Reach| {
            reach.is_none_or(|reach| self.enclosing(viewer).any(|around| around == reach))
        };
        let bindings = data.bindings.get(name).into_iter().flatten();
        let mut bindings = bindings.filter(|binding| binding.0.is_none_or(|own| own == space));
        let explicit = bindings.find_map(|(_, binding, reach)| match binding {
            Binding::Item(def) => Some((def.clone(), *reach)),
            Binding::Import(path) => {
                Some((self.resolve_along(module, path, space, trail)?, *reach))
            }
        });
        let found = match explicit {
            // Even a name that the viewer can't see hides what the globs bring.
            Some((def, reach)) => sees(reach).then_some(def),
            None => {
                // A glob passes on only what both its module and the viewer can see.
                let mut around = self.enclosing(module);
                let both = around.find(|&around| sees(Some(around))).unwrap_or(module);
                let mut globs = data.globs.iter().filter(|glob| sees(glob.1));
                let found = globs.find_map(|(path, _)| {
                    match self.resolve_along(module, path, Space::Types, trail)? {
                        Def::Module(inner) => self.member(inner, name, space, both, trail),
                        Def::Type(owner) => self
                            .associated
                            .get(&owner)?
                            .get(name)
                            .filter(|def| matches!(def, Def::Variant(..)))
                            .cloned(),
                        _ => None,
                    }
                });
                // A macro may define a constant here that hides the one from the glob.
                let may_be_hidden =
                    matches!(found, Some(Def::Constant(_))) && self.in_macros.contains(name);
                data.macro_call.filter(|_| may_be_hidden).map(Def::Foreign).or(found)
            }
        };
        // A lookup that failed stays on the trail: trying it again would fail again.
        if found.is_some() {
            trail.truncate(depth);
        }
        found
    }

    /// Names that a misspelt one in `module` may have meant.
    pub fn candidates(&self, module: ModuleId) -> impl Iterator<Item = &str> {
        let scopes = self.enclosing(module).chain([PRELUDE]);
        scopes.flat_map(|scope| self.modules[scope].bindings.keys().map(String::as_str))
    }
}
