//! Deep recursion, interrupts, files that are left open, and input that is too much.

use crate::{command, finish, folder, output, run, run_in};
use std::io::Read;

#[test]
fn recursion_ends_at_its_limit() {
    let script = "
import sys
def down(n):
    return n and 1 + down(n - 1)
try:
    down(-1)
except RecursionError as error:
    print(error)
sys.setrecursionlimit(10**6)
print(down(500_000))";
    assert_eq!(output(script), "maximum recursion depth exceeded\n500000\n");
}

#[test]
fn ctrl_c_interrupts_loops_and_calls() {
    let endless = [
        "while True:\n        x += 0.5\n        x == 5e5 and print(flush=True)",
        "calls(40)\n",
        "print(flush=True) or sum(range(10**18))",
    ];
    for (mode, work) in
        ["off", "on", "eager"].into_iter().flat_map(|mode| endless.map(|work| (mode, work)))
    {
        let script = format!(
            "def calls(n):\n    n == 24 and not seen and (seen.append(1), print(flush=True))\n    return n < 2 or calls(n - 1) + calls(n - 1)\n\
             def work(x):\n    {work}\nseen = []\ntry:\n    work(0.0)\nexcept KeyboardInterrupt:\n    print('stopped')\n"
        );
        let folder = folder(&[("main.py", script.as_bytes())]);
        let mut child = command(&folder, &["--jit", mode, "main.py"]).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        // By now the loop is likely to be compiled. The test holds either way.
        std::thread::sleep(std::time::Duration::from_millis(200));
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(finish(child, b"").stdout, "stopped\n", "{mode}: {work}");
    }
}

#[test]
fn a_file_that_is_left_open_loses_nothing() {
    let script = "open('a', 'w').write('first')\nprint(open('a').read())\nkept = open('b', 'w')\nkept.write('second')\nraise SystemExit(3)";
    let folder = folder(&[]);
    let run = run_in(&folder, &["-c", script], "");
    assert_eq!((run.stdout.as_str(), run.code), ("first\n", Some(3)));
    assert_eq!(std::fs::read_to_string(folder.path().join("b")).unwrap(), "second");
}

#[test]
fn source_that_is_nested_too_deeply_is_refused() {
    for script in [
        "(".repeat(100_000) + "[]," + &"),".repeat(100_000),
        "1".to_owned() + &"+x".repeat(1_000_000),
        "-".repeat(1_000_000) + "1",
        "lambda a, b: ".repeat(100_000) + "1",
        "x".to_owned() + &"()".repeat(6_000),
    ] {
        let run = run(&[], &script);
        assert!(
            run.code == Some(1) && run.stderr.ends_with("nested more than 5000 deep\n"),
            "{:?}",
            run.code
        );
    }
}

#[test]
fn source_that_is_long_but_flat_runs() {
    let script = format!(
        "x = 1\nprint(len([{}]), {} x)",
        "lambda a, b: -a,".repeat(11_000),
        "x and ".repeat(30_000)
    );
    assert_eq!(run(&["--jit", "off"], &script).stdout, "11000 1\n");
}

/// What `work` ends with in each mode, when the process has 2 GiB of address space.
fn last_words(flags: &[&str], work: &str) -> String {
    let script = format!("import itertools, json, re\nM = 'a' * 10**6\nprint('kept')\n{work}");
    let folder = folder(&[("main.py", script.as_bytes())]);
    let words = ["off", "eager"].map(|mode| {
        let capped = ["-c", "ulimit -v 2097152; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_twpy")];
        let mut command = std::process::Command::new("sh");
        command.args(capped).args(["--jit", mode]).args(flags).arg("main.py").current_dir(&folder);
        let output = command.output().unwrap();
        assert_eq!(
            (output.status.code(), &*output.stdout),
            (Some(1), &b"kept\n"[..]),
            "{work}: {output:?}"
        );
        String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or_default().to_owned()
    });
    assert_eq!(words[0], words[1], "{work}");
    words[0].clone()
}

