//! `FileIO`: a file without a buffer.

use super::base::{self, RAW_BASE, Stream, below};
use super::descriptors::Descriptor;
use super::{limit, read_into, unsupported};
use crate::prelude::*;
use rustix::fs::{FileType, Mode, OFlags};
use std::cell::RefCell;
use std::rc::Rc;

/// What a file counts for towards a collection, so that those left open don't pile up.
const CHARGE: usize = 16 << 10;

#[derive(Clone, Copy)]
pub struct Access {
    /// One of `rwax`.
    pub letter: char,
    pub updates: bool,
}

impl Access {
    pub fn parse(py: Py, mode: &str) -> Raises<Access> {
        if mode.contains(|c| !"rwaxb+".contains(c)) {
            raise!(py, ValueError, "invalid mode: {mode}");
        }
        let mut letters = mode.chars().filter(|&c| "rwax".contains(c));
        match (letters.next(), letters.next(), mode.matches('+').count()) {
            (Some(letter), None, pluses @ ..2) => Ok(Access { letter, updates: pluses == 1 }),
            _ => raise!(
                py,
                ValueError,
                "Must have exactly one of create/read/write/append mode and at most one plus"
            ),
        }
    }

    pub fn reads(self) -> bool {
        self.updates || self.letter == 'r'
    }

    pub fn writes(self) -> bool {
        self.updates || self.letter != 'r'
    }

    fn flags(self) -> OFlags {
        let (direction, rest) = match self.letter {
            'r' => (OFlags::RDONLY, OFlags::empty()),
            'w' => (OFlags::WRONLY, OFlags::CREATE | OFlags::TRUNC),
            'a' => (OFlags::WRONLY, OFlags::CREATE | OFlags::APPEND),
            _ => (OFlags::WRONLY, OFlags::CREATE | OFlags::EXCL),
        };
        (if self.updates { OFlags::RDWR } else { direction }) | rest | OFlags::CLOEXEC
    }

    fn mode(self) -> String {
        format!("{}b{}", self.letter, if self.updates { "+" } else { "" })
    }
}

#[class]
pub struct RawFile {
    base: Stream,
    closes: Field<bool>,
    #[native]
    pub access: std::cell::Cell<Access>,
    /// There is none once the file is closed.
    #[native]
    pub descriptor: RefCell<Option<Rc<Descriptor>>>,
}

impl RawFile {
    pub fn new(py: Py) -> Gc<RawFile> {
        let stream = Stream::of(py, &FILE_IO);
        py.vm.alloc_charged(CHARGE, || RawFile {
            base: stream,
            closes: Field::new(false),
            access: Access { letter: 'r', updates: false }.into(),
            descriptor: RefCell::default(),
        })
    }

    pub fn attach(&self, py: Py, descriptor: Rc<Descriptor>, name: Value, access: Access) {
        self.descriptor.replace(Some(descriptor));
        self.access.set(access);
        self.base.label.set(py.vm, name);
    }

    /// `file` is a path or a number.
    pub fn open(
        &self,
        py: Py,
        file: Value,
        access: Access,
        closes: bool,
        opener: Option<Value>,
    ) -> Raises<()> {
        let descriptor = if let Some(number) = py.as_integer(file) {
            if py.to_index(number)? < 0 {
                raise!(py, ValueError, "negative file descriptor");
            }
            Descriptor::numbered(py, number)?
        } else if !closes {
            raise!(py, ValueError, "Cannot use closefd=False with file name");
        } else if let Some(opener) = opener {
            Descriptor::numbered(
                py,
                py.call(opener, &[file, py.int(access.flags().bits().into())])?,
            )?
        } else {
            Descriptor::open(py, &py.to_path(file)?, access.flags(), Mode::from_raw_mode(0o666))
                .map_err(|error| py.os_error(&error, &[file]))?
        };
        if descriptor.kind == FileType::Directory {
            return Err(py.os_error(&rustix::io::Errno::ISDIR.into(), &[file]));
        } else if access.letter == 'a' {
            // A pipe has no end to go to.
            _ = descriptor.ask(|fd| rustix::fs::seek(fd, rustix::fs::SeekFrom::End(0)));
        }
        if closes {
            descriptor.release(py);
        }
        self.closes.set(py.vm, closes);
        Ok(self.attach(py, descriptor, file, access))
    }

    #[inline]
    pub fn is_closed(&self) -> bool {
        self.descriptor.borrow().is_none()
    }

    #[inline]
    pub fn opened(&self, py: Py) -> Raises<Rc<Descriptor>> {
        let descriptor = self.descriptor.borrow().clone();
        descriptor.ok_or_else(|| error!(py, ValueError, "I/O operation on closed file"))
    }

