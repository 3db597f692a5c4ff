//! Other people's pure-Python code, put to work by the drivers in `packages/`.

use super::report::{Failures, agree, print_row, print_vm_header};
use super::vm::{Kind, Vm};
use super::{Options, peers};
use crate::usage::measure;
use crate::{timed, workspace};
use std::path::{Path, PathBuf};

enum Source {
    /// A distribution and its version.
    PyPi(&'static str, &'static str),
    /// A module of CPython's that twpy does not include.
    Cpython,
}

const PACKAGES: [(&str, Source); 10] = [
    ("cachetools", Source::PyPi("cachetools", "8.0.5")),
    ("chess", Source::PyPi("chess", "2.1.0")),
    ("constraint", Source::PyPi("python-constraint", "1.4.0")),
    ("parsy", Source::PyPi("parsy", "2.2")),
    ("pyaes", Source::PyPi("pyaes", "1.6.1")),
    ("difflib", Source::Cpython),
    ("graphlib", Source::Cpython),
    ("ipaddress", Source::Cpython),
    ("shlex", Source::Cpython),
    ("textwrap", Source::Cpython),
];

/// Returns a folder for `PYTHONPATH` that has the package and nothing else.
fn fetch(name: &str, source: &Source, cpython: &Vm, scratch: &Path) -> anyhow::Result<PathBuf> {
    if let Source::PyPi(distribution, version) = source {
        return peers::pip(cpython, distribution, version);
    }
    let find = format!("import {name}; print({name}.__file__, end='')");
    let (_, file) = timed(cpython.command().args(["-c", &find]))?;
    std::fs::copy(String::from_utf8(file)?, scratch.join(format!("{name}.py")))?;
    Ok(scratch.to_owned())
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let chosen = options.choose(&PACKAGES.map(|package| package.0))?;
    let (vms, mut failures) = (options.vms(&Kind::TWPY)?, Failures::default());
    print_vm_header("Package", &vms);
    for (name, source) in PACKAGES.iter().filter(|package| chosen.contains(&package.0)) {
        let scratch = tempfile::tempdir()?;
        let folder = fetch(name, source, &vms[0], scratch.path())?;
        let driver = workspace().join(format!("tests/bench/packages/use_{name}.py"));
        let mut expected = None;
        let cells = vms.iter().map(|vm| {
            let mut command = vm.command();
            command.arg(&driver).env("PYTHONPATH", &folder);
            let result = measure(&mut command, options.limit(300)).and_then(|usage| {
                match &expected {
                    _ if vm.kind == Kind::Cpython => expected = Some(usage.output),
                    Some(expected) => agree(expected, &usage.output)?,
                    None => anyhow::bail!("there is no output from CPython to compare with"),
                }
                Ok(format!("{:.2} s", usage.whole))
            });
            failures.note(name, vm, result).unwrap_or("failed".into())
        });
        print_row(name, cells);
    }
    println!();
    failures.finish()
}
