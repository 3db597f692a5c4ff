//! Rust values as the rows of words that jitcodes compute with.
//!
//! Codegen's `layout` module defines the rows. Fingerprints make sure that both sides mean the
//! same types.

use crate::{
    Allocator, Array, Cache, Class, Field, Frozen, Gc, Io, Once, Quasi, Registers, Value, Vm,
};
use tracewright_ir::fingerprint;

/// Takes words.
pub trait Sink {
    /// Takes one word.
    fn word(&mut self, word: u64);

    /// Takes `count` zeros.
    #[inline(always)]
    fn pad(&mut self, count: usize) {
        (0..count).for_each(|_| self.word(0));
    }
}

impl Sink for Vec<u64> {
    fn word(&mut self, word: u64) {
        self.push(word);
    }
}

/// Fills the VM's transfer buffer from its start.
pub struct Writer(*mut u64);

impl Writer {
    /// # Safety
    ///
    /// The words must fit the buffer. Those of any signature that codegen accepts do.
    #[inline(always)]
    pub unsafe fn new(vm: &Vm) -> Writer {
        Writer(vm.machine().transfer.get())
    }
}

impl Sink for Writer {
    #[inline(always)]
    fn word(&mut self, word: u64) {
        // SAFETY: whoever made the writer promised that there is room.
        unsafe {
            self.0.write(word);
            self.0 = self.0.add(1);
        }
    }
}

/// Reads the VM's transfer buffer from its start.
pub struct Reader<'vm> {
    vm: &'vm Vm,
    next: *const u64,
}

impl<'vm> Reader<'vm> {
    /// A reader at the first word.
    #[inline(always)]
    pub fn new(vm: &'vm Vm) -> Self {
        Reader::at(vm, vm.machine().transfer.get())
    }

    #[inline(always)]
    pub(crate) fn at(vm: &'vm Vm, next: *const u64) -> Self {
        Reader { vm, next }
    }

    /// Skips `count` words, and returns the first of them.
    ///
    /// # Safety
    ///
    /// That many words must be left.
    #[inline(always)]
    pub unsafe fn skip(&mut self, count: usize) -> *const u64 {
        let first = self.next;
        // SAFETY: the caller's promise.
        self.next = unsafe { first.add(count) };
        first
    }

    /// The read is volatile, since two words that were just written stall the processor if they are
    /// read as one vector.
    ///
    /// # Safety
    ///
    /// A word must be left.
    #[inline(always)]
    unsafe fn word(&mut self) -> u64 {
        // SAFETY: the caller's promise.
        unsafe { self.skip(1).read_volatile() }
    }

    /// The next value.
    ///
    /// # Safety
    ///
    /// The next words must be the row of a `T`.
    #[inline(always)]
    pub unsafe fn take<T: Flat>(&mut self) -> T {
        // SAFETY: the caller's promise.
        unsafe { T::take(self) }
    }
}

/// A type that flow code can pass to compiled code and keep in the heap.
///
/// # Safety
///
/// `put` must write, and `take` must read, the row that codegen defines for the type that has this
/// fingerprint. Its alignment must not exceed 8.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a flow type",
    note = "mark a struct or enum `#[flow]`, and hold an object by `Gc`"
)]
pub unsafe trait Flat: Sized {
    /// The length of its row.
    const WORDS: usize;
    /// Which type it is.
    const FINGERPRINT: u64;
    /// Whether the collector must look at it.
    const HAS_REFERENCES: bool;
    /// Its row is one word that is never 0.
    const IS_REFERENCE: bool = false;

    /// Writes its row.
    fn put(&self, sink: &mut impl Sink);

    /// Reads its row.
    ///
    /// # Safety
    ///
    /// The next words must be such a row.
    unsafe fn take(reader: &mut Reader) -> Self;
}

/// A type that a shim can pass by reference.
pub trait Lend {
    /// What the shim keeps while it is borrowed.
    type Owner: Flat;

