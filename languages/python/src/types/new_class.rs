//! Making classes: the `class` statement, and `type.__new__`.

use super::class::TYPE;
use super::descriptors::{MEMBER, wrap};
use super::object::{ATTRIBUTES, OBJECT, WEAK_REFERENCES};
use crate::compiler::scopes::mangle;
use crate::objects::callables::Member;
use crate::objects::class::Parts;
use crate::objects::instance::Shape;
use crate::prelude::*;

/// The `class` statement. `body` fills in the namespace that it is given.
pub fn build(
    py: Py,
    body: Value,
    name: Value,
    given: Value,
    keywords: Option<Gc<Dict>>,
) -> Outcome {
    if py.builtins_for(py.cx.code.globals).named("__build_class__").is_none() {
        raise!(py, NameError, "__build_class__ not found");
    }
    let (entries, mut was_replaced) = (py.new_list(), false);
    for &base in py.items_of(given)?.iter() {
        let Some(method) = (!base.is::<Type>())
            .then(|| py.find_attr(base, "__mro_entries__"))
            .transpose()?
            .flatten()
        else {
            entries.append(py.vm, base);
            continue;
        };
        let replacements = py.view::<Tuple>(py.call(method, &[given])?);
        py.extend(
            entries,
            replacements
                .ok_or_else(|| error!(py, TypeError, "__mro_entries__ must return a tuple"))?
                .boxed(),
        )?;
        was_replaced = true;
    }
    let (bases, stated) = (
        entries.frozen(py.vm),
        keywords.and_then(|keywords| keywords.remove_text(py.vm, py.name("metaclass").text)),
    );
    let mut metaclass = stated
        .unwrap_or_else(|| bases.first().map_or(py.class(&TYPE), |&base| py.type_of(base)).boxed());
    if let Some(class) = metaclass.downcast() {
        metaclass = most_derived(py, class, &bases)?.boxed();
    }
    let bases = py.tuple_of(py.vm, bases);
    let namespace = py.find_attr(metaclass, "__prepare__")?.map_or_else(
        || Ok(py.new_dict().boxed()),
        |prepare| py.apply(prepare, &[name, bases], keywords),
    )?;
    if py.special_method(namespace, crate::space::Special::GetItem).is_none() {
        raise!(
            py,
            TypeError,
            "{}.__prepare__() must return a mapping, not {}",
            py.text_of(py.get_attr(metaclass, "__name__")?)?.lossy(),
            py.type_name(namespace)
        );
    }
    let cell = py.call(body, &[namespace])?;
    if was_replaced {
        py.set_item(namespace, py.str("__orig_bases__"), given)?;
    }
    let class = py.apply(metaclass, &[name, bases, namespace], keywords)?;
    if class.is::<Type>()
        && cell.downcast::<Cell>().is_some_and(|cell| cell.value.get() == py.unbound)
    {
        raise!(
            py,
            RuntimeError,
            "__class__ not set defining {} as {}. Was __classcell__ propagated to type.__new__?",
            py.show(name)?,
            py.show(class)?
        );
    }
    Ok(class)
}

fn most_derived(py: Py, metaclass: Gc<Type>, bases: &[Value]) -> Raises<Gc<Type>> {
    bases.iter().map(|&base| py.type_of(base)).try_fold(metaclass, |winner, other| match other {
        _ if winner.extends(other) => Ok(winner),
        _ if other.extends(winner) => Ok(other),
        _ => raise!(py, TypeError, "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases"),
    })
}

/// The bases, and the built-in class whose layout they all fit.
fn check_bases(py: Py, bases: &[Value]) -> Raises<(Frozen<Gc<Type>>, &'static TypeDef)> {
    let (mut classes, mut layout, mut slotted) = (Vec::new(), &OBJECT, None::<Gc<Type>>);
    for &base in bases {
        let Some(class) = base.downcast::<Type>() else {
            raise!(py, TypeError, "bases must be types")
        };
        let own_slots = class.members().first().map(|member| member.owner);
        let clashes = own_slots
            .zip(slotted)
            .is_some_and(|(own, other)| !own.extends(other) && !other.extends(own));
        let fits = layout.is_within(class.built_in)
            || class.is_exception && layout.is_within(&super::exceptions::BaseException);
        if class.built_in.is_final {
            raise!(py, TypeError, "type '{}' is not an acceptable base type", class.title());
        } else if classes.contains(&class) {
            raise!(py, TypeError, "duplicate base class {}", class.title());
        } else if clashes || !fits && !class.built_in.is_within(layout) {
            raise!(py, TypeError, "multiple bases have instance lay-out conflict");
        }
        (layout, slotted) = (if fits { layout } else { class.built_in }, own_slots.or(slotted));
        classes.push(class);
    }
    classes.extend(bases.is_empty().then(|| py.class(&OBJECT)));
    Ok((Frozen::from_slice(py.vm, &classes), layout))
}

