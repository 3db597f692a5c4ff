//! The interpreter, from which the JIT is derived.

use crate::bytecode::{Code, Op, Operand, Route, Site};
use crate::errors::{Outcome, Unwind, ambiguous, fault};
use crate::library::cache::CallChain;
use crate::library::list::List;
use crate::lookup::{Start, Target, cached_lookup};
use crate::objects::{ASSIGNABLE, Obj, PARENT, attribute};
use crate::primitives::{Primitive, apply};
use crate::reflection::not_understood;
use crate::space::Space;
use tracewright::prelude::*;

const MAX_DEPTH: usize = 400_000;

/// A variable that blocks share. Having its own type keeps a store to one apart from those to lists.
#[flow]
#[derive(Clone, Copy)]
struct Shared(Value);

/// The part of an activation that its blocks can see.
#[class]
pub struct Env {
    base: Object,
    outer: Option<Gc<Env>>,
    variables: Array<Shared>,
    has_returned: Field<bool>,
}

#[flow]
impl Env {
    #[inline(always)]
    pub fn inside(vm: &Allocator, outer: Option<Gc<Env>>, variables: usize, nil: Value) -> Gc<Env> {
        vm.alloc(Env {
            base: Object::NEW,
            outer,
            variables: Array::new(vm, variables, Shared(nil)),
            has_returned: Field::new(false),
        })
    }
}

#[class]
pub struct Block {
    base: Object,
    pub code: Gc<Code>,
    receiver: Value,
    env: Option<Gc<Env>>,
}

/// What a send needs to know of the activation that makes it.
#[flow]
#[derive(Clone, Copy)]
pub struct Caller {
    pub space: Gc<Space>,
    pub chain: Option<Gc<CallChain>>,
    pub depth: usize,
}

#[portal(green(code, chain, pc))]
fn run(
    vm: &Vm,
    code: Gc<Code>,
    chain: Option<Gc<CallChain>>,
    mut pc: usize,
    mut env: Option<Gc<Env>>,
    depth: usize,
    mut registers: Registers<Value>,
) -> Outcome {
    loop {
        merge_point!();
        let (space, op) = (code.space, code.ops[pc]);
        match op {
            Op::Enter(variables) => env = Some(Env::inside(vm, env, variables, space.nil)),
            Op::Move(to, from) => registers[to] = take(space, &mut registers, from),
            Op::Load(to, from) => {
                registers[to] = outward(env, from.hops).variables.get(from.index).0
            }
            Op::Store(to, from) => outward(env, to.hops).variables.set(
                vm,
                to.index,
                Shared(take(space, &mut registers, from)),
            ),
            Op::Send(_, site) | Op::Tell(site) => {
                match send(vm, Caller { space, chain, depth }, site, &mut registers) {
                    Ok(value) => {
                        if let Op::Send(to, _) = op {
                            registers[to] = value;
                        }
                    }
                    Err(unwind) => return unwound(vm, code, pc, env, unwind),
                }
            }
            Op::Block(to, code) => {
                registers[to] = Value::from_object(vm.alloc(Block {
                    base: Object::NEW,
                    code,
                    receiver: registers[0],
                    env,
                }))
            }
            Op::Object(to, shape, values) => {
                let object = Obj::create(vm, shape, space.nil);
                initialise(vm, space, object, values, &mut registers);
                registers[to] = Value::from_object(object);
            }
            Op::Parent(of, name, kind, parent) => {
                let (object, parent) = (
                    registers[of].downcast::<Obj>().unwrap(),
                    promote(take(space, &mut registers, parent)),
                );
                object
                    .shape
                    .set(vm, object.shape.get().with(vm, attribute(name, kind, Some(parent))));
            }
            Op::Restart(to) => {
                pc = to;
                loop_header!();
                continue;
            }
            Op::Return(value) => {
                leave(vm, code, env);
                return Ok(take(space, &mut registers, value));
            }
            Op::ReturnHome(hops, value) => {
                let home = outward(env, hops);
                if home.has_returned.get() {
                    return unwound(
                        vm,
                        code,
                        pc,
                        env,
                        fault(vm, "Dead return: the method of this block has returned"),
                    );
                }
                return Err(Unwind::towards(vm, Some(home), take(space, &mut registers, value)));
            }
        }
        pc += 1;
    }
}

#[flow]
#[inline(always)]
fn take(space: Gc<Space>, registers: &mut Registers<Value>, operand: Operand) -> Value {
    match operand {
        Operand::Register(index) => registers[index],
        Operand::Temporary(index) => {
            let value = registers[index];
            registers[index] = space.nil;
            value
        }
        Operand::Constant(value) => value,
    }
}

#[flow]
fn initialise(
    vm: &Vm,
    space: Gc<Space>,
    object: Gc<Obj>,
    values: Frozen<Operand>,
    registers: &mut Registers<Value>,
) {
    for index in 0..values.len() {
        object.store(vm, index, take(space, registers, values[index]));
    }
}

#[flow]
#[inline(always)]
fn outward(env: Option<Gc<Env>>, hops: usize) -> Gc<Env> {
    let mut env = env.unwrap();
    for _ in 0..hops {
        env = env.outer.unwrap();
    }
    env
}

