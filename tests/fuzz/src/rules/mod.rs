//! Checks the optimiser's integer rules on every small region of a few shapes, for every input.
//!
//! The regions go through the real optimiser and their operations come from the table of [`Prim`]s,
//! so a new rule is covered as soon as it is written. The optimiser has only 64-bit words, so numbers
//! of a few bits are placed in those, in each of the ways that [`Numbers`] has.
//!
//! [`Prim`]: tracewright_ir::Prim

mod arithmetic;
mod templates;

use crate::Cases;
use crate::regions::{Case, Tier, with_checker};
use anyhow::{Context, Result};
use tracewright_ir::jitcode::Interval;

/// A region that is built only if it is wanted.
type Pending = Box<dyn FnOnce() -> Case + Send>;
type Family = Box<dyn Iterator<Item = Pending>>;

/// So many regions share a VM, which never collects.
const BATCH: usize = 100_000;

/// The words that stand for the numbers of a small width, in order.
#[derive(Clone)]
struct Numbers(Vec<i64>);

impl Numbers {
    fn sorted(words: impl Iterator<Item = i64>) -> Numbers {
        let mut words = Vec::from_iter(words);
        words.sort_unstable();
        words.dedup();
        Numbers(words)
    }

    /// Each number as itself.
    fn plain(bits: u32) -> Numbers {
        Numbers::sorted(-1 << (bits - 1)..1 << (bits - 1))
    }

    /// In the top bits, where sums and comparisons behave just as at the small width.
    fn scaled(bits: u32) -> Numbers {
        Numbers::sorted(Numbers::plain(bits).0.into_iter().map(|number| number << (64 - bits)))
    }

    /// Half of them around zero, and half around the point where a signed word wraps.
    fn at_ends(bits: u32) -> Numbers {
        let near = Numbers::plain(bits - 1).0.into_iter();
        Numbers::sorted(near.flat_map(|number| [number, number.wrapping_add(i64::MIN)]))
    }

    /// On either side of the limits of shift counts and of narrow types.
    fn at_widths(bits: u32) -> Numbers {
        let limits =
            [0, 64, 128, 256, -128, 63, 1 << 31, 1 << 32].into_iter().take(1 << (bits - 1));
        Numbers::sorted(limits.flat_map(|limit| [limit - 1, limit]))
    }

    /// Every interval whose ends are among them. Those of one number are constants to the optimiser.
    fn intervals(&self) -> Vec<Interval> {
        let from =
            |at: usize| self.0[at..].iter().map(move |&max| Interval { min: self.0[at], max });
        (0..self.0.len()).flat_map(from).collect()
    }

    fn within(&self, range: Interval) -> Vec<i64> {
        self.0.iter().copied().filter(|word| (range.min..=range.max).contains(word)).collect()
    }
}

/// All the regions of a long run.
fn at_full_width() -> impl Iterator<Item = Pending> {
    let placings = [Numbers::plain, Numbers::scaled, Numbers::at_ends, Numbers::at_widths];
    let single = placings.into_iter().flat_map(|place| arithmetic::single(&place(4)));
    let offsets = placings.into_iter().flat_map(|place| arithmetic::offsets(&place(3), &place(3)));
    let pairs =
        [Numbers::at_ends(3), Numbers::at_widths(3)].map(|all| arithmetic::pairs(&all, &all));
    let checks = templates::range_checks(&Numbers::at_ends(3));
    let templates = checks.chain(templates::counting_loops(1)).chain(templates::boxed_numbers());
    single.chain(offsets).chain(pairs.into_iter().flatten()).chain(templates)
}

/// Gives the number of regions and of runs.
fn check(regions: impl Iterator<Item = (u64, Pending)>) -> Result<(u64, u64)> {
    let (mut regions, mut totals) = (regions.peekable(), (0, 0));
    while regions.peek().is_some() {
        let batch = Vec::from_iter(regions.by_ref().take(BATCH));
        totals.0 += batch.len() as u64;
        totals.1 += with_checker(false, |checker| {
            for (number, build) in batch {
                let case = build();
                checker
                    .check(&case, Tier::Optimised)
                    .with_context(|| format!("--seed {number}"))?;
            }
            Ok(checker.tally.runs)
        })?;
    }
    Ok(totals)
}

pub fn run(cases: Cases) -> Result<String> {
    let (regions, runs) = check(cases.seeds().zip(at_full_width().skip(cases.seed as usize)))?;
    Ok(format!("{regions} regions, {runs} runs"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_all(regions: impl Iterator<Item = Pending>) {
        let (regions, runs) = check((0..).zip(regions)).unwrap_or_else(|error| panic!("{error:?}"));
        assert!(regions > 0 && runs > regions, "{regions} regions ran only {runs} times");
    }

    #[test]
    fn each_operation_is_right_on_all_ranges() {
        check_all(arithmetic::single(&Numbers::at_ends(3)));
    }

    #[test]
    fn shifts_and_conversions_are_right_at_their_limits() {
        check_all(arithmetic::single(&Numbers(vec![-129, 0, 63, 64, 255])));
    }

    #[test]
    fn each_operation_is_right_on_sums() {
        let numbers = Numbers(vec![i64::MIN, -1, 0, 1, i64::MAX]);
        check_all(arithmetic::offsets(&numbers, &Numbers(vec![-1, 0, 1, i64::MAX])));
    }

    #[test]
    fn each_pair_of_operations_is_right() {
        let numbers = Numbers(vec![i64::MIN, -1, 0, 1, 300, i64::MAX]);
        check_all(arithmetic::pairs(&numbers, &Numbers(vec![1])));
    }

    #[test]
    fn merged_checks_skipped_loops_and_boxed_numbers_are_right() {
        check_all(templates::range_checks(&Numbers(vec![i64::MIN, -1, 0, 1, 2, i64::MAX])));
        check_all(templates::counting_loops(128));
        check_all(templates::boxed_numbers());
    }
}
