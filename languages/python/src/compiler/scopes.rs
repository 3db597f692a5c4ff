//! Finds the scopes of a source, and which of them each name belongs to.

use super::source::Problem;
use indexmap::{IndexMap, IndexSet};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Cow;

/// Statements, expressions and patterns may be nested so deep.
const MAX_DEPTH: usize = 5000;

/// The variable that holds the namespace of a class body, or of a text for `exec`.
pub const NAMESPACE: &str = ".namespace";
/// The variable of a class or a module that has the numbers of the conditional annotations that have run.
pub const ANNOTATED: &str = "__conditional_annotations__";

pub type ScopeId = usize;
pub const MODULE: ScopeId = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Module,
    Class,
    Function,
    GeneratorExpression,
    /// Annotations, or the value of a type alias. It is a function that sees the class around it.
    Lazy,
    /// These two have no code of their own: their variables are temporaries of the code around them.
    Comprehension,
    TypeParameters,
}

impl Kind {
    fn is_inlined(self) -> bool {
        matches!(self, Kind::Comprehension | Kind::TypeParameters)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Symbol {
    is_bound: bool,
    pub is_parameter: bool,
    pub is_global: bool,
    is_nonlocal: bool,
    pub is_captured: bool,
    /// It can lose its value again.
    pub is_deleted: bool,
    /// It can change in the middle of an expression.
    pub is_volatile: bool,
}

impl Symbol {
    pub fn is_own(self) -> bool {
        self.is_bound && !self.is_global && !self.is_nonlocal
    }
}

/// An annotation of a variable of a class or a module.
#[derive(Clone, Copy)]
pub struct Annotated<'a> {
    pub statement: &'a ast::StmtAnnAssign,
    pub is_conditional: bool,
}

pub struct Scope<'a> {
    pub kind: Kind,
    pub parent: ScopeId,
    /// The scope whose code it runs in.
    pub host: ScopeId,
    pub class_name: Option<&'a str>,
    pub symbols: IndexMap<Cow<'a, str>, Symbol, FxBuildHasher>,
    /// The variables of other code that it or the code within it uses.
    pub free: IndexSet<(ScopeId, Cow<'a, str>), FxBuildHasher>,
    pub yields: bool,
    pub is_async: bool,
    pub annotated: Vec<Annotated<'a>>,
    /// For a class, the attributes of `self` that its methods assign.
    pub attributes: std::collections::BTreeSet<&'a str>,
}

/// Where a name is looked for: in a namespace, if there is one, and then in a variable or the globals.
pub struct Place {
    pub namespace: Option<ScopeId>,
    pub owner: Option<ScopeId>,
}

pub struct Scopes<'a> {
    pub all: Vec<Scope<'a>>,
    by_node: FxHashMap<(TextRange, Kind), ScopeId>,
    current: ScopeId,
    uses: Vec<(ScopeId, Cow<'a, str>)>,
    nonlocals: Vec<(ScopeId, &'a ast::Identifier)>,
    /// The module's variables are in a namespace apart from its globals.
    has_namespace: bool,
    /// The annotations of functions are left out, or are only text.
    ignores_annotations: bool,
    depth: usize,
    is_conditional: bool,
    pub problem: Option<Problem>,
}

pub fn too_deep(at: ruff_text_size::TextSize) -> Problem {
    Problem::new(format!("the source is nested more than {MAX_DEPTH} deep"), TextRange::empty(at))
}

/// A private name of a class gets that of the class in front.
pub fn mangle<'n>(class: Option<&str>, name: &'n str) -> Cow<'n, str> {
    match class.map(|class| class.trim_start_matches('_')) {
        Some(class)
            if name.starts_with("__")
                && !name.ends_with("__")
                && !class.is_empty()
                && !name.contains('.') =>
        {
            format!("_{class}{name}").into()
        }
        _ => name.into(),
    }
}

/// The parameters, in the order of their registers.
pub fn in_register_order(parameters: &ast::Parameters) -> impl Iterator<Item = &ast::Parameter> {
    let named = parameters.iter_non_variadic_params().map(|each| &each.parameter);
    named.chain(parameters.vararg.as_deref()).chain(parameters.kwarg.as_deref())
}

