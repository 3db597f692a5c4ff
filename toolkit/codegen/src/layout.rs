//! How each type is represented: as a row of scalars in jitcodes, and as bytes in the heap.
//!
//! In a row, a struct is its fields in order. An enum is its tag and then the fields of its
//! variant as plain words, padded with zeros, so equal values are equal rows. In the heap, types
//! follow `repr(C)` and enums `repr(tag)`, which the attribute macros impose on rustc too.

use index_vec::IndexVec;
use tracewright_annotator::typed::{Annotated, Op};
use tracewright_annotator::types::{PlaceId, Ty, TyId};
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_frontend::Host;
use tracewright_ir::jitcode::{Access, ClassLayouts, HEADER_SIZE, ITEMS_OFFSET, Kind, References};
use tracewright_ir::{ArrayKind, Body, Changes, DefId, DefKind, Scalar, fingerprint, plain_name};

/// The most words that a call passes or returns. The runtime's transfer buffer holds more.
const MAX_CALL_WORDS: usize = 1024;

/// How a value tells its variants apart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tagging {
    /// It has one variant, or is not made of variants.
    None,
    /// It is one reference, which is null for the first variant.
    Niche,
    /// It starts with a tag of this type, which has these values.
    Tag(Scalar, Vec<u64>),
}

pub(crate) struct Layout {
    pub row: Vec<Kind>,
    pub tagging: Tagging,
    pub size: u32,
    align: u32,
    /// Where each field of each variant is in the heap.
    pub offsets: Vec<Vec<u32>>,
    /// What rustc's reading of the type must give.
    pub fingerprint: u64,
}

pub(crate) struct Layouts<'a> {
    pub annotated: &'a Annotated,
    pub host: Option<&'a Host>,
    types: IndexVec<TyId, Layout>,
    /// The offset of each field in its object.
    fields: IndexVec<PlaceId, u32>,
}

impl std::ops::Index<TyId> for Layouts<'_> {
    type Output = Layout;

    fn index(&self, ty: TyId) -> &Layout {
        &self.types[ty]
    }
}

impl<'a> Layouts<'a> {
    pub fn of(annotated: &'a Annotated, host: Option<&'a Host>) -> Self {
        let mut layouts =
            Layouts { annotated, host, types: IndexVec::new(), fields: IndexVec::new() };
        // A type's parts are interned before it, and a class's fields after those of its parent.
        for ty in annotated.types.infos.indices() {
            let layout = layouts.lay_out(ty);
            layouts.types.push(layout);
        }
        for (id, place) in annotated.types.places.iter_enumerated() {
            let before = annotated.types[place.owner].places.iter().rfind(|&&other| other < id);
            let start = before.map_or(HEADER_SIZE, |&before| {
                let end = layouts.end_of(before);
                if annotated.types.places[before].owner == place.owner {
                    end
                } else {
                    end.next_multiple_of(8)
                }
            });
            layouts.fields.push(start.next_multiple_of(layouts[place.ty].align));
        }
        layouts
    }

    fn end_of(&self, field: PlaceId) -> u32 {
        self.fields[field] + self[self.annotated.types.places[field].ty].size
    }

    fn lay_out(&self, ty: TyId) -> Layout {
        let info = &self.annotated.types[ty];
        let prints =
            |types: &[TyId]| types.iter().map(|&ty| self[ty].fingerprint).collect::<Vec<_>>();
        let key = |def: &DefId| match self.host.and_then(|host| host.defs.get(def)) {
            Some(key) => key.as_str(),
            None => plain_name(&self.annotated.program.defs[*def].name),
        };
        let plain = |row: Vec<Kind>, size, fingerprint| Layout {
            row,
            tagging: Tagging::None,
            size,
            align: size.clamp(1, 8),
            offsets: Vec::new(),
            fingerprint,
        };
        let word = |fingerprint| plain(vec![Kind::Word], 8, fingerprint);
        let (name, tagging) = match &info.ty {
            Ty::Never => return plain(Vec::new(), 0, fingerprint::of("()", &[])),
            Ty::Null => return word(0),
            Ty::Scalar(scalar) => {
                return plain(
                    vec![(*scalar).into()],
                    scalar.bytes(),
                    fingerprint::of(scalar.name(), &[]),
                );
            }
            Ty::Str => return plain(vec![Kind::Word; 2], 16, fingerprint::of("str", &[])),
            Ty::Object(class, args) => return word(fingerprint::of(key(class), &prints(args))),
            Ty::Array(kind, item) => return word(fingerprint::of(kind.name(), &prints(&[*item]))),
            Ty::Func(targets) if targets.len() > 1 => {
                ("fn", Tagging::Tag(Scalar::U32, (0..targets.len() as u64).collect()))
            }
            Ty::Func(_) | Ty::Tuple(_) => ("()", Tagging::None),
            Ty::Value(id, _) => {
                let def = &self.annotated.program.defs[*id];
                let is_reference = |ty: TyId| {
                    matches!(self.annotated.types[ty].ty, Ty::Object(..) | Ty::Array(..))
                };
                let tagging = match def.kind {
                    _ if def.flags.niche && is_reference(info.variants[1][0]) => Tagging::Niche,
                    DefKind::Enum(tag) => Tagging::Tag(
                        tag,
                        def.variants.iter().map(|variant| variant.tag as u64).collect(),
                    ),
                    _ => Tagging::None,
                };
                (key(id), tagging)
            }
        };
        let tag_size = if let Tagging::Tag(tag, _) = tagging { tag.bytes() } else { 0 };
        let mut layout =
            plain(Vec::new(), tag_size, fingerprint::of(name, &prints(&info.variants.concat())));
        for fields in &info.variants {
            let mut end = tag_size;
            let offsets = fields.iter().map(|&field| {
                let offset = end.next_multiple_of(self[field].align);
                (end, layout.align) =
                    (offset + self[field].size, layout.align.max(self[field].align));
                offset
            });
            let offsets = offsets.collect();
            layout.offsets.push(offsets);
            layout.size = layout.size.max(end);
            let row = self.row(fields);
            layout.row = if tag_size == 0 {
                row
            } else {
                vec![Kind::Word; layout.row.len().max(row.len() + 1)]
            };
        }
        Layout { size: layout.size.next_multiple_of(layout.align), tagging, ..layout }
    }

