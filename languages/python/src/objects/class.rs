//! Classes, and looking names up in them.

use super::dict::Global;
use super::instance::Shape;
use crate::interpreter::calls::Recipe;
use crate::library::cache::InlineCache;
use crate::prelude::*;
use crate::space::Special;
use crate::types;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use tracewright::Weak;

/// A change to one of these can change what any other name does.
const SWEEPING: &str = "__getattribute__ __setattr__ __get__ __set__ __delete__ __new__ __call__ __del__ \
                        __abstractmethods__ __bases__";

#[class]
pub struct Type {
    pub base: Obj,
    pub name: Field<Gc<Str>>,
    pub qualname: Field<Gc<Str>>,
    pub bases: Field<Frozen<Gc<Type>>>,
    pub mro: Quasi<Frozen<Gc<Type>>>,
    /// A built-in class has its definition instead.
    pub dict: Option<Gc<Dict>>,
    /// The shape of a new instance.
    pub instances: Gc<Shape>,
    pub instances_have_dict: bool,
    pub is_exception: bool,
    /// `isinstance` must ask an instance for its `__class__`.
    pub may_pretend: Quasi<bool>,
    pub recipe: Gc<InlineCache<u8, Recipe>>,
    /// The shape of `super(class, x)` for each class, where `x` is an instance of this one.
    pub supers: Gc<InlineCache<Gc<Type>, Gc<Shape>>>,
    /// Likewise, where `x` may also be this class itself.
    pub class_supers: Gc<InlineCache<Gc<Type>, Gc<Shape>>>,
    /// Its own definition, or that of the built-in class that it extends.
    #[native]
    pub built_in: &'static TypeDef,
    /// The results of `find`, by the name's address. The classes of the `mro` keep the cells alive.
    #[native]
    found: RefCell<FxHashMap<u64, Option<Gc<Global>>>>,
    #[native]
    pub subclasses: RefCell<Vec<Weak<Type>>>,
    /// No other class has had this number. It gets a new one when it changes.
    #[native]
    serial: std::cell::Cell<u64>,
}

const RECENT_LOOKUPS: usize = 512;

#[derive(Clone, Copy, Default)]
struct Lookup {
    serial: u64,
    name: u64,
    cell: Option<Gc<Global>>,
}

/// The latest results of `find` in all classes.
pub struct Lookups {
    recent: Box<[std::cell::Cell<Lookup>; RECENT_LOOKUPS]>,
    serials: std::cell::Cell<u64>,
}

impl Default for Lookups {
    fn default() -> Lookups {
        Lookups { recent: Box::new(std::array::from_fn(|_| Default::default())), serials: 0.into() }
    }
}

impl Lookups {
    fn new_serial(&self) -> u64 {
        self.serials.replace(self.serials.get() + 1)
    }
}

#[flow]
#[elidable]
#[inline]
fn is_among(class: Gc<Type>, classes: Frozen<Gc<Type>>) -> bool {
    for each in classes.iter().copied() {
        if each == class {
            return true;
        }
    }
    false
}

#[flow]
impl Type {
    #[inline(always)]
    pub fn extends(&self, ancestor: Gc<Type>) -> bool {
        self.gc() == ancestor || is_among(ancestor, self.mro.get())
    }

    /// What this class or an ancestor has under `name`. In a trace it is a constant.
    #[inline(always)]
    pub fn lookup(&self, vm: &Allocator, space: Gc<Space>, name: Gc<Name>) -> Option<Value> {
        self.find(vm, space, name, promote(name.version.get()))?.read()
    }
}

#[native]
impl Type {
    #[elidable]
    #[inline(always)]
    pub fn find(
        &self,
        vm: &Allocator,
        space: Gc<Space>,
        name: Gc<Name>,
        _version: u64,
    ) -> Option<Gc<Global>> {
        let (serial, key) = (self.serial.get(), name.boxed().word());
        let recent =
            &space.tables.lookups.recent[((serial * 37) ^ key >> 3) as usize % RECENT_LOOKUPS];
        if (recent.get().serial, recent.get().name) != (serial, key) {
            recent.set(Lookup { serial, name: key, cell: self.search(vm, space, name) });
        }
        recent.get().cell
    }
}

