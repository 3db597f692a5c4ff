//! The collector, and the limits on memory and time.

use crate::assembler::{assemble, repeat, run};
use crate::harness::{in_vm, options, seeded};
use proptest::prelude::*;
use std::rc::Rc;
use std::time::Duration;
use tracewright::prelude::*;
use tracewright::{JitMode, Options, Root, Weak};
use tracewright_tests::PROGRAM;
use tracewright_tests::objects::{Node, Resource, Slot};

const MODES: [JitMode; 3] = [JitMode::Off, JitMode::On, JitMode::Eager];

fn with_heap<T: Send>(options: Options, work: impl FnOnce(&Vm) -> T + Send) -> T {
    in_vm(&PROGRAM, options, work).0.unwrap()
}

fn node(vm: &Vm, id: usize, next: Option<Gc<Node>>, slots: usize) -> Gc<Node> {
    vm.alloc(Node {
        base: Object::NEW,
        id,
        next: Field::new(next),
        slots: Array::new(vm, slots, Slot::Number(0)),
    })
}

#[test]
fn short_lived_objects_are_reused() {
    // Each iteration makes 8 KB that escapes, 320 MB in all.
    let functions =
        assemble(&repeat(40_000, "int r4 1000", "vector r5 r4 r0; pair r5 r5 r5; set_global r5"));
    for mode in MODES {
        let run = run(&functions, Options { max_heap: Some(8 << 20), ..options(mode) }, None);
        assert_eq!(run.transcript, "0");
        assert!(
            run.heap.minor_collections > 100 && run.heap.live_bytes < 8 << 20,
            "{mode:?}: {:?}",
            run.heap
        );
    }
}

#[test]
fn growth_and_endless_loops_hit_their_limits_in_compiled_code_too() {
    let (growing, spinning) =
        (assemble(&repeat(1 << 60, "", "pair r3 r0 r3")), assemble("top: jump top"));
    for mode in MODES {
        let grown = run(&growing, Options { max_heap: Some(4 << 20), ..options(mode) }, None);
        assert_eq!(
            grown.transcript,
            "fault: the heap limit of 4194304 bytes (--max-heap) is exceeded"
        );
        let spun = run(
            &spinning,
            Options { timeout: Some(Duration::from_millis(200)), ..options(mode) },
            None,
        );
        assert_eq!(spun.transcript, "fault: the time limit of 0.2 seconds (--timeout) is exceeded");
    }
}

#[test]
fn an_allocation_that_can_never_fit_is_refused_at_once() {
    let fault = |max_heap, len| {
        let options = Options { max_heap, ..Options::default() };
        in_vm(&PROGRAM, options, |vm| Array::new(vm, len, 0_u64).len()).0.unwrap_err().message
    };
    assert!(fault(Some(1 << 20), 1 << 20).contains("--max-heap"));
    assert!(
        fault(None, 1 << 40).starts_with("out of memory")
            && fault(None, usize::MAX).starts_with("out of memory")
    );
}

#[test]
fn a_long_list_is_marked_without_recursion() {
    let length = with_heap(Options::default(), |vm| {
        let head = (0..1_000_000).fold(None, |next, id| Some(node(vm, id, next, 0)));
        vm.collect();
        std::iter::successors(head, |node| node.next.get()).count()
    });
    assert_eq!(length, 1_000_000);
}

#[test]
fn payloads_are_dropped_when_they_die_and_weak_references_cleared() {
    with_heap(Options::default(), |vm| {
        let token = Rc::new(());
        let resource =
            || vm.alloc_charged(1 << 10, || Resource { base: Object::NEW, token: token.clone() });
        let kept: Vec<_> = (0..10).map(|_| Root::new(vm, resource())).collect();
        let weak: Vec<_> = kept
            .iter()
            .map(|root| root.get(vm))
            .chain((0..1000).map(|_| resource()))
            .map(|each| Weak::new(vm, each))
            .collect();
        vm.collect();
        // A stale word on the stack may keep a few alive.
        let alive = weak.iter().filter(|weak| weak.get(vm).is_some()).count();
        assert!(
            (10..20).contains(&alive) && Rc::strong_count(&token) == alive + 1,
            "{alive} are alive"
        );
        assert!(kept.iter().zip(&weak).all(|(root, weak)| weak.get(vm) == Some(root.get(vm))));
        assert!(vm.heap_stats().live_bytes >= alive << 10);
    });
}

#[test]
fn a_vm_drops_the_payloads_that_are_left() {
    thread_local!(static TOKEN: Rc<()> = Rc::new(()));
    with_heap(Options::default(), |vm| {
        _ = vm.alloc(Resource { base: Object::NEW, token: TOKEN.with(Rc::clone) })
    });
    assert_eq!(TOKEN.with(Rc::strong_count), 1);
}

/// What each node of a model should refer to: its `next`, and then its slots.
type Model = Vec<Vec<Option<usize>>>;

fn links(node: Gc<Node>) -> Vec<Option<Gc<Node>>> {
    let slot =
        |at| if let Slot::Link(_, target) = node.slots.get(at) { Some(target) } else { None };
    [node.next.get()].into_iter().chain((0..node.slots.len()).map(slot)).collect()
}

fn assert_matches(model: &Model, roots: impl Iterator<Item = Gc<Node>>) {
    let (mut pending, mut seen): (Vec<_>, _) = (roots.collect(), vec![false; model.len()]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut seen[node.id], true) {
            let links = links(node);
            assert_eq!(
                Vec::from_iter(links.iter().map(|link| link.map(|target| target.id))),
                model[node.id]
            );
            pending.extend(links.into_iter().flatten());
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    /// Freed cells are poisoned, so a missed root, barrier or card shows as a wrong node.
    #[test]
    fn the_heap_matches_a_model(steps in prop::collection::vec((0..8_usize, 0..4_usize, 0..4_usize, any::<usize>()), 300)) {
        with_heap(Options { gc_stress: true, ..Options::default() }, |vm| {
            let mut model: Model = Vec::new();
            let fresh = |model: &mut Model, choice: usize| {
                // Small cells, cells that cross cards, and objects of several blocks.
                let slots = [0, 1, 2, 40, 90, 2500][choice % 6];
                model.push(vec![None; slots + 1]);
                node(vm, model.len() - 1, None, slots)
            };
            let mut roots: Vec<_> = (0..4).map(|choice| Root::new(vm, fresh(&mut model, choice))).collect();
            for (step, (action, a, b, choice)) in steps.into_iter().enumerate() {
                let source = roots[a].get(vm);
                let target = match action % 3 {
                    0 => links(roots[b].get(vm)).into_iter().flatten().next_back().unwrap_or(source),
                    _ => fresh(&mut model, choice / 7),
                };
                let at = choice % model[source.id].len();
                match (action, at) {
                    (0 | 1, _) => roots[a] = Root::new(vm, target),
                    (_, 0) => source.next.set(vm, Some(target)),
                    _ => source.slots.set(vm, at - 1, Slot::Link(1, target)),
                }
                if action > 1 {
                    model[source.id][at] = Some(target.id);
                }
                vm.poll();
                if step % 20 == 19 {
                    assert_matches(&model, roots.iter().map(|root| root.get(vm)));
                }
            }
            assert!(vm.heap_stats().minor_collections > 20 && vm.heap_stats().major_collections > 2);
        });
    }
}
