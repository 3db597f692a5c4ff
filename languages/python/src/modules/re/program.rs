//! Turning the tree of a pattern into steps for the backtracker.

use super::sets::{ByteSet, Set};
use super::syntax::*;
use crate::types::unicode;

/// How many steps are followed to learn which bytes may come next. This keeps compiling linear.
const FORESIGHT: usize = 48;

/// The bytes that may come next if going on is to be of use. With all of them, the text may also end.
#[derive(Clone, Copy)]
pub struct Guard {
    bytes: ByteSet,
    is_open: bool,
}

impl Guard {
    const OPEN: Guard = Guard { bytes: ByteSet::ALL, is_open: true };

    #[inline(always)]
    pub fn admits(&self, text: &[u8], at: usize) -> bool {
        text.get(at).map_or(self.is_open, |&byte| self.bytes.has(byte))
    }
}

pub enum Step {
    Byte(u8),
    Set(Set),
    /// A repeat of single characters, which needs one choice for all of them.
    Run {
        set: Set,
        times: Times,
        then: Guard,
    },
    Anchor(Anchor),
    Open(usize),
    Close(usize),
    /// Goes on, and failing that goes to `other`.
    Fork {
        other: usize,
        first: Guard,
        second: Guard,
    },
    Jump(usize),
    /// Starts a loop. It has two registers: its count, and where its last optional round began.
    Enter(usize),
    /// Chooses between another round, whose `Round` comes next, and `exit`.
    Loop {
        register: usize,
        times: Times,
        exit: usize,
        again: Guard,
        then: Guard,
    },
    Round {
        register: usize,
        least: usize,
    },
    /// Notes in two registers the number of choices and the position.
    Mark(usize),
    /// Drops the choices made since the `Mark`, and may return to its position.
    Cut {
        register: usize,
        rewinds: bool,
    },
    Back(usize),
    Reference(usize, Folding),
    /// Jumps unless the group has matched.
    Unless {
        group: usize,
        other: usize,
    },
    Fail,
    Done,
}

/// The registers start with two for each group, the whole match first, and one for the last group to close.
pub struct Program {
    pub steps: Vec<Step>,
    pub groups: usize,
    pub registers: usize,
    pub is_bytes: bool,
    pub start: Guard,
}

impl Program {
    pub fn new(syntax: &Syntax, is_bytes: bool) -> Program {
        let groups = syntax.groups;
        let mut program = Program {
            steps: Vec::new(),
            groups,
            registers: 2 * groups + 3,
            is_bytes,
            start: Guard::OPEN,
        };
        program.emit(&syntax.root);
        program.push(Step::Done);
        program.start = program.guard(0, 100 * FORESIGHT);
        (0..program.steps.len()).for_each(|at| program.add_guards(at));
        program
    }

    pub fn last_group_register(&self) -> usize {
        2 * self.groups + 2
    }

    fn push(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn fork(&mut self) -> usize {
        self.push(Step::Fork { other: 0, first: Guard::OPEN, second: Guard::OPEN })
    }

    /// Makes the step at `from` lead to the next one that is pushed.
    fn land(&mut self, from: usize) {
        let here = self.steps.len();
        if let Step::Fork { other: to, .. }
        | Step::Jump(to)
        | Step::Loop { exit: to, .. }
        | Step::Unless { other: to, .. } = &mut self.steps[from]
        {
            *to = here;
        }
    }

    fn two_registers(&mut self) -> usize {
        self.registers += 2;
        self.registers - 2
    }

    fn atomic(&mut self, rewinds: bool, emit: impl FnOnce(&mut Program)) {
        let register = self.two_registers();
        self.push(Step::Mark(register));
        emit(self);
        self.push(Step::Cut { register, rewinds });
    }

    fn emit(&mut self, node: &Node) {
        match node {
            &Node::Literal(point) if self.is_bytes || point < 128 => {
                self.steps.push(Step::Byte(point as u8))
            }
            &Node::Literal(point) => {
                let mut bytes = Vec::new();
                unicode::push(&mut bytes, point);
                self.steps.extend(bytes.into_iter().map(Step::Byte));
            }
            Node::Set(set) => self.steps.push(Step::Set(set.clone())),
            &Node::Anchor(anchor) => self.steps.push(Step::Anchor(anchor)),
            &Node::Reference(group, folding) => self.steps.push(Step::Reference(group, folding)),
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.emit(node)),
            Node::Either(nodes) => {
                let mut jumps = Vec::new();
                for node in &nodes[..nodes.len() - 1] {
                    let fork = self.fork();
                    self.emit(node);
                    jumps.push(self.push(Step::Jump(0)));
                    self.land(fork);
                }
                self.emit(&nodes[nodes.len() - 1]);
                jumps.into_iter().for_each(|jump| self.land(jump));
            }
            Node::Group(group, body) => {
                self.push(Step::Open(*group));
                self.emit(body);
                self.push(Step::Close(*group));
            }
            Node::Repeat(times, body) => self.repeat(*times, body),
            Node::Atomic(body) => self.atomic(false, |this| this.emit(body)),
            Node::Look { back, is_wanted, body } => {
                let mut escape = None;
                self.atomic(true, |this| {
                    escape = (!is_wanted).then(|| this.fork());
                    this.steps.extend((*back > 0).then_some(Step::Back(*back)));
                    this.emit(body);
                });
                if let Some(escape) = escape {
                    self.push(Step::Fail);
                    self.land(escape);
                }
            }
            Node::Conditional(group, branches) => {
                let test = self.push(Step::Unless { group: *group, other: 0 });
                self.emit(&branches[0]);
                let jump = self.push(Step::Jump(0));
                self.land(test);
                self.emit(&branches[1]);
                self.land(jump);
            }
        }
    }

