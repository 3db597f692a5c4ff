//! Pairs, a stack language of integers, floats and pairs, written with the builder. The annotator
//! infers the types of its fields and functions.
//!
//! The first place of a capital letter in a program starts that word's definition, and any later
//! one calls it. The program is the word `M`.
//!
//! | Code | Meaning |
//! |---|---|
//! | `#12` | Pushes an integer. |
//! | `d` `x` `s` `o` | Duplicates, drops, swaps, copies the second item over the first. |
//! | `+` `-` `*` | On two integers, which wrap, or on two floats. |
//! | `f` `q` | An integer as a float; a float's square root. |
//! | `c` `u` `p` | Makes a pair; takes one apart; 1 for a pair and otherwise 0. |
//! | `[` ... `]` | Pops an integer, and skips to the next `]` unless it is positive. |
//! | `r` `;` | Restarts the word; returns from it. |
//! | `.` | Pops and prints. |

use tracewright_codegen::ir::builder::GraphBuilder;
use tracewright_codegen::ir::graph::{BlockId, Edge, Var};
use tracewright_codegen::ir::{Case, DefId, Field, FuncId, Literal, Op, Prim, Program, Scalar};

fn main() {
    let mut program = Program::default();
    let pair = program.class("Pair", None, &["left", "right"].map(Field::new));
    let (after, show) = (define_after(&mut program), define_show(&mut program, pair));
    let run = define_run(&mut program, pair, after, show);
    let [arg, read_file] = natives(&mut program, ["arg", "read_file"]);
    let main = program.declare("main");
    program.define(main, [], |f, []| {
        let (first, zero, name) = (f.int(0), f.int(0), f.int(b'M'));
        let path = f.call(arg, [first]);
        let code = f.call(read_file, [path]);
        let (start, empty) =
            (f.call(after, [code, zero, name]), f.op(Op::Const(Literal::Null), []));
        f.call(run, [code, start, empty]);
        let nothing = f.unit();
        f.ret(nothing);
    });
    tracewright_codegen::build_ir(&program);
}

fn natives<const N: usize>(program: &mut Program, names: [&str; N]) -> [FuncId; N] {
    names.map(|name| program.standard_native(name).expect("it is a standard native"))
}

/// Goes on in a new block where `condition` holds, and returns the block for where it does not.
fn when(f: &mut GraphBuilder, condition: Var) -> BlockId {
    let [yes, no] = ["yes", "no"].map(|label| f.block(label, []).0);
    f.branch(condition, yes, no);
    f.switch_to(yes);
    no
}

/// The place after the first `byte` from `from` on.
fn define_after(program: &mut Program) -> FuncId {
    let after = program.declare("after");
    program.functions[after].flags.elidable = true;
    program.define(after, ["code", "from", "byte"], |f, [code, from, byte]| {
        let ((scan, [at]), (found, [])) = (f.block("scan", ["at"]), f.block("found", []));
        f.jump(scan, [from]);
        f.switch_to(scan);
        let (here, next) = (f.op(Op::Item, [code, at]), f.prim_int(Prim::Add, at, 1));
        let is_it = f.prim(Prim::Eq, [here, byte]);
        f.branch(is_it, found, Edge::new(scan, &[next]));
        f.switch_to(found);
        f.ret(next);
    });
    after
}

/// Prints a value, and then the text `end`.
fn define_show(program: &mut Program, pair: DefId) -> FuncId {
    let [int, float, text] = natives(program, ["write_int", "write_float", "write_str"]);
    let show = program.declare("show");
    program.define(show, ["value", "end"], |f, [value, end]| {
        let (done, []) = f.block("done", []);
        for (number, write) in [(Scalar::I64, int), (Scalar::F64, float)] {
            let holds = f.op(Op::Holds(number.into()), [value]);
            let otherwise = when(f, holds);
            let content = f.op(Op::Unbox(number.into()), [value]);
            f.call(write, [content]);
            f.jump(done, []);
            f.switch_to(otherwise);
        }
        let (both, open) = (f.op(Op::Unbox(pair.into()), [value]), f.text("("));
        f.call(text, [open]);
        for (field, end) in [("left", " "), ("right", ")")] {
            let args = [f.get(both, field), f.text(end)];
            f.call(show, args);
        }
        f.jump(done, []);
        f.switch_to(done);
        let nothing = f.call(text, [end]);
        f.ret(nothing);
    });
    show
}

