//! The flow code for the parts of Rust's library and of the runtime that flow Rust may use.

use crate::load::{Loader, SourceModule};
use std::path::Path;
use tracewright_diagnostics::Sources;

pub(crate) fn load(sources: &mut Sources) -> SourceModule {
    let file = sources.add("<prelude>", include_str!("prelude.flow"), true);
    let mut loader = Loader { sources, diagnostics: &mut Vec::new(), open: Vec::new() };
    let items = loader.parse(file).expect("the prelude parses");
    let nowhere = Path::new("");
    loader.module(file, nowhere, nowhere, nowhere, items)
}
