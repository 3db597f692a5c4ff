//! Finds the cases, and holds what the tests share.

use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};
use tracewright_codegen::Translation;
use tracewright_diagnostics::Code;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The Rust and IR files in one folder of this package, in order.
pub fn in_folder(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(root().join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "rs" || end == "twir"));
    paths.sort();
    paths
}

/// Runs `check` on each case in `folder`, even after one has failed.
pub fn check_each(folder: &str, check: fn(&Path)) {
    let mut failed = in_folder(folder);
    failed.retain(|path| std::panic::catch_unwind(|| check(path)).is_err());
    assert!(failed.is_empty(), "these cases failed: {failed:#?}");
}

/// The programs without errors: the inference cases and some whole interpreters.
pub fn valid() -> Vec<PathBuf> {
    let brainfuck = root().join("../../languages/brainfuck");
    let interpreters = ["brainfuck.twir", "src/main.rs"].map(|file| brainfuck.join(file));
    [in_folder("types"), interpreters.into()].concat()
}

/// Compares `text` with the snapshot beside the case at `path`.
pub fn assert_snapshot(path: &Path, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(path.parent().unwrap());
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let name = path.file_name().unwrap().to_str().unwrap();
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// Translates `text` as if it were in a file with this extension.
pub fn translate(extension: &str, text: &str) -> Translation {
    if extension != "rs" {
        return Translation::of_text("case.twir", text);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("case.rs");
    std::fs::write(&path, text).unwrap();
    Translation::of_path(&path).unwrap()
}

/// The codes of the errors, in source order.
pub fn error_codes(translation: &Translation) -> Vec<Code> {
    let errors = translation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    errors.map(|error| error.code).collect()
}

/// The types of all the author's functions, by name.
pub fn listing(translation: &Translation) -> String {
    let annotated = translation.annotated.as_ref().unwrap();
    let functions = annotated.program.functions.iter();
    let own = functions.filter(|f| f.flow().is_some() && translation.sources.is_authors(f.span));
    let mut names: Vec<_> = own.map(|function| function.name.as_str()).collect();
    names.sort_unstable();
    let shown = names.iter().filter_map(|name| annotated.show_types(name, &translation.sources));
    shown.collect::<Vec<_>>().join("\n")
}

/// The same `cases` on every run, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` asks for others.
pub fn seeded(cases: u32) -> Config {
    let given = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { cases },
        rng_seed: if given.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            given.rng_seed
        },
        failure_persistence: None,
        ..given
    }
}
