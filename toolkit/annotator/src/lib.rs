//! Whole-program inference: untyped flow graphs in, typed graphs and every diagnostic out.
//!
//! 1. `infer` gives each variable one static type. It ignores reachability, as rustc does, so code
//!    that the entry point never reaches is checked too.
//! 2. `facts` reflows what is known about each value (constants, exact classes, nullability,
//!    variants) from the entry points to a fixpoint, and explains the operations that stay blocked.
//! 3. `effects` finds what each function reads and writes, and `hints` checks the JIT hints.
//!
//! Each step tolerates the errors of those before it without reporting their consequences.

mod effects;
mod facts;
mod hierarchy;
mod hints;
mod infer;
mod inline;
mod listing;
mod narrow;
pub mod typed;
pub mod types;

pub use effects::Effects;
pub use facts::Fact;
pub use hierarchy::Hierarchy;

use tracewright_diagnostics::{Code, Diagnostic, Sources, Span};
use tracewright_ir::Program;
use typed::Annotated;

/// Verifies and annotates `program`. There is a result unless its declarations are malformed, but
/// it is fit for codegen only if no error was added to `diagnostics`.
pub fn annotate(
    mut program: Program,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Annotated> {
    if !tracewright_ir::verify(&mut program, diagnostics) {
        return None;
    }
    if !program.functions.iter().any(|function| function.flags.entry) {
        diagnostics.push(
            Diagnostic::new(Code::NoEntry, Span::default(), "this program has no entry point")
                .help("call a flow function from ordinary Rust, or in the IR define `main`"),
        );
    }
    let mut annotated = infer::infer(program, sources, diagnostics)?;
    inline::inline_calls(&mut annotated, sources);
    facts::reflow(&mut annotated, sources, diagnostics);
    effects::infer(&mut annotated);
    hints::check(&mut annotated, diagnostics);
    Some(annotated)
}
