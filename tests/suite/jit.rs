//! The JIT on the test machine. Each test compares rustc's result with the evaluator's and the
//! machine code's, and then says what the JIT must have done.

use crate::assembler::{Run, assemble, load, repeat, run, run_everywhere};
use crate::harness::{in_vm, options};
use insta::assert_snapshot;
use std::collections::BTreeMap;
use tracewright::jit::Abort;
use tracewright::{JitMode, Vm};
use tracewright_ir::graph::BlockId;
use tracewright_ir::jitcode::Code;
use tracewright_tests::{PROGRAM, machine};

fn check(source: &str, expected: &str) -> Run {
    let eager = run_everywhere(&assemble(source));
    assert_eq!(eager.transcript, expected);
    eager
}

fn is_in_a_cycle(code: &Code, block: BlockId) -> bool {
    let (mut seen, mut pending) =
        (Vec::new(), Vec::from_iter(code.graph.blocks[block].successors()));
    while let Some(next) = pending.pop() {
        if !seen.contains(&next) {
            seen.push(next);
            pending.extend(code.graph.blocks[next].successors());
        }
    }
    seen.contains(&block)
}

impl Run {
    /// The operations inside the loops of the last region that has any.
    fn loop_ops(&self) -> String {
        let looping = |code: &Code| {
            let blocks =
                code.graph.blocks.iter_enumerated().filter(|(id, _)| is_in_a_cycle(code, *id));
            let mut counts = BTreeMap::<_, usize>::new();
            for (_, block) in blocks {
                let branch = (block.end.edges.len() > 1).then_some("branch");
                block
                    .insts
                    .iter()
                    .map(|inst| inst.op.name())
                    .chain(branch)
                    .for_each(|name| *counts.entry(name).or_default() += 1);
            }
            (!counts.is_empty()).then_some(counts)
        };
        let counts = self.regions.iter().rev().find_map(looping).expect("a loop was compiled");
        counts.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn a_counting_loop_keeps_no_allocation_dispatch_or_class_test() {
    let eager = check(&repeat(1000, "", "add r3 r3 r0"), "499500");
    assert_eq!((eager.stats.loops, eager.stats.aborts.len()), (1, 0));
    assert_snapshot!(eager.loop_ops(), @"add 2, add_overflows 2, guard 3, lt 1");
}

#[test]
fn floats_stay_unboxed() {
    let eager = check(
        &repeat(1000, "float r3 0.5; float r4 0.25", "mul r5 r0 r4; add r3 r3 r5"),
        "124875.5",
    );
    assert_snapshot!(eager.loop_ops(), @"add 2, add_overflows 1, convert 1, guard 2, lt 1, mul 1");
}

#[test]
fn invariant_work_stays_in_the_first_iteration() {
    let setup = "int r4 6; int r5 7; pair r6 r4 r5; set_global r6";
    let eager = check(
        &repeat(1000, setup, "global r6; first r4 r6; second r5 r6; mul r7 r4 r5; add r3 r3 r7"),
        "42000",
    );
    assert_snapshot!(eager.loop_ops(), @"add 2, add_overflows 2, guard 3, lt 1");
}

#[test]
fn a_native_that_has_the_vm_makes_the_loop_read_the_heap_again() {
    let eager = check(
        &repeat(
            1000,
            "pair r4 r0 r0",
            "first r5 r4; bump r4; first r6 r4; sub r6 r6 r5; add r3 r3 r6",
        ),
        "1000",
    );
    assert_snapshot!(eager.loop_ops(), @"add 2, add_overflows 2, call 1, guard 5, load 3, lt 1, sub 1, sub_overflows 1");
}

#[test]
fn a_native_that_has_only_io_does_not() {
    let setup = "pair r4 r1 r1; set_global r4";
    let eager = check(
        &repeat(40, setup, "global r4; first r5 r4; print r5; add r3 r3 r5"),
        &format!("{}40", "1\n".repeat(40)),
    );
    assert_snapshot!(eager.loop_ops(), @"add 2, add_overflows 2, call 1, guard 3, lt 1");
}

#[test]
fn a_promoted_value_folds_an_elidable_call() {
    let eager = check(&repeat(1000, "", "promoted_digits r4 r2; add r3 r3 r4"), "4000");
    assert_snapshot!(eager.loop_ops(), @"add 2, add_overflows 2, guard 3, lt 1");
}

#[test]
fn an_elidable_call_on_the_same_value_is_made_once() {
    let eager = check(
        &repeat(
            1000,
            "",
            "digits r4 r0; digits r5 r0; digits r6 r2; add r3 r3 r4; add r3 r3 r5; add r3 r3 r6",
        ),
        "9778",
    );
    assert_snapshot!(eager.loop_ops(), @"add 4, add_overflows 4, call 1, guard 5, lt 1");
}

#[test]
fn promoting_ever_new_values_gives_up_and_stays_right() {
    let eager = check(
        &repeat(600, "int r5 3", "div r6 r0 r5; promoted_digits r4 r6; add r3 r3 r4"),
        "1467",
    );
    assert!(eager.stats.aborts.contains_key(&Abort::TooManyPaths), "{}", eager.stats);
}

#[test]
fn a_call_is_inlined_with_its_registers_and_result() {
    let source = repeat(1000, "", "move r4 r3; move r5 r0; call r3 1 r4 2")
        + "--- add r2 r0 r1; pair r3 r2 r2; first r4 r3; return r4";
    assert_snapshot!(check(&source, "499500").loop_ops(), @"add 2, add_overflows 2, guard 3, lt 1");
}

#[test]
fn both_arms_of_a_branch_end_up_in_one_region() {
    let eager = check(
        &repeat(
            1000,
            "",
            "and r4 r0 r1; less r4 r1 even; add r3 r3 r0; jump joined; even: sub r3 r3 r1; joined: move r4 r1",
        ),
        "249500",
    );
    assert!(eager.stats.bridges >= 1 && eager.stats.recompilations >= 1, "{}", eager.stats);
    assert_snapshot!(eager.loop_ops(), @"add 2, add_overflows 2, and 1, branch 1, guard 4, lt 2, sub 1, sub_overflows 1");
}

#[test]
fn a_row_of_branches_gives_code_of_linear_size() {
    let size = |branches: usize| {
        let branch = |at| {
            format!(
                "int r4 {}; rem r4 r0 r4; less r4 r1 skip{at}; add r3 r3 r1; skip{at}: move r4 r1;",
                at % 7 + 2
            )
        };
        let eager = run_everywhere(&assemble(&repeat(
            300,
            "",
            &(0..branches).map(branch).collect::<String>(),
        )));
        eager.regions.last().unwrap().size()
    };
    let (few, many) = (size(7), size(21));
    assert!(many < few * 4, "{few} instructions for 7 branches, and {many} for 21");
}

#[test]
fn a_guard_fails_two_calls_deep_with_removed_allocations_in_every_frame() {
    // Each frame holds a pair that only the failing path lets escape, and one of them is cyclic.
    let source =
        repeat(500, "", "pair r4 r0 r3; set_first r4 r4; move r5 r0; call r6 1 r4 2; add r3 r3 r6")
            + "--- pair r2 r1 r0; move r3 r1; call r4 2 r2 2; first r5 r2; add r4 r4 r5; return r4
           --- int r2 498; less r1 r2 usual; print r0; set_global r0; int r3 -7; set_first r0 r3
               usual: int r3 1; return r3";
    let printed =
        "(498 . (((.. . ..) . 124251) . 124251))\n(499 . (((.. . ..) . 124245) . 124245))\n";
    let eager = check(&source, &format!("{printed}124239"));
    assert!(
        eager.stats.inlined_deoptimisations >= 2 && eager.stats.rebuilt_objects >= 8,
        "{}",
        eager.stats
    );
    assert_snapshot!(eager.loop_ops(), @"add 3, add_overflows 2, guard 4, lt 2");
}

#[test]
fn an_error_travels_out_of_inlined_calls_to_its_handler() {
    let source = repeat(
        500,
        "",
        "call r4 1 r0 1 caught; jump added; caught: mul r4 r4 r4; added: add r3 r3 r4",
    ) + "--- call r1 2 r0 1; return r1
           --- int r1 7; rem r2 r0 r1; int r3 0; less r3 r2 fine; raise r1; fine: return r2";
    assert_snapshot!(check(&source, "5022").loop_ops(), @"add 2, add_overflows 2, branch 1, guard 3, lt 2, rem 1");
}

#[test]
fn an_uncaught_error_leaves_a_compiled_loop() {
    check(&repeat(1000, "int r3 1; int r4 3", "mul r3 r3 r4"), "Arithmetic");
    check(&repeat(1000, "int r4 900; vector r5 r4 r1", "item r6 r5 r0"), "Index");
    check(
        &repeat(1000, "int r4 900", "less r0 r4 fine; pair r3 r3 r3; fine: add r3 r3 r1"),
        "Type",
    );
}

const FIBONACCI: &str = "--- int r1 2; less r0 r1 done; sub r2 r0 r1; call r3 1 r2 1
    int r1 1; sub r2 r0 r1; call r4 1 r2 1; add r0 r3 r4; done: return r0";

#[test]
fn recursion_is_compiled_at_the_function_entry_and_calls_itself_directly() {
    let eager = check(&format!("int r0 18; call r0 1 r0 1; return r0 {FIBONACCI}"), "2584");
    let last = eager.regions.last().unwrap();
    assert!(last.graph.insts().any(|inst| inst.op.name() == "call_entry"), "{last}");
    assert!(last.graph.insts().all(|inst| inst.op.name() != "call"), "{last}");
    assert!(eager.stats.deoptimisations < 400, "{}", eager.stats);
}

#[test]
fn an_error_travels_through_calls_that_are_not_inlined() {
    let source = repeat(60, "", "call r4 1 r0 1 caught; caught: add r3 r3 r4")
        + "--- int r1 1; less r0 r1 bottom; sub r0 r0 r1; call r0 1 r0 1; return r0; bottom: int r2 5; raise r2";
    check(&source, "300");
}

#[test]
fn endless_recursion_is_a_fault_in_every_mode() {
    let functions = assemble("call r0 0 r0 0; return r0");
    for mode in [JitMode::Off, JitMode::On, JitMode::Eager] {
        let (result, _) = in_vm(&PROGRAM, options(mode), |vm| {
            with_little_stack(vm, &|| _ = machine::start(vm, load(vm, &functions)))
        });
        assert!(result.unwrap_err().to_string().starts_with("stack overflow"), "{mode:?}");
    }
}

/// Unwinding a whole stack of small frames takes minutes.
fn with_little_stack(vm: &Vm, work: &dyn Fn()) {
    const STEP: usize = 8 << 20;
    if vm.stack_left() < 4 * STEP {
        return work();
    }
    let ballast = [0u8; STEP];
    with_little_stack(vm, work);
    std::hint::black_box(&ballast);
}

#[test]
fn bailing_out_does_not_grow_the_stack() {
    // Once the JIT has given up on the promotion, each iteration leaves compiled code and returns.
    let eager = run(
        &assemble(&repeat(200_000, "", "int r5 7; div r6 r0 r5; promoted_digits r4 r6")),
        options(JitMode::Eager),
        None,
    );
    assert_eq!(eager.transcript, "0");
    assert!(eager.stats.deoptimisations > 190_000, "{}", eager.stats);
}

#[test]
fn a_loop_inside_an_inlined_call_joins_the_callers_region() {
    let source = repeat(100, "", "call r4 1 r0 1; add r3 r3 r4")
        + "--- int r1 1; int r2 0; int r3 0; jump test; top: add r3 r3 r2; add r2 r2 r1; test: less r2 r0 top; return r3";
    assert_snapshot!(check(&source, "161700").loop_ops(), @"add 7, add_overflows 7, branch 3, guard 9, lt 5");
}

#[test]
fn a_loop_in_flow_code_becomes_a_loop_in_the_region() {
    assert_snapshot!(check(&repeat(640, "", "triangle r4 r0; add r3 r3 r4"), "33600").loop_ops(), @"add 11, add_overflows 3, and 3, branch 5, guard 5, lt 5, mul 2");
}

#[test]
fn virtual_calls_on_several_classes_share_a_region() {
    let setup = "int r4 3; vector r5 r4 r1; float r6 2.5; set_item r5 r1 r6; int r7 2; pair r6 r1 r7; set_item r5 r7 r6";
    assert_snapshot!(check(&repeat(900, setup, "rem r6 r0 r4; item r6 r5 r6; weigh r6 r6; add r3 r3 r6"), "1800").loop_ops(), @"add 3, add_overflows 2, and 1, branch 2, convert 1, eq 4, guard 7, load 7, lt 2, rem 1");
}

#[test]
fn objects_keep_their_identity_through_removal() {
    let body = "pair r4 r0 r0; move r5 r4; and r6 r0 r1; less r6 r1 kept; pair r5 r0 r0
        kept: set_first r5 r1; same r4 r5 next; add r3 r3 r1; next: first r6 r4; add r3 r3 r6";
    check(&repeat(400, "", body), "40400");
}

#[test]
fn a_list_that_grows_in_a_loop_is_allocated() {
    let source = "int r0 0; int r1 1; int r2 300; int r3 0; top: pair r3 r0 r3; add r0 r0 r1; less r0 r2 top; weigh r3 r3; return r3";
    assert!(check(source, "300").loop_ops().contains("new"));
}

#[test]
fn a_trace_that_grows_too_long_is_split_and_not_dropped() {
    let eager = check(&repeat(60, "", &"add r3 r3 r0; sub r3 r3 r1;".repeat(600)), "1026000");
    assert!(eager.stats.splits >= 1 && eager.stats.aborts.is_empty(), "{}", eager.stats);
    assert!(eager.stats.deoptimisations < 30, "{}", eager.stats);
}
