//! The methods of generators, coroutines and asynchronous generators.

use super::code::no_live_frames;
use super::exceptions::{GeneratorExit, StopAsyncIteration};
use crate::interpreter::generators::{Generator, State, Step};
use crate::interpreter::intrinsics::stop_iteration;
use crate::prelude::*;

/// What an asynchronous generator yields, as opposed to what its `await`s pass on.
#[class]
pub struct AsyncItem {
    pub base: Obj,
    pub value: Value,
}

/// One step of an asynchronous generator; or what `__await__` or `anext` makes of something.
#[class]
pub struct Awaitable {
    base: Obj,
    subject: Value,
    /// What it starts with: a value to send or an exception to throw. For `anext`, the default.
    input: Value,
    state: Field<State>,
    #[native]
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Send,
    Throw,
    Close,
    /// It only passes everything on.
    Wrap,
    NextOrDefault,
}

pub fn awaitable(py: Py, subject: Value, purpose: Purpose, input: Value) -> Outcome {
    let class = match purpose {
        Purpose::Send | Purpose::NextOrDefault => &ASYNC_SEND,
        Purpose::Throw | Purpose::Close => &ASYNC_THROW,
        Purpose::Wrap => &COROUTINE_WRAPPER,
    };
    Ok(py
        .vm
        .alloc(Awaitable {
            base: py.base(class),
            subject,
            input,
            state: Field::new(State::Suspended),
            purpose,
        })
        .boxed())
}

fn result_of(py: Py, step: Raises<Step>) -> Outcome {
    match step? {
        Step::Yielded(value) => Ok(value),
        Step::Returned(value) => Err(stop_iteration(py.vm, *py.cx, value)),
    }
}

impl Generator {
    fn take(&self, py: Py, input: Outcome) -> Raises<Step> {
        match input {
            Ok(sent) if sent != py.none && !self.has_started() => raise!(
                py,
                TypeError,
                "can't send non-None value to a just-started {}",
                self.kind(py)
            ),
            Ok(sent) => self.resume(py.vm, *py.cx, sent),
            Err(raised) => self.throw(py, raised),
        }
    }

    pub fn close(&self, py: Py) -> Outcome {
        if self.state.get() == State::Finished {
            return Ok(py.none);
        }
        match self.throw(py, py.exception(&GeneratorExit, &[])) {
            Ok(Step::Yielded(_)) => {
                raise!(py, RuntimeError, "{} ignored GeneratorExit", self.kind(py))
            }
            Ok(Step::Returned(value)) => Ok(value),
            Err(raised) if raised.is_a(py, &GeneratorExit) => Ok(py.none),
            Err(raised) => Err(raised),
        }
    }
}

/// The exception that the arguments of `throw` stand for.
fn thrown(py: Py, a: &Args) -> Raises<Raised> {
    if !a[1].is::<Exception>() && !a[1].downcast::<Type>().is_some_and(|class| class.is_exception) {
        raise!(
            py,
            TypeError,
            "exceptions must be classes or instances deriving from BaseException, not {}",
            py.type_name(a[1])
        );
    }
    let value = match a.given(py, 2) {
        Some(value) if !value.is::<Exception>() => py.call(a[1], &[value])?,
        value => value.unwrap_or(a[1]),
    };
    let raised = py.to_exception(value, "exceptions")?;
    a.given(py, 3)
        .map(|traceback| py.set_attr(raised.boxed(), "__traceback__", traceback))
        .transpose()?;
    Ok(raised)
}

impl Awaitable {
    fn take(&self, py: Py, input: Outcome) -> Outcome {
        let pass_on = |input: Outcome| match input {
            Ok(sent) if sent == py.none && !self.subject.is::<Generator>() => {
                py.call_method(self.subject, "__next__", &[])
            }
            Ok(sent) => py.call_method(self.subject, "send", &[sent]),
            Err(raised) => py.call_method(self.subject, "throw", &[raised.boxed()]),
        };
        match (self.purpose, self.subject.downcast::<Generator>()) {
            (Purpose::NextOrDefault, _) => pass_on(input).map_err(|raised| {
                if raised.is_a(py, &StopAsyncIteration) {
                    stop_iteration(py.vm, *py.cx, self.input)
                } else {
                    raised
                }
            }),
            (Purpose::Wrap, _) | (_, None) => pass_on(input),
            (_, Some(generator)) => self.step(py, generator, input),
        }
    }

