//! The operations of untyped flow graphs. Fields and methods are named; the annotator finds them.

use crate::graph::Dialect;
use crate::{ArrayKind, FuncId, Prim, Program, Scalar, Type};

/// A constant.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// An integer or `char`. Without a type it takes the one that its uses need, else `i32`.
    Int(i128, Option<Scalar>),
    /// An `f64`.
    Float(f64),
    /// A `bool`.
    Bool(bool),
    /// Text.
    Str(String),
    /// A reference to no object.
    Null,
}

/// What a `switch` compares its operand with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// An integer or `char`.
    Int(i128),
    /// A variant of an enum.
    Variant(String),
}

/// An operation. Its operands are shown in brackets.
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// A constant.
    Const(Literal),
    /// Arithmetic or comparison. `eq` and `ne` also compare references, tuples, structs and enums.
    Prim(Prim),
    /// `(value)`: converts a scalar, or an enum without fields, like Rust's `as`.
    Convert(Type),
    /// `(value)`: the value, which must have this type or be of a subclass of it.
    Ascribe(Type),
    /// `(old, new)`: `new`, which must have the type of `old`.
    Assign,
    /// `(items...)`: a tuple.
    Tuple,
    /// `(values...)`: a struct, or a variant of an enum, with the named fields.
    Make {
        /// The struct or enum.
        ty: Type,
        /// The variant; empty for a struct.
        variant: String,
        /// One name for each operand.
        fields: Vec<String>,
    },
    /// `(values...)`: a new object. Mutable fields that are left out start as zero or null.
    New {
        /// The class.
        class: Type,
        /// One name for each operand.
        fields: Vec<String>,
    },
    /// `(value)`: a field of an object, struct or tuple. An object's `base` is itself, as its parent.
    Get(String),
    /// `(object, value)`: assigns a mutable field.
    Set(String),
    /// `(struct, value)`: a copy of a struct or tuple with one field replaced.
    With(String),
    /// `(enum)`: whether it is this variant.
    IsVariant(String),
    /// `(enum)`: a field of a variant. Panics if it is another variant.
    Payload {
        /// The variant.
        variant: String,
        /// Its field.
        field: String,
    },
    /// `(object)`: whether it is an instance of this class or a subclass.
    IsInstance(Type),
    /// `(object)`: the object, as this class. Panics if it is not an instance.
    Cast(Type),
    /// `(object)`: whether it is null.
    IsNull,
    /// `(content)`: an `i64`, an `f64` or an object, as a `Value`.
    Box,
    /// `(value)`: whether a `Value` holds an `i64`, an `f64`, or an instance of a class.
    Holds(Type),
    /// `(value)`: what a `Value` holds. Panics if that is not of this type.
    Unbox(Type),
    /// `(array, len, item)`: a copy with this length. New items are `item`.
    Resize,
    /// `(len, item)`: a new array that holds `item` `len` times.
    NewArray(ArrayKind),
    /// `(array)`: a frozen copy.
    Freeze,
    /// `(array)`: the number of items, or of bytes in a `str`.
    Len,
    /// `(array, index)`: an item. Panics if the index is out of bounds.
    Item,
    /// `(array, index, value)`: assigns an item. Panics if the index is out of bounds.
    SetItem,
    /// `(args...)`: calls a function, with its first type arguments.
    Call(FuncId, Vec<Type>),
    /// `(receiver, args...)`: calls the receiver's method, with its last type arguments.
    CallMethod(String, Vec<Type>),
    /// `(captures...)`: a function value. The operands are bound to its first parameters.
    Function(FuncId, Vec<Type>),
    /// `(function, args...)`: calls a function value.
    CallValue,
    /// `(condition)`: panics with this message unless the condition holds.
    Assert(String),
    /// `(value)`: the value, which a trace guards and from then on treats as a constant.
    Promote,
    /// `(greens..., reds...)`: the top of the dispatch loop, which makes the function a portal.
    MergePoint {
        /// How many of the operands say where the guest program is.
        greens: usize,
        /// The other operands are all that may be live here. If not, liveness gives the reds.
        lists_reds: bool,
    },
    /// The next merge point starts a guest loop, so the JIT counts it.
    LoopHeader,
    /// `(operands...)`: stands for code whose error is reported, so that the rest of its function can
    /// be checked. It holds the names in that code, and has no text form.
    Invalid(Vec<String>),
}

