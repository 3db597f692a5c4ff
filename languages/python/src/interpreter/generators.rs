//! Generators and coroutines. One moves its live registers into its object at a `yield`.

use super::calls::check_depth;
use super::iteration::next_item;
use super::{errors, run};
use crate::bytecode::Code;
use crate::prelude::*;
use crate::types::exceptions;

#[flow]
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Suspended,
    /// It is in a `yield from` or an `await`.
    Delegating,
    Running,
    Finished,
}

#[flow]
#[derive(Clone, Copy)]
pub enum Step {
    Yielded(Value),
    Returned(Value),
}

#[class]
pub struct Generator {
    pub base: Obj,
    pub code: Gc<Code>,
    pub function: Gc<Function>,
    saved: Array<Value>,
    /// Where it goes on, and where it does if an exception is thrown in. Both are 0 until it starts.
    pc: Field<u32>,
    throw_pc: Field<u32>,
    pub state: Field<State>,
    /// It is no coroutine, and not asynchronous.
    pub is_iterable: bool,
    /// What it delegates to. It is `None` unless it is `Delegating`.
    pub delegate: Field<Value>,
    /// The generator at the end of its chain of delegates, when it last looked.
    leaf: Field<Option<Gc<Generator>>>,
    /// While it runs, the generator at the start of the chain that was resumed for that.
    driver: Field<Option<Gc<Generator>>>,
    /// How many generators delegated to one another down to this one.
    nesting: Field<u32>,
    /// The exception in whose handler it has yielded.
    pub handling: Field<Option<Gc<Exception>>>,
}

#[flow]
impl Generator {
    #[inline(always)]
    pub fn create(
        vm: &Vm,
        cx: Cx,
        code: Gc<Code>,
        function: Gc<Function>,
        registers: Registers<Value>,
    ) -> Value {
        let (space, shape) = (code.space, code.frame.generator_shape.unwrap());
        let saved = Array::new(vm, code.frame.registers, space.unbound);
        registers.save(vm, saved, code.notes[0].live as usize);
        registers.release(vm);
        let generator = vm.alloc(Generator {
            base: Obj { base: Object::NEW, shape },
            code,
            function,
            saved,
            pc: Field::new(0),
            throw_pc: Field::new(0),
            state: Field::new(State::Suspended),
            is_iterable: shape == space.shapes.generator,
            delegate: Field::new(space.none),
            leaf: Field::new(None),
            driver: Field::new(None),
            nesting: Field::new(0),
            handling: Field::new(None),
        });
        if code.frame.has_cleanup {
            finalise_later(vm, cx, generator);
        }
        Value::from_object(generator)
    }

    /// Called at the op `pc`, to go on at `target`.
    #[inline(always)]
    pub fn suspend(
        &self,
        vm: &Vm,
        code: Gc<Code>,
        target: usize,
        pc: usize,
        registers: &mut Registers<Value>,
    ) {
        // It must not refer to itself, or a trace could not do without it.
        registers[code.frame.generator] = code.space.none;
        registers.save(vm, self.saved, code.notes[pc].live as usize);
        self.pc.set(vm, target as u32);
        self.throw_pc.set(vm, pc as u32 + 1);
        if self.state.get() == State::Running {
            self.state.set(vm, State::Suspended);
        }
    }

    /// Runs its own code from `pc`, where that finds `sent`.
    #[inline(always)]
    fn enter(&self, vm: &Vm, cx: Cx, pc: u32, sent: Value) -> Result<Step, Raised> {
        check_depth(vm, cx)?;
        let (code, pc) = (promote(self.code), promote(pc) as usize);
        let mut registers = Registers::restored(
            vm,
            code.frame.registers,
            code.space.unbound,
            self.saved,
            code.notes[pc].live as usize,
        );
        registers[code.frame.generator] = Value::from_object(self.gc());
        registers[code.frame.generator + 1] = sent;
        self.state.set(vm, State::Running);
        let outcome = run(vm, code, pc, cx.depth() + 1, registers);
        let has_ended = self.state.get() == State::Running;
        if has_ended {
            self.state.set(vm, State::Finished);
        }
        match outcome {
            Ok(value) => Ok(if has_ended { Step::Returned(value) } else { Step::Yielded(value) }),
            Err(raised) => Err(escaped(vm, cx, self.gc(), raised)),
        }
    }

