// Immutable Unicode text.

use tracewright::prelude::*;

/// What the unused end of a string's storage holds. It is in no UTF-8.
const SPARE: u8 = 0xff;
/// A shorter string is joined to another by copying it.
const GROWS_FROM: usize = 128;
/// The index of a string has the first byte of one in so many characters.
const STRIDE: usize = 32;
const ONES: u64 = u64::MAX / 255;

/// UTF-8, in which a language may also put surrogates, encoded like any other code point.
#[class]
pub struct Str {
    base: Object,
    /// The text comes first. Longer strings may share this, and write to its unused end.
    storage: Frozen<u8>,
    /// The number of bytes.
    pub size: usize,
    /// The number of characters.
    pub characters: usize,
    /// 0 until it is needed.
    known_hash: Cache<u64>,
    index: Cache<Option<Frozen<usize>>>,
}

#[flow]
impl Str {
    #[inline(always)]
    fn of_storage(vm: &Allocator, storage: Frozen<u8>, size: usize, characters: usize) -> Gc<Str> {
        vm.alloc(Str {
            base: Object::NEW,
            storage,
            size,
            characters,
            known_hash: Cache::new(0),
            index: Cache::new(None),
        })
    }

    #[inline(always)]
    pub fn is_ascii(&self) -> bool {
        self.size == self.characters
    }

    /// The byte at `offset`, which must be below `size`.
    #[inline(always)]
    pub fn byte(&self, offset: usize) -> u8 {
        self.storage[offset]
    }

    /// It is positive also as an `i64`.
    #[inline(always)]
    pub fn hash_code(&self, vm: &Allocator) -> u64 {
        if self.known_hash.get() == 0 {
            self.known_hash.set(vm, self.compute_hash());
        }
        self.known_hash.get()
    }

    #[inline(always)]
    pub fn equals(&self, other: Gc<Str>) -> bool {
        if self.gc() == other {
            return true;
        }
        self.size == other.size
            && (self.size == 0 || self.byte(0) == other.byte(0))
            && (self.size <= 1 || self.compare(other) == 0)
    }
}

/// What [`Str::hash_code`] is for a string of these bytes.
pub fn hash_bytes(bytes: &[u8]) -> u64 {
    std::hash::BuildHasher::hash_one(&tracewright::deps::FixedState::default(), bytes) >> 2
        | 1 << 62
}

pub fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

#[inline(always)]
pub fn count_characters(utf8: &[u8]) -> usize {
    if utf8.is_ascii() {
        utf8.len()
    } else {
        // Counting in bytes lets the compiler use vectors.
        let count =
            |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(starts_character(byte))).sum::<u8>();
        utf8.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
    }
}

#[native]
impl Str {
    #[elidable]
    fn compute_hash(&self) -> u64 {
        hash_bytes(self.bytes())
    }

    /// -1, 0 or 1, by code points.
    #[elidable]
    pub fn compare(&self, other: Gc<Str>) -> i64 {
        self.bytes().cmp(other.bytes()) as i64
    }

    /// Adding to the result again and again takes linear time.
    pub fn joined(&self, vm: &Allocator, other: Gc<Str>) -> Gc<Str> {
        let (size, characters) = (self.size + other.size, self.characters + other.characters);
        let has_room = size < self.storage.len() && self.storage.get(self.size) == Some(&SPARE);
        let storage = if has_room {
            // SAFETY: these bytes are in the storage. The first is spare, so all are, and no string
            // has them or has lent them.
            unsafe {
                let end = self.storage.address_of_items().add(self.size);
                end.copy_from_nonoverlapping(other.bytes().as_ptr(), other.size);
            }
            self.storage
        } else if self.size < GROWS_FROM.max(other.size) {
            Frozen::concat(vm, self.bytes(), other.bytes())
        } else {
            // A string that is joined to only once wastes a byte, which tells the next join to leave more.
            let spare = if self.storage.len() > self.size { size / 2 } else { 1 };
            Frozen::written(vm, size + spare, |bytes| {
                bytes[..self.size].copy_from_slice(self.bytes());
                bytes[self.size..size].copy_from_slice(other.bytes());
                bytes[size..].fill(SPARE);
            })
        };
        let joined = Str::of_storage(vm, storage, size, characters);
        if let index @ Some(_) = self.index.get() {
            joined.index.set(vm, index);
        }
        joined
    }

    /// The character at `index`, as a string.
    pub fn character(&self, vm: &Allocator, index: usize) -> Option<Gc<Str>> {
        (index < self.characters).then(|| self.part(vm, index..index + 1))
    }
}

impl Str {
    pub fn from_text(vm: &Allocator, text: &str) -> Gc<Str> {
        Str::from_utf8(vm, text.as_bytes())
    }

