//! The natives that every VM supplies. A graph calls them without declaring them.

use crate::{ArrayKind, Body, Declared, Function, Scalar, Type};

/// Their names.
pub const NAMES: &[&str] = &[
    "read_byte",
    "write_byte",
    "write_int",
    "write_float",
    "write_str",
    "report_int",
    "report_str",
    "report_bytes",
    "arg_count",
    "arg",
    "read_file",
    "is_interrupted",
];

/// The declaration of the standard native called `name`.
pub fn native(name: &str) -> Option<Function> {
    let bytes = || Type::Array(ArrayKind::Frozen, Box::new(Scalar::U8.into()));
    let (params, result) = match name {
        "read_byte" => (vec![], Scalar::I32.into()),
        "write_byte" => (vec![Scalar::U8.into()], Type::UNIT),
        "write_int" | "report_int" => (vec![Scalar::I64.into()], Type::UNIT),
        "write_float" => (vec![Scalar::F64.into()], Type::UNIT),
        "write_str" | "report_str" => (vec![Type::Str], Type::UNIT),
        "report_bytes" => (vec![bytes()], Type::UNIT),
        "arg_count" => (vec![], Scalar::Usize.into()),
        "arg" => (vec![Scalar::Usize.into()], bytes()),
        "read_file" => (vec![bytes()], bytes()),
        "is_interrupted" => (vec![], Scalar::Bool.into()),
        _ => return None,
    };
    let declared = |ty| Declared { ty, ..Declared::default() };
    Some(Function {
        name: name.to_owned(),
        params: params.into_iter().map(declared).collect(),
        result: declared(result),
        body: Body::Native { has_vm: false },
        ..Function::default()
    })
}
