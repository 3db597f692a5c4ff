//! Compiled code. Its registers hold the parameters, the other variables, and then temporaries.

use crate::compiler::source::Source;
use crate::interpreter::attributes::{Found, Store};
use crate::library::cache::InlineCache;
use crate::objects::dict::Global;
use crate::objects::instance::Shape;
use crate::prelude::*;

pub type Register = u16;
pub type Target = u32;

/// In place of a register: the constant that comes with it.
pub const CONSTANT: Register = u16::MAX;
pub const NO_HANDLER: Target = u32::MAX;

#[flow]
#[derive(Clone, Copy)]
pub struct Operand {
    pub register: Register,
    pub constant: Value,
}

/// Two operands, of which one may be a constant.
#[flow]
#[derive(Clone, Copy)]
pub struct Pair {
    pub left: Register,
    pub right: Register,
    pub constant: Value,
}

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Power,
    MatrixMultiply,
}

impl Operator {
    pub const ALL: [Operator; 13] = {
        use Operator::*;
        [
            Add,
            Subtract,
            Multiply,
            Divide,
            FloorDivide,
            Remainder,
            And,
            Or,
            Xor,
            ShiftLeft,
            ShiftRight,
            Power,
            MatrixMultiply,
        ]
    };

    pub fn method(self) -> &'static str {
        [
            "add", "sub", "mul", "truediv", "floordiv", "mod", "and", "or", "xor", "lshift",
            "rshift", "pow", "matmul",
        ][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "&", "|", "^", "<<", ">>", "**", "@"][self as usize]
    }
}

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    Greater,
    GreaterOrEqual,
}

#[flow]
impl Comparison {
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::LessOrEqual => Comparison::GreaterOrEqual,
            Comparison::Greater => Comparison::Less,
            Comparison::GreaterOrEqual => Comparison::LessOrEqual,
            _ => self,
        }
    }

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Comparison::Less => left < right,
            Comparison::LessOrEqual => left <= right,
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Greater => left > right,
            Comparison::GreaterOrEqual => left >= right,
        }
    }

    #[inline(always)]
    pub fn is_equality(self) -> bool {
        matches!(self, Comparison::Equal | Comparison::NotEqual)
    }
}

impl Comparison {
    pub const ALL: [Comparison; 6] = {
        use Comparison::*;
        [Less, LessOrEqual, Equal, NotEqual, Greater, GreaterOrEqual]
    };

    pub fn method(self) -> &'static str {
        ["lt", "le", "eq", "ne", "gt", "ge"][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["<", "<=", "==", "!=", ">", ">="][self as usize]
    }
}

pub type Operands = Frozen<Operand>;
pub type LoadCache = Gc<InlineCache<Gc<Shape>, Found>>;
pub type StoreCache = Gc<InlineCache<Gc<Shape>, Store>>;

#[class]
pub struct MethodSite {
    pub base: Object,
    pub name: Gc<Name>,
    pub cache: LoadCache,
}

/// The names of a call's last arguments.
#[class]
pub struct Keywords {
    pub base: Object,
    pub names: Frozen<Gc<Str>>,
    pub spare: Field<Option<Gc<Dict>>>,
    /// For each callee, which keyword each of its parameters takes.
    pub plans: Gc<InlineCache<Gc<Code>, Option<Frozen<u16>>>>,
}

/// The first register of one that has a result is for that. An arithmetic one says whether it is in
/// place, and a jump on which truth it is taken. What is rare is a call to a helper instead.
/// Those that are over 1% of the benchmarks' instructions come first, the commonest at the top.
#[flow]
#[derive(Clone, Copy)]
pub enum Op {
    LoadAttr(Register, Register, Gc<Name>, LoadCache),
    Add(bool, Register, Pair),
    Return(Operand),
    GetItem(Register, Pair),
    Multiply(bool, Register, Pair),
    /// Jumps if the iterator has another item.
    ForNext(Register, Register, Target),
    JumpTrue(bool, Target, Register),
    Move(Register, Register),
    LoadGlobal(Register, Gc<Global>),
    CallMethod(Register, Register, Gc<MethodSite>, Operands),
    Unpack(Register, Frozen<Register>),
    Subtract(bool, Register, Pair),
    Call(Register, Register, Operands),
    /// The object, and then the value.
    StoreAttr(Register, Register, Gc<Name>, StoreCache),
    LoadCell(Register, Register, Gc<Str>),
    /// The container, the index and the value.
    SetItem(Register, Pair),
    CallGlobal(Register, Gc<Global>, Operands),
    CallHelper(Register, Gc<Builtin>, Operands),
    Jump(Target),
    Remainder(bool, Register, Pair),
    JumpEqual(bool, Target, Pair),
    Constant(Register, Value),
    JumpLessOrEqual(bool, Target, Pair),
    /// Its results are the callee, and in the next register its receiver or `unbound`.
    LoadMethod(Register, Register, Gc<Name>, LoadCache),
    CallLoaded(Register, Register, Operands),
    JumpLess(bool, Target, Pair),
    JumpNotEqual(bool, Target, Pair),
    JumpGreater(bool, Target, Pair),
    JumpGreaterOrEqual(bool, Target, Pair),
    JumpNone(bool, Target, Register),
    JumpIs(bool, Target, Pair),
    JumpIn(bool, Target, Pair),
    /// It says whether the callee comes from `LoadMethod`.
    CallKeywords(bool, Register, Register, Gc<Keywords>, Operands),
    Divide(bool, Register, Pair),
    FloorDivide(bool, Register, Pair),
    And(bool, Register, Pair),
    Arithmetic(bool, Register, Operator, Pair),
    Negate(Register, Register),
    Compare(Comparison, Register, Pair),
    /// Like `ForNext`, and unpacks the item into two registers.
    ForPair(Register, Register, Register, Target),
    Iterate(Register, Register),
    Tuple(Register, Operands),
    List(Register, Operands),
    /// The list or the set, and then the item.
    Append(Register, Register),
    AddToSet(Register, Register),
    /// What `await` delegates to.
    Awaitable(Register, Register),
    /// Adds an item to a `sum`, which has what rounding has lost in the register after its own.
    AddTerm(Register, Register),
    EndSum(Register),
    StoreGlobal(Register, Gc<Global>),
    /// The cell, and then the value.
    StoreCell(Register, Register),
    MakeCell(Register),
    CheckBound(Register, Gc<Str>),
    /// The operands are `__annotate__`, the closure's cells, and the defaults.
    Function(Register, Gc<Code>, Operands),
    /// It goes on at the target, or after this one if an exception is thrown in.
    Yield(Target, Register),
    /// Likewise, once the iterator in the register has ended.
    Delegate(Target, Register),
    /// Raises what was thrown into the generator.
    Rethrow,
    /// Raises an exception again, without another line in its traceback.
    Reraise(Register),
    /// Saves the exception that is being handled, and makes it the one in the second register.
    EnterHandler(Register, Register),
    LeaveHandler(Register),
    /// These stand around a `yield` in a handler.
    SuspendHandler(Register),
    ResumeHandler(Register),
}

