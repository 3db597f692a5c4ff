//! Flattens typed graphs to jitcodes.
//!
//! Only code that the annotator reached is lowered, and what it proved is used: constants replace
//! variables, and checks for null, variants and classes are left out where they can't fail.
//!
//! A portal becomes two routines. The second starts at the merge point, and the first calls it.

mod arithmetic;
mod emit;
mod heap;
mod ops;
mod values;

use crate::layout::{Layouts, Tagging};
use crate::loops;
use emit::Emitter;
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use tracewright_annotator::Fact;
use tracewright_annotator::typed::{self, Body, InstanceId};
use tracewright_annotator::types::Ty;
use tracewright_diagnostics::Sources;
use tracewright_ir::graph::{BlockId, ENTRY, Edge, Flow, Var, Vars};
use tracewright_ir::jitcode::{Image, Kind, Op, Portal, Routine, RoutineId, TextRef, Writes};
use tracewright_ir::{Changes, FuncId, fingerprint, standard};

/// The native that tells the JIT of a write to a `Quasi` field, given its object and offset.
const INVALIDATE: RoutineId = RoutineId::from_raw_unchecked(0);

pub(crate) struct Lowered {
    pub image: Image,
    /// The routine that starts at each portal's merge point.
    pub portals: FxHashMap<FuncId, RoutineId>,
}

/// The lowering of one routine.
struct Lowering<'a> {
    layouts: &'a Layouts<'a>,
    routines: &'a IndexVec<InstanceId, Option<RoutineId>>,
    body: &'a Body,
    out: Emitter<'a>,
    /// The scalars of each typed variable.
    rows: Vec<Vars>,
    blocks: IndexVec<BlockId, Option<BlockId>>,
    /// The merge point, when that is where this routine starts.
    start: Option<BlockId>,
    texts: Vec<(Var, &'a str)>,
}

pub(crate) fn lower(layouts: &Layouts, sources: &Sources) -> Lowered {
    let annotated = layouts.annotated;
    let mut lowered = Lowered { image: Image::default(), portals: FxHashMap::default() };
    let image = &mut lowered.image;
    image.classes = layouts.classes();
    image.places = [None]
        .into_iter()
        .chain(annotated.types.places.iter().map(|place| place.changes))
        .collect();
    let word = fingerprint::of("usize", &[]);
    image.routines.push(Routine {
        name: "invalidate".into(),
        params: vec![Kind::Word; 2],
        shim: Some("$invalidate".into()),
        signature: fingerprint::signature(
            fingerprint::of("()", &[word; 2]),
            fingerprint::of("()", &[]),
        ),
        runs_guest: true,
        ..Routine::default()
    });
    let routines: IndexVec<InstanceId, _> = (annotated.instances.iter_enumerated())
        .map(|(id, instance)| instance.reached.then(|| image.routines.push(declare(layouts, id))))
        .collect();
    for (id, body) in annotated.reached_bodies() {
        let Some(routine) = routines[id] else { continue };
        let dispatch = body.merge_point.filter(|&head| body.progress[head].is_some());
        let dispatch = dispatch
            .map(|head| (head, image.routines.push(declare_dispatch(layouts, id, body, head))));
        lowered
            .portals
            .extend(dispatch.map(|(_, routine)| (annotated.instances[id].function, routine)));
        for (routine, start) in [(routine, None)]
            .into_iter()
            .chain(dispatch.map(|(head, routine)| (routine, Some(head))))
        {
            let (rows, blocks) = (
                vec![Vars::new(); body.graph.var_count],
                index_vec![None; body.graph.blocks.len()],
            );
            let out = Emitter::new(sources);
            let mut lowering = Lowering {
                layouts,
                routines: &routines,
                body,
                out,
                rows,
                blocks,
                start,
                texts: Vec::new(),
            };
            lowering.graph(dispatch.filter(|_| start.is_none()), &image.routines[routine]);
            for (constant, text) in lowering.texts {
                image.text_refs.push(TextRef { routine, constant, offset: image.text.len() });
                image.text.extend(text.bytes());
            }
            image.routines[routine].code = Some(lowering.out.finish());
        }
    }
    find_loops(image);
    drop_unneeded_shims(image);
    lowered
}

