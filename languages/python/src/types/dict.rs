//! `dict`, its views, and `mappingproxy`.

use super::iterators::{self, DICT_ITERATORS, ITERATOR};
use super::set::{self, to_set};
use crate::bytecode::{Comparison, Operator};
use crate::interpreter::errors::key_error;
use crate::interpreter::intrinsics::missing_key;
use crate::interpreter::iteration::{DictIterator, Part};
use crate::objects::dict::Probe;
use crate::objects::set::Set;
use crate::prelude::*;
use crate::protocols::hashing::comparisons;

pub static DICT: TypeDef = TypeDef::open("dict", &[METHODS, super::GENERIC]).unhashable();

fn this(a: &Args) -> Gc<Dict> {
    a.this()
}

const METHODS: &[Def] = &[
    def("__new__(cls, *, **)", |py, _| Ok(py.new_dict().boxed())),
    def("__init__(self, source?, **)", update_method),
    def("update(self, source?, **)", update_method),
    def("get(self, key, default?)", |py, a| {
        Ok(this(a).get_item(py, a[1])?.or(a.optional(2)).unwrap_or(py.none))
    })
    .inlined(Intrinsic::DictGet),
    def("setdefault(self, key, default?)", |py, a| match this(a).locate(py, a[1])? {
        Probe::At(position) => Ok(this(a).value_at(position)),
        absent => {
            let default = a.optional(2).unwrap_or(py.none);
            this(a).store(py.vm, absent, a[1], default);
            Ok(default)
        }
    }),
    def("pop(self, key, default?)", |py, a| {
        this(a)
            .remove_item(py, a[1])?
            .or(a.optional(2))
            .ok_or_else(|| key_error(py.vm, *py.cx, a[1]))
    }),
    def("popitem(self)", |py, a| {
        let dict = this(a);
        let Some((key, _)) =
            (dict.size() > 0).then(|| dict.entry(dict.table.positions() - 1)).flatten()
        else {
            raise!(py, KeyError, "popitem(): dictionary is empty");
        };
        Ok(py.tuple(&[key, dict.remove_at(py.vm, dict.table.positions() - 1)]))
    }),
    def("keys(self)", |py, a| Ok(view(py, this(a), Part::Keys))),
    def("values(self)", |py, a| Ok(view(py, this(a), Part::Values))),
    def("items(self)", |py, a| Ok(view(py, this(a), Part::Items))),
    def("clear(self)", |py, a| Ok(py.done(this(a).clear(py.vm)))),
    def("copy(self)", |py, a| Ok(copy(py, a.original())?.boxed())),
    def("fromkeys(cls, keys, value?)", |py, a| {
        let dict = py.call(a[0], &[])?;
        py.each(a[1], |key| py.set_item(dict, key, a.optional(2).unwrap_or(py.none))).map(|()| dict)
    }),
    def("__getitem__(self, key)", |py, a| {
        this(a)
            .get_item(py, a[1])?
            .map_or_else(|| missing_key(py.vm, *py.cx, a.original(), a[1]), Ok)
    })
    .inlined(Intrinsic::DictGetItem),
    def("__setitem__(self, key, value)", |py, a| Ok(py.done(this(a).set_item(py, a[1], a[2])?)))
        .inlined(Intrinsic::DictSetItem),
    def("__delitem__(self, key)", |py, a| {
        Ok(py.done(this(a).remove_item(py, a[1])?.ok_or_else(|| key_error(py.vm, *py.cx, a[1]))?))
    }),
    def("__contains__(self, key)", |py, a| Ok(py.bool(this(a).get_item(py, a[1])?.is_some())))
        .inlined(Intrinsic::DictContains),
    def("__len__(self)", |py, a| Ok(py.count(this(a).size()))),
    def("__iter__(self)", |py, a| Ok(iterator(py, this(a), Part::Keys))),
    def("__reversed__(self)", |py, a| Ok(reversed(py, view(py, this(a), Part::Keys), this(a)))),
    def("__eq__(self, other)", |py, a| {
        py.view(a[1])
            .map_or(Ok(py.not_implemented), |other| Ok(py.bool(equal(py, this(a), other)?)))
    }),
    def("__ne__(self, other)", |py, a| {
        py.view(a[1])
            .map_or(Ok(py.not_implemented), |other| Ok(py.bool(!equal(py, this(a), other)?)))
    }),
    def("__or__(self, other)", |py, a| union(py, a.original(), a[1])),
    def("__ror__(self, other)", |py, a| union(py, a[1], a.original())),
    def("__ior__(self, other)", |py, a| update(py, this(a), a[1]).map(|()| a.original())),
    def("__repr__(self)", |py, a| {
        py.repr_container(a[0], "{...}", |out| {
            out.push(b'{');
            for (index, (key, value)) in this(a).pairs().enumerate() {
                out.extend(&b", "[..index.min(1) * 2]);
                py.write_repr(out, key)?;
                out.extend(b": ");
                py.write_repr(out, value)?;
            }
            Ok(out.push(b'}'))
        })
    }),
];

