//! Functions, `impl` blocks and signatures.

use super::{FunctionItem, Items};
use crate::load::is_conditional;
use crate::names::{Def, ModuleId, PRELUDE};
use crate::syntax::{self, Marks, last_name, name};
use crate::types::Scope;
use crate::{HostFunction, Reader, outside};
use std::path::Path;
use syn::{FnArg, Visibility};
use tracewright_ir::{Body, Declared, FuncFlags, FuncId, Function, Type};

impl Reader {
    pub(super) fn add_function(
        &mut self,
        prefix: &str,
        signature: &syn::Signature,
        marks: &Marks,
        module: ModuleId,
        path: &Path,
        enclosing: Option<&syn::Generics>,
    ) -> FuncId {
        let inline = self.is_prelude(module);
        let flags = FuncFlags {
            inline,
            elidable: marks.elidable,
            opaque: marks.opaque,
            ..FuncFlags::default()
        };
        let (name, span) = (
            format!("{prefix}{}", name(&signature.ident)),
            self.span(&Scope::of(module), &signature.ident),
        );
        let id = self.program.functions.push(Function { name, flags, span, ..Function::default() });
        if inline {
            self.builtins.insert(self.program.functions[id].name.clone(), id);
        } else if marks.any() {
            let (key, has_shim) =
                (syntax::key(path, &signature.ident), syntax::has_shim(signature, enclosing));
            self.host.functions.insert(
                id,
                HostFunction { key, has_shim, is_portal: marks.portal.is_some(), virtual_in: None },
            );
        }
        id
    }

