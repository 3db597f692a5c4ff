//! What `--jit-stats` reports, and the one table of reasons to give up.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

/// Why the JIT left some code to the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Abort {
    /// The VM faulted while it was being traced.
    Fault,
    /// One guest instruction has taken too many different paths.
    TooManyPaths,
    /// Cranelift refused the region.
    Backend,
}

impl Abort {
    fn describe(self) -> &'static str {
        match self {
            Abort::Fault => "the VM faulted while tracing",
            Abort::TooManyPaths => "too many paths through one guest instruction",
            Abort::Backend => "Cranelift refused the region",
        }
    }
}

/// Counts and times.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// Loops and functions that were compiled.
    pub loops: u64,
    /// Bridges that were compiled.
    pub bridges: u64,
    /// Regions that were compiled again with their bridges inside.
    pub recompilations: u64,
    /// Traces that grew too long and were split.
    pub splits: u64,
    /// Writes to `Quasi` fields that threw compiled code away.
    pub invalidations: u64,
    /// Collections that threw compiled code away, since it was mostly for what had died.
    pub purges: u64,
    /// Guard failures that went back to the interpreter.
    pub deoptimisations: u64,
    /// Those of them inside an inlined guest call.
    pub inlined_deoptimisations: u64,
    /// Objects and arrays that they had to allocate after all.
    pub rebuilt_objects: u64,
    /// How often it gave up, and why.
    pub aborts: BTreeMap<Abort, u64>,
    /// Time in the tracer.
    pub tracing: Duration,
    /// Time in the optimiser.
    pub optimising: Duration,
    /// Time in Cranelift, on any thread.
    pub compiling: Duration,
}

impl Stats {
    pub(crate) fn abort(&mut self, reason: Abort) {
        *self.aborts.entry(reason).or_default() += 1;
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            ("loops", self.loops),
            ("bridges", self.bridges),
            ("recompilations", self.recompilations),
            ("split traces", self.splits),
            ("invalidations", self.invalidations),
            ("purges", self.purges),
            ("deoptimisations", self.deoptimisations),
            ("aborts", self.aborts.values().sum()),
        ];
        counts.iter().try_for_each(|(name, count)| writeln!(f, "jit: {name}: {count}"))?;
        self.aborts
            .iter()
            .try_for_each(|(reason, count)| writeln!(f, "jit:   {}: {count}", reason.describe()))?;
        let times = [
            ("tracing", self.tracing),
            ("optimising", self.optimising),
            ("compiling", self.compiling),
        ];
        times.iter().try_for_each(|(name, time)| {
            writeln!(f, "jit: {name}: {:.2} ms", time.as_secs_f64() * 1e3)
        })
    }
}
