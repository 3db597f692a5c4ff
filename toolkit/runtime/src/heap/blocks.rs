//! The heap's memory, as blocks. A block holds cells of one size, or is part of one large object.

use fixedbitset::FixedBitSet;
use memmap2::{MmapMut, UncheckedAdvice};
use std::ops::Range;

pub(super) const BLOCK_SIZE: usize = 32 << 10;
pub(super) const CELL_SIZES: [u16; 31] = [
    16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 448, 512, 640, 768,
    1024, 1360, 1632, 2048, 2728, 4096, 5456, 8192, 10920, 16384,
];
const LARGEST_CELL: usize = CELL_SIZES[CELL_SIZES.len() - 1] as usize;
/// Allocating from runs of fewer cells is slow, so that is put off until they waste this much.
const SHORT_RUN: usize = 16;
pub(super) const MAX_STRANDED: usize = 8 << 20;
/// The heap grows by at least so many blocks, once it has as many.
const GROWTH: usize = 16;
/// The most free memory that is kept beyond what the next collections need.
const MAX_SPARE: usize = 32 << 20;
/// What `--gc-stress` fills freed cells with. As an address it is not mapped.
const POISON: u8 = 0xdb;

/// For each size in words, the smallest cells that hold it.
const CLASSES: [u8; LARGEST_CELL / 8 + 1] = {
    let (mut classes, mut words, mut class) = ([0; LARGEST_CELL / 8 + 1], 0, 0);
    while words < classes.len() {
        if words * 8 > CELL_SIZES[class] as usize {
            class += 1;
        }
        classes[words] = class as u8;
        words += 1;
    }
    classes
};

#[inline(always)]
pub(super) fn size_class(size: usize) -> Option<usize> {
    CLASSES.get(size.div_ceil(8)).map(|&class| class.into())
}

/// A bit for each cell of a block.
#[derive(Clone, Copy, Default)]
struct Bits([u64; BLOCK_SIZE / 16 / 64]);

impl Bits {
    fn get(&self, at: usize) -> bool {
        self.0[at / 64] >> (at % 64) & 1 != 0
    }

    /// The first place from `start` on whose bit is `set`, or `end`.
    fn find(&self, set: bool, start: usize, end: usize) -> usize {
        let word = |index: usize| {
            (if set { self.0[index] } else { !self.0[index] })
                & (!0 << start.saturating_sub(index * 64))
        };
        let found = (start / 64..end.div_ceil(64)).find(|&index| word(index) != 0);
        found.map_or(end, |index| end.min(index * 64 + word(index).trailing_zeros() as usize))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Contents {
    #[default]
    Free,
    Cells(u8),
    /// The start of an object of this size.
    Large(usize),
    /// More of the object that starts in this block.
    Rest(usize),
}

#[derive(Default)]
struct Block {
    contents: Contents,
    /// Dividing an offset by the cell size is multiplying by this, and dropping 32 bits.
    reciprocal: u32,
    /// The cells below this have been marked or handed out. Unmarked ones above it hold stale data.
    cursor: usize,
    marks: Bits,
    /// The marked bytes, as of the last collection.
    live: usize,
    /// Its memory may not be zero.
    dirty: bool,
}

impl Block {
    /// The size of its cells, and their number.
    fn cells(&self) -> (usize, usize) {
        match self.contents {
            Contents::Cells(class) => (
                CELL_SIZES[usize::from(class)].into(),
                (BLOCK_SIZE * self.reciprocal as usize) >> 32,
            ),
            Contents::Large(size) => (size, 1),
            _ => (0, 0),
        }
    }
}

/// An object's cell.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    block: usize,
    index: usize,
    pub start: usize,
    pub size: usize,
}

pub(super) struct Blocks {
    memory: MmapMut,
    all: Vec<Block>,
    free: FixedBitSet,
    /// For each size, the block that is being allocated from, and others that have room.
    current: [Option<usize>; CELL_SIZES.len()],
    roomy: [Vec<usize>; CELL_SIZES.len()],
    /// The blocks whose room is in many short runs, and how much that is in all.
    fragmented: [Vec<usize>; CELL_SIZES.len()],
    pub stranded: usize,
    /// The blocks that may have young objects.
    touched: Vec<usize>,
    /// During a major collection, the marks from before it.
    old_marks: Vec<Bits>,
    pub live: usize,
    /// How much of that is in large objects.
    pub live_large: usize,
}

impl Blocks {
    pub fn new(memory: MmapMut) -> Blocks {
        let (all, free, current, roomy, fragmented, stranded, touched, old_marks, live) =
            Default::default();
        Blocks {
            memory,
            all,
            free,
            current,
            roomy,
            fragmented,
            stranded,
            touched,
            old_marks,
            live,
            live_large: 0,
        }
    }

