//! The front end: reads the flow Rust of a crate into untyped flow graphs.
//!
//! It resolves names and lowers control flow, but knows no types: fields, methods and literals are
//! left to the annotator. What it can't read exactly as rustc does, it refuses.

mod body;
mod declare;
mod load;
mod mentions;
mod names;
mod prelude;
pub mod syntax;
mod types;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::path::Path;
use tracewright_diagnostics::{Code, Diagnostic, Sources, Span};
use tracewright_ir::{DefId, FuncId, Program};

/// What the glue needs to know about the Rust items behind a program.
#[derive(Debug, Default)]
pub struct Host {
    /// The [key](syntax::key) of each struct, enum and class.
    pub defs: IndexMap<DefId, String>,
    /// The functions that the attribute macros have seen.
    pub functions: IndexMap<FuncId, HostFunction>,
}

/// A function that rustc compiles too.
#[derive(Debug)]
pub struct HostFunction {
    /// Its [key](syntax::key).
    pub key: String,
    /// Compiled code can call rustc's version.
    pub has_shim: bool,
    /// It is a `#[portal]`.
    pub is_portal: bool,
    /// The class of which it is a `#[virtual_method]`.
    pub virtual_in: Option<DefId>,
}

/// Reads the crate whose root module is `root`, and adds its files to `sources`. There is no result
/// if a file or a declaration has errors.
pub fn read_crate(
    root: &Path,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Program, Host)> {
    let tree = load::load_crate(root, sources, diagnostics)?;
    let prelude = prelude::load(sources);
    let mut reader = Reader::default();
    let is_library = root.file_name().is_some_and(|name| name == "lib.rs");
    let sound = reader.read(&prelude, &tree, is_library);
    diagnostics.append(&mut reader.errors);
    sound.then_some((reader.program, reader.host))
}

/// The state of reading one crate.
#[derive(Default)]
struct Reader {
    program: Program,
    host: Host,
    names: names::Names,
    constants: Vec<declare::Constant>,
    /// What the crate's declarations say about each name of a field or method.
    members: declare::Members,
    /// The prelude's functions, by name.
    builtins: FxHashMap<String, FuncId>,
    /// For each method: how many type parameters its `impl` has, and whether they are, in order,
    /// the arguments of the implemented type.
    inherited_params: FxHashMap<FuncId, (usize, bool)>,
    /// The functions that were made for constructors, by type and variant.
    constructors: FxHashMap<(DefId, usize), FuncId>,
    closure_counts: FxHashMap<FuncId, usize>,
    errors: Vec<Diagnostic>,
    /// The places of the errors that leave the rest of their function fit to be annotated.
    contained: rustc_hash::FxHashSet<Span>,
}

/// Where `node` stands in file number `file`.
fn span_in(file: u32, node: &impl syn::spanned::Spanned) -> Span {
    Span::new(file, node.span().byte_range())
}

/// Something that flow Rust does not have, and what to write instead.
fn outside(span: Span, what: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::OutsideSubset, span, format!("{what} is outside flow Rust")).help(help)
}
