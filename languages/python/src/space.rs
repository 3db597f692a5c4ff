//! What one Python has once: its constants, its interned names and its modules.

use crate::bytecode::{Code, Comparison, LoadCache, Operator};
use crate::library::cache::InlineCache;
use crate::objects::instance::{Shape, Slot};
use crate::prelude::*;
use crate::types;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

const DEFAULT_RECURSION_LIMIT: u32 = 1000;

/// What an operation needs to know of the activation that it runs for.
#[flow]
#[derive(Clone, Copy)]
pub struct Cx {
    pub code: Gc<Code>,
    /// In the low half, how many activations there are. In the high half, how many natives within one
    /// another have been entered since the last of them. As two words, a `Cx` is passed in registers.
    pub depths: u64,
}

#[flow]
impl Cx {
    #[inline(always)]
    pub fn depth(self) -> u32 {
        self.depths as u32
    }
}

/// An interned attribute name.
#[class]
pub struct Name {
    base: Object,
    pub text: Gc<Str>,
    /// It changes when looking this name up in some class no longer gives what it gave.
    pub version: Quasi<u64>,
    /// For reading it where there is no instruction with a cache of its own.
    pub loads: LoadCache,
}

impl Name {
    pub fn invalidate(&self, vm: &Vm) {
        self.version.set(vm, self.version.get() + 1);
    }
}

/// The special methods that the interpreter itself looks up, besides those of operators.
#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Special {
    Bool,
    Call,
    Contains,
    Del,
    Get,
    GetAttr,
    GetAttribute,
    GetItem,
    Hash,
    Init,
    Iter,
    Len,
    Missing,
    Neg,
    New,
    Next,
    Set,
    SetAttr,
    SetItem,
    Delete,
}

const SPECIALS: &str = "bool call contains del get getattr getattribute getitem hash init iter len \
                        missing neg new next set setattr setitem delete";

/// The shapes of the built-in objects that are made most often.
#[class]
pub struct Shapes {
    base: Object,
    pub int: Gc<Shape>,
    pub float: Gc<Shape>,
    pub str: Gc<Shape>,
    pub bytes: Gc<Shape>,
    pub list: Gc<Shape>,
    pub tuple: Gc<Shape>,
    pub dict: Gc<Shape>,
    pub set: Gc<Shape>,
    pub frozen_set: Gc<Shape>,
    pub range: Gc<Shape>,
    pub slice: Gc<Shape>,
    pub coroutine: Gc<Shape>,
    pub function: Gc<Shape>,
    pub method: Gc<Shape>,
    pub builtin: Gc<Shape>,
    pub cell: Gc<Shape>,
    pub traceback: Gc<Shape>,
    pub range_iterator: Gc<Shape>,
    pub list_iterator: Gc<Shape>,
    pub tuple_iterator: Gc<Shape>,
    pub str_iterator: Gc<Shape>,
    pub set_iterator: Gc<Shape>,
    pub enumerate: Gc<Shape>,
    pub zip: Gc<Shape>,
    pub generator: Gc<Shape>,
}

/// A list of what is never freed.
#[class]
struct Kept {
    base: Object,
    value: Value,
    older: Option<Gc<Kept>>,
}

/// Rust's part of a [`Space`]. The objects in it are all kept.
#[derive(Default)]
pub struct Tables {
    pub names: RefCell<FxHashMap<Box<[u8]>, Gc<Name>>>,
    /// By the address of their definitions.
    pub classes: RefCell<FxHashMap<usize, Gc<Shape>>>,
    /// The compiler's helpers.
    pub helpers: RefCell<FxHashMap<&'static str, Gc<Builtin>>>,
    /// The identities of the containers whose `repr` is being made.
    pub being_shown: RefCell<rustc_hash::FxHashSet<u64>>,
    pub lookups: crate::objects::class::Lookups,
    pub is_finalising: std::cell::Cell<bool>,
    pub max_int_digits: std::cell::Cell<usize>,
    pub flags: std::cell::Cell<crate::flags::Flags>,
}

