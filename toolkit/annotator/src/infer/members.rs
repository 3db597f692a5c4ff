//! Finds fields, variants and methods by name.

use super::cells::Head;
use super::declared::FieldKey;
use super::dispatchers::MANY_OVERRIDES;
use super::{Inference, Site};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use tracewright_ir::{DefId, DefKind, FuncId, Program, Scalar};

pub(super) fn method_table(program: &Program) -> FxHashMap<&str, IndexMap<&str, FuncId>> {
    let mut table: FxHashMap<&str, IndexMap<&str, FuncId>> = FxHashMap::default();
    for (id, function) in program.functions.iter_enumerated() {
        if let Some((owner, name)) = function.name.rsplit_once("::") {
            table.entry(name).or_default().insert(owner, id);
        }
    }
    table
}

/// What a method call runs.
pub(super) enum Method {
    Static(FuncId),
    /// The inherited method first, then the overrides, each after those of its ancestors.
    Virtual(Vec<(DefId, FuncId)>),
}

impl<'a> Inference<'a> {
    /// The fields of a variant, or of a class with those that it inherits first.
    pub(super) fn fields_of(&self, def: DefId, variant: usize) -> Vec<FieldKey> {
        let owners: Vec<_> = self.program.ancestors(def).collect();
        let own = |owner: DefId| {
            let count = self.program.defs[owner].variants[variant].fields.len();
            (0..count).map(move |index| (owner, variant, index))
        };
        owners.into_iter().rev().flat_map(own).collect()
    }

    pub(super) fn find_field(&self, def: DefId, variant: usize, name: &str) -> Option<FieldKey> {
        self.program.ancestors(def).find_map(|owner| {
            let fields = &self.program.defs[owner].variants[variant].fields;
            Some((owner, variant, fields.iter().position(|field| field.name == name)?))
        })
    }

    /// The struct or class whose fields `get` reaches in a value with this head.
    pub(super) fn record(&self, head: Head) -> Option<DefId> {
        match head {
            Head::Object(class) => Some(class),
            Head::Value(def) if self.program.defs[def].kind == DefKind::Struct => Some(def),
            _ => None,
        }
    }

    pub(super) fn find_variant(&self, head: Head, name: &str) -> Option<(DefId, usize)> {
        let Head::Value(def) = head else { return None };
        Some((def, self.program.defs[def].variants.iter().position(|v| v.name == name)?))
    }

    /// The prefixes of the functions that are methods of `head`, nearest first.
    pub(super) fn owners(&self, head: Head) -> Vec<&'a str> {
        let name = |def: DefId| self.program.defs[def].name.as_str();
        match head {
            Head::Object(class) => self.program.ancestors(class).map(name).chain(["$Gc"]).collect(),
            Head::Value(def) => vec![name(def)],
            Head::Scalar(Scalar::Char) => vec!["$char"],
            Head::Scalar(scalar) if scalar.is_int() => {
                let own = [
                    "$i8", "$i16", "$i32", "$i64", "$isize", "$u8", "$u16", "$u32", "$u64",
                    "$usize",
                ];
                own.into_iter().filter(|own| &own[1..] == scalar.name()).chain(["$int"]).collect()
            }
            Head::Int => vec!["$int"],
            Head::Scalar(Scalar::F64) => vec!["$f64"],
            Head::Scalar(Scalar::Bool) => vec!["$bool"],
            Head::Scalar(Scalar::Value) => vec!["$Value"],
            Head::Str => vec!["$str"],
            Head::Array(kind) => vec![["$Array", "$Frozen", "$Registers"][kind as usize]],
            _ => Vec::new(),
        }
    }

    pub(super) fn find_method(&self, site: Site, head: Head, name: &str) -> Option<Method> {
        let definers = self.methods.get(name)?;
        let defined =
            |def: DefId| Some((def, *definers.get(self.program.defs[def].name.as_str())?));
        if let Head::Object(class) = head
            && let Some(inherited) = self.program.ancestors(class).find_map(defined)
        {
            if let Some(&dispatcher) = self.dispatchers.get(&inherited.1)
                && self.hierarchy.family(class).len() > MANY_OVERRIDES
                && self.instances[site.instance].function != dispatcher
            {
                return Some(Method::Static(dispatcher));
            }
            let descendants =
                if definers.len() > 1 { &self.hierarchy.family(class)[1..] } else { &[] };
            let overrides = descendants.iter().filter_map(|&descendant| defined(descendant));
            return Some(Method::Virtual([inherited].into_iter().chain(overrides).collect()));
        }
        self.owners(head)
            .into_iter()
            .find_map(|owner| definers.get(owner))
            .map(|&f| Method::Static(f))
    }
}
