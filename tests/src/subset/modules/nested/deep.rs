//! Uses the private items of the modules around it.

pub(in crate::subset) const DEPTH: i32 = super::STEP + super::super::SHADOWED;

#[tracewright::flow]
pub(crate) fn value(x: i32) -> i32 {
    crate::subset::modules::value(x).unwrap_or(DEPTH) * 2
}
