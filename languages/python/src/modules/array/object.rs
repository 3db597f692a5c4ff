//! An array, and how values become its items.

use super::storage::Storage;
use crate::interpreter::operators::as_real;
use crate::modules::packing::layout::{bits_of, float_of, wide_integer};
use crate::objects::sequences::position;
use crate::prelude::*;
use std::ops::Range;

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    Complex,
    Character,
}

/// A type code, the kind of its items, and their width in bytes.
pub type Code = (&'static str, Kind, usize);

pub static CODES: [Code; 17] = [
    ("b", Kind::Signed, 1),
    ("B", Kind::Unsigned, 1),
    ("u", Kind::Character, 4),
    ("w", Kind::Character, 4),
    ("h", Kind::Signed, 2),
    ("H", Kind::Unsigned, 2),
    ("i", Kind::Signed, 4),
    ("I", Kind::Unsigned, 4),
    ("l", Kind::Signed, 8),
    ("L", Kind::Unsigned, 8),
    ("q", Kind::Signed, 8),
    ("Q", Kind::Unsigned, 8),
    ("e", Kind::Float, 2),
    ("f", Kind::Float, 4),
    ("d", Kind::Float, 8),
    ("Zf", Kind::Complex, 8),
    ("Zd", Kind::Complex, 16),
];

#[class]
pub struct TypedArray {
    base: Obj,
    pub kind: Kind,
    pub width: usize,
    pub used: Field<usize>,
    pub storage: Field<Storage>,
    /// How many memory views there are of it that have not been released.
    pub views: Field<usize>,
    #[native]
    pub code: &'static str,
}

#[native]
#[elidable]
fn from_single(bits: u32) -> f64 {
    f32::from_bits(bits).into()
}

#[native]
#[elidable]
fn to_single(float: f64) -> u32 {
    (float as f32).to_bits()
}

/// These give nothing for a rare kind of item or an error, which are for the methods.
#[flow]
impl TypedArray {
    #[inline(always)]
    pub fn quick_item(&self, vm: &Vm, index: i64) -> Option<Value> {
        let at = position(index, self.used.get())?;
        let int = match (self.kind, self.storage.get()) {
            (Kind::Float, Storage::Of8(items)) => {
                return Some(Value::from_float(f64::from_bits(items.get(at))));
            }
            (Kind::Float, Storage::Of4(items)) => {
                return Some(Value::from_float(from_single(items.get(at))));
            }
            (Kind::Signed, Storage::Of1(items)) => items.get(at) as i8 as i64,
            (Kind::Signed, Storage::Of2(items)) => items.get(at) as i16 as i64,
            (Kind::Signed, Storage::Of4(items)) => items.get(at) as i32 as i64,
            (Kind::Signed, Storage::Of8(items)) => items.get(at) as i64,
            (Kind::Unsigned, Storage::Of1(items)) => items.get(at) as i64,
            (Kind::Unsigned, Storage::Of2(items)) => items.get(at) as i64,
            (Kind::Unsigned, Storage::Of4(items)) => items.get(at) as i64,
            (Kind::Unsigned, Storage::Of8(items)) => {
                Some(items.get(at) as i64).filter(|int| *int >= 0)?
            }
            _ => return None,
        };
        Some(Value::from_int(vm, int))
    }

    /// `at` is within its storage.
    #[inline(always)]
    pub fn quickly_put(&self, vm: &Vm, at: usize, value: Value) -> Option<()> {
        let signed =
            |bits: u32| value.as_int().filter(|int| *int << (64 - bits) >> (64 - bits) == *int);
        let unsigned = |bits: u32| value.as_int().filter(|int| *int >> bits == 0);
        match (self.kind, self.storage.get()) {
            (Kind::Float, Storage::Of8(items)) => items.set(vm, at, as_real(value)?.to_bits()),
            (Kind::Float, Storage::Of4(items)) => items.set(vm, at, to_single(as_real(value)?)),
            (Kind::Signed, Storage::Of1(items)) => items.set(vm, at, signed(8)? as u8),
            (Kind::Signed, Storage::Of2(items)) => items.set(vm, at, signed(16)? as u16),
            (Kind::Signed, Storage::Of4(items)) => items.set(vm, at, signed(32)? as u32),
            (Kind::Signed, Storage::Of8(items)) => items.set(vm, at, value.as_int()? as u64),
            (Kind::Unsigned, Storage::Of1(items)) => items.set(vm, at, unsigned(8)? as u8),
            (Kind::Unsigned, Storage::Of2(items)) => items.set(vm, at, unsigned(16)? as u16),
            (Kind::Unsigned, Storage::Of4(items)) => items.set(vm, at, unsigned(32)? as u32),
            (Kind::Unsigned, Storage::Of8(items)) => items.set(vm, at, unsigned(63)? as u64),
            _ => return None,
        }
        Some(())
    }
}

impl TypedArray {
    pub fn new(py: Py, (code, kind, width): Code, storage: Storage) -> Gc<TypedArray> {
        py.vm.alloc(TypedArray {
            base: py.base(&super::ARRAY),
            kind,
            width,
            used: Field::new(storage.capacity()),
            storage: Field::new(storage),
            views: Field::new(0),
            code,
        })
    }

    pub fn like(&self, py: Py, storage: Storage) -> Gc<TypedArray> {
        TypedArray::new(py, (self.code, self.kind, self.width), storage)
    }

    pub fn size(&self) -> usize {
        self.used.get()
    }

    #[inline]
    pub fn item(&self, py: Py, index: usize) -> Raises<Option<Value>> {
        match self.quick_item(py.vm, index as i64) {
            None if index < self.size() => self.rare_item(py, index).map(Some),
            item => Ok(item),
        }
    }

    fn rare_item(&self, py: Py, index: usize) -> Outcome {
        let (bits, part) = (self.storage.get().bits_at(index), self.width / 2);
        Ok(match self.kind {
            Kind::Float => float_of(self.width, bits as u64).boxed(),
            Kind::Complex => py.complex((
                float_of(part, bits as u64),
                float_of(part, (bits >> (8 * part)) as u64),
            )),
            Kind::Character => py.call_in("builtins", "chr", &[py.int(bits as i64)])?,
            _ => py.big(bits),
        })
    }

    /// The bits of the item that `value` becomes.
    pub fn converted(&self, py: Py, value: Value) -> Raises<u128> {
        match self.kind {
            // As in CPython, it is rounded to 32 bits first.
            Kind::Float if self.width == 2 => {
                let float = f64::from(py.to_float(value)? as f32);
                if float.is_finite() && float_of(2, bits_of(2, float)).is_infinite() {
                    raise!(py, OverflowError, "float too large to pack with e format");
                }
                Ok(bits_of(2, float).into())
            }
            Kind::Float => Ok(bits_of(self.width, py.to_float(value)?).into()),
            Kind::Complex => {
                let (real, imag) = match py.try_complex(value)? {
                    Some(parts) => parts,
                    None => (py.to_float(value)?, None),
                };
                let part = |float| u128::from(bits_of(self.width / 2, float));
                Ok(part(real) | part(imag.unwrap_or(0.0)) << (4 * self.width))
            }
            Kind::Character => {
                let found = match py.view::<Str>(value).map(|text| text.characters) {
                    Some(1) => {
                        return Ok(py.to_index(py.call_in("builtins", "ord", &[value])?)? as u128);
                    }
                    Some(len) => format!("a string of length {len}"),
                    None => py.type_name(value),
                };
                raise!(py, TypeError, "array item must be a unicode character, not {found}")
            }
            _ => {
                let (int, span) = (wide_integer(py.to_integer(value)?), 1 << (8 * self.width));
                let range = if self.kind == Kind::Signed { -span / 2..span / 2 } else { 0..span };
                if range.contains(&int) { Ok(int as u128) } else { Err(self.overflow(py, int < 0)) }
            }
        }
    }

    fn overflow(&self, py: Py, is_negative: bool) -> Raised {
        let complaint = |text: &str| error!(py, OverflowError, "{text}");
        let name = match (self.code, is_negative) {
            ("I" | "L", true) => return complaint("can't convert negative value to unsigned int"),
            ("Q", true) => return complaint("can't convert negative int to unsigned"),
            ("l", _) => return complaint("Python int too large to convert to C long"),
            ("L", _) => return complaint("Python int too large to convert to C unsigned long"),
            ("q" | "Q", _) => return complaint("int too big to convert"),
            ("b", _) => "signed char",
            ("B", _) => "unsigned byte integer",
            ("h", _) => "signed short integer",
            ("H", _) => "unsigned short",
            ("i", _) => "signed integer",
            _ => "unsigned int",
        };
        let side = if is_negative { "less than minimum" } else { "greater than maximum" };
        error!(py, OverflowError, "{name} is {side}")
    }

    /// Makes `range` be `len` items long. What those hold is for the caller to set.
    pub fn reshape(&self, py: Py, range: Range<usize>, len: usize) -> Raises<()> {
        let old = self.size();
        let new = py.affordable(old - range.len() + len, self.width)?;
        if new == old {
            return Ok(());
        } else if self.views.get() > 0 {
            // Views that nothing refers to any more do not count.
            py.collect_garbage();
            if self.views.get() > 0 || self.size() != old {
                raise!(py, BufferError, "cannot resize an array that is exporting buffers");
            }
        }
        let mut storage = self.storage.get();
        if new > storage.capacity() {
            storage = storage.with_capacity(py.vm, new.max(old + old / 2 + 8));
        }
        if range.end < old {
            storage.copy_in(py.vm, range.start + len, storage, range.end..old);
        }
        if new * 4 + 64 < storage.capacity() && new < old {
            storage = storage.with_capacity(py.vm, new * 2);
        }
        self.storage.set(py.vm, storage);
        Ok(self.used.set(py.vm, new))
    }

    /// Replaces `range` with the first `len` items of `source`.
    pub fn splice(&self, py: Py, range: Range<usize>, source: Storage, len: usize) -> Raises<()> {
        self.reshape(py, range.clone(), len)?;
        Ok(self.storage.get().copy_in(py.vm, range.start, source, 0..len))
    }

    /// An index beyond the end is the end.
    pub fn insert(&self, py: Py, index: usize, value: Value) -> Raises<()> {
        let bits = self.converted(py, value)?;
        let at = index.min(self.size());
        self.reshape(py, at..at, 1)?;
        Ok(self.storage.get().store(py.vm, at, bits))
    }

    #[inline]
    pub fn append(&self, py: Py, value: Value) -> Raises<()> {
        let used = self.size();
        let has_room = used < self.storage.get().capacity() && self.views.get() == 0;
        if has_room && self.quickly_put(py.vm, used, value).is_some() {
            return Ok(self.used.set(py.vm, used + 1));
        }
        self.insert(py, usize::MAX, value)
    }

    pub fn byte(&self, at: usize) -> u8 {
        let (index, shift) = (at >> self.width.ilog2(), 8 * (at & (self.width - 1)));
        if index < self.size() { (self.storage.get().bits_at(index) >> shift) as u8 } else { 0 }
    }

    pub fn set_byte(&self, vm: &Vm, at: usize, byte: u8) {
        let (index, shift) = (at >> self.width.ilog2(), 8 * (at & (self.width - 1)));
        if index < self.size() {
            let others = self.storage.get().bits_at(index) & !(0xff << shift);
            self.storage.get().store(vm, index, others | u128::from(byte) << shift);
        }
    }

    pub fn contents(&self, vm: &Allocator) -> Frozen<u8> {
        self.storage.get().to_bytes(vm, 0..self.size())
    }
}
