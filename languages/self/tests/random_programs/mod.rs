//! Random loops over values of every kind must print the same in every mode.

use crate::twself;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// Around the limits of small integers and of `i64`, and everything else that arithmetic meets.
const LEAVES: &[&str] = &[
    "0",
    "1",
    "-3",
    "7",
    "140737488355327",
    "-140737488355328",
    "9223372036854775807",
    "2.5",
    "-0.0",
    "(0.0 / 0.0)",
    "i",
    "i",
    "a",
    "a",
    "b",
    "c",
    "c",
    "(p x)",
    "(q x)",
    "(q far)",
    "(items at: i % 3)",
    "(p size)",
];
const PLACES: &[&str] = &["a:", "b:", "c:", "p x:", "q x:", "q far:", "items at: i % 3 Put:"];
const CHANGES: &[&str] = &[
    "p: q",
    "q: p clone",
    "p: (| base* <- small. x <- i. u. v. w. far <- a |)",
    "q base: large",
    "small _AddSlots: (| size = i |)",
    "large _AddSlots: (| size = (|| x) |)",
    "kept: [a: i. c]",
    "b: kept value",
    "(a is: b) print",
    "table at: a Put: b",
    "(table at: c) print",
];

fn condition(operand: BoxedStrategy<String>) -> impl Strategy<Value = String> + Clone {
    prop_oneof![
        (2..6, 0..2).prop_map(|(period, phase)| format!("((i % {period}) == {phase})")),
        (5..35).prop_map(|round| format!("(i > {round})")),
        (operand.clone(), select(&["<", ">=", "==", "!="][..]), operand)
            .prop_map(|(a, test, b)| format!("({a} {test} {b})")),
    ]
}

fn expression() -> BoxedStrategy<String> {
    let tree = select(LEAVES).prop_map(String::from).prop_recursive(3, 12, 2, |inner| {
        prop_oneof![
            3 => (inner.clone(), select(&["+", "-", "%", "min:"][..]), inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            1 => (inner.clone(), select(&["* 3", "/ 2", "% 1000", "abs", "asFloat"][..])).prop_map(|(a, op)| format!("({a} {op})")),
            1 => (condition(inner.clone()), inner.clone(), inner.clone()).prop_map(|(test, a, b)| format!("({test} ifTrue: [{a}] False: [{b}])")),
            1 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("(first: {a} Unless: [{b} > 0])")),
            1 => inner.prop_map(|a| format!("(descend: i % 4 With: {a})")),
        ]
    });
    tree.boxed()
}

fn statements() -> impl Strategy<Value = String> {
    let simple = prop_oneof![
        3 => (select(PLACES), expression()).prop_map(|(place, value)| format!("{place} {value}")),
        1 => select(CHANGES).prop_map(String::from),
    ];
    let nested = simple.prop_recursive(3, 10, 3, |inner| {
        let body = prop::collection::vec(inner, 1..4).prop_map(|body| body.join(". "));
        prop_oneof![
            3 => (condition(expression()), body.clone()).prop_map(|(test, body)| format!("{test} ifTrue: [{body}]")),
            1 => body.prop_map(|body| format!("(i % 3) timesRepeat: [{body}]")),
        ]
    });
    prop::collection::vec(nested, 2..6).prop_map(|body| body.join(".\n"))
}

fn config() -> Config {
    let defaults = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { defaults.cases } else { 25 };
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..defaults
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_mode_prints_the_same(body in statements()) {
        let script = format!(
            "universe _AddSlots: (| small = (| size = (|| 1) |). large = (| size = 1000 |) |).
            (| first: x Unless: test = (|| test value ifFalse: [^x]. 5).
               descend: n With: x = (|| n == 0 ifTrue: [^x]. 1 + (descend: n - 1 With: x)).
               run = (| a <- 1. b <- 2. c <- 0.5. p. q. items. table. kept <- [0]. i <- 0 |
                p: (| base* <- small. x <- 3. u. v. w. far <- 4 |). q: p clone.
                items: (list clone append: 1; append: 2; append: 3). table: dict clone.
                5 timesRepeat: [
                    [[i: i + 1. (i % 20) > 0] whileTrue: [{body}]] onError: [:error | error printLine].
                    (list clone append: a; append: b; append: c; append: p x; append: q far; append: items) printLine
                ]
            ) |) run"
        );
        let expected = twself(&["--jit", "off", "main.self"], &script);
        prop_assert_eq!((expected.code, &*expected.stderr), (Some(0), ""));
        let eager = twself(&["--jit", "eager", "--gc-stress", "main.self"], &script);
        prop_assert_eq!((eager.stderr, eager.stdout), (expected.stderr, expected.stdout), "{}", script);
    }
}
