//! The tests that need a VM.

mod harness;
mod subset;
