//! `Value`: the one word that a dynamically typed language passes around.

use crate::{Allocator, Class, Gc, Object};
use std::marker::PhantomData;
use tracewright_ir::jitcode::value::{self, Holding, PAYLOAD, TAG_SHIFT, WIDE, WIDE_SIZE};

/// An `i64`, an `f64` or a reference to an object. In a trace, boxing and unboxing cancel.
///
/// Two are `==` if they are the same object, equal integers, or floats with the same bits. A NaN
/// may lose its payload.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value(u64, PhantomData<*const Object>);

impl Value {
    /// # Safety
    ///
    /// `word` must be the encoding of a value whose object, if any, is alive.
    #[doc(hidden)]
    #[inline(always)]
    pub unsafe fn from_word(word: u64) -> Value {
        Value(word, PhantomData)
    }

    /// Its encoding. That of an object stays the same while the object lives, so it can be hashed.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// Any integer. One that needs more than 48 bits is allocated.
    #[inline(always)]
    pub fn from_int(vm: &Allocator, int: i64) -> Value {
        Value(value::from_small(int).unwrap_or_else(|| wide(vm, int)), PhantomData)
    }

    /// Any float.
    #[inline(always)]
    pub fn from_float(float: f64) -> Value {
        Value(value::from_float(float), PhantomData)
    }

    /// An object.
    #[inline(always)]
    pub fn from_object<T: Class>(object: Gc<T>) -> Value {
        Value(std::ptr::from_ref::<T>(&object) as u64, PhantomData)
    }

    /// The integer that it is.
    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        // SAFETY: a word with the wide tag points at a cell that `wide` made, and keeps it alive.
        let wide = || unsafe { *((self.0 & PAYLOAD) as *const i64).add(1) };
        match self.0 >> TAG_SHIFT {
            value::SMALL => value::to_small(self.0),
            WIDE => {
                std::hint::cold_path();
                Some(wide())
            }
            _ => None,
        }
    }

    /// The float that it is.
    #[inline(always)]
    pub fn as_float(self) -> Option<f64> {
        (value::holding(self.0) == Holding::Float).then(|| value::to_float(self.0))
    }

    /// The instance of `C`, or of a subclass, that it is.
    #[inline(always)]
    pub fn downcast<C: Class>(self) -> Option<Gc<C>> {
        const { assert!(!C::IS_GENERIC, "a class test needs a class that is not generic") };
        // SAFETY: a word without a tag is the address of an object, which starts with its class id.
        unsafe {
            (self.0 >> TAG_SHIFT == 0 && C::IDS.contains(&*(self.0 as *const u32)))
                .then(|| Gc::at(self.0 as *const C))
        }
    }

    /// Whether it is an instance of `C` or of a subclass.
    #[inline(always)]
    pub fn is<C: Class>(self) -> bool {
        self.downcast::<C>().is_some()
    }
}

#[cold]
fn wide(vm: &Allocator, int: i64) -> u64 {
    let cell = vm.heap().allocate(WIDE_SIZE);
    // SAFETY: the cell has two words. The first stays zero, which is a header without references.
    unsafe { cell.cast::<i64>().add(1).write(int) };
    cell as u64 | WIDE << TAG_SHIFT
}

#[cold]
fn are_equal_ints(a: Value, b: Value) -> bool {
    a.as_int() == b.as_int()
}

impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Value) -> bool {
        self.0 == other.0 || (self.0 >> TAG_SHIFT == WIDE && are_equal_ints(*self, *other))
    }
}

impl Eq for Value {}

impl std::fmt::Debug for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.as_int(), self.as_float()) {
            (Some(int), _) => write!(f, "{int}"),
            (_, Some(float)) => write!(f, "{float:?}"),
            _ => write!(f, "Object({:#x})", self.0),
        }
    }
}
