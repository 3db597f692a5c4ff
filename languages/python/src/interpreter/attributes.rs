//! Attribute access through inline caches. What they don't cover is in `protocols::attributes`.

use super::calls::call_few;
use crate::bytecode::{LoadCache, StoreCache};
use crate::objects::callables::{Binding, Member, Property, Super, Wrapper};
use crate::objects::dict::{Global, Module};
use crate::objects::instance::Shape;
use crate::prelude::*;
use crate::space::Special;

/// What reading an attribute does, for all objects of one shape.
#[flow]
#[derive(Clone, Copy)]
pub enum Found {
    Slot(usize),
    /// A function to bind to the object.
    Method(Value),
    /// A variable of a class or a module.
    Shared(Gc<Global>),
    /// A function to call with the object.
    Getter(Value),
    Constant(Value),
    /// A function to bind to this class.
    ClassMethod(Value, Gc<Type>),
    /// A function to bind to the receiver of a `super`.
    Inherited(Value),
    /// It is in the dictionary in this slot, if it is there at all.
    InDictionary(usize),
    General,
}

/// What setting an attribute does.
#[flow]
#[derive(Clone, Copy)]
pub enum Store {
    Slot(usize),
    /// It goes in the last slot of this shape.
    Added(Gc<Shape>),
    Setter(Value),
    Shared(Gc<Global>),
    General,
}

#[flow]
#[inline(always)]
fn found(vm: &Vm, cx: Cx, shape: Gc<Shape>, name: Gc<Name>, cache: LoadCache) -> Found {
    let code = cx.code;
    cache.lookup(vm, shape, name.version.get(), |shape| resolve_load(vm, code.space, shape, name))
}

#[flow]
#[inline(always)]
pub fn load_attribute(vm: &Vm, cx: Cx, object: Value, name: Gc<Name>, cache: LoadCache) -> Outcome {
    if let Some(instance) = object.downcast::<Instance>()
        && let Found::Slot(slot) = found(vm, cx, instance.shape.get(), name, cache)
    {
        return Ok(instance.load(slot));
    }
    load_other(vm, cx, object, name, cache)
}

#[flow]
#[inline(never)]
fn load_other(vm: &Vm, cx: Cx, object: Value, name: Gc<Name>, cache: LoadCache) -> Outcome {
    let (function, receiver) = load_unbound(
        vm,
        cx,
        object,
        name,
        found(vm, cx, cx.code.space.shape_of(object), name, cache),
    )?;
    Ok(receiver.map_or(function, |receiver| cx.code.space.bind(vm, function, receiver)))
}

/// The attribute; or a function and its first argument, which saves making a bound method.
#[flow]
#[inline(always)]
pub fn load_method(
    vm: &Vm,
    cx: Cx,
    object: Value,
    name: Gc<Name>,
    cache: LoadCache,
) -> Result<(Value, Option<Value>), Raised> {
    match found(vm, cx, cx.code.space.shape_of(object), name, cache) {
        Found::Method(function) => Ok((function, Some(object))),
        _ => load_other_method(vm, cx, object, name, cache),
    }
}

#[flow]
#[inline(never)]
fn load_other_method(
    vm: &Vm,
    cx: Cx,
    object: Value,
    name: Gc<Name>,
    cache: LoadCache,
) -> Result<(Value, Option<Value>), Raised> {
    load_unbound(vm, cx, object, name, found(vm, cx, cx.code.space.shape_of(object), name, cache))
}

#[flow]
#[inline(always)]
fn load_unbound(
    vm: &Vm,
    cx: Cx,
    object: Value,
    name: Gc<Name>,
    found: Found,
) -> Result<(Value, Option<Value>), Raised> {
    let value = match found {
        Found::Slot(slot) => object.downcast::<Instance>().map(|instance| instance.load(slot)),
        Found::Method(function) => return Ok((function, Some(object))),
        Found::Shared(cell) => cell.read(),
        Found::Getter(getter) => Some(call_few(vm, cx, getter, 1, object, object, object)?),
        Found::Constant(value) => Some(value),
        Found::ClassMethod(function, class) => {
            return Ok((function, Some(Value::from_object(class))));
        }
        Found::Inherited(function) => {
            return Ok((function, object.downcast::<Super>().map(|object| object.receiver)));
        }
        Found::InDictionary(slot) => object
            .downcast::<Instance>()
            .and_then(|instance| in_dictionary(vm, instance.load(slot), name)),
        Found::General => None,
    };
    match value {
        Some(value) => Ok((value, None)),
        None => Ok((load_generally(vm, cx, object, name)?, None)),
    }
}

