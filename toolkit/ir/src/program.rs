//! Untyped programs: type definitions and functions.

use crate::graph::{BlockId, Graph, Var};
use crate::{Op, Scalar};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tracewright_diagnostics::Span;

index_vec::define_index_type! {
    /// A struct, enum or class of a [`Program`].
    pub struct DefId = u32;
}

index_vec::define_index_type! {
    /// A function of a [`Program`].
    pub struct FuncId = u32;
}

/// An interpreter, as its author wrote it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Its structs, enums and classes.
    pub defs: IndexVec<DefId, TypeDef>,
    /// Its functions. One named `T::m` is the method `m` of the type `T`.
    pub functions: IndexVec<FuncId, Function>,
}

impl Program {
    /// `class`, then its parent, and so on.
    pub fn ancestors(&self, class: DefId) -> impl Iterator<Item = DefId> {
        std::iter::successors(Some(class), |&class| self.defs[class].parent())
    }

    /// Whether `class` is `ancestor` or descends from it.
    pub fn is_subclass(&self, class: DefId, ancestor: DefId) -> bool {
        self.ancestors(class).any(|other| other == ancestor)
    }
}

/// A name without the `$` that keeps the toolkit's names apart from the author's.
pub fn plain_name(name: &str) -> &str {
    name.trim_start_matches('$')
}

/// The last part of a name such as `module::Type::method`.
pub fn short_name(name: &str) -> &str {
    plain_name(name.rsplit("::").next().unwrap_or(name))
}

/// The three kinds of array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArrayKind {
    /// Its items can change.
    Mutable,
    /// Its items never change, so reading a constant one folds.
    Frozen,
    /// It belongs to one portal activation, so the JIT keeps its items in machine registers.
    Registers,
}

impl ArrayKind {
    /// Every kind.
    pub const ALL: [ArrayKind; 3] = [ArrayKind::Mutable, ArrayKind::Frozen, ArrayKind::Registers];

    /// The name of the type.
    pub fn name(self) -> &'static str {
        match self {
            ArrayKind::Mutable => "Array",
            ArrayKind::Frozen => "Frozen",
            ArrayKind::Registers => "Registers",
        }
    }

    /// The kind with this name.
    pub fn parse(name: &str) -> Option<ArrayKind> {
        ArrayKind::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// A type as written. Any part may be left to the annotator.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    /// `_`: to be inferred.
    #[default]
    Infer,
    /// `!`: the result of a function that never returns.
    Never,
    /// A number, `bool` or `char`.
    Scalar(Scalar),
    /// Constant text.
    Str,
    /// A type parameter of the enclosing function or definition, by position.
    Param(usize),
    /// A tuple; the empty one is the unit type.
    Tuple(Vec<Type>),
    /// A struct, an enum or a reference to an instance of a class. Missing arguments are inferred.
    Named(DefId, Vec<Type>),
    /// A reference to an array.
    Array(ArrayKind, Box<Type>),
    /// A function value, by its parameters and result.
    Func(Vec<Type>, Box<Type>),
}

impl Type {
    /// `()`.
    pub const UNIT: Type = Type::Tuple(Vec::new());

    /// Calls `visit` on this type and on every type inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Type)) {
        visit(self);
        match self {
            Type::Tuple(parts) | Type::Named(_, parts) => parts.iter().for_each(|t| t.walk(visit)),
            Type::Array(_, item) => item.walk(visit),
            Type::Func(params, result) => {
                params.iter().chain([&**result]).for_each(|ty| ty.walk(visit));
            }
            _ => {}
        }
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Type {
        Type::Scalar(scalar)
    }
}

impl From<DefId> for Type {
    fn from(def: DefId) -> Type {
        Type::Named(def, Vec::new())
    }
}

/// What a [`TypeDef`] defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefKind {
    /// A value with fields.
    Struct,
    /// A value that is one of several variants. The scalar is the type of its tag in memory.
    Enum(Scalar),
    /// A heap object, with the class that it extends.
    Class(Option<DefId>),
}

macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name { $($(#[$field_doc])* pub $field: bool,)* }

        impl $name {
            /// The words that stand for the flags that are set.
            pub fn words(self) -> impl Iterator<Item = &'static str> {
                let all = [$((self.$field, stringify!($field))),*];
                all.into_iter().filter(|flag| flag.0).map(|flag| flag.1)
            }

            /// Sets the flag called `word`, and says whether there is one.
            pub fn set(&mut self, word: &str) -> bool {
                match word {
                    $(stringify!($field) => self.$field = true,)*
                    _ => return false,
                }
                true
            }
        }
    };
}

