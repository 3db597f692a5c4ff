//! Runs a region as it is, optimised, and as machine code, and compares where each leaves, what it
//! passes on, and the heap. The trace fuzzer and the check of the integer rules both use this.

mod case;
mod describe;
pub mod heap;
pub mod interpret;
pub mod layout;
pub mod natives;
mod shrink;

pub use case::Case;

use anyhow::{Result, anyhow};
use describe::{Description, Item};
use heap::{Heap, Stop};
use interpret::{End, FUEL, Interpreter};
use std::cell::RefCell;
use tracewright::jit::opt::{Departure, Optimised, optimise};
use tracewright::jit::testing::{Compiled, Compiler};
use tracewright::{Config, Fault, Options};
use tracewright_ir::graph::Flow;
use tracewright_ir::jitcode::{Code, Kind, Op};

/// How far a comparison goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Unoptimised,
    Optimised,
    MachineCode,
}

struct Difference {
    tier: Tier,
    row: usize,
    report: String,
}

struct Outcome {
    end: End,
    state: Description,
}

impl Outcome {
    fn matches(&self, other: &Outcome) -> bool {
        self.end == other.end && self.state.matches(&other.state)
    }

    /// The first lines in which `found` differs.
    fn contrast(&self, found: &Outcome) -> String {
        let [ours, theirs] = [self, found].map(|each| format!("{:?}{}", each.end, each.state));
        let only = |text: &str, other: &str, label: &str| -> String {
            let lines = text.lines().filter(|&line| other.lines().all(|other| other != line));
            lines.take(4).map(|line| format!("{label} {line}\n")).collect()
        };
        only(&ours, &theirs, "expected") + &only(&theirs, &ours, "   found")
    }
}

/// What the runs so far have exercised.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub runs: u64,
    pub machine_runs: u64,
    pub returns: u64,
    /// Runs that got past the peeled iteration of a loop.
    pub looping: u64,
    /// Runs in which the optimised region skipped iterations.
    pub skipping: u64,
    /// Runs that left early at a merged range check.
    pub early_exits: u64,
    pub rebuilt_objects: u64,
}

pub struct Checker<'a> {
    pub heap: Heap<'a>,
    pub interpreter: Interpreter,
    pub tally: Tally,
    compiler: Compiler,
}

/// Runs `work` in a new VM.
pub fn with_checker<T: Send>(
    gc_stress: bool,
    work: impl FnOnce(&mut Checker) -> Result<T> + Send,
) -> Result<T> {
    natives::PROGRAM.run(Config::new(Options { gc_stress, ..Options::default() }), |vm| {
        let compiler = Compiler::new().map_err(|error| anyhow!(error))?;
        let (interpreter, tally) = Default::default();
        let mut checker = Checker { heap: Heap::new(vm), interpreter, tally, compiler };
        work(std::hint::black_box(&mut checker))
    })?
}

fn touches_heap(code: &Code) -> bool {
    code.graph.insts().any(|inst| {
        matches!(inst.op, Op::Load(_) | Op::Store(_) | Op::Fill(_) | Op::Call(_) | Op::Own(_))
    })
}

impl<'a> Checker<'a> {
    /// Compares the tiers up to `last`. An error holds the case, shrunk.
    pub fn check(&mut self, case: &Case, last: Tier) -> Result<()> {
        let Err(difference) = self.compare(case, last) else { return Ok(()) };
        // A panic has been reported once, which is enough.
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let (case, Difference { tier, report, .. }) = match difference.tier {
            Tier::Unoptimised => (case.clone(), difference),
            _ => self.shrink(case, difference),
        };
        let optimised = Fault::catch(|| optimise(case.code.clone(), &self.heap).to_string());
        std::panic::set_hook(hook);
        let (text, optimised) = (case.show(&self.heap), optimised.unwrap_or_default());
        Err(anyhow!("a fault in the tier {tier:?}\n{report}\n{text}\n=>\n{optimised}"))
    }

    fn compare(&mut self, case: &Case, last: Tier) -> Result<(), Difference> {
        let differs = |tier, row, report| Difference { tier, row, report };
        let uses_heap = touches_heap(&case.code);
        let mut expected = Vec::with_capacity(case.rows.len());
        for (at, row) in case.rows.iter().enumerate() {
            match self.unoptimised(&case.code, row, uses_heap, None) {
                Ok(outcome) => expected.push((at, outcome, self.interpreter.iterations)),
                Err(Stop::Undecided) => {}
                Err(Stop::Invalid(why)) => return Err(differs(Tier::Unoptimised, at, why)),
            }
        }
        let region = Fault::catch(|| optimise(case.code.clone(), &self.heap))
            .map_err(|fault| differs(Tier::Optimised, 0, fault.message))?;
        for (at, outcome, iterations) in &mut expected {
            let (row, fail) = (&case.rows[*at], |report| differs(Tier::Optimised, *at, report));
            let found = self
                .optimised(&region, row, uses_heap)
                .map_err(|stop| fail(format!("{stop:?}")))?;
            self.tally.runs += 1;
            self.tally.returns += u64::from(found.end == End::Return);
            self.tally.looping += u64::from(*iterations > 1);
            if outcome.matches(&found) {
                self.tally.skipping += u64::from(self.interpreter.iterations + 4 < *iterations);
            } else {
                *outcome = self
                    .earlier_exit(&case.code, row, uses_heap, &found)
                    .ok_or_else(|| fail(outcome.contrast(&found)))?;
                self.tally.early_exits += 1;
            }
        }
        if last == Tier::MachineCode {
            let fail = |at, report| differs(Tier::MachineCode, at, report);
            let compiled = Fault::catch(|| self.compiler.compile(self.heap.vm, &region));
            let compiled = compiled.unwrap_or_else(|fault| Err(fault.message));
            let compiled = compiled.map_err(|error| fail(0, error))?;
            for (at, outcome, _) in &expected {
                let found = self
                    .machine_code(&region, &compiled, &case.rows[*at], uses_heap)
                    .map_err(|stop| fail(*at, format!("{stop:?}")))?;
                self.tally.machine_runs += 1;
                if !outcome.matches(&found) {
                    return Err(fail(*at, outcome.contrast(&found)));
                }
            }
        }
        Ok(())
    }

