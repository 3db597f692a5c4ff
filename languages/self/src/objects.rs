//! Objects with slots. Methods and parents are in the shape; the object stores the rest.

use crate::library::dict::Dict;
use crate::library::list::List;
use crate::library::shape::{Attribute, Shape};
use crate::space::{Space, Symbol};
use tracewright::prelude::*;

// The bits of an attribute's kind.
pub const ASSIGNABLE: u8 = 1;
pub const PARENT: u8 = 2;
pub const METHOD: u8 = 4;

const INLINE_SLOTS: usize = 4;

/// A slot past the inline ones. Having its own type keeps a store to one apart from those to lists.
#[flow]
#[derive(Clone, Copy)]
struct Extra(Value);

#[class]
pub struct Obj {
    base: Object,
    pub shape: Field<Gc<Shape>>,
    first: Field<Value>,
    second: Field<Value>,
    third: Field<Value>,
    fourth: Field<Value>,
    extra: Field<Option<Array<Extra>>>,
    /// A lookup for another object has come by, so caches depend on this one's shape.
    pub is_inherited: Cache<bool>,
}

#[class]
pub struct ListObj {
    base: Obj,
    pub items: Gc<List<Value>>,
}

#[class]
pub struct DictObj {
    base: Obj,
    pub table: Gc<Dict<Value, Value>>,
}

/// A slot, which is stored unless it has a `constant`.
#[flow]
pub fn attribute(name: Gc<Symbol>, kind: u8, constant: Option<Value>) -> Attribute {
    let name = Value::from_object(name);
    Attribute { name, kind, constant: constant.unwrap_or(name), is_stored: constant.is_none() }
}

#[flow]
impl Obj {
    /// Its slots hold `blank`.
    #[inline(always)]
    pub fn create(vm: &Allocator, shape: Gc<Shape>, blank: Value) -> Gc<Obj> {
        let extra = (shape.stored > INLINE_SLOTS)
            .then(|| Array::new(vm, shape.stored - INLINE_SLOTS, Extra(blank)));
        vm.alloc(Obj {
            base: Object::NEW,
            shape: Field::new(shape),
            first: Field::new(blank),
            second: Field::new(blank),
            third: Field::new(blank),
            fourth: Field::new(blank),
            extra: Field::new(extra),
            is_inherited: Cache::new(false),
        })
    }

    #[inline(always)]
    pub fn load(&self, index: usize) -> Value {
        match index {
            0 => self.first.get(),
            1 => self.second.get(),
            2 => self.third.get(),
            3 => self.fourth.get(),
            _ => self.extra.get().unwrap().get(index - INLINE_SLOTS).0,
        }
    }

    #[inline(always)]
    pub fn store(&self, vm: &Vm, index: usize, value: Value) {
        match index {
            0 => self.first.set(vm, value),
            1 => self.second.set(vm, value),
            2 => self.third.set(vm, value),
            3 => self.fourth.set(vm, value),
            _ => self.extra.get().unwrap().set(vm, index - INLINE_SLOTS, Extra(value)),
        }
    }

    pub fn duplicate(&self, vm: &Vm, space: Gc<Space>) -> Gc<Obj> {
        let shape = promote(self.shape.get());
        let copy: Gc<Obj> = if let Some(list) = self.gc().downcast::<ListObj>() {
            ListObj::holding(vm, shape, list.items.copy(vm), space.nil).upcast()
        } else if let Some(dict) = self.gc().downcast::<DictObj>() {
            DictObj::holding(vm, shape, dict.table.copy(vm), space.nil).upcast()
        } else {
            Obj::create(vm, shape, space.nil)
        };
        copy.make_room(vm, shape.stored, space.nil);
        for index in 0..shape.stored {
            copy.store(vm, index, self.load(index));
        }
        copy
    }

    fn make_room(&self, vm: &Vm, stored: usize, blank: Value) {
        if stored > INLINE_SLOTS {
            let needed = stored - INLINE_SLOTS;
            match self.extra.get() {
                Some(extra) if extra.len() >= needed => {}
                Some(extra) => {
                    self.extra.set(vm, Some(extra.resized(vm, needed * 2, Extra(blank))))
                }
                None => self.extra.set(vm, Some(Array::new(vm, needed, Extra(blank)))),
            }
        }
    }
}

