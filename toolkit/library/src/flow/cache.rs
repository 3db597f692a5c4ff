// Inline caches, and the call chains that keep the uses of shared code apart.

use tracewright::prelude::*;

/// A place that needs more answers than this starts again.
const MAX_ANSWERS: u32 = 8;

#[class]
struct Answer<K: Flat + Copy + 'static, V: Flat + Copy + 'static> {
    base: Object,
    question: K,
    version: u64,
    answer: V,
    older: Option<Gc<Answer<K, V>>>,
    rank: u32,
}

/// Remembers the last answers at one place in guest code. In a trace it is a guard on the key, and a
/// constant.
#[class]
pub struct InlineCache<K: Flat + Copy + 'static, V: Flat + Copy + 'static> {
    base: Object,
    newest: Cache<Option<Gc<Answer<K, V>>>>,
}

#[flow]
impl<K: Flat + Copy + PartialEq + 'static, V: Flat + Copy + 'static> InlineCache<K, V> {
    pub fn empty(vm: &Allocator) -> Gc<Self> {
        vm.alloc(InlineCache { base: Object::NEW, newest: Cache::new(None) })
    }

    /// What `compute` gives. That must depend on nothing but `key` and `version`, which typically
    /// comes from a `Quasi` field.
    #[inline(always)]
    pub fn lookup(&self, vm: &Allocator, key: K, version: u64, compute: impl Fn(K) -> V) -> V {
        self.recall(vm, promote(key), promote(version), compute)
    }

    #[elidable]
    #[inline(always)]
    fn recall(&self, vm: &Allocator, key: K, version: u64, compute: impl Fn(K) -> V) -> V {
        let mut next = self.newest.get();
        while let Some(known) = next {
            if known.question == key && known.version == version {
                return known.answer;
            }
            next = known.older;
        }
        self.learn(vm, key, version, compute).answer
    }

    #[cold]
    #[inline(never)]
    fn learn(
        &self,
        vm: &Allocator,
        key: K,
        version: u64,
        compute: impl Fn(K) -> V,
    ) -> Gc<Answer<K, V>> {
        let (answer, older) =
            (compute(key), self.newest.get().filter(|known| known.rank < MAX_ANSWERS));
        let rank = older.map_or(1, |older| older.rank + 1);
        let known =
            vm.alloc(Answer { base: Object::NEW, question: key, version, answer, older, rank });
        self.newest.set(vm, Some(known));
        known
    }
}

/// A longer chain of calls is cut short.
const MAX_CHAIN: u32 = 4;

/// The calls that led into *shared* guest code, such as a loop that takes a block. Make it a green
/// of the portal: then each use of that code gets traces of its own.
#[class]
pub struct CallChain {
    base: Object,
    length: u32,
    /// The chain that is this one's last call alone.
    last_call: Option<Gc<CallChain>>,
    /// The first chain that extends this one, and the next that extends the same one as this does.
    longer: Cache<Option<Gc<CallChain>>>,
    sibling: Option<Gc<CallChain>>,
}

#[flow]
impl CallChain {
    /// The chain of one call. Make one for each call site.
    pub fn for_site(vm: &Allocator) -> Gc<CallChain> {
        vm.alloc(CallChain {
            base: Object::NEW,
            length: 1,
            last_call: None,
            longer: Cache::new(None),
            sibling: None,
        })
    }

    /// The chain for a callee that is shared, when code that has the chain `caller` calls it here.
    #[inline(always)]
    pub fn after(&self, vm: &Allocator, caller: Option<Gc<CallChain>>) -> Gc<CallChain> {
        caller.map_or(self.gc(), |caller| caller.extended(vm, self.gc()))
    }

    #[elidable]
    fn extended(&self, vm: &Allocator, site: Gc<CallChain>) -> Gc<CallChain> {
        if self.length == MAX_CHAIN {
            return self.gc();
        }
        let (sibling, last_call) = (self.longer.get(), Some(site));
        let mut next = sibling;
        while let Some(known) = next {
            if known.last_call == last_call {
                return known;
            }
            next = known.sibling;
        }
        let chain = vm.alloc(CallChain {
            base: Object::NEW,
            length: self.length + 1,
            last_call,
            longer: Cache::new(None),
            sibling,
        });
        self.longer.set(vm, Some(chain));
        chain
    }
}