    fn step(&self, py: Py, generator: Gc<Generator>, mut input: Outcome) -> Outcome {
        let (closes, methods) = (
            self.purpose == Purpose::Close,
            if self.purpose == Purpose::Send { "__anext__()/asend()" } else { "aclose()/athrow()" },
        );
        match self.state.get() {
            State::Finished => raise!(py, RuntimeError, "cannot reuse already awaited {methods}"),
            State::Suspended
                if matches!(generator.state.get(), State::Delegating | State::Running) =>
            {
                raise!(py, RuntimeError, "asynchronous generator is already running")
            }
            State::Suspended
                if generator.state.get() == State::Finished && self.purpose != Purpose::Send =>
            {
                return Err(stop_iteration(py.vm, *py.cx, py.none));
            }
            State::Suspended if input == Ok(py.none) => {
                input = self
                    .input
                    .downcast()
                    .filter(|_| self.purpose != Purpose::Send)
                    .map_or(Ok(self.input), Err)
            }
            _ => {}
        }
        let step = generator.take(py, input);
        let is_waiting = matches!(step, Ok(Step::Yielded(value)) if !value.is::<AsyncItem>());
        self.state.set(py.vm, if is_waiting { State::Running } else { State::Finished });
        Err(match step {
            Ok(Step::Yielded(value)) => match value.downcast::<AsyncItem>() {
                None => return Ok(value),
                Some(_) if closes => {
                    error!(py, RuntimeError, "async generator ignored GeneratorExit")
                }
                Some(item) => stop_iteration(py.vm, *py.cx, item.value),
            },
            Err(raised) if !closes || !raised.is_a(py, &GeneratorExit) => raised,
            _ if closes => stop_iteration(py.vm, *py.cx, py.none),
            _ => py.exception(&StopAsyncIteration, &[]),
        })
    }
}

const AWAITABLE: &[Def] = &[
    def("__await__(self)", |_, a| Ok(a[0])),
    def("__iter__(self)", |_, a| Ok(a[0])),
    def("__next__(self)", |py, a| a.this::<Awaitable>().take(py, Ok(py.none))),
    def("send(self, value)", |py, a| a.this::<Awaitable>().take(py, Ok(a[1]))),
    def("throw(self, class, value?, traceback?)", |py, a| {
        a.this::<Awaitable>().take(py, Err(thrown(py, a)?))
    }),
    def("close(self)", |py, a| {
        let this = a.this::<Awaitable>();
        let is_under_way = this.purpose == Purpose::Wrap || this.state.get() == State::Running;
        this.state.set(py.vm, State::Finished);
        this.subject
            .downcast::<Generator>()
            .filter(|_| is_under_way)
            .map_or(Ok(py.none), |generator| generator.close(py))
    }),
];

static ASYNC_SEND: TypeDef = TypeDef::sealed("async_generator_asend", &[AWAITABLE]);
static ASYNC_THROW: TypeDef = TypeDef::sealed("async_generator_athrow", &[AWAITABLE]);
static COROUTINE_WRAPPER: TypeDef = TypeDef::sealed("coroutine_wrapper", &[AWAITABLE]);

const NAMED: &[Def] = &[
    def("__name__", |py, a| py.get_attr(a.this::<Generator>().function.boxed(), "__name__")),
    def("__qualname__", |py, a| Ok(a.this::<Generator>().function.qualname(py).boxed())),
    def("__repr__(self)", |py, a| {
        Ok(py.str(&format!(
            "<{} object {} at {:#x}>",
            py.type_name(a[0]),
            a.this::<Generator>().function.qualname(py).lossy(),
            a[0].word()
        )))
    }),
];

