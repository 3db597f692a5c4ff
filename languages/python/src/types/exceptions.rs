//! The built-in exceptions. `ExceptionGroup` is in the library's `_groups`.

// Each class is spelt as in Python.
#![allow(non_upper_case_globals)]

use super::code::optional_traceback;
use crate::objects::instance::{Exception as Object, Traceback};
use crate::prelude::{
    Args, Boxed, Def, Dict, Field, Frozen, Gc, Instance, List, Outcome, Py, Raised, Raises, Str,
    Tuple, Type, TypeDef, Value, def,
};
use tracewright::Class;

/// A new exception of a built-in class, with a formatted message.
macro_rules! error {
    ($py:expr, $class:ident, $($message:tt)+) => {
        $py.exception(&$crate::types::exceptions::$class, &[$py.str(&format!($($message)+))])
    };
}

/// Returns such an exception.
macro_rules! raise {
    ($($arguments:tt)+) => {
        return Err($crate::types::exceptions::error!($($arguments)+))
    };
}
pub(crate) use {error, raise};

macro_rules! hierarchy {
    ($($base:ident: $($class:ident $(($members:ident))?)+;)+) => {
        $($(pub static $class: TypeDef = TypeDef { base: Some(&$base), ..TypeDef::open(stringify!($class), &[$($members)?]) };)+)+
        pub static ALL: &[&TypeDef] = &[&BaseException, $($(&$class,)+)+];
    };
}

hierarchy! {
    BaseException: Exception GeneratorExit KeyboardInterrupt SystemExit(EXIT);
    Exception: ArithmeticError AssertionError AttributeError(ATTRIBUTE) BufferError EOFError ImportError(IMPORT)
        LookupError MemoryError NameError(NAME) OSError(OS) ReferenceError RuntimeError StopAsyncIteration
        StopIteration(STOP) SyntaxError(SYNTAX) SystemError TypeError ValueError Warning;
    ArithmeticError: FloatingPointError OverflowError ZeroDivisionError;
    ImportError: ModuleNotFoundError;
    LookupError: IndexError KeyError(KEY);
    NameError: UnboundLocalError;
    OSError: BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError
        IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError;
    ConnectionError: BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError;
    RuntimeError: NotImplementedError PythonFinalizationError RecursionError;
    SyntaxError: IndentationError;
    IndentationError: TabError;
    ValueError: UnicodeError;
    UnicodeError: UnicodeDecodeError(UNICODE) UnicodeEncodeError(UNICODE) UnicodeTranslateError;
    Warning: BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning
        ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning;
}

fn create(py: Py, class: Gc<Type>, arguments: &[Value]) -> Raised {
    py.vm.alloc(Object {
        base: Instance::of(&py, class.instances),
        args: Field::new(Frozen::from_slice(py.vm, arguments)),
        traceback: Field::new(None),
        cause: Field::new(None),
        context: Field::new(None),
        suppresses_context: Field::new(false),
        details: Field::new(None),
    })
}

impl Py<'_> {
    /// A new exception that is about to be raised. Its `__init__` is not run.
    #[cold]
    pub fn exception(self, class: &'static TypeDef, arguments: &[Value]) -> Raised {
        let raised = create(self, self.class(class), arguments);
        raised.context.set(self.vm, self.handling.get().downcast());
        raised
    }

    /// The exception that `raise value` stands for.
    pub fn to_exception(self, value: Value, role: &str) -> Raises<Raised> {
        let is_class = value.downcast::<Type>().is_some_and(|class| class.is_exception);
        let made = if is_class { self.call(value, &[])? } else { value };
        made.downcast()
            .ok_or_else(|| error!(self, TypeError, "{role} must derive from BaseException"))
    }

    /// Makes an exception, or one from its class, ready to be raised here.
    pub fn raising(self, value: Value) -> Raised {
        let chained = |raised: Raised| {
            self.handling.get().downcast().map_or(raised, |handled| raised.follow(self, handled))
        };
        self.to_exception(value, "exceptions").map_or_else(|raised| raised, chained)
    }

    /// The `OSError` for a failure of the system, or `KeyboardInterrupt` if Ctrl-C is the cause.
    pub fn os_error(self, error: &std::io::Error, paths: &[Value]) -> Raised {
        if self.vm.is_interrupted() {
            return crate::interpreter::errors::interruption(self.vm, *self.cx);
        }
        let text = error.to_string();
        let Some(code) = error.raw_os_error() else { return error!(self, OSError, "{text}") };
        let mut arguments = vec![
            self.int(code.into()),
            self.str(text.split(" (os error").next().unwrap_or_default()),
        ];
        arguments.extend(paths.iter().flat_map(|&path| [path, self.none]).take(3));
        self.call(self.class(&OSError).boxed(), &Frozen::from_slice(self.vm, &arguments))
            .map_or_else(|raised| raised, |made| self.raising(made))
    }
}

