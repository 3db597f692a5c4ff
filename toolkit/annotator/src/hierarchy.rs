//! Numbers the classes so that each one's descendants follow it. A class test is a range test.

use index_vec::{IndexVec, index_vec};
use std::ops::Range;
use tracewright_ir::{DefId, Program};

/// The class ids of a program. No class has the id 0.
#[derive(Debug)]
pub struct Hierarchy {
    ranges: IndexVec<DefId, Range<u32>>,
    by_id: Vec<DefId>,
}

impl Hierarchy {
    /// Numbers the classes of a verified program.
    pub fn of(program: &Program) -> Hierarchy {
        let classes = program.defs.indices().filter(|&def| program.defs[def].is_class());
        let mut by_id: Vec<_> = classes.collect();
        by_id.sort_by_cached_key(|&class| {
            let mut path: Vec<_> = program.ancestors(class).collect();
            path.reverse();
            path
        });
        let mut ranges = index_vec![0..0; program.defs.len()];
        for (&class, id) in by_id.iter().zip(1..) {
            ranges[class].start = id;
            program.ancestors(class).for_each(|ancestor| ranges[ancestor].end = id + 1);
        }
        Hierarchy { ranges, by_id }
    }

    /// The number of classes.
    pub fn class_count(&self) -> usize {
        self.by_id.len()
    }

    /// The id in the header of an instance of exactly `class`.
    pub fn id(&self, class: DefId) -> u32 {
        self.ranges[class].start
    }

    /// The ids of `class` and its descendants.
    pub fn ids(&self, class: DefId) -> Range<u32> {
        self.ranges[class].clone()
    }

    /// `class` and its descendants, in the order of their ids.
    pub fn family(&self, class: DefId) -> &[DefId] {
        let ids = self.ids(class);
        &self.by_id[ids.start.saturating_sub(1) as usize..ids.end.saturating_sub(1) as usize]
    }

    /// Whether `class` is `ancestor` or descends from it.
    pub fn is_subclass(&self, class: DefId, ancestor: DefId) -> bool {
        self.ranges[ancestor].contains(&self.id(class))
    }
}
