//! The tests that need a VM.

mod assembler;
mod collector;
mod harness;
mod jit;
mod passes;
mod random_graphs;
mod random_guests;
mod subset;
