//! `_weakref`: weak references and their callbacks. The rest of `weakref` is in the library.

use crate::prelude::*;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use tracewright::Weak;

const KEY: &str = "weak references";

/// The built-in classes whose objects CPython has no weak references to.
const STRONG: &[&str] = &[
    "NoneType",
    "NotImplementedType",
    "bool",
    "bytearray",
    "bytes",
    "cell",
    "complex",
    "dict",
    "ellipsis",
    "float",
    "int",
    "list",
    "object",
    "property",
    "range",
    "slice",
    "str",
    "traceback",
    "tuple",
    "weakref.ReferenceType",
];

#[class]
struct WeakReference {
    base: Obj,
    callback: Field<Value>,
    /// The instance of a subclass that stands for it, which the callback gets.
    outer: Field<Option<Gc<Derived>>>,
    hash: Field<Value>,
    #[native]
    target: Target,
}

enum Target {
    Instance(Weak<Instance>),
    BuiltIn(Weak<Obj>),
}

#[derive(Default)]
struct Registry {
    /// By the address of the target, oldest first. Some may be to an earlier object at that address.
    by_target: FxHashMap<u64, Vec<Weak<WeakReference>>>,
    with_callbacks: Vec<Weak<WeakReference>>,
    /// How many references to make before `by_target` is next swept.
    credit: usize,
    /// The counts of minor and major collections when `with_callbacks` was last searched.
    searched_at: (u64, u64),
    /// How often that has been put off since.
    put_off: usize,
}

#[class]
struct WeakTable {
    base: Object,
    #[native]
    registry: RefCell<Registry>,
}

fn table(py: Py) -> Option<Gc<WeakTable>> {
    py.private.named(KEY)?.downcast()
}

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    if table(py).is_none() {
        let table = py.vm.alloc(WeakTable { base: Object::NEW, registry: RefCell::default() });
        py.private.set_named(py, KEY, table.boxed());
    }
    py.define_functions(attributes, "_weakref", FUNCTIONS);
    Ok(attributes.set_named(py, "ref", py.class(&REFERENCE).boxed()))
}

impl WeakReference {
    fn get(&self, py: Py) -> Option<Value> {
        match &self.target {
            Target::Instance(target) => target.get(py.vm).map(Boxed::boxed),
            Target::BuiltIn(target) => target.get(py.vm).map(Boxed::boxed),
        }
    }

    fn shown(&self) -> Value {
        self.outer.get().map_or(self.gc().boxed(), Boxed::boxed)
    }
}

/// Calls the callbacks of the references whose targets have died, and says whether there were any.
///
/// Unless it `must`, it searches them after a minor collection only when that is cheap on average.
pub fn run_callbacks(py: Py, must: bool) -> bool {
    let Some(table) = table(py) else { return false };
    let (stats, mut registry) = (py.vm.heap_stats(), table.registry.borrow_mut());
    let now = (stats.minor_collections, stats.major_collections);
    registry.put_off += 1;
    let is_due = must
        || now.1 != registry.searched_at.1
        || registry.put_off * 4 > registry.with_callbacks.len();
    if now == registry.searched_at || !is_due {
        return false;
    }
    (registry.searched_at, registry.put_off) = (now, 0);
    let dead = py.new_list();
    registry.with_callbacks.retain(|each| match each.get(py.vm) {
        Some(reference) if reference.get(py).is_none() => {
            dead.append(py.vm, reference.boxed());
            false
        }
        reference => reference.is_some(),
    });
    drop(registry);
    let any = dead.size() > 0;
    while let Some(reference) = dead.pop_last(py.vm).and_then(Value::downcast::<WeakReference>) {
        let callback = reference.callback.get();
        reference.callback.set(py.vm, py.none);
        if let Err(raised) = py.call(callback, &[reference.shown()]) {
            let callback = py.show(callback).unwrap_or_default();
            py.report_ignored(raised, &format!("while calling weakref callback {callback}"));
        }
    }
    any
}

/// The first of the references to `target` that `visit` holds for.
fn find(
    py: Py,
    target: Value,
    mut visit: impl FnMut(Gc<WeakReference>) -> bool,
) -> Option<Gc<WeakReference>> {
    let table = table(py)?;
    let registry = table.registry.borrow();
    let all = registry.by_target.get(&target.word())?.iter().filter_map(|each| each.get(py.vm));
    all.filter(|each| each.get(py) == Some(target)).find(|&each| visit(each))
}

