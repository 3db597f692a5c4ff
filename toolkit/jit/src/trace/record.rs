//! The tracer: it watches the evaluator and writes down what is not constant.
//!
//! Beside each value the evaluator keeps a *symbol*, which is a constant or a variable of the trace
//! graph. An operation on constants gives a constant and leaves nothing behind; that is how the
//! dispatch on the greens disappears.

use super::{FrameState, History, Node, Site, SiteId, StateId, TraceGraph};
use crate::eval::{Evaluator, Outcome};
use crate::invalidate::{GENERATION, INTERRUPTED};
use crate::library::Position;
use crate::memory;
use crate::params::*;
use std::cell::RefMut;
use std::time::Instant;
use tracewright_diagnostics::Span;
use tracewright_ir::graph::{BlockId, ENTRY, Edge, Flow, Inst, Terminator, Var, Vars};
use tracewright_ir::jitcode::{Access, Interval, Kind, Op, Portal, RoutineId};
use tracewright_ir::{Changes, Prim, Scalar};

pub(crate) struct Tracer {
    /// Where instructions go. There is none before the first node.
    block: Option<BlockId>,
    /// The last node that it passed.
    node: BlockId,
    /// For each frame, the state of its caller and its own history.
    frames: Vec<(Option<StateId>, History)>,
    length: usize,
    /// Evaluator steps since the last merge point.
    steps: usize,
    /// Arrays whose length is a constant, such as the registers. Their bounds checks are not recorded.
    lengths: Vec<Var>,
    started: Instant,
}

/// A tracer that is waiting for a call to return.
pub(crate) struct Suspended(Tracer, SiteId);

impl Tracer {
    fn new(
        block: Option<BlockId>,
        node: BlockId,
        frames: Vec<(Option<StateId>, History)>,
    ) -> Tracer {
        Tracer {
            block,
            node,
            frames,
            length: 0,
            steps: 0,
            lengths: Vec::new(),
            started: Instant::now(),
        }
    }
}

