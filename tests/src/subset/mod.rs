//! A function for each construct of flow Rust, to compare rustc's reading with ours.
