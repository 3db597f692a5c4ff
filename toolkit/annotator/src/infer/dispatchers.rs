//! A method with very many overrides gets one function that dispatches for all its calls. Otherwise
//! every stage would handle each override at each call, and take quadratic time.

use super::declared::is_closed;
use super::members::method_table;
use crate::hierarchy::Hierarchy;
use rustc_hash::FxHashMap;
use tracewright_ir::builder::GraphBuilder;
use tracewright_ir::graph::ENTRY;
use tracewright_ir::{Body, DefId, FuncId, Function, Program};

/// Up to this many, each call dispatches for itself, among the classes that it can meet.
pub(super) const MANY_OVERRIDES: usize = 32;

/// Adds the dispatchers, and returns each by the method that it stands for.
pub(super) fn add(program: &mut Program, hierarchy: &Hierarchy) -> FxHashMap<FuncId, FuncId> {
    let mut wanted = Vec::new();
    let table = method_table(program);
    for (&name, definers) in table.iter().filter(|(_, definers)| definers.len() > MANY_OVERRIDES) {
        let defined = |class: DefId| definers.get(program.defs[class].name.as_str()).copied();
        for class in program.defs.indices().filter(|&def| program.defs[def].is_class()) {
            let overrides =
                || hierarchy.family(class)[1..].iter().filter_map(|&below| defined(below)).count();
            wanted.extend(
                defined(class)
                    .filter(|_| overrides() > MANY_OVERRIDES)
                    .map(|method| (method, name.to_owned())),
            );
        }
    }
    wanted.sort();
    wanted
        .into_iter()
        .filter_map(|(method, name)| Some((method, dispatcher(program, method, &name)?)))
        .collect()
}

/// There is one only for a method whose signature is stated in full.
fn dispatcher(program: &mut Program, method: FuncId, name: &str) -> Option<FuncId> {
    let Function { name: path, flags, type_params, params, result, span, .. } =
        &program.functions[method];
    let is_stated = params.iter().chain([result]).all(|declared| is_closed(program, &declared.ty));
    if flags.generic || !type_params.is_empty() || params.is_empty() || !is_stated {
        return None;
    }
    let mut builder = GraphBuilder { span: *span, ..GraphBuilder::default() };
    let args: Vec<_> =
        (0..params.len()).map(|at| builder.param(ENTRY, &format!("argument{at}"))).collect();
    let returned = builder.send(name, args);
    builder.ret(returned);
    let (name, params, result) = (format!("{path} or an override"), params.clone(), result.clone());
    let function = Function {
        name,
        params,
        result,
        span: *span,
        body: Body::Flow(builder.flow),
        ..Function::default()
    };
    Some(program.functions.push(function))
}
