//! The half of a header that tells the collector where an object's references are.
//!
//! ```text
//! bit 0        the object is an activation's registers
//! bit 1 to 30  this word may be a reference
//! bit 31       so may word 31 and all that follow
//! ```
//!
//! A struct or enum that holds a reference counts as references throughout. The collector ignores a
//! word that points at no object.

use super::ITEMS_OFFSET;
use std::ops::Range;

/// Which words of an object the collector looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct References(pub u32);

impl References {
    /// No word.
    pub const NONE: References = References(0);

    /// These, and the `size` bytes at `offset` if they have references.
    #[must_use]
    pub const fn with_field(self, offset: usize, size: usize, has_references: bool) -> References {
        let (mut bits, mut word) = (self.0, offset / 8);
        while has_references && word * 8 < offset + size {
            bits |= 1 << if word < 31 { word } else { 31 };
            word += 1;
        }
        References(bits)
    }

    /// Those of an array.
    pub const fn of_array(has_references: bool, are_registers: bool) -> References {
        References(if has_references { !0 << (ITEMS_OFFSET / 8) | are_registers as u32 } else { 0 })
    }

    /// Whether they are those of registers, which are written without a barrier.
    pub fn are_registers(self) -> bool {
        self.0 & 1 != 0
    }

    /// Calls `visit` with each of `words` that may be a reference.
    #[inline(always)]
    pub fn for_each(self, words: Range<usize>, mut visit: impl FnMut(usize)) {
        let below = |word: usize| (1_u32 << word.min(31)) - 1;
        let mut bits = self.0 & !1 & below(words.end) & !below(words.start);
        while bits != 0 {
            visit(bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
        if self.0 >> 31 != 0 {
            (words.start.max(31)..words.end).for_each(visit);
        }
    }
}
