//! The Rust that joins jitcodes to the crate that rustc compiles.
//!
//! The attribute macros put each item's shim and fingerprints on the type `Items`, under the item's
//! key. The glue gathers the shims, asserts that the fingerprints are the ones that we computed, and
//! gives the macros' output what only a whole-program view has: class ids and method tables.

use crate::layout::Layouts;
use crate::lower::Lowered;
use rustc_hash::FxHashMap;
use std::fmt::Write;
use tracewright_annotator::types::Ty;
use tracewright_frontend::Host;
use tracewright_ir::{fingerprint, short_name};

pub(crate) const GLUE_FILE: &str = "tracewright_glue.rs";
pub(crate) const IMAGE_FILE: &str = "tracewright_image.bin";

/// The files behind `tracewright::library!()`, by their paths in `OUT_DIR`.
pub(crate) fn library() -> impl Iterator<Item = (String, Vec<u8>)> {
    let modules = tracewright_library::MODULES.iter();
    let root =
        modules.clone().map(|(name, _)| format!("pub mod {name} {{ include!(\"{name}.rs\"); }}\n"));
    let files =
        modules.map(|&(name, text)| (name, text.to_owned())).chain([("mod", root.collect())]);
    files.map(|(name, text)| (format!("tracewright_library/{name}.rs"), text.into_bytes()))
}

/// The whole file, around the `items` of a crate of flow Rust.
pub(crate) fn module(items: &str, is_flow_rust: bool, has_jit: bool) -> String {
    let items = if is_flow_rust { items } else { "pub const SHIMS: &[glue::Shim] = &[];\n" };
    // Graphs that rustc has not compiled need Cranelift, JIT or not.
    let engine = if has_jit || !is_flow_rust { "Some(::tracewright::jit::start)" } else { "None" };
    format!(
        r#"#[doc(hidden)]
#[allow(dead_code, missing_docs, non_upper_case_globals, clippy::all)]
pub mod __tracewright {{
use ::tracewright::glue;
pub struct Items;
pub const HAS_JIT: bool = {has_jit};
{items}}}

/// This crate's interpreter, with its jitcodes.
pub static PROGRAM: ::tracewright::Program = ::tracewright::Program {{
    image: include_bytes!("{IMAGE_FILE}"),
    shims: __tracewright::SHIMS,
    engine: {engine},
    has_jit: {has_jit},
}};
"#
    )
}

pub(crate) fn host_items(layouts: &Layouts, host: &Host, lowered: &Lowered) -> String {
    let mut text = String::new();
    type_items(&mut text, layouts, host)
        .and_then(|()| function_items(&mut text, layouts, host, lowered))
        .expect("writing to a string does not fail");
    text
}

fn agreement(text: &mut String, theirs: &str, ours: u64, name: &str) -> std::fmt::Result {
    let message =
        format!("rustc and Tracewright read the types or the layout of `{name}` differently");
    writeln!(text, "const _: () = assert!(Items::{theirs} == {ours:#x}, {message:?});")
}

fn type_items(text: &mut String, layouts: &Layouts, host: &Host) -> std::fmt::Result {
    let annotated = layouts.annotated;
    for (&def, key) in host.defs.iter().filter(|(def, _)| annotated.program.defs[**def].is_class())
    {
        writeln!(
            text,
            "pub const {key}_IDS: ::core::ops::Range<u32> = {:?};",
            annotated.hierarchy.ids(def)
        )?;
    }
    for (ty, info) in annotated.types.infos.iter_enumerated() {
        let (Ty::Value(def, args) | Ty::Object(def, args)) = &info.ty else { continue };
        let Some(key) = host.defs.get(def).filter(|_| args.is_empty()) else { continue };
        let mut parts = vec![layouts[ty].fingerprint];
        if let Ty::Object(..) = info.ty {
            for &id in
                info.places.iter().filter(|&&place| annotated.types.places[place].owner == ty)
            {
                let place = &annotated.types.places[id];
                let held = layouts[place.ty].fingerprint;
                parts.extend([
                    layouts.access(id).offset.into(),
                    place.changes.map_or(held, |how| fingerprint::of(how.type_name(), &[held])),
                ]);
            }
        }
        agreement(text, &format!("{key}_TYPES"), fingerprint::mix(&parts), &info.name)?;
        if let Ty::Value(..) = info.ty
            && layouts.undefined_part(ty).is_none()
        {
            agreement(text, &format!("{key}_SIZE"), layouts[ty].size.into(), &info.name)?;
        }
    }
    Ok(())
}

fn function_items(
    text: &mut String,
    layouts: &Layouts,
    host: &Host,
    lowered: &Lowered,
) -> std::fmt::Result {
    let annotated = layouts.annotated;
    let mut shims = String::new();
    for routine in &lowered.image.routines {
        if let Some(key) = routine.shim.as_ref().filter(|key| !key.starts_with('$')) {
            write!(shims, "Items::{key}, ")?;
            if routine.portal.is_some() {
                agreement(text, &format!("{key}.signature"), routine.signature, &routine.name)?;
            }
        }
    }
    // A function that is always inlined needs no shim, but its signature must agree all the same.
    for (id, instance) in annotated.instances.iter_enumerated().filter(|(_, it)| it.reached) {
        if let Some(own) = host.functions.get(&instance.function).filter(|own| own.has_shim) {
            let ours = layouts.signature(&instance.params, instance.result);
            agreement(text, &format!("{}.signature", own.key), ours, annotated.name(id))?;
        }
    }
    writeln!(text, "pub const SHIMS: &[glue::Shim] = &[{shims}];")?;
    let mut methods = FxHashMap::default();
    for (id, function) in &host.functions {
        if function.is_portal {
            let routine = lowered.portals.get(id).map(|routine| routine.raw());
            writeln!(text, "pub const {}_ROUTINE: Option<u32> = {routine:?};", function.key)?;
        }
        methods.extend(function.virtual_in.map(|class| {
            ((class, short_name(&annotated.program.functions[*id].name)), &function.key)
        }));
    }
    for (&id, function) in &host.functions {
        let Some(class) = function.virtual_in else { continue };
        let name = short_name(&annotated.program.functions[id].name);
        let targets = annotated.hierarchy.family(class).iter().filter_map(|&member| {
            annotated.program.ancestors(member).find_map(|ancestor| methods.get(&(ancestor, name)))
        });
        let targets: Vec<_> = targets.map(|key| format!("Items::{key}_BODY")).collect();
        writeln!(
            text,
            "pub static {}_METHODS: [glue::Method; {}] = [{}];",
            function.key,
            targets.len(),
            targets.join(", ")
        )?;
    }
    Ok(())
}
