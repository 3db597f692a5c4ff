//! The table of a set. It probes and grows as CPython's does, so numbers and tuples of them come out
//! in the order that programs are used to.

use crate::prelude::*;
use crate::protocols::hashing::{quick_equal, quick_hash};
use std::convert::Infallible;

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
    /// A bit for each entry that has a key, so that going through them skips the others unread.
    first_bits: Field<u64>,
    /// In their place, if there are more than 64 entries.
    more_bits: Field<Option<Array<u64>>>,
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

    pub fn add_member(&self, vm: &Vm, cx: Cx, key: Value) -> Result<(), Raised> {
        let py = Py::new(vm, &cx);
        self.add_entry(py, Set::entry_for(py, key)?)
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
    #[inline(always)]
    pub fn occupied_from(&self, index: usize) -> usize {
        let size = self.entries.get().len();
        let bits = if index < size { self.occupancy(index / 64) >> (index % 64) } else { 0 };
        if bits != 0 {
            index + bits.trailing_zeros() as usize
        } else if size <= 64 {
            size
        } else {
            self.occupied_after(index / 64)
        }
    }

    fn occupied_after(&self, word: usize) -> usize {
        for later in word + 1..self.entries.get().len() / 64 {
            if self.occupancy(later) != 0 {
                return later * 64 + self.occupancy(later).trailing_zeros() as usize;
            }
        }
        self.entries.get().len()
    }

    #[inline(always)]
    fn occupancy(&self, word: usize) -> u64 {
        self.more_bits.get().map_or(self.first_bits.get(), |words| words.get(word))
    }
}

/// Visits the places for `hash` in a table of `size` entries, until `visit` gives something.
#[inline(always)]
fn probe<T, E>(
    hash: u64,
    size: usize,
    mut visit: impl FnMut(usize) -> Result<Option<T>, E>,
) -> Result<T, E> {
    let (mask, mut perturbation) = (size - 1, hash as usize);
    let mut start = perturbation & mask;
    let mut index = start;
    loop {
        if let Some(result) = visit(index)? {
            return Ok(result);
        } else if start + NEIGHBOURS <= mask && index < start + NEIGHBOURS {
            index += 1;
        } else {
            perturbation >>= 5;
            start = (start * 5 + 1).wrapping_add(perturbation) & mask;
            index = start;
        }
    }
}

#[inline(always)]
fn vacant(vm: &Allocator, was_used: bool) -> Entry {
    Entry { hash: VACANT, key: Value::from_int(vm, was_used.into()) }
}