/// What is known about an op, besides what it does.
#[flow]
#[derive(Clone, Copy)]
pub struct Note {
    pub handler: Target,
    /// Where the handler gets its exception.
    pub caught: Register,
    /// The registers from this one on are not in use. Those up to `dirty` may still hold something.
    pub live: Register,
    pub dirty: Register,
    /// Where it is in the source.
    pub start: u32,
    pub end: u32,
}

/// The part of compiled code that running it does not need.
#[class]
pub struct Description {
    pub base: Object,
    pub name: Gc<Str>,
    pub qualname: Gc<Str>,
    pub doc: Value,
    pub source: Gc<Source>,
    pub start: u32,
    pub positional_only: usize,
    /// The names of the registers that are no temporaries.
    pub variables: Frozen<Gc<Str>>,
    pub is_function: bool,
}

#[class]
pub struct Code {
    pub base: Obj,
    pub space: Gc<Space>,
    pub ops: Frozen<Op>,
    pub notes: Frozen<Note>,
    pub globals: Gc<Dict>,
    pub frame: Frame,
    pub description: Gc<Description>,
}

/// How an activation starts.
#[flow]
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub registers: usize,
    /// A call with so many positional arguments only needs to copy them.
    pub plain_arity: usize,
    /// Likewise, for a function that makes a generator.
    pub generator_arity: usize,
    pub positional: usize,
    /// With the keyword-only ones. `*args` and `**kwargs` come after them.
    pub parameters: usize,
    pub has_rest: bool,
    pub has_keywords: bool,
    /// A generator has something to clean up if it is dropped half run.
    pub has_cleanup: bool,
    /// The cells of the closure.
    pub first_free: usize,
    pub free: usize,
    /// A call makes an object of this shape instead of running the code.
    pub generator_shape: Option<Gc<Shape>>,
    /// The register for that object. The next one is for what is sent to it.
    pub generator: usize,
}

#[flow]
impl Code {
    #[inline(always)]
    pub fn dead_registers(&self, pc: usize) -> (usize, usize) {
        (self.notes[pc].live as usize, self.notes[pc].dirty as usize)
    }
}

impl Code {
    /// What natives run for before any Python code does.
    pub fn outermost(vm: &Vm, space: Gc<Space>) -> Gc<Code> {
        let name = Str::from_text(vm, "");
        let description = vm.alloc(Description {
            base: Object::NEW,
            name,
            qualname: name,
            doc: space.none,
            source: Source::new(vm, name, "", Default::default()),
            start: 0,
            positional_only: 0,
            variables: Frozen::from_slice(vm, &[]),
            is_function: false,
        });
        let base = Obj::of(space.class(vm, &crate::types::code::CODE).instances);
        let (ops, notes) = (Frozen::from_slice(vm, &[]), Frozen::from_slice(vm, &[]));
        vm.alloc(Code {
            base,
            space,
            ops,
            notes,
            globals: space.builtins,
            frame: Frame::default(),
            description,
        })
    }

    /// The same code, to stand in a traceback for what is inlined in it.
    pub fn renamed(&self, py: Py, name: &str) -> Gc<Code> {
        let description = py.vm.alloc(Description {
            base: Object::NEW,
            name: py.name(name).text,
            ..*self.description
        });
        py.vm.alloc(Code { base: Obj::of(self.shape), description, ..*self })
    }

    /// The same code, for other globals.
    pub fn rebound(&self, py: Py, globals: Gc<Dict>) -> Gc<Code> {
        if globals == self.globals {
            return self.gc();
        }
        let cell =
            |old: Gc<Global>| old.key.downcast().map_or(old, |name| globals.global(py, name));
        let rebind = |&op: &Op| match op {
            Op::LoadGlobal(to, old) => Op::LoadGlobal(to, cell(old)),
            Op::StoreGlobal(from, old) => Op::StoreGlobal(from, cell(old)),
            Op::CallGlobal(to, old, arguments) => Op::CallGlobal(to, cell(old), arguments),
            Op::Function(to, code, operands) => {
                Op::Function(to, code.rebound(py, globals), operands)
            }
            _ => op,
        };
        let ops = Frozen::from_slice(py.vm, &self.ops.iter().map(rebind).collect::<Vec<_>>());

        py.vm.alloc(Code { base: Obj::of(self.shape), ops, globals, ..*self })
    }
}
