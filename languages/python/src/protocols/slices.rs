//! What an index or a slice selects of a sequence.

use crate::library::integer::compare_numbers;
use crate::objects::sequences::{Slice, position};
use crate::prelude::*;
use std::ops::Range;

/// The `len` positions from `start` on, `step` apart.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: i64,
    pub step: i64,
    pub len: usize,
}

impl Span {
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        (0..self.len).map(move |index| self.at(index))
    }

    pub fn at(self, index: usize) -> usize {
        (self.start + index as i64 * self.step) as usize
    }

    pub fn contiguous(self) -> Option<Range<usize>> {
        (self.step == 1).then(|| self.start as usize..self.start as usize + self.len)
    }

    /// Fills `out` with the bytes of `all` that it selects.
    pub fn gather(self, all: &[u8], out: &mut [u8]) {
        if self.step == -1 && self.len > 0 {
            out.copy_from_slice(&all[self.at(self.len - 1)..=self.at(0)]);
            out.reverse();
        } else {
            out.iter_mut().zip(self.positions()).for_each(|(byte, at)| *byte = all[at]);
        }
    }

    /// The items of `all` that it does not select.
    pub fn others<T: Copy>(self, all: &[T]) -> Vec<T> {
        let mut is_kept = vec![true; all.len()];
        self.positions().for_each(|position| is_kept[position] = false);
        all.iter().zip(is_kept).filter(|item| item.1).map(|item| *item.0).collect()
    }
}

pub enum Selection {
    Item(usize),
    Items(Span),
}

impl Py<'_> {
    /// A bound of a slice. One that is beyond an `i64` is as good as one at its end.
    #[inline(always)]
    pub fn slice_bound(self, bound: Value) -> Raises<Option<i64>> {
        if bound.as_int().is_some() || self.none == bound {
            Ok(bound.as_int())
        } else {
            self.odd_bound(bound)
        }
    }

    fn odd_bound(self, bound: Value) -> Raises<Option<i64>> {
        let Some(int) = self.try_integer(bound)? else {
            raise!(self, TypeError, "slice indices must be integers or have an __index__ method");
        };
        Ok(int.as_int().or(compare_numbers(int, self.int(0)).map(|sign| sign * i64::MAX)))
    }

    /// `len` is asked for last, since a bound's `__index__` may change it.
    #[inline(always)]
    pub fn span(self, [start, stop, step]: [Value; 3], len: impl Fn() -> usize) -> Raises<Span> {
        let step = self.slice_bound(step)?.unwrap_or(1).max(-i64::MAX);
        if step == 0 {
            raise!(self, ValueError, "slice step cannot be zero");
        }
        let (start, stop, len) = (self.slice_bound(start)?, self.slice_bound(stop)?, len() as i64);
        let (low, high) = if step < 0 { (-1, len - 1) } else { (0, len) };
        let clamp = |bound: i64| if bound < 0 { (bound + len).max(low) } else { bound.min(high) };
        let (first, last) = if step < 0 { (high, low) } else { (low, high) };
        let (start, stop) = (start.map_or(first, clamp), stop.map_or(last, clamp));
        let distance = (if step < 0 { start - stop } else { stop - start }).max(0) as usize;
        Ok(Span {
            start,
            step,
            len: if step.abs() == 1 {
                distance
            } else {
                distance.div_ceil(step.unsigned_abs() as usize)
            },
        })
    }

    /// What `key` selects of a `kind` of sequence. `purpose` starts the message for an index out of range.
    #[inline]
    pub fn select(
        self,
        key: Value,
        len: impl Fn() -> usize,
        kind: &str,
        purpose: &str,
    ) -> Raises<Selection> {
        if let Some(slice) = key.downcast::<Slice>() {
            return self.span([slice.start, slice.stop, slice.step], len).map(Selection::Items);
        }
        let Some(index) = self.try_integer(key)? else {
            if kind == "string" {
                raise!(
                    self,
                    TypeError,
                    "string indices must be integers, not '{}'",
                    self.type_name(key)
                );
            }
            raise!(
                self,
                TypeError,
                "{kind} indices must be integers or slices, not {}",
                self.type_name(key)
            );
        };
        let Some(index) = index.as_int() else {
            raise!(self, IndexError, "cannot fit 'int' into an index-sized integer")
        };
        position(index, len())
            .map(Selection::Item)
            .ok_or_else(|| error!(self, IndexError, "{purpose}index out of range"))
    }

    /// The positions between the optional bounds at `index` and after it, as in `list.index`.
    pub fn bounds(self, a: &Args, index: usize, len: usize) -> Raises<Range<usize>> {
        for &bound in a.values.iter().skip(index) {
            self.try_integer(bound)?.ok_or_else(|| {
                error!(
                    self,
                    TypeError, "slice indices must be integers or have an __index__ method"
                )
            })?;
        }
        let bound = |index| a.optional(index).unwrap_or(self.none);
        Ok(self
            .span([bound(index), bound(index + 1), self.none], || len)?
            .contiguous()
            .unwrap_or_default())
    }

    /// How often `sequence * count` repeats its `size` bytes. Nothing if `count` is no integer.
    pub fn repetitions(self, count: Value, size: impl Fn() -> usize) -> Raises<Option<usize>> {
        let Some(count) = self.try_integer(count)? else { return Ok(None) };
        let count = self.to_index(count)?.max(0) as usize;
        self.affordable(count, size()).map(|count| Some(if size() == 0 { 0 } else { count }))
    }

    pub fn slice(self, [start, stop, step]: [Value; 3]) -> Value {
        self.vm
            .alloc(Slice { base: self.base(&crate::types::range::SLICE), start, stop, step })
            .boxed()
    }
}
