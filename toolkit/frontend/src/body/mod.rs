//! Lowers function bodies to flow graphs in SSA form.
//!
//! Each variable that can be assigned has a *slot* that holds its current value. Where paths meet,
//! the slots that differ become block parameters.

mod calls;
mod closure;
mod control;
mod expr;
mod iterate;
mod macros;
mod pattern;

use crate::declare::FunctionItem;
use crate::load::is_conditional;
use crate::mentions::Mentions;
use crate::names::PRELUDE;
use crate::syntax::{self, name};
use crate::types::Scope;
use crate::{Reader, outside};
use rustc_hash::{FxHashMap, FxHashSet};
use syn::spanned::Spanned;
use syn::visit::Visit;
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::builder::GraphBuilder;
use tracewright_ir::graph::{BlockId, ENTRY, Flow, Var};
use tracewright_ir::{Body, Declared, DefId, FuncFlags, FuncId, Function, Op, Type, TypeParam};

#[derive(Clone, Copy)]
enum Storage {
    Fixed(Var),
    Slot(usize),
    /// A closure assigns it, so it lives in this array of one `Captured`.
    Boxed(Var),
}

#[derive(Clone)]
struct Local {
    name: String,
    span: Span,
    storage: Storage,
    /// The written type of a variable that has no value yet.
    ty: Option<Type>,
}

/// Paths that will meet.
struct Join {
    /// How many slots are in scope there.
    slots: usize,
    arrivals: Vec<Arrival>,
}

struct Arrival {
    block: BlockId,
    slots: Vec<Option<Var>>,
    value: Option<Var>,
    span: Span,
}

/// A loop or a labelled block.
struct Target {
    label: Option<String>,
    breaks: Join,
    continues: Option<Join>,
}

struct Lowering<'r> {
    reader: &'r mut Reader,
    scope: Scope,
    function: FuncId,
    builder: GraphBuilder,
    /// Control can get to the current block.
    live: bool,
    locals: Vec<Local>,
    /// For each name, the locals that have it, innermost last.
    visible: FxHashMap<String, Vec<usize>>,
    /// Each with the local that it belongs to.
    slots: Vec<(usize, Option<Var>)>,
    targets: Vec<Target>,
    /// The names that closures in this body assign.
    boxed: FxHashSet<String>,
    /// In a portal: its parameters, and how many of them are green.
    portal: Option<(Vec<syn::Ident>, usize)>,
}

impl Reader {
    pub(crate) fn lower_function(&mut self, item: &FunctionItem, mut broken: bool) {
        let before = self.errors.len();
        let mut lowering = Lowering::new(
            self,
            item.scope.clone(),
            item.id,
            closure::assigned_in_closures(|v| v.visit_block(item.block)),
        );
        match item
            .marks
            .portal
            .as_ref()
            .map(|greens| (syntax::Portal::new(item.signature, item.block, greens), greens.len()))
        {
            Some((Ok(portal), greens)) => {
                lowering.portal =
                    Some((portal.params.iter().map(|p| p.0.clone()).collect(), greens))
            }
            Some((Err(error), _)) => {
                lowering.error(Diagnostic::new(
                    Code::MalformedPortal,
                    lowering.span(&error.span()),
                    error.to_string(),
                ));
                broken = true;
            }
            None => {}
        }
        lowering.refuse_conditionals(item.signature, item.block);
        if !broken {
            for input in &item.signature.inputs {
                let param = lowering.builder.param(ENTRY, "");
                match input {
                    syn::FnArg::Receiver(own) => lowering.declare(
                        "self",
                        lowering.span(own),
                        own.mutability.is_some(),
                        param,
                    ),
                    syn::FnArg::Typed(typed) => lowering.bind(&typed.pat, param),
                }
            }
            let result = lowering.block(item.block);
            let last = item
                .block
                .stmts
                .last()
                .map_or(lowering.span(item.block), |last| lowering.stmt_span(last));
            lowering.finish(result, last);
        }
        if broken || self.broken_since(before) {
            self.program.functions[item.id].body =
                Body::Broken(Mentions::of(item.block).into_names());
        }
    }

    /// Whether an error after the first `before` leaves a graph that can't be trusted.
    fn broken_since(&self, before: usize) -> bool {
        self.errors[before..].iter().any(|error| !self.contained.contains(&error.primary.span))
    }

