//! Finding and running modules.

use super::NATIVE;
use crate::compiler::source::{Origin, Source};
use crate::compiler::{Mode, compile};
use crate::interpreter::calls::run_body;
use crate::objects::dict::Module;
use crate::prelude::*;
use crate::types::exceptions::ModuleNotFoundError;
use crate::types::module::{BUILT_IN, spec};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// A line for each file of `lib/`: its path, and where its text starts and ends.
const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/library_index.txt"));
const TEXTS: &str = include_str!(concat!(env!("OUT_DIR"), "/library_texts.txt"));
/// The folder that the built-in Python modules seem to be in.
const LIBRARY: &str = "<library>";

/// The names of CPython's standard modules, one on each line.
pub const STANDARD: &str = include_str!("standard_modules.txt");

/// CPython has these in C. A file can't take their place, and tracebacks leave them out.
const AS_IF_NATIVE: [&str; 12] = [
    "atexit",
    "_functools",
    "_templates",
    "itertools",
    "operator",
    "heapq",
    "bisect",
    "_generics",
    "_groups",
    "_typevars",
    "_builtins",
    "_structs",
];
/// Their functions do not become methods.
const OF_PLAIN_FUNCTIONS: [&str; 5] = ["atexit", "_functools", "operator", "heapq", "bisect"];

/// Where a module is.
pub struct Found {
    /// A namespace package has no file.
    pub file: Option<PathBuf>,
    /// Those of a package.
    pub folders: Vec<PathBuf>,
}

fn built_in_text(path: &Path) -> Option<&'static str> {
    let wanted = path.strip_prefix(LIBRARY).ok()?.to_str()?;
    let (start, end) = INDEX
        .lines()
        .find_map(|line| line.strip_prefix(wanted)?.strip_prefix(' '))?
        .split_once(' ')?;
    TEXTS.get(start.parse().ok()?..end.parse().ok()?)
}

fn find_in(folders: impl IntoIterator<Item = PathBuf>, name: &str) -> Option<Found> {
    let (exists, mut portions) = (
        |path: &Path| {
            if path.starts_with(LIBRARY) { built_in_text(path).is_some() } else { path.is_file() }
        },
        Vec::new(),
    );
    for folder in folders {
        let (package, file) = (folder.join(name), folder.join(format!("{name}.py")));
        if exists(&package.join("__init__.py")) {
            return Some(Found { file: Some(package.join("__init__.py")), folders: vec![package] });
        } else if exists(&file) {
            return Some(Found { file: Some(file), folders: Vec::new() });
        }
        portions.extend(package.is_dir().then_some(package));
    }
    (!portions.is_empty()).then_some(Found { file: None, folders: portions })
}

fn not_found(py: Py, name: &str, reason: &str) -> Raised {
    let top = name.split('.').next().unwrap_or_default();
    let reason = if STANDARD.lines().any(|line| line == top) && !reason.contains("not a package") {
        "; twpy does not include it"
    } else {
        reason
    };
    error!(py, ModuleNotFoundError, "No module named '{name}'{reason}").with_detail(
        py,
        "name",
        py.str(name),
    )
}

