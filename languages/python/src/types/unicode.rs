//! Code points: reading and writing them as UTF-8 with surrogates, and their properties.

use unicode_general_category::{GeneralCategory as Category, get_general_category};

/// The first code point of `bytes`, and its size.
#[inline(always)]
pub fn decode(bytes: &[u8]) -> (u32, usize) {
    let (first, low) = (u32::from(bytes[0]), |at: usize| u32::from(bytes[at] & 0x3f));
    match first {
        ..0x80 => (first, 1),
        0x80..0xe0 => ((first & 0x1f) << 6 | low(1), 2),
        0xe0..0xf0 => ((first & 0xf) << 12 | low(1) << 6 | low(2), 3),
        _ => ((first & 7) << 18 | low(1) << 12 | low(2) << 6 | low(3), 4),
    }
}

#[inline]
pub fn push(out: &mut Vec<u8>, point: u32) {
    match char::from_u32(point) {
        _ if point < 128 => out.push(point as u8),
        Some(character) => out.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        None => out.extend([0xed, 0x80 | (point >> 6 & 0x3f) as u8, 0x80 | (point & 0x3f) as u8]),
    }
}

pub fn code_points(mut bytes: &[u8]) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let (point, size) = (!bytes.is_empty()).then(|| decode(bytes))?;
        bytes = &bytes[size..];
        Some(point)
    })
}

fn category(point: u32) -> Category {
    char::from_u32(point).map_or(Category::Surrogate, get_general_category)
}

fn test(point: u32, property: fn(char) -> bool) -> bool {
    char::from_u32(point).is_some_and(property)
}

#[inline]
pub fn is_space(point: u32) -> bool {
    if point < 128 { matches!(point, 9..=13 | 28..=32) } else { test(point, char::is_whitespace) }
}

pub fn is_line_break(point: u32) -> bool {
    matches!(point, 10..=13 | 28..=30 | 0x85 | 0x2028 | 0x2029)
}

#[inline]
pub fn is_alphabetic(point: u32) -> bool {
    use Category::*;
    if point < 128 {
        return (point as u8).is_ascii_alphabetic();
    }
    matches!(
        category(point),
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
    )
}

/// The digits of a script stand in a row, and so do the sets of mathematical digits.
pub fn decimal_value(point: u32) -> Option<u32> {
    if point < 128 {
        return (point as u8 as char).to_digit(10);
    }
    let run = (0..=point)
        .rev()
        .take_while(|&earlier| category(earlier) == Category::DecimalNumber)
        .count() as u32;
    run.checked_sub(1).map(|position| position % 10)
}

#[inline]
pub fn is_digit(point: u32) -> bool {
    if point < 128 {
        return (point as u8).is_ascii_digit();
    }
    let is_raised_or_circled = matches!(point, 0xb2 | 0xb3 | 0xb9 | 0x1369..=0x1371 | 0x19da | 0x2070 | 0x2074..=0x2079 | 0x2080..=0x2089 | 0x2460..=0x2468
        | 0x2474..=0x247c | 0x2488..=0x2490 | 0x24ea | 0x24f5..=0x24fd | 0x24ff | 0x2776..=0x277e | 0x2780..=0x2788 | 0x278a..=0x2792 | 0x1f100..=0x1f10a);
    decimal_value(point).is_some() || is_raised_or_circled
}

pub fn is_numeric(point: u32) -> bool {
    test(point, |character| {
        character.is_numeric()
            || character > '一' && "七万三九二五亿億兆八六十千四壹廿卅百零萬".contains(character)
            || character == '一'
    })
}

pub fn is_lower(point: u32) -> bool {
    test(point, char::is_lowercase)
}

pub fn is_upper(point: u32) -> bool {
    test(point, char::is_uppercase)
}

pub fn is_title(point: u32) -> bool {
    point >= 128 && category(point) == Category::TitlecaseLetter
}

pub fn is_cased(point: u32) -> bool {
    is_lower(point) || is_upper(point) || is_title(point)
}

pub fn is_printable(point: u32) -> bool {
    use Category::*;
    if point < 128 {
        return (32..127).contains(&point);
    }
    !matches!(
        category(point),
        Control
            | Format
            | Surrogate
            | PrivateUse
            | Unassigned
            | LineSeparator
            | ParagraphSeparator
            | SpaceSeparator
    )
}

pub fn is_identifier(bytes: &[u8]) -> bool {
    let mut points = code_points(bytes);
    points
        .next()
        .is_some_and(|first| first == '_' as u32 || test(first, unicode_ident::is_xid_start))
        && points.all(|point| test(point, unicode_ident::is_xid_continue))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Lower,
    Upper,
    Title,
}

