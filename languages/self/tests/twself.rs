//! `twself`, as a user runs it.

mod limits;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Runs in a new folder, in which `script` is `main.self` and is also the standard input.
fn twself(args: &[&str], script: impl AsRef<[u8]>) -> Run {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("main.self"), &script).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_twself"));
    command.args(args).current_dir(&scratch);
    if !args.contains(&"--timeout") {
        command.args(["--timeout", "120"]);
    }
    if args.contains(&"--jit-stats") {
        command.env("TRACEWRIGHT_DUMP", "1");
    }
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let input = if args.is_empty() { script.as_ref() } else { &[] };
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), stdout, stderr }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// Each `NAME.self` prints `NAME.out`. If there is a `NAME.err`, it fails, and reports each of those lines.
fn check_programs(flags: &[&str]) {
    let files = entries(Path::new("tests/programs")).flat_map(|group| entries(&group));
    let programs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "self")).collect();
    assert!(programs.len() >= 150);
    let mut failures = Vec::new();
    for program in programs {
        let read = |extension| std::fs::read_to_string(program.with_extension(extension));
        let run = twself(&[flags, &["main.self"]].concat(), read("self").unwrap());
        let ended_well = match read("err") {
            Ok(expected) => {
                run.code == Some(1) && expected.lines().all(|line| run.stderr.contains(line))
            }
            Err(_) => run.code == Some(0) && run.stderr.is_empty(),
        };
        if !ended_well || run.stdout != read("out").unwrap() {
            failures.push(format!(
                "{}: {:?}\n{}{}",
                program.display(),
                run.code,
                run.stdout,
                run.stderr
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn programs_with_the_jit_off() {
    check_programs(&["--jit", "off"]);
}

#[test]
fn programs_with_the_jit_on() {
    check_programs(&["--jit", "on"]);
}

#[test]
fn programs_with_the_jit_eager() {
    check_programs(&["--jit", "eager"]);
}

#[test]
fn programs_under_gc_stress() {
    check_programs(&["--jit", "eager", "--gc-stress"]);
}

#[test]
fn random_programs_print_the_same_in_every_mode() {
    tracewright_guests::Guest::self_language(env!("CARGO_BIN_EXE_twself")).assert_sound(40);
}

#[cfg(target_os = "linux")]
#[test]
fn dropped_code_is_freed() {
    let mut vm = Command::new(env!("CARGO_BIN_EXE_twself"));
    tracewright_guests::churn::assert_steady(vm.args(["--jit", "eager", "tests/churn.self"]), 36);
}

#[test]
fn the_example_in_the_book_runs() {
    let page = include_str!("../../../book/src/self.md");
    let block = |tag: &str| page.split(tag).nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(twself(&["main.self"], block("```self\n")).stdout, block("```text\n"));
}

#[test]
fn a_counting_loop_has_no_allocation_and_no_call() {
    let script = "(| run = (| n <- 0. total <- 0 | [n < 100000] whileTrue: [total: total + n. n: n + 1]. total printLine) |) run";
    let run = twself(&["--jit-stats", "main.self"], script);
    assert_eq!(run.stdout, "4999950000\n");
    let regions = run.stderr.split("\n\n").filter(|region| region.starts_with("// region"));
    let loops: Vec<_> = regions.filter(|region| region.contains("jump b1")).collect();
    assert!(loops.iter().any(|region| region.contains("add_overflows")), "{}", run.stderr);
    for line in loops.iter().flat_map(|region| region.lines()) {
        // What follows `//` is the work of an exit.
        let instruction = line.split("//").next().unwrap();
        assert!(!instruction.contains("new") && !instruction.contains("call"), "{instruction}");
    }
}

/// The loop adds up `thing size`, and makes `change` from a call in its 60,000th round.
fn check_change(change: &str, expected_size: u64) {
    let script = format!(
        "universe _AddSlots: (| top = (| size = (|| 1) |). other = (| size = (|| 5) |) |).
         universe _AddSlots: (| middle = (| base* <- top |) |).
         (| thing = (| parent* = middle |). run = (| total <- 0 |
             1 to: 100000 Do: [:i | i == 60000 ifTrue: [{change}]. total: total + thing size].
             total printLine
         ) |) run"
    );
    for mode in ["on", "eager"] {
        let run = twself(&["--jit", mode, "--jit-stats", "main.self"], &script);
        assert_eq!(run.stdout, format!("{}\n", 59_999 + 40_001 * expected_size));
        assert!(run.stderr.contains("jit: invalidations: 1\n"), "no compiled code saw the change");
    }
}

#[test]
fn a_new_method_takes_effect_in_a_compiled_loop() {
    check_change("top _AddSlots: (| size = (|| 2) |)", 2);
}

#[test]
fn a_new_slot_takes_effect_in_a_compiled_loop() {
    check_change("(mirrorOn: middle) toSlot: 'size' Add: 3", 3);
}

#[test]
fn a_new_parent_takes_effect_in_a_compiled_loop() {
    check_change("middle base: other", 5);
}

#[test]
fn garbage_far_beyond_the_heap_limit_is_collected() {
    let script = "(| kept. run = (|| 1 to: 1000000 Do: [:i | kept: (| number = i |)]. kept number printLine) |) run";
    assert_eq!(twself(&["--max-heap", "8M", "main.self"], script).stdout, "1000000\n");
}

#[test]
fn an_uncaught_error_shows_its_line_and_its_callers() {
    let run = twself(&["main.self"], "\u{feff}(|\r\n\tinner = (|| 1 + nil).\r\n|) inner");
    let expected = "error: Wrong type: `+` can't be sent to 1 with nil\n --> main.self:2:16\n  | \tinner = (|| 1 + nil).\n  | \t              ^\n  in `inner`, main.self:2\n  in the script, main.self:3\n";
    assert_eq!((run.code, &*run.stderr), (Some(1), expected));
}

#[test]
fn the_tree_and_the_bytecode_can_be_shown() {
    assert_eq!(
        twself(&["-a", "main.self"], "1 + 2 abs").stdout,
        "Send +\n  1\n  Send abs\n    2\n"
    );
    let expected = "the script at line 1, 2 registers\n   0  r1 = send abs 2\n   1  r1 = send + 1, r1\n   2  return r1\n";
    assert_eq!(twself(&["-c", "main.self"], "1 + 2 abs").stdout, expected);
}

#[test]
fn the_repl_keeps_globals_and_survives_errors() {
    let run =
        twself(&[], "universe _AddSlots: (|\n  answer = 42\n|). 'a'\nnil frob\nanswer\nexit\n1");
    assert!(run.stderr.starts_with("'a'\nerror: Missing slot `frob`"), "{}", run.stderr);
    assert!(run.stderr.ends_with("\n42\n") && run.code == Some(0));
}
