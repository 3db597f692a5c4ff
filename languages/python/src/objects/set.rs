//! The table of a set. It probes and grows as CPython's does, so numbers and tuples of them come out
//! in the order that programs are used to.

use crate::prelude::*;
use crate::protocols::hashing::{quick_equal, quick_hash};

/// No key has this hash. The key of such an entry is 0, or 1 if one was removed from it.
const VACANT: u64 = u64::MAX;
const SMALLEST: usize = 8;
const NEIGHBOURS: usize = 9;

#[flow]
#[derive(Clone, Copy)]
pub struct Entry {
    pub hash: u64,
    pub key: Value,
}

/// A `set` or a `frozenset`.
#[class]
pub struct Set {
    pub base: Obj,
    pub is_frozen: bool,
    pub entries: Field<Array<Entry>>,
    pub used: Field<usize>,
    /// With the entries from which a key was removed.
    taken: Field<usize>,
    /// Where `pop` goes on looking.
    finger: Field<usize>,
    pub known_hash: Cache<u64>,
}

#[native]
impl Set {
    /// Nothing if that takes guest code to tell.
    #[inline]
    pub fn quickly_has(&self, vm: &Allocator, space: Gc<Space>, key: Value) -> Option<bool> {
        let found = self
            .scan(quick_hash(vm, &space, key)?, |other| quick_equal(&space, key, other).ok_or(()));
        Some(found.ok()?.is_ok())
    }
}

#[flow]
impl Set {
    #[inline(always)]
    pub fn key_at(&self, index: usize) -> Option<Value> {
        let entry = self.entries.get().get(index);
        (entry.hash != VACANT).then_some(entry.key)
    }

    /// The first entry with a key from `index` on. It is past the last if there is none.
    #[inline]
    pub fn occupied_from(&self, mut index: usize) -> usize {
        let entries = self.entries.get();
        while index < entries.len() && entries.get(index).hash == VACANT {
            index += 1;
        }
        index
    }
}

fn vacant(vm: &Allocator, was_used: bool) -> Entry {
    Entry { hash: VACANT, key: Value::from_int(vm, was_used.into()) }
}

impl Set {
    pub fn new(py: Py, is_frozen: bool) -> Gc<Set> {
        py.vm.alloc(Set {
            base: Obj::of(if is_frozen { py.shapes.frozen_set } else { py.shapes.set }),
            is_frozen,
            entries: Field::new(Array::new(py.vm, SMALLEST, vacant(py.vm, false))),
            used: Field::new(0),
            taken: Field::new(0),
            finger: Field::new(0),
            known_hash: Cache::new(0),
        })
    }

