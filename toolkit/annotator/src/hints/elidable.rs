//! Checks that an elidable function is pure: the JIT skips calls of it.

use crate::effects::{Touch, touch};
use crate::typed::{Annotated, Instance, InstanceId, Op};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use tracewright_diagnostics::{Code, Diagnostic, Label};

pub(super) fn check(annotated: &Annotated, diagnostics: &mut Vec<Diagnostic>) {
    for (id, instance) in annotated.instances.iter_enumerated() {
        let function = annotated.function(id);
        if !function.flags.elidable || is_known_pure(instance) {
            continue;
        }
        let (offence, mut labels) = match offence(annotated, id) {
            Some(found) => found,
            None if instance.effects.is_pure() => continue,
            None => ("is handed the VM".into(), Vec::new()),
        };
        if labels.len() > 1 {
            for (label, number) in labels.iter_mut().zip(1..) {
                let text = if label.text.is_empty() { &offence } else { &label.text };
                label.text = format!("{number}. {text}");
            }
        }
        let message = format!("the elidable function `{}` {offence}", annotated.name(id));
        let mut error = Diagnostic::new(Code::ImpureElidable, function.span, message)
            .label("the JIT would reuse its result for equal arguments");
        if !labels.is_empty() {
            error = error.note_with("it does so here", labels);
        }
        diagnostics
            .push(error.help("pass it what it needs as immutable arguments, or drop `elidable`"));
    }
}

/// Effects are inferred only for the code that is reached. The rest is searched in full.
fn is_known_pure(instance: &Instance) -> bool {
    instance.effects.is_pure() && (instance.reached || instance.body.is_none())
}

/// The nearest impure thing that `start` does, and the calls that lead there.
fn offence(annotated: &Annotated, start: InstanceId) -> Option<(String, Vec<Label>)> {
    let mut seen = FxHashSet::from_iter([start]);
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((id, path)) = queue.pop_front() {
        let Some(body) = &annotated.instances[id].body else { continue };
        let insts: Vec<_> = match annotated.instances[id].reached {
            true => body.reached().collect(),
            false => body.graph.insts().collect(),
        };
        for inst in insts {
            let step =
                |text: &str| [&path[..], &[Label { span: inst.span, text: text.into() }]].concat();
            let name = |place| annotated.types.place_name(place);
            let mut found = touch(annotated, body, inst).map(|touch| match touch {
                Touch::Reads(place) => format!("reads {}, which can change", name(place)),
                Touch::Writes(place) => format!("writes {}", name(place)),
                Touch::Allocates(place) => {
                    format!("makes an object with {}, which can change", name(place))
                }
            });
            if let Op::MergePoint { .. } = inst.op {
                found = Some("runs guest code".into());
            }
            for (_, callee) in annotated.callees(body, inst) {
                let instance = &annotated.instances[callee];
                if is_known_pure(instance) || !seen.insert(callee) {
                    continue;
                } else if instance.body.is_none() {
                    found = Some(format!("calls the native `{}`", annotated.name(callee)));
                }
                queue.push_back((callee, step(&format!("calls `{}`", annotated.name(callee)))));
            }
            if let Some(found) = found {
                return Some((found, step("")));
            }
        }
    }
    None
}
