//! Input that is too much for the VM gives an error, with the JIT off or on.

use crate::twself;
use std::io::Read;
use std::process::{Command, Stdio};

#[track_caller]
fn fails(flags: &[&str], script: impl AsRef<[u8]>, message: &str) {
    for mode in ["off", "on"] {
        let run = twself(&[flags, &["--jit", mode, "main.self"]].concat(), &script);
        assert!(run.code == Some(1) && run.stderr.contains(message), "{mode}: {:.300}", run.stderr);
    }
}

const CAPPED: &[&str] = &["--max-heap", "256M"];

fn method(body: &str) -> String {
    format!("(| run = (| a <- list clone. b <- list clone | {body}) |) run")
}

#[test]
fn source_has_a_depth_a_size_and_an_encoding() {
    let nested = format!("{}7{} printLine", "(".repeat(2_000), ")".repeat(2_000));
    assert_eq!(twself(&["main.self"], &nested).stdout, "7\n");
    for opening in ["(", "[", "(| a = ", "a: ", "[^", "resend.+ "] {
        fails(CAPPED, opening.repeat(100_000), "more than 2,000 deep");
    }
    fails(CAPPED, "1+".repeat(1_000_000) + "1", "more than 2,000 deep");
    fails(CAPPED, " ".repeat(17 << 20), "at most 16 MiB");
    fails(CAPPED, b"'\xff' print", "it is not UTF-8");
}

#[test]
fn cyclic_data_overflows_the_stack() {
    for action in ["a asString", "a == b", "dict clone at: a Put: 1"] {
        fails(CAPPED, method(&format!("a append: a. b append: b. {action}")), "Stack overflow");
    }
}

#[test]
fn strings_and_products_have_a_size() {
    fails(&["--max-heap", "1G"], method("a: 'a'. [a: a + a] loop"), "Too large: a string");
    let many = "a: 'a'. 20 timesRepeat: [a: a + a]. 1000 timesRepeat: [b append: a]. b asString";
    fails(CAPPED, method(many), "Too large: a string");
    fails(CAPPED, format!("0x{0} * 0x{0}", "f".repeat(4_200_000)), "Too large: a product");
    #[cfg(unix)]
    fails(CAPPED, "(os files open: '/dev/zero') read", "more than 256 MiB");
}

#[test]
fn endless_growth_and_endless_loops_end() {
    for growth in ["a: (| next = a |)", "a append: 1; extend: a", "b: b asString + b asString"] {
        let script = method(&format!("[[{growth}] onError: []] loop"));
        fails(&["--max-heap", "4M"], script, "(--max-heap) is exceeded");
    }
    fails(&["--timeout", "0.2"], "[] loop", "(--timeout) is exceeded");
}

#[test]
fn keys_with_a_pattern_take_linear_time() {
    let fill =
        "a: dict clone. 1 to: 50000 Do: [:i | a at: i * 4294967296 Put: i; at: i / 65536.0 Put: i]";
    let run = twself(&["--timeout", "10", "main.self"], method(&format!("{fill}. a length print")));
    assert_eq!(run.stdout, "100000");
}

#[test]
fn a_closed_pipe_ends_an_endless_program() {
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, "[['more' printLine] onError: []] loop").unwrap();
    for mode in ["off", "on"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twself"));
        command.args(["--jit", mode]).arg(script.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100_000]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.code() == Some(1)
                && output.stderr.starts_with(b"error: cannot write the output")
        );
    }
}
