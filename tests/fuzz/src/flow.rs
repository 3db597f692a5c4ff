//! The front-end fuzzer. rustc must compile its programs, so it builds and runs the crate in `flow/`
//! once for each batch.

use crate::Cases;
use anyhow::{Context, Result, ensure};
use std::process::Command;

const BATCH: usize = 50;

pub fn run(cases: Cases) -> Result<String> {
    for batch in Vec::from_iter(cases.seeds()).chunks(BATCH) {
        let status = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--package", "tracewright-fuzz-flow"])
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .env("FLOW_SEED", batch[0].to_string())
            .env("FLOW_COUNT", batch.len().to_string())
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "in the batch from --seed {}", batch[0]);
    }
    Ok(format!("{} programs", cases.count))
}