    /// The function that a tuple struct or tuple variant is as a value.
    fn constructor_function(&mut self, def: DefId, variant: usize) -> FuncId {
        if let Some(&function) = self.constructors.get(&(def, variant)) {
            return function;
        }
        let declared = &self.program.defs[def];
        let (made, span) = (declared.variants[variant].clone(), declared.span);
        let type_params: Vec<_> = declared
            .params
            .iter()
            .map(|name| TypeParam { name: name.clone(), bound: Type::Infer })
            .collect();
        let ty = Type::Named(def, (0..type_params.len()).map(Type::Param).collect());
        let id = self.program.functions.push(Function {
            name: format!("{}::{}$new", declared.name, made.name),
            type_params,
            params: made
                .fields
                .iter()
                .map(|field| Declared { ty: field.ty.clone(), span })
                .collect(),
            result: Declared { ty: ty.clone(), span },
            span,
            ..Function::default()
        });
        self.constructors.insert((def, variant), id);
        let mut lowering = Lowering::new(self, Scope::of(PRELUDE), id, FxHashSet::default());
        let values: Vec<_> =
            made.fields.iter().map(|_| lowering.builder.param(ENTRY, "")).collect();
        let fields = made.fields.into_iter().map(|field| field.name).collect();
        let value = lowering.emit(span, Op::Make { ty, variant: made.name, fields }, values);
        lowering.finish(value, span);
        id
    }

    /// The function that computes constant number `index`.
    fn constant_function(&mut self, index: usize) -> FuncId {
        let constant = &self.constants[index];
        if let Some(function) = constant.function {
            return function;
        }
        let (scope, span, syntax) =
            (constant.scope.clone(), constant.span, constant.syntax.clone());
        // Constants in different blocks of one module may share a name.
        let name = format!("{}${index}", constant.name);
        let before = self.errors.len();
        let result =
            Declared { ty: self.ty(&scope, &syntax.0), span: self.span(&scope, &syntax.0) };
        let (flags, type_params) =
            (FuncFlags { inline: true, ..FuncFlags::default() }, scope.type_params.clone());
        let id = self.program.functions.push(Function {
            name,
            flags,
            type_params,
            result,
            span,
            ..Function::default()
        });
        self.constants[index].function = Some(id);
        let mut lowering = Lowering::new(self, scope, id, FxHashSet::default());
        let value = lowering.expr(&syntax.1);
        lowering.finish(value, span);
        if self.broken_since(before) {
            self.program.functions[id].body = Body::Broken(Vec::new());
        }
        id
    }
}

impl<'r> Lowering<'r> {
    fn new(
        reader: &'r mut Reader,
        scope: Scope,
        function: FuncId,
        boxed: FxHashSet<String>,
    ) -> Self {
        let (builder, locals, visible, slots, targets) = Default::default();
        Lowering {
            reader,
            scope,
            function,
            builder,
            live: true,
            locals,
            visible,
            slots,
            targets,
            boxed,
            portal: None,
        }
    }

    fn finish(mut self, result: Var, span: Span) {
        self.leave(Flow::Return, &[result], span);
        let mut flow = self.builder.flow;
        flow.graph.sort_blocks();
        flow.graph.remove_trivial_params();
        self.reader.program.functions[self.function].body = Body::Flow(flow);
    }

    fn span(&self, node: &impl Spanned) -> Span {
        self.reader.span(&self.scope, node)
    }

    fn error(&mut self, error: Diagnostic) -> Var {
        self.reader.errors.push(error);
        self.builder.unit()
    }

    fn refuse(&mut self, span: Span, what: &str, help: &str) -> Var {
        self.error(outside(span, what, help))
    }

