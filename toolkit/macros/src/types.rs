//! Structs, enums and classes: their `repr`, their rows of words, and their fingerprints.

use crate::{Key, registered, take_marks};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Fields, Generics, parse_quote};
use tracewright_frontend::syntax::{Marks, tags};

/// `generics`, with `bounds` on each of `types`.
fn bounded<'a>(
    generics: &Generics,
    types: impl Iterator<Item = &'a syn::Type>,
    bounds: TokenStream,
) -> Generics {
    let mut generics = generics.clone();
    if !generics.params.is_empty() {
        generics
            .make_where_clause()
            .predicates
            .extend(types.map(|ty| -> syn::WherePredicate { parse_quote!(#ty: #bounds) }));
    }
    generics
}

/// Implements `Flat`. Each variant comes with its path and, in an enum, its tag.
fn flat(
    name: &Ident,
    generics: &Generics,
    variants: &[(TokenStream, Option<i64>, &Fields)],
) -> TokenStream {
    let key = Key::of(name);
    let all_types: Vec<_> =
        variants.iter().flat_map(|variant| variant.2).map(|field| &field.ty).collect();
    let bounded = bounded(generics, all_types.iter().copied(), quote!(::tracewright::glue::Flat));
    let (impl_generics, type_generics, where_clause) = bounded.split_for_impl();
    let (mut sizes, mut puts, mut takes) = (Vec::new(), Vec::new(), Vec::new());
    for (path, tag, fields) in variants {
        let (members, types): (Vec<_>, Vec<_>) =
            fields.members().zip(fields.iter().map(|field| &field.ty)).unzip();
        let values: Vec<_> =
            (0..members.len()).map(|position| format_ident!("field_{position}")).collect();
        let (tag_words, word) = (usize::from(tag.is_some()), tag.iter().map(|&tag| tag as u64));
        let size = quote!((#tag_words #(+ <#types as ::tracewright::glue::Flat>::WORDS)*));
        puts.push(quote! {
            #path { #(#members: #values),* } => {
                #(sink.word(#word);)*
                #(::tracewright::glue::Flat::put(#values, sink);)*
                sink.pad(Self::WORDS - #size);
            }
        });
        let pattern = tag.map_or(quote!(_), |tag| quote!(#tag));
        takes.push(quote!(#pattern => (#path { #(#members: reader.take()),* }, #size),));
        sizes.push(size);
    }
    let tag = if variants.iter().any(|variant| variant.1.is_some()) {
        quote!(reader.take::<i64>())
    } else {
        quote!(0)
    };
    let (text, types_key, size_key) = (&key.0, key.with("_TYPES"), key.with("_SIZE"));
    let checks = generics.params.is_empty().then(|| {
        registered(quote! {
            pub(crate) const #types_key: u64 = ::tracewright::glue::fingerprint::mix(&[<#name as ::tracewright::glue::Flat>::FINGERPRINT]);
            pub(crate) const #size_key: u64 = size_of::<#name>() as u64;
        })
    });
    quote! {
        #[allow(unreachable_patterns, clippy::all, clippy::undocumented_unsafe_blocks)]
        unsafe impl #impl_generics ::tracewright::glue::Flat for #name #type_generics #where_clause {
            const WORDS: usize = {
                let mut most = 0;
                #(if #sizes > most { most = #sizes; })*
                most
            };
            const HAS_REFERENCES: bool = false #(|| <#all_types as ::tracewright::glue::Flat>::HAS_REFERENCES)*;
            const FINGERPRINT: u64 =
                ::tracewright::glue::fingerprint::of(#text, &[#(<#all_types as ::tracewright::glue::Flat>::FINGERPRINT),*]);

            #[inline]
            fn put(&self, sink: &mut impl ::tracewright::glue::Sink) {
                match self { #(#puts)* }
            }

            #[inline]
            unsafe fn take(reader: &mut ::tracewright::glue::Reader) -> Self {
                unsafe {
                    let (value, words) = match #tag { #(#takes)* _ => unreachable!("no variant has this tag") };
                    reader.skip(Self::WORDS - words);
                    value
                }
            }
        }

        #checks
    }
}

pub(crate) fn structure(declared: &syn::ItemStruct) -> TokenStream {
    let flat = flat(&declared.ident, &declared.generics, &[(quote!(Self), None, &declared.fields)]);
    quote!(#[repr(C)] #declared #flat)
}

pub(crate) fn enumeration(mut declared: syn::ItemEnum) -> syn::Result<TokenStream> {
    let (tag_type, tags) = tags(&declared)?;
    let tag_type = format_ident!("{}", tag_type.name());
    declared.attrs.retain(|attr| !attr.path().is_ident("repr"));
    let variants = declared.variants.iter().zip(tags).map(|(variant, tag)| {
        let name = &variant.ident;
        (quote!(Self::#name), Some(tag), &variant.fields)
    });
    let flat = flat(&declared.ident, &declared.generics, &variants.collect::<Vec<_>>());
    Ok(quote!(#[repr(#tag_type)] #declared #flat))
}

pub(crate) fn class(mut declared: syn::ItemStruct) -> syn::Result<TokenStream> {
    let mut visible = Vec::new();
    for field in &mut declared.fields {
        let mut marks = Marks::default();
        take_marks(&mut marks, &mut field.attrs)?;
        visible.extend((!marks.native).then(|| (field.ident.clone(), field.ty.clone())));
    }
    let (name, key) = (&declared.ident, Key::of(&declared.ident));
    let Some(((Some(base_name), base), fields)) = visible.split_first() else {
        return Err(syn::Error::new(name.span(), "a class's first field must be `base`"));
    };
    let params: Vec<syn::Type> = declared
        .generics
        .type_params()
        .map(|param| &param.ident)
        .map(|param| parse_quote!(#param))
        .collect();
    let bounded = bounded(
        &declared.generics,
        params.iter(),
        quote!(::tracewright::glue::Flat + Copy + 'static),
    );
    let (impl_generics, type_generics, where_clause) = bounded.split_for_impl();
    let (text, ids, types_key, is_generic) =
        (&key.0, key.with("_IDS"), key.with("_TYPES"), !params.is_empty());
    let (names, types): (Vec<_>, Vec<_>) = fields.iter().cloned().unzip();
    let checks = (!is_generic).then(|| {
        registered(quote! {
            pub(crate) const #types_key: u64 = ::tracewright::glue::fingerprint::mix(&[
                <#name as ::tracewright::Class>::FINGERPRINT,
                #(::core::mem::offset_of!(#name, #names) as u64, <#types as ::tracewright::glue::Flat>::FINGERPRINT,)*
            ]);
        })
    });
    Ok(quote! {
        #[repr(C)]
        #declared

        #[allow(clippy::undocumented_unsafe_blocks)]
        const _: () = {
            unsafe impl #impl_generics ::tracewright::glue::Base for #name #type_generics #where_clause {
                const REFERENCES: ::tracewright::glue::References = <#base as ::tracewright::glue::Base>::REFERENCES
                    #(.with_field(
                        ::core::mem::offset_of!(Self, #names),
                        size_of::<#types>(),
                        <#types as ::tracewright::glue::Flat>::HAS_REFERENCES,
                    ))*;
            }

            unsafe impl #impl_generics ::tracewright::Class for #name #type_generics #where_clause {
                const IDS: ::core::ops::Range<u32> = crate::__tracewright::#ids;
                const FINGERPRINT: u64 =
                    ::tracewright::glue::fingerprint::of(#text, &[#(<#params as ::tracewright::glue::Flat>::FINGERPRINT),*]);
                const IS_GENERIC: bool = #is_generic;
            }

            impl #impl_generics ::core::ops::Deref for #name #type_generics #where_clause {
                type Target = #base;

                #[inline(always)]
                fn deref(&self) -> &#base {
                    &self.#base_name
                }
            }

            impl #impl_generics ::tracewright::glue::Lend for #name #type_generics #where_clause {
                type Owner = ::tracewright::Gc<Self>;

                #[inline(always)]
                fn lend<'a>(owner: &'a Self::Owner, _: &'a ::tracewright::Vm) -> &'a Self {
                    owner
                }
            }
        };

        #checks
    })
}
