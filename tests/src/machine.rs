//! A register machine with all that Brainfuck lacks: recursive portal calls, boxed numbers and
//! other heap objects, virtual methods, natives, and errors that can be caught.

use tracewright::prelude::*;

pub type Value = Gc<Any>;

#[class]
pub struct Any {
    base: Object,
}

#[class]
struct Int {
    base: Any,
    value: i64,
}

#[class]
struct Float {
    base: Any,
    value: f64,
}

#[class]
struct Pair {
    base: Any,
    first: Field<Value>,
    second: Value,
}

#[class]
struct Vector {
    base: Any,
    items: Array<Value>,
}

#[class]
pub struct Function {
    pub base: Object,
    pub code: Frozen<Instr>,
    pub registers: usize,
}

#[class]
pub struct Module {
    pub base: Object,
    pub functions: Frozen<Gc<Function>>,
    /// What registers start as.
    pub nil: Value,
    pub global: Field<Value>,
}

/// The first operand is the register that gets the result, if there is one.
#[flow]
#[derive(Clone, Copy, Debug)]
pub enum Instr {
    Int(u8, i64),
    Float(u8, f64),
    Move(u8, u8),
    Math(Math, u8, u8, u8),
    Pair(u8, u8, u8),
    First(u8, u8),
    Second(u8, u8),
    SetFirst(u8, u8),
    Vector(u8, u8, u8),
    Item(u8, u8, u8),
    SetItem(u8, u8, u8),
    Global(u8),
    SetGlobal(u8),
    /// A virtual call.
    Weigh(u8, u8),
    /// An elidable call, on a number that is promoted or not.
    Digits(u8, u8, bool),
    /// A loop in flow code, whose trip count is in a register.
    Triangle(u8, u8),
    /// A native that writes the heap.
    Bump(u8),
    Print(u8),
    Jump(u16),
    JumpIfLess(u8, u8, u16),
    JumpIfSame(u8, u8, u16),
    /// Passes `count` registers from `first` on. If the callee raises and there is a `handler`,
    /// the error's code is the result, and control goes there.
    Call {
        result: u8,
        function: u8,
        first: u8,
        count: u8,
        handler: u16,
    },
    Raise(u8),
    Return(u8),
}

#[flow]
#[derive(Clone, Copy, Debug)]
pub enum Math {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
}

#[flow]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    Type,
    Arithmetic,
    Index,
    Raised(i64),
}

#[flow]
impl Error {
    fn code(self) -> i64 {
        match self {
            Error::Type => -1,
            Error::Arithmetic => -2,
            Error::Index => -3,
            Error::Raised(code) => code,
        }
    }
}

#[flow]
impl Any {
    #[virtual_method]
    fn weight(&self) -> i64 {
        0
    }

    fn int(&self) -> Result<i64, Error> {
        Ok(self.downcast::<Int>().ok_or(Error::Type)?.value)
    }

    fn float(&self) -> Result<f64, Error> {
        match self.downcast::<Float>() {
            Some(float) => Ok(float.value),
            None => self.int().map(|int| int as f64),
        }
    }

    fn pair(&self) -> Result<Gc<Pair>, Error> {
        self.downcast().ok_or(Error::Type)
    }

    fn slot(&self, index: Value) -> Result<(Array<Value>, usize), Error> {
        let (items, index) =
            (self.downcast::<Vector>().ok_or(Error::Type)?.items, index.int()? as usize);
        if index < items.len() { Ok((items, index)) } else { Err(Error::Index) }
    }
}

#[flow]
impl Int {
    #[virtual_method]
    fn weight(&self) -> i64 {
        self.value
    }
}

#[flow]
impl Float {
    #[virtual_method]
    fn weight(&self) -> i64 {
        self.value as i64
    }
}

#[flow]
impl Pair {
    #[virtual_method]
    fn weight(&self) -> i64 {
        1 + self.second.weight()
    }
}

#[flow]
fn int(vm: &Vm, value: i64) -> Value {
    vm.alloc(Int { base: Any { base: Object::NEW }, value }).upcast()
}

#[flow]
fn float(vm: &Vm, value: f64) -> Value {
    vm.alloc(Float { base: Any { base: Object::NEW }, value }).upcast()
}

#[flow]
fn math(vm: &Vm, op: Math, a: Value, b: Value) -> Result<Value, Error> {
    if let (Ok(a), Ok(b)) = (a.int(), b.int()) {
        let result = match op {
            Math::Add => a.checked_add(b),
            Math::Sub => a.checked_sub(b),
            Math::Mul => a.checked_mul(b),
            Math::Div => a.checked_div(b),
            Math::Rem => a.checked_rem(b),
            Math::And => Some(a & b),
        };
        return Ok(int(vm, result.ok_or(Error::Arithmetic)?));
    }
    let (a, b) = (a.float()?, b.float()?);
    let result = match op {
        Math::Add => a + b,
        Math::Sub => a - b,
        Math::Mul => a * b,
        Math::Div => a / b,
        Math::Rem => a % b,
        Math::And => return Err(Error::Type),
    };
    Ok(float(vm, result))
}

#[flow]
fn is_less(a: Value, b: Value) -> Result<bool, Error> {
    Ok(if let (Ok(a), Ok(b)) = (a.int(), b.int()) { a < b } else { a.float()? < b.float()? })
}

#[elidable]
fn digits(mut number: i64) -> i64 {
    let mut count = 0;
    while number != 0 {
        number /= 10;
        count += 1;
    }
    count
}

