//! Each construct of flow Rust means the same to rustc, the evaluator and Cranelift.