/// The C3 order of a class and its ancestors.
pub fn linearise(py: Py, class: Gc<Type>) -> Raises<Frozen<Gc<Type>>> {
    let bases = class.bases.get();
    if let [only] = bases[..] {
        return Ok(Frozen::concat(py.vm, &[class], &only.mro.get()));
    }
    let orders: Vec<_> = bases.iter().map(|base| base.mro.get()).chain([bases]).collect();
    let (mut rests, mut order): (Vec<&[Gc<Type>]>, _) =
        (orders.iter().map(|order| &order[..]).collect(), vec![class]);
    loop {
        rests.retain(|rest| !rest.is_empty());
        let heads = rests.iter().map(|rest| rest[0]);
        match heads.clone().find(|head| rests.iter().all(|rest| !rest[1..].contains(head))) {
            Some(next) => {
                order.push(next);
                rests
                    .iter_mut()
                    .for_each(|rest| *rest = rest.strip_prefix(&[next]).unwrap_or(rest));
            }
            None if rests.is_empty() => return Ok(Frozen::from_slice(py.vm, &order)),
            None => {
                let names: indexmap::IndexSet<_> =
                    heads.map(|head| head.name.get().lossy().into_owned()).collect();
                raise!(
                    py,
                    TypeError,
                    "Cannot create a consistent method resolution order (MRO) for bases {}",
                    Vec::from_iter(names).join(", ")
                );
            }
        }
    }
}

fn set_order(py: Py, class: Gc<Type>) -> Raises<()> {
    class.mro.set(py.vm, linearise(py, class)?);
    if let Some(method) =
        py.class_attribute(class.boxed(), py.name("mro")).filter(|method| !method.is::<Builtin>())
    {
        let order: Option<Vec<_>> = py
            .items_of(py.call_found(method, class.boxed(), &[])?)?
            .iter()
            .map(|each| each.downcast())
            .collect();
        class.mro.set(
            py.vm,
            Frozen::from_slice(
                py.vm,
                &order.ok_or_else(|| error!(py, TypeError, "mro() returned a non-class"))?,
            ),
        );
        class.changed(py, py.name("__bases__"));
    }
    Ok(())
}

pub fn change_bases(py: Py, class: Gc<Type>, bases: Value) -> Raises<()> {
    let Some(bases) = py.view::<Tuple>(bases).filter(|bases| !bases.items.is_empty()) else {
        raise!(py, TypeError, "can only assign non-empty tuple to {}.__bases__", class.title());
    };
    let ((bases, layout), old) = (check_bases(py, &bases.items)?, class.bases.get());
    if bases.iter().any(|base| base.extends(class)) {
        raise!(py, TypeError, "a __bases__ item causes an inheritance cycle");
    } else if !(std::ptr::eq(layout, class.built_in)
        || class.is_exception && bases.iter().any(|base| base.is_exception))
    {
        raise!(
            py,
            TypeError,
            "__bases__ assignment: '{}' object layout differs from '{}'",
            layout.name,
            class.built_in.name
        );
    }
    let mut affected = class.descendants(py.vm);
    affected.sort_by_key(|each| each.mro.get().len());
    let affected = Frozen::from_slice(py.vm, &affected);
    let reorder = |bases| {
        class.bases.set(py.vm, bases);
        affected.iter().try_for_each(|&each| set_order(py, each))
    };
    let result = reorder(bases).inspect_err(|_| _ = reorder(old));
    class.join_bases(py.vm);
    class.changed(py, py.name("__bases__"));
    result
}

/// The names in `__slots__`, if the class has that.
fn slot_names(py: Py, dict: Gc<Dict>) -> Raises<Option<Vec<String>>> {
    let Some(slots) = dict.named("__slots__") else { return Ok(None) };
    let name = |&name: &Value| match py.view::<Str>(name) {
        Some(name) if super::unicode::is_identifier(name.bytes()) => Ok(name.lossy().into_owned()),
        Some(_) => raise!(py, TypeError, "__slots__ must be identifiers"),
        None => {
            raise!(py, TypeError, "__slots__ items must be strings, not '{}'", py.type_name(name))
        }
    };
    py.items_of(if slots.is::<Str>() { py.tuple(&[slots]) } else { slots })?
        .iter()
        .map(name)
        .collect::<Raises<_>>()
        .map(Some)
}

