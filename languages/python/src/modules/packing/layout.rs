//! What a format of `struct` says, and the values that its bytes stand for.

use super::{failure, half};
use crate::objects::byte_array::ByteArray;
use crate::objects::sequences::Bytes;
use crate::prelude::*;

/// `count` values in a row, or one string of `size` bytes.
struct Run {
    letter: u8,
    offset: usize,
    size: usize,
    count: usize,
}

#[derive(Default)]
pub struct Layout {
    runs: Vec<Run>,
    is_big_endian: bool,
    pub size: usize,
    /// How many values it holds.
    pub count: usize,
}

fn size_of_letter(letter: u8, is_native: bool) -> Option<usize> {
    Some(match letter {
        b'x' | b'c' | b'b' | b'B' | b'?' | b's' | b'p' => 1,
        b'h' | b'H' | b'e' => 2,
        b'l' | b'L' | b'n' | b'N' | b'P' if is_native => 8,
        b'i' | b'I' | b'l' | b'L' | b'f' => 4,
        b'q' | b'Q' | b'd' | b'F' => 8,
        b'D' => 16,
        _ => return None,
    })
}

/// The float whose `size` bytes are the low ones of `bits`.
pub fn float_of(size: usize, bits: u64) -> f64 {
    match size {
        2 => half::widened(bits as u16),
        4 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}

pub fn bits_of(size: usize, float: f64) -> u64 {
    match size {
        2 => half::narrowed(float).into(),
        4 => (float as f32).to_bits().into(),
        _ => float.to_bits(),
    }
}

/// One that is beyond an `i128` is as good as one at its end.
pub fn wide_integer(int: Value) -> i128 {
    int.as_int().map(i128::from).unwrap_or_else(|| {
        let end = if crate::types::int::is_negative(int) { i128::MIN } else { i128::MAX };
        crate::types::int::digits(int).try_into().unwrap_or(end)
    })
}

impl Layout {
    pub fn parse(format: &[u8]) -> Result<Layout, &'static str> {
        const TOO_LONG: &str = "total struct size too long";
        let (order, rest) = match format {
            [order @ (b'@' | b'=' | b'<' | b'>' | b'!'), rest @ ..] => (*order, rest),
            _ => (b'@', format),
        };
        let mut layout =
            Layout { is_big_endian: matches!(order, b'>' | b'!'), ..Layout::default() };
        let (mut rest, mut repeat) = (rest.iter().copied(), None::<usize>);
        while let Some(letter) = rest.next() {
            let letter = match letter {
                b' ' | b'\t'..=b'\r' if repeat.is_none() => continue,
                b'0'..=b'9' => {
                    let tens = repeat.unwrap_or(0).saturating_mul(10);
                    repeat = Some(tens.saturating_add((letter - b'0').into()));
                    continue;
                }
                b'Z' => match rest.next() {
                    Some(part @ (b'f' | b'd')) => part.to_ascii_uppercase(),
                    _ => letter,
                },
                _ => letter,
            };
            let size = size_of_letter(letter, order == b'@').ok_or("bad char in struct format")?;
            let alignment = if matches!(letter, b'F' | b'D') { size / 2 } else { size };
            let offset = layout.size.next_multiple_of(if order == b'@' { alignment } else { 1 });
            let count = repeat.take().unwrap_or(1);
            layout.size = offset.saturating_add(size.saturating_mul(count));
            isize::try_from(layout.size).map_err(|_| TOO_LONG)?;
            let (size, count) = match letter {
                b'x' => continue,
                b's' | b'p' => (count, 1),
                _ => (size, count),
            };
            layout.runs.push(Run { letter, offset, size, count });
            layout.count += count;
        }
        repeat.map_or(Ok(layout), |_| Err("repeat count given without format specifier"))
    }

    fn read(&self, bytes: &[u8]) -> u64 {
        let join = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rfold(0, join) }
    }

    fn write(&self, bytes: &mut [u8], bits: u64) {
        let bits =
            if self.is_big_endian { bits.swap_bytes() >> (64 - 8 * bytes.len()) } else { bits };
        bytes.iter_mut().zip(bits.to_le_bytes()).for_each(|(place, byte)| *place = byte);
    }

    fn places(&self) -> impl Iterator<Item = (u8, std::ops::Range<usize>)> {
        self.runs.iter().flat_map(|run| {
            let starts = (0..run.count).map(|index| run.offset + index * run.size);
            starts.map(|start| (run.letter, start..start + run.size))
        })
    }

    /// `bytes` is of its size.
    pub fn unpack(&self, py: Py, bytes: &[u8]) -> Value {
        let mut values = self.places().map(|(letter, place)| self.value(py, letter, &bytes[place]));
        let items =
            Frozen::from_fn(py.vm, self.count, py.none, |_| values.next().unwrap_or(py.none));
        py.tuple_of(py.vm, items)
    }

    fn value(&self, py: Py, letter: u8, bytes: &[u8]) -> Value {
        let float = |bytes: &[u8]| float_of(bytes.len(), self.read(bytes));
        match letter {
            b'c' | b's' => py.bytes(bytes),
            b'p' => py.bytes(
                bytes
                    .split_first()
                    .map_or(bytes, |(&len, rest)| &rest[..rest.len().min(len.into())]),
            ),
            b'?' => py.bool(bytes[0] != 0),
            b'e' | b'f' | b'd' => float(bytes).boxed(),
            b'F' | b'D' => {
                let (real, imag) = bytes.split_at(bytes.len() / 2);
                py.complex((float(real), float(imag)))
            }
            b'a'.. => {
                let unused = 64 - 8 * bytes.len();
                py.int((self.read(bytes) << unused) as i64 >> unused)
            }
            _ => {
                let bits = self.read(bytes);
                i64::try_from(bits).map_or_else(|_| py.big(bits), |int| py.int(int))
            }
        }
    }

    pub fn pack(&self, py: Py, name: &str, values: &[Value]) -> Raises<Vec<u8>> {
        if values.len() != self.count {
            let (count, given) = (self.count, values.len());
            return Err(failure(
                py,
                &format!("{name} expected {count} items for packing (got {given})"),
            ));
        }
        let mut bytes = vec![0; py.affordable(self.size, 1)?];
        for ((letter, place), &value) in self.places().zip(values) {
            self.put(py, letter, &mut bytes[place], value)?;
        }
        Ok(bytes)
    }

    fn put_float(&self, py: Py, place: &mut [u8], float: f64) -> Raises<()> {
        let bits = bits_of(place.len(), float);
        if float.is_finite() && float_of(place.len(), bits).is_infinite() {
            let letter = if place.len() == 2 { 'e' } else { 'f' };
            raise!(py, OverflowError, "float too large to pack with {letter} format");
        }
        Ok(self.write(place, bits))
    }

    fn put(&self, py: Py, letter: u8, place: &mut [u8], value: Value) -> Raises<()> {
        let is_not = |kind: &str| failure(py, &format!("required argument is not {kind}"));
        let name = char::from(letter);
        match letter {
            b'c' => match py.view::<Bytes>(value).filter(|bytes| bytes.data.len() == 1) {
                Some(bytes) => place[0] = bytes.data[0],
                None => return Err(failure(py, "char format requires a bytes object of length 1")),
            },
            b's' | b'p' => {
                if py.view::<Bytes>(value).is_none() && py.view::<ByteArray>(value).is_none() {
                    return Err(failure(
                        py,
                        &format!("argument for '{name}' must be a bytes object"),
                    ));
                }
                let bytes = py.to_bytes(value)?;
                let (prefix, room) =
                    place.split_at_mut(usize::from(letter == b'p').min(place.len()));
                let len = bytes.len().min(room.len());
                room[..len].copy_from_slice(&bytes[..len]);
                prefix.fill(len.min(255) as u8);
            }
            b'?' => place[0] = py.truth(value)?.into(),
            b'e' | b'f' | b'd' => {
                self.put_float(py, place, py.to_float(value).map_err(|_| is_not("a float"))?)?;
            }
            b'F' | b'D' => {
                let parts =
                    py.try_complex(value).ok().flatten().ok_or_else(|| is_not("a complex"))?;
                let (real, imag) = place.split_at_mut(place.len() / 2);
                self.put_float(py, real, parts.0)?;
                self.put_float(py, imag, parts.1.unwrap_or(0.0))?;
            }
            _ => {
                let int = wide_integer(py.try_integer(value)?.ok_or_else(|| is_not("an integer"))?);
                let span = 1_i128 << (8 * place.len());
                let (low, high) = match letter {
                    b'P' => (-span / 2, span - 1),
                    b'a'.. => (-span / 2, span / 2 - 1),
                    _ => (0, span - 1),
                };
                if int < low || int > high {
                    return Err(failure(
                        py,
                        &format!("'{name}' format requires {low} <= number <= {high}"),
                    ));
                }
                self.write(place, int as u64);
            }
        }
        Ok(())
    }
}