impl<'a> Scopes<'a> {
    pub fn of(module: &'a ast::Mod, has_namespace: bool, ignores_annotations: bool) -> Scopes<'a> {
        let (all, by_node, uses, nonlocals) = Default::default();
        let mut scopes = Scopes {
            all,
            by_node,
            current: MODULE,
            uses,
            nonlocals,
            has_namespace,
            ignores_annotations,
            depth: 0,
            is_conditional: false,
            problem: None,
        };
        scopes.within(module.range(), Kind::Module, |scopes| {
            scopes.bind(NAMESPACE);
            match module {
                ast::Mod::Module(module) => scopes.visit_namespace(module.range, &module.body),
                ast::Mod::Expression(expression) => scopes.visit_expr(&expression.body),
            }
        });
        for (scope, name) in std::mem::take(&mut scopes.uses) {
            let place = scopes.resolve(scope, &name);
            place.namespace.inspect(|&owner| scopes.capture(scope, owner, NAMESPACE.into()));
            place.owner.inspect(|&owner| scopes.capture(scope, owner, name));
        }
        for (scope, name) in std::mem::take(&mut scopes.nonlocals) {
            if scopes.resolve(scope, &mangle(scopes.all[scope].class_name, name)).owner.is_none() {
                scopes.fail(format!("no binding for nonlocal '{name}' found"), name.range);
            }
        }
        scopes
    }

    pub fn of_node(&self, range: TextRange, kind: Kind) -> ScopeId {
        self.by_node[&(range, kind)]
    }

    pub fn resolve(&self, start: ScopeId, name: &str) -> Place {
        let (mut id, mut namespace, mut sees_class) = (start, None, true);
        loop {
            let scope = &self.all[id];
            let symbol = scope.symbols.get(name).copied().unwrap_or_default();
            match scope.kind {
                Kind::Module => {
                    let is_in_namespace =
                        self.has_namespace && self.all[start].host == MODULE && !symbol.is_global;
                    return Place {
                        namespace: namespace.or(is_in_namespace.then_some(MODULE)),
                        owner: None,
                    };
                }
                Kind::Class
                    if name == ANNOTATED
                        || name == "__class__" && !sees_class && self.all[start].host != id =>
                {
                    return Place { namespace: None, owner: Some(id) };
                }
                Kind::Class if !sees_class => {}
                _ if symbol.is_global => return Place { namespace, owner: None },
                Kind::Class if symbol.is_own() && name != "__class__" => {
                    return Place { namespace: Some(id), owner: None };
                }
                Kind::Class => namespace = Some(id).filter(|_| !symbol.is_nonlocal),
                _ if symbol.is_own() => return Place { namespace, owner: Some(id) },
                _ => {}
            }
            sees_class &= matches!(scope.kind, Kind::Lazy | Kind::TypeParameters);
            id = scope.parent;
        }
    }

    fn capture(&mut self, user: ScopeId, owner: ScopeId, name: Cow<'a, str>) {
        let mut id = self.all[user].host;
        while id != self.all[owner].host {
            self.all[owner].symbols.entry(name.clone()).or_default().is_captured = true;
            self.all[id].free.insert((owner, name.clone()));
            id = self.all[self.all[id].parent].host;
        }
    }

    fn fail(&mut self, message: impl Into<String>, range: TextRange) {
        self.problem.get_or_insert(Problem::new(message, range));
    }

    fn within(&mut self, range: TextRange, kind: Kind, visit: impl FnOnce(&mut Self)) {
        let (id, parent, was_conditional) =
            (self.all.len(), self.current, std::mem::take(&mut self.is_conditional));
        let (host, class_name) = (
            if kind.is_inlined() { self.all[parent].host } else { id },
            self.all.get(parent).and_then(|parent| parent.class_name),
        );
        let (symbols, free, annotated, attributes) = Default::default();
        self.all.push(Scope {
            kind,
            parent,
            host,
            class_name,
            symbols,
            free,
            yields: false,
            is_async: false,
            annotated,
            attributes,
        });
        self.by_node.insert((range, kind), id);
        self.current = id;
        visit(self);
        (self.current, self.is_conditional) = (parent, was_conditional);
    }

    fn symbol_in(&mut self, scope: ScopeId, name: &'a str) -> &mut Symbol {
        let name = mangle(self.all[self.current].class_name, name);
        self.uses.push((self.current, name.clone()));
        self.all[scope].symbols.entry(name).or_default()
    }

    fn bind(&mut self, name: &'a str) -> &mut Symbol {
        let symbol = self.symbol_in(self.current, name);
        symbol.is_bound = true;
        symbol
    }

    fn host(&mut self) -> &mut Scope<'a> {
        let host = self.all[self.current].host;
        &mut self.all[host]
    }

