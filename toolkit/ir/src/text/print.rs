//! Prints programs in the text form.

use super::VERSION;
use super::lexer::show_float;
use crate::builder::default_tag_type;
use crate::graph::{BlockId, ENTRY, Edge, Flow, Inst, Terminator, Var};
use crate::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::{self, Write};

impl fmt::Display for Program {
    /// An index that names nothing prints as `?`, which does not parse.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version {VERSION}")?;
        for def in &self.defs {
            let params = def.params.iter().map(String::as_str).collect();
            writeln!(f, "\n{}", Printer::new(self, params).definition(def))?;
        }
        for function in &self.functions {
            let params = function.type_params.iter().map(|param| param.name.as_str()).collect();
            Printer::new(self, params).function(f, function)?;
        }
        Ok(())
    }
}

fn joined<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

/// `inner` between `open` and `close`, or nothing if it is empty.
fn wrapped(open: &str, inner: String, close: &str) -> String {
    if inner.is_empty() { inner } else { format!("{open}{inner}{close}") }
}

/// Hands out names that are distinct and that lex as one name.
#[derive(Default)]
struct Names {
    taken: FxHashSet<String>,
    suffixes: FxHashMap<String, usize>,
}

impl Names {
    fn claim(&mut self, wanted: &str) -> String {
        let mut base: String =
            wanted.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        if base.starts_with(|c: char| c.is_ascii_digit())
            || ["", "true", "false", "null"].contains(&&*base)
        {
            base.insert(0, '_');
        }
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(base.clone()).or_default();
            *suffix += 1;
            name = format!("{base}{suffix}");
        }
        name
    }
}

