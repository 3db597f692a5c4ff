//! References that natives can keep anywhere, and objects that have a last word.

use crate::flat::{Flat, Reader};
use crate::safepoint::Signal;
use crate::{Allocator, Class, Gc, Value};
use std::cell::Cell;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

/// Tells VMs apart. Holding it keeps a later VM from getting the same address.
#[derive(Clone)]
struct Owner(Arc<Signal>);

impl Owner {
    fn check(&self, vm: &Allocator) {
        assert!(Arc::ptr_eq(&self.0, &vm.0.machine().signal), "this handle belongs to another VM");
    }
}

/// A value that keeps the objects in it alive. A cycle that goes through one is never collected.
#[derive(Clone)]
pub struct Root<T> {
    words: Rc<[u64]>,
    owner: Owner,
    value: PhantomData<T>,
}

impl<T: Flat + Copy> Root<T> {
    /// Keeps `value` alive until this and its clones are dropped.
    pub fn new(vm: &Allocator, value: T) -> Root<T> {
        let mut words = Vec::with_capacity(T::WORDS);
        value.put(&mut words);
        let (words, machine) = (Rc::from(words), vm.0.machine());
        machine.heap.charge(size_of::<Self>());
        machine.heap.tracked.borrow_mut().roots.push(Rc::downgrade(&words));
        Root { words, owner: Owner(machine.signal.clone()), value: PhantomData }
    }

    /// The value.
    pub fn get(&self, vm: &Allocator) -> T {
        self.owner.check(vm);
        // SAFETY: these words are the row of a `T`, whose objects this has kept alive.
        unsafe { Reader::at(&vm.0, self.words.as_ptr()).take() }
    }
}

/// A reference that does not keep its object alive.
pub struct Weak<T> {
    address: Rc<Cell<usize>>,
    owner: Owner,
    object: PhantomData<Gc<T>>,
}

impl<T: Class> Weak<T> {
    /// A weak reference to `object`.
    pub fn new(vm: &Allocator, object: Gc<T>) -> Weak<T> {
        let (address, machine) =
            (Rc::new(Cell::new(std::ptr::from_ref::<T>(&object) as usize)), vm.0.machine());
        machine.heap.charge(size_of::<Self>());
        machine.heap.tracked.borrow_mut().weak.push(address.clone());
        Weak { address, owner: Owner(machine.signal.clone()), object: PhantomData }
    }

    /// The object, unless it has been collected.
    pub fn get(&self, vm: &Allocator) -> Option<Gc<T>> {
        self.owner.check(vm);
        // SAFETY: the collector clears the address before it frees the object.
        (self.address.get() != 0).then(|| unsafe { Gc::at(self.address.get() as *const T) })
    }
}

impl Allocator {
    /// Once nothing refers to `object`, it is not freed but waits for [`Allocator::next_to_finalise`].
    pub fn finalise_later<T: Class>(&self, object: Gc<T>) {
        self.heap().charge(size_of::<usize>());
        self.heap().tracked.borrow_mut().mortal.push(Value::from_object(object).word() as usize);
    }

    /// An object that has died since [`Allocator::finalise_later`]. From now on it is like any other.
    pub fn next_to_finalise(&self) -> Option<Value> {
        let object = self.heap().tracked.borrow_mut().dying.pop_front()?;
        // SAFETY: it is the address of an object, which has been a root since it died.
        Some(unsafe { Value::from_word(object as u64) })
    }

    /// Makes all objects that were given to [`Allocator::finalise_later`] wait, as a program ends.
    pub fn finalise_all(&self) {
        self.heap().tracked.borrow_mut().end_mortals();
    }
}