fn declare(layouts: &Layouts, id: InstanceId) -> Routine {
    let (instance, function) = (&layouts.annotated.instances[id], layouts.annotated.function(id));
    let shim = match layouts.host {
        Some(host) if let Some(own) = host.functions.get(&instance.function) => {
            own.has_shim.then(|| own.key.clone())
        }
        _ => instance.body.is_none().then(|| function.name.clone()),
    };
    // The IR's standard natives go by the names that the prelude gives them.
    let is_standard = layouts.host.is_none() && standard::native(&function.name).is_some();
    let shim = shim.map(|name| if is_standard { format!("${name}") } else { name });
    let written: Vec<u32> = instance.effects.writes.ones().map(|place| place as u32 + 1).collect();
    // Writing a `Quasi` field may throw away traces, as running guest code may.
    let is_quasi = |place: u32| {
        layouts.annotated.types.places.raw[place as usize - 1].changes == Some(Changes::Rarely)
    };
    let invalidates = instance.effects.writes_anything || written.iter().copied().any(is_quasi);
    // Unless it remembers what it makes, each call may give a new object, and `eq` could tell.
    let is_fresh = instance.effects.allocates
        && !instance.effects.fills_cache
        && layouts.has_references(instance.result);
    let elidable = function.flags.elidable && !is_fresh;
    let looks_inside = instance.body.is_some() && !function.flags.opaque && !elidable;
    Routine {
        name: layouts.annotated.name(id).into(),
        params: layouts.row(&instance.params),
        results: layouts[instance.result].row.clone(),
        shim,
        signature: layouts.signature(&instance.params, instance.result),
        writes: if invalidates { Writes::Anything } else { Writes::Only(written) },
        is_entry: function.flags.entry,
        runs_guest: instance.effects.runs_guest || invalidates,
        elidable,
        inline_if: looks_inside.then(Vec::new),
        ..Routine::default()
    }
}

fn declare_dispatch(layouts: &Layouts, id: InstanceId, body: &Body, head: BlockId) -> Routine {
    let (point, types) = (&body.graph.blocks[head].insts[0], &layouts.annotated.types);
    let params: Vec<_> = point.args.iter().map(|&arg| body.ty(arg)).collect();
    let greens = if let typed::Op::MergePoint { greens, .. } = point.op { greens } else { 0 };
    let registers = params.iter().position(|&ty| types.is_registers(ty));
    let registers = registers
        .map(|at| (layouts.row(&params[..at]).len(), layouts.access(types[params[at]].places[0])));
    let outer = declare(layouts, id);
    Routine {
        params: layouts.row(&params),
        shim: outer.shim.as_ref().map(|key| format!("{key}_RESUME")),
        signature: layouts.signature(&params, layouts.annotated.instances[id].result),
        portal: Some(Portal { greens: layouts.row(&params[..greens]).len(), registers }),
        inline_if: Some(Vec::new()),
        is_entry: false,
        ..outer
    }
}

fn find_loops(image: &mut Image) {
    let may_fold: IndexVec<RoutineId, bool> = image
        .routines
        .iter()
        .map(|r| r.elidable || (r.inline_if.is_some() && r.portal.is_none()))
        .collect();
    for routine in &mut image.routines {
        let Some(code) = &routine.code else { continue };
        let (loops, params) = loops::analyse(code, &|callee| may_fold[callee]);
        routine.loops = loops;
        if routine.portal.is_none() {
            routine.inline_if = routine.inline_if.take().and(params);
        }
    }
}

/// Each shim is more for rustc to compile. A routine that traces always look inside does without:
/// in the rare case that it is called after all, Cranelift compiles it.
fn drop_unneeded_shims(image: &mut Image) {
    for routine in image.routines.iter_mut().filter(|routine| routine.portal.is_none()) {
        if routine.inline_if.is_some() && routine.loops.is_empty() {
            routine.shim = None;
        }
    }
}