    /// An iterator's `send`.
    #[inline(always)]
    pub fn resume(&self, vm: &Vm, cx: Cx, sent: Value) -> Result<Step, Raised> {
        let own = self.gc();
        // Going straight to the leaf saves a `yield from` chain from costing its depth at each step.
        let runner = match self.state.get() {
            State::Suspended => own,
            State::Delegating => {
                match self.leaf.get().filter(|leaf| leaf.state.get() == State::Suspended) {
                    Some(leaf) => leaf,
                    None => return resume_chain(vm, cx, own, sent),
                }
            }
            _ => return resume_chain(vm, cx, own, sent),
        };
        if runner != own {
            runner.driver.set(vm, Some(own));
        }
        let step = runner.enter(vm, cx, runner.pc.get(), sent);
        if runner != own {
            runner.driver.set(vm, None);
        }
        match step {
            Ok(Step::Yielded(_)) => step,
            _ if runner == own => step,
            Ok(Step::Returned(value)) => finish_leaf(vm, cx, own, runner, Ok(value)),
            Err(raised) => finish_leaf(vm, cx, own, runner, Err(raised)),
        }
    }

    /// Takes the first step of a `yield from`.
    #[inline(never)]
    pub fn delegate_to(&self, vm: &Vm, cx: Cx, iterator: Value) -> Result<Step, Raised> {
        let none = cx.code.space.none;
        let step = match iterator.downcast::<Generator>() {
            Some(inner)
                if self.handling.get().is_none()
                    && self.nesting.get() < cx.code.space.recursion_limit.get() =>
            {
                inner.nesting.set(vm, self.nesting.get() + 1);
                inner.resume(vm, cx, none)
            }
            Some(_) if self.handling.get().is_none() => Err(errors::too_deep(vm, cx)),
            _ => step_delegate(vm, cx, self.gc(), iterator, Ok(none)),
        };
        match step {
            Ok(Step::Yielded(_)) => {
                self.delegate.set(vm, iterator);
                self.state.set(vm, State::Delegating);
            }
            // The handler that this goes to must find the exception that it was suspended with.
            Err(_) if let Some(own) = self.handling.get() => {
                cx.code.space.handling.set(vm, Value::from_object(own));
                self.handling.set(vm, None);
            }
            _ => {}
        }
        step
    }

    #[inline(never)]
    fn enter_with(&self, vm: &Vm, cx: Cx, input: Outcome) -> Result<Step, Raised> {
        match input {
            Ok(sent) => self.enter(vm, cx, self.pc.get(), sent),
            Err(raised) => self.enter(vm, cx, self.throw_pc.get(), Value::from_object(raised)),
        }
    }
}

#[flow]
#[inline(always)]
pub fn awaitable(vm: &Vm, cx: Cx, value: Value) -> Outcome {
    let is_ready = value.downcast::<Generator>().is_some_and(|generator| {
        generator.base.shape == cx.code.space.shapes.coroutine
            && generator.state.get() != State::Delegating
    });
    if is_ready { Ok(value) } else { other_awaitable(vm, cx, value) }
}

#[native]
fn other_awaitable(vm: &Vm, cx: Cx, value: Value) -> Outcome {
    crate::types::generators::to_await(Py::new(vm, &cx), value)
}

#[native]
fn finalise_later(vm: &Vm, cx: Cx, generator: Gc<Generator>) {
    Py::new(vm, &cx).finalise_later(generator);
}