#[class]
pub struct Space {
    base: Object,
    pub none: Value,
    pub yes: Value,
    pub no: Value,
    /// What a variable without a value holds. Guest code never sees it.
    pub unbound: Value,
    pub not_implemented: Value,
    pub ellipsis: Value,
    pub shapes: Gc<Shapes>,
    pub nothing: Frozen<Value>,
    pub no_items: Array<Value>,
    pub no_slots: Array<Slot>,
    /// The ASCII characters.
    pub characters: Frozen<Gc<Str>>,
    specials: Once<Option<Frozen<Gc<Name>>>>,
    pub recursion_limit: Quasi<u32>,
    /// The exception that an `except` or `finally` is dealing with, or `None`.
    pub handling: Field<Value>,
    /// The caller's variables, on their way to a built-in such as `eval`.
    pub scope: Field<Value>,
    pub builtins: Gc<Dict>,
    pub modules: Gc<Dict>,
    /// The attributes of `sys`, which is filled in when it is imported.
    pub sys: Gc<Dict>,
    /// What native modules keep for themselves, by name.
    pub private: Gc<Dict>,
    kept: Cache<Option<Gc<Kept>>>,
    #[native]
    pub tables: Tables,
}

/// Which of an operator's three methods.
#[flow]
#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
    InPlace,
}

const FIRST_COMPARISON: usize = Special::Delete as usize + 1;
const FIRST_OPERATOR: usize = FIRST_COMPARISON + 6;

#[flow]
impl Space {
    #[inline(always)]
    pub fn truth_value(&self, truth: bool) -> Value {
        if truth { self.yes } else { self.no }
    }

    #[inline(always)]
    pub fn special(&self, special: Special) -> Gc<Name> {
        self.specials.get().unwrap()[special as usize]
    }

    pub fn comparison_name(&self, comparison: Comparison) -> Gc<Name> {
        self.specials.get().unwrap()[FIRST_COMPARISON + comparison as usize]
    }

    pub fn operator_name(&self, operator: Operator, side: Side) -> Gc<Name> {
        self.specials.get().unwrap()[FIRST_OPERATOR + operator as usize * 3 + side as usize]
    }
}

