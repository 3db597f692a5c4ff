//! Parses the declarations of a text IR file.

use super::VERSION;
use super::lexer::{Cursor, Parsed, Token};
use crate::builder::default_tag_type;
use crate::*;
use rustc_hash::FxHashMap;
use tracewright_diagnostics::{Code, Diagnostic, Span};

const MAX_TYPE_DEPTH: usize = 64;
/// A suggestion reads every known name, so a flood of errors goes without them.
const MAX_SUGGESTIONS: usize = 50;
const ITEM_WORDS: [&str; 4] = ["fn", "struct", "enum", "class"];

/// Reads file number `file`. Every error is reported; the result is `None` if one of them is
/// in the syntax of a declaration. Functions with errors are [`Body::Broken`].
pub fn parse(text: &str, file: u32, diagnostics: &mut Vec<Diagnostic>) -> Option<Program> {
    let mut cursor = Cursor::new(text, file);
    let mut parser = Parser {
        program: Program::default(),
        defs: FxHashMap::default(),
        functions: FxHashMap::default(),
        function_count: 0,
        standard: Vec::new(),
        type_params: Vec::new(),
        limit: None,
        diagnostics,
    };
    if let Err(error) = version(&mut cursor) {
        parser.diagnostics.push(*error);
        return None;
    }
    let first = cursor.at;
    let starts = parser.find_items(&mut cursor);
    let mut sound = true;
    cursor.at = first;
    loop {
        cursor.skip_newlines();
        if cursor.token() == Token::End {
            break;
        }
        let start = cursor.at;
        parser.limit = starts.get(starts.partition_point(|&at| at <= start)).copied();
        if let Err(error) = parser.item(&mut cursor) {
            parser.diagnostics.push(*error);
            sound = false;
            let Some(next) = parser.limit else { break };
            cursor.at = next;
        }
    }
    parser.program.functions.extend(parser.standard);
    sound.then_some(parser.program)
}

fn version(cursor: &mut Cursor) -> Parsed<()> {
    cursor.skip_newlines();
    let span = cursor.span();
    if cursor.eat("version") && cursor.plain_int::<u32>()? != VERSION {
        let message = format!("this release reads version {VERSION} of the text IR");
        return Err(Diagnostic::new(Code::Syntax, cursor.since(span), message).into());
    }
    Ok(())
}

pub(super) struct Parser<'a, 'd> {
    program: Program,
    defs: FxHashMap<&'a str, DefId>,
    functions: FxHashMap<&'a str, FuncId>,
    function_count: usize,
    /// The standard natives in use, numbered after the file's own functions.
    standard: Vec<Function>,
    type_params: Vec<&'a str>,
    /// The token where the next item starts.
    pub limit: Option<usize>,
    pub diagnostics: &'d mut Vec<Diagnostic>,
}

