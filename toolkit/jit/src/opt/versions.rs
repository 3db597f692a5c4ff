//! Walks a region to a fixpoint.
//!
//! A block where paths meet has a few *versions*. Paths go to the same one if they agree on which
//! objects are virtual and on whether they are in a later iteration of a peeled loop, and unless a
//! register holds one constant object on one and another on the other, such as `true` and `false`. A version
//! starts from the join of all states that arrive; when that grows, its code is made anew. Jumps are
//! filled in last, once every version has its final parameters.

use super::Optimiser;
use super::bounds::exactly;
use super::merge::{Mismatch, Precision, Side};
use super::peel::Loops;
use super::state::{Def, Expr, State, Val};
use crate::params::{MAX_GENERALISATIONS, MAX_VERSIONS};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::mem::discriminant;
use tracewright_ir::graph::{BlockId, ENTRY, Edge, Flow, Var};
use tracewright_ir::jitcode::{Access, Op};

/// What is known about a register that is worth a version of its own.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Object(u64),
    Class(u64),
}

struct Version {
    source: BlockId,
    /// The peeled loop in whose later iterations it is.
    repeating: Option<BlockId>,
    /// Which of its values are virtual, and how they are allocated.
    outline: Vec<Option<Op>>,
    start: Side,
    /// What `constant_objects` gave for the first path to arrive.
    constants: Vec<Option<Mark>>,
    params: Vec<Var>,
    generalisations: u32,
    walks: usize,
    /// Where its latest code starts, and the jumps that end it.
    block: BlockId,
    jumps: Vec<Jump>,
}

struct Jump {
    from: BlockId,
    side: Side,
    target: usize,
    is_backward: bool,
}

/// An edge of the input with its source, and the block and the state that go on along it.
type Path<'i> = (Option<(BlockId, &'i Edge)>, BlockId, State);

struct Walker<'o, 'a> {
    optimiser: &'o mut Optimiser<'a>,
    loops: Loops,
    is_merge: index_vec::IndexVec<BlockId, bool>,
    versions: Vec<Version>,
    by_block: FxHashMap<(BlockId, Option<BlockId>), Vec<usize>>,
    /// Earlier blocks come first, so a loop settles before what follows it is walked.
    stale: BTreeSet<(BlockId, usize)>,
}

pub(super) fn walk_region(optimiser: &mut Optimiser) {
    let input = optimiser.input;
    let (predecessors, loops) = (input.graph.predecessors(), Loops::of(input));
    let is_merge = input.graph.blocks.iter_enumerated().map(|(id, block)| {
        predecessors[id].len() > 1 || !block.params.is_empty() || loops.is_header(id)
    });
    let params: Vec<Var> = input
        .graph
        .params()
        .iter()
        .map(|&param| optimiser.new_var(input.kind(param), Def::UNKNOWN))
        .collect();
    let start =
        Side { state: State::default(), roots: params.iter().map(|&param| param.into()).collect() };
    let entry = Version {
        source: ENTRY,
        repeating: None,
        outline: Vec::new(),
        constants: Vec::new(),
        start,
        params,
        generalisations: 0,
        walks: 0,
        block: ENTRY,
        jumps: Vec::new(),
    };
    let (is_merge, stale) = (is_merge.collect(), BTreeSet::from([(ENTRY, 0)]));
    let mut walker = Walker {
        optimiser,
        loops,
        is_merge,
        versions: vec![entry],
        by_block: FxHashMap::default(),
        stale,
    };
    while !walker.stale.is_empty() {
        while let Some((_, version)) = walker.stale.pop_first() {
            walker.walk(version);
        }
        walker.connect();
    }
}

impl Walker<'_, '_> {
    /// Makes the code of a version, up to the merges that it leads to.
    fn walk(&mut self, id: usize) {
        let (input, version) = (self.optimiser.input, &mut self.versions[id]);
        // Each walk but the first starts from a more general state, and there are only so many.
        version.walks += 1;
        assert!(version.walks < 1_000 + input.graph.var_count, "the optimiser does not settle");
        if id > 0 {
            version.block = self.optimiser.out.graph.new_block();
        }
        self.optimiser.out.graph.blocks[version.block].params = version.params[..].into();
        for (param, &root) in
            input.graph.blocks[version.source].params.iter().zip(&version.start.roots)
        {
            self.optimiser.env[param.index()] = root;
        }
        let (source, repeating) = (version.source, version.repeating);
        let mut jumps = Vec::new();
        let mut paths = vec![(None, version.block, version.start.state.clone())];
        while let Some((edge, block, state)) = paths.pop() {
            self.optimiser.start_block(block, state);
            let mut next: Option<(BlockId, &Edge)> = edge;
            loop {
                if let Some((from, edge)) = next.filter(|(_, edge)| self.is_merge[edge.target]) {
                    jumps.push(self.arrive(from, edge, repeating));
                    break;
                }
                let current = next.map_or(source, |(_, edge)| edge.target);
                let Some(edge) = self.block(current, &mut paths) else { break };
                next = Some((current, edge));
            }
        }
        self.versions[id].jumps = jumps;
    }

