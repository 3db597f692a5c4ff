//! The optimiser, IR in and IR out. Each file of `passes/` holds the cases for one pass, and has its
//! snapshot beside it. A case starts with a comment that says what it shows.

use std::fmt::Write;
use tracewright::jit::opt::{World, optimise};
use tracewright_ir::jitcode::{self, Access, Op};

/// Address 4096 holds 7 everywhere. Routine 0 writes nothing, 1 writes place 1, and 2 is elidable
/// and known to give 100 for 10.
struct Fixed;

impl World for Fixed {
    fn read(&self, _: Access, object: u64, _: u64) -> Option<u64> {
        (object == 4096).then_some(7)
    }

    fn may_write(&self, call: Op, place: u32) -> bool {
        call == Op::Call(1_usize.into()) && place == 1
    }

    fn is_elidable(&self, call: Op) -> bool {
        call == Op::Call(2_usize.into())
    }

    fn recall(&self, _: Op, args: &[u64]) -> Option<Vec<u64>> {
        (args == [10]).then(|| vec![100])
    }
}

#[test]
fn each_pass_gives_its_snapshot() {
    insta::glob!("passes/*.jit", |path| {
        let mut report = String::new();
        for case in std::fs::read_to_string(path).unwrap().split("\n\n") {
            let code = jitcode::parse(case)
                .unwrap_or_else(|error| panic!("{}: {}\n{case}", path.display(), error.message));
            writeln!(report, "{}\n=>\n{}", case.trim_end(), optimise(code, &Fixed)).unwrap();
        }
        let name = path.file_stem().unwrap().to_string_lossy();
        insta::with_settings!({ snapshot_path => "passes", prepend_module_to_snapshot => false, snapshot_suffix => "" }, {
            insta::assert_snapshot!(&*name, report);
        });
    });
}

#[test]
fn text_that_would_be_misread_is_refused() {
    let cases = [
        ("b0(x):\n return x\nb0():\n return x", "this block is defined twice"),
        ("b0():\n jump b1()", "this block is not defined"),
        ("b0():\n x = jump b1()\nb1():\n return x", "a terminator has no result"),
        ("b0(x):\n return\n y = tag x", "expected a block after a terminator, found `y`"),
        ("b0(x):\n y = tag x return y", "expected the end of the line, found `return`"),
    ];
    for (text, message) in cases {
        assert_eq!(jitcode::parse(text).unwrap_err().message, message);
    }
}