    /// The borrow.
    fn lend<'a>(owner: &'a Self::Owner, vm: &'a Vm) -> &'a Self;
}

impl<T: Flat> Lend for T {
    type Owner = T;

    #[inline(always)]
    fn lend<'a>(owner: &'a T, _: &'a Vm) -> &'a T {
        owner
    }
}

macro_rules! lend {
    ($($ty:ty: $owner:ty, |$held:pat_param, $vm:pat_param| $borrow:expr;)*) => {$(
        impl Lend for $ty {
            type Owner = $owner;

            #[inline(always)]
            fn lend<'a>($held: &'a $owner, $vm: &'a Vm) -> &'a $ty {
                $borrow
            }
        }
    )*};
}

lend! {
    str: &'static str, |text, _| text;
    Vm: &'static Vm, |_, vm| vm;
    Allocator: &'static Vm, |_, vm| vm;
    Io: &'static Vm, |_, vm| vm;
}

/// Implements `Flat` from the body of each method.
macro_rules! flat {
    ($([$($generics:tt)*] $ty:ty: $words:expr, $name:expr, [$($part:ty),*], $reference:literal,
        |$value:ident, $sink:ident| $put:expr, |$reader:ident| $take:expr;)*) => {$(
        // SAFETY: each row is the one that codegen's `layout` module gives the type of this name.
        unsafe impl<$($generics)*> Flat for $ty {
            const WORDS: usize = $words;
            const FINGERPRINT: u64 = fingerprint::of($name, &[$(<$part>::FINGERPRINT),*]);
            const HAS_REFERENCES: bool = $reference $(|| <$part>::HAS_REFERENCES)*;
            const IS_REFERENCE: bool = $reference;

            #[inline(always)]
            fn put(&self, $sink: &mut impl Sink) {
                let $value = self;
                $put
            }

            #[inline(always)]
            #[allow(unused_unsafe, clippy::unused_unit)]
            unsafe fn take($reader: &mut Reader) -> Self {
                // SAFETY: the caller promises that the row is one that `put` could have written.
                unsafe { $take }
            }
        }
    )*};
}

macro_rules! flat_integers {
    ($($ty:ident)*) => {
        flat! { $([] $ty: 1, stringify!($ty), [], false, |n, sink| sink.word(*n as u64), |reader| reader.word() as $ty;)* }
    };
}

macro_rules! flat_tuples {
    ($(($($item:ident $at:tt),*))*) => {
        flat! {$(
            [$($item: Flat),*] ($($item,)*): 0 $(+ $item::WORDS)*, "()", [$($item),*], false,
                |_items, _sink| { $(_items.$at.put(_sink);)* }, |_reader| ($(_reader.take::<$item>(),)*);
        )*}
    };
}

macro_rules! flat_fields {
    ($($name:ident)*) => {
        flat! {$(
            [T: Flat + Copy] $name<T>: T::WORDS, stringify!($name), [T], false,
                |field, sink| field.get().put(sink), |reader| $name::new(reader.take());
        )*}
    };
}

flat_fields!(Field Once Quasi Cache);
flat_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
flat_tuples!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5) (A 0, B 1, C 2, D 3, E 4, F 5, G 6) (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7));