#[native]
fn bump(vm: &Vm, pair: &Pair) {
    pair.first.set(vm, int(vm, pair.first.get().weight().wrapping_add(1)));
}

#[native]
fn print(io: &Io, value: Value) {
    io.write_str(&format!("{}\n", describe(value, 3)));
}

/// A value as text, down to this depth.
pub fn describe(value: Value, depth: usize) -> String {
    let inner = |value| if depth == 0 { "..".into() } else { describe(value, depth - 1) };
    if let Some(pair) = value.downcast::<Pair>() {
        format!("({} . {})", inner(pair.first.get()), inner(pair.second))
    } else if let Some(vector) = value.downcast::<Vector>() {
        format!(
            "{:?}",
            Vec::from_iter((0..vector.items.len()).map(|at| inner(vector.items.get(at))))
        )
    } else if let Some(float) = value.downcast::<Float>() {
        format!("{:?}", float.value)
    } else {
        value.int().map_or("nil".into(), |int| int.to_string())
    }
}

#[flow]
pub fn nil(vm: &Vm) -> Value {
    vm.alloc(Any { base: Object::NEW })
}

/// Runs the module's first function.
#[flow]
pub fn start(vm: &Vm, module: Gc<Module>) -> Result<Value, Error> {
    let main = module.functions[0];
    run(vm, module, main, 0, Registers::new(vm, main.registers, module.nil))
}

#[portal(green(module, function, pc))]
fn run(
    vm: &Vm,
    module: Gc<Module>,
    function: Gc<Function>,
    mut pc: usize,
    mut r: Registers<Value>,
) -> Result<Value, Error> {
    loop {
        merge_point!();
        let mut next = pc + 1;
        match function.code[pc] {
            Instr::Jump(target) => next = target as usize,
            Instr::JumpIfLess(a, b, target) if is_less(r[a as usize], r[b as usize])? => {
                next = target as usize
            }
            Instr::JumpIfSame(a, b, target) if r[a as usize] == r[b as usize] => {
                next = target as usize
            }
            Instr::Call { result, function, first, count, handler } => {
                let callee = module.functions[function as usize];
                let mut registers = Registers::new(vm, callee.registers, module.nil);
                for at in 0..count as usize {
                    registers[at] = r[first as usize + at];
                }
                r[result as usize] = match run(vm, module, callee, 0, registers) {
                    Ok(value) => value,
                    Err(error) if handler == 0 => return Err(error),
                    Err(error) => {
                        next = handler as usize;
                        int(vm, error.code())
                    }
                };
            }
            Instr::Triangle(to, count) => {
                let mut sum = 0;
                for term in 0..r[count as usize].int()? & 15 {
                    sum += if term & 1 == 0 { term } else { 2 * term };
                }
                r[to as usize] = int(vm, sum);
            }
            Instr::Return(value) => return Ok(r[value as usize]),
            other => step(vm, &module, other, &mut r)?,
        }
        if next <= pc {
            loop_header!();
        }
        pc = next;
    }
}

#[flow]
fn step(vm: &Vm, module: &Module, instr: Instr, r: &mut Registers<Value>) -> Result<(), Error> {
    let (to, value) = match instr {
        Instr::Int(to, value) => (to, int(vm, value)),
        Instr::Float(to, value) => (to, float(vm, value)),
        Instr::Move(to, from) => (to, r[from as usize]),
        Instr::Math(op, to, a, b) => (to, math(vm, op, r[a as usize], r[b as usize])?),
        Instr::Pair(to, a, b) => {
            let (first, second) = (r[a as usize], r[b as usize]);
            (
                to,
                vm.alloc(Pair {
                    base: Any { base: Object::NEW },
                    first: Field::new(first),
                    second,
                })
                .upcast(),
            )
        }
        Instr::First(to, pair) => (to, r[pair as usize].pair()?.first.get()),
        Instr::Second(to, pair) => (to, r[pair as usize].pair()?.second),
        Instr::Vector(to, len, item) => {
            let items = Array::new(vm, r[len as usize].int()? as usize % 1024, r[item as usize]);
            (to, vm.alloc(Vector { base: Any { base: Object::NEW }, items }).upcast())
        }
        Instr::Item(to, vector, index) => {
            let (items, index) = r[vector as usize].slot(r[index as usize])?;
            (to, items.get(index))
        }
        Instr::Global(to) => (to, module.global.get()),
        Instr::Weigh(to, value) => (to, int(vm, r[value as usize].weight())),
        Instr::Digits(to, number, promoted) => {
            let number = r[number as usize].int()?;
            (to, int(vm, digits(if promoted { promote(number) } else { number })))
        }
        _ => return effect(vm, module, instr, r),
    };
    r[to as usize] = value;
    Ok(())
}

#[flow]
fn effect(vm: &Vm, module: &Module, instr: Instr, r: &Registers<Value>) -> Result<(), Error> {
    match instr {
        Instr::SetFirst(pair, value) => r[pair as usize].pair()?.first.set(vm, r[value as usize]),
        Instr::SetItem(vector, index, value) => {
            let (items, index) = r[vector as usize].slot(r[index as usize])?;
            items.set(vm, index, r[value as usize]);
        }
        Instr::SetGlobal(value) => module.global.set(vm, r[value as usize]),
        Instr::Bump(pair) => bump(vm, &*r[pair as usize].pair()?),
        Instr::Print(value) => print(vm, r[value as usize]),
        Instr::Raise(code) => return Err(Error::Raised(r[code as usize].int()?)),
        _ => {}
    }
    Ok(())
}
