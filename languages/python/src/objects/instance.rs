//! Shapes, and the objects that have attributes of their own.

use crate::bytecode::Code;
use crate::prelude::*;

const INLINE_SLOTS: usize = 5;
/// An instance with more attributes keeps them in a dictionary.
const MAX_ATTRIBUTES: usize = 80;
/// So does one that takes a shape further in yet another way.
const MAX_BRANCHES: usize = 64;

/// A hidden class. All objects of one shape have the same class, and the same attributes in the
/// same slots, so it is the key of inline caches.
#[class]
pub struct Shape {
    base: Object,
    pub class: Once<Option<Gc<Type>>>,
    /// A class or a module has a shape of its own.
    pub sole: Once<Option<Gc<Obj>>>,
    /// For each slot: a `Name`, a member of `__slots__`, or `None` for the instance's dictionary.
    pub keys: Frozen<Value>,
    longer: Cache<Option<Gc<Shape>>>,
    sibling: Option<Gc<Shape>>,
}

impl Shape {
    /// Its class is set later, since a class refers to its shapes.
    pub fn root(vm: &Allocator, keys: &[Value]) -> Gc<Shape> {
        Shape::new(vm, None, Frozen::from_slice(vm, keys), None)
    }

    pub fn new(
        vm: &Allocator,
        class: Option<Gc<Type>>,
        keys: Frozen<Value>,
        sibling: Option<Gc<Shape>>,
    ) -> Gc<Shape> {
        let (class, sole, longer) = (Once::new(class), Once::new(None), Cache::new(None));
        vm.alloc(Shape { base: Object::NEW, class, sole, keys, longer, sibling })
    }

    pub fn slot_of(&self, key: Value) -> Option<usize> {
        self.keys.iter().position(|each| each.word() == key.word())
    }

    /// This shape with one more slot. There is none for a name that belongs in a dictionary instead.
    pub fn with_key(&self, vm: &Allocator, key: Value) -> Option<Gc<Shape>> {
        let branches = || std::iter::successors(self.longer.get(), |shape| shape.sibling);
        branches().find(|shape| shape.keys.last() == Some(&key)).or_else(|| {
            let fits = self.keys.len() < MAX_ATTRIBUTES && branches().count() < MAX_BRANCHES;
            (fits || !key.is::<Name>()).then(|| {
                let keys = Frozen::concat(vm, &self.keys, &[key]);
                let shape = Shape::new(vm, self.class.get(), keys, self.longer.get());
                self.longer.set(vm, Some(shape));
                shape
            })
        })
    }
}

/// The base of the built-in objects, but for numbers and strings.
#[class]
pub struct Obj {
    pub base: Object,
    pub shape: Gc<Shape>,
}

impl Obj {
    pub fn of(shape: Gc<Shape>) -> Obj {
        Obj { base: Object::NEW, shape }
    }
}

/// An attribute's value. Having its own type keeps a store to one apart from those to lists.
#[flow]
#[derive(Clone, Copy)]
pub struct Slot(pub Value);

/// An instance of a class that was written in Python.
#[class]
pub struct Instance {
    base: Object,
    pub shape: Field<Gc<Shape>>,
    slot0: Field<Value>,
    slot1: Field<Value>,
    slot2: Field<Value>,
    slot3: Field<Value>,
    slot4: Field<Value>,
    more: Field<Array<Slot>>,
}

#[flow]
impl Instance {
    #[inline(always)]
    pub fn create(vm: &Allocator, space: Gc<Space>, shape: Gc<Shape>) -> Gc<Instance> {
        let blank = space.none;
        vm.alloc(Instance {
            base: Object::NEW,
            shape: Field::new(shape),
            slot0: Field::new(blank),
            slot1: Field::new(blank),
            slot2: Field::new(blank),
            slot3: Field::new(blank),
            slot4: Field::new(blank),
            more: Field::new(space.no_slots),
        })
    }

    #[inline(always)]
    pub fn load(&self, slot: usize) -> Value {
        if slot >= INLINE_SLOTS {
            return self.more.get().get(slot - INLINE_SLOTS).0;
        }
        // Choosing among values, unlike a `match`, takes no jump that the processor must guess.
        let either = |even: Value, odd: Value| if slot & 1 == 0 { even } else { odd };
        let (low, high) = (
            either(self.slot0.get(), self.slot1.get()),
            either(self.slot2.get(), self.slot3.get()),
        );
        let (early, last) = (if slot & 2 == 0 { low } else { high }, self.slot4.get());
        if slot < 4 { early } else { last }
    }

    #[inline(always)]
    pub fn store(&self, vm: &Vm, slot: usize, value: Value) {
        match slot {
            0 => self.slot0.set(vm, value),
            1 => self.slot1.set(vm, value),
            2 => self.slot2.set(vm, value),
            3 => self.slot3.set(vm, value),
            4 => self.slot4.set(vm, value),
            _ => self.more.get().set(vm, slot - INLINE_SLOTS, Slot(value)),
        }
    }

    /// Gives it `shape`, which has one more slot than its own, and `value` in that.
    #[inline(always)]
    pub fn grow(&self, vm: &Vm, space: Gc<Space>, shape: Gc<Shape>, value: Value) {
        let slot = shape.keys.len() - 1;
        // The shape alone says when there is no room, so a trace needs no guard for it.
        if slot >= INLINE_SLOTS && (slot - INLINE_SLOTS).is_multiple_of(5) {
            self.more
                .set(vm, self.more.get().resized(vm, slot - INLINE_SLOTS + 5, Slot(space.none)));
        }
        self.shape.set(vm, shape);
        self.store(vm, slot, value);
    }
}