    /// Runs `read`, whose errors the caller makes up for with `invalid`.
    fn contain<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.reader.errors.len();
        let result = read(self);
        let spans = self.reader.errors[before..].iter().map(|error| error.primary.span);
        self.reader.contained.extend(spans);
        result
    }

    /// A value in the place of `code`, which has an error.
    fn invalid(&mut self, code: &dyn quote::ToTokens, operands: &[Var], span: Span) -> Var {
        self.emit(span, Op::Invalid(Mentions::of(code).into_names()), operands)
    }

    fn emit(&mut self, span: Span, op: Op, args: impl AsRef<[Var]>) -> Var {
        self.builder.span = span;
        self.builder.op(op, args)
    }

    /// Calls a function of the prelude's `syntax` module.
    fn builtin(&mut self, name: &str, args: impl AsRef<[Var]>, span: Span) -> Var {
        let function = self.reader.builtins[&format!("$syntax::{name}")];
        self.emit(span, Op::Call(function, Vec::new()), args)
    }

    fn unit(&mut self, span: Span) -> Var {
        self.emit(span, Op::Tuple, [])
    }

    fn ty(&mut self, ty: &syn::Type) -> Type {
        self.reader.ty(&self.scope, ty)
    }

    /// Ends the current block without a successor. What follows is dead.
    fn leave(&mut self, flow: Flow<tracewright_ir::Case>, args: &[Var], span: Span) -> Var {
        self.builder.span = span;
        self.builder.end(flow, args, Vec::new());
        self.go_dead()
    }

    fn go_dead(&mut self) -> Var {
        self.live = false;
        self.builder.current = self.builder.flow.graph.new_block();
        self.builder.unit()
    }

    fn new_join(&self) -> Join {
        Join { slots: self.slots.len(), arrivals: Vec::new() }
    }

    fn arrival(
        &self,
        block: BlockId,
        slots: usize,
        value: Option<Var>,
        span: Span,
    ) -> Option<Arrival> {
        let slots = self.slots[..slots].iter().map(|slot| slot.1).collect();
        self.live.then_some(Arrival { block, slots, value, span })
    }

    /// Sends the current path to `join`.
    fn arrive(&mut self, join: &mut Join, value: Option<Var>, span: Span) -> Var {
        join.arrivals.extend(self.arrival(self.builder.current, join.slots, value, span));
        self.go_dead()
    }

    /// Goes on if `condition` holds, and to `otherwise` if not.
    fn branch(&mut self, condition: Var, otherwise: &mut Join, span: Span) {
        let [then, other] = [(); 2].map(|()| self.builder.flow.graph.new_block());
        self.builder.span = span;
        self.builder.branch(condition, then, other);
        otherwise.arrivals.extend(self.arrival(other, otherwise.slots, None, span));
        self.builder.switch_to(then);
    }

    /// Goes on where the paths of `join` meet, and returns the value that they bring. The current
    /// path must have ended.
    fn resume(&mut self, join: Join, span: Span) -> Var {
        let Some(first) = join.arrivals.first() else { return self.go_dead() };
        self.live = true;
        let meeting = self.builder.flow.graph.new_block();
        let mut passed = vec![Vec::new(); join.arrivals.len()];
        let mut merge = |lowering: &mut Self, values: Option<Vec<Var>>, slot: Option<usize>| {
            let values = values?;
            if values.iter().all(|&value| value == values[0]) {
                return Some(values[0]);
            }
            passed.iter_mut().zip(values).for_each(|(args, value)| args.push(value));
            Some(lowering.slot_param(meeting, slot))
        };
        for slot in 0..join.slots {
            let unchanged =
                join.arrivals.iter().all(|arrival| arrival.slots[slot] == first.slots[slot]);
            let values = || join.arrivals.iter().map(|arrival| arrival.slots[slot]).collect();
            self.slots[slot].1 =
                if unchanged { first.slots[slot] } else { merge(self, values(), Some(slot)) };
        }
        let value = merge(self, join.arrivals.iter().map(|arrival| arrival.value).collect(), None);
        for (arrival, args) in join.arrivals.iter().zip(passed) {
            (self.builder.current, self.builder.span) = (arrival.block, arrival.span);
            self.builder.jump(meeting, args);
        }
        self.builder.switch_to(meeting);
        value.unwrap_or_else(|| self.unit(span))
    }

    fn slot_param(&mut self, block: BlockId, slot: Option<usize>) -> Var {
        let local = slot.map(|slot| &self.locals[self.slots[slot].0]);
        self.builder.span = local.map_or(self.builder.span, |local| local.span);
        self.builder.param(block, local.map_or("", |local| &local.name))
    }

    fn push_local(&mut self, local: Local) {
        self.visible.entry(local.name.clone()).or_default().push(self.locals.len());
        self.locals.push(local);
    }

    fn push_slot(&mut self, name: &str, span: Span, value: Option<Var>, ty: Option<Type>) -> usize {
        let slot = self.slots.len();
        self.slots.push((self.locals.len(), value));
        self.push_local(Local { name: name.into(), span, storage: Storage::Slot(slot), ty });
        slot
    }

    fn declare(&mut self, name: &str, span: Span, mutable: bool, mut value: Var) {
        // A value that has a name keeps it, and this name gets a copy.
        if self.builder.flow.names.contains_key(&value) {
            value = self.emit(span, Op::Ascribe(Type::Infer), [value]);
        }
        self.builder.span = span;
        self.builder.name(value, name);
        let storage = match mutable {
            true if self.boxed.contains(name) => {
                Storage::Boxed(self.builtin("capture", [value], span))
            }
            true => {
                self.push_slot(name, span, Some(value), None);
                return;
            }
            false => Storage::Fixed(value),
        };
        self.push_local(Local { name: name.into(), span, storage, ty: None });
    }

    /// Runs `lower`, and then forgets the variables that it declared.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (locals, slots, module) = (self.locals.len(), self.slots.len(), self.scope.module);
        let result = lower(self);
        for local in self.locals.drain(locals..) {
            self.visible.get_mut(&local.name).and_then(Vec::pop);
        }
        self.slots.truncate(slots);
        self.scope.module = module;
        result
    }

    fn local(&self, name: &str) -> Option<Local> {
        Some(self.locals[*self.visible.get(name)?.last()?].clone())
    }

    fn read(&mut self, local: &Local, span: Span) -> Var {
        match local.storage {
            Storage::Fixed(value) => value,
            Storage::Boxed(array) => self.builtin("read_captured", [array], span),
            Storage::Slot(slot) => match self.slots[slot].1 {
                Some(value) => value,
                None if !self.live => self.unit(span),
                None => {
                    let message = format!("`{}` is used before it is assigned", local.name);
                    let error = Diagnostic::new(Code::UseBeforeAssignment, span, message);
                    let error = error.note_at(local.span, "it is declared here without a value");
                    let error = error.help("assign it on every path that leads here");
                    self.contain(|lowering| lowering.error(error));
                    let placeholder = self.emit(span, Op::Invalid(Vec::new()), []);
                    *self.slots[slot].1.insert(placeholder)
                }
            },
        }
    }

    fn write(&mut self, local: &Local, value: Var, span: Span) {
        match local.storage {
            Storage::Fixed(old) => {
                let error = Diagnostic::new(
                    Code::ImmutableWrite,
                    span,
                    format!("`{}` is not `mut`", local.name),
                );
                let error = error.note_at(local.span, "it is declared here");
                self.contain(|lowering| lowering.error(error));
                self.emit(span, Op::Invalid(Vec::new()), [old, value]);
            }
            Storage::Boxed(array) => _ = self.builtin("write_captured", [array, value], span),
            Storage::Slot(slot) => {
                let value = match self.slots[slot].1 {
                    Some(old) => self.emit(span, Op::Assign, [old, value]),
                    None => {
                        self.emit(span, Op::Ascribe(local.ty.clone().unwrap_or_default()), [value])
                    }
                };
                self.slots[slot].1 = Some(self.builder.name(value, &local.name));
            }
        }
    }

    fn stmt_span(&self, stmt: &syn::Stmt) -> Span {
        match stmt {
            syn::Stmt::Expr(expr, _) => self.expr_span(expr),
            other => self.span(other),
        }
    }

    fn block(&mut self, block: &syn::Block) -> Var {
        self.scoped(|lowering| {
            lowering.enter_items(block);
            let mut value = None;
            for stmt in &block.stmts {
                value = match stmt {
                    syn::Stmt::Local(declaration) => lowering.declaration(declaration),
                    syn::Stmt::Item(_) => None,
                    syn::Stmt::Expr(expr, semicolon) => {
                        Some(lowering.expr(expr)).filter(|_| semicolon.is_none())
                    }
                    syn::Stmt::Macro(call) => {
                        Some(lowering.macro_call(&call.mac)).filter(|_| call.semi_token.is_none())
                    }
                };
            }
            value.unwrap_or_else(|| lowering.unit(lowering.span(&block.brace_token.span.close())))
        })
    }

    /// rustc drops the statements, arms and fields whose `#[cfg]` is off. Which those are is not known.
    fn refuse_conditionals(&mut self, signature: &syn::Signature, block: &syn::Block) {
        struct Finder(Vec<syn::Attribute>);
        impl Visit<'_> for Finder {
            fn visit_attribute(&mut self, attr: &syn::Attribute) {
                self.0.extend(is_conditional(std::slice::from_ref(attr)).then(|| attr.clone()));
            }

            fn visit_macro(&mut self, call: &syn::Macro) {
                syntax::macro_operands(call).iter().for_each(|operand| self.visit_expr(operand));
            }

            fn visit_item(&mut self, _: &syn::Item) {}
        }
        let mut finder = Finder(Vec::new());
        finder.visit_signature(signature);
        finder.visit_block(block);
        for attr in &finder.0 {
            self.refuse(
                self.span(attr),
                "flow code under `#[cfg]`",
                "make the choice inside a `#[native]` function",
            );
        }
    }

    /// Makes the items of `block` visible.
    fn enter_items(&mut self, block: &syn::Block) {
        let mut items = block
            .stmts
            .iter()
            .filter_map(|stmt| if let syn::Stmt::Item(item) = stmt { Some(item) } else { None })
            .peekable();
        if items.peek().is_some() {
            let names = &mut self.reader.names;
            let around = &names.modules[self.scope.module];
            self.scope.module =
                names.add_module(Some(self.scope.module), around.prefix.clone(), around.file);
            names.modules[self.scope.module].is_block = true;
            items.for_each(|item| self.reader.add_plain_item(self.scope.module, item));
            let names = &self.reader.names;
            let hidden =
                self.locals.iter().find(|local| names.has_value(self.scope.module, &local.name));
            if let Some(span) = hidden.map(|local| local.span) {
                self.refuse(span, "a variable that an inner block's item hides", "rename one");
            }
        }
    }

    fn declare_unassigned(&mut self, pattern: &syn::Pat, ty: Option<Type>) {
        match (pattern, ty) {
            (syn::Pat::Ident(plain), ty) if !self.boxed.contains(&name(&plain.ident)) => {
                self.push_slot(&name(&plain.ident), self.span(&plain.ident), None, ty);
            }
            (syn::Pat::Tuple(tuple), None) => {
                tuple.elems.iter().for_each(|item| self.declare_unassigned(item, None))
            }
            (syn::Pat::Tuple(tuple), Some(Type::Tuple(types))) => tuple
                .elems
                .iter()
                .zip(types)
                .for_each(|(item, ty)| self.declare_unassigned(item, Some(ty))),
            _ => {
                _ = self.refuse(self.span(pattern), "this `let` without a value", "give it a value")
            }
        }
    }

    fn declaration(&mut self, declaration: &syn::Local) -> Option<Var> {
        let before = self.reader.errors.len();
        let (pattern, ty) = match &declaration.pat {
            syn::Pat::Type(typed) => {
                (&*typed.pat, Some((self.ty(&typed.ty), self.span(&typed.ty))))
            }
            plain => (plain, None),
        };
        let Some(init) = &declaration.init else {
            self.declare_unassigned(pattern, ty.map(|ty| ty.0));
            return None;
        };
        let typed = self.reader.errors.len();
        let mut value = self.expr(&init.expr);
        if typed > before {
            // The type is refused, so what makes a value of it is refused for the same reason.
            let (code, start) =
                (self.reader.errors[before].code, self.expr_span(&init.expr).range().start);
            let repeats = |error: &mut Diagnostic| {
                error.code == code && error.primary.span.range().start == start
            };
            self.reader.errors.extract_if(typed.., repeats).for_each(drop);
            let spans = self.reader.errors[before..typed].iter().map(|error| error.primary.span);
            self.reader.contained.extend(spans);
            value = self.invalid(&declaration.pat, &[value], self.span(pattern));
        } else if let Some((ty, span)) = ty {
            value = self.emit(span, Op::Ascribe(ty), [value]);
        }
        let Some((_, otherwise)) = &init.diverge else {
            self.bind(pattern, value);
            return None;
        };
        let span = self.span(pattern);
        let (mut failed, mut matched, mut bindings) =
            (self.new_join(), self.new_join(), Vec::new());
        self.test(pattern, value, Some(&mut failed), &mut bindings);
        self.arrive(&mut matched, None, span);
        self.resume(failed, span);
        self.expr(otherwise);
        self.leave(Flow::Unreachable, &[], span);
        self.resume(matched, span);
        self.declare_all(bindings);
        None
    }
}