impl Space {
    fn new(vm: &Vm) -> Gc<Space> {
        let tables = Tables::default();
        tables.max_int_digits.set(4300);
        let shape = |class: &'static TypeDef| {
            let mut classes = tables.classes.borrow_mut();
            *classes.entry(class.address()).or_insert_with(|| Shape::root(vm, &[]))
        };
        let only = |class| vm.alloc(Obj::of(shape(class))).boxed();
        let shapes = vm.alloc(Shapes {
            base: Object::NEW,
            int: shape(&types::int::INT),
            float: shape(&types::float::FLOAT),
            str: shape(&types::str::STR),
            bytes: shape(&types::bytes::BYTES),
            list: shape(&types::list::LIST),
            tuple: shape(&types::tuple::TUPLE),
            dict: shape(&types::dict::DICT),
            set: shape(&types::set::SET),
            frozen_set: shape(&types::set::FROZEN_SET),
            range: shape(&types::range::RANGE),
            slice: shape(&types::range::SLICE),
            coroutine: shape(&types::generators::COROUTINE),
            function: shape(&types::functions::FUNCTION),
            method: shape(&types::functions::METHOD),
            builtin: shape(&types::functions::BUILTIN),
            cell: shape(&types::code::CELL),
            traceback: shape(&types::code::TRACEBACK),
            range_iterator: shape(&types::iterators::RANGE_ITERATOR),
            list_iterator: shape(&types::iterators::LIST_ITERATOR),
            tuple_iterator: shape(&types::iterators::TUPLE_ITERATOR),
            str_iterator: shape(&types::iterators::STR_ITERATOR),
            set_iterator: shape(&types::iterators::SET_ITERATOR),
            enumerate: shape(&types::iterators::ENUMERATE),
            zip: shape(&types::iterators::ZIP),
            generator: shape(&types::generators::GENERATOR),
        });
        let (none, unbound) = (only(&types::object::NONE), only(&types::object::UNBOUND));
        let characters: Vec<_> = (0..128).map(|byte| Str::from_utf8(vm, &[byte])).collect();
        let dict = || Dict::with_shape(vm, shapes.dict);
        vm.alloc(Space {
            base: Object::NEW,
            none,
            yes: only(&types::int::BOOL),
            no: only(&types::int::BOOL),
            unbound,
            not_implemented: only(&types::object::NOT_IMPLEMENTED),
            ellipsis: only(&types::object::ELLIPSIS),
            shapes,
            nothing: Frozen::from_slice(vm, &[]),
            no_items: Array::new(vm, 0, none),
            no_slots: Array::new(vm, 0, Slot(none)),
            characters: Frozen::from_slice(vm, &characters),
            specials: Once::new(None),
            recursion_limit: Quasi::new(DEFAULT_RECURSION_LIMIT),
            handling: Field::new(none),
            scope: Field::new(unbound),
            builtins: dict(),
            modules: dict(),
            sys: dict(),
            private: dict(),
            kept: Cache::new(None),
            tables,
        })
    }

    /// A new Python. It lives for as long as the result is on the stack.
    pub fn start(vm: &Vm) -> Cx {
        let space = Space::new(vm);
        let comparisons = Comparison::ALL.iter().map(|comparison| comparison.method());
        let plain = SPECIALS.split(' ').chain(comparisons).map(|name| ["__", name, "__"].concat());
        let sides =
            |each: &Operator| ["__", "__r", "__i"].map(|side| [side, each.method(), "__"].concat());
        let names = plain.chain(Operator::ALL.iter().flat_map(sides));
        let names: Vec<_> = names.map(|name| space.intern(vm, name.as_bytes())).collect();
        space.specials.set(vm, Some(Frozen::from_slice(vm, &names)));
        types::EAGER.iter().for_each(|class| _ = space.class(vm, class));
        let cx = Cx { code: Code::outermost(vm, space), depths: 0 };
        let py = Py::new(vm, &cx);
        crate::modules::builtins::install(py);
        cx
    }

    /// For a change to a descriptor, which may be in any class under any name.
    pub fn invalidate_all_names(&self, vm: &Vm) {
        self.tables.names.borrow().values().for_each(|name| name.invalidate(vm));
    }

    pub fn keep(&self, vm: &Allocator, value: Value) {
        self.kept
            .set(vm, Some(vm.alloc(Kept { base: Object::NEW, value, older: self.kept.get() })));
    }

    /// A string of whole characters, which may be surrogates.
    #[inline]
    pub fn string(&self, vm: &Allocator, text: &[u8]) -> Gc<Str> {
        if let [only] = text {
            self.characters[usize::from(*only)]
        } else {
            Str::from_utf8(vm, text)
        }
    }

    pub fn intern(&self, vm: &Allocator, text: &[u8]) -> Gc<Name> {
        if let Some(&name) = self.tables.names.borrow().get(text) {
            return name;
        }
        let name = vm.alloc(Name {
            base: Object::NEW,
            text: self.string(vm, text),
            version: Quasi::new(0),
            loads: InlineCache::empty(vm),
        });
        self.keep(vm, name.boxed());
        self.tables.names.borrow_mut().insert(text.into(), name);
        name
    }

    /// The built-in class with this definition, which is made on first use.
    pub fn class(&self, vm: &Vm, class: &'static TypeDef) -> Gc<Type> {
        let known =
            self.tables.classes.borrow().get(&class.address()).and_then(|shape| shape.class.get());
        known.unwrap_or_else(|| self.new_class(vm, class))
    }

    #[cold]
    fn new_class(&self, vm: &Vm, class: &'static TypeDef) -> Gc<Type> {
        let shape = *self
            .tables
            .classes
            .borrow_mut()
            .entry(class.address())
            .or_insert_with(|| Shape::root(vm, &[]));
        Type::built_in(vm, self.gc(), class, shape)
    }
}
