//! Errors and non-local returns, and how an uncaught error is shown.

use crate::bytecode::Code;
use crate::interpreter::{Block, Caller, Env};
use crate::library::integer;
use crate::library::string::Str;
use crate::objects::{DictObj, ListObj, Obj, PARENT};
use crate::space::{Space, Symbol};
use tracewright::prelude::*;

/// A stack trace shows so many activations from each of its ends.
const SHOWN_FRAMES: usize = 15;

pub type Outcome = Result<Value, Gc<Unwind>>;

/// An activation that an error has ended.
#[class]
struct Frame {
    base: Object,
    code: Gc<Code>,
    pc: usize,
    callee: Option<Gc<Frame>>,
}

/// A return on its way to `home`, or an error if it has none.
#[class]
pub struct Unwind {
    base: Object,
    pub home: Option<Gc<Env>>,
    pub value: Value,
    trace: Option<Gc<Frame>>,
}

#[flow]
impl Unwind {
    pub fn towards(vm: &Allocator, home: Option<Gc<Env>>, value: Value) -> Gc<Unwind> {
        vm.alloc(Unwind { base: Object::NEW, home, value, trace: None })
    }

    pub fn through(&self, vm: &Allocator, code: Gc<Code>, pc: usize) -> Gc<Unwind> {
        let trace = Some(vm.alloc(Frame { base: Object::NEW, code, pc, callee: self.trace }));
        vm.alloc(Unwind { base: Object::NEW, home: self.home, value: self.value, trace })
    }
}

pub fn raise(vm: &Allocator, message: impl AsRef<str>) -> Gc<Unwind> {
    Unwind::towards(vm, None, Value::from_object(Str::from_text(vm, message.as_ref())))
}

#[native]
pub fn fault(vm: &Allocator, message: &'static str) -> Gc<Unwind> {
    raise(vm, message)
}

#[native]
pub fn ambiguous(
    vm: &Allocator,
    space: Gc<Space>,
    selector: Gc<Symbol>,
    receiver: Value,
) -> Gc<Unwind> {
    raise(
        vm,
        format!(
            "Ambiguous lookup: more than one parent of {} has `{}`",
            describe(vm, &space, receiver),
            selector.name.text()
        ),
    )
}

#[native]
pub fn wrong_type(
    vm: &Allocator,
    space: Gc<Space>,
    selector: Gc<Symbol>,
    receiver: Value,
    argument: Value,
) -> Gc<Unwind> {
    let name = selector.name.text();
    let is_unary = name.ends_with(char::is_alphanumeric) || name.ends_with('?');
    let with =
        if is_unary { String::new() } else { format!(" with {}", describe(vm, &space, argument)) };
    raise(
        vm,
        format!("Wrong type: `{name}` can't be sent to {}{with}", describe(vm, &space, receiver)),
    )
}

#[native]
pub fn out_of_range(vm: &Allocator, space: Gc<Space>, index: Value, length: usize) -> Gc<Unwind> {
    raise(
        vm,
        format!("Index out of range: {}, and the length is {length}", describe(vm, &space, index)),
    )
}

/// A value as text, without running guest code.
pub fn describe(vm: &Allocator, space: &Space, value: Value) -> String {
    let oddballs = [(space.nil, "nil"), (space.yes, "true"), (space.no, "false")];
    if let Some(digits) = integer::to_decimal(vm, value) {
        digits.text().into()
    } else if let Some((_, name)) = oddballs.iter().find(|(oddball, _)| *oddball == value) {
        name.to_string()
    } else if let Some(float) = value.as_float() {
        format!("{float:?}")
    } else if let Some(string) = value.downcast::<Str>() {
        format!("'{}'", string.text())
    } else if let Some(code) =
        value.downcast::<Block>().map(|block| block.code).or(value.downcast())
    {
        code.source.text[code.start..code.end].into()
    } else if value.is::<ListObj>() {
        "a list".into()
    } else if value.is::<DictObj>() {
        "a dict".into()
    } else if let Some(object) = value.downcast::<Obj>() {
        let slots = object.slots();
        let names: Vec<_> = slots
            .iter()
            .filter(|(_, kind, _)| kind & PARENT == 0)
            .map(|(name, ..)| name.name.text())
            .collect();
        format!("Object({})", names.join(", "))
    } else {
        "a file".into()
    }
}

#[native]
pub fn description(vm: &Allocator, space: Gc<Space>, value: Value) -> Gc<Str> {
    Str::from_text(vm, &describe(vm, &space, value))
}

/// What `asString` gives, or a description if that fails.
pub fn show(vm: &Vm, caller: Caller, value: Value) -> String {
    let string = caller.send(vm, value, "asString", &[]).ok().and_then(Value::downcast::<Str>);
    string.map_or_else(|| describe(vm, &caller.space, value), |string| string.text().into())
}

/// The message, the source line and the stack trace of an error.
pub fn report(vm: &Vm, caller: Caller, error: Gc<Unwind>) -> String {
    let mut text = show(vm, caller, error.value);
    let mut frames: Vec<_> = std::iter::successors(error.trace, |frame| frame.callee)
        .filter(|frame| !frame.code.source.is_prelude)
        .collect();
    frames.reverse();
    if let Some(frame) = frames.first() {
        text += &frame.code.source.excerpt(frame.code.offsets[frame.pc]);
    }
    let hidden = SHOWN_FRAMES..frames.len().saturating_sub(SHOWN_FRAMES);
    for (index, frame) in frames.iter().enumerate() {
        if !hidden.contains(&index) {
            let (code, source) = (frame.code, frame.code.source);
            text += &format!(
                "\n  in {}, {}:{}",
                code.name.text(),
                source.path,
                source.line_of(code.offsets[frame.pc])
            );
        } else if index == hidden.start {
            text += &format!("\n  ... {} more", hidden.len());
        }
    }
    text
}
