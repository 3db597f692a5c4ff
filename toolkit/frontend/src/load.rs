//! Reads and parses the files of a crate, following its `mod` items.

use crate::span_in;
use crate::syntax::{last_name, name};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::path::{Path, PathBuf};
use tracewright_diagnostics::{Code, Diagnostic, Sources, Span};

/// The deepest nesting of brackets, and of modules.
const MAX_NESTING: usize = 256;
/// The most tokens on the way from a statement down to one of its innermost parts. The parser and
/// the lowering recurse about that deep.
const MAX_EXPRESSION: usize = 10_000;

pub(crate) struct SourceModule {
    pub name: String,
    pub visibility: syn::Visibility,
    /// It is under `#[cfg]`, so rustc may not see it.
    pub conditional: bool,
    pub file: u32,
    pub path: PathBuf,
    /// Its items, apart from its modules.
    pub items: Vec<syn::Item>,
    pub children: Vec<SourceModule>,
}

pub(crate) fn is_conditional(attrs: &[syn::Attribute]) -> bool {
    attrs.iter().any(|attr| attr.path().is_ident("cfg"))
}

pub(crate) fn load_crate(
    root: &Path,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<SourceModule> {
    let before = diagnostics.len();
    let mut loader = Loader { sources, diagnostics, open: Vec::new() };
    let tree = loader.file(root, root.parent()?, Span::default());
    tree.filter(|_| diagnostics.len() == before)
}

pub(crate) struct Loader<'a> {
    pub sources: &'a mut Sources,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// The files that are being loaded.
    pub open: Vec<PathBuf>,
}

impl Loader<'_> {
    /// `folder` is where the files of its child modules are.
    fn file(&mut self, path: &Path, folder: &Path, declared: Span) -> Option<SourceModule> {
        let text = path.canonicalize().and_then(|real| match self.open.contains(&real) {
            true => Err(std::io::Error::other("it includes itself")),
            false => Ok((Sources::read(path)?, real)),
        });
        let (text, real) = text
            .map_err(|error| {
                let message = format!("cannot read `{}`: {error}", path.display());
                self.diagnostics.push(Diagnostic::new(Code::Syntax, declared, message));
            })
            .ok()?;
        let file = self.sources.add(path.display().to_string(), &text, false);
        self.open.push(real);
        let module = self
            .parse(file)
            .map(|items| self.module(file, path, path.parent().unwrap_or(folder), folder, items));
        self.open.pop();
        module
    }

    pub fn parse(&mut self, file: u32) -> Option<Vec<syn::Item>> {
        let text = &self.sources.file(file)?.text;
        let end = Span::new(file, text.trim_end().len()..text.trim_end().len());
        let syntax = |span: proc_macro2::Span, message: String| {
            let span = if span.byte_range() == (0..0) && message.contains("end of input") {
                end
            } else {
                span_in(file, &span)
            };
            Diagnostic::new(Code::Syntax, span, message)
        };
        let parsed = text
            .parse::<TokenStream>()
            .map_err(|error| {
                syntax(error.span(), "an unbalanced bracket or quote, or a stray character".into())
            })
            .and_then(|tokens| {
                check_depth(tokens.clone(), file, 0, 0).map(|()| tokens).map_err(|error| *error)
            })
            .and_then(|tokens| {
                syn::parse2::<syn::File>(tokens)
                    .map_err(|error| syntax(error.span(), error.to_string()))
            });
        parsed.map(|parsed| parsed.items).map_err(|error| self.diagnostics.push(error)).ok()
    }

    /// What `tracewright::library!()` defines. The build script writes the same files for rustc.
    fn library(&mut self) -> SourceModule {
        let public = |name: &str, module| SourceModule {
            name: name.into(),
            visibility: syn::parse_quote!(pub),
            ..module
        };
        let (folder, mut children) = (Path::new("tracewright_library"), Vec::new());
        for (name, text) in tracewright_library::MODULES {
            let path = folder.join(format!("{name}.rs"));
            let file = self.sources.add(path.display().to_string(), text, true);
            let items = self.parse(file).unwrap_or_default();
            children.push(public(name, self.module(file, &path, folder, folder, items)));
        }
        public(
            "library",
            SourceModule { children, ..self.module(0, folder, folder, folder, Vec::new()) },
        )
    }

    /// `#[path]` attributes are relative to `base`.
    pub fn module(
        &mut self,
        file: u32,
        path: &Path,
        base: &Path,
        folder: &Path,
        items: Vec<syn::Item>,
    ) -> SourceModule {
        let mut module = SourceModule {
            name: String::new(),
            visibility: syn::Visibility::Inherited,
            conditional: false,
            file,
            path: path.into(),
            items: Vec::new(),
            children: Vec::new(),
        };
        for item in items {
            if matches!(&item, syn::Item::Macro(call) if last_name(&call.mac.path) == "library") {
                module.children.push(self.library());
                continue;
            }
            let syn::Item::Mod(child) = item else {
                module.items.push(item);
                continue;
            };
            let (name, conditional) = (name(&child.ident), is_conditional(&child.attrs));
            let stated = path_attribute(&child.attrs).map(|stated| base.join(stated));
            let declared = span_in(file, &child.ident);
            let loaded = match (child.content, stated) {
                (Some((_, items)), stated) => {
                    let inner = stated.unwrap_or_else(|| folder.join(&name));
                    Some(self.module(file, path, &inner, &inner, items))
                }
                (None, Some(stated)) => {
                    self.file(&stated, stated.parent().unwrap_or(base), declared)
                }
                (None, None) => {
                    let inner = folder.join(&name);
                    let nested = Some(inner.join("mod.rs")).filter(|nested| nested.exists());
                    let found = nested.unwrap_or_else(|| inner.with_extension("rs"));
                    (found.exists() || !conditional)
                        .then(|| self.file(&found, &inner, declared))
                        .flatten()
                }
            };

            module.children.extend(loaded.map(|loaded| SourceModule {
                name,
                visibility: child.vis,
                conditional,
                ..loaded
            }));
        }
        module
    }
}