impl Dialect for Op {
    type Case = Case;
}

impl Op {
    /// The word for it in the text IR.
    pub fn name(&self) -> &'static str {
        match self {
            Op::Const(_) => "const",
            Op::Prim(prim) => prim.name(),
            Op::Convert(_) => "convert",
            Op::Ascribe(_) => "ascribe",
            Op::Assign => "assign",
            Op::Tuple => "tuple",
            Op::Make { .. } => "make",
            Op::New { .. } => "new",
            Op::Get(_) => "get",
            Op::Set(_) => "set",
            Op::With(_) => "with",
            Op::IsVariant(_) => "is_variant",
            Op::Payload { .. } => "payload",
            Op::IsInstance(_) => "is_instance",
            Op::Cast(_) => "cast",
            Op::IsNull => "is_null",
            Op::Box => "box",
            Op::Holds(_) => "holds",
            Op::Unbox(_) => "unbox",
            Op::Resize => "resize",
            Op::NewArray(ArrayKind::Mutable) => "new_array",
            Op::NewArray(ArrayKind::Frozen) => "new_frozen",
            Op::NewArray(ArrayKind::Registers) => "new_registers",
            Op::Freeze => "freeze",
            Op::Len => "len",
            Op::Item => "item",
            Op::SetItem => "set_item",
            Op::Call(..) => "call",
            Op::CallMethod(..) => "send",
            Op::Function(..) => "function",
            Op::CallValue => "apply",
            Op::Assert(_) => "assert",
            Op::Promote => "promote",
            Op::MergePoint { .. } => "merge_point",
            Op::LoopHeader => "loop_header",
            Op::Invalid(_) => "invalid",
        }
    }

    /// The operation called `name`, if it consists of nothing but its name and operands.
    pub fn simple(name: &str) -> Option<Op> {
        use Op::*;
        let plain = [
            Assign, Box, Resize, Tuple, IsNull, Freeze, Len, Item, SetItem, CallValue, Promote,
            LoopHeader,
        ];
        let mut all = plain.into_iter().chain(ArrayKind::ALL.map(NewArray));
        all.find(|op| op.name() == name).or_else(|| crate::Prim::parse(name).map(Prim))
    }

    /// The least and the greatest number of operands.
    pub fn arity(&self) -> (usize, usize) {
        use Op::*;
        let exactly = match self {
            Tuple | Call(..) | Function(..) | Invalid(_) => return (0, usize::MAX),
            CallMethod(..) | CallValue => return (1, usize::MAX),
            MergePoint { greens, lists_reds: true } => return (*greens, usize::MAX),
            MergePoint { greens, .. } => *greens,
            Const(_) | LoopHeader => 0,
            Prim(prim) => prim.arity(),
            Make { fields, .. } | New { fields, .. } => fields.len(),
            Convert(_) | Ascribe(_) | Get(_) | IsVariant(_) | Payload { .. } | IsInstance(_) => 1,
            Cast(_) | IsNull | Freeze | Len | Assert(_) | Promote => 1,
            Assign | Set(_) | With(_) | NewArray(_) | Item => 2,
            Box | Holds(_) | Unbox(_) => 1,
            SetItem | Resize => 3,
        };
        (exactly, exactly)
    }

    /// The name of the class that it builds, the field that it writes or the function that it calls.
    pub fn subject<'a>(&'a self, program: &'a Program) -> Option<&'a str> {
        Some(match self {
            Op::New { class: Type::Named(class, _), .. } => &program.defs.get(*class)?.name,
            Op::Call(callee, _) | Op::Function(callee, _) => &program.functions.get(*callee)?.name,
            Op::Set(name) | Op::CallMethod(name, _) => name,
            _ => return None,
        })
    }

    /// The types that are written in it.
    pub fn types(&self) -> &[Type] {
        use Op::*;
        match self {
            Convert(ty) | Ascribe(ty) | IsInstance(ty) | Cast(ty) | Holds(ty) | Unbox(ty) => {
                std::slice::from_ref(ty)
            }
            Make { ty, .. } | New { class: ty, .. } => std::slice::from_ref(ty),
            Call(_, types) | CallMethod(_, types) | Function(_, types) => types,
            _ => &[],
        }
    }
}
