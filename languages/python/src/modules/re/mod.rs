//! `_re`: regular expressions.
//!
//! A search runs on `regex-automata` once the pattern has seen enough text to pay for building an
//! automaton. The backtracker does the rest: anchored matches, the groups of a match, and what no
//! automaton can do. The crates that backtrack can't be interrupted, and lack `lastindex`.

mod automaton;
mod backtrack;
mod engine;
mod groups;
mod matches;
mod parser;
mod pattern;
mod program;
mod reader;
mod sets;
mod subject;
mod syntax;
mod template;

use crate::objects::sequences::Bytes;
use crate::prelude::*;
use subject::Subject;
use syntax::Fault;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    py.define_classes(attributes, &[&pattern::PATTERN, &matches::MATCH]);
    py.define_functions(attributes, "re", FUNCTIONS);
    Ok(())
}

const FUNCTIONS: &[Def] = &[def("build(pattern, flags)", build), def("escape(pattern!)", escape)];

fn raised(py: Py, fault: Fault, source: Value) -> Raised {
    match fault {
        Fault::Pattern(message, at) => {
            let (source, at) = at.map_or((py.none, py.none), |at| (source, py.count(at)));
            py.call_in("re", "PatternError", &[py.str(&message), source, at])
                .map_or_else(|raised| raised, |error| py.raising(error))
        }
        Fault::Flags(message) => error!(py, ValueError, "{message}"),
        Fault::UnknownGroup(name) => error!(py, IndexError, "unknown group name '{name}'"),
        Fault::TooMany => error!(py, OverflowError, "the repetition number is too large"),
        Fault::TooDeep => error!(py, RecursionError, "maximum recursion depth exceeded"),
    }
}

/// The pattern, and what to warn of.
fn build(py: Py, a: &Args) -> Outcome {
    let is_source = py.view::<Str>(a[0]).is_some() || py.view::<Bytes>(a[0]).is_some();
    let Some(source) = Subject::of(py, a[0])?.filter(|_| is_source) else {
        raise!(py, TypeError, "first argument must be string or compiled pattern");
    };
    let Ok(flags) = i32::try_from(py.to_index(a[1])?) else {
        raise!(py, OverflowError, "Python int too large to convert to C int");
    };
    if flags as u32 & syntax::DEBUG != 0 {
        raise!(py, NotImplementedError, "twpy does not include re.DEBUG");
    }
    py.deeper("")?;
    let syntax = parser::parse(source.bytes(), source.is_bytes(), flags as u32)
        .map_err(|fault| raised(py, fault, a[0]))?;
    let warnings =
        py.tuple(&syntax.warnings.iter().map(|warning| py.str(warning)).collect::<Vec<_>>());
    Ok(py.pair_of(py.vm, pattern::RePattern::create(py, source, syntax), warnings))
}

fn escape(py: Py, a: &Args) -> Outcome {
    let Some(source) = Subject::of(py, a[0])? else {
        raise!(
            py,
            TypeError,
            "decoding to str: need a bytes-like object, {} found",
            py.type_name(a[0])
        );
    };
    let mut out = Vec::with_capacity(source.bytes().len() + 8);
    for &byte in source.bytes() {
        if matches!(byte, 9..=13 | b' ' | b'#' | b'$' | b'&' | b'('..=b'+' | b'-' | b'.' | b'?' | b'['..=b'^' | b'{'..=b'~')
        {
            out.push(b'\\');
        }
        out.push(byte);
    }
    Ok(source.alike(py, &out))
}
