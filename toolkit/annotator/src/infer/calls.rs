//! Calls, and the specialisation of generic functions.

use super::cells::{Cell, Head, Why};
use super::declared::is_closed;
use super::{Inference, Instance, Site};
use crate::narrow::Step;
use crate::typed::InstanceId;
use std::hash::BuildHasher;
use tracewright_diagnostics::{Code, Diagnostic, Span};
use tracewright_ir::{Declared, FuncId, Op, Type, plain_name};

/// The longest chain of specialisations that each ask for the next.
const MAX_SPECIALISATION_DEPTH: usize = 128;
/// How many specialisations any program may have, and how many more for each instruction in it.
const MIN_SPECIALISATIONS: usize = 5_000;
const SPECIALISATIONS_PER_INSTRUCTION: usize = 8;
/// The most parts in the types of one generic call.
const MAX_KEY_PARTS: usize = 4096;

#[derive(Clone)]
pub(super) struct Signature {
    pub type_args: Vec<Cell>,
    pub params: Vec<Cell>,
    pub result: Cell,
}

/// A call of a generic function that has no instance yet.
pub(super) struct PendingCall {
    site: Site,
    callee: FuncId,
    signature: Signature,
}

impl<'a> Inference<'a> {
    pub(super) fn is_generic(&self, id: FuncId) -> bool {
        let function = &self.program.functions[id];
        function.flags.generic || !function.type_params.is_empty()
    }

    /// New cells for the signature of `id`. Type arguments that are not given are unknown.
    pub(super) fn signature(
        &mut self,
        id: FuncId,
        mut type_args: Vec<Cell>,
        call: Span,
    ) -> Signature {
        let function = &self.program.functions[id];
        type_args.resize_with(function.type_params.len(), || self.cells.unknown());
        for (param, &argument) in function.type_params.iter().zip(&type_args) {
            let bound = self.declared(
                &Declared { ty: param.bound.clone(), span: function.span },
                &type_args,
                call,
            );
            self.cells.unify(argument, bound, Why::new(call, ""));
        }
        let params = function.params.iter().map(|p| self.declared(p, &type_args, call)).collect();
        let result = self.declared(&function.result, &type_args, call);
        Signature { type_args, params, result }
    }

    fn declared(&mut self, declared: &Declared, type_args: &[Cell], call: Span) -> Cell {
        let (span, text) = match self.sources.is_authors(declared.span) {
            true => (declared.span, "declared"),
            false => (call, "required"),
        };
        let first_new = self.cells.births.len();
        let cell = self.instantiate(&declared.ty, type_args, span);
        self.cells.births[first_new..].iter_mut().for_each(|birth| birth.text = text);
        cell
    }

    /// The one instance of a function that is not generic.
    pub(super) fn plain_instance(&mut self, id: FuncId) -> InstanceId {
        if let Some(&instance) = self.specialised.get(&(id, Vec::new())) {
            return instance;
        }
        let span = self.program.functions[id].span;
        let signature = self.signature(id, Vec::new(), span);
        let instance = self.new_instance(id, signature, None, span);
        self.specialised.insert((id, Vec::new()), instance);
        instance
    }

    pub(super) fn new_instance(
        &mut self,
        function: FuncId,
        signature: Signature,
        parent: Option<InstanceId>,
        blame: Span,
    ) -> InstanceId {
        let first_var = self.cells.births.len() as u32;
        let depth = parent.map_or(0, |parent| self.instances[parent].depth + 1);
        let params = signature.params.clone();
        let id =
            self.instances.push(Instance { function, signature, first_var, parent, depth, blame });
        if let Some(narrowed) = self.graph(id) {
            (0..narrowed.graph.var_count).for_each(|_| _ = self.cells.unknown());
            for (&var, cell) in narrowed.graph.params().iter().zip(params) {
                self.cells.unify(cell, self.cell(id, var), Why::new(blame, ""));
            }
        }
        self.fresh.push_back(id);
        id
    }