#[test]
fn growth_ends_at_the_limit_of_the_heap() {
    for work in [
        "x = []\nwhile True: x = [x]",
        "list(itertools.count())",
        "''.join([M] * 10**5)",
        "M.replace('a', M)",
        "M.translate({97: M})",
        "re.sub('a', M, M)",
        "('{0}' * 10**5).format(M)",
        "format(1, '2000000000')",
        "repr([M] * 10**5)",
        "json.dumps([M] * 10**5)",
        "3 ** 10**10",
        "open('/dev/zero').readline()",
        "eval('1,' * 3_000_000)",
    ] {
        let expected = "error: the heap limit of 16777216 bytes (--max-heap) is exceeded";
        assert_eq!(last_words(&["--max-heap", "16M"], work), expected, "{work}");
    }
}

#[test]
fn memory_that_the_system_refuses_is_an_error() {
    for work in ["format(1, '3000000000')", "bytes(3 * 10**9)", "1 << 3 * 10**10"] {
        let words = last_words(&[], work);
        assert!(
            words.starts_with("error: out of memory") || words == "MemoryError",
            "{work}: {words}"
        );
    }
}

#[test]
fn endless_work_ends_at_the_timeout() {
    let shared = "a = b = 0\nfor _ in range(99): a, b = (a, a), (b, b)\n";
    for work in [
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "next(filter(None, itertools.repeat(0)))",
        "re.match(r'(a+)+\\1b', M[:99])",
        &format!("{shared}a == b"),
        &format!("{shared}hash(a)"),
    ] {
        let expected = "error: the time limit of 0.5 seconds (--timeout) is exceeded";
        assert_eq!(last_words(&["--timeout", "0.5"], work), expected, "{work}");
    }
}

#[test]
fn json_that_is_deep_or_cyclic_is_an_exception() {
    let script = "
import json
cyclic, deep = [], []
cyclic.append(cyclic)
for _ in range(100_000):
    deep = [deep]
for work in 'json.dumps(cyclic)', 'json.dumps(deep)', 'json.loads(\"[\" * 10**6)':
    try:
        eval(work)
    except (ValueError, RecursionError) as error:
        print(type(error).__name__)";
    assert_eq!(output(script), "ValueError\nRecursionError\nRecursionError\n");
}

/// Were such keys to collide, each table would take 10⁹ probes or more.
#[test]
fn keys_with_a_pattern_do_not_collide() {
    let script = "
for key in lambda i: i << 20, lambda i: i << 44, lambda i: (i, -i), lambda i: i / 2**40, lambda i: i << 64:
    keys = list(map(key, range(200_000)))
    print(len(dict.fromkeys(keys)), len(set(keys)))";
    assert_eq!(run(&["--jit", "off"], script).stdout, "200000 200000\n".repeat(5));
}

#[test]
fn data_that_is_too_large_or_too_deep_is_an_exception() {
    let script = "
a, b, deep = [], [], ()
a.append(a), b.append(b)
for _ in range(100_000):
    deep = (deep,)
for work in '[0] * 10**12', '\"a\" * 10**12', '1 << 10**12', 'a == b', 'repr(deep)', 'hash(deep)':
    try:
        eval(work)
    except (MemoryError, RecursionError) as error:
        print(type(error).__name__)";
    assert_eq!(output(script), "MemoryError\n".repeat(3) + &"RecursionError\n".repeat(3));
}

/// Were each removal to leave a bucket behind, this would take 10¹¹ probes and run into the timeout.
#[test]
fn a_key_that_comes_and_goes_does_not_slow_a_dictionary() {
    let script = "
table = dict.fromkeys(range(530_000))
for i in range(500_000):
    table[-1] = i
    del table[-1]
print(len(table))";
    assert_eq!(run(&["--jit", "off"], script).stdout, "530000\n");
}
