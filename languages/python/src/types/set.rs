//! `set` and `frozenset`.

use crate::bytecode::{Comparison, Operator};
use crate::interpreter::errors::key_error;
use crate::objects::set::{Entry, Set};
use crate::prelude::*;
use crate::protocols::hashing::comparisons;

pub static SET: TypeDef =
    TypeDef::open("set", &[MUTABLE, READING, comparisons!(compare), super::GENERIC]).unhashable();
pub static FROZEN_SET: TypeDef =
    TypeDef::open("frozenset", &[FROZEN, READING, comparisons!(compare), super::GENERIC]);

fn this(a: &Args) -> Gc<Set> {
    a.this()
}

/// A new set of the items of `source`.
pub fn to_set(py: Py, source: Value, is_frozen: bool) -> Raises<Gc<Set>> {
    let set = Set::new(py, is_frozen);
    apply(py, Operator::Or, set, source).map(|()| set)
}

fn as_set(py: Py, source: Value) -> Raises<Gc<Set>> {
    py.view(source).map_or_else(|| to_set(py, source, false), Ok)
}

#[inline(always)]
fn each_entry(py: Py, source: Value, mut visit: impl FnMut(Entry) -> Raises<()>) -> Raises<()> {
    match py.view::<Set>(source) {
        Some(set) => set.members().try_for_each(visit),
        None => py.each(source, |key| visit(Set::entry_for(py, key)?)),
    }
}

/// A new set of the entries of `source` for which being in `other` is `wanted`.
fn filtered(
    py: Py,
    source: Value,
    other: Gc<Set>,
    wanted: bool,
    is_frozen: bool,
) -> Raises<Gc<Set>> {
    let result = Set::new(py, is_frozen);
    each_entry(py, source, |entry| {
        if other.has(py, entry)? == wanted { result.add_entry(py, entry) } else { Ok(()) }
    })
    .map(|()| result)
}

/// `set operator= other`, for any iterable.
pub fn apply(py: Py, operator: Operator, set: Gc<Set>, other: Value) -> Raises<()> {
    match (operator, py.view::<Set>(other)) {
        (Operator::Or, Some(other)) => set.merge(py, other),
        (Operator::Or, None) => {
            other.downcast::<Dict>().inspect(|dict| set.make_room(py.vm, dict.size()));
            py.each(other, |key| set.add_key(py, key))
        }
        (Operator::And, _) => Ok(set.become_like(py.vm, combined(py, operator, set, other)?)),
        (_, Some(other)) if other == set => Ok(set.clear(py.vm)),
        (Operator::Subtract, _) => {
            each_entry(py, other, |entry| set.discard_entry(py, entry).map(drop))
        }
        _ => as_set(py, other)?.members().try_for_each(|entry| {
            if set.discard_entry(py, entry)? { Ok(()) } else { set.add_entry(py, entry) }
        }),
    }
}

pub fn combined(py: Py, operator: Operator, set: Gc<Set>, other: Value) -> Raises<Gc<Set>> {
    match (operator, py.view::<Set>(other)) {
        (Operator::And, Some(larger)) if larger.used.get() > set.used.get() => {
            filtered(py, set.boxed(), larger, true, set.is_frozen)
        }
        (Operator::And, _) => filtered(py, other, set, true, set.is_frozen),
        (Operator::Subtract, Some(other)) if set.used.get() / 4 <= other.used.get() => {
            filtered(py, set.boxed(), other, false, set.is_frozen)
        }
        (Operator::Subtract, None)
            if let Some(dict) =
                other.downcast::<Dict>().filter(|dict| set.used.get() / 4 <= dict.size()) =>
        {
            let result = Set::new(py, set.is_frozen);
            for entry in set.members() {
                if dict.get_item(py, entry.key)?.is_none() {
                    result.add_entry(py, entry)?;
                }
            }
            Ok(result)
        }
        _ => {
            let (first, second) =
                if operator == Operator::Xor { (other, set.boxed()) } else { (set.boxed(), other) };
            let result = to_set(py, first, set.is_frozen)?;
            apply(py, operator, result, second).map(|()| result)
        }
    }
}

