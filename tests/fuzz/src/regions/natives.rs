//! The routines that regions call, and what the optimiser is told about them and the heap.

use super::describe::Description;
use super::heap::{Heap, peek};
use super::layout::{COUNT, Class, Ty};
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;
use tracewright::glue::Shim;
use tracewright::jit::opt::World;
use tracewright::jit::testing::execute;
use tracewright::{Program, Vm, native_shim};
use tracewright_ir::jitcode::{Access, Image, Op, Routine, RoutineId, value};

/// `(journal, word) -> hash`: reads all that it can reach, and writes no place of a region's.
pub const OBSERVE: Op = Op::Call(RoutineId::from_raw_unchecked(0));
/// `(journal, word)`: writes [`COUNT`] in a fixture and in the object, if they have it.
pub const BUMP: Op = Op::Call(RoutineId::from_raw_unchecked(1));
/// `(journal, word)`: may write any place. It changes a few fixtures and the object.
pub const SCRAMBLE: Op = Op::Call(RoutineId::from_raw_unchecked(2));
/// `(int, int) -> (int, float)`: elidable.
pub const MIX: Op = Op::Call(RoutineId::from_raw_unchecked(3));

const SHIMS: &[Shim] = &[
    native_shim!("observe", |vm, journal: u64, word: u64| -> u64 { observe(vm, journal, word) }),
    native_shim!("bump", |vm, journal: u64, word: u64| -> () { bump(vm, journal, word) }),
    native_shim!("scramble", |vm, journal: u64, word: u64| -> () { scramble(vm, journal, word) }),
    native_shim!("mix", |_vm, a: u64, b: u64| -> (u64, f64) {
        let [int, float] = mix(a, b);
        (int, f64::from_bits(float))
    }),
];

/// A VM that has these natives and no interpreter.
pub static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let routine = |shim: &Shim| Routine {
        shim: Some(shim.name.into()),
        signature: shim.signature,
        ..Routine::default()
    };
    let image = Image { routines: SHIMS.iter().map(routine).collect(), ..Image::default() };
    Program { shims: SHIMS, ..tracewright::ir_program(image.encode(), true) }
});

pub fn call(vm: &Vm, routine: RoutineId, args: &[u64]) -> [u64; 2] {
    match Op::Call(routine) {
        OBSERVE => return [observe(vm, args[0], args[1]), 0],
        BUMP => bump(vm, args[0], args[1]),
        SCRAMBLE => scramble(vm, args[0], args[1]),
        _ => return mix(args[0], args[1]),
    }
    [0; 2]
}

fn class_of(vm: &Vm, word: u64) -> Option<Class> {
    Class::with_id(peek(vm, Access::CLASS, word, 0)?)
}

fn update(vm: &Vm, access: Access, object: u64, index: u64, change: impl Fn(u64) -> u64) {
    if let Some(old) = peek(vm, access, object, index) {
        // SAFETY: the address is in the heap, and the object's class has this field.
        unsafe { execute(vm, Op::Store(access), &[object, index, change(old)]) };
    }
}

fn listed(vm: &Vm, journal: u64, fixture: u64) -> u64 {
    peek(vm, Class::Values.fields()[0].access, journal, 1 + fixture).unwrap_or_default()
}

fn observe(vm: &Vm, journal: u64, word: u64) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    Description::of(vm, &[word], &[journal]).hash(&mut hasher);
    let hash = hasher.finish() >> 32;
    update(vm, Class::Values.fields()[0].access, journal, 0, |_| hash);
    hash % 8
}

fn bump(vm: &Vm, journal: u64, word: u64) {
    for object in [listed(vm, journal, 0), word] {
        if matches!(class_of(vm, object), Some(Class::Wide | Class::Narrow)) {
            update(vm, COUNT.access, object, 0, |count| count.wrapping_add(1));
        }
    }
}

fn scramble(vm: &Vm, journal: u64, word: u64) {
    for object in [0, 2, 5, 7].map(|fixture| listed(vm, journal, fixture)).into_iter().chain([word])
    {
        // An `Ints` may be frozen, and the tag of a `Choice` says what its other fields mean.
        let Some(class) = class_of(vm, object)
            .filter(|class| !matches!(class, Class::Ints | Class::Frozen | Class::Choice))
        else {
            continue;
        };
        let len = class.stride().map_or(Some(1), |_| peek(vm, Access::LEN, object, 0));
        for index in 0..len.unwrap_or(0).min(3) {
            for field in class.fields().iter().filter(|field| !field.access.is_immutable()) {
                update(vm, field.access, object, index, |old| match field.ty {
                    Ty::Float => (f64::from_bits(old) + 1.0).to_bits(),
                    Ty::Value if value::to_small(old).is_none() => old,
                    Ty::Reference => listed(vm, journal, 1),
                    _ => old ^ 1,
                });
            }
        }
    }
}

fn mix(a: u64, b: u64) -> [u64; 2] {
    [a.wrapping_mul(3).wrapping_sub(b), ((a ^ b) as i8 as f64 / 2.0).to_bits()]
}

impl World for Heap<'_> {
    fn read(&self, access: Access, object: u64, index: u64) -> Option<u64> {
        peek(self.vm, access, object, index)
    }

    fn may_write(&self, call: Op, place: u32) -> bool {
        (call == SCRAMBLE && place != 0) || (call == BUMP && place == COUNT.access.place)
    }

    fn is_elidable(&self, call: Op) -> bool {
        call == MIX
    }

    /// A VM knows only the results that it has traced.
    fn recall(&self, _: Op, args: &[u64]) -> Option<Vec<u64>> {
        args[0].is_multiple_of(2).then(|| mix(args[0], args[1]).into())
    }
}
