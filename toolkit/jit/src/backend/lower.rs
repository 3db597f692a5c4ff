//! Blocks, memory and exits.

use super::{Job, Role};
use crate::helpers;
use crate::region::{Exit, Link};
use cranelift_codegen::ir::{
    self as clif, BlockArg, InstBuilder, MemFlagsData, StackSlotData, StackSlotKind, TrapCode,
    Value, types,
};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, Switch, Variable};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem::offset_of;
use tracewright_ir::Scalar;
use tracewright_ir::graph::{BlockId, ENTRY, Edge, Flow, Inst, Terminator, Var};
use tracewright_ir::jitcode::{Access, Kind, Op};
use tracewright_runtime::glue::{Heap, Status};

const FEW_EXITS: usize = 6;
pub(super) const WORD: clif::Type = types::I64;
pub(super) const TRUSTED: MemFlagsData = MemFlagsData::trusted();

pub(super) fn machine_type(kind: Kind) -> clif::Type {
    if kind == Kind::Float { types::F64 } else { WORD }
}

pub(super) fn memory_type(scalar: Scalar) -> clif::Type {
    if scalar == Scalar::F64 {
        types::F64
    } else {
        clif::Type::int_with_byte_size(scalar.bytes() as u16).unwrap_or(WORD)
    }
}

/// What the exit of a `guard` or an `exit` needs.
pub(super) fn passed_on(inst: &Inst<Op>) -> &[Var] {
    match inst.op {
        Op::Guard(..) => &inst.args[1..],
        Op::Exit(_) => &inst.args,
        _ => &[],
    }
}

pub(super) struct Lowering<'a, 'f> {
    pub job: &'a Job,
    pub builder: &'a mut FunctionBuilder<'f>,
    pub host: CallConv,
    values: Vec<Option<Value>>,
    /// For a truth that has been widened to a word, the narrow form that a branch can test.
    pub flags: FxHashMap<Value, Value>,
    /// For the tag of a `Value`, the top bits that it is computed from.
    pub tags: FxHashMap<Value, Value>,
    /// The `Value`s that this code has made of integers.
    pub boxed_ints: FxHashSet<Value>,
    /// The integers that guards of the current block have found in `Value`s.
    pub unboxed: FxHashMap<Var, Value>,
    blocks: IndexVec<BlockId, clif::Block>,
    frame: Option<clif::StackSlot>,
    /// For each variable, how many exits pass it on.
    exits_using: Vec<usize>,
    /// The blocks that all exits and all faults share, once something uses them.
    exit: Option<clif::Block>,
    fault: Option<clif::Block>,
    /// In a portal that offers itself: whether the next merge point is counted.
    pub counted: Option<Variable>,
}

pub(super) fn lower(job: &Job, builder: &mut FunctionBuilder, host: CallConv) {
    let (graph, prologue) = (&job.code.graph, builder.create_block());
    let blocks = graph.blocks.iter().map(|_| builder.create_block()).collect();
    let frame =
        match &job.role {
            Role::Region { slots, .. } => Some(builder.create_sized_stack_slot(
                StackSlotData::new(StackSlotKind::ExplicitSlot, slots.len() as u32 * 8, 3),
            )),
            Role::Routine { .. } => None,
        };
    let (values, flags) = (vec![None; graph.var_count], FxHashMap::default());
    let mut exits_using = vec![0; graph.var_count];
    let passed = graph.insts().flat_map(passed_on).filter(|var| !var.is_pooled());
    passed.for_each(|var| exits_using[var.index()] += 1);
    let mut lowering = Lowering {
        job,
        builder,
        host,
        values,
        flags,
        tags: FxHashMap::default(),
        boxed_ints: FxHashSet::default(),
        unboxed: FxHashMap::default(),
        blocks,
        frame,
        exits_using,
        exit: None,
        fault: None,
        counted: None,
    };
    lowering.builder.switch_to_block(prologue);
    lowering.prologue();
    let inputs: Vec<_> =
        lowering.read_transfer(graph.params()).into_iter().map(BlockArg::from).collect();
    // Only now: the collector does not look into the transfer buffer.
    lowering.poll();
    lowering.builder.ins().jump(lowering.blocks[ENTRY], &inputs);
    let predecessors = graph.predecessors();
    for (id, block) in graph.blocks.iter_enumerated() {
        let target = lowering.blocks[id];
        let append = |&param: &Var| {
            lowering.builder.append_block_param(target, machine_type(job.code.kind(param)))
        };
        let mut params: Vec<Value> = block.params.iter().map(append).collect();
        lowering.builder.switch_to_block(target);
        if predecessors[id].iter().any(|&source| source >= id) {
            lowering.poll();
        }
        if id == ENTRY {
            params = lowering.merge_point(&block.params, params);
        }
        lowering.define(&block.params, &params);
        lowering.unboxed.clear();
        if (0..block.insts.len()).all(|at| lowering.instruction(&block.insts, at)) {
            lowering.terminator(id, &block.end);
        }
    }
    lowering.epilogue();
}

