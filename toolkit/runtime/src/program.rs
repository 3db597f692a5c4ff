//! Starting a VM: from Rust, or as the `main` of an executable with the toolkit's flags.

use crate::process_allocator::with_main_vm;
use crate::shim::Shim;
use crate::vm::Engine;
use crate::{Fault, Io, Vm};
use clap::{Args, FromArgMatches, Parser, ValueEnum};
use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, Yielder};
use std::ffi::OsString;
use std::io::{IsTerminal, Read, Write};
use std::process::ExitCode;
use std::time::Duration;

/// The address space that a VM reserves for its stack. Only the pages that it touches are used.
const STACK_SIZE: usize = 1 << 30;
/// The end of the stack that is kept for natives and for Cranelift.
const STACK_RESERVE: usize = 8 << 20;

/// When the JIT compiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum JitMode {
    /// Compile hot code in the background
    #[default]
    On,
    /// Only interpret
    Off,
    /// Compile almost at once and in the foreground, for tests
    Eager,
}

/// The flags that every VM has.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct Options {
    /// When to compile guest code
    #[arg(long, value_name = "MODE", value_enum, default_value_t)]
    pub jit: JitMode,
    /// Print what the JIT did on standard error, at exit
    #[arg(long)]
    pub jit_stats: bool,
    /// End the program if its live objects need more than this, such as 64M
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub max_heap: Option<usize>,
    /// End the program after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// Collect very often and poison what is freed, for tests
    #[arg(long)]
    pub gc_stress: bool,
}

fn parse_size(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|error| error.to_string())?;
    Some(bytes as usize).filter(|&bytes| bytes >= 1 << 20).ok_or("the least limit is 1M".into())
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 2.5".into())
}

impl Options {
    /// Parses a command line that has these flags and those of `Cli`, or exits with its usage.
    pub fn parse_with<Cli: Parser>(
        command_line: impl IntoIterator<Item = OsString>,
    ) -> (Options, Cli) {
        let own = Cli::command();
        let about = own.get_about().cloned().unwrap_or_default();
        let matches = Options::augment_args(own).about(about).get_matches_from(command_line);
        let parsed = Options::from_arg_matches(&matches)
            .and_then(|options| Ok((options, Cli::from_arg_matches(&matches)?)));
        parsed.unwrap_or_else(|error| error.exit())
    }
}

/// What a VM is started with.
pub struct Config {
    /// Its flags.
    pub options: Options,
    /// The guest program's arguments.
    pub args: Vec<OsString>,
    /// Its standard input.
    pub input: Box<dyn Read>,
    /// Its standard output. The default is the process's.
    pub output: Option<Box<dyn Write>>,
}

impl Config {
    /// These flags, no arguments, and the process's streams.
    pub fn new(options: Options) -> Config {
        Config { options, args: Vec::new(), input: Box::new(std::io::stdin()), output: None }
    }
}

type StartEngine = fn(&Vm) -> Box<dyn Engine>;

/// A translated interpreter. `tracewright::glue!()` defines one, called `PROGRAM`.
#[derive(Clone, Copy)]
pub struct Program {
    #[doc(hidden)]
    pub image: &'static [u8],
    /// The host functions that its jitcodes call, besides the standard natives.
    pub shims: &'static [Shim],
    #[doc(hidden)]
    pub engine: Option<StartEngine>,
    #[doc(hidden)]
    pub has_jit: bool,
}

impl Program {
    /// Runs `work` in a new VM, on that VM's own stack. The heap goes with the VM, and references
    /// are not `Send`, so none gets out.
    pub fn run<T: Send>(
        &'static self,
        config: Config,
        work: impl FnOnce(&Vm) -> T + Send,
    ) -> Result<T, Fault> {
        self.run_with(config, drop, work)
    }

    /// `last_resort` is called on another thread if the time is up and the VM does not stop.
    fn run_with<T>(
        &'static self,
        config: Config,
        last_resort: fn(Fault),
        work: impl FnOnce(&Vm) -> T,
    ) -> Result<T, Fault> {
        let Config { mut options, args, input, output } = config;
        if !self.has_jit {
            options.jit = JitMode::Off;
        }
        let interactive = output.is_none() && std::io::stdout().is_terminal();
        let io = Io::new(
            input,
            output.unwrap_or_else(|| Box::new(std::io::stdout())),
            interactive,
            args,
        );
        // The address space of the process may be limited.
        let stack = DefaultStack::new(STACK_SIZE)
            .or_else(|_| DefaultStack::new(STACK_SIZE / 16))
            .map_err(|error| Fault::new(format!("cannot reserve a stack: {error}")))?;
        let usable = stack.limit().get() + STACK_RESERVE..stack.base().get();
        let on_own_stack = |host: &Yielder<(), ()>, ()| {
            // Boxed, so that the collector does not take the heap's own cursors for references.
            let vm = Box::new(Vm::new(self, options, io, usable, host)?);
            let signal = vm.machine().signal.clone();
            let timer = options
                .timeout
                .map(|timeout| signal.start_timer(timeout, last_resort))
                .transpose()?;
            let result = Fault::catch(|| work(&vm));
            drop(timer);
            let flushed = Fault::catch(|| vm.flush());
            if options.jit_stats {
                let engine = vm.engine().filter(|_| self.has_jit);
                let statistics = engine
                    .map_or("jit: this VM was built without one\n".into(), Engine::statistics);
                // Statistics that nobody can read are no reason to fail.
                _ = std::io::stderr().write_all(statistics.as_bytes());
            }
            result.and_then(|value| flushed.map(|()| value))
        };
        // SAFETY: it runs to its end here, while all that it borrows is alive.
        let mut run = unsafe { Coroutine::with_stack_unchecked(stack, on_own_stack) };
        run.resume(()).as_return().expect("a VM never suspends its own stack")
    }

    /// The `main` of a VM whose own command line is `Cli`. It adds the toolkit's flags.
    pub fn main<Cli: Parser>(
        &'static self,
        work: impl FnOnce(&Vm, Cli) -> Result<ExitCode, String>,
    ) -> ExitCode {
        let (options, cli) = Options::parse_with(std::env::args_os());
        self.run_main(Config::new(options), |vm| work(vm, cli))
    }

    /// Runs `work` in a new VM, and reports its error or fault on standard error.
    pub fn run_main(
        &'static self,
        config: Config,
        work: impl FnOnce(&Vm) -> Result<ExitCode, String>,
    ) -> ExitCode {
        let exit = |fault| {
            report(&fault);
            std::process::exit(1)
        };
        let work = |vm: &Vm| with_main_vm(vm, || work(vm));
        let result =
            self.run_with(config, exit, work).and_then(|result| result.map_err(Fault::new));
        result.inspect_err(report).unwrap_or(ExitCode::FAILURE)
    }
}

fn report(fault: &Fault) {
    if !fault.reported {
        _ = writeln!(std::io::stderr(), "error: {fault}");
    }
}