    /// The scalars of several values, one after another.
    pub fn row(&self, types: &[TyId]) -> Vec<Kind> {
        types.iter().flat_map(|&ty| &self[ty].row).copied().collect()
    }

    pub fn signature(&self, params: &[TyId], result: TyId) -> u64 {
        let params: Vec<_> = params.iter().map(|&ty| self[ty].fingerprint).collect();
        fingerprint::signature(fingerprint::of("()", &params), self[result].fingerprint)
    }

    pub fn has_references(&self, ty: TyId) -> bool {
        let types = &self.annotated.types;
        types
            .find_part(ty, &|part| {
                matches!(types[part].ty, Ty::Object(..) | Ty::Array(..) | Ty::Scalar(Scalar::Value))
            })
            .is_some()
    }

    /// What the header of an object or array of this type tells the collector.
    pub fn references(&self, ty: TyId) -> References {
        let types = &self.annotated.types;
        if let Ty::Array(kind, item) = types[ty].ty {
            return References::of_array(self.has_references(item), kind == ArrayKind::Registers);
        }
        self.field_references(ty, |_| true)
    }

    fn field_references(&self, object: TyId, counts: impl Fn(u32) -> bool) -> References {
        let types = &self.annotated.types;
        types[object].places.iter().fold(References::NONE, |references, &field| {
            let held = types.places[field].ty;
            references.with_field(
                self.fields[field] as usize,
                self[held].size as usize,
                self.has_references(held) && counts(self[held].size),
            )
        })
    }

    pub fn classes(&self) -> Vec<ClassLayouts> {
        let Annotated { hierarchy, types, .. } = self.annotated;
        let mut classes = vec![ClassLayouts::default(); hierarchy.class_count()];
        for (ty, info) in types.infos.iter_enumerated() {
            if let Ty::Object(def, args) = &info.ty {
                let class = &mut classes[hierarchy.id(*def) as usize - 1];
                class.is_generic = !args.is_empty();
                class
                    .layouts
                    .push((self.references(ty).0, self.field_references(ty, |size| size == 8).0));
            }
        }
        classes
    }

    pub fn object_size(&self, object: TyId) -> u32 {
        self.annotated.types[object]
            .places
            .last()
            .map_or(HEADER_SIZE, |&last| self.end_of(last).next_multiple_of(8))
    }

    /// Reaches the start of a field or of an array's item. Its scalar is right only if that is one.
    pub fn access(&self, id: PlaceId) -> Access {
        let types = &self.annotated.types;
        let place = &types.places[id];
        let is_array = matches!(types[place.owner].ty, Ty::Array(..));
        let (offset, stride) =
            if is_array { (ITEMS_OFFSET, self[place.ty].size) } else { (self.fields[id], 0) };
        let scalar = self
            .single_scalar(place.ty)
            .filter(|scalar| !matches!(scalar, Scalar::Usize | Scalar::Value))
            .unwrap_or(Scalar::U64);
        let barrier = place.changes.is_some()
            && self.has_references(place.ty)
            && !types.is_registers(place.owner);
        Access {
            scalar,
            offset,
            stride,
            place: if place.changes.is_some() { id.raw() + 1 } else { 0 },
            barrier,
        }
    }

