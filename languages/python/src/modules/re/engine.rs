//! Finding matches, with the automaton or the backtracker.

use super::automaton::Automaton;
use super::backtrack::{Backtracker, Memory};
use super::program::Program;
use super::syntax::Syntax;
use crate::prelude::{Py, Raises};
use std::cell::{Cell, OnceCell};

/// How many bytes of searching pay for an automaton: for narrow text, and for wide text.
const WORTH_BUILDING: [usize; 2] = [1 << 15, 1 << 19];
/// The automaton is slower to start than the backtracker.
const SHORT_TEXT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Search,
    Prefix,
    Whole,
}

pub struct Engine {
    pub syntax: Syntax,
    pub program: Program,
    automata: [OnceCell<Option<Box<Automaton>>>; 2],
    searched: Cell<usize>,
}

thread_local! {
    static SPARE: Cell<Option<Box<Memory>>> = const { Cell::new(None) };
}

/// Lends memory that was used before. Callbacks may match too, so it is taken out meanwhile.
#[inline]
pub fn with_memory<T>(work: impl FnOnce(&mut Memory) -> T) -> T {
    let mut memory = SPARE.take().unwrap_or_default();
    let result = work(&mut memory);
    SPARE.set(memory.is_small().then_some(memory));
    result
}

/// Where the next match is looked for.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: usize,
    /// After an empty match, there can't be another at the same place.
    pub must_advance: bool,
}

impl Engine {
    pub fn new(syntax: Syntax, is_bytes: bool) -> Engine {
        let program = Program::new(&syntax, is_bytes);
        Engine { syntax, program, automata: Default::default(), searched: Cell::new(0) }
    }

    fn automaton(&self, is_wide: bool, ahead: usize) -> Option<&Automaton> {
        let kind = usize::from(is_wide);
        let is_worth_it = self.automata[kind].get().is_some()
            || self.searched.get() + ahead >= WORTH_BUILDING[kind];
        if ahead < SHORT_TEXT || !is_worth_it {
            return None;
        }
        let build = || Automaton::new(&self.syntax, self.program.is_bytes, is_wide).map(Box::new);
        self.automata[kind].get_or_init(build).as_deref()
    }

    /// Leaves a match in the registers of `memory`, and moves the cursor past it.
    pub fn find(
        &self,
        py: Py,
        memory: &mut Memory,
        (text, is_wide): (&[u8], bool),
        cursor: &mut Cursor,
        mode: Mode,
    ) -> Raises<bool> {
        let from = cursor.at;
        if from > text.len() {
            return Ok(false);
        }
        memory.reset(&self.program);
        let least_end =
            if mode == Mode::Whole { text.len() } else { from + usize::from(cursor.must_advance) };
        let backtracker = Backtracker { program: &self.program, text, is_wide, least_end };
        let is_found = if mode != Mode::Search {
            backtracker.attempt(py, memory, from)?
        } else if let Some(automaton) =
            self.automaton(is_wide, text.len() - from).filter(|it| it.suits(text))
        {
            match automaton.search(text, from) {
                Some(span) if self.program.groups > 0 => {
                    backtracker.attempt(py, memory, span.start)?
                }
                Some(span) => {
                    memory.registers[..2].copy_from_slice(&[span.start, span.end]);
                    true
                }
                None => false,
            }
        } else {
            let is_found = backtracker.search(py, memory, from)?;
            let end = if is_found { memory.registers[1] } else { text.len() };
            self.searched.set(self.searched.get() + end - from);
            is_found
        };
        if is_found {
            let (start, end) = (memory.registers[0], memory.registers[1]);
            *cursor = Cursor { at: end, must_advance: start == end };
        }
        Ok(is_found)
    }
}