impl Type {
    #[inline(never)]
    fn search(&self, vm: &Allocator, space: Gc<Space>, name: Gc<Name>) -> Option<Gc<Global>> {
        if let Some(&known) = self.found.borrow().get(&name.boxed().word()) {
            return known;
        }
        let cell = match self.dict {
            Some(_) => self.mro.get().iter().find_map(|class| class.own_cell(vm, space, name)),
            None => self
                .define_member(vm, space, name)
                .or_else(|| self.bases.get().first()?.find(vm, space, name, 0)),
        };
        self.found.borrow_mut().insert(name.boxed().word(), cell);
        cell
    }
}

/// What a class is made from.
pub struct Parts<'a> {
    pub metaclass: Option<Gc<Type>>,
    pub name: Gc<Str>,
    pub bases: &'a [Gc<Type>],
    pub dict: Option<Gc<Dict>>,
    pub instances: Gc<Shape>,
    pub instances_have_dict: bool,
    pub built_in: &'static TypeDef,
}

impl Type {
    /// Its `mro` is still empty.
    pub fn assemble(vm: &Vm, space: Gc<Space>, parts: Parts) -> Gc<Type> {
        let shape = Shape::new(vm, parts.metaclass, space.nothing, None);
        let bases = Frozen::from_slice(vm, parts.bases);
        let class = vm.alloc(Type {
            base: Obj::of(shape),
            name: Field::new(parts.name),
            qualname: Field::new(parts.name),
            bases: Field::new(bases),
            mro: Quasi::new(Frozen::from_slice(vm, &[])),
            dict: parts.dict,
            instances: parts.instances,
            instances_have_dict: parts.instances_have_dict,
            is_exception: parts.built_in.is_within(&types::exceptions::BaseException),
            may_pretend: Quasi::new(bases.iter().any(|base| base.may_pretend.get())),
            recipe: InlineCache::empty(vm),
            supers: InlineCache::empty(vm),
            class_supers: InlineCache::empty(vm),
            built_in: parts.built_in,
            found: RefCell::default(),
            subclasses: RefCell::default(),
            serial: space.tables.lookups.new_serial().into(),
        });
        shape.sole.set(vm, Some(class.upcast()));
        parts.instances.class.set(vm, Some(class));
        class.join_bases(vm);
        class
    }

    pub fn join_bases(&self, vm: &Allocator) {
        for base in self.bases.get().iter() {
            let mut subclasses = base.subclasses.borrow_mut();
            if subclasses.len() == subclasses.capacity() {
                subclasses.retain(|subclass| subclass.get(vm).is_some());
            }
            subclasses.push(Weak::new(vm, self.gc()));
        }
    }

    pub fn built_in(
        vm: &Vm,
        space: Gc<Space>,
        built_in: &'static TypeDef,
        instances: Gc<Shape>,
    ) -> Gc<Type> {
        let base = built_in.base.map(|base| space.class(vm, base));
        // Making `object` makes `type`.
        if let Some(class) = instances.class.get() {
            return class;
        }
        let name = Str::from_text(vm, built_in.name.rsplit('.').next().unwrap_or_default());
        let instances_have_dict = built_in.is_within(&types::exceptions::BaseException);
        let parts = Parts {
            metaclass: None,
            name,
            bases: base.as_slice(),
            dict: None,
            instances,
            instances_have_dict,
            built_in,
        };
        let class = Type::assemble(vm, space, parts);
        class.mro.set(
            vm,
            Frozen::concat(vm, &[class], &base.map_or(class.mro.get(), |base| base.mro.get())),
        );
        class.shape.class.set(vm, Some(space.class(vm, &types::class::TYPE)));
        space.keep(vm, class.boxed());
        class
    }

