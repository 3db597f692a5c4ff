//! The data structures that most languages need, in flow Rust, so that the JIT sees through them.
//!
//! Class ids and shims belong to a whole program, so this crate ships source. `tracewright::library!()`
//! makes it the module `library` of a language crate, where rustc and the front end both read it.

// Never compiled here, but this lets rustfmt find the files.
#[cfg(any())]
mod flow;

/// The name and the source of each module.
pub const MODULES: &[(&str, &str)] = &[
    ("cache", include_str!("flow/cache.rs")),
    ("dict", include_str!("flow/dict.rs")),
    ("integer", include_str!("flow/integer.rs")),
    ("list", include_str!("flow/list.rs")),
    ("shape", include_str!("flow/shape.rs")),
    ("string", include_str!("flow/string.rs")),
];
