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
        "1".to_owned() + &"+x".repeat(200_000),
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
