//! The trace graph: everything that the tracer has recorded in one generation, as one graph in SSA form.
//!
//! It has a *node* for each merge point that was reached, keyed by the greens and by the symbolic
//! state of the frames that it is inlined into. At a node the tracer forgets all that it knew about
//! the reds, so what follows holds for any path that leads there. A trace therefore ends as soon as
//! it meets a node that exists, no guest instruction is traced twice, and branchy code can't blow
//! up. Specialising the paths again is the optimiser's job.
//!
//! Each guard has a *site*, which says how to resume there. The trace of the guard's other path is
//! a block that hangs on the site, and uses only the site's variables.

mod assemble;
mod explore;
mod record;
mod survey;

pub(crate) use assemble::Origin;
pub(crate) use explore::{Explorer, Notes};
pub(crate) use record::Tracer;
pub(crate) use survey::Survey;

use crate::library::Position;
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use tracewright_ir::graph::{BlockId, ENTRY, Var, Vars};
use tracewright_ir::jitcode::Code;

index_vec::define_index_type! {
    pub(crate) struct StateId = u32;
}

index_vec::define_index_type! {
    pub(crate) struct SiteId = u32;
}

/// One frame, as the trace sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameState {
    pub caller: Option<StateId>,
    pub at: Position,
    /// What each live variable is in the trace.
    pub symbols: Vars,
    pub history: History,
}

/// What the tracer remembers about a frame, to know when to stop unrolling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct History {
    /// In an inlined portal: the entry that it was called at.
    pub called_at: Option<u32>,
    /// Loop iterations that were unrolled since it started, or since its last merge point.
    pub unrolled: u32,
}

pub(crate) struct Site {
    /// The innermost frame, about to repeat the operation that the guard came from.
    pub state: StateId,
    /// The node that it is reached from.
    pub node: BlockId,
    pub bridge: Option<BlockId>,
    /// Its other path must not be traced now.
    pub closed: bool,
    pub failures: u32,
}

pub(crate) struct Node {
    /// The variables that it uses from the frames around it.
    free: Vars,
    /// The entry that it stands for, if it is a merge point that is not inlined.
    pub entry: Option<u32>,
    is_header: bool,
    /// How many of its guards' other paths have been traced.
    paths: u32,
    /// The instructions on all those paths, and the nodes that they lead to.
    size: usize,
    successors: Vec<BlockId>,
}

#[derive(Default)]
pub(crate) struct TraceGraph {
    pub code: Code,
    pub states: IndexVec<StateId, FrameState>,
    callers: FxHashMap<FrameState, StateId>,
    pub sites: IndexVec<SiteId, Site>,
    pub nodes: FxHashMap<BlockId, Node>,
    node_at: FxHashMap<FrameState, BlockId>,
    /// How many nodes are inlined under each outermost call.
    inlined: FxHashMap<StateId, u32>,
}

impl TraceGraph {
    fn node_mut(&mut self, block: BlockId) -> &mut Node {
        self.nodes.get_mut(&block).expect("a trace is in a node")
    }

    /// In instructions.
    pub fn size(&self) -> usize {
        self.nodes.values().map(|node| node.size).sum()
    }

    /// The instructions that can be reached from the nodes in `pending` without passing a merge point whose
    /// greens have died.
    pub fn live_size(&self, mut pending: Vec<BlockId>, is_dead: &dyn Fn(u64) -> bool) -> usize {
        let has_died = |key: &FrameState| {
            key.at.block == ENTRY
                && key.symbols.iter().filter_map(|&green| self.code.value(green)).any(is_dead)
        };
        let dead = self.node_at.iter().filter(|(key, _)| has_died(key));
        let (mut passed, mut size) = (FxHashSet::from_iter(dead.map(|(_, &node)| node)), 0);
        while let Some(block) = pending.pop() {
            if passed.insert(block) {
                size += self.nodes[&block].size;
                pending.extend(&self.nodes[&block].successors);
            }
        }
        size
    }

    /// `innermost` and its callers, outermost first.
    pub fn frames(&self, innermost: Option<StateId>) -> Vec<StateId> {
        let mut frames: Vec<_> =
            std::iter::successors(innermost, |&state| self.states[state].caller).collect();
        frames.reverse();
        frames
    }

    /// The variables that those frames hold, in order, without the constants.
    fn variables(&self, innermost: Option<StateId>) -> impl Iterator<Item = Var> {
        let symbols =
            self.frames(innermost).into_iter().flat_map(|state| &self.states[state].symbols);
        symbols.copied().filter(|symbol| !symbol.is_pooled())
    }

    /// Says whether one more path through the guest instruction of `site` may be traced.
    pub fn claim_path(&mut self, site: SiteId) -> bool {
        let node = self.node_mut(self.sites[site].node);
        node.paths += 1;
        node.paths <= crate::params::MAX_PATHS
    }
}
