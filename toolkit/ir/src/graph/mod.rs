//! Control-flow graphs in SSA form with block parameters, generic over their operations.
//!
//! Untyped graphs, typed graphs, jitcodes and JIT regions all have this shape, so they share its
//! analyses.

mod analysis;
mod edit;
mod liveness;

pub use analysis::Dominators;
pub use liveness::Liveness;

use index_vec::IndexVec;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tracewright_diagnostics::Span;

index_vec::define_index_type! {
    /// A basic block.
    pub struct BlockId = u32;
}

/// The block where every graph starts. Its parameters are the graph's.
pub const ENTRY: BlockId = BlockId::from_raw_unchecked(0);

/// A variable, assigned once. In jitcodes it may instead name an entry of the constant pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Var(u32);

impl Var {
    const POOLED: u32 = 1 << 31;

    /// The variable with this number.
    pub const fn new(index: usize) -> Var {
        Var(index as u32)
    }

    /// The constant at this place in the pool.
    pub const fn pooled(index: usize) -> Var {
        Var(index as u32 | Var::POOLED)
    }

    /// Whether this names a constant.
    pub fn is_pooled(self) -> bool {
        self.0 & Var::POOLED != 0
    }

    /// Its number among the variables, or in the pool.
    pub fn index(self) -> usize {
        (self.0 & !Var::POOLED) as usize
    }
}

/// A short list of variables.
pub type Vars = SmallVec<[Var; 4]>;

/// The operations of one kind of graph.
pub trait Dialect: Clone {
    /// What a `switch` compares its operand with.
    type Case: Clone + std::fmt::Debug + PartialEq;
}

/// One operation applied to variables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inst<O> {
    /// What it does.
    pub op: O,
    /// What it reads.
    pub args: Vars,
    /// What it assigns.
    pub results: Vars,
    /// Where the author wrote it.
    pub span: Span,
}

/// A transfer of control, with values for the target's parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// The next block.
    pub target: BlockId,
    /// One value for each of its parameters.
    pub args: Vars,
}

impl Edge {
    /// An edge to `target` that passes `args`.
    pub fn new(target: BlockId, args: &[Var]) -> Edge {
        Edge { target, args: args.into() }
    }
}

impl From<BlockId> for Edge {
    fn from(target: BlockId) -> Edge {
        Edge::new(target, &[])
    }
}

/// How a block ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flow<C> {
    /// Takes the only edge.
    Jump,
    /// Takes the first edge if the operand is true, else the second.
    Branch,
    /// Takes the edge of the case that the operand matches, else the last edge.
    Switch(Vec<C>),
    /// Returns the operands.
    Return,
    /// Ends the VM with this message.
    Panic(String),
    /// Control never gets here.
    Unreachable,
}

/// The end of a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terminator<C> {
    /// What it does.
    pub flow: Flow<C>,
    /// What it reads, besides the arguments of its edges.
    pub args: Vars,
    /// Where it can go.
    pub edges: Vec<Edge>,
    /// Where the author wrote it.
    pub span: Span,
}

impl<C> Terminator<C> {
    /// A terminator from its parts.
    pub fn new(flow: Flow<C>, args: &[Var], edges: Vec<Edge>, span: Span) -> Self {
        Self { flow, args: args.into(), edges, span }
    }

    /// A jump along `edge`.
    pub fn jump(edge: Edge, span: Span) -> Self {
        Self::new(Flow::Jump, &[], vec![edge], span)
    }

    /// An end that is never reached.
    pub fn unreachable(span: Span) -> Self {
        Self::new(Flow::Unreachable, &[], Vec::new(), span)
    }

    /// Everything that it reads.
    pub fn uses(&self) -> impl Iterator<Item = Var> {
        self.args.iter().chain(self.edges.iter().flat_map(|edge| &edge.args)).copied()
    }
}

/// A basic block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(
    serialize = "O: Serialize, O::Case: Serialize",
    deserialize = "O: Deserialize<'de>, O::Case: Deserialize<'de>"
))]
pub struct Block<O: Dialect> {
    /// The variables that incoming edges assign.
    pub params: Vars,
    /// The operations, in order.
    pub insts: Vec<Inst<O>>,
    /// How it ends.
    pub end: Terminator<O::Case>,
}

impl<O: Dialect> Block<O> {
    /// Every variable that the block assigns.
    pub fn defs(&self) -> impl Iterator<Item = Var> {
        self.params.iter().chain(self.insts.iter().flat_map(|inst| &inst.results)).copied()
    }

    /// Every operand in the block.
    pub fn uses(&self) -> impl Iterator<Item = Var> {
        self.insts.iter().flat_map(|inst| &inst.args).copied().chain(self.end.uses())
    }

    /// Every operand in the block, for rewriting.
    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Var> {
        let passed = self.end.edges.iter_mut().flat_map(|edge| &mut edge.args);
        self.insts
            .iter_mut()
            .flat_map(|inst| &mut inst.args)
            .chain(&mut self.end.args)
            .chain(passed)
    }

    /// The blocks that can come next, once per edge.
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> {
        self.end.edges.iter().map(|edge| edge.target)
    }
}

/// A function body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(
    serialize = "O: Serialize, O::Case: Serialize",
    deserialize = "O: Deserialize<'de>, O::Case: Deserialize<'de>"
))]
pub struct Graph<O: Dialect> {
    /// The blocks, starting with [`ENTRY`].
    pub blocks: IndexVec<BlockId, Block<O>>,
    /// Variables are numbered below this.
    pub var_count: usize,
}

impl<O: Dialect> Default for Graph<O> {
    fn default() -> Self {
        Self { blocks: IndexVec::new(), var_count: 0 }
    }
}

impl<O: Dialect> Graph<O> {
    /// A variable that nothing assigns yet.
    pub fn new_var(&mut self) -> Var {
        self.var_count += 1;
        Var::new(self.var_count - 1)
    }

    /// An empty block that ends in [`Flow::Unreachable`].
    pub fn new_block(&mut self) -> BlockId {
        let end = Terminator::unreachable(Span::default());
        self.blocks.push(Block { params: Vars::new(), insts: Vec::new(), end })
    }

    /// The graph's parameters.
    pub fn params(&self) -> &[Var] {
        &self.blocks[ENTRY].params
    }

    /// Every instruction, in block order.
    pub fn insts(&self) -> impl Iterator<Item = &Inst<O>> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }
}
