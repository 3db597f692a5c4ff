//! `open`, which stacks the layers of a file.

use super::BUFFER_SIZE;
use super::buffered::{Buffered, RANDOM, READER, WRITER};
use super::raw::{Access, RawFile};
use super::text::TextFile;
use crate::prelude::*;

pub fn buffered(py: Py, raw: Gc<RawFile>, room: usize) -> Value {
    let access = raw.access.get();
    let class = if access.updates {
        &RANDOM
    } else if access.reads() {
        &READER
    } else {
        &WRITER
    };
    Buffered::new(py, class, raw.boxed(), room).boxed()
}

pub fn text(py: Py, raw: Gc<RawFile>, room: usize, mode: &str, errors: &str) -> Gc<TextFile> {
    let file = TextFile::new(py, buffered(py, raw, room), errors);
    file.state.reads.set(raw.access.get().reads());
    file.state.writes.set(raw.access.get().writes());
    file.mode.set(py.vm, py.str(mode));
    file
}

pub fn open(py: Py, a: &Args) -> Outcome {
    let file = py.as_integer(a[0]).map_or_else(|| py.file_system_path(a[0]), Ok)?;
    let mode = match a.optional(1).map(|mode| py.view::<Str>(mode)) {
        Some(Some(mode)) => mode.lossy().into_owned(),
        Some(None) => {
            raise!(py, TypeError, "open() argument 'mode' must be str, not {}", py.type_name(a[1]))
        }
        None => "r".into(),
    };
    let (buffering, is_binary) = (a.int_or(py, 2, -1)?, mode.contains('b'));
    let options = [3, 4, 5].map(|index| a.given(py, index));
    if mode.contains(|c| !"rwaxbt+".contains(c) || mode.matches(c).count() > 1) {
        raise!(py, ValueError, "invalid mode: '{mode}'");
    } else if is_binary && mode.contains('t') {
        raise!(py, ValueError, "can't have text and binary mode at once");
    } else if mode.matches(['r', 'w', 'a', 'x']).count() > 1 {
        raise!(py, ValueError, "must have exactly one of create/read/write/append mode");
    } else if let Some(at) = options.iter().position(Option::is_some).filter(|_| is_binary) {
        let option = ["an encoding", "an errors", "a newline"][at];
        raise!(py, ValueError, "binary mode doesn't take {option} argument");
    }
    let (raw, access) = (RawFile::new(py), Access::parse(py, &mode.replace('t', ""))?);
    let closes = a.optional(6).map_or(Ok(true), |closes| py.truth(closes))?;
    raw.open(py, file, access, closes, a.given(py, 7))?;
    let room = if buffering > 1 { buffering as usize } else { BUFFER_SIZE };
    if is_binary {
        return Ok(if buffering == 0 { raw.boxed() } else { buffered(py, raw, room) });
    } else if buffering == 0 {
        raw.close(py)?;
        raise!(py, ValueError, "can't have unbuffered text I/O");
    }
    let (file, descriptor) = (text(py, raw, room, &mode, "strict"), raw.opened(py)?);
    let may_be_terminal = descriptor.kind != rustix::fs::FileType::RegularFile;
    file.state
        .flushes_lines
        .set(buffering == 1 || buffering < 0 && may_be_terminal && descriptor.is_terminal());
    file.configure(py, options[0], options[1], options[2]).inspect_err(|_| _ = raw.close(py))?;
    Ok(file.boxed())
}
