//! What the optimiser may know of a VM. It holds nothing that the VM changes unguarded, so the optimiser
//! can run on another thread.

use crate::Jit;
use crate::memory::{self, Words};
use crate::opt::World;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tracewright_ir::jitcode::{Access, Code, Op, RoutineId, Writes};

#[derive(Default)]
pub(crate) struct Facts {
    /// The addresses that are reserved for the heap. There are none once the generation is freed.
    pub heap: Range<usize>,
    /// What calls of elidable routines have given.
    pub elided: FxHashMap<(RoutineId, Words), Words>,
}

#[derive(Clone, Default)]
pub(crate) struct SharedFacts(Arc<Mutex<Facts>>);

impl SharedFacts {
    pub fn lock(&self) -> MutexGuard<'_, Facts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Callee {
    id: RoutineId,
    writes: Writes,
    is_elidable: bool,
}

pub(crate) struct Surroundings {
    facts: SharedFacts,
    callees: FxHashMap<Op, Callee>,
}

impl Surroundings {
    pub fn of(jit: &Jit, region: &Code) -> Surroundings {
        let (mut callees, generation) = (FxHashMap::default(), jit.generations.current());
        for inst in region.graph.insts() {
            let id = match inst.op {
                Op::Call(routine) => routine,
                Op::CallEntry(entry) => generation.entries.borrow()[entry].portal,
                _ => continue,
            };
            let routine = jit.library.routine(id);
            callees.entry(inst.op).or_insert_with(|| Callee {
                id,
                writes: routine.writes.clone(),
                is_elidable: routine.elidable,
            });
        }
        Surroundings { facts: generation.facts.clone(), callees }
    }
}

impl World for Surroundings {
    /// On a path that can run, the object is a constant of a trace or an immutable part of one. Those live
    /// as long as the generation, so the VM does not write there. What is read for any other path is never used.
    fn read(&self, access: Access, object: u64, index: u64) -> Option<u64> {
        let (address, facts) = (memory::address(access, object, index), self.facts.lock());
        let is_valid =
            address.is_multiple_of(access.scalar.bytes() as usize) && facts.heap.contains(&address);
        // SAFETY: those bytes are aligned, and stay mapped while the lock is held.
        is_valid.then(|| unsafe { memory::load(access, object, index) })
    }

    fn may_write(&self, call: Op, place: u32) -> bool {
        self.callees.get(&call).is_none_or(|callee| callee.writes.includes(place))
    }

    fn is_elidable(&self, call: Op) -> bool {
        self.callees.get(&call).is_some_and(|callee| callee.is_elidable)
    }

    fn recall(&self, call: Op, args: &[u64]) -> Option<Vec<u64>> {
        Some(self.facts.lock().elided.get(&(self.callees.get(&call)?.id, args.into()))?.to_vec())
    }
}