impl<'a> Evaluator<'a> {
    fn graph(&self) -> RefMut<'a, TraceGraph> {
        self.generation.traces.borrow_mut()
    }

    fn tracer(&mut self) -> &mut Tracer {
        self.tracer.as_mut().expect("only a tracer records")
    }

    fn top(&mut self) -> &mut (Option<StateId>, History) {
        self.tracer().frames.last_mut().expect("a tracer has a frame")
    }

    /// Starts to record at the merge point that the only frame is at.
    pub fn trace_from_merge_point(&mut self) {
        self.tracer = Some(Tracer::new(None, ENTRY, vec![Default::default()]));
        self.at_header = true;
    }

    /// Rebuilds the frames of `site` from the values of its variables. If `trace` is set, records
    /// the path from there.
    pub fn resume_at(&mut self, site: SiteId, values: &[u64], trace: bool) {
        let mut graph = self.graph();
        let (mut values, mut frames) = (values.iter(), Vec::new());
        let innermost = graph.sites[site].state;
        for id in graph.frames(Some(innermost)) {
            let state = &graph.states[id];
            self.push_frame(state.at);
            let base = self.frame().base;
            for (var, &symbol) in
                self.jit.library.live(state.at, id != innermost).iter().zip(&state.symbols)
            {
                let value = graph.code.value(symbol).or_else(|| values.next().copied());
                self.stack.values[base + var.index()] =
                    value.expect("resume data gives every variable");
                self.stack.symbols[base + var.index()] = symbol;
            }
            frames.extend(trace.then_some((state.caller, state.history)));
        }
        if trace {
            let block = graph.code.graph.new_block();
            graph.sites[site].bridge = Some(block);
            self.tracer = Some(Tracer::new(Some(block), graph.sites[site].node, frames));
        }
    }

    fn symbol(&self, var: Var) -> Var {
        match self.code().value(var) {
            Some(bits) => self.graph().code.constant(bits, self.code().kind(var)),
            None => self.stack.symbols[self.frame().base + var.index()],
        }
    }

    fn symbols(&self, vars: &[Var]) -> Vars {
        vars.iter().map(|&var| self.symbol(var)).collect()
    }

    fn bind(&mut self, base: usize, vars: &[Var], symbols: &[Var]) {
        vars.iter()
            .zip(symbols)
            .for_each(|(var, &symbol)| self.stack.symbols[base + var.index()] = symbol);
    }

    fn bind_constants(&mut self, vars: &[Var], values: &[u64]) {
        let constant = |(&var, &bits)| self.graph().code.constant(bits, self.code().kind(var));
        let constants: Vars = vars.iter().zip(values).map(constant).collect();
        self.bind(self.frame().base, vars, &constants);
    }

    fn emit(&mut self, op: Op, args: &[Var], results: &[Kind], span: Span) -> Vars {
        self.tracer().length += 1;
        let block = self.tracer().block.expect("a trace starts with a node or a site");
        let mut graph = self.graph();
        graph.node_mut(self.tracer().node).size += 1;
        graph.code.push(block, op, args, results, span)
    }

    fn end_block(&mut self, end: Terminator<u64>) {
        if let Some(block) = self.tracer().block {
            self.graph().code.graph.blocks[block].end = end;
        }
    }

    fn stop(&mut self) -> Option<Tracer> {
        let tracer = self.tracer.take()?;
        self.jit.stats.borrow_mut().tracing += tracer.started.elapsed();
        Some(tracer)
    }

    /// The current frame, holding `vars`.
    fn state(&mut self, vars: &[Var]) -> FrameState {
        let (caller, history) = *self.top();
        FrameState { caller, at: self.frame().at, symbols: self.symbols(vars), history }
    }

    /// A site for the current instruction, and its variables.
    fn site(&mut self) -> (SiteId, Vars) {
        let state = self.state(&self.jit.library.live(self.frame().at, false));
        let (node, mut graph) = (self.tracer().node, self.graph());
        let state = graph.states.push(state);
        let site = graph.sites.push(Site { state, node, bridge: None, closed: false, failures: 0 });
        (site, graph.variables(Some(state)).collect())
    }

    fn guard(&mut self, symbol: Var, value: u64, span: Span) {
        if !symbol.is_pooled() {
            let (site, mut args) = self.site();
            args.insert(0, symbol);
            self.emit(
                Op::Guard(Interval { min: value as i64, max: value as i64 }, site.raw()),
                &args,
                &[],
                span,
            );
        }
    }

    /// Guards that `var` has its present value, which makes it a constant.
    fn promote(&mut self, var: Var, span: Span) {
        let (mut symbol, value) = (self.symbol(var), self.value(var));
        if symbol.is_pooled() {
            return;
        } else if self.code().kind(var) == Kind::Float {
            symbol =
                self.emit(Op::Prim(Prim::ToBits, Scalar::F64), &[symbol], &[Kind::Word], span)[0];
        }
        self.guard(symbol, value, span);
        self.bind_constants(&[var], &[value]);
    }

    /// Ends the trace with an exit, from which another trace can go on.
    pub fn end_trace_here(&mut self) -> Option<(Tracer, SiteId)> {
        if self.tracer().block.is_none() {
            return self.stop().and(None);
        }
        let (site, args) = self.site();
        self.emit(Op::Exit(site.raw()), &args, &[], Span::default());
        Some((self.stop()?, site))
    }

    fn split(&mut self) {
        self.jit.stats.borrow_mut().splits += 1;
        self.end_trace_here();
    }

    pub fn count_step(&mut self) {
        self.tracer().steps += 1;
        if self.tracer().length > 2 * MAX_TRACE {
            self.split();
        }
    }

    /// Records an instruction that is not a call, which has given `result`.
    pub fn record(&mut self, inst: &Inst<Op>, result: u64) {
        let folds = match inst.op {
            Op::LoopHeader => return,
            Op::Promote => {
                self.promote(inst.args[0], inst.span);
                true
            }
            Op::Load(access) => self.is_constant(access, inst.args[0], result),
            op => op.is_removable() && !matches!(op, Op::New(_)),
        };
        let args = self.symbols(&inst.args);
        if folds && args.iter().all(|arg| arg.is_pooled()) {
            return self.bind_constants(&inst.results, &[result]);
        }
        if inst.op == Op::Load(Access::LEN) && self.tracer().lengths.contains(&args[0]) {
            return self.bind_constants(&inst.results, &[result]);
        }
        let results = self.emit(inst.op, &args, inst.op.result_kind().as_slice(), inst.span);
        if matches!(inst.op, Op::NewArray(_) | Op::CopyArray(_)) && args[args.len() - 1].is_pooled()
        {
            self.tracer().lengths.push(results[0]);
        }
        self.bind(self.frame().base, &inst.results, &results);
    }

    /// Whether the field of `object` that holds `value` can be taken never to change.
    fn is_constant(&self, access: Access, object: Var, value: u64) -> bool {
        match self.jit.library.image.places[access.place as usize] {
            None => true,
            Some(Changes::Once) => value != 0,
            Some(Changes::Rarely) if self.symbol(object).is_pooled() => {
                self.jit.dependencies.watch(
                    self.generation,
                    memory::address(access, self.value(object), 0),
                    access.place,
                )
            }
            Some(_) => false,
        }
    }

    /// After a call that may have written a `Quasi` field, leaves if that has ended this generation.
    pub fn check_generation(&mut self) {
        let (generation, span) = (&self.jit.generations.number, Span::default());
        let args = [generation.as_ptr() as u64, 0].map(|bits| self.graph().code.word(bits));
        let current = self.emit(Op::Load(GENERATION), &args, &[Kind::Word], span);
        self.guard(current[0], generation.get(), span);
    }

    /// Decides whether the trace follows a call. If so, prepares the symbols of the callee's frame.
    pub fn trace_into(&mut self, inst: &Inst<Op>, callee: RoutineId, has_room: bool) -> bool {
        let routine = self.jit.library.routine(callee);
        let greens = &inst.args[..routine.portal.as_ref().map_or(0, |portal| portal.greens)];
        greens.iter().for_each(|&green| self.promote(green, inst.span));
        let args = self.symbols(&inst.args);
        let constant = |&param: &u32| args[param as usize].is_pooled();
        if !has_room
            || self.tracer().steps > MAX_INLINE_STEPS
            || !routine.inline_if.as_ref().is_some_and(|params| params.iter().all(constant))
        {
            return false;
        }
        let mut history = History::default();
        if routine.portal.is_some() {
            let entry = self.generation.entry(callee, &self.values(greens)).id;
            history.called_at = Some(entry);
            let outermost = self.tracer().frames.get(1).and_then(|frame| frame.0);
            let inlined: Vec<u32> =
                self.tracer().frames.iter().filter_map(|frame| frame.1.called_at).collect();
            let size =
                outermost.and_then(|call| self.graph().inlined.get(&call).copied()).unwrap_or(0);
            if inlined.len() >= MAX_INLINED_PORTALS
                || inlined.contains(&entry)
                || size > MAX_INLINED_NODES
            {
                return false;
            }
        } else if self.repeats_itself(callee, &args) {
            return false;
        }
        let state = self.state(&self.jit.library.live(self.frame().at, true));
        let caller = {
            let graph = &mut *self.graph();
            *graph.callers.entry(state).or_insert_with_key(|state| graph.states.push(state.clone()))
        };
        self.tracer().frames.push((Some(caller), history));
        let (code, base) =
            (self.jit.library.code(callee), self.frame().base + self.code().graph.var_count);
        self.stack.reserve(base + code.graph.var_count);
        self.bind(base, code.graph.params(), &args);
        true
    }

    /// Recursion within a guest instruction is followed for a few levels, as through iterators that wrap
    /// one another, and further only while it walks over constants, as it does over a syntax tree.
    fn repeats_itself(&self, callee: RoutineId, args: &[Var]) -> bool {
        let frames = self.stack.frames.iter().rev().map(|frame| frame.at.routine);
        let within =
            frames.take_while(|&routine| self.jit.library.routine(routine).portal.is_none());
        within.filter(|&routine| routine == callee).count() >= MAX_REPEATED_FRAMES
            && !args.first().is_some_and(|first| first.is_pooled())
    }

    /// Records a call that is about to be made, if it runs guest code. That may be traced and compiled
    /// meanwhile, so the graph must be whole: the trace ends after the call, until that has returned.
    pub fn suspend_trace(&mut self, inst: &Inst<Op>, callee: RoutineId) -> Option<Suspended> {
        self.tracer.as_ref().filter(|_| self.jit.library.routine(callee).runs_guest)?;
        self.emit_call(inst, callee);
        let top = self.stack.frames.len() - 1;
        self.stack.frames[top].at.index += 1;
        let waiting = self.end_trace_here();
        self.stack.frames[top].at.index -= 1;
        let (tracer, site) = waiting?;
        self.graph().sites[site].closed = true;
        Some(Suspended(tracer, site))
    }

    pub fn resume_trace(&mut self, Suspended(tracer, site): Suspended) {
        if self.jit.generations.is_current(self.generation) {
            let block = Some(self.graph().code.graph.new_block());
            self.graph().sites[site].bridge = block;
            self.tracer = Some(Tracer { block, started: Instant::now(), ..tracer });
        }
    }

    /// Records a call that has given `results` without running guest code.
    pub fn record_call(&mut self, inst: &Inst<Op>, callee: RoutineId, results: &[u64]) {
        if self.jit.library.routine(callee).shim.as_deref() == Some("$is_interrupted") {
            let flag = self.vm.machine().signal.interrupted.as_ptr() as u64;
            let args = [flag, 0].map(|bits| self.graph().code.word(bits));
            let read = self.emit(Op::Load(INTERRUPTED), &args, &[Kind::Word], inst.span);
            return self.bind(self.frame().base, &inst.results, &read);
        } else if self.jit.library.routine(callee).elidable {
            if self.symbols(&inst.args).iter().all(|arg| arg.is_pooled()) {
                return self.bind_constants(&inst.results, results);
            }
            self.generation
                .facts
                .lock()
                .elided
                .insert((callee, self.values(&inst.args)), results.into());
        }
        self.emit_call(inst, callee);
    }

    fn emit_call(&mut self, inst: &Inst<Op>, callee: RoutineId) {
        let routine = self.jit.library.routine(callee);
        let op = match &routine.portal {
            Some(portal) => Op::CallEntry(
                self.generation.entry(callee, &self.values(&inst.args[..portal.greens])).id,
            ),
            None => Op::Call(callee),
        };
        let results = self.emit(op, &self.symbols(&inst.args), &routine.results, inst.span);
        self.bind(self.frame().base, &inst.results, &results);
    }

    pub fn record_return(&mut self, results: &[Var]) {
        let symbols = self.symbols(results);
        let Some(&caller) = self.stack.frames.iter().rev().nth(1) else {
            self.end_block(Terminator::new(Flow::Return, &symbols, Vec::new(), Span::default()));
            self.stop();
            return;
        };
        self.tracer().frames.pop();
        let Position { routine, block, index } = caller.at;
        self.bind(
            caller.base,
            &self.jit.library.code(routine).graph.blocks[block].insts[index].results,
            &symbols,
        );
    }

    /// Guards that `end` takes this edge, and passes the edge's symbols.
    pub fn record_edge(&mut self, end: &Terminator<u64>, taken: usize) {
        match &end.flow {
            Flow::Switch(cases)
                if taken == cases.len() && !self.symbol(end.args[0]).is_pooled() =>
            {
                for &case in cases {
                    let operands = [self.symbol(end.args[0]), self.graph().code.word(case)];
                    let matches = self.emit(
                        Op::Prim(Prim::Eq, Scalar::I64),
                        &operands,
                        &[Kind::Word],
                        end.span,
                    );
                    self.guard(matches[0], 0, end.span);
                }
            }
            Flow::Branch | Flow::Switch(_) => self.promote(end.args[0], end.span),
            _ => {}
        }
        let (edge, routine) =
            (&end.edges[taken], self.jit.library.routine(self.frame().at.routine));
        if let Some(portal) = routine.portal.as_ref().filter(|_| edge.target == ENTRY) {
            edge.args[..portal.greens].iter().for_each(|&green| self.promote(green, end.span));
        }
        let symbols = self.symbols(&edge.args);
        self.bind(self.frame().base, &self.code().graph.blocks[edge.target].params, &symbols);
    }

    /// Called at the start of each block.
    pub fn record_arrival(&mut self) {
        let at = self.frame().at;
        let routine = self.jit.library.routine(at.routine);
        if let Some(portal) = routine.portal.as_ref().filter(|_| at.block == ENTRY) {
            return self.merge_point(portal);
        }
        let Ok(found) = routine.loops.binary_search_by_key(&at.block, |each| each.header) else {
            return;
        };
        let constant =
            |controls: &Vec<Var>| self.symbols(controls).iter().all(|symbol| symbol.is_pooled());
        if routine.loops[found].unroll_if.as_ref().is_some_and(constant)
            && self.top().1.unrolled < MAX_UNROLLED
        {
            self.top().1.unrolled += 1;
            return;
        }
        let params = &self.code().graph.blocks[at.block].params;
        let outer: Vars = self
            .jit
            .library
            .live(at, false)
            .iter()
            .copied()
            .filter(|var| !params.contains(var))
            .collect();
        // Loops inside this one must not make its next iteration look like another node.
        self.top().1.unrolled = MAX_UNROLLED;
        let key = self.state(&outer);
        self.meet(key, params, None, true);
    }

    fn merge_point(&mut self, portal: &Portal) {
        let (at, params) = (self.frame().at, self.code().graph.params());
        let (greens, reds) = params.split_at(portal.greens);
        self.bind_constants(greens, &self.values(greens));
        (self.top().1.unrolled, self.tracer().steps) = (0, 0);
        let key = self.state(greens);
        let entry =
            key.caller.is_none().then(|| self.generation.entry(at.routine, &self.values(greens)));
        let Some(node) = self.meet(key, reds, entry.as_ref().map(|entry| entry.id), self.at_header)
        else {
            return;
        };
        entry.inspect(|entry| entry.node.set(Some(node)));
        if let Some(call) = self.tracer().frames.get(1).and_then(|frame| frame.0) {
            *self.graph().inlined.entry(call).or_default() += 1;
        }
        if let Some((param, access)) = portal.registers {
            self.own(params[param], access);
        }
        if self.tracer().length > MAX_TRACE {
            self.split();
        }
    }

    /// Jumps to the node for `key`, passing `params`. If the node is new, the trace goes on in it.
    fn meet(
        &mut self,
        key: FrameState,
        params: &[Var],
        entry: Option<u32>,
        is_header: bool,
    ) -> Option<BlockId> {
        // What comes after a node must hold for every way into it.
        self.tracer().lengths.clear();
        let (args, mut graph) = (self.symbols(params), self.graph());
        let known = graph.node_at.get(&key).copied();
        let block = known.unwrap_or_else(|| {
            let block = graph.code.graph.new_block();
            let mut free: Vars = graph
                .variables(key.caller)
                .chain(key.symbols.iter().copied().filter(|s| !s.is_pooled()))
                .collect();
            free.sort_unstable();
            free.dedup();
            graph.nodes.insert(
                block,
                Node { free, entry, is_header, paths: 0, size: 1, successors: Vec::new() },
            );
            graph.node_at.insert(key, block);
            let symbols: Vars = params
                .iter()
                .map(|&param| graph.code.new_param(block, self.code().kind(param)))
                .collect();
            self.bind(self.frame().base, params, &symbols);
            block
        });
        graph.node_mut(block).is_header |= is_header;
        if self.tracer().block.is_some() {
            graph.node_mut(self.tracer().node).successors.push(block);
        }
        drop(graph);
        self.end_block(Terminator::jump(Edge { target: block, args }, Span::default()));
        (self.tracer().block, self.tracer().node) = (Some(block), block);
        if known.is_some() && self.is_exploring {
            self.hand_over(block, params);
        }
        if known.is_some() { self.stop().and(None) } else { Some(block) }
    }

    /// Gives the explorer what it needs at `node`, where the frames are.
    fn hand_over(&mut self, node: BlockId, params: &[Var]) {
        let (graph, stack, mut known) = (self.graph(), &self.stack, Vec::new());
        for (depth, frame) in stack.frames.iter().enumerate() {
            let is_caller = depth + 1 < stack.frames.len();
            let live = self.jit.library.live(frame.at, is_caller);
            let kept = live.iter().filter(|var| is_caller || !params.contains(var));
            let slots = kept.map(|var| frame.base + var.index());
            known.extend(slots.map(|slot| (stack.symbols[slot], stack.values[slot])));
        }
        known.extend(graph.code.graph.blocks[node].params.iter().copied().zip(self.values(params)));
        self.jit.notes.borrow_mut().reset(&graph.code, known.into_iter());
        self.joined = Some(node);
    }

    /// Runs until its trace joins the graph, and gives that node. If it records nothing, or stops recording
    /// before that, it runs as usual.
    pub fn trace_until_joined(mut self) -> Result<BlockId, Outcome> {
        self.is_exploring = true;
        let is_new = self.tracer.as_ref().is_some_and(|tracer| tracer.block.is_none());
        let outcome = is_new.then(|| self.arrive()).flatten().unwrap_or_else(|| self.run());
        self.joined.ok_or(outcome)
    }

    /// Tells the optimiser that it may keep the activation's registers out of memory.
    fn own(&mut self, registers: Var, access: Access) {
        let (symbol, span) = (self.symbol(registers), Span::default());
        let len = memory::try_load(self.vm, Access::LEN, self.value(registers), 0);
        let Some(len) = len.filter(|&len| len <= MAX_VIRTUAL_ITEMS) else { return };
        let [zero, constant] = [0, len].map(|bits| self.graph().code.word(bits));
        let loaded = self.emit(Op::Load(Access::LEN), &[symbol, zero], &[Kind::Word], span);
        self.guard(loaded[0], len, span);
        self.emit(Op::Own(access), &[symbol, constant], &[], span);
        self.tracer().lengths.push(symbol);
    }
}