/// What becomes of an exception that ends a generator.
#[native]
fn escaped(vm: &Vm, cx: Cx, generator: Gc<Generator>, raised: Raised) -> Raised {
    let py = Py::new(vm, &cx);
    let is_async = generator.kind(py) == "async generator";
    let stop = match raised {
        _ if raised.is_a(py, &exceptions::StopIteration) => "StopIteration",
        _ if is_async && raised.is_a(py, &exceptions::StopAsyncIteration) => "StopAsyncIteration",
        _ => return raised,
    };
    error!(py, RuntimeError, "{} raised {stop}", generator.kind(py)).caused_by(py, raised)
}

/// Sends to or throws into what `outer` delegates to.
#[native]
fn step_delegate(
    vm: &Vm,
    cx: Cx,
    outer: Gc<Generator>,
    iterator: Value,
    input: Outcome,
) -> Result<Step, Raised> {
    let py = nested!(Py::new(vm, &cx), "");
    let handling = py.handling.get();
    outer.handling.get().inspect(|own| py.handling.set(vm, own.boxed()));
    let by_call = |outcome: Outcome| {
        outcome
            .map(Step::Yielded)
            .or_else(|raised| errors::stopped(vm, cx, raised).map(Step::Returned))
    };
    let step = match (input, iterator.downcast::<Generator>()) {
        (Ok(sent), Some(inner)) => inner.resume(vm, cx, sent),
        (Ok(sent), None) if sent != py.none => by_call(py.call_method(iterator, "send", &[sent])),
        (Ok(_), None)
            if iterator.is::<Instance>()
                || iterator.is::<crate::types::generators::Awaitable>() =>
        {
            by_call(super::iteration::next_by_method(vm, cx, iterator))
        }
        (Ok(_), None) => next_item(vm, cx, iterator)
            .map(|item| item.map_or(Step::Returned(py.none), Step::Yielded)),
        (Err(raised), inner) => {
            let exits = raised.is_a(py, &exceptions::GeneratorExit)
                && !iterator.is::<crate::types::generators::Awaitable>();
            match (
                inner,
                py.optional_attribute(iterator, py.name(if exits { "close" } else { "throw" })),
            ) {
                (Some(inner), _) if !exits => inner.throw(py, raised),
                (_, Ok(Some(close))) if exits => py.call(close, &[]).and(Err(raised)),
                (_, Ok(Some(throw))) => by_call(py.call(throw, &[raised.boxed()])),
                (_, found) => found.and(Err(raised)),
            }
        }
    };
    py.handling.set(vm, handling);
    step
}

/// `resume`, for a generator whose leaf is not known, or that can't run.
#[native]
fn resume_chain(vm: &Vm, cx: Cx, root: Gc<Generator>, sent: Value) -> Result<Step, Raised> {
    let py = Py::new(vm, &cx);
    let start =
        root.leaf.get().filter(|leaf| leaf.state.get() == State::Delegating).unwrap_or(root);
    let leaf = start.chain().last().unwrap_or(start);
    if leaf.state.get() == State::Running {
        root.check_idle(py)?;
    }
    match root.driving(vm, leaf, || leaf.advance(py, Ok(sent))) {
        step if leaf == root => step,
        Ok(Step::Returned(value)) => finish_leaf(vm, cx, root, leaf, Ok(value)),
        Err(raised) => finish_leaf(vm, cx, root, leaf, Err(raised)),
        step => {
            root.leaf.set(vm, Some(leaf));
            step
        }
    }
}

/// Hands the result of `leaf` up the chain from `root`, until one yields or `root` ends.
#[native]
fn finish_leaf(
    vm: &Vm,
    cx: Cx,
    root: Gc<Generator>,
    mut leaf: Gc<Generator>,
    mut result: Outcome,
) -> Result<Step, Raised> {
    root.leaf.set(vm, None);
    loop {
        let outer = root.chain().find(|each| each.delegate.get() == leaf.boxed());
        let Some(outer) = outer else { return result.map(Step::Returned) };
        result = match root.driving(vm, outer, || outer.end_delegation(vm, cx, result)) {
            step if outer == root => return step,
            Ok(Step::Returned(value)) => Ok(value),
            Err(raised) => Err(raised),
            step => {
                root.leaf.set(vm, Some(outer));
                return step;
            }
        };
        leaf = outer;
    }
}