#[flow]
impl Space {
    #[inline(always)]
    pub fn bind(&self, vm: &Allocator, function: Value, receiver: Value) -> Value {
        let shape = if function.is::<Builtin>() { self.shapes.builtin } else { self.shapes.method };
        Value::from_object(vm.alloc(Method {
            base: Obj { base: Object::NEW, shape },
            function,
            receiver,
        }))
    }
}

#[flow]
#[inline(always)]
pub fn store_attribute(
    vm: &Vm,
    cx: Cx,
    object: Value,
    name: Gc<Name>,
    cache: StoreCache,
    value: Value,
) -> Result<(), Raised> {
    if let Some(instance) = object.downcast::<Instance>() {
        let store = way_to_store(vm, cx, instance.shape.get(), name, cache);
        if let Store::Slot(slot) = store {
            instance.store(vm, slot, value);
            return Ok(());
        } else if let Store::Added(shape) = store {
            instance.grow(vm, cx.code.space, shape, value);
            return Ok(());
        }
    }
    store_other(vm, cx, object, name, cache, value)
}

#[flow]
#[inline(always)]
fn way_to_store(vm: &Vm, cx: Cx, shape: Gc<Shape>, name: Gc<Name>, cache: StoreCache) -> Store {
    let code = cx.code;
    cache.lookup(vm, shape, name.version.get(), |shape| resolve_store(vm, code.space, shape, name))
}

#[flow]
#[inline(never)]
fn store_other(
    vm: &Vm,
    cx: Cx,
    object: Value,
    name: Gc<Name>,
    cache: StoreCache,
    value: Value,
) -> Result<(), Raised> {
    match way_to_store(vm, cx, cx.code.space.shape_of(object), name, cache) {
        Store::Setter(setter) => _ = call_few(vm, cx, setter, 2, object, value, value)?,
        // A number is never a descriptor.
        Store::Shared(cell)
            if value.as_int().is_some()
                && cell.read().is_some_and(|old| old.as_int().is_some())
                && cell.update(vm, value) => {}
        _ => store_generally(vm, cx, object, name, value)?,
    }
    Ok(())
}

#[native]
fn in_dictionary(vm: &Allocator, dict: Value, name: Gc<Name>) -> Option<Value> {
    dict.downcast::<Dict>()?.get_text(vm, name.text)
}

#[native]
fn load_generally(vm: &Vm, cx: Cx, object: Value, name: Gc<Name>) -> Outcome {
    Py::new(vm, &cx).attribute(object, name)
}

#[native]
fn store_generally(
    vm: &Vm,
    cx: Cx,
    object: Value,
    name: Gc<Name>,
    value: Value,
) -> Result<(), Raised> {
    Py::new(vm, &cx).change_attribute(object, name, Some(value))
}

impl Space {
    fn class_has(&self, vm: &Allocator, value: Value, special: Special) -> bool {
        self.type_of(value).lookup(vm, self.gc(), self.special(special)).is_some()
    }

    pub fn is_data_descriptor(&self, vm: &Allocator, value: Value) -> bool {
        !value.is::<Function>()
            && (self.class_has(vm, value, Special::Set)
                || self.class_has(vm, value, Special::Delete))
    }

    pub fn is_descriptor(&self, vm: &Allocator, value: Value) -> bool {
        self.class_has(vm, value, Special::Get) || self.is_data_descriptor(vm, value)
    }
}

