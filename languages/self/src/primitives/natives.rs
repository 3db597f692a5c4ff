//! The primitives that the JIT calls without looking inside.

use super::collections::{LONG_STRING, MAX_STRING, key_hash};
use super::files;
use crate::bytecode::Code;
use crate::errors::{Outcome, Unwind, describe, raise};
use crate::interpreter::{Block, Caller};
use crate::library::string::Str;
use crate::objects::{ASSIGNABLE, DictObj, ListObj, METHOD, Obj, PARENT};
use crate::script::Source;
use crate::space::{Oddball, Symbol};
use std::time::SystemTime;
use tracewright::prelude::*;

/// A primitive's surroundings and operands.
#[derive(Clone, Copy)]
pub struct Call<'vm> {
    pub vm: &'vm Vm,
    pub caller: Caller,
    pub receiver: Value,
    pub first: Value,
    second: Value,
}

/// It gives nothing for an operand of the wrong type.
pub type Native = fn(Call) -> Option<Outcome>;

const NATIVES: &[(&str, Native)] = &[
    ("Hash", |c| {
        Some(key_hash(c.vm, c.caller, c.receiver).map(|hash| Value::from_int(c.vm, hash as i64)))
    }),
    ("Print", |c| {
        c.vm.write_bytes(c.receiver.downcast::<Str>()?.bytes());
        Some(Ok(c.receiver))
    }),
    ("StartsWith:", |c| c.test(|text, part| text.starts_with(part))),
    ("EndsWith:", |c| c.test(|text, part| text.ends_with(part))),
    ("Contains:", |c| c.test(|text, part| text.contains(part))),
    ("IsList", |c| Some(Ok(c.caller.space.boolean(c.receiver.is::<ListObj>())))),
    ("IsDict", |c| Some(Ok(c.caller.space.boolean(c.receiver.is::<DictObj>())))),
    ("JoinWith:", |c| {
        let parts = items(c.receiver)?
            .into_iter()
            .map(Value::downcast)
            .collect::<Option<Vec<Gc<Str>>>>()?;
        let separator = c.first.downcast::<Str>()?;
        if parts.iter().map(|part| part.size + separator.size).sum::<usize>()
            > MAX_STRING + separator.size
        {
            return Some(Err(raise(c.vm, LONG_STRING)));
        }
        c.string(&parts.iter().map(|part| part.text()).collect::<Vec<_>>().join(separator.text()))
    }),
    ("DictKeys", |c| c.column(|(key, _)| key)),
    ("DictValues", |c| c.column(|(_, value)| value)),
    ("ValueWithAll:", |c| Some(c.caller.send(c.vm, c.receiver, "_Value", &items(c.first)?))),
    ("OnError:", |c| {
        Some(match c.caller.send(c.vm, c.receiver, "value", &[]) {
            Err(error) if error.home.is_none() => {
                c.caller.send(c.vm, c.first, "value:", &[error.value])
            }
            outcome => outcome,
        })
    }),
    ("Ensure:", |c| {
        let outcome = c.caller.send(c.vm, c.receiver, "value", &[]);
        Some(c.caller.send(c.vm, c.first, "value", &[]).and(outcome))
    }),
    ("LineNumber", |c| {
        c.receiver
            .downcast::<Block>()
            .and_then(|block| c.int(block.code.source.line_of(block.code.start) as i64))
    }),
    ("AddSlots:", |c| {
        let object = holder(c.receiver)?;
        for (name, kind, value) in c.first.downcast::<Obj>()?.slots() {
            object.define(c.vm, c.caller.space, name, kind, value);
        }
        Some(Ok(c.receiver))
    }),
    ("Slot:Put:", |c| {
        let (object, name) = (holder(c.receiver)?, c.name()?);
        let is_data = object
            .shape
            .get()
            .up_to(Value::from_object(name))
            .is_some_and(|slot| slot.last.kind == ASSIGNABLE);
        let kind = if c.second.is::<Code>() { METHOD } else { u8::from(is_data) * ASSIGNABLE };
        object.define(c.vm, c.caller.space, name, kind, c.second);
        Some(Ok(c.receiver))
    }),
    ("Parent:Put:", |c| {
        holder(c.receiver)?.define(c.vm, c.caller.space, c.name()?, PARENT | ASSIGNABLE, c.second);
        Some(Ok(c.receiver))
    }),
    ("RemoveSlot:", |c| {
        let (name, space) = (c.name()?, c.caller.space);
        let missing = || {
            raise(
                c.vm,
                format!(
                    "Missing slot `{}` in {}",
                    name.name.text(),
                    describe(c.vm, &space, c.receiver)
                ),
            )
        };
        Some(
            holder(c.receiver)?.remove(c.vm, space, name).then_some(c.receiver).ok_or_else(missing),
        )
    }),
    ("SlotNames", |c| c.names(0)),
    ("ParentNames", |c| c.names(PARENT)),
    ("Halt", |c| Some(Err(Unwind::towards(c.vm, Some(c.caller.space.halted), c.receiver)))),
    ("Depth", |c| c.int(c.caller.depth as i64)),
    ("ScriptPath", |c| c.string(&c.caller.space.script.get()?.source.path)),
    ("RunScript", |c| {
        let source = Source::read(c.vm, c.receiver.downcast::<Str>()?.text().as_ref())
            .map_err(|message| raise(c.vm, message));
        Some(source.and_then(|source| c.caller.run_script(c.vm, c.compile(source)?)))
    }),
    ("Evaluate", |c| {
        let source = Source::new(c.vm, "<string>", c.receiver.downcast::<Str>()?.text(), false);
        let value = c.compile(source).and_then(|script| c.caller.run_globally(c.vm, script));
        Some(value.and_then(|value| {
            value.downcast().map_or(Ok(value), |method| c.caller.run_globally(c.vm, method))
        }))
    }),
    ("Timestamp", |_| {
        Some(Ok(Value::from_float(SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs_f64())))
    }),
    ("FileOpen:", files::open),
    ("FileRead", files::read_all),
    ("FileRead:", files::read),
    ("FileWrite:", files::write),
    ("FileSeek:", files::seek),
    ("FileTell", files::tell),
    ("FileClose", files::close),
    ("FileIsClosed", files::is_closed),
];