    /// Walks a block of the input. Returns the edge to go on along, if there is just one.
    fn block<'i>(&mut self, id: BlockId, paths: &mut Vec<Path<'i>>) -> Option<&'i Edge>
    where
        Self: 'i,
    {
        let optimiser = &mut *self.optimiser;
        let block = &optimiser.input.graph.blocks[id];
        if !block.insts.iter().all(|inst| optimiser.instruction(inst)) {
            return None;
        }
        let args = optimiser.vals(&block.end.args);
        if block.end.flow != Flow::Branch {
            if block.end.flow == Flow::Return {
                optimiser.end(Flow::Return, &args, Vec::new());
            }
            return block.end.edges.first();
        } else if let Some(truth) = args[0].bits() {
            return Some(&block.end.edges[usize::from(truth == 0)]);
        }
        let before = optimiser.state.clone();
        let holds = optimiser.assume(args[0], exactly(1));
        let if_true = std::mem::replace(&mut optimiser.state, before);
        let fails = optimiser.assume(args[0], exactly(0));
        if !holds || !fails {
            if holds {
                optimiser.state = if_true;
            }
            return Some(&block.end.edges[usize::from(!holds)]);
        }
        let if_false = std::mem::take(&mut optimiser.state);
        let targets = [(); 2].map(|()| optimiser.out.graph.new_block());
        let (tested, order) =
            optimiser.negated(args[0]).map_or((args[0], [0, 1]), |inner| (inner, [1, 0]));
        optimiser.end(Flow::Branch, &[tested], order.map(|at| targets[at].into()).into());
        paths.extend(
            [(1, if_false), (0, if_true)]
                .map(|(at, state)| (Some((id, &block.end.edges[at])), targets[at], state)),
        );
        None
    }

    /// Ends the current path at a merge.
    fn arrive(&mut self, from: BlockId, edge: &Edge, repeating: Option<BlockId>) -> Jump {
        let roots = self.optimiser.vals(&edge.args).into_vec();
        let side = Side { state: std::mem::take(&mut self.optimiser.state), roots };
        let (outline, repeating) =
            (self.outline(&side), self.loops.after_edge(repeating, from, edge.target));
        let constants = if self.loops.is_header(edge.target) {
            Vec::new()
        } else {
            self.constant_objects(&side)
        };
        let siblings = self.by_block.entry((edge.target, repeating)).or_default();
        let agrees = |&id: &usize| {
            let mut pairs = self.versions[id].constants.iter().zip(&constants);
            pairs.all(|(a, b)| {
                a.zip(*b).is_none_or(|(a, b)| a == b || discriminant(&a) != discriminant(&b))
            })
        };
        let mut alike: Vec<usize> = siblings.iter().copied().filter(agrees).collect();
        if alike.is_empty() && siblings.len() >= 2 * MAX_VERSIONS {
            alike.clone_from(siblings);
        }
        let fitting = alike
            .iter()
            .find(|&&id| self.versions[id].outline == outline)
            .or(alike.get(MAX_VERSIONS - 1))
            .copied();
        let target = fitting.unwrap_or(self.versions.len());
        let mut jump =
            Jump { from: self.optimiser.block, side, target, is_backward: edge.target <= from };
        if fitting.is_some() {
            self.fit(&mut jump);
        } else {
            // Even one side can have an object that no join describes, which then escapes.
            let join = loop {
                match self.optimiser.join(&jump.side, &jump.side, Precision::Full) {
                    Ok(join) => break join,
                    Err(Mismatch([val, _])) => {
                        self.optimiser.force_in(jump.from, &mut jump.side, val)
                    }
                }
            };
            siblings.push(target);
            let (source, params) = (edge.target, join.params.iter().map(|param| param.0).collect());
            self.versions.push(Version {
                source,
                repeating,
                outline,
                constants,
                start: join.joined,
                params,
                generalisations: 0,
                walks: 0,
                block: ENTRY,
                jumps: Vec::new(),
            });
            self.stale.insert((source, target));
        }
        jump
    }

    /// For each register of the innermost activation, the constant object that it holds, or else its class.
    fn constant_objects(&self, side: &Side) -> Vec<Option<Mark>> {
        let resolve = |val| side.state.resolve(&self.optimiser.defs, val);
        let is_object =
            |&word: &u64| self.optimiser.world.read(Access::REFERENCES, word, 0).is_some();
        let mut objects =
            side.roots.iter().filter_map(|&root| side.state.virtual_object(resolve(root)));
        let cells =
            objects.find(|object| object.len.is_some()).into_iter().flat_map(|array| &array.cells);
        let class = |val: Val| {
            let id =
                side.state.lookup(&Expr::new(Op::Load(Access::CLASS), &[val, Val::word(0)]))?;
            resolve(id).bits().map(Mark::Class)
        };
        let mark = |val: Val| {
            val.bits()
                .map_or_else(|| class(val), |word| Some(word).filter(is_object).map(Mark::Object))
        };
        cells.map(|cell| mark(resolve(cell.value))).collect()
    }

    /// Looks at the values that are passed, and at the items of those that are virtual arrays.
    fn outline(&self, side: &Side) -> Vec<Option<Op>> {
        let object = |val| side.state.virtual_object(side.state.resolve(&self.optimiser.defs, val));
        let arrays =
            side.roots.iter().filter_map(|&root| object(root)).filter(|array| array.len.is_some());
        let items = arrays.flat_map(|array| &array.cells).map(|cell| cell.value);
        let kind = |val| match object(val) {
            Some(object) => Some(object.allocation.unwrap_or(Op::Promote)),
            None => side.state.wordless(side.state.resolve(&self.optimiser.defs, val)).map(Op::Box),
        };
        let mut outline: Vec<_> = side.roots.iter().copied().chain(items).map(kind).collect();
        while outline.pop_if(|last| last.is_none()).is_some() {}
        outline
    }

    /// Makes the target of `jump` general enough for it. If it was, returns the jump's arguments.
    fn fit(&mut self, jump: &mut Jump) -> Option<Vec<Val>> {
        let version = &mut self.versions[jump.target];
        let precision = match version.generalisations {
            MAX_GENERALISATIONS.. => Precision::None,
            1.. if jump.is_backward => Precision::Widened,
            _ => Precision::Full,
        };
        let mut escaped = false;
        let join = loop {
            let Mismatch(vals) = match self.optimiser.join(&version.start, &jump.side, precision) {
                Ok(join) => break join,
                Err(mismatch) => mismatch,
            };
            escaped |= version.start.state.objects.contains_key(&vals[0].base);
            // The version's own object escapes into a block that nothing reaches. Its other jumps
            // make theirs escape when they are fitted again.
            let blocks = [self.optimiser.out.graph.new_block(), jump.from];
            for ((side, block), val) in
                [&mut version.start, &mut jump.side].into_iter().zip(blocks).zip(vals)
            {
                self.optimiser.force_in(block, side, val);
            }
        };
        if !join.generalises && !escaped {
            let passed: FxHashMap<Var, Val> =
                join.params.iter().map(|&(_, [old, new])| (old.base, new)).collect();
            return Some(version.params.iter().map(|param| passed[param]).collect());
        }
        version.params = join.params.iter().map(|param| param.0).collect();
        version.start = join.joined;
        // Paths that come together before the version is walked cost nothing.
        version.generalisations +=
            u32::from(self.stale.insert((version.source, jump.target)) && jump.is_backward);
        None
    }

    /// Fills in the jumps of the versions that can be reached.
    fn connect(&mut self) {
        let (mut reached, mut pending) = (vec![false; self.versions.len()], vec![0]);
        while let Some(id) = pending.pop() {
            let mut jumps = std::mem::take(&mut self.versions[id].jumps);
            for jump in &mut jumps {
                if let Some(args) = self.fit(jump) {
                    self.optimiser.start_block(jump.from, std::mem::take(&mut jump.side.state));
                    let edge = Edge {
                        target: self.versions[jump.target].block,
                        args: self.optimiser.addresses(&args),
                    };
                    self.optimiser.end(Flow::Jump, &[], vec![edge]);
                    jump.side.state = std::mem::take(&mut self.optimiser.state);
                }
                pending.extend(
                    (!std::mem::replace(&mut reached[jump.target], true)).then_some(jump.target),
                );
            }
            self.versions[id].jumps = jumps;
        }
    }
}

impl Optimiser<'_> {
    /// Makes `val` escape at the end of `block`, which `side` is the state of.
    fn force_in(&mut self, block: BlockId, side: &mut Side, val: Val) {
        self.start_block(block, std::mem::take(&mut side.state));
        self.force(val);
        side.state = std::mem::take(&mut self.state);
    }

    /// Like `operands`, but registers that stay virtual are passed by the address of their memory.
    fn addresses(&mut self, vals: &[Val]) -> tracewright_ir::graph::Vars {
        vals.iter()
            .map(|&val| {
                if self.state.virtual_object(val).is_some() { val.base } else { self.operand(val) }
            })
            .collect()
    }
}
