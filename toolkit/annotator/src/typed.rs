//! Typed graphs: each generic function is specialised, and each name is resolved.

use crate::types::{PlaceId, Ty, TyId, Types};
use crate::{Effects, Fact, Hierarchy};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{BlockId, Dialect, Flow, Graph, Inst, Var};
use tracewright_ir::{DefId, FuncId, Function, Prim, Program, plain_name};

index_vec::define_index_type! {
    /// One specialisation of a function.
    pub struct InstanceId = u32;
}

/// A program with all that the annotator found out about it.
#[derive(Debug)]
pub struct Annotated {
    /// The declarations.
    pub program: Program,
    /// The class ids.
    pub hierarchy: Hierarchy,
    /// The static types.
    pub types: Types,
    /// The functions, once for each specialisation.
    pub instances: IndexVec<InstanceId, Instance>,
    /// The classes of which an instance can exist.
    pub constructed: IndexVec<DefId, bool>,
}

/// One specialisation of a function or native.
#[derive(Debug)]
pub struct Instance {
    /// What it specialises.
    pub function: FuncId,
    /// The types of its parameters.
    pub params: Vec<TyId>,
    /// The type of its result.
    pub result: TyId,
    /// Its graph; a native has none.
    pub body: Option<Body>,
    /// Whether an entry point leads to it.
    pub reached: bool,
    /// What a call to it can do.
    pub effects: Effects,
}

/// A typed graph.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// The graph. Every instruction has exactly one result.
    pub graph: Graph<Op>,
    /// The static type of each variable.
    pub types: Vec<TyId>,
    /// What is known about the values of each variable.
    pub facts: Vec<Fact>,
    /// For each block that control can enter, how many of its instructions complete.
    pub progress: IndexVec<BlockId, Option<usize>>,
    /// The author's names for variables, and where each is introduced.
    pub names: FxHashMap<Var, (String, Span)>,
    /// The block that starts with its merge point. That lists the greens, then all the reds.
    pub merge_point: Option<BlockId>,
}

impl Body {
    /// The static type of `var`.
    pub fn ty(&self, var: Var) -> TyId {
        self.types[var.index()]
    }

    /// What is known about `var`.
    pub fn fact(&self, var: Var) -> &Fact {
        &self.facts[var.index()]
    }

    /// The instructions of `block` that can start.
    pub fn reached_in(&self, block: BlockId) -> &[Inst<Op>] {
        let insts = &self.graph.blocks[block].insts;
        &insts[..self.progress[block].map_or(0, |done| insts.len().min(done + 1))]
    }

    /// The instructions that can start.
    pub fn reached(&self) -> impl Iterator<Item = &Inst<Op>> {
        self.graph.blocks.indices().flat_map(|block| self.reached_in(block))
    }

    /// Whether control can get to the end of `block`.
    pub fn completes(&self, block: BlockId) -> bool {
        self.progress[block] == Some(self.graph.blocks[block].insts.len())
    }

    /// Whether the end of `block`, once reached, can take its edge number `edge`.
    pub fn takes(&self, block: BlockId, edge: usize) -> bool {
        let end = &self.graph.blocks[block].end;
        match (&end.flow, end.args.first().map(|&var| self.fact(var))) {
            (Flow::Branch, Some(Fact::Const(value))) => (*value == 0) == (edge == 1),
            (Flow::Switch(cases), Some(Fact::Const(value))) => {
                cases.get(edge).map_or_else(|| !cases.contains(value), |case| case == value)
            }
            (Flow::Switch(cases), Some(fact @ Fact::Variants { known, open: false })) => {
                let unlisted = || known.iter().any(|(v, _)| !cases.contains(&(*v as u64)));
                cases.get(edge).map_or_else(unlisted, |&case| fact.may_be_variant(case as usize))
            }
            _ => true,
        }
    }

    /// How diagnostics write `var`.
    pub fn describe(&self, var: Var) -> String {
        self.names.get(&var).map_or("this value".into(), |(name, _)| format!("`{name}`"))
    }
}

/// What a branch has established about a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    /// It is an instance of this class.
    Instance(DefId),
    /// It is this variant.
    Variant(usize),
    /// It is not null.
    NotNull,
}