impl Set {
    pub fn new(py: Py, is_frozen: bool) -> Gc<Set> {
        py.vm.alloc(Set {
            base: Obj::of(if is_frozen { py.shapes.frozen_set } else { py.shapes.set }),
            is_frozen,
            entries: Field::new(Array::new(py.vm, SMALLEST, vacant(py.vm, false))),
            first_bits: Field::new(0),
            more_bits: Field::new(None),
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
        loop {
            let (entries, mut free) = (self.entries.get(), None);
            // This gives `None` if `matches` has changed the table.
            let found = probe(
                hash,
                entries.len(),
                #[inline(always)]
                |index| {
                    let entry = entries.get(index);
                    if entry.hash == hash {
                        let is_it = matches(entry.key)?;
                        let is_unchanged = entries == self.entries.get()
                            && entries.get(index).key.word() == entry.key.word();
                        return Ok(if is_unchanged {
                            is_it.then_some(Some(Ok(index)))
                        } else {
                            Some(None)
                        });
                    } else if entry.hash == VACANT && entry.key.as_int() == Some(0) {
                        let free = free.filter(|&free| entries.get(free).hash == VACANT);
                        return Ok(Some(Some(Err(free.unwrap_or(index)))));
                    } else if entry.hash == VACANT {
                        free = Some(index);
                    }
                    Ok(None)
                },
            )?;
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    #[inline(always)]
    pub fn entry_for(py: Py, key: Value) -> Raises<Entry> {
        Ok(Entry { hash: py.hash_as(key, "set element")?, key })
    }

    #[inline(always)]
    pub fn has(&self, py: Py, entry: Entry) -> Raises<bool> {
        Ok(self.scan(entry.hash, |other| py.same_key(other, entry.key))?.is_ok())
    }

    #[inline(always)]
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

    #[inline(always)]
    pub fn add_key(&self, py: Py, key: Value) -> Raises<()> {
        self.add_member(py.vm, *py.cx, key)
    }

    #[inline(always)]
    fn occupy(&self, vm: &Vm, index: usize, entry: Entry) {
        let was_unused = self.entries.get().get(index).key.as_int() == Some(0);
        self.entries.get().set(vm, index, entry);
        self.flip(vm, index);
        self.used.set(vm, self.used.get() + 1);
        self.taken.set(vm, self.taken.get() + usize::from(was_unused));
    }

    #[inline(always)]
    fn flip(&self, vm: &Vm, index: usize) {
        match self.more_bits.get() {
            Some(words) => words.set(vm, index / 64, words.get(index / 64) ^ 1 << (index % 64)),
            None => self.first_bits.set(vm, self.first_bits.get() ^ 1 << index),
        }
    }

    /// Adds keys that differ to a table from which none has been removed.
    #[inline(always)]
    fn add_distinct(&self, vm: &Vm, members: impl Iterator<Item = Entry>) {
        let (entries, mut count) = (self.entries.get(), 0);
        for entry in members {
            let is_free = |index: usize| self.occupancy(index / 64) >> (index % 64) & 1 == 0;
            let Ok(index) = probe(entry.hash, entries.len(), |index| {
                Ok::<_, Infallible>(is_free(index).then_some(index))
            });
            entries.set(vm, index, entry);
            self.flip(vm, index);
            count += 1;
        }
        self.used.set(vm, self.used.get() + count);
        self.taken.set(vm, self.taken.get() + count);
    }

    #[inline(never)]
    fn resize(&self, vm: &Vm, above: usize) {
        let members = self.members();
        self.reset(vm, (above + 1).next_power_of_two().max(SMALLEST));
        self.add_distinct(vm, members);
    }

    fn reset(&self, vm: &Vm, size: usize) {
        self.entries.set(vm, Array::new(vm, size, vacant(vm, false)));
        self.first_bits.set(vm, 0);
        self.more_bits.set(vm, (size > 64).then(|| Array::new(vm, size / 64, 0)));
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
            self.first_bits.set(py.vm, other.first_bits.get());
            self.more_bits.set(
                py.vm,
                other.more_bits.get().map(|words| words.copy_part(py.vm, 0..words.len())),
            );
            self.used.set(py.vm, count);
            self.taken.set(py.vm, count);
        } else {
            self.add_distinct(py.vm, other.members());
        }
        Ok(())
    }

    /// Takes the contents of `other`, which is not used again.
    pub fn become_like(&self, vm: &Vm, other: Gc<Set>) {
        self.entries.set(vm, other.entries.get());
        self.first_bits.set(vm, other.first_bits.get());
        self.more_bits.set(vm, other.more_bits.get());
        self.used.set(vm, other.used.get());
        self.taken.set(vm, other.taken.get());
    }

    fn vacate(&self, vm: &Vm, index: usize) {
        self.entries.get().set(vm, index, vacant(vm, true));
        self.flip(vm, index);
        self.used.set(vm, self.used.get() - 1);
    }

    /// Says whether it was there.
    pub fn discard_entry(&self, py: Py, entry: Entry) -> Raises<bool> {
        let found = self.scan(entry.hash, |other| py.same_key(other, entry.key))?;
        Ok(found.map(|index| self.vacate(py.vm, index)).is_ok())
    }

    pub fn pop_any(&self, vm: &Vm) -> Option<Value> {
        let size = self.entries.get().len();
        let mut starts =
            [self.finger.get() & (size - 1), 0].into_iter().filter(|_| self.used.get() > 0);
        let index = starts
            .find_map(|start| Some(self.occupied_from(start)).filter(|&index| index < size))?;
        let key = self.key_at(index)?;
        self.vacate(vm, index);
        self.finger.set(vm, index + 1);
        Some(key)
    }

    /// Guest code may change the set meanwhile. Then some may be left out.
    #[inline(always)]
    pub fn members(&self) -> impl Iterator<Item = Entry> + use<> {
        let (entries, words) = (self.entries.get(), self.more_bits.get());
        let (mut word, mut bits) = (0, self.occupancy(0));
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                while bits == 0 {
                    word += 1;
                    bits = words.filter(|words| word < words.len())?.get(word);
                }
                let entry = entries.get(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
                if entry.hash != VACANT {
                    return Some(entry);
                }
            },
        )
    }
}
