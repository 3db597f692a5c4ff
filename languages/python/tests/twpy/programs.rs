//! Each `programs/GROUP/NAME.py` must do what CPython did when `bless.py` ran it.

use crate::{command, finish, folder};
use std::path::{Path, PathBuf};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn check_programs(flags: &[&str]) {
    let root = std::path::absolute("tests/programs").unwrap();
    let files = entries(&root).flat_map(|group| entries(&group));
    let programs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "py")).collect();
    assert!(programs.len() >= 400);
    let differs = |program: &&PathBuf| {
        let stored =
            |extension| std::fs::read(program.with_extension(extension)).unwrap_or_default();
        let (scratch, args) = (folder(&[]), [flags, &[program.to_str().unwrap()]].concat());
        let mut run = finish(command(&scratch, &args).spawn().unwrap(), &stored("in"));
        if run.code != Some(0) || !run.stderr.is_empty() {
            run.stderr += &format!("exit {}\n", run.code.unwrap_or(-1));
        }
        let group = format!("{}/", program.parent().unwrap().display());
        let got = [&run.stdout, &run.stderr].map(|text| text.replace(&group, ""));
        let differs = got
            != ["out", "err"]
                .map(|extension| String::from_utf8_lossy(&stored(extension)).into_owned());
        if differs {
            println!("{} gave:\n{}", program.display(), got.concat());
        }
        differs
    };
    assert_eq!(programs.iter().filter(differs).collect::<Vec<_>>(), Vec::<&PathBuf>::new());
}

#[test]
fn with_the_jit_off() {
    check_programs(&["--jit", "off"]);
}

#[test]
fn with_the_jit_on() {
    check_programs(&["--jit", "on"]);
}

#[test]
fn with_the_jit_eager() {
    check_programs(&["--jit", "eager"]);
}

#[test]
fn under_gc_stress() {
    check_programs(&["--jit", "eager", "--gc-stress"]);
}
