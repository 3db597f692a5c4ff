//! Refuses members that rustc and the annotator would look up differently.

use super::FunctionItem;
use crate::names::Def;
use crate::syntax::name;
use crate::{Reader, outside};
use quote::ToTokens;
use rustc_hash::FxHashMap;
use syn::FnArg;
use tracewright_diagnostics::{Code, Diagnostic};
use tracewright_ir::{DefId, FuncId, Type};

/// The methods that every object has, which hide a class's own.
const OBJECT_METHODS: [&str; 5] = ["gc", "upcast", "is", "cast", "downcast"];

/// What every `Gc` has from its traits. rustc finds these before the methods of the class.
const REFERENCE_METHODS: [&str; 6] = ["clone", "clone_from", "to_owned", "eq", "ne", "deref"];

/// Methods that rustc can find before an inherent one, which takes `self` in another way. Each
/// comes with the trait that a type needs for it, if it needs one.
const TRAIT_METHODS: [(Option<&str>, &[&str]); 6] = [
    (None, &["into", "try_into"]),
    (Some("Clone"), &["clone", "to_owned"]),
    (Some("PartialEq"), &["eq", "ne"]),
    (Some("PartialOrd"), &["lt", "le", "gt", "ge", "partial_cmp"]),
    (Some("Ord"), &["cmp", "min", "max", "clamp"]),
    (Some("Display"), &["to_string"]),
];

impl Reader {
    pub(super) fn check_trait_clashes(&mut self, functions: &[FunctionItem]) {
        for item in functions.iter().filter(|item| item.signature.receiver().is_some()) {
            let Some(owner) = item.owner else { continue };
            let method = name(&item.signature.ident);
            let has = |needed: &str| self.members.traits.contains(&(owner, needed.into()));
            let of_reference =
                self.program.defs[owner].is_class() && REFERENCE_METHODS.contains(&&*method);
            if of_reference
                || TRAIT_METHODS
                    .iter()
                    .any(|(needed, names)| names.contains(&&*method) && needed.is_none_or(has))
            {
                self.errors.push(outside(
                    self.program.functions[item.id].span,
                    &format!("a method called `{method}`"),
                    "rustc may call a standard trait's method of this name instead: rename it",
                ));
            }
        }
    }

    /// A class test narrows an object's type for the annotator and not for rustc, so a field's name
    /// must mean the same in a class and in its subclasses.
    pub(super) fn check_hidden_fields(&mut self) {
        let program = &self.program;
        let fields = |class: DefId| &program.defs[class].variants[0].fields;
        for class in program.defs.indices().filter(|&def| program.defs[def].is_class()) {
            for field in fields(class) {
                let mut inherited = program.ancestors(class).skip(1).flat_map(fields);
                if let Some(hidden) = inherited.find(|other| other.name == field.name) {
                    let error = outside(field.span, "hiding an inherited field", "rename one");
                    self.errors.push(error.note_at(hidden.span, "the inherited field is here"));
                }
            }
        }
    }

    /// The IR dispatches every method of a class, so rustc's reading must do so too.
    pub(super) fn check_overrides(&mut self, functions: &[FunctionItem]) {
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
