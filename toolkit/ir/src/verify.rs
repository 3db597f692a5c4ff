//! Checks that a program is well formed, whatever its types turn out to be.
//!
//! The invariants:
//! 1. Names of types, functions, variants and fields are unique in their scope.
//! 2. Every index names something, and no type has more arguments than parameters.
//! 3. A class extends a class, neither is generic, and no class is its own ancestor.
//! 4. Only classes have mutable fields. An enum's tags are distinct and fit its tag type.
//! 5. A native's signature is written in full.
//! 6. Each instruction has one result and as many operands as its operation takes.
//! 7. Each edge passes one value for each parameter of its target, which is not the entry block.
//! 8. Each variable is assigned once, on every path to each of its uses.

use crate::graph::{Block, BlockId, ENTRY, Flow, Var};
use crate::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tracewright_diagnostics::{Code, Diagnostic, Span, counted};

/// The deepest class hierarchy.
const MAX_CLASS_DEPTH: usize = 256;

/// Reports every broken invariant. A function whose graph is at fault becomes [`Body::Broken`], so
/// that the rest of the program can be annotated; the result says whether that is possible.
pub fn verify(program: &mut Program, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let mut verifier = Verifier { program, errors: Vec::new(), endless: false };
    verifier.declarations();
    let sound = verifier.errors.is_empty() && !verifier.endless;
    let mut broken = Vec::new();
    for (id, function) in program.functions.iter_enumerated() {
        let before = verifier.errors.len();
        let Some(flow) = function.flow() else { continue };
        verifier.graph(function, flow);
        if verifier.errors.len() > before {
            let names = flow.graph.insts().filter_map(|inst| inst.op.subject(program));
            broken.push((id, names.map(str::to_owned).collect()));
        }
    }
    diagnostics.append(&mut verifier.errors);
    broken.into_iter().for_each(|(id, names)| program.functions[id].body = Body::Broken(names));
    sound
}

struct Verifier<'a> {
    program: &'a Program,
    errors: Vec<Diagnostic>,
    /// The ancestors of some class never end, or not soon enough.
    endless: bool,
}

impl<'a> Verifier<'a> {
    fn require(&mut self, holds: bool, span: Span, message: &str) -> bool {
        if !holds {
            self.errors.push(Diagnostic::new(Code::Malformed, span, message));
        }
        holds
    }

