//! Printing a program gives text that reads back as the same program.

use crate::cases;
use tracewright_codegen::Translation;
use tracewright_diagnostics::Code;
use tracewright_ir::{Body, Program, text};

fn assert_fixpoint(program: &Program) {
    let printed = program.to_string();
    let mut errors = Vec::new();
    let parsed = text::parse(&printed, 1, &mut errors);
    let lines: Vec<_> = (errors.iter())
        .map(|error| (&error.message, printed[error.primary.span.range().start..].lines().next()))
        .collect();
    assert_eq!(lines, []);
    assert_eq!(parsed.unwrap().to_string(), printed);
}

#[test]
fn printing_and_parsing_reach_a_fixpoint() {
    for path in [cases::valid(), cases::in_folder("errors")].concat() {
        let translation = Translation::of_path(&path).unwrap();
        // What could not be read has a stand-in that has no text form.
        let resolved = !cases::error_codes(&translation).contains(&Code::UnknownName);
        let valid = |f: &tracewright_ir::Function| match &f.body {
            Body::Flow(flow) => {
                !flow.graph.insts().any(|inst| matches!(inst.op, tracewright_ir::Op::Invalid(_)))
            }
            body => !matches!(body, Body::Broken(_)),
        };
        let whole = |p: &&Program| p.functions.iter().all(valid);
        translation.program.iter().filter(|p| resolved && whole(p)).for_each(assert_fixpoint);
    }
}

#[test]
fn the_printed_form_of_a_valid_program_is_valid() {
    for path in cases::valid() {
        let program = Translation::of_path(&path).unwrap().program.unwrap();
        let again = Translation::of_program("printed.twir", &program);
        assert_eq!(again.error_count(), 0, "{}\n{}", path.display(), again.report(false));
    }
}

#[test]
fn awkward_literals_survive() {
    let literals = r#"-0.0 +inf -inf +nan 1.0e300 5.0e-324 -128i8 18446744073709551615u64
        0xffu8 '\n' 955char "" "\"\\\t\u{0}\u{7f}\u{301}日本//" true null"#;
    for literal in literals.split_whitespace() {
        let source = format!("fn main() {{\n    x = const {literal}\n    return\n}}\n");
        let translation = cases::translate("twir", &source);
        assert_eq!(translation.report(false), "");
        assert_fixpoint(&translation.program.unwrap());
    }
}

#[test]
fn awkward_names_from_the_builder_survive() {
    let mut program = Program::default();
    let function = program.declare("f");
    program.define(function, ["true", "a b", "1st", "a_b", "return"], |f, params| {
        let (block, [x]) = f.block("jump", ["größe"]);
        let tuple = f.op(tracewright_ir::Op::Tuple, params);
        f.jump(block, [tuple]);
        f.switch_to(block);
        f.ret(x);
    });
    assert_fixpoint(&program);
}