struct Printer<'a> {
    program: &'a Program,
    type_params: Vec<&'a str>,
    vars: FxHashMap<Var, String>,
    labels: FxHashMap<BlockId, String>,
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program, type_params: Vec<&'a str>) -> Self {
        Self { program, type_params, vars: FxHashMap::default(), labels: FxHashMap::default() }
    }

    fn header(&self, words: impl Iterator<Item = &'static str>, name: &str) -> String {
        let words: String = words.map(|word| format!("{word} ")).collect();
        format!("{words}{name}{}", wrapped("<", self.type_params.join(", "), ">"))
    }

    fn definition(&self, def: &TypeDef) -> String {
        let fields = |variant: &Variant| {
            joined(&variant.fields, |field| {
                let mutable =
                    field.changes.map(|changes| format!("{} ", changes.word())).unwrap_or_default();
                format!("{mutable}{}{}", field.name, self.annotation(": ", &field.ty))
            })
        };
        let (word, bound) = match def.kind {
            DefKind::Struct => ("struct", Type::Infer),
            DefKind::Class(parent) => ("class", parent.map_or(Type::Infer, Type::from)),
            DefKind::Enum(tag) if tag == default_tag_type(def.variants.len()) => {
                ("enum", Type::Infer)
            }
            DefKind::Enum(tag) => ("enum", tag.into()),
        };
        let mut next_tag = 0;
        let members = joined(&def.variants, |variant| {
            if word != "enum" {
                return fields(variant);
            }
            let implied = std::mem::replace(&mut next_tag, variant.tag.wrapping_add(1));
            let tag =
                if implied == variant.tag { String::new() } else { format!(" = {}", variant.tag) };
            format!("{}{}{tag}", variant.name, wrapped(" { ", fields(variant), " }"))
        });
        let header = self.header(def.flags.words().chain([word]), &def.name);
        format!("{header}{} {{{}}}", self.annotation(": ", &bound), wrapped(" ", members, " "))
    }

    fn function(mut self, f: &mut impl Write, function: &'a Function) -> fmt::Result {
        let mut names: Vec<_> = (0..function.params.len()).map(|at| format!("p{at}")).collect();
        if let Some(flow) = function.flow() {
            self.name_parts(flow);
            let params = flow.graph.blocks.iter().take(1).flat_map(|entry| &entry.params);
            names = params.map(|&param| self.var(param)).collect();
        }
        let kind = match function.body {
            Body::Flow(_) => None,
            Body::Native { has_vm } => Some(if has_vm { "native" } else { "leaf" }),
            Body::Foreign | Body::Broken(_) => Some("foreign"),
        };
        let header = self.header(function.flags.words().chain(kind).chain(["fn"]), &function.name);
        let params = joined(names.iter().zip(&function.params), |(name, declared)| {
            format!("{name}{}", self.annotation(": ", &declared.ty))
        });
        let result = match kind {
            Some(_) => format!(" -> {}", self.ty(&function.result.ty)),
            None => self.annotation(" -> ", &function.result.ty),
        };
        write!(f, "\n{header}({params}){result}")?;
        for param in &function.type_params {
            f.write_str(&self.annotation(&format!(" where {}: ", param.name), &param.bound))?;
        }
        let Some(flow) = function.flow() else { return writeln!(f) };
        writeln!(f, " {{")?;
        let used: FxHashSet<Var> = flow.graph.blocks.iter().flat_map(|b| b.uses()).collect();
        for (id, block) in flow.graph.blocks.iter_enumerated() {
            if id != ENTRY {
                writeln!(f, "{}:", self.edge(&Edge::new(id, &block.params)))?;
            }
            for inst in &block.insts {
                let results = inst.results.iter().filter(|var| used.contains(var));
                let results = wrapped("", joined(results, |&var| self.var(var)), " = ");
                writeln!(f, "    {results}{}", self.instruction(inst).trim_end())?;
            }
            writeln!(f, "    {}", self.terminator(&block.end).trim_end())?;
        }
        writeln!(f, "}}")
    }

    fn name_parts(&mut self, flow: &FlowGraph) {
        let (mut vars, mut labels) = (Names::default(), Names::default());
        let used: FxHashSet<Var> = flow.graph.blocks.iter().flat_map(|b| b.uses()).collect();
        for (id, block) in flow.graph.blocks.iter_enumerated() {
            if id != ENTRY {
                self.labels.insert(id, labels.claim(flow.labels.get(&id).map_or("b", |l| l)));
            }
            for var in block.defs().filter(|var| used.contains(var) || block.params.contains(var)) {
                self.vars.insert(var, vars.claim(flow.names.get(&var).map_or("v", |name| &name.0)));
            }
        }
    }

    fn var(&self, var: Var) -> String {
        self.vars.get(&var).map_or("?".into(), String::clone)
    }

    fn vars(&self, vars: &[Var]) -> String {
        joined(vars, |&var| self.var(var))
    }

    fn edge(&self, edge: &Edge) -> String {
        let label = self.labels.get(&edge.target).map_or("?", |label| label);
        format!("{label}{}", wrapped("(", self.vars(&edge.args), ")"))
    }

    fn instruction(&self, inst: &Inst<Op>) -> String {
        let all = self.vars(&inst.args);
        let (first, rest) = inst.args.split_at(inst.args.len().min(1));
        let (first, rest) = (self.vars(first), self.vars(rest));
        let fields = |names: &[String]| {
            let pairs = names.iter().zip(&inst.args);
            wrapped(" { ", joined(pairs, |(name, &var)| format!("{name}: {}", self.var(var))), " }")
        };
        let operands = match &inst.op {
            Op::Const(literal) => literal.to_string(),
            Op::Convert(ty)
            | Op::Ascribe(ty)
            | Op::IsInstance(ty)
            | Op::Cast(ty)
            | Op::Holds(ty)
            | Op::Unbox(ty) => {
                format!("{all}, {}", self.ty(ty))
            }
            Op::Make { ty, variant, fields: names } => {
                format!("{}{}{}", self.ty(ty), wrapped(".", variant.clone(), ""), fields(names))
            }
            Op::New { class, fields: names } => format!("{}{}", self.ty(class), fields(names)),
            Op::Get(field) | Op::Set(field) | Op::With(field) => {
                format!("{first}.{field}{}", wrapped(", ", rest, ""))
            }
            Op::IsVariant(variant) => format!("{all}, {variant}"),
            Op::Payload { variant, field } => format!("{all}, {variant}.{field}"),
            Op::Call(callee, types) | Op::Function(callee, types) => {
                let name = self.program.functions.get(*callee).map_or("?", |callee| &callee.name);
                format!("{name}{}({all})", self.type_arguments(types))
            }
            Op::CallMethod(name, types) => {
                format!("{first}.{name}{}({rest})", self.type_arguments(types))
            }
            Op::Assert(message) => format!("{all}, {message:?}"),
            Op::MergePoint { greens, lists_reds } => {
                let (greens, reds) = inst.args.split_at(inst.args.len().min(*greens));
                let reds =
                    if *lists_reds { format!(" red({})", self.vars(reds)) } else { "".into() };
                format!("green({}){reds}", self.vars(greens))
            }
            _ => all,
        };
        format!("{} {operands}", inst.op.name())
    }

    fn terminator(&self, end: &Terminator<Case>) -> String {
        let (args, edges) = (self.vars(&end.args), joined(&end.edges, |edge| self.edge(edge)));
        match &end.flow {
            Flow::Jump => format!("jump {edges}"),
            Flow::Branch => format!("branch {args}, {edges}"),
            Flow::Switch(cases) => {
                let cases = cases.iter().map(|case| match case {
                    Case::Int(value) => value.to_string(),
                    Case::Variant(name) => name.clone(),
                });
                let arms = cases.chain(["_".into()]).zip(&end.edges);
                let arms = joined(arms, |(case, edge)| format!("{case} => {}", self.edge(edge)));
                format!("switch {args} [{arms}]")
            }
            Flow::Return => format!("return {args}"),
            Flow::Panic(message) => format!("panic {message:?}"),
            Flow::Unreachable => "unreachable".into(),
        }
    }

    fn annotation(&self, lead: &str, ty: &Type) -> String {
        if *ty == Type::Infer { String::new() } else { format!("{lead}{}", self.ty(ty)) }
    }

    fn type_arguments(&self, types: &[Type]) -> String {
        wrapped("<", joined(types, |ty| self.ty(ty)), ">")
    }

    fn ty(&self, ty: &Type) -> String {
        match ty {
            Type::Infer => "_".into(),
            Type::Never => "!".into(),
            Type::Scalar(scalar) => scalar.to_string(),
            Type::Str => "str".into(),
            Type::Param(index) => self.type_params.get(*index).unwrap_or(&"?").to_string(),
            Type::Tuple(items) => format!("({})", joined(items, |ty| self.ty(ty))),
            Type::Named(def, args) => {
                let name = self.program.defs.get(*def).map_or("?", |def| &def.name);
                format!("{name}{}", self.type_arguments(args))
            }
            Type::Array(kind, item) => format!("{}<{}>", kind.name(), self.ty(item)),
            Type::Func(params, result) => {
                format!("fn({}) -> {}", joined(params, |ty| self.ty(ty)), self.ty(result))
            }
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Literal::Int(value, ty) => write!(f, "{value}{}", ty.map_or("", Scalar::name)),
            Literal::Float(value) => f.write_str(&show_float(*value)),
            Literal::Bool(value) => write!(f, "{value}"),
            Literal::Str(text) => write!(f, "{text:?}"),
            Literal::Null => f.write_str("null"),
        }
    }
}
