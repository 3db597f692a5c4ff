//! Open files. Nothing is buffered, so what was written is never lost.

use super::collections::MAX_STRING;
use super::natives::Call;
use crate::errors::{Outcome, raise};
use crate::library::string::Str;
use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom, Write};
use tracewright::prelude::*;

/// What an open file counts for in the heap, so that forgotten ones are closed before too many are open.
const CHARGE: usize = 64 << 10;

#[class]
pub struct File {
    base: Object,
    #[native]
    path: String,
    #[native]
    handle: RefCell<Option<std::fs::File>>,
}

fn failed(c: Call, path: &str, result: io::Result<Value>) -> Option<Outcome> {
    Some(result.map_err(|error| raise(c.vm, format!("File error: `{path}`: {error}"))))
}

fn with_handle(c: Call, work: impl FnOnce(&std::fs::File) -> io::Result<Value>) -> Option<Outcome> {
    let file = c.receiver.downcast::<File>()?;
    let result =
        file.handle.borrow().as_ref().map_or_else(|| Err(io::Error::other("it is closed")), work);
    failed(c, &file.path, result)
}

pub fn open(c: Call) -> Option<Outcome> {
    let (path, mut options) = (c.receiver.downcast::<Str>()?, std::fs::File::options());
    let opened = match c.first.downcast::<Str>()?.text() {
        "r" => options.read(true).open(path.text()),
        "w" => options.write(true).create(true).truncate(true).open(path.text()),
        "a" => options.append(true).create(true).open(path.text()),
        _ => Err(io::Error::other("the mode must be 'r', 'w' or 'a'")),
    };
    let file = |handle| File {
        base: Object::NEW,
        path: path.text().into(),
        handle: RefCell::new(Some(handle)),
    };
    failed(
        c,
        path.text(),
        opened.map(|handle| Value::from_object(c.vm.alloc_charged(CHARGE, || file(handle)))),
    )
}

/// Each character that is missing takes at least one more byte, so this never reads too far.
fn characters(handle: &std::fs::File, count: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    loop {
        let whole =
            bytes.utf8_chunks().map(|chunk| chunk.valid().chars().count() as u64).sum::<u64>();
        let is_broken = std::str::from_utf8(&bytes).is_err_and(|error| error.error_len().is_some());
        let wanted = (count - whole).min((MAX_STRING + 1 - bytes.len()) as u64);
        if is_broken || handle.take(wanted).read_to_end(&mut bytes)? == 0 {
            return String::from_utf8(bytes).map_err(io::Error::other);
        } else if bytes.len() > MAX_STRING {
            return Err(io::Error::other("the text has more than 256 MiB"));
        }
    }
}

fn read_text(c: Call, count: u64) -> Option<Outcome> {
    with_handle(c, |handle| {
        Ok(Value::from_object(Str::from_text(c.vm, &characters(handle, count)?)))
    })
}

pub fn read_all(c: Call) -> Option<Outcome> {
    read_text(c, u64::MAX)
}

pub fn read(c: Call) -> Option<Outcome> {
    read_text(c, c.first.as_int()?.try_into().ok()?)
}

pub fn write(c: Call) -> Option<Outcome> {
    let text = c.first.downcast::<Str>()?;
    with_handle(c, |mut handle| handle.write_all(text.bytes()).map(|()| c.receiver))
}

pub fn seek(c: Call) -> Option<Outcome> {
    let offset = c.first.as_int()?.try_into().ok()?;
    with_handle(c, |mut handle| handle.seek(SeekFrom::Start(offset)).map(|_| c.receiver))
}

pub fn tell(c: Call) -> Option<Outcome> {
    with_handle(c, |mut handle| Ok(Value::from_int(c.vm, handle.stream_position()? as i64)))
}

pub fn close(c: Call) -> Option<Outcome> {
    c.receiver.downcast::<File>()?.handle.take();
    Some(Ok(c.receiver))
}

pub fn is_closed(c: Call) -> Option<Outcome> {
    Some(Ok(c.caller.space.boolean(c.receiver.downcast::<File>()?.handle.borrow().is_none())))
}