#[flow]
impl ListObj {
    pub fn holding(
        vm: &Allocator,
        shape: Gc<Shape>,
        items: Gc<List<Value>>,
        blank: Value,
    ) -> Gc<ListObj> {
        vm.alloc(ListObj {
            base: Obj {
                base: Object::NEW,
                shape: Field::new(shape),
                first: Field::new(blank),
                second: Field::new(blank),
                third: Field::new(blank),
                fourth: Field::new(blank),
                extra: Field::new(None),
                is_inherited: Cache::new(false),
            },
            items,
        })
    }
}

#[flow]
impl DictObj {
    pub fn holding(
        vm: &Allocator,
        shape: Gc<Shape>,
        table: Gc<Dict<Value, Value>>,
        blank: Value,
    ) -> Gc<DictObj> {
        vm.alloc(DictObj {
            base: Obj {
                base: Object::NEW,
                shape: Field::new(shape),
                first: Field::new(blank),
                second: Field::new(blank),
                third: Field::new(blank),
                fourth: Field::new(blank),
                extra: Field::new(None),
                is_inherited: Cache::new(false),
            },
            table,
        })
    }
}

#[native]
impl Obj {
    /// Adds a slot, or replaces the one of that name.
    pub fn define(&self, vm: &Vm, space: Gc<Space>, name: Gc<Symbol>, kind: u8, value: Value) {
        let new = attribute(name, kind, (kind & (METHOD | PARENT) != 0).then_some(value));
        let old = self.shape.get().up_to(new.name);
        match old {
            Some(old) if old.last.is_stored == new.is_stored => {
                if new.is_stored {
                    self.store(vm, old.stored - 1, value);
                }
                if old.last != new {
                    self.reshape(
                        vm,
                        space,
                        self.shape.get().replacing(vm, old, Some(new)),
                        ((old.last.kind | kind) & PARENT == 0).then_some(name),
                    );
                }
            }
            _ => {
                self.remove(vm, space, name);
                let shape = self.shape.get().with(vm, new);
                self.make_room(vm, shape.stored, space.nil);
                if new.is_stored {
                    self.store(vm, shape.stored - 1, value);
                }
                self.reshape(vm, space, shape, (kind & PARENT == 0).then_some(name));
            }
        }
    }
}

impl Obj {
    /// Says whether there was such a slot.
    pub fn remove(&self, vm: &Vm, space: Gc<Space>, name: Gc<Symbol>) -> bool {
        let shape = self.shape.get();
        let Some(old) = shape.up_to(Value::from_object(name)) else { return false };
        if old.last.is_stored {
            (old.stored..shape.stored)
                .for_each(|index| self.store(vm, index - 1, self.load(index)));
            self.store(vm, shape.stored - 1, space.nil);
        }
        self.reshape(
            vm,
            space,
            shape.replacing(vm, old, None),
            (old.last.kind == METHOD).then_some(name),
        );
        true
    }

    /// `only` is the one name whose lookups this can change, if it is just one.
    fn reshape(&self, vm: &Vm, space: Gc<Space>, shape: Gc<Shape>, only: Option<Gc<Symbol>>) {
        self.shape.set(vm, shape);
        if self.is_inherited.get() {
            only.map_or(space.epoch, |name| name.version).advance(vm);
        }
    }

    /// The name, the kind and the value of each slot, in order.
    pub fn slots(&self) -> Vec<(Gc<Symbol>, u8, Value)> {
        let slot = |part: Gc<Shape>| {
            let Attribute { name, kind, constant, is_stored } = part.last;
            Some((
                name.downcast()?,
                kind,
                if is_stored { self.load(part.stored - 1) } else { constant },
            ))
        };
        let mut slots: Vec<_> = self.shape.get().parts().filter_map(slot).collect();
        slots.reverse();
        slots
    }
}
