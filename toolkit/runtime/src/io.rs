//! A VM's standard streams. An error on one of them ends the VM.

use crate::Fault;
use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

/// The part of a VM that reaches the outside world. A native that takes just this can't
/// touch the heap.
pub struct Io {
    input: RefCell<BufReader<Box<dyn Read>>>,
    output: RefCell<BufWriter<Box<dyn Write>>>,
    /// Someone is watching, so each line is written at once.
    interactive: bool,
    args: Vec<OsString>,
}

fn or_fault<T>(result: std::io::Result<T>, action: &str) -> T {
    result.unwrap_or_else(|error| Fault::new(format!("cannot {action}: {error}")).raise())
}

impl Io {
    pub(crate) fn new(
        input: Box<dyn Read>,
        output: Box<dyn Write>,
        interactive: bool,
        args: Vec<OsString>,
    ) -> Io {
        Io {
            input: BufReader::new(input).into(),
            output: BufWriter::new(output).into(),
            interactive,
            args,
        }
    }

    /// The guest program's arguments.
    pub fn args(&self) -> &[OsString] {
        &self.args
    }

    /// The next byte of standard input, or `None` at its end.
    pub fn read_byte(&self) -> Option<u8> {
        let mut input = self.input.borrow_mut();
        if input.buffer().is_empty() {
            // The read may wait for someone who has yet to see the prompt.
            self.flush();
        }
        let byte = loop {
            match input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break or_fault(result, "read the input").first().copied()?,
            }
        };
        input.consume(1);
        Some(byte)
    }

    /// One read from standard input, for a language that has guest errors for what can go wrong.
    pub fn try_read(&self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.try_flush()?;
        self.input.borrow_mut().read(buffer)
    }

    /// Like [`Io::write_bytes`], but an error does not end the VM.
    #[inline]
    pub fn try_write(&self, bytes: &[u8]) -> std::io::Result<()> {
        let written = self.output.borrow_mut().write_all(bytes);
        written.inspect_err(|_| self.drop_output())?;
        if self.interactive && bytes.contains(&b'\n') { self.try_flush() } else { Ok(()) }
    }

    /// Like [`Io::flush`], but an error does not end the VM.
    pub fn try_flush(&self) -> std::io::Result<()> {
        let flushed = self.output.borrow_mut().flush();
        flushed.inspect_err(|_| self.drop_output())
    }

    /// Flushes if it can, for a process that is about to end wherever it is.
    pub(crate) fn save_output(&self) {
        if let Ok(mut output) = self.output.try_borrow_mut() {
            _ = output.flush();
        }
    }

    /// Forgets what could not be written, so that the error is reported once.
    #[cold]
    fn drop_output(&self) {
        let (stream, _) =
            self.output.replace(BufWriter::new(Box::new(std::io::sink()))).into_parts();
        self.output.replace(BufWriter::new(stream));
    }

    /// Writes to standard output.
    #[inline]
    pub fn write_bytes(&self, bytes: &[u8]) {
        or_fault(self.try_write(bytes), "write the output");
    }

    /// Writes a byte to standard output.
    #[inline]
    pub fn write_byte(&self, byte: u8) {
        self.write_bytes(&[byte]);
    }

    /// Writes text to standard output.
    pub fn write_str(&self, text: &str) {
        self.write_bytes(text.as_bytes());
    }

    /// Writes an integer to standard output, in decimal.
    pub fn write_int(&self, value: i64) {
        self.write_str(&value.to_string());
    }

    /// Writes a float to standard output, in the shortest form that reads back the same.
    pub fn write_float(&self, value: f64) {
        self.write_str(&format!("{value:?}"));
    }

    /// Writes to standard error, after all that was written to standard output.
    pub fn report(&self, bytes: &[u8]) {
        self.flush();
        or_fault(std::io::stderr().write_all(bytes), "write an error");
    }

    /// Passes on what was written to standard output.
    pub fn flush(&self) {
        or_fault(self.try_flush(), "write the output");
    }
}