impl Lowering<'_, '_> {
    pub fn word(&mut self, bits: usize) -> Value {
        self.builder.ins().iconst(WORD, bits as i64)
    }

    pub fn value(&mut self, var: Var) -> Value {
        match (self.job.code.value(var), self.job.code.kind(var)) {
            (Some(bits), Kind::Word) => self.word(bits as usize),
            (Some(bits), Kind::Float) => {
                self.builder.ins().f64const(clif::immediates::Ieee64::with_bits(bits))
            }
            (None, _) => self.values[var.index()]
                .expect("sorted blocks define a variable before they use it"),
        }
    }

    pub fn values(&mut self, vars: &[Var]) -> Vec<Value> {
        vars.iter().map(|&var| self.value(var)).collect()
    }

    pub fn define(&mut self, vars: &[Var], values: &[Value]) {
        for (var, &value) in vars.iter().zip(values) {
            self.values[var.index()] = Some(value);
            if !self.is_saved_late(*var) {
                self.save(*var);
            }
        }
    }

    /// What few exits need is saved on the way out. The rest is saved once, and then needs no register.
    fn is_saved_late(&self, var: Var) -> bool {
        !var.is_pooled() && self.exits_using[var.index()] <= FEW_EXITS
    }

    fn save(&mut self, var: Var) {
        if let (Role::Region { slots, .. }, Some(frame)) = (&self.job.role, self.frame)
            && let Some(&slot) = slots.get(&var)
        {
            let value = self.value(var);
            self.builder.ins().stack_store(WORD, value, frame, slot as i32 * 8);
        }
    }

    pub fn leave(&mut self, number: u32, passed: &[Var]) {
        for &var in passed {
            if self.is_saved_late(var) {
                self.save(var);
            }
        }
        let (exit, number) = (self.exit_block(), self.word(number as usize));
        self.builder.ins().jump(exit, &[number.into()]);
    }

    /// The word in the cell at `address`.
    pub fn read_cell(&mut self, address: usize) -> Value {
        let address = self.word(address);
        self.builder.ins().load(WORD, TRUSTED, address, 0)
    }

    pub fn cold_block(&mut self) -> clif::Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    /// A block that is as cold as the current one.
    pub fn next_block(&mut self) -> clif::Block {
        let is_cold = self
            .builder
            .current_block()
            .is_some_and(|block| self.builder.func.layout.is_cold(block));
        if is_cold { self.cold_block() } else { self.builder.create_block() }
    }

    /// Goes to `target` if `condition` is `when`, and on if not.
    pub fn divert(&mut self, condition: Value, when: bool, target: clif::Block, args: &[Value]) {
        let (next, condition) =
            (self.next_block(), self.flags.get(&condition).copied().unwrap_or(condition));
        let args: Vec<_> = args.iter().copied().map(BlockArg::from).collect();
        match when {
            true => self.builder.ins().brif(condition, target, &args, next, &[]),
            false => self.builder.ins().brif(condition, next, &[], target, &args),
        };
        self.builder.switch_to_block(next);
    }