    /// Where the key is, or else where it would go.
    #[inline(always)]
    fn scan<E>(
        &self,
        hash: u64,
        matches: impl Fn(Value) -> Result<bool, E>,
    ) -> Result<Result<usize, usize>, E> {
        'again: loop {
            let (entries, mut perturbation, mut free) = (self.entries.get(), hash as usize, None);
            let mask = entries.len() - 1;
            let mut start = perturbation & mask;
            loop {
                for index in
                    start..start + 1 + if start + NEIGHBOURS <= mask { NEIGHBOURS } else { 0 }
                {
                    let entry = entries.get(index);
                    if entry.hash == hash {
                        let is_it = matches(entry.key)?;
                        if entries != self.entries.get()
                            || entries.get(index).key.word() != entry.key.word()
                        {
                            continue 'again;
                        } else if is_it {
                            return Ok(Ok(index));
                        }
                    } else if entry.hash == VACANT && entry.key.as_int() == Some(0) {
                        return Ok(Err(free
                            .filter(|&free| entries.get(free).hash == VACANT)
                            .unwrap_or(index)));
                    } else if entry.hash == VACANT {
                        free = Some(index);
                    }
                }
                perturbation >>= 5;
                start = (start * 5 + 1).wrapping_add(perturbation) & mask;
            }
        }
    }

    pub fn entry_for(py: Py, key: Value) -> Raises<Entry> {
        Ok(Entry { hash: py.hash_as(key, "set element")?, key })
    }

    #[inline(always)]
    pub fn has(&self, py: Py, entry: Entry) -> Raises<bool> {
        Ok(self.scan(entry.hash, |other| py.same_key(other, entry.key))?.is_ok())
    }

    pub fn add_entry(&self, py: Py, entry: Entry) -> Raises<()> {
        if let Err(index) = self.scan(entry.hash, |other| py.same_key(other, entry.key))? {
            self.occupy(py.vm, index, entry);
            let used = self.used.get();
            if self.taken.get() * 5 >= (self.entries.get().len() - 1) * 3 {
                self.resize(py.vm, used * if used > 50_000 { 2 } else { 4 });
            }
        }
        Ok(())
    }

    pub fn add_key(&self, py: Py, key: Value) -> Raises<()> {
        self.add_entry(py, Set::entry_for(py, key)?)
    }

    #[inline(always)]
    fn occupy(&self, vm: &Vm, index: usize, entry: Entry) {
        let was_unused = self.entries.get().get(index).key.as_int() == Some(0);
        self.entries.get().set(vm, index, entry);
        self.used.set(vm, self.used.get() + 1);
        self.taken.set(vm, self.taken.get() + usize::from(was_unused));
    }

    fn add_distinct(&self, vm: &Vm, entries: Array<Entry>) {
        for entry in
            (0..entries.len()).map(|index| entries.get(index)).filter(|entry| entry.hash != VACANT)
        {
            if let Ok(Err(index)) = self.scan(entry.hash, |_| Ok::<_, ()>(false)) {
                self.occupy(vm, index, entry);
            }
        }
    }

    fn resize(&self, vm: &Vm, above: usize) {
        let old = self.entries.get();
        self.reset(vm, (above + 1).next_power_of_two().max(SMALLEST));
        self.add_distinct(vm, old);
    }

    fn reset(&self, vm: &Vm, size: usize) {
        self.entries.set(vm, Array::new(vm, size, vacant(vm, false)));
        self.used.set(vm, 0);
        self.taken.set(vm, 0);
    }

    pub fn clear(&self, vm: &Vm) {
        self.reset(vm, SMALLEST);
    }

    pub fn make_room(&self, vm: &Vm, more: usize) {
        if (self.taken.get() + more) * 5 >= (self.entries.get().len() - 1) * 3 {
            self.resize(vm, (self.used.get() + more) * 2);
        }
    }

    pub fn merge(&self, py: Py, other: Gc<Set>) -> Raises<()> {
        if other == self.gc() || other.used.get() == 0 {
            return Ok(());
        }
        self.make_room(py.vm, other.used.get());
        let (entries, count) = (other.entries.get(), other.used.get());
        if self.taken.get() > 0 {
            return other.members().try_for_each(|entry| self.add_entry(py, entry));
        } else if self.entries.get().len() == entries.len() && other.taken.get() == count {
            self.entries.get().copy_from(py.vm, 0, entries, 0..entries.len());
            self.used.set(py.vm, count);
            self.taken.set(py.vm, count);
        } else {
            self.add_distinct(py.vm, entries);
        }
        Ok(())
    }

    /// Takes the contents of `other`, which is not used again.
    pub fn become_like(&self, vm: &Vm, other: Gc<Set>) {
        self.entries.set(vm, other.entries.get());
        self.used.set(vm, other.used.get());
        self.taken.set(vm, other.taken.get());
    }

    fn vacate(&self, vm: &Vm, index: usize) {
        self.entries.get().set(vm, index, vacant(vm, true));
        self.used.set(vm, self.used.get() - 1);
    }

    /// Says whether it was there.
    pub fn discard_entry(&self, py: Py, entry: Entry) -> Raises<bool> {
        let found = self.scan(entry.hash, |other| py.same_key(other, entry.key))?;
        Ok(found.map(|index| self.vacate(py.vm, index)).is_ok())
    }

    pub fn pop_any(&self, vm: &Vm) -> Option<Value> {
        let (size, finger) = (self.entries.get().len(), self.finger.get());
        let mut indices = (0..if self.used.get() > 0 { size } else { 0 })
            .map(|step| (finger + step) & (size - 1));
        let (index, key) = indices.find_map(|index| Some((index, self.key_at(index)?)))?;
        self.vacate(vm, index);
        self.finger.set(vm, index + 1);
        Some(key)
    }

    pub fn members(&self) -> impl Iterator<Item = Entry> + use<> {
        let entries = self.entries.get();
        (0..entries.len()).map(move |index| entries.get(index)).filter(|entry| entry.hash != VACANT)
    }
}