    fn type_arguments(
        &mut self,
        site: Site,
        callee: FuncId,
        types: &[Type],
        span: Span,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        if let Step::Op(Op::CallMethod(..)) = self.inst(site).op {
            let inferred =
                self.program.functions[callee].type_params.len().saturating_sub(types.len());
            cells.resize_with(inferred, || self.cells.unknown());
        }
        cells.extend(types.iter().map(|ty| self.written(site.instance, ty, span)));
        cells
    }

    pub(super) fn call(&mut self, site: Site, callee: FuncId, types: &[Type], args: &[Cell]) {
        let function = &self.program.functions[callee];
        if function.params.len() != args.len() || self.callees.contains_key(&(site, callee)) {
            return;
        }
        let span = self.blame(site.instance, self.inst(site).span);
        let type_args = self.type_arguments(site, callee, types, span);
        // The call gets its own cells wherever the declaration says it all. That keeps an error in
        // one call from involving the others.
        let mut signature = self.signature(callee, type_args, span);
        let instance = (!self.is_generic(callee)).then(|| self.plain_instance(callee));
        if let Some(shared) = instance.map(|instance| &self.instances[instance].signature) {
            let own = signature.params.iter_mut().chain([&mut signature.result]);
            let shared = shared.params.iter().chain([&shared.result]);
            let declared = function.params.iter().chain([&function.result]);
            for ((own, &shared), declared) in own.zip(shared).zip(declared) {
                if !is_closed(self.program, &declared.ty) {
                    *own = shared;
                }
            }
        }
        self.callees.insert((site, callee), instance);
        for (&arg, &param) in args.iter().zip(&signature.params) {
            self.flow(arg, param, Why::named(span, "passed to", &function.name));
        }
        let result = self.operands(site).1;
        self.flow(signature.result, result, Why::named(span, "the result of", &function.name));
        if instance.is_none() {
            self.pending_calls.push(PendingCall { site, callee, signature });
        }
    }

    pub(super) fn function_value(&mut self, site: Site, callee: FuncId, types: &[Type]) {
        let (captures, result) = self.operands(site);
        let function = &self.program.functions[callee];
        if captures.len() > function.params.len() {
            return;
        }
        let span = self.blame(site.instance, self.inst(site).span);
        let instance = if self.is_generic(callee) {
            let type_args = self.type_arguments(site, callee, types, span);
            let call =
                PendingCall { site, callee, signature: self.signature(callee, type_args, span) };
            let recursive = if types.is_empty() { self.enclosing_instance(&call) } else { None };
            let Some(instance) = self.bind(call, recursive) else { return };
            instance
        } else {
            self.plain_instance(callee)
        };
        self.callees.insert((site, callee), Some(instance));
        let signature = self.instances[instance].signature.clone();
        for (&capture, &param) in captures.iter().zip(&signature.params) {
            self.flow(capture, param, Why::new(span, "captured"));
        }
        let parts = [&signature.params[captures.len()..], &[signature.result]].concat();
        let value = self.cells.known(Head::Func, parts, Why::new(span, "made"));
        self.cells.term(value).targets.push((instance, captures.len()));
        self.cells.unify(value, result, Why::new(span, ""));
    }

    pub(super) fn has_open_signature(&self, call: &PendingCall) -> bool {
        let function = &self.program.functions[call.callee];
        function.flags.generic || function.result.ty == Type::Infer
    }

    pub(super) fn specialise_complete_calls(&mut self) -> bool {
        // All keys are taken before any call is bound, since binding can change types.
        let calls = std::mem::take(&mut self.pending_calls);
        let keyed: Vec<_> = calls.into_iter().map(|call| (self.key(&call), call)).collect();
        let count = keyed.len();
        for (key, call) in keyed {
            let Some(key) = key.map(|key| (call.callee, key)) else {
                self.pending_calls.push(call);
                continue;
            };
            if let Some(instance) = self.bind(call, self.specialised.get(&key).copied()) {
                self.specialised.insert(key, instance);
            }
        }
        self.pending_calls.len() < count
    }

