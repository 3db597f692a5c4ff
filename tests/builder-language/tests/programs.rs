//! A language that is made only with the builder is a standalone VM with a JIT and a collector.

use std::process::Command;

/// Runs a program in each mode, with and without stress, and compares what it prints with its `.out`.
fn check(name: &str, failure: Option<&str>) {
    let expected = std::fs::read_to_string(format!("programs/{name}.out")).unwrap();
    for mode in ["off", "on", "eager"] {
        for stress in [None, Some("--gc-stress")] {
            let mut vm = Command::new(env!("CARGO_BIN_EXE_twpairs"));
            vm.args(["--jit", mode, "--jit-stats"]).args(stress);
            let output = vm.arg(format!("programs/{name}.pairs")).output().unwrap();
            let errors = String::from_utf8_lossy(&output.stderr);
            let context = format!("{vm:?}\n{errors}");
            assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{context}");
            assert_eq!(output.status.success(), failure.is_none(), "{context}");
            assert!(failure.is_none_or(|message| errors.contains(message)), "{context}");
            let loops = errors.lines().find_map(|line| line.strip_prefix("jit: loops: "));
            assert_eq!(loops.expect(&context) == "0", mode == "off", "{context}");
            assert!(errors.contains("jit: aborts: 0\n"), "{context}");
        }
    }
}

#[test]
fn words_recurse_through_the_portal() {
    check("fib", None);
}

#[test]
fn trees_survive_collections() {
    check("trees", None);
}

#[test]
fn integers_of_any_width_and_floats_keep_their_values() {
    check("numbers", None);
}

#[test]
fn unboxing_the_wrong_type_ends_a_hot_loop() {
    check("wrong_type", Some("expected a `Value` that holds `Pair`"));
}
