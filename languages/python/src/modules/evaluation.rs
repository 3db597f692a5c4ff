//! The built-ins that compile source or read their caller's variables.

use crate::bytecode::{Code, Op};
use crate::compiler::source::{Origin, Source};
use crate::compiler::{Mode, compile};
use crate::interpreter::calls::run_body;
use crate::objects::dict::Module;
use crate::prelude::*;
use crate::types::text::Text;

pub const FUNCTIONS: &[Def] = &[
    def("globals()", |py, _| Ok(py.cx.code.globals.boxed())),
    def("locals()", |py, _| locals(py, "locals")),
    def("vars(object?)", |py, a| match a.optional(0) {
        Some(object) => py
            .find_attr(object, "__dict__")?
            .ok_or_else(|| error!(py, TypeError, "vars() argument must have __dict__ attribute")),
        None => locals(py, "vars"),
    }),
    def("dir(object?)", |py, a| {
        let names = a.optional(0).map_or_else(
            || py.call_method(locals(py, "dir")?, "keys", &[]),
            |object| Ok(py.call_special(object, "__dir__", &[])?.unwrap_or(py.none)),
        );
        let names = py.collect(names?)?.boxed();
        py.call_method(names, "sort", &[]).map(|_| names)
    }),
    def("eval(source, globals=, locals=)", |py, a| evaluate(py, a, Mode::Expression)),
    def("exec(source, globals=, locals=)", |py, a| {
        evaluate(py, a, Mode::Statements).map(|_| py.none)
    }),
    def("compile(source!, filename!, mode!, flags=, dont_inherit=, optimize=)", |py, a| {
        let mode = match a.text(py, 2)?.bytes() {
            b"exec" => Mode::Statements,
            b"eval" => Mode::Expression,
            b"single" => Mode::Interactive,
            _ => raise!(py, ValueError, "compile() mode must be 'exec', 'eval' or 'single'"),
        };
        if a.int_or(py, 3, 0)? != 0 {
            raise!(py, NotImplementedError, "twpy does not support the flags of compile()");
        }
        Ok(compile(
            py,
            source_of(py, a, py.text_of(a[1])?, Mode::Statements)?,
            mode,
            py.cx.code.globals,
            true,
        )?
        .boxed())
    }),
];

impl Py<'_> {
    /// The built-ins that code with these globals sees.
    pub fn builtins_for(self, globals: Gc<Dict>) -> Gc<Dict> {
        let stated = globals.named("__builtins__");
        stated.map_or(self.builtins, |stated| {
            self.view::<Dict>(stated)
                .or_else(|| Some(stated.downcast::<Module>()?.dict))
                .unwrap_or_else(|| self.new_dict())
        })
    }
}

/// The caller's variables. The compiler passes them where it sees one of these built-ins called by name.
fn offered_scope(py: Py) -> Option<Value> {
    let scope = py.scope.get();
    py.scope.set(py.vm, py.unbound);
    let is_module = py.cx.code.description.name.bytes() == b"<module>";
    (scope != py.unbound).then_some(scope).or(is_module.then(|| py.cx.code.globals.boxed()))
}

fn out_of_sight(py: Py, name: &str) -> Raised {
    error!(
        py,
        NotImplementedError,
        "twpy has no live frames, so {name}() sees its caller's variables only when it is called by that name"
    )
}

fn locals(py: Py, name: &str) -> Outcome {
    offered_scope(py).ok_or_else(|| out_of_sight(py, name))
}

fn source_of(py: Py, a: &Args, path: Gc<Str>, mode: Mode) -> Raises<Gc<Source>> {
    let text = Text::of(py, a[0])?.ok_or_else(|| {
        error!(
            py,
            TypeError,
            "{}() arg 1 must be a string, bytes or code object",
            a.builtin.def.name()
        )
    })?;
    let origin = match a.int_or(py, 5, -1)? {
        -1 => Origin::of_program(py),
        level => Origin::optimised(level),
    };
    let bytes = if mode == Mode::Expression { text.trim_ascii_start() } else { &text };
    match text {
        Text::Str(_) => Ok(Source::new(py.vm, path, &String::from_utf8_lossy(bytes), origin)),
        _ => Source::from_bytes(py, path, bytes, origin),
    }
}

fn evaluate(py: Py, a: &Args, mode: Mode) -> Outcome {
    let (scope, name) = (offered_scope(py), a.builtin.def.name());
    let globals = match a.given(py, 1) {
        Some(given) => py.view::<Dict>(given).ok_or_else(|| {
            error!(py, TypeError, "{name}() globals must be a dict, not {}", py.type_name(given))
        })?,
        None => py.cx.code.globals,
    };
    let stated = a.given(py, 2).or(a.given(py, 1)).or(scope);
    let namespace = stated.unwrap_or(globals.boxed());
    if py.special_method(namespace, crate::space::Special::GetItem).is_none() {
        raise!(py, TypeError, "locals must be a mapping or None, not {}", py.type_name(namespace));
    }
    if globals.named("__builtins__").is_none() {
        globals.set_named(py, "__builtins__", py.builtins_for(py.cx.code.globals).boxed());
    }
    let code = match a[0].downcast::<Code>() {
        Some(code) if code.description.name.bytes() == b"<module>" => code.rebound(py, globals),
        Some(_) => raise!(
            py,
            NotImplementedError,
            "twpy's {name}() takes only code that comes from compile()"
        ),
        None => compile(
            py,
            source_of(py, a, py.name("<string>").text, mode)?,
            mode,
            globals,
            namespace != globals.boxed(),
        )?,
    };
    let is_custom = |special| {
        a.given(py, 1).is_some_and(|given| py.type_of(given).overrides(py.vm, py.space(), special))
    };
    if (is_custom(crate::space::Special::GetItem) || is_custom(crate::space::Special::Missing))
        && code.ops.iter().any(|op| matches!(op, Op::Function(..)))
    {
        raise!(
            py,
            NotImplementedError,
            "twpy does not support functions whose globals are of a subclass of dict"
        );
    }
    let is_callers = |op: &Op| match op {
        Op::LoadGlobal(_, cell) | Op::CallGlobal(_, cell, _) | Op::StoreGlobal(_, cell) => {
            matches!(op, Op::StoreGlobal(..))
                || py
                    .cx
                    .code
                    .description
                    .variables
                    .iter()
                    .any(|variable| variable.boxed() == cell.key)
        }
        _ => false,
    };
    if stated.is_none() && code.ops.iter().any(is_callers) {
        return Err(out_of_sight(py, name));
    }
    run_body(py.vm, *py.cx, code, namespace)
}
