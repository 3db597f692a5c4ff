//! Parses function bodies: one label, instruction or terminator per line.

use super::items::{Parser, field_name, unknown};
use super::lexer::{Cursor, Parsed, Token};
use crate::builder::GraphBuilder;
use crate::graph::{BlockId, ENTRY, Edge, Flow, Inst, Var};
use crate::*;
use rustc_hash::FxHashMap;
use tracewright_diagnostics::{Code, Diagnostic, Span};

const TERMINATORS: [&str; 6] = ["jump", "branch", "switch", "return", "panic", "unreachable"];

impl<'a> Parser<'a, '_> {
    /// Reads from after `{` to after `}`, and reports every line that is wrong.
    pub(super) fn body(&mut self, cursor: &mut Cursor<'a>, params: &[(&'a str, Span)]) -> Body {
        let (before, start) = (self.diagnostics.len(), cursor.at);
        let brace = cursor.previous();
        let broken = |cursor: &Cursor| Body::Broken(cursor.names_since(start));
        let mut body = BodyParser {
            parser: self,
            builder: GraphBuilder::default(),
            vars: FxHashMap::default(),
            blocks: FxHashMap::default(),
            order: vec![ENTRY],
            open: true,
            contained: 0,
        };
        for &(name, span) in params {
            let defined = body.define_param(ENTRY, name, span);
            body.parser.diagnostics.extend(defined.err().map(|error| *error));
        }
        let mut lines_parsed = true;
        loop {
            cursor.skip_newlines();
            let limit = body.parser.limit.filter(|&limit| cursor.at >= limit);
            if limit.is_some() || cursor.token() == Token::End {
                cursor.at = limit.unwrap_or(cursor.at);
                let error = Diagnostic::new(Code::Syntax, brace, "this `{` is never closed");
                body.parser.diagnostics.push(error.help("end the function with `}`"));
                return broken(cursor);
            }
            if cursor.is("}") {
                break;
            }
            if let Err(error) = body.line(cursor) {
                body.parser.diagnostics.push(*error);
                lines_parsed = false;
                while !matches!(cursor.token(), Token::Newline | Token::End) {
                    cursor.advance();
                }
            }
        }
        // A line that failed to parse may have held what is missing.
        if lines_parsed {
            body.report_missing(cursor.span());
        }
        cursor.advance();
        let whole = body.parser.diagnostics.len() == before + body.contained;
        if whole { body.finish() } else { broken(cursor) }
    }
}

/// A variable or block, from its first mention on.
struct Mention<T> {
    id: T,
    span: Span,
    defined: bool,
}

struct BodyParser<'p, 'a, 'd> {
    parser: &'p mut Parser<'a, 'd>,
    builder: GraphBuilder,
    vars: FxHashMap<&'a str, Mention<Var>>,
    blocks: FxHashMap<&'a str, Mention<BlockId>>,
    /// The blocks in the order that they are written.
    order: Vec<BlockId>,
    /// The current block has no terminator yet.
    open: bool,
    /// How many of the errors have an [`Op::Invalid`] in their place.
    contained: usize,
}

fn define<T: Copy>(mention: &mut Mention<T>, name: &str, span: Span) -> Parsed<T> {
    let first = std::mem::replace(&mut mention.span, span);
    if !std::mem::replace(&mut mention.defined, true) {
        return Ok(mention.id);
    }
    let error = Diagnostic::new(Code::DuplicateName, span, format!("`{name}` is defined twice"));
    let help = "give each its own name; a value that changes is a parameter of a block";
    Err(error.note_at(first, "it is first defined here").help(help).into())
}

fn report_undefined<T>(
    what: &str,
    names: &FxHashMap<&str, Mention<T>>,
    errors: &mut Vec<Diagnostic>,
) {
    let known = || names.iter().filter(|(_, mention)| mention.defined).map(|(&name, _)| name);
    let mut missing: Vec<_> = names.iter().filter(|(_, mention)| !mention.defined).collect();
    missing.sort_by_key(|(_, mention)| mention.span);
    for (name, mention) in missing {
        errors.push(*unknown(what, name, mention.span, known(), errors.len()));
    }
}

fn unterminated(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Malformed, span, "the block before this has no terminator")
        .help("end it with `jump`, `branch`, `switch`, `return` or `panic`")
}

impl<'a> BodyParser<'_, 'a, '_> {
    fn report_missing(&mut self, end: Span) {
        self.parser.diagnostics.extend(self.open.then(|| unterminated(end)));
        report_undefined("variable", &self.vars, self.parser.diagnostics);
        let mut missing: Vec<_> = self.vars.values().filter(|mention| !mention.defined).collect();
        missing.sort_by_key(|mention| mention.span);
        self.contained += missing.len();
        let stand_ins = missing.into_iter().map(|&Mention { id, span, .. }| Inst {
            op: Op::Invalid(Vec::new()),
            args: Default::default(),
            results: [id][..].into(),
            span,
        });
        self.builder.flow.graph.blocks[ENTRY].insts.splice(..0, stand_ins);
        report_undefined("block", &self.blocks, self.parser.diagnostics);
    }

