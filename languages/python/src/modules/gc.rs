//! The module `gc`. Its settings are kept, but the collector goes by its own.

use crate::prelude::*;

const ENABLED: &str = "gc enabled";
const THRESHOLDS: &str = "gc thresholds";

pub fn install(py: Py, gc: Gc<Dict>) -> Raises<()> {
    py.define_functions(gc, "gc", FUNCTIONS);
    gc.set_named(py, "garbage", py.list(&[]));
    py.private.set_named(py, ENABLED, py.yes);
    py.private.set_named(py, THRESHOLDS, py.tuple(&[2000, 10, 10].map(|limit| py.int(limit))));
    Ok(())
}

fn setting(py: Py, name: &str) -> Value {
    py.private.named(name).unwrap_or(py.none)
}

fn not_kept(py: Py, a: &Args) -> Outcome {
    let name = a.builtin.def.name();
    raise!(
        py,
        NotImplementedError,
        "twpy does not support gc.{name}(), since its collector is not like CPython's"
    )
}

const FUNCTIONS: &[Def] = &[
    def("collect(generation=)", |py, a| {
        if !(0..3).contains(&a.int_or(py, 0, 2)?) {
            raise!(py, ValueError, "invalid generation");
        }
        py.collect_garbage();
        Ok(py.int(0))
    }),
    def("enable()", |py, _| Ok(py.done(py.private.set_named(py, ENABLED, py.yes)))),
    def("disable()", |py, _| Ok(py.done(py.private.set_named(py, ENABLED, py.no)))),
    def("isenabled()", |py, _| Ok(setting(py, ENABLED))),
    def("get_threshold()", |py, _| Ok(setting(py, THRESHOLDS))),
    def("set_threshold(threshold0, threshold1?, threshold2?)", |py, a| {
        let limits = py.collect(setting(py, THRESHOLDS))?;
        for (index, &limit) in a.values.iter().enumerate() {
            py.set_item(limits.boxed(), py.count(index), py.to_integer(limit)?)?;
        }
        Ok(py.done(py.private.set_named(py, THRESHOLDS, py.tuple_of(py.vm, limits.frozen(py.vm)))))
    }),
    def("freeze()", |py, _| Ok(py.none)),
    def("unfreeze()", |py, _| Ok(py.none)),
    def("get_freeze_count()", |py, _| Ok(py.int(0))),
    def("get_debug()", |py, _| Ok(py.int(0))),
    def("set_debug(flags)", |py, a| if py.truth(a[0])? { not_kept(py, a) } else { Ok(py.none) }),
    def("get_count()", not_kept),
    def("get_stats()", not_kept),
    def("get_objects(generation=)", not_kept),
    def("get_referents(*)", not_kept),
    def("get_referrers(*)", not_kept),
    def("is_tracked(object)", not_kept),
    def("is_finalized(object)", not_kept),
];
