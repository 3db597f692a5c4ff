//! Fingerprints of types and layouts.
//!
//! Codegen computes them from its reading of the source, and rustc computes them from its own, in
//! constants. The glue asserts that the two agree, so a misreading is a build error.

/// Folds `parts` into one number that depends on their order.
pub const fn mix(parts: &[u64]) -> u64 {
    let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while at < parts.len() {
        hash = (hash.rotate_left(23) ^ parts[at]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        at += 1;
    }
    hash
}

/// The fingerprint of the type constructor `name` applied to `arguments`.
pub const fn of(name: &str, arguments: &[u64]) -> u64 {
    let (mut hash, mut at) = (mix(arguments), 0);
    while at < name.len() {
        hash = mix(&[hash, name.as_bytes()[at] as u64]);
        at += 1;
    }
    hash
}

/// The fingerprint of a function, from those of the tuple of its parameters and of its result.
pub const fn signature(params: u64, result: u64) -> u64 {
    mix(&[params, result])
}