pub fn position(name: &str) -> Option<usize> {
    NATIVES.iter().position(|(each, _)| *each == name)
}

#[native]
pub fn call(
    vm: &Vm,
    caller: Caller,
    position: usize,
    receiver: Value,
    first: Value,
    second: Value,
) -> Option<Outcome> {
    NATIVES[position].1(Call { vm, caller, receiver, first, second })
}

/// The object that has the slots of `value`.
fn holder(value: Value) -> Option<Gc<Obj>> {
    value.downcast().or_else(|| Some(value.downcast::<Oddball>()?.behaviour))
}

fn items(list: Value) -> Option<Vec<Value>> {
    let items = list.downcast::<ListObj>()?.items;
    (0..items.length()).map(|index| items.item(index)).collect()
}

impl Call<'_> {
    pub fn int(self, int: i64) -> Option<Outcome> {
        Some(Ok(Value::from_int(self.vm, int)))
    }

    fn string(self, text: &str) -> Option<Outcome> {
        Some(Ok(Value::from_object(Str::from_text(self.vm, text))))
    }

    fn test(self, holds: fn(&str, &str) -> bool) -> Option<Outcome> {
        let (text, part) = (self.receiver.downcast::<Str>()?, self.first.downcast::<Str>()?);
        Some(Ok(self.caller.space.boolean(holds(text.text(), part.text()))))
    }

    fn name(self) -> Option<Gc<Symbol>> {
        Some(self.caller.space.symbol(self.vm, self.first.downcast::<Str>()?.text()))
    }

    fn names(self, parent_bit: u8) -> Option<Outcome> {
        let slots = holder(self.receiver).map_or_else(Vec::new, |object| object.slots());
        let names = slots
            .iter()
            .filter(|(_, kind, _)| kind & PARENT == parent_bit)
            .map(|(name, ..)| Value::from_object(name.name));
        Some(Ok(self.caller.space.list_of(self.vm, names)))
    }

    fn column(self, pick: fn((Value, Value)) -> Value) -> Option<Outcome> {
        let table = self.receiver.downcast::<DictObj>()?.table;
        Some(Ok(self.caller.space.list_of(
            self.vm,
            (0..table.positions()).filter_map(|position| table.pair_at(position)).map(pick),
        )))
    }

    fn compile(self, source: Gc<Source>) -> Result<Gc<Code>, Gc<Unwind>> {
        source
            .compile(self.vm, self.caller.space)
            .map_err(|error| raise(self.vm, source.explain(&error)))
    }
}
