//! Expressions, for their values and as conditions.

use super::unit::Label;
use super::{Compiler, Val};
use crate::bytecode::{Comparison, Op, Operator, Pair, Register};
use crate::library::cache::InlineCache;
use crate::objects::set::Set;
use crate::prelude::*;
use crate::protocols::hashing::quick_hash;
use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, UnaryOp};
use ruff_text_size::{Ranged, TextRange};

/// A display of more items adds them one by one, and so needs no register for each.
const MAX_AT_ONCE: usize = 60;

pub fn operator(operator: ast::Operator) -> Operator {
    use ast::Operator::*;
    let all =
        [Add, Sub, Mult, Div, FloorDiv, Mod, BitAnd, BitOr, BitXor, LShift, RShift, Pow, MatMult];
    Operator::ALL[all.iter().position(|&each| each == operator).unwrap_or_default()]
}

fn comparison(operator: CmpOp) -> Option<Comparison> {
    [CmpOp::Lt, CmpOp::LtE, CmpOp::Eq, CmpOp::NotEq, CmpOp::Gt, CmpOp::GtE]
        .iter()
        .position(|&each| each == operator)
        .map(|at| Comparison::ALL[at])
}

pub fn arithmetic(operator: Operator, in_place: bool, to: Register, pair: Pair) -> Op {
    let op = match operator {
        Operator::Add => Op::Add,
        Operator::Subtract => Op::Subtract,
        Operator::Multiply => Op::Multiply,
        Operator::Divide => Op::Divide,
        Operator::FloorDivide => Op::FloorDivide,
        Operator::Remainder => Op::Remainder,
        Operator::And => Op::And,
        _ => return Op::Arithmetic(in_place, to, operator, pair),
    };
    op(in_place, to, pair)
}

impl<'a> Compiler<'a> {
    /// It may take a temporary.
    pub fn value(&mut self, expr: &'a Expr) -> Val {
        let variable =
            expr.as_name_expr().and_then(|name| Some((&name.id, self.plain_variable(&name.id)?)));
        if let Some((name, (register, symbol))) =
            variable.filter(|variable| !variable.1.1.is_volatile)
        {
            self.at(expr, |c| c.check_bound(register, symbol, name));
            return Val::Register(register);
        }
        self.fold(expr)
            .map_or_else(|| Val::Register(self.fresh(|c, to| c.evaluate(to, expr))), Val::Constant)
    }

    pub fn register(&mut self, expr: &'a Expr) -> Register {
        let value = self.value(expr);
        self.in_register(value)
    }

