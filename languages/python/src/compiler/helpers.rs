//! The natives that compiled code calls for what has no op of its own.

use crate::bytecode::Operator;
use crate::interpreter::errors::undefined_name;
use crate::interpreter::generators::Generator;
use crate::interpreter::iteration::is_lazy;
use crate::modules::{builtins, import};
use crate::objects::instance::Traceback;
use crate::objects::set::Set;
use crate::prelude::*;
use crate::protocols::calls::plural;
use crate::types::generators::{AsyncItem, to_await};
use crate::types::text::Text;
use crate::types::{dict, exceptions, list, new_class, set, tuple};

pub fn named(py: Py, name: &'static str) -> Gc<Builtin> {
    *py.tables.helpers.borrow_mut().entry(name).or_insert_with(|| {
        let def = [VALUES, STATEMENTS, PATTERNS]
            .into_iter()
            .flatten()
            .find(|def| def.is_named(name.as_bytes()));
        let helper = Builtin::new(
            py.vm,
            py.space(),
            def.expect("the compiler calls only helpers that exist"),
            None,
        );
        py.keep(py.vm, helper.boxed());
        helper
    })
}

fn unary(py: Py, a: &Args, method: &str, symbol: &str) -> Outcome {
    py.call_special(a[0], method, &[])?.ok_or_else(|| {
        error!(py, TypeError, "bad operand type for unary {symbol}: '{}'", py.type_name(a[0]))
    })
}

fn set_of(py: Py, items: &[Value], is_frozen: bool) -> Raises<Gc<Set>> {
    let set = Set::new(py, is_frozen);
    items.iter().try_for_each(|&item| set.add_key(py, item)).map(|()| set)
}

/// What a callee is called in a message.
fn title(py: Py, callee: Value) -> Raises<String> {
    let Some(name) = py.find_attr(callee, "__qualname__")? else {
        return Ok(py.text_of(callee)?.lossy().into());
    };
    let module = py
        .find_attr(callee, "__module__")?
        .and_then(Value::downcast::<Str>)
        .filter(|module| module.bytes() != b"builtins");
    Ok(format!(
        "{}{}()",
        module.map_or(String::new(), |module| format!("{}.", module.lossy())),
        py.text_of(name)?.lossy()
    ))
}

fn check_starred(py: Py, value: Value) -> Outcome {
    if !value.is::<Tuple>() && !py.is_iterable(value) {
        raise!(py, TypeError, "Value after * must be an iterable, not {}", py.type_name(value));
    }
    Ok(value)
}

