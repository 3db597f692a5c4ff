//! Self source is refused with an error that has a place in it, or gives a tree that can be printed.

#![no_main]

#[allow(dead_code)]
#[path = "../../../languages/self/src/syntax/mod.rs"]
mod syntax;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match syntax::parse(text) {
        Ok(body) => assert!(body.to_string().lines().count() >= body.statements.len()),
        Err(error) => assert!(text.is_char_boundary(error.at)),
    }
});
