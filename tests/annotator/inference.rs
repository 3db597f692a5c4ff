//! What the annotator finds out about programs that are right.

use crate::cases;
use tracewright_codegen::Translation;

#[test]
fn each_case_matches_its_snapshot() {
    cases::check_each("types", |path| {
        let translation = Translation::of_path(path).unwrap();
        assert!(translation.diagnostics.is_empty(), "{}", translation.report(false));
        cases::assert_snapshot(path, &cases::listing(&translation));
    });
}
