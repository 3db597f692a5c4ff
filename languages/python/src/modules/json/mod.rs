//! `_json`: the scanner and the encoder behind `json`.

mod encoder;
mod scanner;

use crate::prelude::*;

pub fn install(py: Py, attributes: Gc<Dict>) -> Raises<()> {
    py.define_functions(attributes, "_json", FUNCTIONS);
    Ok(())
}

const FUNCTIONS: &[Def] = &[
    def("scan(text, index, options)", scanner::scan),
    def("scanstring(text, index, strict?)", scanner::scan_string),
    def("skip_space(text, index)", scanner::skip_space),
    def(
        "encode(value, default, indent, comma, colon, skips, ascii, checks, nan, sorts)",
        encoder::encode,
    ),
    def("encode_basestring(text)", |py, a| encoder::quote(py, a, false)),
    def("encode_basestring_ascii(text)", |py, a| encoder::quote(py, a, true)),
];
