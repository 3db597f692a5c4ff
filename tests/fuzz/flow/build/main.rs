//! Writes the programs from `FLOW_SEED` on, `FLOW_COUNT` of them, and translates them.

mod generator;
mod rules;

use std::fmt::Write;
use std::path::PathBuf;

/// The size of the batch that `cargo test` runs.
const SHORT_RUN: u64 = 30;

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

fn main() {
    let (first, count) = (setting("FLOW_SEED", 0), setting("FLOW_COUNT", SHORT_RUN));
    let (mut modules, mut table) = (String::new(), String::new());
    for seed in first..first + count {
        let source = generator::program(seed);
        _ = writeln!(modules, "pub mod case_{seed} {{\nuse super::*;\n{source}}}");
        _ = writeln!(table, "({seed}, case_{seed}::run, {source:?}),");
    }
    let text = format!(
        "#[allow(warnings, unused, missing_docs, arithmetic_overflow, clippy::all)]\n\
         mod programs {{\n{}\n{modules}\npub const CASES: &[crate::Case] = &[\n{table}];\n}}\n",
        include_str!("shared.flow")
    );
    let path =
        PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it")).join("programs.rs");
    // Cargo watches each file that is translated, and would always find this one new.
    let file = std::fs::write(&path, text).and_then(|()| std::fs::File::open(&path));
    file.and_then(|file| file.set_modified(std::time::UNIX_EPOCH)).expect("it can be written");
    tracewright_codegen::build_root(path);
}