impl<'a> Parser<'a, '_> {
    /// Numbers the items, so that they can be used before they are defined, and returns the token
    /// where each starts.
    fn find_items(&mut self, cursor: &mut Cursor<'a>) -> Vec<usize> {
        let (mut starts, mut def_count) = (Vec::new(), 0);
        while cursor.token() != Token::End {
            let start = cursor.at;
            while is_modifier(cursor.look(0).1) {
                cursor.advance();
            }
            if let ((_, word), (Token::Name, name)) = (cursor.look(0), cursor.look(1))
                && ITEM_WORDS.contains(&word)
            {
                starts.push(start);
                if word == "fn" {
                    self.functions.entry(name).or_insert(FuncId::new(self.function_count));
                    self.function_count += 1;
                } else {
                    self.defs.entry(name).or_insert(DefId::new(def_count));
                    def_count += 1;
                }
            }
            while !matches!(cursor.advance(), "\n" | "") {}
        }
        starts
    }

    fn item(&mut self, cursor: &mut Cursor<'a>) -> Parsed<()> {
        let mut modifiers = Vec::new();
        while is_modifier(cursor.look(0).1) {
            modifiers.push((cursor.span(), cursor.advance()));
        }
        if !ITEM_WORDS.contains(&cursor.look(0).1) {
            return cursor.expected("`fn`, `struct`, `enum` or `class`");
        }
        let word = cursor.advance();
        let (mut def_flags, mut func_flags, mut body) = Default::default();
        for (span, modifier) in modifiers {
            let applies = match (word, modifier) {
                ("fn", "native") => {
                    Option::replace(&mut body, Body::Native { has_vm: true }).is_none()
                }
                ("fn", "leaf") => body.replace(Body::Native { has_vm: false }).is_none(),
                ("fn", "foreign") => body.replace(Body::Foreign).is_none(),
                ("fn", _) => FuncFlags::set(&mut func_flags, modifier),
                _ => DefFlags::set(&mut def_flags, modifier),
            };
            if !applies {
                let message = format!("`{modifier}` does not apply to this `{word}`");
                return Err(Diagnostic::new(Code::Syntax, span, message).into());
            }
        }
        if word == "fn" {
            self.function(cursor, func_flags, body)?;
        } else {
            self.definition(cursor, word, def_flags)?;
        }
        let done = cursor.is("\n") || cursor.token() == Token::End || Some(cursor.at) == self.limit;
        if done { Ok(()) } else { cursor.expected("the end of the line") }
    }

    fn definition(&mut self, cursor: &mut Cursor<'a>, word: &str, flags: DefFlags) -> Parsed<()> {
        let (span, name) = (cursor.span(), cursor.name("a name")?);
        if builtin_type(name).is_some_and(|builtin| builtin != Scalar::Value.into()) {
            let message = format!("`{name}` is the name of a built-in type");
            return Err(Diagnostic::new(Code::DuplicateName, span, message).into());
        }
        self.type_params.clear();
        if cursor.eat("<") {
            self.type_params = cursor.list(">", |cursor| cursor.name("a type parameter"))?;
        }
        let before = self.diagnostics.len();
        let bound =
            (word != "struct" && cursor.eat(":")).then(|| self.declared(cursor)).transpose()?;
        // Without its parent, nothing can be said about a class.
        if let Some(error) = self.diagnostics.drain(before..).next() {
            return Err(error.into());
        }
        cursor.expect("{")?;
        let mut next_tag = 0_i64;
        let variants = if word == "enum" {
            cursor.list("}", |cursor| {
                let name = cursor.name("a variant")?.to_owned();
                let fields = if cursor.eat("{") { self.fields(cursor)? } else { Vec::new() };
                let tag = if cursor.eat("=") { cursor.plain_int()? } else { next_tag };
                next_tag = tag.wrapping_add(1);
                Ok(Variant { name, tag, fields })
            })?
        } else {
            vec![Variant { fields: self.fields(cursor)?, ..Variant::default() }]
        };
        let kind = match (word, bound.map(|bound| (bound.ty, bound.span))) {
            ("struct", _) => DefKind::Struct,
            ("enum", None) => DefKind::Enum(default_tag_type(variants.len())),
            ("enum", Some((Type::Scalar(tag), _))) => DefKind::Enum(tag),
            ("class", Some((Type::Named(parent, _), _))) => DefKind::Class(Some(parent)),
            (_, None) => DefKind::Class(None),
            (_, Some((_, span))) => {
                let message = "a class extends a class, and an enum's tag is an integer";
                return Err(Diagnostic::new(Code::Malformed, span, message).into());
            }
        };
        let params = self.type_params.iter().map(|&name| name.into()).collect();
        self.program.defs.push(TypeDef { name: name.into(), kind, flags, params, variants, span });
        Ok(())
    }

    fn fields(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Vec<Field>> {
        cursor.list("}", |cursor| {
            let is_word = cursor.look(1).0 == Token::Name || cursor.is("mut");
            let changes =
                Changes::ALL.into_iter().find(|changes| is_word && cursor.eat(changes.word()));
            let (first, name) = (cursor.span(), field_name(cursor)?);
            let ty = if cursor.eat(":") { self.ty(cursor)? } else { Type::Infer };
            Ok(Field { name, ty, changes, span: cursor.since(first) })
        })
    }

    fn function(
        &mut self,
        cursor: &mut Cursor<'a>,
        mut flags: FuncFlags,
        bodiless: Option<Body>,
    ) -> Parsed<()> {
        let (span, name) = (cursor.span(), cursor.name("a name")?);
        flags.entry |= name == "main";
        let before = self.diagnostics.len();
        self.type_params.clear();
        let mut bounds = Vec::new();
        if cursor.eat("<") {
            self.type_params = cursor.list(">", |cursor| cursor.name("a type parameter"))?;
            bounds.resize(self.type_params.len(), Type::Infer);
        }
        cursor.expect("(")?;
        let params = cursor.list(")", |cursor| {
            let (span, name) = (cursor.span(), cursor.name("a parameter")?);
            let declared = if cursor.eat(":") { self.declared(cursor)? } else { inferred(span) };
            Ok(((name, span), declared))
        })?;
        let (names, params): (Vec<_>, _) = params.into_iter().unzip();
        let before_result = self.diagnostics.len();
        let mut result = match cursor.eat("->") {
            true if cursor.eat("!") => Declared { ty: Type::Never, span: cursor.previous() },
            true => self.declared(cursor)?,
            false if bodiless.is_some() => Declared { ty: Type::UNIT, span },
            false => inferred(span),
        };
        if self.diagnostics.len() > before_result {
            result.ty = Type::Infer;
        }
        while cursor.eat("where") {
            let Some(index) = self.type_params.iter().position(|name| cursor.is(name)) else {
                return cursor.expected("a type parameter");
            };
            cursor.advance();
            cursor.expect(":")?;
            bounds[index] = self.ty(cursor)?;
        }
        let (signature_broken, start) = (self.diagnostics.len() > before, cursor.at);
        let mut body = match bodiless {
            Some(body) => body,
            None => cursor.expect("{").map(|()| self.body(cursor, &names))?,
        };
        if signature_broken {
            body = Body::Broken(cursor.names_since(start));
        }
        let type_params = self.type_params.iter().zip(bounds);
        let type_params = type_params.map(|(&name, bound)| TypeParam { name: name.into(), bound });
        let (name, type_params) = (name.into(), type_params.collect());
        self.program.functions.push(Function {
            name,
            flags,
            type_params,
            params,
            result,
            body,
            span,
        });
        Ok(())
    }

    pub fn function_name(&mut self, cursor: &mut Cursor<'a>) -> Parsed<FuncId> {
        let (span, name) = (cursor.span(), cursor.name("a function")?);
        if let Some(&known) = self.functions.get(name) {
            return Ok(known);
        }
        let Some(native) = standard::native(name) else {
            return Err(unknown(
                "function",
                name,
                span,
                self.functions.keys().chain(standard::NAMES).copied(),
                self.diagnostics.len(),
            ));
        };
        let id = FuncId::new(self.function_count + self.standard.len());
        self.standard.push(native);
        self.functions.insert(name, id);
        Ok(id)
    }

    fn declared(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Declared> {
        let first = cursor.span();
        Ok(Declared { ty: self.ty(cursor)?, span: cursor.since(first) })
    }

    /// An unknown name is reported and read as `!`, which agrees with every type.
    pub fn ty(&mut self, cursor: &mut Cursor<'a>) -> Parsed<Type> {
        self.nested_type(cursor, 0)
    }

    fn nested_type(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Parsed<Type> {
        let span = cursor.span();
        if depth > MAX_TYPE_DEPTH {
            let message = format!("this type is nested more than {MAX_TYPE_DEPTH} deep");
            return Err(Diagnostic::new(Code::Limit, span, message).into());
        }
        let list = |this: &mut Self, cursor: &mut Cursor<'a>, close| {
            cursor.list(close, |cursor| this.nested_type(cursor, depth + 1))
        };
        if cursor.eat("!") {
            let message = "`!` can only be the result of a function";
            self.diagnostics.push(Diagnostic::new(Code::Malformed, span, message));
            return Ok(Type::Never);
        } else if cursor.eat("(") {
            return Ok(Type::Tuple(list(self, cursor, ")")?));
        } else if cursor.eat("fn") {
            cursor.expect("(")?;
            let params = list(self, cursor, ")")?;
            let result = match cursor.eat("->") {
                true if cursor.eat("!") => Type::Never,
                true => self.nested_type(cursor, depth + 1)?,
                false => Type::UNIT,
            };
            return Ok(Type::Func(params, result.into()));
        }
        let name = cursor.name("a type")?;
        if let Some(index) = self.type_params.iter().position(|&param| param == name) {
            return Ok(Type::Param(index));
        }
        // A program may have a `Value` of its own.
        match (builtin_type(name).filter(|_| !self.defs.contains_key(name)), self.defs.get(name)) {
            (Some(Type::Array(kind, _)), _) if cursor.eat("<") => {
                let item = self.nested_type(cursor, depth + 1)?;
                cursor.expect(">").map(|()| Type::Array(kind, item.into()))
            }
            (Some(builtin), _) => Ok(builtin),
            (None, Some(&def)) if cursor.eat("<") => Ok(Type::Named(def, list(self, cursor, ">")?)),
            (None, Some(&def)) => Ok(def.into()),
            (None, None) => {
                let scalars = Scalar::ALL.iter().map(|scalar| scalar.name());
                let known = self.defs.keys().copied().chain(scalars).chain(["str"]);
                let known = known.chain(ArrayKind::ALL.map(ArrayKind::name));
                self.diagnostics.push(*unknown("type", name, span, known, self.diagnostics.len()));
                if cursor.eat("<") {
                    list(self, cursor, ">")?;
                }
                Ok(Type::Never)
            }
        }
    }
}

fn builtin_type(name: &str) -> Option<Type> {
    match name {
        "_" => Some(Type::Infer),
        "str" => Some(Type::Str),
        _ => Scalar::parse(name)
            .map(Type::Scalar)
            .or_else(|| ArrayKind::parse(name).map(|kind| Type::Array(kind, Type::Infer.into()))),
    }
}

fn is_modifier(word: &str) -> bool {
    ["native", "leaf", "foreign"].contains(&word)
        || DefFlags::default().set(word)
        || FuncFlags::default().set(word)
}

fn inferred(span: Span) -> Declared {
    Declared { ty: Type::Infer, span }
}

pub(super) fn field_name(cursor: &mut Cursor) -> Parsed<String> {
    match cursor.token() {
        Token::Int => Ok(cursor.plain_int::<u32>()?.to_string()),
        _ => Ok(cursor.name("a field")?.into()),
    }
}

/// `earlier` is the number of errors so far.
pub(super) fn unknown<'a>(
    what: &str,
    name: &str,
    span: Span,
    known: impl Iterator<Item = &'a str>,
    earlier: usize,
) -> Box<Diagnostic> {
    let error = Diagnostic::new(Code::UnknownName, span, format!("there is no {what} `{name}`"));
    if earlier < MAX_SUGGESTIONS { error.suggest(name, known) } else { error }.into()
}
