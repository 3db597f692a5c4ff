//! The guest fuzzers, on the VMs that are beside this executable. Each VM's tests have the short run.

use crate::Cases;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::Command;
use tracewright_guests::Guest;

fn vm(name: &str) -> Result<PathBuf> {
    // `cargo run` has built only this executable.
    if let Some(cargo) = std::env::var_os("CARGO") {
        let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
        let build = ["build", "--quiet", "--profile", profile, "--package", name];
        ensure!(Command::new(cargo).args(build).status()?.success(), "cannot build `{name}`");
    }
    let path = std::env::current_exe()?.with_file_name(name);
    ensure!(path.exists(), "there is no {}: build `{name}` in this profile", path.display());
    Ok(path)
}

fn fuzz(guest: &Guest, Cases { seed, count }: Cases) -> Result<String> {
    Ok(guest.fuzz(seed..seed.saturating_add(count))?.to_string())
}

pub fn python(cases: Cases) -> Result<String> {
    let cpython = std::env::var_os("TRACEWRIGHT_CPYTHON").map(PathBuf::from);
    fuzz(&Guest::python(vm("twpy")?, cpython), cases)
}

pub fn self_language(cases: Cases) -> Result<String> {
    fuzz(&Guest::self_language(vm("twself")?), cases)
}