impl Object {
    pub fn is_a(&self, py: Py, class: &'static TypeDef) -> bool {
        py.is_a(self.gc().boxed(), class)
    }

    /// An attribute that its built-in class adds.
    pub fn detail(&self, py: Py, name: &str) -> Value {
        let from_message =
            || (name == "msg" && self.args.get().len() == 1).then(|| self.args.get()[0]);
        self.details
            .get()
            .and_then(|details| details.named(name))
            .or_else(from_message)
            .unwrap_or(py.none)
    }

    pub fn with_detail(&self, py: Py, name: &str, value: Value) -> Raised {
        let details: Gc<Dict> = self.details.get().unwrap_or_else(|| py.new_dict());
        self.details.set(py.vm, Some(details));
        details.set_named(py, name, value);
        self.gc()
    }

    pub fn caused_by(&self, py: Py, cause: Raised) -> Raised {
        self.cause.set(py.vm, Some(cause));
        self.suppresses_context.set(py.vm, true);
        self.follow(py, cause)
    }

    /// Makes `handled` its context, and cuts the cycle that this may close.
    pub fn follow(&self, py: Py, handled: Raised) -> Raised {
        /// Guest code can make a cycle of contexts.
        const MAX_CHAIN: usize = 1000;
        if handled != self.gc() {
            let mut chain =
                std::iter::successors(Some(handled), |each| each.context.get()).take(MAX_CHAIN);
            chain
                .find(|each| each.context.get() == Some(self.gc()))
                .inspect(|last| last.context.set(py.vm, None));
            self.context.set(py.vm, Some(handled));
        }
        self.gc()
    }

    pub fn noted(&self, py: Py, note: &str) -> Raised {
        py.call_method(self.gc().boxed(), "add_note", &[py.str(note)]).err().unwrap_or(self.gc())
    }
}

fn this(a: &Args) -> Raised {
    a.this()
}

fn link(py: Py, a: &Args, field: &Field<Option<Raised>>, role: &str) -> Outcome {
    if let Some(new) = a.assigned(py)? {
        let refusal =
            || error!(py, TypeError, "exception {role} must be None or derive from BaseException");
        field.set(py.vm, (new != py.none).then(|| new.downcast().ok_or_else(refusal)).transpose()?);
    }
    Ok(py.or_none(field.get()))
}

fn message(py: Py, raised: Raised) -> Outcome {
    Ok(match raised.args.get()[..] {
        [] => py.str(""),
        [only] => py.text_of(only)?.boxed(),
        _ => py.repr(py.tuple_of(py.vm, raised.args.get()))?.boxed(),
    })
}

/// Sets the arguments, and from `values` the details with these names.
fn initialise(py: Py, a: &Args, names: &[&str], values: &[Value]) -> Outcome {
    this(a).args.set(py.vm, Frozen::from_slice(py.vm, &a.values[1..]));
    names.iter().zip(values).for_each(|(name, &value)| _ = this(a).with_detail(py, name, value));
    for (name, value) in a.keywords.iter().flat_map(|keywords| keywords.pairs()) {
        this(a).with_detail(py, &py.text_of(name)?.lossy(), value);
    }
    Ok(py.none)
}

