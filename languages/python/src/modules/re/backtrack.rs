//! Running a program on a text. Its stacks are in the heap, and it can be interrupted.

use super::program::{Program, Step};
use super::sets::{Category, Set};
use super::subject::range_of;
use super::syntax::{Anchor, Folding, Greed, Times};
use crate::library::string::starts_character;
use crate::prelude::{Py, Raises};
use crate::types::exceptions::MemoryError;
use crate::types::unicode;

/// What a register holds before it is set.
pub const UNSET: usize = usize::MAX;
const WORK_BETWEEN_PAUSES: usize = 1 << 16;
const MAX_STACK: usize = 1 << 26;

/// Where to go on after a failure.
struct Choice {
    step: usize,
    at: usize,
    /// If the step is a run to be resumed: its shortest end, or its count if it is lazy.
    run: usize,
    trail: usize,
}

#[derive(Default)]
pub struct Memory {
    pub registers: Vec<usize>,
    choices: Vec<Choice>,
    /// Registers, and what they held before.
    trail: Vec<(usize, usize)>,
    work: usize,
}

impl Memory {
    pub fn is_small(&self) -> bool {
        self.choices.capacity() + self.trail.capacity() < 1 << 14
    }

    #[inline(always)]
    fn set(&mut self, register: usize, value: usize) {
        let old = std::mem::replace(&mut self.registers[register], value);
        self.trail.push((register, old));
    }

    #[inline(always)]
    fn choose(&mut self, step: usize, at: usize, run: usize) {
        self.choices.push(Choice { step, at, run, trail: self.trail.len() });
    }

    #[inline(always)]
    fn undo(&mut self, len: usize) {
        while self.trail.len() > len
            && let Some((register, old)) = self.trail.pop()
        {
            self.registers[register] = old;
        }
    }

    pub fn reset(&mut self, program: &Program) {
        self.registers.clear();
        self.registers.resize(program.registers, UNSET);
        self.choices.clear();
        self.trail.clear();
    }

    fn group(&self, group: usize) -> Option<std::ops::Range<usize>> {
        range_of(&self.registers, group)
    }

    #[inline(always)]
    fn spend(&mut self, py: Py) -> Raises<()> {
        self.work += 1;
        if self.work < WORK_BETWEEN_PAUSES {
            return Ok(());
        } else if self.choices.len().max(self.trail.len()) > MAX_STACK {
            return Err(py.exception(&MemoryError, &[]));
        }
        self.work = 0;
        py.pause()
    }
}

pub struct Backtracker<'a> {
    pub program: &'a Program,
    pub text: &'a [u8],
    /// Whether a character may have several bytes.
    pub is_wide: bool,
    /// No match may end before this.
    pub least_end: usize,
}

