//! The heap: generational, non-moving, and conservative on the stack.
//!
//! A mark stays set after a collection, and means that the object is old. A minor collection
//! therefore marks only young objects, from the roots and from the old objects on dirty cards. A
//! major one clears the marks first. Nothing is swept: the allocator takes runs of unmarked cells.
//!
//! Allocation never collects. It asks for a collection, which happens at the next safepoint.

mod blocks;
mod collect;
mod stack;
mod verify;

pub(crate) use collect::{Payload, Tracked};

use crate::safepoint::Signal;
use crate::{Fault, Options, Program};
use blocks::{Blocks, CELL_SIZES, size_class};
use memmap2::{MmapMut, MmapOptions};
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;
use tracewright_ir::jitcode::{HEADER_SIZE, ITEMS_OFFSET, MAX_ARRAY_LEN};

/// The address space that a heap reserves if it has no limit.
const DEFAULT_RESERVE: usize = 256 << 30;
/// Allocation between minor collections, at least and at most.
const NURSERY: std::ops::RangeInclusive<usize> = 4 << 20..=64 << 20;
/// Old objects may take this much before the first major collection.
const FIRST_MAJOR: usize = 16 << 20;

/// The free run that objects of one size come from. Compiled code allocates by moving `next`.
#[derive(Default)]
#[repr(C)]
pub struct Cursor {
    /// The next free cell.
    pub next: Cell<usize>,
    /// The end of the run.
    pub limit: Cell<usize>,
}

/// What the collector has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeapStats {
    /// Collections of the young objects alone.
    pub minor_collections: u64,
    /// Collections of all objects.
    pub major_collections: u64,
    /// The bytes that the last collection kept, with what payloads are charged.
    pub live_bytes: usize,
    /// The time that all collections took.
    pub time: Duration,
}

/// One VM's heap.
pub struct Heap {
    cursors: [Cursor; CELL_SIZES.len()],
    /// For each length from 1 on, a list of the registers that have been released since the last collection.
    pub(crate) spare_registers: [Cell<*mut u8>; 64],
    start: usize,
    size: usize,
    /// One byte for each card of the heap, set when a reference is stored there.
    cards: MmapMut,
    /// This is dropped before `blocks`, which has the memory of the payloads.
    pub(crate) tracked: RefCell<Tracked>,
    blocks: RefCell<Blocks>,
    /// Bytes since the last collection, and how many call for the next.
    allocated: Cell<usize>,
    nursery: Cell<usize>,
    /// The live bytes that call for a major collection.
    major_at: Cell<usize>,
    /// The live bytes after the last one.
    survivors: Cell<usize>,
    /// Those of them that only compiled code kept alive. They do not count, so the limit is the same without a JIT.
    kept_by_code: Cell<usize>,
    limit: Option<usize>,
    pub(crate) stress: bool,
    verifier: Option<verify::Verifier>,
    pub(crate) stats: Cell<HeapStats>,
    pub(crate) collections: Cell<u64>,
    signal: Arc<Signal>,
}

#[cold]
fn out_of_memory(what: &str) -> Fault {
    Fault::new(format!("out of memory: cannot allocate {what}"))
}

#[cold]
fn too_long(len: usize) -> ! {
    out_of_memory(&format!("an array of {len} items")).raise()
}

fn reserve(size: usize) -> std::io::Result<MmapMut> {
    MmapOptions::new().len(size).no_reserve_swap().map_anon()
}

impl Heap {
    /// A card is this power of two bytes.
    pub const CARD_BITS: u32 = 9;

