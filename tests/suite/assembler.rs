//! Programs for the test machine, and the four ways to run one.

use crate::harness::{in_vm, options};
use std::collections::HashMap;
use tracewright::jit::{Jit, Stats, Tier};
use tracewright::{Field, Frozen, Gc, HeapStats, JitMode, Object, Options, Vm};
use tracewright_ir::jitcode::Code;
use tracewright_tests::PROGRAM;
use tracewright_tests::machine::{self, Error, Function, Instr, Math, Module, Value};

pub const REGISTERS: usize = 10;

/// Functions are separated by `---`, and instructions by `;` or a line break. `name:` is a label.
pub fn assemble(source: &str) -> Vec<Vec<Instr>> {
    source.split("---").map(assemble_function).collect()
}

fn assemble_function(source: &str) -> Vec<Instr> {
    let (mut labels, mut lines) = (HashMap::new(), Vec::new());
    for line in source.split([';', '\n']) {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        while let Some(label) = words.first().and_then(|word| word.strip_suffix(':')) {
            labels.insert(label, lines.len() as u16);
            words.remove(0);
        }
        lines.extend((!words.is_empty()).then_some(words));
    }
    let instruction = |words: &Vec<&str>| {
        let r = |at: usize| words[at].trim_start_matches('r').parse::<u8>().unwrap();
        let math = |op| Instr::Math(op, r(1), r(2), r(3));
        match words[0] {
            "int" => Instr::Int(r(1), words[2].parse().unwrap()),
            "float" => Instr::Float(r(1), words[2].parse().unwrap()),
            "move" => Instr::Move(r(1), r(2)),
            "add" => math(Math::Add),
            "sub" => math(Math::Sub),
            "mul" => math(Math::Mul),
            "div" => math(Math::Div),
            "rem" => math(Math::Rem),
            "and" => math(Math::And),
            "pair" => Instr::Pair(r(1), r(2), r(3)),
            "first" => Instr::First(r(1), r(2)),
            "second" => Instr::Second(r(1), r(2)),
            "set_first" => Instr::SetFirst(r(1), r(2)),
            "vector" => Instr::Vector(r(1), r(2), r(3)),
            "item" => Instr::Item(r(1), r(2), r(3)),
            "set_item" => Instr::SetItem(r(1), r(2), r(3)),
            "global" => Instr::Global(r(1)),
            "set_global" => Instr::SetGlobal(r(1)),
            "weigh" => Instr::Weigh(r(1), r(2)),
            "digits" | "promoted_digits" => Instr::Digits(r(1), r(2), words[0] != "digits"),
            "triangle" => Instr::Triangle(r(1), r(2)),
            "bump" => Instr::Bump(r(1)),
            "print" => Instr::Print(r(1)),
            "jump" => Instr::Jump(labels[words[1]]),
            "less" => Instr::JumpIfLess(r(1), r(2), labels[words[3]]),
            "same" => Instr::JumpIfSame(r(1), r(2), labels[words[3]]),
            "call" => {
                let handler = words.get(5).map_or(0, |label| labels[label]);
                Instr::Call { result: r(1), function: r(2), first: r(3), count: r(4), handler }
            }
            "raise" => Instr::Raise(r(1)),
            "return" => Instr::Return(r(1)),
            other => panic!("no instruction `{other}`"),
        }
    };
    lines.iter().map(instruction).collect()
}

pub fn load(vm: &Vm, functions: &[Vec<Instr>]) -> Gc<Module> {
    let function = |code: &Vec<Instr>| {
        vm.alloc(Function {
            base: Object::NEW,
            code: Frozen::from_slice(vm, code),
            registers: REGISTERS,
        })
    };
    let (functions, nil) =
        (Frozen::from_slice(vm, &Vec::from_iter(functions.iter().map(function))), machine::nil(vm));
    vm.alloc(Module { base: Object::NEW, functions, nil, global: Field::new(nil) })
}

pub struct Run {
    /// What it printed, and then its result, error or fault.
    pub transcript: String,
    pub stats: Stats,
    pub heap: HeapStats,
    pub regions: Vec<Code>,
}

pub fn run(functions: &[Vec<Instr>], options: Options, tier: Option<Tier>) -> Run {
    let (mut stats, mut heap, mut regions) = Default::default();
    let (result, output) = in_vm(&PROGRAM, options, |vm| {
        let (jit, module) = (Jit::of(vm), load(vm, functions));
        jit.keep_regions();
        let result: Result<Value, Error> = match tier {
            Some(_) => Jit::call(vm, tier, "machine::start", (vm, module)),
            None => machine::start(vm, module),
        };
        (stats, heap, regions) = (jit.stats(), vm.heap_stats(), jit.regions());
        result.map(|value| machine::describe(value, 3))
    });
    let ending = match result {
        Ok(result) => result.unwrap_or_else(|error| format!("{error:?}")),
        Err(fault) => format!("fault: {fault}"),
    };
    Run { transcript: output + &ending, stats, heap, regions }
}

/// Checks that rustc's interpreter, the evaluator, Cranelift's interpreter and the JIT agree, also
/// under `--gc-stress`, and returns the plain run with the eager JIT.
pub fn run_everywhere(functions: &[Vec<Instr>]) -> Run {
    let expected = run(functions, options(JitMode::Off), None).transcript;
    let tiers =
        [None, Some(Tier::Evaluator), Some(Tier::Cranelift)].map(|tier| (JitMode::Off, tier));
    let ways = tiers.into_iter().chain([(JitMode::On, None), (JitMode::Eager, None)]);
    let runs = ways.flat_map(|way| [true, false].map(|gc_stress| (way, gc_stress))).map(
        |((jit, tier), gc_stress)| {
            let run = run(functions, Options { gc_stress, ..options(jit) }, tier);
            assert_eq!(run.transcript, expected, "JIT {jit:?}, tier {tier:?}, stress {gc_stress}");
            run
        },
    );
    runs.reduce(|_, later| later).unwrap()
}

/// A loop over `body` with `r0` counting up to `count`, `r1` as 1 and `r3` as the result, from 0.
pub fn repeat(count: u64, setup: &str, body: &str) -> String {
    format!(
        "int r0 0; int r1 1; int r2 {count}; int r3 0; {setup}\n top: {body}\n add r0 r0 r1; less r0 r2 top; return r3\n"
    )
}