    fn unique(&mut self, what: &str, names: impl Iterator<Item = (&'a String, Span)>) {
        let mut seen = FxHashMap::default();
        for (name, span) in names {
            if let Some(first) = seen.insert(name, span) {
                let message = format!("the {what} `{name}` is defined twice");
                let error = Diagnostic::new(Code::DuplicateName, span, message);
                self.errors.push(error.note_at(first, "it is first defined here"));
            }
        }
    }

    fn declarations(&mut self) {
        let program = self.program;
        self.unique("type", program.defs.iter().map(|def| (&def.name, def.span)));
        self.unique("function", program.functions.iter().map(|f| (&f.name, f.span)));
        let parents = program.defs.iter().filter_map(|def| Some((def.parent()?, def.span)));
        for (parent, span) in parents {
            let is_class = program.defs.get(parent).is_some_and(TypeDef::is_class);
            if !self.require(is_class, span, "a class can only extend a class") {
                return;
            }
        }
        program.defs.indices().for_each(|id| self.definition(id));
        for function in &program.functions {
            let signature = || function.params.iter().chain([&function.result]);
            let scope = function.type_params.len();
            signature().for_each(|declared| self.ty(&declared.ty, scope, declared.span));
            function.type_params.iter().for_each(|p| self.ty(&p.bound, scope, function.span));
            if let Body::Native { .. } = function.body {
                let mut open = scope > 0 || function.flags.generic;
                signature().for_each(|d| d.ty.walk(&mut |ty| open |= *ty == Type::Infer));
                self.require(!open, function.span, "a native needs a full, non-generic signature");
            }
        }
    }

    fn definition(&mut self, id: DefId) {
        let program = self.program;
        let def = &program.defs[id];
        if let Some(beyond) = program.ancestors(id).nth(MAX_CLASS_DEPTH) {
            // One class stands for a whole cycle, or for all those that are too deep.
            let chain = || program.ancestors(id).skip(1).take(MAX_CLASS_DEPTH);
            if chain().min() == Some(id) {
                self.require(false, def.span, &format!("the class `{}` extends itself", def.name));
            } else if !self.endless
                && !program
                    .ancestors(beyond)
                    .skip(1)
                    .take(MAX_CLASS_DEPTH)
                    .any(|class| class == beyond)
            {
                let message =
                    format!("this class has {MAX_CLASS_DEPTH} ancestors, which is too many");
                self.errors.push(Diagnostic::new(Code::Limit, def.span, message));
            }
            self.endless = true;
            return;
        }
        if let Some(parent) = def.parent().map(|parent| &program.defs[parent]) {
            let plain = [def, parent].iter().all(|d| d.params.is_empty() && !d.flags.generic);
            self.require(plain, def.span, "a generic class can't extend or be extended");
            let message = "a class with a native payload can't be extended";
            self.require(!parent.flags.payload, def.span, message);
        }
        if let DefKind::Enum(tag) = def.kind {
            self.unique("variant", def.variants.iter().map(|variant| (&variant.name, def.span)));
            let (min, max) = tag.limits();
            let mut seen = FxHashSet::default();
            let mut tags = def.variants.iter().map(|variant| i128::from(variant.tag));
            let fit = tags.all(|tag| (min..=max).contains(&tag) && seen.insert(tag));
            let message = format!("the tags of an enum must be distinct and fit `{tag}`");
            self.require(fit && tag.is_int(), def.span, &message);
            self.require(!def.variants.is_empty(), def.span, "an enum needs a variant");
        } else {
            self.require(def.variants.len() == 1, def.span, "only an enum has variants");
        }
        let shape: Vec<_> = def.variants.iter().map(|v| (v.tag, v.fields.len())).collect();
        let message = "a `niche` enum has a variant without fields, then one with one field";
        self.require(!def.flags.niche || shape == [(0, 0), (1, 1)], def.span, message);
        for variant in &def.variants {
            let inherited = program.ancestors(id).skip(1).flat_map(|c| &program.defs[c].variants);
            let fields = inherited.chain([variant]).flat_map(|variant| &variant.fields);
            self.unique("field", fields.map(|field| (&field.name, field.span)));
            for field in &variant.fields {
                self.ty(&field.ty, def.params.len(), field.span);
                let allowed = def.is_class() || field.changes.is_none();
                self.require(allowed, field.span, "only a class can have a mutable field");
            }
        }
    }

    fn ty(&mut self, ty: &Type, scope: usize, span: Span) {
        ty.walk(&mut |ty| match ty {
            Type::Param(index) => _ = self.require(*index < scope, span, "no such type parameter"),
            Type::Named(def, args) => match self.program.defs.get(*def) {
                Some(def) => self.type_arity(&def.name, def.params.len(), args, span),
                None => _ = self.require(false, span, "no such type"),
            },
            _ => {}
        });
    }

    fn type_arity(&mut self, name: &str, expected: usize, args: &[Type], span: Span) {
        if args.len() > expected {
            let (name, expected) = (plain_name(name), counted(expected, "type argument"));
            let message = format!("`{name}` takes {expected}, not {}", args.len());
            self.errors.push(Diagnostic::new(Code::Arity, span, message));
        }
    }

    fn graph(&mut self, function: &Function, flow: &FlowGraph) {
        let graph = &flow.graph;
        let in_range = |var: Var| !var.is_pooled() && var.index() < graph.var_count;
        let closed = graph.blocks.iter().all(|block| {
            block.defs().chain(block.uses()).all(in_range)
                && block.successors().all(|target| target.index() < graph.blocks.len())
        });
        let whole = closed
            && graph
                .blocks
                .first()
                .is_some_and(|entry| entry.params.len() == function.params.len());
        if self.require(whole, function.span, "this graph uses parts of another, or lacks its own")
        {
            graph.blocks.iter().for_each(|block| self.block(function, flow, block));
            self.assignments(function, flow);
        }
    }

    fn block(&mut self, function: &Function, flow: &FlowGraph, block: &Block<Op>) {
        for inst in &block.insts {
            self.require(inst.results.len() == 1, inst.span, "an instruction has one result");
            let (least, most) = inst.op.arity();
            if !(least..=most).contains(&inst.args.len()) {
                let (name, expected) = (inst.op.name(), counted(least, "operand"));
                let message = format!("`{name}` takes {expected}, not {}", inst.args.len());
                self.errors.push(Diagnostic::new(Code::Arity, inst.span, message));
            }
            inst.op.types().iter().for_each(|t| self.ty(t, function.type_params.len(), inst.span));
            if let Op::Call(callee, types) | Op::Function(callee, types) = &inst.op {
                match self.program.functions.get(*callee) {
                    Some(f) => self.type_arity(&f.name, f.type_params.len(), types, inst.span),
                    None => _ = self.require(false, inst.span, "no such function"),
                }
            }
        }
        let end = &block.end;
        let shape = match &end.flow {
            Flow::Jump => (0, 1),
            Flow::Branch => (1, 2),
            Flow::Switch(cases) => {
                let distinct = FxHashSet::from_iter(cases).len() == cases.len();
                self.require(distinct, end.span, "this `switch` has the same case twice");
                (1, cases.len() + 1)
            }
            Flow::Return => (1, 0),
            Flow::Panic(_) | Flow::Unreachable => (0, 0),
        };
        self.require(shape == (end.args.len(), end.edges.len()), end.span, "malformed terminator");
        for edge in &end.edges {
            self.require(edge.target != ENTRY, end.span, "nothing may jump to the entry block");
            let expected = flow.graph.blocks[edge.target].params.len();
            if edge.args.len() != expected {
                let label = flow.labels.get(&edge.target).map_or("the target", String::as_str);
                let expected = counted(expected, "argument");
                let message = format!("block `{label}` takes {expected}, not {}", edge.args.len());
                self.errors.push(Diagnostic::new(Code::Arity, end.span, message));
            }
        }
    }

    fn assignments(&mut self, function: &Function, flow: &FlowGraph) {
        let graph = &flow.graph;
        let name = |var| flow.names.get(&var).map_or("a variable".into(), |n| format!("`{}`", n.0));
        let mut homes: Vec<Option<(BlockId, usize)>> = vec![None; graph.var_count];
        for (id, block) in graph.blocks.iter_enumerated() {
            let results =
                block.insts.iter().zip(1..).flat_map(|(inst, at)| {
                    inst.results.iter().map(move |&var| (var, at, inst.span))
                });
            for (var, at, span) in
                block.params.iter().map(|&p| (p, 0, function.span)).chain(results)
            {
                if homes[var.index()].replace((id, at)).is_some() {
                    self.require(false, span, &format!("{} is assigned twice", name(var)));
                }
            }
        }
        let dominators = graph.dominators();
        let mut reported = FxHashSet::default();
        for &id in dominators.dominated(ENTRY) {
            let block = &graph.blocks[id];
            let operands = block
                .insts
                .iter()
                .zip(1..)
                // Its operands are a guess from the names on a line that did not parse.
                .filter(|(inst, _)| !matches!(inst.op, Op::Invalid(_)))
                .flat_map(|(inst, at)| inst.args.iter().map(move |&var| (var, at, inst.span)));
            let last = block.end.uses().map(|var| (var, usize::MAX, block.end.span));
            for (var, at, span) in operands.chain(last) {
                let assigned = homes[var.index()].is_some_and(|(home, home_at)| {
                    if home == id { home_at < at } else { dominators.dominates(home, id) }
                });
                if !assigned && reported.insert(var) {
                    let message = format!("{} is used before it is assigned", name(var));
                    let place = flow.names.get(&var).map_or(function.span, |name| name.1);
                    self.errors.push(
                        Diagnostic::new(Code::UseBeforeAssignment, span, message)
                            .note_at(place, "not every path passes this assignment first")
                            .help("assign it earlier, or pass it as a parameter of this block"),
                    );
                }
            }
        }
    }
}
