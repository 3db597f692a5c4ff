//! Turns types that the author wrote into cells.

use super::Inference;
use super::cells::{Cell, Head, Why};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::{DefId, Field, Program, Type};

/// Spells out what declarations leave implicit: the type parameters of a generic definition, and
/// the type of `self`.
pub(super) fn complete(program: &mut Program, diagnostics: &mut Vec<Diagnostic>) {
    for def in program.defs.iter_mut().filter(|def| def.flags.generic || !def.params.is_empty()) {
        for field in def.variants.iter_mut().flat_map(|variant| &mut variant.fields) {
            name_open_parts(&mut field.ty, &mut def.params);
        }
    }
    let arities: Vec<usize> = program.defs.iter().map(|def| def.params.len()).collect();
    for (id, def) in program.defs.iter_mut_enumerated().filter(|(_, def)| !def.params.is_empty()) {
        for field in def.variants.iter_mut().flat_map(|variant| &mut variant.fields) {
            if !pad_arguments(&mut field.ty, id, &arities) {
                let message = "a field of a generic type must give all type arguments, or no type";
                diagnostics.push(Diagnostic::new(Code::Arity, field.span, message));
                field.ty = Type::Never;
            }
        }
    }
    let owners: rustc_hash::FxHashMap<&str, DefId> =
        program.defs.iter_enumerated().map(|(id, def)| (def.name.as_str(), id)).collect();
    for function in &mut program.functions {
        let owner = function.name.rsplit_once("::").and_then(|(owner, _)| owners.get(owner));
        let first = function.flow().and_then(|flow| flow.names.get(flow.graph.params().first()?));
        if let (Some(&owner), Some("self")) = (owner, first.map(|name| name.0.as_str()))
            && function.params[0].ty == Type::Infer
        {
            function.params[0].ty = owner.into();
            function.flags.generic |= arities[owner.index()] > 0;
        }
    }
    for function in program.functions.iter().filter(|function| function.flags.entry) {
        let generic = function.flags.generic || !function.type_params.is_empty();
        let open = function.params.iter().find(|param| !is_closed(program, &param.ty));
        if let Some(span) = open.map(|param| param.span).or(generic.then_some(function.span)) {
            let message = "the host calls an entry point, so its parameters need plain, full types";
            let help = "write the type of each parameter, without `_`, functions or generics";
            diagnostics.push(Diagnostic::new(Code::NoLayout, span, message).help(help));
        }
    }
}

fn parts_mut(ty: &mut Type) -> &mut [Type] {
    match ty {
        Type::Tuple(parts) | Type::Named(_, parts) => parts,
        Type::Array(_, item) => std::slice::from_mut(item),
        _ => &mut [],
    }
}

fn name_open_parts(ty: &mut Type, params: &mut Vec<String>) {
    if let Type::Infer | Type::Func(..) = ty {
        *ty = Type::Param(params.len());
        params.push(format!("${}", params.len()));
    }
    parts_mut(ty).iter_mut().for_each(|part| name_open_parts(part, params));
}

/// A generic definition that names itself passes its own parameters on.
fn pad_arguments(ty: &mut Type, own: DefId, arities: &[usize]) -> bool {
    if let Type::Named(def, args) = ty {
        if *def != own && args.len() < arities[def.index()] {
            return false;
        }
        args.extend((args.len()..arities[def.index()]).map(Type::Param));
    }
    parts_mut(ty).iter_mut().all(|part| pad_arguments(part, own, arities))
}

/// Whether nothing about `ty` is left to infer, given its type parameters.
pub(super) fn is_closed(program: &Program, ty: &Type) -> bool {
    let mut closed = true;
    ty.walk(&mut |part| match part {
        Type::Infer | Type::Func(..) => closed = false,
        Type::Named(def, args) => closed &= args.len() == program.defs[*def].params.len(),
        _ => {}
    });
    closed
}

/// A field, by the definition that declares it, its variant and its position.
pub(super) type FieldKey = (DefId, usize, usize);

impl<'a> Inference<'a> {
    pub(super) fn instantiate(&mut self, ty: &Type, arguments: &[Cell], span: Span) -> Cell {
        let mut all = |types: &mut dyn Iterator<Item = &Type>| -> Vec<Cell> {
            types.map(|ty| self.instantiate(ty, arguments, span)).collect()
        };
        let (head, mut parts) = match ty {
            Type::Infer | Type::Never => return self.cells.unknown(),
            Type::Param(index) => return arguments[*index],
            Type::Scalar(scalar) => (Head::Scalar(*scalar), Vec::new()),
            Type::Str => (Head::Str, Vec::new()),
            Type::Tuple(items) => (Head::Tuple, all(&mut items.iter())),
            Type::Array(kind, item) => (Head::Array(*kind), all(&mut [&**item].into_iter())),
            Type::Func(params, result) => (Head::Func, all(&mut params.iter().chain([&**result]))),
            Type::Named(def, args) => (Head::Value(*def), all(&mut args.iter())),
        };
        let head = match head {
            Head::Value(id) => {
                let def = &self.program.defs[id];
                parts.resize_with(def.params.len(), || self.cells.unknown());
                if def.is_class() { Head::Object(id) } else { head }
            }
            _ => head,
        };
        let cell = self.cells.known(head, parts, Why::new(span, "required"));
        self.cells.term(cell).declared = true;
        cell
    }

    pub(super) fn field(&self, (def, variant, index): FieldKey) -> &'a Field {
        &self.program.defs[def].variants[variant].fields[index]
    }

    /// The cell of a field of a value whose type arguments are `arguments`.
    pub(super) fn field_cell(&mut self, key: FieldKey, arguments: &[Cell]) -> Cell {
        let field = self.field(key);
        if let Some(&shared) = self.field_cells.get(&key) {
            return shared;
        }
        let first_new = self.cells.births.len();
        let cell = self.instantiate(&field.ty, arguments, field.span);
        self.cells.births[first_new..].iter_mut().for_each(|birth| birth.text = "declared");
        if !is_closed(self.program, &field.ty) {
            self.field_cells.insert(key, cell);
        }
        cell
    }
}
