//! Each construct of flow Rust means the same to rustc, the evaluator and Cranelift.

use crate::harness::{in_vm, options};
use std::fmt::Debug;
use tracewright::jit::{Jit, Tier};
use tracewright::{Array, Fault, Frozen, JitMode, Vm};
use tracewright_codegen::Translation;
use tracewright_tests::PROGRAM;
use tracewright_tests::subset::data::{Both, Level, Point, Shape, Sign, Unit};
use tracewright_tests::subset::traced::{Case, Operands};
use tracewright_tests::subset::*;

/// Each input's result as text, which tells `-0.0` from `0.0` and equates NaNs; and all the output.
fn outcomes<I: Copy + Sync, R: Debug>(
    inputs: &[I],
    call: impl Fn(&Vm, I) -> R + Sync,
) -> (Vec<String>, String) {
    let (results, output) = in_vm(&PROGRAM, options(JitMode::Off), |vm| {
        let outcome =
            |&input| Fault::catch(|| format!("{:?}", call(vm, input))).unwrap_or("a fault".into());
        inputs.iter().map(outcome).collect()
    });
    (results.expect("each fault was caught"), output)
}

fn compare<I: Copy + Debug + Sync, R: Debug>(
    name: &str,
    inputs: &[I],
    rustc: impl Fn(&Vm, I) -> R + Sync,
    jitcode: impl Fn(&Vm, Tier, I) -> R + Sync,
) {
    let (expected, expected_output) = outcomes(inputs, rustc);
    assert!(expected.iter().any(|result| result != "a fault"), "{name} never returns");
    for tier in [Tier::Evaluator, Tier::Cranelift] {
        let (results, output) = outcomes(inputs, |vm, input| jitcode(vm, tier, input));
        for ((input, result), expected) in inputs.iter().zip(&results).zip(&expected) {
            assert_eq!(result, expected, "{name}{input:?} in {tier:?}, and as rustc reads it");
        }
        assert_eq!(output, expected_output, "the output of {name} in {tier:?}");
    }
}

/// `check!(topic::name(vm; a in As, b in Bs))` compares the tiers on each combination of arguments.
macro_rules! check {
    ($topic:ident::$name:ident($vm:ident; $($arg:ident in $values:expr),*)) => {
        check!(@ $topic $name $vm [$vm] $($arg in $values),*)
    };
    ($topic:ident::$name:ident($($arg:ident in $values:expr),*)) => {
        check!(@ $topic $name vm [] $($arg in $values),*)
    };
    (@ $topic:ident $name:ident $vm:ident [$($passed:ident)?] $($arg:ident in $values:expr),*) => {{
        let name = concat!("subset::", stringify!($topic), "::", stringify!($name));
        let mut inputs = Vec::new();
        check!(@each inputs.extend([($($arg,)*)]); $($arg in $values,)*);
        compare(
            name,
            &inputs,
            |#[allow(unused_variables)] $vm, ($($arg,)*)| $topic::$name($($passed,)? $($arg),*),
            |$vm, tier, ($($arg,)*)| Jit::call($vm, Some(tier), name, ($($passed,)? $($arg,)*)),
        );
    }};
    (@each $body:expr;) => { $body };
    (@each $body:expr; $arg:ident in $values:expr, $($rest:tt)*) => {
        for $arg in $values {
            check!(@each $body; $($rest)*);
        }
    };
}

/// The values of an integer type at which operations change their behaviour.
macro_rules! edges {
    ($ty:ty) => {
        [
            0,
            1,
            3,
            <$ty>::BITS as $ty,
            77,
            !6,
            !0,
            <$ty>::MAX / 2 + 1,
            <$ty>::MAX,
            <$ty>::MAX.wrapping_add(1),
        ]
    };
}

const FLOATS: [f64; 14] = [
    0.0,
    -0.0,
    0.5,
    -1.5,
    255.9,
    -129.0,
    3e9,
    1e19,
    -1e300,
    5e-324,
    9_007_199_254_740_993.0,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];
