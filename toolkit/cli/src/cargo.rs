//! Builds a language crate with cargo.

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tracewright_codegen::NO_JIT_VARIABLE;

/// Builds the crate in `folder` for release, and returns its executable.
pub fn build(folder: &Path, has_jit: bool, progress: &ProgressBar) -> anyhow::Result<PathBuf> {
    let manifest = folder
        .join("Cargo.toml")
        .canonicalize()
        .with_context(|| format!("`{}` has no Cargo.toml", folder.display()))?;
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command
        .args(["build", "--release", "--message-format=json-render-diagnostics"])
        .current_dir(folder);
    if has_jit {
        command.env_remove(NO_JIT_VARIABLE)
    } else {
        command.env(NO_JIT_VARIABLE, "1")
    };
    let mut log = tempfile::tempfile()?;
    let mut cargo = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(log.try_clone()?)
        .spawn()
        .context("cannot run cargo")?;
    let (mut executables, mut crates) = (Vec::new(), 0);
    for line in BufReader::new(cargo.stdout.take().context("cargo has no output")?).lines() {
        let message: Value = serde_json::from_str(&line?).unwrap_or_default();
        if message["reason"] == "compiler-artifact" {
            crates += 1;
            progress.set_message(format!(
                "{crates} crates, last {}",
                message["target"]["name"].as_str().unwrap_or_default()
            ));
            let is_own = message["manifest_path"].as_str().is_some_and(|path| {
                Path::new(path).canonicalize().is_ok_and(|path| path == manifest)
            });
            executables
                .extend(message["executable"].as_str().filter(|_| is_own).map(PathBuf::from));
        }
    }
    if !cargo.wait()?.success() {
        let mut text = String::new();
        log.rewind().and_then(|()| log.read_to_string(&mut text))?;
        bail!("cargo could not build `{}`\n\n{}", folder.display(), text.trim_end());
    }
    match <[_; 1]>::try_from(executables) {
        Ok([executable]) => Ok(executable),
        Err(all) => bail!(
            "a language crate has one executable, and `{}` has {}",
            folder.display(),
            all.len()
        ),
    }
}
