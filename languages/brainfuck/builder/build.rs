//! The Brainfuck interpreter, written with the builder. The annotator infers all its types.

use tracewright_codegen::ir::builder::GraphBuilder;
use tracewright_codegen::ir::graph::{Edge, Var};
use tracewright_codegen::ir::{ArrayKind, Case, Field, FuncId, Literal, Op, Prim, Program, Scalar};

const TAPE_LEN: u32 = 65_536;

fn main() {
    let mut program = Program::default();
    let report = define_report(&mut program);
    let match_brackets = define_match_brackets(&mut program, report);
    let run = define_run(&mut program, report);
    define_main(&mut program, match_brackets, run);
    tracewright_codegen::build_ir(&program);
}

fn natives<const N: usize>(program: &mut Program, names: [&str; N]) -> [FuncId; N] {
    names.map(|name| program.standard_native(name).expect("it is a standard native"))
}

fn on(byte: u8, edge: impl Into<Edge>) -> (Case, Edge) {
    (Case::Int(byte.into()), edge.into())
}

fn ret_int(f: &mut GraphBuilder, value: i32) {
    let value = f.int(value);
    f.ret(value);
}

fn zeros(f: &mut GraphBuilder, len: Var) -> Var {
    let zero = f.int(0);
    f.op(Op::NewArray(ArrayKind::Mutable), [len, zero])
}

fn define_run(program: &mut Program, report: FuncId) -> FuncId {
    let [read_byte, write_byte] = natives(program, ["read_byte", "write_byte"]);
    let run = program.declare("run");
    program.define(run, ["machine"], |f, [machine]| {
        let (dispatch, [pc, cell]) = f.block("dispatch", ["pc", "cell"]);
        let (travel, [moved, message]) = f.block("move", ["moved", "message"]);
        let (change, [amount]) = f.block("change", ["amount"]);
        let (store, [value]) = f.block("store", ["value"]);
        let labels =
            ["finish", "decode", "off_tape", "output", "input", "open", "close", "repeat", "cross"];
        let [finish, decode, off_tape, output, input, open, close, repeat, cross] =
            labels.map(|label| f.block(label, []).0);
        let start = [f.int(0), f.int(0)];
        f.jump(dispatch, start);

        f.switch_to(dispatch);
        f.merge_point([machine, pc]);
        let [path, source, partners, tape] =
            ["path", "source", "partners", "tape"].map(|field| f.get(machine, field));
        let size = f.op(Op::Len, [source]);
        let ended = f.prim(Prim::Eq, [pc, size]);
        f.branch(ended, finish, decode);
        f.switch_to(finish);
        ret_int(f, 0);

        f.switch_to(decode);
        let (byte, next) = (f.op(Op::Item, [source, pc]), f.prim_int(Prim::Add, pc, 1));
        let goes_on = Edge::new(dispatch, &[next, cell]);
        let right = [f.prim_int(Prim::Add, cell, 1), f.text("moved right off the tape")];
        let left = [f.prim_int(Prim::Sub, cell, 1), f.text("moved left off the tape")];
        let cases = vec![
            on(b'>', Edge::new(travel, &right)),
            on(b'<', Edge::new(travel, &left)),
            on(b'+', Edge::new(change, &[f.int(1)])),
            on(b'-', Edge::new(change, &[f.int(255)])),
            on(b'.', output),
            on(b',', input),
            on(b'[', open),
            on(b']', close),
        ];
        f.switch(byte, cases, goes_on.clone());

        f.switch_to(travel);
        let on_tape = f.prim_int(Prim::Lt, moved, TAPE_LEN);
        f.branch(on_tape, Edge::new(dispatch, &[next, moved]), off_tape);
        f.switch_to(off_tape);
        f.call(report, [path, source, pc, message]);
        ret_int(f, 1);

        f.switch_to(change);
        let old = f.op(Op::Item, [tape, cell]);
        let sum = f.prim(Prim::Add, [old, amount]);
        f.jump(store, [sum]);
        f.switch_to(input);
        let (read, zero) = (f.call(read_byte, []), f.int(0));
        let (at_end, low) =
            (f.prim_int(Prim::Lt, read, 0), f.op(Op::Convert(Scalar::U8.into()), [read]));
        f.branch(at_end, Edge::new(store, &[zero]), Edge::new(store, &[low]));
        f.switch_to(store);
        f.op(Op::SetItem, [tape, cell, value]);
        f.jump(dispatch, [next, cell]);
        f.switch_to(output);
        let written = f.op(Op::Item, [tape, cell]);
        f.call(write_byte, [written]);
        f.jump(dispatch, [next, cell]);

        for (block, test, target) in [(open, Prim::Eq, cross), (close, Prim::Ne, repeat)] {
            f.switch_to(block);
            let current = f.op(Op::Item, [tape, cell]);
            let jumps = f.prim_int(test, current, 0);
            f.branch(jumps, target, goes_on.clone());
        }
        f.switch_to(repeat);
        f.op(Op::LoopHeader, []);
        f.jump(cross, []);
        f.switch_to(cross);
        let partner = f.op(Op::Item, [partners, pc]);
        let beyond = f.prim_int(Prim::Add, partner, 1);
        f.jump(dispatch, [beyond, cell]);
    });
    run
}