#[flow]
#[inline(always)]
fn leave(vm: &Vm, code: Gc<Code>, env: Option<Gc<Env>>) {
    if code.is_home {
        env.unwrap().has_returned.set(vm, true);
    }
}

/// Ends an activation that an error or a return has reached.
#[flow]
fn unwound(
    vm: &Vm,
    code: Gc<Code>,
    pc: usize,
    env: Option<Gc<Env>>,
    unwind: Gc<Unwind>,
) -> Outcome {
    leave(vm, code, env);
    match unwind.home {
        None => Err(unwind.through(vm, code, pc)),
        home if code.is_home && home == env => Ok(unwind.value),
        _ => Err(unwind),
    }
}

#[flow]
#[inline(always)]
fn argument(
    space: Gc<Space>,
    site: Gc<Site>,
    registers: &mut Registers<Value>,
    index: usize,
) -> Value {
    if index < site.arguments.len() {
        take(space, registers, site.arguments[index])
    } else {
        space.nil
    }
}

#[flow]
#[inline(always)]
fn target(
    vm: &Vm,
    space: Gc<Space>,
    site: Gc<Site>,
    receiver: Value,
    registers: &mut Registers<Value>,
) -> Target {
    let (object, start) = match site.route {
        Route::Local(code) => return Target::Call(None, code),
        Route::Receiver => (receiver, Start::Own),
        Route::Resend(holder, parent) => {
            (take(space, registers, holder), parent.map_or(Start::Parents, Start::Parent))
        }
    };
    cached_lookup(vm, space, site, object, start)
}

#[flow]
#[inline(always)]
fn send(vm: &Vm, caller: Caller, site: Gc<Site>, registers: &mut Registers<Value>) -> Outcome {
    let space = caller.space;
    let receiver = take(space, registers, site.receiver);
    let holding =
        |holder: Option<Gc<Obj>>| holder.unwrap_or_else(|| receiver.downcast::<Obj>().unwrap());
    let (code, own, holder, env) = match target(vm, space, site, receiver, registers) {
        Target::Load(holder, index) => return Ok(holding(holder).load(index)),
        Target::Store(holder, index) => {
            holding(holder).store(vm, index, argument(space, site, registers, 0));
            return Ok(receiver);
        }
        Target::Parent(parent) => return Ok(parent),
        Target::AssignParent(holder, name) => {
            holding(holder).define(
                vm,
                space,
                name,
                PARENT | ASSIGNABLE,
                argument(space, site, registers, 0),
            );
            return Ok(receiver);
        }
        Target::Call(holder, code) => (code, receiver, holder, None),
        Target::Primitive(primitive) => {
            match (primitive == Primitive::Invoke).then(|| receiver.downcast::<Block>()) {
                Some(Some(block)) => (promote(block.code), block.receiver, None, block.env),
                _ => {
                    let (first, second) =
                        (argument(space, site, registers, 0), argument(space, site, registers, 1));
                    return apply(vm, caller, site.selector, primitive, receiver, first, second);
                }
            }
        }
        Target::Missing => {
            return not_understood(
                vm,
                caller,
                site.selector,
                receiver,
                all_arguments(vm, space, site, registers),
            );
        }
        Target::Ambiguous => return Err(ambiguous(vm, space, site.selector, receiver)),
    };
    if code.checks_depth && caller.depth >= MAX_DEPTH {
        return Err(fault(vm, "Stack overflow: more than 400,000 activations"));
    }
    let mut callee = Registers::new(vm, code.registers, space.nil);
    callee[0] = own;
    pass_arguments(space, site, registers, code.parameters, &mut callee);
    if code.resends {
        callee[code.parameters + 1] = holder.map_or(own, Value::from_object);
    }
    let chain = code.is_shared.then(|| site.chain.after(vm, caller.chain));
    run(vm, code, chain, 0, env, caller.depth + 1, callee)
}

#[flow]
#[inline(always)]
fn pass_arguments(
    space: Gc<Space>,
    site: Gc<Site>,
    registers: &mut Registers<Value>,
    parameters: usize,
    callee: &mut Registers<Value>,
) {
    for index in 0..site.arguments.len() {
        let value = take(space, registers, site.arguments[index]);
        if index < parameters {
            callee[index + 1] = value;
        }
    }
}

#[flow]
fn all_arguments(
    vm: &Vm,
    space: Gc<Space>,
    site: Gc<Site>,
    registers: &mut Registers<Value>,
) -> Gc<List<Value>> {
    let values = List::empty(vm, space.nil);
    for index in 0..site.arguments.len() {
        values.append(vm, take(space, registers, site.arguments[index]));
    }
    values
}

/// Makes a send from registers that hold `values`.
#[flow]
pub fn send_values(vm: &Vm, caller: Caller, site: Gc<Site>, values: Frozen<Value>) -> Outcome {
    let mut registers = Registers::new(vm, values.len(), caller.space.nil);
    for index in 0..values.len() {
        registers[index] = values[index];
    }
    send(vm, caller, site, &mut registers)
}