    pub(crate) fn new(
        program: &Program,
        options: &Options,
        signal: Arc<Signal>,
    ) -> Result<Heap, Fault> {
        // Between safepoints a heap may be twice its limit, and its blocks are not all full.
        let wanted = options.max_heap.map_or(DEFAULT_RESERVE, |limit| {
            limit.saturating_mul(8).clamp(64 << 20, DEFAULT_RESERVE)
        });
        // The address space of the process may be limited too.
        let mut sizes =
            std::iter::successors(Some(wanted.next_power_of_two()), |size| Some(size / 4))
                .take_while(|&size| size >= 16 << 20);
        let (memory, cards) = sizes
            .find_map(|size| reserve(size).ok().zip(reserve(size >> Heap::CARD_BITS).ok()))
            .ok_or_else(|| out_of_memory("a heap"))?;
        let heap = Heap {
            cursors: std::array::from_fn(|_| Cursor::default()),
            spare_registers: std::array::from_fn(|_| Cell::new(std::ptr::null_mut())),
            start: memory.as_ptr() as usize,
            size: memory.len(),
            cards,
            blocks: Blocks::new(memory).into(),
            tracked: RefCell::default(),
            allocated: Cell::new(0),
            nursery: Cell::new(0),
            major_at: Cell::new(0),
            survivors: Cell::new(0),
            kept_by_code: Cell::new(0),
            limit: options.max_heap,
            stress: options.gc_stress,
            verifier: options.gc_stress.then(|| verify::Verifier::new(program)).transpose()?,
            stats: Cell::default(),
            collections: Cell::new(0),
            signal,
        };
        heap.plan(0, 0, true);
        Ok(heap)
    }

    /// Sets the next thresholds. A minor collection scans the stack and the card table whole, so
    /// the nursery grows with both. It also does while much `survived`, to give that time to die.
    fn plan(&self, stack_depth: usize, survived: usize, after_major: bool) {
        let (live, limit) = (self.stats.get().live_bytes, self.limit.unwrap_or(usize::MAX));
        let wanted = (live / 4).max(survived * 12).max(self.nursery.get() / 16 * 15);
        let nursery =
            wanted.clamp(*NURSERY.start(), *NURSERY.end()).min(limit / 4).max(stack_depth * 4);
        self.nursery.set(if self.stress { 0 } else { nursery });
        if after_major {
            self.survivors.set(live);
            self.major_at.set((live * 2).max(FIRST_MAJOR).min(limit));
        }
    }

    fn needed_bytes(&self) -> usize {
        self.stats.get().live_bytes.saturating_sub(self.kept_by_code.get())
    }

    fn over_limit(&self) -> Fault {
        Fault::new(format!(
            "the heap limit of {} bytes (--max-heap) is exceeded",
            self.limit.unwrap_or_default()
        ))
    }

    /// Ends the VM if one object of so many `bytes` would exceed its limit.
    #[inline]
    pub(crate) fn check_size(&self, bytes: usize) {
        if self.limit.is_some_and(|limit| bytes > limit) {
            self.over_limit().raise();
        }
    }

    /// Counts `bytes` that are about to be allocated, and ends the VM if they are far too many.
    pub(crate) fn charge(&self, bytes: usize) {
        let allocated = self.allocated.get().saturating_add(bytes);
        let total = allocated.saturating_add(self.needed_bytes());
        // Some of it may be garbage, which only the next safepoint can tell.
        if self.limit.is_some_and(|limit| bytes > limit || total / 2 > limit) {
            self.over_limit().raise();
        }
        self.allocated.set(allocated);
        if self.wants_collection() {
            self.signal.raise();
        }
    }

    /// Asks for a collection of all objects at the next safepoint.
    pub fn request_major(&self) {
        self.major_at.set(0);
        self.nursery.set(0);
        self.allocated.set(self.allocated.get().max(1));
        self.signal.raise();
    }

    pub(crate) fn wants_collection(&self) -> bool {
        self.allocated.get() > self.nursery.get()
    }

    /// The cursor for objects of `size` bytes, and the size of its cells. Large objects have none.
    #[inline(always)]
    pub fn cursor(&self, size: usize) -> Option<(&Cursor, usize)> {
        size_class(size).map(|class| (&self.cursors[class], CELL_SIZES[class].into()))
    }

