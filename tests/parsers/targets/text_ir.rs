//! Text IR is refused with a diagnostic, or prints as a text that reads back the same.

#![no_main]

use tracewright_ir::{text::parse, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut diagnostics = Vec::new();
    let program = parse(text, 0, &mut diagnostics);
    let valid = program.and_then(|mut program| verify(&mut program, &mut diagnostics).then_some(program));
    assert!(diagnostics.iter().all(|each| text.get(each.primary.span.range()).is_some()));
    let Some(program) = valid else { return assert!(!diagnostics.is_empty()) };
    let printed = program.to_string();
    let again = parse(&printed, 0, &mut diagnostics);
    let mut again = again.unwrap_or_else(|| panic!("{printed}\n{diagnostics:?}"));
    assert!(verify(&mut again, &mut diagnostics), "{printed}\n{diagnostics:?}");
    assert_eq!(again.to_string(), printed);
});