/// The portal, which runs one word and returns the stack: a list of `Cell`s.
fn define_run(program: &mut Program, pair: DefId, after: FuncId, show: FuncId) -> FuncId {
    let cell = program.class("Cell", None, &["top", "rest"].map(Field::new));
    let square_root = program.native("square_root", &[Scalar::F64.into()], Scalar::F64.into());
    let run = program.declare("run");
    program.define(run, ["code", "start", "given"], |f, [code, start, given]| {
        let (dispatch, [pc, stack]) = f.block("dispatch", ["pc", "stack"]);
        f.jump(dispatch, [start, given]);
        f.switch_to(dispatch);
        f.merge_point([code, start, pc]);
        let (byte, next) = (f.op(Op::Item, [code, pc]), f.prim_int(Prim::Add, pc, 1));

        let mut cases = Vec::new();
        let mut on = |f: &mut GraphBuilder, bytes: &[u8]| {
            let (block, []) = f.block("case", []);
            cases.extend(bytes.iter().map(|&byte| (Case::Int(byte.into()), block.into())));
            f.switch_to(block);
        };
        let go_on = |f: &mut GraphBuilder, rest: Var, pushed: &[Var]| {
            let push = |rest, &top| f.new_object(cell, &[("top", top), ("rest", rest)]);
            let stack = pushed.iter().fold(rest, push);
            f.jump(dispatch, [next, stack]);
        };
        let give = |f: &mut GraphBuilder, rest: Var, content: Var| {
            let value = f.op(Op::Box, [content]);
            go_on(f, rest, &[value]);
        };

        on(f, b"#");
        let zero = f.int(0);
        give(f, stack, zero);
        on(f, b"0123456789");
        let (rest, number) = pop_number(f, stack, Scalar::I64);
        let (tens, digit) = (f.prim_int(Prim::Mul, number, 10), f.prim_int(Prim::Sub, byte, b'0'));
        let digit = f.op(Op::Convert(Scalar::I64.into()), [digit]);
        let number = f.prim(Prim::Add, [tens, digit]);
        give(f, rest, number);

        for (name, copies) in [(b"d", 2), (b"x", 0)] {
            on(f, name);
            let (rest, [value]) = pop(f, stack);
            go_on(f, rest, &vec![value; copies]);
        }
        for (name, order) in [(b"s", &[1, 0][..]), (b"o", &[0, 1, 0])] {
            on(f, name);
            let (rest, values) = pop::<2>(f, stack);
            go_on(f, rest, &order.iter().map(|&at| values[at]).collect::<Vec<_>>());
        }

        for (name, prim) in [(b"+", Prim::Add), (b"-", Prim::Sub), (b"*", Prim::Mul)] {
            on(f, name);
            let (rest, values) = pop::<2>(f, stack);
            let is_int = f.op(Op::Holds(Scalar::I64.into()), [values[0]]);
            let floats = when(f, is_int);
            for (block, number) in [(f.current, Scalar::I64), (floats, Scalar::F64)] {
                f.switch_to(block);
                let operands = values.map(|value| f.op(Op::Unbox(number.into()), [value]));
                let result = f.prim(prim, operands);
                give(f, rest, result);
            }
        }
        on(f, b"f");
        let (rest, int) = pop_number(f, stack, Scalar::I64);
        let float = f.op(Op::Convert(Scalar::F64.into()), [int]);
        give(f, rest, float);
        on(f, b"q");
        let (rest, float) = pop_number(f, stack, Scalar::F64);
        let root = f.call(square_root, [float]);
        give(f, rest, root);

        on(f, b"c");
        let (rest, [left, right]) = pop(f, stack);
        let both = f.new_object(pair, &[("left", left), ("right", right)]);
        give(f, rest, both);
        on(f, b"u");
        let (rest, [value]) = pop(f, stack);
        let both = f.op(Op::Unbox(pair.into()), [value]);
        let parts = ["left", "right"].map(|field| f.get(both, field));
        go_on(f, rest, &parts);
        on(f, b"p");
        let (rest, [value]) = pop(f, stack);
        let is_pair = f.op(Op::Holds(pair.into()), [value]);
        let truth = f.op(Op::Convert(Scalar::I64.into()), [is_pair]);
        give(f, rest, truth);
        on(f, b".");
        let ((rest, [value]), end) = (pop(f, stack), f.text("\n"));
        f.call(show, [value, end]);
        go_on(f, rest, &[]);

        on(f, b"[");
        let ((rest, number), close) = (pop_number(f, stack, Scalar::I64), f.int(b']'));
        let skips = f.prim_int(Prim::Le, number, 0);
        let enter = when(f, skips);
        let beyond = f.call(after, [code, next, close]);
        f.jump(dispatch, [beyond, rest]);
        f.switch_to(enter);
        go_on(f, rest, &[]);
        on(f, b"r");
        f.op(Op::LoopHeader, []);
        f.jump(dispatch, [start, stack]);
        on(f, b";");
        f.ret(stack);
        on(f, &Vec::from_iter(b'A'..=b'Z'));
        let zero = f.int(0);
        let word = f.call(after, [code, zero, byte]);
        let left = f.call(run, [code, word, stack]);
        go_on(f, left, &[]);
        on(f, b"] \r\n");
        go_on(f, stack, &[]);

        let (unknown, []) = f.block("unknown", []);
        f.switch_to(unknown);
        f.panic("unknown instruction");
        f.switch_to(dispatch);
        f.switch(byte, cases, unknown);
    });
    run
}

/// The rest of the stack, and its top `N` values in the order that they were pushed.
fn pop<const N: usize>(f: &mut GraphBuilder, mut stack: Var) -> (Var, [Var; N]) {
    let mut values = [stack; N];
    for value in values.iter_mut().rev() {
        (*value, stack) = (f.get(stack, "top"), f.get(stack, "rest"));
    }
    (stack, values)
}

fn pop_number(f: &mut GraphBuilder, stack: Var, number: Scalar) -> (Var, Var) {
    let (rest, [value]) = pop(f, stack);
    (rest, f.op(Op::Unbox(number.into()), [value]))
}
