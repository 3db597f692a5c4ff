//! No type depends on the order of functions, blocks or definitions.

use crate::cases;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::LazyLock;
use tracewright_codegen::Translation;

/// Each valid program as text IR.
static PROGRAMS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let programs = cases::valid().into_iter().map(|path| Translation::of_path(&path).unwrap());
    programs.map(|translation| translation.program.unwrap().to_string()).collect()
});

/// Shuffles the items of a printed program, and in each function the blocks after the first.
fn shuffled(text: &str) -> impl Strategy<Value = String> + use<> {
    let items = text.split("\n\n").skip(1).map(|item| {
        let body = item.trim_end().strip_suffix("\n}");
        let close = if body.is_some() { "}\n" } else { "" };
        let mut blocks: Vec<String> = Vec::new();
        for line in body.unwrap_or(item).lines() {
            match blocks.last_mut().filter(|_| line.starts_with(' ')) {
                Some(block) => *block += &format!("{line}\n"),
                None => blocks.push(format!("{line}\n")),
            }
        }
        let entry = blocks.remove(0);
        Just(blocks).prop_shuffle().prop_map(move |rest| format!("{entry}{}{close}", rest.concat()))
    });
    items.collect::<Vec<_>>().prop_shuffle().prop_map(|items| items.concat())
}

/// Each function's signature, effects and variables, without the line numbers.
fn types(text: &str) -> Vec<Vec<String>> {
    let translation = cases::translate("twir", text);
    assert_eq!(translation.error_count(), 0, "{}", translation.report(false));
    let listing = cases::listing(&translation);
    let functions = listing.split("\n\n").map(|function| {
        let lines = function
            .lines()
            .map(|line| line.trim_start_matches(|c: char| c == ' ' || c.is_numeric()));
        let mut lines: Vec<_> = lines.map(str::to_owned).collect();
        lines.sort();
        lines.dedup();
        lines
    });
    let mut functions: Vec<_> = functions.collect();
    functions.sort();
    functions
}

proptest! {
    #![proptest_config(cases::seeded(60))]

    #[test]
    fn shuffling_changes_no_type(
        (original, shuffled) in select(&PROGRAMS[..])
            .prop_flat_map(|text| (Just(text.clone()), shuffled(&text)))
    ) {
        prop_assert_eq!(types(&original), types(&shuffled));
    }
}