    /// Passes on a fault if `condition` is `when`.
    pub fn fault_if(&mut self, condition: Value, when: bool) {
        let fault = self.fault.unwrap_or_else(|| self.cold_block());
        self.fault = Some(fault);
        self.divert(condition, when, fault, &[]);
    }

    pub fn finish(&mut self, status: Status) {
        let status = self.word(status as usize);
        self.builder.ins().return_(&[status]);
    }

    fn exit_block(&mut self) -> clif::Block {
        let exit = self.exit.unwrap_or_else(|| self.cold_block());
        *self.exit.insert(exit)
    }

    fn epilogue(&mut self) {
        if let Some(fault) = self.fault {
            self.builder.switch_to_block(fault);
            self.finish(Status::Faulted);
        }
        let (Some(block), Some(frame), &Role::Region { exits, .. }) =
            (self.exit, self.frame, &self.job.role)
        else {
            return;
        };
        let number = self.builder.append_block_param(block, WORD);
        self.builder.switch_to_block(block);
        let offset = self.builder.ins().imul_imm_s(number, size_of::<Exit>() as i64);
        let (exit, frame) = (
            self.builder.ins().iadd_imm_s(offset, exits as i64),
            self.builder.ins().stack_addr(WORD, frame, 0),
        );
        let link = self.call_helper(helpers::save_exit as *const (), &[exit, frame]);
        self.follow(link, exit);
    }

    /// Jumps to the code of `link`. If it has none, or this jump is sampled, returns `exit`.
    fn follow(&mut self, link: Value, exit: Value) {
        let (stop, countdown) = (self.cold_block(), self.word(self.job.jumps_until_sample));
        let code = self.builder.ins().load(WORD, TRUSTED, link, offset_of!(Link, code) as i32);
        self.divert(code, false, stop, &[]);
        for (cell, offset, step) in [(countdown, 0, -1), (link, offset_of!(Link, jumps) as i32, 1)]
        {
            let count = self.builder.ins().load(WORD, TRUSTED, cell, offset);
            if step < 0 {
                self.divert(count, false, stop, &[]);
            }
            let count = self.builder.ins().iadd_imm_s(count, step);
            self.builder.ins().store(TRUSTED, count, cell, offset);
        }
        let region = self.builder.import_signature(super::signature(CallConv::Tail, 0));
        self.builder.ins().return_call_indirect(region, code, &[]);
        self.builder.switch_to_block(stop);
        self.builder.ins().return_(&[exit]);
    }

    /// Says whether the block goes on.
    fn instruction(&mut self, insts: &[Inst<Op>], at: usize) -> bool {
        let inst = &insts[at];
        let result = match inst.op {
            Op::Guard(..) => {
                self.guard(insts, at);
                return true;
            }
            Op::Unbox(Kind::Word) if let Some(&int) = self.unboxed.get(&inst.args[0]) => Some(int),
            Op::Continue(number) if let Role::Region { exits, links, .. } = &self.job.role => {
                let (args, number) = (self.values(&inst.args), number as usize);
                self.write_transfer(&args);
                let (link, exit) =
                    (self.word(links[number]), self.word(exits + number * size_of::<Exit>()));
                self.follow(link, exit);
                return false;
            }
            Op::Exit(number) => {
                self.leave(number, passed_on(inst));
                return false;
            }
            Op::Prim(..) | Op::Convert(..) | Op::Promote => {
                Some(self.arithmetic(inst.op, &inst.args))
            }
            // Cranelift would reuse what a plain load gave before the loop.
            Op::Load(crate::invalidate::INTERRUPTED) => {
                let address = self.value(inst.args[0]);
                let flag = self.builder.ins().atomic_load(types::I8, TRUSTED, address);
                Some(self.extend(flag, Scalar::Bool))
            }
            Op::Load(access) => {
                let (base, offset) = self.address(access, inst.args[0], inst.args[1]);
                let ins = self.builder.ins();
                Some(if access.scalar == Scalar::U32 {
                    // For a class id that is tested twice, Cranelift would not merge the extension into the load.
                    ins.uload32(TRUSTED, base, offset)
                } else {
                    let narrow = ins.load(memory_type(access.scalar), TRUSTED, base, offset);
                    self.extend(narrow, access.scalar)
                })
            }
            Op::Store(access) => {
                let ((base, offset), value) =
                    (self.address(access, inst.args[0], inst.args[1]), self.value(inst.args[2]));
                let narrow = self.reduce(value, access.scalar);
                self.builder.ins().store(TRUSTED, narrow, base, offset);
                if access.barrier {
                    self.unless_small(value, |lowering| lowering.write_barrier(base, offset));
                }
                None
            }
            _ => self.runtime_operation(inst),
        };
        self.define(&inst.results, result.as_slice());
        true
    }

