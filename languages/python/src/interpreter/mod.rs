//! The interpreter, from which the JIT is derived.

pub mod attributes;
pub mod calls;
pub mod errors;
pub mod generators;
pub mod intrinsics;
pub mod items;
pub mod iteration;
pub mod operators;
pub mod stages;

use crate::bytecode::{
    Code, Comparison, NO_HANDLER, Op, Operand, Operands, Operator, Pair, Register, Target,
};
use crate::objects::dict::Global;
use crate::objects::instance::Traceback;
use crate::objects::set::Set;
use crate::prelude::*;
use attributes::{load_attribute, load_method, store_attribute};
use calls::{call_operands, call_plainly};
use generators::Generator;
use iteration::Turn;
use operators::{arithmetic, compare, negate, test, truth};

/// What an op leads to.
#[flow]
enum Next {
    Op,
    Jump(Target),
    Return(Value),
    Reraise(Raised),
}

#[portal(green(code, pc))]
pub fn run(
    vm: &Vm,
    code: Gc<Code>,
    mut pc: usize,
    depth: u32,
    mut registers: Registers<Value>,
) -> Outcome {
    loop {
        merge_point!();
        registers.discard(code.space.unbound, || code.dead_registers(pc));
        let cx = Cx { code, depths: depth as u64 };
        let raised = match step(vm, cx, pc, &mut registers) {
            Ok(Next::Op) => {
                pc += 1;
                continue;
            }
            Ok(Next::Jump(target)) if target as usize > pc => {
                pc = target as usize;
                continue;
            }
            Ok(Next::Jump(target)) if !vm.is_interrupted() => {
                pc = target as usize;
                loop_header!();
                continue;
            }
            Ok(Next::Jump(_)) => passing(vm, code, pc, errors::interruption(vm, cx)),
            Ok(Next::Return(value)) => {
                registers.release(vm);
                return Ok(value);
            }
            Ok(Next::Reraise(raised)) => raised,
            Err(raised) => passing(vm, code, pc, raised),
        };
        let note = code.notes[pc];
        if note.handler == NO_HANDLER {
            registers.release(vm);
            return Err(raised);
        }
        registers[note.caught as usize] = Value::from_object(raised);
        pc = note.handler as usize;
    }
}

/// Adds a line to the traceback of an exception.
#[flow]
#[cold]
fn passing(vm: &Vm, code: Gc<Code>, pc: usize, raised: Raised) -> Raised {
    let traceback = vm.alloc(Traceback {
        base: Obj { base: Object::NEW, shape: code.space.shapes.traceback },
        code,
        pc,
        inner: Field::new(raised.traceback.get()),
    });
    raised.traceback.set(vm, Some(traceback));
    raised
}

#[flow]
#[inline(always)]
fn read(registers: &Registers<Value>, register: Register, constant: Value) -> Value {
    if (register as usize) < registers.len() { registers[register as usize] } else { constant }
}

#[flow]
#[inline(always)]
pub fn operand(registers: &Registers<Value>, operand: Operand) -> Value {
    read(registers, operand.register, operand.constant)
}

#[flow]
#[inline(always)]
fn both(registers: &Registers<Value>, pair: Pair) -> (Value, Value) {
    (read(registers, pair.left, pair.constant), read(registers, pair.right, pair.constant))
}

#[flow]
#[inline(always)]
fn jump_if(is_taken: bool, target: Target) -> Result<Next, Raised> {
    Ok(if is_taken { Next::Jump(target) } else { Next::Op })
}

#[flow]
#[inline(always)]
fn load_global(vm: &Vm, cx: Cx, global: Gc<Global>) -> Outcome {
    match global.read().or_else(|| global.behind()?.read()) {
        Some(value) => Ok(value),
        None => errors::missing_global(vm, cx, global.key),
    }
}

