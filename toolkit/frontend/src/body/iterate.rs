//! Ranges and iterators, which exist only as the syntax of a `for` loop or of `contains`.

use super::{Join, Lowering};
use syn::{Expr, RangeLimits};
use tracewright_diagnostics::Span;
use tracewright_ir::graph::Var;
use tracewright_ir::{Literal, Op, Prim, Scalar};

fn bare(mut expr: &Expr) -> &Expr {
    while let Expr::Paren(inner) = expr {
        expr = &inner.expr;
    }
    expr
}

/// Takes a call of `method` with `arity` arguments off the end of `source`.
fn strip<'e>(source: &mut &'e Expr, method: &str, arity: usize) -> Option<&'e syn::ExprMethodCall> {
    let Expr::MethodCall(call) = bare(source) else { return None };
    (call.method == method && call.args.len() == arity).then(|| {
        *source = &call.receiver;
        call
    })
}

impl Lowering<'_> {
    /// Lowers `call` if it is `(a..b).contains(&x)`.
    pub(super) fn range_contains(&mut self, call: &syn::ExprMethodCall, span: Span) -> Option<Var> {
        let Expr::Range(range) = bare(&call.receiver) else { return None };
        let item = call.args.first().filter(|_| call.method == "contains")?;
        let upper = if let RangeLimits::Closed(_) = range.limits { Prim::Le } else { Prim::Lt };
        let bounds = [(Prim::Ge, &range.start), (upper, &range.end)]
            .map(|(prim, bound)| Some((prim, self.expr(bound.as_ref()?))));
        let item = self.expr(item);
        let tests: Vec<_> = bounds
            .into_iter()
            .flatten()
            .map(|(prim, bound)| self.emit(span, Op::Prim(prim), [item, bound]))
            .collect();
        tests.into_iter().reduce(|a, b| self.emit(span, Op::Prim(Prim::And), [a, b]))
    }

    pub(super) fn for_loop(&mut self, repeat: &syn::ExprForLoop, span: Span) -> Var {
        let (mut source, mut reversed) = (&*repeat.expr, false);
        let numbered = strip(&mut source, "enumerate", 0).is_some();
        let stride = strip(&mut source, "step_by", 1);
        while let Some(call) = ["rev", "copied"].iter().find_map(|name| strip(&mut source, name, 0))
        {
            reversed ^= call.method == "rev";
        }
        let at = self.expr_span(source);
        let zero = self.constant(Literal::Int(0, Some(Scalar::Usize)), at);
        let (low, high, inclusive, array) = match bare(source) {
            Expr::Range(syn::ExprRange { start: Some(start), limits, end: Some(end), .. }) => {
                (self.expr(start), self.expr(end), matches!(limits, RangeLimits::Closed(_)), None)
            }
            Expr::MethodCall(call) if call.method == "iter" => {
                let array = self.expr(&call.receiver);
                (zero, self.emit(at, Op::Len, [array]), false, Some(array))
            }
            _ => {
                let help = "loop over `a..b`, `a..=b` or `frozen.iter()`, perhaps with `.rev()`, `.step_by(n)` and `.enumerate()` in that order; or write a `while` loop";
                return self.refuse(at, "this iterator", help);
            }
        };
        let stride = stride.map(|call| {
            let stride = self.expr(&call.args[0]);
            self.builtin("stride", [stride], at)
        });
        let (first, last, step, within) = match reversed {
            false => (low, high, Prim::Add, if inclusive { Prim::Le } else { Prim::Lt }),
            true => (high, low, Prim::Sub, if inclusive { Prim::Ge } else { Prim::Gt }),
        };
        // Such a range starts above its first item.
        let steps_first = reversed && !inclusive;
        let counter = self.push_slot("", at, Some(first), None);
        let number = numbered.then(|| self.push_slot("", at, Some(zero), None));
        let current = |lowering: &Self| lowering.slots[counter].1.unwrap_or(first);
        let advance = |lowering: &mut Self, slot: usize, step| {
            lowering.builder.span = at;
            lowering.slots[slot].1 =
                lowering.slots[slot].1.map(|old| lowering.builder.prim_int(step, old, 1));
        };
        let before = |lowering: &mut Self, done: &mut Join| {
            let more = lowering.emit(at, Op::Prim(within), [current(lowering), last]);
            lowering.branch(more, done, at);
            if steps_first {
                advance(lowering, counter, step);
            }
            let position = current(lowering);
            let mut item =
                array.map_or(position, |array| lowering.emit(at, Op::Item, [array, position]));
            if let Some(number) = number {
                item =
                    lowering.emit(at, Op::Tuple, [lowering.slots[number].1.unwrap_or(zero), item]);
                advance(lowering, number, Prim::Add);
            }
            lowering.bind(&repeat.pat, item);
        };
        // A step must not pass the end of the range, which may be the end of its type.
        self.repeat(&repeat.label, &repeat.body, span, before, |lowering, done| {
            let position = current(lowering);
            if let Some(stride) = stride {
                let more = lowering.builtin("has_room", [position, last, stride], at);
                lowering.branch(more, done, at);
                let skip = if reversed { "skip_down" } else { "skip_up" };
                lowering.slots[counter].1 = Some(lowering.builtin(skip, [position, stride], at));
            } else if inclusive {
                let more = lowering.emit(at, Op::Prim(Prim::Ne), [position, last]);
                lowering.branch(more, done, at);
            }
            if !steps_first {
                advance(lowering, counter, step);
            }
        })
    }
}