    fn write_barrier(&mut self, base: Value, offset: i32) {
        let address = self.builder.ins().iadd_imm_s(base, i64::from(offset));
        let (card, table) = (
            self.builder.ins().ushr_imm_u(address, i64::from(Heap::CARD_BITS)),
            self.word(self.job.card_base),
        );
        let (entry, dirty) =
            (self.builder.ins().iadd(table, card), self.builder.ins().iconst(types::I8, 1));
        self.builder.ins().store(TRUSTED, dirty, entry, 0);
    }

    fn address(&mut self, access: Access, object: Var, index: Var) -> (Value, i32) {
        let (object, constant) = (self.value(object), self.job.code.value(index));
        if let Some(offset) =
            constant.and_then(|index| i32::try_from(access.displacement(index)).ok())
        {
            return (object, offset);
        }
        let index = self.value(index);
        let scaled = if access.stride == 1 {
            index
        } else {
            self.builder.ins().imul_imm_s(index, i64::from(access.stride))
        };
        (self.builder.ins().iadd(object, scaled), access.offset as i32)
    }

    fn edge(&mut self, edge: &Edge) -> (clif::Block, Vec<BlockArg>) {
        (
            self.blocks[edge.target],
            self.values(&edge.args).into_iter().map(BlockArg::from).collect(),
        )
    }

    fn terminator(&mut self, id: BlockId, end: &Terminator<u64>) {
        let args = self.values(&end.args);
        let edges: Vec<_> = end.edges.iter().map(|edge| self.edge(edge)).collect();
        match (&end.flow, &self.job.role) {
            (Flow::Jump, _) => _ = self.builder.ins().jump(edges[0].0, &edges[0].1),
            (Flow::Branch, _) => {
                let condition = self.flags.get(&args[0]).copied().unwrap_or(args[0]);
                self.builder.ins().brif(
                    condition,
                    edges[0].0,
                    &edges[0].1,
                    edges[1].0,
                    &edges[1].1,
                );
            }
            (Flow::Switch(cases), _) => {
                // A jump table can't pass arguments, so each edge gets a block that does.
                let (steps, mut switch): (Vec<_>, _) =
                    (edges.iter().map(|_| self.builder.create_block()).collect(), Switch::new());
                cases
                    .iter()
                    .zip(&steps)
                    .for_each(|(&case, &step)| switch.set_entry(case.into(), step));
                switch.emit(self.builder, args[0], steps[cases.len()]);
                for (step, (target, passed)) in steps.into_iter().zip(edges) {
                    self.builder.switch_to_block(step);
                    self.builder.ins().jump(target, &passed);
                }
            }
            (Flow::Return, _) => {
                self.write_transfer(&args);
                self.finish(Status::Returned);
            }
            (_, Role::Routine { id: routine, .. }) => {
                self.builder.set_cold_block(self.blocks[id]);
                let place = [self.word(routine.index()), self.word(id.index())];
                self.call_helper(helpers::panic as *const (), &place);
                self.finish(Status::Faulted);
            }
            // The optimiser has proved that the guard before this always fails.
            (_, Role::Region { .. }) => _ = self.builder.ins().trap(TrapCode::unwrap_user(1)),
        }
    }
}
