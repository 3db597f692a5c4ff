//! The `match` statement.

use super::scopes::captured_by;
use super::unit::Label;
use super::{Compiler, Val};
use crate::bytecode::{Op, Register};
use crate::protocols::hashing::quick_equal;
use indexmap::IndexMap;
use ruff_python_ast::visitor::{Visitor, walk_pattern};
use ruff_python_ast::{self as ast, CmpOp, Pattern, Singleton};
use ruff_text_size::Ranged;

/// The names that a pattern binds. Each waits in a register until the whole pattern has matched.
/// It also has a name that is bound twice, if there is one.
#[derive(Default)]
struct Captures<'a>(IndexMap<&'a str, Register>, Option<&'a ast::Identifier>);

impl<'a> Visitor<'a> for Captures<'a> {
    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        match pattern {
            Pattern::MatchOr(choice) => self.visit_pattern(&choice.patterns[0]),
            _ => walk_pattern(self, pattern),
        }
        self.1 = self
            .1
            .or(captured_by(pattern).filter(|name| self.0.insert(name.as_str(), 0).is_some()));
    }
}

impl<'a> Captures<'a> {
    fn of(pattern: &'a Pattern) -> Captures<'a> {
        let mut captures = Captures::default();
        captures.visit_pattern(pattern);
        captures
    }
}

impl<'a> Compiler<'a> {
    pub fn match_statement(&mut self, choice: &'a ast::StmtMatch) {
        let (subject, end) =
            (self.fresh(|c, to| c.evaluate(to, &choice.subject)), self.unit.label());
        for (index, case) in choice.cases.iter().enumerate() {
            if case.guard.is_none()
                && index + 1 < choice.cases.len()
                && case.pattern.is_irrefutable()
            {
                let what = captured_by(&case.pattern)
                    .map_or("wildcard".into(), |name| format!("name capture '{name}'"));
                self.fail(
                    format!("{what} makes remaining patterns unreachable"),
                    case.pattern.range(),
                );
            }
            let next = self.unit.label();
            self.scoped(|c| {
                let mut captures = Captures::of(&case.pattern);
                captures.1.inspect(|name| {
                    c.fail(format!("multiple assignments to name '{name}' in pattern"), name.range)
                });
                captures.0.values_mut().for_each(|register| *register = c.unit.temporary());
                c.pattern(&case.pattern, subject, &captures, next);
                captures
                    .0
                    .iter()
                    .for_each(|(name, &register)| c.store_name(name, Val::Register(register)));
            });
            case.guard.iter().for_each(|guard| self.branch(guard, false, next));
            self.statements(&case.body);
            self.emit(Op::Jump(end));
            self.unit.bind(next);
        }
        self.unit.bind(end);
    }

