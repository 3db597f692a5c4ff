//! The collector, and the limits on memory and time.

use crate::assembler::{assemble, load, repeat, run};
use crate::harness::{in_vm, options, seeded};
use proptest::prelude::*;
use std::hint::black_box;
use std::mem::offset_of;
use std::rc::Rc;
use std::time::Duration;
use tracewright::prelude::*;
use tracewright::{JitMode, Options, Root, Weak};
use tracewright_ir::jitcode::ITEMS_OFFSET;
use tracewright_tests::objects::{Node, Resource, Slot};
use tracewright_tests::{PROGRAM, machine};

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
        let slots = Array::new(vm, 0, Slot::Number(0));
        let head = (0..10_000_000).fold(None, |next, id| {
            Some(vm.alloc(Node { base: Object::NEW, id, next: Field::new(next), slots }))
        });
        vm.collect();
        std::iter::successors(head, |node| node.next.get()).count()
    });
    assert_eq!(length, 10_000_000);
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

/// Compiled code stores its constants without a write barrier, so an old object may be all that refers to one.
#[test]
fn the_constants_of_freed_code_are_roots_of_one_more_minor_collection() {
    with_heap(options(JitMode::Eager), |vm| {
        let module = load(vm, &assemble(&repeat(100, "", "add r3 r3 r0")));
        assert!(machine::start(vm, module).is_ok());
        let (engine, function) =
            (vm.engine().unwrap(), Value::from_object(module.functions[0]).word());
        engine.purge(true);
        let is_root = [(); 2].map(|()| {
            let mut found = false;
            engine.roots(false, &mut |word| found |= word == function);
            found
        });
        assert_eq!(is_root, [true, false]);
    });
}

/// What the verifier says of an old node, after `damage` and a minor collection. Its first slot is a link.
fn verdict(damage: impl FnOnce(&Vm, Gc<Node>) + Send) -> String {
    /// Overwrites the dead frames, whose words could keep an object alive.
    #[inline(never)]
    fn clear_stack() {
        black_box([0_u8; 1 << 16]);
    }
    let work = |vm: &Vm| {
        let old = node(vm, 0, None, 1);
        old.slots.set(vm, 0, Slot::Link(1, old));
        vm.collect();
        black_box(Box::new(damage) as Box<dyn FnOnce(&Vm, Gc<Node>)>)(vm, old);
        clear_stack();
        vm.machine().heap.allocate(16);
        vm.poll();
        black_box(old);
    };
    let outcome = in_vm(&PROGRAM, Options { gc_stress: true, ..Options::default() }, work).0;
    outcome.map_or_else(|fault| fault.message, |()| "sound".into())
}

/// Writes a word of the heap without the barrier.
fn poke(address: usize, word: usize) {
    // SAFETY: the callers give a word of a live object, which only the collector reads afterwards.
    unsafe { (address as *mut usize).write(word) }
}

fn address(node: Gc<Node>) -> usize {
    std::ptr::from_ref::<Node>(&node) as usize
}

#[test]
fn the_verifier_names_each_kind_of_damage() {
    let next = |old| address(old) + offset_of!(Node, next);
    let link = |vm: &Vm, old: Gc<Node>| {
        // SAFETY: an array is the address of its cell.
        let slots: usize = unsafe { std::mem::transmute(old.slots) };
        poke(slots + ITEMS_OFFSET as usize + 8, address(node(vm, 1, None, 0)));
    };
    let verdicts = [
        (verdict(|vm, old| old.next.set(vm, Some(node(vm, 1, None, 0)))), "sound"),
        (
            verdict(|vm, old| poke(next(old), address(node(vm, 1, None, 0)))),
            "without a write barrier",
        ),
        (verdict(link), "without a write barrier"),
        (
            verdict(|_, old| poke(next(old), address(old) + 100 * size_of::<Node>())),
            "a freed object",
        ),
        (verdict(|_, old| poke(next(old), address(old) + 8)), "the middle of an object"),
        (verdict(|_, old| poke(address(old), 100_000)), "bad header"),
        (verdict(|_, old| poke(address(old), Node::IDS.start as usize)), "bad header"),
    ];
    for (verdict, expected) in verdicts {
        assert!(verdict.contains(expected), "{verdict}, not {expected}");
    }
}

/// What each node should refer to: its `next`, and then its slots.
type Model = Vec<Vec<Option<usize>>>;

