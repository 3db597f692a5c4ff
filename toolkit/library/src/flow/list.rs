// A list that grows.

use tracewright::prelude::*;

/// Longer storage grows by half.
const DOUBLED_UP_TO: usize = 1 << 17;

#[class]
pub struct List<T: Flat + Copy + 'static> {
    base: Object,
    used: Field<usize>,
    storage: Field<Array<T>>,
    /// What the unused part of the storage holds, so that it keeps nothing alive.
    blank: T,
}

#[flow]
impl<T: Flat + Copy + 'static> List<T> {
    pub fn empty(vm: &Allocator, blank: T) -> Gc<Self> {
        vm.alloc(List {
            base: Object::NEW,
            used: Field::new(0),
            storage: Field::new(Array::new(vm, 0, blank)),
            blank,
        })
    }

    pub fn copy(&self, vm: &Vm) -> Gc<Self> {
        let (used, blank) = (self.used.get(), self.blank);
        vm.alloc(List {
            base: Object::NEW,
            used: Field::new(used),
            storage: Field::new(self.storage.get().resized(vm, used, blank)),
            blank,
        })
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.used.get()
    }

    #[inline(always)]
    pub fn item(&self, index: usize) -> Option<T> {
        (index < self.used.get()).then(|| self.storage.get().get(index))
    }

    /// Says whether there is such an item.
    #[inline(always)]
    pub fn set_item(&self, vm: &Vm, index: usize, item: T) -> bool {
        let exists = index < self.used.get();
        if exists {
            self.storage.get().set(vm, index, item);
        }
        exists
    }

    #[inline(always)]
    pub fn append(&self, vm: &Vm, item: T) {
        let used = self.used.get();
        if used == self.storage.get().len() {
            self.storage.set(
                vm,
                self.storage.get().resized(
                    vm,
                    used + (used / 2).max(used.min(DOUBLED_UP_TO)) + 4,
                    self.blank,
                ),
            );
        }
        self.storage.get().set(vm, used, item);
        self.used.set(vm, used + 1);
    }

    pub fn remove_last(&self, vm: &Vm) -> Option<T> {
        let last = self.used.get().checked_sub(1)?;
        let item = self.storage.get().get(last);
        self.storage.get().set(vm, last, self.blank);
        self.used.set(vm, last);
        Some(item)
    }

    pub fn remove_all(&self, vm: &Vm) {
        self.used.set(vm, 0);
        self.storage.set(vm, Array::new(vm, 0, self.blank));
    }
}
