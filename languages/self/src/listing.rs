//! Shows bytecode.

use crate::bytecode::{Captured, Code, Op, Operand, Route, Site};
use crate::errors::describe;
use tracewright::prelude::*;

/// `script` and all the code in it.
pub fn listing(vm: &Allocator, script: Gc<Code>) -> String {
    let (mut text, mut pending) = (String::new(), vec![script]);
    while let Some(code) = pending.pop() {
        text += &format!(
            "{} at line {}, {} registers\n",
            code.name.text(),
            code.source.line_of(code.start),
            code.registers
        );
        let mut inner = Vec::new();
        for (pc, &op) in code.ops.iter().enumerate() {
            text += &format!("{pc:4}  {}\n", show(vm, &code, op, &mut inner));
        }
        pending.extend(inner.into_iter().rev());
    }
    text
}

fn show(vm: &Allocator, code: &Code, op: Op, inner: &mut Vec<Gc<Code>>) -> String {
    match op {
        Op::Block(_, block) => inner.push(block),
        Op::Object(_, shape, _) => {
            inner.extend(shape.parts().filter_map(|part| part.last.constant.downcast()))
        }
        _ => {}
    }
    let mut operand = |operand| match operand {
        Operand::Register(index) | Operand::Temporary(index) => format!("r{index}"),
        Operand::Constant(value) => {
            inner.extend(value.downcast());
            describe(vm, &code.space, value)
        }
    };
    let mut send = |site: Gc<Site>| {
        let verb = if matches!(site.route, Route::Resend(..)) { "resend" } else { "send" };
        let operands: Vec<_> = std::iter::once(&site.receiver)
            .chain(site.arguments.iter())
            .map(|&each| operand(each))
            .collect();
        format!("{verb} {} {}", site.selector.name.text(), operands.join(", "))
    };
    match op {
        Op::Send(to, site) => format!("r{to} = {}", send(site)),
        Op::Tell(site) => send(site),
        Op::Enter(variables) => format!("enter {variables}"),
        Op::Move(to, from) => format!("r{to} = {}", operand(from)),
        Op::Load(to, Captured { hops, index }) => format!("r{to} = env{hops}[{index}]"),
        Op::Store(Captured { hops, index }, from) => {
            format!("env{hops}[{index}] = {}", operand(from))
        }
        Op::Block(to, _) => format!("r{to} = block"),
        Op::Object(to, _, values) => format!(
            "r{to} = object [{}]",
            values.iter().map(|&each| operand(each)).collect::<Vec<_>>().join(", ")
        ),
        Op::Parent(of, name, _, parent) => {
            format!("parent {} of r{of} = {}", name.name.text(), operand(parent))
        }
        Op::Restart(to) => format!("restart {to}"),
        Op::Return(value) => format!("return {}", operand(value)),
        Op::ReturnHome(hops, value) => format!("return {} from env{hops}", operand(value)),
    }
}
