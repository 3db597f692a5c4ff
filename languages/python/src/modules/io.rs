//! Standard streams, `print` and `input`.

use crate::prelude::*;

#[class]
struct Standard {
    base: Obj,
    number: u8,
}

static STANDARD: TypeDef = TypeDef::sealed(
    "_io.TextIOWrapper",
    &[&[
        def("write(self, text)", |py, a| {
            write(py, a[0], a.text(py, 1)?.bytes())
                .map(|()| py.count(a.text(py, 1).map_or(0, |text| text.characters)))
        }),
        def("flush(self)", |py, _| {
            py.vm.try_flush().map(|()| py.none).map_err(|error| py.os_error(&error, &[]))
        }),
    ]],
);

/// The object for `sys.stdin`, `sys.stdout` or `sys.stderr`.
pub fn standard_stream(py: Py, number: u8) -> Outcome {
    Ok(py.vm.alloc(Standard { base: py.base(&STANDARD), number }).boxed())
}

fn write_standard(py: Py, is_error: bool, text: &[u8]) -> Raises<()> {
    if is_error {
        Ok(py.vm.report(text))
    } else {
        let flush = |()| if py.tables.flags.get().unbuffered { py.vm.try_flush() } else { Ok(()) };
        py.vm.try_write(text).and_then(flush).map_err(|error| py.os_error(&error, &[]))
    }
}

fn write(py: Py, file: Value, text: &[u8]) -> Raises<()> {
    match file.downcast::<Standard>() {
        Some(stream) => write_standard(py, stream.number == 2, text),
        None if file == py.none => Ok(()),
        None => py.call_method(file, "write", &[py.utf8(text)]).map(drop),
    }
}

impl Py<'_> {
    /// Writes to `sys.stdout` or `sys.stderr`, without making them if nothing has asked for them.
    pub fn write_to(self, stream: &str, text: &[u8]) -> Raises<()> {
        self.sys.named(stream).map_or_else(
            || write_standard(self, stream == "stderr", text),
            |file| write(self, file, text),
        )
    }
}

/// Passes on what the program has written to the file at `path` and not flushed.
pub fn flush_file(_py: Py, _path: &std::path::Path) -> Raises<()> {
    Ok(())
}

/// Likewise for all files, as the program ends.
pub fn flush_all(py: Py) -> Raises<()> {
    py.vm.try_flush().map_err(|error| py.os_error(&error, &[]))
}

pub const BUILTINS: &[Def] = &[def("print(*, sep, end, file, flush)", |py, a| {
    let option = |name| a.keyword(name).filter(|&value| value != py.none);
    let text = |name| {
        option(name)
            .map(|text| {
                py.view::<Str>(text).ok_or_else(|| {
                    error!(
                        py,
                        TypeError,
                        "{name} must be None or a string, not {}",
                        py.type_name(text)
                    )
                })
            })
            .transpose()
    };
    let (separator, end, file) =
        (text("sep")?, text("end")?, option("file").or_else(|| py.sys.named("stdout")));
    let put = |text: &[u8]| {
        file.map_or_else(|| write_standard(py, false, text), |file| write(py, file, text))
    };
    for (index, &value) in a.values.iter().enumerate() {
        (index > 0)
            .then(|| put(separator.as_ref().map_or(b" ", |separator| separator.bytes())))
            .transpose()?;
        put(py.text_of(value)?.bytes())?;
    }
    put(end.as_ref().map_or(b"\n", |end| end.bytes()))?;
    if a.flag(py, "flush")? {
        file.map_or_else(|| flush_all(py), |file| py.call_method(file, "flush", &[]).map(drop))?;
    }
    Ok(py.none)
})];
