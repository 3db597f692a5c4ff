//! Random programs, and what becomes of compiled code.

use crate::run;
use tracewright_guests::Guest;

const VM: &str = env!("CARGO_BIN_EXE_twpy");

#[test]
fn random_programs_print_the_same_in_every_mode() {
    Guest::python(VM, None).assert_sound(40);
}

#[cfg(target_os = "linux")]
#[test]
fn dropped_code_is_freed() {
    let mut vm = std::process::Command::new(VM);
    tracewright_guests::churn::assert_steady(
        vm.args(["--jit", "eager", "tests/twpy/churn.py"]),
        60,
    );
}

#[test]
fn code_that_stays_alive_is_not_purged() {
    let script = "
import gc
functions = [eval(f'lambda x: sum(i * {n} for i in range(x))') for n in range(30)]
for _ in range(5):
    print(sum(function(9) for function in functions))
    gc.collect()";
    let run = run(&["--jit", "eager", "--jit-stats"], script);
    assert_eq!(run.stdout, "15660\n".repeat(5));
    assert!(run.stderr.contains("jit: purges: 0\n"), "{}", run.stderr);
}

#[test]
fn constants_of_dead_code_do_not_fill_the_heap() {
    let script = "
for n in range(40):
    scope = {'big': (n,) * 500_000}
    exec('total = 0\\nfor i in range(20_000): total += len(big)', scope)
print(scope['total'])";
    for mode in ["on", "eager"] {
        let run = run(&["--jit", mode, "--max-heap", "32M"], script);
        assert_eq!((&*run.stdout, &*run.stderr), ("10000000000\n", ""));
    }
}
