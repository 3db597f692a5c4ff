//! Calls. Those that need no dictionary of keywords are in flow code, so a trace has none of their cost.

use super::generators::Generator;
use super::intrinsics::call_builtin;
use super::operators::plain_length;
use super::{errors, operand, run};
use crate::bytecode::{Code, Keywords, Operands};
use crate::modules::operator::Getter;
use crate::objects::callables::Binding;
use crate::prelude::*;
use crate::space::Special;
use crate::types::{class::TYPE, object::OBJECT};

/// In a plan, a parameter that no keyword is for.
const NOT_NAMED: u16 = u16::MAX;

/// What calling a class comes to.
#[flow]
#[derive(Clone, Copy)]
pub enum Recipe {
    /// A new instance, and then this `__init__`.
    Initialise(Gc<Function>),
    /// A built-in `__new__`, and maybe a built-in `__init__`.
    BuiltIn(Gc<Builtin>, Option<Gc<Builtin>>),
    General,
}

#[flow]
#[inline(always)]
pub fn check_depth(vm: &Vm, cx: Cx) -> Result<(), Raised> {
    if cx.depth() >= cx.code.space.recursion_limit.get() || vm.is_interrupted() {
        return Err(errors::refused_call(vm, cx));
    }
    Ok(())
}

/// Registers for a call of `function`, with its closure in place.
#[flow]
#[inline(always)]
fn new_frame(vm: &Vm, code: Gc<Code>, function: Gc<Function>) -> Registers<Value> {
    let mut registers = Registers::new(vm, code.frame.registers, code.space.unbound);
    for index in 0..code.frame.free {
        registers[code.frame.first_free + index] = function.closure[index];
    }
    registers
}

#[flow]
#[inline(always)]
fn start(
    vm: &Vm,
    cx: Cx,
    code: Gc<Code>,
    function: Gc<Function>,
    registers: Registers<Value>,
) -> Outcome {
    if code.frame.generator_shape.is_some() {
        return Ok(Generator::create(vm, cx, code, function, registers));
    }
    check_depth(vm, cx)?;
    run(vm, code, 0, cx.depth() + 1, registers)
}

#[flow]
#[inline(always)]
fn copy_arguments(
    arguments: Operands,
    from: &Registers<Value>,
    shift: usize,
    to: &mut Registers<Value>,
) {
    for index in 0..arguments.len() {
        to[shift + index] = operand(from, arguments[index]);
    }
}

/// A call without keywords. `first` goes before the arguments.
#[flow]
#[inline(always)]
pub fn call_plainly(
    vm: &Vm,
    cx: Cx,
    callee: Value,
    first: Option<Value>,
    arguments: Operands,
    registers: &Registers<Value>,
) -> Outcome {
    let shift = first.is_some() as usize;
    if let Some(function) = callee.downcast::<Function>() {
        let code = promote(function.code);
        if code.frame.plain_arity == shift + arguments.len() {
            check_depth(vm, cx)?;
            let mut frame = new_frame(vm, code, function);
            if let Some(first) = first {
                frame[0] = first;
            }
            copy_arguments(arguments, registers, shift, &mut frame);
            return run(vm, code, 0, cx.depth() + 1, frame);
        } else if code.frame.generator_arity == shift + arguments.len() {
            return Ok(start_generator(vm, cx, function, first, arguments, registers));
        }
    } else if let Some(builtin) = callee.downcast::<Builtin>()
        && shift + arguments.len() <= 3
    {
        let nth = |index: usize| match first {
            Some(first) if index == 0 => first,
            _ if index - shift < arguments.len() => operand(registers, arguments[index - shift]),
            _ => callee,
        };
        let builtin = promote(builtin);
        if builtin.intrinsic == Intrinsic::Len
            && shift + arguments.len() == 1
            && let Some(length) = plain_length(nth(0))
        {
            return Ok(Value::from_int(vm, length as i64));
        }
        return call_builtin(vm, cx, builtin, shift + arguments.len(), nth(0), nth(1), nth(2));
    }
    call_operands(vm, cx, callee, first, arguments, None, registers)
}