const WORDS: [i64; 16] = [
    0,
    1,
    2,
    3,
    10,
    11,
    127,
    128,
    256,
    -1,
    -128,
    -129,
    0x8000_8080,
    0x7fff_ffff,
    i64::MAX,
    i64::MIN,
];
const CHARS: [char; 5] = ['\0', '7', 'a', 'é', char::MAX];
const OPTIONS: [Option<i32>; 5] = [None, Some(0), Some(5), Some(i32::MIN), Some(i32::MAX)];
const BOOLS: [bool; 2] = [false, true];
const SHAPES: [Shape; 11] = [
    Shape::Empty,
    Shape::Circle(0.0),
    Shape::Circle(-0.0),
    Shape::Circle(f64::NAN),
    Shape::Small(0, 'é'),
    Shape::Small(-128, 'a'),
    Shape::Small(127, char::MAX),
    Shape::At { point: Point { flag: true, x: -2.5, y: -300 }, level: Level::Low },
    Shape::At { point: Point { flag: false, x: 0.0, y: 1 }, level: Level::High },
    Shape::Nested(Both(Sign::Minus, u32::MAX), Unit),
    Shape::Nested(Both(Sign::Zero, 1), Unit),
];

#[test]
fn signed_operators() {
    check!(operators::of_i8(op in 0..operators::OPERATORS, a in edges!(i8), b in edges!(i8)));
    check!(operators::of_i16(op in 0..operators::OPERATORS, a in edges!(i16), b in edges!(i16)));
    check!(operators::of_i32(op in 0..operators::OPERATORS, a in edges!(i32), b in edges!(i32)));
    check!(operators::of_i64(op in 0..operators::OPERATORS, a in edges!(i64), b in edges!(i64)));
    check!(operators::of_isize(op in 0..operators::OPERATORS, a in edges!(isize), b in edges!(isize)));
}

#[test]
fn unsigned_operators() {
    check!(operators::of_u8(op in 0..operators::OPERATORS, a in edges!(u8), b in edges!(u8)));
    check!(operators::of_u16(op in 0..operators::OPERATORS, a in edges!(u16), b in edges!(u16)));
    check!(operators::of_u32(op in 0..operators::OPERATORS, a in edges!(u32), b in edges!(u32)));
    check!(operators::of_u64(op in 0..operators::OPERATORS, a in edges!(u64), b in edges!(u64)));
    check!(operators::of_usize(op in 0..operators::OPERATORS, a in edges!(usize), b in edges!(usize)));
}

#[test]
fn other_operators_and_casts() {
    check!(operators::of_f64(a in FLOATS, b in FLOATS));
    check!(operators::of_bool(a in BOOLS, b in BOOLS));
    check!(operators::of_char(a in CHARS, b in edges!(u8)));
    check!(operators::float_to_signed(x in FLOATS));
    check!(operators::float_to_unsigned(x in FLOATS));
    check!(operators::between_integers(x in WORDS));
    check!(operators::assigning(a in edges!(i16), b in edges!(i16)));
    check!(operators::on_references(a in edges!(i32), b in edges!(i32)));
}

#[test]
fn integer_methods() {
    check!(methods::of_i8(op in 0..methods::METHODS, a in edges!(i8), b in edges!(i8)));
    check!(methods::of_u16(op in 0..methods::METHODS, a in edges!(u16), b in edges!(u16)));
    check!(methods::of_i64(op in 0..methods::METHODS, a in edges!(i64), b in edges!(i64)));
    check!(methods::of_u64(op in 0..methods::METHODS, a in edges!(u64), b in edges!(u64)));
}

#[test]
fn other_methods() {
    check!(methods::of_f64(x in FLOATS));
    check!(methods::limits());
    check!(methods::widening(byte in 0..=255_u8));
    check!(methods::narrowing(x in WORDS));
    check!(methods::small_ones(x in 0..=255_u8));
    check!(methods::of_option(op in 0..13_u8, a in OPTIONS, b in OPTIONS));
    check!(methods::of_result(op in 0..9_u8, a in OPTIONS, error in [0_u8, 255]));
}

#[test]
fn literal_types() {
    check!(literals::fallback(count in edges!(u8)));
    check!(literals::under_a_cast(flag in BOOLS));
    check!(literals::from_a_later_use(byte in [0_u8, 200]));
    check!(literals::from_patterns());
    check!(literals::from_calls(word in edges!(u64)));
    check!(literals::from_a_loop(end in edges!(u8)));
    check!(literals::forms());
}

#[test]
fn tuples_structs_and_enums() {
    check!(data::structs(x in FLOATS, y in edges!(i16)));
    check!(data::tuples(a in edges!(i8), b in FLOATS));
    check!(data::generic(a in edges!(u8), b in FLOATS));
    check!(data::discriminants(level in [Level::Low, Level::Next, Level::High], sign in [Sign::Minus, Sign::Plus]));
    check!(data::compared(a in SHAPES, b in SHAPES));
    check!(data::in_the_heap(vm; a in SHAPES, b in SHAPES));
    check!(data::arrays(vm; len in [0_usize, 1, 6], at in [0_usize, 5, usize::MAX]));
    check!(data::registers(vm; len in 0..3_usize, at in 0..3_usize));
}