fn method(py: Py, a: &Args, operator: Operator) -> Outcome {
    let first = if a.values.len() == 1 { to_set(py, a[0], this(a).is_frozen)? } else { this(a) };
    Ok(a.values[1..]
        .iter()
        .try_fold(first, |set, &other| combined(py, operator, set, other))?
        .boxed())
}

fn operation(py: Py, operator: Operator, left: Value, right: Value) -> Outcome {
    py.view(left).zip(py.view::<Set>(right)).map_or(Ok(py.not_implemented), |(left, _)| {
        Ok(combined(py, operator, left, right)?.boxed())
    })
}

fn update(py: Py, a: &Args, operator: Operator) -> Outcome {
    a.values[1..]
        .iter()
        .try_for_each(|&other| apply(py, operator, this(a), other))
        .map(|()| py.none)
}

fn in_place(py: Py, a: &Args, operator: Operator) -> Outcome {
    if py.view::<Set>(a[1]).is_some() {
        update(py, a, operator).map(|_| a.original())
    } else {
        Ok(py.not_implemented)
    }
}

#[inline(always)]
fn is_subset(py: Py, small: Gc<Set>, large: Gc<Set>) -> Raises<bool> {
    for entry in small.members() {
        if !large.has(py, entry)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Compares two things like sets, each of which comes with its size.
pub fn by_inclusion<T>(
    py: Py,
    comparison: Comparison,
    a: (T, usize),
    b: (T, usize),
    is_subset: impl Fn(T, T) -> Raises<bool>,
) -> Outcome {
    Ok(py.bool(match comparison {
        Comparison::NotEqual => a.1 != b.1 || !is_subset(a.0, b.0)?,
        Comparison::Greater | Comparison::GreaterOrEqual => {
            comparison.holds(a.1, b.1) && is_subset(b.0, a.0)?
        }
        _ => comparison.holds(a.1, b.1) && is_subset(a.0, b.0)?,
    }))
}

fn compare(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    let Some((a, b)) = py.view::<Set>(this).zip(py.view::<Set>(other)) else {
        return Ok(py.not_implemented);
    };
    compare_sets(py, comparison, a, b)
}

#[inline(always)]
pub fn compare_sets(py: Py, comparison: Comparison, a: Gc<Set>, b: Gc<Set>) -> Outcome {
    by_inclusion(py, comparison, (a, a.used.get()), (b, b.used.get()), |small, large| {
        is_subset(py, small, large)
    })
}

/// A set can be looked for, as the frozen set that it is equal to.
fn sought(py: Py, key: Value) -> Raises<Entry> {
    Set::entry_for(
        py,
        if key.downcast::<Set>().is_some_and(|set| !set.is_frozen) {
            to_set(py, key, true)?.boxed()
        } else {
            key
        },
    )
}

const READING: &[Def] = &[
    def("__len__(self)", |py, a| Ok(py.count(this(a).used.get()))),
    def("__contains__(self, item)", |py, a| Ok(py.bool(this(a).has(py, sought(py, a[1])?)?))),
    def("__iter__(self)", super::iterators::plain),
    def(
        "copy(self)",
        |py, a| if this(a).is_frozen { Ok(a[0]) } else { method(py, a, Operator::Or) },
    ),
    def("union(self, *)", |py, a| method(py, a, Operator::Or)),
    def("intersection(self, *)", |py, a| method(py, a, Operator::And)),
    def("difference(self, *)", |py, a| method(py, a, Operator::Subtract)),
    def("symmetric_difference(self, other)", |py, a| method(py, a, Operator::Xor)),
    def("issubset(self, other)", |py, a| Ok(py.bool(is_subset(py, this(a), as_set(py, a[1])?)?))),
    def("issuperset(self, other)", |py, a| Ok(py.bool(is_subset(py, as_set(py, a[1])?, this(a))?))),
    def("isdisjoint(self, other)", |py, a| {
        let (set, items) = py
            .view::<Set>(a[1])
            .filter(|other| other.used.get() > this(a).used.get())
            .map_or((this(a), a[1]), |larger| (larger, a[0]));
        Ok(py.bool(!py.any(items, |item| set.has(py, Set::entry_for(py, item)?))?))
    }),
    def("__or__(self, other)", |py, a| operation(py, Operator::Or, a[0], a[1])),
    def("__and__(self, other)", |py, a| operation(py, Operator::And, a[0], a[1])),
    def("__sub__(self, other)", |py, a| operation(py, Operator::Subtract, a[0], a[1])),
    def("__xor__(self, other)", |py, a| operation(py, Operator::Xor, a[0], a[1])),
    def("__ror__(self, other)", |py, a| operation(py, Operator::Or, a[1], a[0])),
    def("__rand__(self, other)", |py, a| operation(py, Operator::And, a[1], a[0])),
    def("__rsub__(self, other)", |py, a| operation(py, Operator::Subtract, a[1], a[0])),
    def("__rxor__(self, other)", |py, a| operation(py, Operator::Xor, a[1], a[0])),
    def("__reduce__(self)", |py, a| {
        super::object::reduction(py, a.original(), &[py.collect(a[0])?.boxed()])
    }),
    def("__repr__(self)", |py, a| {
        let name = py.type_name(a.original());
        let (open, close) = match this(a).used.get() {
            0 => (format!("{name}("), ")"),
            _ if a.original() == a[0] && !this(a).is_frozen => ("{".into(), "}"),
            _ => (format!("{name}({{"), "})"),
        };
        py.repr_container(a[0], &format!("{name}(...)"), |out| {
            py.write_items(out, &open, this(a).members().map(|entry| entry.key), close)
        })
    }),
];

const MUTABLE: &[Def] = &[
    def("__new__(cls, *, **)", |py, _| Ok(Set::new(py, false).boxed())),
    def("__init__(self, iterable?)", |py, a| {
        if this(a).used.get() > 0 {
            this(a).clear(py.vm);
        }
        update(py, a, Operator::Or)
    }),
    def("add(self, item)", |py, a| Ok(py.done(this(a).add_key(py, a[1])?)))
        .inlined(Intrinsic::SetAdd),
    def("discard(self, item)", |py, a| Ok(py.done(this(a).discard_entry(py, sought(py, a[1])?)?))),
    def("remove(self, item)", |py, a| {
        this(a)
            .discard_entry(py, sought(py, a[1])?)?
            .then_some(py.none)
            .ok_or_else(|| key_error(py.vm, *py.cx, a[1]))
    }),
    def("pop(self)", |py, a| {
        this(a).pop_any(py.vm).ok_or_else(|| error!(py, KeyError, "pop from an empty set"))
    }),
    def("clear(self)", |py, a| Ok(py.done(this(a).clear(py.vm)))),
    def("update(self, *)", |py, a| update(py, a, Operator::Or)),
    def("intersection_update(self, *)", |py, a| update(py, a, Operator::And)),
    def("difference_update(self, *)", |py, a| update(py, a, Operator::Subtract)),
    def("symmetric_difference_update(self, other)", |py, a| update(py, a, Operator::Xor)),
    def("__ior__(self, other)", |py, a| in_place(py, a, Operator::Or)),
    def("__iand__(self, other)", |py, a| in_place(py, a, Operator::And)),
    def("__isub__(self, other)", |py, a| in_place(py, a, Operator::Subtract)),
    def("__ixor__(self, other)", |py, a| in_place(py, a, Operator::Xor)),
];

const FROZEN: &[Def] = &[
    def("__new__(cls, iterable?)", |py, a| match a.optional(1) {
        Some(same) if same.downcast::<Set>().is_some_and(|set| set.is_frozen) => Ok(same),
        source => Ok(source
            .map_or_else(|| Ok(Set::new(py, true)), |source| to_set(py, source, true))?
            .boxed()),
    }),
    def("__hash__(self)", |py, a| {
        let set = this(a);
        if set.known_hash.get() == 0 {
            let spread = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
            let mixed = set
                .members()
                .fold((set.used.get() as u64 + 1).wrapping_mul(1_927_868_237), |sum, entry| {
                    sum ^ spread(entry.hash)
                });
            let hash =
                (mixed ^ mixed >> 11 ^ mixed >> 25).wrapping_mul(69_069).wrapping_add(907_133_923);
            set.known_hash.set(py.vm, if hash == u64::MAX { 590_923_713 } else { hash });
        }
        Ok(py.int(set.known_hash.get() as i64))
    }),
];