fn links(node: Gc<Node>) -> Vec<Option<Gc<Node>>> {
    let slot =
        |at| if let Slot::Link(_, target) = node.slots.get(at) { Some(target) } else { None };
    [node.next.get()].into_iter().chain((0..node.slots.len()).map(slot)).collect()
}

/// Says which nodes can be reached.
fn assert_matches(model: &Model, roots: impl Iterator<Item = Gc<Node>>) -> Vec<bool> {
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
    seen
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Reroot,
    Link,
    Unlink,
    Fill,
    Copy,
    Collect,
}

fn steps() -> impl Strategy<Value = Vec<(Action, usize, usize, usize)>> {
    let action = prop_oneof![
        6 => Just(Action::Reroot),
        16 => Just(Action::Link),
        3 => Just(Action::Unlink),
        3 => Just(Action::Fill),
        3 => Just(Action::Copy),
        1 => Just(Action::Collect),
    ];
    prop::collection::vec((action, 0..4_usize, 0..4_usize, any::<usize>()), 300)
}

proptest! {
    #![proptest_config(seeded(30))]

    /// Freed cells are poisoned and the heap is verified, so a missed root, barrier or card shows.
    #[test]
    fn the_heap_matches_a_model(steps in steps()) {
        with_heap(Options { gc_stress: true, ..Options::default() }, |vm| {
            let (mut model, mut weak): (Model, _) = (Vec::new(), Vec::new());
            let mut fresh = |model: &mut Model, choice: usize| {
                // Small cells, cells that cross cards, and objects of several blocks.
                let slots = [0, 1, 2, 40, 90, 2500][choice % 6];
                model.push(vec![None; slots + 1]);
                let made = node(vm, model.len() - 1, None, slots);
                weak.push(Weak::new(vm, made));
                made
            };
            let mut roots: Vec<_> = (0..4).map(|choice| Root::new(vm, fresh(&mut model, choice))).collect();
            for (step, (action, a, b, choice)) in steps.into_iter().enumerate() {
                let (source, other) = (roots[a].get(vm), roots[b].get(vm));
                let target = match choice / 5 % 3 {
                    0 => links(other).into_iter().flatten().next_back().unwrap_or(source),
                    _ => fresh(&mut model, choice / 7),
                };
                let (id, at) = (source.id, choice % model[source.id].len());
                match (action, at.checked_sub(1)) {
                    (Action::Reroot, _) => roots[a] = Root::new(vm, target),
                    (Action::Collect, _) => vm.collect(),
                    (Action::Link | Action::Unlink, slot) => {
                        let link = matches!(action, Action::Link).then_some(target);
                        match slot {
                            None => source.next.set(vm, link),
                            Some(slot) => source.slots.set(vm, slot, link.map_or(Slot::Number(7), |link| Slot::Link(1, link))),
                        }
                        model[id][at] = link.map(|link| link.id);
                    }
                    (Action::Fill, _) => {
                        source.slots.fill(vm, at..source.slots.len(), Slot::Link(2, target));
                        model[id][at + 1..].fill(Some(target.id));
                    }
                    (Action::Copy, _) => {
                        // The last item is young, and only the copy refers to it.
                        let count = source.slots.len() - at;
                        let mut items = vec![Slot::Link(3, other); count];
                        items.last_mut().into_iter().for_each(|last| *last = Slot::Link(3, target));
                        source.slots.copy_from_slice(vm, at, &items);
                        model[id][at + 1..].fill(Some(other.id));
                        model[id][at + 1..].last_mut().into_iter().for_each(|last| *last = Some(target.id));
                    }
                }
                vm.poll();
                if step % 20 == 19 {
                    assert_matches(&model, roots.iter().map(|root| root.get(vm)));
                }
            }
            vm.collect();
            let reached = assert_matches(&model, roots.iter().map(|root| root.get(vm)));
            let alive: Vec<_> = weak.iter().map(|weak| weak.get(vm).map(|node| node.id)).collect();
            assert!(alive.iter().zip(&reached).enumerate().all(|(id, (&alive, &is_reached))| alive.map_or(!is_reached, |alive| alive == id)));
            // Stale words on the stack keep some garbage alive.
            let garbage = reached.iter().filter(|&&is_reached| !is_reached).count();
            assert!(alive.iter().filter(|alive| alive.is_none()).count() >= garbage / 2);
            assert!(vm.heap_stats().minor_collections > 20 && vm.heap_stats().major_collections > 2);
        });
    }
}