const VALUES: &[Def] = &[
    def("positive(value)", |py, a| unary(py, a, "__pos__", "+")),
    def("invert(value)", |py, a| {
        a[0].as_int().map_or_else(|| unary(py, a, "__invert__", "~"), |int| Ok(py.int(!int)))
    }),
    def("slice(start, stop, step)", |py, a| Ok(py.slice([a[0], a[1], a[2]])))
        .inlined(Intrinsic::Slice),
    def("is_lazy(value)", |py, a| Ok(py.bool(is_lazy(a[0])))).inlined(Intrinsic::IsLazy),
    def("get_slice(sequence, start, stop)", |py, a| {
        let bounds = [a[1], a[2], py.none];
        match (a[0].downcast::<List>(), a[0].downcast::<Str>(), a[0].downcast::<Tuple>()) {
            (Some(items), ..) => Ok(list::slice(py, items, py.span(bounds, || items.size())?)),
            (_, Some(text), _) => {
                Ok(Text::Str(text).slice(py, py.span(bounds, || text.characters)?))
            }
            (.., Some(items)) => {
                Ok(tuple::slice(py, items, py.span(bounds, || items.items.len())?))
            }
            _ => py.get_item(a[0], py.slice(bounds)),
        }
    }),
    def("dict(*)", |py, a| {
        let dict =
            Dict::with_room(py.vm, py.shapes.dict, (a.values.len() / 2).next_power_of_two().max(4));
        a.values
            .chunks(2)
            .try_for_each(|entry| dict.set_item(py, entry[0], entry[1]))
            .map(|()| dict.boxed())
    }),
    def("update_dict(dict, mapping)", |py, a| {
        dict::merge(py, a.this(), a[1])?.then_some(py.none).ok_or_else(|| {
            error!(py, TypeError, "'{}' object is not a mapping", py.type_name(a[1]))
        })
    }),
    def("set(*)", |py, a| Ok(set_of(py, a.values, false)?.boxed())),
    // CPython copies such a set from a frozen one, which decides its order.
    def("constant_set(*)", |py, a| {
        Ok(set::to_set(py, set_of(py, a.values, true)?.boxed(), false)?.boxed())
    }),
    def("note_annotated(seen, number)", |py, a| {
        Ok(py.done(py.view::<Set>(a[0]).map(|set| set.add_key(py, a[1])).transpose()?))
    }),
    def("update_set(set, items)", |py, a| {
        Ok(py.done(set::apply(py, Operator::Or, a.this(), a[1])?))
    }),
    def("extend(list, items)", |py, a| Ok(py.done(py.extend(a.this(), check_starred(py, a[1])?)?))),
    def("to_tuple(items)", |py, a| Ok(py.tuple_of(py.vm, py.items_of(a[0])?))),
    def("unpack_star(items, before, after)", |py, a| {
        py.check_unpackable(a[0])?;
        let (items, before, after) =
            (py.items_of(a[0])?, py.to_index(a[1])? as usize, py.to_index(a[2])? as usize);
        if items.len() < before + after {
            raise!(
                py,
                ValueError,
                "not enough values to unpack (expected at least {}, got {})",
                before + after,
                items.len()
            );
        }
        Ok(py.tuple(
            &[
                &items[..before],
                &[py.list(&items[before..items.len() - after])],
                &items[items.len() - after..],
            ]
            .concat(),
        ))
    }),
    def("format(value, spec, conversion)", |py, a| {
        let value =
            a[2].as_int().filter(|&conversion| conversion != 0).map_or(Ok(a[0]), |conversion| {
                py.converted(a[0], conversion as u8).map(Boxed::boxed)
            })?;
        Ok(py.format(value, a[1].downcast())?.boxed())
    }),
    def("concatenate(*)", |py, a| {
        if let [only] = *a.values {
            return Ok(py.format(only, None)?.boxed());
        }
        let mut out = Vec::with_capacity(64);
        for &part in a.values {
            match part.as_int() {
                Some(int) => out.extend_from_slice(itoa::Buffer::new().format(int).as_bytes()),
                None => out.extend_from_slice(py.format(part, None)?.bytes()),
            }
        }
        Ok(py.utf8(&out))
    }),
    def("merge_keywords(callee, keywords, more)", |py, a| {
        if a[1] == py.none && a[2].downcast::<Dict>().is_some_and(|more| more.size() == 0) {
            return Ok(py.none);
        }
        let keywords = a[1].downcast().unwrap_or_else(|| py.new_dict());
        let add = |key: Value, value| match py.view::<Str>(key) {
            Some(name) if keywords.get_text(py.vm, name).is_none() => {
                Ok(keywords.set_text(py.vm, name, value))
            }
            Some(name) => raise!(
                py,
                TypeError,
                "{} got multiple values for keyword argument '{}'",
                title(py, a[0])?,
                name.lossy()
            ),
            None => raise!(py, TypeError, "keywords must be strings"),
        };
        py.each_entry(a[2], add)?.then_some(keywords.boxed()).ok_or_else(|| {
            error!(py, TypeError, "Value after ** must be a mapping, not {}", py.type_name(a[2]))
        })
    }),
    def("call_packed(callee, arguments, keywords, scope?)", |py, a| {
        let arguments = py.items_of(check_starred(py, a[1])?)?;
        a.optional(3)
            .filter(|_| builtins::reads_scope(a[0]))
            .inspect(|&scope| py.scope.set(py.vm, scope));
        let result = a[2].downcast().map_or_else(
            || py.call(a[0], &arguments),
            |keywords| py.apply(a[0], &arguments, Some(keywords)),
        );
        py.scope.set(py.vm, py.unbound);
        result
    }),
    def("scope(namespace, *)", |py, a| {
        if a.values.len() == 1 && a[0] != py.none {
            return Ok(a[0]);
        }
        let dict = py.new_dict();
        (a[0] != py.none).then(|| dict::merge(py, dict, a[0])).transpose()?;
        for variable in a.values[1..].chunks(3) {
            let value = variable[2]
                .downcast::<Cell>()
                .filter(|_| variable[1] == py.yes)
                .map_or(variable[2], |cell| cell.value.get());
            (value != py.unbound).then(|| dict.set_item(py, variable[0], value)).transpose()?;
        }
        Ok(dict.boxed())
    }),
    def("to_delegate(iterable)", |py, a| match a[0].downcast::<Generator>() {
        Some(generator) if generator.is_iterable || generator.kind(py) == "coroutine" => Ok(a[0]),
        _ => py.iterate(a[0]),
    }),
    def("async_item(value)", |py, a| {
        Ok(py
            .vm
            .alloc(AsyncItem { base: py.base(&crate::types::object::UNBOUND), value: a[0] })
            .boxed())
    }),
    def("async_iterator(iterable)", |py, a| match py.call_special(a[0], "__aiter__", &[])? {
        Some(iterator) if py.class_attribute(iterator, py.name("__anext__")).is_some() => {
            Ok(iterator)
        }
        Some(iterator) => raise!(
            py,
            TypeError,
            "'async for' received an object from __aiter__ that does not implement __anext__: {}",
            py.type_name(iterator)
        ),
        None => raise!(
            py,
            TypeError,
            "'async for' requires an object with __aiter__ method, got {}",
            py.type_name(a[0])
        ),
    }),
    def("async_next(iterator)", |py, a| to_await(py, py.call_method(a[0], "__anext__", &[])?)),
    def("library(module, function, *)", |py, a| {
        py.call_in(&a.text(py, 0)?.lossy(), &a.text(py, 1)?.lossy(), &a.values[2..])
    }),
];