    fn enclosing(&self, is_wanted: impl Fn(Kind) -> bool) -> ScopeId {
        std::iter::successors(Some(self.current), |&id| Some(self.all[id].parent))
            .find(|&id| id == MODULE || is_wanted(self.all[id].kind))
            .unwrap_or(MODULE)
    }

    fn awaits(&mut self, what: &str, range: TextRange) {
        let host = self.host();
        host.is_async |= host.kind == Kind::GeneratorExpression;
        if !host.is_async {
            let place = if host.kind == Kind::Function || what != "await" {
                "async function"
            } else {
                "function"
            };
            self.fail(format!("'{what}' outside {place}"), range);
        }
    }

    fn nested(&mut self, range: TextRange, visit: impl FnOnce(&mut Self)) {
        if self.depth >= MAX_DEPTH {
            self.problem.get_or_insert_with(|| too_deep(range.start()));
            return;
        }
        self.depth += 1;
        visit(self);
        self.depth -= 1;
    }

    /// The body of a class or a module, and its annotations.
    fn visit_namespace(&mut self, range: TextRange, body: &'a [Stmt]) {
        self.visit_body(body);
        let annotated = self.all[self.current].annotated.clone();
        if annotated.iter().any(|each| each.is_conditional) {
            self.bind(ANNOTATED);
        }
        self.within(range, Kind::Lazy, |scopes| {
            for each in annotated {
                each.is_conditional.then(|| scopes.symbol_in(scopes.current, ANNOTATED));
                scopes.visit_expr(&each.statement.annotation);
            }
        });
    }

    fn visit_function(
        &mut self,
        range: TextRange,
        parameters: Option<&'a ast::Parameters>,
        is_async: bool,
        body: impl FnOnce(&mut Self),
    ) {
        self.within(range, Kind::Function, |scopes| {
            scopes.host().is_async = is_async;
            for parameter in parameters.into_iter().flat_map(in_register_order) {
                if std::mem::replace(&mut scopes.bind(&parameter.name).is_parameter, true) {
                    scopes.fail(
                        format!("duplicate parameter '{}' in function definition", parameter.name),
                        parameter.name.range,
                    );
                }
            }
            body(scopes);
        });
    }

    fn visit_defaults(&mut self, parameters: &'a ast::Parameters) {
        parameters
            .iter_non_variadic_params()
            .filter_map(|each| each.default.as_deref())
            .for_each(|default| self.visit_expr(default));
    }

    fn visit_lazily(&mut self, value: &'a Expr) {
        self.within(value.range(), Kind::Lazy, |scopes| scopes.visit_expr(value));
    }

    fn with_type_parameters(
        &mut self,
        parameters: Option<&'a ast::TypeParams>,
        visit: impl FnOnce(&mut Self),
    ) {
        let Some(parameters) = parameters else { return visit(self) };
        self.within(parameters.range, Kind::TypeParameters, |scopes| {
            for parameter in parameters.iter() {
                if scopes.all[scopes.current].symbols.contains_key(parameter.name().as_str()) {
                    scopes.fail(
                        format!("duplicate type parameter '{}'", parameter.name()),
                        parameter.range(),
                    );
                }
                scopes.bind(parameter.name());
                parameter
                    .as_type_var()
                    .and_then(|variable| variable.bound.as_deref())
                    .into_iter()
                    .chain(parameter.default())
                    .for_each(|each| scopes.visit_lazily(each));
            }
            visit(scopes);
        });
    }

