//! The three arrays. They share one layout, and differ in who may change their items.

use crate::flat::Flat;
use crate::{Allocator, Vm};
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut, Range};
use std::ptr::NonNull;
use tracewright_ir::jitcode::{Access, HEADER_SIZE, ITEMS_OFFSET, References};

#[repr(transparent)]
struct Items<T>(NonNull<u8>, PhantomData<*mut T>);

impl<T> Clone for Items<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Items<T> {}

impl<T: Flat + Copy> Items<T> {
    #[inline(always)]
    fn zeroed(vm: &Allocator, len: usize) -> Self {
        Self::reserved(vm, len, false, true)
    }

    /// Unless it `zeroes` them, the caller writes all the items before anything collects.
    #[inline(always)]
    fn reserved(vm: &Allocator, len: usize, are_registers: bool, zeroes: bool) -> Self {
        let array = vm.heap().reserve_array(size_of::<T>(), len, zeroes);
        let references = References::of_array(T::HAS_REFERENCES, are_registers);
        // SAFETY: the heap returns no null, and an array starts with a header.
        unsafe {
            array.add(Access::REFERENCES.offset as usize).cast::<u32>().write(references.0);
            Items(NonNull::new_unchecked(array), PhantomData)
        }
    }

    #[inline(always)]
    fn new(vm: &Allocator, len: usize, are_registers: bool, item: T) -> Self {
        let items = Self::reserved(vm, len, are_registers, false);
        // SAFETY: the array has room for `len` items.
        unsafe {
            match len {
                ..=16 => fill_few(items.first(), len, item),
                _ => (0..len).for_each(|index| items.first().add(index).write(item)),
            }
        }
        items
    }

    #[inline(always)]
    fn len(self) -> usize {
        // SAFETY: every array has its length after its header.
        unsafe { self.0.add(HEADER_SIZE as usize).cast().read() }
    }

    #[inline(always)]
    fn first(self) -> *mut T {
        self.0.as_ptr().wrapping_add(ITEMS_OFFSET as usize).cast()
    }

    #[inline(always)]
    #[track_caller]
    fn item(self, index: usize) -> *mut T {
        assert!(index < self.len(), "index out of bounds");
        self.first().wrapping_add(index)
    }

    /// The first of the items in `range`.
    #[inline(always)]
    #[track_caller]
    fn part(self, range: &Range<usize>) -> *mut T {
        assert!(range.start <= range.end && range.end <= self.len(), "range out of bounds");
        self.first().wrapping_add(range.start)
    }

    /// A new array of `len` items that starts with those in `range`. The rest are `item`.
    #[inline(always)]
    fn copied(self, vm: &Allocator, range: Range<usize>, len: usize, item: Option<T>) -> Self {
        let (copy, kept) = (Self::reserved(vm, len, false, false), range.len().min(len));
        // SAFETY: both arrays have `kept` items there, and the new one has room for `len`.
        unsafe {
            copy_items(std::slice::from_raw_parts(self.part(&range), kept), copy.first());
            if let Some(item) = item {
                (kept..len).for_each(|index| copy.first().add(index).write(item));
            }
        }
        copy
    }
}

/// Calls `visit` with each index below `len`, some of them twice. For a handful of items, that takes fewer
/// branches than a loop, and less time than setting up vectors or calling `memcpy`.
#[inline(always)]
fn each_of_few(len: usize, visit: impl Fn(usize)) {
    if len >= 4 {
        let mut start = 0;
        while start < len {
            let first = start.min(len - 4);
            visit(first);
            visit(first + 1);
            visit(first + 2);
            visit(first + 3);
            start += 4;
        }
    } else if len > 0 {
        visit(0);
        visit(len / 2);
        visit(len - 1);
    }
}

/// # Safety
///
/// There must be room for `len` items at `first`.
#[inline(always)]
unsafe fn fill_few<T: Copy>(first: *mut T, len: usize, item: T) {
    // SAFETY: the caller's promise.
    each_of_few(len, |index| unsafe { first.add(index).write_volatile(item) });
}

/// # Safety
///
/// There must be `len` items at `source`, and room for them at `target`, apart from those.
#[inline(always)]
unsafe fn copy_few<T>(source: *const T, target: *mut T, len: usize) {
    // SAFETY: the caller's promise.
    each_of_few(len, |index| unsafe { target.add(index).write_volatile(source.add(index).read()) });
}

