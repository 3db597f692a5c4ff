//! Marking, and what becomes of payloads and weak references.

use super::blocks::{Blocks, MAX_STRANDED, Slot};
use super::{Heap, stack};
use crate::vm::Engine;
use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::{Rc, Weak};
use std::time::Instant;
use tracewright_ir::jitcode::{Access, References, value};

/// An object that has something to drop, and the bytes outside the heap that it is charged for.
pub(crate) struct Payload {
    pub object: usize,
    pub drop: unsafe fn(usize),
    pub bytes: usize,
}

/// What the collector must know about besides the objects themselves.
#[derive(Default)]
pub(crate) struct Tracked {
    /// The old ones come first.
    pub payloads: Vec<Payload>,
    old_payloads: usize,
    old_payload_bytes: usize,
    pub roots: Vec<Weak<[u64]>>,
    /// The old ones come first.
    pub weak: Vec<Rc<Cell<usize>>>,
    old_weak: usize,
    /// The objects that the language wants to hear of when they die. The old ones come first.
    pub mortal: Vec<usize>,
    old_mortal: usize,
    /// Those that have died. They are roots until the language takes them.
    pub dying: VecDeque<usize>,
}

impl Drop for Tracked {
    fn drop(&mut self) {
        drop_payloads(std::mem::take(&mut self.payloads));
    }
}

fn drop_payloads(dead: Vec<Payload>) {
    // SAFETY: each is an object of the type that its function drops, and is dropped only here. Its
    // memory is reused or unmapped only afterwards.
    dead.into_iter().for_each(|payload| unsafe { (payload.drop)(payload.object) });
}

/// The JIT may keep this much alive that nothing else does, or half as much as the rest.
const MAX_KEPT_BY_CODE: usize = 8 << 20;
const RECENT: usize = 256;
const CARD: usize = 1 << Heap::CARD_BITS;

struct Marker<'a> {
    blocks: &'a mut Blocks,
    unscanned: Vec<Slot>,
    /// Words that have just been visited. A few objects, such as `nil` and shapes, are most of them. Left on the
    /// stack, they would look like roots to a later collection.
    recent: Box<[usize; RECENT]>,
}

pub(super) fn references(object: Slot) -> References {
    // SAFETY: every cell that can be marked is zero or starts with a header.
    References(unsafe { *((object.start + Access::REFERENCES.offset as usize) as *const u32) })
}

impl Marker<'_> {
    #[inline(always)]
    fn visit(&mut self, word: usize) {
        if std::mem::replace(&mut self.recent[word / 8 % RECENT], word) != word {
            self.mark(word);
        }
    }

    #[inline(always)]
    fn mark(&mut self, word: usize) {
        if let Some(object) = self.blocks.mark(value::address(word as u64) as usize) {
            self.unscanned.push(object);
        }
    }

    /// Registers are written without a barrier. Only roots refer to them, so they are scanned here.
    fn visit_root(&mut self, word: usize) {
        self.unscanned
            .extend(self.blocks.marked(word).filter(|&old| references(old).are_registers()));
        self.visit(word);
    }

    /// Visits the references in `object` that are at these addresses.
    #[inline(always)]
    fn scan(&mut self, object: Slot, within: Range<usize>) {
        let words = (within.start.max(object.start) - object.start) / 8
            ..(within.end.min(object.start + object.size) - object.start) / 8;
        // SAFETY: these words are inside the object's cell.
        references(object).for_each(
            words,
            #[inline(always)]
            |index| self.visit(unsafe { stack::read(object.start + index * 8) }),
        );
    }

    fn drain(&mut self) {
        while let Some(object) = self.unscanned.pop() {
            self.scan(object, 0..usize::MAX);
        }
    }

    /// Marks from more `roots`, and returns the bytes that only they keep alive.
    fn mark_and_measure(
        &mut self,
        payloads: &[Payload],
        roots: impl FnOnce(&mut dyn FnMut(u64)),
    ) -> usize {
        let is_at_stake =
            |payload: &&Payload| payload.bytes > 0 && self.blocks.marked(payload.object).is_none();
        let charged: Vec<_> = payloads.iter().filter(is_at_stake).collect();
        roots(&mut |word| self.visit_root(word as usize));
        let mut bytes = 0;
        while let Some(object) = self.unscanned.pop() {
            bytes += object.size;
            self.scan(object, 0..usize::MAX);
        }
        let kept = charged.iter().filter(|payload| self.blocks.marked(payload.object).is_some());
        bytes + kept.map(|payload| payload.bytes).sum::<usize>()
    }

    /// Scans the old objects on those of the eight cards from `start` on that are `dirty`.
    fn scan_cards(&mut self, start: usize, dirty: [u8; 8]) {
        self.blocks.old_in(start..start + 8 * CARD).for_each(|object| {
            let cards = object.start.saturating_sub(start) / CARD
                ..(object.start + object.size - start).div_ceil(CARD).min(8);
            for card in cards.filter(|&card| dirty[card] != 0) {
                self.scan(object, start + card * CARD..start + (card + 1) * CARD);
            }
        });
    }
}

