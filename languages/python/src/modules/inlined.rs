//! The uses of native modules that inner loops make, in flow code so that the JIT sees them.

use super::deque::Deque;
use super::math::curves::evaluate;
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
        _ => None,
    }
}

#[flow]
#[inline(always)]
pub fn length(container: Value) -> Option<usize> {
    container.downcast::<Deque>().map(|deque| deque.used.get())
}

#[flow]
#[inline(always)]
pub fn item(_vm: &Vm, container: Value, index: i64) -> Option<Value> {
    let deque = container.downcast::<Deque>()?;
    Some(deque.item(position(index, deque.used.get())?))
}