/// Adds the entries of a mapping, and says whether it is one.
pub fn merge(py: Py, dict: Gc<Dict>, source: Value) -> Raises<bool> {
    source
        .downcast::<Dict>()
        .filter(|source| dict.size() < source.size())
        .inspect(|source| dict.table.reserve(py.vm, source.size()));
    py.each_entry(source, |key, value| dict.set_item(py, key, value))
}

fn update(py: Py, dict: Gc<Dict>, source: Value) -> Raises<()> {
    if merge(py, dict, source)? {
        return Ok(());
    }
    let mut number = 0..;
    py.each(source, |pair| {
        let number = number.next().unwrap_or_default();
        if !pair.is::<Tuple>() && !py.is_iterable(pair) {
            let note = format!(
                "Cannot convert dictionary update sequence element #{number} to a sequence"
            );
            return Err(error!(py, TypeError, "object is not iterable").noted(py, &note));
        }
        match py.items_of(pair)?[..] {
            [key, value] => dict.set_item(py, key, value),
            ref items => raise!(
                py,
                ValueError,
                "dictionary update sequence element #{number} has length {}; 2 is required",
                items.len()
            ),
        }
    })
}

fn update_method(py: Py, a: &Args) -> Outcome {
    a.optional(1)
        .into_iter()
        .chain(a.keywords.map(Boxed::boxed))
        .try_for_each(|source| update(py, this(a), source))
        .map(|()| py.none)
}

fn copy(py: Py, source: Value) -> Raises<Gc<Dict>> {
    if let Some(dict) = source.downcast::<Dict>() {
        return Ok(dict.duplicate(py));
    }
    let dict = py.new_dict();
    merge(py, dict, source).map(|_| dict)
}

fn union(py: Py, left: Value, right: Value) -> Outcome {
    if py.view::<Dict>(left).and(py.view::<Dict>(right)).is_none() {
        return Ok(py.not_implemented);
    }
    let dict = copy(py, left)?;
    merge(py, dict, right).map(|_| dict.boxed())
}

fn equal(py: Py, a: Gc<Dict>, b: Gc<Dict>) -> Raises<bool> {
    for (key, value) in a.pairs().take_while(|_| a.size() == b.size()) {
        if !b.get_item(py, key)?.map_or(Ok(false), |other| py.equal(value, other))? {
            return Ok(false);
        }
    }
    Ok(a.size() == b.size())
}

#[class]
struct View {
    base: Obj,
    dict: Gc<Dict>,
    part: Part,
}

fn view(py: Py, dict: Gc<Dict>, part: Part) -> Value {
    py.vm.alloc(View { base: py.base(&VIEWS[part as usize]), dict, part }).boxed()
}

fn iterator(py: Py, dict: Gc<Dict>, part: Part) -> Value {
    let (base, expected) = (py.base(&DICT_ITERATORS[part as usize]), dict.size());
    py.vm
        .alloc(DictIterator {
            base,
            dict,
            part,
            expected,
            left: Field::new(expected),
            index: Field::new(dict.table.first_position()),
        })
        .boxed()
}

static REVERSE_ITERATOR: TypeDef = TypeDef::sealed("dict_reversekeyiterator", &[ITERATOR]);

fn reversed(py: Py, view: Value, dict: Gc<Dict>) -> Value {
    iterators::native(
        py,
        &REVERSE_ITERATOR,
        py.tuple(&[view, py.count(dict.size())]),
        py.count(dict.table.positions()),
        |py, this| {
            let parts = py.items_of(this.source)?;
            let Some(view) =
                parts[0].downcast::<View>().filter(|view| py.count(view.dict.size()) == parts[1])
            else {
                raise!(py, RuntimeError, "dictionary changed size during iteration");
            };
            let positions = std::iter::from_fn(|| this.step_down(py))
                .take_while(|&position| position >= view.dict.table.first_position());
            let entry = positions
                .filter(|&position| position < view.dict.table.positions())
                .find_map(|position| view.dict.entry(position));
            Ok(entry.map(|(key, value)| match view.part {
                Part::Keys => key,
                Part::Values => value,
                Part::Items => py.tuple(&[key, value]),
            }))
        },
    )
}

const VIEW: &[Def] = &[
    def("__len__(self)", |py, a| Ok(py.count(a.this::<View>().dict.size()))),
    def("__iter__(self)", |py, a| Ok(iterator(py, a.this::<View>().dict, a.this::<View>().part))),
    def("__reversed__(self)", |py, a| Ok(reversed(py, a[0], a.this::<View>().dict))),
    def("mapping", |py, a| Ok(proxy(py, a.this::<View>().dict.boxed()))),
    def("__repr__(self)", |py, a| {
        py.repr_container(a[0], "...", |out| {
            py.write_items(
                out,
                &format!("{}([", py.type_name(a[0])),
                py.collect(a[0])?.values(),
                "])",
            )
        })
    }),
];