impl Generator {
    pub fn kind(&self, py: Py) -> &'static str {
        match py.type_of(self.gc().boxed()).built_in.name {
            "async_generator" => "async generator",
            name => name,
        }
    }

    pub fn has_started(&self) -> bool {
        self.pc.get() != 0 || self.state.get() != State::Suspended
    }

    /// Itself, and the generators that it delegates to and that can be run without going through it.
    fn chain(&self) -> impl Iterator<Item = Gc<Generator>> + use<> {
        std::iter::successors(Some(self.gc()), |each| {
            each.delegate
                .get()
                .downcast()
                .filter(|_| each.state.get() == State::Delegating && each.handling.get().is_none())
        })
    }

    fn driving<T>(&self, vm: &Vm, runner: Gc<Generator>, work: impl FnOnce() -> T) -> T {
        let is_idle = runner.state.get() != State::Running;
        is_idle.then(|| runner.driver.set(vm, Some(self.gc())));
        let result = work();
        is_idle.then(|| runner.driver.set(vm, None));
        result
    }

    /// One that delegates is not marked while its leaf runs for it.
    pub fn is_running(&self) -> bool {
        let driver = self
            .chain()
            .last()
            .filter(|leaf| leaf.state.get() == State::Running)
            .and_then(|leaf| leaf.driver.get());
        self.state.get() == State::Running
            || driver.is_some_and(|driver| driver.chain().any(|each| each == self.gc()))
    }

    fn check_idle(&self, py: Py) -> Raises<()> {
        if self.is_running() {
            raise!(py, ValueError, "{} already executing", self.kind(py));
        }
        Ok(())
    }

    fn end_delegation(&self, vm: &Vm, cx: Cx, result: Outcome) -> Result<Step, Raised> {
        self.delegate.set(vm, cx.code.space.none);
        self.leaf.set(vm, None);
        self.enter_with(vm, cx, result)
    }

    /// Sends it a value or throws an exception into it, in whatever state it is.
    fn advance(&self, py: Py, input: Outcome) -> Result<Step, Raised> {
        let chained =
            |raised: Raised| self.handling.get().map_or(raised, |own| raised.follow(py, own));
        match self.state.get() {
            State::Running => self.check_idle(py).and(input).map(Step::Returned),
            State::Finished if self.kind(py) == "coroutine" => {
                raise!(py, RuntimeError, "cannot reuse already awaited coroutine")
            }
            State::Finished => input.map(|_| Step::Returned(py.none)),
            State::Suspended if input.is_err() && !self.has_started() => {
                self.state.set(py.vm, State::Finished);
                input.map(Step::Returned)
            }
            State::Suspended => self.enter_with(py.vm, *py.cx, input.map_err(chained)),
            State::Delegating => {
                self.state.set(py.vm, State::Running);
                let step = step_delegate(py.vm, *py.cx, self.gc(), self.delegate.get(), input);
                self.state.set(py.vm, State::Delegating);
                match step {
                    Ok(Step::Yielded(_)) => step,
                    Ok(Step::Returned(value)) => self.end_delegation(py.vm, *py.cx, Ok(value)),
                    Err(raised) => self.end_delegation(
                        py.vm,
                        *py.cx,
                        Err(if input == Err(raised) { chained(raised) } else { raised }),
                    ),
                }
            }
        }
    }

    pub fn throw(&self, py: Py, raised: Raised) -> Result<Step, Raised> {
        self.check_idle(py)?;
        self.leaf.set(py.vm, None);
        self.advance(py, Err(raised))
    }
}
