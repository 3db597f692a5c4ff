//! Lists, tuples, ranges, slices and `bytes`.

use crate::prelude::*;
use std::ops;

/// With its header, storage for so many items fills a cell of the heap.
const FIRST_STORAGE: usize = 7;

#[class]
pub struct Tuple {
    pub base: Obj,
    pub items: Frozen<Value>,
}

#[class]
pub struct List {
    pub base: Obj,
    pub used: Field<usize>,
    pub storage: Field<Array<Value>>,
}

#[class]
pub struct Bytes {
    pub base: Obj,
    pub data: Frozen<u8>,
}

/// Its parts are integers of any size.
#[class]
pub struct Range {
    pub base: Obj,
    pub start: Value,
    pub stop: Value,
    pub step: Value,
}

#[class]
pub struct Slice {
    pub base: Obj,
    pub start: Value,
    pub stop: Value,
    pub step: Value,
}

/// Where an index is among `len` items. A negative one counts from the end.
#[flow]
#[inline(always)]
pub fn position(index: i64, len: usize) -> Option<usize> {
    if (index as usize) < len {
        return Some(index as usize);
    }
    let position = (index + len as i64) as usize;
    (index < 0 && position < len).then_some(position)
}

#[flow]
impl Space {
    #[inline(always)]
    pub fn tuple_of(&self, vm: &Allocator, items: Frozen<Value>) -> Value {
        Value::from_object(
            vm.alloc(Tuple { base: Obj { base: Object::NEW, shape: self.shapes.tuple }, items }),
        )
    }

    #[inline(always)]
    pub fn pair_of(&self, vm: &Allocator, first: Value, second: Value) -> Value {
        self.tuple_of(
            vm,
            Frozen::from_fn(vm, 2, first, |index| if index == 0 { first } else { second }),
        )
    }

    #[inline(always)]
    pub fn list_of(&self, vm: &Allocator, items: Array<Value>) -> Gc<List> {
        vm.alloc(List {
            base: Obj { base: Object::NEW, shape: self.shapes.list },
            used: Field::new(items.len()),
            storage: Field::new(items),
        })
    }
}

#[flow]
impl List {
    #[inline(always)]
    pub fn item(&self, index: usize) -> Option<Value> {
        (index < self.used.get()).then(|| self.storage.get().get(index))
    }

    #[inline(always)]
    pub fn append(&self, vm: &Vm, item: Value) {
        let used = self.used.get();
        if used == self.storage.get().len() {
            if used == 0 {
                self.storage.set(vm, Array::new(vm, FIRST_STORAGE, Value::from_int(vm, 0)));
            } else {
                self.enlarge(vm, used + 1);
            }
        }
        self.storage.get().set(vm, used, item);
        self.used.set(vm, used + 1);
    }

    /// The unused storage holds zeroes, so that it keeps nothing alive.
    #[opaque]
    #[inline(never)]
    fn enlarge(&self, vm: &Vm, needed: usize) {
        let spare = if needed < 4096 { needed + 3 } else { needed / 2 };
        let spare = if needed > 2 * self.used.get() + 1 { 0 } else { spare };
        self.storage
            .set(vm, self.storage.get().resized(vm, needed + spare, Value::from_int(vm, 0)));
    }

    #[inline(always)]
    pub fn pop_last(&self, vm: &Vm) -> Option<Value> {
        let last = self.used.get().checked_sub(1)?;
        let item = self.storage.get().get(last);
        self.storage.get().set(vm, last, Value::from_int(vm, 0));
        self.used.set(vm, last);
        Some(item)
    }
}

impl List {
    pub fn size(&self) -> usize {
        self.used.get()
    }

    /// The items that it has as the iteration comes to them.
    pub fn values(&self) -> impl Iterator<Item = Value> + use<> {
        let list = self.gc();
        (0..).map_while(move |index| list.item(index))
    }

    pub fn frozen(&self, vm: &Allocator) -> Frozen<Value> {
        self.storage.get().freeze_part(vm, 0..self.size())
    }

    pub fn reserve(&self, vm: &Vm, more: usize) {
        if self.size() + more > self.storage.get().len() {
            self.enlarge(vm, self.size() + more);
        }
    }

    /// Makes `range` be `len` items long. What those hold is for the caller to set.
    pub fn reshape(&self, vm: &Vm, range: ops::Range<usize>, len: usize) {
        let (old, new) = (self.size(), self.size() - range.len() + len);
        if new > self.storage.get().len() {
            self.enlarge(vm, new);
        }
        let storage = self.storage.get();
        if new != old {
            storage.copy_from(vm, range.start + len, storage, range.end..old);
            storage.fill(vm, new.min(old)..old, Value::from_int(vm, 0));
            self.used.set(vm, new);
        }
        if new * 4 + 64 < storage.len() {
            self.storage.set(vm, storage.copy_part(vm, 0..new * 2));
        }
    }

    pub fn splice(&self, vm: &Vm, range: ops::Range<usize>, items: &[Value]) {
        self.reshape(vm, range.clone(), items.len());
        self.storage.get().copy_from_slice(vm, range.start, items);
    }

    pub fn replace_all(&self, vm: &Vm, items: Array<Value>) {
        self.used.set(vm, items.len());
        self.storage.set(vm, items);
    }
}
