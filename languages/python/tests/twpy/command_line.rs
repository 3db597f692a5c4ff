//! The ways to start a program, and the ways in which people save one.

use crate::{command, finish, folder, output, run, run_in};

const SHOW: &str = "import sys; print(__name__, sys.argv)";

#[test]
fn arguments_after_the_program_are_its_own() {
    let folder = folder(&[
        ("show.py", SHOW.as_bytes()),
        ("tool/__init__.py", b""),
        ("tool/__main__.py", b"import sys; print(__package__, sys.argv[1:])"),
    ]);
    let printed = |args: &[&str], input| run_in(&folder, args, input).stdout;
    assert_eq!(printed(&["show.py", "--jit", "-c"], ""), "__main__ ['show.py', '--jit', '-c']\n");
    assert_eq!(printed(&["-c", SHOW, "-m", "x"], ""), "__main__ ['-c', '-m', 'x']\n");
    assert_eq!(printed(&["-m", "tool", "--help"], ""), "tool ['--help']\n");
    assert_eq!(printed(&["-", "a"], SHOW), "__main__ ['-', 'a']\n");
    assert_eq!(printed(&[], SHOW), "__main__ ['']\n");
}

#[test]
fn modules_come_from_pythonpath() {
    let folder = folder(&[("elsewhere/extra.py", b"VALUE = 7")]);
    let mut command = command(&folder, &["-c", "import extra; print(extra.VALUE)"]);
    assert_eq!(
        finish(command.env("PYTHONPATH", "nowhere:elsewhere").spawn().unwrap(), b"").stdout,
        "7\n"
    );
}

#[test]
fn the_repl_shows_values_and_survives_errors() {
    let input = "x = [1,\n 2]\nx\ndef f():\n    return 1 / 0\n\nf()\n_ + [3]\nexit(4)\n'never'\n";
    let run = run_in(&folder(&[]), &["-i"], input);
    assert_eq!(
        (run.stdout.replace(">>> ", "").replace("... ", "").as_str(), run.code),
        ("[1, 2]\n[1, 2, 3]\n", Some(4))
    );
    assert!(
        run.stderr.contains("    return 1 / 0\n           ~~^~~\nZeroDivisionError"),
        "{run:?}"
    );
}

#[test]
fn a_missing_program_is_named() {
    let run = run_in(&folder(&[]), &["absent.py"], "");
    assert!(run.code == Some(2) && run.stderr.contains("absent.py"), "{run:?}");
}

#[test]
fn line_ends_marks_and_tabs_make_no_difference() {
    let clean = "def f():\n    return '''a\nb'''\nprint(repr(f()))\n";
    for saved in [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace("    ", "\t"),
        clean.trim_end().into(),
    ] {
        assert_eq!(run(&[], &saved).stdout, "'a\\nb'\n", "{saved:?}");
    }
}

#[test]
fn bytes_that_are_not_utf8_need_a_declaration() {
    let folder = folder(&[
        ("bad.py", b"x = 1\nprint('\xe9')"),
        ("good.py", b"# coding: latin-1\nprint('\xe9')"),
    ]);
    assert!(run_in(&folder, &["bad.py"], "").stderr.contains("bad.py on line 2"));
    assert_eq!(run_in(&folder, &["good.py"], "").stdout, "é\n");
}

#[test]
fn a_syntax_error_shows_its_place() {
    let stderr = run(&[], "x = 1\ny = [x,\nprint(y)\n").stderr;
    assert!(
        stderr.ends_with(
            "main.py\", line 2\n    y = [x,\n        ^\nSyntaxError: '[' was never closed\n"
        ),
        "{stderr}"
    );
}

#[test]
fn what_is_out_says_so() {
    for script in [
        "import threading",
        "import asyncio",
        "import sys; sys.settrace(print)",
        "import sys; sys._getframe()",
        "def f(): l = locals; l()\nf()",
    ] {
        let run = run(&[], script);
        assert!(
            run.code == Some(1) && run.stderr.lines().last().unwrap().contains("twpy"),
            "{run:?}"
        );
    }
}

#[test]
fn the_example_in_the_book_runs() {
    let page = include_str!("../../../../book/src/python.md");
    let block = |tag: &str| page.split(tag).nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(output(block("```python\n")), block("```text\n"));
}

#[test]
fn the_book_says_what_the_library_lacks() {
    let page = include_str!("../../../../book/src/python-library.md");
    let table = page.split("|---|---|\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let script = std::path::absolute("tests/library/names.py").unwrap();
    assert_eq!(run_in(&folder(&[]), &[script.to_str().unwrap()], "").stdout.trim_end(), table);
}

#[test]
fn a_closed_output_pipe_is_an_exception() {
    let folder = folder(&[]);
    for mode in ["off", "eager"] {
        let arguments = ["--jit", mode, "-c", "while True: print('line')"];
        let mut child = crate::command(&folder, &arguments).spawn().unwrap();
        drop(child.stdout.take());
        let run = crate::finish(child, b"");
        assert!(run.code == Some(1) && run.stderr.ends_with("Broken pipe\n"), "{run:?}");
    }
}