/// What an attribute of `class` gives if it is no data descriptor. `bound` is for a function.
fn of_class(
    vm: &Allocator,
    space: Gc<Space>,
    class: Gc<Type>,
    cell: Gc<Global>,
    bound: fn(Value) -> Found,
) -> Option<Found> {
    let value = cell.read()?;
    Some(
        match (
            value.downcast::<Builtin>().map(|builtin| builtin.binding),
            value.downcast::<Wrapper>(),
        ) {
            (Some(Binding::Instance), _) => bound(value),
            (Some(Binding::Class), _) => Found::ClassMethod(value, class),
            (_, Some(wrapper)) if wrapper.binds_class => {
                Found::ClassMethod(wrapper.function.get(), class)
            }
            (_, Some(wrapper)) => Found::Constant(wrapper.function.get()),
            _ if let Some(function) = value.downcast::<Function>() => {
                if function.binds() {
                    bound(value)
                } else {
                    Found::Constant(value)
                }
            }
            _ if space.is_descriptor(vm, value) => Found::General,
            _ => Found::Shared(cell),
        },
    )
}

/// This is elidable only under the version of `name`.
#[native]
#[elidable]
fn resolve_load(vm: &Allocator, space: Gc<Space>, shape: Gc<Shape>, name: Gc<Name>) -> Found {
    let resolve = || {
        let class =
            shape.class.get().filter(|class| !class.overrides(vm, space, Special::GetAttribute))?;
        let cell = class.find(vm, space, name, 0);
        let inherited = cell.and_then(|cell| cell.read());
        if let Some(start) = shape.keys.first().and_then(|key| key.downcast::<Type>()) {
            let within = shape.keys.last()?.downcast::<Type>()?;
            let cell = within
                .cell_after(vm, space, start, name)
                .filter(|_| name.text.bytes() != b"__class__")?;
            return of_class(vm, space, within, cell, Found::Inherited);
        } else if let Some(descriptor) =
            inherited.filter(|&value| space.is_data_descriptor(vm, value))
        {
            let has_fallback = class.lookup(vm, space, space.special(Special::GetAttr)).is_some();
            return match descriptor.downcast::<Property>() {
                _ if descriptor.is::<Member>() => shape.slot_of(descriptor).map(Found::Slot),
                _ if has_fallback => None,
                Some(property) => Some(property.parts.get(0))
                    .filter(|&getter| getter != space.none)
                    .map(Found::Getter),
                None => descriptor.is::<Builtin>().then_some(Found::Getter(descriptor)),
            };
        } else if let Some(sole) = shape.sole.get() {
            return match sole.downcast::<Type>() {
                Some(own) => {
                    of_class(vm, space, own, own.find(vm, space, name, 0)?, Found::Constant)
                }
                None => {
                    sole.downcast::<Module>()?.dict.bound_cell(vm, name.text).map(Found::Shared)
                }
            };
        } else if let Some(slot) = shape.slot_of(name.boxed()) {
            return Some(Found::Slot(slot));
        } else if let Some(slot) = shape.slot_of(space.none) {
            return Some(Found::InDictionary(slot));
        }
        of_class(vm, space, class, cell.filter(|_| !class.built_in.has_own_dict())?, Found::Method)
    };
    resolve().unwrap_or(Found::General)
}

#[native]
#[elidable]
fn resolve_store(vm: &Allocator, space: Gc<Space>, shape: Gc<Shape>, name: Gc<Name>) -> Store {
    let resolve = || {
        let class =
            shape.class.get().filter(|class| !class.overrides(vm, space, Special::SetAttr))?;
        let key = match class
            .lookup(vm, space, name)
            .filter(|&value| space.is_data_descriptor(vm, value))
        {
            Some(member)
                if member
                    .downcast::<Member>()
                    .is_some_and(|member| class.extends(member.owner)) =>
            {
                member
            }
            Some(descriptor) => {
                let setter = descriptor.downcast::<Property>()?.parts.get(1);
                return (setter != space.none).then_some(Store::Setter(setter));
            }
            None if let Some(sole) = shape.sole.get() => {
                let dict = sole
                    .downcast::<Module>()
                    .map(|module| module.dict)
                    .or_else(|| sole.downcast::<Type>()?.dict)?;
                return dict.bound_cell(vm, name.text).map(Store::Shared);
            }
            None if class.instances_have_dict
                && shape.slot_of(space.none).is_none()
                && !class.built_in.has_own_dict() =>
            {
                name.boxed()
            }
            None => return None,
        };
        shape.slot_of(key).map(Store::Slot).or_else(|| shape.with_key(vm, key).map(Store::Added))
    };
    resolve().unwrap_or(Store::General)
}