/// Adds a code point in another case.
pub fn push_in_case(out: &mut Vec<u8>, point: u32, case: Case) {
    let Some(character) = char::from_u32(point) else { return push(out, point) };
    // The ideographs, syllables and pictures have no case, and looking them up is slow.
    if matches!(point, 0x2e00..0xa640 | 0xac00..0xfb00 | 0x1f000..) {
        return push(out, point);
    }
    match case {
        Case::Lower => character.to_lowercase().for_each(|lower| push(out, lower.into())),
        Case::Upper => character.to_uppercase().for_each(|upper| push(out, upper.into())),
        // Each of these digraphs comes in upper, title and lower case, in that order.
        Case::Title if matches!(point, 0x1c4..=0x1cc) => push(out, 0x1c5 + (point - 0x1c4) / 3 * 3),
        Case::Title if matches!(point, 0x1f1..=0x1f3) => push(out, 0x1f2),
        Case::Title if is_title(point) => push(out, point),
        Case::Title => {
            character.to_uppercase().enumerate().for_each(|(index, upper)| match index {
                0 => push(out, upper.into()),
                _ => push_in_case(out, upper.into(), Case::Lower),
            })
        }
    }
}

pub fn escape(point: u32) -> String {
    match point {
        ..0x100 => format!("\\x{point:02x}"),
        0x100..0x1_0000 => format!("\\u{point:04x}"),
        _ => format!("\\U{point:08x}"),
    }
}

/// The literal for a string or for bytes, without a prefix. Beyond ASCII, `first` gives the code point
/// that some bytes start with and its size, and `is_shown` says whether that stands for itself.
#[inline]
pub fn quoted(
    bytes: &[u8],
    first: impl Fn(&[u8]) -> (u32, usize),
    is_shown: impl Fn(u32) -> bool,
) -> Vec<u8> {
    let has = |byte| super::search::find(bytes, &[byte]).is_some();
    let quote = if has(b'\'') && !has(b'"') { b'"' } else { b'\'' };
    let is_plain = |byte: u8| (32..127).contains(&byte) & (byte != quote) & (byte != b'\\');
    let (mut out, mut at, mut done) = (Vec::with_capacity(bytes.len() + 2), 0, 0);
    out.push(quote);
    while at < bytes.len() {
        let chunk = &bytes[at..bytes.len().min(at + 64)];
        let end = at + chunk.len();
        // Without a branch, this is a few vector instructions.
        if chunk.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            at = end;
        }
        while at < end {
            let (point, size) = first(&bytes[at..]);
            at += size;
            if if point < 128 { is_plain(point as u8) } else { is_shown(point) } {
                continue;
            }
            out.extend_from_slice(&bytes[std::mem::replace(&mut done, at)..at - size]);
            match point {
                9 => out.extend(b"\\t"),
                10 => out.extend(b"\\n"),
                13 => out.extend(b"\\r"),
                32..127 => out.extend([b'\\', point as u8]),
                _ => out.extend(escape(point).as_bytes()),
            }
        }
    }
    out.extend_from_slice(&bytes[done..]);
    out.push(quote);
    out
}

/// Fills `out` with the characters of `bytes`, last first.
pub fn reverse(mut bytes: &[u8], mut out: &mut [u8]) {
    #[inline(always)]
    fn shift<const SIZE: usize>(bytes: &mut &[u8], out: &mut &mut [u8]) -> Option<()> {
        let (first, rest) = bytes.split_first_chunk::<SIZE>()?;
        let (earlier, last) = std::mem::take(out).split_last_chunk_mut::<SIZE>()?;
        (*last, *bytes, *out) = (*first, rest, earlier);
        Some(())
    }
    while let Some(()) = match bytes.first() {
        None | Some(..0x80) => shift::<1>(&mut bytes, &mut out),
        Some(..0xe0) => shift::<2>(&mut bytes, &mut out),
        Some(..0xf0) => shift::<3>(&mut bytes, &mut out),
        Some(_) => shift::<4>(&mut bytes, &mut out),
    } {}
}

/// A number's text in ASCII, without the space around it.
pub fn numeral(bytes: &[u8]) -> String {
    let plain = |point: u32| match decimal_value(point) {
        Some(digit) => (b'0' + digit as u8) as char,
        None if is_space(point) => ' ',
        None => {
            if point < 128 {
                point as u8 as char
            } else {
                '?'
            }
        }
    };
    let text = match std::str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => {
            return text.trim_matches(|character: char| is_space(character.into())).into();
        }
        Ok(_) => code_points(bytes).map(plain).collect(),
        Err(_) => String::new(),
    };
    text.trim().into()
}