    /// The one scalar that a value of type `ty` is in the heap.
    fn single_scalar(&self, ty: TyId) -> Option<Scalar> {
        let info = &self.annotated.types[ty];
        match (&info.ty, &self[ty].tagging) {
            _ if self[ty].row.len() != 1 => None,
            (Ty::Scalar(scalar), _) | (_, Tagging::Tag(scalar, _)) => Some(*scalar),
            (_, Tagging::None) if !info.variants.is_empty() => {
                info.variants[0].iter().find_map(|&field| self.single_scalar(field))
            }
            _ => Some(Scalar::U64),
        }
    }

    /// A part of `ty` that rustc may lay out as it likes.
    pub fn undefined_part(&self, ty: TyId) -> Option<TyId> {
        let (types, host) = (&self.annotated.types, self.host?);
        // Only jitcode sees a variable that a closure assigns.
        if matches!(types[ty].ty, Ty::Value(def, _) if self.annotated.program.defs[def].name == "$syntax::Captured")
        {
            return None;
        }
        types.find_part(ty, &|part| match &types[part].ty {
            Ty::Value(def, _) => {
                !host.defs.contains_key(def) && self[part].tagging != Tagging::Niche
            }
            Ty::Tuple(items) => !items.is_empty(),
            other => matches!(other, Ty::Str | Ty::Func(_)),
        })
    }

    /// Reports what has no representation where the program needs one.
    pub fn check(&self, diagnostics: &mut Vec<Diagnostic>) {
        let (annotated, types) = (self.annotated, &self.annotated.types);
        let mut refuse = |span: Span, message: String, help: &str| {
            diagnostics.push(Diagnostic::new(Code::NoLayout, span, message).help(help))
        };
        for place in &types.places {
            if let Some(part) = self.undefined_part(place.ty) {
                let message = format!(
                    "`{}` has no defined layout, so it can't be in the heap",
                    types[part].name
                );
                refuse(
                    place.span,
                    message,
                    "use a `#[flow]` struct or enum; an `Option` is fine around a `Gc` or an array",
                );
            } else if matches!(place.changes, Some(Changes::Once | Changes::Rarely))
                && self[place.ty].row != [Kind::Word]
                && types[place.ty].ty != Ty::Never
            {
                refuse(
                    place.span,
                    format!("this kind of field can't hold `{}`", types[place.ty].name),
                    "`Once` and `Quasi` hold one integer or reference",
                );
            } else if matches!(types[place.owner].ty, Ty::Array(ArrayKind::Registers, _))
                && self[place.ty].row.len() != 1
                && types[place.ty].ty != Ty::Never
            {
                refuse(
                    place.span,
                    format!("a register can't hold `{}`", types[place.ty].name),
                    "a register holds one scalar or reference",
                );
            }
        }
        for (id, instance) in
            annotated.instances.iter_enumerated().filter(|(_, instance)| instance.reached)
        {
            let function = annotated.function(id);
            // `*a == *b` compares the items for rustc, and the front end can't tell it from `a == b`.
            for body in instance.body.iter().filter(|_| self.host.is_some()) {
                for inst in body.graph.blocks.iter().flat_map(|block| &block.insts) {
                    if let Op::Equal { .. } = inst.op
                        && let Ty::Array(ArrayKind::Frozen, _) = types[body.ty(inst.args[0])].ty
                    {
                        refuse(
                            inst.span,
                            "flow code can't compare two `Frozen` arrays".into(),
                            "compare their items in a loop, or compare the objects that hold them",
                        );
                    }
                }
            }
            let mut passed = instance.params.clone();
            let point = instance
                .body
                .as_ref()
                .and_then(|body| Some((body, &body.graph.blocks[body.merge_point?].insts[0])));
            if let Some((body, point)) = point {
                passed.extend(point.args.iter().map(|&arg| body.ty(arg)));
            }
            passed.push(instance.result);
            let is_function = |ty: TyId| matches!(types[ty].ty, Ty::Func(_));
            if self.row(&passed).len() > MAX_CALL_WORDS {
                refuse(
                    function.span,
                    format!("this function passes more than {MAX_CALL_WORDS} scalars"),
                    "pass an object instead",
                );
            } else if matches!(function.body, Body::Native { .. })
                && passed.iter().any(|&ty| types.find_part(ty, &is_function).is_some())
            {
                refuse(
                    function.span,
                    "a function value can't be passed to or from a native".into(),
                    "pass an enum or an object",
                );
            } else if self.host.is_none() && function.name == "main" {
                let has_status = self[instance.result].row.is_empty()
                    || types.scalar(instance.result).is_some_and(Scalar::is_int);
                if !instance.params.is_empty() || !has_status {
                    let message = "`main` takes nothing, and returns nothing or an exit status";
                    refuse(
                        function.span,
                        message.into(),
                        "read the command line with `arg_count` and `arg`",
                    );
                }
            }
        }
    }
}
