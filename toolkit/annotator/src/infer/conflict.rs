//! Explains type conflicts: for each of the two types, the way that it came.

use super::Inference;
use super::cells::{Cell, Conflict, Head, Why};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use tracewright_diagnostics::{Code, Diagnostic, Label};
use tracewright_ir::{Scalar, plain_name, short_name};

/// A longer chain shows only its two ends.
const MAX_STEPS: usize = 8;

type Neighbours = FxHashMap<Cell, Vec<(usize, Cell)>>;

impl Why<'_> {
    fn phrase(&self) -> String {
        match self.name {
            "" => self.text.to_owned(),
            name if name.contains("::$") => format!("{} the closure", self.text),
            name if name.starts_with('$') => format!("{} `{}`", self.text, short_name(name)),
            name => format!("{} `{name}`", self.text),
        }
    }
}

impl<'a> Inference<'a> {
    /// How diagnostics write the type in `cell`.
    pub(super) fn show(&mut self, cell: Cell) -> String {
        self.show_within(cell, &mut 40)
    }

    /// Like `show`, but with at most `budget` parts.
    pub(super) fn show_within(&mut self, cell: Cell, budget: &mut usize) -> String {
        self.show_inside(cell, &[], budget)
    }

    /// A type that is part of itself, as that of a function applied to itself is, is written once.
    fn show_inside(&mut self, cell: Cell, outer: &[Cell], budget: &mut usize) -> String {
        let root = self.cells.root(cell);
        let Some(rest) = budget.checked_sub(1).filter(|_| !outer.contains(&root)) else {
            return "...".into();
        };
        *budget = rest;
        let outer = [outer, &[root]].concat();
        let term = self.cells.term(cell).clone();
        let mut parts: Vec<_> =
            term.parts.iter().map(|&part| self.show_inside(part, &outer, budget)).collect();
        parts.dedup_by(|a, b| *budget == 0 && a == "..." && b == "...");
        let name = match term.head {
            Head::Unknown => "_",
            Head::Int => "{integer}",
            Head::Null => "null",
            Head::Scalar(scalar) => scalar.name(),
            Head::Str => "str",
            Head::Value(def) | Head::Object(def) => plain_name(&self.program.defs[def].name),
            Head::Array(kind) => kind.name(),
            Head::Tuple => return format!("({})", parts.join(", ")),
            Head::Func => {
                let result = parts.pop().unwrap_or_default();
                return format!("fn({}) -> {result}", parts.join(", "));
            }
        };
        if parts.is_empty() { name.into() } else { format!("{name}<{}>", parts.join(", ")) }
    }

    fn neighbours(&self) -> Neighbours {
        let mut neighbours = Neighbours::default();
        for (index, &(a, b, _)) in self.cells.links.iter().enumerate() {
            neighbours.entry(a).or_default().push((index, b));
            neighbours.entry(b).or_default().push((index, a));
        }
        neighbours
    }

    pub(super) fn report_conflicts(&mut self) {
        let conflicts = std::mem::take(&mut self.cells.conflicts);
        if !conflicts.is_empty() {
            let neighbours = self.neighbours();
            for conflict in conflicts {
                let error = self.explain(&conflict, &neighbours);
                self.errors.push(error);
            }
        }
    }

    fn explain(&mut self, conflict: &Conflict<'a>, neighbours: &Neighbours) -> Diagnostic {
        let [found, wanted] = conflict.inner.map(|cell| self.show(cell));
        let message = format!("type conflict between `{found}` and `{wanted}`");
        let required = self.cells.term(conflict.outer[1]).declared
            || self.birth(conflict.outer[1]).text == "required";
        let label = match (conflict.why.text, conflict.why.phrase()) {
            ("", _) => format!("`{found}` meets `{wanted}` here"),
            (_, phrase) if conflict.inner != conflict.outer => {
                format!("what is {phrase} here has `{found}` in the place of `{wanted}`")
            }
            (_, phrase) if required => {
                format!("`{found}` is {phrase} here, but `{wanted}` is required")
            }
            (_, phrase) => format!("`{found}` is {phrase} here, and `{wanted}` elsewhere"),
        };
        let mut error =
            Diagnostic::new(Code::TypeConflict, conflict.why.span, message).label(label);
        for (inner, outer) in conflict.inner.into_iter().zip(conflict.outer) {
            for (name, origin) in self.origins(inner) {
                let mut steps = self.chain(origin, inner, conflict.links, neighbours);
                if inner != outer {
                    let origin = self.cells.term(outer).origin;
                    steps.extend(&self.chain(origin, outer, conflict.links, neighbours)[1..]);
                }
                error = self.with_chain(error, &name, steps);
            }
        }
        match conflict.inner.map(|cell| self.cells.head(cell)) {
            [Head::Object(class), Head::Object(target)]
                if self.hierarchy.is_subclass(target, class) =>
            {
                error
                    .help(format!("narrow the `{found}` to `{wanted}` with a class test or a cast"))
            }
            [Head::Object(_), Head::Object(_)] => {
                error.help("give the two classes a common ancestor, and use that")
            }
            [from, Head::Scalar(Scalar::Bool)]
                if from.is_int() && conflict.inner == conflict.outer =>
            {
                error.help("an integer is not a truth value: compare it with zero")
            }
            [Head::Scalar(from), Head::Scalar(to)]
                if from.converts_to(to) && from != Scalar::Bool =>
            {
                error.help(format!("convert the `{from}` to `{to}` explicitly"))
            }
            _ => error,
        }
    }

