//! The uses of native modules that inner loops make, in flow code so that the JIT sees them.

use super::array::object::TypedArray;
use super::deque::Deque;
use super::math::curves::evaluate;
use super::random::Twister;
use crate::interpreter::operators::as_real;
use crate::objects::sequences::position;
use crate::prelude::*;

/// Nothing if the call is for the built-in's native.
#[flow]
#[inline(always)]
pub fn call(
    vm: &Vm,
    space: Gc<Space>,
    intrinsic: Intrinsic,
    count: usize,
    a: Value,
    b: Value,
) -> Option<Value> {
    let whole = |float: f64| (float.abs() < 9e18).then(|| Value::from_int(vm, float as i64));
    match intrinsic {
        Intrinsic::OfFloat(curve) if count == 1 => {
            let result = evaluate(curve, as_real(a)?);
            result.is_finite().then(|| Value::from_float(result))
        }
        Intrinsic::Floor | Intrinsic::Ceil if count == 1 && a.as_int().is_some() => Some(a),
        Intrinsic::Floor if count == 1 => whole(a.as_float()?.floor()),
        Intrinsic::Ceil if count == 1 => whole(a.as_float()?.ceil()),
        Intrinsic::Fabs if count == 1 => Some(Value::from_float(as_real(a)?.abs())),
        Intrinsic::DequeAppend | Intrinsic::DequeAppendLeft if count == 2 => {
            let is_left = matches!(intrinsic, Intrinsic::DequeAppendLeft);
            space.plain(a).downcast::<Deque>()?.push(vm, is_left, b);
            Some(space.none)
        }
        Intrinsic::DequePop | Intrinsic::DequePopLeft if count == 1 => {
            let is_left = matches!(intrinsic, Intrinsic::DequePopLeft);
            space.plain(a).downcast::<Deque>()?.pull(vm, is_left)
        }
        Intrinsic::Random if count == 1 => {
            Some(Value::from_float(space.plain(a).downcast::<Twister>()?.fraction(vm)))
        }
        Intrinsic::RandomBelow if count == 2 => {
            let limit = b.as_int().filter(|limit| *limit > 0)?;
            Some(Value::from_int(vm, space.plain(a).downcast::<Twister>()?.below(vm, limit)?))
        }
        Intrinsic::RandomBits if count == 2 => {
            let bits = b.as_int().filter(|bits| (*bits as u64) < 64)? as u32;
            Some(Value::from_int(vm, space.plain(a).downcast::<Twister>()?.few_bits(vm, bits)))
        }
        _ => None,
    }
}

#[flow]
#[inline(always)]
pub fn length(container: Value) -> Option<usize> {
    match container.downcast::<Deque>() {
        Some(deque) => Some(deque.used.get()),
        None => container.downcast::<TypedArray>().map(|array| array.used.get()),
    }
}

#[flow]
#[inline(always)]
pub fn item(vm: &Vm, container: Value, index: i64) -> Option<Value> {
    if let Some(array) = container.downcast::<TypedArray>() {
        return array.quick_item(vm, index);
    }
    let deque = container.downcast::<Deque>()?;
    Some(deque.item(position(index, deque.used.get())?))
}

#[flow]
#[inline(always)]
pub fn set_item(vm: &Vm, container: Value, key: Value, value: Value) -> Option<()> {
    let array = container.downcast::<TypedArray>()?;
    array.quickly_put(vm, position(key.as_int()?, array.used.get())?, value)
}