pub static BaseException: TypeDef = TypeDef::open(
    "BaseException",
    &[
        super::object::ATTRIBUTES,
        &[
            def("__new__(cls, *, **)", |py, a| Ok(py.adopt(create(py, a.this(), &a.values[1..])))),
            def("__init__(self, *, **)", |py, a| match a.keywords {
                Some(_) => {
                    raise!(py, TypeError, "{}() takes no keyword arguments", py.type_name(a[0]))
                }
                None => initialise(py, a, &[], &[]),
            }),
            def("args=", |py, a| {
                a.assigned(py)?
                    .map(|new| py.items_of(new))
                    .transpose()?
                    .inspect(|&new| this(a).args.set(py.vm, new));
                Ok(py.tuple_of(py.vm, this(a).args.get()))
            }),
            def("__traceback__=", |py, a| {
                a.assigned(py)?
                    .map(|new| optional_traceback(py, new))
                    .transpose()?
                    .inspect(|&new| this(a).traceback.set(py.vm, new));
                Ok(py.or_none(Traceback::shown(this(a).traceback.get())))
            }),
            def("__context__=", |py, a| link(py, a, &this(a).context, "context")),
            def("__cause__=", |py, a| {
                let cause = link(py, a, &this(a).cause, "cause")?;
                this(a)
                    .suppresses_context
                    .set(py.vm, this(a).suppresses_context.get() || a.values.len() > 1);
                Ok(cause)
            }),
            def("__suppress_context__=", |py, a| {
                a.assigned(py)?
                    .map(|new| py.truth(new))
                    .transpose()?
                    .inspect(|&new| this(a).suppresses_context.set(py.vm, new));
                Ok(py.bool(this(a).suppresses_context.get()))
            }),
            def("with_traceback(self, traceback)", |py, a| {
                this(a).traceback.set(py.vm, optional_traceback(py, a[1])?);
                Ok(a[0])
            }),
            def("add_note(self, note)", |py, a| {
                a.text(py, 1)?;
                match py.find_attr(a[0], "__notes__")? {
                    Some(notes) => py
                        .view::<List>(notes)
                        .ok_or_else(|| {
                            error!(py, TypeError, "Cannot add note: __notes__ is not a list")
                        })?
                        .append(py.vm, a[1]),
                    None => py.set_attr(a[0], "__notes__", py.list(&[a[1]]))?,
                }
                Ok(py.none)
            }),
            def("__str__(self)", |py, a| message(py, this(a))),
            def("__repr__(self)", |py, a| {
                let (mut out, arguments) =
                    (py.type_of(a[0]).name.get().bytes().to_vec(), this(a).args.get());
                py.write_items(&mut out, "(", arguments.iter().copied(), ")")?;
                Ok(py.utf8(&out))
            }),
            def("__reduce__(self)", |py, a| {
                let (parts, state) = (
                    [py.type_of(a[0]).boxed(), py.tuple_of(py.vm, this(a).args.get())],
                    super::object::state(py, a[0])?,
                );
                let state = py.view::<Tuple>(state).map_or(state, |both| both.items[0]);
                Ok(if state == py.none {
                    py.tuple(&parts)
                } else {
                    py.tuple(&[parts[0], parts[1], state])
                })
            }),
            def("__setstate__(self, state)", |py, a| {
                Ok(py.done(py.each_entry(a[1], |name, value| {
                    py.change_attribute(a[0], py.to_name(name)?, Some(value))
                })?))
            }),
        ],
    ],
);

fn detail(py: Py, a: &Args) -> Outcome {
    let name = a.builtin.def.name();
    if a.values.len() > 1 {
        this(a).with_detail(py, name, a.optional(1).unwrap_or(py.none));
    }
    Ok(this(a).detail(py, name))
}

const STOP: &[Def] = &[
    def("__init__(self, *)", |py, a| initialise(py, a, &["value"], &a.values[1..])),
    def("value=", detail),
];

const EXIT: &[Def] = &[
    def("__init__(self, *)", |py, a| {
        initialise(
            py,
            a,
            &["code"],
            &[if a.values.len() > 2 {
                py.tuple(&a.values[1..])
            } else {
                a.optional(1).unwrap_or(py.none)
            }],
        )
    }),
    def("code=", detail),
];

const NAME: &[Def] =
    &[def("__init__(self, *, name)", |py, a| initialise(py, a, &[], &[])), def("name=", detail)];

const ATTRIBUTE: &[Def] = &[
    def("__init__(self, *, name, obj)", |py, a| initialise(py, a, &[], &[])),
    def("name=", detail),
    def("obj=", detail),
];

const IMPORT: &[Def] = &[
    def("__init__(self, *, name, path, name_from)", |py, a| initialise(py, a, &[], &[])),
    def("msg=", detail),
    def("name=", detail),
    def("path=", detail),
    def("name_from=", detail),
];

const KEY: &[Def] = &[def("__str__(self)", |py, a| match this(a).args.get()[..] {
    [key] => Ok(py.repr(key)?.boxed()),
    _ => message(py, this(a)),
})];

fn class_for(code: i32) -> &'static TypeDef {
    use std::io::ErrorKind::*;
    match std::io::Error::from_raw_os_error(code).kind() {
        NotFound => &FileNotFoundError,
        AlreadyExists => &FileExistsError,
        PermissionDenied => &PermissionError,
        IsADirectory => &IsADirectoryError,
        NotADirectory => &NotADirectoryError,
        BrokenPipe => &BrokenPipeError,
        ConnectionAborted => &ConnectionAbortedError,
        ConnectionRefused => &ConnectionRefusedError,
        ConnectionReset => &ConnectionResetError,
        Interrupted => &InterruptedError,
        TimedOut => &TimeoutError,
        WouldBlock => &BlockingIOError,
        _ => &OSError,
    }
}

