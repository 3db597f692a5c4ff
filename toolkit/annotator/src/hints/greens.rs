//! Checks that the next value of each green follows from the greens alone.
//!
//! Otherwise each of its values needs a guard and a trace of its own. Which path is taken does not
//! matter: a trace follows one path.

use crate::Fact;
use crate::effects::touch;
use crate::typed::{Annotated, Body, InstanceId, Op, Selector};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::Changes;
use tracewright_ir::graph::{BlockId, ENTRY, Flow, Inst, Var};

/// Whether a value is a constant to the tracer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Colour {
    #[default]
    Green,
    Red,
    /// The fields, by variant and position, that are not green.
    Mixed(BTreeMap<(usize, usize), Colour>),
}

impl Colour {
    fn join(&mut self, other: &Colour) {
        match (&mut *self, other) {
            (Colour::Red, _) | (_, Colour::Green) => {}
            (Colour::Mixed(fields), Colour::Mixed(more)) => {
                more.iter().for_each(|(key, colour)| fields.entry(*key).or_default().join(colour));
            }
            _ => *self = other.clone(),
        }
    }

    fn field(&self, variant: usize, field: usize) -> Colour {
        match self {
            Colour::Mixed(fields) => fields.get(&(variant, field)).cloned().unwrap_or_default(),
            plain => plain.clone(),
        }
    }

    fn of_fields(variant: usize, fields: impl Iterator<Item = Colour>) -> Colour {
        let fields = fields.enumerate().filter(|(_, colour)| *colour != Colour::Green);
        let fields: BTreeMap<_, _> = fields.map(|(at, colour)| ((variant, at), colour)).collect();
        if fields.is_empty() { Colour::Green } else { Colour::Mixed(fields) }
    }
}

struct Painter<'a> {
    annotated: &'a Annotated,
    results: FxHashMap<(InstanceId, Vec<Colour>), Colour>,
}

pub(super) fn check(annotated: &Annotated, diagnostics: &mut Vec<Diagnostic>) {
    let mut painter = Painter { annotated, results: FxHashMap::default() };
    for (_, body) in annotated.reached_bodies() {
        let Some(head) = body.merge_point else { continue };
        let point = &body.graph.blocks[head].insts[0];
        let Op::MergePoint { greens, .. } = point.op else { continue };
        let mut colours = vec![Colour::Green; body.graph.var_count];
        let reds = point.args[greens..].iter().filter(|red| !point.args[..greens].contains(red));
        reds.for_each(|red| colours[red.index()] = Colour::Red);
        painter.paint(body, head, &mut colours);
        let params = &body.graph.blocks[head].params;
        let back_edges =
            body.graph.blocks.indices().filter(|&block| block >= head && body.completes(block));
        for edge in back_edges
            .flat_map(|block| &body.graph.blocks[block].end.edges)
            .filter(|e| e.target == head)
        {
            for (param, &next) in params.iter().zip(&edge.args) {
                if point.args[..greens].contains(param) && colours[next.index()] != Colour::Green {
                    diagnostics.push(explain(body, &colours, *param, next, point.span));
                }
            }
        }
    }
}

/// Follows `next` back to the assignment that made it red, and on to where the red comes from.
fn explain(body: &Body, colours: &[Colour], green: Var, next: Var, point: Span) -> Diagnostic {
    let incoming = body.graph.incoming();
    let definitions: FxHashMap<Var, &Inst<Op>> =
        body.graph.insts().map(|i| (i.results[0], i)).collect();
    let mut seen = rustc_hash::FxHashSet::from_iter([next]);
    let merged =
        body.merge_point.map(|head| &body.graph.blocks[head].insts[0].args[..]).unwrap_or_default();
    let trail: Vec<Var> = std::iter::successors(Some(next), |var| {
        let inputs = definitions.get(var).map_or(&incoming[var.index()], |inst| &inst.args);
        let mut inputs = inputs.iter().copied().filter(|_| !merged.contains(var));
        inputs.find(|input| colours[input.index()] != Colour::Green && seen.insert(*input))
    })
    .collect();
    let span = trail.iter().find_map(|var| definitions.get(var)).map_or(point, |inst| inst.span);
    let message = format!("the green {} gets a value that is not constant", body.describe(green));
    let mut error = Diagnostic::new(Code::RedGreen, span, message);
    let source = trail[trail.len() - 1];
    if merged.contains(&source) {
        error = error.label(format!("this depends on the red {}", body.describe(source)));
    } else if let Some(inst) = definitions.get(&source) {
        let text = "this can differ each time that it runs";
        error = if inst.span == span { error.label(text) } else { error.note_at(inst.span, text) };
    }
    error.help("`promote` the value if it has few outcomes at each place in the guest program")
}