    fn address(&self, block: usize) -> usize {
        self.memory.as_ptr() as usize + block * BLOCK_SIZE
    }

    /// The addresses of the blocks that have ever been used.
    pub fn extent(&self) -> Range<usize> {
        self.address(0)..self.address(self.all.len())
    }

    fn fill(&self, range: Range<usize>, byte: u8) {
        // SAFETY: callers pass free memory of the heap, which is only ever used through pointers.
        unsafe { (range.start as *mut u8).write_bytes(byte, range.len()) }
    }

    /// The first of `count` free blocks in a row, which are then no longer free.
    fn take(&mut self, count: usize, zeroes: bool) -> Option<usize> {
        let mut row = 0..0;
        for block in self.free.ones() {
            row = if block == row.end { row.start } else { block }..block + 1;
            if row.len() == count {
                break;
            }
        }
        let first = if row.len() == count || row.end == self.all.len() {
            row.start
        } else {
            self.all.len()
        };
        let end = Some(first + count).filter(|&end| end <= self.memory.len() / BLOCK_SIZE)?;
        if end > self.all.len() {
            self.grow(end);
        }
        self.free.remove_range(first..end);
        for block in first..end {
            if std::mem::replace(&mut self.all[block].dirty, true) && zeroes {
                self.fill(self.address(block)..self.address(block + 1), 0);
            }
            self.all[block].contents = Contents::Rest(first);
        }
        self.touched.push(first);
        Some(first)
    }

    /// Adds free blocks up to `end` or beyond.
    fn grow(&mut self, end: usize) {
        let (start, most) = (self.all.len(), self.memory.len() / BLOCK_SIZE);
        let is_ahead = start >= GROWTH && end < start + GROWTH;
        let end = if is_ahead { most.min(start + GROWTH) } else { end };
        self.all.resize_with(end, Block::default);
        self.free.grow(end);
        self.free.insert_range(start..end);
        // One call is cheaper than a fault for each page. If the system refuses, the faults still come.
        #[cfg(target_os = "linux")]
        if start >= GROWTH && end - start <= 128 * GROWTH {
            let (offset, len) = (start * BLOCK_SIZE, (end - start) * BLOCK_SIZE);
            _ = self.memory.advise_range(memmap2::Advice::PopulateWrite, offset, len);
        }
    }

    /// Its first and last words are zero even if it `zeroes` no others.
    pub fn allocate_large(&mut self, size: usize, zeroes: bool) -> Option<usize> {
        let first = self.take(size.div_ceil(BLOCK_SIZE), zeroes)?;
        for word in [0, size.next_multiple_of(8) - 8].map(|offset| self.address(first) + offset) {
            self.fill(word..word + 8, 0);
        }
        self.all[first] = Block {
            contents: Contents::Large(size.next_multiple_of(8)),
            cursor: 1,
            dirty: true,
            ..Block::default()
        };
        Some(self.address(first))
    }