#[test]
fn pattern_forms() {
    check!(patterns::integers(x in WORDS));
    check!(patterns::other_scalars(word in edges!(u64), c in CHARS, x in FLOATS));
    check!(patterns::enums(shape in SHAPES, limit in [-1.0, 100.0]));
    check!(patterns::nested(a in OPTIONS, b in OPTIONS));
    check!(patterns::in_lets(a in OPTIONS, b in OPTIONS));
}

#[test]
fn control_flow() {
    check!(control::ranges(a in edges!(i8), b in edges!(i8)));
    check!(control::steps(a in edges!(i8), b in edges!(i8), step in [1, 2, 7, 200, 255, 256, usize::MAX]));
    check!(control::steps(a in [1_i8], b in [0_i8, 5], step in [0_usize, 1]));
    check!(control::containing(a in edges!(i8), x in FLOATS));
    check!(control::labels(limit in 0..=255_u8));
    check!(control::recursion(n in 0..12_u8));
    check!(control::panics(x in 0..10_u8));
    check!(control::order(vm; flag in BOOLS));
}

#[test]
fn closures_and_function_values() {
    check!(closures::captures(a in edges!(i32), x in FLOATS));
    check!(closures::mutation(count in edges!(u8)));
    check!(closures::mutation_inside_macros(count in edges!(u8)));
    check!(closures::in_generic_functions(count in edges!(u8)));
    check!(closures::items_as_values(x in WORDS));
    check!(closures::constructors_as_values(x in OPTIONS));
}

#[test]
fn classes_and_natives() {
    check!(classes::dispatch(vm; a in 0..4_u8, b in 0..4_u8));
    check!(classes::tests(vm; kind in 0..4_u8));
    check!(classes::casts(vm; kind in 0..4_u8));
    check!(classes::generic(vm; byte in edges!(i8), x in [0.5]));
    check!(classes::natives(vm; times in 0..5_u8));
}

#[test]
fn names() {
    check!(modules::constants());
    check!(modules::functions(x in edges!(i32)));
}

/// Runs `case` in a traced loop, on the operands for which it returns.
fn check_traced(case: Case, fixed: Option<u64>) {
    let words = WORDS.map(|word| word as u64);
    let rights = fixed.as_ref().map_or(&words[..], std::slice::from_ref);
    let pairs = words.iter().flat_map(|&a| rights.iter().map(move |&b| (a, b)));
    let (inputs, expected): (Vec<_>, Vec<_>) = pairs
        .filter_map(|(a, b)| Some((Operands(a, b), Fault::catch(|| case.apply(a, b)).ok()?)))
        .unzip();
    let (outcome, _) = in_vm(&PROGRAM, options(JitMode::Eager), |vm| {
        let results = Array::new(vm, inputs.len(), 0);
        traced::run(vm, case, fixed, Frozen::from_slice(vm, &inputs), results, usize::MAX);
        (results.freeze(vm).to_vec(), Jit::of(vm).stats().loops)
    });
    let (results, loops) = outcome.unwrap_or_else(|fault| panic!("{case:?} {fixed:?}: {fault}"));
    for ((Operands(a, b), result), expected) in inputs.iter().zip(results).zip(expected) {
        assert_eq!(result, expected, "{case:?} of {a:#x} and {b:#x}, with {fixed:?} fixed");
    }
    assert!(loops > 0 || inputs.len() < words.len() / 2, "{case:?} was not compiled");
}

const FIXED: [Option<u64>; 4] = [None, Some(1), Some(8), Some(u64::MAX)];

#[test]
fn operators_in_traces() {
    for (ty, op) in (0..10).flat_map(|ty| (0..operators::OPERATORS).map(move |op| (ty, op))) {
        FIXED.into_iter().for_each(|fixed| check_traced(Case { is_method: false, ty, op }, fixed));
    }
}

#[test]
fn methods_in_traces() {
    for (ty, op) in (0..4).flat_map(|ty| (0..methods::METHODS).map(move |op| (ty, op))) {
        FIXED.into_iter().for_each(|fixed| check_traced(Case { is_method: true, ty, op }, fixed));
    }
}

/// Checks that `source`, which rustc accepts, is refused with `message` in the report.
#[track_caller]
fn check_refused(message: &str, source: &str) {
    let name = format!("refused_{}.rs", std::panic::Location::caller().line());
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, format!("use tracewright::prelude::*;\n{source}\nfn main() {{ f; }}"))
        .unwrap();
    let translation = Translation::of_path(&path).unwrap();
    let report = translation.report(false);
    assert!(translation.image.is_none() && report.contains(message), "{source}\n{report}");
}

