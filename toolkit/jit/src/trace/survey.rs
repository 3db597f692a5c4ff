//! Chooses the nodes of a region.
//!
//! A region takes in all that it can reach, but ends at the entries that have code of their own,
//! unless compiled code often jumps to them. It can end only at a merge point that is not inlined.

use super::{Origin, TraceGraph};
use crate::params::MAX_REGION;
use crate::region::Entries;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use tracewright_ir::graph::BlockId;

#[derive(Default)]
pub(crate) struct Survey {
    /// Its nodes, each with the number of jumps to it.
    pub(super) ways_in: FxHashMap<BlockId, usize>,
    /// The entries in it that have code of their own.
    pub absorbed: Vec<u32>,
    /// In unoptimised instructions.
    pub size: usize,
}

impl TraceGraph {
    /// An entry with code is taken in if it has had `hot` jumps.
    pub fn survey(&self, origin: Origin, hot: u64, entries: &Entries) -> Survey {
        let (mut survey, first) = (Survey::default(), self.first_block(origin));
        let (root, mut queue) = match origin {
            Origin::Node(_) => (Some(first), VecDeque::from([first])),
            Origin::Bridge(..) => (None, self.targets(first).into()),
        };
        let compiled = |block: BlockId| {
            let entry = self.nodes[&block].entry.filter(|_| Some(block) != root);
            entry.map(|entry| &entries[entry]).filter(|entry| entry.has_or_awaits_code())
        };
        while let Some(block) = queue.pop_front() {
            if let Some(ways) = survey.ways_in.get_mut(&block) {
                *ways += 1;
                continue;
            }
            let node = &self.nodes[&block];
            match compiled(block) {
                Some(entry) if entry.link.jumps.get() < hot || survey.size > MAX_REGION => continue,
                Some(entry) => survey.absorbed.push(entry.id),
                None if node.entry.is_some() && survey.size > 2 * MAX_REGION => continue,
                None => {}
            }
            survey.ways_in.insert(block, 1);
            survey.size += node.size;
            // Entries with code come last, so a region that runs out of room tends to end at them.
            for &next in &node.successors {
                if compiled(next).is_some() {
                    queue.push_back(next)
                } else {
                    queue.push_front(next)
                }
            }
        }
        survey
    }
}