fn unless_missing<T>(py: Py, result: Raises<T>) -> Raises<Option<T>> {
    result.map(Some).or_else(|raised| {
        if raised.is_a(py, &exceptions::KeyError) { Ok(None) } else { Err(raised) }
    })
}

const STATEMENTS: &[Def] = &[
    def("load_name(namespace, name)", |py, a| {
        Ok(a[0]
            .downcast::<Dict>()
            .map_or_else(
                || unless_missing(py, py.get_item(a[0], a[1])),
                |dict| dict.get_item(py, a[1]),
            )?
            .unwrap_or(py.unbound))
    }),
    def("delete_name(namespace, name)", |py, a| {
        let deleted = unless_missing(
            py,
            py.delete_item(a.given(py, 0).unwrap_or(py.cx.code.globals.boxed()), a[1]),
        )?;
        deleted.map_or(Err(undefined_name(py, a.text(py, 1)?)), |()| Ok(py.none))
    }),
    def("delete_attribute(object, name)", |py, a| {
        Ok(py.done(py.change_attribute(a[0], py.to_name(a[1])?, None)?))
    }),
    def("delete_item(container, key)", |py, a| Ok(py.done(py.delete_item(a[0], a[1])?))),
    def("module_name()", |py, _| {
        Ok(py.cx.code.globals.named("__name__").unwrap_or_else(|| py.str("builtins")))
    }),
    def("build_class(body, name, bases, keywords)", |py, a| {
        new_class::build(py, a[0], a[1], py.tuple_of(py.vm, py.items_of(a[2])?), a[3].downcast())
    }),
    def("display(value)", |py, a| py.call_in("sys", "displayhook", a.values)),
    def("raise(exception, cause?)", |py, a| {
        let raised = py.to_exception(a[0], "exceptions")?;
        if a.values.len() > 1 {
            raised.cause.set(
                py.vm,
                a.given(py, 1)
                    .map(|cause| py.to_exception(cause, "exception causes"))
                    .transpose()?,
            );
            raised.suppresses_context.set(py.vm, true);
        }
        Err(py.raising(raised.boxed()))
    }),
    def("leave_generator_expression(exception)", |py, a| {
        let raised = a.this::<Exception>();
        raised.traceback.set(
            py.vm,
            raised.traceback.get().map(|own| {
                let (code, inner) =
                    (own.code.renamed(py, "<genexpr>"), Field::new(own.inner.get()));
                py.vm.alloc(Traceback { base: Obj::of(own.shape), code, pc: own.pc, inner })
            }),
        );
        Err(if raised.is_a(py, &exceptions::StopIteration) {
            error!(py, RuntimeError, "generator raised StopIteration").caused_by(py, raised)
        } else {
            raised
        })
    }),
    def("fail_assertion(message?)", |py, a| {
        Err(py.exception(&exceptions::AssertionError, a.values))
    }),
    def("handled_exception()", |py, _| {
        Some(py.handling.get())
            .filter(|&handled| handled != py.none)
            .ok_or_else(|| error!(py, RuntimeError, "No active exception to reraise"))
    }),
    def("exception_matches(exception, classes)", |py, a| {
        let classes = py.view::<Tuple>(a[1]).map(|tuple| tuple.items);
        let matches = classes.as_deref().unwrap_or(&a.values[1..]).iter().try_fold(
            false,
            |matches, class| {
                Some(
                    py.type_of(a[0])
                        .extends(class.downcast::<Type>().filter(|class| class.is_exception)?)
                        || matches,
                )
            },
        );
        Ok(py.bool(matches.ok_or_else(|| {
            error!(
                py,
                TypeError, "catching classes that do not inherit from BaseException is not allowed"
            )
        })?))
    })
    .inlined(Intrinsic::ExceptionMatches),
    def("exception_details(exception)", |py, a| {
        Ok(py.tuple(&[
            py.type_of(a[0]).boxed(),
            a[0],
            py.or_none(Traceback::shown(a.this::<Exception>().traceback.get())),
        ]))
    }),
    def("context_method(manager, name)", |py, a| {
        let (name, has) =
            (a.text(py, 1)?, |name: &str| py.class_attribute(a[0], py.name(name)).is_some());
        let Some(method) = py.class_attribute(a[0], py.to_name(a[1])?) else {
            let (kind, hint) = match name.bytes().starts_with(b"__a") {
                true if has("__enter__") && has("__exit__") => (
                    "asynchronous ",
                    " but it supports the context manager protocol. Did you mean to use 'with'?",
                ),
                false if has("__aenter__") && has("__aexit__") => (
                    "",
                    " but it supports the asynchronous context manager protocol. Did you mean to use 'async with'?",
                ),
                is_async => (if is_async { "asynchronous " } else { "" }, ""),
            };
            raise!(
                py,
                TypeError,
                "'{}' object does not support the {kind}context manager protocol (missed {} method){hint}",
                py.type_of(a[0]).qualified(py, true),
                name.lossy()
            );
        };
        py.bound(method, Some(a[0]), py.type_of(a[0]))
    }),
    def("import(module, level, wanted)", |py, a| import::fulfil(py, py.cx.code.globals, a.values)),
    def("import_member(module, name)", |py, a| import::required_member(py, a[0], a.text(py, 1)?)),
    def("import_lazily(name, *)", |py, a| import::defer(py, a.this(), &a.values[1..])),
    def("import_all(module, namespace)", |py, a| import::copy_names(py, a[0], a[1])),
];

