//! The module `sys`. Its `argv`, `path` and options are set as the program starts.

use super::{NATIVE, builtins, import, io};
use crate::objects::instance::Traceback;
use crate::prelude::*;
use crate::types::code::no_live_frames;

/// A recursion that is deeper might not fit the stack, so a higher limit counts as this.
const MAX_RECURSION: i64 = 1_200_000;

pub const VERSION: &str = concat!("3.15.0 (twpy ", env!("CARGO_PKG_VERSION"), ")");

pub fn install(py: Py, sys: Gc<Dict>) -> Raises<()> {
    py.define_functions(sys, "sys", FUNCTIONS);
    for (name, number) in ["stdin", "stdout", "stderr"].into_iter().zip(0..) {
        let stream = io::standard_stream(py, number)?;
        py.define_values(sys, &[(name, stream), (&format!("__{name}__"), stream)]);
    }
    ["excepthook", "displayhook"].into_iter().for_each(|hook| {
        sys.set_named(py, &format!("__{hook}__"), sys.named(hook).unwrap_or(py.none))
    });
    let executable = std::env::current_exe().unwrap_or_default();
    py.define_values(
        sys,
        &[
            ("modules", py.modules.boxed()),
            ("maxsize", py.int(i64::MAX)),
            ("maxunicode", py.int(0x10_ffff)),
            ("byteorder", py.str(if cfg!(target_endian = "little") { "little" } else { "big" })),
            (
                "platform",
                py.str(if cfg!(target_os = "macos") { "darwin" } else { std::env::consts::OS }),
            ),
            ("version", py.str(VERSION)),
            ("hexversion", py.int(0x030f_00f0)),
            ("executable", py.path_value(&executable)),
            ("float_repr_style", py.str("short")),
            ("dont_write_bytecode", py.yes),
            (
                "builtin_module_names",
                py.tuple(&NATIVE.iter().map(|module| py.str(module.0)).collect::<Vec<_>>()),
            ),
        ],
    );
    Ok(())
}

const FUNCTIONS: &[Def] = &[
    def("exit(status?)", builtins::exit),
    def("exception()", |py, _| Ok(py.handling.get())),
    def("exc_info()", |py, _| {
        let details = |raised: Raised| {
            [
                py.type_of(raised.boxed()).boxed(),
                raised.boxed(),
                py.or_none(Traceback::shown(raised.traceback.get())),
            ]
        };
        Ok(py.tuple(&py.handling.get().downcast().map_or([py.none; 3], details)))
    }),
    def("excepthook(class, exception, traceback)", |py, a| {
        py.call_in("traceback", "print_exception", a.values)
    }),
    def("displayhook(value)", |py, a| {
        if a[0] != py.none {
            py.write_to("stdout", &[py.repr(a[0])?.bytes(), b"\n"].concat())?;
            py.builtins.set_named(py, "_", a[0]);
        }
        Ok(py.none)
    }),
    def("getrecursionlimit()", |py, _| {
        Ok(py.private.named("recursion limit").unwrap_or(py.int(py.recursion_limit.get().into())))
    }),
    def("setrecursionlimit(limit)", |py, a| match py.to_index(a[0])? {
        ..1 => raise!(py, ValueError, "recursion limit must be greater or equal than 1"),
        limit if limit <= py.cx.depth().into() => raise!(
            py,
            RecursionError,
            "cannot set the recursion limit to {limit} at the recursion depth {}: the limit is too low",
            py.cx.depth()
        ),
        limit => {
            py.private.set_named(py, "recursion limit", py.int(limit));
            let effective = limit.min(MAX_RECURSION) as u32;
            Ok(py.done(
                (effective != py.recursion_limit.get())
                    .then(|| py.recursion_limit.set(py.vm, effective)),
            ))
        }
    }),
    def("get_int_max_str_digits()", |py, _| Ok(py.count(py.tables.max_int_digits.get()))),
    def("set_int_max_str_digits(maxdigits!)", |py, a| match py.to_index(a[0])? {
        limit @ (0 | 640..) => Ok(py.done(py.tables.max_int_digits.set(limit as usize))),
        _ => raise!(py, ValueError, "maxdigits must be >= 640 or 0"),
    }),
    def("intern(text)", |py, a| Ok(py.intern(py.vm, a.text(py, 0)?.bytes()).text.boxed())),
    def("getdefaultencoding()", |py, _| Ok(py.str("utf-8"))),
    def("getfilesystemencoding()", |py, _| Ok(py.str("utf-8"))),
    def("getfilesystemencodeerrors()", |py, _| Ok(py.str("surrogateescape"))),
    def("gettrace()", |py, _| Ok(py.none)),
    def("getprofile()", |py, _| Ok(py.none)),
    def("settrace(function)", no_live_frames),
    def("setprofile(function)", no_live_frames),
    def("_getframe(depth?)", no_live_frames),
    def("getsizeof(object, default?)", not_kept),
    def("getrefcount(object)", not_kept),
    // Without frames, any caller is taken to be in the module whose body is running.
    def("_getframemodulename(depth=)", |py, a| {
        let own = py.cx.code.globals.named("__name__").unwrap_or(py.none);
        Ok(if a.int_or(py, 0, 0)? == 0 {
            own
        } else {
            py.private.named("running module").unwrap_or_else(|| py.str("__main__"))
        })
    }),
    // What few programs use is made when they ask for it.
    def("__getattr__(name)", |py, a| {
        let (name, sys) = (py.to_name(a[0])?, py.import("sys")?);
        let value = match name.text.bytes() {
            b"version_info" | b"implementation" | b"float_info" | b"int_info" | b"hash_info"
            | b"flags" => py.attribute(py.library_module("_structs")?, name)?,
            b"stdlib_module_names" => crate::types::set::to_set(
                py,
                py.list(&import::STANDARD.lines().map(|line| py.str(line)).collect::<Vec<_>>()),
                true,
            )?
            .boxed(),
            _ => return Err(py.no_attribute(sys, name)),
        };
        py.sys.set_text(py.vm, name.text, value);
        Ok(value)
    }),
];

fn not_kept(py: Py, a: &Args) -> Outcome {
    raise!(
        py,
        NotImplementedError,
        "twpy does not support sys.{}(), since its objects are not like CPython's",
        a.builtin.def.name()
    )
}
