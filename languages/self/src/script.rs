//! Source texts, and running one.

use crate::bytecode::Code;
use crate::compiler::compile;
use crate::errors::Outcome;
use crate::interpreter::Caller;
use crate::space::Space;
use crate::syntax::{SyntaxError, parse};
use std::io::{self, Read};
use std::path::Path;
use tracewright::prelude::*;

/// An excerpt shows so many characters on each side of its place.
const EXCERPT_REACH: usize = 100;
const MAX_SCRIPT: u64 = 16 << 20;

fn read_script(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if std::fs::File::open(path)?.take(MAX_SCRIPT + 1).read_to_end(&mut bytes)? as u64 > MAX_SCRIPT
    {
        return Err(io::Error::other("a script may have at most 16 MiB"));
    }
    String::from_utf8(bytes).map_err(|error| io::Error::other(format!("it is not UTF-8: {error}")))
}

#[class]
pub struct Source {
    base: Object,
    pub is_prelude: bool,
    #[native]
    pub path: String,
    #[native]
    pub text: String,
}

impl Source {
    pub fn new(vm: &Allocator, path: &str, text: &str, is_prelude: bool) -> Gc<Source> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        vm.alloc_charged(text.len(), || Source {
            base: Object::NEW,
            is_prelude,
            path: path.into(),
            text,
        })
    }

    pub fn read(vm: &Allocator, path: &Path) -> Result<Gc<Source>, String> {
        let name = path.display().to_string();
        let text = read_script(path)
            .map_err(|error| format!("File error: cannot read `{name}`: {error}"))?;
        Ok(Source::new(vm, &name, &text, false))
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// Lines to follow a message: the place, its source line, and a mark under it.
    pub fn excerpt(&self, offset: usize) -> String {
        let (before, after) = self.text.split_at(offset);
        let before: Vec<char> = before.rsplit('\n').next().unwrap_or_default().chars().collect();
        let shown = &before[before.len().saturating_sub(EXCERPT_REACH)..];
        let line: String = shown
            .iter()
            .copied()
            .chain(after.chars().take_while(|&c| c != '\n').take(EXCERPT_REACH))
            .collect();
        let indent: String = shown.iter().map(|&c| if c == '\t' { c } else { ' ' }).collect();
        format!(
            "\n --> {}:{}:{}\n  | {line}\n  | {indent}^",
            self.path,
            self.line_of(offset),
            before.len() + 1
        )
    }

    pub fn explain(&self, error: &SyntaxError) -> String {
        format!("Syntax error: {}{}", error.message, self.excerpt(error.at))
    }

    pub fn compile(&self, vm: &Allocator, space: Gc<Space>) -> Result<Gc<Code>, SyntaxError> {
        compile(vm, space, self.gc(), "the script", &parse(&self.text)?)
    }
}

impl Caller {
    pub fn run_script(self, vm: &Vm, script: Gc<Code>) -> Outcome {
        let outer = self.space.script.get();
        self.space.script.set(vm, Some(script));
        let outcome = self.run_globally(vm, script);
        self.space.script.set(vm, outer);
        outcome
    }
}