/// Whether `value` is a `kind` of container to a pattern. Built-in classes are known by their names.
fn is_of_kind(py: Py, value: Value, kind: &[u8], built_in: &[&str]) -> bool {
    let stated = || py.class_attribute(value, py.name("__match_kind__"))?.downcast::<Str>();
    built_in.contains(&py.type_of(value).built_in.name)
        || value.is::<Instance>() && stated().is_some_and(|stated| stated.bytes() == kind)
}

const PATTERNS: &[Def] = &[
    def("is_sequence_of(subject, count, has_star)", |py, a| {
        let (count, is_sequence) = (
            py.to_index(a[1])? as usize,
            is_of_kind(
                py,
                a[0],
                b"sequence",
                &["tuple", "list", "range", "memoryview", "collections.deque", "array.array"],
            ),
        );
        Ok(py.bool(
            is_sequence
                && if a[2] == py.yes {
                    count == 1 || py.length(a[0])? + 1 >= count
                } else {
                    py.length(a[0])? == count
                },
        ))
    }),
    def("match_mapping(subject, has_rest, *)", |py, a| {
        let (keys, values) = (&a.values[2..], py.new_list());
        if !is_of_kind(py, a[0], b"mapping", &["dict", "mappingproxy"])
            || !keys.is_empty() && py.length(a[0])? < keys.len()
        {
            return Ok(py.none);
        }
        let (absent, rest) = (py.new_list().boxed(), (a[1] == py.yes).then(|| py.new_dict()));
        for (index, &key) in keys.iter().enumerate() {
            if list::find(py, keys[..index].iter().copied(), key)?.is_some() {
                raise!(py, ValueError, "mapping pattern checks duplicate key ({})", py.show(key)?);
            }
            match a[0].downcast::<Dict>().map_or_else(
                || py.call_method(a[0], "get", &[key, absent]),
                |dict| Ok(dict.get_item(py, key)?.unwrap_or(absent)),
            )? {
                value if value == absent => return Ok(py.none),
                value => values.append(py.vm, value),
            }
        }
        if let Some(rest) = rest {
            dict::merge(py, rest, a[0])?;
            keys.iter().try_for_each(|&key| rest.remove_item(py, key).map(drop))?;
        }
        values.append(py.vm, py.or_none(rest));
        Ok(values.boxed())
    }),
    def("is_of_class(subject, class)", |py, a| {
        if !a[1].is::<Type>() {
            raise!(py, TypeError, "class pattern must refer to a class");
        }
        Ok(py.bool(py.is_instance(a[0], a[1])?))
    })
    .inlined(Intrinsic::IsOfClass),
    def("match_attributes(subject, class, names)", match_attributes),
];