/// Copies up to 64 bytes as two pieces that overlap, which is quicker than calling `memcpy`.
///
/// # Safety
///
/// There must be room for the items at `target`, apart from them.
#[inline(always)]
unsafe fn copy_items<T>(items: &[T], target: *mut T) {
    let (source, target, size) =
        (items.as_ptr().cast::<u8>(), target.cast::<u8>(), size_of_val(items));
    // SAFETY: a piece is no longer than the items, and the rest is the caller's promise.
    let ends = |piece: usize| unsafe {
        target.copy_from_nonoverlapping(source, piece);
        target.add(size - piece).copy_from_nonoverlapping(source.add(size - piece), piece);
    };
    match size {
        0 => {}
        1 => ends(1),
        2..4 => ends(2),
        4..8 => ends(4),
        8..16 => ends(8),
        16..=32 => ends(16),
        33..=64 => ends(32),
        // SAFETY: the caller's promise.
        _ => unsafe { target.copy_from_nonoverlapping(source, size) },
    }
}

macro_rules! array {
    ($(#[$attr:meta])* $name:ident) => {
        $(#[$attr])*
        #[repr(transparent)]
        pub struct $name<T>(Items<T>);

        impl<T: Flat + Copy> $name<T> {
            /// The number of items.
            #[inline(always)]
            pub fn len(&self) -> usize {
                self.0.len()
            }

            /// Whether there are no items.
            #[inline(always)]
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            pub(crate) fn address(&self) -> u64 {
                self.0.0.as_ptr() as u64
            }

            /// # Safety
            ///
            /// There must be such an array at `address`.
            pub(crate) unsafe fn at(address: u64) -> Self {
                // SAFETY: no array is at address 0.
                $name(Items(unsafe { NonNull::new_unchecked(address as *mut u8) }, PhantomData))
            }
        }

        impl<T> PartialEq for $name<T> {
            /// Whether they are the same array.
            fn eq(&self, other: &Self) -> bool {
                self.0.0 == other.0.0
            }
        }

        impl<T> Eq for $name<T> {}

        impl<T> std::fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({:p})", stringify!($name), self.0.0)
            }
        }
    };
}

array! {
    /// A reference to an array of fixed length whose items can change.
    #[derive(Clone, Copy)]
    Array
}

array! {
    /// A reference to an array that never changes, such as bytecode. Reading a constant one at a
    /// constant index leaves nothing in a trace.
    #[derive(Clone, Copy)]
    Frozen
}

array! {
    /// The local variables of one activation of a portal. It is not `Copy`, and no object can hold
    /// it, so compiled code keeps its items in machine registers.
    Registers
}

impl<T: Flat + Copy> Array<T> {
    /// An array that holds `item` `len` times.
    #[inline]
    pub fn new(vm: &Allocator, len: usize, item: T) -> Self {
        Array(Items::new(vm, len, false, item))
    }

    /// The item at `index`. Panics if there is none.
    #[inline(always)]
    #[track_caller]
    pub fn get(&self, index: usize) -> T {
        // SAFETY: the index is checked, and no reference to an item of an `Array` is ever made.
        unsafe { self.0.item(index).read() }
    }

    /// Changes the item at `index`. Panics if there is none.
    #[inline(always)]
    #[track_caller]
    pub fn set(&self, vm: &Vm, index: usize, item: T) {
        let place = self.0.item(index);
        // SAFETY: as in `get`.
        unsafe { place.write(item) };
        vm.wrote(place);
    }

    /// A copy that has `len` items. Those that this one lacks are `item`.
    pub fn resized(&self, vm: &Allocator, len: usize, item: T) -> Array<T> {
        Array(self.0.copied(vm, 0..self.len(), len, Some(item)))
    }

    /// A copy that never changes.
    pub fn freeze(&self, vm: &Allocator) -> Frozen<T> {
        self.freeze_part(vm, 0..self.len())
    }

    /// An array of `len` items, each of which is what `item` gives for its index. `blank` stands in
    /// for them until then.
    #[inline(always)]
    pub fn from_fn(
        vm: &Allocator,
        len: usize,
        _blank: T,
        mut item: impl FnMut(usize) -> T,
    ) -> Self {
        // The collector takes zeroes for no references, and nothing else can see the array yet.
        let (items, collections) = (Items::<T>::zeroed(vm, len), vm.heap().collections.get());
        for index in 0..len {
            let place = items.first().wrapping_add(index);
            // SAFETY: the array has room for `len` items.
            unsafe { place.write(item(index)) };
            // `item` may have collected, which makes the array old.
            if vm.heap().collections.get() != collections {
                vm.wrote(place);
            }
        }
        Array(items)
    }

    /// A copy of `items`. For natives, like the methods below, which panic on a range out of bounds.
    pub fn from_slice(vm: &Allocator, items: &[T]) -> Self {
        Array(Frozen::from_slice(vm, items).0)
    }

