//! Text IR is refused with a diagnostic, or prints as a text that reads back the same.

#![no_main]

use tracewright_ir::{text::parse, verify};

/// The program as it prints, or its errors.
fn reprint(text: &str) -> Result<String, String> {
    let mut errors = Vec::new();
    let mut program = parse(text, 0, &mut errors);
    let is_sound = program.as_mut().is_some_and(|program| verify(program, &mut errors));
    assert!(is_sound || !errors.is_empty());
    assert!(errors.iter().all(|error| text.get(error.primary.span.range()).is_some()));
    match program {
        Some(program) if errors.is_empty() => Ok(program.to_string()),
        _ => Err(format!("{errors:?}")),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(printed) = reprint(text) {
        assert_eq!(reprint(&printed), Ok(printed));
    }
});