impl Py<'_> {
    pub fn path_value(self, path: &Path) -> Value {
        self.os_text(path.as_os_str())
    }

    /// Bytes that are not UTF-8 become surrogates, as in all names that come from the system.
    pub fn os_text(self, text: &OsStr) -> Value {
        system_codec().decode(self, text.as_bytes()).unwrap_or(self.none)
    }

    pub fn os_string(self, text: Gc<Str>) -> Raises<PathBuf> {
        Ok(OsStr::from_bytes(&system_codec().encode(self, text)?).into())
    }

    /// Where the module with this full name is. Its package is imported for that.
    pub fn find_module(self, name: &str) -> Raises<Found> {
        let (package, own) =
            name.rsplit_once('.').map_or((None, name), |(package, own)| (Some(package), own));
        let search_path = match package {
            Some(package) => self
                .find_attr(self.import(package)?, "__path__")?
                .ok_or_else(|| not_found(self, name, &format!("; '{package}' is not a package")))?,
            None if AS_IF_NATIVE.contains(&name) && name.starts_with(['_', 'a', 'i']) => {
                self.tuple(&[])
            }
            None => self.sys.named("path").unwrap_or_else(|| self.tuple(&[])),
        };
        let entries = self
            .items_of(search_path)?
            .iter()
            .filter_map(|&entry| self.view(entry))
            .map(|entry| self.os_string(entry))
            .collect::<Raises<Vec<_>>>()?;
        let absolute = |folder: PathBuf| {
            if folder.as_os_str().is_empty() {
                std::env::current_dir().unwrap_or_default()
            } else {
                folder
            }
        };
        let folders =
            entries.into_iter().map(absolute).chain(package.is_none().then(|| LIBRARY.into()));
        find_in(folders, own).filter(|_| !own.is_empty()).ok_or_else(|| not_found(self, name, ""))
    }

    pub fn read_source(self, path: &Path, module: &str) -> Raises<Gc<Source>> {
        let (name, top) =
            (self.text_of(self.path_value(path))?, module.split('.').next().unwrap_or_default());
        if let Some(text) = built_in_text(path) {
            let origin = Origin {
                is_quoted: true,
                is_library: true,
                is_hidden: AS_IF_NATIVE.contains(&top),
                acts_as_native: OF_PLAIN_FUNCTIONS.contains(&top),
                ..Origin::default()
            };
            return Ok(Source::new(self.vm, name, text, origin));
        }
        super::io::flush_file(self, path)?;
        let bytes = std::fs::read(path).map_err(|error| self.os_error(&error, &[name.boxed()]))?;
        Source::from_bytes(
            self,
            name,
            &bytes,
            Origin { is_quoted: true, ..Origin::of_program(self) },
        )
    }

    /// A new module, which is in `sys.modules`.
    pub fn new_module(self, name: &str, attributes: Gc<Dict>) -> Gc<Module> {
        let module = Module::new(self, attributes);
        module.initialise(self, self.str(name), self.none);
        self.modules.set_named(self, name, module.boxed());
        module
    }

    fn load(self, name: &str, found: Found) -> Outcome {
        let (module, (package, own)) =
            (self.new_module(name, self.new_dict()), name.rsplit_once('.').unwrap_or(("", name)));
        module.dict.set_named(
            self,
            "__package__",
            self.str(if found.folders.is_empty() { package } else { name }),
        );
        if !found.folders.is_empty() {
            module.dict.set_named(
                self,
                "__path__",
                self.list(
                    &found.folders.iter().map(|folder| self.path_value(folder)).collect::<Vec<_>>(),
                ),
            );
        }
        let origin = found.file.as_ref().map_or(self.none, |file| self.path_value(file));
        let folders = module.dict.named("__path__").unwrap_or(self.none);
        module.dict.set_named(self, "__spec__", spec(self, name, origin, folders));
        if let Some(file) = found.file {
            self.define_values(
                module.dict,
                &[("__file__", origin), ("__builtins__", self.builtins.boxed())],
            );
            let code = self
                .read_source(&file, name)
                .and_then(|source| compile(self, source, Mode::Statements, module.dict, false));
            self.private.set_named(self, &format!("importing {name}"), self.yes);
            let outer =
                self.private.named("running module").unwrap_or_else(|| self.str("__main__"));
            self.private.set_named(self, "running module", self.str(name));
            let result =
                code.and_then(|code| run_body(self.vm, *self.cx, code, module.dict.boxed()));
            self.private.set_named(self, "running module", outer);
            self.private.remove_text(self.vm, self.name(&format!("importing {name}")).text);
            result.inspect_err(|_| _ = self.modules.remove_text(self.vm, self.name(name).text))?;
        }
        let module = self.modules.named(name).unwrap_or(module.boxed());
        self.modules
            .named(package)
            .map(|package| self.set_attr(package, own, module))
            .transpose()?;
        Ok(module)
    }

    /// The module with this full name.
    pub fn import(self, name: &str) -> Outcome {
        let known = || {
            self.modules.named(name).map(|module| {
                if module == self.none {
                    raise!(
                        self,
                        ModuleNotFoundError,
                        "import of {name} halted; None in sys.modules"
                    )
                } else {
                    Ok(module)
                }
            })
        };
        if let Some(module) = known() {
            return module;
        } else if let Some((_, install)) = NATIVE.iter().find(|module| module.0 == name) {
            let attributes = if name == "sys" {
                self.sys
            } else if name == "builtins" {
                self.builtins
            } else {
                self.new_dict()
            };
            let module = self.new_module(name, attributes);
            attributes.set_named(self, "__spec__", spec(self, name, self.str(BUILT_IN), self.none));
            return install(self, attributes).map(|()| module.boxed());
        }
        // Importing its package may put it there.
        name.rsplit_once('.').map(|(package, _)| nested!(self, "").import(package)).transpose()?;
        known().unwrap_or_else(|| self.load(name, self.find_module(name)?))
    }

    /// A module that the implementation itself needs. No file of the user's is taken for it.
    pub fn library_module(self, name: &str) -> Outcome {
        match find_in([LIBRARY.into()], name).filter(|_| self.modules.named(name).is_none()) {
            Some(found) => self.load(name, found),
            None => self.import(name),
        }
    }
}

