//! `tracewright check`.

use anyhow::Context;
use serde_json::json;
use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};
use tracewright_codegen::Translation;

const WATCH_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// As rustc shows them, on standard error
    Human,
    /// As `cargo check --message-format json` prints them, on standard output
    Json,
}

#[derive(clap::Args)]
pub struct Check {
    /// A language crate's folder, a Rust file, or a text IR file
    path: PathBuf,
    /// Check again whenever a source file changes
    #[arg(long)]
    watch: bool,
    /// How to print diagnostics
    #[arg(long, value_name = "FORMAT", value_enum, default_value = "human")]
    message_format: Format,
    /// Print the effects of this function, and the inferred type of each of its variables
    #[arg(long, value_name = "FUNCTION", conflicts_with = "message_format")]
    types: Option<String>,
}

pub fn unreadable(path: &Path) -> String {
    format!("cannot read `{}`", path.display())
}

/// Prints the diagnostics for people.
pub fn report(translation: &Translation) -> std::io::Result<()> {
    let color = stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    stderr().write_all(translation.report(color).as_bytes())
}

impl Check {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        if !self.watch {
            return self.check_once();
        }
        let mut checked = None;
        loop {
            // Taken before the check, so that an edit during it is not missed.
            let state = Some(fingerprint(&self.path));
            if state != checked {
                checked = state;
                let status = self.check_once().or_else(|error| {
                    writeln!(stderr(), "error: {error:#}").map(|()| ExitCode::FAILURE)
                })?;
                let verdict = if status == ExitCode::SUCCESS { "no errors" } else { "failed" };
                writeln!(stderr(), "[{verdict}; watching `{}`]", self.path.display())?;
            }
            std::thread::sleep(WATCH_INTERVAL);
        }
    }

    fn check_once(&self) -> anyhow::Result<ExitCode> {
        let translation =
            Translation::of_path(&self.path).with_context(|| unreadable(&self.path))?;
        match self.message_format {
            Format::Human => report(&translation)?,
            Format::Json => self.print_json(&translation)?,
        }
        if let Some((name, annotated)) = self.types.as_ref().zip(translation.annotated.as_ref()) {
            let listing = annotated.show_types(name, &translation.sources);
            stdout().write_all(
                listing.with_context(|| format!("there is no flow function `{name}`"))?.as_bytes(),
            )?;
        }
        Ok(if translation.error_count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn print_json(&self, translation: &Translation) -> anyhow::Result<()> {
        let path = std::path::absolute(&self.path)?;
        let root =
            std::path::absolute(translation.files().next().map_or(path.as_path(), Path::new))?;
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let kind = if root.ends_with("lib.rs") { "lib" } else { "bin" };
        let mut out = stdout().lock();
        for diagnostic in &translation.diagnostics {
            let message = json!({
                "reason": "compiler-message",
                "package_id": format!("path+file://{}#0.0.0", folder.display()),
                "manifest_path": folder.join("Cargo.toml").to_string_lossy(),
                "target": {
                    "kind": [kind], "crate_types": [kind], "edition": "2024",
                    "name": path.file_stem().unwrap_or_default().to_string_lossy(),
                    "src_path": root.to_string_lossy(),
                    "doc": false, "doctest": false, "test": false,
                },
                "message": diagnostic.to_json(&translation.sources),
            });
            writeln!(out, "{message}")?;
        }
        Ok(writeln!(
            out,
            "{}",
            json!({ "reason": "build-finished", "success": translation.error_count() == 0 })
        )?)
    }
}

/// The time and size of each source file that `path` may involve, including those that a `mod`
/// names but that are not there yet.
fn fingerprint(path: &Path) -> Vec<(PathBuf, SystemTime, u64)> {
    let root = match path.extension() {
        _ if path.is_dir() => path.join("src"),
        Some(extension) if extension == "rs" => Path::new(".").join(path.parent().unwrap_or(path)),
        _ => path.to_owned(),
    };
    let is_skipped = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && (entry.file_name() == "target" || entry.file_name() == ".git")
    };
    let entries = walkdir::WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_skipped(entry));
    let sources = entries.flatten().filter(|entry| {
        entry.path() == path || entry.path().extension().is_some_and(|end| end == "rs")
    });
    sources
        .filter_map(|entry| {
            entry
                .metadata()
                .ok()
                .and_then(|data| Some((entry.into_path(), data.modified().ok()?, data.len())))
        })
        .collect()
}
