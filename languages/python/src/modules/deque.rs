//! `_collections`, which has `deque`.

use crate::bytecode::Comparison;
use crate::interpreter::errors::runtime_error;
use crate::interpreter::iteration::{ENDED, Stage, Turn};
use crate::objects::sequences::position;
use crate::prelude::*;
use crate::protocols::hashing::comparisons;
use crate::types::iterators::ITERATOR;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    Ok(py.define_classes(attributes, &[&DEQUE]))
}

const UNBOUNDED: usize = usize::MAX;
const FIRST_CAPACITY: usize = 8;

#[class]
pub struct Deque {
    base: Obj,
    pub used: Field<usize>,
    /// Where in `ring` the first item is.
    head: Field<usize>,
    /// Its length is a power of two. The unused part holds zeroes, so that it keeps nothing alive.
    ring: Field<Array<Value>>,
    limit: Field<usize>,
    /// It counts additions and removals, for iterators to notice.
    changes: Field<usize>,
}

#[flow]
impl Deque {
    #[inline(always)]
    fn place(&self, index: usize) -> usize {
        (self.head.get() + index) & (self.ring.get().len() - 1)
    }

    #[inline(always)]
    pub fn item(&self, index: usize) -> Value {
        self.ring.get().get(self.place(index))
    }

    #[inline(always)]
    fn store(&self, vm: &Vm, index: usize, item: Value) {
        self.ring.get().set(vm, self.place(index), item);
    }

    #[inline(always)]
    pub fn push(&self, vm: &Vm, is_left: bool, item: Value) {
        if self.used.get() == self.limit.get() && self.pull(vm, !is_left).is_none() {
            return;
        }
        let used = self.used.get();
        if used == self.ring.get().len() {
            self.reallocate(vm, 2 * used);
        }
        if is_left {
            self.head.set(vm, self.place(self.ring.get().len() - 1));
        }
        self.store(vm, if is_left { 0 } else { used }, item);
        self.used.set(vm, used + 1);
        self.changes.set(vm, self.changes.get() + 1);
    }

    #[inline(always)]
    pub fn pull(&self, vm: &Vm, is_left: bool) -> Option<Value> {
        let last = self.used.get().checked_sub(1)?;
        let place = self.place(if is_left { 0 } else { last });
        let item = self.ring.get().get(place);
        self.ring.get().set(vm, place, Value::from_int(vm, 0));
        if is_left {
            self.head.set(vm, self.place(1));
        }
        self.used.set(vm, last);
        self.changes.set(vm, self.changes.get() + 1);
        Some(item)
    }
}

#[native]
impl Deque {
    fn reallocate(&self, vm: &Vm, capacity: usize) {
        let ring = Array::new(vm, capacity, Value::from_int(vm, 0));
        self.copy_to(vm, ring);
        self.ring.set(vm, ring);
        self.head.set(vm, 0);
    }
}

impl Deque {
    fn new(py: Py, limit: usize) -> Gc<Deque> {
        py.vm.alloc(Deque {
            base: py.base(&DEQUE),
            used: Field::new(0),
            head: Field::new(0),
            ring: Field::new(Array::new(py.vm, FIRST_CAPACITY, py.int(0))),
            limit: Field::new(limit),
            changes: Field::new(0),
        })
    }

    fn size(&self) -> usize {
        self.used.get()
    }

    fn copy_to(&self, vm: &Vm, target: Array<Value>) {
        let (ring, head) = (self.ring.get(), self.head.get());
        let unwrapped = self.size().min(ring.len() - head);
        target.copy_from(vm, 0, ring, head..head + unwrapped);
        target.copy_from(vm, unwrapped, ring, 0..self.size() - unwrapped);
    }

    fn snapshot(&self, py: Py) -> Gc<List> {
        let items = Array::new(py.vm, self.size(), py.none);
        self.copy_to(py.vm, items);
        py.list_of(py.vm, items)
    }

    fn clear(&self, py: Py) {
        if self.size() > 0 {
            self.used.set(py.vm, 0);
            self.reallocate(py.vm, FIRST_CAPACITY);
            self.changes.set(py.vm, self.changes.get() + 1);
        }
    }