const OS: &[Def] = &[
    def("__new__(cls, *, **)", |py, a| {
        let code = a
            .optional(2)
            .and(a.optional(1))
            .and_then(Value::as_int)
            .filter(|_| a[0] == py.class(&OSError).boxed());
        Ok(py.adopt(create(
            py,
            code.map_or(a.this(), |code| py.class(class_for(code as i32))),
            &a.values[1..],
        )))
    }),
    def("__init__(self, *)", |py, a| {
        let has_parts = (3..=6).contains(&a.values.len());
        initialise(
            py,
            a,
            if has_parts {
                &["errno", "strerror", "filename", "winerror", "filename2"]
            } else {
                &[]
            },
            &a.values[1..],
        )?;
        if has_parts && a.given(py, 3).is_some() {
            this(a).args.set(py.vm, Frozen::from_slice(py.vm, &a.values[1..3]));
        }
        Ok(py.none)
    }),
    def("__str__(self)", |py, a| {
        let [code, reason, path, other] =
            ["errno", "strerror", "filename", "filename2"].map(|name| this(a).detail(py, name));
        if path == py.none && (code == py.none || reason == py.none) {
            return message(py, this(a));
        }
        let after = |separator: &str, path: Value| {
            if path == py.none {
                Ok(String::new())
            } else {
                Ok(separator.to_owned() + &py.show(path)?)
            }
        };
        Ok(py.str(&format!(
            "[Errno {}] {}{}{}",
            py.text_of(code)?.lossy(),
            py.text_of(reason)?.lossy(),
            after(": ", path)?,
            after(" -> ", other)?
        )))
    }),
    def("errno=", detail),
    def("strerror=", detail),
    def("filename=", detail),
    def("filename2=", detail),
];

const SYNTAX: &[Def] = &[
    def("__init__(self, *)", |py, a| {
        initialise(py, a, &["msg"], &a.values[1..])?;
        let place = if a.values.len() == 3 { py.items_of(a[2])? } else { py.nothing };
        initialise(
            py,
            a,
            &["filename", "lineno", "offset", "text", "end_lineno", "end_offset"],
            &place,
        )
    }),
    def("__str__(self)", |py, a| {
        let [text, path, line] = ["msg", "filename", "lineno"].map(|name| this(a).detail(py, name));
        let file = path
            .downcast::<Str>()
            .map(|path| path.lossy().rsplit('/').next().unwrap_or_default().to_owned());
        let place: Vec<_> =
            file.into_iter().chain(line.as_int().map(|line| format!("line {line}"))).collect();
        let text = py.text_of(text)?;
        Ok(if place.is_empty() {
            text.boxed()
        } else {
            py.str(&format!("{} ({})", text.lossy(), place.join(", ")))
        })
    }),
    def("msg=", detail),
    def("filename=", detail),
    def("lineno=", detail),
    def("offset=", detail),
    def("text=", detail),
    def("end_lineno=", detail),
    def("end_offset=", detail),
    def("print_file_and_line=", detail),
];

const UNICODE: &[Def] = &[
    def("__init__(self, encoding, object, start, end, reason)", |py, a| {
        initialise(py, a, &["encoding", "object", "start", "end", "reason"], &a.values[1..])
    }),
    def("__str__(self)", |py, a| {
        let [encoding, object, start, end, reason] =
            ["encoding", "object", "start", "end", "reason"].map(|name| this(a).detail(py, name));
        let (first, last, is_text) =
            (py.to_index(start)?, py.to_index(end)? - 1, py.view::<Str>(object).is_some());
        let what = match py.get_item(object, start).ok().filter(|_| first == last) {
            Some(item) if let Some(text) = item.downcast::<Str>() => format!(
                "character '{}' in position {first}",
                super::unicode::escape(super::unicode::decode(text.bytes()).0)
            ),
            Some(byte) => format!("byte {:#04x} in position {first}", py.to_index(byte)?),
            None => format!(
                "{} in position {first}-{last}",
                if is_text { "characters" } else { "bytes" }
            ),
        };
        Ok(py.str(&format!(
            "'{}' codec can't {} {what}: {}",
            py.text_of(encoding)?.lossy(),
            if is_text { "encode" } else { "decode" },
            py.text_of(reason)?.lossy()
        )))
    }),
    def("encoding=", detail),
    def("object=", detail),
    def("start=", detail),
    def("end=", detail),
    def("reason=", detail),
];
