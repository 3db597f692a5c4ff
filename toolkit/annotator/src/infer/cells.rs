//! Type variables and the two relations between them.
//!
//! *Unifying* two cells makes them one. A *flow* is the same, except between objects: there the
//! destination only widens to the nearest common ancestor, and the source keeps its class.

use crate::Hierarchy;
use crate::typed::InstanceId;
use ena::unify::{InPlaceUnificationTable, UnifyKey};
use tracewright_diagnostics::Span;
use tracewright_ir::{ArrayKind, DefId, Program, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cell(pub u32);

impl UnifyKey for Cell {
    type Value = ();

    fn index(&self) -> u32 {
        self.0
    }

    fn from_index(index: u32) -> Cell {
        Cell(index)
    }

    fn tag() -> &'static str {
        "Cell"
    }
}

/// The outermost layer of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Head {
    Unknown,
    /// An integer literal whose type is still open.
    Int,
    /// An object of a class that is still open.
    Null,
    Scalar(Scalar),
    Str,
    Tuple,
    Value(DefId),
    Object(DefId),
    Array(ArrayKind),
    Func,
}

impl Head {
    pub fn is_reference(self) -> bool {
        matches!(self, Head::Null | Head::Object(_))
    }

    fn is_open(self) -> bool {
        matches!(self, Head::Unknown | Head::Int)
    }

    pub fn is_int(self) -> bool {
        matches!(self, Head::Scalar(scalar) if scalar.is_int()) || self == Head::Int
    }
}

/// What is known about a cell.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub head: Head,
    /// Type arguments, items, or a function's parameters and then its result.
    pub parts: Vec<Cell>,
    /// The functions that a function value can be, with the number of values each has captured.
    pub targets: Vec<(InstanceId, usize)>,
    /// The author wrote this class, so it does not widen.
    pub declared: bool,
    /// The cell that first had this head.
    pub origin: Cell,
    /// If two classes were joined to give this head, the origin of the second.
    pub joined: Option<Cell>,
    /// A conflict here is reported already.
    pub poisoned: bool,
    /// It is open, and code with an error might have decided it, so a guess proves nothing.
    pub doubtful: bool,
}

/// Why two cells are related, in words that follow "it is".
#[derive(Clone, Copy, Debug)]
pub(super) struct Why<'a> {
    pub span: Span,
    pub text: &'static str,
    pub name: &'a str,
}

/// The [`Why::text`] of a constant's type.
pub(super) const LITERAL: &str = "this literal";

impl<'a> Why<'a> {
    pub fn new(span: Span, text: &'static str) -> Self {
        Why { span, text, name: "" }
    }

    pub fn named(span: Span, text: &'static str, name: &'a str) -> Self {
        Why { span, text, name }
    }
}

/// Two cells that had to agree and could not.
pub(super) struct Conflict<'a> {
    pub why: Why<'a>,
    /// The source, then the destination.
    pub outer: [Cell; 2],
    /// The parts of them that differ.
    pub inner: [Cell; 2],
    /// How many links there were at the time.
    pub links: usize,
}

pub(super) struct Cells<'a> {
    program: &'a Program,
    hierarchy: &'a Hierarchy,
    table: InPlaceUnificationTable<Cell>,
    /// Indexed by root.
    terms: Vec<Term>,
    /// Indexed by root: the tasks to run again when the term changes.
    watchers: Vec<Vec<u32>>,
    /// Where each cell got a head of its own, if it did.
    pub births: Vec<Why<'a>>,
    /// The head that each cell started with.
    pub first_heads: Vec<Head>,
    pub links: Vec<(Cell, Cell, Why<'a>)>,
    pub conflicts: Vec<Conflict<'a>>,
    pub woken: std::collections::VecDeque<u32>,
}

impl<'a> Cells<'a> {
    pub fn new(program: &'a Program, hierarchy: &'a Hierarchy) -> Self {
        let (table, terms, watchers, births, first_heads, links, conflicts, woken) =
            Default::default();
        Cells {
            program,
            hierarchy,
            table,
            terms,
            watchers,
            births,
            first_heads,
            links,
            conflicts,
            woken,
        }
    }

    pub fn unknown(&mut self) -> Cell {
        self.known(Head::Unknown, Vec::new(), Why::new(Span::default(), ""))
    }

    pub fn known(&mut self, head: Head, parts: Vec<Cell>, birth: Why<'a>) -> Cell {
        let origin = self.table.new_key(());
        let targets = Vec::new();
        self.terms.push(Term {
            head,
            parts,
            targets,
            declared: false,
            origin,
            joined: None,
            poisoned: false,
            doubtful: false,
        });
        self.watchers.push(Vec::new());
        self.births.push(birth);
        self.first_heads.push(head);
        origin
    }

    pub fn root(&mut self, cell: Cell) -> Cell {
        self.table.find(cell)
    }

    pub fn term(&mut self, cell: Cell) -> &mut Term {
        let root = self.root(cell);
        &mut self.terms[root.0 as usize]
    }

    pub fn head(&mut self, cell: Cell) -> Head {
        self.term(cell).head
    }

    pub fn watch(&mut self, cell: Cell, task: u32) {
        let root = self.root(cell);
        self.watchers[root.0 as usize].push(task);
    }

    fn wake(&mut self, cell: Cell) {
        let root = self.root(cell);
        self.woken.extend(self.watchers[root.0 as usize].drain(..));
    }

    /// Makes the open parts of the type in `cell` doubtful.
    pub fn doubt(&mut self, cell: Cell) {
        let (mut pending, mut seen) = (vec![cell], rustc_hash::FxHashSet::default());
        while let Some(cell) = pending.pop() {
            if !seen.insert(self.root(cell)) {
                continue;
            }
            let term = self.term(cell);
            pending.extend(&term.parts);
            if term.head.is_open() && !std::mem::replace(&mut term.doubtful, true) {
                self.wake(cell);
            }
        }
    }