    fn finish(self) -> Body {
        let mut flow = self.builder.flow;
        flow.graph.reorder_blocks(&self.order);
        let labels: FxHashMap<_, _> = self.blocks.iter().map(|(&name, m)| (m.id, name)).collect();
        let numbered = self.order.iter().enumerate().skip(1);
        flow.labels = numbered.map(|(new, old)| (BlockId::new(new), labels[old].into())).collect();
        flow.names = self.vars.into_iter().map(|(name, m)| (m.id, (name.into(), m.span))).collect();
        Body::Flow(flow)
    }

    fn var(&mut self, name: &'a str, span: Span) -> &mut Mention<Var> {
        let graph = &mut self.builder.flow.graph;
        self.vars.entry(name).or_insert_with(|| Mention {
            id: graph.new_var(),
            span,
            defined: false,
        })
    }

    fn block(&mut self, name: &'a str, span: Span) -> &mut Mention<BlockId> {
        let graph = &mut self.builder.flow.graph;
        let fresh = || Mention { id: graph.new_block(), span, defined: false };
        self.blocks.entry(name).or_insert_with(fresh)
    }

    fn define_param(&mut self, block: BlockId, name: &'a str, span: Span) -> Parsed<()> {
        let var = define(self.var(name, span), name, span)?;
        self.builder.flow.graph.blocks[block].params.push(var);
        Ok(())
    }

    fn line(&mut self, cursor: &mut Cursor<'a>) -> Parsed<()> {
        let first = cursor.span();
        let (word, next) = (cursor.look(0).1, cursor.look(1).1);
        if cursor.token() == Token::Name && (next == ":" || next == "(") {
            return self.label(cursor);
        }
        if !std::mem::replace(&mut self.open, true) {
            let error = Diagnostic::new(Code::Malformed, first, "this line follows a terminator");
            return Err(error.help("start a new block with a label").into());
        }
        if TERMINATORS.contains(&word) && next != "=" {
            self.open = false;
            self.terminator(cursor)?;
        } else {
            let mut result = None;
            if next == "=" {
                let name = cursor.name("a variable")?;
                result = Some(define(self.var(name, first), name, first)?);
                cursor.advance();
            }
            let first = cursor.span();
            let (op, args) = self.operation_or_invalid(cursor, result.is_some())?;
            let graph = &mut self.builder.flow.graph;
            let results = [result.unwrap_or_else(|| graph.new_var())][..].into();
            let inst = Inst { op, args: args.into(), results, span: cursor.since(first) };
            graph.blocks[self.builder.current].insts.push(inst);
        }
        if cursor.at_line_end() { Ok(()) } else { cursor.expected("the end of the line") }
    }

    fn label(&mut self, cursor: &mut Cursor<'a>) -> Parsed<()> {
        let (span, name) = (cursor.span(), cursor.advance());
        let was_open = std::mem::replace(&mut self.open, true);
        let mut params = Vec::new();
        if cursor.eat("(") {
            params = cursor.list(")", |cursor| Ok((cursor.span(), cursor.name("a parameter")?)))?;
        }
        if !cursor.eat(":") {
            self.open = was_open;
            let error = Diagnostic::new(Code::Syntax, cursor.since(span), "a label ends with `:`");
            return Err(error.help(format!("to call a function, write `call {name}(...)`")).into());
        }
        let block = define(self.block(name, span), name, span)?;
        self.order.push(block);
        self.builder.switch_to(block);
        params.into_iter().try_for_each(|(span, name)| self.define_param(block, name, span))?;
        if was_open { Err(unterminated(span).into()) } else { Ok(()) }
    }

    fn terminator(&mut self, cursor: &mut Cursor<'a>) -> Parsed<()> {
        let first = cursor.span();
        let (flow, args, edges) = match cursor.advance() {
            "jump" => (Flow::Jump, vec![], vec![self.edge(cursor)?]),
            "branch" => {
                let condition = self.operand_then_comma(cursor)?;
                let then = self.edge(cursor)?;
                cursor.expect(",")?;
                (Flow::Branch, vec![condition], vec![then, self.edge(cursor)?])
            }
            "switch" => {
                let value = self.operand(cursor)?;
                let (cases, edges) = self.switch_arms(cursor)?;
                (Flow::Switch(cases), vec![value], edges)
            }
            "return" if cursor.at_line_end() => {
                self.builder.span = first;
                (Flow::Return, vec![self.builder.unit()], vec![])
            }
            "return" => (Flow::Return, vec![self.operand(cursor)?], vec![]),
            "panic" => (Flow::Panic(cursor.string()?), vec![], vec![]),
            _ => (Flow::Unreachable, vec![], vec![]),
        };
        self.builder.span = cursor.since(first);
        self.builder.end(flow, &args, edges);
        Ok(())
    }