    fn reusable(&mut self, class: usize) -> Option<usize> {
        let block = self.roomy[class].pop().or_else(|| {
            let block = self.fragmented[class].pop_if(|_| self.stranded > MAX_STRANDED)?;
            self.stranded -= BLOCK_SIZE - self.all[block].live;
            Some(block)
        });
        block.inspect(|&block| self.touched.push(block))
    }

    /// Zeroed cells in a row; only one if `singly`.
    pub fn next_run(&mut self, class: usize, singly: bool) -> Option<Range<usize>> {
        loop {
            let mut is_zero = false;
            let id = match self.current[class].take().or_else(|| self.reusable(class)) {
                Some(id) => id,
                None => {
                    let id = self.take(1, true)?;
                    let reciprocal = u32::MAX / u32::from(CELL_SIZES[class]) + 1;
                    self.all[id] = Block {
                        contents: Contents::Cells(class as u8),
                        reciprocal,
                        dirty: true,
                        ..Block::default()
                    };
                    is_zero = true;
                    id
                }
            };
            let (base, block) = (self.address(id), &mut self.all[id]);
            let (size, count) = block.cells();
            let first = block.marks.find(false, block.cursor, count);
            block.cursor =
                if singly { count.min(first + 1) } else { block.marks.find(true, first, count) };
            let run = base + first * size..base + block.cursor * size;
            if !run.is_empty() {
                self.current[class] = Some(id);
                if !is_zero {
                    self.fill(run.clone(), 0);
                }
                return Some(run);
            }
        }
    }

    /// The cell that `address` points into, whether or not that holds an object.
    #[inline(always)]
    pub fn locate(&self, address: usize) -> Option<Slot> {
        let offset = address.wrapping_sub(self.address(0));
        let (id, block) = (offset / BLOCK_SIZE, self.all.get(offset / BLOCK_SIZE)?);
        let (block, index, size) = match block.contents {
            Contents::Cells(class) => (
                id,
                ((offset % BLOCK_SIZE) * block.reciprocal as usize) >> 32,
                CELL_SIZES[usize::from(class)].into(),
            ),
            Contents::Large(size) => (id, 0, size),
            Contents::Rest(first) => (first, 0, self.all[first].cells().0),
            Contents::Free => return None,
        };
        Some(Slot { block, index, start: self.address(block) + index * size, size })
    }

    /// The marked objects that have a byte in `range`, which lies within one block. A block in
    /// which the last collection kept nothing has none.
    pub fn old_in(&self, range: Range<usize>) -> impl Iterator<Item = Slot> + use<> {
        let first = self.locate(range.start).filter(|first| {
            self.all[first.block].live > 0 && range.start < first.start + first.size
        });
        let cells = first
            .zip(self.locate(range.end - 1))
            .map(|(first, last)| (first, last.index + 1, self.all[first.block].marks));
        cells.into_iter().flat_map(|(first, end, marks)| {
            let indices =
                std::iter::successors(Some(marks.find(true, first.index, end)), move |&index| {
                    Some(marks.find(true, index + 1, end))
                });
            indices.take_while(move |&index| index < end).map(move |index| Slot {
                index,
                start: first.start + (index - first.index) * first.size,
                ..first
            })
        })
    }

    /// All marked objects.
    pub fn objects(&self) -> impl Iterator<Item = Slot> {
        self.all.iter().enumerate().flat_map(move |(id, block)| {
            let (size, count) = block.cells();
            let marked = (0..count).filter(|&index| block.marks.get(index));
            marked.map(move |index| Slot {
                block: id,
                index,
                start: self.address(id) + index * size,
                size,
            })
        })
    }

    pub fn holds(&self, address: usize) -> bool {
        self.locate(address)
            .is_some_and(|slot| slot.index < self.all[slot.block].cursor || self.is_marked(slot))
    }

    fn is_marked(&self, slot: Slot) -> bool {
        self.all[slot.block].marks.get(slot.index)
    }

    /// The object that `address` points into, if it is marked.
    pub fn marked(&self, address: usize) -> Option<Slot> {
        self.locate(address).filter(|&slot| self.is_marked(slot))
    }

