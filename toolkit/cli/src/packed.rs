//! A VM for text IR is the executable `tracewright-vm` with the jitcodes appended:
//!
//! ```text
//! | executable | image | image length: u64 | has a JIT: u8 | "TWIMAGE" |
//! ```

/// What such a VM ends with.
pub const MAGIC: &[u8; 7] = b"TWIMAGE";
