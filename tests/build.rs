//! Translates the flow code that the tests run.

fn main() {
    tracewright_codegen::build();
}
