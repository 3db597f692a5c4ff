//! Reads printed jitcode, so that a test of a JIT pass can be a text in and a text out.

use super::{Access, Code, Interval, Kind, Op, RoutineId};
use crate::graph::{BlockId, Edge, Flow, Inst, Terminator, Var, Vars};
use crate::text::lexer::{Cursor, Parsed, Token};
use crate::{Prim, Scalar};
use rustc_hash::FxHashMap;
use tracewright_diagnostics::{Code as ErrorCode, Diagnostic, Span};

/// Parses one graph. A variable must be defined above its uses. Only the syntax is checked.
pub fn parse(text: &str) -> Result<Code, Box<Diagnostic>> {
    let cursor = &mut Cursor::new(text, 0);
    let mut parser = Parser::default();
    cursor.skip_newlines();
    while cursor.token() != Token::End {
        let block = parser.block(cursor)?;
        if parser.undefined.remove(&block).is_none() {
            return Err(Diagnostic::new(
                ErrorCode::DuplicateName,
                cursor.previous(),
                "this block is defined twice",
            )
            .into());
        }
        cursor.expect("(")?;
        let params = cursor.list(")", |cursor| parser.definition(cursor))?;
        parser.code.graph.blocks[block].params = params.into();
        cursor.expect(":")?;
        cursor.skip_newlines();
        while cursor.token() != Token::End && cursor.look(1).1 != "(" {
            if !matches!(parser.code.graph.blocks[block].end.flow, Flow::Unreachable) {
                return cursor.expected("a block after a terminator");
            }
            parser.line(cursor, block)?;
            if !matches!(cursor.token(), Token::Newline | Token::End) {
                return cursor.expected("the end of the line");
            }
            cursor.skip_newlines();
        }
        parser.order.push(block);
    }
    if let Some(&span) = parser.undefined.values().min() {
        return Err(
            Diagnostic::new(ErrorCode::UnknownName, span, "this block is not defined").into()
        );
    }
    parser.code.graph.reorder_blocks(&parser.order);
    Ok(parser.code)
}

#[derive(Default)]
struct Parser<'a> {
    code: Code,
    vars: FxHashMap<&'a str, Var>,
    blocks: FxHashMap<&'a str, BlockId>,
    /// Where each block is first named, until it is defined.
    undefined: FxHashMap<BlockId, Span>,
    order: Vec<BlockId>,
}

impl<'a> Parser<'a> {
    fn block(&mut self, cursor: &mut Cursor<'a>) -> Parsed<BlockId> {
        let name = cursor.name("a block")?;
        Ok(*self.blocks.entry(name).or_insert_with(|| {
            let block = self.code.graph.new_block();
            self.undefined.insert(block, cursor.previous());
            block
        }))
    }

