//! `_os`, the calls of the system that the library's `os` is made of, and `errno`.

use super::io::descriptors::{Descriptor, flush_files, with_room};
use crate::objects::sequences::Bytes;
use crate::prelude::*;
use rustix::fs::{self, AtFlags, Mode, OFlags};
use rustix::io::Errno;
use rustix::process;
use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

pub fn install(py: Py, os: Gc<Dict>) -> Raises<()> {
    py.define_functions(os, "os", PATHS);
    py.define_functions(os, "os", DESCRIPTORS);
    py.define_functions(os, "os", PROCESS);
    py.define_functions(os, "os", &[NORMALISE]);
    for (name, flag) in [
        ("O_RDONLY", OFlags::RDONLY),
        ("O_WRONLY", OFlags::WRONLY),
        ("O_RDWR", OFlags::RDWR),
        ("O_APPEND", OFlags::APPEND),
        ("O_CREAT", OFlags::CREATE),
        ("O_EXCL", OFlags::EXCL),
        ("O_TRUNC", OFlags::TRUNC),
        ("O_CLOEXEC", OFlags::CLOEXEC),
        ("O_NOFOLLOW", OFlags::NOFOLLOW),
        ("O_DIRECTORY", OFlags::DIRECTORY),
        ("O_SYNC", OFlags::SYNC),
    ] {
        os.set_named(py, name, py.int(flag.bits().into()));
    }
    Ok(())
}

pub fn install_errno(py: Py, errno: Gc<Dict>) -> Raises<()> {
    macro_rules! named {
        ($($name:ident)+) => { [$((concat!("E", stringify!($name)), Errno::$name)),+] };
    }
    let usual = named!(
        WOULDBLOCK PERM NOENT SRCH INTR IO NXIO NOEXEC BADF CHILD AGAIN NOMEM FAULT BUSY EXIST XDEV
        NODEV NOTDIR ISDIR INVAL NFILE MFILE NOTTY TXTBSY FBIG NOSPC SPIPE ROFS MLINK PIPE DOM RANGE
        DEADLK NAMETOOLONG NOLCK NOSYS NOTEMPTY LOOP NODATA OVERFLOW ILSEQ NOTSOCK OPNOTSUPP NOTSUP
        ADDRINUSE ADDRNOTAVAIL NETDOWN NETUNREACH CONNABORTED CONNRESET NOBUFS ISCONN NOTCONN
        SHUTDOWN TIMEDOUT CONNREFUSED HOSTDOWN HOSTUNREACH ALREADY INPROGRESS STALE DQUOT CANCELED
    );
    let names = py.new_dict();
    errno.set_named(py, "errorcode", names.boxed());
    for (name, code) in
        usual.into_iter().chain([("EACCES", Errno::ACCESS), ("E2BIG", Errno::TOOBIG)])
    {
        let code = py.int(code.raw_os_error().into());
        errno.set_named(py, name, code);
        names.set_item(py, code, py.str(name))?;
    }
    Ok(())
}

impl Py<'_> {
    /// `os.fspath`.
    pub fn file_system_path(self, path: Value) -> Outcome {
        let is_plain =
            |path| self.view::<Str>(path).is_some() || self.view::<Bytes>(path).is_some();
        if is_plain(path) {
            return Ok(path);
        }
        let class = self.type_of(path).name.get();
        match self.call_special(path, "__fspath__", &[])? {
            Some(plain) if is_plain(plain) => Ok(plain),
            Some(other) => raise!(
                self,
                TypeError,
                "expected {}.__fspath__() to return str or bytes, not {}",
                class.lossy(),
                self.type_name(other)
            ),
            None => raise!(
                self,
                TypeError,
                "expected str, bytes or os.PathLike object, not {}",
                class.lossy()
            ),
        }
    }

    pub fn to_path(self, path: Value) -> Raises<PathBuf> {
        let plain = self.file_system_path(path)?;
        let path = match self.view::<Str>(plain) {
            Some(text) => self.os_string(text)?,
            None => OsStr::from_bytes(&self.to_bytes(plain)?).into(),
        };
        if path.as_os_str().as_bytes().contains(&0) {
            raise!(self, ValueError, "embedded null byte");
        }
        Ok(path)
    }
}

