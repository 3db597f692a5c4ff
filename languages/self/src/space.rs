//! What all the code of one VM shares: symbols, the built-in objects and their shapes.

use crate::bytecode::{Code, Site};
use crate::interpreter::{Block, Env};
use crate::library::dict::Dict;
use crate::library::list::List;
use crate::library::shape::Shape;
use crate::library::string::Str;
use crate::objects::{DictObj, ListObj, Obj, PARENT, attribute};
use crate::primitives::files::File;
use crate::primitives::{Primitive, primitive_named};
use std::cell::RefCell;
use std::collections::HashMap;
use tracewright::Root;
use tracewright::prelude::*;

/// A count of the changes that cached lookups depend on.
#[class]
pub struct Version {
    base: Object,
    pub changes: Quasi<u64>,
}

impl Version {
    fn new(vm: &Allocator) -> Gc<Version> {
        vm.alloc(Version { base: Object::NEW, changes: Quasi::new(0) })
    }

    pub fn advance(&self, vm: &Vm) {
        self.changes.set(vm, self.changes.get() + 1);
    }
}

/// A selector or a slot's name. There is one for each text.
#[class]
pub struct Symbol {
    base: Object,
    pub name: Gc<Str>,
    /// For `age:`, this is `age`.
    pub assigns: Option<Gc<Symbol>>,
    /// `age` and `age:` share it.
    pub version: Gc<Version>,
    pub primitive: Primitive,
    /// Where the VM itself sends it.
    pub site: Cache<Option<Gc<Site>>>,
}

impl Symbol {
    pub fn is_primitive(&self) -> bool {
        self.primitive != Primitive::Unknown
    }
}

#[class]
struct Symbols {
    base: Object,
    #[native]
    by_name: RefCell<HashMap<String, Root<Gc<Symbol>>>>,
}

impl Symbols {
    fn intern(&self, vm: &Allocator, name: &str) -> Gc<Symbol> {
        if let Some(known) = self.by_name.borrow().get(name) {
            return known.get(vm);
        }
        let assigns = name
            .strip_suffix(':')
            .filter(|slot| !slot.contains(':'))
            .map(|slot| self.intern(vm, slot));
        let version = assigns.map_or_else(|| Version::new(vm), |slot| slot.version);
        let symbol = vm.alloc(Symbol {
            base: Object::NEW,
            name: Str::from_text(vm, name),
            assigns,
            version,
            primitive: primitive_named(name),
            site: Cache::new(None),
        });
        self.by_name.borrow_mut().insert(name.into(), Root::new(vm, symbol));
        symbol
    }
}

/// `nil`, `true` or `false`. Its slots are in a parent, so its shape is constant in a trace.
#[class]
pub struct Oddball {
    base: Object,
    shape: Gc<Shape>,
    pub behaviour: Gc<Obj>,
}

#[class]
pub struct Space {
    base: Object,
    pub nil: Value,
    pub yes: Value,
    pub no: Value,
    pub universe: Gc<Obj>,
    /// What every object understands.
    pub common: Gc<Obj>,
    /// Counts changes that may affect any selector.
    pub epoch: Gc<Version>,
    /// The home that `halt:` returns to.
    pub halted: Gc<Env>,
    pub empty: Gc<Shape>,
    pub list: Gc<Shape>,
    int: Gc<Shape>,
    float: Gc<Shape>,
    string: Gc<Shape>,
    block: Gc<Shape>,
    file: Gc<Shape>,
    symbols: Gc<Symbols>,
    /// The script that is running.
    pub script: Field<Option<Gc<Code>>>,
}

#[flow]
impl Space {
    #[inline(always)]
    pub fn boolean(&self, holds: bool) -> Value {
        if holds { self.yes } else { self.no }
    }

    #[inline(always)]
    pub fn shape_of(&self, value: Value) -> Gc<Shape> {
        if let Some(object) = value.downcast::<Obj>() {
            object.shape.get()
        } else if value.as_int().is_some() {
            self.int
        } else if value.as_float().is_some() {
            self.float
        } else if let Some(oddball) = value.downcast::<Oddball>() {
            oddball.shape
        } else if value.is::<Block>() {
            self.block
        } else if value.is::<Str>() {
            self.string
        } else if value.is::<File>() {
            self.file
        } else if value.is::<Code>() {
            self.empty
        } else {
            self.int
        }
    }
}

impl Space {
    /// The world before the prelude has run.
    pub fn new(vm: &Vm) -> Gc<Space> {
        let (empty, blank) = (Shape::empty(vm), Value::from_int(vm, 0));
        let symbols = vm.alloc(Symbols { base: Object::NEW, by_name: RefCell::default() });
        let [universe, traits, common, number, list, dict, string, block, file] =
            std::array::from_fn(|_| Obj::create(vm, empty, blank));
        let child_of = |parent| {
            empty.with(
                vm,
                attribute(
                    symbols.intern(vm, "parent"),
                    PARENT,
                    Some(Value::from_object::<Obj>(parent)),
                ),
            )
        };
        let [int, float] = std::array::from_fn(|_| Obj::create(vm, child_of(number), blank));
        let [nil, yes, no] = std::array::from_fn(|_| {
            let behaviour = Obj::create(vm, empty, blank);
            Value::from_object(vm.alloc(Oddball {
                base: Object::NEW,
                shape: child_of(behaviour),
                behaviour,
            }))
        });
        let space = vm.alloc(Space {
            base: Object::NEW,
            nil,
            yes,
            no,
            universe,
            common,
            epoch: Version::new(vm),
            halted: Env::inside(vm, None, 0, nil),
            empty,
            list: child_of(list),
            int: child_of(int),
            float: child_of(float),
            string: child_of(string),
            block: child_of(block),
            file: child_of(file),
            symbols,
            script: Field::new(None),
        });
        let define = |holder: Gc<Obj>, (name, value): (&str, Gc<Obj>)| {
            holder.define(vm, space, space.symbol(vm, name), 0, Value::from_object(value))
        };
        for slot in [
            ("object", common),
            ("number", number),
            ("int", int),
            ("float", float),
            ("str", string),
            ("block", block),
            ("list", list),
            ("dict", dict),
            ("file", file),
        ] {
            define(traits, slot);
        }
        let list = ListObj::holding(vm, space.list, List::empty(vm, nil), nil).upcast();
        let dict = DictObj::holding(vm, child_of(dict), Dict::empty(vm, nil, nil), nil).upcast();
        for slot in [("universe", universe), ("traits", traits), ("list", list), ("dict", dict)] {
            define(universe, slot);
        }
        space
    }

    pub fn symbol(&self, vm: &Allocator, name: &str) -> Gc<Symbol> {
        self.symbols.intern(vm, name)
    }

    pub fn list_of(&self, vm: &Vm, values: impl IntoIterator<Item = Value>) -> Value {
        let items = List::empty(vm, self.nil);
        values.into_iter().for_each(|value| items.append(vm, value));
        Value::from_object(ListObj::holding(vm, self.list, items, self.nil))
    }
}
