//! Prints jitcode, in the form that [`parse`](super::parse) reads.

use super::{Access, Code, Kind, Op};
use crate::graph::{Edge, Flow, Inst, Var};
use crate::text::lexer::show_float;
use rustc_hash::FxHashMap;
use std::fmt::{self, Write};

impl Op {
    /// Its name, without types or other details.
    pub fn name(self) -> &'static str {
        match self {
            Op::Prim(prim, _) => prim.name(),
            Op::Convert(..) => "convert",
            Op::Load(_) => "load",
            Op::Store(_) => "store",
            Op::Fill(_) => "fill",
            Op::New(_) => "new",
            Op::NewArray(_) => "new_array",
            Op::CopyArray(_) => "copy_array",
            Op::Box(Kind::Word) => "box_int",
            Op::Box(Kind::Float) => "box_float",
            Op::Unbox(Kind::Word) => "unbox_int",
            Op::Unbox(Kind::Float) => "unbox_float",
            Op::Tag => "tag",
            Op::Call(_) => "call",
            Op::Promote => "promote",
            Op::LoopHeader => "loop_header",
            Op::Own(_) => "own",
            Op::Guard(..) => "guard",
            Op::Exit(_) => "exit",
            Op::CallEntry(_) => "call_entry",
            Op::Continue(_) => "continue",
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match *self {
            Op::Prim(_, ty) => write!(f, ".{ty}"),
            Op::Convert(from, to) => write!(f, ".{from}.{to}"),
            Op::Load(access) | Op::Store(access) | Op::Fill(access) | Op::Own(access) => {
                let Access { scalar, offset, stride, place, barrier } = access;
                write!(f, ".{scalar}[+{offset}")?;
                let details = [(" *", stride), (" @", place)].into_iter();
                details.filter(|d| d.1 != 0).try_for_each(|(sign, n)| write!(f, "{sign}{n}"))?;
                f.write_str(if barrier { " !]" } else { "]" })
            }
            Op::New(size) | Op::NewArray(size) | Op::CopyArray(size) => write!(f, "[{size}]"),
            Op::Call(routine) => write!(f, "[{}]", routine.index()),
            Op::Guard(range, exit) => write!(f, "[{}..{} @{exit}]", range.min, range.max),
            Op::Exit(number) | Op::CallEntry(number) | Op::Continue(number) => {
                write!(f, "[{number}]")
            }
            Op::Promote | Op::LoopHeader | Op::Box(_) | Op::Unbox(_) | Op::Tag => Ok(()),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.listing(|_, _| None))
    }
}

impl Code {
    /// The text form, with variables numbered in order. `comment` is given each instruction and
    /// its printed operands.
    pub fn listing(&self, comment: impl Fn(&Inst<Op>, &[String]) -> Option<String>) -> String {
        let defs = self.graph.blocks.iter().flat_map(|block| block.defs());
        let numbers: FxHashMap<Var, usize> = defs.zip(0..).collect();
        let operand = |&var: &Var| match (self.value(var), self.kind(var)) {
            (Some(bits), Kind::Word) => (bits as i64).to_string(),
            (Some(bits), Kind::Float) => show_float(f64::from_bits(bits)),
            (None, _) => numbers.get(&var).map_or("?".into(), |number| format!("v{number}")),
        };
        let operands = |vars: &[Var]| vars.iter().map(operand).collect::<Vec<_>>();
        let definitions = |vars: &[Var]| {
            let suffix = |&var: &Var| if self.kind(var) == Kind::Float { ": f64" } else { "" };
            vars.iter().map(|var| operand(var) + suffix(var)).collect::<Vec<_>>().join(", ")
        };
        let edge =
            |edge: &Edge| format!("b{}({})", edge.target.index(), operands(&edge.args).join(", "));
        let mut text = String::new();
        let mut line = |line: String| _ = writeln!(text, "{}", line.trim_end());
        for (id, block) in self.graph.blocks.iter_enumerated() {
            line(format!("b{}({}):", id.index(), definitions(&block.params)));
            for inst in &block.insts {
                let args = operands(&inst.args);
                let assigns = if inst.results.is_empty() { "" } else { " = " };
                let comment = comment(inst, &args).map(|text| format!("  // {text}"));
                let (results, comment) = (definitions(&inst.results), comment.unwrap_or_default());
                line(format!("    {results}{assigns}{} {}{comment}", inst.op, args.join(", ")));
            }
            let word = match &block.end.flow {
                Flow::Jump => "jump".into(),
                Flow::Branch => "branch".into(),
                Flow::Switch(cases) => format!("switch{cases:?}"),
                Flow::Return => "return".into(),
                Flow::Panic(message) => format!("panic {message:?}"),
                Flow::Unreachable => continue,
            };
            let mut parts = operands(&block.end.args);
            parts.extend(block.end.edges.iter().map(edge));
            line(format!("    {word} {}", parts.join(", ")));
        }
        text
    }
}