    pub fn values(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Val> {
        exprs.into_iter().map(|expr| self.value(expr)).collect()
    }

    pub fn optional(&mut self, expr: Option<&'a Expr>) -> Val {
        expr.map_or(self.none(), |expr| self.value(expr))
    }

    /// Only the last op that runs writes `to`, so that may be a variable which `expr` reads.
    pub fn evaluate(&mut self, to: Register, expr: &'a Expr) {
        match self.fold(expr) {
            Some(constant) => self.emit(Op::Constant(to, constant)),
            None => self.at(expr, |c| c.scoped(|c| c.expression(to, expr))),
        }
    }

    /// For an expression that writes its register more than once.
    pub fn in_steps(&mut self, to: Register, work: impl FnOnce(&mut Self, Register)) {
        let is_variable = self.unit.variables.values().any(|variable| variable.register == to);
        let own = if is_variable { self.unit.temporary() } else { to };
        self.scoped(|c| work(c, own));
        self.emit(Op::Move(to, own));
    }

    /// A chain of attributes that spans lines is blamed from the last name on.
    pub fn starting_at_name(&self, attribute: &ast::ExprAttribute, whole: TextRange) -> TextRange {
        let before = &self.source.text[TextRange::new(whole.start(), attribute.attr.start())];
        if before.bytes().rev().take(1000).any(|byte| byte == b'\n') {
            TextRange::new(attribute.attr.start(), whole.end())
        } else {
            whole
        }
    }

    fn expression(&mut self, to: Register, expr: &'a Expr) {
        match expr {
            Expr::Name(name) => self.load_name(to, &name.id),
            Expr::Attribute(attribute) => {
                let op = Op::LoadAttr(
                    to,
                    self.register(&attribute.value),
                    self.attribute_name(&attribute.attr),
                    InlineCache::empty(self.py.vm),
                );
                self.at(&self.starting_at_name(attribute, attribute.range), |c| c.emit(op));
            }
            Expr::Subscript(subscript) => {
                let container = self.value(&subscript.value);
                if let Some(slice) =
                    subscript.slice.as_slice_expr().filter(|slice| slice.step.is_none())
                {
                    let parts = [
                        container,
                        self.optional(slice.lower.as_deref()),
                        self.optional(slice.upper.as_deref()),
                    ];
                    return self.help(to, "get_slice", &parts);
                }
                let key = self.value(&subscript.slice);
                let pair = self.pair(container, key);
                self.emit(Op::GetItem(to, pair));
            }
            Expr::Slice(slice) => {
                let parts = [&slice.lower, &slice.upper, &slice.step]
                    .map(|part| self.optional(part.as_deref()));
                self.help(to, "slice", &parts);
            }
            Expr::BinOp(binary) => {
                let (left, right) = (self.value(&binary.left), self.value(&binary.right));
                let pair = self.pair(left, right);
                self.emit(arithmetic(operator(binary.op), false, to, pair));
            }
            Expr::UnaryOp(unary) if unary.op != UnaryOp::Not => {
                match (unary.op, self.register(&unary.operand)) {
                    (UnaryOp::USub, operand) => self.emit(Op::Negate(to, operand)),
                    (sign, operand) => self.help(
                        to,
                        if sign == UnaryOp::UAdd { "positive" } else { "invert" },
                        &[Val::Register(operand)],
                    ),
                }
            }
            Expr::Compare(chain) if chain.ops.len() > 1 => {
                self.in_steps(to, |c, to| c.comparisons(to, chain))
            }
            Expr::Compare(chain) => self.comparisons(to, chain),
            Expr::UnaryOp(_) => {
                self.truth_value(to, |c, otherwise| c.branch(expr, false, otherwise))
            }
            Expr::BoolOp(chain) => self.in_steps(to, |c, to| {
                let done = c.unit.label();
                for (index, value) in chain.values.iter().enumerate() {
                    if index + 1 < chain.values.len() {
                        c.keep_and_jump(to, value, chain.op == BoolOp::Or, done);
                    } else {
                        c.evaluate(to, value);
                    }
                }
                c.unit.bind(done);
            }),
            Expr::If(choice) => self.choose(
                |c, otherwise| c.branch(&choice.test, false, otherwise),
                |c| c.evaluate(to, &choice.body),
                |c| c.evaluate(to, &choice.orelse),
            ),
            Expr::Named(named) => {
                let value = self.value(&named.value);
                self.assign(&named.target, value);
                self.copy(to, value);
            }
            Expr::Call(call) => self.call(to, call),
            Expr::Lambda(lambda) => self.lambda(to, lambda),
            Expr::List(list) => self.sequence(to, &list.elts, Op::List, None),
            Expr::Tuple(tuple) => self.sequence(to, &tuple.elts, Op::Tuple, Some("to_tuple")),
            Expr::Set(set) => self.set(to, &set.elts),
            Expr::Dict(dict) => self.dict(to, &dict.items),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => {
                self.in_steps(to, |c, to| c.comprehension(to, expr))
            }
            Expr::Generator(generator) => self.generator_expression(to, generator),
            Expr::Yield(yielded) => {
                let value = self.optional(yielded.value.as_deref());
                self.yield_value(value);
                self.copy(to, self.sent());
            }
            Expr::YieldFrom(from) => {
                let iterable = self.value(&from.value);
                self.delegate("to_delegate", iterable);
                self.copy(to, self.sent());
            }
            Expr::Await(awaited) => {
                let value = self.value(&awaited.value);
                self.await_value(value);
                self.copy(to, self.sent());
            }
            Expr::FString(string) => {
                let mut parts = Vec::new();
                for part in string.value.iter() {
                    match part {
                        ast::FStringPart::Literal(text) => {
                            parts.push(Val::Constant(self.literal(text, text.range)))
                        }
                        ast::FStringPart::FString(inner) => parts.extend(
                            self.interpolated(&inner.elements, string.value.as_slice().len() == 1),
                        ),
                    }
                }
                self.help(to, "concatenate", &parts);
            }
            Expr::TString(string) => {
                let template = self.template(string);
                self.copy(to, template);
            }
            _ => self.fail("can't use starred expression here", expr.range()),
        }
    }

    fn template(&mut self, string: &'a ast::ExprTString) -> Val {
        let mut parts = Vec::new();
        for element in string.value.elements() {
            match element {
                ast::InterpolatedStringElement::Literal(text) => {
                    parts.push(Val::Constant(self.literal(text, text.range)))
                }
                ast::InterpolatedStringElement::Interpolation(field) => {
                    parts.extend(field.debug_text.as_ref().map(|label| self.text(label.as_str())));
                    parts.push(Val::Register(self.fresh(|c, to| c.interpolation(to, field))));
                }
            }
        }
        self.in_library("_templates", "Template", &parts)
    }

    fn interpolation(&mut self, to: Register, field: &'a ast::InterpolatedElement) {
        let source = self.source;
        // The text keeps its spaces and parentheses, so it ends at the first of `=`, `!`, `:` and `}`.
        let mut end = usize::from(field.expression.end());
        while let Some(next) =
            source.text[end..].chars().next().filter(|&next| !"=!:}".contains(next))
        {
            end += if next == '#' {
                source.text[end..].find('\n').unwrap_or(1)
            } else {
                next.len_utf8()
            };
        }
        let text = self.text(&source.text[usize::from(field.start()) + 1..end]);
        let is_shown = field.debug_text.is_some() && field.format_spec.is_none();
        let conversion = field.conversion.to_char().or(is_shown.then_some('r'));
        let conversion = conversion.map_or(self.none(), |letter| self.text(&letter.to_string()));
        let value = self.value(&field.expression);
        let spec = match &field.format_spec {
            Some(spec) => {
                let parts = self.interpolated(&spec.elements, true);
                self.helped("concatenate", &parts)
            }
            None => self.text(""),
        };
        let made = self.in_library("_templates", "Interpolation", &[value, text, conversion, spec]);
        self.copy(to, made);
    }

    /// The parts of an f-string. A plain field is left for `concatenate` to format, if only names follow it.
    fn interpolated(
        &mut self,
        elements: &'a ast::InterpolatedStringElements,
        is_whole: bool,
    ) -> Vec<Val> {
        let is_plain = |field: &ast::InterpolatedElement| {
            field.conversion.is_none() && field.format_spec.is_none() && field.debug_text.is_none()
        };
        let last_effect = elements
            .interpolations()
            .filter(|field| !is_plain(field) || !field.expression.is_name_expr())
            .last()
            .map(Ranged::start);
        let mut parts = Vec::new();
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Literal(text) => {
                    parts.push(Val::Constant(self.literal(text, text.range)));
                    continue;
                }
                ast::InterpolatedStringElement::Interpolation(field) => field,
            };
            if is_whole && is_plain(field) && Some(field.start()) >= last_effect {
                parts.push(self.value(&field.expression));
                continue;
            }
            parts.extend(field.debug_text.as_ref().map(|label| self.text(label.as_str())));
            let conversion = field
                .conversion
                .to_byte()
                .or((field.debug_text.is_some() && field.format_spec.is_none()).then_some(b'r'));
            parts.push(Val::Register(self.fresh(|c, to| {
                let value = c.value(&field.expression);
                let spec = match field
                    .format_spec
                    .as_ref()
                    .map(|spec| c.interpolated(&spec.elements, true))
                    .as_deref()
                {
                    Some(&[Val::Constant(spec)]) if spec.is::<Str>() => Val::Constant(spec),
                    spec => spec.map_or(c.none(), |parts| c.helped("concatenate", parts)),
                };
                c.at(field, |c| {
                    c.help(
                        to,
                        "format",
                        &[value, spec, Val::Constant(c.py.int(conversion.unwrap_or(0).into()))],
                    )
                });
            })));
        }
        parts
    }

    pub fn choose(
        &mut self,
        test: impl FnOnce(&mut Self, Label),
        then: impl FnOnce(&mut Self),
        or_else: impl FnOnce(&mut Self),
    ) {
        let (otherwise, done) = (self.unit.label(), self.unit.label());
        test(self, otherwise);
        then(self);
        self.emit(Op::Jump(done));
        self.unit.bind(otherwise);
        or_else(self);
        self.unit.bind(done);
    }

    /// Jumps with the value of `expr` in `to`, if its truth is `when`. No value is tested twice.
    fn keep_and_jump(&mut self, to: Register, expr: &'a Expr, when: bool, target: Label) {
        let Expr::BoolOp(chain) = expr else {
            self.evaluate(to, expr);
            return self.emit(Op::JumpTrue(when, target, to));
        };
        let (past, decides) = (self.unit.label(), chain.op == BoolOp::Or);
        for (index, value) in chain.values.iter().enumerate() {
            let is_early = index + 1 < chain.values.len() && decides != when;
            self.keep_and_jump(to, value, when != is_early, if is_early { past } else { target });
        }
        self.unit.bind(past);
    }

    fn truth_value(&mut self, to: Register, test: impl FnOnce(&mut Self, Label)) {
        self.choose(
            test,
            |c| c.emit(Op::Constant(to, c.py.yes)),
            |c| c.emit(Op::Constant(to, c.py.no)),
        );
    }

    /// The right operand of a comparison. A display that is only searched becomes a constant.
    fn comparand(&mut self, operator: CmpOp, expr: &'a Expr) -> Val {
        let py = self.py;
        let searched = match expr {
            _ if !matches!(operator, CmpOp::In | CmpOp::NotIn) => None,
            Expr::List(list) => self.fold_all(&list.elts).map(|items| py.tuple(&items)),
            Expr::Set(set) => self
                .fold_all(&set.elts)
                .filter(|items| items.iter().all(|&item| quick_hash(py.vm, &py, item).is_some()))
                .and_then(|items| {
                    let set = Set::new(py, true);
                    items
                        .into_iter()
                        .try_for_each(|item| set.add_key(py, item))
                        .ok()
                        .map(|()| set.boxed())
                }),
            _ => None,
        };
        searched.map_or_else(|| self.value(expr), Val::Constant)
    }

    fn comparisons(&mut self, to: Register, chain: &'a ast::ExprCompare) {
        let (mut left, done) = (self.value(&chain.left), self.unit.label());
        for (index, (&operator, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            (index > 0).then(|| self.emit(Op::JumpTrue(false, done, to)));
            let right = self.comparand(operator, right);
            match comparison(operator) {
                Some(comparison) => {
                    let pair = self.pair(left, right);
                    self.emit(Op::Compare(comparison, to, pair));
                }
                None => self.truth_value(to, |c, otherwise| {
                    c.compare_and_jump(left, operator, right, false, otherwise)
                }),
            }
            left = right;
        }
        self.unit.bind(done);
    }

    pub fn compare_and_jump(
        &mut self,
        left: Val,
        operator: CmpOp,
        right: Val,
        when: bool,
        target: Label,
    ) {
        let when = when != matches!(operator, CmpOp::IsNot | CmpOp::NotIn);
        let op = match (operator, left, right) {
            (CmpOp::Is | CmpOp::IsNot, Val::Register(value), Val::Constant(none))
                if none == self.py.none =>
            {
                return self.emit(Op::JumpNone(when, target, value));
            }
            (CmpOp::Is | CmpOp::IsNot, ..) => Op::JumpIs,
            (CmpOp::In | CmpOp::NotIn, ..) => Op::JumpIn,
            (CmpOp::Eq, ..) => Op::JumpEqual,
            (CmpOp::NotEq, ..) => Op::JumpNotEqual,
            (CmpOp::Lt, ..) => Op::JumpLess,
            (CmpOp::LtE, ..) => Op::JumpLessOrEqual,
            (CmpOp::Gt, ..) => Op::JumpGreater,
            (CmpOp::GtE, ..) => Op::JumpGreaterOrEqual,
        };
        self.scoped(|c| {
            let pair = c.pair(left, right);
            c.emit(op(when, target, pair));
        });
    }

    /// Jumps to `target` if the truth of `expr` is `when`.
    pub fn branch(&mut self, expr: &'a Expr, when: bool, target: Label) {
        if let Some(truth) = self.fold(expr).and_then(|constant| self.py.small_int(constant)) {
            return if (truth != 0) == when {
                self.emit(Op::Jump(target))
            };
        }
        let work = |c: &mut Self| {
            let past = c.unit.label();
            match expr {
                Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => {
                    c.branch(&unary.operand, !when, target)
                }
                Expr::BoolOp(chain) => {
                    let decides = chain.op == BoolOp::Or;
                    for (index, value) in chain.values.iter().enumerate() {
                        let is_early = index + 1 < chain.values.len() && decides != when;
                        c.branch(value, when != is_early, if is_early { past } else { target });
                    }
                }
                Expr::Compare(chain) => {
                    let mut left = c.value(&chain.left);
                    for (index, (&operator, right)) in
                        chain.ops.iter().zip(&chain.comparators).enumerate()
                    {
                        let (right, is_early) =
                            (c.comparand(operator, right), index + 1 < chain.ops.len() && when);
                        c.compare_and_jump(
                            left,
                            operator,
                            right,
                            when != is_early,
                            if is_early { past } else { target },
                        );
                        left = right;
                    }
                }
                _ => {
                    let value = c.register(expr);
                    c.emit(Op::JumpTrue(when, target, value));
                }
            }
            c.unit.bind(past);
        };
        self.at(expr, |c| c.scoped(work));
    }

    /// Adds an item, or all the items of a starred one, to the list in `list`.
    pub fn append(&mut self, list: Register, item: &'a Expr) {
        self.scoped(|c| match item.as_starred_expr() {
            Some(starred) => {
                let items = c.value(&starred.value);
                c.perform("extend", &[Val::Register(list), items]);
            }
            None => {
                let item = c.register(item);
                c.emit(Op::Append(list, item));
            }
        });
    }

    /// A display that `op` makes at once. If it can't, a list is made, which the helper `finish` converts.
    pub fn sequence(
        &mut self,
        to: Register,
        items: &'a [Expr],
        op: fn(Register, Frozen<crate::bytecode::Operand>) -> Op,
        finish: Option<&'static str>,
    ) {
        let is_at_once = items.len() <= MAX_AT_ONCE || items.iter().all(Expr::is_literal_expr);
        if is_at_once && !items.iter().any(Expr::is_starred_expr) {
            let values = self.values(items);
            return self.emit(op(to, self.operands(&values)));
        }
        self.in_steps(to, |c, to| {
            c.emit(Op::List(to, c.operands(&[])));
            items.iter().for_each(|item| c.append(to, item));
            finish.inspect(|finish| c.help(to, finish, &[Val::Register(to)]));
        });
    }

    pub fn add_to_set(&mut self, set: Register, item: &'a Expr) {
        self.scoped(|c| match item.as_starred_expr() {
            Some(starred) => {
                let items = c.value(&starred.value);
                c.perform("update_set", &[Val::Register(set), items]);
            }
            None => {
                let item = c.register(item);
                c.emit(Op::AddToSet(set, item));
            }
        });
    }

    fn set(&mut self, to: Register, items: &'a [Expr]) {
        let (first, rest) = items.split_at(
            items.iter().take(MAX_AT_ONCE).take_while(|item| !item.is_starred_expr()).count(),
        );
        self.in_steps(to, |c, to| {
            c.scoped(|c| {
                let values = c.values(first);
                let is_constant = values.len() > 2
                    && rest.is_empty()
                    && values.iter().all(|value| matches!(value, Val::Constant(_)));
                c.help(to, if is_constant { "constant_set" } else { "set" }, &values);
            });
            rest.iter().for_each(|item| c.add_to_set(to, item));
        });
    }

    /// Adds an entry, or all the entries of a mapping if there is no key.
    pub fn add_to_dict(&mut self, dict: Register, key: Option<&'a Expr>, value: &'a Expr) {
        self.scoped(|c| match (key.map(|key| c.value(key)), c.value(value)) {
            (Some(key), value) => {
                let pair = c.pair(key, value);
                c.emit(Op::SetItem(dict, pair));
            }
            (None, mapping) => c.perform("update_dict", &[Val::Register(dict), mapping]),
        });
    }

    fn dict(&mut self, to: Register, items: &'a [ast::DictItem]) {
        let (first, rest) = items.split_at(
            items.iter().take(MAX_AT_ONCE / 2).take_while(|item| item.key.is_some()).count(),
        );
        let start = |c: &mut Self, to| {
            let values =
                c.values(first.iter().flat_map(|item| item.key.iter().chain([&item.value])));
            c.help(to, "dict", &values);
        };
        if rest.is_empty() {
            return start(self, to);
        }
        self.in_steps(to, |c, to| {
            c.scoped(|c| start(c, to));
            rest.iter().for_each(|item| c.add_to_dict(to, item.key.as_ref(), &item.value));
        });
    }
}
