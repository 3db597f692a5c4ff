//! The iterators that share one source among several readers.

use super::{iterator, natural};
use crate::bytecode::Comparison;
use crate::interpreter::errors::runtime_error;
use crate::interpreter::iteration::{Stage, Turn, next_item};
use crate::interpreter::operators::test;
use crate::interpreter::stages::through;
use crate::objects::instance::Shape;
use crate::prelude::*;
use crate::types::iterators::ITERATOR;

#[class]
pub struct GroupBy {
    base: Stage,
    source: Value,
    function: Value,
    group_shape: Gc<Shape>,
    /// The key of the last group. Like the next two, it may be `unbound`.
    target: Field<Value>,
    /// What was read and not yet given to anyone, and its key.
    item: Field<Value>,
    key: Field<Value>,
    /// The number of the only group that may read on.
    current: Field<u64>,
}

#[flow]
impl GroupBy {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (space, target, key) = (cx.code.space, self.target.get(), self.key.get());
        let number = self.current.get() + 1;
        self.current.set(vm, number);
        if space.unbound == key || space.unbound != target && is_same(vm, cx, target, key)? {
            return Ok(if self.read(vm, cx)? { Turn::Again } else { Turn::End });
        }
        self.target.set(vm, key);
        let group = vm.alloc(Group {
            base: Stage { base: Obj { base: Object::NEW, shape: self.group_shape } },
            parent: self.gc(),
            key,
            number,
        });
        Ok(Turn::Item(space.pair_of(vm, key, Value::from_object(group))))
    }

    /// Says whether there was another item.
    #[inline(always)]
    fn read(&self, vm: &Vm, cx: Cx) -> Result<bool, Raised> {
        let Some(item) = next_item(vm, cx, self.source)? else { return Ok(false) };
        self.key.set(vm, through(vm, cx, self.function, item)?);
        self.item.set(vm, item);
        Ok(true)
    }
}

#[flow]
#[inline(always)]
fn is_same(vm: &Vm, cx: Cx, a: Value, b: Value) -> Result<bool, Raised> {
    Ok(a == b || test(vm, cx, Comparison::Equal, (a, b))?)
}

#[class]
pub struct Group {
    base: Stage,
    parent: Gc<GroupBy>,
    key: Value,
    number: u64,
}

#[flow]
impl Group {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (unbound, parent) = (cx.code.space.unbound, self.parent);
        if parent.current.get() != self.number
            || unbound == parent.item.get() && !parent.read(vm, cx)?
        {
            return Ok(Turn::End);
        }
        // The comparison may itself read on.
        let item = parent.item.get();
        if !is_same(vm, cx, self.key, parent.key.get())? {
            return Ok(Turn::End);
        }
        parent.item.set(vm, unbound);
        parent.key.set(vm, unbound);
        Ok(Turn::Item(item))
    }
}

static GROUP: TypeDef = TypeDef::sealed("itertools._grouper", &[ITERATOR]);

pub static GROUP_BY: TypeDef = iterator!("groupby", "iterable!, key=", |py, a| {
    let (source, function) = (py.iterate(a[1])?, py.or_none(a.optional(2)));
    let [target, item, key] = [py.unbound; 3].map(Field::new);
    let (base, group_shape, current) =
        (Stage::of(py, &GROUP_BY), py.class(&GROUP).instances, Field::new(0));
    Ok(py
        .vm
        .alloc(GroupBy { base, source, function, group_shape, target, item, key, current })
        .boxed())
});

/// The readers of a `tee` walk one list of these. What all have passed is garbage.
#[class]
pub struct Link {
    base: Object,
    item: Value,
    later: Field<Option<Gc<Link>>>,
    /// The source is being asked for the next item.
    is_waiting: Field<bool>,
}

#[flow]
impl Link {
    #[inline(always)]
    fn of(vm: &Allocator, item: Value) -> Gc<Link> {
        vm.alloc(Link {
            base: Object::NEW,
            item,
            later: Field::new(None),
            is_waiting: Field::new(false),
        })
    }
}

#[class]
pub struct Tee {
    base: Stage,
    source: Value,
    /// That of the item that it gave last.
    link: Field<Gc<Link>>,
}

#[flow]
impl Tee {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let link = self.link.get();
        let later = match link.later.get() {
            Some(later) => later,
            None if link.is_waiting.get() => {
                return Err(runtime_error(vm, cx, "cannot re-enter the tee iterator"));
            }
            None => {
                link.is_waiting.set(vm, true);
                let next = next_item(vm, cx, self.source);
                link.is_waiting.set(vm, false);
                let Some(item) = next? else { return Ok(Turn::End) };
                let later = Link::of(vm, item);
                link.later.set(vm, Some(later));
                later
            }
        };
        self.link.set(vm, later);
        Ok(Turn::Item(later.item))
    }
}

/// A reader of `iterator`, or another from the same place if that is one.
fn reader(py: Py, iterator: Value) -> Value {
    let (source, link) = match iterator.downcast::<Tee>() {
        Some(tee) => (tee.source, tee.link.get()),
        None => (iterator, Link::of(py.vm, py.none)),
    };
    py.vm.alloc(Tee { base: Stage::of(py, &TEE), source, link: Field::new(link) }).boxed()
}

static TEE: TypeDef = TypeDef::sealed(
    "itertools._tee",
    &[
        ITERATOR,
        &[
            def("__new__(cls, iterable)", |py, a| Ok(reader(py, py.iterate(a[1])?))),
            def("__copy__(self)", |py, a| Ok(reader(py, a[0]))),
        ],
    ],
);

pub const FUNCTIONS: &[Def] = &[def("tee(iterable, n?)", |py, a| {
    let count = a.optional(1).map_or(Ok(2), |count| natural(py, count, "n cannot be negative"))?;
    let first = if count == 0 { py.none } else { reader(py, py.iterate(a[0])?) };
    let readers = Frozen::from_fn(py.vm, py.affordable(count, 48)?, first, |_| reader(py, first));
    Ok(py.tuple_of(py.vm, readers))
})];
