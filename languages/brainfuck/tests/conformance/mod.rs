//! What every Brainfuck VM must do, however its interpreter is written.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Output, Stdio};

const MODES: [&str; 3] = ["off", "on", "eager"];

fn run(vm: &Path, mode: &str, program: &Path) -> Output {
    let input = File::open(program.with_extension("in")).map_or(Stdio::null(), Stdio::from);
    Command::new(vm)
        .args(["--jit", mode, "--jit-stats"])
        .arg(program)
        .stdin(input)
        .output()
        .unwrap()
}

/// Each program in the folder `programs` prints its `.out`, and loops are compiled unless the JIT is off.
pub fn check_programs(vm: &Path, programs: &Path) {
    let files = std::fs::read_dir(programs).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "bf")).collect();
    assert!(files.len() >= 10);
    for (program, mode) in files.iter().flat_map(|program| MODES.map(|mode| (program, mode))) {
        let (output, name) = (run(vm, mode, program), program.display());
        let statistics = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{name} with the JIT {mode}: {statistics}");
        assert!(
            output.stdout == std::fs::read(program.with_extension("out")).unwrap(),
            "{name} with the JIT {mode}"
        );
        assert!(statistics.contains("jit: aborts: 0\n"), "{name}: {statistics}");
        if mode != "on" || program.ends_with("nested.bf") {
            assert_eq!(
                statistics.contains("jit: loops: 0\n"),
                mode == "off",
                "{name} with the JIT {mode}: {statistics}"
            );
        }
    }
}

/// Errors name their place, and what was printed before them is not lost.
pub fn check_errors(vm: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("bad.bf");
    let cases = [
        ("+.\r\n [[]", "", "bad.bf:2:2: this `[` has no `]`"),
        ("[]\n\n\t]", "", "bad.bf:3:2: this `]` has no `[`"),
        ("+.<", "\u{1}", "bad.bf:1:3: moved left off the tape"),
        ("+.[>+]", "\u{1}", "bad.bf:1:4: moved right off the tape"),
        ("+[>>>>>>><<+]", "", "bad.bf:1:8: moved right off the tape"),
        ("-[[->+<]>-]+[<+]", "", "bad.bf:1:14: moved left off the tape"),
    ];
    for ((source, printed, message), mode) in
        cases.iter().flat_map(|case| MODES.map(|mode| (case, mode)))
    {
        std::fs::write(&program, source).unwrap();
        let output = run(vm, mode, &program);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(errors.contains(message), "{source} with the JIT {mode}: {errors}");
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(1), printed.as_bytes()),
            "{source}"
        );
    }
    let missing = run(vm, "on", &folder.path().join("missing.bf"));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("missing.bf`: No such file"));
}