pub fn new(py: Py, a: &Args) -> Outcome {
    let (name, given, namespace) = match *a.values {
        [metaclass, object] if metaclass == py.class(&TYPE).boxed() && a.keywords.is_none() => {
            return Ok(py.type_of(object).boxed());
        }
        [_, name, bases, namespace] => {
            (py.view::<Str>(name), py.view::<Tuple>(bases), py.view::<Dict>(namespace))
        }
        _ => raise!(py, TypeError, "type() takes 1 or 3 arguments"),
    };
    let (Some(name), Some(given), Some(namespace)) = (name, given, namespace) else {
        let (index, wanted) = if name.is_none() {
            (1, "str")
        } else if given.is_none() {
            (2, "tuple")
        } else {
            (3, "dict")
        };
        raise!(
            py,
            TypeError,
            "type.__new__() argument {index} must be {wanted}, not {}",
            py.type_name(a[index])
        );
    };
    let metaclass = most_derived(py, a.this(), &given.items)?;
    let new = metaclass
        .lookup(py.vm, py.space(), py.name("__new__"))
        .filter(|new| metaclass != a.this() && !new.is::<Builtin>());
    if let Some(new) = new {
        return py.apply_to(
            py.bound(new, None, metaclass)?,
            metaclass.boxed(),
            &a.values[1..],
            a.keywords,
        );
    }
    let ((bases, built_in), dict) = (check_bases(py, &given.items)?, namespace.duplicate(py));
    let (slots, take) = (slot_names(py, dict)?, |name| dict.remove_text(py.vm, py.name(name).text));
    let has_slot =
        |name: &str| slots.as_ref().is_none_or(|slots| slots.iter().any(|slot| slot == name));
    let inherits_dict = built_in.has_own_dict()
        || std::ptr::eq(built_in, &TYPE)
        || bases.iter().any(|base| base.instances_have_dict);
    let (qualname, cell) = (take("__qualname__"), take("__classcell__"));
    take("__classdictcell__")
        .and_then(Value::downcast::<Cell>)
        .inspect(|cell| cell.value.set(py.vm, dict.boxed()));
    dict.use_cells(py.vm);
    let (instances, instances_have_dict) =
        (Shape::root(py.vm, &[]), inherits_dict || has_slot("__dict__"));
    let class = Type::assemble(
        py.vm,
        py.space(),
        Parts {
            metaclass: Some(metaclass),
            name,
            bases: &bases,
            dict: Some(dict),
            instances,
            instances_have_dict,
            built_in,
        },
    );
    if let Some(qualname) = qualname {
        class.qualname.set(
            py.vm,
            py.view(qualname).ok_or_else(|| {
                error!(
                    py,
                    TypeError,
                    "type __qualname__ must be a str, not {}",
                    py.type_name(qualname)
                )
            })?,
        );
    }
    let default =
        |name: &str, value: Value| dict.set_named(py, name, dict.named(name).unwrap_or(value));
    default(
        "__module__",
        py.cx.code.globals.named("__name__").unwrap_or_else(|| py.str("builtins")),
    );
    for slot in
        slots.iter().flatten().filter(|slot| !matches!(slot.as_str(), "__dict__" | "__weakref__"))
    {
        let slot = mangle(Some(&name.lossy()), slot);
        if dict.named(&slot).is_some_and(|value| !value.is::<Member>()) {
            raise!(py, ValueError, "'{slot}' in __slots__ conflicts with class variable");
        }
        dict.set_named(
            py,
            &slot,
            py.vm
                .alloc(Member { base: py.base(&MEMBER), name: py.name(&slot), owner: class })
                .boxed(),
        );
    }
    if has_slot("__dict__") && !inherits_dict {
        default("__dict__", Builtin::new(py.vm, py.space(), &ATTRIBUTES[0], None).boxed());
    }
    if has_slot("__weakref__")
        && !bases
            .iter()
            .any(|base| base.lookup(py.vm, py.space(), py.name("__weakref__")).is_some())
        && !std::ptr::eq(built_in, &TYPE)
    {
        default("__weakref__", Builtin::new(py.vm, py.space(), &WEAK_REFERENCES, None).boxed());
    }
    default("__doc__", py.none);
    if dict.named("__eq__").is_some() {
        default("__hash__", py.none);
    }
    for (name, binds_class) in
        [("__new__", false), ("__init_subclass__", true), ("__class_getitem__", true)]
    {
        dict.named(name)
            .filter(|method| method.is::<Function>())
            .inspect(|&method| dict.set_named(py, name, wrap(py, method, binds_class).boxed()));
    }
    if dict.named("__class__").or(dict.named("__getattribute__")).is_some() {
        class.may_pretend.set(py.vm, true);
    }
    cell.and_then(Value::downcast::<Cell>).inspect(|cell| cell.value.set(py.vm, class.boxed()));
    set_order(py, class)?;
    announce(py, class, dict.duplicate(py), a.keywords)?;
    Ok(class.boxed())
}

/// Tells the attributes of a new class, and then its parent.
fn announce(
    py: Py,
    class: Gc<Type>,
    attributes: Gc<Dict>,
    keywords: Option<Gc<Dict>>,
) -> Raises<()> {
    for (name, value) in attributes.pairs().filter(|entry| !entry.1.is::<Function>()) {
        if let Err(raised) = py.call_special(value, "__set_name__", &[class.boxed(), name]) {
            return Err(raised.noted(
                py,
                &format!(
                    "Error calling __set_name__ on '{}' instance {} in '{}'",
                    py.type_name(value),
                    py.show(name)?,
                    class.title()
                ),
            ));
        }
    }
    let hook = class
        .cell_after(py.vm, py.space(), class, py.name("__init_subclass__"))
        .and_then(|cell| cell.read());
    hook.map(|hook| py.apply(py.bound(hook, None, class)?, &[], keywords)).transpose().map(drop)
}
