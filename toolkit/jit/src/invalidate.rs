//! `Quasi` fields: which of them traces have taken for constants, and what a write to one does.
//!
//! A write starts a new [generation](crate::generation), without any trace or region.
//! Compiled code that is on the stack checks the generation after each call that may have written
//! such a field, and leaves if it has changed.

use crate::Jit;
use crate::generation::Generation;
use crate::params::{MAX_FIELD_INVALIDATIONS, MAX_PLACE_INVALIDATIONS};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use tracewright_ir::Scalar;
use tracewright_ir::jitcode::Access;

/// How a trace reads the generation. Only a call that may write anything writes this place.
pub(crate) const GENERATION: Access =
    Access { scalar: Scalar::U64, offset: 0, stride: 0, place: u32::MAX, barrier: false };

/// How a trace reads whether the VM is interrupted. It is read again after each loop header.
pub(crate) const INTERRUPTED: Access =
    Access { scalar: Scalar::Bool, offset: 0, stride: 0, place: u32::MAX - 1, barrier: false };

#[derive(Default)]
pub(crate) struct Dependencies {
    /// How many generations each field, and each place, has ended.
    by_field: RefCell<FxHashMap<usize, u32>>,
    by_place: RefCell<FxHashMap<u32, u32>>,
}

impl Dependencies {
    /// Says whether a trace may take this field for a constant, and if so notes that one has.
    pub fn watch(&self, generation: &Generation, address: usize, place: u32) -> bool {
        let is_stable = self
            .by_field
            .borrow()
            .get(&address)
            .is_none_or(|&count| count < MAX_FIELD_INVALIDATIONS)
            && self
                .by_place
                .borrow()
                .get(&place)
                .is_none_or(|&count| count < MAX_PLACE_INVALIDATIONS);
        if is_stable {
            generation.watched.borrow_mut().insert(address, place);
        }
        is_stable
    }
}

impl Jit {
    pub(crate) fn field_was_written(&self, address: usize) {
        let dependencies = &self.dependencies;
        let place = self.generations.current().watched.borrow().get(&address).copied();
        let Some(place) = place else { return };
        *dependencies.by_field.borrow_mut().entry(address).or_default() += 1;
        *dependencies.by_place.borrow_mut().entry(place).or_default() += 1;
        self.start_generation();
        self.stats.borrow_mut().invalidations += 1;
    }
}