#[flow]
#[inline(always)]
fn step(vm: &Vm, cx: Cx, pc: usize, r: &mut Registers<Value>) -> Result<Next, Raised> {
    let code = cx.code;
    let (to, value) = match code.ops[pc] {
        Op::LoadAttr(to, object, name, cache) => {
            (to, load_attribute(vm, cx, r[object as usize], name, cache)?)
        }
        Op::Add(in_place, to, pair) => {
            (to, arithmetic(vm, cx, Operator::Add, in_place, both(r, pair))?)
        }
        Op::Return(value) => return Ok(Next::Return(operand(r, value))),
        Op::GetItem(to, pair) => (to, items::get_item(vm, cx, both(r, pair))?),
        Op::Multiply(in_place, to, pair) => {
            (to, arithmetic(vm, cx, Operator::Multiply, in_place, both(r, pair))?)
        }
        Op::ForNext(to, iterator, body) => {
            return Ok(match iteration::next_turn(vm, cx, r[iterator as usize])? {
                Turn::Item(item) => {
                    r[to as usize] = item;
                    Next::Jump(body)
                }
                Turn::Again => Next::Jump(pc as Target),
                Turn::End => Next::Op,
            });
        }
        Op::JumpTrue(when, target, value) => {
            return jump_if(truth(vm, cx, r[value as usize])? == when, target);
        }
        Op::Move(to, from) => (to, r[from as usize]),
        Op::LoadGlobal(to, global) => (to, load_global(vm, cx, global)?),
        Op::CallMethod(to, object, site, arguments) => {
            let (callee, receiver) =
                load_method(vm, cx, r[object as usize], site.name, site.cache)?;
            (to, call_plainly(vm, cx, callee, receiver, arguments, r)?)
        }
        Op::Unpack(from, targets) => {
            let source = r[from as usize];
            match source.downcast::<List>() {
                Some(list) if list.used.get() == targets.len() => {
                    unpack_list(list.storage.get(), targets, r)
                }
                _ => unpack(iteration::unpacked(vm, cx, source, targets.len())?, targets, r),
            }
            return Ok(Next::Op);
        }
        Op::Subtract(in_place, to, pair) => {
            (to, arithmetic(vm, cx, Operator::Subtract, in_place, both(r, pair))?)
        }
        Op::Call(to, callee, arguments) => {
            (to, call_plainly(vm, cx, r[callee as usize], None, arguments, r)?)
        }
        Op::StoreAttr(object, from, name, cache) => {
            store_attribute(vm, cx, r[object as usize], name, cache, r[from as usize])?;
            return Ok(Next::Op);
        }
        Op::LoadCell(to, cell, name) => {
            let value = r[cell as usize].downcast::<Cell>().unwrap().value.get();
            if code.space.unbound == value {
                return Err(errors::unbound_variable(vm, cx, cell, name));
            }
            (to, value)
        }
        Op::SetItem(container, pair) => {
            items::set_item(vm, cx, r[container as usize], both(r, pair))?;
            return Ok(Next::Op);
        }
        Op::CallGlobal(to, global, arguments) => {
            (to, call_plainly(vm, cx, load_global(vm, cx, global)?, None, arguments, r)?)
        }
        Op::CallHelper(to, helper, arguments) => {
            (to, call_plainly(vm, cx, Value::from_object(helper), None, arguments, r)?)
        }
        Op::Jump(target) => return Ok(Next::Jump(target)),
        Op::Remainder(in_place, to, pair) => {
            (to, arithmetic(vm, cx, Operator::Remainder, in_place, both(r, pair))?)
        }
        Op::JumpEqual(when, target, pair) => {
            return jump_if(test(vm, cx, Comparison::Equal, both(r, pair))? == when, target);
        }
        Op::Constant(to, value) => (to, value),
        Op::JumpLessOrEqual(when, target, pair) => {
            return jump_if(test(vm, cx, Comparison::LessOrEqual, both(r, pair))? == when, target);
        }
        Op::LoadMethod(to, object, name, cache) => {
            let (callee, receiver) = load_method(vm, cx, r[object as usize], name, cache)?;
            r[to as usize + 1] = receiver.unwrap_or(code.space.unbound);
            (to, callee)
        }
        Op::CallLoaded(to, callee, arguments) => (
            to,
            call_plainly(
                vm,
                cx,
                r[callee as usize],
                loaded_receiver(code, callee, r),
                arguments,
                r,
            )?,
        ),
        Op::JumpLess(when, target, pair) => {
            return jump_if(test(vm, cx, Comparison::Less, both(r, pair))? == when, target);
        }
        Op::JumpNotEqual(when, target, pair) => {
            return jump_if(test(vm, cx, Comparison::NotEqual, both(r, pair))? == when, target);
        }
        Op::JumpGreater(when, target, pair) => {
            return jump_if(test(vm, cx, Comparison::Greater, both(r, pair))? == when, target);
        }
        Op::JumpGreaterOrEqual(when, target, pair) => {
            return jump_if(
                test(vm, cx, Comparison::GreaterOrEqual, both(r, pair))? == when,
                target,
            );
        }
        Op::JumpNone(when, target, value) => {
            return jump_if((code.space.none == r[value as usize]) == when, target);
        }
        Op::JumpIs(when, target, pair) => {
            let (left, right) = both(r, pair);
            return jump_if((left == right) == when, target);
        }
        Op::JumpIn(when, target, pair) => {
            let (item, container) = both(r, pair);
            return jump_if(items::contains(vm, cx, container, item)? == when, target);
        }
        Op::CallKeywords(is_loaded, to, callee, keywords, arguments) => {
            let receiver = if is_loaded { loaded_receiver(code, callee, r) } else { None };
            (to, call_operands(vm, cx, r[callee as usize], receiver, arguments, Some(keywords), r)?)
        }
        Op::Divide(in_place, to, pair) => {
            (to, arithmetic(vm, cx, Operator::Divide, in_place, both(r, pair))?)
        }
        Op::FloorDivide(in_place, to, pair) => {
            (to, arithmetic(vm, cx, Operator::FloorDivide, in_place, both(r, pair))?)
        }
        Op::And(in_place, to, pair) => {
            (to, arithmetic(vm, cx, Operator::And, in_place, both(r, pair))?)
        }
        Op::Arithmetic(in_place, to, operator, pair) => {
            (to, arithmetic(vm, cx, operator, in_place, both(r, pair))?)
        }
        Op::Negate(to, value) => (to, negate(vm, cx, r[value as usize])?),
        Op::Compare(comparison, to, pair) => (to, compare(vm, cx, comparison, both(r, pair))?),
        Op::ForPair(first, second, iterator, body) => {
            let Some(pair) = iteration::next_pair(vm, cx, r[iterator as usize])? else {
                return Ok(Next::Op);
            };
            r[first as usize] = pair.0;
            r[second as usize] = pair.1;
            return Ok(Next::Jump(body));
        }
        Op::Iterate(to, iterable) => (to, iteration::iterate(vm, cx, r[iterable as usize])?),
        Op::Tuple(to, items) => {
            (to, code.space.tuple_of(vm, gather(vm, code, items, 0, items.len(), r)))
        }
        Op::List(to, items) => {
            let items =
                Array::from_fn(vm, items.len(), code.space.none, |index| operand(r, items[index]));
            (to, Value::from_object(code.space.list_of(vm, items)))
        }
        Op::Append(list, item) => {
            r[list as usize].downcast::<List>().unwrap().append(vm, r[item as usize]);
            return Ok(Next::Op);
        }
        Op::AddToSet(set, item) => {
            r[set as usize].downcast::<Set>().unwrap().add_member(vm, cx, r[item as usize])?;
            return Ok(Next::Op);
        }
        Op::Awaitable(to, value) => (to, generators::awaitable(vm, cx, r[value as usize])?),
        Op::AddTerm(to, item) => {
            let (total, lost) =
                operators::add_term(vm, cx, r[to as usize], r[to as usize + 1], r[item as usize])?;
            r[to as usize + 1] = lost;
            (to, total)
        }
        Op::EndSum(to) => (to, operators::corrected(r[to as usize], r[to as usize + 1])),
        Op::StoreGlobal(from, global) => {
            if !global.update(vm, r[from as usize]) {
                errors::bind_global(vm, cx, global.key, r[from as usize])?;
            }
            return Ok(Next::Op);
        }
        Op::StoreCell(cell, from) => {
            r[cell as usize].downcast::<Cell>().unwrap().value.set(vm, r[from as usize]);
            return Ok(Next::Op);
        }
        Op::MakeCell(to) => {
            let (shape, value) = (code.space.shapes.cell, r[to as usize]);
            (
                to,
                Value::from_object(vm.alloc(Cell {
                    base: Obj { base: Object::NEW, shape },
                    value: Field::new(value),
                })),
            )
        }
        Op::CheckBound(variable, name) => {
            if code.space.unbound == r[variable as usize] {
                return Err(errors::unbound_variable(vm, cx, variable, name));
            }
            return Ok(Next::Op);
        }
        Op::Function(to, body, parts) => (to, make_function(vm, body, parts, r)),
        Op::Yield(target, value) => {
            generator(code, r).suspend(vm, code, target as usize, pc, r);
            return Ok(Next::Return(r[value as usize]));
        }
        Op::Delegate(target, iterator) => {
            match generator(code, r).delegate_to(vm, cx, r[iterator as usize])? {
                generators::Step::Yielded(value) => {
                    generator(code, r).suspend(vm, code, target as usize, pc, r);
                    return Ok(Next::Return(value));
                }
                generators::Step::Returned(value) => {
                    r[code.frame.generator + 1] = value;
                    return Ok(Next::Jump(target));
                }
            }
        }
        Op::Rethrow => return Err(r[code.frame.generator + 1].downcast::<Exception>().unwrap()),
        Op::Reraise(raised) => {
            return Ok(Next::Reraise(r[raised as usize].downcast::<Exception>().unwrap()));
        }
        Op::EnterHandler(saved, raised) => {
            let outer = code.space.handling.get();
            code.space.handling.set(vm, r[raised as usize]);
            (saved, outer)
        }
        Op::LeaveHandler(saved) => {
            code.space.handling.set(vm, r[saved as usize]);
            return Ok(Next::Op);
        }
        Op::SuspendHandler(saved) => {
            generator(code, r).handling.set(vm, code.space.handling.get().downcast::<Exception>());
            code.space.handling.set(vm, r[saved as usize]);
            return Ok(Next::Op);
        }
        Op::ResumeHandler(saved) => {
            let (outer, own) = (code.space.handling.get(), generator(code, r).handling.get());
            code.space.handling.set(vm, own.map_or(outer, Value::from_object));
            generator(code, r).handling.set(vm, None);
            (saved, outer)
        }
    };
    r[to as usize] = value;
    Ok(Next::Op)
}