    fn repeat(&mut self, times: Times, body: &Node) {
        match body {
            Node::Set(set) => {
                self.steps.push(Step::Run { set: set.clone(), times, then: Guard::OPEN })
            }
            &Node::Literal(point) => {
                let mut set = Set::default();
                set.add((point, point));
                let set = set.finished(false, Folding::Exact, self.is_bytes);
                self.push(Step::Run { set, times, then: Guard::OPEN });
            }
            // Python gives back nothing of a round either, even to reach the least count.
            _ if times.greed == Greed::Possessive => {
                self.atomic(false, |this| {
                    this.looped(times, |this| this.atomic(false, |this| this.emit(body)))
                });
            }
            _ if (times.least, times.most, times.greed) == (0, 1, Greed::Greedy) => {
                let fork = self.fork();
                self.emit(body);
                self.land(fork);
            }
            _ => self.looped(times, |this| this.emit(body)),
        }
    }

    fn looped(&mut self, times: Times, emit: impl FnOnce(&mut Program)) {
        let register = self.two_registers();
        self.push(Step::Enter(register));
        let head = self.push(Step::Loop {
            register,
            times,
            exit: 0,
            again: Guard::OPEN,
            then: Guard::OPEN,
        });
        self.push(Step::Round { register, least: times.least });
        emit(self);
        self.push(Step::Jump(head));
        self.land(head);
    }

    fn guard(&self, from: usize, foresight: usize) -> Guard {
        let (mut bytes, mut others, mut next) = (ByteSet::default(), Vec::new(), Some(from));
        for _ in 0..foresight {
            let Some(at) = next.take().or_else(|| others.pop()) else {
                return Guard { bytes, is_open: false };
            };
            match &self.steps[at] {
                Step::Byte(byte) => bytes.add(*byte),
                Step::Set(set) => bytes.add_all(set.first_bytes(self.is_bytes)),
                Step::Run { set, times, .. } => {
                    bytes.add_all(set.first_bytes(self.is_bytes));
                    next = (times.least == 0).then_some(at + 1);
                }
                Step::Fork { other, .. }
                | Step::Loop { exit: other, .. }
                | Step::Unless { other, .. } => {
                    others.push(*other);
                    next = Some(at + 1);
                }
                Step::Jump(to) => next = Some(*to),
                Step::Enter(_) if matches!(self.steps[at + 2], Step::Round { least: 1.., .. }) => {
                    next = Some(at + 2)
                }
                Step::Anchor(_)
                | Step::Open(_)
                | Step::Close(_)
                | Step::Enter(_)
                | Step::Round { .. }
                | Step::Mark(_) => {
                    next = Some(at + 1);
                }
                // Failing after a cut is not the same as failing before it.
                Step::Cut { .. }
                | Step::Back(_)
                | Step::Reference(..)
                | Step::Fail
                | Step::Done => break,
            }
        }
        Guard::OPEN
    }

    fn add_guards(&mut self, at: usize) {
        let (Step::Fork { other, .. } | Step::Loop { exit: other, .. }) = self.steps[at] else {
            if matches!(self.steps[at], Step::Run { .. }) {
                let guard = self.guard(at + 1, FORESIGHT);
                if let Step::Run { set, times, then } = &mut self.steps[at] {
                    *then = guard;
                    // What follows can't start within the run, so only the longest is of use.
                    if !guard.is_open && !guard.bytes.meets(set.first_bytes(self.is_bytes)) {
                        times.greed = Greed::Possessive;
                    }
                }
            }
            return;
        };
        let guards = (self.guard(at + 1, FORESIGHT), self.guard(other, FORESIGHT));
        if let Step::Fork { first, second, .. } | Step::Loop { again: first, then: second, .. } =
            &mut self.steps[at]
        {
            (*first, *second) = guards;
        }
    }
}
