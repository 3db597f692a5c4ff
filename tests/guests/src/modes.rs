//! The modes that a program runs in.

use std::fmt;
use std::process::Command;

const LAG_VARIABLE: &str = "TRACEWRIGHT_JIT_LAG";

#[derive(Clone, Copy, PartialEq)]
pub struct Mode {
    pub jit: &'static str,
    is_stressed: bool,
    /// Without this, a short program is often over before the JIT's thread has compiled anything.
    lag: Option<u64>,
}

impl Mode {
    /// The mode whose output the others must match.
    pub const REFERENCE: Mode = Mode { jit: "off", is_stressed: false, lag: None };

    /// The other modes of this case.
    pub fn of_case(seed: u64) -> Vec<Mode> {
        let turn = seed % 8;
        let lag = (turn != 7).then_some([1, 5, 20, 50, 130][(seed % 5) as usize]);
        let mut modes = vec![
            Mode { jit: "on", is_stressed: turn == 1, lag },
            Mode { jit: "eager", is_stressed: turn == 0 || turn == 4, lag: None },
        ];
        modes.extend((turn == 3).then_some(Mode { is_stressed: true, ..Mode::REFERENCE }));
        modes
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
