//! The interpreter's slow paths for variables, and the errors that it raises by itself.

use crate::bytecode::Register;
use crate::prelude::*;
use crate::types::exceptions;

#[native]
#[cold]
pub fn interruption(vm: &Vm, cx: Cx) -> Raised {
    vm.take_interrupt();
    Py::new(vm, &cx).exception(&exceptions::KeyboardInterrupt, &[])
}

/// Why a call can't be made: it is too deep, or an interrupt is waiting.
#[native]
#[cold]
pub fn refused_call(vm: &Vm, cx: Cx) -> Raised {
    if cx.depth() < cx.code.space.recursion_limit.get() {
        return interruption(vm, cx);
    }
    too_deep(vm, cx)
}

#[native]
#[cold]
pub fn too_deep(vm: &Vm, cx: Cx) -> Raised {
    error!(Py::new(vm, &cx), RecursionError, "maximum recursion depth exceeded")
}

/// Some built-ins are loaded on first use.
#[native]
#[cold]
pub fn missing_global(vm: &Vm, cx: Cx, name: Value) -> Outcome {
    let py = Py::new(vm, &cx);
    let text = py.text_of(name)?;
    if let Some(value) = crate::modules::import::resolve_lazy(py, cx.code.globals, text)? {
        return Ok(value);
    } else if py.builtins_for(cx.code.globals) == py.builtins
        && let Some(value) = crate::modules::builtins::load_late(py, &text.lossy())?
    {
        return Ok(value);
    }
    Err(undefined_name(py, text))
}

pub fn undefined_name(py: Py, name: Gc<Str>) -> Raised {
    error!(py, NameError, "name '{}' is not defined", name.lossy()).with_detail(
        py,
        "name",
        name.boxed(),
    )
}

#[native]
pub fn bind_global(vm: &Vm, cx: Cx, name: Value, value: Value) -> Result<(), Raised> {
    cx.code.globals.set_item(Py::new(vm, &cx), name, value)
}

#[native]
#[cold]
pub fn unbound_variable(vm: &Vm, cx: Cx, register: Register, name: Gc<Str>) -> Raised {
    let (py, frame, text) = (Py::new(vm, &cx), cx.code.frame, name.lossy());
    if (frame.first_free..frame.first_free + frame.free).contains(&usize::from(register)) {
        error!(py, NameError, "cannot access free variable '{text}' where it is not associated with a value in enclosing scope")
            .with_detail(py, "name", name.boxed())
    } else {
        error!(
            py,
            UnboundLocalError,
            "cannot access local variable '{text}' where it is not associated with a value"
        )
    }
}

/// For a special method of `object` whose `result` breaks the `rule`.
#[native]
#[cold]
pub fn wrong_result(vm: &Vm, cx: Cx, object: Value, rule: &'static str, result: Value) -> Raised {
    let py = Py::new(vm, &cx);
    error!(py, TypeError, "{}.{rule}, not {}", py.type_name(object), py.type_name(result))
}

/// A `TypeError` whose message has the class of `value` in place of `{}`.
#[native]
#[cold]
pub fn wrong_type(vm: &Vm, cx: Cx, message: &'static str, value: Value) -> Raised {
    let py = Py::new(vm, &cx);
    error!(py, TypeError, "{}", message.replacen("{}", &py.type_name(value), 1))
}

#[native]
#[cold]
pub fn runtime_error(vm: &Vm, cx: Cx, message: &'static str) -> Raised {
    error!(Py::new(vm, &cx), RuntimeError, "{message}")
}

#[native]
pub fn key_error(vm: &Vm, cx: Cx, key: Value) -> Raised {
    Py::new(vm, &cx).exception(&exceptions::KeyError, &[key])
}

/// The value of a `StopIteration`. Any other exception goes on.
#[native]
pub fn stopped(vm: &Vm, cx: Cx, raised: Raised) -> Outcome {
    let py = Py::new(vm, &cx);
    if raised.is_a(py, &exceptions::StopIteration) {
        Ok(raised.detail(py, "value"))
    } else {
        Err(raised)
    }
}
