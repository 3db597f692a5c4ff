//! Shows a syntax tree, one node on each line.

use super::{Body, Expr, ExprKind, Receiver, Slot};
use std::fmt::{Display, Formatter, Result};

impl Display for Body<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        exprs(f, 0, &self.statements)
    }
}

fn slots(f: &mut Formatter<'_>, indent: usize, slots: &[Slot]) -> Result {
    slots.iter().try_for_each(|slot| {
        writeln!(f, "{:indent$}{:?} {}", "", slot.kind, slot.name)?;
        exprs(f, indent + 2, slot.value.as_slice())
    })
}

fn exprs(f: &mut Formatter<'_>, indent: usize, exprs: &[Expr]) -> Result {
    exprs.iter().try_for_each(|each| expr(f, indent, each))
}

fn expr(f: &mut Formatter<'_>, indent: usize, node: &Expr) -> Result {
    write!(f, "{:indent$}", "")?;
    let inner = indent + 2;
    match &node.kind {
        ExprKind::Integer { digits, radix: 10 } => writeln!(f, "{digits}"),
        ExprKind::Integer { digits, radix } => writeln!(f, "{digits} in base {radix}"),
        ExprKind::Float(float) => writeln!(f, "{float:?}"),
        ExprKind::Text(text) => writeln!(f, "{text:?}"),
        ExprKind::Reserved(name) => writeln!(f, "{name}"),
        ExprKind::Cascaded => writeln!(f, "Cascaded"),
        ExprKind::Send(receiver, selector, arguments) => {
            match receiver {
                Receiver::Implicit => writeln!(f, "Implicit {selector}"),
                Receiver::Explicit(receiver) => {
                    writeln!(f, "Send {selector}").and_then(|()| expr(f, inner, receiver))
                }
                Receiver::Resend(parent) => {
                    writeln!(f, "Resend {}.{selector}", parent.unwrap_or("resend"))
                }
            }?;
            exprs(f, inner, arguments)
        }
        ExprKind::Cascade(receiver, sends) => {
            writeln!(f, "Cascade")?;
            expr(f, inner, receiver)?;
            exprs(f, inner, sends)
        }
        ExprKind::Object(own) => writeln!(f, "Object").and_then(|()| slots(f, inner, own)),
        ExprKind::Method(body) | ExprKind::Block(body) => {
            writeln!(
                f,
                "{}",
                if matches!(node.kind, ExprKind::Block(_)) { "Block" } else { "Method" }
            )?;
            slots(f, inner, &body.slots)?;
            exprs(f, inner, &body.statements)
        }
        ExprKind::Return(value) => writeln!(f, "Return").and_then(|()| expr(f, inner, value)),
    }
}