const RESUMABLE: &[Def] = &[
    def("send(self, value)", |py, a| result_of(py, a.this::<Generator>().take(py, Ok(a[1])))),
    def("throw(self, class, value?, traceback?)", |py, a| {
        result_of(py, a.this::<Generator>().throw(py, thrown(py, a)?))
    }),
    def("close(self)", |py, a| a.this::<Generator>().close(py)),
];

/// The attributes that start with `gi_`, `cr_` or `ag_`.
fn inspect(py: Py, a: &Args) -> Outcome {
    let generator = a.this::<Generator>();
    let is_running = generator.is_running();
    Ok(match &a.builtin.def.name()[3..] {
        "running" => py.bool(is_running),
        "suspended" => py.bool(
            generator.has_started() && !is_running && generator.state.get() != State::Finished,
        ),
        "code" => generator.code.boxed(),
        "frame" if generator.state.get() == State::Finished => py.none,
        "frame" => no_live_frames(py, a)?,
        _ => generator.delegate.get(),
    })
}

pub static GENERATOR: TypeDef = TypeDef::sealed(
    "generator",
    &[
        NAMED,
        RESUMABLE,
        super::GENERIC,
        &[
            def("__iter__(self)", |_, a| Ok(a[0])),
            def("__next__(self)", |py, a| {
                result_of(py, a.this::<Generator>().resume(py.vm, *py.cx, py.none))
            }),
            def("gi_running", inspect),
            def("gi_suspended", inspect),
            def("gi_code", inspect),
            def("gi_frame", inspect),
            def("gi_yieldfrom", inspect),
        ],
    ],
);

pub static COROUTINE: TypeDef = TypeDef::sealed(
    "coroutine",
    &[
        NAMED,
        RESUMABLE,
        super::GENERIC,
        &[
            def("__await__(self)", |py, a| awaitable(py, a[0], Purpose::Wrap, py.none)),
            def("cr_running", inspect),
            def("cr_suspended", inspect),
            def("cr_code", inspect),
            def("cr_frame", inspect),
            def("cr_await", inspect),
        ],
    ],
);

pub static ASYNC_GENERATOR: TypeDef = TypeDef::sealed(
    "async_generator",
    &[
        NAMED,
        super::GENERIC,
        &[
            def("__aiter__(self)", |_, a| Ok(a[0])),
            def("__anext__(self)", |py, a| awaitable(py, a[0], Purpose::Send, py.none)),
            def("asend(self, value)", |py, a| awaitable(py, a[0], Purpose::Send, a[1])),
            def("athrow(self, class, value?, traceback?)", |py, a| {
                awaitable(py, a[0], Purpose::Throw, thrown(py, a)?.boxed())
            }),
            def("aclose(self)", |py, a| {
                awaitable(py, a[0], Purpose::Close, py.exception(&GeneratorExit, &[]).boxed())
            }),
            def("ag_running", inspect),
            def("ag_suspended", inspect),
            def("ag_code", inspect),
            def("ag_frame", inspect),
            def("ag_await", inspect),
        ],
    ],
);

/// The iterator that `await value` delegates to.
pub fn to_await(py: Py, value: Value) -> Outcome {
    if let Some(generator) = value.downcast::<Generator>() {
        if generator.kind(py) == "coroutine" && generator.state.get() == State::Delegating {
            raise!(py, RuntimeError, "coroutine is being awaited already");
        } else if generator.kind(py) == "coroutine"
            || generator.function.dictionary(py).named("_is_iterable_coroutine").is_some()
        {
            return Ok(value);
        }
    }
    let Some(iterator) = py.call_special(value, "__await__", &[])? else {
        raise!(py, TypeError, "'{}' object can't be awaited", py.type_name(value))
    };
    if py.special_method(iterator, crate::space::Special::Next).is_none() {
        raise!(
            py,
            TypeError,
            "{}.__await__() must return an iterator, not {}",
            py.type_name(value),
            py.type_name(iterator)
        );
    }
    Ok(iterator)
}
