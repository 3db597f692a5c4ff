//! A function for each construct of flow Rust, to compare rustc's reading with ours.

// The tests need wide results, and forms for which Clippy knows a better one.
#![allow(
    clippy::type_complexity,
    clippy::unnecessary_cast,
    clippy::useless_conversion,
    clippy::needless_borrows_for_generic_args,
    clippy::match_overlapping_arm,
    clippy::redundant_guards
)]

pub mod classes;
pub mod closures;
pub mod control;
pub mod data;
pub mod literals;
pub mod methods;
pub mod modules;
pub mod operators;
pub mod patterns;
pub mod traced;
