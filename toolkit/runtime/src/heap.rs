//! Zeroed memory for objects, handed out from chunks by moving a pointer.

use crate::Fault;
use std::alloc::{Layout, alloc_zeroed};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use tracewright_ir::jitcode::{HEADER_SIZE, ITEMS_OFFSET, MAX_ARRAY_LEN};

const CHUNK_SIZE: usize = 256 << 10;

/// One VM's heap. Compiled code allocates by moving `next` itself.
#[derive(Default)]
pub struct Heap {
    /// The first free byte of the current chunk.
    pub next: Cell<usize>,
    /// The end of the current chunk.
    pub limit: Cell<usize>,
    /// The end of each chunk, by its start.
    chunks: RefCell<BTreeMap<usize, usize>>,
}

#[cold]
fn out_of_memory(what: String) -> ! {
    Fault::new(format!("out of memory: cannot allocate {what}")).raise()
}

impl Heap {
    /// `size` bytes, aligned to 8.
    #[inline(always)]
    pub fn allocate(&self, size: usize) -> *mut u8 {
        let (start, size) = (self.next.get(), size.next_multiple_of(8));
        if size > self.limit.get() - start {
            return self.allocate_in_new_chunk(size);
        }
        self.next.set(start + size);
        start as *mut u8
    }

    #[cold]
    fn allocate_in_new_chunk(&self, size: usize) -> *mut u8 {
        let is_large = size > CHUNK_SIZE / 4;
        let length = if is_large { size } else { CHUNK_SIZE };
        // SAFETY: the length is not zero.
        let chunk = Layout::from_size_align(length, 8)
            .map_or(0, |layout| unsafe { alloc_zeroed(layout) } as usize);
        if chunk == 0 {
            out_of_memory(format!("{size} bytes"));
        }
        self.chunks.borrow_mut().insert(chunk, chunk + length);
        if !is_large {
            self.next.set(chunk + size);
            self.limit.set(chunk + length);
        }
        chunk as *mut u8
    }

    /// An array of `len` items of `stride` bytes, with its length set.
    #[inline]
    pub fn allocate_array(&self, stride: usize, len: usize) -> *mut u8 {
        let size = stride.checked_mul(len).filter(|&size| size.max(len) as u64 <= MAX_ARRAY_LEN);
        let Some(size) = size else { out_of_memory(format!("an array of {len} items")) };
        let array = self.allocate(size + ITEMS_OFFSET as usize);
        // SAFETY: the array is aligned, and has room for its length after the header.
        unsafe { array.add(HEADER_SIZE as usize).cast::<usize>().write(len) };
        array
    }

    /// Whether the `size` bytes at `address` are part of this heap.
    pub fn contains(&self, address: usize, size: usize) -> bool {
        let chunks = self.chunks.borrow();
        chunks
            .range(..=address)
            .next_back()
            .is_some_and(|(_, &end)| address.saturating_add(size) <= end)
    }
}