impl Instance {
    /// The base of an instance of a subclass.
    pub fn of(space: &Space, shape: Gc<Shape>) -> Instance {
        let [slot0, slot1, slot2, slot3, slot4] = [space.none; INLINE_SLOTS].map(Field::new);
        let (shape, more) = (Field::new(shape), Field::new(space.no_slots));
        Instance { base: Object::NEW, shape, slot0, slot1, slot2, slot3, slot4, more }
    }

    pub fn slot_value(&self, key: Value) -> Option<Value> {
        self.shape.get().slot_of(key).map(|slot| self.load(slot))
    }

    pub fn slots(&self) -> Vec<(Value, Value)> {
        self.shape
            .get()
            .keys
            .iter()
            .enumerate()
            .map(|(slot, &key)| (key, self.load(slot)))
            .collect()
    }

    /// Its dictionary, if its attributes have moved into one.
    pub fn moved(&self, space: &Space) -> Option<Gc<Dict>> {
        space.view(self.slot_value(space.none)?)
    }

    /// Sets the attribute `key`, which is a name or a member.
    pub fn assign(&self, py: Py, key: Value, value: Value) {
        let (shape, name) = (self.shape.get(), key.downcast::<Name>());
        if let Some(slot) = shape.slot_of(key) {
            self.store(py.vm, slot, value);
        } else if let Some((dict, name)) = self.moved(&py).zip(name) {
            dict.set_text(py.vm, name.text, value);
        } else if let Some(shape) = shape.with_key(py.vm, key) {
            self.grow(py.vm, py.space(), shape, value);
        } else {
            self.dictionary(py);
            self.assign(py, key, value);
        }
    }

    /// Makes it an instance of `class` that has just these slots.
    pub fn rebuild(&self, py: Py, class: Gc<Type>, slots: Vec<(Value, Value)>) {
        (0..self.shape.get().keys.len()).for_each(|slot| self.store(py.vm, slot, py.none));
        self.shape.set(py.vm, class.instances);
        slots.into_iter().for_each(|(key, value)| self.assign(py, key, value));
    }

    /// Says whether it had that slot.
    pub fn remove_slot(&self, py: Py, key: Value) -> bool {
        let had = self.slot_value(key).is_some();
        if had {
            let others = self.slots().into_iter().filter(|slot| slot.0 != key);
            self.rebuild(py, py.type_of(self.gc().boxed()), others.collect());
        }
        had
    }

    /// Its `__dict__`. The attributes move into that for good.
    pub fn dictionary(&self, py: Py) -> Value {
        self.slot_value(py.none).unwrap_or_else(|| {
            let (dict, mut slots) = (py.new_dict(), self.slots());
            slots.retain(|&(key, value)| {
                key.downcast::<Name>().map(|name| dict.set_text(py.vm, name.text, value)).is_none()
            });
            slots.push((py.none, dict.boxed()));
            self.rebuild(py, py.type_of(self.gc().boxed()), slots);
            dict.boxed()
        })
    }
}

/// An instance of a subclass of a built-in type, such as `list` or `int`. It holds the plain object,
/// so a test for that is a test for the exact type.
#[class]
pub struct Derived {
    pub base: Instance,
    pub plain: Value,
}

#[class]
pub struct Exception {
    pub base: Instance,
    pub args: Field<Frozen<Value>>,
    pub traceback: Field<Option<Gc<Traceback>>>,
    pub cause: Field<Option<Gc<Exception>>>,
    pub context: Field<Option<Gc<Exception>>>,
    pub suppresses_context: Field<bool>,
    /// What its built-in class adds, such as `errno`.
    pub details: Field<Option<Gc<Dict>>>,
}

/// The outermost place that an exception has reached.
#[class]
pub struct Traceback {
    pub base: Obj,
    pub code: Gc<Code>,
    pub pc: usize,
    pub inner: Field<Option<Gc<Traceback>>>,
}

pub type Raised = Gc<Exception>;
pub type Outcome = Result<Value, Raised>;

#[flow]
impl Space {
    #[inline(always)]
    pub fn shape_of(&self, value: Value) -> Gc<Shape> {
        if let Some(instance) = value.downcast::<Instance>() {
            instance.shape.get()
        } else if let Some(object) = value.downcast::<Obj>() {
            object.shape
        } else if value.is::<Str>() {
            self.shapes.str
        } else if value.as_float().is_some() {
            self.shapes.float
        } else {
            self.shapes.int
        }
    }

    #[inline(always)]
    pub fn type_of(&self, value: Value) -> Gc<Type> {
        promote(self.shape_of(value)).class.get().unwrap()
    }

    /// The built-in object that an instance of a subclass stands for, or else `value` itself.
    #[inline(always)]
    pub fn plain(&self, value: Value) -> Value {
        value.downcast::<Derived>().map_or(value, |derived| derived.plain)
    }
}

impl Space {
    /// `value` as a built-in object, also if it is an instance of a subclass.
    #[inline]
    pub fn view<T: Class>(&self, value: Value) -> Option<Gc<T>> {
        value.downcast().or_else(|| value.downcast::<Derived>()?.plain.downcast())
    }
}