    fn define_member(
        &self,
        vm: &Allocator,
        space: Gc<Space>,
        name: Gc<Name>,
    ) -> Option<Gc<Global>> {
        let value = match self.built_in.member(name.text.bytes())? {
            Some(member) => Builtin::new(vm, space, member, Some(self.gc())).boxed(),
            None => space.none,
        };
        let cell = Global::new(vm, name.text.boxed(), Some(value), None);
        space.keep(vm, cell.boxed());
        Some(cell)
    }

    /// What this class itself has under `name`.
    pub fn own_cell(&self, vm: &Allocator, space: Gc<Space>, name: Gc<Name>) -> Option<Gc<Global>> {
        match self.dict {
            Some(dict) => dict.bound_cell(vm, name.text),
            None => {
                self.built_in.member(name.text.bytes()).and_then(|_| self.find(vm, space, name, 0))
            }
        }
    }

    /// What the classes after `start` in the `mro` have under `name`.
    pub fn cell_after(
        &self,
        vm: &Allocator,
        space: Gc<Space>,
        start: Gc<Type>,
        name: Gc<Name>,
    ) -> Option<Gc<Global>> {
        // So that a change to any of them changes the name's version.
        self.find(vm, space, name, 0)?;
        let mro = self.mro.get();
        mro.iter()
            .skip_while(|&&class| class != start)
            .skip(1)
            .find_map(|class| class.own_cell(vm, space, name))
    }

    /// Whether what it has under `special` is not a built-in's.
    pub fn overrides(&self, vm: &Allocator, space: Gc<Space>, special: Special) -> bool {
        let is_inherited = |found: Value| {
            found
                .downcast::<Builtin>()
                .is_some_and(|own| own.def.is_named(space.special(special).text.bytes()))
        };
        self.lookup(vm, space, space.special(special)).is_some_and(|found| !is_inherited(found))
    }

    /// This class and all below it.
    pub fn descendants(&self, vm: &Allocator) -> Vec<Gc<Type>> {
        let (mut all, mut seen, mut next) = (vec![self.gc()], rustc_hash::FxHashSet::default(), 0);
        while let Some(class) = all.get(next).copied() {
            let subclasses = class.subclasses.borrow();
            all.extend(
                subclasses
                    .iter()
                    .filter_map(|each| each.get(vm))
                    .filter(|each| seen.insert(each.boxed().word())),
            );
            next += 1;
        }
        all
    }

    /// Makes inline caches and compiled code forget what `name` meant in this class.
    pub fn changed(&self, py: Py, name: Gc<Name>) {
        let (classes, key) = (self.descendants(py.vm), name.boxed().word());
        classes.iter().for_each(|class| class.serial.set(py.tables.lookups.new_serial()));
        let has_new_bases = name.text.bytes() == b"__bases__";
        let was_used = classes.iter().fold(has_new_bases, |used, class| {
            class.found.borrow_mut().remove(&key).is_some() | used
        });
        if has_new_bases {
            classes.iter().for_each(|class| class.found.borrow_mut().clear());
        }
        let bump = |name: &Gc<Name>| name.invalidate(py.vm);
        if was_used && SWEEPING.split(' ').any(|each| each.as_bytes() == name.text.bytes()) {
            // Only what these classes were asked for depends on them, unless they make descriptors.
            let reaches_all = has_new_bases
                || matches!(name.text.bytes(), b"__get__" | b"__set__" | b"__delete__");
            let is_stale = |each: &&Gc<Name>| {
                reaches_all
                    || **each == name
                    || classes
                        .iter()
                        .any(|class| class.found.borrow().contains_key(&each.boxed().word()))
            };
            py.tables.names.borrow().values().filter(is_stale).for_each(bump);
        } else if was_used {
            bump(&name);
        }
    }

    /// Whether the methods of the built-in `class` work on its instances.
    pub fn has_layout_of(&self, class: Gc<Type>) -> bool {
        self.built_in.is_within(class.built_in)
            || self.is_exception && class.is_exception && self.extends(class)
    }

    /// Its name as error messages spell it.
    pub fn title(&self) -> String {
        if self.dict.is_some() { self.name.get().lossy().into() } else { self.built_in.name.into() }
    }
}