    pub(super) fn declare_impl<'t>(
        &mut self,
        module: ModuleId,
        path: &Path,
        block: &'t syn::ItemImpl,
        conditional: bool,
        items: &mut Items<'t>,
    ) {
        let outer = self.marks(module, &block.attrs, conditional);
        let conditional = conditional || is_conditional(&block.attrs);
        let mut scope = Scope::of(module);
        let before = self.errors.len();
        self.add_generics(&mut scope, &block.generics);
        let self_type = self.type_or_class(&scope, &block.self_ty);
        let owner = if let Type::Named(owner, _) = self_type { Some(owner) } else { None };
        let span = self.span(&scope, &block.self_ty);
        if !outer.any() {
            self.errors.truncate(before);
            items.others.push(block);
        } else if block.trait_.is_some() || (owner.is_none() && self.errors.len() == before) {
            self.errors.push(outside(
                span,
                "a trait",
                "write inherent methods of a flow type, or a `#[virtual_method]` of a class",
            ));
        }
        let Some(owner) = owner else { return };
        if let Some((implemented, _)) = &block.trait_ {
            self.members.traits.insert((owner, last_name(implemented)));
            match last_name(implemented).as_str() {
                "PartialEq" => self.program.defs[owner].flags.incomparable = true,
                "Drop" => self.errors.push(outside(
                    span,
                    "`Drop`",
                    "implement it for the type of a `#[native]` field",
                )),
                _ => {}
            }
            return;
        }
        let count = scope.type_params.len();
        let inherited =
            (count, self_type == Type::Named(owner, (0..count).map(Type::Param).collect()));
        scope.self_type = Some(self_type);
        let prefix = format!("{}::", self.program.defs[owner].name);
        for item in &block.items {
            let (ident, def) = match item {
                syn::ImplItem::Const(c) if conditional || is_conditional(&c.attrs) => {
                    (&c.ident, Def::Foreign(self.span(&scope, &c.ident)))
                }
                syn::ImplItem::Const(c) => {
                    (&c.ident, self.add_constant(&prefix, scope.clone(), &c.ident, &c.ty, &c.expr))
                }
                syn::ImplItem::Fn(method) => {
                    let mut marks = self.marks(
                        module,
                        &method.attrs,
                        outer.any() && is_conditional(&method.attrs),
                    );
                    if marks.any() && !outer.any() {
                        let span = self.span(&scope, &method.sig.ident);
                        self.errors.push(outside(
                            span,
                            "an attribute on a method alone",
                            "put `#[flow]` on the `impl` block",
                        ));
                    }
                    (marks.flow, marks.native) = (outer.any(), marks.native || outer.native);
                    let id = self.add_function(
                        &prefix,
                        &method.sig,
                        &marks,
                        module,
                        path,
                        Some(&block.generics),
                    );
                    self.inherited_params.insert(id, inherited);
                    let (signature, public) =
                        (&method.sig, matches!(method.vis, Visibility::Public(_)));
                    if outer.any() {
                        let (scope, owner) = (scope.clone(), Some(owner));
                        items.functions.push(FunctionItem {
                            id,
                            scope,
                            marks,
                            public,
                            signature,
                            block: &method.block,
                            owner,
                        });
                    }
                    (&method.sig.ident, Def::Function(id))
                }
                _ => continue,
            };
            let (span, members) =
                (self.span(&scope, ident), self.names.associated.entry(owner).or_default());
            // rustc tells two members of one name apart by `#[cfg]` or by type arguments.
            if members.insert(name(ident), def).is_some() {
                members.insert(name(ident), Def::Foreign(span));
                if outer.any() {
                    self.errors.push(outside(span, "a second member of this name", "rename it"));
                }
            }
        }
    }

    /// Says whether the signature is free of errors.
    pub(super) fn declare_signature(&mut self, item: &mut FunctionItem) -> bool {
        let (signature, before) = (item.signature, self.errors.len());
        self.add_generics(&mut item.scope, &signature.generics);
        let (scope, span) = (&item.scope, self.program.functions[item.id].span);
        if signature.asyncness.is_some()
            || signature.abi.is_some()
            || signature.constness.is_some()
            || !matches!(signature.safety, syn::Safety::Default)
        {
            self.errors.push(outside(
                span,
                "an `async`, `const`, `unsafe` or `extern` function",
                "make it a plain `fn`",
            ));
        }
        let mut has_vm = false;
        let params = signature.inputs.iter().map(|input| match input {
            FnArg::Typed(syn::PatType { ty, .. }) | FnArg::Receiver(syn::Receiver { kind: syn::ReceiverKind::Typed(_, ty), .. }) => {
                let lowered = self.ty(scope, ty);
                // `Io` is the same type to flow code, but it gives a native no way to write the heap.
                let is_io = matches!(&**ty, syn::Type::Reference(to) if matches!(&*to.elem, syn::Type::Path(named)
                    if matches!(self.type_def(scope, &named.path), Some(Def::Alias(_, PRELUDE)))));
                lowered.walk(&mut |part| has_vm |= !is_io && matches!(part, Type::Named(def, _) if self.program.defs[*def].name == "$Vm"));
                Declared { ty: lowered, span: self.span(scope, ty) }
            }
            FnArg::Receiver(receiver) => {
                let span = self.span(scope, receiver);
                if let syn::ReceiverKind::Reference(_, _, Some(_)) = receiver.kind {
                    self.errors.push(outside(span, "`&mut self`", "return the new value, or keep what changes in a `Field` of a class"));
                }
                Declared { ty: scope.self_type.clone().unwrap_or_default(), span }
            }
        });
        let params: Vec<_> = params.collect();
        let result_span = if let syn::ReturnType::Type(_, ty) = &signature.output {
            self.span(scope, ty)
        } else {
            span
        };
        let result = Declared { ty: self.result_type(scope, &signature.output), span: result_span };
        if item.marks.native && self.host.functions.get(&item.id).is_some_and(|host| !host.has_shim)
        {
            let help =
                "a native takes and returns plain flow types; it may borrow a whole argument";
            self.errors.push(outside(
                span,
                "a native that is generic, takes a function or returns a borrow",
                help,
            ));
        }
        if signature.receiver().is_some() {
            let method = name(&signature.ident);
            self.members.mimics_field |= [("get", 1), ("set", 3)]
                .contains(&(&method, params.len()))
                && !self.is_prelude(scope.module);
            *self.members.diverges.entry(method).or_insert(true) &= result.ty == Type::Never;
        }
        let sound = self.errors.len() == before;
        let function = &mut self.program.functions[item.id];
        function.flags.generic = signature.inputs.iter().any(
            |input| matches!(input, FnArg::Typed(t) if matches!(*t.ty, syn::Type::ImplTrait(_))),
        );
        (function.type_params, function.params, function.result) =
            (scope.type_params.clone(), params, result);
        function.body = if sound { Body::Native { has_vm } } else { Body::Broken(Vec::new()) };
        sound
    }
}