fn as_sets(py: Py, operator: Operator, left: Value, right: Value) -> Outcome {
    if operator != Operator::And {
        let result = to_set(py, left, false)?;
        return set::apply(py, operator, result, right).map(|()| result.boxed());
    }
    let ((view, other), result) =
        (if left.is::<View>() { (left, right) } else { (right, left) }, Set::new(py, false));
    py.each(other, |item| if py.contains(view, item)? { result.add_key(py, item) } else { Ok(()) })
        .map(|()| result.boxed())
}

const SET_LIKE: &[Def] = &[
    def("__contains__(self, item)", |py, a| {
        let view = a.this::<View>();
        Ok(py.bool(match py.view::<Tuple>(a[1]).filter(|pair| pair.items.len() == 2) {
            _ if view.part == Part::Keys => view.dict.get_item(py, a[1])?.is_some(),
            Some(pair) => view
                .dict
                .get_item(py, pair.items[0])?
                .map_or(Ok(false), |value| py.equal(value, pair.items[1]))?,
            None => false,
        }))
    }),
    def("isdisjoint(self, other)", |py, a| {
        Ok(py.bool(!py.any(a[1], |item| py.contains(a[0], item))?))
    }),
    def("__and__(self, other)", |py, a| as_sets(py, Operator::And, a[0], a[1])),
    def("__rand__(self, other)", |py, a| as_sets(py, Operator::And, a[1], a[0])),
    def("__or__(self, other)", |py, a| as_sets(py, Operator::Or, a[0], a[1])),
    def("__ror__(self, other)", |py, a| as_sets(py, Operator::Or, a[1], a[0])),
    def("__xor__(self, other)", |py, a| as_sets(py, Operator::Xor, a[0], a[1])),
    def("__rxor__(self, other)", |py, a| as_sets(py, Operator::Xor, a[1], a[0])),
    def("__sub__(self, other)", |py, a| as_sets(py, Operator::Subtract, a[0], a[1])),
    def("__rsub__(self, other)", |py, a| as_sets(py, Operator::Subtract, a[1], a[0])),
];

fn compare_views(py: Py, comparison: Comparison, this: Value, other: Value) -> Outcome {
    if py.view::<Set>(other).is_none()
        && other.downcast::<View>().is_none_or(|view| view.part == Part::Values)
    {
        return Ok(py.not_implemented);
    }
    set::by_inclusion(
        py,
        comparison,
        (this, py.length(this)?),
        (other, py.length(other)?),
        |small, large| Ok(!py.any(small, |item| Ok(!py.contains(large, item)?))?),
    )
}

static VIEWS: [TypeDef; 3] = [
    TypeDef::sealed("dict_keys", &[VIEW, SET_LIKE, comparisons!(compare_views)]).unhashable(),
    TypeDef::sealed("dict_values", &[VIEW]),
    TypeDef::sealed("dict_items", &[VIEW, SET_LIKE, comparisons!(compare_views)]).unhashable(),
];

#[class]
pub struct Proxy {
    base: Obj,
    mapping: Value,
}

pub fn proxy(py: Py, mapping: Value) -> Value {
    py.vm.alloc(Proxy { base: py.base(&PROXY), mapping }).boxed()
}

fn forward(py: Py, a: &Args) -> Outcome {
    py.call_method(a.this::<Proxy>().mapping, a.builtin.def.name(), &a.values[1..])
}

static PROXY: TypeDef = TypeDef::sealed(
    "mappingproxy",
    &[
        super::GENERIC,
        &[
            def("__new__(cls, mapping!)", |py, a| match py.find_attr(a[1], "keys")? {
                Some(_) => Ok(proxy(py, a[1])),
                None => raise!(
                    py,
                    TypeError,
                    "mappingproxy() argument must be a mapping, not {}",
                    py.type_name(a[1])
                ),
            }),
            def("__getitem__(self, key)", |py, a| py.get_item(a.this::<Proxy>().mapping, a[1])),
            def("__contains__(self, key)", |py, a| {
                Ok(py.bool(py.contains(a.this::<Proxy>().mapping, a[1])?))
            }),
            def("__len__(self)", forward),
            def("__iter__(self)", forward),
            def("__reversed__(self)", forward),
            def("__str__(self)", forward),
            def("get(self, key, default?)", forward),
            def("keys(self)", forward),
            def("values(self)", forward),
            def("items(self)", forward),
            def("copy(self)", forward),
            def("__hash__(self)", |py, a| Ok(py.int(py.hash(a.this::<Proxy>().mapping)? as i64))),
            def("__eq__(self, other)", |py, a| {
                py.compare(Comparison::Equal, a.this::<Proxy>().mapping, a[1])
            }),
            def("__or__(self, other)", |py, a| {
                py.arithmetic(Operator::Or, a.this::<Proxy>().mapping, a[1])
            }),
            def("__ror__(self, other)", |py, a| {
                py.arithmetic(Operator::Or, a[1], a.this::<Proxy>().mapping)
            }),
            def("__repr__(self)", |py, a| {
                Ok(py.str(&format!("mappingproxy({})", py.show(a.this::<Proxy>().mapping)?)))
            }),
        ],
    ],
);
