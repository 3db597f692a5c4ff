//! Code objects, cells, tracebacks, and what is left of a frame in one.

use crate::bytecode::Code;
use crate::objects::instance::Traceback;
use crate::prelude::*;

fn names(py: Py, a: &Args, wanted: impl Fn(&Code, usize) -> bool) -> Outcome {
    let code = a.this::<Code>();
    let names = code
        .description
        .variables
        .iter()
        .enumerate()
        .filter(|&(index, name)| wanted(&code, index) && !name.bytes().starts_with(b"."));
    Ok(py.tuple(&names.map(|name| name.1.boxed()).collect::<Vec<_>>()))
}

fn is_free(code: &Code, register: usize) -> bool {
    (code.frame.first_free..code.frame.first_free + code.frame.free).contains(&register)
}

fn is_cell(code: &Code, register: usize) -> bool {
    code.ops
        .iter()
        .any(|op| matches!(*op, crate::bytecode::Op::MakeCell(own) if usize::from(own) == register))
}

fn not_kept(py: Py, a: &Args) -> Outcome {
    raise!(
        py,
        NotImplementedError,
        "twpy does not support code.{}, since its bytecode is not like CPython's",
        a.builtin.def.name()
    )
}

pub static CODE: TypeDef = TypeDef::sealed(
    "code",
    &[&[
        def("co_name", |_, a| Ok(a.this::<Code>().description.name.boxed())),
        def("co_qualname", |_, a| Ok(a.this::<Code>().description.qualname.boxed())),
        def("co_filename", |_, a| Ok(a.this::<Code>().description.source.path.boxed())),
        def("co_firstlineno", |py, a| {
            Ok(py.count(
                a.this::<Code>()
                    .description
                    .source
                    .line_of(a.this::<Code>().description.start as usize),
            ))
        }),
        def("co_argcount", |py, a| {
            Ok(py.count(if a.this::<Code>().description.is_function {
                a.this::<Code>().frame.positional
            } else {
                0
            }))
        }),
        def("co_posonlyargcount", |py, a| {
            Ok(py.count(a.this::<Code>().description.positional_only))
        }),
        def("co_kwonlyargcount", |py, a| {
            Ok(py.count(a.this::<Code>().frame.parameters - a.this::<Code>().frame.positional))
        }),
        def("co_varnames", |py, a| {
            let parameters = |code: &Code| {
                code.frame.parameters
                    + usize::from(code.frame.has_rest)
                    + usize::from(code.frame.has_keywords)
            };
            names(py, a, |code, index| {
                index < parameters(code) || !is_free(code, index) && !is_cell(code, index)
            })
        }),
        def("co_freevars", |py, a| names(py, a, is_free)),
        def("co_cellvars", |py, a| names(py, a, is_cell)),
        def("co_flags", |py, a| {
            let (frame, is_function) =
                (a.this::<Code>().frame, a.this::<Code>().description.is_function);
            let kind = frame
                .generator_shape
                .and_then(|shape| shape.class.get())
                .map(|class| class.built_in.name);
            let flags = [
                (is_function, 3),
                (frame.has_rest, 4),
                (frame.has_keywords, 8),
                (kind == Some("generator"), 0x20),
                (kind == Some("coroutine"), 0x80),
                (kind == Some("async_generator"), 0x200),
            ];
            Ok(py.int(flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum()))
        }),
        def("co_code", not_kept),
        def("co_consts", not_kept),
        def("co_names", not_kept),
        def("co_nlocals", not_kept),
        def("co_stacksize", not_kept),
        def("co_linetable", not_kept),
        def("co_exceptiontable", not_kept),
        def("co_lines(self)", not_kept),
        def("co_positions(self)", not_kept),
        def("co_branches(self)", not_kept),
        def("replace(self, **)", not_kept),
        def("__replace__(self, **)", not_kept),
        def("__repr__(self)", |py, a| {
            let description = a.this::<Code>().description;
            let (name, path, line) = (
                description.name.lossy(),
                description.source.path.lossy(),
                description.source.line_of(description.start as usize),
            );
            Ok(py.str(&format!(
                "<code object {name} at {:#x}, file \"{path}\", line {line}>",
                a[0].word()
            )))
        }),
    ]],
);

pub static CELL: TypeDef = TypeDef::sealed(
    "cell",
    &[&[
        def("__new__(cls, contents?)", |py, a| {
            Ok(py
                .vm
                .alloc(Cell {
                    base: Obj::of(py.shapes.cell),
                    value: Field::new(a.optional(1).unwrap_or(py.unbound)),
                })
                .boxed())
        }),
        def("cell_contents=", |py, a| match (a.values.get(1), a.this::<Cell>()) {
            (Some(&new), cell) => Ok(py.done(cell.value.set(py.vm, new))),
            (None, cell) => Some(cell.value.get())
                .filter(|&value| value != py.unbound)
                .ok_or_else(|| error!(py, ValueError, "Cell is empty")),
        }),
    ]],
);

impl Traceback {
    pub fn line(&self) -> usize {
        self.code.description.source.line_of(self.code.notes[self.pc].start as usize)
    }

    /// This one, or the first inside it that is not in a module that CPython has in C.
    pub fn shown(start: Option<Gc<Traceback>>) -> Option<Gc<Traceback>> {
        std::iter::successors(start, |each| each.inner.get())
            .find(|each| !each.code.description.source.origin.is_hidden)
    }
}

pub fn optional_traceback(py: Py, value: Value) -> Raises<Option<Gc<Traceback>>> {
    (value != py.none)
        .then(|| {
            value
                .downcast()
                .ok_or_else(|| error!(py, TypeError, "__traceback__ must be a traceback or None"))
        })
        .transpose()
}

pub static TRACEBACK: TypeDef = TypeDef::sealed(
    "traceback",
    &[&[
        def("tb_next=", |py, a| {
            if let Some(new) = a.assigned(py)? {
                let new = optional_traceback(py, new)?;
                if std::iter::successors(new, |each| each.inner.get()).any(|each| each == a.this())
                {
                    raise!(py, ValueError, "traceback loop detected");
                }
                a.this::<Traceback>().inner.set(py.vm, new);
            }
            Ok(py.or_none(Traceback::shown(a.this::<Traceback>().inner.get())))
        }),
        def("tb_lineno", |py, a| Ok(py.count(a.this::<Traceback>().line()))),
        def("tb_lasti", |py, a| Ok(py.count(a.this::<Traceback>().pc))),
        def("tb_frame", |py, a| {
            Ok(py.vm.alloc(PastFrame { base: py.base(&FRAME), traceback: a.this() }).boxed())
        }),
    ]],
);

#[class]
struct PastFrame {
    base: Obj,
    traceback: Gc<Traceback>,
}

pub fn no_live_frames(py: Py, a: &Args) -> Outcome {
    raise!(
        py,
        NotImplementedError,
        "twpy has no live frames, so it does not support {}",
        a.builtin.def.name()
    )
}

static FRAME: TypeDef = TypeDef::sealed(
    "frame",
    &[&[
        def("f_code", |_, a| Ok(a.this::<PastFrame>().traceback.code.boxed())),
        def("f_globals", |_, a| Ok(a.this::<PastFrame>().traceback.code.globals.boxed())),
        def("f_builtins", |py, a| {
            Ok(py.builtins_for(a.this::<PastFrame>().traceback.code.globals).boxed())
        }),
        def("f_lineno", |py, a| Ok(py.count(a.this::<PastFrame>().traceback.line()))),
        def("f_locals", no_live_frames),
        def("f_back", no_live_frames),
    ]],
);
