//! Random programs for the test machine give the same output with the JIT off and eager, and under
//! `--gc-stress`.

use crate::assembler::{assemble, run};
use crate::harness::{options, seeded};
use proptest::prelude::*;
use std::fmt::Write;
use tracewright::{JitMode, Options};

/// `r0` to `r2` hold numbers, `r3` and `r4` pairs, and `r5` a vector. The rest are scratch.
#[derive(Clone, Debug)]
enum Statement {
    Plain(String),
    If(String, Vec<Statement>, Vec<Statement>),
    Repeat(u8, Vec<Statement>),
    /// Of the next function or the one after it, with or without a handler.
    Call(u8, u8, bool),
}

const FUNCTIONS: usize = 3;

fn plain() -> impl Strategy<Value = String> {
    let constant = prop_oneof![8 => -4..9_i64, 1 => Just(i64::MAX - 20), 1 => Just(1 << 40)];
    (0..24, 0..3, 0..3, 0..3, 3..5, 3..5, constant).prop_map(
        |(kind, a, b, c, p, q, k): (i32, i32, i32, i32, i32, i32, i64)| {
            let index = format!("weigh r7 r{b}; int r6 3; and r7 r7 r6");
            match kind {
                0 => format!("int r{a} {k}"),
                1 => format!("float r{a} {}.5", k % 9),
                2 | 3 => format!("int r6 {}; add r{a} r{b} r6", k % 1000),
                4 => format!("add r{a} r{b} r{c}"),
                5 => format!("sub r{a} r{b} r{c}"),
                6 => format!("mul r{a} r{b} r{c}; int r6 1009; rem r{a} r{a} r6"),
                7 => format!("int r6 {}; div r{a} r{b} r6", k | 1),
                8 => format!("move r{a} r{b}"),
                9 => format!("move r{p} r{q}"),
                10 => format!("pair r{p} r{a} r{b}"),
                11 => format!("pair r{p} r{a} r{q}"),
                12 => format!("first r6 r{p}; weigh r{a} r6"),
                13 => format!("set_first r{p} r{a}"),
                14 => format!("set_first r{p} r{q}"),
                15 => format!("{index}; item r6 r5 r7; weigh r{a} r6"),
                16 => format!("{index}; set_item r5 r7 r{}", if k > 3 { p } else { a }),
                17 => format!("int r6 4; vector r5 r6 r{a}"),
                18 => format!("set_global r{p}"),
                19 => format!("global r{p}"),
                20 => format!("bump r{p}"),
                21 => format!("{index}; promoted_digits r{a} r7"),
                22 => format!("weigh r6 r{b}; triangle r{a} r6"),
                _ => format!("print r{}", if k > 2 { p } else { a }),
            }
        },
    )
}

fn statements() -> impl Strategy<Value = Vec<Statement>> {
    let call = (0..3_u8, 1..3_u8, any::<bool>())
        .prop_map(|(to, ahead, caught)| Statement::Call(to, ahead, caught));
    let leaf = prop_oneof![8 => plain().prop_map(Statement::Plain), 1 => call];
    let condition =
        (0..4, 0..3, 0..3, 1..8).prop_map(|(kind, a, b, k): (i32, i32, i32, i32)| match kind {
            0 => format!("less r{a} r{b}"),
            1 => "same r3 r4".into(),
            2 => format!("weigh r7 r{a}; int r6 {k}; and r7 r7 r6; less r7 r6"),
            _ => format!("int r6 {k}; less r8 r6"),
        });
    let statement = leaf.prop_recursive(3, 16, 4, move |inner| {
        let block = prop::collection::vec(inner, 0..4);
        prop_oneof![
            4 => (condition.clone(), block.clone(), block.clone()).prop_map(|(test, a, b)| Statement::If(test, a, b)),
            1 => (1..5_u8, block).prop_map(|(count, body)| Statement::Repeat(count, body)),
            1 => condition.clone().prop_map(|test| Statement::If(test, vec![], vec![Statement::Plain("raise r8".into())])),
        ]
    });
    prop::collection::vec(statement, 1..7)
}

struct Writer {
    text: String,
    function: usize,
}

impl Writer {
    /// Each loop counts in `r8`, and keeps the count of the loop around it in a list in `r9`.
    fn write(&mut self, statement: &Statement) -> std::fmt::Result {
        let label = format!("l{}", self.text.len());
        match statement {
            Statement::Plain(line) if line.starts_with("raise") && self.function == 0 => Ok(()),
            Statement::Plain(line) => writeln!(self.text, "{line}"),
            Statement::If(test, then, otherwise) => {
                writeln!(self.text, "{test} {label}")?;
                then.iter().try_for_each(|inner| self.write(inner))?;
                writeln!(self.text, "jump {label}end; {label}:")?;
                otherwise.iter().try_for_each(|inner| self.write(inner))?;
                writeln!(self.text, "{label}end:")
            }
            Statement::Repeat(count, body) => {
                writeln!(self.text, "pair r9 r8 r9; int r8 0; {label}:")?;
                body.iter().try_for_each(|inner| self.write(inner))?;
                writeln!(
                    self.text,
                    "int r6 1; add r8 r8 r6; int r6 {count}; less r8 r6 {label}; first r8 r9; second r9 r9"
                )
            }
            Statement::Call(to, ahead, caught) => match self.function + usize::from(*ahead) {
                FUNCTIONS.. => Ok(()),
                callee if *caught || self.function == 0 => {
                    writeln!(self.text, "call r{to} {callee} r0 9 {label}; {label}:")
                }
                callee => writeln!(self.text, "call r{to} {callee} r0 9"),
            },
        }
    }
}

fn source(bodies: Vec<Vec<Statement>>) -> String {
    let setup = "int r0 1; int r1 2; int r2 5; pair r3 r0 r1; pair r4 r1 r2; set_global r4; int r6 4; vector r5 r6 r0\n";
    let mut writer = Writer { text: setup.into(), function: 0 };
    for (function, body) in bodies.into_iter().enumerate() {
        writer.function = function;
        let body = if function == 0 { vec![Statement::Repeat(30, body)] } else { body };
        body.iter().try_for_each(|statement| writer.write(statement)).unwrap();
        writer.text += if function == 0 {
            "print r1; print r2; print r3; print r4; print r5; global r6; print r6\n"
        } else {
            ""
        };
        writer.text += "return r0\n---\n";
    }
    writer.text
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_jit_changes_no_output(source in prop::collection::vec(statements(), FUNCTIONS).prop_map(source)) {
        let functions = assemble(&source);
        let expected = run(&functions, options(JitMode::Off), None).transcript;
        for (jit, gc_stress) in [(JitMode::Eager, false), (JitMode::Eager, true), (JitMode::Off, true)] {
            prop_assert_eq!(&run(&functions, Options { gc_stress, ..options(jit) }, None).transcript, &expected);
        }
    }
}
