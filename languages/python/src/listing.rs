//! `--dis`: compiled code as text.

use crate::bytecode::{CONSTANT, Code, NO_HANDLER, Op, Operands, Pair, Register};
use crate::objects::dict::Global;
use crate::prelude::*;

struct Lister<'a> {
    py: Py<'a>,
    code: Gc<Code>,
}

/// The code, and then that of the functions in it.
pub fn listing(py: Py, code: Gc<Code>) -> String {
    let (description, mut last_line) = (code.description, 0);
    let mut text =
        format!("{}: {} registers\n", description.qualname.lossy(), code.frame.registers);
    for (pc, (&op, note)) in code.ops.iter().zip(code.notes.iter()).enumerate() {
        let line = description.source.line_of(note.start as usize);
        let number = if std::mem::replace(&mut last_line, line) == line {
            String::new()
        } else {
            line.to_string()
        };
        let handler = if note.handler == NO_HANDLER {
            String::new()
        } else {
            format!("  (handler {})", note.handler)
        };
        text += &format!("{number:>4} {pc:>4}  {}{handler}\n", Lister { py, code }.op(op));
    }
    let inner = code
        .ops
        .iter()
        .filter_map(|op| if let Op::Function(_, code, _) = op { Some(*code) } else { None });
    inner.fold(text, |text, code| text + "\n" + &listing(py, code))
}

