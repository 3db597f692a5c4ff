//! Objects: references, class tests, mutable fields and virtual calls.

use crate::Allocator;
use crate::flat::Flat;
use crate::heap::Payload;
use std::ops::{Deref, Range};
use std::ptr::NonNull;
use tracewright_ir::jitcode::References;

/// The `base` of a class that extends no other.
#[repr(C, align(8))]
#[derive(Debug)]
pub struct Object {
    /// 0 until the object is in the heap.
    class: u32,
    references: u32,
}

impl Object {
    /// What `base` is in the literal of a root class.
    pub const NEW: Object = Object { class: 0, references: 0 };
}

/// What the `base` of a class can be.
///
/// # Safety
///
/// The type must start with an [`Object`].
#[diagnostic::on_unimplemented(message = "`{Self}` is neither `Object` nor a `#[class]`")]
pub unsafe trait Base {
    /// Which of its words the collector looks at.
    const REFERENCES: References;
}

// SAFETY: it is one.
unsafe impl Base for Object {
    const REFERENCES: References = References::NONE;
}

/// A `#[class]`. Its methods are there on every object.
///
/// # Safety
///
/// Only `#[class]` may implement it: the ids must be those that codegen gave the class.
pub unsafe trait Class: Base + Sized + 'static {
    #[doc(hidden)]
    const IDS: Range<u32>;
    #[doc(hidden)]
    const FINGERPRINT: u64;
    #[doc(hidden)]
    const IS_GENERIC: bool;

    /// A reference to this object that can be kept.
    #[inline(always)]
    fn gc(&self) -> Gc<Self> {
        assert!(class_id(self) != 0, "an object must be passed to `Vm::alloc` before it is used");
        Gc(NonNull::from(self))
    }

    /// Whether this is an instance of `C` or of a subclass.
    #[inline(always)]
    fn is<C: Class>(&self) -> bool {
        const { assert!(!C::IS_GENERIC, "a class test needs a class that is not generic") };
        C::IDS.contains(&class_id(self))
    }

    /// This object as a `C`, if it is one.
    #[inline(always)]
    fn downcast<C: Class>(&self) -> Option<Gc<C>> {
        self.is::<C>().then(|| Gc(NonNull::from(self).cast()))
    }

    /// This object as a `C`. Panics if it is not one.
    #[inline(always)]
    #[track_caller]
    fn cast<C: Class>(&self) -> Gc<C> {
        self.downcast().expect("the object is not an instance of this class")
    }

    /// This object as its ancestor `C`.
    #[inline(always)]
    fn upcast<C: Class>(&self) -> Gc<C> {
        let is_ancestor = const {
            C::IDS.start <= Self::IDS.start && Self::IDS.start < C::IDS.end && !C::IS_GENERIC
        };
        assert!(is_ancestor, "`upcast` goes to an ancestor class");
        Gc(self.gc().0.cast())
    }
}

#[inline(always)]
fn class_id<T: Class>(object: &T) -> u32 {
    // SAFETY: every class starts with an `Object`.
    unsafe { (*std::ptr::from_ref(object).cast::<Object>()).class }
}

/// A reference to an object in the heap. Two are equal if they are the same object.
///
/// Across a safepoint it must be on the stack, in an object or in a [`Root`](crate::Root). The
/// collector does not look into a `Vec`, a `Box`, a static or a `#[native]` field.
#[repr(transparent)]
pub struct Gc<T>(NonNull<T>);

impl<T> Gc<T> {
    /// # Safety
    ///
    /// `object` must be in a VM's heap.
    pub(crate) unsafe fn at(object: *const T) -> Gc<T> {
        // SAFETY: nothing in the heap is at address 0.
        Gc(unsafe { NonNull::new_unchecked(object.cast_mut()) })
    }
}

impl<T> Clone for Gc<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Gc<T> {}

impl<T> PartialEq for Gc<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Gc<T> {}

impl<T> std::fmt::Debug for Gc<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Gc({:p})", self.0)
    }
}

impl<T> Deref for Gc<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: a `Gc` is kept only where the collector finds it, and objects change only
        // through `Field`.
        unsafe { self.0.as_ref() }
    }
}

impl Allocator {
    /// The write barrier.
    #[inline(always)]
    pub(crate) fn wrote<T: Flat>(&self, place: *mut T) {
        if T::HAS_REFERENCES {
            self.heap().remember_all(place as usize, size_of::<T>());
        }
    }

    /// The write barrier for `len` items.
    #[inline(always)]
    pub(crate) fn wrote_all<T: Flat>(&self, first: *mut T, len: usize) {
        if T::HAS_REFERENCES && len > 0 {
            self.heap().remember_all(first as usize, size_of::<T>() * len);
        }
    }

    /// Moves `object` into the heap. Its `#[native]` fields are dropped when it is collected.
    #[inline(always)]
    pub fn alloc<T: Class>(&self, object: T) -> Gc<T> {
        self.alloc_charged(0, || object)
    }

    /// Like [`Allocator::alloc`], for an object whose `#[native]` fields will own `bytes` outside the heap.
    /// They count towards collections and the heap's limit before `make` is called.
    #[inline(always)]
    pub fn alloc_charged<T: Class>(&self, bytes: usize, make: impl FnOnce() -> T) -> Gc<T> {
        const { assert!(align_of::<T>() <= 8, "a class can't need more alignment than 8 bytes") };
        let heap = self.heap();
        if bytes > 0 {
            heap.charge(bytes);
        }
        let (object, place) = (make(), heap.allocate(size_of::<T>()).cast::<T>());
        if std::mem::needs_drop::<T>() || bytes > 0 {
            unsafe fn drop<T>(object: usize) {
                // SAFETY: the collector calls this once, on the dead `T` that it was given with.
                unsafe { (object as *mut T).drop_in_place() }
            }
            heap.tracked.borrow_mut().payloads.push(Payload {
                object: place as usize,
                drop: drop::<T>,
                bytes,
            });
        }
        // SAFETY: the memory is new, aligned and large enough, and a class starts with an `Object`.
        unsafe {
            place.write(object);
            place
                .cast::<Object>()
                .write(Object { class: T::IDS.start, references: T::REFERENCES.0 });
            Gc::at(place)
        }
    }
}

/// The body of a virtual method.
#[derive(Clone, Copy)]
pub struct Method(pub *const ());

// SAFETY: it is the address of a function.
unsafe impl Sync for Method {}

/// The body that runs for `object`, as a function pointer of the type of `_own`.
///
/// # Safety
///
/// `methods` must hold, for `T` and each subclass in the order of their ids, a function whose
/// signature differs from `F` in the class of `self` alone.
#[inline(always)]
pub unsafe fn dispatch<T: Class, F: Copy>(object: &T, methods: &[Method], _own: F) -> F {
    let method = methods[class_id(object).wrapping_sub(T::IDS.start) as usize];
    // SAFETY: the caller's promise; the object is an instance of the class that the method is for.
    unsafe { std::mem::transmute_copy(&method.0) }
}
