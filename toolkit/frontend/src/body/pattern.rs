//! Patterns and `match`.

use super::calls::Resolved;
use super::{Join, Lowering};
use crate::declare::member_name;
use crate::names::{Def, Space};
use crate::syntax::{int_literal, name};
use indexmap::IndexMap;
use syn::visit::{self, Visit};
use syn::{Expr, Pat};
use tracewright_diagnostics::{Code, Diagnostic, Span, counted};
use tracewright_ir::graph::{Edge, Flow, Var};
use tracewright_ir::{Case, DefKind, Op, Prim, Type};

pub(super) struct Binding {
    name: String,
    span: Span,
    mutable: bool,
    value: Var,
}

/// Where a pattern goes when it does not match, or nothing if it is known to.
type Failed<'j> = Option<&'j mut Join>;

fn without_guard(pattern: &Pat) -> (&Pat, Option<&Expr>) {
    match pattern {
        Pat::Guard(guarded) => (&guarded.pat, Some(&guarded.guard)),
        plain => (plain, None),
    }
}

impl Lowering<'_> {
    /// Declares the variables of a pattern that always matches.
    pub(super) fn bind(&mut self, pattern: &Pat, value: Var) {
        let mut bindings = Vec::new();
        self.test(pattern, value, None, &mut bindings);
        self.declare_all(bindings);
    }

    pub(super) fn declare_all(&mut self, bindings: Vec<Binding>) {
        bindings.into_iter().for_each(|binding| {
            self.declare(&binding.name, binding.span, binding.mutable, binding.value)
        });
    }

    /// The path that a lone name stands for, if it names a constant or a variant.
    fn as_path(&self, pattern: &syn::PatIdent) -> Option<syn::ExprPath> {
        let def =
            self.reader.names.resolve(self.scope.module, &[name(&pattern.ident)], Space::Values);
        // A macro or another crate's glob can bring a constant that is not seen here.
        (name(&pattern.ident).starts_with(char::is_uppercase)
            || matches!(def, Some(Def::Constant(_) | Def::Variant(..) | Def::Type(_))))
        .then(|| syn::ExprPath {
            attrs: Vec::new(),
            qself: None,
            path: pattern.ident.clone().into(),
        })
    }

    fn compare(&mut self, prim: Prim, operands: [Var; 2], failed: Failed, span: Span) {
        let holds = self.emit(span, Op::Prim(prim), operands);
        failed.into_iter().for_each(|failed| self.branch(holds, failed, span));
    }

    pub(super) fn test(
        &mut self,
        pattern: &Pat,
        value: Var,
        failed: Failed,
        bindings: &mut Vec<Binding>,
    ) {
        self.test_rest(pattern, value, failed, bindings, false);
    }

    /// If `switched`, the value is known to be one of the pattern's [cases](Self::cases).
    fn test_rest(
        &mut self,
        pattern: &Pat,
        value: Var,
        mut failed: Failed,
        bindings: &mut Vec<Binding>,
        switched: bool,
    ) {
        let span = self.span(pattern);
        match pattern {
            Pat::Wild(_) | Pat::Rest(_) => {}
            Pat::Paren(inner) => self.test_rest(&inner.pat, value, failed, bindings, switched),
            Pat::Reference(inner) => self.test_rest(&inner.pat, value, failed, bindings, switched),
            Pat::Ident(plain) if let Some(path) = self.as_path(plain) => {
                self.test_rest(&Pat::Path(path), value, failed, bindings, switched)
            }
            Pat::Ident(plain) if plain.by_ref.is_none() || plain.mutability.is_none() => {
                plain.subpat.iter().for_each(|(_, inner)| {
                    self.test(inner, value, failed.as_deref_mut(), bindings)
                });
                let span = self.span(&plain.ident);
                bindings.push(Binding {
                    name: name(&plain.ident),
                    span,
                    mutable: plain.mutability.is_some(),
                    value,
                });
            }
            Pat::Lit(literal) => {
                let expected = self.literal(&literal.lit, span);
                self.compare(Prim::Eq, [value, expected], failed.filter(|_| !switched), span);
            }
            Pat::Range(range) => {
                let upper = if let syn::RangeLimits::Closed(_) = range.limits {
                    Prim::Le
                } else {
                    Prim::Lt
                };
                for (prim, bound) in [(Prim::Ge, &range.start), (upper, &range.end)] {
                    if let Some(bound) = bound.as_ref().map(|bound| self.expr(bound)) {
                        self.compare(prim, [value, bound], failed.as_deref_mut(), span);
                    }
                }
            }
            Pat::Tuple(tuple) => {
                if tuple.elems.iter().rev().skip(1).any(|item| matches!(item, Pat::Rest(_))) {
                    self.refuse(span, "`..` before the end of a tuple", "write `_` for each item");
                }
                for (position, item) in
                    tuple.elems.iter().enumerate().filter(|(_, item)| !matches!(item, Pat::Rest(_)))
                {
                    let part = self.emit(span, Op::Get(position.to_string()), [value]);
                    self.test(item, part, failed.as_deref_mut(), bindings);
                }
            }
            Pat::Or(alternatives) => {
                self.test_alternatives(alternatives, value, failed, bindings, switched)
            }
            Pat::Path(path)
                if !matches!(
                    self.resolve_quietly(&path.path, Space::Values),
                    Some(Resolved::Constructor(..))
                ) =>
            {
                let expected = self.path_value(path, span);
                self.compare(Prim::Eq, [value, expected], failed.filter(|_| !switched), span);
            }
            Pat::Path(_) | Pat::TupleStruct(_) | Pat::Struct(_) => {
                self.test_constructor(pattern, value, failed, bindings, switched)
            }
            _ => {
                _ = self.refuse(
                    span,
                    "this pattern",
                    "match on scalars, tuples, structs and enums, and bind by value",
                )
            }
        }
    }

    fn test_constructor(
        &mut self,
        pattern: &Pat,
        value: Var,
        mut failed: Failed,
        bindings: &mut Vec<Binding>,
        switched: bool,
    ) {
        let span = self.span(pattern);
        let (resolved, mut parts): (_, Vec<(String, &Pat)>) = match pattern {
            Pat::Struct(named) => {
                let parts =
                    named.fields.iter().map(|field| (member_name(&field.member), &*field.pat));
                (self.resolve(&named.path, Space::Types), parts.collect())
            }
            Pat::TupleStruct(listed) => (
                self.resolve(&listed.path, Space::Values),
                listed.elems.iter().map(|item| (String::new(), item)).collect(),
            ),
            Pat::Path(path) => (self.resolve(&path.path, Space::Values), Vec::new()),
            _ => return,
        };
        let Some(Resolved::Constructor(ty @ Type::Named(def, _), variant)) = resolved else {
            if resolved.is_some() {
                self.refuse(span, "this pattern", "name a struct or a variant");
            }
            return parts.into_iter().for_each(|(_, part)| self.test(part, value, None, bindings));
        };
        let def = &self.reader.program.defs[def];
        let (is_enum, is_class) = (matches!(def.kind, DefKind::Enum(_)), def.is_class());
        let (variant, count) =
            (def.variants[variant].name.clone(), def.variants[variant].fields.len());
        if !matches!(pattern, Pat::Struct(_)) {
            let (listed, rest) =
                (parts.len(), parts.iter().position(|part| matches!(part.1, Pat::Rest(_))));
            if rest.map_or(listed != count, |_| listed > count + 1) {
                let message = format!(
                    "this pattern has {}, but should have {count}",
                    counted(listed, "field")
                );
                self.error(Diagnostic::new(Code::Arity, span, message));
            }
            for (at, part) in parts.iter_mut().enumerate() {
                part.0 = if rest.is_some_and(|rest| at > rest) {
                    (count + at).saturating_sub(listed)
                } else {
                    at
                }
                .to_string();
            }
        } else if is_class {
            self.refuse(span, "a pattern for an object", "read its fields one by one");
        }
        if !is_enum {
            self.emit(span, Op::Ascribe(ty), [value]);
        } else if let Some(failed) = failed.as_deref_mut().filter(|_| !switched) {
            let holds = self.emit(span, Op::IsVariant(variant.clone()), [value]);
            self.branch(holds, failed, span);
        }
        for (field, part) in
            parts.into_iter().filter(|part| !matches!(part.1, Pat::Rest(_) | Pat::Wild(_)))
        {
            let op = if is_enum {
                Op::Payload { variant: variant.clone(), field }
            } else {
                Op::Get(field)
            };
            let inner = self.emit(self.span(part), op, [value]);
            self.test(part, inner, failed.as_deref_mut(), bindings);
        }
    }

    fn test_alternatives(
        &mut self,
        or: &syn::PatOr,
        value: Var,
        mut failed: Failed,
        bindings: &mut Vec<Binding>,
        switched: bool,
    ) {
        let span = self.span(or);
        if switched
            && or
                .cases
                .iter()
                .all(|case| matches!(case, Pat::Lit(_) | Pat::Path(_) | Pat::Ident(_)))
        {
            return or
                .cases
                .iter()
                .for_each(|case| self.test_rest(case, value, None, bindings, true));
        }
        let (mut matched, mut found) = (self.new_join(), Vec::new());
        for (at, case) in or.cases.iter().enumerate() {
            let mut next = self.new_join();
            found.clear();
            self.test(
                case,
                value,
                if at + 1 == or.cases.len() { failed.take() } else { Some(&mut next) },
                &mut found,
            );
            found.sort_by(|a, b| a.name.cmp(&b.name));
            let values = self.emit(
                span,
                Op::Tuple,
                Vec::from_iter(found.iter().map(|binding| binding.value)),
            );
            self.arrive(&mut matched, Some(values), span);
            self.resume(next, span);
        }
        let values = self.resume(matched, span);
        for (position, binding) in found.into_iter().enumerate() {
            bindings.push(Binding {
                value: self.emit(binding.span, Op::Get(position.to_string()), [values]),
                ..binding
            });
        }
    }

    /// The integers or variants that `pattern` is limited to, if it is that simple.
    fn cases(&mut self, pattern: &Pat) -> Option<Vec<Case>> {
        let (path, space) = match pattern {
            Pat::Or(or) => {
                return or
                    .cases
                    .iter()
                    .map(|case| self.cases(case))
                    .collect::<Option<Vec<_>>>()
                    .map(|all| all.concat());
            }
            Pat::Lit(literal) => {
                return Some(vec![Case::Int(int_literal(&Expr::Lit(literal.clone()))?)]);
            }
            Pat::Ident(plain) => (&self.as_path(plain)?.path, Space::Values),
            Pat::Path(syn::ExprPath { path, .. })
            | Pat::TupleStruct(syn::PatTupleStruct { path, .. }) => (path, Space::Values),
            Pat::Struct(named) => (&named.path, Space::Types),
            _ => return None,
        };
        match self.resolve_quietly(path, space)? {
            Resolved::Constant(index) => {
                Some(vec![Case::Int(int_literal(&self.reader.constants[index].syntax.1)?)])
            }
            Resolved::Constructor(Type::Named(def, _), variant) => {
                let name = &self.reader.program.defs[def].variants[variant].name;
                (!name.is_empty()).then(|| vec![Case::Variant(name.clone())])
            }
            _ => None,
        }
    }

    /// Whether a value may match two alternatives somewhere in `pattern`.
    fn may_match_twice(&mut self, pattern: &Pat) -> bool {
        struct Finder<'t>(Vec<&'t syn::PatOr>);
        impl<'t> Visit<'t> for Finder<'t> {
            fn visit_pat_or(&mut self, or: &'t syn::PatOr) {
                self.0.push(or);
                visit::visit_pat_or(self, or);
            }
        }
        let mut finder = Finder(Vec::new());
        finder.visit_pat(pattern);
        finder.0.into_iter().any(|or| {
            let (mut spans, mut variants) = (Vec::<(i128, i128)>::new(), Vec::new());
            or.cases.iter().any(|case| {
                let span = match (case, self.cases(case).as_deref()) {
                    (_, Some([Case::Variant(name)])) => {
                        let seen = variants.contains(name);
                        variants.push(name.clone());
                        return seen;
                    }
                    (_, Some(&[Case::Int(value)])) => Some((value, value)),
                    (Pat::Range(range), _) => literal_bounds(range),
                    _ => None,
                };
                let Some((low, high)) = span else { return true };
                let seen = spans.iter().any(|other| other.0 <= high && low <= other.1);
                spans.push((low, high));
                seen
            })
        })
    }

    /// Declares what `pattern` has bound, and tests the guard that follows it.
    pub(super) fn guard(
        &mut self,
        pattern: &Pat,
        bindings: Vec<Binding>,
        guard: Option<&Expr>,
        failed: &mut Join,
    ) {
        // Rust tries a guard again for each alternative that matches, with that one's bindings.
        if guard.is_some_and(|guard| !bindings.is_empty() || may_have_effects(guard))
            && self.may_match_twice(pattern)
        {
            self.refuse(
                self.span(pattern),
                "this guard on alternatives that may overlap",
                "write an arm for each alternative",
            );
        }
        self.declare_all(bindings);
        guard.into_iter().for_each(|guard| self.condition(guard, failed));
    }

    /// A `switch` goes to the first arm that can match. From there, arms are tried in order.
    pub(super) fn match_arms(&mut self, matching: &syn::ExprMatch, span: Span) -> Var {
        let value = self.expr(&matching.expr);
        let cases: Vec<_> =
            matching.arms.iter().map(|arm| self.cases(without_guard(&arm.pat).0)).collect();
        let listed = cases.iter().take_while(|cases| cases.is_some()).count();
        let (mut done, mut failed) = (self.new_join(), self.new_join());
        let mut entries: Vec<Join> = (0..=listed).map(|_| self.new_join()).collect();
        let mut first_arms = IndexMap::new();
        for (arm, cases) in cases[..listed].iter().enumerate() {
            cases
                .iter()
                .flatten()
                .for_each(|case| _ = first_arms.entry(case.clone()).or_insert(arm));
        }
        if listed == 0 {
            self.arrive(&mut entries[0], None, span);
        } else {
            let mut blocks = vec![None; listed + 1];
            let mut edge_to = |arm: usize| {
                Edge::from(*blocks[arm].get_or_insert_with(|| {
                    let block = self.builder.flow.graph.new_block();
                    entries[arm].arrivals.extend(self.arrival(block, self.slots.len(), None, span));
                    block
                }))
            };
            let (edges, otherwise) = (
                first_arms.into_iter().map(|(case, arm)| (case, edge_to(arm))).collect(),
                edge_to(listed),
            );
            self.builder.span = self.expr_span(&matching.expr);
            self.builder.switch(value, edges, otherwise);
        }
        let mut entries = entries.into_iter();
        for (at, arm) in matching.arms.iter().enumerate() {
            let switched = at < listed && failed.arrivals.is_empty();
            let mut entry = std::mem::replace(&mut failed, self.new_join());
            entry.arrivals.extend(entries.next().into_iter().flat_map(|direct| direct.arrivals));
            self.resume(entry, span);
            self.scoped(|lowering| {
                let ((pattern, guard), mut bindings) = (without_guard(&arm.pat), Vec::new());
                lowering.test_rest(pattern, value, Some(&mut failed), &mut bindings, switched);
                lowering.guard(pattern, bindings, guard, &mut failed);
                let result = lowering.expr(&arm.body);
                lowering.arrive(&mut done, Some(result), lowering.value_span(&arm.body));
            });
        }
        // rustc has checked that some arm matches, so the paths that are left stay unreachable.
        self.leave(Flow::Unreachable, &[], span);
        self.resume(done, span)
    }
}

/// The least and the greatest integer of a range between literals.
fn literal_bounds(range: &syn::PatRange) -> Option<(i128, i128)> {
    let low = range.start.as_deref().map_or(Some(i128::MIN), int_literal)?;
    let high = range.end.as_deref().map_or(Some(i128::MAX), int_literal)?;
    Some((low, high - i128::from(matches!(range.limits, syn::RangeLimits::HalfOpen(_)))))
}

fn may_have_effects(guard: &Expr) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= matches!(
                expr,
                Expr::Call(_)
                    | Expr::MethodCall(_)
                    | Expr::Block(_)
                    | Expr::Macro(_)
                    | Expr::If(_)
                    | Expr::Match(_)
            );
            visit::visit_expr(self, expr);
        }
    }
    let mut finder = Finder(false);
    finder.visit_expr(guard);
    finder.0
}
