// A hash table that keeps its order of insertion. The language brings the hashes and the equality.

use tracewright::prelude::*;

/// What an unused or removed pair has as its hash. No key does.
const VACANT: u64 = 0;
const USED: u64 = 1 << 63;

#[flow]
#[derive(Clone, Copy)]
struct Pair<K, V> {
    hash: u64,
    key: K,
    value: V,
}

#[class]
pub struct Dict<K: Flat + Copy + 'static, V: Flat + Copy + 'static> {
    base: Object,
    /// In order of insertion. Those below `filled` are in use or have been removed.
    pairs: Field<Array<Pair<K, V>>>,
    filled: Field<usize>,
    present: Field<usize>,
    /// Those below this have all been removed.
    first: Field<usize>,
    /// How many buckets are taken, also by pairs that have been removed.
    taken: Field<usize>,
    /// Open addressing: 0, or one more than the position of a pair. It is twice as long as `pairs`.
    buckets: Field<Array<u32>>,
    blank: Pair<K, V>,
}

/// A search starts at the hash itself, so neighbouring integers never collide. It goes on in steps
/// that depend on every bit, so keys with a pattern collide only once.
#[flow]
#[inline(always)]
fn stride(hash: u64) -> usize {
    let once = (hash ^ hash >> 32) * 0x9e37_79b9_7f4a_7c15;
    (once ^ once >> 29 ^ once >> 47) as usize | 1
}

#[flow]
impl<K: Flat + Copy + 'static, V: Flat + Copy + 'static> Dict<K, V> {
    /// Unused storage holds `key` and `value`.
    pub fn empty(vm: &Allocator, key: K, value: V) -> Gc<Self> {
        Self::with_room(vm, 0, key, value)
    }

    /// Likewise, with room for `capacity` keys, which is 0 or a power of two.
    #[inline(always)]
    pub fn with_room(vm: &Allocator, capacity: usize, key: K, value: V) -> Gc<Self> {
        let blank = Pair { hash: VACANT, key, value };
        let (pairs, buckets) =
            (Array::new(vm, capacity, blank), Array::new(vm, (capacity * 2).max(1), 0));
        vm.alloc(Dict {
            base: Object::NEW,
            pairs: Field::new(pairs),
            filled: Field::new(0),
            present: Field::new(0),
            first: Field::new(0),
            taken: Field::new(0),
            buckets: Field::new(buckets),
            blank,
        })
    }

    pub fn copy(&self, vm: &Vm) -> Gc<Self> {
        let (pairs, buckets) = (self.pairs.get(), self.buckets.get());
        vm.alloc(Dict {
            base: Object::NEW,
            pairs: Field::new(pairs.resized(vm, pairs.len(), self.blank)),
            filled: Field::new(self.filled.get()),
            present: Field::new(self.present.get()),
            first: Field::new(self.first.get()),
            taken: Field::new(self.taken.get()),
            buckets: Field::new(buckets.resized(vm, buckets.len(), 0)),
            blank: self.blank,
        })
    }

    pub fn length(&self) -> usize {
        self.present.get()
    }

    /// The position of the key with this hash for which `matches` holds. That may run guest code, and
    /// even change the table.
    #[inline(always)]
    pub fn position<E>(
        &self,
        hash: u64,
        matches: impl Fn(K) -> Result<bool, E>,
    ) -> Result<Option<usize>, E> {
        let (hash, mut buckets) = (hash | USED, self.buckets.get());
        let mut bucket = hash as usize;
        loop {
            let Some(position) =
                (buckets.get(bucket & (buckets.len() - 1)) as usize).checked_sub(1)
            else {
                return Ok(None);
            };
            let pair = self.pairs.get().get(position);
            let found = pair.hash == hash && matches(pair.key)?;
            if buckets != self.buckets.get() {
                (buckets, bucket) = (self.buckets.get(), hash as usize);
            } else if found && self.pairs.get().get(position).hash == hash {
                return Ok(Some(position));
            } else {
                bucket += stride(hash);
            }
        }
    }

