//! Turns a syntax tree into bytecode.

use crate::bytecode::{Captured, Code, Op, Operand, Route, Site};
use crate::library::integer;
use crate::library::shape::Shape;
use crate::library::string::Str;
use crate::objects::{ASSIGNABLE, METHOD, PARENT, attribute};
use crate::script::Source;
use crate::space::{Space, Symbol};
use crate::syntax::{Body, Expr, ExprKind, HOLDER, Receiver, Slot, SlotKind, SyntaxError};
use std::collections::HashMap;
use tracewright::prelude::*;

const RESTART: &str = "_Restart";
const SELF: Operand = Operand::Register(0);

type Compiled<T> = Result<T, SyntaxError>;

#[derive(Clone, Copy)]
enum Place {
    Register(usize),
    Captured(Captured),
    Method(Gc<Code>),
}

/// A body that is being compiled.
#[derive(Default)]
struct Scope<'t> {
    /// With whether each can be assigned.
    variables: HashMap<&'t str, (Place, bool)>,
    /// The captured locals. Blocks see these even before they are initialised.
    promised: HashMap<&'t str, (Place, bool)>,
    has_env: bool,
    ops: Vec<Op>,
    offsets: Vec<usize>,
    /// The registers from here on are free.
    top: usize,
    registers: usize,
    restart: usize,
    cascaded: usize,
}

/// Nothing is collected while it works, since it reaches no safepoint.
struct Compiler<'t> {
    vm: &'t Allocator,
    space: Gc<Space>,
    source: Gc<Source>,
    name: &'t str,
    is_shared: bool,
    scope: Scope<'t>,
    /// The bodies around this one, starting with its method.
    outer: Vec<Scope<'t>>,
}

pub fn compile<'t>(
    vm: &'t Allocator,
    space: Gc<Space>,
    source: Gc<Source>,
    name: &'t str,
    body: &'t Body<'t>,
) -> Compiled<Gc<Code>> {
    let invokes =
        |slot: &Slot| slot.kind == SlotKind::Parameter && body.uses.invoked.contains(&slot.name);
    let is_shared = source.is_prelude || body.slots.iter().any(invokes);
    Compiler { vm, space, source, name, is_shared, scope: Scope::default(), outer: Vec::new() }
        .body(body)
}

/// The primitive that a method passes its receiver and its arguments to, if that is all it does.
fn forwarded<'t>(body: &'t Body<'t>) -> Option<&'t str> {
    let [Expr { kind: ExprKind::Send(Receiver::Implicit, selector, arguments), .. }] =
        &body.statements[..]
    else {
        return None;
    };
    let is_passed = |(slot, argument): (&Slot, &Expr)| {
        slot.kind == SlotKind::Parameter
            && matches!(&argument.kind, ExprKind::Send(Receiver::Implicit, name, _) if *name == slot.name)
    };
    (body.slots.len() == arguments.len() && body.slots.iter().zip(arguments).all(is_passed))
        .then_some(selector)
}

fn refuse<T>(slot: &Slot, message: &str) -> Compiled<T> {
    Err(SyntaxError { message: message.into(), at: slot.at, is_incomplete: false })
}

fn cannot_assign(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Send(Receiver::Implicit, _, arguments) => arguments.is_empty(),
        ExprKind::Send(..) | ExprKind::Cascade(..) | ExprKind::Object(_) => false,
        _ => true,
    }
}

impl<'t> Compiler<'t> {
    fn emit(&mut self, at: usize, op: Op) {
        self.scope.ops.push(op);
        self.scope.offsets.push(at);
    }

    fn register(&mut self) -> usize {
        self.scope.top += 1;
        self.scope.registers = self.scope.registers.max(self.scope.top);
        self.scope.top - 1
    }

    /// Emits an op whose result goes to a new temporary.
    fn produce(&mut self, at: usize, op: impl FnOnce(usize) -> Op) -> Operand {
        let register = self.register();
        self.emit(at, op(register));
        Operand::Temporary(register)
    }

    fn symbol(&self, name: &str) -> Gc<Symbol> {
        self.space.symbol(self.vm, name)
    }

