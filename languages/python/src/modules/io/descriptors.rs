//! The program's file descriptors, with what has been written to each and not yet passed on.
//!
//! Files are collected late, so all that waits is written before the program next looks at any file.

use super::BUFFER_SIZE;
use crate::prelude::*;
use rustc_hash::FxHashMap;
use rustix::fs::{FileType, Mode, OFlags, SeekFrom};
use rustix::io::Errno;
use std::cell::RefCell;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::rc::{self, Rc};

pub struct Descriptor {
    pub number: i32,
    /// There is none for a standard stream, or once it is closed.
    owned: RefCell<Option<OwnedFd>>,
    is_standard: bool,
    pub kind: FileType,
    pending: RefCell<Vec<u8>>,
    is_listed: std::cell::Cell<bool>,
}

#[derive(Default)]
struct Registry {
    by_number: FxHashMap<i32, rc::Weak<Descriptor>>,
    /// Those that no file object closes.
    held: FxHashMap<i32, Rc<Descriptor>>,
    /// Those that may have something pending.
    written: Vec<rc::Weak<Descriptor>>,
}

#[class]
struct OpenFiles {
    base: Object,
    #[native]
    registry: RefCell<Registry>,
}

const KEY: &str = "open files";

fn with_registry<T>(py: Py, action: impl FnOnce(&mut Registry) -> T) -> T {
    let files = py.private.named(KEY).and_then(Value::downcast::<OpenFiles>).unwrap_or_else(|| {
        let files = py.vm.alloc(OpenFiles { base: Object::NEW, registry: RefCell::default() });
        py.private.set_named(py, KEY, files.boxed());
        files
    });
    action(&mut files.registry.borrow_mut())
}

/// Flushes the ordinary files. What can't be written stays, and fails when its own file is flushed.
pub fn flush_files(py: Py) {
    if py.private.named(KEY).is_some() {
        with_registry(py, |registry| {
            registry.written.retain(|each| {
                each.upgrade().is_some_and(|each| {
                    each.is_listed.set(
                        each.kind != FileType::RegularFile || each.drain(Some(py.vm)).is_err(),
                    );
                    each.is_listed.get()
                })
            })
        });
    }
}

/// Flushes them all, and gives the first error.
pub fn flush_descriptors(py: Py) -> io::Result<()> {
    let mut result = Ok(());
    if py.private.named(KEY).is_some() {
        let written = with_registry(py, |registry| registry.written.clone());
        for each in written.iter().filter_map(rc::Weak::upgrade) {
            result = result.and(each.drain(Some(py.vm)));
        }
    }
    result
}

/// Runs `action`, and once more after a collection if that may free the descriptor that it lacks.
pub fn with_room<T>(py: Py, action: impl Fn() -> io::Result<T>) -> io::Result<T> {
    action().or_else(|error| match Errno::from_io_error(&error) {
        Some(Errno::MFILE | Errno::NFILE) => {
            py.collect_garbage();
            action()
        }
        _ => Err(error),
    })
}

impl Descriptor {
    fn new(number: i32, owned: Option<OwnedFd>, kind: FileType) -> Rc<Descriptor> {
        let (is_standard, pending, is_listed) = (owned.is_none(), RefCell::default(), false.into());
        Rc::new(Descriptor { number, owned: owned.into(), is_standard, kind, pending, is_listed })
    }

    pub fn adopt(py: Py, owned: OwnedFd) -> io::Result<Rc<Descriptor>> {
        let kind = FileType::from_raw_mode(rustix::fs::fstat(&owned)?.st_mode);
        let new = Descriptor::new(owned.as_raw_fd(), Some(owned), kind);
        with_registry(py, |registry| registry.by_number.insert(new.number, Rc::downgrade(&new)));
        Ok(new)
    }

    pub fn open(py: Py, path: &Path, flags: OFlags, mode: Mode) -> io::Result<Rc<Descriptor>> {
        flush_files(py);
        let open = || Ok(rustix::fs::open(path, flags | OFlags::CLOEXEC, mode)?);
        Descriptor::adopt(py, with_room(py, open)?)
    }

    pub fn standard(number: i32) -> Rc<Descriptor> {
        Descriptor::new(number, None, FileType::Unknown)
    }

    /// A standard stream, or what the program itself has opened.
    pub fn numbered(py: Py, number: Value) -> Raises<Rc<Descriptor>> {
        let found = match i32::try_from(py.to_index(number)?).unwrap_or(-1) {
            number @ 0..3 => Some(Descriptor::standard(number)),
            number => with_registry(py, |registry| registry.by_number.get(&number)?.upgrade()),
        };
        found.filter(|found| found.is_open()).ok_or_else(|| py.os_error(&Errno::BADF.into(), &[]))
    }

    /// Keeps it open though no file object has it, and gives its number.
    pub fn hold(self: Rc<Self>, py: Py) -> Value {
        let number = self.number;
        with_registry(py, |registry| registry.held.insert(number, self));
        py.int(number.into())
    }

    /// From now on it is closed when the last file object that has it is collected.
    pub fn release(&self, py: Py) {
        with_registry(py, |registry| registry.held.remove(&self.number));
    }

    fn is_open(&self) -> bool {
        self.is_standard || self.owned.borrow().is_some()
    }

    /// A call of the system that needs no flush first.
    pub fn ask<T>(&self, call: impl FnOnce(BorrowedFd) -> rustix::io::Result<T>) -> io::Result<T> {
        Ok(match (&*self.owned.borrow(), self.number) {
            (Some(owned), _) => call(owned.as_fd()),
            _ if !self.is_standard => Err(Errno::BADF),
            (_, 0) => call(rustix::stdio::stdin()),
            (_, 1) => call(rustix::stdio::stdout()),
            _ => call(rustix::stdio::stderr()),
        }?)
    }

