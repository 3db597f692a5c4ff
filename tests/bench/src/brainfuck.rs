//! Whole-process time of `twbf` and of the C translation, run in turns.

use crate::{bundled, race, release_binary, timed};
use anyhow::Context;
use std::path::PathBuf;
use std::process::Command;

/// Unlike `twbf`, this does not check that the pointer stays on the tape.
fn to_c(source: &[u8]) -> String {
    let statements = source.iter().map(|byte| match byte {
        b'>' => "p++;\n",
        b'<' => "p--;\n",
        b'+' => "++*p;\n",
        b'-' => "--*p;\n",
        b'.' => "putchar(*p);\n",
        b',' => "c = getchar(); *p = c < 0 ? 0 : c;\n",
        b'[' => "while (*p) {\n",
        b']' => "}\n",
        _ => "",
    });
    let body: String = statements.collect();
    format!(
        "#include <stdio.h>\nunsigned char tape[65536];\nint main(void) {{\nunsigned char *p = tape; int c;\n{body}}}\n"
    )
}

pub fn run(mut files: Vec<PathBuf>, runs: u32) -> anyhow::Result<()> {
    let (twbf, scratch) = (release_binary("twbf")?, tempfile::tempdir()?);
    files.extend(bundled("languages/brainfuck/programs/bench", "bf")?);
    println!("| Program | `gcc -O2` | `twbf` | Ratio |\n|---|--:|--:|--:|");
    let mut log_sum = 0.0;
    for file in &files {
        let (c_file, native) = (scratch.path().join("program.c"), scratch.path().join("program"));
        std::fs::write(
            &c_file,
            to_c(
                &std::fs::read(file)
                    .with_context(|| format!("cannot read `{}`", file.display()))?,
            ),
        )?;
        timed(Command::new("gcc").args(["-O2", "-o"]).args([&native, &c_file]))?;
        let (c, ours) = race(&mut Command::new(&native), Command::new(&twbf).arg(file), runs)?;
        log_sum += (ours / c).ln();
        println!(
            "| {} | {c:.3} s | {ours:.3} s | {:.2} |",
            file.file_stem().unwrap_or_default().display(),
            ours / c
        );
    }
    println!("| geometric mean | | | {:.2} |", (log_sum / files.len() as f64).exp());
    Ok(())
}
