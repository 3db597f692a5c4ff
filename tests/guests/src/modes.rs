//! The modes that a program runs in.

use std::fmt;
use std::process::Command;

const LAG_VARIABLE: &str = "TRACEWRIGHT_JIT_LAG";

#[derive(Clone, Copy, PartialEq)]
pub struct Mode {
    jit: &'static str,
    is_stressed: bool,
    /// Without this, a short program is over before anything is compiled.
    pub lag: Option<u64>,
}

impl Mode {
    /// The mode whose output the others must match.
    pub const REFERENCE: Mode = Mode { jit: "off", is_stressed: false, lag: None };

    /// The other modes of this case. Each costs several times what `on` does, so they take turns.
    pub fn of_case(seed: u64) -> Vec<Mode> {
        let lag = Some([1, 5, 20, 50, 130][(seed % 5) as usize]);
        let on = Mode { jit: "on", is_stressed: false, lag };
        let eager = Mode { jit: "eager", ..Mode::REFERENCE };
        let stressed = |mode| Mode { is_stressed: true, ..mode };
        match seed % 8 {
            0 => vec![on, stressed(eager)],
            1 => vec![stressed(on)],
            3 => vec![on, stressed(Mode::REFERENCE)],
            4 => vec![on, eager],
            _ => vec![on],
        }
    }

    pub fn apply(self, command: &mut Command) -> &mut Command {
        command.envs(self.lag.map(|lag| (LAG_VARIABLE, lag.to_string())));
        command.args(["--jit", self.jit]).args(self.is_stressed.then_some("--gc-stress"))
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`--jit {}{}`", self.jit, if self.is_stressed { " --gc-stress" } else { "" })?;
        self.lag.map_or(Ok(()), |lag| write!(f, " with {LAG_VARIABLE}={lag}"))
    }
}
