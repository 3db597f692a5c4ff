//! Text jitcode is refused with a diagnostic, or prints as a text that reads back the same.

#![no_main]

use tracewright_ir::jitcode::parse;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match parse(text).map(|code| code.to_string()) {
        Ok(printed) => {
            let again = parse(&printed).unwrap_or_else(|error| panic!("{printed}\n{error:?}"));
            assert_eq!(again.to_string(), printed);
        }
        Err(error) => assert!(text.get(error.primary.span.range()).is_some()),
    }
});