    fn pattern(
        &mut self,
        pattern: &'a Pattern,
        subject: Register,
        captures: &Captures<'a>,
        fails: Label,
    ) {
        let own = Val::Register(subject);
        let work = |c: &mut Self| match pattern {
            Pattern::MatchValue(literal) => {
                if literal.value.is_f_string_expr() {
                    c.fail("patterns may only match literals and attribute lookups", literal.range);
                }
                let value = c.value(&literal.value);
                c.compare_and_jump(own, CmpOp::Eq, value, false, fails);
            }
            Pattern::MatchSingleton(singleton) => {
                let value = if singleton.value == Singleton::None {
                    c.py.none
                } else {
                    c.py.bool(singleton.value == Singleton::True)
                };
                c.compare_and_jump(own, CmpOp::Is, Val::Constant(value), false, fails);
            }
            Pattern::MatchAs(_) | Pattern::MatchStar(_) => {
                pattern
                    .as_match_as()
                    .and_then(|capture| capture.pattern.as_deref())
                    .inspect(|inner| c.pattern(inner, subject, captures, fails));
                captured_by(pattern)
                    .inspect(|name| c.emit(Op::Move(captures.0[name.as_str()], subject)));
            }
            Pattern::MatchOr(choice) => {
                let (matched, names) = (c.unit.label(), Captures::of(pattern).0);
                for alternative in &choice.patterns {
                    if Captures::of(alternative).0 != names {
                        return c.fail(
                            "alternative patterns bind different names",
                            alternative.range(),
                        );
                    }
                    let next = c.unit.label();
                    c.pattern(alternative, subject, captures, next);
                    c.emit(Op::Jump(matched));
                    c.unit.bind(next);
                }
                c.emit(Op::Jump(fails));
                c.unit.bind(matched);
            }
            Pattern::MatchSequence(sequence) => {
                let star = sequence.patterns.iter().position(Pattern::is_match_star);
                if sequence.patterns.iter().filter(|each| each.is_match_star()).count() > 1 {
                    c.fail("multiple starred names in sequence pattern", sequence.range);
                }
                let size = [c.py.count(sequence.patterns.len()), c.py.bool(star.is_some())]
                    .map(Val::Constant);
                let fits = c.fresh(|c, to| c.help(to, "is_sequence_of", &[own, size[0], size[1]]));
                c.emit(Op::JumpTrue(false, fails, fits));
                c.parts(sequence.patterns.iter().map(Some).collect(), star, own, captures, fails);
            }
            Pattern::MatchMapping(mapping) => {
                let mut arguments = vec![own, Val::Constant(c.py.bool(mapping.rest.is_some()))];
                let keys: Vec<_> = mapping.keys.iter().filter_map(|key| c.fold(key)).collect();
                if let Some(key) = (0..keys.len()).find(|&at| {
                    keys[..at]
                        .iter()
                        .any(|&earlier| quick_equal(&c.py, earlier, keys[at]) == Some(true))
                }) {
                    c.fail("mapping pattern checks duplicate key", mapping.keys[key].range());
                }
                arguments.extend(c.values(&mapping.keys));
                let values = c.fresh(|c, to| c.help(to, "match_mapping", &arguments));
                c.emit(Op::JumpNone(true, fails, values));
                let registers = c.parts(
                    mapping.patterns.iter().map(Some).chain([None]).collect(),
                    None,
                    Val::Register(values),
                    captures,
                    fails,
                );
                mapping.rest.iter().for_each(|rest| {
                    c.emit(Op::Move(captures.0[rest.as_str()], registers[mapping.patterns.len()]))
                });
            }
            Pattern::MatchClass(instance) => {
                let (class, arguments) = (c.value(&instance.cls), &instance.arguments);
                let fits = c.fresh(|c, to| c.help(to, "is_of_class", &[own, class]));
                c.emit(Op::JumpTrue(false, fails, fits));
                let names = (arguments.patterns.iter().map(|_| c.py.none)).chain(
                    arguments.keywords.iter().map(|keyword| {
                        crate::prelude::Value::from_object(c.py.name(&keyword.attr).text)
                    }),
                );
                let names: Vec<_> = names.collect();
                if let Some(at) = (arguments.patterns.len()..names.len())
                    .find(|&at| names[..at].contains(&names[at]))
                {
                    let name = &arguments.keywords[at - arguments.patterns.len()].attr;
                    c.fail(format!("attribute name repeated in class pattern: {name}"), name.range);
                }
                if !names.is_empty() {
                    let values = c.fresh(|c, to| {
                        c.help(
                            to,
                            "match_attributes",
                            &[own, class, Val::Constant(c.py.tuple(&names))],
                        )
                    });
                    c.emit(Op::JumpNone(true, fails, values));
                    let patterns = arguments
                        .patterns
                        .iter()
                        .chain(arguments.keywords.iter().map(|keyword| &keyword.pattern));
                    c.parts(
                        patterns.map(Some).collect(),
                        None,
                        Val::Register(values),
                        captures,
                        fails,
                    );
                }
            }
        };
        self.at(pattern, |c| c.scoped(work));
    }

    /// Unpacks `whole`, and matches each part that has a pattern. It gives the registers of the parts.
    fn parts(
        &mut self,
        patterns: Vec<Option<&'a Pattern>>,
        star: Option<usize>,
        whole: Val,
        captures: &Captures<'a>,
        fails: Label,
    ) -> Vec<Register> {
        let registers: Vec<_> = patterns.iter().map(|_| self.unit.temporary()).collect();
        if !patterns.iter().all(|pattern| {
            pattern.is_some_and(|pattern| {
                captured_by(pattern).is_none() && (pattern.is_match_as() || pattern.is_match_star())
            })
        }) {
            self.unpack_into(&registers, star, whole);
        }
        patterns.into_iter().zip(&registers).for_each(|(pattern, &part)| {
            _ = pattern.inspect(|pattern| self.pattern(pattern, part, captures, fails))
        });
        registers
    }
}