#[flow]
#[inline(never)]
fn start_generator(
    vm: &Vm,
    cx: Cx,
    function: Gc<Function>,
    first: Option<Value>,
    arguments: Operands,
    registers: &Registers<Value>,
) -> Value {
    let code = promote(function.code);
    let mut frame = new_frame(vm, code, function);
    if let Some(first) = first {
        frame[0] = first;
    }
    copy_arguments(arguments, registers, first.is_some() as usize, &mut frame);
    Generator::create(vm, cx, code, function, frame)
}

#[flow]
#[inline(never)]
pub fn call_operands(
    vm: &Vm,
    cx: Cx,
    callee: Value,
    first: Option<Value>,
    arguments: Operands,
    keywords: Option<Gc<Keywords>>,
    registers: &Registers<Value>,
) -> Outcome {
    call_any(vm, cx, callee, first, arguments.len(), keywords, |index| {
        operand(registers, arguments[index])
    })
}

/// A call with the first `count` of three arguments.
#[flow]
#[inline(never)]
pub fn call_few(
    vm: &Vm,
    cx: Cx,
    callee: Value,
    count: usize,
    a: Value,
    b: Value,
    c: Value,
) -> Outcome {
    if let Some(function) = callee.downcast::<Function>() {
        let code = promote(function.code);
        if code.frame.plain_arity == count {
            return call_exactly(vm, cx, code, function, |index| of_three(index, a, b, c));
        }
    } else if let Some(builtin) = callee.downcast::<Builtin>() {
        return call_builtin(vm, cx, promote(builtin), count, a, b, c);
    }
    call_few_otherwise(vm, cx, callee, count, a, b, c)
}

#[flow]
#[inline(always)]
fn of_three(index: usize, a: Value, b: Value, c: Value) -> Value {
    if index == 0 {
        a
    } else if index == 1 {
        b
    } else {
        c
    }
}

#[flow]
#[inline(never)]
fn call_few_otherwise(
    vm: &Vm,
    cx: Cx,
    callee: Value,
    count: usize,
    a: Value,
    b: Value,
    c: Value,
) -> Outcome {
    call_any(vm, cx, callee, None, count, None, |index| of_three(index, a, b, c))
}

/// Calls code with as many arguments as its `plain_arity`.
#[flow]
#[inline(always)]
fn call_exactly(
    vm: &Vm,
    cx: Cx,
    code: Gc<Code>,
    function: Gc<Function>,
    argument: impl Fn(usize) -> Value,
) -> Outcome {
    check_depth(vm, cx)?;
    let mut frame = new_frame(vm, code, function);
    for index in 0..code.frame.plain_arity {
        frame[index] = argument(index);
    }
    run(vm, code, 0, cx.depth() + 1, frame)
}

/// Whether binding it to an instance only makes that its first argument.
#[flow]
#[inline(always)]
pub fn takes_self(method: Value) -> bool {
    method.is::<Function>()
        || method.downcast::<Builtin>().is_some_and(|builtin| builtin.binding == Binding::Instance)
}

/// Calls what the class of `receiver` has as a special method, with `count` arguments in all.
#[flow]
#[inline(always)]
pub fn call_found(
    vm: &Vm,
    cx: Cx,
    method: Value,
    count: usize,
    receiver: Value,
    a: Value,
    b: Value,
) -> Outcome {
    if takes_self(method) {
        return call_few(vm, cx, method, count, receiver, a, b);
    }
    call_few(vm, cx, bind_found(vm, cx, method, receiver)?, count - 1, a, b, b)
}

#[native]
fn bind_found(vm: &Vm, cx: Cx, method: Value, receiver: Value) -> Outcome {
    let py = Py::new(vm, &cx);
    py.bound(method, Some(receiver), py.type_of(receiver))
}

#[flow]
#[inline(always)]
pub fn special_of(vm: &Vm, cx: Cx, value: Value, special: Special) -> Option<Value> {
    let space = cx.code.space;
    space.type_of(value).lookup(vm, space, space.special(special))
}

