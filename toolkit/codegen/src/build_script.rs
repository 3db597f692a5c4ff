//! What a language's `build.rs` calls. Each function ends the build if there are errors.

use crate::{Translation, glue};
use std::path::{Path, PathBuf};
use tracewright_ir::Program;

/// When this environment variable is set, the VM is built without its JIT.
pub const NO_JIT_VARIABLE: &str = "TRACEWRIGHT_NO_JIT";

/// Translates the flow Rust of the crate that is being built.
pub fn build() {
    build_root(variable("CARGO_MANIFEST_DIR"));
}

/// Translates flow Rust that the crate's root module includes from `path`, such as a generated file.
pub fn build_root(path: impl AsRef<Path>) {
    finish(Translation::of_path(path.as_ref()), true);
}

/// Translates a text IR file of the crate that is being built.
pub fn build_text(path: impl AsRef<Path>) {
    println!("cargo::rerun-if-changed={}", path.as_ref().display());
    finish(Translation::of_path(path.as_ref()), false);
}

/// Translates a program that was made with the builder. Its text form, which diagnostics point
/// into, is left in `OUT_DIR`.
pub fn build_ir(program: &Program) {
    let path = variable("OUT_DIR").join("program.twir");
    finish(
        std::fs::write(&path, program.to_string()).and_then(|()| Translation::of_path(&path)),
        false,
    );
}

fn variable(name: &str) -> PathBuf {
    std::env::var_os(name)
        .unwrap_or_else(|| fail(&format!("error: `{name}` is not set: call this from build.rs")))
        .into()
}

fn fail(report: &str) -> ! {
    eprintln!("{report}");
    std::process::exit(1)
}

fn finish(translation: std::io::Result<Translation>, is_flow_rust: bool) {
    let translation = translation
        .unwrap_or_else(|error| fail(&format!("error: cannot read the interpreter: {error}")));
    let Some(image) = &translation.image else { fail(&translation.report(false)) };
    println!("cargo::rerun-if-env-changed={NO_JIT_VARIABLE}");
    translation
        .files()
        .filter(|_| is_flow_rust)
        .for_each(|file| println!("cargo::rerun-if-changed={file}"));
    translation.report(false).lines().for_each(|line| println!("cargo::warning={line}"));
    let has_jit = std::env::var_os(NO_JIT_VARIABLE).is_none();
    let glue = glue::module(&translation.glue, is_flow_rust, has_jit);
    let files =
        [(glue::IMAGE_FILE.into(), image.encode()), (glue::GLUE_FILE.into(), glue.into_bytes())];
    for (name, bytes) in files.into_iter().chain(glue::library()) {
        let path = variable("OUT_DIR").join(&name);
        let written = std::fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| std::fs::write(path, bytes));
        written.unwrap_or_else(|error| fail(&format!("error: cannot write `{name}`: {error}")));
    }
}
