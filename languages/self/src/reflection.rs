//! Sends that the VM itself makes.

use crate::bytecode::{Operand, Route, Site};
use crate::errors::{Outcome, describe, raise};
use crate::interpreter::{Caller, send_constants};
use crate::library::list::List;
use crate::lookup::{Start, Target, lookup};
use crate::objects::ListObj;
use crate::space::Symbol;
use tracewright::prelude::*;

impl Caller {
    pub fn perform(
        self,
        vm: &Vm,
        route: Route,
        receiver: Value,
        selector: &str,
        arguments: &[Value],
    ) -> Outcome {
        let arguments: Vec<_> = arguments.iter().copied().map(Operand::Constant).collect();
        let site = Site::new(
            vm,
            self.space.symbol(vm, selector),
            route,
            Operand::Constant(receiver),
            &arguments,
        );
        // The site is new, so a chain through it would never be seen again.
        send_constants(vm, Caller { chain: None, depth: self.depth + 1, ..self }, site)
    }

    pub fn send(self, vm: &Vm, receiver: Value, selector: &str, arguments: &[Value]) -> Outcome {
        self.perform(vm, Route::Receiver, receiver, selector, arguments)
    }

    pub fn target(self, vm: &Vm, receiver: Value, selector: &str) -> Target {
        lookup(
            vm,
            self.space,
            self.space.shape_of(receiver),
            Start::Own,
            self.space.symbol(vm, selector),
        )
    }
}

#[native]
pub fn not_understood(
    vm: &Vm,
    caller: Caller,
    selector: Gc<Symbol>,
    receiver: Value,
    arguments: Gc<List<Value>>,
) -> Outcome {
    const HANDLER: &str = "doNotUnderstand:Parameters:";
    let space = caller.space;
    if matches!(caller.target(vm, receiver, HANDLER), Target::Missing) {
        return Err(raise(
            vm,
            format!(
                "Missing slot `{}` in {}",
                selector.name.text(),
                describe(vm, &space, receiver)
            ),
        ));
    }
    let arguments = Value::from_object(ListObj::holding(vm, space.list, arguments, space.nil));
    caller.send(vm, receiver, HANDLER, &[Value::from_object(selector.name), arguments])
}
