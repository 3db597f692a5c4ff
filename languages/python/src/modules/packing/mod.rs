//! `struct`.

mod half;
pub mod layout;

use crate::interpreter::iteration::NativeIterator;
use crate::objects::sequences::Bytes;
use crate::prelude::*;
use crate::types::exceptions;
use crate::types::iterators::{self, ITERATOR};
use crate::types::memory_view::MemoryView;
use layout::Layout;
use std::cell::RefCell;
use std::rc::Rc;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    py.define_functions(attributes, "_struct", FUNCTIONS);
    Ok(py.define_classes(attributes, &[&STRUCT, &ERROR]))
}

static ERROR: TypeDef =
    TypeDef { base: Some(&exceptions::Exception), ..TypeDef::open("struct.error", &[]) };
static UNPACKER: TypeDef = TypeDef::sealed(
    "_struct.unpack_iterator",
    &[
        ITERATOR,
        &[def("__length_hint__(self)", |py, a| {
            let this = a.this::<NativeIterator>();
            let count = buffer(py, this.source)?.size() / layout_of(py, this.other.get())?.size;
            Ok(py.count(count.saturating_sub(this.index.get())))
        })],
    ],
);

fn failure(py: Py, message: &str) -> Raised {
    py.exception(&ERROR, &[py.str(message)])
}

#[class]
struct Struct {
    base: Obj,
    format: Field<Value>,
    #[native]
    layout: RefCell<Rc<Layout>>,
}

/// The layout of a format, or of a `Struct`.
fn layout_of(py: Py, format: Value) -> Raises<Rc<Layout>> {
    if let Some(compiled) = format.downcast::<Struct>() {
        return Ok(compiled.layout.borrow().clone());
    }
    let parsed = match (py.view::<Str>(format), py.view::<Bytes>(format)) {
        (Some(text), _) => Layout::parse(text.bytes()),
        (_, Some(bytes)) => Layout::parse(&bytes.data),
        _ => {
            let found = py.type_name(format);
            raise!(py, TypeError, "Struct() argument 1 must be a str or bytes object, not {found}")
        }
    };
    parsed.map(Rc::new).map_err(|problem| failure(py, problem))
}

fn buffer(py: Py, object: Value) -> Raises<Gc<MemoryView>> {
    match MemoryView::borrowed(py, object)? {
        Some(view) if view.is_contiguous() => Ok(view),
        Some(_) => raise!(py, BufferError, "memoryview: underlying buffer is not C-contiguous"),
        None => {
            raise!(py, TypeError, "a bytes-like object is required, not '{}'", py.type_name(object))
        }
    }
}

fn unpack_at(py: Py, layout: &Layout, view: Gc<MemoryView>, offset: usize) -> Outcome {
    py.affordable(layout.count, 8)?;
    Ok(layout.unpack(py, &view.read(py, offset, layout.size)))
}

/// Where `size` bytes start among `len`, for the function `name`.
fn start(py: Py, name: &str, offset: i64, size: usize, len: usize) -> Raises<usize> {
    let (verb, lack) =
        if name == "pack_into" { ("pack", "no space") } else { ("unpack", "not enough data") };
    let distance = offset.unsigned_abs() as usize;
    let problem = match offset {
        ..0 if distance < size => format!("{lack} to {verb} {size} bytes at offset {offset}"),
        ..0 if distance > len => format!("offset {offset} out of range for {len}-byte buffer"),
        ..0 => return Ok(len - distance),
        _ if distance + size <= len => return Ok(distance),
        _ => format!(
            "{name} requires a buffer of at least {} bytes for {verb}ing {size} bytes at offset \
             {offset} (actual buffer size is {len})",
            distance + size
        ),
    };
    Err(failure(py, &problem))
}

// The functions and the methods differ only in their first argument.

fn pack(py: Py, a: &Args) -> Outcome {
    Ok(py.bytes(&layout_of(py, a[0])?.pack(py, "pack", &a.values[1..])?))
}

