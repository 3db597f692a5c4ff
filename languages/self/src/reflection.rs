//! Sends that the VM itself makes.

use crate::bytecode::{Code, Operand, Route, Site};
use crate::errors::{Outcome, describe, raise};
use crate::interpreter::{Caller, send_values};
use crate::library::list::List;
use crate::lookup::{Start, Target, cached_lookup};
use crate::objects::ListObj;
use crate::space::Symbol;
use tracewright::prelude::*;

impl Caller {
    /// A site that takes its receiver and its arguments from the first registers.
    fn site(self, vm: &Vm, selector: &str, route: Route, count: usize) -> Gc<Site> {
        let arguments: Vec<_> = (1..=count).map(Operand::Register).collect();
        Site::new(vm, self.space.symbol(vm, selector), route, Operand::Register(0), &arguments)
    }

    /// One site for each selector keeps its inline cache, and the traces of what it calls.
    fn shared_site(self, vm: &Vm, selector: &str, count: usize) -> Gc<Site> {
        let symbol = self.space.symbol(vm, selector);
        let site = symbol.site.get().filter(|site| site.arguments.len() == count);
        let site = site.unwrap_or_else(|| self.site(vm, selector, Route::Receiver, count));
        symbol.site.set(vm, Some(site));
        site
    }

    fn perform(self, vm: &Vm, site: Gc<Site>, receiver: Value, arguments: &[Value]) -> Outcome {
        let caller = Caller { chain: None, depth: self.depth + 1, ..self };
        send_values(vm, caller, site, Frozen::concat(vm, &[receiver], arguments))
    }

    pub fn send(self, vm: &Vm, receiver: Value, selector: &str, arguments: &[Value]) -> Outcome {
        self.perform(vm, self.shared_site(vm, selector, arguments.len()), receiver, arguments)
    }

    /// Runs a method or a script with `universe` as its receiver.
    pub fn run_globally(self, vm: &Vm, code: Gc<Code>) -> Outcome {
        self.perform(
            vm,
            self.site(vm, "", Route::Local(code), 0),
            Value::from_object(self.space.universe),
            &[],
        )
    }

    /// What a send of `selector` with `count` arguments would do.
    pub fn target(self, vm: &Vm, receiver: Value, selector: &str, count: usize) -> Target {
        cached_lookup(vm, self.space, self.shared_site(vm, selector, count), receiver, Start::Own)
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
    if matches!(caller.target(vm, receiver, HANDLER, 2), Target::Missing) {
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