    fn prepare(&mut self, uses_heap: bool) {
        if uses_heap {
            self.heap.reset();
        }
    }

    fn describe(&self, words: &[u64], uses_heap: bool) -> Description {
        // It lists every fixture but the registers, which are dead unless they are passed on.
        let known = [self.heap.journal()];
        Description::of(self.heap.vm, words, if uses_heap { &known } else { &[] })
    }

    fn unoptimised(
        &mut self,
        code: &Code,
        row: &[u64],
        uses_heap: bool,
        leave_at: Option<usize>,
    ) -> Result<Outcome, Stop> {
        self.prepare(uses_heap);
        let (end, vars) = self.interpreter.run(&mut self.heap, code, row, FUEL, leave_at)?;
        let mut state = self.describe(self.interpreter.passed(), uses_heap);
        for ((item, &var), &bits) in state.0.iter_mut().zip(vars).zip(self.interpreter.passed()) {
            if code.kind(var) == Kind::Float {
                *item = Item::float(bits);
            }
        }
        match state.is_well_formed() {
            true => Ok(Outcome { end, state }),
            false => Err(Stop::Invalid("an object lacks its header".into())),
        }
    }

    /// A guard may fail early if a later one would have. Gives the outcome of failing a guard on the
    /// way, if that is what was `found`.
    fn earlier_exit(
        &mut self,
        code: &Code,
        row: &[u64],
        uses_heap: bool,
        found: &Outcome,
    ) -> Option<Outcome> {
        let End::Exit(number) = found.end else { return None };
        self.unoptimised(code, row, uses_heap, None).ok().filter(|it| it.end != End::Return)?;
        let guards = std::mem::take(&mut self.interpreter.guards);
        (0..guards.len()).filter(|&at| guards[at] == number).find_map(|at| {
            self.unoptimised(code, row, uses_heap, Some(at)).ok().filter(|it| it.matches(found))
        })
    }

    fn optimised(
        &mut self,
        region: &Optimised,
        row: &[u64],
        uses_heap: bool,
    ) -> Result<Outcome, Stop> {
        self.prepare(uses_heap);
        let departure =
            match self.interpreter.run(&mut self.heap, &region.code, row, 20 * FUEL, None)?.0 {
                End::Return => None,
                End::Exit(number) | End::Continue(number) => Some(number as usize),
            };
        let words = self.interpreter.passed().to_vec();
        self.depart(region, departure, words, uses_heap, Heap::execute)
    }

    fn machine_code(
        &mut self,
        region: &Optimised,
        compiled: &Compiled,
        row: &[u64],
        uses_heap: bool,
    ) -> Result<Outcome, Stop> {
        self.prepare(uses_heap);
        let count = |departure: Option<usize>| {
            let is_taken = |number: u32| departure == Some(number as usize);
            let passed = region.code.graph.insts().find_map(|inst| match inst.op {
                Op::Guard(_, number) if is_taken(number) => Some(inst.args.len() - 1),
                Op::Exit(number) | Op::Continue(number) if is_taken(number) => {
                    Some(inst.args.len())
                }
                _ => None,
            });
            let ends = region.code.graph.blocks.iter().map(|block| &block.end);
            let returned = ends.filter(|end| end.flow == Flow::Return).map(|end| end.args.len());
            passed.or(returned.max()).unwrap_or(0)
        };
        // SAFETY: the interpreter has run this region on this row, and checked each operation.
        let (departure, words) = Fault::catch(|| unsafe { compiled.run(row, count) })
            .map_err(|fault| Stop::Invalid(fault.message))?;
        // SAFETY: and so it has the recipe, whose objects it does not know this time.
        let unchecked = |heap: &mut Heap, op, args: &[u64]| unsafe {
            Ok([tracewright::jit::testing::execute(heap.vm, op, args), 0])
        };
        self.depart(region, departure, words, uses_heap, unchecked)
    }

    /// Rebuilds the state, as the deoptimiser would.
    fn depart(
        &mut self,
        region: &Optimised,
        departure: Option<usize>,
        words: Vec<u64>,
        uses_heap: bool,
        execute: impl Fn(&mut Heap<'a>, Op, &[u64]) -> Result<[u64; 2], Stop>,
    ) -> Result<Outcome, Stop> {
        let (end, words) = match departure.map(|number| &region.departures[number]) {
            None => (End::Return, words),
            Some(Departure::Entry(entry)) => (End::Continue(*entry), words),
            Some(Departure::Site(site, recipe)) => {
                let stopped = RefCell::new(Ok(()));
                let step = |checker: &mut Self, op, args: &[u64]| {
                    checker.tally.rebuilt_objects +=
                        u64::from(matches!(op, Op::New(_) | Op::NewArray(_)));
                    let results = execute(&mut checker.heap, op, args);
                    results.map_err(|stop| stopped.replace(Err(stop))).map_or(0, |words| words[0])
                };
                let words = recipe.run(self, &words, |_, bits, _| bits, step);
                stopped.into_inner().map(|()| (End::Exit(*site), words))?
            }
        };
        Ok(Outcome { end, state: self.describe(&words, uses_heap) })
    }
}
