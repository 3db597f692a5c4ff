//! What makes the interpreter fast, shown in its bytecode, its traces and its collector. Nothing here is timed.

use crate::{command, finish, folder, output, run};

fn bytecode(script: &str) -> String {
    format!("{script}\n\n{}", run(&["--dis"], script).stdout.split_once("\n\n").unwrap().1)
}

#[test]
fn globals_and_built_ins_are_cells() {
    insta::assert_snapshot!(bytecode("def f(items):\n    return len(items) * SCALE"));
}

#[test]
fn comprehensions_are_inlined() {
    insta::assert_snapshot!(bytecode("def f(items):\n    return [x * 2 for x in items if x]"));
}

#[test]
fn a_generator_expression_in_sum_is_inlined() {
    insta::assert_snapshot!(bytecode("def f(items):\n    return sum(x * x for x in items)"));
}

#[test]
fn the_peephole_optimiser_folds_threads_and_drops() {
    let script = "def f(a, b):\n    if a:\n        if b:\n            a = 60 * 60\n        else:\n            a, b = b, a\n    elif not False:\n        return -1\n        print('dead')\n    return a";
    insta::assert_snapshot!(bytecode(script));
}

#[test]
fn instructions_are_fused() {
    let script = "def f(pairs, node):\n    for k, v in pairs:\n        a, b = v\n        if node is None or a < 10:\n            node.visit(k, 1)";
    insta::assert_snapshot!(bytecode(script));
}

/// The names of the operations in the last loop that is compiled, from its header on.
fn compiled_loop(script: &str) -> String {
    let folder = folder(&[("main.py", script.as_bytes())]);
    let dump = finish(
        command(&folder, &["--jit", "eager", "main.py"])
            .env("TRACEWRIGHT_DUMP", "1")
            .spawn()
            .unwrap(),
        b"",
    )
    .stderr;
    let region = dump.split("// region").last().unwrap().split("// bridge").next().unwrap();
    let body = region.lines().skip(
        region.lines().enumerate().filter(|line| line.1.starts_with('b')).last().unwrap().0 + 1,
    );
    let operation = |line: &str| {
        line.split("//")
            .next()?
            .rsplit(" = ")
            .next()?
            .trim()
            .split([' ', '['])
            .next()
            .filter(|name| !name.is_empty())
            .map(String::from)
    };
    format!("{script}\n\n{}", body.filter_map(operation).collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_compiled_loop_looks_up_no_global() {
    insta::assert_snapshot!(compiled_loop(
        "STEP = 3\ndef f(total):\n    for i in range(50):\n        total += min(STEP, 5)\nf(0)"
    ));
}

#[test]
fn a_compiled_loop_has_no_lookup_call_or_instance() {
    let script = "class Point:\n    def __init__(self, x):\n        self.x = x\n    def moved(self):\n        return Point(self.x + 1)\n\
                  def f(point):\n    for i in range(50):\n        point = point.moved()\nf(Point(0))";
    insta::assert_snapshot!(compiled_loop(script));
}

#[test]
fn the_collector_adapts_to_what_survives() {
    let script = "
import _twpy
def collections(keeps):
    before, kept = _twpy.collections(), None
    for i in range(1_500_000):
        kept = (i, kept if keeps else None)
    return _twpy.collections() - before
print(collections(False) > 3 * collections(True))";
    assert_eq!(run(&["--jit", "off"], script).stdout, "True\n");
}

/// Copying the string each time would make 40 GB of garbage, and so thousands of collections.
#[test]
fn adding_to_a_string_is_linear() {
    let script = "
import _twpy
class Holder:
    text = ''
def build(holder, text):
    for i in range(200_000):
        text += 'é'
        holder.text += text[-1:].upper()
    return len(text + holder.text)
print(build(Holder(), ''), _twpy.collections() < 100)";
    assert_eq!(output(script), "400000 True\n");
}
