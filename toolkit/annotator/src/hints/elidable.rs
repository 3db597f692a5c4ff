//! Checks that an elidable function is pure: the JIT skips calls of it.

use crate::effects::{Touch, touch};
use crate::typed::{Annotated, InstanceId, Op};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use tracewright_diagnostics::{Code, Diagnostic, Label};

pub(super) fn check(annotated: &Annotated, diagnostics: &mut Vec<Diagnostic>) {
    for (id, instance) in annotated.instances.iter_enumerated() {
        let function = annotated.function(id);
        if !function.flags.elidable || instance.effects.is_pure() {
            continue;
        }
        let (offence, labels) =
            offence(annotated, id).unwrap_or(("is handed the VM".into(), Vec::new()));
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

/// The nearest impure thing that `start` does, and the calls that lead there.
fn offence(annotated: &Annotated, start: InstanceId) -> Option<(String, Vec<Label>)> {
    let mut seen = FxHashSet::from_iter([start]);
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((id, path)) = queue.pop_front() {
        let Some(body) = &annotated.instances[id].body else { continue };
        for inst in body.reached() {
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
                if instance.effects.is_pure() || !seen.insert(callee) {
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