    /// A copy of the items in `range`.
    #[inline]
    pub fn copy_part(&self, vm: &Allocator, range: Range<usize>) -> Array<T> {
        Array(self.freeze_part(vm, range).0)
    }

    /// A copy of the items in `range` that never changes.
    #[inline]
    pub fn freeze_part(&self, vm: &Allocator, range: Range<usize>) -> Frozen<T> {
        Frozen(self.0.copied(vm, range.clone(), range.len(), None))
    }

    /// Overwrites the items from `start` on with those in `range` of `source`, which may be this array.
    pub fn copy_from(&self, vm: &Vm, start: usize, source: Array<T>, range: Range<usize>) {
        // SAFETY: `part` checks that the source has these items.
        unsafe { self.overwrite(vm, start, source.0.part(&range), range.len()) }
    }

    /// Overwrites the items from `start` on.
    pub fn copy_from_slice(&self, vm: &Vm, start: usize, items: &[T]) {
        // SAFETY: a slice has its items.
        unsafe { self.overwrite(vm, start, items.as_ptr(), items.len()) }
    }

    /// Makes each item in `range` be `item`.
    pub fn fill(&self, vm: &Vm, range: Range<usize>, item: T) {
        let first = self.0.part(&range);
        // SAFETY: `part` has checked the range.
        (0..range.len()).for_each(|index| unsafe { first.add(index).write(item) });
        vm.wrote_all(first, range.len());
    }

    /// Turns the items in `range` round.
    pub fn reverse(&self, vm: &Vm, range: Range<usize>) {
        let first = self.0.part(&range);
        // SAFETY: `part` has checked the range, and nothing else runs during the borrow.
        unsafe { std::slice::from_raw_parts_mut(first, range.len()) }.reverse();
        vm.wrote_all(first, range.len());
    }

    /// Lends the items in `range`. Being `Send`, `work` has no `Vm` to change them with.
    #[inline(always)]
    pub fn read<R>(&self, range: Range<usize>, work: impl FnOnce(&[T]) -> R + Send) -> R {
        // SAFETY: `part` has checked the range, and every write takes the `Vm`.
        work(unsafe { std::slice::from_raw_parts(self.0.part(&range), range.len()) })
    }

    /// # Safety
    ///
    /// There must be `len` items at `source`.
    #[inline]
    unsafe fn overwrite(&self, vm: &Vm, start: usize, source: *const T, len: usize) {
        let first = self.0.part(&(start..start.saturating_add(len)));
        // SAFETY: the target is checked, and the source is the caller's promise.
        unsafe { first.copy_from(source, len) };
        vm.wrote_all(first, len);
    }
}

impl Array<u8> {
    /// Lends the bytes in `range` to be changed. Being `Send`, `work` has no other way to them.
    #[inline(always)]
    pub fn edit(&self, _: &Vm, range: Range<usize>, work: impl FnOnce(&mut [u8]) + Send) {
        // SAFETY: `part` has checked the range, and no `read` is going on, as that has no `Vm`.
        work(unsafe { std::slice::from_raw_parts_mut(self.0.part(&range), range.len()) })
    }

    /// `len` bytes that `write` fills in. It must write them all, since they start as anything.
    #[inline(always)]
    pub fn written(vm: &Allocator, len: usize, write: impl FnOnce(&mut [u8])) -> Self {
        let items = Items::<u8>::reserved(vm, len, false, false);
        // SAFETY: all of the heap is initialised, and nothing else can see the array yet.
        write(unsafe { std::slice::from_raw_parts_mut(items.first(), len) });
        Array(items)
    }
}

impl Frozen<u8> {
    /// Like [`Array::written`].
    #[inline(always)]
    pub fn written(vm: &Allocator, len: usize, write: impl FnOnce(&mut [u8])) -> Self {
        Frozen(Array::written(vm, len, write).0)
    }
}

impl<T: Flat + Copy> Frozen<T> {
    /// `items`, `count` times over. For natives.
    pub fn repeated(vm: &Allocator, items: &[T], count: usize) -> Self {
        if let [item] = *items {
            return Frozen(Items::new(vm, count, false, item));
        }
        let all = Items::<T>::reserved(vm, items.len().saturating_mul(count), false, false);
        for start in (0..all.len()).step_by(items.len().max(1)) {
            // SAFETY: the new array has room for each copy, and does not overlap the items.
            unsafe { copy_items(items, all.first().add(start)) };
        }
        Frozen(all)
    }

    /// A copy of `items`. For natives; flow code freezes an [`Array`].
    #[inline(always)]
    pub fn from_slice(vm: &Allocator, items: &[T]) -> Self {
        Frozen::concat(vm, items, &[])
    }

