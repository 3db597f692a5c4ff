//! Runs the stages in order and gathers what they report.

use crate::glue;
use crate::layout::Layouts;
use crate::lower;
use std::path::{Path, PathBuf};
use tracewright_annotator::typed::Annotated;
use tracewright_diagnostics::{Diagnostic, Sources, counted};
use tracewright_frontend::Host;
use tracewright_ir::Program;
use tracewright_ir::jitcode::Image;

/// The front end recurses as deep as its limits allow. Only the pages that it touches are used.
const STACK_SIZE: usize = 1 << 30;

/// A step of translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Source to untyped flow graphs.
    Read,
    /// Untyped graphs to typed ones.
    Annotate,
    /// Typed graphs to jitcodes and glue.
    Generate,
}

/// The outcome of translating an interpreter.
#[derive(Default)]
pub struct Translation {
    /// The files that were read.
    pub sources: Sources,
    /// The errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The untyped program, unless its declarations have errors.
    pub program: Option<Program>,
    /// The typed program, as far as errors allowed.
    pub annotated: Option<Annotated>,
    /// The jitcodes, if there is no error.
    pub image: Option<Image>,
    /// The items of the glue module, for a crate of flow Rust.
    pub(crate) glue: String,
}

type Progress<'a> = &'a (dyn Fn(Stage) + Sync);

impl Translation {
    /// Translates a crate's folder, a Rust file that is the root of a crate, or a text IR file.
    pub fn of_path(path: &Path) -> std::io::Result<Translation> {
        Self::with_progress(path, &|_| {})
    }

    /// Like [`Translation::of_path`], and calls `progress` as each stage starts.
    pub fn with_progress(path: &Path, progress: Progress) -> std::io::Result<Translation> {
        let root = if path.is_dir() { crate_root(path)? } else { path.to_owned() };
        let text = Sources::read(&root)?;
        if root.extension().is_none_or(|extension| extension != "rs") {
            return Ok(Self::run(progress, |this| {
                this.read_text(&root.display().to_string(), &text)
            }));
        }
        Ok(Self::run(progress, |this| {
            let (program, host) =
                tracewright_frontend::read_crate(&root, &mut this.sources, &mut this.diagnostics)?;
            Some((program, Some(host)))
        }))
    }

    /// Translates text IR. Diagnostics call it `name`.
    pub fn of_text(name: &str, text: &str) -> Translation {
        Self::run(&|_| {}, |this| this.read_text(name, text))
    }

    /// Translates a program that was made with the builder. Diagnostics point into its text form,
    /// which they call `name`.
    pub fn of_program(name: &str, program: &Program) -> Translation {
        let mut this = Self::of_text(name, &program.to_string());
        // Some faults, such as an operand too many, leave no trace in the text.
        if this.error_count() == 0 {
            tracewright_ir::verify(&mut program.clone(), &mut this.diagnostics);
            if this.error_count() > 0 {
                this.image = None;
            }
        }
        this
    }

    fn read_text(&mut self, name: &str, text: &str) -> Option<(Program, Option<Host>)> {
        let file = self.sources.add(name, text, false);
        Some((
            tracewright_ir::text::parse(
                &self.sources.file(file)?.text,
                file,
                &mut self.diagnostics,
            )?,
            None,
        ))
    }

    fn run(
        progress: Progress,
        read: impl FnOnce(&mut Self) -> Option<(Program, Option<Host>)> + Send,
    ) -> Translation {
        let mut this = Translation::default();
        std::thread::scope(|scope| {
            let stages = || {
                progress(Stage::Read);
                read(&mut this)
                    .and_then(|(program, host)| this.later_stages(program, host, progress))
            };
            let thread =
                std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, stages);
            thread
                .expect("the system can start a thread")
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        });
        // Each specialisation of a generic function reports the same faults.
        this.diagnostics.sort_by_key(|diagnostic| (diagnostic.primary.span, diagnostic.code));
        this.diagnostics.dedup_by_key(|diagnostic| (diagnostic.primary.span, diagnostic.code));
        this
    }

    fn later_stages(
        &mut self,
        program: Program,
        host: Option<Host>,
        progress: Progress,
    ) -> Option<()> {
        progress(Stage::Annotate);
        self.program = Some(program.clone());
        self.annotated =
            tracewright_annotator::annotate(program, &self.sources, &mut self.diagnostics);
        let annotated = self.annotated.as_ref()?;
        progress(Stage::Generate);
        let layouts = Layouts::of(annotated, host.as_ref());
        layouts.check(&mut self.diagnostics);
        if self.error_count() == 0 {
            let lowered = lower::lower(&layouts, &self.sources);
            self.glue = host
                .as_ref()
                .map(|host| glue::host_items(&layouts, host, &lowered))
                .unwrap_or_default();
            self.image = Some(lowered.image);
        }
        Some(())
    }

    /// How many of the diagnostics are errors.
    pub fn error_count(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }

    /// All the diagnostics as a terminal shows them, and then a summary if there are errors.
    pub fn report(&self, color: bool) -> String {
        let rendered = self
            .diagnostics
            .iter()
            .map(|diagnostic| diagnostic.render(&self.sources, color) + "\n");
        let summary =
            self.diagnostics.iter().find(|diagnostic| diagnostic.is_error()).map(|first| {
                format!(
                    "{}; try `tracewright explain {}`\n",
                    counted(self.error_count(), "error"),
                    first.code.id()
                )
            });
        rendered.chain(summary).collect()
    }

    /// The author's files that were read.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        (1..)
            .map_while(|number| self.sources.file(number))
            .filter(|file| !file.builtin)
            .map(|file| file.name.as_str())
    }
}

/// The root module that includes the glue.
fn crate_root(folder: &Path) -> std::io::Result<PathBuf> {
    let roots = ["src/lib.rs", "src/main.rs"].map(|root| folder.join(root));
    let has_glue =
        |root: &&PathBuf| std::fs::read_to_string(root).is_ok_and(|text| text.contains("glue!"));
    let root = roots.iter().find(has_glue).or(roots.iter().find(|root| root.exists()));
    root.cloned()
        .ok_or_else(|| std::io::Error::other("it has neither `src/lib.rs` nor `src/main.rs`"))
}
