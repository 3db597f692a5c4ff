//! A damaged file gives diagnostics or a working program, never a panic or a hang.

use crate::cases;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::sync::mpsc;
use std::time::Duration;

/// Far more than any case needs, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
enum Damage {
    Delete(Index),
    Duplicate(Index),
    Swap(Index, Index),
    Truncate(Index),
    Noise(Index, Vec<u8>),
    /// Replaces a word with one that follows the same token elsewhere. That often parses, and so
    /// gets to the later stages.
    Reword(Index, Index),
    DeleteLine(Index),
    CopyLine(Index, Index),
}

fn damage() -> impl Strategy<Value = Damage> {
    let (one, two) = (any::<Index>, any::<(Index, Index)>);
    prop_oneof![
        1 => one().prop_map(Damage::Delete),
        1 => one().prop_map(Damage::Duplicate),
        1 => two().prop_map(|(a, b)| Damage::Swap(a, b)),
        1 => one().prop_map(Damage::Truncate),
        1 => (one(), prop::collection::vec(any::<u8>(), 1..4)).prop_map(|(at, bytes)| Damage::Noise(at, bytes)),
        10 => two().prop_map(|(a, b)| Damage::Reword(a, b)),
        2 => one().prop_map(Damage::DeleteLine),
        2 => two().prop_map(|(a, b)| Damage::CopyLine(a, b)),
    ]
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

impl Damage {
    fn apply(&self, text: &[u8]) -> Vec<u8> {
        let mut parts: Vec<&[u8]> = match self {
            Damage::DeleteLine(_) | Damage::CopyLine(..) => {
                text.split_inclusive(|&byte| byte == b'\n').collect()
            }
            _ => text.chunk_by(|a, b| is_word(a) && is_word(b)).collect(),
        };
        let eligible = |part: &[u8]| match self {
            Damage::Reword(..) => is_word(&part[0]),
            _ => part != b" ",
        };
        let places: Vec<_> = (0..parts.len()).filter(|&at| eligible(parts[at])).collect();
        let at = |index: &Index| *index.get(&places);
        match self {
            _ if places.is_empty() => {}
            Damage::Delete(a) | Damage::DeleteLine(a) => _ = parts.remove(at(a)),
            Damage::Duplicate(a) => _ = parts.splice(at(a)..at(a), [parts[at(a)], b" "]),
            Damage::Swap(a, b) => parts.swap(at(a), at(b)),
            Damage::Truncate(a) => parts.truncate(at(a)),
            Damage::Noise(a, bytes) => parts.insert(at(a), bytes),
            Damage::Reword(a, b) => {
                let before = |place: usize| parts[..place].iter().rfind(|part| **part != b" ");
                let mut alike = places.clone();
                alike.retain(|&other| before(other) == before(at(a)));
                parts[at(a)] = parts[*b.get(&alike)];
            }
            Damage::CopyLine(a, b) => parts.insert(at(a), parts[at(b)]),
        }
        parts.concat()
    }
}

fn damaged(extension: &str) -> impl Strategy<Value = String> + use<> {
    let texts = |mut paths: Vec<std::path::PathBuf>| {
        paths.retain(|path| path.extension().unwrap() == extension);
        select(paths.iter().map(|path| std::fs::read(path).unwrap()).collect::<Vec<_>>())
    };
    let text = prop_oneof![texts(cases::valid()), texts(cases::in_folder("errors"))];
    (text, prop::collection::vec(damage(), 1..3)).prop_map(|(text, damages)| {
        let bytes = damages.iter().fold(text, |text, damage| damage.apply(&text));
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

fn is_refused_or_translated(
    extension: &'static str,
    text: String,
) -> Result<bool, mpsc::RecvTimeoutError> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let translation = cases::translate(extension, &text);
        let rendered = translation.diagnostics.iter().all(|diagnostic| {
            diagnostic.to_json(&translation.sources)["rendered"]
                .as_str()
                .is_some_and(|text| text.contains(diagnostic.code.id()))
        });
        _ = sender
            .send(rendered && translation.image.is_some() == (translation.error_count() == 0));
    });
    receiver.recv_timeout(PATIENCE)
}

proptest! {
    #![proptest_config(cases::seeded(1000))]

    #[test]
    fn text_ir(text in damaged("twir")) {
        prop_assert_eq!(is_refused_or_translated("twir", text), Ok(true));
    }
}

proptest! {
    #![proptest_config(cases::seeded(100))]

    #[test]
    fn flow_rust(text in damaged("rs")) {
        prop_assert_eq!(is_refused_or_translated("rs", text), Ok(true));
    }
}