/// The last of the `count` arguments are those that `keywords` names.
#[flow]
#[inline(always)]
pub fn call_any(
    vm: &Vm,
    cx: Cx,
    mut callee: Value,
    mut first: Option<Value>,
    count: usize,
    keywords: Option<Gc<Keywords>>,
    argument: impl Fn(usize) -> Value + Copy,
) -> Outcome {
    let (space, mut made, mut initialiser) = (cx.code.space, None, None);
    if first.is_some() {
    } else if let Some(method) = callee.downcast::<Method>() {
        (callee, first) = (method.function, Some(method.receiver));
    } else if let Some(class) = callee.downcast::<Type>() {
        let class = promote(class);
        match class
            .recipe
            .lookup(vm, 0, space.special(Special::Init).version.get(), |_| recipe(vm, space, class))
        {
            Recipe::Initialise(function) => {
                made = Some(Value::from_object(Instance::create(vm, space, class.instances)));
                (callee, first) = (Value::from_object(function), made);
            }
            Recipe::BuiltIn(new, init) if keywords.is_none() && count <= 2 => {
                (callee, first, initialiser) = (Value::from_object(new), Some(callee), init);
            }
            Recipe::BuiltIn(new, None) => (callee, first) = (Value::from_object(new), Some(callee)),
            _ => {}
        }
    } else if let Some(getter) =
        callee.downcast::<Getter>().filter(|_| count == 1 && keywords.is_none())
    {
        return getter.fetch(vm, cx, argument(0));
    } else if !callee.is::<Function>()
        && !callee.is::<Builtin>()
        && let Some(method) =
            special_of(vm, cx, callee, Special::Call).filter(|method| takes_self(*method))
    {
        (callee, first) = (method, Some(callee));
    }
    let (callee, first, shift) = (callee, first, first.is_some() as usize);
    let nth = |index: usize| match first {
        Some(first) if index == 0 => first,
        _ if index - shift < count => argument(index - shift),
        _ => callee,
    };
    let result = if let Some(function) = callee.downcast::<Function>()
        && let Some(result) =
            call_function(vm, cx, promote(function.code), function, shift + count, keywords, nth)
    {
        result?
    } else if let Some(builtin) =
        callee.downcast::<Builtin>().filter(|_| keywords.is_none() && shift + count <= 3)
    {
        let result = call_builtin(vm, cx, promote(builtin), shift + count, nth(0), nth(1), nth(2))?;
        if let Some(initialiser) = initialiser {
            call_builtin(vm, cx, initialiser, 1 + count, result, nth(1), nth(2))?;
        }
        result
    } else {
        call_generally(vm, cx, callee, Frozen::from_fn(vm, shift + count, callee, nth), keywords)?
    };
    match made {
        Some(_) if space.none != result => {
            Err(errors::wrong_type(vm, cx, "__init__() should return None, not '{}'", result))
        }
        _ => Ok(made.unwrap_or(result)),
    }
}

/// Nothing if the arguments don't fit, or if some keyword belongs in `**kwargs`.
#[flow]
#[inline(always)]
fn call_function(
    vm: &Vm,
    cx: Cx,
    code: Gc<Code>,
    function: Gc<Function>,
    count: usize,
    keywords: Option<Gc<Keywords>>,
    argument: impl Fn(usize) -> Value + Copy,
) -> Option<Outcome> {
    if code.frame.plain_arity == count && keywords.is_none() {
        return Some(call_exactly(vm, cx, code, function, argument));
    }
    let (space, positional) =
        (code.space, count - keywords.map_or(0, |keywords| keywords.names.len()));
    if positional > code.frame.positional && !code.frame.has_rest {
        return None;
    }
    let plan = match keywords {
        Some(keywords) => {
            Some(keywords.plans.lookup(vm, code, 0, |code| plan(vm, code, keywords))?)
        }
        None => None,
    };
    let mut registers = new_frame(vm, code, function);
    let given = positional.min(code.frame.positional);
    for index in 0..code.frame.parameters {
        let named = plan.map_or(NOT_NAMED, |plan| plan[index]);
        registers[index] = if named == NOT_NAMED && index < given {
            argument(index)
        } else if named == NOT_NAMED {
            function
                .defaults
                .get()
                .get(index)
                .copied()
                .filter(|default| space.unbound != *default)?
        } else if index >= given {
            argument(positional + named as usize)
        } else {
            return None;
        };
    }
    if code.frame.has_rest {
        registers[code.frame.parameters] = rest_of(vm, space, given, positional - given, argument);
    }
    if code.frame.has_keywords {
        registers[code.frame.parameters + code.frame.has_rest as usize] =
            Value::from_object(Dict::with_shape(vm, space.shapes.dict));
    }
    Some(start(vm, cx, code, function, registers))
}

