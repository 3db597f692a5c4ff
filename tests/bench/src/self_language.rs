//! Whole-process time of `twself` and of PyPy, run in turns.

use crate::{bundled, race, release_binary};
use std::path::Path;
use std::process::Command;

pub fn run(pypy: &Path, runs: u32) -> anyhow::Result<()> {
    let (twself, files) = (release_binary("twself")?, bundled("languages/self/bench", "self")?);
    println!("| Program | PyPy | `twself` | Speed-up |\n|---|--:|--:|--:|");
    let mut log_sum = 0.0;
    for file in &files {
        let twin = file.with_extension("py");
        let (theirs, ours) =
            race(Command::new(pypy).arg(twin), Command::new(&twself).arg(file), runs)?;
        log_sum += (theirs / ours).ln();
        let name = file.file_stem().unwrap_or_default().display();
        println!("| {name} | {theirs:.2} s | {ours:.2} s | {:.2} |", theirs / ours);
    }
    println!("| geometric mean | | | {:.2} |", (log_sum / files.len() as f64).exp());
    Ok(())
}
