//! Finds the slot for a send.

use crate::bytecode::{Code, Site};
use crate::library::shape::Shape;
use crate::objects::{ASSIGNABLE, METHOD, Obj, PARENT};
use crate::primitives::Primitive;
use crate::space::{Space, Symbol};
use std::collections::HashSet;
use tracewright::prelude::*;

/// What a send does. It comes with the object that holds the slot, unless that is the receiver.
#[flow]
#[derive(Clone, Copy)]
pub enum Target {
    Load(Option<Gc<Obj>>, usize),
    Store(Option<Gc<Obj>>, usize),
    Parent(Value),
    AssignParent(Option<Gc<Obj>>, Gc<Symbol>),
    Call(Option<Gc<Obj>>, Gc<Code>),
    Primitive(Primitive),
    Missing,
    Ambiguous,
}

/// Where a lookup starts in a shape.
#[flow]
#[derive(Clone, Copy)]
pub enum Start {
    Own,
    Parents,
    Parent(Gc<Symbol>),
}

fn own_slot(holder: Option<Gc<Obj>>, shape: Gc<Shape>, selector: Gc<Symbol>) -> Option<Target> {
    if let Some(slot) = shape.up_to(Value::from_object(selector)) {
        return Some(match slot.last.constant.downcast::<Code>() {
            Some(code) if slot.last.kind == METHOD => {
                code.as_primitive().map_or(Target::Call(holder, code), Target::Primitive)
            }
            _ if slot.last.is_stored => Target::Load(holder, slot.stored - 1),
            _ => Target::Parent(slot.last.constant),
        });
    }
    let name = selector.assigns?;
    let slot =
        shape.up_to(Value::from_object(name)).filter(|slot| slot.last.kind & ASSIGNABLE != 0)?;
    Some(if slot.last.is_stored {
        Target::Store(holder, slot.stored - 1)
    } else {
        Target::AssignParent(holder, name)
    })
}

fn parents(shape: Gc<Shape>, named: Option<Gc<Symbol>>) -> impl Iterator<Item = Gc<Obj>> {
    let is_wanted = move |slot: &Gc<Shape>| {
        slot.last.kind & PARENT != 0
            && named.is_none_or(|name| slot.last.name == Value::from_object(name))
    };
    shape.parts().filter(is_wanted).filter_map(|slot| slot.last.constant.downcast())
}

fn inherited(vm: &Allocator, mut pending: Vec<Gc<Obj>>, selector: Gc<Symbol>) -> Option<Target> {
    let (mut seen, mut found) = (HashSet::new(), None);
    while let Some(object) = pending.pop() {
        if seen.insert(Value::from_object(object).word()) {
            object.is_inherited.set(vm, true);
            match own_slot(Some(object), object.shape.get(), selector) {
                Some(_) if found.is_some() => return Some(Target::Ambiguous),
                Some(target) => found = Some(target),
                None => pending.extend(parents(object.shape.get(), None)),
            }
        }
    }
    found
}

/// This reads the shapes of ancestors, so it is elidable only under the version in [`cached_lookup`].
#[native]
#[elidable]
fn lookup(
    vm: &Allocator,
    space: Gc<Space>,
    shape: Gc<Shape>,
    start: Start,
    selector: Gc<Symbol>,
) -> Target {
    if selector.is_primitive() {
        return Target::Primitive(selector.primitive);
    }
    let (own, named) = match start {
        Start::Own => (own_slot(None, shape, selector), None),
        Start::Parents => (None, None),
        Start::Parent(name) if parents(shape, Some(name)).next().is_none() => {
            return Target::Missing;
        }
        Start::Parent(name) => (None, Some(name)),
    };
    let behind = |object: Gc<Obj>| match start {
        // A resend from one of these must not come back to it.
        Start::Parents | Start::Parent(_) if object.shape.get() == shape => None,
        _ => inherited(vm, vec![object], selector),
    };
    own.or_else(|| inherited(vm, parents(shape, named).collect(), selector))
        .or_else(|| behind(space.common))
        .or_else(|| behind(space.universe))
        .unwrap_or(Target::Missing)
}

#[flow]
#[inline(always)]
pub fn cached_lookup(
    vm: &Vm,
    space: Gc<Space>,
    site: Gc<Site>,
    object: Value,
    start: Start,
) -> Target {
    let selector = site.selector;
    // This changes whenever the result of looking `selector` up in some shape does.
    let version = space.epoch.changes.get() + selector.version.changes.get();
    site.cache.lookup(vm, space.shape_of(object), version, |shape| {
        lookup(vm, space, shape, start, selector)
    })
}
