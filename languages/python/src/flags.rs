//! The switches of the command line that the interpreter consults as it runs.

use crate::prelude::*;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Flags {
    /// Start the REPL, after the program if there is one
    #[arg(short = 'i')]
    pub interactive: bool,
    /// Do not buffer standard output
    #[arg(short = 'u')]
    pub unbuffered: bool,
    /// Leave out assertions; given twice, docstrings too
    #[arg(short = 'O', action = clap::ArgAction::Count)]
    pub optimise: u8,
    /// Ignore PYTHONPATH
    #[arg(short = 'E')]
    ignore_environment: bool,
    /// Do not put the program's folder in sys.path
    #[arg(short = 'P')]
    safe_path: bool,
    /// The same as -E -P -s
    #[arg(short = 'I')]
    isolated: bool,
    /// No effect: bytecode is never written
    #[arg(short = 'B')]
    _no_bytecode: bool,
    /// No effect: there is no user site folder
    #[arg(short = 's')]
    no_user_site: bool,
    /// No effect: there is no site module
    #[arg(short = 'S')]
    no_site: bool,
    /// No effect: the REPL has no banner
    #[arg(short = 'q')]
    quiet: bool,
}

impl Flags {
    pub fn ignores_environment(self) -> bool {
        self.ignore_environment || self.isolated
    }

    pub fn has_safe_path(self) -> bool {
        self.safe_path || self.isolated
    }

    /// The fields of `sys.flags`.
    pub fn to_dict(self, py: Py) -> Gc<Dict> {
        let (fields, number) = (py.new_dict(), |flag: bool| py.int(flag.into()));
        py.define_values(
            fields,
            &[
                ("debug", number(false)),
                ("inspect", number(self.interactive)),
                ("interactive", number(self.interactive)),
                ("optimize", py.int(self.optimise.into())),
                ("dont_write_bytecode", number(true)),
                ("no_user_site", number(self.no_user_site || self.isolated)),
                ("no_site", number(self.no_site)),
                ("ignore_environment", number(self.ignores_environment())),
                ("verbose", number(false)),
                ("bytes_warning", number(false)),
                ("quiet", number(self.quiet)),
                ("hash_randomization", number(false)),
                ("isolated", number(self.isolated)),
                ("dev_mode", py.no),
                ("utf8_mode", number(true)),
                ("warn_default_encoding", number(false)),
                ("safe_path", py.bool(self.has_safe_path())),
            ],
        );
        fields
    }
}