    fn definition(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Var> {
        let name = cursor.name("a variable")?;
        let kind = if cursor.eat(":") && cursor.eat("f64") { Kind::Float } else { Kind::Word };
        let var = self.code.new_var(kind);
        self.vars.insert(name, var);
        Ok(var)
    }

    fn operand(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Var> {
        match cursor.look(0) {
            (Token::Float, _) => Ok(self.code.constant(cursor.float()?.to_bits(), Kind::Float)),
            (Token::Int, _) => Ok(self.code.word(cursor.int()?.0 as u64)),
            (_, name) if self.vars.contains_key(name) => Ok(self.vars[cursor.advance()]),
            _ => cursor.expected("a variable that is defined above"),
        }
    }

    fn line(&mut self, cursor: &mut Cursor<'a>, block: BlockId) -> Parsed<()> {
        let mut results = Vars::new();
        if ["=", ",", ":"].contains(&cursor.look(1).1) {
            results = cursor.line(|cursor| self.definition(cursor))?.into();
            cursor.expect("=")?;
        }
        // Lines that have the same operation count as one place in the interpreter.
        let span = Span::default();
        let flow = match cursor.name("an operation")? {
            "jump" => Flow::Jump,
            "branch" => Flow::Branch,
            "switch" if cursor.eat("[") => Flow::Switch(cursor.list("]", Cursor::plain_int)?),
            "return" => Flow::Return,
            "panic" => Flow::Panic(cursor.string()?),
            name => {
                let op = operation(name, cursor)?;
                let args = cursor.line(|cursor| self.operand(cursor))?.into();
                self.code.graph.blocks[block].insts.push(Inst { op, args, results, span });
                return Ok(());
            }
        };
        if !results.is_empty() {
            return Err(Diagnostic::new(
                ErrorCode::Malformed,
                cursor.previous(),
                "a terminator has no result",
            )
            .into());
        }
        let mut end = Terminator::new(flow, &[], Vec::new(), span);
        cursor.line(|cursor| {
            if cursor.look(1).1 != "(" {
                return self.operand(cursor).map(|arg| end.args.push(arg));
            }
            let target = self.block(cursor)?;
            cursor.expect("(")?;
            let args = cursor.list(")", |cursor| self.operand(cursor))?;
            end.edges.push(Edge::new(target, &args));
            Ok(())
        })?;
        self.code.graph.blocks[block].end = end;
        Ok(())
    }
}

fn operation(name: &str, cursor: &mut Cursor) -> Parsed<Op> {
    let numbers =
        [Kind::Word, Kind::Float].into_iter().flat_map(|kind| [Op::Box(kind), Op::Unbox(kind)]);
    if let Some(plain) =
        numbers.chain([Op::Tag, Op::Promote, Op::LoopHeader]).find(|op| op.name() == name)
    {
        return Ok(plain);
    }
    Ok(match name {
        "convert" => Op::Convert(scalar(cursor)?, scalar(cursor)?),
        "load" => Op::Load(access(cursor)?),
        "store" => Op::Store(access(cursor)?),
        "fill" => Op::Fill(access(cursor)?),
        "own" => Op::Own(access(cursor)?),
        "new" => Op::New(number(cursor)?),
        "new_array" => Op::NewArray(number(cursor)?),
        "copy_array" => Op::CopyArray(number(cursor)?),
        "call" => Op::Call(RoutineId::from_raw(number(cursor)?)),
        "exit" => Op::Exit(number(cursor)?),
        "call_entry" => Op::CallEntry(number(cursor)?),
        "continue" => Op::Continue(number(cursor)?),
        "guard" => {
            let range = Interval { min: marked(cursor, "[")?, max: marked(cursor, "..")? };
            let exit = marked(cursor, "@")?;
            cursor.expect("]").map(|()| Op::Guard(range, exit))?
        }
        _ => match Prim::parse(name) {
            Some(prim) => Op::Prim(prim, scalar(cursor)?),
            None => return cursor.expected("a known operation before this"),
        },
    })
}

/// The integer after `mark`, or 0 if the mark is not there.
fn marked<T: TryFrom<i128> + Default>(cursor: &mut Cursor, mark: &str) -> Parsed<T> {
    if cursor.eat(mark) { cursor.plain_int() } else { Ok(T::default()) }
}

fn number(cursor: &mut Cursor) -> Parsed<u32> {
    let number = marked(cursor, "[")?;
    cursor.expect("]").map(|()| number)
}

fn scalar(cursor: &mut Cursor) -> Parsed<Scalar> {
    cursor.expect(".")?;
    Scalar::parse(cursor.advance()).map_or_else(|| cursor.expected("a scalar type before this"), Ok)
}

fn access(cursor: &mut Cursor) -> Parsed<Access> {
    let scalar = scalar(cursor)?;
    cursor.expect("[")?;
    let (offset, stride, place) =
        (marked(cursor, "+")?, marked(cursor, "*")?, marked(cursor, "@")?);
    let barrier = cursor.eat("!");
    cursor.expect("]").map(|()| Access { scalar, offset, stride, place, barrier })
}