fn system_codec() -> crate::types::codecs::Codec {
    crate::types::codecs::Codec {
        encoding: crate::types::codecs::Encoding::Utf8(false),
        errors: "surrogateescape".into(),
    }
}

/// The full name for an import with `level` dots in front, in the module that has these globals.
pub fn absolute_name(py: Py, globals: Gc<Dict>, name: &str, level: usize) -> Raises<String> {
    if level == 0 {
        return Ok(name.into());
    }
    let package = globals
        .named("__package__")
        .and_then(Value::downcast::<Str>)
        .filter(|package| package.size > 0);
    let package = package.ok_or_else(|| {
        error!(py, ImportError, "attempted relative import with no known parent package")
    })?;
    let base = package.lossy().rsplitn(level, '.').nth(level - 1).map(String::from);
    let base = base.ok_or_else(|| {
        error!(py, ImportError, "attempted relative import beyond top-level package")
    })?;
    Ok(if name.is_empty() { base } else { format!("{base}.{name}") })
}

/// An attribute of a module, or a module in a package.
pub fn member(py: Py, module: Value, module_name: &str, name: &str) -> Raises<Option<Value>> {
    let (found, full_name) = (py.find_attr(module, name)?, format!("{module_name}.{name}"));
    if found.is_some() || py.find_attr(module, "__path__")?.is_none() {
        return Ok(found.or(py.modules.named(&full_name)));
    }
    let is_missing = |raised: Raised| {
        raised.is_a(py, &ModuleNotFoundError)
            && raised
                .detail(py, "name")
                .downcast::<Str>()
                .is_some_and(|own| own.lossy() == full_name)
    };
    py.import(&full_name)
        .map(Some)
        .or_else(|raised| if is_missing(raised) { Ok(None) } else { Err(raised) })
}

