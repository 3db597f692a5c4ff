//! Compiles a syntax tree to register bytecode. It runs no guest code, so nothing is collected meanwhile.

mod calls;
mod constants;
mod definitions;
mod expressions;
mod handlers;
mod helpers;
mod loops;
mod names;
mod nesting;
mod patterns;
mod reductions;
pub mod scopes;
pub mod source;
mod statements;
mod unit;

use crate::bytecode::{CONSTANT, Code, Op, Operand, Operands, Pair, Register};
use crate::prelude::*;
use ruff_python_ast::{self as ast, PythonVersion, Stmt};
use ruff_python_parser::{ParseOptions, parse_unchecked};
use ruff_text_size::{Ranged, TextRange};
use scopes::Scopes;
use source::{Problem, Source};
use unit::Unit;

/// A longer source is refused.
const MAX_SOURCE: usize = 1 << 28;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Statements,
    Expression,
    /// Statements, whose values are shown.
    Interactive,
}

/// Where an op finds a value.
#[derive(Clone, Copy)]
enum Val {
    Register(Register),
    Constant(Value),
}

struct Compiler<'a> {
    py: Py<'a>,
    source: Gc<Source>,
    scopes: &'a Scopes<'a>,
    globals: Gc<Dict>,
    mode: Mode,
    /// `from __future__ import annotations`
    has_text_annotations: bool,
    /// What is being compiled hardly ever runs, and has been compiled in a faster way already.
    is_in_fallback: bool,
    unit: Unit<'a>,
    strings: rustc_hash::FxHashMap<Vec<u8>, Value>,
    /// The first one. Compiling goes on after it, to no purpose.
    problem: Option<Problem>,
}

pub fn parse(vm: &Vm, text: &str, mode: Mode) -> ruff_python_parser::Parsed<ast::Mod> {
    let mode = if mode == Mode::Expression {
        ruff_python_parser::Mode::Expression
    } else {
        ruff_python_parser::Mode::Module
    };
    let options = ParseOptions::from(mode).with_target_version(PythonVersion::PY315);
    // On any other stack, the parser maps a new one for each call.
    vm.on_thread_stack(|| parse_unchecked(text, options))
}

/// The code takes its namespace in its first register. It uses that only if it `has_namespace`, and
/// else has its variables in `globals`.
pub fn compile(
    py: Py,
    source: Gc<Source>,
    mode: Mode,
    globals: Gc<Dict>,
    has_namespace: bool,
) -> Raises<Gc<Code>> {
    if source.text.len() > MAX_SOURCE {
        raise!(py, SyntaxError, "{} is larger than 256 MiB", source.path.lossy());
    } else if let Some(at) = source.text.find('\0') {
        return Err(source.report(
            py,
            Problem::new(
                "source code cannot contain null bytes",
                TextRange::empty((at as u32).into()),
            ),
        ));
    } else if let Some(at) = nesting::excess(&source.text) {
        return Err(source.report(py, scopes::too_deep((at as u32).into())));
    }
    let parsed = parse(py.vm, &source.text, mode);
    let is_future = |statement: &Stmt| {
        statement.as_import_from_stmt().is_some_and(|import| {
            import.module.as_deref() == Some("__future__")
                && import.names.iter().any(|alias| &alias.name == "annotations")
        })
    };
    let has_text_annotations =
        parsed.syntax().as_module().is_some_and(|module| module.body.iter().any(is_future));
    let mut scopes = Scopes::of(
        parsed.syntax(),
        has_namespace,
        has_text_annotations || source.origin.is_library,
    );
    let first_error = parsed.errors().iter().min_by_key(|error| error.location.start());
    let problem =
        first_error.map(|error| source.reword(error, parsed.tokens())).or(scopes.problem.take());
    let compiled = problem.map_or(Ok(()), Err).and_then(|()| {
        let (unit, strings) = Default::default();
        let mut compiler = Compiler {
            py,
            source,
            scopes: &scopes,
            globals,
            mode,
            has_text_annotations,
            is_in_fallback: false,
            unit,
            strings,
            problem: None,
        };
        let code = compiler.module(parsed.syntax());
        compiler.problem.map_or(Ok(code), Err)
    });
    compiled.map_err(|problem| source.report(py, problem))
}

impl<'a> Compiler<'a> {
    fn fail(&mut self, message: impl Into<String>, range: TextRange) {
        self.problem.get_or_insert(Problem::new(message, range));
    }

    fn emit(&mut self, op: Op) {
        self.unit.emit(op);
    }

    /// The temporaries that `work` takes are given back after it.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let top = self.unit.top;
        let result = work(self);
        self.unit.top = top;
        result
    }

    /// What `work` emits is blamed on `node` in tracebacks.
    fn at<T>(&mut self, node: &impl Ranged, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.unit.range, node.range());
        let result = work(self);
        self.unit.range = outer;
        result
    }

    fn none(&self) -> Val {
        Val::Constant(self.py.none)
    }

    fn copy(&mut self, to: Register, from: Val) {
        self.emit(match from {
            Val::Register(from) => Op::Move(to, from),
            Val::Constant(value) => Op::Constant(to, value),
        });
    }

    /// A new temporary, which `fill` gives its value.
    fn fresh(&mut self, fill: impl FnOnce(&mut Self, Register)) -> Register {
        let register = self.unit.temporary();
        self.scoped(|c| fill(c, register));
        register
    }

    fn in_register(&mut self, value: Val) -> Register {
        match value {
            Val::Register(register) => register,
            constant => self.fresh(|c, to| c.copy(to, constant)),
        }
    }

    fn operand(&self, value: Val) -> Operand {
        match value {
            Val::Register(register) => Operand { register, constant: self.py.none },
            Val::Constant(constant) => Operand { register: CONSTANT, constant },
        }
    }

    fn operands(&self, values: &[Val]) -> Operands {
        Frozen::from_fn(self.py.vm, values.len(), self.operand(self.none()), |index| {
            self.operand(values[index])
        })
    }

    fn pair(&mut self, left: Val, right: Val) -> Pair {
        let left =
            if let Val::Constant(_) = right { Val::Register(self.in_register(left)) } else { left };
        let (left, right) = (self.operand(left), self.operand(right));
        Pair {
            left: left.register,
            right: right.register,
            constant: if left.register == CONSTANT { left.constant } else { right.constant },
        }
    }

    fn help(&mut self, to: Register, helper: &'static str, arguments: &[Val]) {
        self.emit(Op::CallHelper(to, helpers::named(self.py, helper), self.operands(arguments)));
    }

    /// The result of a helper, in a new temporary.
    fn helped(&mut self, helper: &'static str, arguments: &[Val]) -> Val {
        Val::Register(self.fresh(|c, to| c.help(to, helper, arguments)))
    }

    /// Calls a helper for its effect.
    fn perform(&mut self, helper: &'static str, arguments: &[Val]) {
        self.scoped(|c| c.helped(helper, arguments));
    }

    /// Calls a function of the library.
    fn in_library(&mut self, module: &str, function: &str, arguments: &[Val]) -> Val {
        let names = [self.text(module), self.text(function)];
        self.helped("library", &[&names, arguments].concat())
    }
}