fn define_main(program: &mut Program, match_brackets: FuncId, run: FuncId) {
    let [arg, read_file] = natives(program, ["arg", "read_file"]);
    let class =
        program.class("Machine", None, &["path", "source", "partners", "tape"].map(Field::new));
    let main = program.declare("main");
    program.define(main, [], |f, []| {
        let [start, refuse] = ["start", "refuse"].map(|label| f.block(label, []).0);
        let first = f.int(0);
        let path = f.call(arg, [first]);
        let source = f.call(read_file, [path]);
        let size = f.op(Op::Len, [source]);
        let partners = zeros(f, size);
        let balanced = f.call(match_brackets, [path, source, partners]);
        f.branch(balanced, start, refuse);
        f.switch_to(refuse);
        ret_int(f, 1);
        f.switch_to(start);
        let (partners, tape_len) = (f.op(Op::Freeze, [partners]), f.int(TAPE_LEN));
        let fields = [
            ("path", path),
            ("source", source),
            ("partners", partners),
            ("tape", zeros(f, tape_len)),
        ];
        let machine = f.new_object(class, &fields);
        let status = f.call(run, [machine]);
        f.ret(status);
    });
}

fn define_match_brackets(program: &mut Program, report: FuncId) -> FuncId {
    let function = program.declare("match_brackets");
    program.define(function, ["path", "source", "partners"], |f, [path, source, partners]| {
        let (scan, [at, depth]) = f.block("scan", ["at", "depth"]);
        let (fail, [place, message]) = f.block("fail", ["place", "message"]);
        let labels = ["look", "push", "close", "pair", "check", "succeed", "unclosed"];
        let [look, push, close, pair, check, succeed, unclosed] =
            labels.map(|label| f.block(label, []).0);
        let (size, start) = (f.op(Op::Len, [source]), [f.int(0), f.int(0)]);
        let [yes, no] = [true, false].map(|truth| f.op(Op::Const(Literal::Bool(truth)), []));
        let stack = zeros(f, size);
        f.jump(scan, start);

        f.switch_to(scan);
        let (more, is_flat) = (f.prim(Prim::Lt, [at, size]), f.prim_int(Prim::Eq, depth, 0));
        let (next, top) = (f.prim_int(Prim::Add, at, 1), f.prim_int(Prim::Sub, depth, 1));
        f.branch(more, look, check);
        f.switch_to(look);
        let byte = f.op(Op::Item, [source, at]);
        f.switch(byte, vec![on(b'[', push), on(b']', close)], Edge::new(scan, &[next, depth]));
        f.switch_to(push);
        f.op(Op::SetItem, [stack, depth, at]);
        let deeper = f.prim_int(Prim::Add, depth, 1);
        f.jump(scan, [next, deeper]);
        f.switch_to(close);
        let unopened = f.text("this `]` has no `[`");
        f.branch(is_flat, Edge::new(fail, &[at, unopened]), pair);
        f.switch_to(pair);
        let opener = f.op(Op::Item, [stack, top]);
        f.op(Op::SetItem, [partners, opener, at]);
        f.op(Op::SetItem, [partners, at, opener]);
        f.jump(scan, [next, top]);

        f.switch_to(check);
        f.branch(is_flat, succeed, unclosed);
        f.switch_to(succeed);
        f.ret(yes);
        f.switch_to(unclosed);
        let innermost = [f.op(Op::Item, [stack, top]), f.text("this `[` has no `]`")];
        f.jump(fail, innermost);
        f.switch_to(fail);
        f.call(report, [path, source, place, message]);
        f.ret(no);
    });
    function
}

/// Writes `error: path:line:column: message`.
fn define_report(program: &mut Program) -> FuncId {
    let [text, bytes, int] = natives(program, ["report_str", "report_bytes", "report_int"]);
    let report = program.declare("report");
    program.define(
        report,
        ["path", "source", "place", "message"],
        |f, [path, source, place, message]| {
            let (count, [at, line, column]) = f.block("count", ["at", "line", "column"]);
            let [look, write] = ["look", "write"].map(|label| f.block(label, []).0);
            let (zero, one) = (f.int(0), f.int(1));
            f.jump(count, [zero, one, one]);
            f.switch_to(count);
            let more = f.prim(Prim::Lt, [at, place]);
            f.branch(more, look, write);
            f.switch_to(look);
            let [next, next_line, next_column] =
                [at, line, column].map(|number| f.prim_int(Prim::Add, number, 1));
            let (byte, new_line) =
                (f.op(Op::Item, [source, at]), Edge::new(count, &[next, next_line, one]));
            f.switch(byte, vec![on(b'\n', new_line)], Edge::new(count, &[next, line, next_column]));
            f.switch_to(write);
            let end = f.text("");
            for (before, native, value) in [
                ("error: ", bytes, path),
                (":", int, line),
                (":", int, column),
                (": ", text, message),
                ("\n", text, end),
            ] {
                let before = f.text(before);
                f.call(text, [before]);
                f.call(native, [value]);
            }
            let nothing = f.unit();
            f.ret(nothing);
        },
    );
    report
}