impl Lister<'_> {
    fn operand(&self, register: Register, constant: Value) -> String {
        match self.code.description.variables.get(usize::from(register)) {
            Some(name) => name.lossy().into(),
            None if register == CONSTANT => self.py.show(constant).unwrap_or_default(),
            None => format!("%{register}"),
        }
    }

    fn op(&self, op: Op) -> String {
        let r = |register| self.operand(register, self.py.none);
        let infix = |pair: Pair, symbol: &str| {
            format!(
                "{} {symbol} {}",
                self.operand(pair.left, pair.constant),
                self.operand(pair.right, pair.constant)
            )
        };
        let all = |operands: Operands| {
            operands
                .iter()
                .map(|each| self.operand(each.register, each.constant))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let global = |cell: Gc<Global>| {
            self.py.text_of(cell.key).map(|name| name.lossy().into_owned()).unwrap_or_default()
        };
        let arithmetic = |in_place: bool, to, pair, symbol: &str| {
            format!(
                "{} = {}",
                r(to),
                infix(pair, &[symbol, if in_place { "=" } else { "" }].concat())
            )
        };
        let jump = |when: bool, target, test: String| {
            format!("to {target} {} {test}", if when { "if" } else { "unless" })
        };
        let (name, detail) = match op {
            Op::LoadAttr(to, object, name, _) => {
                ("load_attr", format!("{} = {}.{}", r(to), r(object), name.text.lossy()))
            }
            Op::LoadMethod(to, object, name, _) => {
                ("load_method", format!("{} = {}.{}", r(to), r(object), name.text.lossy()))
            }
            Op::StoreAttr(object, from, name, _) => {
                ("store_attr", format!("{}.{} = {}", r(object), name.text.lossy(), r(from)))
            }
            Op::GetItem(to, pair) => {
                ("get_item", format!("{} = {}]", r(to), infix(pair, "[").replacen(" [ ", "[", 1)))
            }
            Op::SetItem(container, pair) => (
                "set_item",
                format!("{}[{}", r(container), infix(pair, "] =").replacen(" ]", "]", 1)),
            ),
            Op::Add(in_place, to, pair) => ("add", arithmetic(in_place, to, pair, "+")),
            Op::Subtract(in_place, to, pair) => ("subtract", arithmetic(in_place, to, pair, "-")),
            Op::Multiply(in_place, to, pair) => ("multiply", arithmetic(in_place, to, pair, "*")),
            Op::Divide(in_place, to, pair) => ("divide", arithmetic(in_place, to, pair, "/")),
            Op::FloorDivide(in_place, to, pair) => {
                ("floor_divide", arithmetic(in_place, to, pair, "//"))
            }
            Op::Remainder(in_place, to, pair) => ("remainder", arithmetic(in_place, to, pair, "%")),
            Op::And(in_place, to, pair) => ("and", arithmetic(in_place, to, pair, "&")),
            Op::Arithmetic(in_place, to, operator, pair) => {
                ("arithmetic", arithmetic(in_place, to, pair, operator.symbol()))
            }
            Op::Compare(comparison, to, pair) => {
                ("compare", arithmetic(false, to, pair, comparison.symbol()))
            }
            Op::Negate(to, from) => ("negate", format!("{} = -{}", r(to), r(from))),
            Op::Jump(target) => ("jump", format!("to {target}")),
            Op::JumpTrue(when, target, value) => ("jump_true", jump(when, target, r(value))),
            Op::JumpNone(when, target, value) => {
                ("jump_none", jump(when, target, r(value) + " is None"))
            }
            Op::JumpIs(when, target, pair) => ("jump_is", jump(when, target, infix(pair, "is"))),
            Op::JumpIn(when, target, pair) => ("jump_in", jump(when, target, infix(pair, "in"))),
            Op::JumpEqual(when, target, pair) => {
                ("jump_compare", jump(when, target, infix(pair, "==")))
            }
            Op::JumpNotEqual(when, target, pair) => {
                ("jump_compare", jump(when, target, infix(pair, "!=")))
            }
            Op::JumpLess(when, target, pair) => {
                ("jump_compare", jump(when, target, infix(pair, "<")))
            }
            Op::JumpLessOrEqual(when, target, pair) => {
                ("jump_compare", jump(when, target, infix(pair, "<=")))
            }
            Op::JumpGreater(when, target, pair) => {
                ("jump_compare", jump(when, target, infix(pair, ">")))
            }
            Op::JumpGreaterOrEqual(when, target, pair) => {
                ("jump_compare", jump(when, target, infix(pair, ">=")))
            }
            Op::Iterate(to, from) => ("iterate", format!("{} = {}", r(to), r(from))),
            Op::ForNext(to, iterator, target) => {
                ("for_next", format!("{} from {}, to {target}", r(to), r(iterator)))
            }
            Op::ForPair(first, second, iterator, target) => (
                "for_pair",
                format!("{}, {} from {}, to {target}", r(first), r(second), r(iterator)),
            ),
            Op::Unpack(from, targets) => (
                "unpack",
                format!(
                    "{} = {}",
                    targets.iter().map(|&each| r(each)).collect::<Vec<_>>().join(", "),
                    r(from)
                ),
            ),
            Op::Move(to, from) => ("move", format!("{} = {}", r(to), r(from))),
            Op::Constant(to, value) => {
                ("constant", format!("{} = {}", r(to), self.operand(CONSTANT, value)))
            }
            Op::LoadGlobal(to, cell) => ("load_global", format!("{} = {}", r(to), global(cell))),
            Op::StoreGlobal(from, cell) => {
                ("store_global", format!("{} = {}", global(cell), r(from)))
            }
            Op::LoadCell(to, cell, _) => ("load_cell", format!("{} = {}", r(to), r(cell))),
            Op::StoreCell(cell, from) => ("store_cell", format!("{} = {}", r(cell), r(from))),
            Op::AddTerm(total, item) => ("add_term", format!("{} to {}", r(item), r(total))),
            Op::EndSum(total) => ("end_sum", r(total)),
            Op::MakeCell(cell) => ("make_cell", r(cell)),
            Op::CheckBound(variable, _) => ("check_bound", r(variable)),
            Op::Call(to, callee, arguments) => {
                ("call", format!("{} = {}({})", r(to), r(callee), all(arguments)))
            }
            Op::CallLoaded(to, callee, arguments) => {
                ("call_loaded", format!("{} = {}({})", r(to), r(callee), all(arguments)))
            }
            Op::CallGlobal(to, cell, arguments) => {
                ("call_global", format!("{} = {}({})", r(to), global(cell), all(arguments)))
            }
            Op::CallHelper(to, helper, arguments) => {
                ("call_helper", format!("{} = {}({})", r(to), helper.def.name(), all(arguments)))
            }
            Op::CallMethod(to, object, site, arguments) => (
                "call_method",
                format!("{} = {}.{}({})", r(to), r(object), site.name.text.lossy(), all(arguments)),
            ),
            Op::CallKeywords(_, to, callee, keywords, arguments) => (
                "call_keywords",
                format!(
                    "{} = {}({}) naming {}",
                    r(to),
                    r(callee),
                    all(arguments),
                    keywords.names.iter().map(|name| name.lossy()).collect::<Vec<_>>().join(", ")
                ),
            ),
            Op::Tuple(to, items) => ("tuple", format!("{} = ({})", r(to), all(items))),
            Op::List(to, items) => ("list", format!("{} = [{}]", r(to), all(items))),
            Op::AddToSet(set, item) => ("add_to_set", format!("{} to {}", r(item), r(set))),
            Op::Awaitable(to, value) => ("awaitable", format!("{} = {}", r(to), r(value))),
            Op::Append(list, item) => ("append", format!("{} to {}", r(item), r(list))),
            Op::Function(to, code, parts) => (
                "function",
                format!("{} = {} with {}", r(to), code.description.qualname.lossy(), all(parts)),
            ),
            Op::Return(value) => ("return", self.operand(value.register, value.constant)),
            Op::Yield(target, value) => ("yield", format!("{}, then to {target}", r(value))),
            Op::Delegate(target, iterator) => {
                ("delegate", format!("{}, then to {target}", r(iterator)))
            }
            Op::Rethrow => return "rethrow".into(),
            Op::Reraise(raised) => ("reraise", r(raised)),
            Op::EnterHandler(saved, raised) => {
                ("enter_handler", format!("for {}, saving in {}", r(raised), r(saved)))
            }
            Op::LeaveHandler(saved) => ("leave_handler", r(saved)),
            Op::SuspendHandler(saved) => ("suspend_handler", r(saved)),
            Op::ResumeHandler(saved) => ("resume_handler", r(saved)),
        };
        format!("{name:<15} {detail}")
    }
}
