//! `_twpy`: what the library needs of the implementation.

use crate::objects::instance::Traceback;
use crate::prelude::*;
use crate::types::dict::DICT;
use ruff_python_ast::{Expr, Stmt};
use ruff_python_parser::{parse_module, parse_parenthesized_expression_range};
use ruff_text_size::{Ranged, TextRange};
use std::ops::Range;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    Ok(py.define_functions(attributes, "_twpy", FUNCTIONS))
}

const FUNCTIONS: &[Def] = &[
    def("locate(traceback)", locate),
    def("fill_namespace(self, mapping?, **)", |py, a| {
        let given =
            a.optional(1).map(|items| py.call(py.class(&DICT).boxed(), &[items])).transpose()?;
        let mut pairs = given
            .and_then(Value::downcast)
            .into_iter()
            .chain(a.keywords)
            .flat_map(|dict: Gc<Dict>| dict.pairs());
        pairs.try_for_each(|(name, value)| {
            py.default_change(a[0], py.to_name(name)?, Some(value))
        })?;
        Ok(py.none)
    }),
    def("flags()", |py, _| Ok(py.tables.flags.get().to_dict(py).boxed())),
    def("collections()", |py, _| {
        Ok(py.big(py.vm.heap_stats().minor_collections + py.vm.heap_stats().major_collections))
    }),
];

/// The operator, the brackets or the arguments of the expression at `range`.
fn anchor(text: &str, range: TextRange) -> Option<Range<usize>> {
    let (parsed, end) =
        (parse_parenthesized_expression_range(text, range).ok()?, range.end().into());
    let after = |part: &Expr, is_wanted: fn(char) -> bool| {
        Some(usize::from(part.end()) + text[part.end().into()..end].find(is_wanted)?)
    };
    match parsed.expr() {
        Expr::BinOp(binary) => after(&binary.left, |c| !c.is_whitespace() && !")\\".contains(c))
            .map(|start| start..start + binary.op.as_str().len()),
        Expr::Subscript(subscript) => Some(after(&subscript.value, |c| c == '[')?..end),
        Expr::Call(call) => Some(call.arguments.start().into()..end),
        _ => None,
    }
}

/// Whether `lines` are `name = call(...)` or `return name(...)`, with just the call at `range`.
fn is_obvious(lines: &str, start: usize, range: Range<usize>) -> bool {
    let offset = start + lines.len() - lines.trim_start().len();
    let Ok(parsed) = parse_module(lines.trim_start()) else { return false };
    let call = match parsed.suite().first() {
        Some(Stmt::Return(result)) => result
            .value
            .as_deref()
            .and_then(Expr::as_call_expr)
            .filter(|call| call.func.is_name_expr()),
        Some(Stmt::Assign(assignment)) if matches!(assignment.targets[..], [Expr::Name(_)]) => {
            assignment.value.as_call_expr()
        }
        _ => None,
    };
    call.is_some_and(|call| {
        (offset + usize::from(call.start())..offset + usize::from(call.end())) == range
    })
}

/// Where an entry of a traceback is: its lines, its range, its anchor, and whether to mark the range.
fn locate(py: Py, a: &Args) -> Outcome {
    let traceback = a[0]
        .downcast::<Traceback>()
        .ok_or_else(|| error!(py, TypeError, "locate() takes a traceback"))?;
    let (source, note) = (traceback.code.description.source, traceback.code.notes[traceback.pc]);
    let (start, end) = (note.start as usize, note.end as usize);
    let ((first, column), (last, end_column)) = (source.place(start), source.place(end));
    let lines: Vec<_> =
        (first..=last).filter(|_| source.origin.is_quoted).map(|line| source.line(line)).collect();
    let (text, line_start) = (&*source.text, source.line_start(first));
    let (anchor, is_marked) = py.vm.on_thread_stack(|| {
        let anchor = anchor(text, TextRange::new(note.start.into(), note.end.into()));
        (anchor, start < end && !is_obvious(&lines.concat(), line_start, start..end))
    });
    let anchor = anchor.map(|anchor| {
        let places = [anchor.start, anchor.end].map(|offset| source.place(offset));
        py.tuple(
            &[places[0].0 - first, places[0].1, places[1].0 - first, places[1].1]
                .map(|number| py.count(number)),
        )
    });
    let lines =
        py.list(&lines.iter().map(|line| py.str(line.trim_end_matches('\n'))).collect::<Vec<_>>());
    let [first, last, column, end_column] =
        [first, last, column, end_column].map(|number| py.count(number));
    Ok(py.tuple(&[
        lines,
        first,
        last,
        column,
        end_column,
        anchor.unwrap_or(py.none),
        py.bool(is_marked),
    ]))
}
