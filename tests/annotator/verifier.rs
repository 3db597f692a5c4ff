//! The builder lets its user make programs that no text can express. The verifier refuses them.

use crate::cases;
use tracewright_codegen::Translation;
use tracewright_diagnostics::Code;
use tracewright_ir::builder::GraphBuilder;
use tracewright_ir::graph::{BlockId, ENTRY, Flow, Var};
use tracewright_ir::{Case, DefId, Field, FuncId, Op, Prim, Program, Type, verify};

#[track_caller]
fn check(mut program: Program, code: Code, message: &str) {
    let translation = Translation::of_program("built.twir", &program);
    assert_ne!(cases::error_codes(&translation), [], "{program}");
    let mut errors = Vec::new();
    verify(&mut program, &mut errors);
    let found: Vec<_> = errors.iter().map(|error| (error.code, error.message.as_str())).collect();
    assert_eq!(found, [(code, message)]);
}

fn main_with(build: impl FnOnce(&mut GraphBuilder)) -> Program {
    let mut program = Program::default();
    let main = program.declare("main");
    program.define(main, [], |f, []| build(f));
    program
}

fn declaring(declare: impl FnOnce(&mut Program)) -> Program {
    let mut program = main_with(|f| f.panic("not run"));
    declare(&mut program);
    program
}

#[test]
fn parts_of_another_graph() {
    let message = "this graph uses parts of another, or lacks its own";
    check(main_with(|f| f.ret(Var::new(9))), Code::Malformed, message);
    check(main_with(|f| f.ret(Var::pooled(0))), Code::Malformed, message);
    check(main_with(|f| f.jump(BlockId::new(9), [])), Code::Malformed, message);
    check(main_with(|f| _ = f.param(ENTRY, "extra")), Code::Malformed, message);
}

#[test]
fn indices_that_name_nothing() {
    check(main_with(|f| _ = f.call(FuncId::new(9), [])), Code::Malformed, "no such function");
    check(main_with(|f| _ = f.new_object(DefId::new(9), &[])), Code::Malformed, "no such type");
    let program = main_with(|f| {
        let one = f.int(1);
        f.op(Op::Ascribe(Type::Param(0)), [one]);
    });
    check(program, Code::Malformed, "no such type parameter");
}

#[test]
fn wrong_numbers_of_operands() {
    check(main_with(|f| _ = f.prim(Prim::Add, [])), Code::Arity, "`add` takes 2 operands, not 0");
    let program = main_with(|f| {
        let (next, _) = f.block("next", ["x"]);
        f.jump(next, []);
    });
    check(program, Code::Arity, "block `next` takes 1 argument, not 0");
    check(main_with(|f| f.end(Flow::Branch, &[], vec![])), Code::Malformed, "malformed terminator");
}

#[test]
fn bad_edges() {
    check(main_with(|f| f.jump(ENTRY, [])), Code::Malformed, "nothing may jump to the entry block");
    let program = main_with(|f| {
        let (one, (next, [])) = (f.int(1), f.block("next", []));
        f.switch(one, vec![(Case::Int(1), next.into()); 2], next);
    });
    check(program, Code::Malformed, "this `switch` has the same case twice");
}

#[test]
fn bad_assignments() {
    let program = main_with(|f| {
        let (_, [x]) = f.block("elsewhere", ["x"]);
        f.ret(x);
    });
    check(program, Code::UseBeforeAssignment, "`x` is used before it is assigned");
    let program = main_with(|f| {
        let one = f.int(1);
        f.ret(one);
        let insts = &mut f.flow.graph.blocks[ENTRY].insts;
        insts.push(insts[0].clone());
    });
    check(program, Code::Malformed, "a variable is assigned twice");
}

#[test]
fn bad_declarations() {
    let malformed =
        |declare: fn(&mut Program), message| check(declaring(declare), Code::Malformed, message);
    malformed(|p| _ = p.class("A", Some(DefId::new(0)), &[]), "the class `A` extends itself");
    malformed(|p| _ = p.class("A", Some(DefId::new(9)), &[]), "a class can only extend a class");
    malformed(|p| _ = p.enumeration("E", &[]), "an enum needs a variant");
    malformed(
        |p| _ = p.structure("S", &[Field::mutable("x")]),
        "only a class can have a mutable field",
    );
    malformed(
        |p| _ = p.native("log", &[Type::Infer], Type::UNIT),
        "a native needs a full, non-generic signature",
    );
    let twice = declaring(|p| _ = p.declare("main"));
    check(twice, Code::DuplicateName, "the function `main` is defined twice");
}