/// Runs `call` on the first `N` arguments, which are paths, with all that was written in place.
fn on_paths<const N: usize, T, E: Into<io::Error>>(
    py: Py,
    a: &Args,
    call: impl Fn([&Path; N]) -> Result<T, E>,
) -> Raises<T> {
    let (mut names, mut paths) = ([py.none; N], Vec::new());
    for (index, name) in names.iter_mut().enumerate() {
        *name = py.file_system_path(a[index])?;
        paths.push(py.to_path(*name)?);
    }
    flush_files(py);
    with_room(py, || call(std::array::from_fn(|index| &*paths[index])).map_err(Into::into))
        .map_err(|error| py.os_error(&error, &names))
}

/// A name from the system, as bytes if `given` was.
fn name_like(py: Py, given: Value, name: &OsStr) -> Value {
    if py.view::<Bytes>(given).is_some() { py.bytes(name.as_bytes()) } else { py.os_text(name) }
}

fn mode(py: Py, a: &Args, index: usize) -> Raises<Mode> {
    Ok(Mode::from_bits_truncate(a.int_or(py, index, 0o777)? as _))
}

fn metadata(path: &Path, follows: bool) -> io::Result<std::fs::Metadata> {
    if follows { path.metadata() } else { path.symlink_metadata() }
}

fn status(py: Py, a: &Args) -> Outcome {
    let found = if py.as_integer(a[0]).is_some() {
        flush_files(py);
        let copy = descriptor(py, a)?.call(py, |fd| rustix::io::dup(fd))?;
        std::fs::File::from(copy).metadata().map_err(|error| py.os_error(&error, &[]))?
    } else {
        let follows = py.truth(a[1])?;
        on_paths(py, a, |[path]| metadata(path, follows))?
    };
    let unsigned = [
        found.mode().into(),
        found.ino(),
        found.dev(),
        found.nlink(),
        found.uid().into(),
        found.gid().into(),
        found.size(),
        found.blksize(),
        found.blocks(),
        found.rdev(),
    ];
    let times = [
        found.atime(),
        found.mtime(),
        found.ctime(),
        found.atime_nsec(),
        found.mtime_nsec(),
        found.ctime_nsec(),
    ];
    let unsigned =
        unsigned.map(|int| i64::try_from(int).map_or_else(|_| py.big(int), |int| py.int(int)));
    Ok(py.tuple(&[&unsigned[..], &times.map(|int| py.int(int))].concat()))
}

fn rename(py: Py, a: &Args) -> Outcome {
    Ok(py.done(on_paths(py, a, |[from, to]| fs::rename(from, to))?))
}

fn remove(py: Py, a: &Args) -> Outcome {
    Ok(py.done(on_paths(py, a, |[path]| fs::unlink(path))?))
}

