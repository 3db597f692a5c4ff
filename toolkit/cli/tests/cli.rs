//! The `tracewright` command, as a user runs it. Translating a crate needs a release build, so
//! `.ci/run` covers that.

#[path = "../../../languages/brainfuck/tests/conformance/mod.rs"]
mod conformance;

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const BRAINFUCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../languages/brainfuck");
const CONFLICT: &str = "fn main() {\n    call write_int(\"seven\")\n    return\n}\n";

fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tracewright"));
    command.current_dir(folder).args(args);
    command
}

/// The exit status, standard output and standard error.
fn run(folder: &Path, args: &[&str]) -> (i32, String, String) {
    let output = command(folder, args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn folder_with(name: &str, text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    folder
}

#[test]
fn text_ir_translates_to_a_standalone_vm() {
    let (folder, source) = (tempfile::tempdir().unwrap(), format!("{BRAINFUCK}/brainfuck.twir"));
    let (status, _, stages) = run(folder.path(), &["translate", &source]);
    assert_eq!(status, 0, "{stages}");
    assert!(
        ["Reading", "Annotating", "Generating", "Finished"]
            .iter()
            .all(|stage| stages.contains(stage)),
        "{stages}"
    );
    let (vm, programs) = (folder.path().join("brainfuck"), Path::new(BRAINFUCK).join("programs"));
    conformance::check_programs(&vm, &programs);
    conformance::check_errors(&vm);

    assert_eq!(run(folder.path(), &["translate", &source, "--no-jit", "-o", "brainfuck"]).0, 0);
    let output = Command::new(vm)
        .args(["--jit", "eager", "--jit-stats"])
        .arg(programs.join("hello.bf"))
        .output()
        .unwrap();
    assert_eq!(output.stdout, std::fs::read(programs.join("hello.out")).unwrap());
    assert_eq!(output.stderr, b"jit: this VM was built without one\n");
}

#[test]
fn translate_overwrites_nothing_but_an_executable() {
    let folder = folder_with("program", "fn main() {\n    return\n}\n");
    let (status, _, errors) = run(folder.path(), &["translate", "program"]);
    assert!(status == 1 && errors.contains("it exists and is not an executable"), "{errors}");
    assert!(std::fs::read_to_string(folder.path().join("program")).unwrap().starts_with("fn main"));
}

#[test]
fn run_passes_on_arguments_flags_and_the_exit_status() {
    let folder = folder_with(
        "count.twir",
        "fn main() {\n    count = call arg_count()\n    return count\n}\n",
    );
    let (status, _, statistics) =
        run(folder.path(), &["run", "count.twir", "--jit-stats", "a", "--", "-b"]);
    assert!(status == 2 && statistics.starts_with("jit: loops: 0"), "{status}: {statistics}");
}

#[test]
fn an_elidable_function_gives_a_new_object_in_compiled_code_too() {
    let source = "class P { x }
        elidable fn make(x: i64) {
            p = new P { x: x }
            return p
        }
        fn count(pc: i64) {
            jump top(pc, 100i64, 0i64)
        top(p, i, same):
            merge_point green(p)
            a = call make(i)
            b = call make(i)
            is_same = eq a, b
            more_same = convert is_same, i64
            total = add same, more_same
            left = sub i, 1
            goes_on = gt left, 0
            branch goes_on, back, done
        back:
            loop_header
            jump top(p, left, total)
        done:
            return total
        }
        fn main() {
            same = call count(0)
            call write_int(same)
            return
        }";
    let folder = folder_with("fresh.twir", source);
    assert_eq!(run(folder.path(), &["run", "fresh.twir", "--jit", "eager"]).1, "0");
}

#[test]
fn a_method_with_many_overrides_is_still_dispatched() {
    let mut source = "class Base {}\nfn Base::size(self: Base) -> i64 {\n return 0\n}\n".to_owned();
    let mut main = "fn main() {\n".to_owned();
    for n in 1..=40 {
        source += &format!(
            "class C{n}: Base {{}}\nfn C{n}::size(self: C{n}) -> i64 {{\n return {n}\n}}\n"
        );
        main += &format!(" object{n} = new C{n} {{}}\n call show(object{n})\n");
    }
    source +=
        "fn show(object: Base) {\n size = send object.size()\n call write_int(size)\n return\n}\n";
    let folder = folder_with("many.twir", &format!("{source}{main} return\n}}\n"));
    let expected: String = (1..=40).map(|n| n.to_string()).collect();
    assert_eq!(run(folder.path(), &["run", "many.twir"]), (0, expected, String::new()));
}

#[test]
fn a_once_field_is_seen_to_change_and_is_written_only_once() {
    let source = "class Cell { once value: i64 }
        fn sum(cell: Cell) {
            jump top(cell, 1000i64, 0i64)
        top(c, i, before):
            merge_point green(c)
            value = get c.value
            total = add before, value
            left = sub i, 1
            is_half = eq left, 500
            branch is_half, write, test
        write:
            set c.value, 3
            jump test
        test:
            goes_on = gt left, 0
            branch goes_on, back, done
        back:
            loop_header
            jump top(c, left, total)
        done:
            return total
        }
        fn main() {
            cell = new Cell { value: 0 }
            total = call sum(cell)
            call write_int(total)
            again = call sum(cell)
            return
        }";
    let folder = folder_with("once.twir", source);
    for mode in ["off", "on", "eager"] {
        let (status, output, errors) = run(folder.path(), &["run", "once.twir", "--jit", mode]);
        assert_eq!((status, output.as_str()), (1, "1500"), "{errors}");
        assert!(errors.contains("written twice"), "{errors}");
    }
}

#[test]
fn the_books_ir_examples_print_what_it_says() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../book/src/ir.md"))
            .unwrap();
    let examples: Vec<Vec<&str>> =
        page.split("```twir\n").skip(1).map(|rest| rest.split("```").collect()).collect();
    assert!(!examples.is_empty());
    for parts in examples {
        let (status, output, errors) =
            run(folder_with("example.twir", parts[0]).path(), &["run", "example.twir"]);
        assert_eq!(
            (status, output.trim(), errors.as_str()),
            (0, parts[2].trim_start_matches("text").trim(), "")
        );
    }
}

#[test]
fn every_command_reports_the_annotators_errors() {
    let folder = folder_with("bad.twir", CONFLICT);
    for subcommand in ["check", "translate", "run"] {
        let (status, _, errors) = run(folder.path(), &[subcommand, "bad.twir"]);
        assert!(
            status == 1 && errors.contains("error[TW0201]") && errors.contains("bad.twir:2:5"),
            "{errors}"
        );
        let (status, _, errors) = run(folder.path(), &[subcommand, "absent.twir"]);
        assert!(status == 1 && errors.starts_with("error: cannot read `absent.twir`"), "{errors}");
    }
}

#[test]
fn check_prints_json_as_cargo_does() {
    let (status, output, _) = run(
        folder_with("bad.twir", CONFLICT).path(),
        &["check", "bad.twir", "--message-format", "json"],
    );
    let lines: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (message, span) = (&lines[0]["message"], &lines[0]["message"]["spans"][0]);
    assert_eq!(
        (status, &lines[0]["reason"], &lines[1]["success"]),
        (1, &"compiler-message".into(), &false.into())
    );
    assert_eq!((&message["level"], &message["code"]["code"]), (&"error".into(), &"TW0201".into()));
    assert_eq!(
        (&span["file_name"], &span["line_start"], &span["column_start"]),
        (&"bad.twir".into(), &2.into(), &5.into())
    );
}

#[test]
fn check_lists_the_types_of_a_function() {
    let (status, output, _) = run(Path::new(BRAINFUCK), &["check", ".", "--types", "run"]);
    assert!(
        status == 0
            && output.contains("tape: Array<u8>")
            && output.contains("writes the items of `Array<u8>`"),
        "{output}"
    );
    assert_eq!(run(Path::new(BRAINFUCK), &["check", ".", "--types", "walk"]).0, 1);
}

#[test]
fn watch_checks_again_after_an_edit() {
    let folder = folder_with("bad.twir", CONFLICT);
    let mut watcher = command(folder.path(), &["check", "bad.twir", "--watch"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut verdicts = BufReader::new(watcher.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with('['));
    let first = verdicts.next();
    std::fs::write(folder.path().join("edit"), CONFLICT.replace("\"seven\"", "7")).unwrap();
    std::fs::rename(folder.path().join("edit"), folder.path().join("bad.twir")).unwrap();
    let second = verdicts.next();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(first.unwrap().starts_with("[failed") && second.unwrap().starts_with("[no errors"));
}

#[test]
fn explain_knows_each_code() {
    let (status, output, _) = run(Path::new("."), &["explain", "tw0302"]);
    assert!(status == 0 && output.starts_with("TW0302"), "{output}");
    assert_eq!(run(Path::new("."), &["explain", "E0308"]).0, 1);
}
