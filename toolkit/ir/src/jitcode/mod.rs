//! Jitcodes: typed flow graphs flattened to machine words. A VM carries them as an [`Image`].
//!
//! Tuples, structs and enums are gone: each is a row of scalars. Classes are gone too: a class test
//! reads the id in the object's header, and a virtual call switches on it. Every check is an
//! explicit branch, so no operation but a call or an allocation can fail.
//!
//! ```text
//! object   | class id: u32 | references: u32 | fields, as in repr(C) ...
//! array    | 0: u32        | references: u32 | length: u64 | items ...
//! ```
//!
//! Traces and regions use the same operations, plus a few of their own.

mod image;
mod parse;
mod print;
mod references;
pub mod value;

pub use image::{ClassLayouts, Image, Loop, Portal, Routine, RoutineId, TextRef, Writes};
pub use parse::parse;
pub use references::References;

use crate::graph::{BlockId, Dialect, Graph, Inst, Var, Vars};
use crate::{Prim, Scalar};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tracewright_diagnostics::Span;

/// The size of the header that starts every object and array.
pub const HEADER_SIZE: u32 = 8;
/// Where an array's items start.
pub const ITEMS_OFFSET: u32 = 16;
/// No array is longer, which lets the JIT prove that index arithmetic does not overflow.
pub const MAX_ARRAY_LEN: u64 = 1 << 47;

/// Which kind of machine register holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    /// An integer in canonical form, or an address.
    Word,
    /// An `f64`.
    Float,
}

impl From<Scalar> for Kind {
    fn from(scalar: Scalar) -> Kind {
        if scalar == Scalar::F64 { Kind::Float } else { Kind::Word }
    }
}

/// One scalar in the heap, at `object + offset + index * stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Access {
    /// Its type.
    pub scalar: Scalar,
    /// Its distance from the start of the object, at index 0.
    pub offset: u32,
    /// The size of an array's item; 0 for a field.
    pub stride: u32,
    /// The mutable field or array type that it is part of. Accesses to different places never
    /// overlap. Place 0 is memory that is written only while its object is made.
    pub place: u32,
    /// A store needs the write barrier.
    pub barrier: bool,
}

impl Access {
    /// An object's class id.
    pub const CLASS: Access = Access::header(Scalar::U32, 0);
    /// The [`References`] of an object or array.
    pub const REFERENCES: Access = Access::header(Scalar::U32, 4);
    /// An array's length. No field is read as a `usize`, so this is equal to no other access.
    pub const LEN: Access = Access::header(Scalar::Usize, HEADER_SIZE);

    const fn header(scalar: Scalar, offset: u32) -> Access {
        Access { scalar, offset, stride: 0, place: 0, barrier: false }
    }

    /// Whether its value never changes.
    pub fn is_immutable(self) -> bool {
        self.place == 0
    }

    /// The distance from the start of the object.
    pub fn displacement(self, index: u64) -> u64 {
        index.wrapping_mul(self.stride.into()).wrapping_add(self.offset.into())
    }
}

/// The signed words from `min` to `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Interval {
    /// The least.
    pub min: i64,
    /// The greatest.
    pub max: i64,
}

/// An operation. Its operands are shown in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    /// Arithmetic or comparison, on operands for which it does not fail.
    Prim(Prim, Scalar),
    /// `(value)`: converts from the first type to the second.
    Convert(Scalar, Scalar),
    /// `(object, index)`: reads the heap.
    Load(Access),
    /// `(object, index, value)`: writes the heap.
    Store(Access),
    /// `(array, first, value)`: writes every item of a new array from `first` on.
    Fill(Access),
    /// Allocates a zeroed object of this size.
    New(u32),
    /// `(len)`: allocates a zeroed array whose items have this size.
    NewArray(u32),
    /// `(array, len)`: a copy with this length of an array whose items have this size. New items are zero.
    CopyArray(u32),
    /// `(number)`: an `i64` or an `f64` as a `Value`.
    Box(Kind),
    /// `(value)`: the number that a `Value` is known to hold.
    Unbox(Kind),
    /// `(value)`: what it holds, as the number of a [`value::Holding`].
    Tag,
    /// `(args...)`: calls a routine.
    Call(RoutineId),
    /// `(value)`: the value, which the tracer makes a constant.
    Promote,
    /// The next merge point starts a guest loop.
    LoopHeader,
    /// In traces. `(registers, len)`: nothing else refers to this array.
    Own(Access),
    /// In traces. `(value, state...)`: leaves by this exit unless the value is in the interval.
    Guard(Interval, u32),
    /// In traces. `(state...)`: leaves by this exit, and ends its block.
    Exit(u32),
    /// In traces. `(args...)`: calls a portal at the place that this entry stands for.
    CallEntry(u32),
    /// In traces. `(args...)`: hands the activation to this entry, and ends its block.
    Continue(u32),
}

impl Dialect for Op {
    type Case = u64;
}