const PATHS: &[Def] = &[
    def("fspath(path!)", |py, a| py.file_system_path(a[0])),
    def("status(path, follow)", status),
    // It is 0 for what does not exist, which saves making an exception.
    def("mode_of(path, follow)", |py, a| {
        let path = match py.to_path(a[0]) {
            Err(raised) if raised.is_a(py, &crate::types::exceptions::ValueError) => {
                return Ok(py.int(0));
            }
            path => path?,
        };
        Ok(py.int(metadata(&path, py.truth(a[1])?).map_or(0, |found| found.mode().into())))
    }),
    def("names_in(path)", |py, a| {
        let names: Vec<_> = on_paths(py, a, |[path]| {
            path.read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()
        })?;
        Ok(py.list(&names.iter().map(|name| name_like(py, a[0], name)).collect::<Vec<_>>()))
    }),
    def("readlink(path!)", |py, a| {
        let target = on_paths(py, a, |[path]| path.read_link())?;
        Ok(name_like(py, a[0], target.as_os_str()))
    }),
    def("getcwd()", |py, _| {
        Ok(py.path_value(&std::env::current_dir().map_err(|error| py.os_error(&error, &[]))?))
    }),
    def("chdir(path!)", |py, a| Ok(py.done(on_paths(py, a, |[path]| process::chdir(path))?))),
    def("mkdir(path!, mode=)", |py, a| {
        let mode = mode(py, a, 1)?;
        Ok(py.done(on_paths(py, a, |[path]| fs::mkdir(path, mode))?))
    }),
    def("chmod(path!, mode!)", |py, a| {
        let mode = mode(py, a, 1)?;
        Ok(py.done(on_paths(py, a, |[path]| fs::chmod(path, mode))?))
    }),
    def("rmdir(path!)", |py, a| Ok(py.done(on_paths(py, a, |[path]| fs::rmdir(path))?))),
    def("remove(path!)", remove),
    def("unlink(path!)", remove),
    def("rename(src!, dst!)", rename),
    def("replace(src!, dst!)", rename),
    def("link(src!, dst!)", |py, a| Ok(py.done(on_paths(py, a, |[from, to]| fs::link(from, to))?))),
    def("symlink(src!, dst!, target_is_directory=)", |py, a| {
        Ok(py.done(on_paths(py, a, |[from, to]| fs::symlink(from, to))?))
    }),
    def("access(path!, mode!)", |py, a| {
        let access = fs::Access::from_bits_retain(py.to_index(a[1])? as _);
        Ok(py.bool(fs::access(py.to_path(a[0])?, access).is_ok()))
    }),
    // The times are in nanoseconds, or `None` for now.
    def("set_times(path, accessed, modified, follow)", |py, a| {
        let time = |index| -> Raises<_> {
            Ok(match a.given(py, index).map(|time| py.to_index(time)).transpose()? {
                Some(time) => fs::Timespec {
                    tv_sec: time.div_euclid(1_000_000_000),
                    tv_nsec: time.rem_euclid(1_000_000_000),
                },
                None => fs::Timespec { tv_sec: 0, tv_nsec: fs::UTIME_NOW },
            })
        };
        let times = fs::Timestamps { last_access: time(1)?, last_modification: time(2)? };
        let flags = if py.truth(a[3])? { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW };
        Ok(py.done(on_paths(py, a, |[path]| fs::utimensat(fs::CWD, path, &times, flags))?))
    }),
];

fn descriptor(py: Py, a: &Args) -> Raises<std::rc::Rc<Descriptor>> {
    Descriptor::numbered(py, a[0])
}

const DESCRIPTORS: &[Def] = &[
    def("open(path!, flags!, mode=)", |py, a| {
        let (flags, mode) = (OFlags::from_bits_retain(py.to_index(a[1])? as _), mode(py, a, 2)?);
        Ok(on_paths(py, a, |[path]| Descriptor::open(py, path, flags, mode))?.hold(py))
    }),
    def("pipe()", |py, _| {
        let ends = with_room(py, io::pipe).and_then(|(from, to)| {
            Ok([Descriptor::adopt(py, from.into())?, Descriptor::adopt(py, to.into())?])
        });
        Ok(py.tuple(&ends.map_err(|error| py.os_error(&error, &[]))?.map(|end| end.hold(py))))
    }),
    def("close(fd!)", |py, a| {
        let descriptor = descriptor(py, a)?;
        descriptor.release(py);
        Ok(py.done(descriptor.close(py)?))
    }),
    def("read(fd, length)", |py, a| {
        let size = usize::try_from(py.to_index(a[1])?)
            .map_err(|_| py.os_error(&Errno::INVAL.into(), &[]))?;
        let mut out = Vec::new();
        descriptor(py, a)?.read(py, &mut out, size).map(|_| py.bytes(&out))
    }),
    def("write(fd, data)", |py, a| {
        let bytes = py.to_bytes(a[1])?;
        descriptor(py, a)?.write(py, &bytes, 0).map(|()| py.count(bytes.len()))
    }),
    def("lseek(fd, position, whence)", |py, a| {
        Ok(py.int(descriptor(py, a)?.seek(py, py.to_index(a[1])?, py.to_index(a[2])?)?))
    }),
    def("ftruncate(fd, length)", |py, a| {
        let length = py.to_index(a[1])? as u64;
        Ok(py.done(descriptor(py, a)?.call(py, |fd| fs::ftruncate(fd, length))?))
    }),
    def("fsync(fd!)", |py, a| {
        let number = py.as_integer(a[0]).map_or_else(|| py.call_method(a[0], "fileno", &[]), Ok)?;
        Ok(py.done(Descriptor::numbered(py, number)?.call(py, |fd| fs::fsync(fd))?))
    }),
    def("isatty(fd)", |py, a| {
        py.to_index(a[0])?;
        Ok(py.bool(descriptor(py, a).is_ok_and(|found| found.is_terminal())))
    }),
    def("window_size(fd)", |py, a| {
        let size = descriptor(py, a)?.call(py, |fd| rustix::termios::tcgetwinsize(fd))?;
        Ok(py.tuple(&[py.int(size.ws_col.into()), py.int(size.ws_row.into())]))
    }),
];

