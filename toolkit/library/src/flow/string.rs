// Immutable Unicode text.

use tracewright::prelude::*;

#[class]
pub struct Str {
    base: Object,
    /// Valid UTF-8.
    pub utf8: Frozen<u8>,
    /// The number of characters.
    pub characters: usize,
    /// 0 until it is needed.
    known_hash: Cache<u64>,
    /// The last character that was asked for, and its first byte: reading in order takes no search.
    bookmark: Cache<Bookmark>,
}

#[flow]
#[derive(Clone, Copy)]
struct Bookmark {
    character: usize,
    byte: usize,
}

#[flow]
impl Str {
    fn of_utf8(vm: &Allocator, utf8: Frozen<u8>, characters: usize) -> Gc<Str> {
        let start = Bookmark { character: 0, byte: 0 };
        vm.alloc(Str {
            base: Object::NEW,
            utf8,
            characters,
            known_hash: Cache::new(0),
            bookmark: Cache::new(start),
        })
    }

    pub fn hash_code(&self, vm: &Allocator) -> u64 {
        if self.known_hash.get() == 0 {
            self.known_hash.set(vm, self.compute_hash());
        }
        self.known_hash.get()
    }

    pub fn equals(&self, other: Gc<Str>) -> bool {
        self.gc() == other || (self.utf8.len() == other.utf8.len() && self.compare(other) == 0)
    }
}

#[native]
impl Str {
    #[elidable]
    fn compute_hash(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&tracewright::deps::FixedState::default(), &self.utf8[..])
            | 1
    }

    /// -1, 0 or 1, by code points.
    #[elidable]
    pub fn compare(&self, other: Gc<Str>) -> i64 {
        self.utf8[..].cmp(&other.utf8[..]) as i64
    }

    pub fn joined(&self, vm: &Allocator, other: Gc<Str>) -> Gc<Str> {
        Str::of_utf8(
            vm,
            Frozen::concat(vm, &self.utf8, &other.utf8),
            self.characters + other.characters,
        )
    }

    /// The character at `index`, as a string.
    pub fn character(&self, vm: &Allocator, index: usize) -> Option<Gc<Str>> {
        if index >= self.characters {
            return None;
        }
        let starts_character =
            |byte: &usize| self.utf8.get(*byte).is_none_or(|byte| byte & 0xc0 != 0x80);
        let byte = match self.bookmark.get() {
            _ if self.characters == self.utf8.len() => index,
            Bookmark { character, byte } if index >= character => {
                (byte..).filter(starts_character).nth(index - character)?
            }
            Bookmark { character, byte } => {
                (0..=byte).rev().filter(starts_character).nth(character - index)?
            }
        };
        self.bookmark.set(vm, Bookmark { character: index, byte });
        let end = (byte + 1..).find(starts_character)?;
        Some(Str::of_utf8(vm, Frozen::from_slice(vm, &self.utf8[byte..end]), 1))
    }
}

impl Str {
    pub fn from_text(vm: &Allocator, text: &str) -> Gc<Str> {
        Str::of_utf8(
            vm,
            Frozen::from_slice(vm, text.as_bytes()),
            if text.is_ascii() { text.len() } else { text.chars().count() },
        )
    }

    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.utf8).unwrap_or_default()
    }
}