/// An import statement: the module's name, its dots, and what is wanted. That is the name of a member,
/// `True` or a tuple of names for the module itself, or `False` for its outermost package.
pub fn fulfil(py: Py, globals: Gc<Dict>, request: &[Value]) -> Outcome {
    let name = absolute_name(
        py,
        globals,
        &py.text_of(request[0])?.lossy(),
        py.to_index(request[1])? as usize,
    )?;
    // A file of the user's can't take the place of a module that the library itself imports.
    let is_internal = py.cx.code.description.source.origin.is_library;
    let module = match py.builtins_for(globals).named("__import__") {
        Some(own) if !own.is::<Builtin>() && !request[2].is::<Str>() => {
            let names = Some(request[2]).filter(|names| names.is::<Tuple>()).unwrap_or(py.none);
            let module =
                py.call(own, &[request[0], globals.boxed(), py.none, names, request[1]])?;
            return if request[2] == py.yes {
                Ok(py.modules.named(&name).unwrap_or(module))
            } else {
                Ok(module)
            };
        }
        Some(_) if is_internal && !name.contains('.') => py.library_module(&name)?,
        Some(_) => py.import(&name)?,
        None => raise!(py, ImportError, "__import__ not found"),
    };
    match (request[2].downcast(), name.split_once('.')) {
        (Some(wanted), _) => required_member(py, module, wanted),
        (_, Some((outermost, _))) if request[2] == py.no => py.import(outermost),
        _ => Ok(module),
    }
}

pub fn required_member(py: Py, module: Value, wanted: Gc<Str>) -> Outcome {
    let name =
        py.text_of(py.find_attr(module, "__name__")?.unwrap_or(py.none))?.lossy().into_owned();
    if let Some(value) = member(py, module, &name, &wanted.lossy())? {
        return Ok(value);
    }
    let path = py.find_attr(module, "__file__")?.unwrap_or(py.none);
    let place =
        path.downcast::<Str>().map_or("unknown location".into(), |path| path.lossy().into_owned());
    let is_partial = py.private.named(&format!("importing {name}")).is_some();
    let source = if is_partial {
        format!("partially initialized module '{name}' (most likely due to a circular import)")
    } else {
        format!("'{name}'")
    };
    let raised =
        error!(py, ImportError, "cannot import name '{}' from {source} ({place})", wanted.lossy());
    Err(raised.with_detail(py, "name", py.str(&name)).with_detail(py, "path", path).with_detail(
        py,
        "name_from",
        wanted.boxed(),
    ))
}

fn lazy_key(py: Py, globals: Gc<Dict>, name: Gc<Str>) -> Value {
    py.tuple(&[py.int(globals.boxed().word() as i64), name.boxed()])
}

/// `lazy import`: the name stays without a value until it is looked for.
pub fn defer(py: Py, name: Gc<Str>, request: &[Value]) -> Outcome {
    let globals = py.cx.code.globals;
    globals.remove_text(py.vm, name);
    py.private
        .set_item(
            py,
            lazy_key(py, globals, name),
            py.tuple(&[request, &[globals.boxed()]].concat()),
        )
        .map(|()| py.none)
}

pub fn resolve_lazy(py: Py, globals: Gc<Dict>, name: Gc<Str>) -> Raises<Option<Value>> {
    let Some(request) = py.private.get_item(py, lazy_key(py, globals, name))? else {
        return Ok(None);
    };
    let value = fulfil(py, globals, &py.items_of(request)?[..3])?;
    py.private.remove_item(py, lazy_key(py, globals, name))?;
    globals.set_text(py.vm, name, value);
    Ok(Some(value))
}

/// `from module import *`
pub fn copy_names(py: Py, module: Value, namespace: Value) -> Outcome {
    let (stated, module_name) =
        (py.find_attr(module, "__all__")?, py.text_of(py.get_attr(module, "__name__")?)?);
    for &name in py.items_of(stated.map_or_else(|| py.get_attr(module, "__dict__"), Ok)?)?.iter() {
        let own = py.to_name(name)?;
        if stated.is_some() || !own.text.bytes().starts_with(b"_") {
            let value = member(py, module, &module_name.lossy(), &own.text.lossy())?;
            py.set_item(namespace, name, value.ok_or_else(|| py.no_attribute(module, own))?)?;
        }
    }
    Ok(py.none)
}
