//! A graph that the annotator accepts never meets a type error in the evaluator, and means the same
//! to the evaluator, to Cranelift and to the JIT.
//!
//! The graphs have no type written in them. Most operands are picked to fit, and a few at random.

use crate::harness::{in_vm, options, seeded};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;
use std::fmt::Write;
use tracewright::jit::{Jit, Tier};
use tracewright::{JitMode, Options};
use tracewright_codegen::Translation;
use tracewright_ir::{Prim, Scalar};

const DECLARATIONS: &str = "
class Node { mut next, mut number }
class Leaf: Node { weight }
class Twig: Node { mut small }
generic class Box { mut item }
enum Choice { Nothing, Number { n }, Both { x, node } }
fn Node::measure(self) { return 1i64 }
fn Leaf::measure(self) {
    weight = get self.weight
    whole = convert weight, i64
    return whole
}
generic fn second(a, b) { return b }
fn twice(n) {
    sum = add n, n
    return sum
}
fn offset(by, n) {
    sum = add by, n
    return sum
}
";

/// The kinds of value, each with a loop parameter and what that starts as.
const KINDS: [(&str, &str); 9] = [
    ("int", "const 3i64"),
    ("small", "const 100TYPE"),
    ("float", "const 1.5"),
    ("truth", "const true"),
    ("node", "new Leaf { next: first_twig, number: 2i64, weight: 2.5 }"),
    ("choice", "make Choice.Both { x: 0.5, node: first_twig }"),
    ("array", "new_array 4, first_choice"),
    ("function", "function twice"),
    ("box", "new Box { item: first_int }"),
];

/// The kind that each gives, and its text, in which `{kind}` stands for an operand.
const RULES: &[(&str, &str)] = &[
    ("int", "ARITHMETIC {int}, {int}"),
    ("int", "ARITHMETIC {int}, LITERAL"),
    ("small", "ARITHMETIC {small}, {small}"),
    ("small", "ARITHMETIC {small}, LITERAL"),
    ("small", "not {small}"),
    ("truth", "COMPARISON {int}, {int}"),
    ("truth", "COMPARISON {int}, LITERAL"),
    ("truth", "COMPARISON {small}, {small}"),
    ("truth", "COMPARISON {small}, LITERAL"),
    ("truth", "and {truth}, {truth}"),
    ("truth", "not {truth}"),
    ("truth", "le {float}, {float}"),
    ("truth", "eq {choice}, {choice}"),
    ("truth", "eq {node}, {node}"),
    ("truth", "is_instance {node}, Leaf"),
    ("truth", "is_variant {choice}, Both"),
    ("truth", "is_null {node}"),
    ("int", "convert {small}, i64"),
    ("int", "convert {truth}, i64"),
    ("small", "convert {int}, TYPE"),
    ("small", "convert {float}, TYPE"),
    ("float", "convert {small}, f64"),
    ("float", "sub {float}, {float}"),
    ("node", "new Leaf { next: {node}, number: {int}, weight: {float} }"),
    ("node", "new Twig { next: {node}, small: {small} }"),
    ("node", "get {node}.next"),
    ("node", "cast {node}, Twig"),
    ("node", "call second({int}, {node})"),
    ("int", "get {node}.number"),
    ("int", "send {node}.measure()"),
    ("int", "payload {choice}, Number.n"),
    ("int", "get {box}.item"),
    ("int", "apply {function}, {int}"),
    ("small", "call second({node}, {small})"),
    ("choice", "make Choice.Nothing"),
    ("choice", "make Choice.Number { n: {int} }"),
    ("choice", "make Choice.Both { x: {float}, node: {node} }"),
    ("choice", "item {array}, index"),
    ("choice", "item {array}, 1"),
    ("array", "new_array 4, {choice}"),
    ("function", "function offset({int})"),
    ("box", "new Box { item: {int} }"),
    ("", "set {node}.number, {int}"),
    ("", "set {node}.next, {node}"),
    ("", "set {box}.item, {int}"),
    ("", "set_item {array}, index, {choice}"),
    ("", "set_item {array}, 1, {choice}"),
];

struct Generator {
    choices: std::vec::IntoIter<u16>,
    text: String,
    /// The variables in scope, each with its kind.
    scope: Vec<(&'static str, String)>,
}

impl Generator {
    fn pick(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |choice| usize::from(choice) % count)
    }

    fn operand(&mut self, kind: &str) -> String {
        let careless = self.pick(250) == 1;
        let fitting: Vec<_> =
            self.scope.iter().rev().filter(|var| careless || var.0 == kind).cloned().collect();
        let reach = self.pick(fitting.len()) + 1;
        fitting[self.pick(reach)].1.clone()
    }

