//! The code of one function while it is being written: registers, labels, and the peephole optimiser.

use super::handlers::Block;
use super::scopes::ScopeId;
use crate::bytecode::{CONSTANT, NO_HANDLER, Note, Op, Register, Target};
use crate::prelude::*;
use fixedbitset::FixedBitSet;
use ruff_text_size::TextRange;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// Until the code is finished, an op's target is one of these.
pub type Label = Target;

/// As the end of the registers that may hold something: all of them.
const ALL: Register = CONSTANT;

#[derive(Clone, Copy)]
pub struct Handler {
    pub label: Label,
    pub caught: Register,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub register: Register,
    pub is_cell: bool,
}

/// What is known where control comes from.
#[derive(Clone, Default)]
pub struct Flow {
    /// The registers of the variables that are sure to have a value.
    assigned: FixedBitSet,
    /// The registers from this one on hold nothing.
    dirty: Register,
}

#[derive(Default)]
pub struct Unit<'a> {
    pub ops: Vec<Op>,
    pub notes: Vec<Note>,
    /// Where each label is, and what is known on the jumps to it so far.
    pub labels: Vec<(Target, Option<Flow>)>,
    pub last_label: Target,
    /// Nothing if no path leads here. Then nothing is emitted.
    pub flow: Option<Flow>,
    /// Temporaries are taken and given back like a stack.
    pub top: Register,
    pub registers: usize,
    pub variables: FxHashMap<(ScopeId, Cow<'a, str>), Variable>,
    pub names: Vec<Gc<Str>>,
    pub scope: ScopeId,
    pub qualname: String,
    pub range: TextRange,
    pub handler: Option<Handler>,
    pub blocks: Vec<Block<'a>>,
    pub generator: Register,
    pub has_cleanup: bool,
}

fn target_of(op: &mut Op) -> Option<&mut Target> {
    use Op::*;
    match op {
        Jump(target)
        | ForNext(_, _, target)
        | ForPair(_, _, _, target)
        | Yield(target, _)
        | Delegate(target, _) => Some(target),
        JumpTrue(_, target, _)
        | JumpNone(_, target, _)
        | JumpIs(_, target, _)
        | JumpIn(_, target, _) => Some(target),
        JumpEqual(_, target, _)
        | JumpNotEqual(_, target, _)
        | JumpLess(_, target, _)
        | JumpLessOrEqual(_, target, _) => Some(target),
        JumpGreater(_, target, _) | JumpGreaterOrEqual(_, target, _) => Some(target),
        _ => None,
    }
}

impl Unit<'_> {
    pub fn temporary(&mut self) -> Register {
        let register = self.top;
        self.registers = self.registers.max(usize::from(register) + 1);
        self.top = register.saturating_add(1);
        self.flow
            .iter_mut()
            .filter(|flow| flow.assigned.len() > usize::from(register))
            .for_each(|flow| flow.assigned.remove(register.into()));
        register
    }

    pub fn is_assigned(&self, register: Register) -> bool {
        self.flow.as_ref().is_none_or(|flow| flow.assigned.contains(register.into()))
    }

    pub fn mark_assigned(&mut self, register: Register) {
        self.flow.iter_mut().for_each(|flow| flow.assigned.grow_and_insert(register.into()));
    }

    pub fn label(&mut self) -> Label {
        self.labels.push((0, None));
        self.labels.len() as Label - 1
    }

    fn leads_to(&mut self, label: Label, flow: Option<Flow>) {
        match (&mut self.labels[label as usize].1, flow) {
            (Some(known), Some(flow)) => {
                known.assigned.intersect_with(&flow.assigned);
                known.dirty = known.dirty.max(flow.dirty);
            }
            (known @ None, flow) => *known = flow,
            _ => {}
        }
    }

    /// A label that can be reached from anywhere after here: the start of a loop, or a handler.
    pub fn open_label(&mut self) -> Label {
        let label = self.label();
        self.leads_to(label, self.flow.clone().map(|flow| Flow { dirty: ALL, ..flow }));
        label
    }

    pub fn bind(&mut self, label: Label) {
        // A jump to the next op goes. The labels that are at it stay there, and those after it would not.
        let here = self.ops.len() as Target;
        if matches!(self.ops.last(), Some(&Op::Jump(target)) if target == label)
            && self.last_label != here
        {
            self.ops.pop();
            self.notes.pop();
        }
        let flow = self.flow.take();
        self.leads_to(label, flow);
        self.last_label = self.ops.len() as Target;
        self.labels[label as usize].0 = self.last_label;
        self.flow = self.labels[label as usize].1.take();
    }

    pub fn emit(&mut self, mut op: Op) {
        let Some(flow) =
            self.flow.as_mut().filter(|_| !matches!(op, Op::Move(to, from) if to == from))
        else {
            return;
        };
        let (handler, caught) =
            self.handler.map_or((NO_HANDLER, 0), |handler| (handler.label, handler.caught));
        let dirty = std::mem::replace(&mut flow.dirty, self.top);
        self.notes.push(Note {
            handler,
            caught,
            live: self.top,
            dirty,
            start: self.range.start().into(),
            end: self.range.end().into(),
        });
        self.ops.push(op);
        if let Some(&mut label) = target_of(&mut op) {
            self.leads_to(label, self.flow.clone());
        }
        if matches!(op, Op::Jump(_) | Op::Return(_) | Op::Reraise(_) | Op::Rethrow) {
            self.flow = None;
        }
    }

    /// Resolves the labels. A jump to a jump goes straight on, and one to a return returns.
    pub fn finish(&mut self, vm: &Allocator) -> (Frozen<Op>, Frozen<Note>) {
        self.ops
            .iter_mut()
            .filter_map(target_of)
            .for_each(|target| *target = self.labels[*target as usize].0);
        for pc in (0..self.ops.len()).rev() {
            let (note, mut op) = (self.notes[pc], self.ops[pc]);
            let is_resumed = matches!(op, Op::Yield(..) | Op::Delegate(..));
            if let Some(target) =
                target_of(&mut op).filter(|target| **target as usize > pc && !is_resumed)
            {
                match (self.ops[*target as usize], self.ops[pc]) {
                    (Op::Jump(further), _) => {
                        *target = further;
                        self.notes[further as usize].dirty =
                            self.notes[further as usize].dirty.max(note.live);
                    }
                    (Op::Return(value), Op::Jump(_)) => {
                        (op, self.notes[pc].live) =
                            (Op::Return(value), note.live.max(self.notes[*target as usize].live))
                    }
                    _ => {}
                }
            }
            self.ops[pc] = op;
        }
        for note in &mut self.notes {
            note.handler =
                self.labels.get(note.handler as usize).map_or(NO_HANDLER, |label| label.0);
            note.dirty = note.dirty.min(self.registers as Register);
        }
        (Frozen::from_slice(vm, &self.ops), Frozen::from_slice(vm, &self.notes))
    }
}
