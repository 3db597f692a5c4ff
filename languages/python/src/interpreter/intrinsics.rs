//! The common uses of the most common built-ins. Any other use goes to the built-in's native.

use super::calls::{call_found, special_of};
use super::errors;
use super::generators::Generator;
use super::items::find_key;
use super::iteration::{Enumerate, ZipPair, is_lazy, iterate, next_item};
use super::operators::{as_real, asked_length, compare_numbers, plain_length};
use crate::bytecode::Comparison;
use crate::objects::callables::Super;
use crate::objects::dict::Probe;
use crate::objects::instance::Shape;
use crate::objects::sequences::{Range, Slice, position};
use crate::objects::set::Set;
use crate::prelude::*;
use crate::space::Special;

/// The classes in a longer tuple are not tested one by one in a trace.
const MAX_ALTERNATIVES: usize = 8;

/// Calls it with the first `count` of three arguments.
#[flow]
#[inline(always)]
pub fn call_builtin(
    vm: &Vm,
    cx: Cx,
    builtin: Gc<Builtin>,
    count: usize,
    a: Value,
    b: Value,
    c: Value,
) -> Outcome {
    if builtin.intrinsic == Intrinsic::Native {
        call_natively(vm, cx, a, b, c, builtin, count)
    } else {
        call_intrinsic(vm, cx, a, b, c, builtin, count)
    }
}

#[flow]
#[inline(never)]
fn call_intrinsic(
    vm: &Vm,
    cx: Cx,
    a: Value,
    b: Value,
    c: Value,
    builtin: Gc<Builtin>,
    count: usize,
) -> Outcome {
    inline(vm, cx, builtin, count, a, b, c)
        .unwrap_or_else(|| call_natively(vm, cx, a, b, c, builtin, count))
}

/// The values come first, to be passed in registers: copying two at once from the stack stalls the processor.
#[native]
#[inline(never)]
fn call_natively(
    vm: &Vm,
    cx: Cx,
    a: Value,
    b: Value,
    c: Value,
    builtin: Gc<Builtin>,
    count: usize,
) -> Outcome {
    Py::new(vm, &cx).apply_builtin(builtin, &[a, b, c][..count], None)
}