    fn switch_arms(&mut self, cursor: &mut Cursor<'a>) -> Parsed<(Vec<Case>, Vec<Edge>)> {
        let first = cursor.span();
        cursor.expect("[")?;
        let arms = cursor.list("]", |cursor| {
            let case = match cursor.look(0) {
                (Token::Name, _) => Some(cursor.advance())
                    .filter(|&name| name != "_")
                    .map(|name| Case::Variant(name.into())),
                _ => Some(Case::Int(cursor.plain_int()?)),
            };
            cursor.expect("=>")?;
            Ok((case, self.edge(cursor)?))
        })?;
        let (cases, edges): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
        if cases.iter().position(Option::is_none).map(|at| at + 1) != Some(cases.len()) {
            let message = "a `switch` ends with one default arm, `_ => block`";
            return Err(Diagnostic::new(Code::Syntax, cursor.since(first), message).into());
        }
        Ok((cases.into_iter().flatten().collect(), edges))
    }

    fn edge(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Edge> {
        let (span, name) = (cursor.span(), cursor.name("a block")?);
        let args = if cursor.is("(") { self.arguments(cursor)? } else { Vec::new() };
        Ok(Edge::new(self.block(name, span).id, &args))
    }

    /// An operation with an error becomes [`Op::Invalid`], unless its line may be something else.
    fn operation_or_invalid(
        &mut self,
        cursor: &mut Cursor<'a>,
        assigns: bool,
    ) -> Parsed<(Op, Vec<Var>)> {
        let (start, before, word) = (cursor.at, self.parser.diagnostics.len(), cursor.look(0).1);
        let parsed = self.operation(cursor);
        // A lone wrong word may be a label or a terminator, and a portal needs its merge point.
        let vital = word == "merge_point" || (!assigns && cursor.at <= start + 1);
        if vital || (parsed.is_ok() && self.parser.diagnostics.len() == before) {
            return parsed;
        }
        if let Err(error) = parsed {
            self.parser.diagnostics.push(*error);
            while !matches!(cursor.token(), Token::Newline | Token::End) {
                cursor.advance();
            }
        }
        self.contained += self.parser.diagnostics.len() - before;
        let names = cursor.names_since(start);
        let known = names.iter().filter_map(|name| self.vars.get(name.as_str()));
        let operands = known.filter(|mention| mention.defined).map(|mention| mention.id).collect();
        Ok((Op::Invalid(names), operands))
    }

    fn operation(&mut self, cursor: &mut Cursor<'a>) -> Parsed<(Op, Vec<Var>)> {
        let (span, word) = (cursor.span(), cursor.name("an operation")?);
        if let Some(op) = Op::simple(word) {
            let args = cursor.line(|cursor| self.operand(cursor))?;
            return match cursor.at_line_end() {
                true => Ok((op, args)),
                false => cursor.expected("`,` or the end of the line"),
            };
        }
        Ok(match word {
            "const" => match literal(cursor)? {
                Some(literal) => (Op::Const(literal), vec![]),
                None => return cursor.expected("a literal"),
            },
            "convert" | "ascribe" | "is_instance" | "cast" | "holds" | "unbox" => {
                let (value, ty) = (self.operand_then_comma(cursor)?, self.parser.ty(cursor)?);
                let ops =
                    [Op::Convert, Op::Ascribe, Op::IsInstance, Op::Cast, Op::Holds, Op::Unbox];
                let op = ops.map(|op| op(ty.clone())).into_iter().find(|op| op.name() == word);
                (op.unwrap_or(Op::Cast(ty)), vec![value])
            }
            "make" | "new" => self.construction(cursor, word)?,
            "get" | "set" | "with" => {
                let (value, field) = self.member(cursor)?;
                if word == "get" {
                    return Ok((Op::Get(field), vec![value]));
                }
                cursor.expect(",")?;
                let op = if word == "set" { Op::Set(field) } else { Op::With(field) };
                (op, vec![value, self.operand(cursor)?])
            }
            "is_variant" | "payload" => {
                let value = self.operand_then_comma(cursor)?;
                let variant = cursor.name("a variant")?.into();
                if word == "is_variant" {
                    return Ok((Op::IsVariant(variant), vec![value]));
                }
                cursor.expect(".")?;
                (Op::Payload { variant, field: field_name(cursor)? }, vec![value])
            }
            "call" | "function" => {
                let callee = self.parser.function_name(cursor)?;
                let types = self.type_arguments(cursor)?;
                if word == "call" {
                    (Op::Call(callee, types), self.arguments(cursor)?)
                } else {
                    let captures = if cursor.is("(") { self.arguments(cursor)? } else { vec![] };
                    (Op::Function(callee, types), captures)
                }
            }
            "send" => {
                let (receiver, method) = self.member(cursor)?;
                let op = Op::CallMethod(method, self.type_arguments(cursor)?);
                (op, [vec![receiver], self.arguments(cursor)?].concat())
            }
            "assert" => {
                let condition = self.operand(cursor)?;
                let message =
                    if cursor.eat(",") { cursor.string()? } else { "assertion failed".into() };
                (Op::Assert(message), vec![condition])
            }
            "merge_point" => {
                cursor.expect("green")?;
                let mut args = self.variables(cursor)?;
                let op = Op::MergePoint { greens: args.len(), lists_reds: cursor.is("red") };
                if cursor.eat("red") {
                    args.extend(self.variables(cursor)?);
                }
                (op, args)
            }
            _ => {
                let prims = Prim::ALL.iter().map(|prim| prim.name());
                let others = "const convert ascribe assign tuple make new get set with is_variant \
                    payload is_instance cast is_null box holds unbox resize new_array new_frozen new_registers freeze len \
                    item set_item call send function apply assert promote merge_point loop_header";
                let known = prims.chain(others.split(' ')).chain(TERMINATORS);
                return Err(unknown("operation", word, span, known, self.parser.diagnostics.len()));
            }
        })
    }

    fn construction(&mut self, cursor: &mut Cursor<'a>, word: &str) -> Parsed<(Op, Vec<Var>)> {
        let ty = self.parser.ty(cursor)?;
        let variant =
            if word == "make" && cursor.eat(".") { cursor.name("a variant")? } else { "" };
        let mut pairs = Vec::new();
        if cursor.eat("{") {
            pairs = cursor.list("}", |cursor| {
                let field = field_name(cursor)?;
                cursor.expect(":")?;
                Ok((field, self.operand(cursor)?))
            })?;
        }
        let (fields, args) = pairs.into_iter().unzip();
        Ok(match word {
            "new" => (Op::New { class: ty, fields }, args),
            _ => (Op::Make { ty, variant: variant.into(), fields }, args),
        })
    }

    fn member(&mut self, cursor: &mut Cursor<'a>) -> Parsed<(Var, String)> {
        let value = self.operand(cursor)?;
        cursor.expect(".")?;
        Ok((value, field_name(cursor)?))
    }

    fn type_arguments(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Vec<Type>> {
        if cursor.eat("<") { cursor.list(">", |cursor| self.parser.ty(cursor)) } else { Ok(vec![]) }
    }

    fn arguments(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Vec<Var>> {
        cursor.expect("(")?;
        cursor.list(")", |cursor| self.operand(cursor))
    }

    fn variables(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Vec<Var>> {
        cursor.expect("(")?;
        cursor.list(")", |cursor| {
            let (span, name) = (cursor.span(), cursor.name("a variable")?);
            Ok(self.var(name, span).id)
        })
    }

    fn operand_then_comma(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Var> {
        let value = self.operand(cursor)?;
        cursor.expect(",").map(|()| value)
    }

    /// A variable, or a literal, which becomes an instruction of its own.
    fn operand(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Var> {
        let span = cursor.span();
        if let Some(literal) = literal(cursor)? {
            self.builder.span = span;
            return Ok(self.builder.op(Op::Const(literal), []));
        }
        let name = cursor.name("a variable or a literal")?;
        Ok(self.var(name, span).id)
    }
}

fn literal(cursor: &mut Cursor) -> Parsed<Option<Literal>> {
    let span = cursor.span();
    Ok(Some(match cursor.look(0) {
        (Token::Int | Token::Char, _) => {
            let (value, suffix) = cursor.int()?;
            let ty = Scalar::parse(suffix).filter(|&ty| ty.is_int() || ty == Scalar::Char);
            if ty.is_none() && !suffix.is_empty() {
                let message = format!("`{suffix}` is not an integer type");
                return Err(Diagnostic::new(Code::Syntax, span, message).into());
            }
            Literal::Int(value, ty)
        }
        (Token::Float, _) => Literal::Float(cursor.float()?),
        (Token::Str, _) => Literal::Str(cursor.string()?),
        (_, "true" | "false") => Literal::Bool(cursor.advance() == "true"),
        _ if cursor.eat("null") => Literal::Null,
        _ => return Ok(None),
    }))
}