impl Heap {
    /// Collects, and says whether what is left fits the limit.
    pub(crate) fn collect(
        &self,
        force_major: bool,
        stack_base: usize,
        engine: Option<&dyn Engine>,
    ) -> Result<(), crate::Fault> {
        let (started, mut stats) = (Instant::now(), self.stats.get());
        // A larger nursery would spare few large objects, and those are quick to mark.
        let old_bytes = stats.live_bytes - self.blocks.borrow().live_large;
        let stressed = self.stress && (stats.minor_collections + stats.major_collections) % 8 == 7;
        // While little is alive, collecting all is quicker than allocating between what has died.
        let is_littered =
            self.blocks.borrow().stranded > MAX_STRANDED.max(self.survivors.get() * 8);
        let is_major =
            force_major || stressed || is_littered || stats.live_bytes >= self.major_at.get();
        self.collections.set(self.collections.get() + 1);
        self.spare_registers.iter().for_each(|spares| spares.set(std::ptr::null_mut()));
        let mut blocks = self.blocks.borrow_mut();
        if is_major {
            blocks.start_major();
        }
        let mut marker =
            Marker { blocks: &mut blocks, unscanned: Vec::new(), recent: Box::new([0; RECENT]) };
        self.clean_cards(marker.blocks.extent(), |start, dirty| {
            if !is_major {
                marker.scan_cards(start, dirty.to_ne_bytes());
            }
        });
        let stack_depth = stack::scan(stack_base, |word| marker.visit_root(word));
        engine
            .inspect(|engine| engine.roots(is_major, &mut |word| marker.visit_root(word as usize)));
        let mut tracked = self.tracked.borrow_mut();
        tracked.roots.retain(|root| {
            root.upgrade()
                .inspect(|words| words.iter().for_each(|&word| marker.visit_root(word as usize)))
                .is_some()
        });
        tracked.dying.iter().for_each(|&object| marker.visit(object));
        marker.drain();
        let mut droppable = 0;
        match engine {
            Some(engine) if is_major => {
                let (heap, payloads) = (self.addresses(), &tracked.payloads);
                engine.weigh(&|word| {
                    heap.contains(&(word as usize)) && marker.blocks.marked(word as usize).is_none()
                });
                let lingering =
                    marker.mark_and_measure(payloads, |visit| engine.lingering_constants(visit));
                droppable = marker.mark_and_measure(payloads, |visit| engine.constants(visit));
                self.kept_by_code.set(lingering + droppable);
            }
            Some(engine) => {
                engine.lingering_constants(&mut |word| marker.visit_root(word as usize));
                engine.constants(&mut |word| marker.visit_root(word as usize));
            }
            None => {}
        }
        marker.drain();
        tracked.sweep_weak(is_major, |object| marker.blocks.marked(object).is_some());
        let waiting = tracked.dying.len();
        tracked.sweep_mortal(is_major, |object| marker.blocks.marked(object).is_some());
        tracked.dying.range(waiting..).for_each(|&object| marker.visit(object));
        marker.drain();
        if let Some(verifier) = &self.verifier {
            verifier.verify(&blocks, self.addresses(), self.collections.get())?;
        }
        let dead = tracked.sweep(is_major, |object| blocks.marked(object).is_some());
        let payload_bytes = tracked.old_payload_bytes;
        // A payload may hold roots and weak references, which it is free to drop.
        drop((tracked, blocks));
        drop_payloads(dead);

        let mut blocks = self.blocks.borrow_mut();
        blocks.finish(self.stress);
        self.cursors.iter().for_each(|cursor| cursor.limit.set(0));
        *(if is_major { &mut stats.major_collections } else { &mut stats.minor_collections }) += 1;
        (stats.live_bytes, stats.time) =
            (blocks.live + payload_bytes, stats.time + started.elapsed());
        self.stats.set(stats);
        self.allocated.set(0);
        self.plan(
            stack_depth,
            if is_major {
                0
            } else {
                (stats.live_bytes - blocks.live_large).saturating_sub(old_bytes)
            },
            is_major,
        );
        if is_major && !self.stress {
            blocks
                .release(self.nursery.get() + self.major_at.get().saturating_sub(stats.live_bytes));
        }
        drop(blocks);
        let needed = self.needed_bytes();
        if let Some(engine) = engine.filter(|_| is_major) {
            let bearable = (needed / 2)
                .max(MAX_KEPT_BY_CODE)
                .min(self.limit.map_or(usize::MAX, |limit| limit / 4));
            engine.purge(droppable > bearable);
            if droppable > bearable {
                self.major_at.set(0);
            }
        }
        match self.limit {
            Some(limit) if needed > limit && is_major => Err(self.over_limit()),
            Some(limit) if needed > limit => self.collect(true, stack_base, engine),
            _ => Ok(()),
        }
    }