    /// Marks the object that `address` points into, and returns it unless it was marked.
    #[inline(always)]
    pub fn mark(&mut self, address: usize) -> Option<Slot> {
        let slot = self.locate(address)?;
        let block = &mut self.all[slot.block];
        let was_old = || self.old_marks.get(slot.block).is_some_and(|marks| marks.get(slot.index));
        if block.marks.get(slot.index) || !(slot.index < block.cursor || was_old()) {
            return None;
        }
        block.marks.0[slot.index / 64] |= 1 << (slot.index % 64);
        Some(slot)
    }

    /// Makes every object young.
    pub fn start_major(&mut self) {
        self.old_marks =
            self.all.iter_mut().map(|block| std::mem::take(&mut block.marks)).collect();
        self.touched = (0..self.all.len()).filter(|&id| self.all[id].cells().1 > 0).collect();
        self.roomy.iter_mut().chain(&mut self.fragmented).for_each(Vec::clear);
        self.stranded = 0;
    }

    /// Makes the cells that are not marked free.
    pub fn finish(&mut self, poison: bool) {
        self.current = Default::default();
        for id in std::mem::take(&mut self.touched) {
            if poison {
                self.poison(id);
            }
            let block = &mut self.all[id];
            let ((size, count), marked) = (
                block.cells(),
                block.marks.0.iter().map(|word| word.count_ones() as usize).sum::<usize>(),
            );
            self.live = self.live - block.live + marked * size;
            if let Contents::Large(_) = block.contents {
                self.live_large = self.live_large - block.live + marked * size;
            }
            (block.cursor, block.live) = (0, marked * size);
            match block.contents {
                _ if marked == 0 => {
                    let emptied = id..id + size.div_ceil(BLOCK_SIZE);
                    self.all[emptied.clone()]
                        .iter_mut()
                        .for_each(|block| block.contents = Contents::Free);
                    self.free.insert_range(emptied);
                }
                // A block that is nearly full would give the allocator many tiny runs.
                Contents::Cells(class) if (count - marked) * 8 >= count => {
                    let runs: u32 =
                        block.marks.0.iter().map(|word| (word & !(word << 1)).count_ones()).sum();
                    if count - marked >= runs as usize * SHORT_RUN || poison {
                        self.roomy[usize::from(class)].push(id);
                    } else {
                        self.fragmented[usize::from(class)].push(id);
                        self.stranded += BLOCK_SIZE - block.live;
                    }
                }
                _ => {}
            }
        }
        self.old_marks = Vec::new();
    }

    fn poison(&self, id: usize) {
        let (block, base) = (&self.all[id], self.address(id));
        let (size, count) = block.cells();
        let was_used = |index: usize| {
            index < block.cursor || self.old_marks.get(id).is_some_and(|marks| marks.get(index))
        };
        let dead = (0..count).filter(|&index| was_used(index) && !block.marks.get(index));
        dead.for_each(|index| self.fill(base + index * size..base + (index + 1) * size, POISON));
    }

    /// Gives the system back the free blocks beyond the first `needed` bytes of them, and some
    /// more, since large objects leave gaps.
    pub fn release(&mut self, needed: usize) {
        let spare: Vec<usize> = self
            .free
            .ones()
            .skip((needed + needed.min(MAX_SPARE)) / BLOCK_SIZE)
            .filter(|&id| self.all[id].dirty)
            .collect();
        for row in spare.chunk_by(|a, b| a + 1 == *b) {
            // SAFETY: no object is in these blocks. Private anonymous pages read as zero afterwards.
            let released = unsafe {
                self.memory.unchecked_advise_range(
                    UncheckedAdvice::DontNeed,
                    row[0] * BLOCK_SIZE,
                    row.len() * BLOCK_SIZE,
                )
            };
            row.iter().for_each(|&id| {
                self.all[id].dirty = released.is_err() || !cfg!(target_os = "linux")
            });
        }
    }
}
