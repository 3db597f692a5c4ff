//! A region with inputs, and its text form: a jitcode with a line `// inputs: ...` for each run.

use super::heap::Heap;
use tracewright_ir::jitcode::{self, Code, Kind};

/// In text, this and the following numbers stand for the [`Heap::constants`].
const FIRST_CONSTANT: u64 = 7_000_000_000;
const INPUTS: &str = "// inputs:";

#[derive(Clone)]
pub struct Case {
    pub code: Code,
    pub rows: Vec<Vec<u64>>,
}

impl Case {
    fn relocated(mut self, relocate: impl Fn(u64) -> Option<u64>) -> Case {
        let moved = |word| relocate(word).unwrap_or(word);
        self.rows.iter_mut().flatten().for_each(|word| *word = moved(*word));
        let mut blocks = std::mem::take(&mut self.code.graph.blocks);
        for block in &mut blocks {
            for var in block.uses_mut() {
                if let (Some(word), Kind::Word) = (self.code.value(*var), self.code.kind(*var)) {
                    *var = self.code.word(moved(word));
                }
            }
            for inst in &mut block.insts {
                if let jitcode::Op::Guard(range, _) = &mut inst.op {
                    [range.min, range.max] = [range.min, range.max].map(|n| moved(n as u64) as i64);
                }
            }
        }
        self.code.graph.blocks = blocks;
        self
    }

    pub fn show(&self, heap: &Heap) -> String {
        let Case { code, rows } = self.clone().relocated(|word| {
            let at = heap.constants.iter().position(|&constant| constant == word)?;
            Some(FIRST_CONSTANT + at as u64)
        });
        let line = |row: &Vec<u64>| {
            let words: String = row.iter().map(|&word| format!(" {}", word as i64)).collect();
            format!("{INPUTS}{words}\n")
        };
        rows.iter().map(line).chain([code.to_string()]).collect()
    }

    #[cfg(test)]
    pub fn parse(text: &str, heap: &Heap) -> anyhow::Result<Case> {
        let mut code =
            jitcode::parse(text).map_err(|error| anyhow::anyhow!("{}", error.message))?;
        code.graph.sort_blocks();
        let word = |text: &str| text.parse().map(|word: i64| word as u64);
        let rows = text.lines().filter_map(|line| line.strip_prefix(INPUTS));
        let rows = rows.map(|row| row.split_whitespace().map(word).collect());
        let case = Case { code, rows: rows.collect::<Result<_, _>>()? };
        Ok(case.relocated(|word| {
            heap.constants.get(word.wrapping_sub(FIRST_CONSTANT) as usize).copied()
        }))
    }
}