fn pack_into(py: Py, a: &Args) -> Outcome {
    let (layout, offset) = (layout_of(py, a[0])?, py.to_index(a[2])?);
    let bytes = layout.pack(py, "pack_into", &a.values[3..])?;
    let view = MemoryView::borrowed(py, a[1])?;
    let Some(view) = view.filter(|view| !view.is_read_only && view.is_contiguous()) else {
        let found = py.type_name(a[1]);
        raise!(
            py,
            TypeError,
            "pack_into() argument 2 must be read-write bytes-like object, not {found}"
        );
    };
    let start = start(py, "pack_into", offset, layout.size, view.size())?;
    Ok(py.done(view.overwrite(py, start, &bytes)?))
}

fn unpack(py: Py, a: &Args) -> Outcome {
    let layout = layout_of(py, a[0])?;
    if let Some(bytes) = a[1].downcast::<Bytes>().filter(|bytes| bytes.data.len() == layout.size) {
        py.affordable(layout.count, 8)?;
        return Ok(layout.unpack(py, &bytes.data));
    }
    match buffer(py, a[1])? {
        view if view.size() == layout.size => unpack_at(py, &layout, view, 0),
        _ => Err(failure(py, &format!("unpack requires a buffer of {} bytes", layout.size))),
    }
}

fn unpack_from(py: Py, a: &Args) -> Outcome {
    let (layout, offset, view) = (layout_of(py, a[0])?, a.int_or(py, 2, 0)?, buffer(py, a[1])?);
    unpack_at(py, &layout, view, start(py, "unpack_from", offset, layout.size, view.size())?)
}

fn iter_unpack(py: Py, a: &Args) -> Outcome {
    let layout = layout_of(py, a[0])?;
    let size = layout.size;
    if size == 0 {
        return Err(failure(py, "cannot iteratively unpack with a struct of length 0"));
    } else if !buffer(py, a[1])?.size().is_multiple_of(size) {
        let problem =
            format!("iterative unpacking requires a buffer of a multiple of {size} bytes");
        return Err(failure(py, &problem));
    }
    Ok(iterators::native(py, &UNPACKER, a[1], compiled(py, layout), |py, this| {
        let (layout, view) = (layout_of(py, this.other.get())?, buffer(py, this.source)?);
        let offset = this.step(py) * layout.size;
        (offset + layout.size <= view.size())
            .then(|| unpack_at(py, &layout, view, offset))
            .transpose()
    }))
}

fn compiled(py: Py, layout: Rc<Layout>) -> Value {
    let (base, format) = (py.base(&STRUCT), Field::new(py.str("")));
    py.vm.alloc(Struct { base, format, layout: RefCell::new(layout) }).boxed()
}

fn calculate_size(py: Py, a: &Args) -> Outcome {
    Ok(py.count(layout_of(py, a[0])?.size))
}

const FUNCTIONS: &[Def] = &[
    def("calcsize(format)", calculate_size),
    def("pack(format, *)", pack),
    def("pack_into(format, buffer, offset, *)", pack_into),
    def("unpack(format, buffer)", unpack),
    def("unpack_from(format, buffer!, offset=)", unpack_from),
    def("iter_unpack(format, buffer)", iter_unpack),
];

static STRUCT: TypeDef = TypeDef::open(
    "_struct.Struct",
    &[&[
        def("__new__(cls, *, **)", |py, _| Ok(compiled(py, Rc::default()))),
        def("__init__(self, format!)", |py, a| {
            let (this, layout) = (a.this::<Struct>(), layout_of(py, a[1])?);
            let text = py.view::<Bytes>(a[1]).map(|bytes| py.utf8(&bytes.data));
            this.format.set(py.vm, text.unwrap_or(py.plain(a[1])));
            Ok(py.done(this.layout.replace(layout)))
        }),
        def("format", |_, a| Ok(a.this::<Struct>().format.get())),
        def("size", calculate_size),
        def("pack(self, *)", pack),
        def("pack_into(self, buffer, offset, *)", pack_into),
        def("unpack(self, buffer)", unpack),
        def("unpack_from(self, buffer!, offset=)", unpack_from),
        def("iter_unpack(self, buffer)", iter_unpack),
        def("__repr__(self)", |py, a| {
            let (class, format) = (py.type_of(a.original()), a.this::<Struct>().format.get());
            Ok(py.str(&format!("{}({})", class.name.get().lossy(), py.show(format)?)))
        }),
    ]],
);