impl Op {
    /// The result of an operation that depends on nothing but its operands.
    pub fn fold(self, first: u64, second: u64) -> Option<u64> {
        match self {
            Op::Prim(prim, ty) => prim.eval(ty, first, second),
            Op::Convert(from, to) => Some(from.convert(to, first)),
            Op::Box(Kind::Word) => value::from_small(first as i64),
            Op::Box(Kind::Float) => Some(value::from_float(f64::from_bits(first))),
            Op::Tag => Some(value::holding(first) as u64),
            _ => None,
        }
    }

    /// Whether it can be dropped when its result is unused.
    pub fn is_removable(self) -> bool {
        matches!(
            self,
            Op::Prim(..)
                | Op::Convert(..)
                | Op::Load(_)
                | Op::New(_)
                | Op::Box(_)
                | Op::Unbox(_)
                | Op::Tag
        )
    }

    /// The kind of its result, if it has exactly one whatever its operands are.
    pub fn result_kind(self) -> Option<Kind> {
        match self {
            Op::Prim(prim, ty) => Some(prim.fixed_result().unwrap_or(ty).into()),
            Op::Convert(_, ty) | Op::Load(Access { scalar: ty, .. }) => Some(ty.into()),
            Op::New(_) | Op::NewArray(_) | Op::CopyArray(_) | Op::Box(_) | Op::Tag => {
                Some(Kind::Word)
            }
            Op::Unbox(kind) => Some(kind),
            _ => None,
        }
    }
}

/// A graph of jitcode with the kinds of its variables and its constants.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Code {
    /// The graph.
    pub graph: Graph<Op>,
    kinds: Vec<Kind>,
    pool: Vec<(u64, Kind)>,
    #[serde(skip)]
    pooled: FxHashMap<(u64, Kind), Var>,
}

impl Code {
    /// A variable that nothing assigns yet.
    pub fn new_var(&mut self, kind: Kind) -> Var {
        self.kinds.push(kind);
        self.graph.new_var()
    }

    /// Adds a parameter to `block`.
    pub fn new_param(&mut self, block: BlockId, kind: Kind) -> Var {
        let param = self.new_var(kind);
        self.graph.blocks[block].params.push(param);
        param
    }

    /// The constant with these bits.
    pub fn constant(&mut self, bits: u64, kind: Kind) -> Var {
        *self.pooled.entry((bits, kind)).or_insert_with(|| {
            self.pool.push((bits, kind));
            Var::pooled(self.pool.len() - 1)
        })
    }

    /// An integer constant.
    pub fn word(&mut self, bits: u64) -> Var {
        self.constant(bits, Kind::Word)
    }

    /// An address of its own, which the loader fills in. Until then it is known only not to be 0.
    pub fn placeholder(&mut self) -> Var {
        self.pool.push((u64::MAX, Kind::Word));
        Var::pooled(self.pool.len() - 1)
    }

    /// The bits of `var`, if it is a constant.
    pub fn value(&self, var: Var) -> Option<u64> {
        var.is_pooled().then(|| self.pool[var.index()].0)
    }

    /// The bits of all its constants.
    pub fn constants(&self) -> impl Iterator<Item = u64> {
        self.pool.iter().map(|constant| constant.0)
    }

    /// The kind of a variable or constant.
    pub fn kind(&self, var: Var) -> Kind {
        if var.is_pooled() { self.pool[var.index()].1 } else { self.kinds[var.index()] }
    }

    /// Appends an instruction whose results have these kinds.
    pub fn push(
        &mut self,
        block: BlockId,
        op: Op,
        args: &[Var],
        kinds: &[Kind],
        span: Span,
    ) -> Vars {
        let results: Vars = kinds.iter().map(|&kind| self.new_var(kind)).collect();
        let inst = Inst { op, args: args.into(), results: results.clone(), span };
        self.graph.blocks[block].insts.push(inst);
        results
    }

    /// Numbers the variables without gaps, so that a frame for them is small.
    pub fn renumber(&mut self) {
        let mut numbers = vec![Var::new(0); self.graph.var_count];
        let defs: Vec<Var> = self.graph.blocks.iter().flat_map(|block| block.defs()).collect();
        defs.iter().enumerate().for_each(|(new, old)| numbers[old.index()] = Var::new(new));
        self.kinds = defs.iter().map(|old| self.kinds[old.index()]).collect();
        self.graph.var_count = defs.len();
        let rename =
            |var: &mut Var| *var = if var.is_pooled() { *var } else { numbers[var.index()] };
        for block in &mut self.graph.blocks {
            block.uses_mut().for_each(rename);
            block
                .params
                .iter_mut()
                .chain(block.insts.iter_mut().flat_map(|inst| &mut inst.results))
                .for_each(rename);
        }
    }

    /// The number of instructions and terminators.
    pub fn size(&self) -> usize {
        self.graph.blocks.iter().map(|block| block.insts.len() + 1).sum()
    }
}
