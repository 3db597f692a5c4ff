//! The heap verifier, which `--gc-stress` runs between marking and freeing. For each marked object:
//!
//! - its header is that of a class of the program, or of an array whose items fit its cell;
//! - no reference is to a free cell, or into the middle of an object;
//! - no reference is to an object that is about to be freed, as it is after a missed write barrier.
//!
//! A word inside a struct or an enum may be padding, and so a stale address. Such a word is only held to the last
//! rule, and only if it was not astray at the collection before. Registers keep stale words, and are left out.

use super::blocks::{Blocks, Slot};
use super::collect::references;
use super::{Heap, stack};
use crate::{Fault, Program};
use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use tracewright_ir::jitcode::{Access, ClassLayouts, Image, References, value};

/// So many collections are verified at the start, and then two in a row of every so many.
const PERIOD: u64 = 16;

pub(super) struct Verifier {
    classes: Vec<ClassLayouts>,
    /// The last collection that was verified, and the addresses of the words that were then astray.
    strays: RefCell<(u64, HashSet<usize>)>,
}

fn word(object: Slot, index: usize) -> usize {
    assert!(index < object.size / 8);
    // SAFETY: the word is inside the object's cell.
    unsafe { stack::read(object.start + index * 8) }
}

/// Arrays and wide integers have the class 0.
fn class(object: Slot) -> u32 {
    (word(object, 0) >> (Access::CLASS.offset * 8)) as u32
}

fn damaged(object: Slot, what: String) -> Fault {
    Fault::new(format!(
        "the heap is damaged: the object of class {} at {:#x} {what}",
        class(object),
        object.start
    ))
}

impl Verifier {
    pub fn new(program: &Program) -> Result<Verifier, Fault> {
        let classes = Image::decode_classes(program.image)
            .map_err(|error| Fault::new(format!("the jitcodes are damaged: {error}")))?;
        Ok(Verifier { classes, strays: RefCell::default() })
    }

    /// Says which words of `object` are certainly references, unless its header is bad. The first bit is
    /// about word 0, and the last about all words from there on.
    fn certain_words(&self, object: Slot) -> Option<u32> {
        let header = references(object);
        let Some(id) = class(object).checked_sub(1) else {
            let fits = |stride: usize| {
                let bytes = word(object, 1).saturating_mul(stride);
                bytes < object.size && Heap::array_size(bytes) <= object.size
            };
            let is_array = header == References::of_array(true, header.are_registers()) && fits(8);
            // Cells are close enough in size that items of one word never have room for two.
            let certain = if header.are_registers() || fits(16) { 0 } else { header.0 };
            return (header == References::NONE || is_array).then_some(certain);
        };
        // Bare jitcode, which tests run in a program without classes, makes up its own.
        if self.classes.is_empty() {
            return Some(0);
        }
        let ClassLayouts { is_generic, layouts } = self.classes.get(id as usize)?;
        let matching = layouts.iter().filter(|layout| layout.0 == header.0);
        let certain = matching.map(|layout| layout.1 & u32::MAX >> 1).reduce(|a, b| a & b);
        certain.or((*is_generic || layouts.is_empty()).then_some(0))
    }

    /// `collection` counts from 1.
    pub fn verify(
        &self,
        blocks: &Blocks,
        heap: Range<usize>,
        collection: u64,
    ) -> Result<(), Fault> {
        if collection > PERIOD && !matches!(collection % PERIOD, 3 | 4) {
            return Ok(());
        }
        let ((previous, earlier), mut strays) = (self.strays.take(), HashSet::new());
        let was_sound = |address| previous + 1 == collection && !earlier.contains(&address);
        for object in blocks.objects() {
            let bad_header =
                || damaged(object, format!("has the bad header {:#x}", word(object, 0)));
            let certain = self.certain_words(object).ok_or_else(bad_header)?;
            let words = if references(object).are_registers() { 0 } else { object.size / 8 };
            let mut flaw = None;
            references(object).for_each(0..words, |index| {
                let target = value::address(word(object, index) as u64) as usize;
                let (address, is_certain) =
                    (object.start + index * 8, certain >> index.min(31) & 1 != 0);
                let is_start = || blocks.locate(target).is_some_and(|cell| cell.start == target);
                let what = match blocks.marked(target) {
                    Some(cell) if cell.start == target || !is_certain => return,
                    Some(_) => "points into the middle of an object",
                    None if !heap.contains(&target) => return,
                    None if blocks.holds(target)
                        && (is_certain || was_sound(address) && is_start()) =>
                    {
                        "was written without a write barrier"
                    }
                    None if is_certain => "refers to a freed object",
                    None => {
                        strays.insert(address);
                        return;
                    }
                };
                flaw = Some(damaged(object, format!("has a word, number {index}, that {what}")));
            });
            flaw.map_or(Ok(()), Err)?;
        }
        self.strays.replace((collection, strays));
        Ok(())
    }
}
