//! The items of an array, as unsigned integers of their width. So a trace reads one with one load.

use crate::prelude::*;
use crate::protocols::slices::Span;
use std::ops::Range;

#[flow]
#[derive(Clone, Copy)]
pub struct Wide {
    low: u64,
    high: u64,
}

#[flow]
#[derive(Clone, Copy)]
pub enum Storage {
    Of1(Array<u8>),
    Of2(Array<u16>),
    Of4(Array<u32>),
    Of8(Array<u64>),
    Of16(Array<Wide>),
}

trait Unit: Flat + Copy + 'static {
    fn from_bits(bits: u128) -> Self;
    fn bits(self) -> u128;
    fn wrap(items: Array<Self>) -> Storage;
    /// Its items, which are of this width.
    fn among(storage: Storage) -> Array<Self>;
}

macro_rules! unit {
    ($unit:ty, $variant:ident, $narrow:expr, $widen:expr) => {
        impl Unit for $unit {
            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                $narrow(bits)
            }

            #[inline(always)]
            fn bits(self) -> u128 {
                $widen(self)
            }

            fn wrap(items: Array<Self>) -> Storage {
                Storage::$variant(items)
            }

            fn among(storage: Storage) -> Array<Self> {
                let Storage::$variant(items) = storage else { unreachable!("the widths differ") };
                items
            }
        }
    };
}

unit!(u8, Of1, |bits| bits as u8, u128::from);
unit!(u16, Of2, |bits| bits as u16, u128::from);
unit!(u32, Of4, |bits| bits as u32, u128::from);
unit!(u64, Of8, |bits| bits as u64, u128::from);
unit!(Wide, Of16, |bits| Wide { low: bits as u64, high: (bits >> 64) as u64 }, |wide: Wide| {
    u128::from(wide.high) << 64 | u128::from(wide.low)
});

/// Compiles `$body` for each width.
macro_rules! with_items {
    ($storage:expr, |$items:ident| $body:expr) => {
        match $storage {
            Storage::Of1($items) => $body,
            Storage::Of2($items) => $body,
            Storage::Of4($items) => $body,
            Storage::Of8($items) => $body,
            Storage::Of16($items) => $body,
        }
    };
}

fn encode<T: Unit>(vm: &Allocator, items: Array<T>, range: Range<usize>) -> Frozen<u8> {
    Frozen::written(vm, range.len() * size_of::<T>(), |bytes| {
        items.read(range, |items| {
            for (place, item) in bytes.chunks_exact_mut(size_of::<T>()).zip(items) {
                place.copy_from_slice(&item.bits().to_le_bytes()[..size_of::<T>()]);
            }
        })
    })
}

fn decode<T: Unit>(vm: &Allocator, bytes: &[u8]) -> Array<T> {
    Array::from_fn(vm, bytes.len() / size_of::<T>(), T::from_bits(0), |index| {
        let mut wide = [0; 16];
        wide[..size_of::<T>()].copy_from_slice(&bytes[index * size_of::<T>()..][..size_of::<T>()]);
        T::from_bits(u128::from_le_bytes(wide))
    })
}

impl Storage {
    pub fn from_bytes(vm: &Allocator, width: usize, bytes: &[u8]) -> Storage {
        match width {
            1 => Storage::Of1(Array::from_slice(vm, bytes)),
            2 => Storage::Of2(decode(vm, bytes)),
            4 => Storage::Of4(decode(vm, bytes)),
            8 => Storage::Of8(decode(vm, bytes)),
            _ => Storage::Of16(decode(vm, bytes)),
        }
    }

    pub fn to_bytes(self, vm: &Allocator, range: Range<usize>) -> Frozen<u8> {
        with_items!(self, |items| encode(vm, items, range))
    }

    pub fn capacity(self) -> usize {
        with_items!(self, |items| items.len())
    }

    #[inline(always)]
    pub fn bits_at(self, index: usize) -> u128 {
        with_items!(self, |items| items.get(index).bits())
    }

    #[inline(always)]
    pub fn store(self, vm: &Vm, index: usize, bits: u128) {
        with_items!(self, |items| items.set(vm, index, Unit::from_bits(bits)))
    }

    pub fn with_capacity(self, vm: &Allocator, capacity: usize) -> Storage {
        with_items!(self, |items| Unit::wrap(items.resized(vm, capacity, Unit::from_bits(0))))
    }

    /// `source` is of the same width, and may be this storage.
    pub fn copy_in(self, vm: &Vm, start: usize, source: Storage, range: Range<usize>) {
        with_items!(self, |items| items.copy_from(vm, start, Unit::among(source), range))
    }

    pub fn selected(self, vm: &Allocator, span: Span) -> Storage {
        with_items!(self, |items| Unit::wrap(match span.contiguous() {
            Some(range) => items.copy_part(vm, range),
            None => Array::from_fn(vm, span.len, Unit::from_bits(0), |at| items.get(span.at(at))),
        }))
    }

    pub fn reverse_first(self, vm: &Vm, len: usize) {
        with_items!(self, |items| items.reverse(vm, 0..len))
    }
}