/// The names start with a `None` for each positional pattern.
fn match_attributes(py: Py, a: &Args) -> Outcome {
    const MATCH_THEMSELVES: [&str; 11] = [
        "bool",
        "bytearray",
        "bytes",
        "dict",
        "float",
        "frozenset",
        "int",
        "list",
        "set",
        "str",
        "tuple",
    ];
    let (class, names) =
        (a[1].downcast::<Type>().expect("the class has been checked"), py.items_of(a[2])?);
    let (given, values) = (
        names.iter().take_while(|&&name| name == py.none).count(),
        Array::new(py.vm, names.len(), a[0]),
    );
    let stated =
        if given > 0 { class.lookup(py.vm, py.space(), py.name("__match_args__")) } else { None };
    let is_itself =
        stated.is_none() && given > 0 && MATCH_THEMSELVES.contains(&class.built_in.name);
    let wrong = |stated| {
        error!(
            py,
            TypeError,
            "{}.__match_args__ must be a tuple (got {})",
            class.title(),
            py.type_name(stated)
        )
    };
    let stated = stated.map_or(Ok(py.nothing), |stated| {
        stated.downcast::<Tuple>().map(|tuple| tuple.items).ok_or_else(|| wrong(stated))
    })?;
    let accepted = stated.len() + usize::from(is_itself);
    if given > accepted {
        raise!(
            py,
            TypeError,
            "{}() accepts {accepted} positional sub-pattern{} ({given} given)",
            class.title(),
            plural(accepted)
        );
    }
    let name_at = |index: usize| if index < given { stated[index] } else { names[index] };
    for index in usize::from(is_itself)..names.len() {
        if list::find(py, (usize::from(is_itself)..index).map(name_at), name_at(index))?.is_some() {
            raise!(
                py,
                TypeError,
                "{}() got multiple sub-patterns for attribute {}",
                class.title(),
                py.show(name_at(index))?
            );
        }
        let Some(value) = py.optional_attribute(a[0], py.to_name(name_at(index))?)? else {
            return Ok(py.none);
        };
        values.set(py.vm, index, value);
    }
    Ok(py.tuple_of(py.vm, values.freeze(py.vm)))
}
