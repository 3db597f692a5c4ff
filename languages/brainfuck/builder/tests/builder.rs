//! The interpreter that was made with the builder is as good a VM as `twbf`.

#[path = "../../tests/conformance/mod.rs"]
mod conformance;

use std::path::Path;

const VM: &str = env!("CARGO_BIN_EXE_twbf-builder");

#[test]
fn programs_print_their_output() {
    conformance::check_programs(Path::new(VM), Path::new("../programs"));
}

#[test]
fn errors_name_their_place() {
    conformance::check_errors(Path::new(VM));
}