    /// Whether an error leaves nothing known about `cell`.
    pub fn is_lost(&mut self, cell: Cell) -> bool {
        self.head(cell) == Head::Unknown && self.term(cell).doubtful
    }

    /// Gives `i32` to every integer literal that is still open, and says whether there was one.
    pub fn default_integers(&mut self) -> bool {
        let mut found = false;
        for cell in (0..self.terms.len() as u32).map(Cell) {
            if self.head(cell) == Head::Int {
                let term = self.term(cell);
                term.head = Head::Scalar(Scalar::I32);
                term.poisoned |= term.doubtful;
                self.wake(cell);
                found = true;
            }
        }
        found
    }

    /// The head that two terms have together, if they can agree.
    fn meet(&self, a: &Term, b: &Term) -> Option<Head> {
        match (a.head, b.head) {
            (Head::Unknown, head) | (head, Head::Unknown) => Some(head),
            (Head::Int, head) | (head, Head::Int) if head.is_int() => Some(head),
            (Head::Null, head) | (head, Head::Null) if head.is_reference() => Some(head),
            (Head::Object(first), Head::Object(second)) => {
                let mut ancestors = self.program.ancestors(first);
                let common = ancestors.find(|&class| self.hierarchy.is_subclass(second, class))?;
                let widened = (a.declared && common != first) || (b.declared && common != second);
                (!widened).then_some(Head::Object(common))
            }
            _ => (a.head == b.head && a.parts.len() == b.parts.len()).then_some(a.head),
        }
    }

    /// Whether unifying the two would get past their heads.
    pub fn compatible(&mut self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.meet(&self.terms[a.0 as usize], &self.terms[b.0 as usize]).is_some()
    }

    pub fn unify(&mut self, source: Cell, destination: Cell, why: Why<'a>) {
        self.unify_parts(vec![(source, destination)], [source, destination], why);
    }

    fn unify_parts(&mut self, mut pending: Vec<(Cell, Cell)>, outer: [Cell; 2], why: Why<'a>) {
        let links = self.links.len();
        while let Some((source, destination)) = pending.pop() {
            let (a, b) = (self.root(source), self.root(destination));
            let (first, second) = (&self.terms[a.0 as usize], &self.terms[b.0 as usize]);
            // Equal scalars gain nothing by merging, and apart they keep their own origins.
            if a == b
                || (first.head == second.head && matches!(first.head, Head::Scalar(_) | Head::Str))
            {
                continue;
            }
            let Some(head) = self.meet(first, second) else {
                return self.conflict(Conflict { why, outer, inner: [source, destination], links });
            };
            pending.extend(first.parts.iter().copied().zip(second.parts.iter().copied()));
            let keep_second =
                second.head == head || (first.head != head && second.head != Head::Unknown);
            let (kept, other) = if keep_second { (second, first) } else { (first, second) };
            let mut merged = Term { head, ..kept.clone() };
            if kept.head != head {
                merged.joined = Some(other.origin);
            }
            merged.declared |= other.declared;
            merged.poisoned |= other.poisoned;
            merged.doubtful |= other.doubtful && head.is_open();
            merged.targets.extend(&other.targets);
            merged.targets.sort_unstable();
            merged.targets.dedup();
            for (root, old) in [(a, first), (b, second)].map(|(r, t)| (r, (t.head, t.doubtful))) {
                if old != (head, merged.doubtful) {
                    self.wake(root);
                }
            }
            let mut watchers =
                [a, b].map(|root| std::mem::take(&mut self.watchers[root.0 as usize]));
            watchers.sort_by_key(Vec::len);
            let [fewer, mut more] = watchers;
            more.extend(fewer);
            self.table.union(a, b);
            let root = self.root(a).0 as usize;
            (self.terms[root], self.watchers[root]) = (merged, more);
            self.links.push((source, destination, why));
        }
    }

    fn conflict(&mut self, conflict: Conflict<'a>) {
        let was_poisoned = conflict.inner.map(|cell| self.term(cell).poisoned);
        // A written type is not in doubt, so each value that breaks it is an error of its own.
        let destination = self.term(conflict.inner[1]);
        destination.poisoned |= !destination.declared;
        if was_poisoned == [false; 2] {
            self.conflicts.push(conflict);
        }
    }

    /// Lets a value of type `source` go to `destination`. Returns whether that is settled; if not,
    /// it must be repeated whenever either changes.
    pub fn flow(&mut self, source: Cell, destination: Cell, why: Why<'a>) -> bool {
        let heads = [self.head(source), self.head(destination)];
        if heads.iter().any(|&head| head != Head::Unknown && !head.is_reference()) {
            self.unify(source, destination, why);
            return true;
        }
        if heads[0] == Head::Unknown {
            return false;
        }
        let arriving = Term { declared: false, ..self.term(source).clone() };
        let present = self.term(destination).clone();
        let (outer, links) = ([source, destination], self.links.len());
        let Some(head) = self.meet(&arriving, &present) else {
            self.conflict(Conflict { why, outer, inner: outer, links });
            return true;
        };
        if head != present.head {
            let poisoned = arriving.poisoned || present.poisoned;
            *self.term(destination) = match arriving.head == head {
                true => Term { poisoned, ..arriving.clone() },
                false => Term { head, poisoned, joined: Some(arriving.origin), ..present.clone() },
            };
            self.links.push((source, destination, why));
            self.wake(destination);
        }
        self.unify_parts(arriving.parts.into_iter().zip(present.parts).collect(), outer, why);
        self.term(source).declared
    }
}
