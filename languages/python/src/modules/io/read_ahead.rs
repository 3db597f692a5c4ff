//! Bytes that have been read from the layer below and not yet given out.

use std::cell::{Cell, Ref, RefCell};

/// No borrow of it may last across guest code, which may use the same file.
#[derive(Default)]
pub struct ReadAhead {
    bytes: RefCell<Vec<u8>>,
    at: Cell<usize>,
}

impl ReadAhead {
    #[inline]
    pub fn unread(&self) -> Ref<'_, [u8]> {
        Ref::map(self.bytes.borrow(), |bytes| &bytes[self.at.get()..])
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.bytes.borrow().len() - self.at.get()
    }

    /// The next `most` bytes, or all that there are.
    #[inline]
    pub fn take(&self, most: usize) -> Ref<'_, [u8]> {
        let taken = Ref::map(self.unread(), |unread| &unread[..most.min(unread.len())]);
        self.at.set(self.at.get() + taken.len());
        taken
    }

    pub fn clear(&self) {
        self.bytes.take();
        self.at.set(0);
    }

    /// Lets `add` append to it, and says whether that did.
    pub fn fill<E>(&self, add: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<bool, E> {
        let mut bytes = self.bytes.take();
        bytes.drain(..self.at.take());
        let before = bytes.len();
        let has_grown = add(&mut bytes).map(|()| bytes.len() > before);
        self.bytes.replace(bytes);
        self.at.set(0);
        has_grown
    }
}