    fn visit_loops(
        &mut self,
        range: TextRange,
        kind: Kind,
        loops: &'a [ast::Comprehension],
        results: [Option<&'a Expr>; 2],
    ) {
        self.visit_expr(&loops[0].iter);
        self.within(range, kind, |scopes| {
            (kind == Kind::GeneratorExpression).then(|| scopes.bind(".0"));
            for (index, each) in loops.iter().enumerate() {
                each.is_async.then(|| scopes.awaits("async for", range));
                (index > 0)
                    .then_some(&each.iter)
                    .into_iter()
                    .chain([&each.target])
                    .chain(&each.ifs)
                    .for_each(|part| scopes.visit_expr(part));
            }
            results.into_iter().flatten().for_each(|result| scopes.visit_expr(result));
        });
    }

    fn declare(&mut self, name: &'a ast::Identifier, word: &str, range: TextRange) {
        let earlier = self.all[self.current]
            .symbols
            .get(&*mangle(self.all[self.current].class_name, name))
            .copied();
        let symbol = self.symbol_in(self.current, name);
        *(if word == "global" { &mut symbol.is_global } else { &mut symbol.is_nonlocal }) = true;
        let problem = match earlier {
            _ if symbol.is_global && symbol.is_nonlocal => "is nonlocal and global".into(),
            Some(earlier) if earlier.is_global || earlier.is_nonlocal => return,
            Some(earlier) if earlier.is_parameter => format!("is parameter and {word}"),
            Some(earlier) if earlier.is_bound => {
                format!("is assigned to before {word} declaration")
            }
            Some(_) => format!("is used prior to {word} declaration"),
            None => return,
        };
        self.fail(format!("name '{name}' {problem}"), range);
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                function
                    .decorator_list
                    .iter()
                    .for_each(|decorator| self.visit_decorator(decorator));
                self.visit_defaults(&function.parameters);
                self.bind(&function.name);
                self.with_type_parameters(function.type_params.as_deref(), |scopes| {
                    let annotations = function
                        .parameters
                        .iter()
                        .filter_map(|parameter| parameter.annotation())
                        .chain(function.returns.as_deref());
                    let annotations: Vec<_> =
                        annotations.filter(|_| !scopes.ignores_annotations).collect();
                    scopes.within(function.range, Kind::Lazy, |scopes| {
                        annotations.into_iter().for_each(|annotation| scopes.visit_expr(annotation))
                    });
                    scopes.visit_function(
                        function.range,
                        Some(&function.parameters),
                        function.is_async,
                        |scopes| scopes.visit_body(&function.body),
                    );
                });
            }
            Stmt::ClassDef(class) => {
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.bind(&class.name);
                self.with_type_parameters(class.type_params.as_deref(), |scopes| {
                    class.arguments.iter().for_each(|arguments| scopes.visit_arguments(arguments));
                    scopes.within(class.range, Kind::Class, |scopes| {
                        scopes.host().class_name = Some(&class.name);
                        scopes.bind(NAMESPACE);
                        class
                            .type_params
                            .iter()
                            .flat_map(|all| all.iter())
                            .for_each(|each| _ = scopes.symbol_in(scopes.current, each.name()));
                        scopes.visit_namespace(class.range, &class.body);
                    });
                });
            }
            Stmt::TypeAlias(alias) => {
                self.visit_expr(&alias.name);
                self.with_type_parameters(alias.type_params.as_deref(), |scopes| {
                    scopes.visit_lazily(&alias.value)
                });
            }
            Stmt::AnnAssign(statement) => {
                if statement.simple && matches!(self.host().kind, Kind::Module | Kind::Class) {
                    let is_conditional = self.is_conditional;
                    self.host().annotated.push(Annotated { statement, is_conditional });
                }
                statement
                    .value
                    .as_deref()
                    .into_iter()
                    .chain([&*statement.target])
                    .for_each(|part| self.visit_expr(part));
            }
            Stmt::Global(global) => {
                global.names.iter().for_each(|name| self.declare(name, "global", global.range))
            }
            Stmt::Nonlocal(nonlocal) if self.current == MODULE => {
                self.fail("nonlocal declaration not allowed at module level", nonlocal.range)
            }
            Stmt::Nonlocal(nonlocal) => {
                nonlocal
                    .names
                    .iter()
                    .for_each(|name| self.declare(name, "nonlocal", nonlocal.range));
                self.nonlocals.extend(nonlocal.names.iter().map(|name| (self.current, name)));
            }
            _ => {
                match statement {
                    Stmt::For(each) if each.is_async => self.awaits("async for", each.range),
                    Stmt::With(with) if with.is_async => self.awaits("async with", with.range),
                    _ => {}
                }
                let was_conditional = std::mem::replace(&mut self.is_conditional, true);
                visitor::walk_stmt(self, statement);
                self.is_conditional = was_conditional;
            }
        }
    }

    fn expression(&mut self, expr: &'a Expr) {
        let range = expr.range();
        match expr {
            Expr::Name(name) if name.ctx == ExprContext::Load => {
                self.symbol_in(self.current, &name.id);
                if name.id == "super" && self.all[self.current].class_name.is_some() {
                    self.uses.push((self.current, "__class__".into()));
                }
            }
            Expr::Name(name) => self.bind(&name.id).is_deleted |= name.ctx == ExprContext::Del,
            Expr::Named(named) if let Expr::Name(name) = &*named.target => {
                self.visit_expr(&named.value);
                let owner = self.enclosing(|kind| {
                    !matches!(kind, Kind::Comprehension | Kind::GeneratorExpression)
                });
                if owner != self.current
                    && self.all[self.current]
                        .symbols
                        .get(name.id.as_str())
                        .is_some_and(|symbol| symbol.is_bound)
                {
                    self.fail(format!("assignment expression cannot rebind comprehension iteration variable '{}'", name.id), name.range);
                } else if owner != self.current && self.all[owner].kind == Kind::Class {
                    self.fail("assignment expression within a comprehension cannot be used in a class body", name.range);
                }
                let symbol = self.symbol_in(owner, &name.id);
                (symbol.is_bound, symbol.is_volatile) = (true, true);
            }
            Expr::Lambda(lambda) => {
                lambda.parameters.iter().for_each(|parameters| self.visit_defaults(parameters));
                self.visit_function(range, lambda.parameters.as_deref(), false, |scopes| {
                    scopes.visit_expr(&lambda.body)
                });
            }
            Expr::ListComp(list) => self.visit_loops(
                range,
                Kind::Comprehension,
                &list.generators,
                [Some(&list.elt), None],
            ),
            Expr::SetComp(set) => self.visit_loops(
                range,
                Kind::Comprehension,
                &set.generators,
                [Some(&set.elt), None],
            ),
            Expr::DictComp(dict) => self.visit_loops(
                range,
                Kind::Comprehension,
                &dict.generators,
                [dict.key.as_deref(), Some(&dict.value)],
            ),
            Expr::Generator(generator) => self.visit_loops(
                range,
                Kind::GeneratorExpression,
                &generator.generators,
                [Some(&generator.elt), None],
            ),
            _ => {
                match (expr, self.all[self.current].kind) {
                    (Expr::YieldFrom(_), Kind::Function) if self.host().is_async => {
                        self.fail("'yield from' inside async function", range)
                    }
                    (Expr::Yield(_) | Expr::YieldFrom(_), Kind::Function) => {
                        self.host().yields = true
                    }
                    (Expr::Yield(_) | Expr::YieldFrom(_), Kind::Comprehension) => {
                        self.fail("'yield' inside list comprehension", range)
                    }
                    (Expr::Yield(_) | Expr::YieldFrom(_), Kind::GeneratorExpression) => {
                        self.fail("'yield' inside generator expression", range)
                    }
                    (Expr::Yield(_) | Expr::YieldFrom(_), _) => {
                        self.fail("'yield' outside function", range)
                    }
                    (Expr::Await(_), _) => self.awaits("await", range),
                    (Expr::Attribute(attribute), _)
                        if attribute.ctx == ExprContext::Store
                            && attribute
                                .value
                                .as_name_expr()
                                .is_some_and(|name| name.id == "self") =>
                    {
                        let class = self.enclosing(|kind| kind == Kind::Class);
                        self.all[class].attributes.insert(&attribute.attr);
                    }
                    _ => {}
                }
                visitor::walk_expr(self, expr);
            }
        }
    }
}