#[flow]
#[inline(always)]
fn rest_of(
    vm: &Vm,
    space: Gc<Space>,
    start: usize,
    len: usize,
    argument: impl Fn(usize) -> Value,
) -> Value {
    space.tuple_of(vm, Frozen::from_fn(vm, len, space.none, |index| argument(start + index)))
}

/// Calls a function with a value for each of its parameters.
#[flow]
pub fn call_bound(vm: &Vm, cx: Cx, function: Gc<Function>, values: Array<Value>) -> Outcome {
    let mut registers = new_frame(vm, function.code, function);
    for index in 0..values.len() {
        registers[index] = values.get(index);
    }
    start(vm, cx, function.code, function, registers)
}

/// Runs a module, or a text for `exec` with its namespace.
#[flow]
pub fn run_body(vm: &Vm, cx: Cx, code: Gc<Code>, namespace: Value) -> Outcome {
    check_depth(vm, cx)?;
    let mut registers = Registers::new(vm, code.frame.registers, code.space.unbound);
    registers[0] = namespace;
    run(vm, code, 0, cx.depth() + 1, registers)
}

#[native]
#[elidable]
fn plan(vm: &Allocator, code: Gc<Code>, keywords: Gc<Keywords>) -> Option<Frozen<u16>> {
    let (description, mut plan) = (code.description, vec![NOT_NAMED; code.frame.parameters]);
    for (name, number) in keywords.names.iter().zip(0..) {
        let parameter = (description.positional_only..plan.len())
            .find(|&index| description.variables[index].equals(*name))?;
        plan[parameter] = number;
    }
    Some(Frozen::from_slice(vm, &plan))
}

/// This is elidable only under the version of `__init__`.
#[native]
#[elidable]
fn recipe(vm: &Allocator, space: Gc<Space>, class: Gc<Type>) -> Recipe {
    let find = |special| class.lookup(vm, space, space.special(special));
    let is_from = |builtin: Gc<Builtin>, def: &TypeDef| {
        builtin.owner.is_some_and(|owner| std::ptr::eq(owner.built_in, def))
    };
    let (metaclass, init) = (space.type_of(class.boxed()), find(Special::Init));
    // A change to the metaclass must find that it is asked for `__init__`.
    metaclass.lookup(vm, space, space.special(Special::Init));
    let is_plain = !metaclass.overrides(vm, space, Special::Call)
        && find(Special::Del).is_none()
        && class.abstract_methods(vm, space).is_none();
    let Some(new) =
        find(Special::New).and_then(|new| new.downcast::<Builtin>()).filter(|_| is_plain)
    else {
        return Recipe::General;
    };
    match (
        init.and_then(|init| init.downcast::<Function>()),
        init.and_then(|init| init.downcast::<Builtin>()),
    ) {
        (Some(init), _) if is_from(new, &OBJECT) && std::ptr::eq(class.built_in, &OBJECT) => {
            Recipe::Initialise(init)
        }
        (_, Some(init)) if !is_from(new, &TYPE) || class.dict.is_none() => Recipe::BuiltIn(
            new,
            Some(init).filter(|&init| !is_from(init, &OBJECT) && !is_from(init, &TYPE)),
        ),
        _ => Recipe::General,
    }
}

#[native]
fn call_generally(
    vm: &Vm,
    cx: Cx,
    callee: Value,
    arguments: Frozen<Value>,
    keywords: Option<Gc<Keywords>>,
) -> Outcome {
    let py = Py::new(vm, &cx);
    let (positional, named) =
        arguments.split_at(arguments.len() - keywords.map_or(0, |keywords| keywords.names.len()));
    let Some(keywords) = keywords else { return py.apply(callee, positional, None) };
    // A callee does not keep the dictionary, so the next call from here can use it again.
    let dict = keywords.spare.get().unwrap_or_else(|| {
        let dict = py.new_dict();
        keywords.names.iter().for_each(|&name| dict.set_text(vm, name, py.none));
        dict
    });
    keywords.spare.set(vm, None);
    named
        .iter()
        .enumerate()
        .for_each(|(position, &value)| dict.table.replace_at(vm, position, value));
    let result = py.apply(callee, positional, Some(dict));
    if dict.size() == named.len() {
        (0..named.len()).for_each(|position| dict.table.replace_at(vm, position, py.none));
        keywords.spare.set(vm, Some(dict));
    }
    result
}