    fn append_list(&self, py: Py, list: Gc<List>) {
        let (used, count) = (self.size(), list.size());
        if used + count > self.limit.get() {
            return list.values().for_each(|item| self.push(py.vm, false, item));
        } else if used + count > self.ring.get().len() {
            self.reallocate(py.vm, (used + count).next_power_of_two());
        }
        let (ring, start, items) = (self.ring.get(), self.place(used), list.storage.get());
        let unwrapped = count.min(ring.len() - start);
        ring.copy_from(py.vm, start, items, 0..unwrapped);
        ring.copy_from(py.vm, 0, items, unwrapped..count);
        self.used.set(py.vm, used + count);
        self.changes.set(py.vm, self.changes.get() + count);
    }

    fn extend(&self, py: Py, is_left: bool, iterable: Value) -> Raises<()> {
        let is_copied = iterable.is::<Deque>() || py.plain(iterable) == self.gc().boxed();
        let other = py.view::<Deque>(iterable).filter(|_| is_copied);
        let iterable = other.map_or(iterable, |other| other.snapshot(py).boxed());
        match iterable.downcast::<List>() {
            Some(list) if !is_left => Ok(self.append_list(py, list)),
            _ => py.each(iterable, |item| Ok(self.push(py.vm, is_left, item))),
        }
    }

    fn rotate(&self, py: Py, steps: i64) {
        let right = steps.rem_euclid(self.size().max(1) as i64) as usize;
        let is_leftward = right > self.size() / 2;
        for _ in 0..if is_leftward { self.size() - right } else { right } {
            if let Some(item) = self.pull(py.vm, is_leftward) {
                self.push(py.vm, !is_leftward, item);
            }
        }
    }

    /// Moves an item, and those in between by one place.
    fn shift(&self, py: Py, from: usize, to: usize) {
        let item = self.item(from);
        (from..to).for_each(|index| self.store(py.vm, index, self.item(index + 1)));
        (to..from).rev().for_each(|index| self.store(py.vm, index + 1, self.item(index)));
        self.store(py.vm, to, item);
    }

    fn delete(&self, py: Py, index: usize) {
        let is_left = index < self.size() / 2;
        self.shift(py, index, if is_left { 0 } else { self.size() - 1 });
        self.pull(py.vm, is_left);
    }

    fn check(&self, py: Py, changes: usize) -> Raises<()> {
        if self.changes.get() != changes {
            raise!(py, RuntimeError, "deque mutated during iteration");
        }
        Ok(())
    }

