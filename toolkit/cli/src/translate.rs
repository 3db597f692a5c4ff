//! `tracewright translate` and `tracewright run`.

use crate::check::{report, unreadable};
use crate::{cargo, packed};
use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::ffi::OsString;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use tracewright_codegen::{Stage, Translation};

/// Shows the stage that is running, and leaves a line for each that is done.
struct Stages {
    bar: ProgressBar,
    current: Mutex<Option<(&'static str, Instant)>>,
    leaves_lines: bool,
}

impl Stages {
    fn new(leaves_lines: bool) -> anyhow::Result<Stages> {
        let bar = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template("{prefix:>12} {spinner} {elapsed} {msg}")?);
        bar.enable_steady_tick(Duration::from_millis(100));
        Ok(Stages { bar, current: Mutex::new(None), leaves_lines })
    }

    fn start(&self, name: Option<&'static str>) {
        let done = self.current.lock().ok().and_then(|mut current| {
            std::mem::replace(&mut *current, name.map(|name| (name, Instant::now())))
        });
        if let Some((done, started)) = done.filter(|_| self.leaves_lines) {
            self.bar.suspend(|| {
                _ = writeln!(
                    std::io::stderr(),
                    "{done:>12} {:.2} s",
                    started.elapsed().as_secs_f64()
                )
            });
        }
        self.bar.set_prefix(name.unwrap_or_default());
        self.bar.set_message("");
    }
}

impl Drop for Stages {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

enum Product {
    Executable(PathBuf),
    Image(Vec<u8>),
}

/// Nothing if the interpreter has errors, which are reported.
fn build(path: &Path, has_jit: bool, stages: &Stages) -> anyhow::Result<Option<Product>> {
    ensure!(
        path.extension().is_none_or(|end| end != "rs"),
        "flow Rust is built by cargo: give the crate's folder"
    );
    // The interpreter of a crate without flow Rust exists only once its build script has run.
    if !path.is_dir()
        || std::fs::read_to_string(path.join("build.rs"))
            .is_ok_and(|script| script.contains("build()"))
    {
        let progress = |stage| {
            stages.start(Some(match stage {
                Stage::Read => "Reading",
                Stage::Annotate => "Annotating",
                Stage::Generate => "Generating",
            }));
        };
        let translation =
            Translation::with_progress(path, &progress).with_context(|| unreadable(path))?;
        stages.start(None);
        stages.bar.suspend(|| report(&translation))?;
        match translation.image {
            None => return Ok(None),
            Some(image) if !path.is_dir() => return Ok(Some(Product::Image(image.encode()))),
            Some(_) => {}
        }
    }
    stages.start(Some("Compiling"));
    cargo::build(path, has_jit, &stages.bar).map(|executable| Some(Product::Executable(executable)))
}

pub fn translate(path: &Path, output: Option<PathBuf>, has_jit: bool) -> anyhow::Result<ExitCode> {
    let stages = Stages::new(true)?;
    let Some(product) = build(path, has_jit, &stages)? else { return Ok(ExitCode::FAILURE) };
    stages.start(Some("Writing"));
    let (name, bytes) = match &product {
        Product::Executable(built) => (built.file_name(), std::fs::read(built)?),
        Product::Image(image) => {
            let vm = std::env::current_exe()?.with_file_name("tracewright-vm");
            let stub = std::fs::read(&vm).with_context(|| {
                format!("{}, which is built and installed with this command", unreadable(&vm))
            })?;
            let length = (image.len() as u64).to_le_bytes();
            (
                path.file_stem(),
                [&stub[..], image, &length, &[has_jit.into()], packed::MAGIC].concat(),
            )
        }
    };
    if !has_jit && matches!(product, Product::Executable(_)) {
        // Whoever runs what cargo left in `target` expects it to have its JIT.
        stages.start(Some("Restoring"));
        cargo::build(path, true, &stages.bar)?;
    }
    let output = output.unwrap_or_else(|| name.unwrap_or_default().into());
    write_executable(&output, &bytes)
        .with_context(|| format!("cannot write `{}`", output.display()))?;
    stages.start(None);
    drop(stages);
    writeln!(std::io::stderr(), "{:>12} {}", "Finished", output.display())?;
    Ok(ExitCode::SUCCESS)
}

/// Replaces nothing but an executable, and that in one step, even while it runs.
fn write_executable(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if let Ok(present) = std::fs::metadata(path)
        && (!present.is_file() || (present.len() > 0 && present.permissions().mode() & 0o111 == 0))
    {
        bail!("it exists and is not an executable; name another file with `-o`");
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let mut file = tempfile::Builder::new()
        .permissions(std::fs::Permissions::from_mode(0o755))
        .tempfile_in(folder)?;
    file.write_all(bytes)?;
    Ok(file.persist(path).map(drop)?)
}

/// `command_line` is the interpreter's path and then the VM's arguments.
pub fn run(command_line: Vec<OsString>) -> anyhow::Result<ExitCode> {
    let product = build(Path::new(&command_line[0]), true, &Stages::new(false)?)?;
    match product {
        None => Ok(ExitCode::FAILURE),
        Some(Product::Image(image)) => Ok(tracewright::ir_main_with(
            Box::leak(tracewright::ir_program(image, true).into()),
            command_line,
        )),
        Some(Product::Executable(built)) => {
            Err(std::process::Command::new(&built).args(&command_line[1..]).exec())
                .with_context(|| format!("cannot run `{}`", built.display()))
        }
    }
}
