//! The heap that every run starts from, and operations on it that check their operands.

use super::layout::{self, Class, TAG, Ty};
use super::natives;
use tracewright::Vm;
use tracewright::jit::testing::execute;
use tracewright_ir::jitcode::value::{self, Holding};
use tracewright_ir::jitcode::{Access, ITEMS_OFFSET, Kind, Op};
use tracewright_ir::{Prim, Scalar};

/// The objects that exist before a run. Regions have them as inputs and as constants.
pub const FIXTURES: [Class; 12] = {
    use Class::*;
    [Wide, Wide, Narrow, Narrow, Choice, Values, Values, Bytes, Records, Ints, Frozen, Registers]
};
/// The length of those that are arrays.
pub const FIXTURE_LEN: u64 = 4;
const MAX_LEN: u64 = 400;

/// Why a run has no outcome.
#[derive(Debug)]
pub enum Stop {
    /// It did what no jitcode may do.
    Invalid(String),
    /// It took too long, or looked at the bits of a NaN, on which the tiers may differ.
    Undecided,
}

#[derive(Clone, Copy)]
struct Allocation {
    address: u64,
    size: u64,
    /// How many safepoints came before it.
    born: u32,
}

/// The contents of all objects at one time.
#[derive(Clone, Default)]
pub struct Snapshot(Vec<Allocation>, Vec<u8>);

pub struct Heap<'a> {
    pub vm: &'a Vm,
    /// The fixtures, then a wide integer, then the [`Heap::journal`]. The collector finds them
    /// here, so this must be on the stack.
    pub constants: [u64; FIXTURES.len() + 2],
    allocations: Vec<Allocation>,
    safepoints: u32,
    start: Snapshot,
}

/// Reads without a check, which is harmless anywhere in the heap's address space.
pub fn peek(vm: &Vm, access: Access, object: u64, index: u64) -> Option<u64> {
    let address = object.wrapping_add(access.displacement(index)) as usize;
    let is_readable = vm.machine().heap.addresses().contains(&address)
        && address.is_multiple_of(access.scalar.bytes() as usize);
    // SAFETY: all of those addresses are mapped.
    is_readable.then(|| unsafe { execute(vm, Op::Load(access), &[object, index]) })
}

fn require(holds: bool, op: Op, args: &[u64], fault: &str) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop::Invalid(format!("`{op}` on {args:?}: {fault}"))) }
}

