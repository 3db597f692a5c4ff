//! Tuples, structs and enums, as values and in the heap.

use tracewright::prelude::*;

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub flag: bool,
    pub x: f64,
    pub y: i16,
}

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit;

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Both<A, B>(pub A, pub B);

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Low = -3,
    Next,
    High = 1000,
}

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(i8)]
pub enum Sign {
    Minus = -1,
    Zero,
    Plus,
}

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Empty,
    Circle(f64),
    Small(i8, char),
    At { point: Point, level: Level },
    Nested(Both<Sign, u32>, Unit),
}

#[flow]
impl Point {
    const ORIGIN: Self = Self { flag: false, x: 0.0, y: -1 };

    fn moved(mut self, by: i16) -> Self {
        self.y += by;
        self
    }

    fn norm(&self) -> f64 {
        self.x.abs() + self.y as f64
    }
}

#[flow]
impl<A: Copy, B: Copy> Both<A, B> {
    fn new(a: A, b: B) -> Self {
        Self(a, b)
    }

    fn swapped(self) -> Both<B, A> {
        Both(self.1, self.0)
    }

    fn with<C>(&self, change: impl Fn(B) -> C) -> Both<A, C> {
        Both(self.0, change(self.1))
    }
}

#[flow]
impl Shape {
    pub fn size(&self) -> f64 {
        match self {
            Self::Empty => 0.0,
            Self::Circle(radius) => 3.0 * radius * radius,
            Self::Small(size, _) => (size + 1) as f64,
            Self::At { point, .. } => point.norm(),
            Self::Nested(Both(sign, size), Unit) => *sign as i32 as f64 * *size as f64,
        }
    }
}

#[flow]
pub fn structs(x: f64, y: i16) -> (Point, Point, f64, bool) {
    let first = Point { y, x, ..Point::ORIGIN };
    let mut second = first.moved(3);
    second.flag = true;
    (first, second, Point::norm(&second), first == Point { flag: false, ..second.moved(-3) })
}

#[flow]
pub fn tuples(a: i8, b: f64) -> ((f64, (i8, ())), i8, i8, bool) {
    let (mut nested, mut x, mut y) = ((b, (a, ())), a, 1);
    nested.1.0 -= 1;
    (x, y) = (y, x);
    (_, (x, _)) = (0, (x + y, 0));
    (nested, x, y, (b, a) == (nested.0, y))
}

#[flow]
pub fn generic(a: u8, b: f64) -> (Both<f64, u8>, Both<u8, bool>) {
    (Both::new(a, b).swapped(), Both::<u8, f64>::new(a, b).with(|x| x > 0.0))
}

#[flow]
pub fn discriminants(level: Level, sign: Sign) -> (i64, u8, u64, i16, u16) {
    const HIGH: i16 = Level::High as i16;
    (level as i64, level as u8, sign as u64, HIGH + Level::Next as i16, Sign::Minus as u16)
}

#[flow]
pub fn compared(a: Shape, b: Shape) -> (bool, bool, f64) {
    (a == b, Some(a) != Some(b), a.size())
}

#[class]
struct Holder {
    base: Object,
    byte: u8,
    shape: Field<Shape>,
    sign: Sign,
    fixed: Shape,
    unit: Unit,
}

#[native]
fn exchange(vm: &Vm, holder: &Holder, shapes: Array<Shape>) -> (u8, Sign, Unit) {
    holder.shape.set(vm, shapes.get(1));
    shapes.set(vm, 2, holder.fixed);
    (holder.byte, holder.sign, holder.unit)
}

/// What jitcode stores rustc's code loads, and the other way round.
#[flow]
pub fn in_the_heap(vm: &Vm, a: Shape, b: Shape) -> (Shape, Shape, Shape, (u8, Sign, Unit)) {
    let holder = vm.alloc(Holder {
        base: Object::NEW,
        byte: 255,
        shape: Field::new(a),
        sign: Sign::Minus,
        fixed: b,
        unit: Unit,
    });
    let shapes = Array::new(vm, 3, a);
    shapes.set(vm, 1, b);
    let rest = exchange(vm, &holder, shapes);
    (holder.shape.get(), shapes.get(0), shapes.freeze(vm)[2], rest)
}

#[flow]
pub fn arrays(vm: &Vm, len: usize, at: usize) -> (Option<Point>, i16, bool, bool, Point) {
    let points = Array::new(vm, len, Point::ORIGIN);
    for position in 0..points.len() {
        points.set(vm, position, Point::ORIGIN.moved(position as i16));
    }
    let (frozen, mut sum) = (points.freeze(vm), 0);
    for (number, point) in frozen.iter().rev().enumerate() {
        sum += point.y * number as i16;
    }
    for point in frozen.iter().copied().step_by(2) {
        sum -= point.y;
    }
    sum += frozen.first().zip(frozen.last()).map_or(0, |(first, last)| first.y * last.y);
    (frozen.get(at + 1).copied(), sum, points.is_empty(), frozen.is_empty(), points.get(at))
}

#[flow]
fn bump(registers: &mut Registers<u8>, at: usize) {
    registers[at] += 200;
}

#[flow]
pub fn registers(vm: &Vm, len: usize, at: usize) -> (u8, usize, bool) {
    let mut registers = Registers::new(vm, len, 100);
    bump(&mut registers, at);
    (registers[0], registers.len(), registers.is_empty())
}