    /// `size` zeroed bytes, aligned to 8.
    #[inline(always)]
    pub fn allocate(&self, size: usize) -> *mut u8 {
        self.reserve(size, true)
    }

    /// Unless it `zeroes` them, a large object's bytes are whatever was there.
    #[inline(always)]
    fn reserve(&self, size: usize, zeroes: bool) -> *mut u8 {
        match self.cursor(size) {
            Some((cursor, cell)) if cursor.next.get() + cell <= cursor.limit.get() => {
                cursor.next.replace(cursor.next.get() + cell) as *mut u8
            }
            _ => self.allocate_slowly(size, zeroes),
        }
    }

    #[cold]
    fn allocate_slowly(&self, size: usize, zeroes: bool) -> *mut u8 {
        let exhausted = || out_of_memory(&format!("{size} bytes")).raise();
        let Some(class) = size_class(size) else {
            self.charge(size);
            return self.blocks.borrow_mut().allocate_large(size, zeroes).unwrap_or_else(exhausted)
                as *mut u8;
        };
        let Some(run) = self.blocks.borrow_mut().next_run(class, self.stress) else {
            return exhausted() as *mut u8;
        };
        self.charge(run.len());
        self.cursors[class].next.set(run.start + usize::from(CELL_SIZES[class]));
        self.cursors[class].limit.set(run.end);
        run.start as *mut u8
    }

    /// The size of an array whose items take `bytes`. With a byte to spare, a pointer just past the
    /// last item still keeps it alive.
    #[inline(always)]
    pub fn array_size(bytes: usize) -> usize {
        bytes + ITEMS_OFFSET as usize + 1
    }

    /// An array of `len` items of `stride` bytes, with its length set.
    #[inline(always)]
    pub fn allocate_array(&self, stride: usize, len: usize) -> *mut u8 {
        self.reserve_array(stride, len, true)
    }

    #[inline(always)]
    pub(crate) fn reserve_array(&self, stride: usize, len: usize, zeroes: bool) -> *mut u8 {
        let size = stride.checked_mul(len).filter(|&size| size.max(len) as u64 <= MAX_ARRAY_LEN);
        let Some(size) = size else { too_long(len) };
        let array = self.reserve(Heap::array_size(size), zeroes);
        // SAFETY: the array is aligned, and has room for its length after the header.
        unsafe { array.add(HEADER_SIZE as usize).cast::<usize>().write(len) };
        array
    }

    /// The write barrier: notes that a reference is stored at `address`, if that is in this heap.
    #[inline(always)]
    pub fn remember(&self, address: usize) {
        let offset = address.wrapping_sub(self.start);
        if offset < self.size {
            // SAFETY: the table has a byte for each card, and is only ever used through pointers.
            unsafe { self.cards.as_ptr().cast_mut().add(offset >> Heap::CARD_BITS).write(1) }
        }
    }

    /// The write barrier for `size` bytes.
    #[inline(always)]
    pub fn remember_all(&self, address: usize, size: usize) {
        self.remember(address);
        if size > 8 {
            (1..=(size - 1) >> Heap::CARD_BITS)
                .for_each(|card| self.remember(address + (card << Heap::CARD_BITS)));
            self.remember(address + size - 1);
        }
    }

    /// The card of an address in the heap is at this plus the address shifted by [`Heap::CARD_BITS`].
    pub fn card_base(&self) -> usize {
        (self.cards.as_ptr() as usize).wrapping_sub(self.start >> Heap::CARD_BITS)
    }

    /// The address space that it has reserved. All of it can be read.
    pub fn addresses(&self) -> std::ops::Range<usize> {
        self.start..self.start + self.size
    }

    /// Whether `address` is inside an object that has not been collected.
    pub fn contains(&self, address: usize) -> bool {
        self.blocks.borrow().holds(address)
    }
}