flat! {
    [] bool: 1, "bool", [], false, |truth, sink| sink.word((*truth).into()), |reader| reader.word() != 0;
    [] char: 1, "char", [], false, |c, sink| sink.word((*c).into()), |reader| char::from_u32_unchecked(reader.take());
    [] f64: 1, "f64", [], false, |x, sink| sink.word(x.to_bits()), |reader| f64::from_bits(reader.take());
    [] &'static str: 2, "str", [], false,
        |text, sink| (text.as_ptr() as usize, text.len()).put(sink),
        |reader| std::str::from_utf8_unchecked(std::slice::from_raw_parts(reader.take::<usize>() as *const u8, reader.take()));
    [] &Vm: 0, "Vm", [], false, |_vm, _sink| {}, |reader| &*std::ptr::from_ref(reader.vm);
    [] &Allocator: 0, "Vm", [], false, |_vm, _sink| {}, |reader| reader.take::<&Vm>();
    [] &Io: 0, "Vm", [], false, |_io, _sink| {}, |reader| reader.take::<&Vm>();
    [T: Flat + Copy] Array<T>: 1, "Array", [T], true, |array, sink| sink.word(array.address()), |reader| Array::at(reader.take());
    [T: Flat + Copy] Frozen<T>: 1, "Frozen", [T], true, |array, sink| sink.word(array.address()), |reader| Frozen::at(reader.take());
    [T: Flat + Copy] Registers<T>: 1, "Registers", [T], true, |array, sink| sink.word(array.address()), |reader| Registers::at(reader.take());
    [T: Flat] Option<T>: T::WORDS + !T::IS_REFERENCE as usize, "Option", [T], false,
        |option, sink| match option {
            None => sink.pad(Self::WORDS),
            Some(value) if T::IS_REFERENCE => value.put(sink),
            Some(value) => {
                sink.word(1);
                value.put(sink);
            }
        },
        |reader| if *reader.skip(0) == 0 {
            reader.skip(Self::WORDS);
            None
        } else {
            reader.skip(Self::WORDS - T::WORDS);
            Some(reader.take())
        };
    [T: Flat, E: Flat] Result<T, E>: 1 + if T::WORDS > E::WORDS { T::WORDS } else { E::WORDS }, "Result", [T, E], false,
        |result, sink| {
            sink.word(result.is_err().into());
            match result {
                Ok(value) => value.put(sink),
                Err(error) => error.put(sink),
            }
            sink.pad(Self::WORDS - 1 - if result.is_ok() { T::WORDS } else { E::WORDS });
        },
        |reader| {
            let result = if reader.take() { Err(reader.take()) } else { Ok(reader.take()) };
            reader.skip(Self::WORDS - 1 - if result.is_ok() { T::WORDS } else { E::WORDS });
            result
        };
}

// SAFETY: a `Value` is its word.
unsafe impl Flat for Value {
    const WORDS: usize = 1;
    const FINGERPRINT: u64 = fingerprint::of("Value", &[]);
    const HAS_REFERENCES: bool = true;

    #[inline(always)]
    fn put(&self, sink: &mut impl Sink) {
        sink.word(self.word());
    }

    #[inline(always)]
    unsafe fn take(reader: &mut Reader) -> Self {
        // SAFETY: the caller promises that the word is that of a `Value`.
        unsafe { Value::from_word(reader.take()) }
    }
}

// SAFETY: a reference to an object is its address.
unsafe impl<T: Class> Flat for Gc<T> {
    const WORDS: usize = 1;
    const FINGERPRINT: u64 = T::FINGERPRINT;
    const HAS_REFERENCES: bool = true;
    const IS_REFERENCE: bool = true;

    #[inline(always)]
    fn put(&self, sink: &mut impl Sink) {
        sink.word(std::ptr::from_ref::<T>(self) as u64);
    }

    #[inline(always)]
    unsafe fn take(reader: &mut Reader) -> Self {
        // SAFETY: the caller promises that the word is the address of a `T` in the heap.
        unsafe { Gc::at(reader.take::<u64>() as *const T) }
    }
}

// SAFETY: as for `Gc`; `gc` makes sure that the object is in the heap.
unsafe impl<T: Class> Flat for &T {
    const WORDS: usize = 1;
    const FINGERPRINT: u64 = T::FINGERPRINT;
    const HAS_REFERENCES: bool = true;
    const IS_REFERENCE: bool = true;

    #[inline(always)]
    fn put(&self, sink: &mut impl Sink) {
        self.gc().put(sink);
    }

    #[inline(always)]
    unsafe fn take(reader: &mut Reader) -> Self {
        // SAFETY: as for `Gc`.
        unsafe { &*(reader.take::<u64>() as *const T) }
    }
}