fn can_be_weak(py: Py, value: Value) -> bool {
    let class = py.type_of(value);
    let is_strong = class.is_exception || STRONG.contains(&class.built_in.name);
    !is_strong || py.class_attribute(value, py.name("__weakref__")).is_some()
}

fn new(py: Py, a: &Args) -> Outcome {
    let callback = a.given(py, 2);
    let is_shared = callback.is_none() && a[0] == py.class(&REFERENCE).boxed();
    if callback.is_some() {
        py.run_finalisers();
    } else if is_shared {
        // The shared one is kept first.
        let first = find(py, a[1], |_| true);
        if let Some(first) =
            first.filter(|it| it.callback.get() == py.none && it.outer.get().is_none())
        {
            return Ok(first.boxed());
        }
    }
    let instance = a[1].downcast().map(|target| Target::Instance(Weak::new(py.vm, target)));
    let target = instance.or_else(|| Some(Target::BuiltIn(Weak::new(py.vm, a[1].downcast()?))));
    let target = target.filter(|_| can_be_weak(py, a[1]));
    let Some((target, table)) = target.zip(table(py)) else {
        raise!(py, TypeError, "cannot create weak reference to '{}' object", py.type_name(a[1]));
    };
    let reference = py.vm.alloc(WeakReference {
        base: py.base(&REFERENCE),
        callback: Field::new(callback.unwrap_or(py.none)),
        outer: Field::new(None),
        hash: Field::new(py.none),
        target,
    });
    let mut registry = table.registry.borrow_mut();
    if registry.credit == 0 {
        let mut kept = 0;
        registry.by_target.retain(|_, all| {
            all.retain(|each| each.get(py.vm).is_some_and(|each| each.get(py).is_some()));
            kept += all.len();
            !all.is_empty()
        });
        registry.credit = kept + 1000;
    }
    registry.credit -= 1;
    let all = registry.by_target.entry(a[1].word()).or_default();
    all.insert(if is_shared { 0 } else { all.len() }, Weak::new(py.vm, reference));
    if callback.is_some() {
        registry.with_callbacks.push(Weak::new(py.vm, reference));
    }
    Ok(reference.boxed())
}

fn equal(py: Py, a: &Args, wanted: bool) -> Outcome {
    let Some(other) = py.view::<WeakReference>(a[1]) else { return Ok(py.not_implemented) };
    let is_equal = match this(a).get(py).zip(other.get(py)) {
        Some((own, other)) => py.equal(own, other)?,
        None => a[0] == other.boxed(),
    };
    Ok(py.bool(is_equal == wanted))
}

fn this(a: &Args) -> Gc<WeakReference> {
    a.this()
}

static REFERENCE: TypeDef =
    TypeDef::open("weakref.ReferenceType", &[METHODS, crate::types::GENERIC]);

const METHODS: &[Def] = &[
    def("__new__(cls, object, callback?, **)", new),
    def("__init__(self, object, callback?)", |py, a| {
        Ok(py.done(this(a).outer.set(py.vm, a.original().downcast())))
    }),
    def("__call__(self)", |py, a| Ok(this(a).get(py).unwrap_or(py.none))),
    def("__callback__", |_, a| Ok(this(a).callback.get())),
    def("__eq__(self, other)", |py, a| equal(py, a, true)),
    def("__ne__(self, other)", |py, a| equal(py, a, false)),
    def("__hash__(self)", |py, a| {
        let reference = this(a);
        if reference.hash.get() == py.none {
            let target = reference
                .get(py)
                .ok_or_else(|| error!(py, TypeError, "weak object has gone away"))?;
            reference.hash.set(py.vm, py.int(py.hash(target)? as i64));
        }
        Ok(reference.hash.get())
    }),
    def("__repr__(self)", |py, a| {
        let state = this(a).get(py).map_or("dead".into(), |target| {
            format!("to '{}' at {:#x}", py.type_of(target).qualified(py, false), target.word())
        });
        Ok(py.str(&format!("<weakref at {:#x}; {state}>", a.original().word())))
    }),
];

const FUNCTIONS: &[Def] = &[
    def("getweakrefs(object)", |py, a| {
        let all = py.new_list();
        find(py, a[0], |each| {
            all.append(py.vm, each.shown());
            false
        });
        Ok(all.boxed())
    }),
    // A weak container calls it before it says how large it is.
    def("run_callbacks()", |py, _| Ok(py.done(run_callbacks(py, true)))),
];
