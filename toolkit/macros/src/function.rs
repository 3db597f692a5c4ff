//! Functions and methods: their shims, and the dispatch of virtual methods.

use crate::arithmetic::Wrapping;
use crate::{Key, portal, registered, take_marks};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{FnArg, ReturnType, Signature, Type, parse_quote};
use tracewright_frontend::syntax::{Marks, has_shim};

pub(crate) fn free_function(mut function: syn::ItemFn, marks: &Marks) -> syn::Result<TokenStream> {
    if !marks.native {
        Wrapping.visit_block_mut(&mut function.block);
    }
    let (key, name) = (Key::of(&function.sig.ident), &function.sig.ident);
    let shim = has_shim(&function.sig, None).then(|| {
        registered(shim(
            &key.with(""),
            &parameter_types(&function.sig, None),
            &function.sig.output,
            quote!(#name),
        ))
    });
    let function = match &marks.portal {
        Some(greens) => portal::expand(&function, greens, &key)?,
        None => quote!(#function),
    };
    Ok(quote!(#function #shim))
}

pub(crate) fn impl_block(mut block: syn::ItemImpl, outer: &Marks) -> syn::Result<TokenStream> {
    let (mut constants, mut bodies) = (TokenStream::new(), Vec::new());
    let own_type = &*block.self_ty;
    for item in &mut block.items {
        let syn::ImplItem::Fn(method) = item else { continue };
        let mut marks = outer.clone();
        take_marks(&mut marks, &mut method.attrs)?;
        if !marks.native {
            Wrapping.visit_block_mut(&mut method.block);
        }
        let (key, mut name) = (Key::of(&method.sig.ident), method.sig.ident.clone());
        let mut signature = method.sig.clone();
        SpellOutSelf(own_type).visit_signature_mut(&mut signature);
        if marks.virtual_method {
            let (body, address) = (split_virtual(method, &key), key.with("_BODY"));
            name = body.sig.ident.clone();
            bodies.push(syn::ImplItem::Fn(body));
            constants.extend(quote! {
                pub(crate) const #address: ::tracewright::glue::Method = ::tracewright::glue::Method(<#own_type>::#name as *const ());
            });
        }
        if has_shim(&signature, Some(&block.generics)) {
            let params = parameter_types(&signature, Some(own_type));
            constants.extend(shim(
                &key.with(""),
                &params,
                &signature.output,
                quote!(<#own_type>::#name),
            ));
        }
    }
    block.items.extend(bodies);
    let constants = registered(constants);
    Ok(quote!(#block #constants))
}

/// Makes `method` call the body for its receiver's class, and returns its own body.
fn split_virtual(method: &mut syn::ImplItemFn, key: &Key) -> syn::ImplItemFn {
    let mut body = method.clone();
    let (name, methods) = (format_ident!("{}_body", key.0), key.with("_METHODS"));
    (body.sig.ident, body.vis) = (name.clone(), syn::Visibility::Inherited);
    let mut args = Vec::new();
    for (position, input) in method.sig.inputs.iter_mut().enumerate() {
        if let FnArg::Typed(typed) = input {
            let arg = format_ident!("argument_{position}");
            *typed.pat = parse_quote!(#arg);
            args.push(arg);
        }
    }
    let holes = args.iter().map(|_| quote!(_));
    method.attrs.push(parse_quote!(#[allow(dead_code, clippy::undocumented_unsafe_blocks)]));
    method.block = parse_quote!({
        let own = Self::#name as fn(_, #(#holes),*) -> _;
        let target = unsafe { ::tracewright::glue::dispatch(self, &crate::__tracewright::#methods, own) };
        target(self, #(#args),*)
    });
    body
}

/// A shim stands outside the `impl` block, where `Self` means something else.
struct SpellOutSelf<'a>(&'a Type);

impl VisitMut for SpellOutSelf<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Path(path) if path.path.is_ident("Self") => *ty = self.0.clone(),
            _ => syn::visit_mut::visit_type_mut(self, ty),
        }
    }
}

fn parameter_types(signature: &Signature, own_type: Option<&Type>) -> Vec<Type> {
    let types = signature.inputs.iter().map(|input| match input {
        FnArg::Typed(typed) => (*typed.ty).clone(),
        FnArg::Receiver(receiver) if matches!(receiver.kind, syn::ReceiverKind::Reference(..)) => {
            parse_quote!(&#own_type)
        }
        FnArg::Receiver(_) => parse_quote!(#own_type),
    });
    types.collect()
}

/// The type that carries a function's result, which is `()` if there is none.
pub(crate) fn result_type(output: &ReturnType) -> Type {
    match output {
        ReturnType::Type(_, ty) if !matches!(**ty, Type::Never(_)) => (**ty).clone(),
        _ => parse_quote!(()),
    }
}

/// The constant `name`: a shim that takes these parameters and calls `callee`.
pub(crate) fn shim(
    name: &Ident,
    params: &[Type],
    output: &ReturnType,
    callee: TokenStream,
) -> TokenStream {
    let names: Vec<_> =
        (0..params.len()).map(|position| format_ident!("argument_{position}")).collect();
    let (owners, passed): (Vec<_>, Vec<_>) = (params.iter().zip(&names))
        .map(|(ty, name)| match ty {
            Type::Reference(syn::TypeReference { mutability: Some(_), elem, .. }) => {
                (quote!(#elem), quote!(&mut #name))
            }
            Type::Reference(syn::TypeReference { lifetime: None, elem, .. }) => (
                quote!(<#elem as ::tracewright::glue::Lend>::Owner),
                quote!(<#elem as ::tracewright::glue::Lend>::lend(&#name, __vm)),
            ),
            _ => (quote!(#ty), quote!(#name)),
        })
        .unzip();
    let (result, text) = (result_type(output), name.to_string());
    quote! {
        pub(crate) const #name: ::tracewright::glue::Shim = {
            #[allow(unused_mut)]
            unsafe extern "C" fn __shim(__vm: &::tracewright::Vm) -> ::tracewright::glue::Status {
                unsafe {
                    ::tracewright::glue::run_shim::<#result>(__vm, |__reader| {
                        #(let mut #names: #owners = __reader.take();)*
                        #callee(#(#passed),*)
                    })
                }
            }
            let signature = ::tracewright::glue::fingerprint::signature(
                ::tracewright::glue::fingerprint::of("()", &[#(<#owners as ::tracewright::glue::Flat>::FINGERPRINT),*]),
                <#result as ::tracewright::glue::Flat>::FINGERPRINT,
            );
            ::tracewright::glue::Shim { name: #text, signature, call: __shim }
        };
    }
}
