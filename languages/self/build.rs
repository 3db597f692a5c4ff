//! Translates the interpreter.

fn main() {
    tracewright_codegen::build();
}