    /// The position of the oldest pair, if there is one.
    pub fn first_position(&self) -> usize {
        self.first.get()
    }

    /// One more than the position of the newest pair. Positions hold until the next insertion.
    pub fn positions(&self) -> usize {
        self.filled.get()
    }

    #[inline(always)]
    pub fn pair_at(&self, position: usize) -> Option<(K, V)> {
        let pair = self.pairs.get().get(position);
        (pair.hash != VACANT).then_some((pair.key, pair.value))
    }

    /// What to give `insert` or `position` as the hash of the key at `position`.
    #[inline(always)]
    pub fn hash_at(&self, position: usize) -> u64 {
        self.pairs.get().get(position).hash
    }

    #[inline(always)]
    pub fn replace_at(&self, vm: &Vm, position: usize, value: V) {
        self.pairs.get().set(vm, position, Pair { value, ..self.pairs.get().get(position) });
    }

    pub fn remove_at(&self, vm: &Vm, position: usize) {
        let (pairs, mut first, mut end) = (self.pairs.get(), self.first.get(), self.filled.get());
        pairs.set(vm, position, self.blank);
        self.present.set(vm, self.present.get() - 1);
        while first < end && pairs.get(end - 1).hash == VACANT {
            end -= 1;
        }
        while first < end && pairs.get(first).hash == VACANT {
            first += 1;
        }
        self.first.set(vm, first);
        self.filled.set(vm, end);
    }

    pub fn remove_all(&self, vm: &Vm) {
        self.start_again(vm, 0);
    }

    /// Makes room for `more` keys.
    #[inline(always)]
    pub fn reserve(&self, vm: &Vm, more: usize) {
        if self.taken.get() + more > self.pairs.get().len() {
            self.rebuild(vm, self.present.get() + more.max(self.present.get()));
        }
    }

    /// Adds a key that is not in the table.
    #[inline(always)]
    pub fn insert(&self, vm: &Vm, hash: u64, key: K, value: V) {
        self.reserve(vm, 1);
        self.place(vm, Pair { hash: hash | USED, key, value });
    }

    #[inline(always)]
    fn place(&self, vm: &Vm, pair: Pair<K, V>) {
        let (buckets, position) = (self.buckets.get(), self.filled.get());
        let mut bucket = pair.hash as usize & (buckets.len() - 1);
        // Taking over the bucket of a removed pair keeps a key that comes and goes from leaving a trail.
        let has_removed = self.taken.get() != self.present.get();
        while buckets.get(bucket) != 0
            && !(has_removed && self.hash_at(buckets.get(bucket) as usize - 1) == VACANT)
        {
            bucket = (bucket + stride(pair.hash)) & (buckets.len() - 1);
        }
        buckets.set(vm, bucket, position as u32 + 1);
        self.pairs.get().set(vm, position, pair);
        self.filled.set(vm, position + 1);
        self.taken.set(vm, self.taken.get() + 1);
        self.present.set(vm, self.present.get() + 1);
    }

    fn start_again(&self, vm: &Vm, capacity: usize) {
        assert!(capacity < u32::MAX as usize, "a dictionary has too many keys");
        self.pairs.set(vm, Array::new(vm, capacity, self.blank));
        self.buckets.set(vm, Array::new(vm, (capacity * 2).max(1), 0));
        self.filled.set(vm, 0);
        self.present.set(vm, 0);
        self.first.set(vm, 0);
        self.taken.set(vm, 0);
    }

    #[inline(never)]
    fn rebuild(&self, vm: &Vm, wanted: usize) {
        let (old, mut capacity) = (self.pairs.get(), 4);
        while capacity < wanted {
            // Small tables are mostly on their way up.
            capacity *= if capacity < 1 << 12 && wanted == 2 * self.present.get() { 4 } else { 2 };
        }
        self.start_again(vm, capacity);
        for position in 0..old.len() {
            if old.get(position).hash != VACANT {
                self.place(vm, old.get(position));
            }
        }
    }
}