#[flow]
#[inline(always)]
fn generator(code: Gc<Code>, registers: &Registers<Value>) -> Gc<Generator> {
    registers[code.frame.generator].downcast::<Generator>().unwrap()
}

#[flow]
#[inline(always)]
fn loaded_receiver(
    code: Gc<Code>,
    callee: Register,
    registers: &Registers<Value>,
) -> Option<Value> {
    let receiver = registers[callee as usize + 1];
    (code.space.unbound != receiver).then_some(receiver)
}

#[flow]
#[inline(always)]
fn unpack(items: Frozen<Value>, targets: Frozen<Register>, registers: &mut Registers<Value>) {
    for index in 0..targets.len() {
        registers[targets[index] as usize] = items[index];
    }
}

#[flow]
#[inline(always)]
fn unpack_list(items: Array<Value>, targets: Frozen<Register>, registers: &mut Registers<Value>) {
    for index in 0..targets.len() {
        registers[targets[index] as usize] = items.get(index);
    }
}

/// The values of `len` operands from `start` on.
#[flow]
#[inline(always)]
fn gather(
    vm: &Vm,
    code: Gc<Code>,
    operands: Operands,
    start: usize,
    len: usize,
    registers: &Registers<Value>,
) -> Frozen<Value> {
    if len == 0 {
        return code.space.nothing;
    }
    Frozen::from_fn(vm, len, code.space.none, |index| operand(registers, operands[start + index]))
}

#[flow]
#[inline(always)]
fn make_function(vm: &Vm, code: Gc<Code>, parts: Operands, registers: &Registers<Value>) -> Value {
    let free = code.frame.free;
    let closure = gather(vm, code, parts, 1, free, registers);
    let defaults = gather(vm, code, parts, 1 + free, parts.len() - 1 - free, registers);
    Value::from_object(vm.alloc(Function {
        base: Obj { base: Object::NEW, shape: code.space.shapes.function },
        code,
        closure,
        defaults: Field::new(defaults),
        annotate: Field::new(operand(registers, parts[0])),
        assigned: Field::new(None),
    }))
}