    fn nil(&self) -> Operand {
        Operand::Constant(self.space.nil)
    }

    fn body(&mut self, body: &'t Body<'t>) -> Compiled<Gc<Code>> {
        let (vm, is_method, at) = (self.vm, self.outer.is_empty(), body.range.start);
        let (parameters, locals): (Vec<_>, Vec<_>) =
            body.slots.iter().partition(|slot| slot.kind == SlotKind::Parameter);
        let (resends, is_home) = (
            is_method && body.uses.names.contains(HOLDER),
            is_method && body.uses.returns_from_block,
        );
        let given: Vec<&str> =
            parameters.iter().map(|slot| &*slot.name).chain(resends.then_some(HOLDER)).collect();
        let names = given.iter().copied().chain(locals.iter().map(|slot| &*slot.name));
        let captured: HashMap<&str, usize> =
            names.filter(|name| body.uses.names_in_blocks.contains(name)).zip(0..).collect();
        let in_env = |name: &str| {
            captured.get(name).map(|&index| Place::Captured(Captured { hops: 0, index }))
        };
        self.scope.has_env = is_home || !captured.is_empty();
        if self.scope.has_env {
            self.emit(at, Op::Enter(captured.len()));
        }
        self.register();
        for &name in &given {
            let register = self.register();
            if let Some(place) = in_env(name) {
                self.assign(at, place, Operand::Temporary(register));
            }
            self.scope
                .variables
                .insert(name, (in_env(name).unwrap_or(Place::Register(register)), true));
        }
        let stored = locals.iter().filter(|slot| slot.kind != SlotKind::Method);
        self.scope.promised = stored
            .filter_map(|slot| {
                Some((&*slot.name, (in_env(&slot.name)?, slot.kind == SlotKind::Data)))
            })
            .collect();
        for slot in locals {
            let place = match (slot.kind, &slot.value) {
                (SlotKind::Parent | SlotKind::AssignableParent, _) => {
                    return refuse(slot, "a method or a block can't have a parent");
                }
                (SlotKind::Method, Some(Expr { kind: ExprKind::Method(method), .. }))
                    if method.uses.names.contains(HOLDER) =>
                {
                    return refuse(
                        slot,
                        "a method that is a local can't resend, since no object holds it",
                    );
                }
                (SlotKind::Method, Some(Expr { kind: ExprKind::Method(method), .. })) => {
                    Place::Method(self.method(&slot.name, method)?)
                }
                _ => in_env(&slot.name).unwrap_or_else(|| Place::Register(self.register())),
            };
            if let Some(value) = slot.value.as_ref().filter(|_| slot.kind != SlotKind::Method) {
                self.compute_into(place, value)?;
            }
            self.scope.variables.insert(&slot.name, (place, slot.kind == SlotKind::Data));
        }
        self.scope.restart = self.scope.ops.len();
        let result = self.sequence(&body.statements)?;
        self.emit(body.range.end, Op::Return(result));
        let name = if is_method { self.name.into() } else { format!("a block in {}", self.name) };
        Ok(vm.alloc(Code {
            base: Object::NEW,
            space: self.space,
            ops: Frozen::from_slice(vm, &self.scope.ops),
            registers: self.scope.registers,
            parameters: parameters.len(),
            resends,
            is_home,
            is_shared: self.is_shared,
            checks_depth: !(is_method && self.source.is_prelude),
            primitive: forwarded(body)
                .map(|selector| self.symbol(selector))
                .filter(|symbol| symbol.is_primitive()),
            name: Str::from_text(vm, &name),
            source: self.source,
            start: at,
            end: body.range.end,
            offsets: Frozen::from_slice(vm, &self.scope.offsets),
        }))
    }

    fn method(&self, name: &str, body: &'t Body<'t>) -> Compiled<Gc<Code>> {
        compile(self.vm, self.space, self.source, &format!("`{name}`"), body)
    }

