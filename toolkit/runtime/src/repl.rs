//! The read-eval-print loop of every language: line editing, history and continuation lines.

use crate::Vm;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// What a language made of the input so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It has run it, or has reported why not.
    Done,
    /// It needs another line.
    Incomplete,
    /// The user wants to leave.
    Quit,
}

impl Vm {
    /// Reads inputs from the terminal until its end, and hands each to `evaluate`, with whether more
    /// lines can follow. Ctrl-C drops an unfinished input.
    pub fn repl(
        &self,
        prompt: &str,
        mut evaluate: impl FnMut(&str, bool) -> Reply,
    ) -> Result<(), String> {
        let describe = |error: ReadlineError| format!("cannot read the input: {error}");
        let (mut editor, mut input) = (DefaultEditor::new().map_err(describe)?, String::new());
        let continuation = format!("{:.<1$} ", "", prompt.trim_end().chars().count());
        loop {
            self.flush();
            match editor.readline(if input.is_empty() { prompt } else { &continuation }) {
                Ok(line) => input = input + &line + "\n",
                Err(ReadlineError::Interrupted) => input.clear(),
                Err(ReadlineError::Eof) if input.is_empty() => return Ok(()),
                Err(ReadlineError::Eof) => {
                    evaluate(&input, false);
                    return Ok(());
                }
                Err(error) => return Err(describe(error)),
            }
            match if input.trim().is_empty() { Reply::Done } else { evaluate(&input, true) } {
                Reply::Incomplete => {}
                Reply::Quit => return Ok(()),
                Reply::Done => {
                    _ = editor
                        .add_history_entry(std::mem::take(&mut input).trim_end())
                        .map_err(describe)?
                }
            }
        }
    }
}
