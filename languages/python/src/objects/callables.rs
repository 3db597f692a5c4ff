//! Functions, methods, built-ins and descriptors.

use crate::bytecode::Code;
use crate::native::Arity;
use crate::prelude::*;
use crate::types::functions;

/// A variable that closures share.
#[class]
pub struct Cell {
    pub base: Obj,
    pub value: Field<Value>,
}

#[class]
pub struct Function {
    pub base: Obj,
    pub code: Gc<Code>,
    pub closure: Frozen<Value>,
    /// One for each parameter, which is `unbound` if that has none. It is empty if none has one.
    pub defaults: Field<Frozen<Value>>,
    pub annotate: Field<Value>,
    /// What has been assigned to `__name__`, `__dict__` and the like.
    pub assigned: Field<Option<Gc<Dict>>>,
}

/// A function or a built-in that is bound to its first argument.
#[class]
pub struct Method {
    pub base: Obj,
    pub function: Value,
    pub receiver: Value,
}

/// What the interpreter does in flow code for the common uses of a built-in, so that the JIT sees it.
#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Intrinsic {
    Native,
    Abs,
    Advance,
    Append,
    Ceil,
    Chr,
    DequeAppend,
    DequeAppendLeft,
    DequePop,
    DequePopLeft,
    DictContains,
    DictGet,
    DictGetItem,
    DictSetItem,
    Enumerate,
    ExceptionMatches,
    Fabs,
    Float,
    Floor,
    Int,
    IsInstance,
    IsLazy,
    IsOfClass,
    Iter,
    Len,
    Max,
    Min,
    Next,
    OfFloat(crate::modules::math::curves::Curve),
    Ord,
    Pop,
    Random,
    RandomBelow,
    RandomBits,
    Range,
    SetAdd,
    Slice,
    Sqrt,
    Super,
    TupleGetItem,
    TypeOf,
    Zip,
}

/// What a built-in does when it is found in a class.
#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Binding {
    Static,
    /// `__new__`, whose result is wrapped for a subclass.
    Constructor,
    Instance,
    Class,
    Getter,
}

#[class]
pub struct Builtin {
    pub base: Obj,
    pub intrinsic: Intrinsic,
    pub binding: Binding,
    pub owner: Option<Gc<Type>>,
    #[native]
    pub def: &'static Def,
    #[native]
    pub arity: Arity,
    /// The module of a function that is in no class.
    #[native]
    pub module: std::cell::Cell<&'static str>,
}

impl Builtin {
    pub fn new(
        vm: &Allocator,
        space: Gc<Space>,
        def: &'static Def,
        owner: Option<Gc<Type>>,
    ) -> Gc<Builtin> {
        let binding = def.binding();
        let shape_of = |class: &TypeDef| space.tables.classes.borrow()[&class.address()];
        let shape = match binding {
            Binding::Instance | Binding::Class => shape_of(&functions::METHOD_DESCRIPTOR),
            Binding::Getter => shape_of(&functions::GETTER),
            _ => space.shapes.builtin,
        };
        let (intrinsic, arity, module) = (def.intrinsic, def.arity(), "builtins".into());
        vm.alloc(Builtin { base: Obj::of(shape), intrinsic, binding, owner, def, arity, module })
    }
}

#[class]
pub struct Property {
    pub base: Obj,
    /// The getter, the setter, the deleter, the docstring and the name. Any may be `None`.
    pub parts: Array<Value>,
}

/// A `staticmethod` or a `classmethod`.
#[class]
pub struct Wrapper {
    pub base: Obj,
    pub binds_class: bool,
    pub function: Field<Value>,
    pub dict: Gc<Dict>,
}

/// A name in `__slots__`.
#[class]
pub struct Member {
    pub base: Obj,
    pub name: Gc<Name>,
    pub owner: Gc<Type>,
}

/// Its shape has two keys: the class after which it looks, and the one in whose `mro` it does.
#[class]
pub struct Super {
    pub base: Obj,
    pub receiver: Value,
}
