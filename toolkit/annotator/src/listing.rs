//! Shows what was inferred about a function.

use crate::Fact;
use crate::typed::{Annotated, Body, InstanceId};
use crate::types::{PlaceId, Ty, TyId};
use std::fmt::Write;
use tracewright_diagnostics::Sources;
use tracewright_ir::graph::Var;
use tracewright_ir::{DefId, plain_name};

impl Annotated {
    /// The static type of `var`, then what else is known about it.
    pub fn show_var(&self, body: &Body, var: Var) -> String {
        let name = &self.types[body.ty(var)].name;
        match self.show_fact(body.ty(var), body.fact(var)) {
            Some(fact) => format!("{name} = {fact}"),
            None => name.clone(),
        }
    }

    /// What `fact` adds to the type `ty`, if anything.
    pub(crate) fn show_fact(&self, ty: TyId, fact: &Fact) -> Option<String> {
        let info = &self.types[ty];
        let mut choices: Vec<String> = match (fact, &info.ty) {
            (Fact::Const(bits), Ty::Scalar(scalar)) => vec![scalar.show(*bits)],
            (Fact::Object { classes, nullable }, Ty::Object(..)) => {
                let exactly = |&class: &DefId| {
                    format!("exactly {}", plain_name(&self.program.defs[class].name))
                };
                let classes: Vec<String> = classes
                    .as_ref()
                    .map_or(vec![info.name.clone()], |all| all.iter().map(exactly).collect());
                classes.into_iter().chain(nullable.then(|| "null".into())).collect()
            }
            (Fact::Variants { known, open: false }, Ty::Value(def, _))
                if known.len() < info.variants.len() =>
            {
                let variants = &self.program.defs[*def].variants;
                known.iter().filter_map(|known| Some(variants.get(known.0)?.name.clone())).collect()
            }
            _ => return None,
        };
        choices.sort_by_key(|choice| (choice == "null", choice.clone()));
        Some(choices.join(" | ")).filter(|shown| *shown != info.name)
    }

    /// For each specialisation of the function called `name`: its signature, its effects, and the
    /// type of each of its named variables. Nothing if there is no such function.
    pub fn show_types(&self, name: &str, sources: &Sources) -> Option<String> {
        let suffix = format!("::{name}");
        let matching = self
            .instances
            .indices()
            .filter(|&id| self.name(id) == name || self.name(id).ends_with(&suffix));
        let mut listings: Vec<_> = matching.map(|id| self.show_instance(id, sources)).collect();
        listings.sort();
        listings.dedup();
        (!listings.is_empty()).then(|| listings.join("\n"))
    }

    fn show_instance(&self, id: InstanceId, sources: &Sources) -> String {
        let instance = &self.instances[id];
        let params: Vec<_> =
            instance.params.iter().map(|&ty| self.types[ty].name.as_str()).collect();
        let mut text = format!(
            "fn {}({}) -> {}\n",
            self.name(id),
            params.join(", "),
            self.types[instance.result].name
        );
        let effects = &instance.effects;
        let mut notes = Vec::new();
        for (verb, places) in [("reads", &effects.reads), ("writes", &effects.writes)] {
            notes.extend(
                places
                    .ones()
                    .map(|at| format!("{verb} {}", self.types.place_name(PlaceId::new(at)))),
            );
        }
        notes.sort();
        let flags = [
            (!instance.reached, "is not reached"),
            (effects.writes_anything, "may write anything"),
            (effects.calls_native, "calls natives"),
            (effects.runs_guest, "may run guest code"),
            (effects.panics, "may panic"),
        ];
        notes.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned()));
        notes.iter().for_each(|note| _ = writeln!(text, "    // {note}"));
        let Some(body) = &instance.body else { return text };
        let defined = body.graph.blocks.iter().flat_map(|block| block.defs());
        let mut named: Vec<_> =
            defined.filter_map(|var| Some((body.names.get(&var)?, var))).collect();
        named.sort_by_key(|((name, span), _)| (span.start, name));
        let mut lines: Vec<_> = (named.into_iter())
            .map(|((name, span), var)| {
                let line = sources.file(span.file).map_or(0, |file| file.position(span.start).line);
                format!("{line:>5}  {name}: {}\n", self.show_var(body, var))
            })
            .collect();
        lines.dedup();
        text + &lines.concat()
    }
}