impl<'a> Heap<'a> {
    pub fn new(vm: &'a Vm) -> Heap<'a> {
        let (constants, allocations, start) = Default::default();
        let mut heap = Heap { vm, constants, allocations, safepoints: 0, start };
        heap.populate().expect("the fixtures are valid");
        heap.start = heap.snapshot();
        heap
    }

    fn allocate(&mut self, class: Class, len: u64) -> Result<u64, Stop> {
        let op = class.stride().map_or(Op::New(class.object_size()), Op::NewArray);
        let object = self.execute(op, &[len])?[0];
        for (access, word) in class.header() {
            self.execute(Op::Store(access), &[object, 0, word])?;
        }
        Ok(object)
    }

    fn populate(&mut self) -> Result<(), Stop> {
        for (at, class) in FIXTURES.into_iter().enumerate() {
            self.constants[at] = self.allocate(class, FIXTURE_LEN)?;
        }
        let wide = self.execute(Op::Box(Kind::Word), &[1 << 60])?[0];
        let (objects, small) = (self.constants, value::from_small(7).unwrap_or_default());
        let values = [small, objects[0], value::from_float(2.5), wide, objects[2]];
        let mut turn = 0;
        for (object, class) in objects.into_iter().zip(FIXTURES) {
            let fields = class.fields().iter().filter(|field| field.variant.is_none_or(|v| v == 0));
            let items = 0..class.stride().map_or(1, |_| FIXTURE_LEN);
            for (index, field) in items.flat_map(|index| fields.clone().map(move |f| (index, f))) {
                turn += 1;
                let word = match field.ty {
                    _ if field.access == TAG.access => 0,
                    Ty::Truth => 1,
                    Ty::Float => (turn as f64 / 4.0).to_bits(),
                    Ty::Value => values[turn % values.len()],
                    Ty::Reference => objects[turn % 5],
                    _ => field.access.scalar.wrap((turn as u64 % 7).wrapping_sub(2)),
                };
                self.execute(Op::Store(field.access), &[object, index, word])?;
            }
        }
        // Registers belong to their activation, so no native can reach them.
        let shared = &objects[..FIXTURES.len() - 1];
        let journal = self.allocate(Class::Values, 1 + shared.len() as u64)?;
        for (&object, index) in shared.iter().zip(1..) {
            self.execute(Op::Store(Class::Values.fields()[0].access), &[journal, index, object])?;
        }
        self.constants[FIXTURES.len()..].copy_from_slice(&[wide, journal]);
        Ok(())
    }

    /// An array that only natives use. Item 0 is a hash of what they have seen, and the others are
    /// the fixtures that they can reach.
    pub fn journal(&self) -> u64 {
        self.constants[FIXTURES.len() + 1]
    }

    pub fn wide_int(&self) -> u64 {
        self.constants[FIXTURES.len()]
    }

    /// Whether `word` refers to something that this run has made.
    pub fn is_new(&self, word: u64) -> bool {
        self.vm.machine().heap.addresses().contains(&(value::address(word) as usize))
            && !self.constants.contains(&word)
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut bytes = Vec::new();
        for object in &self.allocations {
            // SAFETY: nothing is collected between a reset and the end of an interpreted run.
            bytes.extend_from_slice(unsafe {
                std::slice::from_raw_parts(object.address as *const u8, object.size as usize)
            });
        }
        Snapshot(self.allocations.clone(), bytes)
    }

    /// No machine code may have run since `snapshot` was taken, unless it holds only the fixtures.
    pub fn restore(&mut self, Snapshot(allocations, bytes): &Snapshot) {
        self.allocations.clone_from(allocations);
        let mut rest = &bytes[..];
        for object in allocations {
            let (own, others) = rest.split_at(object.size as usize);
            // SAFETY: the object has not been collected, and has this size.
            unsafe { own.as_ptr().copy_to_nonoverlapping(object.address as *mut u8, own.len()) };
            rest = others;
        }
    }

    pub fn reset(&mut self) {
        let start = std::mem::take(&mut self.start);
        self.restore(&start);
        (self.start, self.safepoints) = (start, 1);
    }

    /// Notes that compiled code could collect here, after which every object may be old.
    pub fn pass_safepoint(&mut self) {
        self.safepoints += 1;
    }

    fn find(&self, op: Op, args: &[u64]) -> Result<Allocation, Stop> {
        let found = self.allocations.iter().rfind(|object| object.address == args[0]);
        found.copied().ok_or_else(|| Stop::Invalid(format!("`{op}` on {args:?}: no such object")))
    }

    fn check(&self, op: Op, args: &[u64]) -> Result<(), Stop> {
        match op {
            Op::Load(access) | Op::Store(access) | Op::Fill(access) => {
                let object = self.find(op, args)?;
                let end = access.displacement(args[1].min(MAX_LEN)) + access.scalar.bytes() as u64;
                require(end <= object.size || op == Op::Fill(access), op, args, "out of bounds")?;
                let is_unseen = !access.barrier
                    && object.born != self.safepoints
                    && args.get(2).is_some_and(|&stored| self.is_new(stored))
                    && layout::needs_barrier(access.place);
                require(!is_unseen, op, args, "the write barrier is missing")
            }
            Op::NewArray(_) => require(args[0] < MAX_LEN, op, args, "too long"),
            Op::CopyArray(_) => {
                self.find(op, args).and_then(|_| require(args[1] < MAX_LEN, op, args, "too long"))
            }
            Op::Unbox(kind) => {
                let wanted = if kind == Kind::Word { Holding::Int } else { Holding::Float };
                let is_dangling = args[0] >> value::TAG_SHIFT == value::WIDE
                    && peek(self.vm, Access::LEN, value::address(args[0]), 0).is_none();
                require(value::holding(args[0]) == wanted && !is_dangling, op, args, "wrong tag")
            }
            _ => Ok(()),
        }
    }

    /// Performs any operation but a guard or an exit, and gives its results.
    pub fn execute(&mut self, op: Op, args: &[u64]) -> Result<[u64; 2], Stop> {
        let result = match op {
            Op::Prim(Prim::ToBits, Scalar::F64) if f64::from_bits(args[0]).is_nan() => {
                return Err(Stop::Undecided);
            }
            Op::Prim(..) | Op::Convert(..) => op
                .fold(args[0], args[args.len() - 1])
                .ok_or_else(|| Stop::Invalid(format!("`{op}` fails on {args:?}")))?,
            Op::Promote => args[0],
            Op::LoopHeader | Op::Own(_) => 0,
            Op::Call(routine) => {
                self.pass_safepoint();
                return Ok(natives::call(self.vm, routine, args));
            }
            _ => {
                self.check(op, args)?;
                // SAFETY: the operands have just been checked.
                unsafe { execute(self.vm, op, args) }
            }
        };
        let size = match op {
            Op::New(size) => size.into(),
            Op::NewArray(stride) | Op::CopyArray(stride) => {
                u64::from(ITEMS_OFFSET) + u64::from(stride) * args[args.len() - 1]
            }
            _ => return Ok([result, 0]),
        };
        self.allocations.push(Allocation { address: result, size, born: self.safepoints });
        Ok([result, 0])
    }
}
