//! The annotator's tests. They need no VM, so they build without Cranelift.
//!
//! Each file in `errors/` and `types/` is one case, with its snapshot beside it. After a change,
//! `INSTA_UPDATE=always cargo test -p tracewright-annotator-tests` rewrites the snapshots.

mod cases;
mod damage;
mod diagnostics;
mod inference;
mod limits;
mod order;
mod round_trip;
mod verifier;
