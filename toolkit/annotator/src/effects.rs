//! What each function can do, together with all that it calls.

use crate::typed::{Annotated, Body, InstanceId, Op};
use crate::types::{PlaceId, Ty};
use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};
use tracewright_ir as ir;
use tracewright_ir::graph::{Flow, Inst};

/// What a call can do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// The mutable places that it can read, by [`PlaceId`].
    pub reads: FixedBitSet,
    /// The mutable places that it can write, by [`PlaceId`].
    pub writes: FixedBitSet,
    /// It can run a native that has the VM, and so write any mutable place.
    pub writes_anything: bool,
    /// It can call a native that is not elidable.
    pub calls_native: bool,
    /// It can make something that is mutable.
    pub allocates_mutable: bool,
    /// It can make an object or an array.
    pub allocates: bool,
    /// It can write a `cache` field.
    pub fills_cache: bool,
    /// It can enter a portal.
    pub runs_guest: bool,
    /// It has a `panic` or an assertion of its own or in a callee.
    pub panics: bool,
}

impl Effects {
    fn add(&mut self, other: &Effects) {
        self.reads.union_with(&other.reads);
        self.writes.union_with(&other.writes);
        self.writes_anything |= other.writes_anything;
        self.calls_native |= other.calls_native;
        self.allocates_mutable |= other.allocates_mutable;
        self.allocates |= other.allocates;
        self.fills_cache |= other.fills_cache;
        self.runs_guest |= other.runs_guest;
        self.panics |= other.panics;
    }

    /// Whether a call's result depends on its arguments alone, and nothing shows that it ran.
    pub fn is_pure(&self) -> bool {
        let touches = !self.reads.is_clear() || !self.writes.is_clear() || self.writes_anything;
        !(touches || self.calls_native || self.allocates_mutable || self.runs_guest)
    }
}

/// What one instruction does to mutable state, calls aside.
pub(crate) enum Touch {
    Reads(PlaceId),
    Writes(PlaceId),
    Allocates(PlaceId),
}

pub(crate) fn touch(annotated: &Annotated, body: &Body, inst: &Inst<Op>) -> Option<Touch> {
    let types = &annotated.types;
    let mutable = |place: &PlaceId| {
        types.places[*place].changes.is_some_and(|how| how != ir::Changes::Invisibly)
    };
    let items = || types[body.ty(inst.args[0])].places.first().copied();
    match inst.op {
        Op::Load(place) => Some(place).filter(mutable).map(Touch::Reads),
        Op::Item | Op::Freeze => items().filter(mutable).map(Touch::Reads),
        Op::Store(place) => Some(place).filter(mutable).map(Touch::Writes),
        Op::SetItem => items().map(Touch::Writes),
        Op::New(_) | Op::NewArray | Op::Resize => types[body.ty(inst.results[0])]
            .places
            .iter()
            .copied()
            .find(mutable)
            .map(Touch::Allocates),
        _ => None,
    }
}

fn own_effects(annotated: &Annotated, id: InstanceId) -> Effects {
    let mut effects = Effects::default();
    let (function, instance) = (annotated.function(id), &annotated.instances[id]);
    if let ir::Body::Native { has_vm } = function.body {
        effects.calls_native = has_vm || !function.flags.elidable;
        (effects.writes_anything, effects.runs_guest, effects.panics) = (has_vm, has_vm, true);
        // A native that borrows registers needs no VM to write them.
        for &param in &instance.params {
            if let Ty::Array(ir::ArrayKind::Registers, _) = annotated.types[param].ty {
                effects.writes.grow_and_insert(annotated.types[param].places[0].index());
            }
        }
    }
    let Some(body) = &instance.body else { return effects };
    for inst in body.reached() {
        match touch(annotated, body, inst) {
            Some(Touch::Reads(place)) => effects.reads.grow_and_insert(place.index()),
            Some(Touch::Writes(place)) => effects.writes.grow_and_insert(place.index()),
            Some(Touch::Allocates(_)) => effects.allocates_mutable = true,
            None => {}
        }
        effects.allocates |= matches!(inst.op, Op::New(_) | Op::NewArray | Op::Resize | Op::Freeze);
        effects.fills_cache |= matches!(inst.op, Op::Store(place) if annotated.types.places[place].changes == Some(ir::Changes::Invisibly));
        effects.runs_guest |= matches!(inst.op, Op::MergePoint { .. });
        effects.panics |= matches!(inst.op, Op::Assert(_));
    }
    let mut blocks = body.graph.blocks.iter_enumerated();
    effects.panics |=
        blocks.any(|(id, block)| matches!(block.end.flow, Flow::Panic(_)) && body.completes(id));
    effects
}

pub(crate) fn infer(annotated: &mut Annotated) {
    let mut calls = DiGraph::<InstanceId, ()>::new();
    annotated.instances.indices().for_each(|id| _ = calls.add_node(id));
    for (id, body) in annotated.reached_bodies() {
        let mut callees: Vec<_> =
            body.reached().flat_map(|inst| annotated.callees(body, inst)).map(|c| c.1).collect();
        callees.sort_unstable();
        callees.dedup();
        for callee in callees {
            calls.add_edge(NodeIndex::new(id.index()), NodeIndex::new(callee.index()), ());
        }
    }
    // Components come callees first, and all functions in one can do the same.
    for component in petgraph::algo::kosaraju_scc(&calls) {
        let mut effects = Effects::default();
        for &node in &component {
            effects.add(&own_effects(annotated, calls[node]));
            calls
                .neighbors(node)
                .for_each(|callee| effects.add(&annotated.instances[calls[callee]].effects));
        }
        component
            .iter()
            .for_each(|&node| annotated.instances[calls[node]].effects = effects.clone());
    }
}