/// The name that a pattern binds by itself.
pub fn captured_by(pattern: &ast::Pattern) -> Option<&ast::Identifier> {
    match pattern {
        ast::Pattern::MatchAs(capture) => capture.name.as_ref(),
        ast::Pattern::MatchStar(star) => star.name.as_ref(),
        ast::Pattern::MatchMapping(mapping) => mapping.rest.as_ref(),
        _ => None,
    }
}

/// The name that an import binds.
pub fn bound_by(alias: &ast::Alias) -> &str {
    alias
        .asname
        .as_ref()
        .map_or_else(|| alias.name.split('.').next().unwrap_or_default(), |name| name.as_str())
}

impl<'a> Visitor<'a> for Scopes<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.nested(statement.range(), |scopes| scopes.statement(statement));
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.nested(expr.range(), |scopes| scopes.expression(expr));
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        captured_by(pattern).inspect(|name| _ = self.bind(name));
        self.nested(pattern.range(), |scopes| visitor::walk_pattern(scopes, pattern));
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        match bound_by(alias) {
            "*" if self.current != MODULE => {
                self.fail("import * only allowed at module level", alias.range)
            }
            name => _ = self.bind(name),
        }
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.bind(name).is_deleted = true);
        visitor::walk_except_handler(self, handler);
    }
}