impl<'a> Lowering<'a> {
    /// `dispatch` is the merge point and its routine, if this routine ends there.
    fn graph(&mut self, dispatch: Option<(BlockId, RoutineId)>, routine: &Routine) {
        let (body, first) = (self.body, self.start.unwrap_or(ENTRY));
        let params =
            self.start.map_or(body.graph.params(), |head| &body.graph.blocks[head].insts[0].args);
        for &param in params {
            self.rows[param.index()] = self.out.params(ENTRY, &self.layouts[body.ty(param)].row);
        }
        self.blocks[first] = Some(ENTRY);
        // Blocks are sorted, so each comes after one that leads to it.
        for (id, block) in body.graph.blocks.iter_enumerated().skip(first.index()) {
            let Some(target) = self.blocks[id] else { continue };
            self.out.current = target;
            (if id == first { params } else { &block.params })
                .iter()
                .for_each(|&param| self.refine(param));
            if let Some((_, callee)) = dispatch.filter(|(head, _)| *head == id) {
                let args = self.flatten(&block.insts[0].args);
                let results = self.out.push(Op::Call(callee), &args, &routine.results);
                self.out.end(Flow::Return, &results, Vec::new());
                continue;
            }
            for (index, inst) in body.reached_in(id).iter().enumerate() {
                self.out.span = inst.span;
                // A narrowing that is blocked is on a path that is never taken.
                if body.progress[id] > Some(index) || !matches!(inst.op, typed::Op::Narrow(_)) {
                    self.rows[inst.results[0].index()] = self.operation(inst);
                    self.refine(inst.results[0]);
                }
            }
            if body.completes(id) {
                self.terminator(id);
            }
        }
    }

    /// Puts constants in place of the scalars that the annotator knows.
    fn refine(&mut self, var: Var) {
        let (fact, layout) = (self.body.fact(var), &self.layouts[self.body.ty(var)]);
        match (fact, &layout.tagging, fact.only_variant()) {
            (&Fact::Const(bits), ..) => {
                self.rows[var.index()][0] = self.out.code.constant(bits, layout.row[0])
            }
            (_, Tagging::Tag(_, tags), Some(variant)) => {
                self.rows[var.index()][0] = self.out.word(tags[variant])
            }
            _ => {}
        }
    }

    fn flatten(&self, vars: &[Var]) -> Vars {
        vars.iter().flat_map(|var| &self.rows[var.index()]).copied().collect()
    }

    fn edge(&mut self, edge: &Edge) -> Edge {
        let target = &self.body.graph.blocks[edge.target];
        if Some(edge.target) == self.start {
            let next = |var: &Var| {
                target.params.iter().position(|param| param == var).map_or(*var, |at| edge.args[at])
            };
            let args: Vars = target.insts[0].args.iter().map(next).collect();
            return Edge::new(ENTRY, &self.flatten(&args));
        }
        let block = *self.blocks[edge.target].get_or_insert_with(|| {
            let block = self.out.code.graph.new_block();
            for &param in &target.params {
                self.rows[param.index()] =
                    self.out.params(block, &self.layouts[self.body.ty(param)].row);
            }
            block
        });
        Edge::new(block, &self.flatten(&edge.args))
    }

    fn terminator(&mut self, id: BlockId) {
        let end = &self.body.graph.blocks[id].end;
        self.out.span = end.span;
        let args = self.flatten(&end.args);
        let edges = end
            .edges
            .iter()
            .enumerate()
            .map(|(at, edge)| self.body.takes(id, at).then(|| self.edge(edge)));
        let mut edges: Vec<Option<Edge>> = edges.collect();
        match &end.flow {
            Flow::Panic(message) => self.out.panic(message),
            Flow::Unreachable => {}
            Flow::Return => self.out.end(Flow::Return, &args, Vec::new()),
            Flow::Branch | Flow::Jump => {
                let edges: Vec<Edge> = edges.into_iter().flatten().collect();
                if edges.len() == 2 {
                    self.out.end(Flow::Branch, &args, edges)
                } else {
                    self.out.end(Flow::Jump, &[], edges)
                }
            }
            Flow::Switch(cases) => {
                let ty = self.body.ty(end.args[0]);
                let is_scalar = matches!(self.layouts.annotated.types[ty].ty, Ty::Scalar(_));
                let value = if is_scalar { args[0] } else { self.tag(ty, &args) };
                let otherwise = edges.pop().flatten();
                let arms = cases.iter().zip(edges).filter_map(|(&case, edge)| {
                    Some((if is_scalar { case } else { self.tag_value(ty, case as usize) }, edge?))
                });
                let arms = arms.collect();
                self.out.switch(value, arms, otherwise);
            }
        }
    }
}
