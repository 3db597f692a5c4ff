//! Compiled regions, and the ways into and out of them.
//!
//! An entry owns its region, and an exit owns its bridge, so replacing an entry's region retires
//! that with all its bridges. Machine code holds the addresses of entries and exits.

use crate::backend::MachineCode;
use crate::generation::Generation;
use crate::memory::Words;
use crate::opt::Recipe;
use crate::trace::SiteId;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tracewright_ir::graph::BlockId;
use tracewright_ir::jitcode::RoutineId;

/// Where an entry or an exit finds its code.
#[derive(Default)]
pub(crate) struct Link {
    /// The address of the code, or 0.
    pub code: Cell<usize>,
    pub region: RefCell<Option<Rc<Region>>>,
    /// Code for it is being compiled, or can't be.
    pub pending: Cell<bool>,
    /// Visits while it had no code.
    pub visits: Cell<u32>,
    /// How many more instructions are explored from it before its region is sized up again, and how many
    /// it has been granted in all.
    pub budget: Cell<i64>,
    pub granted: Cell<i64>,
    /// Jumps from compiled code.
    pub jumps: Cell<u64>,
}

impl Link {
    /// Counts visits, and says whether it is hot.
    pub fn is_due(&self, visits: u32, threshold: u32) -> bool {
        self.visits.set(self.visits.get().saturating_add(visits));
        self.visits.get() >= threshold && !self.pending.get()
    }

    /// Makes its budget what is left of `total`, and says whether that is worth going on for.
    pub fn grant(&self, total: i64) -> bool {
        let is_more = total > self.granted.get() + self.granted.get() / 4;
        if is_more {
            self.budget.set(total - self.granted.replace(total));
        }
        is_more
    }
}

/// A merge point with its greens. Its code takes all the portal's parameters.
pub(crate) struct Entry {
    pub id: u32,
    pub portal: RoutineId,
    pub greens: Words,
    pub node: Cell<Option<BlockId>>,
    pub link: Link,
    /// The jumps to it that have paid for a recompilation.
    pub spent_jumps: Cell<u64>,
    /// It has code, which is not used until the worker has added to it.
    pub is_resting: Cell<bool>,
}

impl Entry {
    pub fn has_or_awaits_code(&self) -> bool {
        self.link.code.get() != 0 || self.link.pending.get() || self.is_resting.get()
    }
}

#[derive(Default)]
pub(crate) struct Entries {
    all: Vec<Rc<Entry>>,
    by_greens: FxHashMap<(RoutineId, Words), u32>,
    /// A guess for each hash of the greens, which saves the search each time the interpreter comes by.
    recent: Vec<u32>,
}

const RECENT: usize = 1 << 10;

impl Entries {
    pub fn iter(&self) -> impl Iterator<Item = &Rc<Entry>> {
        self.all.iter()
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn greens(&self) -> impl Iterator<Item = u64> {
        self.all.iter().flat_map(|entry| &entry.greens).copied()
    }
}

impl std::ops::Index<u32> for Entries {
    type Output = Rc<Entry>;

    fn index(&self, id: u32) -> &Rc<Entry> {
        &self.all[id as usize]
    }
}

impl Generation {
    #[inline]
    pub(crate) fn entry(&self, portal: RoutineId, greens: &[u64]) -> Rc<Entry> {
        let slot = (greens
            .iter()
            .fold(0, |hash: u64, green| (hash ^ green).wrapping_mul(0x9e37_79b9_7f4a_7c15))
            >> 40) as usize
            % RECENT;
        let entries = self.entries.borrow();
        let guess = entries.recent.get(slot).map(|&id| &entries[id]);
        if let Some(entry) =
            guess.filter(|entry| entry.portal == portal && entry.greens.iter().eq(greens))
        {
            return entry.clone();
        }
        drop(entries);
        self.find_entry(portal, greens, slot)
    }

    fn find_entry(&self, portal: RoutineId, greens: &[u64], slot: usize) -> Rc<Entry> {
        let Entries { all, by_greens, recent } = &mut *self.entries.borrow_mut();
        let id = *by_greens.entry((portal, greens.into())).or_insert_with(|| {
            let id = all.len() as u32;
            all.push(Rc::new(Entry {
                id,
                portal,
                greens: greens.into(),
                node: Cell::new(None),
                link: Link::default(),
                spent_jumps: Cell::new(0),
                is_resting: Cell::new(false),
            }));
            id
        });
        recent.resize(RECENT, 0);
        recent[slot] = id;
        all[id as usize].clone()
    }
}

/// An entry's region together with its bridges.
pub(crate) struct Family {
    pub root: u32,
    /// About how often its regions have jumped to other code.
    pub jumps: Cell<u64>,
    /// The unoptimised size of the entry's region.
    pub size: usize,
    /// What it has cost, in explored instructions, that its regions have left for paths without code.
    pub misses: Cell<i64>,
    /// How often they have done so while that code was being compiled.
    pub waits: Cell<u32>,
    pub generation: u32,
    /// The worker looks at this too.
    pub retired: Arc<AtomicBool>,
}

impl Family {
    pub fn retire(&self) {
        self.retired.store(true, Ordering::Relaxed);
    }

    pub fn is_retired(&self) -> bool {
        self.retired.load(Ordering::Relaxed)
    }
}

pub(crate) struct Region {
    pub family: Rc<Family>,
    pub exits: Box<[Exit]>,
    pub code: OnceCell<MachineCode>,
}

pub(crate) struct Exit {
    pub region: Weak<Region>,
    /// What it passes on.
    pub sources: Box<[Source]>,
    pub target: Target,
}

pub(crate) enum Target {
    Site {
        site: SiteId,
        recipe: Arc<Recipe>,
        bridge: Link,
    },
    /// Compiled code puts the entry's parameters in the transfer buffer itself.
    Entry(u32),
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// This word of the machine frame.
    Slot(usize),
    Constant(u64),
}