    /// Gives each `chosen` call an instance of its own, unless it is recursive.
    pub(super) fn specialise_calls(
        &mut self,
        chosen: impl Fn(&Self, &PendingCall) -> bool,
    ) -> bool {
        let calls = std::mem::take(&mut self.pending_calls);
        let (now, later): (Vec<_>, _) = calls.into_iter().partition(|call| chosen(self, call));
        self.pending_calls = later;
        let progress = !now.is_empty();
        for call in now {
            let recursive = self.enclosing_instance(&call);
            self.bind(call, recursive);
        }
        progress
    }

    fn enclosing_instance(&self, call: &PendingCall) -> Option<InstanceId> {
        let mut chain =
            std::iter::successors(Some(call.site.instance), |&id| self.instances[id].parent);
        chain.find(|&id| self.instances[id].function == call.callee)
    }

    /// Makes `call` use `existing`, or else a new instance.
    fn bind(&mut self, call: PendingCall, existing: Option<InstanceId>) -> Option<InstanceId> {
        let PendingCall { site, callee, signature } = call;
        let span = self.blame(site.instance, self.inst(site).span);
        let name = &self.program.functions[callee].name;
        let instance = if let Some(instance) = existing {
            let all = |s: &Signature| [&s.type_args[..], &s.params, &[s.result]].concat();
            for (own, shared) in
                all(&signature).into_iter().zip(all(&self.instances[instance].signature))
            {
                self.cells.unify(own, shared, Why::named(span, "passed to", name));
            }
            instance
        } else if let Some(error) = self.refusal(site.instance, callee, span) {
            // Once a limit is hit, most other calls hit it too.
            if !std::mem::replace(&mut self.exhausted, true) {
                self.errors.push(error);
            }
            return None;
        } else {
            self.new_instance(callee, signature, Some(site.instance), span)
        };
        self.callees.insert((site, callee), Some(instance));
        Some(instance)
    }

    /// Why `caller` can't have a new specialisation of `callee`, if it can't.
    fn refusal(&self, caller: InstanceId, callee: FuncId, span: Span) -> Option<Diagnostic> {
        let functions = &self.program.functions;
        let too_deep = self.instances[caller].depth >= MAX_SPECIALISATION_DEPTH;
        let allowed = MIN_SPECIALISATIONS + self.size * SPECIALISATIONS_PER_INSTRUCTION;
        if !too_deep && !self.exhausted && self.instances.len() < functions.len() + allowed {
            return None;
        }
        let name = plain_name(&functions[callee].name);
        let mut chain = std::iter::successors(Some(caller), |&id| self.instances[id].parent);
        if chain.any(|id| self.instances[id].function == callee) {
            let message = format!("there is no end to the specialisations of `{name}`");
            let help = "a generic function must not call itself with ever larger types";
            return Some(Diagnostic::new(Code::InfiniteType, span, message).help(help));
        }
        let message = match too_deep {
            true => format!("generic calls are nested more than {MAX_SPECIALISATION_DEPTH} deep"),
            false => format!("generic functions need more than {allowed} specialisations"),
        };
        let help = format!("give `{name}` or one of its callers plain types");
        Some(Diagnostic::new(Code::Limit, span, message).help(help))
    }

    /// What tells this call's types from another's, if they are complete.
    fn key(&mut self, call: &PendingCall) -> Option<Vec<u64>> {
        if self.factories[call.callee] {
            return None;
        }
        let program = self.program;
        let mut pending = [&call.signature.type_args[..], &call.signature.params].concat();
        let mut key = vec![0];
        while let Some(cell) = pending.pop() {
            let term = self.cells.term(cell);
            // A class that widened later would widen for all the calls that share the instance.
            let may_widen = match term.head {
                Head::Object(class) => !term.declared && program.defs[class].parent().is_some(),
                head => head == Head::Null,
            };
            let open = may_widen && program.functions[call.callee].flags.generic;
            if open || matches!(term.head, Head::Unknown | Head::Int) || key.len() > MAX_KEY_PARTS {
                return None;
            }
            // A collision would only make two calls share an instance, and then conflict.
            key.push(rustc_hash::FxBuildHasher.hash_one((
                term.head,
                term.parts.len(),
                &term.targets,
            )));
            pending.extend(&term.parts);
        }
        Some(key)
    }
}