flags! {
    /// Modifiers of a [`TypeDef`].
    DefFlags {
        /// Field types that are left out are inferred for each place that makes one.
        generic,
        /// Natives can build or write this class, so nothing is inferred about its instances.
        open,
        /// The class holds data that flow code can't see, so only natives can build it.
        payload,
        /// Shaped like `Option`: when it holds a reference, null stands for the first variant.
        niche,
        /// `eq` and `ne` do not apply.
        incomparable,
    }
}

flags! {
    /// Modifiers of a [`Function`].
    FuncFlags {
        /// The host calls it, with any arguments of the declared types.
        entry,
        /// Parameter types that are left out are inferred for each call.
        generic,
        /// Its body replaces each call at build time.
        inline,
        /// Equal arguments give an equal result, so the JIT may fold a call or reuse its result.
        elidable,
        /// The tracer records a call to it instead of looking inside.
        opaque,
    }
}

/// A struct, enum or class.
#[derive(Clone, Debug)]
pub struct TypeDef {
    /// Unique in the program.
    pub name: String,
    /// What it defines.
    pub kind: DefKind,
    /// Its modifiers.
    pub flags: DefFlags,
    /// The names of its type parameters.
    pub params: Vec<String>,
    /// An enum's variants. A struct or class has one, with the fields that it declares.
    pub variants: Vec<Variant>,
    /// Where its name stands.
    pub span: Span,
}

impl TypeDef {
    /// Whether instances live on the heap.
    pub fn is_class(&self) -> bool {
        matches!(self.kind, DefKind::Class(_))
    }

    /// The class that this one extends.
    pub fn parent(&self) -> Option<DefId> {
        if let DefKind::Class(parent) = self.kind { parent } else { None }
    }
}

/// One alternative of an enum.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// Its name; empty in a struct or class.
    pub name: String,
    /// Its discriminant.
    pub tag: i64,
    /// Its fields. Positional ones are called `0`, `1` and so on.
    pub fields: Vec<Field>,
}

/// How a mutable field changes, and so what a trace may assume about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Changes {
    /// At any time.
    Freely,
    /// Once, from zero.
    Once,
    /// Hardly ever. A write invalidates the traces that took it for a constant.
    Rarely,
    /// Among values that are all equally right, so using it is no effect.
    Invisibly,
}

impl Changes {
    /// Every kind.
    pub const ALL: [Changes; 4] =
        [Changes::Freely, Changes::Once, Changes::Rarely, Changes::Invisibly];

    /// The word for it in the text IR.
    pub fn word(self) -> &'static str {
        ["mut", "once", "quasi", "cache"][self as usize]
    }

    /// The type of such a field in flow Rust.
    pub fn type_name(self) -> &'static str {
        ["Field", "Once", "Quasi", "Cache"][self as usize]
    }
}

/// A field of a struct, variant or class.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// How it can be assigned after construction; only in a class.
    pub changes: Option<Changes>,
    /// Where it is declared.
    pub span: Span,
}

/// A type together with where it is written.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    /// The type.
    pub ty: Type,
    /// Where it stands, or would.
    pub span: Span,
}

/// A type parameter of a function.
#[derive(Clone, Debug)]
pub struct TypeParam {
    /// Its name.
    pub name: String,
    /// The shape that it must have, such as a function type.
    pub bound: Type,
}

/// A function, a method or a native.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// Unique in the program.
    pub name: String,
    /// Its modifiers.
    pub flags: FuncFlags,
    /// It is specialised for each use of these.
    pub type_params: Vec<TypeParam>,
    /// The types of its parameters.
    pub params: Vec<Declared>,
    /// The type of its result.
    pub result: Declared,
    /// What it does.
    pub body: Body,
    /// Where its name stands.
    pub span: Span,
}

impl Function {
    /// Its flow graph, if it has one.
    pub fn flow(&self) -> Option<&FlowGraph> {
        if let Body::Flow(flow) = &self.body { Some(flow) } else { None }
    }
}

/// What stands behind a [`Function`].
#[derive(Clone, Debug, Default)]
pub enum Body {
    /// A flow graph.
    Flow(FlowGraph),
    /// Host code that flow code can call.
    Native {
        /// It is handed the VM, so it may write any mutable field and run guest code.
        has_vm: bool,
    },
    /// Host code that flow code can't call. It is listed so that it hides what it overrides.
    #[default]
    Foreign,
    /// Its body had errors, which are reported already. It may have built, written or called
    /// anything with one of these names.
    Broken(Vec<String>),
}

/// A graph with the names that its author gave to its parts.
#[derive(Clone, Debug, Default)]
pub struct FlowGraph {
    /// The graph. Every instruction has exactly one result.
    pub graph: Graph<Op>,
    /// Names of variables, and where each is introduced. They need not be unique.
    pub names: FxHashMap<Var, (String, Span)>,
    /// Names of blocks. They need not be unique.
    pub labels: FxHashMap<BlockId, String>,
}
