//! Input that is too deep or too large is refused, and quickly.

use crate::cases;
use std::time::{Duration, Instant};
use tracewright_diagnostics::Code;

const HUGE: usize = 50_000;
/// Enough for a debug build on a busy machine, and too little for quadratic work.
const PATIENCE: Duration = Duration::from_secs(15);

#[track_caller]
fn check(extension: &str, text: &str, expected: &[Code]) {
    let start = Instant::now();
    let translation = cases::translate(extension, text);
    let report = translation.report(false);
    assert!(start.elapsed() < PATIENCE, "it took {:?}", start.elapsed());
    assert!(report.len() < 4000, "the report has {} bytes", report.len());
    assert_eq!(cases::error_codes(&translation), expected, "{report}");
}

#[track_caller]
fn check_expression(expression: String) {
    let text =
        format!("#[flow] fn start(x: i64) -> i64 {{ {expression} }} fn main() {{ start(1); }}");
    check("rs", &text, &[Code::Limit]);
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|number| line(number, number - 1) + "\n").collect()
}

#[test]
fn deep_brackets_in_rust() {
    for (open, close) in [("(", ")"), ("{", "}"), ("[", "]"), ("if x > 0 {", "} else { 0 }")] {
        check_expression(format!("{}x{}", open.repeat(HUGE / 10), close.repeat(HUGE / 10)));
    }
}

#[test]
fn huge_expressions_in_rust() {
    for suffix in [" + x", ".0", " as i64", "?"] {
        check_expression(format!("x{}", suffix.repeat(HUGE)));
    }
    for prefix in ["-", "&", "|x| ", "return "] {
        check_expression(format!("{}x", prefix.repeat(HUGE)));
    }
}

#[test]
fn deep_types_in_the_ir() {
    for open in ["(", "Array<", "fn() -> "] {
        check("twir", &format!("fn f(x: {}", open.repeat(HUGE)), &[Code::Limit]);
    }
}

#[test]
fn a_deep_class_hierarchy() {
    let classes = lines(1000, |class, parent| format!("class C{class}: C{parent} {{}}"));
    check("twir", &format!("class C0 {{}}\n{classes}"), &[Code::Limit]);
}

#[test]
fn a_value_that_doubles_on_each_line() {
    let body = lines(90, |next, last| format!("v{next} = tuple v{last}, v{last}"));
    check("twir", &format!("fn main() {{\nv0 = const 1\n{body}return\n}}"), &[Code::Limit]);
}

#[test]
fn an_array_that_nests_on_each_line_is_accepted() {
    let body = lines(2000, |next, last| format!("v{next} = new_array 1, v{last}"));
    check("twir", &format!("fn main() {{\nv0 = const 1\n{body}return\n}}"), &[]);
}

#[test]
fn specialisations_that_double_in_each_function() {
    let functions = lines(40, |caller, callee| {
        let calls = format!("call f{callee}(a)\ncall f{callee}(b)");
        format!(
            "generic fn f{caller}(x) {{\na = tuple x, 1u8\nb = tuple x, true\n{calls}\nreturn\n}}"
        )
    });
    let main = "fn main() {\ncall f40(1.5)\nreturn\n}";
    check("twir", &format!("generic fn f0(x) {{\nreturn\n}}\n{functions}{main}"), &[Code::Limit]);
}

#[test]
fn a_long_chain_of_calls_is_accepted() {
    let functions = lines(3000, |caller, callee| {
        format!("fn f{caller}(x) {{\ny = call f{callee}(x)\nreturn y\n}}")
    });
    let main = "fn main() {\nstatus = call f3000(0)\nreturn status\n}";
    check("twir", &format!("fn f0(x) {{\nreturn x\n}}\n{functions}{main}"), &[]);
}

#[test]
fn a_flood_of_unknown_names_is_reported_in_full() {
    let body = lines(4000, |number, _| format!("value{number} = neg other{number}"));
    let start = Instant::now();
    let translation = cases::translate("twir", &format!("fn main() {{\n{body}return\n}}"));
    assert!(start.elapsed() < PATIENCE, "it took {:?}", start.elapsed());
    assert_eq!(cases::error_codes(&translation), [Code::UnknownName; 4000]);
}