const PROCESS: &[Def] = &[
    def("environment()", |py, _| {
        let variables = py.new_dict();
        for (name, value) in std::env::vars_os() {
            variables.set_item(py, py.os_text(&name), py.os_text(&value))?;
        }
        Ok(variables.boxed())
    }),
    def("getpid()", |py, _| Ok(py.int(std::process::id().into()))),
    def("getppid()", |py, _| Ok(py.int(std::os::unix::process::parent_id().into()))),
    def("getuid()", |py, _| Ok(py.int(process::getuid().as_raw().into()))),
    def("geteuid()", |py, _| Ok(py.int(process::geteuid().as_raw().into()))),
    def("getgid()", |py, _| Ok(py.int(process::getgid().as_raw().into()))),
    def("getegid()", |py, _| Ok(py.int(process::getegid().as_raw().into()))),
    def("umask(mask)", |py, a| Ok(py.int(process::umask(mode(py, a, 0)?).bits().into()))),
    def("cpu_count()", |py, _| {
        Ok(std::thread::available_parallelism().map_or(py.none, |count| py.count(count.get())))
    }),
    def("strerror(code)", |py, a| {
        let text = io::Error::from_raw_os_error(py.to_index(a[0])? as i32).to_string();
        Ok(py.str(text.split(" (os error").next().unwrap_or_default()))
    }),
    def("urandom(size)", |py, a| {
        let Ok(size) = usize::try_from(py.to_index(a[0])?) else {
            raise!(py, ValueError, "Cannot convert negative int");
        };
        let mut bytes = vec![0; py.affordable(size, 1)?];
        with_room(py, || std::fs::File::open("/dev/urandom"))
            .and_then(|mut source| io::Read::read_exact(&mut source, &mut bytes))
            .map_err(|error| py.os_error(&error, &[]))?;
        Ok(py.bytes(&bytes))
    }),
    def("_exit(status!)", |py, a| std::process::exit(py.to_index(a[0])? as i32)),
];

/// `os.path.normpath` of a string.
const NORMALISE: Def = def("_normalise(path)", |py, a| {
    let path = a.text(py, 0)?;
    let slashes = path.bytes().iter().take_while(|&&byte| byte == b'/').count();
    let root = if slashes > 2 { 1 } else { slashes };
    let (mut out, mut depth) = (Vec::with_capacity(path.size + 1), 0);
    out.resize(root, b'/');
    for part in path.bytes().split(|&byte| byte == b'/') {
        match part {
            b"" | b"." => {}
            b".." if depth > 0 => {
                depth -= 1;
                out.truncate(out.iter().rposition(|&byte| byte == b'/').unwrap_or(0).max(root));
            }
            b".." if root > 0 => {}
            _ => {
                depth += usize::from(part != b"..");
                out.extend((out.len() > root).then_some(b'/'));
                out.extend_from_slice(part);
            }
        }
    }
    Ok(py.utf8(if out.is_empty() { b"." } else { &out }))
});
