//! What has code of its own: modules, functions, classes, annotations and type parameters.

use super::scopes::{ANNOTATED, Kind, MODULE, NAMESPACE, ScopeId};
use super::unit::{Flow, Unit, Variable};
use super::{Compiler, Val};
use crate::bytecode::{CONSTANT, Code, Description, Frame, Op, Register};
use crate::prelude::*;
use crate::types::generators::{ASYNC_GENERATOR, COROUTINE, GENERATOR};
use ruff_python_ast::{self as ast, CmpOp, Expr};
use ruff_text_size::{Ranged, TextRange};
use std::borrow::Cow;

/// What `__annotate__` takes to give the source text of the annotations.
const AS_TEXT: i64 = 4;

/// What new code is, but for its body.
struct Header<'a> {
    scope: ScopeId,
    name: &'a str,
    range: TextRange,
    parameters: Option<&'a ast::Parameters>,
    /// How many parameters it has that are not written.
    implicit: usize,
    doc: Option<Value>,
}

/// An annotation with its name, and its number if it counts only once it has run.
type Annotation<'a> = (Cow<'a, str>, &'a Expr, Option<usize>);

impl<'a> Compiler<'a> {
    fn header(&self, range: TextRange, kind: Kind, name: &'a str, implicit: usize) -> Header<'a> {
        Header {
            scope: self.scopes.of_node(range, kind),
            name,
            range,
            parameters: None,
            implicit,
            doc: None,
        }
    }

    fn qualified(&self, name: &str) -> String {
        let outer = &self.scopes.all[self.scopes.all[self.unit.scope].host];
        match outer.kind {
            Kind::Module => name.into(),
            _ if outer.symbols.get(name).is_some_and(|symbol| symbol.is_global) => name.into(),
            Kind::Class => format!("{}.{name}", self.unit.qualname),
            _ => format!("{}.<locals>.{name}", self.unit.qualname),
        }
    }

    /// Gives the variables their registers, and says where they are.
    fn open(&mut self, header: &Header<'a>) -> Frame {
        let (scope, parameters) = (&self.scopes.all[header.scope], header.parameters);
        let has_namespace = matches!(scope.kind, Kind::Module | Kind::Class);
        if scope.kind == Kind::Lazy {
            (0..header.implicit).for_each(|_| _ = self.unit.temporary());
        }
        let own = self.allocate(header.scope, |name, symbol| {
            if has_namespace {
                name == NAMESPACE || symbol.is_captured || name == ANNOTATED
            } else {
                symbol.is_own()
            }
        });
        let positional =
            header.implicit + parameters.map_or(0, |all| all.posonlyargs.len() + all.args.len());
        let (has_rest, has_keywords) =
            parameters.map_or((false, false), |all| (all.vararg.is_some(), all.kwarg.is_some()));
        let (named, first_free) = (
            positional + parameters.map_or(0, |all| all.kwonlyargs.len()),
            usize::from(self.unit.top),
        );
        for free in &scope.free {
            let register = self.unit.temporary();
            self.unit.variables.insert(free.clone(), Variable { register, is_cell: true });
        }
        self.unit.names = vec![self.py.name("format").text; self.unit.registers];
        self.unit.variables.iter().for_each(|((_, name), variable)| {
            self.unit.names[usize::from(variable.register)] = self.py.name(name).text
        });
        let class = match (scope.yields || scope.kind == Kind::GeneratorExpression, scope.is_async)
        {
            (true, is_async) => Some(if is_async { &ASYNC_GENERATOR } else { &GENERATOR }),
            (false, is_async) => is_async.then_some(&COROUTINE),
        };
        self.unit.generator =
            class.map_or(0, |_| [self.unit.temporary(), self.unit.temporary()][0]);
        (0..named + usize::from(has_rest) + usize::from(has_keywords))
            .for_each(|register| self.unit.mark_assigned(register as Register));
        own.iter()
            .filter(|variable| variable.is_cell)
            .for_each(|cell| self.emit(Op::MakeCell(cell.register)));
        let is_plain = named == positional && !has_rest && !has_keywords;
        let arity = |makes_generator| {
            if is_plain && makes_generator == class.is_some() { positional } else { usize::MAX }
        };
        Frame {
            plain_arity: arity(false),
            generator_arity: arity(true),
            positional,
            parameters: named,
            has_rest,
            has_keywords,
            first_free,
            free: scope.free.len(),
            generator_shape: class.map(|class| self.py.class(class).instances),
            generator: self.unit.generator.into(),
            ..Frame::default()
        }
    }

    /// `body` gives what the code returns at its end.
    fn code(&mut self, header: &Header<'a>, body: impl FnOnce(&mut Self) -> Val) -> Gc<Code> {
        let (py, qualname) = (self.py, self.qualified(header.name));
        let inner = Unit {
            flow: Some(Flow::default()),
            scope: header.scope,
            qualname,
            range: TextRange::empty(header.range.start()),
            ..Unit::default()
        };
        let outer = std::mem::replace(&mut self.unit, inner);
        let frame = self.open(header);
        let result = body(self);
        self.emit(Op::Return(self.operand(result)));
        let mut unit = std::mem::replace(&mut self.unit, outer);
        if unit.registers >= usize::from(CONSTANT) {
            self.fail("a function needs more than 65,000 variables and temporaries", header.range);
        }
        let ((ops, notes), frame) = (
            unit.finish(py.vm),
            Frame { registers: unit.registers, has_cleanup: unit.has_cleanup, ..frame },
        );
        let description = py.vm.alloc(Description {
            base: Object::NEW,
            name: py.name(header.name).text,
            qualname: Str::from_text(py.vm, &unit.qualname),
            doc: header.doc.unwrap_or(py.none),
            source: self.source,
            start: header.range.start().into(),
            positional_only: header.parameters.map_or(0, |all| all.posonlyargs.len()),
            variables: Frozen::from_slice(py.vm, &unit.names),
            is_function: !matches!(self.scopes.all[header.scope].kind, Kind::Module | Kind::Class),
        });
        py.vm.alloc(Code {
            base: py.base(&crate::types::code::CODE),
            space: py.space(),
            ops,
            notes,
            globals: self.globals,
            frame,
            description,
        })
    }

    fn function(
        &mut self,
        to: Register,
        header: Header<'a>,
        annotate: Val,
        defaults: &[Val],
        body: impl FnOnce(&mut Self) -> Val,
    ) {
        let code = self.code(&header, body);
        let cells = self.scopes.all[header.scope]
            .free
            .iter()
            .map(|free| Val::Register(self.unit.variables[free].register));
        let parts: Vec<_> =
            [annotate].into_iter().chain(cells).chain(defaults.iter().copied()).collect();
        self.emit(Op::Function(to, code, self.operands(&parts)));
    }

    pub fn module(&mut self, module: &'a ast::Mod) -> Gc<Code> {
        self.code(&self.header(module.range(), Kind::Module, "<module>", 1), |c| match module {
            ast::Mod::Expression(expression) => c.value(&expression.body),
            ast::Mod::Module(module) => {
                c.namespace_body(module.range, &module.body);
                c.none()
            }
        })
    }

    /// The statements of a module or a class, with its docstring and annotations.
    fn namespace_body(&mut self, range: TextRange, body: &'a [ast::Stmt]) {
        let (scope, is_module) = (&self.scopes.all[self.unit.scope], self.unit.scope == MODULE);
        self.docstring(body)
            .filter(|_| self.mode != super::Mode::Interactive || !is_module)
            .inspect(|&doc| self.store_name("__doc__", Val::Constant(doc)));
        let annotations: Vec<_> = (scope.annotated.iter().enumerate())
            .map(|(number, each)| {
                (
                    self.annotated_name(each.statement),
                    &*each.statement.annotation,
                    each.is_conditional.then_some(number),
                )
            })
            .collect();
        let define = |c: &mut Self, name, make: &dyn Fn(&mut Self) -> Val| {
            c.scoped(|c| {
                let value = make(c);
                c.store_name(name, value);
            })
        };
        if self.has_text_annotations && !annotations.is_empty() {
            define(self, "__annotations__", &|c| c.helped("dict", &[]));
        } else if annotations.iter().any(|annotation| annotation.2.is_some()) {
            define(self, ANNOTATED, &|c| c.helped("set", &[]));
        }
        let is_lazy = !self.has_text_annotations && !annotations.is_empty();
        (is_lazy && is_module)
            .then(|| define(self, "__annotate__", &|c| c.annotate(range, &annotations)));
        self.statements(body);
        (is_lazy && !is_module)
            .then(|| define(self, "__annotate_func__", &|c| c.annotate(range, &annotations)));
    }

    pub fn annotated_name(&self, statement: &'a ast::StmtAnnAssign) -> Cow<'a, str> {
        self.mangled(statement.target.as_name_expr().map_or("", |name| &name.id))
    }

    /// An annotation that is a string stands for its contents, unless it `is_quoted`.
    pub fn annotation_text(&mut self, annotation: &Expr, is_quoted: bool) -> Val {
        let written =
            self.source.text[annotation.range()].split_whitespace().collect::<Vec<_>>().join(" ");
        match annotation.as_string_literal_expr().filter(|_| !is_quoted) {
            Some(string) => self.text(string.value.to_str()),
            None => {
                self.text(&if written.contains('\'') { written } else { written.replace('"', "'") })
            }
        }
    }

    /// The function `__annotate__`.
    fn annotate(&mut self, range: TextRange, annotations: &[Annotation<'a>]) -> Val {
        let gather = |c: &mut Self, dict: Register, as_text: bool| {
            for (name, annotation, number) in annotations {
                let skip = c.unit.label();
                c.scoped(|c| {
                    if let Some(number) = *number {
                        let seen = Val::Register(c.fresh(|c, to| c.load_name(to, ANNOTATED)));
                        c.compare_and_jump(
                            Val::Constant(c.py.count(number)),
                            CmpOp::In,
                            seen,
                            false,
                            skip,
                        );
                    }
                    let value = match annotation.as_starred_expr() {
                        _ if as_text || c.has_text_annotations => {
                            c.annotation_text(annotation, c.has_text_annotations)
                        }
                        Some(starred) => Val::Register(c.fresh(|c, to| {
                            let items = c.value(&starred.value);
                            c.unpack_into(&[to], None, items);
                        })),
                        None => c.value(annotation),
                    };
                    let name = c.text(name);
                    let pair = c.pair(name, value);
                    c.emit(Op::SetItem(dict, pair));
                });
                c.unit.bind(skip);
            }
        };
        let body = |c: &mut Self| {
            let dict = c.fresh(|c, to| c.help(to, "dict", &[]));
            let test = |c: &mut Self, otherwise| {
                c.compare_and_jump(
                    Val::Register(0),
                    CmpOp::Eq,
                    Val::Constant(c.py.int(AS_TEXT)),
                    false,
                    otherwise,
                )
            };
            c.choose(test, |c| gather(c, dict, true), |c| gather(c, dict, false));
            Val::Register(dict)
        };
        Val::Register(self.fresh(|c, to| {
            c.function(to, c.header(range, Kind::Lazy, "__annotate__", 1), c.none(), &[], body)
        }))
    }

    /// A function that evaluates `value`, or `None` if there is none.
    fn lazily(&mut self, name: &'a str, value: Option<&'a Expr>) -> Val {
        let Some(value) = value else { return self.none() };
        let body =
            |c: &mut Self| c.value(value.as_starred_expr().map_or(value, |starred| &starred.value));
        Val::Register(self.fresh(|c, to| {
            c.function(to, c.header(value.range(), Kind::Lazy, name, 0), c.none(), &[], body)
        }))
    }

    /// Runs `work` where the type parameters are defined. It gets their tuple.
    fn with_type_parameters(
        &mut self,
        parameters: Option<&'a ast::TypeParams>,
        work: impl FnOnce(&mut Self, Option<Val>),
    ) {
        let Some(parameters) = parameters else { return work(self, None) };
        self.inlined(parameters.range, Kind::TypeParameters, |c| {
            let define = |parameter: &'a ast::TypeParam| {
                let kind = if parameter.is_type_var() {
                    "TypeVar"
                } else if parameter.is_param_spec() {
                    "ParamSpec"
                } else {
                    "TypeVarTuple"
                };
                let (name, bound) = (
                    parameter.name().as_str(),
                    parameter.as_type_var().and_then(|variable| variable.bound.as_deref()),
                );
                let parts = [
                    c.text(kind),
                    c.text(name),
                    c.lazily(name, bound),
                    c.lazily(name, parameter.default()),
                ];
                let value = c.in_library("_generics", "type_parameter", &parts);
                c.store_name(name, value);
                value
            };
            let values: Vec<_> = parameters.iter().map(define).collect();
            let all = c.fresh(|c, to| c.emit(Op::Tuple(to, c.operands(&values))));
            work(c, Some(Val::Register(all)));
        });
    }

    pub fn type_alias(&mut self, alias: &'a ast::StmtTypeAlias) {
        let name = alias.name.as_name_expr().map_or("", |name| &name.id);
        let made = self.fresh(|c, to| {
            c.with_type_parameters(alias.type_params.as_deref(), |c, parameters| {
                let parameters = parameters.unwrap_or(Val::Constant(c.py.tuple(&[])));
                let parts = [
                    c.text(name),
                    parameters,
                    c.lazily(name, Some(&alias.value)),
                    c.helped("module_name", &[]),
                ];
                let alias = c.in_library("_generics", "type_alias", &parts);
                c.copy(to, alias);
            });
        });
        self.store_name(name, Val::Register(made));
    }

    fn defaults(&mut self, parameters: Option<&'a ast::Parameters>) -> Vec<Val> {
        let defaults = parameters
            .into_iter()
            .flat_map(|all| all.iter_non_variadic_params())
            .map(|each| each.default.as_deref());
        let defaults: Vec<_> = defaults.collect();
        let value = |default: Option<&'a Expr>| {
            default.map_or(Val::Constant(self.py.unbound), |default| self.value(default))
        };
        if defaults.iter().any(Option::is_some) {
            defaults.into_iter().map(value).collect()
        } else {
            Vec::new()
        }
    }

    pub fn lambda(&mut self, to: Register, lambda: &'a ast::ExprLambda) {
        let parameters = lambda.parameters.as_deref();
        let (defaults, header) = (
            self.defaults(parameters),
            Header { parameters, ..self.header(lambda.range, Kind::Function, "<lambda>", 0) },
        );
        self.function(to, header, self.none(), &defaults, |c| c.value(&lambda.body));
    }

    pub fn generator_expression(&mut self, to: Register, generator: &'a ast::ExprGenerator) {
        let loops = &generator.generators;
        let iterator = Val::Register(self.iterator(&loops[0].iter, loops[0].is_async));
        let body = |c: &mut Self| {
            c.at(generator, |c| c.nested_loops(0, loops, &|c| c.yield_item(&generator.elt)));
            c.none()
        };
        let function = self.fresh(|c, to| {
            c.function(
                to,
                c.header(generator.range, Kind::GeneratorExpression, "<genexpr>", 1),
                c.none(),
                &[],
                body,
            )
        });
        self.emit(Op::Call(to, function, self.operands(&[iterator])));
    }

    /// Binds `name` to what `define` makes, after its decorators have had it.
    fn decorated(
        &mut self,
        name: &'a str,
        decorators: &'a [ast::Decorator],
        define: impl FnOnce(&mut Self, Register),
    ) {
        let callees: Vec<_> =
            decorators.iter().map(|decorator| self.register(&decorator.expression)).collect();
        let made = self.fresh(define);
        for (decorator, callee) in decorators.iter().zip(callees).rev() {
            self.at(&decorator.expression, |c| {
                c.emit(Op::Call(made, callee, c.operands(&[Val::Register(made)])))
            });
        }
        self.store_name(name, Val::Register(made));
    }

    pub fn function_statement(&mut self, function: &'a ast::StmtFunctionDef) {
        self.decorated(&function.name, &function.decorator_list, |c, to| {
            let defaults = c.defaults(Some(&function.parameters));
            c.with_type_parameters(function.type_params.as_deref(), |c, type_parameters| {
                let named = function
                    .parameters
                    .iter()
                    .filter_map(|each| Some((c.mangled(each.name()), each.annotation()?, None)));
                let annotations: Vec<_> = named
                    .chain(
                        function.returns.as_deref().map(|returns| ("return".into(), returns, None)),
                    )
                    .collect();
                let annotate = if annotations.is_empty() || c.source.origin.is_library {
                    c.none()
                } else {
                    c.annotate(function.range, &annotations)
                };
                let (parameters, doc) = (Some(&*function.parameters), c.docstring(&function.body));
                c.function(
                    to,
                    Header {
                        parameters,
                        doc,
                        ..c.header(function.range, Kind::Function, &function.name, 0)
                    },
                    annotate,
                    &defaults,
                    |c| {
                        c.statements(&function.body);
                        c.none()
                    },
                );
                type_parameters.inspect(|&all| c.store_attribute(to, "__type_params__", all));
            });
        });
    }

    fn class_body(&mut self, class: &'a ast::StmtClassDef) -> Val {
        let (id, py) = (self.unit.scope, self.py);
        let first = [
            self.helped("module_name", &[]),
            self.text(&self.unit.qualname.clone()),
            Val::Constant(py.count(self.source.line_of(class.start().into()))),
        ];
        ["__module__", "__qualname__", "__firstlineno__"]
            .into_iter()
            .zip(first)
            .for_each(|(name, value)| self.store_in(id, name, value));
        if let Some(parameters) = &class.type_params {
            let values: Vec<_> = parameters
                .iter()
                .map(|each| Val::Register(self.fresh(|c, to| c.load_name(to, each.name()))))
                .collect();
            let all = self.fresh(|c, to| c.emit(Op::Tuple(to, c.operands(&values))));
            self.store_in(id, "__type_params__", Val::Register(all));
        }
        self.namespace_body(class.range, &class.body);
        let attributes: Vec<_> =
            self.scopes.all[id].attributes.iter().map(|name| py.str(name)).collect();
        self.store_in(id, "__static_attributes__", Val::Constant(py.tuple(&attributes)));
        let namespace = self.variable(id, NAMESPACE.into()).0;
        namespace
            .is_cell
            .then(|| self.store_in(id, "__classdictcell__", Val::Register(namespace.register)));
        let cell = self
            .unit
            .variables
            .get(&(id, "__class__".into()))
            .map(|cell| Val::Register(cell.register));
        cell.inspect(|&cell| self.store_in(id, "__classcell__", cell)).unwrap_or(self.none())
    }

    pub fn class_statement(&mut self, class: &'a ast::StmtClassDef) {
        self.decorated(&class.name, &class.decorator_list, |c, to| {
            c.with_type_parameters(class.type_params.as_deref(), |c, type_parameters| {
                let body = Val::Register(c.fresh(|c, to| {
                    c.function(
                        to,
                        c.header(class.range, Kind::Class, &class.name, 1),
                        c.none(),
                        &[],
                        |c| c.class_body(class),
                    )
                }));
                let arguments = class.arguments.as_deref();
                arguments.inspect(|arguments| c.check_keywords(arguments));
                let bases = c.fresh(|c, to| {
                    c.sequence(
                        to,
                        arguments.map_or(&[], |arguments| &arguments.args),
                        Op::List,
                        None,
                    )
                });
                if let Some(parameters) = type_parameters {
                    let base = c.in_library("_generics", "generic_base", &[parameters]);
                    let base = c.in_register(base);
                    c.emit(Op::Append(bases, base));
                }
                let parts = [
                    body,
                    c.text(&class.name),
                    Val::Register(bases),
                    arguments.map_or(c.none(), |arguments| c.packed_keywords(body, arguments)),
                ];
                let start = c.source.text[..class.name.start().into()]
                    .rfind("class")
                    .unwrap_or_default() as u32;
                c.at(&TextRange::new(start.into(), class.end()), |c| {
                    c.help(to, "build_class", &parts)
                });
            });
        });
    }
}