    /// Adds to `error` where the type in each of `cells` comes from.
    pub(super) fn with_origins(&mut self, mut error: Diagnostic, cells: &[Cell]) -> Diagnostic {
        // Finding the chains reads every link, so a flood of errors goes without them.
        let neighbours =
            if self.errors.len() < 50 { self.neighbours() } else { Default::default() };
        for &cell in cells {
            for (name, origin) in self.origins(cell) {
                let steps = self.chain(origin, cell, usize::MAX, &neighbours);
                error = self.with_chain(error, &name, steps);
            }
        }
        error
    }

    /// Where and how the type in `cell` was born.
    pub(super) fn birth(&mut self, cell: Cell) -> Why<'a> {
        let origin = self.cells.term(cell).origin;
        self.cells.births[origin.0 as usize]
    }

    /// The type in `cell` and the cell that first had it, or else the two classes that it joins.
    fn origins(&mut self, cell: Cell) -> Vec<(String, Cell)> {
        let (shown, term) = (self.show(cell), self.cells.term(cell).clone());
        let Some(joined) = term.joined else { return vec![(shown, term.origin)] };
        let name = |origin: Cell| match self.cells.first_heads[origin.0 as usize] {
            Head::Object(class) => plain_name(&self.program.defs[class].name).to_owned(),
            _ => shown.clone(),
        };
        [term.origin, joined].map(|origin| (name(origin), origin)).into()
    }

    fn with_chain(&self, error: Diagnostic, name: &str, mut steps: Vec<Why<'a>>) -> Diagnostic {
        steps.retain(|step| !step.text.is_empty() && self.sources.is_authors(step.span));
        // The toolkit's declarations are blamed on the call, which the next step names better.
        if matches!(&steps[..], [first, next, ..] if first.text == "required" && first.span == next.span)
        {
            steps.remove(0);
        }
        steps.dedup_by_key(|step| step.span);
        if steps.iter().all(|step| step.span == error.primary.span) {
            return error;
        }
        let numbered = steps.len() > 1;
        let mut labels: Vec<_> = (steps.iter().zip(1..))
            .map(|(step, number)| Label {
                span: step.span,
                text: if numbered { format!("{number}. {}", step.phrase()) } else { step.phrase() },
            })
            .collect();
        if labels.len() > MAX_STEPS {
            labels.drain(MAX_STEPS / 2..labels.len() - MAX_STEPS / 2);
        }
        error.note_with(format!("`{name}` comes from here"), labels)
    }

    /// The birth of `origin` and the steps from there to `cell`, over the first `links` links.
    fn chain(
        &self,
        origin: Cell,
        cell: Cell,
        links: usize,
        neighbours: &Neighbours,
    ) -> Vec<Why<'a>> {
        let mut towards_cell: FxHashMap<Cell, (usize, Cell)> = FxHashMap::default();
        let mut queue = VecDeque::from([cell]);
        while let Some(near) = queue.pop_front().filter(|&near| near != origin) {
            for &(link, far) in neighbours.get(&near).into_iter().flatten() {
                if link < links && far != cell && !towards_cell.contains_key(&far) {
                    towards_cell.insert(far, (link, near));
                    queue.push_back(far);
                }
            }
        }
        let path =
            std::iter::successors(towards_cell.get(&origin), |step| towards_cell.get(&step.1));
        let birth = self.cells.births[origin.0 as usize];
        [birth].into_iter().chain(path.map(|step| self.cells.links[step.0].2)).collect()
    }
}