impl Painter<'_> {
    /// Colours the blocks from `start` on, and returns the colour of the result.
    fn paint(&mut self, body: &Body, start: BlockId, colours: &mut [Colour]) -> Colour {
        let mut result = Colour::Green;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, block) in body.graph.blocks.iter_enumerated().skip(start.index()) {
                for inst in body.reached_in(id) {
                    colours[inst.results[0].index()] = self.colour(body, inst, colours);
                }
                if !body.completes(id) {
                    continue;
                } else if let Flow::Return = block.end.flow {
                    result.join(&colours[block.end.args[0].index()]);
                }
                for edge in block.end.edges.iter().filter(|edge| edge.target != start) {
                    for (param, arg) in body.graph.blocks[edge.target].params.iter().zip(&edge.args)
                    {
                        let (before, arriving) =
                            (colours[param.index()].clone(), colours[arg.index()].clone());
                        colours[param.index()].join(&arriving);
                        changed |= edge.target <= id && colours[param.index()] != before;
                    }
                }
            }
        }
        result
    }

    fn colour(&mut self, body: &Body, inst: &Inst<Op>, colours: &[Colour]) -> Colour {
        let args: Vec<Colour> = inst.args.iter().map(|arg| colours[arg.index()].clone()).collect();
        let plain =
            if args.iter().all(|arg| *arg == Colour::Green) { Colour::Green } else { Colour::Red };
        let variants = &self.annotated.types[body.ty(inst.results[0])].variants;
        let is_unit = matches!(&variants[..], [only] if only.is_empty());
        match inst.op {
            _ if is_unit || matches!(body.fact(inst.results[0]), Fact::Const(_)) => Colour::Green,
            Op::Promote | Op::Unresolved(_) => Colour::Green,
            Op::Copy | Op::Narrow(_) => args[0].clone(),
            Op::Make(variant) => Colour::of_fields(variant, args.into_iter()),
            Op::Extract { variant, field } => args[0].field(variant, field),
            Op::IsVariant(_) if args[0] != Colour::Red => Colour::Green,
            Op::With(replaced) => {
                let fields = 0..variants.first().map_or(0, Vec::len);
                Colour::of_fields(
                    0,
                    fields.map(
                        |at| if at == replaced { args[1].clone() } else { args[0].field(0, at) },
                    ),
                )
            }
            Op::New(_) | Op::NewArray | Op::Freeze | Op::Resize => Colour::Red,
            Op::Load(place) => match self.annotated.types.places[place].changes {
                Some(Changes::Freely | Changes::Invisibly) => Colour::Red,
                _ => plain,
            },
            Op::Call(_) | Op::Dispatch(_) | Op::Apply => {
                let mut result = Colour::Green;
                for (selector, callee) in self.annotated.callees(body, inst) {
                    let mut passed = args.clone();
                    if let Selector::Variant(variant) = selector {
                        let captures =
                            self.annotated.types[body.ty(inst.args[0])].variants[variant].len();
                        passed.splice(..1, (0..captures).map(|at| args[0].field(variant, at)));
                    }
                    result.join(&self.call(callee, passed, &plain));
                }
                result
            }
            _ if touch(self.annotated, body, inst).is_some() => Colour::Red,
            _ => plain,
        }
    }

    fn call(&mut self, callee: InstanceId, args: Vec<Colour>, if_elidable: &Colour) -> Colour {
        let function = self.annotated.function(callee);
        let body = self.annotated.instances[callee].body.as_ref();
        let body = match body.filter(|body| body.merge_point.is_none() && !function.flags.opaque) {
            _ if function.flags.elidable => return if_elidable.clone(),
            None if matches!(function.body, tracewright_ir::Body::Broken(_)) => {
                return Colour::Green;
            }
            None => return Colour::Red,
            Some(body) => body,
        };
        let key = (callee, args);
        if let Some(known) = self.results.get(&key) {
            return known.clone();
        }
        // A recursive call adds nothing that the other paths lack.
        self.results.insert(key.clone(), Colour::Green);
        let mut colours = vec![Colour::Green; body.graph.var_count];
        body.graph
            .params()
            .iter()
            .zip(&key.1)
            .for_each(|(param, arg)| colours[param.index()] = arg.clone());
        let result = self.paint(body, ENTRY, &mut colours);
        self.results.insert(key, result.clone());
        result
    }
}