    /// Clears the cards of `extent`. Eight of which any was dirty are passed on, with their address.
    fn clean_cards(&self, extent: Range<usize>, mut dirty: impl FnMut(usize, u64)) {
        // SAFETY: the table is page-aligned, has a byte for each card, and nothing else uses it now.
        let groups = unsafe {
            std::slice::from_raw_parts_mut(self.cards.as_ptr() as *mut u64, extent.len() / CARD / 8)
        };
        for (group, cards) in groups.iter_mut().enumerate().filter(|(_, cards)| **cards != 0) {
            dirty(extent.start + group * 8 * CARD, std::mem::take(cards));
        }
    }
}

impl Tracked {
    fn sweep_weak(&mut self, is_major: bool, is_live: impl Fn(usize) -> bool) {
        let gone = self.weak.extract_if(if is_major { 0 } else { self.old_weak }.., |weak| {
            Rc::strong_count(weak) == 1 || !is_live(weak.get())
        });
        gone.for_each(|weak| weak.set(0));
        self.old_weak = self.weak.len();
    }

    fn sweep_mortal(&mut self, is_major: bool, is_live: impl Fn(usize) -> bool) {
        let young = if is_major { 0 } else { self.old_mortal };
        self.dying.extend(self.mortal.extract_if(young.., |object| !is_live(*object)));
        self.old_mortal = self.mortal.len();
    }

    /// Takes all objects for dead.
    pub fn end_mortals(&mut self) {
        self.sweep_mortal(true, |_| false);
    }

    /// Returns the payloads to drop.
    fn sweep(&mut self, is_major: bool, is_live: impl Fn(usize) -> bool) -> Vec<Payload> {
        if is_major {
            (self.old_payloads, self.old_payload_bytes) = (0, 0);
        }
        let dead = self
            .payloads
            .extract_if(self.old_payloads.., |payload| !is_live(payload.object))
            .collect();
        self.old_payload_bytes +=
            self.payloads[self.old_payloads..].iter().map(|payload| payload.bytes).sum::<usize>();
        self.old_payloads = self.payloads.len();
        dead
    }
}
