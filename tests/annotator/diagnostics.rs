//! What authors see when an interpreter is wrong.

use crate::cases;
use tracewright_codegen::{Translation, testing};
use tracewright_diagnostics::Code;

#[test]
fn each_case_matches_its_marks_and_snapshot() {
    cases::check_each("errors", |path| cases::assert_snapshot(path, &testing::diagnostics(path)));
}

#[test]
fn every_code_has_a_case() {
    let texts = cases::in_folder("errors").into_iter().map(std::fs::read_to_string);
    let marks: String = texts.map(Result::unwrap).collect();
    for code in Code::ALL {
        assert!(marks.contains(code.id()), "no case is marked {}", code.id());
    }
}

#[test]
fn every_code_is_explained_by_an_example_that_gives_it() {
    for &code in Code::ALL {
        let text = code.explanation();
        assert!(text.starts_with(&format!("{}: ", code.id())), "{code:?} has no explanation");
        let example = text.split("```").nth(1).and_then(|block| block.split_once('\n'));
        let translation = match example.unwrap_or_else(|| panic!("{code:?} has no example")) {
            ("text", ir) => cases::translate("twir", ir),
            (_, rust) => {
                let rust = format!("use tracewright::prelude::*; {rust} fn main() {{ start(); }}");
                cases::translate("rs", &rust)
            }
        };
        let codes: Vec<_> = translation.diagnostics.iter().map(|found| found.code).collect();
        assert_eq!(codes, [code], "{}", translation.report(false));
    }
}

#[test]
fn five_independent_errors_are_five_diagnostics() {
    let mut paths = cases::in_folder("errors");
    paths.retain(|path| path.file_name().unwrap().to_str().unwrap().starts_with("five_errors"));
    assert!(paths.len() >= 4);
    for path in paths {
        let translation = Translation::of_path(&path).unwrap();
        assert_eq!(translation.diagnostics.len(), 5, "{}", translation.report(false));
    }
}

#[test]
fn line_endings_and_a_byte_order_mark_change_no_report() {
    for path in cases::in_folder("errors") {
        let extension = path.extension().unwrap().to_str().unwrap();
        let plain = std::fs::read_to_string(&path).unwrap().replace(['\r', '\u{feff}'], "");
        let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
        let [plain, windows] = [plain, windows].map(|text| {
            let report = cases::translate(extension, &text).report(false);
            // Each Rust file is in a temporary folder of its own.
            let lines = report.lines().map(|line| line.rsplit("/case.rs").next().unwrap());
            lines.collect::<Vec<_>>().join("\n")
        });
        assert_eq!(plain, windows, "{}", path.display());
    }
}

#[test]
#[should_panic(expected = "marked []")]
fn a_diagnostic_without_a_mark_fails_its_case() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("unmarked.twir");
    std::fs::write(&path, "fn main() {\n    jump nowhere\n}\n").unwrap();
    testing::diagnostics(path);
}
