//! The storage of a `bytearray`. Both of its ends can shrink without moving the rest.

use crate::prelude::*;
use crate::protocols::slices::Span;
use std::ops::Range;

#[class]
pub struct ByteArray {
    base: Obj,
    /// Where in the storage its first byte is.
    start: Field<usize>,
    pub used: Field<usize>,
    storage: Field<Array<u8>>,
    /// A copy for the methods that read it all, which is kept until the next change.
    snapshot: Field<Option<Frozen<u8>>>,
    /// How many memory views there are of it that have not been released.
    pub views: Field<usize>,
}

#[flow]
impl ByteArray {
    #[inline(always)]
    pub fn byte(&self, at: usize) -> u8 {
        self.storage.get().get(self.start.get() + at)
    }

    #[inline(always)]
    pub fn set_byte(&self, vm: &Vm, at: usize, byte: u8) {
        self.storage.get().set(vm, self.start.get() + at, byte);
        self.snapshot.set(vm, None);
    }
}

impl ByteArray {
    pub fn holding(py: Py, storage: Array<u8>) -> Gc<ByteArray> {
        py.vm.alloc(ByteArray {
            base: py.base(&crate::types::bytes::BYTE_ARRAY),
            start: Field::new(0),
            used: Field::new(storage.len()),
            storage: Field::new(storage),
            snapshot: Field::new(None),
            views: Field::new(0),
        })
    }

    fn stored(&self, range: Range<usize>) -> Range<usize> {
        self.start.get() + range.start..self.start.get() + range.end
    }

    #[inline(always)]
    pub fn read<R>(&self, work: impl FnOnce(&[u8]) -> R + Send) -> R {
        self.storage.get().read(self.stored(0..self.used.get()), work)
    }

    #[inline(always)]
    pub fn edit(&self, vm: &Vm, work: impl FnOnce(&mut [u8]) + Send) {
        self.snapshot.set(vm, None);
        self.storage.get().edit(vm, self.stored(0..self.used.get()), work)
    }

    pub fn frozen_part(&self, vm: &Allocator, range: Range<usize>) -> Frozen<u8> {
        self.storage.get().freeze_part(vm, self.stored(range))
    }

    pub fn slice(&self, py: Py, span: Span) -> Gc<ByteArray> {
        let storage = match span.contiguous() {
            Some(range) => self.storage.get().copy_part(py.vm, self.stored(range)),
            None => Array::written(py.vm, span.len, |out| self.read(|all| span.gather(all, out))),
        };
        ByteArray::holding(py, storage)
    }

    pub fn contents(&self, vm: &Vm) -> Frozen<u8> {
        let contents =
            self.snapshot.get().unwrap_or_else(|| self.frozen_part(vm, 0..self.used.get()));
        self.snapshot.set(vm, Some(contents));
        contents
    }

    pub fn splice(&self, py: Py, range: Range<usize>, bytes: &[u8]) -> Raises<()> {
        let (vm, old) = (py.vm, self.used.get());
        let new = old - range.len() + bytes.len();
        if new != old && self.views.get() > 0 {
            // Views that nothing refers to any more do not count.
            let bytes = Frozen::from_slice(vm, bytes);
            py.collect_garbage();
            if self.views.get() > 0 || self.used.get() != old {
                raise!(py, BufferError, "Existing exports of data: object cannot be re-sized");
            }
            return self.splice(py, range, &bytes);
        }
        if range.start == 0 && new < old {
            self.start.set(vm, self.start.get() + old - new);
        } else if new != old {
            if self.start.get() + new > self.storage.get().len() {
                self.move_to(vm, new.max(old + old / 2 + 8));
            }
            let (storage, rest) = (self.storage.get(), self.stored(range.end..old));
            storage.copy_from(vm, self.start.get() + range.start + bytes.len(), storage, rest);
        }
        self.storage.get().copy_from_slice(vm, self.start.get() + range.start, bytes);
        self.used.set(vm, new);
        self.snapshot.set(vm, None);
        if new * 4 + 4096 < self.storage.get().len() {
            self.move_to(vm, new * 2);
        }
        Ok(())
    }

    fn move_to(&self, vm: &Vm, capacity: usize) {
        let storage = Array::written(vm, capacity, |out| {
            self.read(|bytes| out[..bytes.len()].copy_from_slice(bytes));
            out[self.used.get()..].fill(0);
        });
        self.storage.set(vm, storage);
        self.start.set(vm, 0);
    }
}
