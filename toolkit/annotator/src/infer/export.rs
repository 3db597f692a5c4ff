//! Turns the solved cells into interned types.

use super::Inference;
use super::cells::{Cell, Head};
use crate::typed::{self, InstanceId};
use crate::types::{Place, Ty, TyId, TypeInfo, Types};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::{ArrayKind, Changes, Scalar, plain_name};

/// The deepest nesting of one type in another.
const MAX_DEPTH: usize = 100;
/// The most scalars in one value.
const MAX_SCALARS: usize = 1024;

/// A type is infinite or too large. That is reported.
pub(super) struct Unbounded;

#[derive(Default)]
pub(super) struct Exporter {
    pub types: Types,
    interned: FxHashMap<Ty, TyId>,
    by_root: FxHashMap<Cell, TyId>,
    scalars: IndexVec<TyId, usize>,
    /// Object types whose fields are still to be exported, with the cells of their arguments.
    unfinished: Vec<(TyId, Vec<Cell>, usize)>,
    /// The cells that the one being exported is inside, outermost first.
    path: Vec<Cell>,
    /// An object type lacks some of its fields, so operations can't be checked against it.
    torn: bool,
    /// Why the first type that could not be exported failed. The others may only contain it.
    failure: Option<Diagnostic>,
}

impl Inference<'_> {
    pub(super) fn export(&mut self) -> Option<(Types, IndexVec<InstanceId, typed::Instance>)> {
        let mut exporter = Exporter::default();
        // Codegen lays out every plain definition, used or not.
        for (id, def) in
            self.program.defs.iter_enumerated().filter(|(_, def)| def.params.is_empty())
        {
            let cell = self.instantiate(&id.into(), &[], def.span);
            _ = self.export_type(&mut exporter, cell, def.span);
        }
        // After a failure, the other functions are still lowered for the sake of their errors.
        let mut instances = IndexVec::new();
        for id in self.instances.indices() {
            if !exporter.torn {
                instances.extend(self.lower_instance(&mut exporter, id).ok());
            }
        }
        let complete = exporter.failure.is_none();
        self.errors.extend(exporter.failure);
        complete.then_some((exporter.types, instances))
    }

    pub(super) fn export_type(
        &mut self,
        out: &mut Exporter,
        cell: Cell,
        span: Span,
    ) -> Result<TyId, Unbounded> {
        let id = self.outline(out, cell, span, 0);
        self.finish_objects(out).inspect_err(|_| out.torn = true)?;
        id
    }

    fn finish_objects(&mut self, out: &mut Exporter) -> Result<(), Unbounded> {
        while let Some((object, arguments, depth)) = out.unfinished.pop() {
            let Some(class) = out.types.class(object) else { continue };
            let def = &self.program.defs[class];
            if let Some(parent) = def.parent() {
                let parent = self.instantiate(&parent.into(), &[], def.span);
                let parent = self.outline(out, parent, def.span, 0)?;
                // The parent's places come first, so it must be finished first.
                if let Some(at) = out.unfinished.iter().rposition(|entry| entry.0 == parent) {
                    let parent = out.unfinished.remove(at);
                    out.unfinished.extend([(object, arguments, depth), parent]);
                    continue;
                }
                out.types.infos[object].places = out.types[parent].places.clone();
            }
            for (index, field) in def.variants[0].fields.iter().enumerate() {
                let cell = self.field_cell((class, 0, index), &arguments);
                let ty = self.outline(out, cell, field.span, depth)?;
                let (name, changes, span) = (field.name.clone(), field.changes, field.span);
                let place = out.types.places.push(Place { name, owner: object, ty, changes, span });
                out.types.infos[object].places.push(place);
            }
        }
        Ok(())
    }

    fn outline(
        &mut self,
        out: &mut Exporter,
        cell: Cell,
        span: Span,
        depth: usize,
    ) -> Result<TyId, Unbounded> {
        let root = self.cells.root(cell);
        if let Some(&known) = out.by_root.get(&root) {
            return Ok(known);
        }
        out.path.truncate(depth);
        out.path.push(root);
        if depth > MAX_DEPTH {
            if out.failure.is_none() {
                out.failure = Some(self.too_deep(&out.path, span));
            }
            return Err(Unbounded);
        }
        let term = self.cells.term(root).clone();
        let mut all = |inference: &mut Self, cells: &[Cell]| -> Result<Vec<TyId>, Unbounded> {
            cells.iter().map(|&cell| inference.outline(out, cell, span, depth + 1)).collect()
        };
        let ty = match term.head {
            Head::Unknown => Ty::Never,
            Head::Null => Ty::Null,
            Head::Int => Ty::Scalar(Scalar::I32),
            Head::Scalar(scalar) => Ty::Scalar(scalar),
            Head::Str => Ty::Str,
            Head::Tuple => Ty::Tuple(all(self, &term.parts)?),
            Head::Value(def) => Ty::Value(def, all(self, &term.parts)?),
            Head::Object(class) => Ty::Object(class, all(self, &term.parts)?),
            Head::Array(kind) => Ty::Array(kind, all(self, &term.parts)?[0]),
            Head::Func => {
                let mut targets = Vec::new();
                for &(instance, captured) in &term.targets {
                    let captures = self.instances[instance].signature.params[..captured].to_vec();
                    targets.push((instance, all(self, &captures)?));
                }
                Ty::Func(targets)
            }
        };
        let id = match out.interned.get(&ty) {
            Some(&id) => id,
            None => self.intern(out, ty, root, span, depth)?,
        };
        out.by_root.insert(root, id);
        Ok(id)
    }

    fn too_deep(&mut self, path: &[Cell], span: Span) -> Diagnostic {
        let heads: Vec<_> = path.iter().map(|&cell| self.cells.head(cell)).collect();
        let is_named = |head| matches!(head, Head::Value(_) | Head::Object(_));
        let recurs = |&at: &usize| {
            path[at + 1..].contains(&path[at])
                || (is_named(heads[at]) && heads[at + 1..].contains(&heads[at]))
        };
        let Some(at) = (0..path.len()).find(recurs) else {
            let message = format!("this type is nested more than {MAX_DEPTH} deep");
            return Diagnostic::new(Code::Limit, span, message);
        };
        let message = format!("the type `{}` contains itself", self.show_within(path[at], &mut 2));
        Diagnostic::new(Code::InfiniteType, span, message)
            .help("let a class stand in the cycle, and write the type of the field that closes it")
    }

    fn intern(
        &mut self,
        out: &mut Exporter,
        ty: Ty,
        cell: Cell,
        span: Span,
        depth: usize,
    ) -> Result<TyId, Unbounded> {
        let arguments = self.cells.term(cell).parts.clone();
        let mut name = self.show(cell);
        let mut variants = Vec::new();
        match &ty {
            Ty::Never => name = "!".into(),
            Ty::Tuple(items) => variants.push(items.clone()),
            Ty::Func(targets) => {
                variants.extend(targets.iter().map(|target| target.1.clone()));
                let function =
                    |id: InstanceId| &self.program.functions[self.instances[id].function];
                let mut names: Vec<_> =
                    targets.iter().map(|t| plain_name(&function(t.0).name)).collect();
                names.sort_unstable();
                name = format!("{name} {{{}}}", names.join(", "));
            }
            Ty::Value(def, _) => {
                let declared = &self.program.defs[*def];
                let span =
                    if self.sources.is_authors(declared.span) { declared.span } else { span };
                for variant in 0..declared.variants.len() {
                    let mut fields = Vec::new();
                    for key in self.fields_of(*def, variant) {
                        let field = self.field_cell(key, &arguments);
                        fields.push(self.outline(out, field, span, depth + 1)?);
                    }
                    variants.push(fields);
                }
            }
            _ => {}
        }
        let sizes =
            variants.iter().map(|fields| fields.iter().map(|&field| out.scalars[field]).sum());
        let scalars = sizes.max().unwrap_or(0) + 1;
        if scalars > MAX_SCALARS {
            let name = self.show_within(cell, &mut 6);
            let message = format!("a value of type `{name}` has more than {MAX_SCALARS} parts");
            let error = Diagnostic::new(Code::Limit, span, message);
            out.failure.get_or_insert(error.help("keep large data in an object or an array"));
            return Err(Unbounded);
        }
        out.scalars.push(scalars);
        let id =
            out.types.infos.push(TypeInfo { ty: ty.clone(), variants, places: Vec::new(), name });
        match ty {
            // Only a generic class can give rise to ever more types.
            Ty::Object(..) if arguments.is_empty() => out.unfinished.push((id, arguments, 0)),
            Ty::Object(..) => out.unfinished.push((id, arguments, depth + 1)),
            Ty::Array(kind, item) => {
                let changes = (kind != ArrayKind::Frozen).then_some(Changes::Freely);
                let place = Place { name: String::new(), owner: id, ty: item, changes, span };
                out.types.infos[id].places.push(out.types.places.push(place));
            }
            _ => {}
        }
        out.interned.insert(ty, id);
        Ok(id)
    }
}
