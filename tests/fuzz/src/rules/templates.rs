//! Regions for the rules that need a guard, a loop or a merge to fire.

use super::{Family, Numbers, Pending};
use crate::regions::Case;
use itertools::iproduct;
use tracewright_ir::jitcode::{self, value};

fn region(text: String, rows: impl Iterator<Item = [i64; 2]>) -> Pending {
    let rows = rows.map(|row| row.map(|word| word as u64).into()).collect();
    Box::new(move || {
        let mut code = jitcode::parse(&text).unwrap_or_else(|error| panic!("{error:?}\n{text}"));
        code.graph.sort_blocks();
        Case { code, rows }
    })
}

/// Two checks of `x + offset < limit`, unsigned, which may be merged.
pub fn range_checks(numbers: &Numbers) -> Family {
    let all = numbers.0.clone();
    let checks: Vec<_> = iproduct!(all.clone(), all.clone()).collect();
    Box::new(iproduct!(checks.clone(), checks, 0..2).map(move |((a, m), (b, n), holds)| {
        let text = format!(
            "b0(x, unused):
                i = add.i64 x, {a}
                first = lt.u64 i, {m}
                guard[1..1 @0] first, first, i
                j = add.i64 x, {b}
                second = lt.u64 j, {n}
                guard[{holds}..{holds} @1] second, second, first, j
                return i, j, first, second"
        );
        // Each index comes to each of the numbers.
        let inputs = iproduct!([a, b], all.clone());
        region(text, inputs.map(|(offset, index)| [index.wrapping_sub(offset), 0]))
    }))
}

/// A cycle through two headers is not peeled, so its first iteration is among those that are skipped.
const UNPEELED: &str = "b1(p, q):\nloop_header\njump b4(p, q)";

/// Loops that count in eight bits, or that test eight bits of a word. One start in `sparseness` is run.
pub fn counting_loops(sparseness: usize) -> Family {
    let wrap = |ty, var: &str| match ty {
        "i64" => format!("or.i64 {var}, 0"),
        _ => format!("convert.i64.{ty} {var}"),
    };
    let counters = iproduct!(["u8", "i8", "i16", "i64"], ["u8", "i8", "i64"], [-2, -1, 1, 3, 257]);
    let ends = iproduct!(["i", "next"], [0, -3, 200], [true, false]);
    let cases = iproduct!(counters, ends, [("u8", ""), ("u8", UNPEELED), ("i64", "")]);
    Box::new(cases.map(move |((ty, tested_ty, step), (tested, last, by_guard), (other_ty, detour))| {
        let leave = match by_guard {
            true => "guard[0..0 @0] done, i, k, next, more\njump b1(next, more)",
            false => "branch done, b2(), b3()\nb2():\nreturn i, k, next, more\nb3():\njump b1(next, more)",
        };
        let (next, more, seen) = (wrap(ty, "sum"), wrap(other_ty, "total"), wrap(tested_ty, tested));
        let header = if detour.is_empty() { "b1" } else { "b4" };
        let text = format!(
            "b0(x, y):
                jump b1(x, y)
            {detour}
            {header}(i, k):
                loop_header
                sum = add.i64 i, {step}
                next = {next}
                total = add.i64 k, 77
                more = {more}
                seen = {seen}
                done = eq.i64 seen, {last}
                {leave}"
        );
        let starts = (-128..128).step_by(sparseness).chain(last - 3..=last + 3);
        region(text, starts.map(|start| [start, start * 1_000]))
    }))
}

/// Two `Value`s that meet, each of them a constant or boxed, near the limits of a small integer.
pub fn boxed_numbers() -> Family {
    let limit = 1 << (value::TAG_SHIFT - 1);
    let ints = [i64::MIN, -limit - 1, -limit, -1, 0, limit - 1, limit];
    let mut values = vec!["box_int x".to_owned(), "promote 0".into(), "box_float 1.5".into()];
    values.push("convert.i64.f64 x".into());
    values.extend(ints.map(|int| format!("box_int {int}")));
    let define = |name: &str, value: &String| match value.starts_with("convert") {
        true => format!("{name}_float: f64 = {value}\n{name} = box_float {name}_float"),
        false => format!("{name} = {value}"),
    };
    let words = [0, value::from_small(-1).unwrap_or(0), value::from_float(1.5)];
    Box::new(iproduct!(values.clone(), values, words, [false, true]).map(
        move |(a, b, word, in_field)| {
            // A block gets a version for each kind of number that it is passed, but not for one in a field.
            let pass = |name: &str, value| match in_field {
                false => format!("{}\njump b3({name})", define(name, value)),
                true => format!(
                    "{}
                {name}_holder = new[48]
                store.u64[+24 @2 !] {name}_holder, 0, {name}
                jump b3({name}_holder)",
                    define(name, value)
                ),
            };
            let (a, b) = (pass("a", &a), pass("b", &b));
            let boxed = if in_field { "load.u64[+24 @2 !] passed, 0" } else { "promote passed" };
            let text = format!(
                "b0(x, side):
                is_left = eq.i64 side, 0
                branch is_left, b1(), b2()
            b1():
                {a}
            b2():
                {b}
            b3(passed):
                boxed = {boxed}
                is_word = eq.i64 boxed, {word}
                holding = tag boxed
                guard[1..1 @0] holding, boxed, holding, is_word
                int = unbox_int boxed
                again = box_int int
                return int, again, is_word"
            );
            region(text, iproduct!(ints, 0..2).map(Into::into))
        },
    ))
}