    fn instruction(&mut self) -> std::fmt::Result {
        use Prim::*;
        let (kind, rule) = RULES[self.pick(RULES.len())];
        let arithmetic = [Add, Add, Sub, Sub, Mul, And, Or, Xor, Shl, Shr, Div, Rem][self.pick(12)];
        let comparison =
            [Eq, Ne, Lt, Le, Gt, Ge, AddOverflows, SubOverflows, MulOverflows][self.pick(9)];
        let mut line =
            rule.replace("ARITHMETIC", arithmetic.name()).replace("COMPARISON", comparison.name());
        line =
            line.replace("LITERAL", ["1", "2", "3", "7", "63", "64", "100", "127"][self.pick(8)]);
        for (kind, _) in KINDS {
            while line.contains(&format!("{{{kind}}}")) {
                line = line.replacen(&format!("{{{kind}}}"), &self.operand(kind), 1);
            }
        }
        let name = format!("v{}", self.text.len());
        self.scope.push((kind, name.clone()));
        writeln!(self.text, "{name} = {line}")
    }

    /// Ends with a jump to `target`, passing one value of each kind.
    fn stretch(&mut self, target: &str, extra: &str) -> std::fmt::Result {
        let outer = self.scope.len();
        (0..self.pick(7)).try_for_each(|_| self.instruction())?;
        let passed = KINDS.map(|(kind, _)| self.operand(kind)).join(", ");
        self.scope.truncate(outer);
        writeln!(self.text, "jump {target}({passed}{extra})")
    }

    fn start_block(&mut self, label: &str, extra: &str) -> std::fmt::Result {
        let params = KINDS.map(|(kind, _)| (kind, format!("{label}_{kind}")));
        writeln!(self.text, "{label}({}{extra}):", params.clone().map(|param| param.1).join(", "))?;
        self.scope.extend(params);
        Ok(())
    }

    fn program(mut self) -> Result<String, std::fmt::Error> {
        let integers: Vec<_> = Scalar::ALL.iter().filter(|ty| ty.is_int()).collect();
        let small = integers[self.pick(integers.len())].name();
        writeln!(
            self.text,
            "{DECLARATIONS}fn main() {{\nfirst_twig = new Twig {{ small: 1TYPE }}\nunused = make Choice.Number {{ n: 1i64 }}"
        )?;
        KINDS.iter().try_for_each(|(kind, start)| writeln!(self.text, "first_{kind} = {start}"))?;
        writeln!(
            self.text,
            "jump top({}, 0)",
            KINDS.map(|(kind, _)| format!("first_{kind}")).join(", ")
        )?;
        self.start_block("top", ", round")?;
        writeln!(
            self.text,
            "merge_point green()\nindex = rem round, 4\nnext = add round, 1\nwide = convert round, i64"
        )?;
        self.scope.push(("int", "wide".into()));
        for diamond in 0..self.pick(4) {
            (0..self.pick(6)).try_for_each(|_| self.instruction())?;
            let condition = self.operand("truth");
            writeln!(self.text, "branch {condition}, left{diamond}, right{diamond}")?;
            for arm in ["left", "right"] {
                writeln!(self.text, "{arm}{diamond}:")?;
                self.stretch(&format!("join{diamond}"), "")?;
            }
            self.start_block(&format!("join{diamond}"), "")?;
        }
        let (int, narrow, node) =
            (self.operand("int"), self.operand("small"), self.operand("node"));
        writeln!(self.text, "shown = convert {narrow}, i64\nmeasure = send {node}.measure()")?;
        [&int, "shown", "measure"].iter().try_for_each(|value| {
            writeln!(self.text, "call write_int({value})\ncall write_byte(32)")
        })?;
        writeln!(
            self.text,
            "more = lt next, 40\nbranch more, again, done\ndone:\nreturn\nagain:\nloop_header"
        )?;
        self.stretch("top", ", next")?;
        Ok(self.text.replace("TYPE", small) + "}\n")
    }
}

#[test]
fn accepted_graphs_run_alike_and_without_type_errors() {
    let (accepted, total) = (Cell::new(0), Cell::new(0));
    let texts = prop::collection::vec(any::<u16>(), 700).prop_map(|choices| {
        Generator { choices: choices.into_iter(), text: String::new(), scope: Vec::new() }
            .program()
            .unwrap()
    });
    let outcome = TestRunner::new(seeded(200)).run(&texts, |text| {
        total.set(total.get() + 1);
        let Some(image) = Translation::of_text("random.twir", &text).image else { return Ok(()) };
        accepted.set(accepted.get() + 1);
        let program = Box::leak(Box::new(tracewright::ir_program(image.encode(), true)));
        let run = |mode, tier| {
            in_vm(program, Options { gc_stress: true, ..options(mode) }, |vm| {
                Jit::run_main(vm, tier).is_ok()
            })
        };
        let evaluated = run(JitMode::Off, Some(Tier::Evaluator));
        if let Err(fault) = &evaluated.0 {
            let stated = ["attempt to divide", "null reference", "expected "];
            prop_assert!(stated.iter().any(|start| fault.message.starts_with(start)), "{fault}");
        }
        prop_assert_eq!(&run(JitMode::Off, None), &evaluated, "compiled");
        prop_assert_eq!(&run(JitMode::Eager, None), &evaluated, "traced");
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{}", failure.to_string().replace("\\n", "\n")));
    let share = accepted.get() * 100 / total.get();
    assert!(
        (25..95).contains(&share),
        "the annotator accepted {share}% of the graphs, so the generator needs mending"
    );
}
