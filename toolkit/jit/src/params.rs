//! The one table of the JIT's thresholds and limits.

use tracewright_runtime::JitMode;

/// The thresholds that depend on the mode.
pub(crate) struct Params {
    /// Visits to a loop header or function entry, after its counter has run out, until it is compiled.
    pub entry_visits: u32,
    /// It takes one more for every so many variables that have been traced.
    pub traced_per_visit: usize,
    /// A visit from compiled code counts as so many, since it is a detour.
    pub detour_visits: u32,
    /// Failures of a guard until the path beyond it is traced.
    pub guard_failures: u32,
    /// The interpreter lets so many visits pass after one that found no code.
    pub snooze: u8,
    /// For each instruction of a region, so many are explored before it is compiled.
    pub exploring: i64,
    /// One jump between regions in so many goes through the driver, which may then recompile.
    pub sampled_jumps: u64,
    /// Jumps to an entry until other regions take its code in.
    pub hot_jumps: u64,
    /// A region is compiled again once that would have saved so many jumps for each of its
    /// unoptimised instructions.
    pub jumps_per_instruction: u64,
    /// A generation ends once so many of its instructions are for dead guest code, and so many for each that is not.
    pub least_dead: usize,
    pub dead_per_live: usize,
    /// Compile on another thread.
    pub background: bool,
    /// Take in each product of that thread after exactly so many visits to the driver, and wait for it if need be.
    pub lag: Option<u32>,
}

impl Params {
    pub fn of(mode: JitMode) -> Params {
        let lag = std::env::var(LAG_VARIABLE).ok().and_then(|visits| visits.parse().ok());
        let usual = Params {
            entry_visits: 6_000,
            traced_per_visit: 2,
            detour_visits: 10,
            guard_failures: 10,
            snooze: 30,
            exploring: 50,
            sampled_jumps: 4_999,
            hot_jumps: 1_000,
            jumps_per_instruction: 100,
            least_dead: 100_000,
            dead_per_live: 3,
            background: true,
            lag,
        };
        match mode {
            JitMode::Eager => Params {
                entry_visits: 2,
                traced_per_visit: usize::MAX,
                detour_visits: 1,
                guard_failures: 2,
                snooze: 0,
                exploring: 0,
                sampled_jumps: 3,
                hot_jumps: 4,
                jumps_per_instruction: 0,
                least_dead: 1_000,
                dead_per_live: 0,
                background: false,
                lag: None,
            },
            _ if lag.is_some() => Params {
                entry_visits: 10,
                traced_per_visit: 10_000,
                guard_failures: 3,
                snooze: 2,
                exploring: 3,
                ..usual
            },
            _ => usual,
        }
    }
}

/// When this environment variable is a number, it is the `lag`, and the thresholds are low. A run then repeats, and
/// a short one goes through every stage.
const LAG_VARIABLE: &str = "TRACEWRIGHT_JIT_LAG";

/// Leaving compiled code costs about as much as exploring this many instructions.
pub(crate) const EXIT_COST: i64 = 200;
/// Compiling a region costs as much as this many more of its instructions would.
pub(crate) const REGION_OVERHEAD: i64 = 300;
/// After so many deoptimisations while the cure is being compiled, a region is not entered.
pub(crate) const MAX_WAITS: u32 = 500;
/// A trace of more instructions ends at the next merge point, and goes on as a trace of its own.
pub(crate) const MAX_TRACE: usize = 8_000;
/// Evaluator steps in one guest instruction, after which calls are no longer looked into.
pub(crate) const MAX_INLINE_STEPS: usize = 20_000;
/// The most frames of any kind in a trace, or in the evaluator.
pub(crate) const MAX_FRAMES: usize = 160;
/// The most frames of one function within a guest instruction, unless it walks over constants.
pub(crate) const MAX_REPEATED_FRAMES: usize = 4;
/// The most portal activations that are inlined into one another.
pub(crate) const MAX_INLINED_PORTALS: usize = 20;
/// The most guest instructions that are inlined under one outermost call.
pub(crate) const MAX_INLINED_NODES: u32 = 130;
/// The most loop iterations that are unrolled in one frame.
pub(crate) const MAX_UNROLLED: u32 = 64;
/// The most paths that are traced through one guest instruction.
pub(crate) const MAX_PATHS: u32 = 100;
/// Once so many are, tags and classes are tested as the interpreter tests them, and no longer promoted.
pub(crate) const MAX_PROMOTING_PATHS: u32 = 24;
/// A region of more unoptimised instructions takes in no more guest instructions.
pub(crate) const MAX_REGION: usize = 20_000;
/// A larger loop is not peeled. Its unoptimised instructions count once more for every four branches,
/// since little stays known across those.
pub(crate) const MAX_PEELED: usize = 8_000;
/// A longer array is always in memory.
pub(crate) const MAX_VIRTUAL_ITEMS: u64 = 256;
/// The most versions of a block that differ in which objects are virtual.
pub(crate) const MAX_VERSIONS: usize = 2;
/// Once it has so many in all, constants and classes make no more.
pub(crate) const MAX_SIBLINGS: usize = 4;
/// The most mutable heap values, and the most other results, that are remembered across a merge.
pub(crate) const MAX_REMEMBERED: usize = 40;
/// A version that has been generalised this often forgets its ranges and remembered results.
pub(crate) const MAX_GENERALISATIONS: u32 = 10;
/// A `Quasi` field that has invalidated code this often is no longer taken for a constant.
pub(crate) const MAX_FIELD_INVALIDATIONS: u32 = 4;
/// Nor is that field of any object, once all of them together have done so this often.
pub(crate) const MAX_PLACE_INVALIDATIONS: u32 = 64;
/// An entry takes about as much memory as so many traced instructions.
pub(crate) const ENTRY_SIZE: usize = 2;
/// Collecting so many live bytes is far quicker than tracing and compiling one instruction.
pub(crate) const HEAP_BYTES_PER_INSTRUCTION: usize = 256;
