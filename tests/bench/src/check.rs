//! Whole-process time of `tracewright check` on an interpreter with ever more instructions.

use crate::{release_binary, timed};
use std::process::Command;

/// Each instruction brings a class, an override, a handler that calls generic code with closures,
/// and an arm of the portal's `match`.
const UNIT: &str = "
#[class]
struct Node§ {
    base: Node,
    left: Field<Option<Gc<Node>>>,
    weight: i64,
}

#[flow]
impl Node§ {
    #[virtual_method]
    fn size(&self) -> i64 {
        self.left.get().map_or(self.weight, |left| left.size() + §)
    }
}

#[flow]
fn handle§(vm: &Vm, node: Gc<Node>, seed: i64) -> Result<Gc<Node>, i64> {
    let mut total = 0;
    for step in 0..seed & 7 {
        total += apply(step, |n| n * § + seed);
    }
    if let Some(own) = node.downcast::<Node§>() {
        own.left.set(vm, Some(node));
    }
    let weight = total.checked_add(node.size()).ok_or(seed)?;
    Ok(vm.alloc(Node§ { base: Node { base: Object::NEW }, left: Field::new(None), weight }).upcast())
}
";

const FRAME: &str = "
use tracewright::prelude::*;

#[class]
struct Node {
    base: Object,
}

#[flow]
impl Node {
    #[virtual_method]
    fn size(&self) -> i64 {
        0
    }
}

#[flow]
fn apply<T>(value: T, f: impl Fn(T) -> T) -> T {
    f(value)
}

#[portal(green(code, pc))]
fn run(vm: &Vm, code: Frozen<u32>, mut pc: usize, mut node: Gc<Node>) -> Result<i64, i64> {
    loop {
        merge_point!();
        node = match code[pc] {
§            _ => return Ok(node.size()),
        };
        pc += 1;
    }
}

fn main() {
    run(vm, code, 0, vm.alloc(Node { base: Object::NEW }));
}
";

fn interpreter(lines: usize) -> String {
    let units = 0..(lines - FRAME.lines().count()) / (UNIT.lines().count() + 1);
    let arms: String = units
        .clone()
        .map(|n| format!("            {n} => handle{n}(vm, node, pc as i64)?,\n"))
        .collect();
    FRAME.replace('§', &arms)
        + &units.map(|n| UNIT.replace('§', &n.to_string())).collect::<String>()
}

pub fn run(runs: u32) -> anyhow::Result<()> {
    let (cli, scratch) = (release_binary("tracewright")?, tempfile::tempdir()?);
    let file = scratch.path().join("main.rs");
    println!("| Lines | `check` | Per 1,000 lines |\n|--:|--:|--:|");
    for lines in [2_000, 10_000, 25_000, 50_000] {
        std::fs::write(&file, interpreter(lines))?;
        let mut times = (0..runs).map(|_| timed(Command::new(&cli).arg("check").arg(&file)));
        let best = times.try_fold(f64::MAX, |best, run| run.map(|run| best.min(run.0)))?;
        println!("| {lines} | {best:.3} s | {:.1} ms |", best * 1e6 / lines as f64);
    }
    Ok(())
}
