//! The three arrays. They share one layout, and differ in who may change their items.

use crate::flat::Flat;
use crate::{Allocator, Vm};
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut};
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
    fn zeroed(vm: &Allocator, len: usize, are_registers: bool) -> Self {
        let array = vm.heap().allocate_array(size_of::<T>(), len);
        let references = References::of_array(T::HAS_REFERENCES, are_registers);
        // SAFETY: the heap returns no null, and an array starts with a header.
        unsafe {
            array.add(Access::REFERENCES.offset as usize).cast::<u32>().write(references.0);
            Items(NonNull::new_unchecked(array), PhantomData)
        }
    }

    #[inline(always)]
    fn new(
        vm: &Allocator,
        len: usize,
        are_registers: bool,
        mut item: impl FnMut(usize) -> T,
    ) -> Self {
        let items = Self::zeroed(vm, len, are_registers);
        // SAFETY: the array has room for `len` items.
        (0..len).for_each(|index| unsafe { items.first().add(index).write(item(index)) });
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
        Array(Items::new(vm, len, false, |_| item))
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
        let kept = self.len();
        Array(Items::new(vm, len, false, |index| if index < kept { self.get(index) } else { item }))
    }

    /// A copy that never changes.
    pub fn freeze(&self, vm: &Allocator) -> Frozen<T> {
        Frozen(Items::new(vm, self.len(), false, |index| self.get(index)))
    }
}

impl<T: Flat + Copy> Frozen<T> {
    /// A copy of `items`. For natives; flow code freezes an [`Array`].
    pub fn from_slice(vm: &Allocator, items: &[T]) -> Self {
        Frozen::concat(vm, items, &[])
    }

    /// A copy of `first` and then `second`. For natives.
    pub fn concat(vm: &Allocator, first: &[T], second: &[T]) -> Self {
        let items = Items::<T>::zeroed(vm, first.len() + second.len(), false);
        // SAFETY: the new array has room for both, and overlaps neither.
        unsafe {
            items.first().copy_from_nonoverlapping(first.as_ptr(), first.len());
            items.first().add(first.len()).copy_from_nonoverlapping(second.as_ptr(), second.len());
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
    #[inline]
    pub fn new(vm: &Allocator, len: usize, item: T) -> Self {
        Registers(Items::new(vm, len, true, |_| item))
    }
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