#[test]
fn code_that_depends_on_cfg_is_refused() {
    check_refused("under `#[cfg]`", "#[flow] fn f() -> u8 { #[cfg(test)] return 1; 2 }");
    check_refused(
        "under `#[cfg]`",
        "#[flow] fn f(x: u8) -> u8 { match x { #[cfg(test)] 0 => 1, _ => 2 } }",
    );
    check_refused("`N` is not flow code", "#[flow] struct S; impl S { #[cfg(unix)] const N: u8 = 1; #[cfg(not(unix))] const N: u8 = 2; }
         #[flow] fn f() -> u8 { S::N }");
    check_refused("`m::N` is outside", "#[cfg(not(unix))] mod m { pub const N: u8 = 1; } #[cfg(unix)] mod m { pub const N: u8 = 2; }
         #[flow] fn f() -> u8 { m::N }");
    check_refused(
        "`N` is not flow code",
        "mod a { pub const N: u8 = 1; } mod b { pub const N: u8 = 2; }
         use a::*; #[cfg(unix)] use b::N; #[flow] fn f() -> u8 { N }",
    );
}

#[test]
fn what_a_macro_may_have_defined_is_refused() {
    let define = "macro_rules! define { ($name:ident) => { const $name: u8 = 1; } } define!(ADD);";
    check_refused(
        "`ADD`",
        &format!("{define} #[flow] fn f(x: u8) -> u8 {{ match x {{ ADD => 1, _ => 2 }} }}"),
    );
    check_refused(
        "`ADD` is not flow code",
        &format!(
            "{define} mod a {{ pub const ADD: u8 = 2; }} use a::*; #[flow] fn f() -> u8 {{ ADD }}"
        ),
    );
    check_refused(
        "this crate's macro",
        "macro_rules! assert { ($e:expr) => {} } #[flow] fn f() { assert!(false); }",
    );
}

#[test]
fn a_condition_inside_a_macro_is_refused() {
    check_refused(
        "under `#[cfg]`",
        "#[flow] fn f(x: u8) -> bool { matches!({ #[cfg(any())] let x = 0; x }, 0) }",
    );
}

#[test]
fn what_rustc_finds_in_a_trait_is_refused() {
    check_refused(
        "a method called `eq`",
        "#[class] struct C { base: Object }
         #[flow] impl C { fn eq(&self, _: &C) -> bool { true } }
         #[flow] fn f(a: Gc<C>, b: Gc<C>) -> bool { a.eq(&b) }",
    );
    check_refused(
        "a method called `max`",
        "#[flow] #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)] struct S(u8);
         #[flow] impl S { fn max(&self, _: S) -> S { S(0) } }
         #[flow] fn f(a: S) -> S { a.max(a) }",
    );
    check_refused(
        "i64::from(e)",
        "#[flow] enum E { A } impl From<E> for i64 { fn from(_: E) -> i64 { 7 } }
         #[flow] fn f(e: E) -> i64 { i64::from(e) }",
    );
    check_refused(
        "can't compare two `Frozen`",
        "#[flow] fn f(a: Frozen<u8>, b: Frozen<u8>) -> bool { *a == *b }",
    );
}

#[test]
fn a_name_with_two_meanings_is_refused() {
    check_refused(
        "hiding an inherited field",
        "#[class] struct A { base: Object, x: u8 } #[class] struct B { base: A, x: u8 }
         #[flow] fn f(a: Gc<A>) -> u8 { if a.is::<B>() { a.x } else { 0 } }",
    );
    check_refused(
        "a second member",
        "#[flow] struct S<T>(T);
         #[flow] impl S<u8> { fn n() -> u8 { 1 } } #[flow] impl S<i8> { fn n() -> u8 { 2 } }
         #[flow] fn f() -> u8 { S::<u8>::n() }",
    );
    check_refused(
        "an inner block's item hides",
        "#[flow] fn g() -> u8 { 1 }
         #[flow] fn f() -> u8 { let h = || 2; { use self::g as h; h() } }",
    );
}

#[test]
fn a_guard_that_could_run_twice_is_refused() {
    check_refused(
        "alternatives that may overlap",
        "#[flow] fn f(p: (u8, u8)) -> u8 { match p { (x, _) | (_, x) if x > 1 => x, _ => 0 } }",
    );
    check_refused(
        "alternatives that may overlap",
        "#[flow] fn f(x: u8) -> u8 { let mut n = 0; match x { 0..=5 | 3 if { n += 1; false } => 0, _ => n } }",
    );
}