#[flow]
#[inline(always)]
fn inline(
    vm: &Vm,
    cx: Cx,
    builtin: Gc<Builtin>,
    count: usize,
    a: Value,
    b: Value,
    c: Value,
) -> Option<Outcome> {
    let space = cx.code.space;
    let int = |int: i64| Value::from_int(vm, int);
    let is_exact = || builtin.owner.is_some_and(|owner| Value::from_object(owner) == a);
    Some(Ok(match builtin.intrinsic {
        Intrinsic::Len if count == 1 => match plain_length(a) {
            Some(length) => int(length as i64),
            None => match asked_length(vm, cx, a) {
                Ok(length) => int(length? as i64),
                Err(raised) => return Some(Err(raised)),
            },
        },
        Intrinsic::Append if count == 2 => {
            space.plain(a).downcast::<List>()?.append(vm, b);
            space.none
        }
        Intrinsic::Pop if count == 1 => space.plain(a).downcast::<List>()?.pop_last(vm)?,
        Intrinsic::IsInstance if count == 2 => space.truth_value(is_instance(space, a, b)?),
        Intrinsic::IsOfClass => space.truth_value(is_one_of(space, space.type_of(a), b)?),
        Intrinsic::ExceptionMatches => {
            let (class, wanted) = (space.type_of(a), promote(b.downcast::<Type>()?));
            space.truth_value(wanted.is_exception.then(|| class.extends(wanted))?)
        }
        Intrinsic::Abs if count == 1 => match a.as_float() {
            Some(float) => Value::from_float(float.abs()),
            None => int(a.as_int()?.checked_abs()?),
        },
        Intrinsic::Min if count == 2 => {
            if compare_numbers(Comparison::Less, b, a)? {
                b
            } else {
                a
            }
        }
        Intrinsic::Max if count == 2 => {
            if compare_numbers(Comparison::Greater, b, a)? {
                b
            } else {
                a
            }
        }
        Intrinsic::Ord if count == 1 => {
            int(a.downcast::<Str>().filter(|text| text.size == 1)?.byte(0) as i64)
        }
        Intrinsic::Chr if count == 1 => {
            Value::from_object(space.characters.get(a.as_int()? as usize).copied()?)
        }
        Intrinsic::Sqrt if count == 1 => {
            Value::from_float(as_real(a).filter(|real| *real >= 0.0)?.sqrt())
        }
        Intrinsic::DictGet
        | Intrinsic::DictGetItem
        | Intrinsic::DictSetItem
        | Intrinsic::DictContains
            if count >= 2 =>
        {
            return on_dict(vm, cx, builtin.intrinsic, count, a, b, c);
        }
        Intrinsic::TupleGetItem if count == 2 => {
            let items = space.plain(a).downcast::<Tuple>()?.items;
            items[position(b.as_int()?, items.len())?]
        }
        Intrinsic::Slice => Value::from_object(vm.alloc(Slice {
            base: Obj { base: Object::NEW, shape: space.shapes.slice },
            start: a,
            stop: b,
            step: c,
        })),
        Intrinsic::SetAdd if count == 2 => {
            return Some(a.downcast::<Set>()?.add_member(vm, cx, b).map(|_| space.none));
        }
        Intrinsic::Iter if count == 1 => return Some(iterate(vm, cx, a)),
        Intrinsic::Next
            if count == 2
                && a.downcast::<Generator>().is_none_or(|generator| generator.is_iterable) =>
        {
            return Some(next_item(vm, cx, a).map(|item| item.unwrap_or(b)));
        }
        Intrinsic::Advance if count == 1 && builtin.owner == Some(space.type_of(a)) => {
            let item = next_item(vm, cx, a);
            return Some(
                item.and_then(|item| item.ok_or_else(|| stop_iteration(vm, cx, space.none))),
            );
        }
        Intrinsic::IsLazy => space.truth_value(is_lazy(a)),
        Intrinsic::Next if count == 1 => return Some(next_or_stop(vm, cx, a)),
        Intrinsic::Range
            if count >= 2
                && is_exact()
                && b.as_int().is_some()
                && (count == 2 || c.as_int().is_some()) =>
        {
            let (start, stop) = if count == 2 { (int(0), b) } else { (b, c) };
            Value::from_object(vm.alloc(Range {
                base: Obj { base: Object::NEW, shape: space.shapes.range },
                start,
                stop,
                step: int(1),
            }))
        }
        Intrinsic::Int if count == 2 && is_exact() => match b.as_float() {
            Some(float) => int((float.abs() < 9e18).then_some(float as i64)?),
            None => int(space.small_int(b)?),
        },
        Intrinsic::Float if count == 2 && is_exact() => Value::from_float(as_real(b)?),
        Intrinsic::TypeOf if count == 2 && is_exact() => Value::from_object(space.type_of(b)),
        Intrinsic::Super if count == 3 && is_exact() => {
            make_super(vm, space, promote(b.downcast::<Type>()?), c)?
        }
        Intrinsic::Enumerate if count == 2 && is_exact() => {
            return Some(enumerate(vm, cx, b, int(0)));
        }
        Intrinsic::Zip if count == 3 && is_exact() => return Some(zip(vm, cx, b, c)),
        _ => crate::modules::inlined::call(vm, space, builtin.intrinsic, count, a, b)?,
    }))
}

#[flow]
#[inline(always)]
fn on_dict(
    vm: &Vm,
    cx: Cx,
    intrinsic: Intrinsic,
    count: usize,
    this: Value,
    key: Value,
    third: Value,
) -> Option<Outcome> {
    let space = cx.code.space;
    if intrinsic != Intrinsic::DictGet && (count == 3) != (intrinsic == Intrinsic::DictSetItem) {
        return None;
    }
    let dict = space.plain(this).downcast::<Dict>()?;
    let found = match find_key(vm, cx, dict, key) {
        Ok(found) => found,
        Err(raised) => return Some(Err(raised)),
    };
    Some(Ok(match (intrinsic, found) {
        (Intrinsic::DictSetItem, _) => {
            dict.store(vm, found, key, third);
            space.none
        }
        (Intrinsic::DictContains, _) => space.truth_value(matches!(found, Probe::At(_))),
        (_, Probe::At(position)) => dict.value_at(position),
        (Intrinsic::DictGet, _) => {
            if count == 3 {
                third
            } else {
                space.none
            }
        }
        _ => return Some(missing_key(vm, cx, this, key)),
    }))
}