    pub fn close(&self, py: Py) -> Raises<()> {
        self.descriptor.take().map_or(Ok(()), |descriptor| {
            if self.closes.get() { descriptor.close(py) } else { descriptor.flush(py) }
        })
    }

    fn for_writing(&self, py: Py) -> Raises<Rc<Descriptor>> {
        let descriptor = self.opened(py)?;
        if self.access.get().writes() {
            Ok(descriptor)
        } else {
            Err(unsupported(py, "File not open for writing"))
        }
    }

    fn read(&self, py: Py, size: usize) -> Outcome {
        let (descriptor, mut out) = (self.opened(py)?, Vec::new());
        if !self.access.get().reads() {
            return Err(unsupported(py, "File not open for reading"));
        } else if size == usize::MAX {
            return Ok(py.bytes_of(descriptor.read_rest(py)?));
        }
        descriptor.read(py, &mut out, size)?;
        Ok(py.bytes(&out))
    }
}

fn this(a: &Args) -> Gc<RawFile> {
    a.this()
}

fn opened(py: Py, a: &Args) -> Raises<Rc<Descriptor>> {
    this(a).opened(py)
}

pub static FILE_IO: TypeDef = below(&RAW_BASE, "_io.FileIO", &[METHODS]);

const METHODS: &[Def] = &[
    def("__new__(cls, *, **)", |py, _| Ok(RawFile::new(py).boxed())),
    def("__init__(self, file!, mode=, closefd=, opener=)", |py, a| {
        let mode = a.optional(2).map(|_| a.text(py, 2)).transpose()?;
        let access = Access::parse(py, &mode.as_ref().map_or("r".into(), |mode| mode.lossy()))?;
        let closes = a.optional(3).map_or(Ok(true), |closes| py.truth(closes))?;
        Ok(py.done(this(a).open(py, a[1], access, closes, a.given(py, 4))?))
    }),
    def("name=", base::name),
    def("mode", |py, a| Ok(py.str(&this(a).access.get().mode()))),
    def("closefd", |py, a| Ok(py.bool(this(a).closes.get()))),
    def("closed", |py, a| Ok(py.bool(this(a).is_closed()))),
    def("close(self)", |py, a| Ok(py.done(this(a).close(py)?))),
    def("flush(self)", |py, a| Ok(py.done(opened(py, a)?.flush(py)?))),
    def("fileno(self)", |py, a| Ok(py.int(opened(py, a)?.number.into()))),
    def("isatty(self)", |py, a| Ok(py.bool(opened(py, a)?.is_terminal()))),
    def("readable(self)", |py, a| opened(py, a).map(|_| py.bool(this(a).access.get().reads()))),
    def("writable(self)", |py, a| opened(py, a).map(|_| py.bool(this(a).access.get().writes()))),
    def("seekable(self)", |py, a| {
        Ok(py.bool(opened(py, a)?.ask(|fd| rustix::fs::tell(fd)).is_ok()))
    }),
    def("read(self, size?)", |py, a| this(a).read(py, limit(py, a)?)),
    def("readall(self)", |py, a| this(a).read(py, usize::MAX)),
    def("readinto(self, buffer)", |py, a| read_into(py, a[1], |size| this(a).read(py, size))),
    def("write(self, data)", |py, a| {
        let bytes = py.to_bytes(a[1])?;
        this(a).for_writing(py)?.write(py, &bytes, 0).map(|()| py.count(bytes.len()))
    }),
    def("seek(self, offset, whence?)", |py, a| {
        Ok(py.int(opened(py, a)?.seek(py, py.to_index(a[1])?, a.int_or(py, 2, 0)?)?))
    }),
    def("tell(self)", |py, a| Ok(py.int(opened(py, a)?.seek(py, 0, 1)?))),
    def("truncate(self, size?)", |py, a| {
        let descriptor = this(a).for_writing(py)?;
        let size =
            a.given(py, 1).map_or_else(|| descriptor.seek(py, 0, 1), |size| py.to_index(size))?;
        descriptor.call(py, |fd| rustix::fs::ftruncate(fd, size as u64)).map(|()| py.int(size))
    }),
    def("__repr__(self)", |py, a| {
        let (file, class) = (this(a), py.type_name(a.original()));
        if file.is_closed() {
            return Ok(py.str(&format!("<{class} [closed]>")));
        }
        let (name, mode) = (py.show(file.base.label.get())?, file.access.get().mode());
        let closes = py.show(py.bool(file.closes.get()))?;
        Ok(py.str(&format!("<{class} name={name} mode='{mode}' closefd={closes}>")))
    }),
];
