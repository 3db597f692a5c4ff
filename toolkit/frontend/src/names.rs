//! Modules, imports and paths, resolved as rustc resolves them.

use crate::syntax::name;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use tracewright_diagnostics::Span;
use tracewright_ir::{ArrayKind, DefId, FuncId, Scalar};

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
    Field,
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

#[derive(Default)]
pub(crate) struct Module {
    pub parent: Option<ModuleId>,
    /// The start of the names of its items.
    pub prefix: String,
    pub file: u32,
    /// It is a block in a function, which sees the names around it.
    pub is_block: bool,
    /// Each with whether it is public.
    bindings: FxHashMap<String, Vec<(Option<Space>, Binding, bool)>>,
    globs: Vec<(Vec<String>, bool)>,
}

#[derive(Default)]
pub(crate) struct Names {
    pub modules: IndexVec<ModuleId, Module>,
    /// Variants, methods and associated constants.
    pub associated: FxHashMap<DefId, FxHashMap<String, Def>>,
}

/// The lookups under way, which an import that leads back to itself must not repeat.
type Trail = Vec<(ModuleId, String, Space)>;

impl Names {
    pub fn add_module(&mut self, parent: Option<ModuleId>, prefix: String, file: u32) -> ModuleId {
        self.modules.push(Module { parent, prefix, file, ..Module::default() })
    }

    pub fn define(&mut self, module: ModuleId, name: &str, space: Space, def: Def, public: bool) {
        self.modules[module].bindings.entry(name.into()).or_default().push((
            Some(space),
            Binding::Item(def),
            public,
        ));
    }

    pub fn import(
        &mut self,
        module: ModuleId,
        tree: &syn::UseTree,
        mut path: Vec<String>,
        public: bool,
    ) {
        let (original, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(name(&step.ident));
                return self.import(module, &step.tree, path, public);
            }
            syn::UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(module, tree, path.clone(), public));
            }
            syn::UseTree::Glob(_) => return self.modules[module].globs.push((path, public)),
            syn::UseTree::Name(plain) => (&plain.ident, None),
            syn::UseTree::Rename(renamed) => (&renamed.ident, Some(name(&renamed.rename))),
        };
        path.extend((original != "self").then(|| name(original)));
        if let Some(alias) = alias.or(path.last().cloned()) {
            self.modules[module].bindings.entry(alias).or_default().push((
                None,
                Binding::Import(path),
                public,
            ));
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
        if trail.iter().any(|step| step.0 == module && step.1 == name && step.2 == space) {
            return None;
        }
        let depth = trail.len();
        trail.push((module, name.into(), space));
        let data = &self.modules[module];
        let sees_private = self.enclosing(viewer).any(|around| around == module);
        let bindings = data.bindings.get(name).into_iter().flatten();
        let mut bindings = bindings.filter(|binding| {
            binding.0.is_none_or(|own| own == space) && (binding.2 || sees_private)
        });
        let explicit = bindings.find_map(|(_, binding, _)| match binding {
            Binding::Item(def) => Some(def.clone()),
            Binding::Import(path) => self.resolve_along(module, path, space, trail),
        });
        let mut globs = data.globs.iter().filter(|glob| glob.1 || sees_private);
        let found = explicit.or_else(|| {
            globs.find_map(|(path, _)| {
                match self.resolve_along(module, path, Space::Types, trail)? {
                    Def::Module(inner) => self.member(inner, name, space, module, trail),
                    Def::Type(owner) => self
                        .associated
                        .get(&owner)?
                        .get(name)
                        .filter(|def| matches!(def, Def::Variant(..)))
                        .cloned(),
                    _ => None,
                }
            })
        });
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
