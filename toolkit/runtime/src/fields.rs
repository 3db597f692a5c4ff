//! The fields of a class that can change. A field's type says how, and so what a trace may assume.

use crate::flat::Flat;
use crate::{Allocator, Vm};
use std::cell::Cell;

macro_rules! field {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[repr(transparent)]
        pub struct $name<T>(Cell<T>);

        impl<T: Flat + Copy> $name<T> {
            /// A field that starts with `value`.
            #[inline(always)]
            pub fn new(value: T) -> Self {
                $name(Cell::new(value))
            }

            /// Its value.
            #[inline(always)]
            pub fn get(&self) -> T {
                self.0.get()
            }

            #[inline(always)]
            fn write(&self, vm: &Allocator, value: T) {
                self.0.set(value);
                vm.wrote(self.0.as_ptr());
            }
        }
    };
}

field! {
    /// A field that can change at any time.
    Field
}

field! {
    /// A field of one word that starts as `None` or 0 and is written once. From then on a trace
    /// treats it as immutable.
    Once
}

field! {
    /// A field of one word that hardly ever changes. A trace treats it as immutable, and a write
    /// throws away the code that did so. One that keeps changing comes to be treated as a [`Field`].
    Quasi
}

field! {
    /// A field in which any value that was ever stored is as right as any other, such as a hash or
    /// an inline cache. Using it is no effect, so an elidable function may.
    Cache
}

impl<T: Flat + Copy> Field<T> {
    /// Changes its value. That takes the VM, so a native without the VM is known to change nothing.
    #[inline(always)]
    pub fn set(&self, vm: &Vm, value: T) {
        self.write(vm, value);
    }
}

impl<T: Flat + Copy> Once<T> {
    /// Gives it its value. Panics if it has one.
    pub fn set(&self, vm: &Vm, value: T) {
        let mut words = Vec::new();
        self.get().put(&mut words);
        assert!(words == [0], "a `Once` field is written twice");
        self.write(vm, value);
    }
}

impl<T: Flat + Copy> Quasi<T> {
    /// Changes its value. Writing the same one again counts as a change.
    pub fn set(&self, vm: &Vm, value: T) {
        self.write(vm, value);
        vm.invalidate(self.0.as_ptr() as usize);
    }
}

impl<T: Flat + Copy> Cache<T> {
    /// Changes its value.
    #[inline(always)]
    pub fn set(&self, vm: &Allocator, value: T) {
        self.write(vm, value);
    }
}