    /// The value of the last of `exprs`.
    fn sequence(&mut self, exprs: &'t [Expr<'t>]) -> Compiled<Operand> {
        let Some((last, before)) = exprs.split_last() else { return Ok(self.nil()) };
        let top = self.scope.top;
        for expr in before {
            if let Operand::Temporary(register) = self.expr(expr)? {
                match self.scope.ops.last_mut() {
                    Some(op @ &mut Op::Send(to, site)) if to == register => *op = Op::Tell(site),
                    _ => self.emit(expr.at, Op::Move(register, self.nil())),
                }
            }
            self.scope.top = top;
        }
        self.expr(last)
    }

    fn find(&self, name: &str) -> Option<(Place, bool)> {
        let mut hops = 0;
        for (distance, scope) in
            std::iter::once(&self.scope).chain(self.outer.iter().rev()).enumerate()
        {
            match scope.variables.get(name).or(scope.promised.get(name).filter(|_| distance > 0)) {
                Some(&(Place::Captured(captured), assignable)) => {
                    return Some((Place::Captured(Captured { hops, ..captured }), assignable));
                }
                Some(&found) => return Some(found),
                None => hops += usize::from(scope.has_env),
            }
        }
        None
    }

    fn read(&mut self, at: usize, place: Place) -> Operand {
        match place {
            Place::Register(register) => Operand::Register(register),
            Place::Captured(captured) => self.produce(at, |to| Op::Load(to, captured)),
            Place::Method(code) => Operand::Constant(Value::from_object(code)),
        }
    }

    fn assign(&mut self, at: usize, place: Place, value: Operand) {
        match place {
            Place::Register(register) => self.emit(at, Op::Move(register, value)),
            Place::Captured(captured) => self.emit(at, Op::Store(captured, value)),
            Place::Method(_) => unreachable!("a method slot is not assignable"),
        }
    }

    fn compute_into(&mut self, place: Place, expr: &'t Expr<'t>) -> Compiled<()> {
        let top = self.scope.top;
        let value = self.expr(expr)?;
        self.assign(expr.at, place, value);
        self.scope.top = top;
        Ok(())
    }

    /// Evaluates `exprs` in order. A variable is copied if a later one might assign it.
    fn operands(&mut self, exprs: &[&'t Expr<'t>]) -> Compiled<Vec<Operand>> {
        let last_effect = exprs.iter().rposition(|expr| !cannot_assign(expr)).unwrap_or(0);
        let operand = |(index, expr): (usize, &&'t Expr<'t>)| {
            Ok(match self.expr(expr)? {
                variable @ Operand::Register(1..) if index < last_effect => {
                    self.produce(expr.at, |to| Op::Move(to, variable))
                }
                operand => operand,
            })
        };
        exprs.iter().enumerate().map(operand).collect()
    }

    fn expr(&mut self, expr: &'t Expr<'t>) -> Compiled<Operand> {
        let (vm, at) = (self.vm, expr.at);
        Ok(match &expr.kind {
            ExprKind::Integer { digits, radix } => Operand::Constant(
                integer::parse(vm, digits, *radix).expect("the parser checks digits"),
            ),
            ExprKind::Float(float) => Operand::Constant(Value::from_float(*float)),
            ExprKind::Text(text) => Operand::Constant(Value::from_object(Str::from_text(vm, text))),
            ExprKind::Reserved("self") => SELF,
            ExprKind::Reserved("nil") => self.nil(),
            ExprKind::Reserved(name) => Operand::Constant(self.space.boolean(*name == "true")),
            ExprKind::Send(receiver, selector, arguments) => {
                self.send(at, receiver, selector, arguments)?
            }
            ExprKind::Cascade(receiver, sends) => {
                let register = self.register();
                self.compute_into(Place::Register(register), receiver)?;
                let outer = std::mem::replace(&mut self.scope.cascaded, register);
                let result = self.sequence(sends)?;
                self.scope.cascaded = outer;
                self.emit(at, Op::Move(register, result));
                Operand::Temporary(register)
            }
            ExprKind::Cascaded => Operand::Register(self.scope.cascaded),
            ExprKind::Object(slots) => self.object(at, slots)?,
            ExprKind::Method(body) => Operand::Constant(Value::from_object(compile(
                vm,
                self.space,
                self.source,
                "a method",
                body,
            )?)),
            ExprKind::Block(body) => {
                self.outer.push(std::mem::take(&mut self.scope));
                let code = self.body(body)?;
                self.scope = self.outer.pop().unwrap_or_default();
                self.produce(at, |to| Op::Block(to, code))
            }
            ExprKind::Return(value) => {
                let value = self.expr(value)?;
                let hops = self
                    .outer
                    .iter()
                    .skip(1)
                    .chain([&self.scope])
                    .filter(|scope| scope.has_env)
                    .count();
                self.emit(
                    at,
                    if self.outer.is_empty() {
                        Op::Return(value)
                    } else {
                        Op::ReturnHome(hops, value)
                    },
                );
                self.nil()
            }
        })
    }

    fn send(
        &mut self,
        at: usize,
        receiver: &'t Receiver<'t>,
        selector: &str,
        arguments: &'t [Expr<'t>],
    ) -> Compiled<Operand> {
        let (top, mut exprs, mut route) = (self.scope.top, Vec::new(), Route::Receiver);
        match receiver {
            Receiver::Explicit(receiver) => exprs.push(&**receiver),
            Receiver::Implicit if selector == RESTART => {
                self.emit(at, Op::Restart(self.scope.restart));
                return Ok(self.nil());
            }
            Receiver::Implicit => match (
                self.find(selector),
                selector.strip_suffix(':').and_then(|name| self.find(name)),
            ) {
                (Some((Place::Method(code), _)), _) => route = Route::Local(code),
                (Some((place, _)), _) => return Ok(self.read(at, place)),
                (_, Some((place, true))) => {
                    return self.compute_into(place, &arguments[0]).map(|()| SELF);
                }
                _ => {}
            },
            Receiver::Resend(parent) => {
                let holder = self.find(HOLDER).map_or(SELF, |(place, _)| self.read(at, place));
                route = Route::Resend(holder, parent.map(|name| self.symbol(name)));
            }
        }
        exprs.extend(arguments);
        let operands = self.operands(&exprs)?;
        let (receiver, arguments) = operands.split_at(operands.len() - arguments.len());
        let site = Site::new(
            self.vm,
            self.symbol(selector),
            route,
            receiver.first().copied().unwrap_or(SELF),
            arguments,
        );
        self.scope.top = top;
        Ok(self.produce(at, |to| Op::Send(to, site)))
    }

    fn object(&mut self, at: usize, slots: &'t [Slot<'t>]) -> Compiled<Operand> {
        // No other literal has its methods, and a shared shape would keep them alive.
        let has_methods = slots.iter().any(|slot| slot.kind == SlotKind::Method);
        let mut shape = if has_methods { Shape::empty(self.vm) } else { self.space.empty };
        let (result, mut values, mut parents) = (self.register(), Vec::new(), Vec::new());
        let initialisers = slots
            .iter()
            .filter(|slot| slot.kind != SlotKind::Method)
            .filter_map(|slot| slot.value.as_ref());
        let mut computed = self.operands(&initialisers.collect::<Vec<_>>())?.into_iter();
        for slot in slots {
            let name = self.symbol(&slot.name);
            if let (SlotKind::Method, Some(Expr { kind: ExprKind::Method(body), .. })) =
                (slot.kind, &slot.value)
            {
                shape = shape.with(
                    self.vm,
                    attribute(
                        name,
                        METHOD,
                        Some(Value::from_object(self.method(&slot.name, body)?)),
                    ),
                );
                continue;
            }
            let value = slot.value.as_ref().and_then(|_| computed.next()).unwrap_or(self.nil());
            let kind = if matches!(slot.kind, SlotKind::Data | SlotKind::AssignableParent) {
                ASSIGNABLE
            } else {
                0
            };
            if matches!(slot.kind, SlotKind::Parent | SlotKind::AssignableParent) {
                parents.push(Op::Parent(result, name, kind | PARENT, value));
            } else {
                shape = shape.with(self.vm, attribute(name, kind, None));
                values.push(value);
            }
        }
        self.emit(at, Op::Object(result, shape, Frozen::from_slice(self.vm, &values)));
        parents.into_iter().for_each(|op| self.emit(at, op));
        self.scope.top = result + 1;
        Ok(Operand::Temporary(result))
    }
}
