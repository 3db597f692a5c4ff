//! Installs other people's VMs and packages in `target/peers`, once.

use super::vm::Vm;
use crate::{timed, workspace};
use anyhow::Context;
use std::path::PathBuf;
use std::process::Command;

pub fn cpython() -> anyhow::Result<PathBuf> {
    Ok(conda("cpython-3.15", "python=3.15")?.join("bin/python3"))
}

pub fn pypy() -> anyhow::Result<PathBuf> {
    Ok(conda("pypy-3.9", "pypy3.9")?.join("bin/pypy3"))
}

fn conda(name: &str, package: &str) -> anyhow::Result<PathBuf> {
    let mut command = Command::new("micromamba");
    command.args(["create", "--yes", "--override-channels", "-c", "conda-forge", package]);
    install(name, command.arg("--prefix"))
        .context("without micromamba, name the peers with `--cpython` and `--pypy`")
}

/// Installs a package from PyPI without its dependencies, and returns the folder that has it.
pub fn pip(cpython: &Vm, package: &str, version: &str) -> anyhow::Result<PathBuf> {
    let mut command = cpython.command();
    command.args(["-m", "pip", "install", "--no-deps", "--no-compile"]);
    command.arg(format!("{package}=={version}"));
    install(&format!("{package}-{version}"), command.arg("--target"))
}

/// The folder becomes the command's last argument.
fn install(name: &str, command: &mut Command) -> anyhow::Result<PathBuf> {
    let peers = workspace().canonicalize()?.join("target/peers");
    let folder = peers.join(name);
    let finished = folder.join(".installed");
    if !finished.exists() {
        eprintln!("installing {name}");
        if folder.exists() {
            std::fs::remove_dir_all(&folder)?;
        }
        std::fs::create_dir_all(peers)?;
        timed(command.arg(&folder)).with_context(|| format!("cannot install {name}"))?;
        std::fs::write(finished, "")?;
    }
    Ok(folder)
}