#[flow]
pub fn missing_key(vm: &Vm, cx: Cx, dict: Value, key: Value) -> Outcome {
    match special_of(vm, cx, dict, Special::Missing) {
        Some(method) => call_found(vm, cx, method, 2, dict, key, key),
        None => Err(errors::key_error(vm, cx, key)),
    }
}

#[flow]
fn next_or_stop(vm: &Vm, cx: Cx, iterator: Value) -> Outcome {
    let step = match iterator.downcast::<Generator>() {
        Some(generator) if generator.is_iterable => generator.resume(vm, cx, cx.code.space.none)?,
        _ => return super::iteration::next_by_method(vm, cx, iterator),
    };
    match step {
        super::generators::Step::Yielded(item) => Ok(item),
        super::generators::Step::Returned(value) => Err(stop_iteration(vm, cx, value)),
    }
}

#[native]
pub fn stop_iteration(vm: &Vm, cx: Cx, value: Value) -> Raised {
    let (py, class) = (Py::new(vm, &cx), &crate::types::exceptions::StopIteration);
    if value == py.none {
        py.exception(class, &[])
    } else {
        py.exception(class, &[value]).with_detail(py, "value", value)
    }
}

/// Nothing if a metaclass or the object itself may have a say.
#[flow]
#[inline(always)]
pub fn is_instance(space: Gc<Space>, value: Value, classes: Value) -> Option<bool> {
    let own = space.type_of(value);
    match classes.downcast::<Tuple>() {
        Some(tuple) if tuple.items.len() <= MAX_ALTERNATIVES => {
            is_any_of(space, own, tuple.items, promote(tuple.items.len()))
        }
        _ => is_one_of(space, own, classes),
    }
}

#[flow]
fn is_any_of(
    space: Gc<Space>,
    own: Gc<Type>,
    classes: Frozen<Value>,
    count: usize,
) -> Option<bool> {
    for index in 0..count {
        if is_one_of(space, own, classes[index])? {
            return Some(true);
        }
    }
    Some(false)
}

#[flow]
#[inline(always)]
fn is_one_of(space: Gc<Space>, own: Gc<Type>, class: Value) -> Option<bool> {
    let class = promote(class.downcast::<Type>()?);
    if class == own {
        return Some(true);
    }
    let has_plain_metaclass = space.type_of(Value::from_object(class)).dict.is_none();
    (has_plain_metaclass && !own.may_pretend.get()).then(|| own.extends(class))
}

#[flow]
#[inline(always)]
fn make_super(vm: &Vm, space: Gc<Space>, start: Gc<Type>, receiver: Value) -> Option<Value> {
    let within = space.type_of(receiver);
    (within.extends(start) && !receiver.is::<Type>()).then(|| {
        let shape =
            within.supers.lookup(vm, start, 0, |start| super_shape(vm, space, start, within));
        Value::from_object(vm.alloc(Super { base: Obj { base: Object::NEW, shape }, receiver }))
    })
}

#[native]
#[elidable]
fn super_shape(vm: &Allocator, space: Gc<Space>, start: Gc<Type>, within: Gc<Type>) -> Gc<Shape> {
    let class =
        space.tables.classes.borrow()[&crate::types::descriptors::SUPER.address()].class.get();
    Shape::new(vm, class, Frozen::from_slice(vm, &[start.boxed(), within.boxed()]), None)
}

#[flow]
pub fn enumerate(vm: &Vm, cx: Cx, iterable: Value, start: Value) -> Outcome {
    let (inner, shape) = (iterate(vm, cx, iterable)?, cx.code.space.shapes.enumerate);
    Ok(Value::from_object(vm.alloc(Enumerate {
        base: Obj { base: Object::NEW, shape },
        inner,
        number: Field::new(start),
    })))
}

#[flow]
pub fn zip(vm: &Vm, cx: Cx, first: Value, second: Value) -> Outcome {
    let (first, second, shape) =
        (iterate(vm, cx, first)?, iterate(vm, cx, second)?, cx.code.space.shapes.zip);
    Ok(Value::from_object(vm.alloc(ZipPair {
        base: Obj { base: Object::NEW, shape },
        first,
        second,
    })))
}
