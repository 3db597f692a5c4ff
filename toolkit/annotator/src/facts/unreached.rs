//! Warns of code that no entry point leads to.

use crate::narrow::orphans;
use crate::typed::{Annotated, Op};
use rustc_hash::FxHashSet;
use tracewright_diagnostics::{Code, Diagnostic, Sources, listed};
use tracewright_ir::FlowGraph;

pub(super) fn report(annotated: &Annotated, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    let flows = annotated.program.functions.iter().filter_map(|function| function.flow());
    diagnostics.extend(flows.filter_map(orphan_warning));
    report_functions(annotated, sources, diagnostics);
}

fn orphan_warning(flow: &FlowGraph) -> Option<Diagnostic> {
    let orphans = orphans(flow);
    let first = &flow.graph.blocks[*orphans.first()?];
    let spans = first.insts.iter().map(|inst| inst.span);
    let span = spans.fold(first.end.span, std::cmp::min);
    let labels: Vec<_> = orphans.iter().map(|block| &flow.labels[block]).collect();
    let noun = if labels.len() == 1 { "block" } else { "blocks" };
    let message = format!("no path leads to the {noun} {}", listed(&labels));
    Some(Diagnostic::new(Code::Unreached, span, message))
}

fn report_functions(annotated: &Annotated, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    let reached = annotated.instances.iter().filter(|instance| instance.reached);
    let reached: FxHashSet<_> = reached.map(|instance| instance.function).collect();
    if reached.is_empty() {
        return;
    }
    // A method that its subclasses override stands for them all, even if it never runs itself.
    let dispatches = annotated.reached_bodies().flat_map(|(_, body)| body.reached());
    let overridden: FxHashSet<_> = dispatches
        .filter_map(|inst| if let Op::Dispatch(methods) = &inst.op { Some(methods) } else { None })
        .flat_map(|methods| {
            methods.windows(2).filter(|pair| annotated.hierarchy.is_subclass(pair[1].0, pair[0].0))
        })
        .map(|pair| annotated.instances[pair[0].1].function)
        .collect();
    for (id, function) in annotated.program.functions.iter_enumerated() {
        let exempt =
            function.flags.inline || function.name.contains('$') || overridden.contains(&id);
        if function.flow().is_some()
            && sources.is_authors(function.span)
            && !exempt
            && !reached.contains(&id)
        {
            let message = format!("no entry point reaches `{}`", function.name);
            diagnostics.push(Diagnostic::new(Code::Unreached, function.span, message));
        }
    }
}