fn path_attribute(attrs: &[syn::Attribute]) -> Option<String> {
    let attr = attrs.iter().find(|attr| attr.path().is_ident("path"))?;
    match &attr.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

/// Refuses what would overflow the stack of a recursive parser.
fn check_depth(
    tokens: TokenStream,
    file: u32,
    nesting: usize,
    outer: usize,
) -> Result<(), Box<Diagnostic>> {
    // `run` counts back to the last separator. `open` counts the `<` and `|` that a comma does not close.
    let (mut run, mut open, mut after_block) = (0_usize, 0_usize, false);
    for token in tokens {
        let starts_anew = match &token {
            TokenTree::Ident(word) => word != "else" && word != "as",
            other => {
                matches!(other, TokenTree::Literal(_))
                    || matches!(other, TokenTree::Punct(p) if p.as_char() == '#')
            }
        };
        if std::mem::take(&mut after_block) && starts_anew {
            (run, open) = (0, 0);
        }
        run += 1;
        if nesting > MAX_NESTING || outer + run + open > MAX_EXPRESSION {
            let message = "this code is nested too deeply, or this expression is too long";
            let limits = format!(
                "the limits are {MAX_NESTING} levels of brackets and {MAX_EXPRESSION} tokens"
            );
            return Err(Diagnostic::new(Code::Limit, span_in(file, &token), message)
                .note(limits)
                .into());
        }
        match token {
            TokenTree::Group(group) => {
                check_depth(group.stream(), file, nesting + 1, outer + run + open)?;
                after_block = group.delimiter() == Delimiter::Brace;
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => (run, open) = (0, 0),
                ',' => run = 0,
                '<' | '|' => open += 1,
                '>' => open = open.saturating_sub(1),
                _ => {}
            },
            _ => {}
        }
    }
    Ok(())
}