/// What a `Value` can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// An `i64`.
    Int,
    /// An `f64`.
    Float,
    /// An instance of this class or of a subclass.
    Instance(DefId),
}

/// An operation on typed values. Those without a comment are as in [`tracewright_ir::Op`].
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Op {
    /// A scalar in canonical form.
    Const(u64),
    Text(String),
    Null,
    /// The operand, perhaps as an ancestor class.
    Copy,
    /// The operand, of which the test is true.
    Narrow(Test),
    Prim(Prim),
    /// `eq` or `ne` on values that are not scalars.
    Equal {
        negated: bool,
    },
    Convert,
    /// A tuple, struct, enum or function value: this variant, with all its fields in order.
    Make(usize),
    /// A field of a variant. Panics if the value is another variant.
    Extract {
        variant: usize,
        field: usize,
    },
    With(usize),
    IsVariant(usize),
    /// A new object, whose operands go into these fields.
    New(Vec<PlaceId>),
    Load(PlaceId),
    Store(PlaceId),
    IsInstance(DefId),
    Cast(DefId),
    IsNull,
    Box,
    Holds(Content),
    Unbox(Content),
    Resize,
    NewArray,
    Freeze,
    Len,
    Item,
    SetItem,
    Call(InstanceId),
    /// Calls the method of the last listed class that the receiver is an instance of.
    Dispatch(Vec<(DefId, InstanceId)>),
    /// Calls a function value.
    Apply,
    Assert(String),
    Promote,
    MergePoint {
        greens: usize,
        lists_reds: bool,
    },
    LoopHeader,
    /// An operation that has an error, or an operand without a type. It was about these names.
    Unresolved(Vec<String>),
}

impl Dialect for Op {
    /// A scalar in canonical form, or the index of a variant.
    type Case = u64;
}

impl Annotated {
    /// The declaration of an instance.
    pub fn function(&self, id: InstanceId) -> &Function {
        &self.program.functions[self.instances[id].function]
    }

    /// How diagnostics write an instance.
    pub fn name(&self, id: InstanceId) -> &str {
        plain_name(&self.function(id).name)
    }

    /// The instances that an entry point leads to and that have a graph.
    pub fn reached_bodies(&self) -> impl Iterator<Item = (InstanceId, &Body)> {
        let reached = self.instances.iter_enumerated().filter(|(_, instance)| instance.reached);
        reached.filter_map(|(id, instance)| Some((id, instance.body.as_ref()?)))
    }

    /// The classes that the object in `var` can have.
    pub fn classes(&self, body: &Body, var: Var) -> Vec<DefId> {
        match (body.fact(var), self.types.class(body.ty(var))) {
            (Fact::Object { classes: Some(classes), .. }, _) => classes.to_vec(),
            (Fact::Never, _) | (_, None) => Vec::new(),
            (_, Some(class)) => {
                let family = self.hierarchy.family(class).iter().copied();
                family.filter(|&class| self.constructed[class]).collect()
            }
        }
    }

    /// What a call can lead to. With each callee comes the class of the receiver, for a virtual
    /// call, or the variant of the function value.
    pub fn callees(&self, body: &Body, inst: &Inst<Op>) -> Vec<(Selector, InstanceId)> {
        match &inst.op {
            Op::Call(callee) => vec![(Selector::Always, *callee)],
            Op::Dispatch(methods) => {
                let classes = self.classes(body, inst.args[0]).into_iter();
                let chosen = classes.filter_map(|class| {
                    let mut methods = methods.iter().rev();
                    let found = methods.find(|method| self.hierarchy.is_subclass(class, method.0));
                    Some((Selector::Class(class), found?.1))
                });
                chosen.collect()
            }
            Op::Apply => {
                let Ty::Func(targets) = &self.types[body.ty(inst.args[0])].ty else {
                    return vec![];
                };
                let possible =
                    (0..targets.len()).filter(|&v| body.fact(inst.args[0]).may_be_variant(v));
                possible.map(|variant| (Selector::Variant(variant), targets[variant].0)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// What picks one callee among several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selector {
    /// There is only one.
    Always,
    /// The receiver has exactly this class.
    Class(DefId),
    /// The function value is this variant.
    Variant(usize),
}
