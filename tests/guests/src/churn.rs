//! Watches the memory of a VM whose program keeps defining, heating and dropping code.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// The VM's anonymous executable memory in bytes. Panics if any memory is writable as well.
fn code_size(maps: &str) -> u64 {
    let size = |line: &str| {
        let fields: Vec<_> = line.split_whitespace().collect();
        assert!(!fields[1].contains("wx"), "this is writable and executable: {line}");
        let (start, end) = fields[0].split_once('-')?;
        let [start, end] = [start, end].map(|address| u64::from_str_radix(address, 16).ok());
        let is_file = fields.get(5).is_some_and(|name| name.starts_with('/'));
        (fields[1].contains('x') && !is_file).then_some(end? - start?)
    };
    maps.lines().filter_map(size).sum()
}

/// The code and the resident memory of a process in bytes, unless it has ended.
fn sample(process: u32) -> Option<[u64; 2]> {
    let read = |file| std::fs::read_to_string(format!("/proc/{process}/{file}")).ok();
    let code = code_size(&read("maps")?);
    let status = read("status")?;
    let resident = status.split("RssAnon:").nth(1)?.split_whitespace().next()?;
    Some([code, resident.parse::<u64>().ok()? << 10])
}

/// `vm` runs an endless program that writes a line to a pipe in each round. Panics unless, over so many
/// `rounds`, code is freed and the last third needs little more memory than the first.
pub fn assert_steady(vm: &mut Command, rounds: usize) {
    let mut child = vm.stdout(Stdio::piped()).spawn().expect("the VM starts");
    let mut lines = BufReader::new(child.stdout.take().expect("there is a pipe")).lines();
    let samples: Vec<_> = lines.by_ref().take(rounds).map_while(|_| sample(child.id())).collect();
    child.kill().and_then(|()| child.wait()).expect("the VM ends");
    assert_eq!(samples.len(), rounds, "the VM has ended early");
    assert!(samples.windows(2).any(|pair| pair[1][0] < pair[0][0]), "no code is freed");
    for (at, name) in ["code", "resident memory"].into_iter().enumerate() {
        let peak =
            |samples: &[[u64; 2]]| samples.iter().map(|sample| sample[at]).max().unwrap_or(0);
        let (first, last) = (peak(&samples[..rounds / 3]), peak(&samples[rounds / 3 * 2..]));
        assert!(last < first + first / 2, "{name} grows from {first} to {last} bytes");
    }
}

#[test]
#[should_panic(expected = "writable and executable")]
fn writable_code_is_noticed() {
    code_size("1000-2000 r-xp 00000000 00:00 0\n2000-3000 rwxp 00000000 00:00 0");
}