    fn find(&self, py: Py, range: std::ops::Range<usize>, wanted: Value) -> Raises<Option<usize>> {
        let changes = self.changes.get();
        for index in range.start..range.end.min(self.size()) {
            let is_equal = py.equal(self.item(index), wanted)?;
            self.check(py, changes)?;
            if is_equal {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn index(&self, py: Py, key: Value) -> Raises<usize> {
        let Some(index) = py.try_integer(key)? else {
            raise!(py, TypeError, "sequence index must be integer, not '{}'", py.type_name(key));
        };
        (index.as_int().and_then(|index| position(index, self.size())))
            .ok_or_else(|| error!(py, IndexError, "deque index out of range"))
    }

    fn maximum(&self, py: Py) -> Option<Value> {
        (self.limit.get() != UNBOUNDED).then(|| py.count(self.limit.get()))
    }
}

static DEQUE: TypeDef =
    TypeDef::open("collections.deque", &[METHODS, comparisons!(compare), crate::types::GENERIC])
        .unhashable();
static FORWARD: TypeDef = TypeDef::sealed("collections._deque_iterator", &[ITERATOR]);
static BACKWARD: TypeDef = TypeDef::sealed("collections._deque_reverse_iterator", &[ITERATOR]);

fn this(a: &Args) -> Gc<Deque> {
    a.this()
}

fn pop(py: Py, a: &Args, is_left: bool) -> Outcome {
    this(a).pull(py.vm, is_left).ok_or_else(|| error!(py, IndexError, "pop from an empty deque"))
}

#[class]
pub struct DequeIterator {
    base: Stage,
    deque: Gc<Deque>,
    is_forward: bool,
    changes: usize,
    steps: Field<usize>,
}

#[flow]
impl DequeIterator {
    #[virtual_method]
    pub fn advance(&self, vm: &Vm, cx: Cx) -> Result<Turn, Raised> {
        let (deque, steps) = (self.deque, self.steps.get());
        if steps != ENDED && deque.changes.get() != self.changes {
            return Err(runtime_error(vm, cx, "deque mutated during iteration"));
        } else if steps >= deque.used.get() {
            self.steps.set(vm, ENDED);
            return Ok(Turn::End);
        }
        self.steps.set(vm, steps + 1);
        Ok(Turn::Item(deque.item(if self.is_forward {
            steps
        } else {
            deque.used.get() - 1 - steps
        })))
    }
}

fn iterator(py: Py, deque: Gc<Deque>, is_forward: bool) -> Outcome {
    let base = Stage::of(py, if is_forward { &FORWARD } else { &BACKWARD });
    let (changes, steps) = (deque.changes.get(), Field::new(0));
    Ok(py.vm.alloc(DequeIterator { base, deque, is_forward, changes, steps }).boxed())
}

fn copy(py: Py, a: &Args) -> Outcome {
    if a.original() != a[0] {
        let arguments: Vec<_> = [a.original()].into_iter().chain(this(a).maximum(py)).collect();
        return py.call(py.type_of(a.original()).boxed(), &Frozen::from_slice(py.vm, &arguments));
    }
    let copy = Deque::new(py, this(a).limit.get());
    copy.extend(py, false, a[0]).map(|()| copy.boxed())
}

/// What a subclass gave as a copy.
fn as_deque(py: Py, copy: Value) -> Raises<Gc<Deque>> {
    py.view(copy)
        .ok_or_else(|| error!(py, TypeError, "expected a deque, not {}", py.type_name(copy)))
}

fn repeat(py: Py, target: Value, count: Value) -> Outcome {
    let (deque, Some(count)) = (as_deque(py, target)?, py.try_integer(count)?) else {
        return Ok(py.not_implemented);
    };
    let (count, items) = (py.to_index(count)?.max(0) as usize, deque.snapshot(py));
    let needed = if items.size() == 0 { 0 } else { deque.limit.get().div_ceil(items.size()) };
    let count = py.affordable(count.min(needed), items.size() * 16)?;
    deque.clear(py);
    (0..count).for_each(|_| deque.append_list(py, items));
    Ok(target)
}

fn compare(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    let item = |deque: Gc<Deque>, index| (index < deque.size()).then(|| deque.item(index));
    match py.view::<Deque>(this).zip(py.view::<Deque>(other)) {
        Some((a, b)) if comparison.is_equality() && a.size() != b.size() => {
            Ok(py.bool(comparison == Comparison::NotEqual))
        }
        Some((a, b)) => {
            py.compare_items(comparison, |index| item(a, index), |index| item(b, index))
        }
        None => Ok(py.not_implemented),
    }
}

const METHODS: &[Def] = &[
    def("__new__(cls, *, **)", |py, _| Ok(Deque::new(py, UNBOUNDED).boxed())),
    def("__init__(self, iterable=, maxlen=)", |py, a| {
        let limit = match a.given(py, 2).map(|limit| py.as_integer(limit)) {
            None => UNBOUNDED,
            Some(None) => raise!(py, TypeError, "an integer is required"),
            Some(Some(limit)) => usize::try_from(py.to_index(limit)?)
                .map_err(|_| error!(py, ValueError, "maxlen must be non-negative"))?,
        };
        this(a).clear(py);
        this(a).limit.set(py.vm, limit);
        Ok(py.done(a.optional(1).map(|items| this(a).extend(py, false, items)).transpose()?))
    }),
    def("append(self, item)", |py, a| Ok(py.done(this(a).push(py.vm, false, a[1]))))
        .inlined(Intrinsic::DequeAppend),
    def("appendleft(self, item)", |py, a| Ok(py.done(this(a).push(py.vm, true, a[1]))))
        .inlined(Intrinsic::DequeAppendLeft),
    def("pop(self)", |py, a| pop(py, a, false)).inlined(Intrinsic::DequePop),
    def("popleft(self)", |py, a| pop(py, a, true)).inlined(Intrinsic::DequePopLeft),
    def("extend(self, iterable)", |py, a| Ok(py.done(this(a).extend(py, false, a[1])?))),
    def("extendleft(self, iterable)", |py, a| Ok(py.done(this(a).extend(py, true, a[1])?))),
    def("clear(self)", |py, a| Ok(py.done(this(a).clear(py)))),
    def("copy(self)", copy),
    def("__copy__(self)", copy),
    def("rotate(self, n?)", |py, a| Ok(py.done(this(a).rotate(py, a.int_or(py, 1, 1)?)))),
    def("reverse(self)", |py, a| {
        let deque = this(a);
        for (low, high) in (0..deque.size() / 2).zip((0..deque.size()).rev()) {
            let first = deque.item(low);
            deque.store(py.vm, low, deque.item(high));
            deque.store(py.vm, high, first);
        }
        Ok(py.done(deque.changes.set(py.vm, deque.changes.get() + 1)))
    }),
    def("count(self, item)", |py, a| {
        let (mut count, mut start) = (0, 0);
        while let Some(found) = this(a).find(py, start..UNBOUNDED, a[1])? {
            (count, start) = (count + 1, found + 1);
        }
        Ok(py.int(count))
    }),
    def("index(self, item, start?, stop?)", |py, a| {
        (this(a).find(py, py.bounds(a, 2, this(a).size())?, a[1])?.map(|index| py.count(index)))
            .ok_or_else(|| error!(py, ValueError, "deque.index(x): x not in deque"))
    }),
    def("remove(self, item)", |py, a| match this(a).find(py, 0..UNBOUNDED, a[1])? {
        Some(index) => Ok(py.done(this(a).delete(py, index))),
        None => raise!(py, ValueError, "deque.remove(x): x not in deque"),
    }),
    def("insert(self, index, item)", |py, a| {
        let (index, deque, len) = (py.to_index(a[1])?, this(a), this(a).size());
        if len == deque.limit.get() {
            raise!(py, IndexError, "deque already at its maximum size");
        }
        let at = if index < 0 { index + len as i64 } else { index }.clamp(0, len as i64) as usize;
        deque.push(py.vm, at < len / 2, a[2]);
        Ok(py.done(deque.shift(py, if at < len / 2 { 0 } else { len }, at)))
    }),
    def("maxlen", |py, a| Ok(this(a).maximum(py).unwrap_or(py.none))),
    def("__len__(self)", |py, a| Ok(py.count(this(a).size()))),
    def("__contains__(self, item)", |py, a| {
        Ok(py.bool(this(a).find(py, 0..UNBOUNDED, a[1])?.is_some()))
    }),
    def("__getitem__(self, index)", |py, a| Ok(this(a).item(this(a).index(py, a[1])?))),
    def("__setitem__(self, index, item)", |py, a| {
        Ok(py.done(this(a).store(py.vm, this(a).index(py, a[1])?, a[2])))
    }),
    def("__delitem__(self, index)", |py, a| {
        Ok(py.done(this(a).delete(py, this(a).index(py, a[1])?)))
    }),
    def("__iter__(self)", |py, a| iterator(py, this(a), true)),
    def("__reversed__(self)", |py, a| iterator(py, this(a), false)),
    def("__add__(self, other)", |py, a| {
        if py.view::<Deque>(a[1]).is_none() {
            let found = py.type_name(a[1]);
            raise!(py, TypeError, "can only concatenate deque (not \"{found}\") to deque");
        }
        let sum = copy(py, a)?;
        as_deque(py, sum)?.extend(py, false, a[1]).map(|()| sum)
    }),
    def("__iadd__(self, other)", |py, a| this(a).extend(py, false, a[1]).map(|()| a.original())),
    def("__mul__(self, count)", |py, a| repeat(py, copy(py, a)?, a[1])),
    def("__rmul__(self, count)", |py, a| repeat(py, copy(py, a)?, a[1])),
    def("__imul__(self, count)", |py, a| repeat(py, a.original(), a[1])),
    def("__reduce__(self)", |py, a| {
        let arguments = this(a).maximum(py).map(|limit| py.tuple(&[py.tuple(&[]), limit]));
        Ok(py.tuple(&[
            py.type_of(a.original()).boxed(),
            arguments.unwrap_or(py.tuple(&[])),
            py.call_method(a.original(), "__getstate__", &[])?,
            py.iterate(a.original())?,
        ]))
    }),
    def("__repr__(self)", |py, a| {
        py.repr_container(a[0], "[...]", |out| {
            out.extend(py.type_of(a.original()).name.get().bytes());
            py.write_items(out, "([", py.collect(a.original())?.values(), "]")?;
            if this(a).limit.get() != UNBOUNDED {
                out.extend(format!(", maxlen={}", this(a).limit.get()).bytes());
            }
            Ok(out.push(b')'))
        })
    }),
];
