//! Calls, allocation, and whatever else needs the runtime.

use super::lower::{Lowering, TRUSTED, WORD, machine_type};
use super::{Role, signature};
use crate::helpers;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{BlockArg, InstBuilder, MemFlagsData, Value, types};
use cranelift_codegen::isa::CallConv;
use std::mem::offset_of;
use tracewright_ir::Scalar;
use tracewright_ir::graph::{Inst, Var};
use tracewright_ir::jitcode::{Access, Op};
use tracewright_runtime::glue::{Cursor, Status};

impl Lowering<'_, '_> {
    pub fn call(&mut self, convention: CallConv, code: Value, args: &[Value]) -> Value {
        let signature = self.builder.import_signature(signature(convention, args.len()));
        let call = self.builder.ins().call_indirect(signature, code, args);
        self.builder.inst_results(call)[0]
    }

    /// Calls a function that takes the VM and then words.
    pub fn call_helper(&mut self, helper: *const (), args: &[Value]) -> Value {
        let (code, vm) = (self.word(helper as usize), self.word(self.job.vm));
        self.call(self.host, code, &[&[vm], args].concat())
    }

    pub fn bits(&mut self, value: Value) -> Value {
        let is_float = self.builder.func.dfg.value_type(value) == types::F64;
        if is_float { self.builder.ins().bitcast(WORD, MemFlagsData::new(), value) } else { value }
    }

    pub fn write_transfer(&mut self, values: &[Value]) {
        let transfer = self.read_cell(self.job.transfer);
        values.iter().zip(0..).for_each(|(&value, at)| {
            _ = self.builder.ins().store(TRUSTED, value, transfer, at * 8)
        });
    }

    /// Values of the kinds of `vars`.
    pub fn read_transfer(&mut self, vars: &[Var]) -> Vec<Value> {
        let transfer = self.read_cell(self.job.transfer);
        let kinds = vars.iter().map(|&var| machine_type(self.job.code.kind(var)));
        kinds
            .zip(0..)
            .map(|(ty, at)| self.builder.ins().load(ty, TRUSTED, transfer, at * 8))
            .collect()
    }

    /// A safepoint. It is also the check for a full stack.
    pub fn poll(&mut self) {
        let Some(polls) = self.job.polls else { return };
        let (cell, pointer) = (self.word(polls.limit), self.builder.ins().get_stack_pointer(WORD));
        let limit = self.builder.ins().atomic_load(WORD, TRUSTED, cell);
        let is_due = self.builder.ins().icmp(IntCC::UnsignedLessThan, pointer, limit);
        let (due, done) = (self.cold_block(), self.builder.create_block());
        self.builder.ins().brif(is_due, due, &[], done, &[]);
        self.builder.switch_to_block(due);
        let [stub, vm, has_fault] =
            [polls.stub, self.job.vm, polls.has_fault].map(|address| self.word(address));
        let preserving = self.builder.import_signature(signature(CallConv::PreserveAll, 1));
        self.builder.ins().call_indirect(preserving, stub, &[vm]);
        let has_fault = self.builder.ins().load(types::I8, TRUSTED, has_fault, 0);
        self.fault_if(has_fault, true);
        self.leave_cold_path(done, &[]);
    }

    pub fn prologue(&mut self) {
        if let Role::Routine { offers: true, .. } = self.job.role {
            let (cell, counted) =
                (self.word(self.job.resuming), self.builder.declare_var(types::I8));
            let (resuming, no) = (
                self.builder.ins().load(types::I8, TRUSTED, cell, 0),
                self.builder.ins().iconst(types::I8, 0),
            );
            self.builder.ins().store(TRUSTED, no, cell, 0);
            let is_new = self.builder.ins().icmp(IntCC::Equal, resuming, no);
            self.builder.def_var(counted, is_new);
            self.counted = Some(counted);
        }
    }

    fn set_counted(&mut self, truth: bool) {
        if let Some(counted) = self.counted {
            let truth = self.builder.ins().iconst(types::I8, i64::from(truth));
            self.builder.def_var(counted, truth);
        }
    }

    /// In a portal, offers the activation to the JIT. Returns the parameters to go on with.
    pub fn merge_point(&mut self, params: &[Var], values: Vec<Value>) -> Vec<Value> {
        let (Some(counted), &Role::Routine { id, .. }) = (self.counted, &self.job.role) else {
            return values;
        };
        let (body, done, is_counted) =
            (self.builder.create_block(), self.cold_block(), self.builder.use_var(counted));
        self.set_counted(false);
        self.divert(is_counted, false, body, &values);
        self.write_transfer(&values);
        let args = [self.word(id.index()), self.word(self.job.greens)];
        let status = self.call_helper(helpers::offer as *const (), &args);
        let goes_on = self.builder.ins().icmp_imm_s(IntCC::Equal, status, Status::Resume as i64);
        self.divert(goes_on, false, done, &[]);
        let resumed: Vec<_> = self.read_transfer(params).into_iter().map(BlockArg::from).collect();
        self.builder.ins().jump(body, &resumed);
        self.builder.switch_to_block(done);
        self.builder.ins().return_(&[status]);
        let values = params
            .iter()
            .map(|&param| {
                self.builder.append_block_param(body, machine_type(self.job.code.kind(param)))
            })
            .collect();
        self.builder.switch_to_block(body);
        values
    }

