//! The annotator's tests. They need no VM, so they build without Cranelift.