    /// `utf8` must be whole characters.
    #[inline]
    pub fn from_utf8(vm: &Allocator, utf8: &[u8]) -> Gc<Str> {
        Str::of_storage(vm, Frozen::from_slice(vm, utf8), utf8.len(), count_characters(utf8))
    }

    /// It takes no copy of `utf8`, which must be so many whole characters.
    #[inline]
    pub fn holding(vm: &Allocator, utf8: Frozen<u8>, characters: usize) -> Gc<Str> {
        Str::of_storage(vm, utf8, utf8.len(), characters)
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.storage[..self.size]
    }

    /// Its bytes, which are copied only if its storage has more.
    pub fn frozen(&self, vm: &Allocator) -> Frozen<u8> {
        if self.storage.len() == self.size {
            self.storage
        } else {
            Frozen::from_slice(vm, self.bytes())
        }
    }

    /// It is empty if there is a surrogate.
    pub fn text(&self) -> &str {
        std::str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// The characters in `range`.
    pub fn part(&self, vm: &Allocator, range: std::ops::Range<usize>) -> Gc<Str> {
        let start = self.offset_of(vm, range.start);
        let end = if range.len() < STRIDE && !self.is_ascii() {
            self.skip(start, range.len())
        } else {
            self.offset_of(vm, range.end)
        };
        Str::holding(vm, Frozen::from_slice(vm, &self.bytes()[start..end]), range.len())
    }

    /// Where the character starts that is `count` after the one at `offset`, or else `size`.
    #[inline]
    fn skip(&self, mut offset: usize, mut count: usize) -> usize {
        while let Some(&word) = self.bytes()[offset..].first_chunk() {
            let word = u64::from_le_bytes(word);
            let starts = (!word >> 7 | word >> 6) & ONES;
            // Each byte of this has the number of starts up to it.
            let sums = starts.wrapping_mul(ONES);
            if count < (sums >> 56) as usize {
                let beyond = (sums + (127 - count as u64) * ONES) & ONES << 7;
                return offset + beyond.trailing_zeros() as usize / 8;
            }
            (offset, count) = (offset + 8, count - (sums >> 56) as usize);
        }
        self.starts_from(offset).nth(count).unwrap_or(self.size)
    }

    fn starts_from(&self, offset: usize) -> impl Iterator<Item = usize> {
        (offset..self.size).filter(|&offset| starts_character(self.storage[offset]))
    }

    /// It goes as far as `mark`, or else to the end. One that came from a shorter string is extended.
    fn index(&self, vm: &Allocator, mark: usize) -> Frozen<usize> {
        let known = self.index.get();
        let last = mark.min((self.characters - 1) / STRIDE);
        known.filter(|known| last < known.len()).unwrap_or_else(|| {
            let (&from, before) =
                known.as_deref().unwrap_or(&[0]).split_last().unwrap_or((&0, &[]));
            let next = |&at: &usize| Some(self.skip(at, STRIDE)).filter(|&at| at < self.size);
            let rest: Vec<_> = std::iter::successors(Some(from), next).collect();
            let index = Frozen::concat(vm, before, &rest);
            self.index.set(vm, Some(index));
            index
        })
    }

    /// Where a character starts, or `size` if there is no such character. It takes constant time.
    #[inline]
    pub fn offset_of(&self, vm: &Allocator, character: usize) -> usize {
        if self.is_ascii() || character >= self.characters {
            return if character < self.characters { character } else { self.size };
        }
        // A string that is still growing is mostly read at its end, and would need a new index each time.
        if let behind @ ..STRIDE = self.characters - 1 - character {
            let starts =
                (0..self.size).rev().filter(|&offset| starts_character(self.storage[offset]));
            return starts.take(behind + 1).last().unwrap_or(0);
        }
        let mark = character / STRIDE;
        let start = if mark == 0 { 0 } else { self.index(vm, mark)[mark] };
        self.skip(start, character % STRIDE)
    }

    /// How many characters come before the byte at `offset`.
    #[inline]
    pub fn characters_before(&self, vm: &Allocator, offset: usize) -> usize {
        if self.is_ascii() {
            return offset;
        } else if offset < 4 * STRIDE {
            return count_characters(&self.bytes()[..offset]);
        } else if self.size - offset < 4 * STRIDE {
            return self.characters - count_characters(&self.bytes()[offset..]);
        }
        let index = self.index(vm, usize::MAX);
        // In text that is much the same throughout, a guess saves searching a large index.
        let guess = (offset as f64 / self.size as f64 * index.len() as f64) as usize;
        let near = guess.saturating_sub(4)..index.len().min(guess + 4);
        let is_near =
            index[near.start] <= offset && index.get(near.end).is_none_or(|&end| end > offset);
        let among = if is_near { near } else { 0..index.len() };
        let mark = among.start + index[among].partition_point(|&start| start <= offset) - 1;
        mark * STRIDE + count_characters(&self.bytes()[index[mark]..offset])
    }
}