    /// Defines the results of a call itself, and returns that of any other operation.
    pub fn runtime_operation(&mut self, inst: &Inst<Op>) -> Option<Value> {
        let args = self.values(&inst.args);
        match inst.op {
            Op::New(size) => return Some(self.new_object(size)),
            Op::Box(_) | Op::Unbox(_) | Op::Tag => {
                return Some(self.value_operation(inst.op, args[0]));
            }
            Op::NewArray(stride) => return Some(self.new_array(stride, inst.args[0])),
            Op::CopyArray(stride) => {
                return Some(self.allocate(helpers::COPY_ARRAY, stride, &args));
            }
            Op::Fill(access) => {
                let scalar = Scalar::ALL
                    .iter()
                    .position(|&scalar| scalar == access.scalar)
                    .unwrap_or_default();
                let [scalar, offset, stride] =
                    [scalar, access.offset as usize, access.stride as usize]
                        .map(|bits| self.word(bits));
                let value = self.bits(args[2]);
                self.call_helper(
                    helpers::fill as *const (),
                    &[args[0], args[1], value, scalar, offset, stride],
                );
            }
            Op::Call(_) | Op::CallEntry(_) => {
                self.write_transfer(&args);
                if let Op::Call(routine) = inst.op {
                    let code =
                        self.read_cell(self.job.routines + routine.index() * size_of::<usize>());
                    let args = [self.word(self.job.vm), self.word(routine.index())];
                    let status = self.call(self.host, code, &args);
                    self.fault_if(status, true);
                } else if let Op::CallEntry(entry) = inst.op {
                    self.call_entry(entry);
                }
                let results = self.read_transfer(&inst.results);
                self.define(&inst.results, &results);
            }
            Op::LoopHeader => self.set_counted(true),
            op => unreachable!("the optimiser leaves no `{op}`"),
        }
        None
    }

    /// Goes straight to the entry's code. The runtime sees to all that does not simply return.
    fn call_entry(&mut self, entry: u32) {
        let (code, unfinished, done) = (
            self.read_cell(self.job.entries[&entry]),
            self.cold_block(),
            self.builder.create_block(),
        );
        let no_code = self.word(Status::Resume as usize);
        self.divert(code, false, unfinished, &[no_code]);
        let ended = self.call(CallConv::Tail, code, &[]);
        self.builder.ins().brif(ended, unfinished, &[ended.into()], done, &[]);
        let ended = self.builder.append_block_param(unfinished, WORD);
        self.builder.switch_to_block(unfinished);
        let args = [self.word(self.job.generation as usize), self.word(entry as usize), ended];
        let status = self.call_helper(helpers::finish_call as *const (), &args);
        self.fault_if(status, true);
        self.leave_cold_path(done, &[]);
    }

    pub fn leave_cold_path(&mut self, target: cranelift_codegen::ir::Block, args: &[BlockArg]) {
        if let Some(current) = self.builder.current_block() {
            self.builder.set_cold_block(current);
        }
        self.builder.ins().jump(target, args);
        self.builder.switch_to_block(target);
    }

    fn new_array(&mut self, stride: u32, len: Var) -> Value {
        let (size, len) = (super::array_size(&self.job.code, stride, len), self.value(len));
        let Some(size) = size else { return self.allocate(helpers::NEW_ARRAY, stride, &[len]) };
        let array = self.new_object(size);
        self.builder.ins().store(TRUSTED, len, array, Access::LEN.offset as i32);
        array
    }

    fn allocate(&mut self, kind: usize, size: u32, operands: &[Value]) -> Value {
        let mut args = vec![self.word(kind), self.word(size as usize)];
        args.extend(operands);
        args.resize(4, args[0]);
        let object = self.call_helper(helpers::allocate as *const (), &args);
        self.fault_if(object, false);
        object
    }

    pub fn new_object(&mut self, size: u32) -> Value {
        let Some(&(cursor, cell_size)) = self.job.cursors.get(&size) else {
            return self.allocate(helpers::NEW, size, &[]);
        };
        let (cell, slow, done) =
            (self.word(cursor), self.cold_block(), self.builder.create_block());
        let [start, limit] = [offset_of!(Cursor, next), offset_of!(Cursor, limit)]
            .map(|offset| self.builder.ins().load(WORD, TRUSTED, cell, offset as i32));
        let end = self.builder.ins().iadd_imm_s(start, cell_size as i64);
        let is_full = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, end, limit);
        self.divert(is_full, true, slow, &[]);
        self.builder.ins().store(TRUSTED, end, cell, offset_of!(Cursor, next) as i32);
        let object = self.builder.append_block_param(done, WORD);
        self.builder.ins().jump(done, &[start.into()]);
        self.builder.switch_to_block(slow);
        let allocated = self.allocate(helpers::NEW, size, &[]);
        self.leave_cold_path(done, &[allocated.into()]);
        object
    }
}
