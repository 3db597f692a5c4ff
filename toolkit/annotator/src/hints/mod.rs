//! Checks the hints that the JIT relies on.

mod elidable;
mod greens;
mod portal;
mod registers;

use crate::typed::Annotated;
use tracewright_diagnostics::Diagnostic;

pub(crate) fn check(annotated: &mut Annotated, diagnostics: &mut Vec<Diagnostic>) {
    portal::find_merge_points(annotated, diagnostics);
    greens::check(annotated, diagnostics);
    elidable::check(annotated, diagnostics);
    registers::check(annotated, diagnostics);
}