    /// Like [`Array::from_fn`].
    #[inline(always)]
    pub fn from_fn(vm: &Allocator, len: usize, blank: T, item: impl FnMut(usize) -> T) -> Self {
        Frozen(Array::from_fn(vm, len, blank, item).0)
    }

    /// Where its items are. The library's strings write into the unused end of their storage.
    #[doc(hidden)]
    pub fn address_of_items(&self) -> *mut T {
        self.0.first()
    }

    /// A copy of `first` and then `second`. For natives.
    #[inline(always)]
    pub fn concat(vm: &Allocator, first: &[T], second: &[T]) -> Self {
        let items = Items::<T>::reserved(vm, first.len() + second.len(), false, false);
        // SAFETY: the new array has room for both, and overlaps neither.
        unsafe {
            copy_items(first, items.first());
            copy_items(second, items.first().add(first.len()));
        }
        Frozen(items)
    }
}

impl<T: Flat + Copy> Deref for Frozen<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are initialised, and nothing writes them again.
        unsafe { std::slice::from_raw_parts(self.0.first(), self.len()) }
    }
}

impl<T: Flat + Copy> Registers<T> {
    /// `len` registers that each hold `item`.
    #[inline(always)]
    pub fn new(vm: &Allocator, len: usize, item: T) -> Self {
        let registers = Registers::stale(vm, len, item);
        // SAFETY: there are `len` items.
        unsafe { fill_few(registers.0.first(), len, item) };
        registers
    }

    /// `len` registers that start with the first `count` items of `saved`. The others hold `item`.
    #[inline(always)]
    pub fn restored(vm: &Allocator, len: usize, item: T, saved: Array<T>, count: usize) -> Self {
        assert!(count <= len, "index out of bounds");
        let (source, registers) = (saved.0.part(&(0..count)), Registers::stale(vm, len, item));
        // SAFETY: there are `len` items, and `count` in the source.
        unsafe {
            fill_few(registers.0.first().add(count), len - count, item);
            copy_few(source, registers.0.first(), count);
        }
        registers
    }

    /// Copies its first `count` items to `saved`.
    #[inline(always)]
    pub fn save(&self, vm: &Vm, saved: Array<T>, count: usize) {
        let (source, target) = (self.0.part(&(0..count)), saved.0.part(&(0..count)));
        // SAFETY: both have `count` items.
        unsafe { copy_few(source, target, count) };
        vm.wrote_all(target, count);
    }

    /// Each of its items must be written before it is read.
    #[inline(always)]
    fn stale(vm: &Allocator, len: usize, item: T) -> Self {
        let spare = Registers::<T>::spares(vm, len).filter(|spares| !spares.get().is_null());
        let Some(spares) = spare else { return Registers::allocated(vm, len, item) };
        // SAFETY: `release` has put registers of this length and header there, each with the next one in
        // its first item, and nothing has been collected since.
        unsafe {
            let items = Items::<T>(NonNull::new_unchecked(spares.get()), PhantomData);
            spares.set(items.first().cast::<*mut u8>().read());
            Registers(items)
        }
    }

    #[cold]
    fn allocated(vm: &Allocator, len: usize, item: T) -> Self {
        Registers(Items::new(vm, len, true, item))
    }

    #[inline(always)]
    fn spares(vm: &Allocator, len: usize) -> Option<&std::cell::Cell<*mut u8>> {
        let is_recycled = size_of::<T>() == size_of::<usize>() && T::HAS_REFERENCES;
        vm.heap().spare_registers.get(len.wrapping_sub(1)).filter(|_| is_recycled)
    }

    /// Lets the next activation of this size use them, which keeps calls in the cache and makes no
    /// garbage. A trace does nothing.
    #[inline(always)]
    pub fn release(self, vm: &Allocator) {
        if let Some(spares) = Registers::<T>::spares(vm, self.len()) {
            // SAFETY: there is a first item of one word, and nothing else refers to these registers.
            unsafe { self.0.first().cast::<*mut u8>().write(spares.replace(self.0.0.as_ptr())) }
        }
    }

    /// Says that the registers from the first index that `dead` gives up to the second will be written
    /// before they are read. A trace makes them `blank`, and the interpreter does nothing.
    #[inline(always)]
    pub fn discard(&mut self, _blank: T, _dead: impl Fn() -> (usize, usize)) {}
}

impl<T: Flat + Copy> Index<usize> for Registers<T> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, index: usize) -> &T {
        // SAFETY: the index is checked, and `self` is the only way to the items.
        unsafe { &*self.0.item(index) }
    }
}

impl<T: Flat + Copy> IndexMut<usize> for Registers<T> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut T {
        // SAFETY: as in `index`.
        unsafe { &mut *self.0.item(index) }
    }
}