    pub fn call<T>(
        &self,
        py: Py,
        call: impl FnOnce(BorrowedFd) -> rustix::io::Result<T>,
    ) -> Raises<T> {
        self.flush(py)?;
        self.ask(call).map_err(|error| py.os_error(&error, &[]))
    }

    pub fn is_terminal(&self) -> bool {
        self.ask(|fd| Ok(rustix::termios::isatty(fd))).unwrap_or(false)
    }

    /// Takes from the front of `bytes` what it writes. Unlike `write_all`, it stops for a signal.
    fn send(&self, vm: Option<&Vm>, bytes: &mut &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            *bytes = &bytes[self.ask(|fd| rustix::io::write(fd, bytes))?..];
            // A signal that comes after some was written only cuts the write short.
            if !bytes.is_empty() && vm.is_some_and(|vm| vm.is_interrupted()) {
                return Err(Errno::INTR.into());
            }
        }
        Ok(())
    }

    fn drain(&self, vm: Option<&Vm>) -> io::Result<()> {
        let mut pending = self.pending.borrow_mut();
        let mut rest = &pending[..];
        let (result, sent) = (self.send(vm, &mut rest), pending.len() - rest.len());
        pending.drain(..sent);
        result
    }

    pub fn flush(&self, py: Py) -> Raises<()> {
        let flushed = if self.is_standard { py.vm.try_flush() } else { self.drain(Some(py.vm)) };
        flushed.map_err(|error| py.os_error(&error, &[]))
    }

    pub fn close(&self, py: Py) -> Raises<()> {
        let flushed = self.flush(py);
        self.pending.take();
        self.owned.take();
        flushed
    }

    /// Writes now, or when more than `room` bytes wait.
    #[inline]
    pub fn write(self: &Rc<Self>, py: Py, mut bytes: &[u8], room: usize) -> Raises<()> {
        if self.is_standard {
            write_standard(py, self.number, bytes)?;
            return if room == 0 { self.flush(py) } else { Ok(()) };
        } else if self.pending.borrow().len() + bytes.len() > room {
            self.flush(py)?;
            if bytes.len() > room {
                return self
                    .send(Some(py.vm), &mut bytes)
                    .map_err(|error| py.os_error(&error, &[]));
            }
        }
        self.pending.borrow_mut().extend_from_slice(bytes);
        if !self.is_listed.replace(true) {
            with_registry(py, |registry| registry.written.push(Rc::downgrade(self)));
        }
        Ok(())
    }

    /// One read of at most `size` bytes, which are added to `out`.
    pub fn read(&self, py: Py, out: &mut Vec<u8>, size: usize) -> Raises<usize> {
        py.pause()?;
        self.flush(py)?;
        let start = out.len();
        out.resize(py.affordable(start.saturating_add(size), 1)?, 0);
        let count = if self.is_standard && self.number == 0 {
            py.vm.try_read(&mut out[start..])
        } else {
            self.ask(|fd| rustix::io::read(fd, &mut out[start..]))
        };
        out.truncate(start + count.as_ref().map_or(0, |&count| count));
        count.map_err(|error| py.os_error(&error, &[]))
    }

    /// How many bytes are left, if it is a regular file. That may change at any time.
    fn expected(&self, py: Py) -> Raises<usize> {
        self.flush(py)?;
        let left = self.ask(|fd| {
            Ok((rustix::fs::fstat(fd)?.st_size as u64).saturating_sub(rustix::fs::tell(fd)?))
        });
        py.affordable(left.ok().filter(|_| !self.is_standard).unwrap_or(0) as usize, 1)
    }

    /// The rest of the file. Mostly the system reads that straight into its place.
    pub fn read_rest(&self, py: Py) -> Raises<Frozen<u8>> {
        let (mut count, mut more) = (Ok(0), Vec::new());
        let first = Frozen::written(py.vm, self.expected(py)?, |bytes| {
            if !bytes.is_empty() {
                count = self.ask(|fd| rustix::io::read(fd, &mut *bytes));
            }
        });
        let count = count.map_err(|error| py.os_error(&error, &[]))?;
        let step = |read: usize| read.clamp(BUFFER_SIZE / 32, BUFFER_SIZE / 2);
        while let size = step(more.len())
            && self.read(py, &mut more, size)? > 0
        {
            py.affordable(more.len(), 1)?;
        }
        let is_whole = count == first.len() && more.is_empty();
        Ok(if is_whole { first } else { Frozen::concat(py.vm, &first[..count], &more) })
    }

    pub fn seek(&self, py: Py, offset: i64, whence: i64) -> Raises<i64> {
        let place = match whence {
            0 => Ok(SeekFrom::Start(offset as u64)),
            1 => Ok(SeekFrom::Current(offset)),
            2 => Ok(SeekFrom::End(offset)),
            _ => Err(Errno::INVAL),
        };
        Ok(self.call(py, |fd| rustix::fs::seek(fd, place?))? as i64)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        _ = self.drain(None);
    }
}

#[inline]
pub fn write_standard(py: Py, number: i32, bytes: &[u8]) -> Raises<()> {
    match number {
        1 if py.tables.flags.get().unbuffered => {
            py.vm.try_write(bytes).and_then(|()| py.vm.try_flush())
        }
        1 => py.vm.try_write(bytes),
        2 => py.vm.try_flush().map(|()| py.vm.report(bytes)),
        _ => Err(Errno::BADF.into()),
    }
    .map_err(|error| py.os_error(&error, &[]))
}
