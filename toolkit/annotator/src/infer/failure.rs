//! Words for the operations that do not fit the types of their operands.

use super::Inference;
use super::cells::{Cell, Head, LITERAL};
use crate::typed::InstanceId;
use tracewright_diagnostics::{Code, Diagnostic, Span, counted, listed};
use tracewright_ir::graph::Var;
use tracewright_ir::{DefId, FuncId, Prim, Scalar, plain_name};

pub(super) const SAME_TYPE: &str = "two values of one type";

pub(super) enum Failure<'a> {
    /// Another error explains it.
    Reported,
    /// The operation works only on these.
    Operands(&'static str),
    /// There is no conversion to the type of this name.
    Conversion(String),
    /// The first operand has no field or method of this name.
    NoAttribute(&'static str, &'a str),
    NoField(DefId, usize, &'a str),
    NoVariant(DefId, &'a str),
    Missing(DefId, Vec<String>),
    /// The wrong number of arguments, of which so many are the receiver.
    Arguments(FuncId, usize),
    /// A function value takes so many arguments.
    ValueArguments(usize),
    Foreign(FuncId),
    Immutable(&'a str, Span),
    Frozen,
    Range(i128, Scalar),
    Kind(&'static str),
}

fn suggest_or_list(error: Diagnostic, name: &str, what: &str, known: &[&str]) -> Diagnostic {
    let error = error.suggest(name, known.iter().copied());
    match known {
        _ if !error.helps.is_empty() => error,
        [] => error,
        [only] => error.note(format!("its only {what} is `{only}`")),
        _ => error.note(format!("its {what}s are {}", listed(known))),
    }
}

/// How Rust spells the operation that the IR calls `name`.
fn rust_operator(name: &str) -> &str {
    match name {
        "add" => "+",
        "sub" | "neg" => "-",
        "mul" => "*",
        "div" => "/",
        "rem" => "%",
        "and" => "&",
        "or" => "|",
        "xor" => "^",
        "not" => "!",
        "shl" => "<<",
        "shr" => ">>",
        "eq" => "==",
        "ne" => "!=",
        "lt" => "<",
        "le" => "<=",
        "gt" => ">",
        "ge" => ">=",
        "item" | "set_item" => "[]",
        "apply" => "()",
        "switch" | "is_variant" | "payload" => "match",
        other => other,
    }
}

impl<'a> Inference<'a> {
    pub(super) fn report(
        &mut self,
        failure: Failure,
        op: &str,
        instance: InstanceId,
        args: &[Var],
        span: Span,
    ) {
        let span = self.blame(instance, span);
        let cells: Vec<Cell> = args.iter().map(|&arg| self.cell(instance, arg)).collect();
        let relevant = match failure {
            Failure::Operands(_) if Prim::parse(op).is_some() => &cells[..],
            Failure::Operands(_) | Failure::NoAttribute(..) | Failure::Conversion(_) => &cells[..1],
            _ => &[],
        };
        // An operand without a type never gets a value, and `facts` will say why.
        let untyped = |inference: &mut Self, cell| {
            let term = inference.cells.term(cell);
            let null_receiver =
                term.head == Head::Null && matches!(failure, Failure::NoAttribute(..));
            term.poisoned || term.head == Head::Unknown || null_receiver
        };
        if relevant.iter().any(|&cell| untyped(self, cell)) {
            return;
        }
        let error = |code, message: String| Diagnostic::new(code, span, message);
        let def_name = |def: DefId| plain_name(&self.program.defs[def].name);
        let diagnostic = match failure {
            Failure::Reported => return,
            Failure::Operands(_) if op == "set" && self.dialect(span, true, false) => {
                let message = format!("this `{}` is not in a `mut` variable", self.show(cells[0]));
                error(Code::ImmutableWrite, message)
                    .help("copy it with `let mut`, and change the copy")
            }
            Failure::Operands(accepts) => self.no_such_operation(op, accepts, relevant, span),
            Failure::Conversion(target) => {
                let message = format!(
                    "blocked: there is no conversion from `{}` to `{target}`",
                    self.show(cells[0])
                );
                error(Code::NoSuchOperation, message).note(
                    "numbers convert to numbers, and `bool`, `char` and plain enums to integers",
                )
            }
            Failure::NoAttribute(what, name) => {
                let names = self.graph(instance).map(|graph| &graph.names);
                let receiver =
                    names.and_then(|names| names.get(&args[0])).map_or("value", |name| &name.0);
                self.no_such_attribute(what, name, receiver, cells[0], span)
            }
            Failure::NoField(def, variant, name) => {
                let variant_name = &self.program.defs[def].variants[variant].name;
                let owner = [def_name(def), variant_name].join(if variant_name.is_empty() {
                    ""
                } else {
                    "::"
                });
                let fields = self.fields_of(def, variant).into_iter();
                let fields: Vec<_> = fields.map(|key| self.field(key).name.as_str()).collect();
                let error =
                    error(Code::NoSuchAttribute, format!("`{owner}` has no field `{name}`"));
                suggest_or_list(error, name, "field", &fields)
            }
            Failure::NoVariant(def, name) => {
                let variants = self.program.defs[def].variants.iter().map(|v| v.name.as_str());
                let variants: Vec<_> = variants.filter(|name| !name.is_empty()).collect();
                let message = match name {
                    "" => format!("`{}` is an enum, so this must name a variant", def_name(def)),
                    _ => format!("`{}` has no variant `{name}`", def_name(def)),
                };
                let error = error(Code::NoSuchAttribute, message);
                match (self.dialect(span, def_name(def), ""), name) {
                    ("Option", "Ok" | "Err") => {
                        error.help("make it a `Result` first, with `.ok_or(error)`")
                    }
                    ("Result", "Some" | "None") => {
                        error.help("make it an `Option` first, with `.ok()`")
                    }
                    _ => suggest_or_list(error, name, "variant", &variants),
                }
            }
            Failure::Missing(def, names) => error(
                Code::Arity,
                format!("this `{}` lacks a value for {}", def_name(def), listed(&names)),
            ),
            Failure::Arguments(callee, receivers) => {
                let function = &self.program.functions[callee];
                let expected = counted(function.params.len().saturating_sub(receivers), "argument");
                let (name, given) = (plain_name(&function.name), args.len() - receivers);
                let message = match function.params.len() < receivers {
                    true => format!("`{name}` has no parameter for the receiver"),
                    false => format!("`{name}` takes {expected}, not {given}"),
                };
                let error = error(Code::Arity, message);
                match self.sources.is_authors(function.span) {
                    true => error.note_at(function.span, "it is defined here"),
                    false => error,
                }
            }
            Failure::ValueArguments(expected) => {
                let expected = counted(expected, "argument");
                error(
                    Code::Arity,
                    format!("this function value takes {expected}, not {}", args.len() - 1),
                )
            }
            Failure::Foreign(callee) => {
                let function = &self.program.functions[callee];
                error(Code::NotFlowCode, format!("`{}` is not flow code", function.name))
                    .note_at(function.span, "it is defined here")
                    .help(self.dialect(span, "mark it `#[flow]` to let the JIT see through it, or `#[native]` to call it as it is", "give it a body, or declare it `native`"))
            }
            Failure::Immutable(name, declared) => {
                error(Code::ImmutableWrite, format!("the field `{name}` is immutable"))
                    .note_at(declared, "it is declared here")
                    .help(self.dialect(
                        span,
                        "give it the type `Field<T>`",
                        "declare it `mut`, and assign it with `set`",
                    ))
            }
            Failure::Frozen => {
                error(Code::ImmutableWrite, "the items of a `Frozen` array are immutable".into())
                    .help("use an `Array`, and freeze it when it is complete")
            }
            Failure::Range(value, ty) => {
                let (min, max) = ty.limits();
                let error =
                    error(Code::LiteralRange, format!("the literal `{value}` does not fit `{ty}`"));
                let error = error.label(format!("`{ty}` goes from {min} to {max}"));
                match ty {
                    Scalar::I32 => error.help("a literal is `i32` unless something says otherwise: add a suffix such as `i64`"),
                    _ => error,
                }
            }
            Failure::Kind(message) => error(Code::Malformed, message.into()),
        };
        self.errors.push(diagnostic);
    }

    /// The advice for flow Rust or for the IR, whichever `span` points into.
    fn dialect<T>(&self, span: Span, rust: T, ir: T) -> T {
        if self.sources.file(span.file).is_some_and(|file| file.name.ends_with(".rs")) {
            rust
        } else {
            ir
        }
    }

    fn no_such_operation(
        &mut self,
        op: &str,
        accepts: &str,
        cells: &[Cell],
        span: Span,
    ) -> Diagnostic {
        let shown: Vec<_> = cells.iter().map(|&cell| self.show(cell)).collect();
        let op = self.dialect(span, rust_operator(op), op);
        let message = format!("blocked: there is no `{op}` on {}", listed(&shown));
        let mut error = Diagnostic::new(Code::NoSuchOperation, span, message)
            .label(format!("`{op}` works on {accepts}"));
        let heads: Vec<_> = cells.iter().map(|&cell| self.cells.head(cell)).collect();
        let literal: Vec<_> = cells.iter().map(|&cell| self.birth(cell).text == LITERAL).collect();
        if let [Head::Scalar(first), Head::Scalar(second)] = heads[..]
            && accepts == SAME_TYPE
            && second.converts_to(first)
        {
            let help = match (first, second, &literal[..]) {
                (Scalar::F64, Scalar::I32, [_, true]) | (Scalar::I32, Scalar::F64, [true, _]) => {
                    "write the integer literal as a float, with `.0`".into()
                }
                _ => self.dialect(
                    span,
                    format!("convert the `{second}`, as in `x as {first}`"),
                    format!("convert the `{second}`, as in `convert x, {first}`"),
                ),
            };
            error = error.help(help);
        }
        // A literal in the operation itself needs no history, and one type needs only one.
        let mut cells = cells.to_vec();
        cells.truncate(if shown.first() == shown.last() { 1 } else { cells.len() });
        cells.retain(|&cell| {
            let birth = self.birth(cell);
            birth.text != LITERAL || !span.contains(birth.span)
        });
        self.with_origins(error, &cells)
    }

    fn no_such_attribute(
        &mut self,
        what: &str,
        name: &str,
        receiver: &str,
        cell: Cell,
        span: Span,
    ) -> Diagnostic {
        let head = self.cells.head(cell);
        let message = format!("`{}` has no {what} `{name}`", self.show(cell));
        let error = Diagnostic::new(Code::NoSuchAttribute, span, message);
        let program = self.program;
        let has_field =
            |def: DefId| program.defs[def].variants[0].fields.iter().any(|f| f.name == name);
        let definers = self.methods.get(name);
        let has_method =
            |owner: &str| definers.is_some_and(|definers| definers.contains_key(owner));
        if let Head::Object(class) = head {
            let has_it = |&&def: &&DefId| {
                if what == "field" { has_field(def) } else { has_method(&program.defs[def].name) }
            };
            let holders = self.hierarchy.family(class).iter().filter(has_it);
            let mut holders: Vec<_> = holders.map(|&def| program.defs[def].name.as_str()).collect();
            holders.sort_unstable();
            if let Some(first) = holders.first() {
                let rust = format!(
                    "narrow it first: `if let Some({receiver}) = {receiver}.downcast::<{first}>()`"
                );
                let ir = format!(
                    "narrow it first: branch on `is_instance {receiver}, {first}`, or `cast {receiver}, {first}`"
                );
                let subject =
                    if holders.len() == 1 { "this subclass has" } else { "these subclasses have" };
                let error = error.label(format!("only {subject} it: {}", listed(&holders)));
                return self.with_origins(error, &[cell]).help(self.dialect(span, rust, ir));
            }
        }
        let owners = self.owners(head);
        let fields = self.record(head).map(|def| self.fields_of(def, 0)).unwrap_or_default();
        let fields: Vec<&str> =
            fields.into_iter().map(|key| self.field(key).name.as_str()).collect();
        if what == "field" {
            return match owners.iter().any(|owner| has_method(owner)) {
                true => error.help_towards(name, format!("`{name}` is a method: call it")),
                false => suggest_or_list(error, name, "field", &fields),
            };
        } else if fields.contains(&name) {
            return error.help(format!("`{name}` is a field: read it without a call"));
        }
        let methods =
            self.methods.iter().filter(|(_, by)| owners.iter().any(|owner| by.contains_key(owner)));
        let error = error.suggest(name, methods.map(|(&name, _)| name));
        match error.helps.is_empty()
            && owners.first().is_none_or(|owner| owner.starts_with('$'))
            && self.dialect(span, true, false)
        {
            true => error.help(
                "flow code has only part of Rust's library: do this in a `#[native]` function",
            ),
            false => error,
        }
    }
}
