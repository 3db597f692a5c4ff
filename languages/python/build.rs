//! Translates the interpreter, and packs the library's Python modules for the binary.

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=lib");
    let (mut index, mut texts) = (String::new(), String::new());
    for entry in walkdir::WalkDir::new("lib").sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "py") {
            let start = texts.len();
            texts += &std::fs::read_to_string(&path)?;
            let name = path.strip_prefix("lib").unwrap_or(Path::new("")).display();
            index += &format!("{name} {start} {}\n", texts.len());
        }
    }
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(folder.join("library_index.txt"), index)?;
    std::fs::write(folder.join("library_texts.txt"), texts)?;
    tracewright_codegen::build();
    Ok(())
}
