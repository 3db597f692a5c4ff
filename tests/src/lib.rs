//! Flow code for the tests to run. Each `pub` flow function is an entry point.

#![allow(missing_docs)]

pub mod machine;
pub mod objects;
pub mod subset;

tracewright::glue!();