impl Backtracker<'_> {
    /// Finds the first match from `from` on. The memory must have been reset.
    pub fn search(&self, py: Py, memory: &mut Memory, from: usize) -> Raises<bool> {
        if matches!(self.program.steps[0], Step::Anchor(Anchor::Start)) {
            return self.attempt(py, memory, from);
        }
        for at in from..=self.text.len() {
            if self.program.start.admits(self.text, at)
                && (!self.is_wide || self.text.get(at).is_none_or(|&byte| starts_character(byte)))
                && self.attempt(py, memory, at)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks for a match that starts at `start`.
    pub fn attempt(&self, py: Py, memory: &mut Memory, start: usize) -> Raises<bool> {
        let (text, steps) = (self.text, &self.program.steps[..]);
        let (mut step, mut at) = (0, start);
        loop {
            let current = step;
            step += 1;
            let reached = match &steps[current] {
                Step::Byte(byte) => (text.get(at) == Some(byte)).then_some(at + 1),
                Step::Set(set) => self.past(set, at),
                Step::Run { set, times, .. } => self.run(memory, current, set, *times, at),
                Step::Anchor(anchor) => self.holds(*anchor, at).then_some(at),
                Step::Back(count) => {
                    (0..*count).try_fold(at, |at, _| (at > 0).then(|| self.before(at)))
                }
                Step::Reference(group, folding) => {
                    memory.group(*group).and_then(|range| self.repeats(&text[range], *folding, at))
                }
                Step::Fail => None,
                Step::Done if at < self.least_end => None,
                Step::Done => {
                    memory.registers[..2].copy_from_slice(&[start, at]);
                    return Ok(true);
                }
                Step::Open(group) => {
                    memory.set(2 * group, at);
                    continue;
                }
                Step::Close(group) => {
                    memory.set(2 * group + 1, at);
                    memory.set(self.program.last_group_register(), *group);
                    continue;
                }
                Step::Fork { other, first, second } => {
                    if !first.admits(text, at) {
                        step = *other;
                    } else if second.admits(text, at) {
                        memory.choose(*other, at, UNSET);
                    }
                    continue;
                }
                Step::Jump(to) => {
                    step = *to;
                    continue;
                }
                Step::Enter(register) => {
                    memory.set(*register, 0);
                    memory.set(register + 1, UNSET);
                    continue;
                }
                Step::Loop { register, times, exit, again, then } => {
                    memory.spend(py)?;
                    let count = memory.registers[*register];
                    if count < times.least {
                        continue;
                    }
                    // A round that took nothing counts, but is the last.
                    if count >= times.most
                        || memory.registers[register + 1] == at
                        || !again.admits(text, at)
                    {
                        step = *exit;
                    } else if then.admits(text, at) {
                        let later = if times.greed == Greed::Lazy {
                            std::mem::replace(&mut step, *exit)
                        } else {
                            *exit
                        };
                        memory.choose(later, at, UNSET);
                    }
                    continue;
                }
                Step::Round { register, least } => {
                    let count = memory.registers[*register];
                    memory.set(*register, count + 1);
                    if count >= *least {
                        memory.set(register + 1, at);
                    }
                    continue;
                }
                Step::Mark(register) => {
                    // No choice between here and the cut outlives it, so these need no undoing.
                    memory.registers[*register] = memory.choices.len();
                    memory.registers[register + 1] = at;
                    continue;
                }
                Step::Cut { register, rewinds } => {
                    memory.choices.truncate(memory.registers[*register]);
                    Some(if *rewinds { memory.registers[register + 1] } else { at })
                }
                Step::Unless { group, other } => {
                    if memory.group(*group).is_none() {
                        step = *other;
                    }
                    continue;
                }
            };
            if let Some(reached) = reached {
                at = reached;
                continue;
            }
            memory.spend(py)?;
            let Some(resumed) = self.resume(memory) else { return Ok(false) };
            (step, at) = resumed;
        }
    }

    /// The step and the position of the last choice that is left.
    #[inline(always)]
    fn resume(&self, memory: &mut Memory) -> Option<(usize, usize)> {
        while let Some(Choice { step, mut at, run, trail }) = memory.choices.pop() {
            memory.undo(trail);
            let Step::Run { set, times, then } = &self.program.steps[step] else {
                return Some((step, at));
            };
            if run == UNSET {
                return Some((step, at));
            } else if times.greed == Greed::Lazy {
                for count in run..times.most {
                    let Some(next) = self.past(set, at) else { break };
                    at = next;
                    memory.work += 1;
                    if then.admits(self.text, at) {
                        memory.choose(step, at, count + 1);
                        return Some((step + 1, at));
                    }
                }
            } else {
                while at > run {
                    at = self.before(at);
                    if then.admits(self.text, at) {
                        memory.choose(step, at, run);
                        return Some((step + 1, at));
                    }
                }
            }
        }
        memory.undo(0);
        None
    }

    /// Where the run ends at its first try.
    #[inline(always)]
    fn run(
        &self,
        memory: &mut Memory,
        step: usize,
        set: &Set,
        times: Times,
        at: usize,
    ) -> Option<usize> {
        let (shortest, count) = self.stretch(set, at, times.least);
        memory.work += count;
        if count < times.least {
            return None;
        } else if times.greed == Greed::Lazy {
            memory.choose(step, shortest, count);
            return Some(shortest);
        }
        let (end, more) = self.stretch(set, shortest, times.most - count);
        memory.work += more;
        if more > 0 && times.greed == Greed::Greedy {
            memory.choose(step, end, shortest);
        }
        Some(end)
    }

    /// The end and the number of the next members of `set`, up to `most` of them.
    #[inline(always)]
    fn stretch(&self, set: &Set, mut at: usize, most: usize) -> (usize, usize) {
        if !self.is_wide {
            let count =
                self.text[at..].iter().take(most).take_while(|&&byte| set.low.has(byte)).count();
            return (at + count, count);
        }
        let mut count = 0;
        while count < most
            && let Some(next) = self.past(set, at)
        {
            (at, count) = (next, count + 1);
        }
        (at, count)
    }

    /// The end of the character at `at`, if it is in `set`.
    #[inline(always)]
    fn past(&self, set: &Set, at: usize) -> Option<usize> {
        let byte = *self.text.get(at)?;
        if byte < 128 || !self.is_wide {
            return set.low.has(byte).then_some(at + 1);
        }
        let (point, size) = unicode::decode(&self.text[at..]);
        set.has(point).then_some(at + size)
    }

    #[inline(always)]
    fn before(&self, mut at: usize) -> usize {
        at -= 1;
        while self.is_wide && !starts_character(self.text[at]) {
            at -= 1;
        }
        at
    }

    /// The first character of `bytes`, and its size.
    #[inline(always)]
    fn first_of(&self, bytes: &[u8]) -> Option<(u32, usize)> {
        let byte = *bytes.first()?;
        Some(if self.is_wide { unicode::decode(bytes) } else { (byte.into(), 1) })
    }

    fn holds(&self, anchor: Anchor, at: usize) -> bool {
        let text = self.text;
        match anchor {
            Anchor::Start => at == 0,
            Anchor::End => at == text.len(),
            Anchor::LastLineEnd => matches!(text[at..], [] | [b'\n']),
            Anchor::LineStart => at == 0 || text[at - 1] == b'\n',
            Anchor::LineEnd => matches!(text[at..], [] | [b'\n', ..]),
            Anchor::Boundary { is_unicode, is_wanted } => {
                let is_word = |at: usize| {
                    self.first_of(&text[at..]).is_some_and(|(point, _)| {
                        (is_unicode || point < 128) && Category::Word.has(point)
                    })
                };
                ((at > 0 && is_word(self.before(at))) != is_word(at)) == is_wanted
            }
        }
    }

    /// The end of `earlier`, if it comes again at `at`.
    fn repeats(&self, mut earlier: &[u8], folding: Folding, mut at: usize) -> Option<usize> {
        if folding != Folding::Unicode {
            let here = self.text.get(at..at + earlier.len())?;
            let is_same = if folding == Folding::Exact {
                here == earlier
            } else {
                here.eq_ignore_ascii_case(earlier)
            };
            return is_same.then_some(at + here.len());
        }
        let lower = |point| {
            char::from_u32(point).and_then(|it| it.to_lowercase().next()).map_or(point, u32::from)
        };
        while let Some((wanted, size)) = self.first_of(earlier) {
            let (_, found) =
                self.first_of(&self.text[at..]).filter(|found| lower(found.0) == lower(wanted))?;
            (earlier, at) = (&earlier[size..], at + found);
        }
        Some(at)
    }
}
